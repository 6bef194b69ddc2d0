"""The whole state of a fight."""

from collections.abc import Mapping

from rules.model.creature import Combatant
from rules.model.encounter import Encounter, OwnRule
from rules.model.evening import Earning, RoomLeft
from rules.model.frozen import Frozen
from rules.model.party import Member
from rules.model.throws import Answer, Doing, Hit, Reason, Throw
from rules.model.timeline import Lane, Moment, Slot


class Fight(Frozen, frozen=True):
    name: str = ""
    system: str = "segments"
    rule: OwnRule | None = None  # None for a built-in system
    options: Mapping[str, str] = {}  # only those that differ from the default
    round: int = 0  # 0 before the start
    tick: int = 0  # of the slot being played, or wherever time has stopped
    turn: int | None = None  # the id of the slot being played
    ended: bool = False
    seed: int = 0  # of the stream that all dice come from
    rolls: int = 0  # how many dice have been taken from it
    slots_made: int = 0  # the last id given to a slot
    throws_called: int = 0  # the last number given to a throw
    slots_played: int = 0  # so far in the fight
    target: tuple[str, ...] = ()  # who was last hit or healed, and so whom a bare -7 means
    sides: tuple[int, int] = (0, 0)  # the die of the party and of the foes; 0 until it falls
    met: tuple[str, ...] = ()  # who came into the players' sight after the start, in order
    unseen: tuple[str, ...] = ()  # who left without the players ever knowing of them
    seen_as: tuple[tuple[str, int], ...] = ()  # each handle, with the number the players know it by
    held_back: str = ""  # in a secret turn: a patch to here, from the fight that the players see
    offers: tuple[Hit, ...] = ()  # the blows that have hit since the last `accept`
    moves_on: bool = False  # Enter rolled the offers, so Enter again deals them and moves on
    rolls_attacks: bool = False  # a foe or an ally has been given a target, so the DM expects that
    doings: tuple[Doing, ...] = ()  # in this turn
    likeness: str = ""  # the monster whose figures Enter offers, for one step
    likeness_for: tuple[str, ...] = ()  # the newcomers who would take them
    forming: tuple[tuple[str, ...], ...] = ()  # the members of each group that begins next round
    begun: int = 0  # when it was made, in nanoseconds; the party's record knows it by this
    checkpoints: str = ""  # the name of the folder that holds them
    source: str = ""  # the path of the encounter file that it came from
    prepared: Encounter | None = None  # that file as last read, to tell what was edited since
    room: str = ""  # if that file is an adventure: the room that this fight is in, or OUTSIDE
    has_other_foes: bool = False  # than its room began with: the DM has changed them, or added some
    removed: tuple[tuple[str, int | None], ...] = ()  # beaten foes taken off, with their XP
    endings: int = 0  # how often `end` has closed a fight in this save
    rooms: Mapping[str, RoomLeft] = {}  # those that the party has fought in, and left
    earned: Mapping[str, Earning] = {}  # XP from this save, but for that of the present fight
    answers: Mapping[str, Answer] = {}  # by the handle of each PC
    handles: Mapping[str, tuple[str, int]] = {}  # all ever given, each with its kind and number
    party: Mapping[str, Member] = {}  # by handle: those who were brought, or have been changed
    combatants: Mapping[str, Combatant] = {}  # by handle, in roster order
    lanes: Mapping[str, Lane] = {}  # by key, in roster order
    throws: Mapping[str, Throw] = {}  # every die that is owed, by its key; `owed` has their order
    slots: Mapping[int, Slot] = {}  # by id: this round's, and those to come
    past: Mapping[int, tuple[Slot, ...]] = {}  # by round; kept apart so that steps stay cheap

    @property
    def now(self) -> Moment:
        """Before the start, this is the top of round 1."""
        return max(self.round, 1), self.tick

    @property
    def current(self) -> Slot | None:
        return None if self.turn is None else self.slots[self.turn]

    @property
    def current_lane(self) -> Lane | None:
        """The lane that has the turn, unless it has left the fight."""
        slot = self.current
        return self.lanes.get(slot.lane) if slot else None

    def lane_of(self, handle: str) -> Lane:
        return self.lanes[self.combatants[handle].lane]

    def owed_by(self, lane_key: str) -> Reason | None:
        """What the die is for that this lane waits for, if it waits for one."""
        throw = self.throws.get(lane_key)
        return throw.reason if throw else None

    def side_die(self, foes: bool) -> int:
        party_die, foes_die = self.sides
        return foes_die if foes else party_die
