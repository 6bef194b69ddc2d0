"""The fight as a whole: its name, its system and its options."""

from msgspec import Struct

from rules import systems
from rules.draft import Draft
from rules.editions.edition import Edition
from rules.engine import declarations, roster, sequences, wounds
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.timeline import Lane
from rules.parsing import text
from rules.queries import health
from rules.queries.order import at_top
from rules.refusal import Refusal
from rules.systems import options
from rules.systems.scheduler import Options


def new_fight(system_name: str, seed: int, name: str = "") -> Fight:
    system = systems.named(system_name)
    return Fight(name, system.name, tick=system.clock.top(1), seed=seed)


class Rename(Struct, frozen=True):
    name: str

    def apply(self, draft: Draft) -> None:
        draft.fight = replace(draft.fight, name=text.name(self.name))
        draft.say(f"This fight is {draft.fight.name}")


class ReplaceFight(Struct, frozen=True):
    """Swap in a whole other fight, such as a checkpoint."""

    fight: Fight
    announcement: str

    def apply(self, draft: Draft) -> None:
        draft.start_from(self.fight)
        draft.say(self.announcement, "round")


class SetSystem(Struct, frozen=True):
    name: str

    def apply(self, draft: Draft) -> None:
        system = systems.named(self.name)
        draft.say(f"The system is {system.name}: {system.summary}")
        if system.name == draft.system.name:
            return
        if draft.fight.round:
            raise Refusal("The system cannot change after start.", "Type restart first, or new.")
        if draft.fight.slots:
            warning = "The dice that were typed belong to the old system, and are owed again"
            draft.say(warning, "alert")
        _turn_armour(draft, system.edition)
        draft.fight = replace(
            draft.fight,
            system=system.name,
            options=options.fitting(draft.options, system),
            tick=system.clock.top(1),
            sides=(0, 0),
        )
        for who in list(draft.fight.combatants.values()):
            draft.put(roster.with_class_slots(draft, who))
        draft.party_before.clear()  # an AC that is only turned round is no change
        _vet_all(draft)
        _empty_the_timeline(draft)


def _turn_armour(draft: Draft, edition: Edition) -> None:
    """An AC that was looked up is turned round. One that was typed may be meant for either."""
    was_ascending = draft.system.edition.armour_ascends
    if edition.armour_ascends == was_ascending:
        return
    turned, typed = [], []
    for who in list(draft.fight.combatants.values()):
        if who.stats.ac is None:
            continue
        if "ac" in who.stats.typed:
            typed.append(who.handle)
        else:
            ac = edition.armour(who.stats.ac, was_ascending)
            draft.put(who.with_stats(replace(who.stats, ac=ac)))
            turned.append(who.handle)
    way = "ascending" if edition.armour_ascends else "descending"
    if turned:
        draft.say_of(turned, f"the AC that was looked up is turned to {way}")
    if typed:
        kept = f"the AC that you typed is kept, and now read as {way}; set WHO ac=N changes it"
        draft.say_of(typed, kept, "alert")


def _empty_the_timeline(draft: Draft) -> None:
    """Everyone comes into the order again, as if they had just joined."""
    for slot in list(draft.fight.slots.values()):
        draft.drop_slot(slot)
    for lane in list(draft.fight.lanes.values()):
        draft.put_lane(Lane(lane.key, lane.name, lane.members))
        draft.excuse(lane.key)
    draft.fitness_changed = dict.fromkeys(draft.fight.combatants)


def _vet_all(draft: Draft) -> None:
    for who in draft.fight.combatants.values():
        try:
            declarations.vet_weapon(draft, who)
            roster.vet_event(draft, who)
        except Refusal as refusal:
            raise refusal.about(f"{who.name} (set {who.handle} changes it)") from None


class SetOption(Struct, frozen=True):
    name: str
    value: str

    def apply(self, draft: Draft) -> None:
        before, scheduler = draft.fight, draft.scheduler
        old = before.options
        new = options.changed(old, draft.system, self.name, self.value)
        draft.say(f"Option {self.name.casefold()}: {self.value.casefold()}")
        draft.fight = replace(before, options=new)
        _keep_the_dead_dead(draft, before)
        if all((switch in old) == (switch in new) for switch in scheduler.switches):
            return
        _vet_all(draft)
        if scheduler.by_sides(old) != scheduler.by_sides(new):
            _roll_afresh(draft)
        elif at_top(draft.fight):
            for key in list(draft.fight.lanes):
                sequences.refresh(draft, key)


def _keep_the_dead_dead(draft: Draft, before: Fight) -> None:
    """A change of the death rule raises nobody."""
    for who in list(draft.fight.combatants.values()):
        if not who.is_foe and not health.standing(who):
            condition = replace(who.condition, slain=health.is_dead(before, who))
            wounds.put(draft, who.with_condition(condition))


def _roll_afresh(draft: Draft) -> None:
    """Who rolls has changed, so the round's dice no longer stand."""
    if not at_top(draft.fight):
        raise Refusal("That option changes who rolls, so it waits for the top of a round.")
    draft.fight = replace(draft.fight, sides=(0, 0))
    for lane in list(draft.fight.lanes.values()):
        old = lane.sequence
        if old.face is not None and (not old.scored or draft.scheduler.needs_die(old.scored)):
            for slot in sequences.own_slots(draft, lane.key, "due"):
                draft.drop_slot(slot)
            unrolled = replace(old, face=None, scored=())
            draft.put_lane(replace(lane, declared=old.scored or lane.declared, sequence=unrolled))
        sequences.begin(draft, lane.key)


def follow_options(draft: Draft, old: Options, new: Options) -> None:
    """Change each option that differs between two versions of a file."""
    for name in {**old, **new}:
        if old.get(name) != new.get(name):
            SetOption(name, new.get(name, options.default(draft.system, name))).apply(draft)
