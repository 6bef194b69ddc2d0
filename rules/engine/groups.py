"""Several combatants on one lane, back on their own, or out of the fight."""

from collections.abc import Collection, Iterable

from rules.draft import Draft
from rules.engine import effects, lanes, sequences
from rules.model.frozen import replace
from rules.model.timeline import Lane
from rules.queries.phrases import names_of


def free_key(draft: Draft, first_handle: str) -> str:
    """A key for a new group's lane."""
    key = f"{first_handle}+"
    while key in draft.fight.lanes:
        key += "+"
    return key


def set_members(draft: Draft, key: str, handles: Collection[str]) -> None:
    """Say who is on a lane; its name follows."""
    name = names_of(draft.fight, handles)
    draft.put_lane(replace(draft.lane(key), members=tuple(handles), name=name))
    for slot in draft.slots_of(key, "due", "held", "now"):
        draft.put_slot(replace(slot, name=name))


def _resume(draft: Draft, key: str) -> None:
    """A lane's members have changed, and with them perhaps whether it acts and who rolls."""
    lanes.follow_fitness(draft, key)
    sequences.begin(draft, key)


def merge(draft: Draft, handles: list[str]) -> None:
    """The group goes on with the die of whoever has the turn, or else has a slot to come."""
    split(draft, handles)

    def claim(key: str) -> tuple[bool, bool]:
        return bool(draft.slots_of(key, "now")), bool(draft.slots_of(key, "due", "held"))

    old_keys = draft.lanes_of(handles)
    donor = max(old_keys, key=claim)
    key = free_key(draft, handles[0])
    draft.put_lane(replace(draft.lane(donor), key=key))
    for old_key in old_keys:
        for slot in draft.slots_of(old_key):
            if old_key == donor:
                draft.put_slot(replace(slot, lane=key))
            elif slot.pending:
                draft.drop_slot(slot)
        draft.drop_lane(old_key)
    for handle in handles:
        draft.put(replace(draft.who(handle), group=key))
    set_members(draft, key, handles)
    draft.sort_lanes()
    _resume(draft, key)


def split(draft: Draft, handles: Collection[str]) -> None:
    """Each leaves its group with a copy of the group's die and of its slots still to come."""
    leaving = set(handles)
    keys = draft.lanes_of(handle for handle in handles if draft.who(handle).group)
    for key in keys:
        group = draft.lane(key)
        staying = [handle for handle in group.members if handle not in leaving]
        if len(staying) < 2:
            new_keys = _dissolve(draft, group)
        else:
            gone = [handle for handle in group.members if handle in leaving]
            for handle in gone:
                _copy_lane(draft, group, handle)
            set_members(draft, key, staying)
            new_keys = [key, *gone]
        for new_key in new_keys:
            _resume(draft, new_key)
    if keys:
        draft.sort_lanes()


def _dissolve(draft: Draft, group: Lane) -> list[str]:
    """Give every member its own lane. The first inherits the group's slots, played ones too."""
    heir, *others = group.members
    for handle in others:
        _copy_lane(draft, group, handle)
    _give_own_lane(draft, group, heir)
    for slot in draft.slots_of(group.key):
        draft.put_slot(replace(slot, lane=heir, name=draft.who(heir).name))
    draft.drop_lane(group.key)
    return list(group.members)


def _give_own_lane(draft: Draft, group: Lane, handle: str) -> None:
    who = draft.put(replace(draft.who(handle), group=""))
    draft.put_lane(replace(group, key=handle, name=who.name, members=(handle,), spoiled=()))


def _copy_lane(draft: Draft, group: Lane, handle: str) -> None:
    _give_own_lane(draft, group, handle)
    draft.timekeeper.leave_group(draft, handle)
    name = draft.who(handle).name
    for slot in draft.slots_of(group.key, "due", "held"):
        draft.put_slot(replace(slot, id=draft.new_slot_id(), lane=handle, name=name))


def dismiss(draft: Draft, handles: Iterable[str]) -> None:
    """Take combatants out of the fight. A slot being played stays, so the turn does too."""
    leaving = {who.handle: who for who in draft.present(handles)}
    if not leaving:
        return
    draft.say_of(leaving, "out of the fight")
    for handle in leaving:
        effects.break_concentration(draft, handle)
    for key in draft.lanes_of(leaving):
        _leave_lane(draft, key, leaving)
    for handle in leaving:
        draft.drop(handle)
    draft.sort_lanes()
    unseen = tuple(handle for handle, who in leaving.items() if who.is_secret)
    target = tuple(handle for handle in draft.fight.target if handle not in leaving)
    draft.fight = replace(
        draft.fight, unseen=draft.fight.unseen + unseen, target=target, blows=None
    )


def _leave_lane(draft: Draft, key: str, leaving: Collection[str]) -> None:
    members = draft.lane(key).members
    gone = [handle for handle in members if handle in leaving]
    effects.turn_lost(draft, gone, lanes.next_turn(draft, key))
    if staying := [handle for handle in members if handle not in leaving]:
        set_members(draft, key, staying)
        _resume(draft, key)
        return
    for slot in draft.slots_of(key, "due", "held"):
        draft.drop_slot(slot)
    draft.drop_lane(key)
