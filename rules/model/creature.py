"""A combatant: what it is, how it was placed in the fight, and what has happened to it since."""

from typing import Literal, NamedTuple

from msgspec import field

from rules.model.figures import (
    Defences,
    HouseFigures,
    Modifier,
    Morale,
    Refill,
    Regeneration,
    Routine,
    Saves,
    Uses,
)
from rules.model.frozen import Frozen, replace
from rules.model.timeline import Moment

Side = Literal["pc", "ally", "foe", "event"]  # an event, such as a lair action, is only a slot
SIZES = (
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal",
)  # fmt: skip
LATER = -1  # `arrives` for reinforcements that wait for the DM's word
TEXT_BREAK = " ¶ "
ANY_SAVE = "ends"
_NOT_OF_THE_PARTY = ("foe", "event")
NATURAL = "natural"  # the action of a creature for which no weapon has been named


When = Literal["action", "bonus", "reaction", "legendary", "hit", "always", "declared"]


class NamedAction(Frozen, frozen=True):
    """Something that is done: a blow, a spell, a potion, a power. docs/actions.md has each part."""

    name: str
    when: When = "action"
    does: str = ""  # the names of spells, or of its owner's other actions, that it stands for
    level: int | None = None  # at which that spell is cast
    # Timing
    speed: int | None = None  # None for the table's
    weight: float | None = None  # in pounds; None for the table's
    attacks: str = ""  # its own rate, in place of the creature's
    # Its cost
    uses: int | None = None
    refills: Refill | None = None  # None for what is usual for a thing of its name
    recharge: int = 0  # the least that a d6 must show to bring it back
    legendary: int = 0  # what it costs out of turn
    # Whom
    on: Literal["", "self", "one"] = ""
    only: str = ""  # kinds of creature
    never: str = ""
    affects: str = ""  # how many, by their hit dice
    most_hp: int | None = None  # the effect is for those with no more, and the damage for others
    # The dice
    attack: bool | None = None  # whether it is rolled to hit; None if its other parts show that
    hit: int | None = None  # its own attack bonus, in place of the creature's
    plus: int = 0  # its magic, which counts to hit, to damage and in some systems to speed
    save: str = ""  # as in the command: on a hit, or in place of the attack roll
    few: str = ""  # added to the save where there is one target, two, and so on
    # What it does
    damage: tuple[str, ...] = ()  # the dice and types of each blow; nothing for the table's
    heal: str = ""
    temp_hp: str = ""
    effect: str = ""
    lasts: str = ""
    gives: str = ""  # what the effect does to dice
    gives_enemies: str = ""  # in place of that, for the other side
    repeats: bool = False  # the save comes again at the end of each turn, and ends the effect
    concentration: bool = False
    again: bool = False  # its user can do it again at no cost, for as long as it lasts
    recurs: Literal["", "start", "end"] = ""  # its save and damage come again in each target's turn
    stops: bool = False  # the spell that the target is casting
    ends: str = ""  # effects
    chance: str = ""  # per cent, that a spell ends; and for each level above and below its caster
    drains: int = 0  # levels
    strikes: bool = False  # its user attacks with the weapon in hand, with what it `gives`
    turns: bool = False  # undead, by the turning table
    left: str = ""  # to the DM: whatever those parts do not cover
    assumed: bool = False  # its stat block said only "weapon"

    @property
    def needs_no_roll(self) -> bool:
        if self.attack is not None:
            return not self.attack
        if not self.does and (self.damage or self.hit is not None):
            return self.when == "hit"
        parts = (self.save, self.heal, self.temp_hp, self.effect, self.gives, self.does, self.ends)
        return self.when != "action" or any(parts)

    @property
    def is_kept_up(self) -> bool:
        return self.again or bool(self.recurs)


class StatBlock(Frozen, frozen=True):
    """What a creature is. It changes when the DM says so, and never as a result of play."""

    max_hp: int | None = None  # None where only the damage taken is counted
    ac: int | None = None  # it runs the way of the fight's edition
    size: str = "medium"
    classes: str = field(default="", name="class")  # `fighter/mage`
    kind: str = ""  # of creature, such as `undead`
    race: str = ""
    sheet: bool = False  # figures that were not given follow from its class: see `rules.sheet`
    specialist: str = ""  # the names of weapons
    protection: int = 0  # added to its saves
    drained: str = ""  # each level that is lost, with its class and its HP: `fighter 8, fighter 7`
    turned_as: int | None = None  # its type on the turning table
    level: int | None = None  # in its class, or as a caster
    cr: str = ""  # challenge rating
    move: str = ""  # only a reminder
    hd: str = ""  # hit dice, as printed
    xp: int | None = None
    xp_per_hp: int = 0
    strength: int | None = field(default=None, name="str")
    exceptional: int = 0  # the 76 of a Strength of 18/76; 100 for 18/00
    dex: int | None = None
    intelligence: int | None = field(default=None, name="int")
    wis: int | None = None
    con: int | None = None
    cha: int | None = None
    balance: int | None = None  # stands in for Dexterity under `segments`
    reaction: int | None = None  # the adjustment itself, in place of either
    sdiw: int | None = None  # stands in for the four scores under `sdiw`
    init: int = 0  # any other bonus to a d20 for initiative
    init_5e: int = 0  # what a 5e stat block prints beyond Dex; no other system counts it
    turns: int = 1  # a round, each on a roll of its own
    house: HouseFigures | None = None
    attacks: str = ""  # a round, as a fraction: 3/2; nothing for 1, or what its level gives
    thac0: int | None = None
    hit: int | None = None  # the attack bonus; it improves any THAC0
    dc: int | None = None  # of the saves against its spells and actions
    saves: Saves | None = None
    resist: Defences | None = None
    immune: Defences | None = None
    vulnerable: Defences | None = None
    regen: Regeneration | None = None
    morale: Morale | None = None
    uses: Uses | None = None  # apart from those of its actions
    slots: tuple[int, ...] = ()  # for spells, by level
    routine: Routine | None = None
    mr: int = 0  # magic resistance, in per cent
    legendary: int = 0  # actions a round, out of turn
    actions: tuple[NamedAction, ...] = (NamedAction(NATURAL),)  # it begins with the first in hand
    at: int | None = None  # an event's count in each round
    offhand: str = ""  # the name of a second weapon, with any plus
    text: str = ""  # a stat block's own words for its traits and actions, parted by TEXT_BREAK
    source: str = ""  # where the figures came from, and which are assumed
    typed: tuple[str, ...] = ()  # the fields that the DM gave, as against those that were looked up
    former: tuple[str, ...] = ()  # figures that one of the party has outgrown, such as "max_hp=40"

    def action(self, name: str) -> NamedAction | None:
        wanted = name.casefold()
        return next((each for each in self.actions if each.name.casefold() == wanted), None)


class Prep(Frozen, frozen=True):
    """How it was placed in this fight. `restart` and `write` go back to this."""

    hidden: bool = False  # from the players
    surprised: bool = False
    surprise: int = 0  # for so many segments, in an edition that counts them; 0 if not given
    arrives: int = 0  # a round, LATER, or 0 if it is there from the start


_IN_PLAIN_SIGHT = Prep()  # most combatants' prep, and much the quickest to rule out


class Effect(Frozen, frozen=True):
    name: str
    means: str = ""  # the condition that it is, if its name is another word for one
    ends: Moment | None = None  # None if it waits for a turn, or lasts until cleared
    outlasts_count: bool = False  # it ends after the slots on that count, and not before them
    until: str = ""  # the handle whose turn ends it
    when: Literal["start", "end", "this end"] = "start"  # of that turn; "this end" once it is here
    damage: str = ""  # dice, each round
    heal: str = ""  # dice, each round
    recurs: Moment | None = None  # when those next apply
    by: str = ""  # the handle who concentrates on it
    modifier: Modifier = Modifier()  # its own figures, in place of the edition's
    level: int = 0  # of exhaustion
    is_again: bool = False  # its bearer can do the action of this name again, at no cost
    cast_at: int | None = None  # the level of the spell that made it
    caster: str = ""  # the name of whoever cast that spell
    caster_level: int = 0  # 0 if it is not known
    save: str = ""  # the throw that ends it, such as `con 14`; ANY_SAVE for only a reminder
    next_save: Moment | None = None  # when that falls, while its bearer has no turns

    @property
    def condition(self) -> str:
        """What the rules know it by."""
        return self.means or self.name.casefold()

    @property
    def waits_for_turns(self) -> bool:
        """Whether something comes in each of its bearer's turns, even a lost one."""
        return bool(self.save or self.modifier.at_start or self.modifier.at_end)

    @property
    def expires(self) -> Moment | None:
        """The first moment at which it is gone."""
        if self.ends and self.outlasts_count:
            return self.ends[0], self.ends[1] + 1
        return self.ends

    def is_over_by(self, moment: Moment) -> bool:
        return self.expires is not None and self.expires <= moment


class Aim(NamedTuple):
    """A spell or another action that was declared with its targets."""

    spell: str
    targets: tuple[str, ...]


class Condition(Frozen, frozen=True):
    """What has happened to a creature in play."""

    hp: int | None = None  # None for a creature that has been given none
    temp_hp: int = 0
    taken: int = 0  # all the damage of this fight; without HP, its wounds
    slain: bool = False  # dead, whatever its HP
    stable: bool = False  # out of HP, and no longer dying
    passes: int = 0  # death saves
    failures: int = 0
    wielding: str = ""  # the name of the action in hand, if it has changed since the start
    spent: tuple[tuple[str, int], ...] = ()  # the names of uses, and how many of each are gone
    targets: tuple[str, ...] = ()  # whom it attacked last
    aims: tuple[Aim, ...] = ()
    regen_stopped: bool = False  # its bane has hurt it since it last regenerated
    levels_lost: int = 0  # of those that are drained, in this fight
    rounds_hurt: int = 0  # that have passed while its regeneration waits to begin
    revealed: bool = False  # it was hidden, and has been shown
    arrived: bool = False  # it was a reinforcement, and has come
    effects: tuple[Effect, ...] = ()  # two may share a name, each with its own end and caster

    @property
    def effect_names(self) -> list[str]:
        return list(dict.fromkeys(effect.name for effect in self.effects))


class Combatant(Frozen, frozen=True):
    name: str
    handle: str  # what the DM types for it; it never changes
    side: Side = "foe"
    stats: StatBlock = StatBlock()
    prep: Prep = Prep()
    condition: Condition = Condition()
    note: str = ""
    group: str = ""  # the key of the lane that it shares

    @property
    def lane(self) -> str:
        """The key of its lane."""
        return self.group or self.handle

    @property
    def is_foe(self) -> bool:
        """Whether it is the DM's, and not of the party. So is an event."""
        return self.side in _NOT_OF_THE_PARTY

    @property
    def is_event(self) -> bool:
        return self.side == "event"

    @property
    def is_hidden(self) -> bool:
        return self.prep.hidden and not self.condition.revealed

    @property
    def is_waiting(self) -> bool:
        """Whether it is a reinforcement that has yet to arrive."""
        return self.prep.arrives != 0 and not self.condition.arrived

    @property
    def is_secret(self) -> bool:
        """Whether the players know nothing of it."""
        if self.side == "event":
            return True
        return self.prep != _IN_PLAIN_SIGHT and (self.is_hidden or self.is_waiting)

    @property
    def weapon(self) -> NamedAction:
        """The action in hand."""
        name = self.condition.wielding
        if not name:
            return self.stats.actions[0]
        return self.stats.action(name) or NamedAction(name)

    def with_stats(self, stats: StatBlock) -> "Combatant":
        return replace(self, stats=stats)

    def with_condition(self, condition: Condition) -> "Combatant":
        return replace(self, condition=condition)

    def is_due_by(self, round_: int) -> bool:
        """Whether it is still waiting, and its round has come by then."""
        return 0 < self.prep.arrives <= round_ and not self.condition.arrived

    def arrived(self) -> "Combatant":
        return self.with_condition(replace(self.condition, arrived=True))

    def as_prepared(self) -> "Combatant":
        """Unhurt, and with nothing left of what play has done to it."""
        return replace(self, condition=Condition(hp=self.stats.max_hp))


def ability_modifier(score: int | None) -> int:
    """As d20 games reckon it. A missing score counts as 10."""
    return ((score or 10) - 10) // 2
