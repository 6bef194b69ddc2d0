"""The reducer's scratch copy of a fight.

It copies a mapping when it first changes it, and builds an index when it first needs it. So a
small action stays cheap, and one that plays 2,000 slots does not search the fight 2,000 times.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from heapq import heapify, heappop, heappush
from typing import Any

from msgspec.structs import replace

from rules import health
from rules.model import Combatant, Event, Fight, Lane, Moment, Slot, Tone
from rules.parsing import dice
from rules.players import is_secret
from rules.refusal import AgainstTheRules
from rules.systems import SYSTEMS
from rules.systems.protocol import System
from rules.tables import conditions


class Unrolled(Exception):
    """A preview has reached a die, and must not give it away."""


class Draft:
    def __init__(self, fight: Fight, *, overruled: bool = False, preview: bool = False) -> None:
        self.fight = fight
        self.overruled = overruled
        self.preview = preview
        self.blind = False  # a preview goes on past its dice, and says nothing of them
        self.events: list[Event] = []
        self.stirred: dict[str, None] = {}  # handles that have just dropped, or got up
        self.retimed: dict[str, None] = {}  # handles whose attack rate an effect has changed
        self._copied: set[str] = set()

    @property
    def system(self) -> System:
        return SYSTEMS[self.fight.system]

    def say(self, text: str, tone: Tone = "info") -> None:
        if not (self.blind and tone == "roll"):
            self.events.append(Event(text, tone))

    def refuse_unless_overruled(self, reason: str) -> None:
        """Refuse for a rule of the game, unless the DM has overruled it."""
        if not self.overruled:
            raise AgainstTheRules(reason)
        self.say(f"Overruled: {reason}", "alert")

    def roll(self, what: dice.Dice, teaser: str) -> tuple[int, str]:
        """`teaser` is what a preview says instead."""
        if self.blind:
            return what.high, ""
        if self.preview and what.dice:
            self.say(teaser, "roll")
            raise Unrolled
        seed, start = self.fight.seed, self.fight.rolls
        positions = iter(range(start, start + what.dice))
        self.set(rolls=start + what.dice)
        return what.roll(lambda faces: dice.face(seed, next(positions), faces))

    def die(self, faces: int, name: str) -> int:
        return self.roll(dice.parse(f"d{faces}"), f"A d{faces} is rolled for {name}")[0]

    def set(self, **changes: Any) -> None:
        self.fight = replace(self.fight, **changes)

    def own(self, field: str) -> dict[Any, Any]:
        """One of the fight's mappings, safe to change."""
        if field not in self._copied:
            self._copied.add(field)
            self.set(**{field: dict(getattr(self.fight, field))})
        mapping: dict[Any, Any] = getattr(self.fight, field)
        return mapping

    def _built(self, index: str) -> bool:
        return index in self.__dict__

    # Combatants

    def who(self, handle: str) -> Combatant:
        return self.fight.combatants[handle]

    def put(self, who: Combatant) -> Combatant:
        old = self.fight.combatants.get(who.handle)
        self.own("combatants")[who.handle] = who
        if self.fight.round and (old is None or is_secret(old)) and not is_secret(who):
            if who.handle not in self.fight.met:
                self.set(met=(*self.fight.met, who.handle))
        if old is not None and health.fit(old) != health.fit(who):
            self.stirred[who.handle] = None
        if old and old.effects is not who.effects and conditions.rate(old) != conditions.rate(who):
            self.retimed[who.handle] = None
        if who.effects and (old is None or old.effects is not who.effects):
            if self._built("alarms"):
                for alarm in _alarms_of(who):
                    heappush(self.alarms, alarm)
            if self._built("bearers"):
                _index_effects(self.bearers, who)
        return who

    def change(self, handle: str, **changes: Any) -> Combatant:
        return self.put(replace(self.who(handle), **changes))

    @cached_property
    def alarms(self) -> list[tuple[Moment, str]]:
        """A heap of when each effect ends or recurs. Some entries may be stale."""
        heap = [a for who in self.fight.combatants.values() if who.effects for a in _alarms_of(who)]
        heapify(heap)
        return heap

    @cached_property
    def bearers(self) -> defaultdict[str, dict[str, None]]:
        """For a handle, who may bear an effect that hangs on its turn or its concentration."""
        index: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for who in self.fight.combatants.values():
            if who.effects:
                _index_effects(index, who)
        return index

    # Lanes

    def lane(self, key: str) -> Lane:
        return self.fight.lanes[key]

    def lanes_of(self, handles: Iterable[str]) -> list[str]:
        """The key of each lane that these combatants act in, once, in their order."""
        return list(dict.fromkeys(self.who(handle).lane for handle in handles))

    def put_lane(self, lane: Lane) -> Lane:
        if lane.key not in self.fight.lanes:
            self._forget_order()
        self.own("lanes")[lane.key] = lane
        if self._built("owing"):
            if lane.owes:
                self.owing[lane.key] = None
            else:
                self.owing.pop(lane.key, None)
        return lane

    def change_lane(self, key: str, **changes: Any) -> Lane:
        return self.put_lane(replace(self.lane(key), **changes))

    def change_sequence(self, key: str, **changes: Any) -> Lane:
        return self.change_lane(key, sequence=replace(self.lane(key).sequence, **changes))

    def drop_lane(self, key: str) -> None:
        self.change_lane(key, owes="")
        del self.own("lanes")[key]

    def sort_lanes(self) -> None:
        """Put the lanes back in roster order."""
        lanes = self.own("lanes")
        ordered = {who.lane: lanes[who.lane] for who in self.fight.combatants.values()}
        lanes.clear()
        lanes.update(ordered)
        self._forget_order()

    def _forget_order(self) -> None:
        self.__dict__.pop("_order", None)
        self.__dict__.pop("_queue", None)

    @cached_property
    def owing(self) -> dict[str, None]:
        return {key: None for key, lane in self.fight.lanes.items() if lane.owes}

    @cached_property
    def _order(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(self.fight.lanes)}

    # Slots

    def put_slot(self, slot: Slot) -> Slot:
        old = self.fight.slots.get(slot.id)
        self.own("slots")[slot.id] = slot
        if self._built("_by_lane"):
            if old is not None and old.lane != slot.lane:
                del self._by_lane[old.lane][slot.id]
            self._by_lane[slot.lane][slot.id] = None
        if self._built("held"):
            if slot.status == "held":
                self.held[slot.id] = None
            else:
                self.held.pop(slot.id, None)
        if self._built("_queue") and slot.status == "due":
            heappush(self._queue, self._place(slot))
        return slot

    def change_slot(self, slot: Slot, **changes: Any) -> Slot:
        return self.put_slot(replace(self.fight.slots[slot.id], **changes))

    def drop_slot(self, slot: Slot) -> None:
        del self.own("slots")[slot.id]
        if self._built("_by_lane"):
            del self._by_lane[slot.lane][slot.id]
        if self._built("held"):
            self.held.pop(slot.id, None)

    def new_slot_id(self) -> int:
        self.set(slots_made=self.fight.slots_made + 1)
        return self.fight.slots_made

    def slots_of(self, key: str, *statuses: str) -> list[Slot]:
        """A lane's slots in order of play; only those with one of the statuses, if any given."""
        slots = [self.fight.slots[id_] for id_ in self._by_lane[key]]
        if statuses:
            slots = [slot for slot in slots if slot.status in statuses]
        return sorted(
            slots, key=lambda slot: (slot.round, slot.tick, slot.order, slot.rank, slot.id)
        )

    def next_due(self) -> Slot | None:
        """The slot to play next. On a running count, a holder's later slots wait with it."""
        slots, queue = self.fight.slots, self._queue
        while queue:
            slot = slots.get(queue[0][-1])
            fresh = slot and slot.status == "due" and self._place(slot) == queue[0]
            if slot and fresh and not self.waits(slot.lane):
                return slot
            heappop(queue)
        return None

    def waits(self, key: str) -> bool:
        return self.system.running and bool(self.held) and bool(self.slots_of(key, "held"))

    @cached_property
    def held(self) -> dict[int, None]:
        return {id_: None for id_, slot in self.fight.slots.items() if slot.status == "held"}

    @cached_property
    def _by_lane(self) -> defaultdict[str, dict[int, None]]:
        index: defaultdict[str, dict[int, None]] = defaultdict(dict)
        for id_, slot in self.fight.slots.items():
            index[slot.lane][id_] = None
        return index

    @cached_property
    def _queue(self) -> list[tuple[int, int, int, tuple[int, ...], int, int]]:
        heap = [self._place(slot) for slot in self.fight.slots.values() if slot.status == "due"]
        heapify(heap)
        return heap

    def _place(self, slot: Slot) -> tuple[int, int, int, tuple[int, ...], int, int]:
        return slot.round, slot.tick, slot.order, slot.rank, self._order[slot.lane], slot.id


def _alarms_of(who: Combatant) -> list[tuple[Moment, str]]:
    return [(at, who.handle) for e in who.effects for at in (e.ends, e.recurs) if at]


def _index_effects(index: defaultdict[str, dict[str, None]], who: Combatant) -> None:
    for effect in who.effects:
        for handle in (effect.until, effect.by):
            if handle:
                index[handle][who.handle] = None
