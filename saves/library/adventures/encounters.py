"""A room as an encounter: its creatures as specs, and all that the DM must be told of them."""

import zlib
from functools import partial
from itertools import count
from typing import NamedTuple

from rules import limits
from rules.actions.rooms import Room
from rules.actions.roster import Add
from rules.actions.setup import new_fight
from rules.model.encounter import CombatantSpec, Encounter
from rules.model.frozen import replace
from rules.parsing import dice, names, plurals
from rules.reducer import reduce
from rules.refusal import Refusal
from rules.wording import listed
from saves.library import library
from saves.library.adventures.adventure import Adventure
from saves.library.adventures.occupants import Group
from saves.library.adventures.passage import Passage
from saves.library.statblocks import mentions, reader
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.reader import Reading

_MOST_UNREAD = 12  # that are named


class Listed(NamedTuple):
    """A group, as a list of rooms shows it."""

    name: str
    many: int | None  # None for dice, or for several with no number
    in_words: str


def listed_in(adventure: Adventure, room: Passage) -> list[Listed]:
    found = []
    for creature, is_assumed, _ in adventure.who_is_in(room).groups:
        name, how_many = plurals.one_of(creature.name), creature.how_many
        many = None if _lacks_a_number(creature) or "d" in how_many else creature.count
        words = f"{'' if many == 1 else how_many or 'some'} {names.proper(name)}".strip()
        found.append(Listed(name, many, f"{words} (assumed)" if is_assumed else words))
    return found


def _lacks_a_number(creature: Creature) -> bool:
    return not creature.is_counted and mentions.is_plural(creature.name.split()[-1])


def name_of(adventure: Adventure, room: Passage) -> str:
    return f"{room.label} ({adventure.title})"[: limits.NAME]


def as_room(adventure: Adventure, room: Passage, seed: int) -> Room:
    """A number that is rolled depends only on the seed, so that it is the same at each look."""
    specs: list[CombatantSpec] = []
    groups, in_doubt = adventure.who_is_in(room)
    assumed, remarks, unread = list[int](), list[str](), list(in_doubt)
    for place, group in enumerate(groups):
        try:
            own_seed = seed ^ zlib.crc32(f"{room.id} {place}".encode())
            reading = _read(adventure, room, group, own_seed)
            reduce(new_fight(adventure.system, seed), Add(reading.specs), overruled=True)
        except Refusal as refusal:
            unread.append(f"{group.creature.name} ({refusal.cause.rstrip('.')})")
            continue
        if group.is_assumed:
            assumed += range(len(specs), len(specs) + len(reading.specs))
        specs += [replace(spec, overrule=True) for spec in reading.specs]
        remarks += reading.remarks
    if unread:
        remarks.append(f"Not read as creatures: {listed(unread, most=_MOST_UNREAD)}")
    system = adventure.system
    encounter = Encounter(
        name_of(adventure, room), system.name, system.own_rule, specs=tuple(specs)
    )
    return Room(room.id, encounter, tuple(assumed), tuple(remarks))


def _read(adventure: Adventure, room: Passage, group: Group, seed: int) -> Reading:
    creature, remarks = group.creature, []
    at_hand = partial(adventure.cast.at_hand, room=room)
    if "d" in creature.how_many:
        places = count()
        many, _ = dice.parse(creature.how_many).roll(
            lambda faces: dice.face(seed, next(places), faces)
        )
        remarks.append(f"{creature.name}: {creature.how_many} of them, which came to {many}")
        if many < 1:
            return Reading((), tuple(remarks))
        creature = creature.numbering(str(many))
    elif _lacks_a_number(creature):
        creature = creature.numbering("1")
        remarks.append(f"{creature.name}: no number is given, so one is assumed")
    if creature.fields or not creature.is_short:
        reading = reader.as_reading(creature, adventure.system, at_hand)
        return reading._replace(remarks=(*remarks, *reading.remarks))
    spec = CombatantSpec(creature.name, creature.count)
    spec = library.completed(spec, adventure.system, lambda name: group.like or at_hand(name))
    if group.like:
        spec = replace(spec, name=creature.name)
    if not spec.defaults:
        remarks.append(f"{creature.name}: no figures are known by that name")
    elif group.is_assumed:
        source = f"{spec.defaults['source']}; assumed from the room's prose"
        spec = replace(spec, defaults={**spec.defaults, "source": source})
    return Reading((spec,), tuple(remarks))
