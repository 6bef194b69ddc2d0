"""Several combatants on one lane, back on their own, or out of the fight."""

from collections.abc import Collection, Iterable

from rules.draft import Draft
from rules.engine import damage_offers, dying, effects, lanes, sequences
from rules.model.frozen import replace
from rules.model.timeline import Lane
from rules.queries.lanes import members_of
from rules.queries.order import at_top
from rules.queries.phrases import names_of
from rules.refusal import Refusal


def free_key(draft: Draft, first_handle: str) -> str:
    """A key for a new group's lane."""
    keys = (first_handle + "+" * pluses for pluses in range(1, len(draft.fight.lanes) + 2))
    return next(key for key in keys if key not in draft.fight.lanes)


def set_members(draft: Draft, key: str, handles: Collection[str]) -> None:
    """Say who is on a lane; its name follows."""
    name = names_of(draft.fight, handles)
    draft.put_lane(replace(draft.lane(key), members=tuple(handles), name=name))
    for slot in draft.slots_of(key, "due", "held", "now"):
        draft.put_slot(replace(slot, name=name))


def _resume(draft: Draft, key: str) -> None:
    """A lane's members have changed, and with them perhaps whether it acts and who rolls."""
    dying.clear_slots(draft, key)
    lanes.follow_fitness(draft, key)
    dying.give_slot(draft, key)
    sequences.begin(draft, key)


def form(draft: Draft, handles: list[str]) -> None:
    """Make these a group: now if that costs and gains nobody an action, or else next round."""
    if len({draft.who(handle).is_foe for handle in handles}) > 1:
        raise Refusal("A group cannot hold both foes and the party.", "Name one side.")
    if any(draft.who(handle).is_event for handle in handles):
        raise Refusal("An event cannot be in a group.")
    stop_forming(draft, handles)
    if _can_merge(draft, handles):
        _merge(draft, handles)
    else:
        draft.fight = replace(draft.fight, forming=(*draft.fight.forming, tuple(handles)))
        later = "the group begins next round, so that nobody gains or loses an action"
        draft.say_of(handles, later, "alert")


def form_waiting(draft: Draft) -> None:
    """As a round opens. A group goes on waiting while any of it is casting or holding."""
    for handles in draft.fight.forming:
        if _can_merge(draft, list(handles)):
            stop_forming(draft, handles)
            draft.say_of(handles, "one group from now on")
            _merge(draft, list(handles))


def stop_forming(draft: Draft, handles: Collection[str]) -> None:
    """Take these out of any group that is waiting to begin."""
    leaving = set(handles)
    rest = (tuple(h for h in group if h not in leaving) for group in draft.fight.forming)
    draft.fight = replace(draft.fight, forming=tuple(group for group in rest if len(group) > 1))


def _can_merge(draft: Draft, handles: list[str]) -> bool:
    keys = draft.lanes_of(handles)
    own = [slot for key in keys for slot in draft.slots_of(key)]
    if any(slot.status == "held" or (slot.kind == "spell" and slot.pending) for slot in own):
        return False
    if at_top(draft.fight):  # there, only surprise can have cost anyone the round
        return (
            len({sequences.is_surprised(draft, key) for key in keys}) == 1 or not draft.fight.round
        )
    if any(slot.status in ("done", "lost") for slot in own):
        return False
    to_act = {slot.lane for slot in own if slot.round == draft.fight.round}
    return len(to_act) in (0, len(keys))


def part_enemies(draft: Draft, changed_side: Collection[str]) -> None:
    """Whoever has gone over to the other side leaves the group that has not gone with it."""
    for key in draft.lanes_of(changed_side):
        members = members_of(draft.fight, draft.lane(key))
        if len({who.is_foe for who in members}) > 1:
            leaving = [who.handle for who in members if who.handle in changed_side]
            draft.say_of(leaving, "out of the group, which is on the other side")
            split(draft, leaving)
    stop_forming(draft, changed_side)


def _merge(draft: Draft, handles: list[str]) -> None:
    """The group goes on with the die of whoever has the turn, or else has a slot to come."""
    split(draft, handles)

    def claim(key: str) -> tuple[bool, bool]:
        return bool(draft.slots_of(key, "now")), bool(draft.slots_of(key, "due", "held"))

    old_keys = draft.lanes_of(handles)
    donor = max(old_keys, key=claim)
    key = free_key(draft, handles[0])
    draft.put_lane(replace(draft.lane(donor), key=key))
    _owe_likewise(draft, donor, key)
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
    stop_forming(draft, handles)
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
    _owe_likewise(draft, group.key, handle)


def _owe_likewise(draft: Draft, old_key: str, new_key: str) -> None:
    if throw := draft.fight.throws.get(old_key):
        draft.owe(replace(throw, who=new_key))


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
    damage_offers.discard(draft, leaving)
    stop_forming(draft, leaving)
    for handle in leaving:
        effects.break_concentration(draft, handle)
    for key in draft.lanes_of(leaving):
        _leave_lane(draft, key, leaving)
    for handle in leaving:
        draft.drop(handle)
    draft.sort_lanes()
    unseen = tuple(handle for handle, who in leaving.items() if who.is_secret)
    target = tuple(handle for handle in draft.fight.target if handle not in leaving)
    draft.fight = replace(draft.fight, unseen=draft.fight.unseen + unseen, target=target)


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
