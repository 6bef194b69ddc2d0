"""Several combatants on one lane, and back on their own."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules import players
from rules.draft import Draft
from rules.engine import effects, lanes, sequences
from rules.model import Lane
from rules.parsing.names import together


def free_key(d: Draft, handle: str) -> str:
    key = f"{handle}+"
    while key in d.fight.lanes:
        key += "+"
    return key


def set_members(d: Draft, key: str, handles: Sequence[str]) -> None:
    """Say who is on a lane; its name follows."""
    name = together([d.who(handle).name for handle in handles])
    d.change_lane(key, members=tuple(handles), name=name)
    for slot in d.slots_of(key, "due", "held", "now"):
        d.change_slot(slot, name=name)


def merge(d: Draft, handles: Sequence[str]) -> Lane:
    """The group goes on with the die of whoever has the turn, or else has a slot to come."""
    split(d, handles)
    keys = [d.who(handle).lane for handle in handles]

    def claim(key: str) -> tuple[bool, bool]:
        return bool(d.slots_of(key, "now")), bool(d.slots_of(key, "due", "held"))

    donor, key = max(keys, key=claim), free_key(d, handles[0])
    d.put_lane(replace(d.lane(donor), key=key))
    for old in keys:
        for slot in d.slots_of(old):
            if old == donor:
                d.change_slot(slot, lane=key)
            elif slot.pending:
                d.drop_slot(slot)
        d.drop_lane(old)
    for handle in handles:
        d.change(handle, group=key)
    set_members(d, key, handles)
    d.sort_lanes()
    lanes.refit(d, key)
    sequences.begin(d, key)
    return d.lane(key)


def split(d: Draft, handles: Sequence[str]) -> None:
    """Each leaves its group with a copy of the group's die and of its slots still to come."""
    leaving = set(handles)
    keys = [key for key in dict.fromkeys(d.who(handle).group for handle in handles) if key]
    for key in keys:
        group = d.lane(key)
        staying = [handle for handle in group.members if handle not in leaving]
        if len(staying) < 2:
            staying = []
        kept = set(staying)
        gone = [handle for handle in group.members if handle not in kept]
        heir = None if staying else gone.pop(0)
        for handle in gone:
            _copy_lane(d, group, handle)
        if heir:
            _own_lane(d, group, heir)
            for slot in d.slots_of(key):
                d.change_slot(slot, lane=heir, name=d.who(heir).name)
            d.drop_lane(key)
        else:
            set_members(d, key, staying)
        for each in (heir or key, *gone):
            lanes.refit(d, each)
            sequences.begin(d, each)
    if keys:
        d.sort_lanes()


def _own_lane(d: Draft, group: Lane, handle: str) -> None:
    name = d.change(handle, group="").name
    d.put_lane(replace(group, key=handle, name=name, members=(handle,), spoiled=()))


def _copy_lane(d: Draft, group: Lane, handle: str) -> None:
    _own_lane(d, group, handle)
    if group.sequence.begun and not d.system.running:
        d.change_sequence(handle, anchor=d.fight.tick)
    for slot in d.slots_of(group.key, "due", "held"):
        d.put_slot(replace(slot, id=d.new_slot_id(), lane=handle, name=d.who(handle).name))


def remove(d: Draft, handles: Sequence[str]) -> None:
    """Take combatants out of the fight. A slot being played stays, so the turn does too."""
    leaving = set(handles)
    for handle in handles:
        effects.break_concentration(d, handle)
    for key in d.lanes_of(handles):
        members = d.lane(key).members
        effects.turn_lost(d, [h for h in members if h in leaving], lanes.next_turn(d, key))
        if staying := [handle for handle in members if handle not in leaving]:
            set_members(d, key, staying)
            lanes.refit(d, key)
            sequences.begin(d, key)
        else:
            lanes.fall(d, key, for_good=True)
            d.drop_lane(key)
    secret = tuple(handle for handle in handles if players.is_secret(d.who(handle)))
    d.set(unseen=d.fight.unseen + secret)
    for handle in handles:
        del d.own("combatants")[handle]
    d.sort_lanes()
    d.set(blows=None, target=tuple(handle for handle in d.fight.target if handle not in leaving))
