"""From an encounter file to a fight, edits to that file, and the party that comes along."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from rules import fields, limits, names, systems
from rules.actions.setup import SetOption, SetSystem, new_fight
from rules.draft import Draft
from rules.engine import groups, roster
from rules.model import Combatant, Effect, Encounter, Entry, Fight
from rules.refusal import Refusal
from rules.systems.protocol import SEGMENTS_A_ROUND


@contextmanager
def _reading(d: Draft, entry: Entry) -> Iterator[None]:
    """A file overrules with a field, having no line to end with `!`."""
    overruled, d.overruled = d.overruled, d.overruled or entry.overrule
    try:
        yield
    except Refusal as refusal:
        advice = str(refusal).replace("End the line with ! to overrule", "Add overrule = true")
        raise Refusal(f"{entry.name}: {advice}") from None
    finally:
        d.overruled = overruled


def _keyed(entries: tuple[Entry, ...]) -> dict[tuple[str, int], Entry]:
    """Entries by name; those that share one are told apart by their order."""
    seen: Counter[str] = Counter()
    keyed = {}
    for entry in entries:
        seen[entry.name.casefold()] += 1
        keyed[entry.name.casefold(), seen[entry.name.casefold()]] = entry
    return keyed


def _as_written(encounter: Encounter) -> Encounter:
    entries = tuple(replace(entry, handles=(), defaults={}) for entry in encounter.entries)
    return replace(encounter, entries=entries)


def is_edited(fight: Fight, encounter: Encounter) -> bool:
    return _as_written(fight.prepared or Encounter()) != _as_written(encounter)


class Prepare(Struct, frozen=True):
    """Take in whatever the encounter file says that it did not say when last read."""

    encounter: Encounter

    def apply(self, d: Draft) -> None:
        new, d.blind = self.encounter, d.preview
        old = d.fight.prepared or Encounter(system=new.system)
        if new.name != old.name:
            d.set(name=new.name)
        if new.system != old.system:
            SetSystem(new.system).apply(d)
        # A fight opened under another system leaves the file's own switches aside.
        foreign = systems.named(new.system).switches.keys() - d.system.switches.keys()
        for option in {**old.options, **new.options}:
            if old.options.get(option) != new.options.get(option) and option not in foreign:
                off = "-10" if option == "death" else "off"
                SetOption(option, new.options.get(option, off)).apply(d)
        before, entries = _keyed(old.entries), []
        after = _keyed(new.entries)
        _dismiss(d, [h for key, e in before.items() if key not in after for h in e.handles])
        # Someone typed in during play, and written into the file afterwards, is one person.
        filed = {handle for entry in old.entries for handle in entry.handles}
        typed = {w.name.casefold(): (h,) for h, w in d.fight.combatants.items() if h not in filed}
        for key, entry in after.items():
            known = before.get(key) or Entry(entry.name, handles=typed.pop(key[0], ()))
            with _reading(d, entry):
                entries.append(replace(entry, handles=_merge(d, known, entry)))
        d.set(prepared=replace(new, entries=tuple(entries)))


def _dismiss(d: Draft, handles: list[str]) -> None:
    if present := [handle for handle in handles if handle in d.fight.combatants]:
        d.say(f"{names.together([d.who(h).name for h in present])}: out of the fight")
        groups.remove(d, present)


def _merge(d: Draft, old: Entry, new: Entry) -> tuple[str, ...]:
    _dismiss(d, list(old.handles[new.count :]))
    handles = old.handles[: new.count]
    present = tuple(handle for handle in handles if handle in d.fight.combatants)
    dropped = old.fields.keys() - new.fields.keys()
    changes = {key: new.defaults.get(key) or fields.unset(key) for key in sorted(dropped)}
    changes |= {key: value for key, value in new.fields.items() if old.fields.get(key) != value}
    if (each := changes.get("hp", "").split(","))[1:] and len(each) == new.count:
        changes["hp"] = ",".join(hp for h, hp in zip(handles, each, strict=False) if h in present)
    if present and changes:
        told = ", ".join(f"{key} = {value}" for key, value in changes.items())
        d.say(f"{names.together([d.who(h).name for h in present])}: {told}")
        _refigure(d, present, changes)
    if new.count > len(handles):
        rest = dict(new.fields)
        if (each := rest.get("hp", "").split(","))[1:] and len(each) == new.count:
            rest["hp"] = ",".join(each[len(handles) :])
        joined = roster.enlist(d, replace(new, count=new.count - len(handles), fields=rest))
        handles += tuple(who.handle for who in joined)
        if present and fields.read(new.fields).get("group"):
            groups.merge(d, [handle for handle in handles if handle in d.fight.combatants])
    return handles


def _refigure(d: Draft, handles: tuple[str, ...], changes: dict[str, str]) -> None:
    """New figures for combatants whose wounds stay as they are."""
    hurt = {w.handle: w for w in map(d.who, handles) if w.hp != w.max_hp or w.taken or w.slain}
    if "hp" in changes:
        changes = {"max_hp": "none"} | changes
    if len(handles) == 1:
        changes.pop("group", None)
    roster.set_fields(d, handles, changes)
    if changes.keys() & {"hp", "max_hp"}:
        for handle, old in hurt.items():
            who = d.who(handle)
            wounds = old.taken if old.hp is None else (old.max_hp or 0) - old.hp
            hp = None if who.max_hp is None else who.max_hp - wounds
            if old.hp is not None and old.hp <= 0:
                hp = old.hp
            roster.update(d, replace(who, hp=hp, slain=old.slain))


class Bring(Struct, frozen=True):
    """The party of an ended fight comes along, with its wounds and its lasting effects."""

    source: Fight

    def apply(self, d: Draft) -> None:
        party = [who for who in self.source.combatants.values() if who.side != "foe"]
        here = {
            who.name.casefold(): who for who in d.fight.combatants.values() if who.side != "foe"
        }
        d.say(f"{names.together([who.name for who in party])}: here from the last fight")
        handles = {}
        for who in party:
            twin = here.get(who.name.casefold()) or _admit(d, self._rearmoured(d, _fresh(who)))
            handles[who.handle] = twin.handle
        for who in party:
            carried = ("hp", "max_hp", "temp_hp", "slain", "stable", "passes", "failures")
            figures = {key: getattr(who, key) for key in carried}
            if who.hp is None:
                figures = {"taken": who.taken, "slain": who.slain}
            lasting = (self._lasting(d, effect, handles) for effect in who.effects)
            d.change(handles[who.handle], effects=tuple(filter(None, lasting)), **figures)
        # The party heads the roster, as it would in a file.
        everyone = d.own("combatants")
        ordered = sorted(everyone.items(), key=lambda item: item[1].side == "foe")
        everyone.clear()
        everyone.update(ordered)
        d.sort_lanes()

    def _rearmoured(self, d: Draft, who: Combatant) -> Combatant:
        ascends = systems.SYSTEMS[self.source.system].armour_ascends
        return who if who.ac is None else replace(who, ac=d.system.armour(who.ac, ascends))

    def _lasting(self, d: Draft, effect: Effect, handles: Mapping[str, str]) -> Effect | None:
        if effect.until or (effect.by and effect.by not in handles):
            return None
        effect = replace(effect, by=handles.get(effect.by, ""))
        if effect.recurs:
            effect = replace(effect, recurs=d.system.later(d.fight.now, SEGMENTS_A_ROUND))
        if effect.ends:
            left = systems.SYSTEMS[self.source.system].remaining(self.source.now, effect.ends)
            effect = replace(effect, ends=d.system.later(d.fight.now, max(1, left)))
        return effect


def _fresh(who: Combatant) -> Combatant:
    """A combatant's figures, without what a fight has done to it."""
    blank = Combatant(who.name, who.handle)
    marks = "temp_hp group taken slain stable passes failures owes_save check effects".split()
    return replace(who, hp=who.max_hp, **{mark: getattr(blank, mark) for mark in marks})


def _admit(d: Draft, who: Combatant) -> Combatant:
    if len(d.fight.combatants) >= limits.COMBATANTS:
        raise Refusal(f"With the party, this fight would pass {limits.COMBATANTS:,} combatants.")
    who = roster.give_handle(d, replace(who, surprised=False, arrives=0))
    roster.seat(d, [who])
    return who


class Restart(Struct, frozen=True):
    """Begin afresh: from the encounter file if there is one, else from who is here."""

    encounter: Encounter | None

    def apply(self, d: Draft) -> None:
        old = d.fight
        d.fight = replace(new_fight(old.system, old.seed, old.name), source=old.source)
        if self.encounter:
            Prepare(self.encounter).apply(d)
            here = {who.name.casefold() for who in d.fight.combatants.values()}
            for who in old.combatants.values():
                if who.side != "foe" and who.name.casefold() not in here:
                    _admit(d, _fresh(who))
        else:
            d.set(options=old.options, handles=old.handles)
            for lane in old.lanes.values():
                roster.seat(d, [_fresh(old.combatants[h]) for h in lane.members], together=True)
        d.set(rolls=max(old.rolls, d.fight.rolls))  # the same foes, but new initiative
        d.events.clear()
        d.say("The encounter begins afresh", "round")
