"""What a scheduler must answer. It turns a combatant, a declaration and a die into slots."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple, TypeVar

from rules.clocks.clock import Clock
from rules.editions.edition import Edition
from rules.model.creature import NATURAL, Combatant
from rules.model.timeline import (
    Act,
    Declaration,
    Moment,
    Sequence,
    Slot,
    SlotContents,
    Term,
    kind_of,
)
from rules.refusal import Refusal, did_you_mean
from rules.systems.rates import early_blows
from rules.tables import conditions, spells, weapons

Blow = TypeVar("Blow")
Options = Mapping[str, str]
Verdict = Literal["spoiled", "flagged", "safe"]  # on a spell whose caster is hit


class Situation(NamedTuple):
    """All that a scheduler may know."""

    who: Combatant
    sequence: Sequence  # its `face` is the die, and its `scored` the declaration
    now: Moment
    options: Options
    clock: Clock
    rival_face: int = 0  # the other side's die, where sides roll
    head_start: int = 0  # the free segments that it had by surprise, each as good as a round

    @property
    def face(self) -> int:
        return self.sequence.face or 0

    @property
    def round(self) -> int:
        return self.now[0]

    @property
    def delay(self) -> Term:
        """All that the sequence has been put off by, signed to move its count later."""
        counts = self.sequence.delay + self.sequence.later
        return Term(counts * self.clock.direction, "delay")


class Plan(NamedTuple):
    """A slot to be. Unless it lies at a round's edge, its terms add up to its count."""

    contents: SlotContents
    terms: tuple[Term, ...]
    starts: int | None = None  # the count on which its wind-up begins
    edge: int | None = None  # START or END, in place of a count
    rounds_on: int = 0  # how many rounds after the roll it falls
    share: float = 0  # it lands after this share of that round's slots
    wave: int = 0  # a later wave comes after every count of the one before
    order: int = 0  # parts slots on one count, lowest first

    @property
    def total(self) -> int:
        return sum(term.value for term in self.terms)

    def tick(self, clock: Clock) -> int:
        return clock.tick_of(self.total, self.wave) if self.edge is None else self.edge

    def is_before(self, tick: int, clock: Clock) -> bool:
        """Whether it falls before that tick of the round in which it is rolled."""
        return not self.rounds_on and self.tick(clock) < tick


class Scheduler(ABC):
    """The defaults are those of an order that is rolled once, with a die for each combatant."""

    die: int  # its faces
    switches: Mapping[str, str] = {}  # its on-or-off options, and what each does
    uses_offhand: bool = False  # whether an off-hand weapon counts for initiative
    offhand_has_slot: bool = False
    slot_for_each_attack: bool = False  # so a higher rate gives more slots, and not more blows
    takes_any_total: bool = False  # its die decides nothing but the total
    changes_on_turn: bool = True  # whether a spell can still be swapped when its slot has come up
    struck_caster: Verdict = "spoiled"  # what damage does to a spell that is still to land

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.rulings = edition.rulings

    @abstractmethod
    def schedule(self, situation: Situation) -> list[Plan]:
        """The slots of one sequence, in order of play. It must be pure: `odds` tries every face."""

    def rerolls(self, options: Options) -> bool:
        """Whether each round opens with new dice."""
        return False

    def declares(self, options: Options) -> bool:
        """Whether each round opens with declarations."""
        return False

    def binds(self, options: Options) -> bool:
        """Whether a roll holds its slots, so that only an action no slower can take them."""
        return True

    def by_sides(self, options: Options) -> bool:
        """Whether each side rolls one die for all."""
        return False

    def order_is_fixed(self, options: Options) -> bool:
        """Whether everyone acts once a round, on the same count each time."""
        return not self.rerolls(options)

    def order_is_public(self, options: Options) -> bool:
        """Whether the players may see a foe's coming slot, since it gives no action away."""
        return not self.declares(options)

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        """How slow a declaration is, and that in words. Refuses one that lacks a figure."""
        return Term(0)

    def needs_die(self, declaration: Declaration) -> bool:
        """False for what lands at a set time, such as a spell of several rounds."""
        return True

    def objection(self, who: Combatant, act: Act) -> str | None:
        """Why this combatant may not do this."""
        return None

    def objection_to_change(self, rolled_for: Declaration, wanted: Declaration) -> str | None:
        """Why the one may not take the other's place, now that the dice have fallen."""
        rolled, new = (
            [act.name for act in each if act.kind == "spell"] for each in (rolled_for, wanted)
        )
        if rolled == new:
            return None
        if rolled and self.rulings.spells_bind:
            return (
                f"{rolled[0]} was declared, and nothing can take its place; interrupt gives it up."
            )
        if new and self.rulings.spells_come_first:
            return "a spell is declared before the roll."
        return None

    def rate(self, who: Combatant) -> Fraction:
        """Attacks a round with the action in hand, after haste and slow."""
        known = weapons.find(who.weapon.name) if self.rulings.rates_of_fire else None
        of_fire = self.rulings.rates_of_fire.get(known.name) if known else None
        return conditions.rate(who, of_fire)

    def unready(self, who: Combatant) -> str | None:
        """What this combatant lacks for a roll."""
        return None

    def slot_contents(self, situation: Situation, declaration: Declaration) -> SlotContents:
        """What goes in a slot that carries out this declaration."""
        label = self.label(situation.who, declaration)
        is_unnamed = self.is_unnamed(situation.who, declaration)
        return SlotContents(kind_of(declaration), declaration, label, is_unnamed=is_unnamed)

    def is_unnamed(self, who: Combatant, declaration: Declaration) -> bool:
        """Whether nothing is known of it but that it is an attack."""
        is_plain = len(declaration) == 1 and (declaration[0].name, declaration[0].plus) == (
            NATURAL,
            0,
        )
        return is_plain and not (who.stats.routine or self._uses_fists(who))

    def label(self, who: Combatant, declaration: Declaration) -> str:
        """A declaration in words. Where no weapon is named, it says what is known instead."""
        return " and ".join(
            self._unnamed_attack(who) if act.label == NATURAL else act.label for act in declaration
        )

    def _unnamed_attack(self, who: Combatant) -> str:
        if who.stats.routine:
            return "/".join(dict.fromkeys(who.stats.routine.actions))
        return "fists" if self._uses_fists(who) else "attack"

    def _uses_fists(self, who: Combatant) -> bool:
        return self.rulings.unarmed_use_fists and weapons.is_unarmed(who)

    def fill_slot(self, routine: list[Blow], who: Combatant, round_: int) -> list[Blow]:
        """The blows of one slot. By default there is one slot a round, which holds them all."""
        if self.slot_for_each_attack:
            return routine
        return routine * early_blows(self.rate(who), round_)

    def surprise_segments(self, situation: Situation, first: int, last: int) -> list[Plan]:
        """The slots of one who is free to act in those segments, before round 1 is rolled."""
        return []

    def under_fire(self, spell: Slot, now: Moment) -> Verdict:
        """What damage now does to a spell that is still to land."""
        return self.struck_caster if now < spell.moment else "safe"

    def long_run_rate(self, situation: Situation) -> Fraction | None:
        """Slots a round on average, where that is not simply the slots of one roll."""
        return None


class ByTheBook(Scheduler):
    """The old editions: declare, then roll, by sides and anew each round."""

    changes_on_turn = False

    def rerolls(self, options: Options) -> bool:
        return True

    def declares(self, options: Options) -> bool:
        return True

    def binds(self, options: Options) -> bool:
        return False

    def by_sides(self, options: Options) -> bool:
        return True


def nonzero(*terms: Term) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.value)


def d20_term(face: int) -> Term:
    """A total that no face gives is kept as a face that no die has."""
    return Term(face, "" if 1 <= face <= 20 else "(from the total)")


def missing_figure(act: Act, figure: str, example: str) -> Refusal:
    """For a weapon or spell that the tables do not know well enough to time."""
    known = spells.names() if act.kind == "spell" else weapons.NAMES
    hint = "" if act.name in known else did_you_mean(act.name, known)
    return Refusal(f'"{act.name}" has no known {figure}: give it one, as in {example}.', hint)
