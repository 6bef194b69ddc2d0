"""Commands for preparing: the library, the bestiary, imports and new encounter files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules import reducer
from rules.actions import Action
from rules.actions.roster import Add
from rules.model.creature import Combatant
from rules.model.encounter import CombatantSpec
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.parsing import dice, fields, names, text
from rules.refusal import Refusal
from rules.systems import system_of
from rules.wording import counted, listed
from saves import folders
from saves.library import as_printed, encounter_files, library, own_files
from saves.library.records import KINDS, LibraryRecord, RecordKind, name_key
from tui.commands import who
from tui.commands.chores import SessionTask, promising, showing
from tui.commands.parsers import Words, expect
from tui.commands.words import phrase, with_fields
from tui.reply import Reply, Sheet, told

if TYPE_CHECKING:
    from tui.session import Session

_SHOWN = 200


def find(fight: Fight, words: Words) -> SessionTask:
    system, wanted = system_of(fight), name_key(phrase(words))

    def run(session: Session) -> Reply:
        rows = [("Broken", problem) for problem in own_files.problems()]
        for kind in KINDS:
            for name, record in sorted(library.everything(kind, system).items()):
                own = record.is_own
                if (wanted or own) and all(word in " ".join(name_key(name)) for word in wanted):
                    rows.append((record.name, _summary(kind, record, fight)))
        rows = rows[:_SHOWN] or [("", "Nothing. Try find and part of a name, as in find drag.")]
        return Reply(sheet=Sheet(f"Found: {phrase(words)}" if words else "Your library", rows))

    return showing(run)


def _summary(kind: str, record: LibraryRecord, fight: Fight) -> str:
    system = system_of(fight)
    if kind == "party":
        return f"party: {listed(member.name for member in record.members)}"
    known = record.suited(record.fields, system.edition)
    if kind == "monster":
        shown = ("hp", "ac", "size", "weapon", "damage", "xp")
        return ", ".join(f"{key} {known[key]}" for key in shown if key in known)
    known = library.spell(record.name, system) if kind == "spell" else known
    return f"{kind}: {', '.join(f'{key} {value}' for key, value in known.items())}"


def _unseen(
    fight: Fight, entries: list[CombatantSpec] | tuple[CombatantSpec, ...]
) -> tuple[list[CombatantSpec], list[str]]:
    """The entries, less the party members who are here already; and the names of those."""
    here = {each.name.casefold() for each in fight.combatants.values()}
    twins = [e for e in entries if e.fields.get("side") != "foe" and e.name.casefold() in here]
    return [entry for entry in entries if entry not in twins], [entry.name for entry in twins]


def bring(fight: Fight, words: Words) -> Action:
    entries, twins = _unseen(fight, library.party(phrase(words), system_of(fight)))
    if not entries:
        raise Refusal("Everyone in that party is here already.")
    return Add(tuple(entries), (f"Here already: {listed(twins)}",) * bool(twins))


def _row(each: Combatant, name: str) -> dict[str, str]:
    passing = ("hidden", "surprised", "arrives", "source")
    return {"name": name} | {k: v for k, v in fields.written(each).items() if k not in passing}


def store(fight: Fight, words: Words) -> SessionTask:
    expect(words, 1)
    everyone = [fight.combatants[handle] for handle in who.several(fight, words[0])]
    first, name = everyone[0], phrase(words[1:])
    row: dict[str, Any]
    kind: RecordKind
    if words[0].casefold() in who.SIDES or everyone[1:]:
        kind, name = "party", text.name(name or "party")
        members = [_row(each, each.name) | {"side": each.side, "like": "none"} for each in everyone]
        row = {"name": name, "system": fight.system, "member": members}
        what = f"{names.together([each.name for each in everyone])} as the party {name}"
    else:
        kind, name = "monster", names.proper(text.name(name or names.split(first.name)[0]))
        row = _row(first, name) | {"system": fight.system}
        if rolled := as_printed.hit_dice(first.stats.hd):
            hp = dice.parse(rolled.hp)
            row |= {"hp": rolled.hp} if hp.low <= (first.stats.max_hp or 0) <= hp.high else {}
        what = f"{first.name} as {name}"

    def run(session: Session) -> Reply:
        path = own_files.keep(kind, f"{kind}-{folders.slug(name)}", [row])
        again = f"bring {name}" if kind == "party" else f"add {name}"
        return told(f"Stored {what}, in {folders.shown(path)}. Use it with {again}", "heal")

    return promising(run, f"Store {what} in your library")


def write(fight: Fight, words: Words) -> SessionTask:
    expect(words, 1)
    path = folders.toml(phrase(words))

    def run(session: Session) -> Reply:
        encounter_files.write(fight, path)
        return told(f"This encounter is now in {folders.shown(path)}", "heal")

    return promising(run, f"Write everyone, unhurt, to the encounter file {folders.shown(path)}")


def import_(fight: Fight, words: Words) -> SessionTask:
    head, typed = with_fields(words)
    expect(head, 1)
    chosen = fields.read(typed, {"encounter": lambda value, _: value}).get("encounter", "")
    path = folders.resolved(phrase(head))
    return promising(
        lambda session: _import(session, path, chosen), f"Import {folders.shown(path)}"
    )


def _import(session: Session, path: Path, chosen: str) -> Reply:
    from saves.library.importers import any_file  # most sessions never import

    fight = session.fight
    system = system_of(fight)
    imported = any_file.read(path, system, chosen)
    entries, twins = _unseen(fight, imported.joining)
    source = {"source": f"Imported from {text.tidy(path.name)}"}
    joining = Add(
        tuple(replace(e, fields=library.armed(e.fields), defaults=source) for e in entries)
    )
    reducer.reduce(fight, joining, session.overruled)  # refuse before the library is touched
    took = []
    if imported.monsters:
        rows = ({"name": e.name, "system": "d20", **e.fields} for e in imported.monsters)
        # A file of its own each time: a later export.json must not push an earlier one's out.
        fresh = folders.numbered(own_files.folder(), f"import-{folders.slug(path.stem)}", ".toml")
        kept = own_files.keep("monster", next(fresh).stem, rows)
        monsters = listed((entry.name for entry in imported.monsters), most=4)
        many = counted(len(imported.monsters), "monster")
        took.append(f"{many} into your library ({monsters}), in {folders.shown(kept)}")
    events = session.dispatch(joining).events if entries else ()
    took += [f"{listed(entry.name for entry in entries)} into the fight"] * bool(entries)
    skipped = imported.skipped + [f"{name} (here already)" for name in twins]
    report = [("Took", each) for each in took or ["nothing"]] + [("", r) for r in imported.remarks]
    report += [("Skipped", listed(skipped, most=40))] * bool(skipped)
    alerts = tuple(event for event in events if event.kind == "alert")
    return Reply(alerts, sheet=Sheet(f"Imported {text.tidy(path.name)}", report))
