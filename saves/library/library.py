"""Figures by name: the DM's own library first, then the built-in tables."""

from collections.abc import Mapping

from rules.formulas import action_kinds
from rules.model.encounter import CombatantSpec
from rules.model.frozen import replace
from rules.parsing import hit_dice, named_actions, names, text, values
from rules.parsing.declared_actions import SPELL_FIELDS, WEAPON_FIELDS, TypedAct
from rules.parsing.wielding import read_weapon
from rules.refusal import Refusal, did_you_mean
from rules.systems import house_figures
from rules.systems.system import System
from rules.tables import items, spells, weapons
from rules.wording import listed
from saves.library import built_in, own_files
from saves.library.name_index import NameIndex
from saves.library.records import (
    KINDS,
    AtHand,
    LibraryRecord,
    RecordKind,
    name_key,
    nothing_at_hand,
)

# A field that is given makes these looked-up ones wrong.
_SUPERSEDES = {
    "init": ("init_5e",),
    "weapon": ("speed", "weight", "plus", "routine"),
    "damage": ("routine",),
    "thac0": ("hit",),
    "xp": ("xp_per_hp",),
    "hp": ("max_hp",),
    "max_hp": ("hp",),
}


_BY_HIT_DICE = ("hp", "hit", "thac0", "xp", "xp_per_hp", "saves")  # a chief has its own


def _indexes(kind: RecordKind, system: System) -> tuple[NameIndex, NameIndex]:
    """The DM's own come first, and win."""
    return own_files.index(kind), built_in.index(kind, system.edition)


def beginning(kind: RecordKind, letters: str, system: System) -> list[str]:
    """The lower-case names that begin so."""
    return [name for index in _indexes(kind, system) for name in index.beginning(letters)]


def near(kind: RecordKind, name: str, system: System) -> list[str]:
    """The lower-case names that this one could be a slip for."""
    own, standard = _indexes(kind, system)
    return [*own.around(name), *standard.records]


def armed(typed: Mapping[str, str]) -> dict[str, str]:
    """Fields, with the figures of their weapon if it is in the library."""
    record = None
    if typed.get("weapon"):
        record = own_files.find("weapon", read_weapon(typed["weapon"]).name)
    return {**record.fields, **typed} if record else dict(typed)


def completed(
    spec: CombatantSpec, system: System, at_hand: AtHand = nothing_at_hand
) -> CombatantSpec:
    """The spec, with defaults from the monster that it names or is `like`.

    One that `at_hand` finds by that name comes before the library's.
    """
    typed = dict(spec.fields)
    like = typed.pop("like", "")
    base, number = names.split(spec.name)
    is_pc = values.SIDES.get(typed.get("side", "").casefold()) == "pc"
    record = None if is_pc else at_hand(like or base)
    if record is None:
        record = _monster_like(like, system) if like else _monster_named(base, is_pc, system)
    typed = house_figures.gathered(
        system.rule, typed, record.fields.get("house", "") if record else ""
    )
    from_dice = {} if is_pc or like.casefold() == "none" else _from_hit_dice(typed)
    typed = {**typed, **hit_dice.averaged(typed, record.fields.get("hp", "") if record else "")}
    if record is None:
        return replace(spec, fields=armed(typed), like=like, defaults=from_dice)
    defaults = {"source": record.source} | armed(record.suited(record.fields, system.edition))
    for given in typed:
        for superseded in _SUPERSEDES.get(given, ()):
            defaults.pop(superseded, None)
    if typed.get("hd") and defaults.get("hd", typed["hd"]) != typed["hd"]:
        defaults = {key: defaults[key] for key in defaults if key not in _BY_HIT_DICE}
        defaults = from_dice | defaults
    armed_with = weapons.find(read_weapon(typed.get("weapon", "")).name)
    if armed_with and armed_with != weapons.find(defaults.get("weapon", "")):
        defaults.pop("damage", None)  # it was the damage of its claws, or of another weapon
    # The DM's weapon takes the place of a guess. Of two actions with one name, the later wins.
    known = named_actions.read(record.actions)
    known = tuple(each for each in known if not (each.assumed and "weapon" in typed))
    spec = replace(spec, default_actions=known, actions=spec.actions and known + spec.actions)
    name = spec.name
    if not like and base.casefold() != record.name.casefold():  # `rat, giant` is a Giant Rat
        name = f"{record.name} {number}" if number else record.name
    return replace(spec, name=name, fields=armed(typed), like=like, defaults=defaults)


def _from_hit_dice(typed: Mapping[str, str]) -> dict[str, str]:
    rolled = hit_dice.read(typed.get("hd", ""))
    if rolled is None or typed.keys() & {"hp", "max_hp", "source"}:
        return {}
    return {"hp": rolled.hp, "source": "Its hit dice"}


def _monster_named(name: str, is_pc: bool, system: System) -> LibraryRecord | None:
    """A PC never takes figures from the bestiary, whatever it is called."""
    own = own_files.find("monster", name)
    if own and own.is_imported and not is_pc:
        return _made_whole(own, system)
    return own if own or is_pc else built_in.monster(name, system.edition)


def _made_whole(imported: LibraryRecord, system: System) -> LibraryRecord:
    """Whatever of its AC, hit points and damage it lacks comes from the built-in one."""
    lacking = [key for key in ("hp", "ac") if key not in imported.fields]
    has_damage = any(each.get("damage") for each in (imported.fields, *imported.actions))
    usual = None if has_damage and not lacking else built_in.monster(imported.name, system.edition)
    if usual is None:
        return imported
    own = imported.suited(imported.fields, system.edition)
    if not has_damage:
        own = {key: own[key] for key in own if key not in ("routine", "weapon", "hit")}
        lacking.append("attacks")
    return imported._replace(
        fields=usual.suited(usual.fields, system.edition) | own,
        source=f"{imported.source}; {listed(lacking)} from {usual.source}",
        ascends=None,
        actions=imported.actions if has_damage else usual.actions,
    )


def monster(name: str, system: System) -> LibraryRecord | None:
    return _monster_named(name, False, system)


def _monster_like(like: str, system: System) -> LibraryRecord | None:
    if like.casefold() == "none":
        return None
    if record := monster(like, system):
        return record
    hint = did_you_mean(like, near("monster", like, system), "find searches the bestiary.")
    raise Refusal(f"There is no monster {text.brief(like)}.", hint)


def party(name: str, system: System) -> tuple[CombatantSpec, ...]:
    """The members of a stored party. If there is only one party, it needs no name."""
    parties = own_files.everything("party")
    record = None
    if name:
        record = own_files.find("party", name)
    elif len(parties) == 1:
        (record,) = parties.values()
    if record is None:
        known = f"The library has {listed(parties)}." if parties else "store party NAME keeps one."
        cause = f"There is no party {text.brief(name)}." if name else "Say which party."
        raise Refusal(cause, " ".join([known, *own_files.problems()[:1]]))
    members = []
    for member in record.members:
        figures = {"side": "pc"} | record.suited(member.fields, system.edition)
        members.append(completed(replace(member, fields=figures), system))
    return tuple(members)


def spell(name: str, system: System, caster: str = "") -> dict[str, str]:
    """Its parts, as a file gives them. The DM's own replace the built-in ones, each by itself."""
    row, own = built_in.spell(name, system.edition, caster), own_files.find("spell", name)
    if own and "damage" in own.fields:
        row = {key: row[key] for key in row if key not in ("rays", "most")}
    return row | dict(own.fields if own else {})


def action(name: str, system: System) -> dict[str, str]:
    """Those of an item or a feature, with its `name`."""
    record = own_files.find("action", name) or built_in.action(name, system.edition)
    return {"name": record.name.casefold(), **record.fields} if record else {}


def with_more_words(name: str, system: System) -> list[str]:
    """The monsters whose names have all the words of this one: `dragon` gives the Red Dragon."""
    found: dict[str, str] = {}
    for index in _indexes("monster", system):
        for each in index.with_more_words(name):
            found.setdefault(each, index.records[each].name)
    return list(found.values())


def with_a_word_less(name: str, system: System) -> list[str]:
    """`young white dragon` gives the White Dragon, and `goblin warrior` the Goblin."""
    shorter = (name.partition(" ")[2], name.rpartition(" ")[0])
    found = (monster(each, system) for each in shorter if each)
    return [record.name for record in found if record]


def search(sought: str, system: System) -> list[tuple[RecordKind, LibraryRecord]]:
    """The records whose names have these parts of words in them; for none, the DM's own."""
    parts, found = name_key(sought), []
    for kind in KINDS:
        records: dict[str, LibraryRecord] = {}
        for index in _indexes(kind, system) if parts else [own_files.index(kind)]:
            for name in index.containing(parts):
                records.setdefault(name, index.records[name])
        found += [(kind, records[name]) for name in sorted(records)]
    return found


def read_ahead(system: System) -> None:
    """Read and index every table now, so that the first lookup does not wait for that."""
    for kind in KINDS:
        for index in _indexes(kind, system):
            index.beginning("")


def typed_act(system: System, name: str, typed: Mapping[str, str], is_spell: bool) -> TypedAct:
    """An action, with the figures that the library has for it."""
    name = text.name(name, "spell" if is_spell else "action")
    if not is_spell and _is_only_a_word(name, system):
        return TypedAct(f"other {name}", typed)
    if not is_spell and name.casefold() in system.rule.fields and not weapons.find(name):
        raise house_figures.needs_a_value(name.casefold())
    written = spells.on_scroll(name)
    if written and typed.keys() <= SPELL_FIELDS.keys():
        act = typed_act(system, written, typed, is_spell=True)
        if typed or can_be_cast(act.name, system):
            return act._replace(is_from_scroll=True)
    if is_spell and not (typed or spells.find(name) or spell(name, system)):
        name = _spell_meant(name, system)
    known = spell(name, system) if is_spell else armed({"weapon": name})
    modern = built_in.srd_spell(name) if is_spell and system.edition.has_srd_spells else None
    if is_spell and not (modern or own_files.find("spell", name)) and spells.find(name):
        known.pop("level")  # it goes by the caster's class
    wanted = SPELL_FIELDS if is_spell else WEAPON_FIELDS
    figures = {key: value for key, value in known.items() if key in wanted}
    return TypedAct(
        modern.name if modern else name, figures | dict(typed), is_spell, keeps_name=bool(modern)
    )


def _is_only_a_word(name: str, system: System) -> bool:
    """Whether the initiative rule has it for an action, such as `dash`, and it is no weapon."""
    is_known = weapons.is_natural(name) or spells.find(name) or items.named_in(name)
    return action_kinds.spelt(name) in system.rule.own_words and not is_known


def can_be_cast(name: str, system: System) -> bool:
    """An SRD spell has no figures for an old-school system."""
    is_modern = system.edition.has_srd_spells and built_in.srd_spell(name)
    return bool(spells.find(name) or own_files.find("spell", name) or is_modern)


def _spell_meant(name: str, system: System) -> str:
    """`cure light` is cure light wounds, if two or more whole words begin only that spell."""
    begun = set(beginning("spell", f"{name.casefold()} ", system)) if " " in name else ()
    return next(iter(begun)) if len(begun) == 1 else name
