"""Dice that are owed, blows that wait to be accepted, and the record of those just rolled."""

from typing import Literal, NamedTuple

from rules.model.creature import NamedAction
from rules.model.figures import Edge
from rules.model.frozen import Frozen

Reason = Literal[
    "save", "concentration", "attack", "turning", "initiative", "tiebreak", "death save"
]
LANE_REASONS = ("initiative", "tiebreak")  # a lane owes these, and a combatant the others


class Call(NamedTuple):
    """A number that a player has called out."""

    number: int
    is_total: bool = False  # and not the face of the die
    is_face: bool = False  # for certain, even at a table that calls totals
    is_among_totals: bool = False  # so it is one too, as if the table always called them


class Harm(NamedTuple):
    """Damage of one type that has been rolled."""

    points: int
    type: str = ""
    is_magic: bool = False
    plus: int = 0  # of a magic weapon; 0 for any other magic
    metal: str = ""


class Peril(Frozen, frozen=True):
    """What a saving throw is against."""

    kind: str  # of save, such as `dex` or `breath`; nothing where none is allowed
    dc: int | None = None  # in an edition that has them
    bonus: int = 0  # to the throw
    edge: Edge = ""
    damage: str = ""  # dice and their types
    negates: bool = False  # a pass takes none of the damage, and not half
    effect: str = ""  # suffered on a failure
    lasts: str = ""  # that effect, as typed; nothing for until cleared
    repeats: bool = False  # the same save, at the end of each turn, ends that effect
    by: str = ""  # the handle who concentrates on that effect
    cause: str = ""  # for the log: `fireball`
    is_spell: bool = False  # so magic resistance counts
    ends: str = ""  # the effect that a pass ends
    source: str = ""  # the handle of whoever caused it
    action: NamedAction | None = None  # whose other parts follow from a failure


class Throw(Frozen, frozen=True):
    """A die that is owed."""

    reason: Reason
    who: str  # a handle, or the key of a lane
    number: int = 0  # a combatant's throws are counted as they are called for
    peril: Peril = Peril("")  # of a save or a concentration check
    harm: tuple[Harm, ...] = ()  # on a failure, before resistances
    target: str = ""  # of an attack, which is the peril's action with the peril's damage
    undead: tuple[str, ...] = ()  # the handles of those whom a turning is for
    has_failed: bool = False  # it is rolled, and waits only for legendary resistance

    @property
    def is_for_lane(self) -> bool:
        return self.reason in LANE_REASONS

    @property
    def key(self) -> str:
        """A lane owes one die at a time, and a combatant any number."""
        return self.who if self.is_for_lane else f"#{self.number}"


class Hit(Frozen, frozen=True):
    """A blow that has hit, and waits for the DM to accept it."""

    target: str  # a handle
    harm: tuple[Harm, ...] = ()  # after resistances
    peril: Peril | None = None  # a save that it calls for
    margin: int | None = None  # how much better an AC would turn it; None if none would
    is_critical: bool = False
    by: str = ""  # the attacker's handle

    @property
    def is_unknown(self) -> bool:
        """Whether its damage is for the DM to type."""
        return not (self.harm or self.peril)

    @property
    def points(self) -> int:
        return sum(each.points for each in self.harm)


class Doing(Frozen, frozen=True):
    """An action of this turn that is paid for. More targets get the same roll."""

    user: str  # a handle
    action: NamedAction
    targets: tuple[str, ...] = ()  # so far
    harm: tuple[Harm, ...] = ()
    heal: int | None = None
    temp: int | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether nothing has come of it yet, for want of a target."""
        return not (self.targets or self.action.is_kept_up)

    @property
    def takes_more(self) -> bool:
        action = self.action
        is_shared_out = (
            len(action.damage) > 1
            or action.affects
            or action.on
            or action.turns
            or action.when == "hit"
        )
        return not self.targets or (action.needs_no_roll and not is_shared_out)


class Answer(Frozen, frozen=True):
    """What a PC's player last gave, and what came of it. Their seat is told this."""

    number: int = 0  # they are counted, so a lower one shows that one was undone
    round: int = 0
    turn: int = 0  # how many slots had been played
    face: int | None = None  # if it was tapped
    choice: str = ""  # likewise
    reason: Reason = "initiative"
    passed: bool | None = None  # of a save, a concentration check or a death save
    damage: int = 0
    taken: int = 0  # all its damage so far; after more, that result is old news


class BlowRolled(NamedTuple):
    """For scripts. docs/scripting.md has the meaning of the fields."""

    name: str
    target: str
    action: str
    face: int
    needs: int
    hit: bool
    damage: int


class SaveRolled(NamedTuple):
    name: str
    face: int
    needs: int
    passed: bool
