"""Commands for preparing: the library, the bestiary, imports and new encounter files."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rules import limits
from rules.actions import Action
from rules.actions.roster import Add
from rules.model.creature import Combatant
from rules.model.encounter import CombatantSpec
from rules.model.events import Event
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.parsing import fields, named_actions, names, text, values
from rules.reducer import reduce
from rules.refusal import Refusal
from rules.systems import BY_THE_BOOK, of_like_edition, system_of
from rules.systems.system import System
from rules.wording import counted, listed
from saves import folders
from saves.library import encounter_files, library, own_files, pasted
from saves.library.records import LibraryRecord, NameKey, RecordKind, name_key
from tui import party
from tui.commands import who
from tui.commands.arguments import (
    FILE,
    named_fields,
    offer_monsters,
    offer_paths,
    offer_who,
    offering,
    words_as_text,
)
from tui.commands.command import (
    Argument,
    Arguments,
    Command,
    SessionTask,
    looking,
    promising,
    up_to_fields,
)
from tui.reply import Reply, Sheet, told
from tui.reports import lookup

_MOST_FOUND = 200
_OF_ONE_IMPORT = ("side", "max_hp", "temp_hp", "hidden")
_ASCENDING = BY_THE_BOOK["srd"]

_SOUGHT = words_as_text("TEXT", offer=offer_monsters, needed=False)
_STORED = Argument("WHO", lambda args, words: words[0], offer=offer_who, names_who=True)
_NAME = words_as_text("NAME", needed=False)
_PARTY = words_as_text(
    "PARTY", offer=offering(lambda session: [*own_files.everything("party"), "last"]), needed=False
)
_IMPORTED = words_as_text("FILE [library]", up_to_fields, offer_paths)
_ENCOUNTER = named_fields("[encounter=NAME]", ("encounter",))


# find


def _find(args: Arguments) -> SessionTask:
    sought = args[_SOUGHT]

    def run() -> Reply:
        rows = [("Broken", problem) for problem in own_files.problems()]
        for kind, record in library.search(sought, args.session.system)[:_MOST_FOUND]:
            rows.append((record.name, _summary(kind, record, args.session.system)))
        nothing = [("", "Nothing. Try find and part of a name, as in find drag.")]
        return Reply(sheet=Sheet(f"Found: {sought}" if sought else "Your library", rows or nothing))

    return looking(run)


def _summary(kind: RecordKind, record: LibraryRecord, system: System) -> str:
    if kind == "party":
        return f"party: {listed(member.name for member in record.members)}"
    known = record.suited(record.fields, system.edition)
    if kind == "monster":
        shown = ("hp", "ac", "size", "cr", "weapon", "damage", "routine", "xp")
        return ", ".join(f"{key} {known[key]}" for key in shown if key in known)
    if kind == "action":
        return lookup.in_words(dict(record.fields), system)
    if kind == "spell":
        return "; ".join(
            f"{whose}: {words}" for whose, words in lookup.spell_rows(record.name, system)
        )
    return f"{kind}: {', '.join(f'{key} {value}' for key, value in known.items())}"


# store and bring


def _store(args: Arguments) -> SessionTask:
    fight = args.fight
    everyone = [fight.combatants[handle] for handle in who.several(fight, args[_STORED])]
    kind: RecordKind
    if len(everyone) > 1 or args[_STORED].casefold() in who.WHOLE_SIDES:
        kind, name = "party", text.name(args[_NAME] or "party")
        row = _party_row(everyone, name, of_like_edition(system_of(fight)))
        what = f"{names.together(each.name for each in everyone)} as the party {name}"
    else:
        name = names.proper(text.name(args[_NAME] or names.split(everyone[0].name)[0]))
        kind, row = "monster", pasted.monster_row(everyone[0], name)
        row["system"] = of_like_edition(system_of(fight))
        what = f"{everyone[0].name} as {name}"

    def run() -> Reply:
        path = own_files.keep(kind, f"{kind}-{folders.slug(name)}", [row])
        again = f"bring {name}" if kind == "party" else f"add {name}"
        return told(f"Stored {what}, in {folders.shown(path)}. Use it with {again}", "heal")

    return promising(f"Store {what} in your library", run)


def _party_row(everyone: list[Combatant], name: str, system: str) -> dict[str, Any]:
    members = [
        pasted.row(each, each.name) | {"side": each.side, "like": "none"} for each in everyone
    ]
    return {"name": name, "system": system, "member": members}


def _not_yet_here(
    fight: Fight, specs: Iterable[CombatantSpec]
) -> tuple[tuple[CombatantSpec, ...], list[str]]:
    """The specs, less the party members who are here already; and the names of those."""
    here = {each.name.casefold() for each in fight.combatants.values()}
    coming, twins = [], []
    for spec in specs:
        if spec.fields.get("side") != "foe" and spec.name.casefold() in here:
            twins.append(spec.name)
        else:
            coming.append(spec)
    return tuple(coming), twins


def _bring(args: Arguments) -> Action:
    """A stored party or, failing that, the one from the last fight."""
    name = args[_PARTY]
    is_stored = own_files.find("party", name) if name else own_files.everything("party")
    if not is_stored and name.casefold() in ("", "last"):
        if step := party.last(args.session.opened):
            return step
    coming, twins = _not_yet_here(args.fight, library.party(args[_PARTY], args.session.system))
    if not coming:
        raise Refusal("Everyone in that party is here already.")
    return Add(coming, (f"Here already: {listed(twins)}",) if twins else (), is_typed=False)


# write and import


def _write(args: Arguments) -> SessionTask:
    path = folders.toml(args[FILE])

    def run() -> Reply:
        encounter_files.write(args.fight, path)
        return told(f"This encounter is now in {folders.shown(path)}", "heal")

    return promising(f"Write everyone, unhurt, to the encounter file {folders.shown(path)}", run)


def _import(args: Arguments) -> SessionTask:
    chosen = fields.read(args[_ENCOUNTER], {"encounter": values.free_text}).get("encounter", "")
    typed, _, last = args[_IMPORTED].rpartition(" ")
    for_library = bool(typed) and last.casefold() == "library"
    path = folders.as_typed(typed if for_library else args[_IMPORTED])
    promise = f"Import {folders.shown(path)}{' into your library' if for_library else ''}"
    return promising(promise, lambda: _take_in(args, path, chosen, for_library))


def _take_in(args: Arguments, path: Path, chosen: str, for_library: bool) -> Reply:
    from saves.library.importers import any_file  # most sessions never import, so launch skips it

    imported = any_file.read(path, args.session.system, chosen, for_library)
    rows = [_shelf_row(spec, _ASCENDING) for spec in imported.monsters]
    fighters = imported.joining
    if for_library:  # a tracker's players are no monsters
        players = [
            spec
            for spec in fighters
            if spec.fields.get("source") and spec.fields.get("side") == "pc"
        ]
        rows += [
            _shelf_row(spec, of_like_edition(args.session.system))
            for spec in fighters
            if spec not in players
        ]
        imported.skipped += [f"{spec.name} (a player)" for spec in players]
        fighters = []
    coming, twins = _not_yet_here(args.fight, fighters)
    joining = Add(
        tuple(_credited(spec, f"Imported from {text.tidy(path.name)}") for spec in coming),
        is_typed=False,
    )
    reduce(args.fight, joining, args.overruled)  # any refusal comes before the library is touched
    took = []
    events: tuple[Event, ...] = ()
    if rows:
        imported.remarks[:0] = _tell_namesakes_apart(rows)
        took.append(_shelve(rows, path))
    if coming:
        events = args.session.dispatch(joining, args.overruled).events
        took.append(f"{listed(spec.name for spec in coming)} into the fight")
    report = [("Took", each) for each in took or ["nothing"]]
    if skipped := imported.skipped + [f"{name} (here already)" for name in twins]:
        report.append(("Skipped", listed(skipped, most=len(skipped))))
    report += [("", remark) for remark in imported.remarks]
    alerts = tuple(event for event in events if event.kind in ("alert", "overruled"))
    return Reply(alerts, sheet=Sheet(f"Imported {text.tidy(path.name)}", report))


def _credited(spec: CombatantSpec, source: str) -> CombatantSpec:
    """A spreadsheet's figures are the DM's own. A tracker's have been suited to this fight."""
    figures = library.armed(spec.fields)
    if "source" in figures:
        _, _, assumed = figures["source"].partition("; ")
        source = f"{source}; {assumed}" if assumed else source
        return replace(spec, fields=figures | {"source": source})
    return replace(spec, fields=figures, defaults={"source": source})


def _shelf_row(spec: CombatantSpec, system: str) -> dict[str, Any]:
    """`system` says which way its AC runs. Of several hit points, the first stands for the kind."""
    figures = {key: value for key, value in spec.fields.items() if key not in _OF_ONE_IMPORT}
    if hp := spec.fields.get("max_hp") or figures.get("hp"):
        figures["hp"] = hp.split(", ")[0]
    actions = list(map(named_actions.as_typed, spec.actions))
    return {"name": spec.name, "system": system, **figures, "action": actions}


def _tell_namesakes_apart(rows: list[dict[str, Any]]) -> list[str]:
    """Rename the later of two that would be found by one name. Returns what to say of that."""
    seen: Counter[NameKey] = Counter()
    remarks = []
    for row in rows:
        seen[key := name_key(row["name"])] += 1
        if seen[key] > 1:
            row["name"] = f"{row['name'][: limits.NAME - 16]} (version {seen[key]})"
            remarks.append(f"A name comes again, so the later is {row['name']}")
    return remarks


def _shelve(rows: list[dict[str, Any]], imported_from: Path) -> str:
    """Put imported monsters in the library. Returns what to say of it."""
    # A file of its own each time: a later export.json must not push an earlier one's out.
    stem = f"import-{folders.slug(imported_from.stem)}"
    fresh = next(folders.numbered(own_files.folder(), stem, ".toml"))
    kept = folders.shown(own_files.keep("monster", fresh.stem, rows))
    some = listed((row["name"] for row in rows), most=4)
    return f"{counted(len(rows), 'monster')} into your library ({some}), in {kept}"


# fmt: off
COMMANDS = (
    Command("find", (_SOUGHT,), "Search monsters, spells and parties; alone, list your library",
            _find, ("find giant r",)),
    Command("store", (_STORED, _NAME), "Keep a party, or one combatant, in your library",
            _store, ("store party heroes", "store shaman Orc Shaman")),
    Command("bring", (_PARTY,), "Add a stored party; bring last, that of the last fight", _bring),
    Command("import", (_IMPORTED, _ENCOUNTER),
            "Take in a text of stat blocks, a CSV, or JSON from Improved Initiative, Open5e or the "
            "5e API. With library, its monsters go there", _import),
    Command("write", (FILE,), "Write everyone here, unhurt, as a new encounter file",
            _write, ("write ford.toml",)),
)
# fmt: on
