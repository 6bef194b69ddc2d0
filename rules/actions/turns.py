"""Dice, and the turn."""

from msgspec import Struct
from msgspec.structs import replace

from rules import health, queries
from rules.actions import Handles
from rules.draft import Draft
from rules.engine import casting, clock, declarations, sequences, ties, wounds
from rules.parsing import dice
from rules.refusal import Refusal
from rules.wording import listed


def _require_open(d: Draft) -> None:
    if d.fight.ended:
        raise Refusal("This fight has ended. Type open or new for the next one, or undo.")


def _require_running(d: Draft) -> None:
    _require_open(d)
    if not d.fight.round:
        raise Refusal("The fight has not started: type start.")


def _require_dice(d: Draft) -> None:
    """Nothing moves on while a die is owed; overruled, those dice are rolled."""
    while owed := queries.owed(d.fight):
        dice_owed = listed(f"{each.name}'s d{each.die}" for each in owed)
        d.refuse_unless_overruled(
            f"Waiting for {dice_owed}: type {'them' if owed[1:] else 'it'}, or r to roll."
        )
        Roll(()).apply(d)


def _move_on(d: Draft) -> None:
    for who in [who for who in d.fight.combatants.values() if who.check]:
        d.change(who.handle, check=0)
        d.say(
            f"{who.name}'s concentration is taken to have held (break {who.handle} ends it)",
            "alert",
        )
    clock.advance(d)


class Start(Struct, frozen=True):
    def apply(self, d: Draft) -> None:
        _require_open(d)
        if d.fight.round:
            raise Refusal("The fight has already started: type next, or restart to begin afresh.")
        if not d.fight.combatants:
            raise Refusal("Nobody is here yet. Try pc Joe hp=20, or 6 goblin.")
        for who in d.fight.combatants.values():
            if lacking := d.system.unready(who):
                d.say(lacking, "alert")
        clock.open_round(d, 1)


class Next(Struct, frozen=True):
    def apply(self, d: Draft) -> None:
        _require_running(d)
        _require_dice(d)
        _move_on(d)


class Round(Struct, frozen=True):
    def apply(self, d: Draft) -> None:
        round_ = d.fight.round
        Next().apply(d)
        while d.fight.round == round_ and not d.owing:
            clock.advance(d)


class Hold(Struct, frozen=True):
    who: str | None = None

    def apply(self, d: Draft) -> None:
        _require_running(d)
        slot = d.fight.current
        lane = d.fight.lanes.get(slot.lane) if slot else None
        if not (slot and lane and lane.active and slot.status == "now"):
            raise Refusal("Only whoever has the turn can hold. Type next to come to a slot.")
        if self.who and self.who not in lane.members:
            raise Refusal(f"It is {lane.name}'s turn, and only whoever has the turn can hold.")
        d.change_slot(slot, status="held")
        d.say(f"{slot.name} holds: act {lane.members[0]} takes the action", "turn")
        if d.system.running:
            sequences.begin(d, lane.key)  # the next die can wait until the action is taken
        _require_dice(d)
        _move_on(d)


class ActNow(Struct, frozen=True):
    who: str | None

    def apply(self, d: Draft) -> None:
        _require_running(d)
        held = [d.fight.slots[id_] for id_ in d.held]
        holders = listed(slot.name for slot in held)
        if self.who:
            held = d.slots_of(d.who(self.who).lane, "held")
        if not held:
            others = f"Holding: {holders}." if holders else "Type hold on a turn to keep an action."
            name = f"{d.who(self.who).name} is not" if self.who else "Nobody is"
            raise Refusal(f"{name} holding. {others}")
        if len({slot.lane for slot in held}) > 1:
            raise Refusal(f"{holders} are holding: type act and a name.")
        slot, current = held[0], d.fight.current
        clock.leave(d)
        if slot.tick != d.fight.tick:
            slot = sequences.moved(d, slot, d.fight.tick - slot.tick, "held")
        order, rank = (current.order, current.rank) if current else (0, ())
        slot = clock.take_turn(d, replace(slot, round=d.fight.round, order=order, rank=rank))
        d.say(f"{slot.name} acts {queries.count_of(d.fight, slot)}: {slot.label}", "turn")
        sequences.begin(d, slot.lane)


class Tiebreak(Struct, frozen=True):
    """Roll for the nearest tie; or, with several named, order them as they were named."""

    who: Handles = ()

    def apply(self, d: Draft) -> None:
        _require_running(d)
        ties.open_tie(d, d.lanes_of(self.who))


class Roll(Struct, frozen=True):
    """Enter or roll these combatants' dice; with nobody named, all that are owed."""

    who: Handles
    faces: tuple[int, ...] = ()

    def apply(self, d: Draft) -> None:
        _require_open(d)
        if self.who:
            lanes: dict[str, str] = {}
            by_sides = d.system.by_sides(d.fight.options)
            for handle in self.who:
                who = d.who(handle)
                side = by_sides and d.lane(who.lane).owes != "tiebreak"
                shared = queries.SIDE_NAMES[who.side == "foe"] if side else who.lane
                lanes.setdefault(handle if who.owes_save else shared, handle)
            faces = self.faces * len(lanes) if len(self.faces) == 1 else self.faces
            rolls = [(handle, d.who(handle).owes_save) for handle in lanes.values()]
        else:
            owed, faces = queries.owed(d.fight), self.faces
            if not owed:
                raise Refusal("No die is owed. roll WHO FACE corrects one; 1d20 just rolls.")
            rolls = [(each.handle, each.reason == "death save") for each in owed]
        if len(faces) > len(rolls):
            names = listed(d.who(handle).name for handle, _ in rolls)
            raise Refusal(f"That is {len(faces)} dice for {len(rolls)}: {names}.")
        for (handle, save), face in zip(rolls, faces or [None] * len(rolls), strict=False):
            if save:
                wounds.death_save(d, handle, _face(d, face, queries.SAVE_DIE, d.who(handle).name))
            else:
                _roll(d, handle, face)


def _face(d: Draft, face: int | None, die: int, name: str) -> int:
    if face is None:
        return d.die(die, name)
    if not 1 <= face <= die:
        raise Refusal(f"A d{die} cannot show {face}. Type {name}'s die as it fell, 1 to {die}.")
    return face


def _roll_for_side(d: Draft, foes: bool, face: int | None) -> None:
    if d.fight.sides[foes] and not queries.at_top(d.fight):
        d.refuse_unless_overruled("This round is already being played on that die.")
    sequences.take_side_die(d, foes, _face(d, face, d.system.die, queries.SIDE_NAMES[foes].lower()))
    for key in list(d.fight.lanes):
        casting.judge_hurt(d, key)


def _roll(d: Draft, handle: str, face: int | None) -> None:
    system, lane = d.system, d.lane(d.who(handle).lane)
    key, sequence, who = lane.key, lane.sequence, queries.leader(d.fight, lane)
    if lane.tie is not None and lane.owes != "initiative" and ties.is_open(d, lane):
        ties.take_die(d, key, _face(d, face, queries.TIEBREAK_DIE, lane.name))
        ties.resolve(d, lane.tie)
        return
    if system.by_sides(d.fight.options):
        _roll_for_side(d, who.side == "foe", face)
        return
    if not lane.active:
        reason = health.unfit_reason(who, d.fight.options)
        raise Refusal(f"{lane.name} is {reason}, and has no die to roll.")
    rolled = sequence.face is not None and sequence.scored and system.needs_die(sequence.scored)
    if not (lane.owes or rolled or d.waits(key)):
        raise Refusal(f"{lane.name} rolls no die this round.")
    if lacking := system.unready(who):
        d.refuse_unless_overruled(lacking)
    face = _face(d, face, system.die, lane.name)
    if not sequence.begun:
        sequences.take_die(d, key, face)
        casting.judge_hurt(d, key)
        return
    if system.running:
        raise Refusal(
            f"{lane.name}'s sequence has begun; the next die comes with its last slot. "
            "undo goes back to the roll."
        )
    d.refuse_unless_overruled(f"{lane.name} has already acted on that die.")
    moves_on = declarations.has_turn(d, key)
    if moves_on:
        clock.give_back(d)
    sequences.take_die(d, key, face)
    if moves_on:
        clock.advance(d)


class Throw(Struct, frozen=True):
    """Roll any dice, in the open."""

    text: str

    def apply(self, d: Draft) -> None:
        what = dice.parse(self.text)
        total, working = d.roll(what, f"Roll {what.text} ({what.low} to {what.high})")
        d.say(f"{what.text}: {working} = {total}", "roll")
