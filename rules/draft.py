"""The reducer's scratch copy of a fight. It copies a mapping when it first changes it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, Protocol

from rules.clocks.clock import Clock
from rules.editions.edition import Edition
from rules.editions.rulings import Rulings
from rules.formulas.facts import Company
from rules.formulas.handful import Handful
from rules.indexes import EffectIndex
from rules.library import Library
from rules.model.creature import Combatant
from rules.model.events import Event, EventKind
from rules.model.fight import Fight
from rules.model.frozen import replace, with_field
from rules.model.slot_table import SlotTable
from rules.model.throws import Answer, BlowRolled, SaveRolled, Throw
from rules.model.timeline import Declaration, Lane, Sequence, Slot, SlotContents, SlotStatus
from rules.parsing import dice
from rules.parsing.dice import Dice
from rules.queries import health
from rules.queries.initiative import company_of
from rules.queries.lanes import doer_of, leader_of
from rules.queries.order import held_among
from rules.queries.phrases import names_of
from rules.refusal import AgainstTheRules
from rules.systems import system_of
from rules.systems.options import Options
from rules.systems.plan import Plan
from rules.systems.scheduler import Scheduler
from rules.systems.system import System
from rules.tables import conditions


class Unrolled(Exception):
    """A preview has reached a die, and must not give it away."""


class Timekeeper(Protocol):
    """The steps of play that differ from clock to clock. `rules.timekeepers` has one for each."""

    def clear_for_round(self, draft: "Draft") -> None:
        """A round after the first has just been announced."""

    def roll_for_round(self, draft: "Draft") -> None:
        """Arrivals are in and effects have run: get whatever dice the new round needs."""

    def slot_has_come(self, draft: "Draft", slot: Slot) -> None:
        """A slot of its lane's present sequence has just been given the turn."""

    def sits_out(self, draft: "Draft", key: str) -> bool:
        """Whether a lane that is fit to act must still go without a die for now."""

    def contents_to_keep(
        self, draft: "Draft", first: Plan, due: list[Slot], settled: Collection[int], relabel: bool
    ) -> list[SlotContents]:
        """What goes in the first slots of a sequence that is scheduled again.

        `due` are the slots being replaced, and `settled` the indexes of those that stand. With
        `relabel`, the declaration has changed.
        """

    def redeclare(self, draft: "Draft", key: str) -> bool:
        """Fit a lane's new declaration to slots that are already rolled. False if it must wait."""

    def declare_on_turn(self, draft: "Draft", key: str) -> bool:
        """Put a declaration in the slot being played, though the next sequence is open already."""

    def follow_new_rates(self, draft: "Draft", keys: list[str]) -> None:
        """Haste or slow has begun or ended on these lanes."""

    def delay_rolled(self, draft: "Draft", key: str, counts: int) -> None:
        """Put off the slots that a lane has already rolled."""

    def correct_played_die(self, draft: "Draft", key: str, face: int, place: int) -> None:
        """Change a roll of a sequence that has begun, or refuse to."""

    def leave_group(self, draft: "Draft", key: str) -> None:
        """A lane has just been given a copy of its group's sequence."""

    def lose_spell(self, draft: "Draft", spell: Slot) -> None:
        """Get a caster going again. `spell` is its slot as it was before it was spoiled."""

    def can_keep_spell(self, lane: Lane) -> bool:
        """Whether there is still time to restore the lane's spoiled spell."""

    def restore_spell(self, draft: "Draft", spell: Slot, sequence: Sequence) -> Slot:
        """Undo `lose_spell`, and make the spell due. `sequence` is the one that it had."""


class Draft:
    def __init__(
        self,
        fight: Fight,
        timekeepers: Mapping[str, Timekeeper],
        *,
        overruled: bool = False,
        preview: bool = False,
        library: Library | None = None,
    ) -> None:
        self._library, self.has_library = library, library is not None
        self.left: list[str] | None = None  # to the DM; None unless the step resolves something
        self.overruled = overruled  # the line ended with !
        self.preview = preview
        self.blind = False  # a preview goes on past its dice, and says nothing of them
        self.events: list[Event] = []
        self.fitness_changed: dict[str, None] = {}  # who has just dropped or got up
        self.rate_changed: dict[str, None] = {}  # whose attack rate an effect has just changed
        self.dying_changed: dict[str, None] = {}  # of the party: who is, or was, out of hit points
        self.sight_changed = False  # someone has come into the players' sight, or gone out of it
        self.has_scheduled = False  # so there may be a new tie
        self.fallen: list[str] = []  # who has just run out of hit points
        self.rolled: list[BlowRolled | SaveRolled] = []
        self._timekeepers = timekeepers
        self.start_from(fight)

    def start_from(self, fight: Fight) -> None:
        """Work on another fight altogether. To change a field, assign to `fight`."""
        self.fight = self.at_first = self._shared = fight
        self.party_before: dict[str, Combatant] = {}  # those of it who have been touched since
        self.before_moving_on: Fight | None = None  # as it was when the last public turn ended
        self._indexed: tuple[object, SlotTable] | None = None  # plain slots, and their table
        self._roster_may_differ = True  # from the one by which the slots are in order
        self._effect_index: EffectIndex | None = None
        self._company: Company | None = None

    def _own(self, table: str) -> dict[Any, Any]:
        """One of the fight's mappings, copied once so that it can be changed in place."""
        mapping: dict[Any, Any] = getattr(self.fight, table)
        if mapping is getattr(self._shared, table):
            mapping = dict(mapping)
            self.fight = with_field(self.fight, table, mapping)
        return mapping

    def snapshot(self) -> Fight:
        """The fight as it is now. Later changes leave this one alone."""
        self._shared = self.fight
        return self.fight

    @cached_property
    def has_secrets(self) -> bool:
        return any(who.is_secret for who in self.fight.combatants.values())

    # The system

    @property
    def system(self) -> System:
        return system_of(self.fight)

    @property
    def scheduler(self) -> Scheduler:
        return self.system.scheduler

    @property
    def clock(self) -> Clock:
        return self.system.clock

    @property
    def edition(self) -> Edition:
        return self.system.edition

    @property
    def rulings(self) -> Rulings:
        return self.system.rulings

    @property
    def timekeeper(self) -> Timekeeper:
        return self._timekeepers[self.clock.timekeeper]

    @property
    def options(self) -> Options:
        return self.fight.options

    @property
    def library(self) -> Library:
        assert self._library, "only a step of the DM's resolves an action"
        return self._library

    # Words and dice

    def say(self, text: str, kind: EventKind = "info") -> None:
        if not (self.blind and kind == "roll"):
            self.events.append(Event(text, kind))

    def say_of(self, handles: Collection[str], text: str, kind: EventKind = "info") -> None:
        """Say something of these combatants, led by their names."""
        self.say(f"{names_of(self.fight, handles)}: {text}", kind)

    def leave(self, *lines: str) -> None:
        """Something is resolved. These are the parts of it that the DM has to see to."""
        self.left = self.left or []
        self.left += [line for line in dict.fromkeys(lines) if line and line not in self.left]

    def refuse_unless_overruled(self, reason: str) -> None:
        """For a rule of the game, which the DM may set aside."""
        if not self.overruled:
            raise AgainstTheRules(reason)
        self.say(f"Overruled: {reason}", "overruled")

    def roll(self, what: Dice, in_preview: str) -> tuple[int, str]:
        """The total and its working. A preview says `in_preview` instead, and stops there."""
        if self.blind:
            return what.high, ""
        if self.preview and what.dice:
            self.say(in_preview, "roll")
            raise Unrolled
        seed, start = self.fight.seed, self.fight.rolls
        positions = iter(range(start, start + what.dice))
        self.fight = replace(self.fight, rolls=start + what.dice)
        return what.roll(lambda faces: dice.face(seed, next(positions), faces))

    def die(self, faces: int, for_name: str) -> int:
        return self.roll(dice.parse(f"d{faces}"), f"A d{faces} is rolled for {for_name}")[0]

    def handful(self, what: Handful, for_name: str) -> int:
        """The sum of the dice of a roll for initiative."""
        named = f"A {what.text}" if len(what.faces) == 1 else what.text
        return self.roll(dice.parse(what.text), f"{named} is rolled for {for_name}")[0]

    # Combatants

    @property
    def company(self) -> Company:
        if self._company is None:
            self._company = company_of(self.fight)
        return self._company

    def who(self, handle: str) -> Combatant:
        return self.fight.combatants[handle]

    def present(self, handles: Iterable[str]) -> list[Combatant]:
        """Those of them who have not left the fight."""
        return [self.who(handle) for handle in handles if handle in self.fight.combatants]

    def put(self, who: Combatant) -> Combatant:
        """Store a combatant, and note whatever has to follow from the change."""
        old = self.fight.combatants.get(who.handle)
        self._own("combatants")[who.handle] = who
        self._company = None
        if old:
            self._note_if_of_party(old)
        if who.condition.targets and who.side != "pc" and not self.fight.rolls_attacks:
            self.fight = replace(self.fight, rolls_attacks=True)
        if old is None or old.is_secret != who.is_secret:
            self.sight_changed = True
        comes_into_sight = not who.is_secret and (old is None or old.is_secret)
        if comes_into_sight and self.fight.round and who.handle not in self.fight.met:
            self.fight = replace(self.fight, met=(*self.fight.met, who.handle))
        if old and health.fit(old) != health.fit(who):
            self.fitness_changed[who.handle] = None
        if old and not health.standing(who) and health.standing(old):
            self.fallen.append(who.handle)
        if old and not (old.is_foe and who.is_foe) and not all(map(health.standing, (old, who))):
            self.dying_changed[who.handle] = None
        if old is None or old.condition.effects is not who.condition.effects:
            if self._effect_index:
                self._effect_index.add(who)
            if old and conditions.rate(old) != conditions.rate(who):
                self.rate_changed[who.handle] = None
        return who

    def drop(self, handle: str) -> None:
        self._note_if_of_party(self._own("combatants").pop(handle))
        self._company = None

    def _note_if_of_party(self, old: Combatant) -> None:
        if not old.is_foe or old.handle in self.fight.party:
            self.party_before.setdefault(old.handle, old)

    def note_handle(self, handle: str, kind: str, number: int) -> None:
        self._own("handles")[handle] = kind, number

    def sort_roster(self, place: Callable[[Combatant], int]) -> None:
        ordered = sorted(self.fight.combatants.values(), key=place)
        self.fight = replace(self.fight, combatants={who.handle: who for who in ordered})
        self.sort_lanes()

    @property
    def effect_index(self) -> EffectIndex:
        if self._effect_index is None:
            self._effect_index = EffectIndex(self.fight.combatants.values())
        return self._effect_index

    # Lanes

    def lane(self, key: str) -> Lane:
        return self.fight.lanes[key]

    def lanes_of(self, handles: Iterable[str]) -> list[str]:
        """The key of each lane that these combatants act in, once, in their order."""
        return list(dict.fromkeys(self.who(handle).lane for handle in handles))

    def leader(self, key: str) -> Combatant:
        return leader_of(self.fight, self.lane(key))

    def doer(self, key: str, acts: Declaration) -> Combatant:
        return doer_of(self.fight, self.lane(key), acts)

    def doers_name(self, key: str, acts: Declaration) -> str:
        """The lane's own, unless one of its members was named for these."""
        is_named = any(act.by for act in acts)
        return self.doer(key, acts).name if is_named else self.lane(key).name

    def put_lane(self, lane: Lane) -> Lane:
        if lane.key not in self.fight.lanes:
            self._roster_may_differ = True
        self._own("lanes")[lane.key] = lane
        return lane

    def sequence(self, key: str) -> Sequence:
        return self.fight.lanes[key].sequence

    def put_sequence(self, key: str, sequence: Sequence) -> None:
        self.put_lane(replace(self.lane(key), sequence=sequence))

    def drop_lane(self, key: str) -> None:
        del self._own("lanes")[key]
        self.excuse(key)

    def sort_lanes(self) -> None:
        """Put the lanes back in roster order."""
        ordered = {who.lane: self.lane(who.lane) for who in self.fight.combatants.values()}
        self.fight = replace(self.fight, lanes=ordered)
        self._roster_may_differ = True

    # Dice that are owed

    def owe(self, throw: Throw) -> None:
        if not throw.is_for_lane:
            self.fight = replace(self.fight, throws_called=self.fight.throws_called + 1)
            throw = replace(throw, number=self.fight.throws_called)
        self._own("throws")[throw.key] = throw

    def excuse(self, key: str) -> None:
        """The throw of this key is owed no longer, if it was."""
        if key in self.fight.throws:
            del self._own("throws")[key]

    def answer_of(self, handle: str) -> Answer:
        """The PC's answer in this step, so far."""
        number = self.at_first.answers.get(handle, Answer()).number + 1
        latest = self.fight.answers.get(handle)
        if latest and latest.number == number:
            return latest
        return Answer(number, self.fight.round, self.fight.slots_played)

    def put_answer(self, handle: str, answer: Answer) -> None:
        self._own("answers")[handle] = answer

    # Slots

    def slot(self, id_: int) -> Slot:
        return self.fight.slots[id_]

    def new_slot_id(self) -> int:
        self.fight = replace(self.fight, slots_made=self.fight.slots_made + 1)
        return self.fight.slots_made

    @property
    def slots(self) -> SlotTable:
        slots = self.fight.slots
        if isinstance(slots, SlotTable):
            return slots
        if self._indexed is None or self._indexed[0] is not slots:
            self._indexed = slots, SlotTable.of(slots)
        return self._indexed[1]

    def _own_slots(self) -> SlotTable:
        if self.fight.slots is self._shared.slots or not isinstance(self.fight.slots, SlotTable):
            self.fight = replace(self.fight, slots=self.slots.copy())
        return self.slots

    def put_slot(self, slot: Slot) -> Slot:
        self._own_slots().put(slot)
        return slot

    def drop_slot(self, slot: Slot) -> None:
        self._own_slots().drop(slot.id)

    def slots_of(self, key: str, *statuses: SlotStatus) -> list[Slot]:
        """A lane's slots in order of play; only those with one of the statuses, if any given."""
        slots = self.slots.of_lane(key)
        if statuses:
            slots = [slot for slot in slots if slot.status in statuses]
        if len(slots) > 1:
            slots.sort(key=lambda slot: (slot.round, slot.tick, slot.order, slot.rank))
        return slots

    def held(self) -> list[Slot]:
        return held_among(self.slots.watched())

    def waiting(self) -> Collection[str]:
        """The keys of the lanes whose later slots wait for an action that they hold."""
        held = self.held()
        return self.clock.kept_waiting(held) if held else ()

    def next_due(self) -> Slot | None:
        """The slot to play next."""
        if self._roster_may_differ or not self.slots.is_in_order:
            self.slots.follow_roster(self.fight.lanes)
            self._roster_may_differ = False
        return next(self.slots.due(but_for=self.waiting()), None)
