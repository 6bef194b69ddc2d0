"""reduce(fight, action): the only way that a fight changes."""

from contextlib import suppress
from typing import NamedTuple

from rules import queries
from rules.actions import Action
from rules.draft import Draft, Unrolled
from rules.engine import clock, lanes, sequences, ties
from rules.model import Event, Fight
from rules.wording import listed


class Result(NamedTuple):
    fight: Fight
    events: tuple[Event, ...]


def reduce(fight: Fight, action: Action, overruled: bool = False) -> Result:
    """The new fight and what happened. Raises a Refusal; `fight` is untouched either way."""
    d = Draft(fight, overruled=overruled)
    _run(d, action)
    return Result(d.fight, tuple(d.events))


def preview(fight: Fight, action: Action, overruled: bool = False) -> tuple[Event, ...]:
    """What would happen, as far as the first die that is not yet rolled."""
    d = Draft(fight, overruled=overruled, preview=True)
    with suppress(Unrolled):
        _run(d, action)
    return tuple(d.events)


def _run(d: Draft, action: Action) -> None:
    before = d.fight
    action.apply(d)
    lanes.settle(d)
    if d.fight.round and d.fight.combatants is not before.combatants:
        ties.tidy(d, before)
        if d.owing and not queries.first_pc(d.fight):  # nobody is left to ask
            for key in list(d.owing):
                sequences.begin(d, key)
    clock.place_portions(d)
    if d.fight.slots is not before.slots and d.held and (holders := queries.lapsing(d.fight)):
        if not queries.lapsing(before):
            d.say(f"The round's last slot, and still holding: {listed(holders)}", "alert")
    if d.fight.round and not d.fight.ended and d.fight.combatants is not before.combatants:
        outcome = queries.outcome(d.fight)
        if outcome and outcome != queries.outcome(before):
            d.say(f"{outcome}: end closes the fight", "alert")
