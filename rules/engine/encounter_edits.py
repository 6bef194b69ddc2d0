"""Making the roster follow a list of specs as it is edited. Wounds stay as they are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from rules.draft import Draft
from rules.engine import groups, joining, roster
from rules.model.creature import Combatant
from rules.model.encounter import CombatantSpec
from rules.model.frozen import replace
from rules.parsing import fields, names
from rules.refusal import AgainstTheRules, Refusal

Specs = tuple[CombatantSpec, ...]


def differ(old: Specs, new: Specs) -> bool:
    """Whether a file says anything new, apart from what was looked up for it."""
    if list(map(_as_written, old)) != list(map(_as_written, new)):
        return True
    return any(_borrows_anew(was, spec) for was, spec in zip(old, new, strict=True))


def _as_written(spec: CombatantSpec) -> CombatantSpec:
    return replace(spec, handles=(), defaults={}, default_actions=(), like="")


def _borrows_anew(old: CombatantSpec, new: CombatantSpec) -> bool:
    """Whether a change of `like` has brought other figures."""
    is_same = (old.defaults, old.default_actions) == (new.defaults, new.default_actions)
    return old.like != new.like and not is_same


def with_handles_by_name(draft: Draft, specs: Specs) -> Specs:
    """The specs, each with the handles of the latest combatants of its name."""
    found = []
    for spec in specs:
        kind = names.split(spec.name.casefold())[0]
        kin = [handle for handle, (other, _) in draft.fight.handles.items() if other == kind]
        found.append(replace(spec, handles=tuple(kin[-spec.count :])))
    return tuple(found)


def follow(draft: Draft, old: Specs, new: Specs, unfiled: Mapping[str, str] = {}) -> Specs:
    """Do to the roster what was done to the specs. Returns `new`, with who each now is.

    `unfiled` gives the handles, by lower-case name, of those who came from no spec. A new spec of
    such a name is taken to be that combatant.
    """
    earlier, dropped = _paired(old, new)
    groups.dismiss(draft, [handle for spec in dropped for handle in spec.handles])
    adoptable = dict(unfiled)
    followed = []
    for place, spec in enumerate(new):
        adopted = adoptable.pop(spec.name.casefold(), None)
        was = earlier.get(place) or CombatantSpec(spec.name, handles=(adopted,) if adopted else ())
        with _as_a_file_would(draft, spec):
            followed.append(replace(spec, handles=_follow_one(draft, was, spec)))
    return tuple(followed)


@contextmanager
def _as_a_file_would(draft: Draft, spec: CombatantSpec) -> Iterator[None]:
    """Let the spec's `overrule` field stand for `!`, and name the spec in any refusal."""
    was_overruled = draft.overruled
    draft.overruled = was_overruled or spec.overrule
    try:
        yield
    except AgainstTheRules as refusal:
        raise Refusal(f"{spec.name}: {refusal.cause}", "Add overrule = true.") from None
    except Refusal as refusal:
        raise refusal.about(spec.name) from None
    finally:
        draft.overruled = was_overruled


def _paired(old: Specs, new: Specs) -> tuple[dict[int, CombatantSpec], list[CombatantSpec]]:
    """The old spec for each place among the new, and the old ones that are left over.

    Within a name, unchanged ones pair first, and then the rest in order.
    """
    unpaired: defaultdict[str, list[CombatantSpec]] = defaultdict(list)
    for spec in old:
        unpaired[spec.name.casefold()].append(spec)
    pairs = {}
    for place, spec in enumerate(new):
        kin = unpaired[spec.name.casefold()]
        alike = (each for each in kin if (each.fields, each.actions) == (spec.fields, spec.actions))
        if same := next(alike, None):
            pairs[place] = same
            kin.remove(same)
    for place, spec in enumerate(new):
        kin = unpaired[spec.name.casefold()]
        if kin and place not in pairs:
            pairs[place] = kin.pop(0)
    return pairs, [spec for spec in old if spec in unpaired[spec.name.casefold()]]


def _follow_one(draft: Draft, old: CombatantSpec, new: CombatantSpec) -> tuple[str, ...]:
    """Returns the handles of those whom the new spec describes."""
    groups.dismiss(draft, old.handles[new.count :])
    handles = old.handles[: new.count]
    places = [place for place, handle in enumerate(handles) if handle in draft.fight.combatants]
    if places:
        _change_figures(draft, old, new, places)
    if new.count > len(handles):
        rest = range(len(handles), new.count)
        more = replace(new, count=len(rest), fields=_fields_for(new, rest))
        handles += tuple(who.handle for who in joining.enlist(draft, more))
        if places and fields.read(new.fields).get("group"):
            groups.form(draft, [who.handle for who in draft.present(handles)])
    return handles


def _fields_for(spec: CombatantSpec, places: Iterable[int]) -> dict[str, str]:
    """The spec's fields for some of its members, where it lists hit points for each."""
    each = spec.fields.get("hp", "").split(",")
    if spec.count > 1 and len(each) == spec.count:
        return {**spec.fields, "hp": ",".join(each[place] for place in places)}
    return dict(spec.fields)


def _change_figures(
    draft: Draft, old: CombatantSpec, new: CombatantSpec, places: list[int]
) -> None:
    was, now = old.fields, new.fields
    has_new_actions = old.actions != new.actions
    if _borrows_anew(old, new):
        was, now = {**old.defaults, **was}, {**new.defaults, **now}
        has_new_actions = has_new_actions or old.default_actions != new.default_actions
    keys = [key for key in {**now, **was} if was.get(key) != now.get(key)]
    if has_new_actions:
        keys.append("action")
    if not keys:
        return
    before = [draft.who(old.handles[place]) for place in places]
    handles = [who.handle for who in before]
    given = {**new.defaults, **_fields_for(new, places)}
    told = (
        "new actions" if key == "action" else f"{key} = {given.get(key, 'none')}" for key in keys
    )
    draft.say_of(handles, ", ".join(told))
    to_set = (key for key in _with_dependants(keys, given) if key != "action")
    changes = fields.read({key: given.get(key) or fields.unset(key) for key in to_set})
    if has_new_actions:
        changes["action"] = new.actions or new.default_actions
    if len(handles) == 1:
        changes.pop("group", None)
    roster.set_fields(draft, handles, changes, typed_keys=joining.typed_keys(new))
    if "max_hp" in changes:
        for who in before:
            _carry_wounds(draft, who, old, hp_was_set="hp" in changes)


def _with_dependants(changed: list[str], given: Mapping[str, str]) -> list[str]:
    """The changed fields, and those that must be set again along with them."""
    keys = list(changed)
    if "hp" in changed or "max_hp" in changed:
        keys.append("max_hp")
        if "hp" in given or "max_hp" not in given:
            keys.append("hp")
    if "weapon" in changed or "action" in changed:
        keys += [key for key in (*fields.WEAPON_FIGURES, "attacks") if key in given]
    if "class" in changed or "level" in changed:
        keys += [key for key in ("class", "level") if key in given]
    if "xp" in changed and "xp_per_hp" not in given:
        keys.append("xp_per_hp")
    return keys


def _carry_wounds(draft: Draft, was: Combatant, old: CombatantSpec, hp_was_set: bool) -> None:
    """Take off its new hit points what it had lost of its old ones. The fallen stay down."""
    who = draft.who(was.handle)
    fresh = who.condition.hp if hp_was_set else who.stats.max_hp
    hp = was.condition.hp
    if fresh is None:
        hp = None
    elif hp is None or hp > 0:
        hp = min(fresh - _lost(was, old), who.stats.max_hp or fresh)
    condition = replace(who.condition, hp=hp, slain=was.condition.slain)
    roster.update(draft, who.with_condition(condition))


def _lost(who: Combatant, spec: CombatantSpec) -> int:
    """The hit points that it has lost in play. A file may have had it begin wounded."""
    if who.condition.hp is None:
        return who.condition.taken
    began_at = spec.fields.get("hp", "")
    if "max_hp" in spec.fields and began_at.isdecimal():
        return int(began_at) - who.condition.hp
    return (who.stats.max_hp or 0) - who.condition.hp
