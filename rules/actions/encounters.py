"""From an encounter file to a fight, edits to that file, and the party that comes along."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules import limits, systems
from rules.actions.setup import SetSystem, follow_options, new_fight
from rules.draft import Draft
from rules.engine import roster, specs
from rules.model.creature import Combatant, Effect
from rules.model.encounter import Encounter
from rules.model.fight import Fight
from rules.model.timeline import SEGMENTS_A_ROUND
from rules.parsing import names
from rules.refusal import Refusal
from rules.systems import system_of


def _as_written(encounter: Encounter) -> Encounter:
    return replace(encounter, entries=tuple(map(specs.as_written, encounter.entries)))


def is_edited(fight: Fight, encounter: Encounter) -> bool:
    return _as_written(fight.prepared or Encounter()) != _as_written(encounter)


class Prepare(Struct, frozen=True):
    """Take in whatever the encounter file says that it did not say when last read."""

    encounter: Encounter

    def apply(self, draft: Draft) -> None:
        new, draft.blind = self.encounter, draft.preview
        old = draft.fight.prepared or Encounter(system=new.system)
        if new.name != old.name:
            draft.set(name=new.name)
        if new.system != old.system:
            SetSystem(new.system).apply(draft)
        # A fight opened under another system leaves the file's own switches aside.
        foreign = (
            systems.named(new.system).scheduler.switches.keys()
            - draft.system.scheduler.switches.keys()
        )
        was, now = ({k: v for k, v in e.options.items() if k not in foreign} for e in (old, new))
        follow_options(draft, was, now)
        # Someone typed in during play, and written into the file afterwards, is one person.
        filed = {handle for entry in old.entries for handle in entry.handles}
        typed = {w.name.casefold(): h for h, w in draft.fight.combatants.items() if h not in filed}
        followed = specs.follow(draft, old.entries, new.entries, typed)
        draft.set(prepared=replace(new, entries=followed))


class Bring(Struct, frozen=True):
    """The party of an ended fight comes along, with its wounds and its lasting effects."""

    source: Fight

    def apply(self, draft: Draft) -> None:
        party = [who for who in self.source.combatants.values() if who.side != "foe"]
        here = {
            who.name.casefold(): who for who in draft.fight.combatants.values() if who.side != "foe"
        }
        draft.say(f"{names.together([who.name for who in party])}: here from the last fight")
        handles = {}
        for who in party:
            twin = here.get(who.name.casefold()) or _admit(
                draft, self._rearmoured(draft, _fresh(who))
            )
            handles[who.handle] = twin.handle
        for who in party:
            carried = ("hp", "max_hp", "temp_hp", "slain", "stable", "passes", "failures")
            figures = {key: getattr(who, key) for key in carried}
            if who.hp is None:
                figures = {"taken": who.taken, "slain": who.slain}
            lasting = (self._lasting(draft, effect, handles) for effect in who.effects)
            draft.change(handles[who.handle], effects=tuple(filter(None, lasting)), **figures)
        draft.sort_roster(lambda who: who.side == "foe")  # the party first, as in a file

    def _rearmoured(self, draft: Draft, who: Combatant) -> Combatant:
        ascends = system_of(self.source).edition.armour_ascends
        return (
            who if who.ac is None else replace(who, ac=draft.system.edition.armour(who.ac, ascends))
        )

    def _lasting(self, draft: Draft, effect: Effect, handles: Mapping[str, str]) -> Effect | None:
        if effect.until or (effect.by and effect.by not in handles):
            return None
        effect = replace(effect, by=handles.get(effect.by, ""))
        if effect.recurs:
            effect = replace(
                effect, recurs=draft.system.clock.later(draft.fight.now, SEGMENTS_A_ROUND)
            )
        if effect.ends:
            left = system_of(self.source).clock.remaining(self.source.now, effect.ends)
            effect = replace(effect, ends=draft.system.clock.later(draft.fight.now, max(1, left)))
        return effect


def _fresh(who: Combatant) -> Combatant:
    """A combatant's figures, without what a fight has done to it."""
    blank = Combatant(who.name, who.handle)
    marks = "temp_hp group taken slain stable passes failures owes_save check effects".split()
    return replace(who, hp=who.max_hp, **{mark: getattr(blank, mark) for mark in marks})


def _admit(draft: Draft, who: Combatant) -> Combatant:
    if len(draft.fight.combatants) >= limits.COMBATANTS:
        raise Refusal(f"With the party, this fight would pass {limits.COMBATANTS:,} combatants.")
    who = roster.give_handle(draft, replace(who, surprised=False, arrives=0))
    roster.seat(draft, [who])
    return who


class Restart(Struct, frozen=True):
    """Begin afresh: from the encounter file if there is one, else from who is here."""

    encounter: Encounter | None

    def apply(self, draft: Draft) -> None:
        old = draft.fight
        filed = self.encounter.system if self.encounter else ""
        system = filed if filed and old.prepared and filed != old.prepared.system else old.system
        draft.start_from(replace(new_fight(system, old.seed, old.name), source=old.source))
        if self.encounter:
            Prepare(self.encounter).apply(draft)
            here = {who.name.casefold() for who in draft.fight.combatants.values()}
            for who in old.combatants.values():
                if who.side != "foe" and who.name.casefold() not in here:
                    _admit(draft, _fresh(who))
        else:
            draft.set(options=old.options, handles=old.handles)
            for lane in old.lanes.values():
                roster.seat(draft, [_fresh(old.combatants[h]) for h in lane.members], together=True)
        draft.set(rolls=max(old.rolls, draft.fight.rolls))  # the same foes, but new initiative
        draft.events.clear()
        draft.say("The encounter begins afresh", "round")
