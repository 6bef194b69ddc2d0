"""The dying: bleeding and death saves, each at the moment that the edition gives it."""

from collections.abc import Iterable

from rules.draft import Draft
from rules.engine import sequences, wounds
from rules.model.creature import Combatant
from rules.model.frozen import replace
from rules.model.timeline import DEATH_SAVE
from rules.queries import health
from rules.queries.lanes import members_of, next_declaration
from rules.tables import weapons


def round_opens(draft: Draft, who: Combatant) -> None:
    if _saves_on_own_turn(draft, who):
        draft.dying_changed[who.handle] = None  # it needs a slot in the new round
    else:
        wounds.worsen_if_dying(draft, who)


def turn_starts(draft: Draft, handles: Iterable[str]) -> None:
    if not draft.rulings.death_saves_on_own_turn:
        return
    for who in draft.present(handles):
        if _saves_on_own_turn(draft, who):
            wounds.worsen_if_dying(draft, who)


def _saves_on_own_turn(draft: Draft, who: Combatant) -> bool:
    """One that fell before it rolled initiative has no turn, and saves as each round opens."""
    return health.saves_on_own_turn(draft.fight, who) and draft.sequence(who.lane).face is not None


def clear_slots(draft: Draft, key: str) -> None:
    """Take a lane's death save off the timeline. One who has just come round gets the turn."""
    lane = draft.lane(key)
    for slot in draft.slots_of(key, "due", "now"):
        if slot.is_death_save and slot.status == "due":
            draft.drop_slot(slot)
        elif slot.is_death_save and health.fit(draft.leader(key)):
            declaration = (weapons.in_hand(draft.leader(key)),)
            contents = draft.scheduler.slot_contents(
                sequences.situation_of(draft, key), declaration
            )
            draft.put_slot(slot.with_contents(contents))
            draft.say(f"{lane.name} takes this turn", "alert")


def give_slot(draft: Draft, key: str) -> None:
    """A lane that cannot act keeps its count while anyone on it is dying."""
    lane = draft.lane(key)
    members = members_of(draft.fight, lane)
    if lane.active or not any(_saves_on_own_turn(draft, who) for who in members):
        return
    has_turn = draft.fight.current_lane == lane  # though its spell may be lost
    if has_turn or sequences.own_slots(draft, key, "due", "now", "done", "held"):
        return  # it has had this round's turn, or still has it
    sequence = replace(lane.sequence, scored=next_declaration(draft.fight, lane))
    situation = sequences.situation_of(draft, key)._replace(sequence=sequence)
    plan = draft.scheduler.schedule(situation)[0][0]
    if not plan.is_before(draft.fight.tick, draft.clock):
        for lost in sequences.own_slots(draft, key, "lost"):
            draft.drop_slot(lost)
        draft.put_slot(sequences.slot_for(draft, key, plan._replace(contents=DEATH_SAVE)))
