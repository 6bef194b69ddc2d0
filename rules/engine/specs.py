"""Making the roster follow a list of entries as it is edited. Wounds stay as they are."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.draft import Draft
from rules.engine import groups, roster
from rules.model.encounter import CombatantSpec
from rules.parsing import fields, names
from rules.refusal import AgainstTheRules, Refusal

Entries = tuple[CombatantSpec, ...]


def as_written(entry: CombatantSpec) -> CombatantSpec:
    return replace(entry, handles=(), defaults={})


def located(draft: Draft, entries: Entries) -> Entries:
    """The entries, each with the latest combatants of its name."""
    found = []
    for entry in entries:
        kind = names.split(entry.name.casefold())[0]
        kin = [handle for handle, (other, _) in draft.fight.handles.items() if other == kind]
        found.append(replace(entry, handles=tuple(kin[-entry.count :])))
    return tuple(found)


def follow(draft: Draft, old: Entries, new: Entries, loose: Mapping[str, str] = {}) -> Entries:
    """Returns `new`, with who each entry now is. An entry may adopt a `loose` name's handle."""
    pairs = _paired(old, new)
    kept = {id(entry) for entry in pairs.values()}
    groups.dismiss(
        draft, [handle for entry in old if id(entry) not in kept for handle in entry.handles]
    )
    result, free, overruled = [], dict(loose), draft.overruled
    for place, entry in enumerate(new):
        adopted = tuple(filter(None, [free.pop(entry.name.casefold(), "")]))
        draft.overruled = overruled or entry.overrule  # a file has no line to end with `!`
        try:
            handles = _merge(
                draft, pairs.get(place) or CombatantSpec(entry.name, handles=adopted), entry
            )
        except AgainstTheRules as refusal:
            raise Refusal(f"{entry.name}: {refusal.cause}", "Add overrule = true.") from None
        except Refusal as refusal:
            raise refusal.about(entry.name) from None
        result.append(replace(entry, handles=handles))
    draft.overruled = overruled
    return tuple(result)


def _paired(old: Entries, new: Entries) -> dict[int, CombatantSpec]:
    """The old entry for each new one. Within a name, unchanged ones pair first, then in order."""
    by_name: dict[str, list[CombatantSpec]] = {}
    for entry in old:
        by_name.setdefault(entry.name.casefold(), []).append(entry)
    pairs = {}
    for exactly in (True, False):
        for place, entry in enumerate(new):
            kin = by_name.get(entry.name.casefold(), []) if place not in pairs else []
            fitting = (i for i, e in enumerate(kin) if not exactly or e.fields == entry.fields)
            if (found := next(fitting, None)) is not None:
                pairs[place] = kin.pop(found)
    return pairs


def _share(entry: CombatantSpec, places: Iterable[int]) -> dict[str, str]:
    """The entry's fields for some of its members, where it lists hit points for each."""
    each = entry.fields.get("hp", "").split(",")
    listed = entry.count > 1 and len(each) == entry.count
    return dict(entry.fields) | ({"hp": ",".join(each[i] for i in places)} if listed else {})


def _merge(draft: Draft, old: CombatantSpec, new: CombatantSpec) -> tuple[str, ...]:
    groups.dismiss(draft, old.handles[new.count :])
    handles = old.handles[: new.count]
    places = [i for i, handle in enumerate(handles) if handle in draft.fight.combatants]
    present = tuple(handles[i] for i in places)
    changed = [
        key for key in {**new.fields, **old.fields} if old.fields.get(key) != new.fields.get(key)
    ]
    if present and changed:
        given = {**new.defaults, **_share(new, places)}
        told = ", ".join(f"{key} = {given.get(key, 'none')}" for key in changed)
        draft.say(f"{names.together([draft.who(h).name for h in present])}: {told}")
        if {"hp", "max_hp"} & {*changed}:
            changed += ["max_hp", *["hp"] * ("hp" in given or "max_hp" not in given)]
        _refigure(
            draft, present, {key: given.get(key) or fields.unset(key) for key in changed}, old
        )
    if new.count > len(handles):
        rest = range(len(handles), new.count)
        joined = roster.enlist(draft, replace(new, count=len(rest), fields=_share(new, rest)))
        handles += tuple(who.handle for who in joined)
        if present and fields.read(new.fields).get("group"):
            groups.merge(draft, [handle for handle in handles if handle in draft.fight.combatants])
    return handles


def _refigure(
    draft: Draft, handles: tuple[str, ...], changes: dict[str, str], old: CombatantSpec
) -> None:
    before = [draft.who(handle) for handle in handles]
    if len(handles) == 1:
        changes.pop("group", None)
    roster.set_fields(draft, handles, changes)
    if "max_hp" not in changes:
        return
    began = old.fields.get("hp", "") if "max_hp" in old.fields else ""
    for was in before:
        who = draft.who(was.handle)
        fresh = who.hp if "hp" in changes else who.max_hp
        start = int(began) if began.isdecimal() else was.max_hp or 0
        wounds = was.taken if was.hp is None else start - was.hp
        hp = None if fresh is None else min(fresh - wounds, who.max_hp or fresh)
        fallen = was.hp is not None and was.hp <= 0 and fresh is not None
        roster.update(draft, replace(who, hp=was.hp if fallen else hp, slain=was.slain))
