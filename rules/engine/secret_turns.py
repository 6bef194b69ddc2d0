"""Remembering what the players have seen, so that their view gives no secret away by changing.

While a secret combatant has the turn, they see the fight as it stood before that turn came. Time
may since have ended effects, burned a foe and brought reinforcements. That is `Fight.held_back`.
"""

from rules import patch
from rules.draft import Draft
from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.merging import merged, merged_effects
from rules.queries import players, public_names


def about_to_move_on(draft: Draft) -> None:
    # One snapshot costs less than a search for secrets; one for each turn of a round would not.
    is_first_move = draft.fight.slots_played == draft.at_first.slots_played
    if draft.before_moving_on is None and (is_first_move or draft.has_secrets):
        draft.before_moving_on = draft.snapshot()


def turn_has_come(draft: Draft) -> None:
    is_holding = draft.before_moving_on or draft.fight.held_back
    if is_holding and not players.is_secret_turn(draft.fight):
        draft.before_moving_on = None
        draft.fight = replace(draft.fight, held_back="")


def follow(draft: Draft) -> None:
    """After a step."""
    before = draft.at_first
    if draft.sight_changed and before.round:
        draft.fight = replace(draft.fight, seen_as=tuple(public_names.numbers(before).items()))
    if not (draft.before_moving_on or draft.fight.held_back):
        return
    fight, seen = replace(draft.fight, held_back=""), draft.before_moving_on or draft.fight
    if seen.held_back:
        seen = _with_what_they_saw_happen(players.as_seen(before), before, seen)
    if players.is_secret_turn(fight) and not fight.ended:
        seen = replace(seen, held_back="")
        fight = replace(fight, held_back=patch.between(seen, fight).decode())
    draft.fight = fight


def _with_what_they_saw_happen(seen: Fight, was: Fight, now: Fight) -> Fight:
    """`seen`, with what a step did in the open during a secret turn, such as a blow to a PC.

    If it changed who or what is on their timeline, time has plainly passed, and they see it all.
    """
    handles = {who.handle for who in was.combatants.values() if not who.is_secret}
    lanes = {was.combatants[handle].lane for handle in handles}
    slots = _slots_of(was, lanes)
    in_sight = (
        who for who in now.combatants.values() if who.handle in handles or not who.is_secret
    )
    is_same_timeline = (
        {(who.handle, who.lane) for who in in_sight}
        == {(h, was.combatants[h].lane) for h in handles}
        and _slots_of(now, lanes) == slots
        and was.sides == now.sides
    )
    if not is_same_timeline:
        return now
    combatants, seen_lanes, seen_slots = dict(seen.combatants), dict(seen.lanes), dict(seen.slots)
    for handle in handles & combatants.keys():
        if was.combatants[handle] != now.combatants[handle]:
            combatants[handle] = _as_now(*(each.combatants[handle] for each in (seen, was, now)))
    for key in lanes & seen_lanes.keys():
        if was.lanes[key] != now.lanes[key]:
            seen_lanes[key], _ = merged(seen.lanes[key], was.lanes[key], now.lanes[key])
    for id_ in slots & seen_slots.keys():
        if was.slots[id_] != now.slots[id_]:
            seen_slots[id_], _ = merged(seen.slots[id_], was.slots[id_], now.slots[id_])
    settled = was.throws.keys() - now.throws.keys()
    throws = {key: each for key, each in seen.throws.items() if key not in settled}
    for key, throw in now.throws.items():
        if key not in was.throws and throw.who in (seen_lanes if throw.is_for_lane else combatants):
            throws[key] = throw
    given = {key: each for key, each in now.answers.items() if each != was.answers.get(key)}
    seen = replace(seen, answers={**seen.answers, **given})
    seen = replace(seen, options=now.options, seen_as=tuple(public_names.numbers(seen).items()))
    return replace(seen, combatants=combatants, lanes=seen_lanes, slots=seen_slots, throws=throws)


def _slots_of(fight: Fight, lanes: set[str]) -> set[int]:
    return {slot.id for slot in fight.slots.values() if slot.lane in lanes}


def _as_now(seen: Combatant, was: Combatant, now: Combatant) -> Combatant:
    """Its hit points move by as much as the step moved them."""
    who, _ = merged(seen, was, now)
    shown, old, new = seen.condition, was.condition, now.condition
    condition = replace(
        who.condition,
        taken=max(0, shown.taken + new.taken - old.taken),
        effects=merged_effects(shown.effects, old.effects, new.effects),
    )
    if shown.hp is not None and old.hp is not None and new.hp is not None and new.hp != old.hp:
        hp = min(shown.hp + new.hp - old.hp, now.stats.max_hp or new.hp)
        condition = replace(condition, hp=hp if hp > 0 and new.hp > 0 else new.hp)
    return who.with_condition(condition)
