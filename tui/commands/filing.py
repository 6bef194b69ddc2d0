"""Commands that read and write files: checkpoints, other fights, reloading, the export."""

from __future__ import annotations

import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rules import reducer, systems
from rules.actions import Action
from rules.actions.encounters import Prepare, Restart, is_edited
from rules.actions.setup import ReplaceFight
from rules.model.events import Event
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.refusal import Refusal
from rules.wording import counted, listed
from saves import export, folders
from saves.library import encounter_files
from saves.live import catalog, checkpoints, following, opening
from tui.commands.chores import SessionTask, promising, showing
from tui.commands.parsers import Words, expect
from tui.commands.words import bare, phrase
from tui.reply import Reply, Sheet, told
from tui.reports import state

if TYPE_CHECKING:
    from tui.session import Session


def save(fight: Fight, words: Words) -> SessionTask:
    expect(words, 1)
    name = phrase(words)

    def run(session: Session) -> Reply:
        older = checkpoints.write(fight, session.opened.path, name)
        kept = f"; the one it replaces is now {older}" * bool(older)
        return told(f"Checkpoint kept: load {name} brings it back{kept}", "heal")

    return promising(run, f"Keep a checkpoint called {name}")


def load(fight: Fight, words: Words) -> SessionTask:
    name = phrase(words)

    def names(session: Session) -> Reply:
        known = listed(checkpoints.names(fight, session.opened.path), most=40)
        return told(f"Checkpoints: {known}" if known else "No checkpoints yet: save NAME keeps one")

    def run(session: Session) -> Reply:
        kept = checkpoints.read(fight, session.opened.path, name)
        told_ = f"Checkpoint {name} is loaded: {state.position(kept).lower()}"
        return session.dispatch(ReplaceFight(replace(kept, source=fight.source), told_))

    def preview(session: Session) -> Reply:
        checkpoints.find(fight, session.opened.path, name)
        return told(f"Go back to checkpoint {name}, as one step that can be undone")

    return SessionTask(run, preview) if words else showing(names)


def save_as(fight: Fight, words: Words) -> SessionTask:
    expect(words, 1)
    path = folders.toml(phrase(words))

    def run(session: Session) -> Reply:
        watched = following.shown() == session.opened.path
        session.adopt(session.opened.move_to(path))
        with suppress(OSError):
            if watched:
                following.show(path)
        return told(f"The fight is now saved in {folders.shown(path)}", "heal")

    return promising(run, f"Go on saving this fight in {folders.shown(path)}")


def _ago(when: float) -> str:
    seconds = time.time() - when
    for size, unit in ((86_400, "day"), (3_600, "hour"), (60, "minute")):
        if seconds >= size:
            return f"{counted(int(seconds // size), unit)} ago"
    return "just now"


def listing(
    found: list[catalog.Listing], current: Path | None = None, paths: bool = False
) -> Sheet:
    rows = []
    for number, each in enumerate(found, 1):
        when = "open now" if each.path == current else _ago(each.when)
        what = f"{each.progress} {each.path.name}" if each.round is None else each.progress
        rows.append((str(number), f"{each.name}: {each.system}, {what}, {when}"))
        rows += [(" ", folders.shown(each.path))] * paths
    return Sheet("Fights and encounter files", rows or [("", "There are none yet.")])


def open_(fight: Fight, words: Words) -> SessionTask:
    def offer(session: Session) -> Reply:
        session.opened.saver.flush()
        session.offered = catalog.recent()
        hint = Event("Type a number to open it")
        return Reply((hint,), sheet=listing(session.offered, session.opened.path))

    def chosen(session: Session) -> Path:
        if not phrase(words).isdecimal():
            path = folders.resolved(phrase(words))
            toml = path.parent / f"{path.name}.toml"
            return toml if not path.is_file() and toml.is_file() else path
        found, number = session.offered or catalog.recent(), int(phrase(words)[:9])
        if not 1 <= number <= len(found):
            raise Refusal(f"The list has no number {number}. Type open to see it.")
        return found[number - 1].path

    def preview(session: Session) -> Reply:
        found = catalog.describe(path := chosen(session))
        what = f"{found.name}: {found.system}, {found.progress}" if found else folders.shown(path)
        return told(f"Open {what}. This fight stays saved as it is")

    if not words:
        return promising(offer, "List recent fights and encounter files")
    return SessionTask(lambda session: session.open(chosen(session)), preview)


def new(fight: Fight, words: Words) -> SessionTask:
    expect(words, 0, 1)
    system = systems.named(bare(words[0]) if words else fight.system).name
    promise = f"Begin an empty {system} fight. This one stays saved as it is"
    if not fight.ended and any(who.side != "foe" for who in fight.combatants.values()):
        promise += "; end it first to take the party along"
    return promising(lambda session: session.switch(lambda: opening.new(system)), promise)


def reload(fight: Fight, words: Words) -> SessionTask:
    expect(words, 0, 0)

    def change(session: Session) -> Action | None:
        if not fight.source or not Path(fight.source).exists():
            return None
        prepared = encounter_files.load(Path(fight.source), fight.system)
        return Prepare(prepared) if is_edited(fight, prepared) else None

    def nothing(session: Session) -> Reply:
        if fight.source and not Path(fight.source).exists():
            return told(f"Nothing to take in: {folders.shown(Path(fight.source))} is gone")
        return told("Nothing more on disk has changed")

    def run(session: Session) -> Reply:
        action = change(session)
        return session.dispatch(action) if action else nothing(session)

    def preview(session: Session) -> Reply:
        action = change(session)
        return Reply(reducer.preview(fight, action)) if action else nothing(session)

    return SessionTask(run, preview)


def restart(fight: Fight, words: Words) -> SessionTask:
    expect(words, 0, 0)

    def action(session: Session) -> Action:
        if fight.source and Path(fight.source).exists():
            filed = encounter_files.load(Path(fight.source), None)
            same = fight.prepared and fight.prepared.system == filed.system
            return Restart(
                encounter_files.load(Path(fight.source), fight.system) if same else filed
            )
        return Restart(fight.prepared)

    promise = "Begin this encounter afresh, as one step that can be undone"
    return promising(lambda session: session.dispatch(action(session)), promise)


def show(fight: Fight, words: Words) -> SessionTask:
    expect(words, 0, 0)

    def run(session: Session) -> Reply:
        following.show(session.opened.path)
        return told("segue watch now shows the players this fight")

    return promising(run, "Show this fight to the players, less its secrets")


def export_log(fight: Fight, words: Words) -> SessionTask:
    path = folders.resolved(phrase(words)) if words else None

    def run(session: Session) -> Reply:
        written = export.write(fight, session.store.history.log(), path)
        return told(f"The log is in {folders.shown(written)}", "heal")

    return promising(
        run, "Write the log as Markdown" + (f" to {folders.shown(path)}" if path else "")
    )
