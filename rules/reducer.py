"""reduce(fight, action): the only way that a fight changes."""

from contextlib import suppress
from typing import NamedTuple

from rules.actions import Action
from rules.draft import Draft, Unrolled
from rules.engine import (
    advance,
    lanes,
    morale,
    party,
    performing,
    secret_turns,
    sequences,
    surprise,
    ties,
    use_spending,
)
from rules.library import Library
from rules.model.events import Event
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.throws import BlowRolled, SaveRolled
from rules.queries import health
from rules.queries.lanes import first_fit_pc
from rules.queries.order import about_to_lapse
from rules.queries.owed import throws_for
from rules.queries.party import foes_of
from rules.timekeepers import TIMEKEEPERS
from rules.wording import listed


class Result(NamedTuple):
    fight: Fight
    events: tuple[Event, ...]
    rolled: tuple[BlowRolled | SaveRolled, ...] = ()
    left: list[str] | None = None  # to the DM; None unless the step resolves something


def reduce(
    fight: Fight, action: Action, overruled: bool = False, library: Library | None = None
) -> Result:
    """The new fight and what happened. Raises a Refusal; `fight` is untouched either way.

    An action is resolved only with a `library`. Then one that lands also says what it would do.
    """
    draft = Draft(fight, TIMEKEEPERS, overruled=overruled, library=library)
    _run(draft, action)
    return Result(draft.fight, tuple(draft.events), tuple(draft.rolled), draft.left)


def preview(
    fight: Fight, action: Action, overruled: bool = False, library: Library | None = None
) -> tuple[Event, ...]:
    """What would happen, as far as the first die that is not yet rolled."""
    draft = Draft(fight, TIMEKEEPERS, overruled=overruled, preview=True, library=library)
    with suppress(Unrolled):
        _run(draft, action)
    return tuple(draft.events)


def _run(draft: Draft, action: Action) -> None:
    before = draft.fight
    if before.likeness:
        draft.fight = replace(before, likeness="", likeness_for=())
    action.apply(draft)
    # Whoever has dropped loses their slots, and whoever has got up gets some.
    lanes.settle(draft)
    if draft.fight.combatants is not before.combatants:
        surprise.lay_out(draft)
    roster_changed = bool(draft.fight.round) and draft.fight.combatants is not before.combatants
    if roster_changed:
        # A die may have been owed by someone who can no longer give it.
        ties.finish_abandoned(draft, before)
        _stop_waiting_in_vain(draft)
    advance.place_part_round_spells(draft)
    if draft.has_scheduled or before.throws:
        ties.roll_off(draft)
    if draft.fight.slots is not before.slots:
        use_spending.follow_slots(draft)
    if draft.fallen:
        _forget_fallen_targets(draft)
        morale.remind(draft)
    if draft.party_before:
        party.follow(draft)
    _note_if_foes_differ(draft, before)
    secret_turns.follow(draft)
    # Last, what the DM must hear of the state that the step has left.
    if draft.fight.slots is not before.slots and draft.held():
        _warn_of_lapse(draft, before)
    if roster_changed and not draft.fight.ended:
        _tell_outcome(draft, before)
    if draft.has_library and draft.fight.current != before.current:
        performing.offer_what_lands(draft, before)
    for line in draft.left or ():
        draft.say(f"Left to you: {line}", "left")


def _note_if_foes_differ(draft: Draft, before: Fight) -> None:
    """A room remembers what the DM did to it before `start`, but not what its file did."""
    if before.round or not before.room:
        return
    fight = draft.fight
    is_same_fight = draft.at_first is before and fight.prepared is before.prepared
    if is_same_fight and fight.system == before.system and foes_of(fight) != foes_of(before):
        draft.fight = replace(fight, has_other_foes=True)


def _stop_waiting_in_vain(draft: Draft) -> None:
    """Lanes may be waiting for a die that no player can give, or that has since been rolled."""
    owing = throws_for(draft.fight, "initiative")
    if owing and (all(draft.fight.sides) or not first_fit_pc(draft.fight.combatants.values())):
        for throw in owing:
            sequences.begin(draft, throw.who)


def _forget_fallen_targets(draft: Draft) -> None:
    fallen = set(draft.fallen)
    for who in list(draft.fight.combatants.values()):
        if not fallen.isdisjoint(who.condition.targets):
            left = tuple(handle for handle in who.condition.targets if handle not in fallen)
            draft.put(who.with_condition(replace(who.condition, targets=left)))


def _warn_of_lapse(draft: Draft, before: Fight) -> None:
    lapsing = about_to_lapse(draft.fight.slots.values(), draft.fight.round, draft.system)
    if lapsing and not about_to_lapse(before.slots.values(), before.round, draft.system):
        holders = listed(slot.name for slot in lapsing)
        draft.say(f"The round's last slot, and still holding: {holders}", "alert")


def _tell_outcome(draft: Draft, before: Fight) -> None:
    outcome = health.outcome(draft.fight.combatants.values())
    if outcome and outcome != health.outcome(before.combatants.values()):
        draft.say(f"{outcome}: end closes the fight", "alert")
