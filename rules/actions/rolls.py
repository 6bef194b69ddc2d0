"""Dice that are typed in, or rolled on request."""

from typing import NamedTuple

from msgspec import Struct

from rules.actions import Handles, require_not_ended
from rules.draft import Draft
from rules.engine import casting, sequences, ties, wounds
from rules.model.players_view import DieReason
from rules.model.timeline import Lane
from rules.parsing import dice
from rules.queries import health
from rules.queries.order import at_top
from rules.queries.owed import DEATH_SAVE_DIE, TIEBREAK_DIE, dice_owed, side_name
from rules.refusal import Refusal
from rules.wording import listed


class Roll(Struct, frozen=True):
    """Enter or roll these combatants' dice; with nobody named, all that are owed."""

    who: Handles = ()
    faces: tuple[int, ...] = ()  # as they fell; without any, Segue rolls

    def apply(self, draft: Draft) -> None:
        require_not_ended(draft)
        rollers = _named_rollers(draft, self.who) if self.who else _owing_rollers(draft)
        faces: list[int | None] = list(self.faces)
        if len(faces) > len(rollers):
            who = listed(draft.who(roller.handle).name for roller in rollers)
            raise Refusal(f"That is {len(faces)} dice for {len(rollers)}: {who}.")
        if not faces:
            faces = [None] * len(rollers)
        elif self.who and len(faces) == 1:
            faces *= len(rollers)
        for roller, face in zip(rollers, faces, strict=False):
            if roller.reason == "death save":
                name = draft.who(roller.handle).name
                wounds.death_save(draft, roller.handle, _face(draft, face, DEATH_SAVE_DIE, name))
            else:
                _roll_for_lane(draft, draft.fight.lane_of(roller.handle), face)


class _Roller(NamedTuple):
    handle: str
    reason: DieReason


def _owing_rollers(draft: Draft) -> list[_Roller]:
    owed = dice_owed(draft.fight)
    if not owed:
        raise Refusal("No die is owed.", "roll WHO FACE corrects one; 1d20 just rolls.")
    return [_Roller(each.handle, each.reason) for each in owed]


def _named_rollers(draft: Draft, handles: Handles) -> list[_Roller]:
    """One for each die: a group shares one, and so does a side where sides roll."""
    by_sides = draft.scheduler.by_sides(draft.options)
    rollers: dict[str, _Roller] = {}
    for who in map(draft.who, handles):
        if who.condition.owes_save:
            whose_die = who.handle
        elif by_sides and draft.lane(who.lane).owes != "tiebreak":
            whose_die = side_name(who.is_foe)
        else:
            whose_die = who.lane
        reason: DieReason = "death save" if who.condition.owes_save else "initiative"
        rollers.setdefault(whose_die, _Roller(who.handle, reason))
    return list(rollers.values())


def _face(draft: Draft, typed: int | None, die: int, name: str) -> int:
    """The face that was typed, if the die has it; or else one that is rolled."""
    if typed is None:
        return draft.die(die, name)
    if not 1 <= typed <= die:
        raise Refusal(
            f"A d{die} cannot show {typed}.", f"Type {name}'s die as it fell, 1 to {die}."
        )
    return typed


def _roll_for_lane(draft: Draft, lane: Lane, typed: int | None) -> None:
    if lane.tie is not None and lane.owes != "initiative" and ties.is_open(draft, lane.tie):
        ties.take_die(draft, lane.key, _face(draft, typed, TIEBREAK_DIE, lane.name))
        ties.resolve(draft, lane.tie)
    elif draft.scheduler.by_sides(draft.options):
        _roll_for_side(draft, draft.leader(lane.key).is_foe, typed)
    else:
        _roll_initiative(draft, lane, typed)


def _roll_for_side(draft: Draft, foes: bool, typed: int | None) -> None:
    if draft.fight.side_die(foes) and not at_top(draft.fight):
        draft.refuse_unless_overruled("This round is already being played on that die.")
    face = _face(draft, typed, draft.scheduler.die, side_name(foes).lower())
    sequences.take_side_die(draft, foes, face)
    for key in list(draft.fight.lanes):
        casting.judge_earlier_damage(draft, key)


def _roll_initiative(draft: Draft, lane: Lane, typed: int | None) -> None:
    scheduler, sequence, who = draft.scheduler, lane.sequence, draft.leader(lane.key)
    if not lane.active:
        reason = health.unfit_reason(draft.fight, who)
        raise Refusal(f"{lane.name} is {reason}, and has no die to roll.")
    has_die_to_correct = (
        sequence.face is not None and sequence.scored and scheduler.needs_die(sequence.scored)
    )
    if not (lane.owes or has_die_to_correct or lane.key in draft.waiting()):
        raise Refusal(f"{lane.name} rolls no die this round.")
    if lacking := scheduler.unready(who):
        draft.refuse_unless_overruled(lacking)
    face = _face(draft, typed, scheduler.die, lane.name)
    if sequence.begun:
        draft.timekeeper.correct_played_die(draft, lane.key, face)
    else:
        sequences.take_die(draft, lane.key, face)
        casting.judge_earlier_damage(draft, lane.key)


class RollInTheOpen(Struct, frozen=True):
    """Roll any dice, and show them."""

    expression: str

    def apply(self, draft: Draft) -> None:
        what = dice.parse(self.expression)
        total, working = draft.roll(what, f"Roll {what.text} ({what.low} to {what.high})")
        draft.say(f"{what.text}: {working} = {total}", "roll")
