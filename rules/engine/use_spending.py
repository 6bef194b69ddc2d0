"""Crossing uses off, and giving them back."""

from collections.abc import Iterable, Mapping

from rules.draft import Draft
from rules.model.creature import Combatant
from rules.model.figures import Use
from rules.model.frozen import replace
from rules.model.timeline import Slot
from rules.queries import uses


def require(draft: Draft, who: Combatant, name: str, many: int = 1) -> None:
    left = uses.left(who)[name]
    if left < many:
        draft.refuse_unless_overruled(
            f"{who.name} has {f'only {left}' if left else 'no'} {name} left."
        )


def spend(draft: Draft, handle: str, name: str, many: int = 1) -> bool:
    """A negative number gives some back. What is left stays between none and all.

    False if that changed nothing.
    """
    who = draft.who(handle)
    if name not in uses.of(who):
        return False
    most, was = uses.of(who)[name].most, uses.left(who)[name]
    left = min(max(was - many, 0), most)
    if left == was:
        return False
    _put(draft, who, {**dict(who.condition.spent), name: most - left})
    draft.say(f"{who.name}: {name}, {left} of {most} left")
    return True


def take(draft: Draft, who: Combatant, name: str, many: int = 1) -> bool:
    """As `spend`, but it refuses to take more than are left."""
    require(draft, who, name, many)
    return spend(draft, who.handle, name, many)


def refill(draft: Draft, who: Combatant, refilled: Iterable[Use]) -> None:
    _put(draft, who, dict(who.condition.spent) | {use.name: 0 for use in refilled})


def _put(draft: Draft, who: Combatant, by_name: Mapping[str, int]) -> None:
    spent = tuple((name, many) for name, many in by_name.items() if many)
    if spent != who.condition.spent:
        draft.put(who.with_condition(replace(who.condition, spent=spent)))


def pay_for(draft: Draft, slot: Slot) -> Slot:
    """Store a slot, and make what is crossed off for it agree with what has become of it.

    A slot that has come up or been lost costs its spell; one that is to come costs nothing yet.
    """
    members = draft.fight.lanes[slot.lane].members if slot.lane in draft.fight.lanes else ()
    who = draft.doer(slot.lane, slot.acts) if members else None
    if who and (slot.paid or who.stats.uses):
        acts = () if slot.pending else slot.acts
        owed = [name for act in acts if (name := uses.taken_by(who, act))]
        kept = [name for name in slot.paid if name in owed]
        for name in slot.paid:
            if name not in kept:
                spend(draft, who.handle, name, -1)
        newly = [name for name in owed if name not in kept and spend(draft, who.handle, name)]
        slot = replace(slot, paid=(*kept, *newly))
    return draft.put_slot(slot)


def follow_slots(draft: Draft) -> None:
    """After a step: a spell may have been swapped on its slot, held, put off or kept."""
    for slot in list(draft.fight.slots.values()):
        if (slot.paid and slot.pending) or slot.status == "now":
            pay_for(draft, slot)
