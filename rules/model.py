"""The fight as frozen data. Mappings are never changed in place, so steps share them."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct, field

Side = Literal["pc", "ally", "foe"]
Kind = Literal["attack", "off-hand", "spell", "action"]
Status = Literal["done", "now", "due", "held", "lost"]
Tone = Literal["info", "roll", "turn", "round", "harm", "heal", "alert"]

# A tick is a count that always ascends: the segment, or minus the total where counts run down.
# These lie outside every count. TOP is before a round's first slot; START and END are its edges.
TOP, START, END = -2_000_000_000, -1_000_000_000, 1_000_000_000
Moment = tuple[int, int]  # round, tick
LATER = -1  # `arrives` for reinforcements that wait for the DM's word


class Frozen(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Defaults are left out of saves, so changing one changes the save format."""


class Term(NamedTuple):
    value: int
    label: str = ""


class Event(NamedTuple):
    text: str
    tone: Tone = "info"


class Act(Frozen, frozen=True):
    """One thing that is declared. A declaration is one or more of these."""

    kind: Literal["weapon", "natural", "move", "other", "spell"]
    name: str
    speed: int | None = None
    weight: float | None = None
    plus: int = 0
    level: int | None = None
    rounds: float | None = None


Declaration = tuple[Act, ...]


class Effect(Frozen, frozen=True):
    name: str
    ends: Moment | None = None
    until: str = ""  # the handle whose turn ends it
    when: Literal["start", "end", "this end"] = "start"
    damage: str = ""
    heal: str = ""
    recurs: Moment | None = None
    by: str = ""  # the handle who concentrates on it


class Combatant(Frozen, frozen=True):
    name: str
    handle: str
    side: Side = "foe"
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int = 0
    ac: int | None = None
    strength: int | None = field(default=None, name="str")
    dex: int | None = None
    intelligence: int | None = field(default=None, name="int")
    wis: int | None = None
    balance: int | None = None
    reaction: int | None = None
    sdiw: int | None = None
    init: int = 0
    size: str = "medium"
    attacks: str = "1"
    weapon: str = ""
    plus: int = 0
    speed: int | None = None
    weight: float | None = None
    offhand: str = ""
    hidden: bool = False
    surprised: bool = False
    arrives: int = 0
    level: int | None = None
    hd: str = ""
    thac0: int | None = None
    hit: int | None = None  # the attack bonus
    damage: str = ""  # a routine: the dice of each blow, between slashes
    xp: int | None = None
    source: str = ""  # where the figures came from, and which are assumed
    note: str = ""
    group: str = ""  # the key of a shared lane
    looks: str = ""  # health in words, in place of HP in the players' view
    taken: int = 0
    slain: bool = False
    stable: bool = False
    passes: int = 0
    failures: int = 0
    owes_save: bool = False
    check: int = 0  # the DC of a concentration check that the DM has yet to settle
    stowed: tuple[Act, ...] = ()
    effects: tuple[Effect, ...] = ()

    @property
    def lane(self) -> str:
        return self.group or self.handle


class Sequence(Frozen, frozen=True):
    """One die and the slots that it buys: a round's worth, where rounds are rolled."""

    number: int = 1
    anchor: int = 0  # a running count adds to this; a countdown drops the slots before it
    last: int = 0
    face: int | None = None
    scored: Declaration = ()
    rolled_at: int = 0
    delay: int = 0  # given before the roll
    later: int = 0  # given after it
    promised: int = 0  # it has at least this many slots, as the last of them was delayed
    restart: int | None = None  # where a changed action began its wind-up
    begun: bool = False
    first: int = 0  # where the first slot fell, once begun


class Spoiled(Frozen, frozen=True):
    """What `keep` needs to put a spell back."""

    slot: int
    sequence: Sequence


class Lane(Frozen, frozen=True):
    """A combatant or a group, as the timeline sees it."""

    key: str
    name: str
    members: tuple[str, ...]
    active: bool = False
    owes: Literal["", "initiative", "tiebreak"] = ""
    sequence: Sequence = Sequence()
    declared: Declaration = ()  # for the next roll, and for that one only
    hurt: bool = False  # took damage between declaring a spell and rolling for it
    has_cast: bool = False
    spoiled: tuple[Spoiled, ...] = ()
    tie: int | None = None  # the tick for which the tiebreak dice stand
    tiebreak: tuple[int, ...] = ()
    earlier_ties: tuple[tuple[int, tuple[int, ...]], ...] = ()


class Slot(Frozen, frozen=True):
    id: int
    lane: str
    name: str
    round: int
    tick: int
    label: str
    terms: tuple[Term, ...]
    kind: Kind = "attack"
    status: Status = "due"
    starts: int | None = None
    sequence: int = 1
    index: int = 0
    order: int = 0  # parts slots on one count, by the system's rule
    rank: tuple[int, ...] = ()  # and by a tiebreak
    played: int = 0  # 1 for the fight's first step, and so on
    share: float = 0  # lands after this share of its round's slots

    @property
    def moment(self) -> Moment:
        return self.round, self.tick

    @property
    def pending(self) -> bool:
        return self.status in ("due", "held")


class CombatantSpec(Frozen, frozen=True):
    """Combatants as a command or an encounter file describes them."""

    name: str
    count: int = 1
    fields: Mapping[str, str] = {}
    overrule: bool = False
    defaults: Mapping[str, str] = {}  # from the library or the bestiary, for fields not given
    handles: tuple[str, ...] = ()  # who they became


class Encounter(Frozen, frozen=True):
    name: str = ""
    system: str = "segments"
    options: Mapping[str, str] = {}
    entries: tuple[CombatantSpec, ...] = ()


class Blows(NamedTuple):
    """Damage that has been rolled, and waits for the DM to accept it."""

    target: str
    points: tuple[int, ...]


class Fight(Frozen, frozen=True):
    name: str = ""
    system: str = "segments"
    options: Mapping[str, str] = {}
    round: int = 0
    tick: int = 0
    turn: int | None = None
    ended: bool = False
    seed: int = 0
    rolls: int = 0
    slots_made: int = 0
    slots_played: int = 0
    target: tuple[str, ...] = ()
    sides: tuple[int, int] = (0, 0)  # this round's die of the party and of the foes; 0 if none
    met: tuple[str, ...] = ()  # who came into the players' sight after the start, in order
    unseen: tuple[str, ...] = ()  # who left without the players ever knowing of them
    blows: Blows | None = None
    source: str = ""
    prepared: Encounter | None = None  # the encounter file as last read, to tell what was edited
    handles: Mapping[str, tuple[str, int]] = {}  # all ever given: handle -> kind, number
    combatants: Mapping[str, Combatant] = {}
    lanes: Mapping[str, Lane] = {}
    slots: Mapping[int, Slot] = {}
    past: Mapping[int, tuple[Slot, ...]] = {}  # by round; apart, so that steps stay cheap

    @property
    def now(self) -> Moment:
        return max(self.round, 1), self.tick

    @property
    def current(self) -> Slot | None:
        return None if self.turn is None else self.slots[self.turn]
