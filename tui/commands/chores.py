"""Commands that work on the session, not through the reducer: undo, looking, leaving."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from rules import reducer
from rules.actions.ending import End, summarise
from rules.model.fight import Fight
from rules.parsing.text import brief
from rules.refusal import Refusal, did_you_mean
from rules.wording import counted, listed
from saves import settings
from tui.commands import who
from tui.commands.parsers import Usage, Words, expect
from tui.commands.words import bare, phrase
from tui.reply import Reply, Sheet, told
from tui.reports import card, state

if TYPE_CHECKING:
    from tui.session import Session

THEMES = ("terminal", "dark", "light", "mono", "ascii")


class SessionTask(NamedTuple):
    run: Callable[[Session], Reply]
    preview: Callable[[Session], Reply]


def promising(run: Callable[[Session], Reply], promise: str) -> SessionTask:
    return SessionTask(run, lambda session: told(promise))


def showing(make: Callable[[Session], Reply]) -> SessionTask:
    """Changes nothing, so its preview is the thing itself."""
    return SessionTask(make, make)


def _by_round(words: Words) -> bool:
    if words and not (len(words) == 1 and "round".startswith(words[0].casefold())):
        raise Usage(f"{brief(phrase(words))} is too much.")
    return bool(words)


def undo(fight: Fight, words: Words) -> SessionTask:
    whole = _by_round(words)

    def run(session: Session) -> Reply:
        reply = told(session.store.undo(whole), "alert")
        session.rewound |= whole
        return reply

    def preview(session: Session) -> Reply:
        steps = session.store.to_undo(whole)
        many = f"{counted(len(steps), 'step')}, the earliest being" * whole
        return told(f"Undo{' ' * whole}{many}: {steps[-1].label}")

    return SessionTask(run, preview)


def redo(fight: Fight, words: Words) -> SessionTask:
    whole = _by_round(words)

    def preview(session: Session) -> Reply:
        steps = session.store.to_redo(whole)
        many = f"{counted(len(steps), 'step')}, the last being" * whole
        return told(f"Redo{' ' * whole}{many}: {steps[-1].label}")

    return SessionTask(lambda session: told(session.store.redo(whole), "alert"), preview)


def look(fight: Fight, words: Words) -> SessionTask:
    lane = fight.lanes.get(fight.current.lane) if fight.current else None
    expect(words, 0 if lane else 1)
    handles = who.several(fight, ",".join(words)) if words or not lane else lane.members[:1]
    everyone = [fight.combatants[handle] for handle in handles]

    def run(session: Session) -> Reply:
        rows: list[tuple[str, str]] = []
        for each in everyone[:40]:
            rows += [("", ""), (f"{each.name} ({each.handle})", "")] * bool(rows)
            rows += card.rows(fight, each)
        return Reply(sheet=Sheet(f"{everyone[0].name} ({handles[0]})", rows))

    return promising(run, f"Look at {everyone[0].name}")


def show_state(fight: Fight, words: Words) -> SessionTask:
    expect(words, 0, 0)

    def run(session: Session) -> Reply:
        return Reply(sheet=state.as_sheet(fight), data={"state": state.as_json(fight)})

    return promising(run, "Show the fight as text")


def show_log(fight: Fight, words: Words) -> SessionTask:
    expect(words, 0, 0)

    def run(session: Session) -> Reply:
        log = session.store.history.log()
        rows = [
            (text, "") if tone == "round" else ("", text)
            for text, tone in ((e.text, e.kind) for e in log)
        ]
        return Reply(sheet=Sheet("Log", rows, from_end=True))

    return promising(run, "Show the whole log")


def end(fight: Fight, words: Words) -> SessionTask:
    expect(words, 0, 0)

    def run(session: Session) -> Reply:
        reply = session.dispatch(End())
        head, rest = summarise(session.fight)
        rows = list(rest)
        rows += [
            ("", ""),
            ("", "open or new takes the party on; rest heals it; export keeps the log."),
        ]
        return Reply(reply.events[len(rest) + 1 :], sheet=Sheet(head, rows))

    return SessionTask(run, lambda session: Reply(reducer.preview(fight, End())))


def theme(fight: Fight, words: Words) -> SessionTask:
    expect(words, 1, 1)
    name = bare(words[0]).casefold()
    if name not in THEMES:
        choices = f"Use {listed(THEMES, 'or')}."
        raise Refusal(f"There is no theme {brief(name)}.", did_you_mean(name, THEMES, choices))

    def run(session: Session) -> Reply:
        session.theme = name
        try:
            settings.change(theme=name)
        except Refusal as refusal:
            return told(f"The theme is {name}, but only for now. {refusal}", "alert")
        return told(f"The theme is {name}")

    return promising(run, f"Change to the {name} theme")


def quit_(fight: Fight, words: Words) -> SessionTask:
    expect(words, 0, 0)

    def run(session: Session) -> Reply:
        session.require_saved()
        return told("The fight is saved" * (not session.opened.saver.problem))._replace(quit=True)

    return promising(run, "Leave Segue. Typing segue brings this fight back")
