"""Dice that are typed in, or rolled on request."""

from typing import NamedTuple

from msgspec import Struct

from rules.actions import Handles, require_not_ended
from rules.draft import Draft
from rules.engine import attack_rolls, casting, saving_throws, sequences, ties, turning, wounds
from rules.engine.attack_rolls import Strike
from rules.formulas.handful import ONE_D20, Handful
from rules.model.frozen import replace
from rules.model.throws import Call, Throw
from rules.model.timeline import Lane
from rules.parsing import dice
from rules.queries import health
from rules.queries.attacks import Blow
from rules.queries.initiative import rolls_of
from rules.queries.lanes import next_declaration
from rules.queries.order import at_top
from rules.queries.owed import dice_to_roll, side_name
from rules.refusal import Refusal
from rules.wording import listed

_HIGHEST_TOTAL = 50  # that a bare number is taken for


class Roll(Struct, frozen=True):
    """Enter or roll these combatants' dice; with nobody named, all that are owed."""

    who: Handles = ()
    calls: tuple[Call, ...] = ()  # without any, Segue rolls

    def apply(self, draft: Draft) -> None:
        owed = [_Roller(each.handle, each.throw, each.place) for each in dice_to_roll(draft.fight)]
        if not owed:
            require_not_ended(draft)
        if not (owed or self.who):
            raise Refusal("No die is owed.", "roll WHO FACE corrects one; 1d20 just rolls.")
        rollers = _named_rollers(draft, self.who, owed) if self.who else owed
        if len(self.who) == 1 and len(self.calls) > 1:
            own = [each for each in owed if each.handle in self.who]
            rollers = own or _with_every_roll(draft, rollers)
        elif self.who and not self.calls:
            rollers = _with_every_roll(draft, rollers)
        calls: list[Call | None] = list(self.calls)
        if len(calls) > len(rollers):
            who = listed(draft.who(roller.handle).name for roller in rollers)
            raise Refusal(f"That is {len(calls)} dice for {len(rollers)}: {who}.")
        if not calls:
            calls = [None] * len(rollers)
        elif self.who and len(calls) == 1:
            calls *= len(rollers)
        for (handle, throw, place), call in zip(rollers, calls, strict=False):
            if throw is None or throw.is_for_lane:
                require_not_ended(draft)
                _roll_for_lane(draft, draft.fight.lane_of(handle), call, place)
            else:
                _roll_own(draft, throw, call)


class _Roller(NamedTuple):
    handle: str
    throw: Throw | None  # None for its lane's die, whether that is owed or is to be corrected
    place: int | None = None  # among that lane's rolls; None for the next, or else the first


def _with_every_roll(draft: Draft, rollers: list[_Roller]) -> list[_Roller]:
    """A lane that has several turns has a roll for each: those to come, or else all."""
    every = []
    for roller in rollers:
        lane = draft.fight.lane_of(roller.handle)
        if roller.throw or draft.scheduler.by_sides or draft.fight.owed_by(lane.key) == "tiebreak":
            every.append(roller)
            continue
        rolls = rolls_of(draft.fight, lane)
        places = rolls.to_come or [n for n, dice in enumerate(rolls.wanted) if dice.faces]
        every += [roller._replace(place=place) for place in places] or [roller]
    return every


def _named_rollers(draft: Draft, handles: Handles, owed: list[_Roller]) -> list[_Roller]:
    """One for each die: a group shares one, and so does a side where sides roll."""
    by_sides = draft.scheduler.by_sides
    first_owed = {each.handle: each for each in reversed(owed)}
    rollers: dict[str, _Roller] = {}
    for who in map(draft.who, handles):
        first = first_owed.get(who.handle)
        if first and first.throw and not first.throw.is_for_lane:
            rollers[who.handle] = first
        else:
            is_own = draft.fight.owed_by(who.lane) == "tiebreak" or (first and first.place)
            is_sides = by_sides and not is_own
            whose_die = side_name(who.is_foe) if is_sides else who.lane
            rollers.setdefault(whose_die, _Roller(who.handle, None))
    return list(rollers.values())


def _roll_own(draft: Draft, throw: Throw, call: Call | None) -> None:
    who, typed = draft.who(throw.who), call.number if call else None
    total = _as_total(draft, call, takes_any=draft.edition.has_dcs)
    if throw.reason == "death save" and call and not call.is_total and call.number <= ONE_D20.high:
        total = None  # its 1 and its 20 count
    if typed is not None and total is None:
        _face(draft, typed, ONE_D20, who.name)
    if throw.key not in draft.fight.throws or health.is_dead(draft.fight, who):
        return  # an earlier die of this line has made it needless
    if throw.reason == "attack":
        draft.excuse(throw.key)
        assert throw.peril.action
        blow = Blow(throw.peril.action, throw.peril.damage)
        called = None if typed is None else Call(typed, is_total=total is not None)
        strike = Strike(who, blow, draft.who(throw.target), called)
        attack_rolls.strike(draft, [strike], first_event=len(draft.events))
    elif throw.reason == "turning":
        draft.excuse(throw.key)
        turning.conclude(draft, throw, total or _face(draft, typed, ONE_D20, who.name))
    elif throw.reason != "death save":
        saving_throws.roll(draft, throw, typed, total)
    elif total is None:
        draft.excuse(throw.key)
        wounds.death_save(draft, who.handle, _face(draft, typed, ONE_D20, who.name))
    else:
        saving_throws.conclude(draft, throw, passed=total >= wounds.SAVE_DC)


def is_too_high_for_a_face(call: Call) -> bool:
    return ONE_D20.high < call.number <= _HIGHEST_TOTAL


def _as_total(draft: Draft, call: Call | None, takes_any: bool) -> int | None:
    """The number, if it is a total: as typed, by the option, or as no d20 could show it."""
    if call is None or call.is_face:
        return None
    is_too_high = takes_any and is_too_high_for_a_face(call)
    is_assumed = call.is_among_totals or "totals" in draft.options
    return call.number if call.is_total or is_too_high or is_assumed else None


def _face(draft: Draft, typed: int | None, what: Handful, name: str) -> int:
    """The face or the sum that was typed, if the dice can show it; or else one that is rolled."""
    if typed is None:
        return draft.handful(what, name)
    if not what.low <= typed <= what.high:
        is_one = len(what.faces) == 1
        how = f"{name}'s die as it fell" if is_one else f"the sum of {name}'s dice"
        raise Refusal(
            f"{'A ' * is_one}{what.text} cannot show {typed}.",
            f"Type {how}, {what.low} to {what.high}.",
        )
    return typed


def _roll_for_lane(draft: Draft, lane: Lane, call: Call | None, place: int | None) -> None:
    typed = call.number if call else None
    if draft.leader(lane.key).is_event:
        raise Refusal(f"{lane.name} rolls no die.", f"set {lane.key} at=N moves it.")
    owes_initiative = draft.fight.owed_by(lane.key) == "initiative"
    if place is None:
        rolls = rolls_of(draft.fight, lane)
        place = rolls.to_come[0] if owes_initiative and rolls.to_come else 0
    if lane.tie is not None and not owes_initiative and ties.is_open(draft, lane.tie):
        ties.take_die(draft, lane.key, _face(draft, typed, ONE_D20, lane.name))
        ties.resolve(draft, lane.tie)
    elif draft.scheduler.by_sides and not place:
        if call and call.is_total:
            raise Refusal("A side's die is nobody's total.", "Type it as it fell.")
        _roll_for_side(draft, draft.leader(lane.key).is_foe, typed)
    else:
        total = _as_total(draft, call, draft.scheduler.takes_any_total)
        _roll_initiative(draft, lane, typed, total, place)


def _roll_for_side(draft: Draft, foes: bool, typed: int | None) -> None:
    what, name = draft.scheduler.side_dice(foes), side_name(foes)
    if not what.faces:
        raise Refusal(f"{name} roll{'s' * (not foes)} no dice under this rule.")
    if draft.fight.side_die(foes) and not at_top(draft.fight):
        draft.refuse_unless_overruled("This round is already being played on that die.")
    for who in () if foes else filter(health.fit, draft.fight.combatants.values()):
        if lacking := draft.scheduler.unready(who):
            draft.refuse_unless_overruled(lacking)
    sequences.take_side_die(draft, foes, _face(draft, typed, what, name.lower()))
    for key in list(draft.fight.lanes):
        casting.judge_earlier_damage(draft, key)


def _face_for_total(draft: Draft, lane: Lane, total: int, place: int) -> int:
    """The face that would give the lane that count."""
    sequence = replace(
        lane.sequence, scored=lane.sequence.scored or next_declaration(draft.fight, lane)
    )
    situation = sequences.situation_of(draft, lane.key)._replace(sequence=sequence)
    turn = [turn for turn in draft.scheduler.turns(situation) for _ in range(turn.rolls)][place]
    faces = {
        sum(term.value for term in turn.terms(turn.roll(face))): face
        for face in reversed(list(turn.dice.ways))
    }
    if total in faces:
        return faces[total]
    if draft.scheduler.takes_any_total and -_HIGHEST_TOTAL <= total <= 2 * _HIGHEST_TOTAL:
        return total - min(faces) + 1
    raise Refusal(
        f"No {turn.dice.text} gives {lane.name} {total}: it can be {min(faces)} to {max(faces)}.",
        "Check the action and the figures with look.",
    )


def _roll_initiative(
    draft: Draft, lane: Lane, typed: int | None, total: int | None, place: int
) -> None:
    scheduler, sequence, who = draft.scheduler, lane.sequence, draft.leader(lane.key)
    if not lane.active:
        reason = health.unfit_reason(draft.fight, who)
        raise Refusal(f"{lane.name} is {reason}, and has no die to roll.")
    has_die_to_correct = (
        sequence.face is not None and sequence.scored and scheduler.needs_die(sequence.scored)
    )
    is_wanted = draft.fight.owed_by(lane.key) or has_die_to_correct or lane.key in draft.waiting()
    what = rolls_of(draft.fight, lane).wanted[place]
    if not (is_wanted and what.faces):
        raise Refusal(f"{lane.name} rolls no die this round.")
    if lacking := scheduler.unready(who):
        draft.refuse_unless_overruled(lacking)
    if typed is None:
        face = sequences.roll_die(draft, lane.key, what)
    elif total is None:
        face = _face(draft, typed, what, lane.name)
    else:
        face = _face_for_total(draft, lane, total, place)
    if sequence.begun and sequence.scored:
        draft.timekeeper.correct_played_die(draft, lane.key, face, place)
    else:
        sequences.take_die(draft, lane.key, face, place)
        casting.judge_earlier_damage(draft, lane.key)


class RollInTheOpen(Struct, frozen=True):
    """Roll any dice, and show them."""

    expression: str

    def apply(self, draft: Draft) -> None:
        what = dice.parse(self.expression)
        total, working = draft.roll(what, f"Roll {what.text} ({what.low} to {what.high})")
        draft.say(f"{what.text}: {working} = {total}", "roll")
