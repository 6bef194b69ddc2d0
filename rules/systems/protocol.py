"""What an initiative system must answer. Its defaults are a plain countdown, once a round."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, Protocol

from rules.model import (
    END,
    START,
    TOP,
    Act,
    Combatant,
    Declaration,
    Kind,
    Moment,
    Sequence,
    Slot,
    Term,
)
from rules.refusal import Refusal, suggest
from rules.tables import spells, weapons

Options = Mapping[str, str]
SEGMENTS_A_ROUND = 10
_WAVE = 1_000_000  # ticks; more than any count
ARMOUR_PIVOT = 20  # a descending AC and its ascending twin add up to this; so do THAC0 and bonus


class Situation(NamedTuple):
    """All that a scheduler may know. The die and the declaration are in the sequence."""

    who: Combatant
    sequence: Sequence
    now: Moment
    options: Options
    rival_face: int = 0  # the other side's die, where sides roll


class Plan(NamedTuple):
    """A slot to be. Unless it lies at a round's edge, its terms add up to its count."""

    kind: Kind
    label: str
    terms: tuple[Term, ...]
    starts: int | None = None
    edge: int | None = None
    rounds_on: int = 0
    share: float = 0
    wave: int = 0  # a later wave comes after every count of the one before
    order: int = 0  # parts slots on one count, lowest first

    @property
    def total(self) -> int:
        return sum(term.value for term in self.terms)


class System(Protocol):
    name: str
    summary: str
    die: int
    seconds: int  # in a round
    switches: Mapping[str, str] = {}  # its on-or-off options, and what each does
    running: bool = False  # one count that never resets, with a die after each sequence
    direction: int = -1  # which way counts go as time passes
    unit: str = "count"
    uses_offhand: bool = False
    changes_on_turn: bool = True  # a spell can still be swapped when its slot has come up
    struck_caster: Literal["spoiled", "flagged"] = "spoiled"
    notes: tuple[str, ...]  # how it is played, for the help
    armour_ascends: bool = False  # this also chooses between the SRD's and old-school figures

    def schedule(self, ask: Situation) -> list[Plan]:
        """The slots of one sequence, in order of play."""

    def rerolls(self, options: Options) -> bool:
        """Whether each round opens with new dice."""
        return False

    def declares(self, options: Options) -> bool:
        """Whether each round opens with declarations, which the roll then binds."""
        return False

    def binds(self, options: Options) -> bool:
        """Whether a roll holds its slots, so that only an action no slower can take them."""
        return True

    def by_sides(self, options: Options) -> bool:
        """Whether each side rolls one die for all."""
        return False

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        """How slow a declaration is, and that in words. Refuses one that lacks a figure."""
        return Term(0)

    def figures(self, who: Combatant, act: Act, options: Options) -> str:
        """An action's pace in words, or what it lacks."""
        try:
            return self.pace(who, (act,), options).label
        except Refusal as refusal:
            return str(refusal)

    def needs_die(self, declaration: Declaration) -> bool:
        return True

    def objection(self, who: Combatant, act: Act) -> str | None:
        """Why this combatant may not do this."""
        return None

    def unready(self, who: Combatant) -> str | None:
        """What this combatant lacks for a roll."""
        return None

    def slot_contents(self, ask: Situation, declaration: Declaration) -> tuple[Kind, str]:
        """The kind and the label of a slot that carries out this declaration."""
        return kind_of(declaration), label_of(declaration)

    def under_fire(self, spell: Slot, now: Moment) -> Literal["spoiled", "flagged", "safe"]:
        """What damage now does to a spell that is still to land."""
        return self.struck_caster if now < spell.moment else "safe"

    def top(self, round_: int) -> int:
        """The tick before a round's first slot."""
        return TOP

    def after_surprise(self) -> int:
        """The anchor of those who are surprised in round 1."""
        return END + 1

    def round_of(self, tick: int, rolled_in: int) -> int:
        return rolled_in

    def later(self, now: Moment, segments: int) -> Moment:
        """The moment this long from now. Without segments, part of a round takes the whole."""
        return now[0] - segments // -SEGMENTS_A_ROUND, now[1]

    def remaining(self, now: Moment, then: Moment) -> int:
        """The segments from now until then: the inverse of `later`."""
        return (then[0] - now[0] + (then[1] > now[1])) * SEGMENTS_A_ROUND

    def armour(self, ac: int, ascending: bool) -> int:
        """An armour class, turned to run this system's way."""
        return ac if ascending == self.armour_ascends else ARMOUR_PIVOT - ac

    def skill(self, thac0: int) -> str:
        return f"{ARMOUR_PIVOT - thac0:+} to hit" if self.armour_ascends else f"THAC0 {thac0}"

    def at(self, tick: int) -> int | str:
        """A tick as the table calls it."""
        if not START < tick < END:
            return "start" if tick < 0 else "end"
        return (tick if self.running else tick - round(tick / _WAVE) * _WAVE) * self.direction

    def tick(self, plan: Plan) -> int:
        return plan.total * self.direction + plan.wave * _WAVE if plan.edge is None else plan.edge

    def delay(self, sequence: Sequence) -> Term:
        return Term((sequence.delay + sequence.later) * self.direction, "delay")


class ByTheBook(System, Protocol):
    """The old editions: declare, then roll, by sides and anew each round."""

    def rerolls(self, options: Options) -> bool:
        return True

    def declares(self, options: Options) -> bool:
        return True

    def binds(self, options: Options) -> bool:
        return False

    def by_sides(self, options: Options) -> bool:
        return True


def kind_of(declaration: Declaration) -> Kind:
    kinds = {act.kind for act in declaration}
    return "spell" if "spell" in kinds else "attack" if kinds & {"weapon", "natural"} else "action"


def label_of(declaration: Declaration) -> str:
    return " and ".join(map(weapons.label, declaration))


def nonzero(*terms: Term) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.value)


def working(terms: Iterable[Term]) -> str:
    """`6 - 2 reaction + 5 long sword`"""
    first, *rest = terms
    parts = [f"{first.value} {first.label}"]
    parts += [f"{'-' if value < 0 else '+'} {abs(value)} {label}" for value, label in rest]
    return " ".join(part.rstrip() for part in parts)


def missing(act: Act, figure: str, example: str) -> Refusal:
    known = spells.NAMES if act.kind == "spell" else weapons.NAMES
    hint = "" if act.name in known else suggest(act.name, known)
    return Refusal(f'"{act.name}" has no known {figure}: give it one, as in {example}.{hint}')
