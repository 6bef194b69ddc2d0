"""Who acts when: lanes, their sequences, and the slots that those buy."""

from typing import Literal, NamedTuple

from rules.model.frozen import Frozen, replace

SlotKind = Literal["attack", "off-hand", "spell", "action"]
SlotStatus = Literal["done", "now", "due", "held", "lost"]

# A tick is a count that always ascends: the segment, or minus the total where counts run down.
Moment = tuple[int, int]  # a round and a tick

# These ticks lie outside every count.
TOP = -2_000_000_000  # before a round's first slot, while its dice come in
START = -1_000_000_000  # the first thing in a round
END = 1_000_000_000  # the last thing in it

SEGMENTS_A_ROUND = 10
WAVE = 1_000_000  # ticks from one pass over a round's counts to the next; more than any count
SURPRISE_WAVE = -1  # the free segments that come before round 1 is rolled
SURPRISE_ENDS = -WAVE // 2  # the tick after those, on which its dice come in


class Term(NamedTuple):
    """One part of a sum that is shown to the DM, such as `5 long sword`."""

    value: int
    label: str = ""


class Act(Frozen, frozen=True):
    """One thing that is declared, with the figures that time it."""

    kind: Literal["weapon", "natural", "move", "other", "spell"]
    name: str
    speed: int | None = None  # or the casting time in segments; None for the table's
    weight: float | None = None  # in pounds; None for the table's
    plus: int = 0  # its magic
    level: int | None = None  # a spell's
    rounds: float | None = None  # a casting time in rounds, in place of `speed`
    caster: str = ""  # the class whose version of an old-school spell it is
    components: str = ""  # a spell's, such as `vsm`; nothing for the table's
    is_from_scroll: bool = False
    by: str = ""  # the handle of the one member of a group who does it

    @property
    def is_attack(self) -> bool:
        return self.kind in ("weapon", "natural")

    @property
    def label(self) -> str:
        name = f"scroll of {self.name}" if self.is_from_scroll else self.name
        return f"{name} {self.plus:+}" if self.plus else name


Declaration = tuple[Act, ...]  # what is done in one slot, such as a move and a spell


def kind_of(declaration: Declaration) -> SlotKind:
    if any(act.kind == "spell" for act in declaration):
        return "spell"
    return "attack" if any(act.is_attack for act in declaration) else "action"


def label_of(declaration: Declaration) -> str:
    return " and ".join(act.label for act in declaration)


class Sequence(Frozen, frozen=True):
    """A roll and the slots that it buys. Where rounds are rolled, that is a round's worth."""

    number: int = 1  # counted from 1 in each lane; where rounds are rolled, the round
    anchor: int = 0  # a running count adds to this tick; rounds drop the slots before it
    last: int = 0  # the tick of the last slot of the sequence before
    face: int | None = None  # the die or the sum of the dice, once fallen; 0 if it takes none
    more: tuple[int, ...] = ()  # likewise its further rolls, for other turns or other attacks
    dice: tuple[str, ...] = ()  # what each of those was rolled on
    scored: Declaration = ()  # what its slots were scheduled for; empty until they are
    rolled_at: int = 0  # the tick on which they were
    delay: int = 0  # counts put off before the roll
    later: int = 0  # counts put off after it
    promised: int = 0  # it has at least this many slots, as the last of them was delayed
    restart: int | None = None  # the tick on which a changed action began its wind-up
    follows: Declaration = ()  # the action just taken, where that sets the time to the next
    is_changed: bool = False  # its action, after the roll; noted only where the rule asks
    carried: int = 0  # the count that it had then, if a fresh roll is added to that
    begun: bool = False  # whether its first slot has come up
    first: int = 0  # the tick of that slot, once begun

    @property
    def faces(self) -> tuple[int, ...]:
        return () if self.face is None else (self.face, *self.more)

    def with_faces(self, faces: tuple[int, ...], dice: tuple[str, ...]) -> "Sequence":
        face = faces[0] if faces else None
        return replace(self, face=face, more=faces[1:], dice=dice[: len(faces)])

    @property
    def is_delayed(self) -> bool:
        return bool(self.delay or self.later)


class Spoiled(Frozen, frozen=True):
    """What `keep` needs to put a spell back."""

    slot: int  # the id of the spell's slot
    sequence: Sequence  # the lane's, as it was


class Lane(Frozen, frozen=True):
    """A combatant or a group, as the timeline sees it."""

    key: str  # the combatant's handle; for a group, its first handle and a plus
    name: str
    members: tuple[str, ...]  # handles
    active: bool = False  # whether any member is fit to act
    sequence: Sequence = Sequence()
    declared: Declaration = ()  # for the next roll, and for that one only
    hurt: bool = False  # took damage between declaring a spell and rolling for it
    has_cast: bool = False  # its last action was a spell, so going back to the weapon is news
    spoiled: tuple[Spoiled, ...] = ()  # spells that can still be kept, latest last
    tie: int | None = None  # the tick for which the tiebreak dice stand
    tiebreak: tuple[int, ...] = ()  # those dice; more than one if it tied again
    earlier_ties: tuple[tuple[int, tuple[int, ...]], ...] = ()  # other ticks, with their dice

    @property
    def is_back_to_weapon(self) -> bool:
        """Whether its next roll is for its weapon only because its spell is over."""
        return self.has_cast and not self.declared


class SlotContents(NamedTuple):
    """What is done in a slot, apart from when. The fields are those of `Slot`."""

    kind: SlotKind
    acts: Declaration
    label: str
    detail: str = ""
    is_death_save: bool = False
    is_unnamed: bool = False

    @property
    def full_label(self) -> str:
        return _with_detail(self.label, self.detail)


DEATH_SAVE = SlotContents("action", (), "death save", is_death_save=True)


def _with_detail(label: str, detail: str) -> str:
    return f"{label}, {detail}" if detail else label


class PlacedSlot(Frozen, frozen=True):
    """What it takes to draw a slot and to put it in order. The players' slots have only this."""

    id: int
    lane: str  # its key
    name: str  # the lane's, which outlasts the lane
    round: int
    tick: int
    label: str  # what is done, in words: `long sword +1`
    detail: str = ""  # more words, where there is room for them: `1 of 2`
    kind: SlotKind = "attack"
    status: SlotStatus = "due"
    starts: int | None = None  # the tick on which its wind-up begins, in a system that has them
    sequence: int = 1  # the number of the sequence that bought it
    order: tuple[int, ...] = ()  # parts slots on one count by the system's rule, lowest first
    is_alone: bool = False  # it is simultaneous with no other, even on its count
    rank: tuple[int, ...] = ()  # parts them further by a tiebreak, lowest first
    played: int = 0  # 1 for the first slot of the fight, and so on; 0 until it comes up

    @property
    def moment(self) -> Moment:
        return self.round, self.tick

    @property
    def pending(self) -> bool:
        return self.status in ("due", "held")

    @property
    def full_label(self) -> str:
        return _with_detail(self.label, self.detail)


class Slot(PlacedSlot, frozen=True):
    """One action on the timeline."""

    acts: Declaration = ()  # what is done; nothing for a slot that is spent reloading
    terms: tuple[Term, ...] = ()  # they add up to its count, unless it lies at a round's edge
    turn: int = 0  # which of its lane's turns it belongs to, for one that has several
    index: int = 0  # its place in that turn; -1 if it no longer takes one up
    takes: int = 0  # the counts from the one on which it begins to the one on which it lands
    share: float = 0  # a part-round spell lands after this share of its round's slots
    resolved: int = 0  # how many of its acts are done, and paid for good. Those come first
    paid: tuple[str, ...] = ()  # the uses that were crossed off for the others
    is_death_save: bool = False
    is_unnamed: bool = False  # its label says no more than that it is an attack, or an event
    is_moved: bool = False  # off the count that its die gave
    is_readied: bool = False  # it was held beyond its turn, which is over

    @property
    def open_acts(self) -> Declaration:
        return self.acts[self.resolved :]

    @property
    def is_by_surprise(self) -> bool:
        """Whether it comes of the free segments before round 1, which belong to no sequence."""
        return self.sequence == 0

    @property
    def contents(self) -> SlotContents:
        return SlotContents(
            self.kind, self.acts, self.label, self.detail, self.is_death_save, self.is_unnamed
        )

    def with_contents(self, contents: SlotContents) -> "Slot":
        """The slot at the same moment, with another action in it."""
        return replace(self, resolved=0, **contents._asdict())


def is_in_a_later_pass(tick: int, than: int) -> bool:
    """Whether the counts of a round have begun again between the two ticks."""
    return tick - than > WAVE // 2


def is_in_surprise(tick: int) -> bool:
    return START < tick < SURPRISE_ENDS
