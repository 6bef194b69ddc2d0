"""Going from room to room of an adventure. Each is a fight, and the party goes on to the next."""

from msgspec import Struct

from rules.actions import require_not_ended
from rules.actions.encounters import Prepare, go_on_with, kept_in_its_save
from rules.actions.ending import End
from rules.actions.setup import new_fight
from rules.draft import Draft
from rules.engine import joining
from rules.model.creature import Combatant
from rules.model.encounter import CombatantSpec, Encounter
from rules.model.evening import OUTSIDE, RoomLeft
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.parsing import names
from rules.queries import health, party, rooms, xp
from rules.queries.phrases import hit_points_in_words
from rules.refusal import Refusal


class Room(Struct, frozen=True):
    """A room as the adventure's file has it."""

    id: str
    encounter: Encounter
    assumed: tuple[int, ...] = ()  # the places of the specs that are taken from prose
    remarks: tuple[str, ...] = ()  # on how it was read


class GoToRoom(Struct, frozen=True):
    """Any fight that is under way ends, and its room keeps whoever is left in it."""

    room: Room

    def apply(self, draft: Draft) -> None:
        draft.blind = draft.preview
        if rooms.is_begun(draft.fight) and not draft.fight.ended:
            End().apply(draft)
        _leave(draft, self.room)
        draft.say(f"Room {self.room.encounter.name}", "round")
        if left := draft.fight.rooms.get(self.room.id):
            _bring_back(draft, left, self.room.encounter.name)
            return
        Prepare(self.room.encounter).apply(draft)
        assert draft.fight.prepared
        _tell_of_reading(draft, self.room, draft.fight.prepared.specs)


class RoomJoins(Struct, frozen=True):
    """Its creatures come into this fight, and are no longer there."""

    room: Room

    def apply(self, draft: Draft) -> None:
        require_not_ended(draft)
        draft.blind, fight, name = draft.preview, draft.fight, self.room.encounter.name
        left = fight.rooms.get(self.room.id)
        if self.room.id == fight.room:
            raise Refusal("That is the room of this fight.")
        if not (left.survivors if left else self.room.encounter.specs):
            raise Refusal(f"Nobody is in room {name}.", "rooms lists who is where.")
        draft.say(f"From room {name}", "alert")
        if left:
            _bring_back(draft, left, name)
        else:
            specs = (_enlisted(draft, spec) for spec in self.room.encounter.specs)
            _tell_of_reading(draft, self.room, tuple(specs))
        emptied = {**fight.rooms, self.room.id: RoomLeft(joined=fight.name)}
        draft.fight = replace(draft.fight, rooms=emptied)


class FillRooms(Struct, frozen=True):
    """For another party: every other room is as the file has it again."""

    def apply(self, draft: Draft) -> None:
        draft.fight = replace(draft.fight, rooms={})
        draft.say("The other rooms are as the file has them again. restart does that for this one")


def _enlisted(draft: Draft, spec: CombatantSpec) -> CombatantSpec:
    was_overruled, draft.overruled = draft.overruled, True  # a book's creature is as it is printed
    joined = joining.enlist(draft, spec)
    draft.overruled = was_overruled
    return replace(spec, handles=tuple(who.handle for who in joined))


def _leave(draft: Draft, room: Room) -> None:
    """Begin an empty fight there, with the party as it is now."""
    old = draft.fight
    travellers = tuple(party.traveller(old, who, old.name, 0) for who in party.going_on(old))
    draft.start_from(replace(_after(old, draft), name=room.encounter.name, room=room.id))
    go_on_with(draft, travellers, old)


def _after(old: Fight, draft: Draft) -> Fight:
    remembered, earned = dict(old.rooms), xp.all_earned(old)
    if old.ended and old.room != OUTSIDE:
        remembered[old.room] = RoomLeft(rooms.survivors(old))
    new = kept_in_its_save(new_fight(draft.system, old.seed), old)
    new = replace(new, rolls_attacks=old.rolls_attacks)
    return replace(new, options=old.options, rolls=old.rolls, rooms=remembered, earned=earned)


def _bring_back(draft: Draft, left: RoomLeft, name: str) -> None:
    back = [joining.admit(draft, _renamed_if_need_be(draft, who)) for who in left.survivors]
    for who in back:
        points = hit_points_in_words(health.vitals_of(draft.fight, who))
        draft.say(f"{who.name} ({who.handle}) is as the party left it: {points}")
    if left.joined:
        draft.say(f"Its creatures went off to {left.joined}")
    elif not back:
        draft.say(f"{name} is cleared. restart fills it again")


def _renamed_if_need_be(draft: Draft, who: Combatant) -> Combatant:
    """There may be an Orc 1 in this fight already."""
    if all(each.name != who.name for each in draft.fight.combatants.values()):
        return who
    (newcomer,) = names.name_newcomers(names.split(who.name)[0], 1, draft.fight.handles, False)
    return replace(who, name=newcomer.name, handle=newcomer.handle)


def _tell_of_reading(draft: Draft, room: Room, specs: tuple[CombatantSpec, ...]) -> None:
    for remark in room.remarks:
        draft.say(remark, "alert")
    if handles := [handle for place in room.assumed for handle in specs[place].handles]:
        them = names.as_one_word(handles)
        draft.say_of(handles, f"assumed from the prose; remove {them} strikes that out", "alert")
