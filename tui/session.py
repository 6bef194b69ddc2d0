"""A DM at one fight. The dashboard and `segue run` both hand their lines to this."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rules import reducer
from rules.actions import Action
from rules.actions.party import BringParty
from rules.actions.turns import Start
from rules.model.events import Event
from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.store import Step, Store, replayed
from rules.wording import counted
from saves import files, folders, settings
from saves.library.spell_effects import effect_offer
from saves.live import catalog, checkpoints, following, opening
from saves.live.open_fight import OpenFight
from tui.commands import line as lines
from tui.commands.chores import SessionTask
from tui.commands.parsers import Usage
from tui.reply import Reply, refused, told
from tui.reports.state import position

TAKEN_OVER = "Another Segue has taken this fight over, with nothing lost."


class Session:
    def __init__(self, opened: OpenFight, at_the_table: bool = False) -> None:
        """`at_the_table` is the dashboard: it takes fights over, and `segue` resumes its own."""
        self.at_the_table = at_the_table
        self.on_news: Callable[[], None] = lambda: None
        self.theme = ""
        self.rewound = False  # a round was undone, and could still be redone
        self.offered: list[catalog.Listing] = []  # a numbered list awaiting its choice
        self.overruled = False
        self._busy = threading.RLock()  # a signal must not close the save under a command
        self.adopt(opened)

    @property
    def store(self) -> Store:
        return self.opened.store

    @property
    def fight(self) -> Fight:
        return self.opened.store.fight

    def adopt(self, opened: OpenFight) -> None:
        self.opened = opened
        opened.saver.on_news = lambda: self.on_news()
        if self.at_the_table:
            catalog.remember(opened.path, *map(Path, filter(None, [self.fight.source])))

    def news(self) -> tuple[Event, ...]:
        """What has happened on disk since the last look."""
        notices, self.opened.notices = self.opened.notices, []
        return (*notices, *self._safely(self._take_edits, "an edit").events)

    def _take_edits(self) -> Reply:
        fight, undone = self.fight, list(self.store.history.undone)
        events = self.opened.take_edits() + self.opened.source_notice()
        return Reply(events + self._keep_redo(fight, undone))

    def run(self, line: str) -> Reply:
        with self._busy:
            if self.opened.saver.lost or self.opened.saver.closed:
                why = TAKEN_OVER if self.opened.saver.lost else "Segue is closing."
                return refused(why)._replace(quit=True)
            news, offered = self.news(), self.offered
            reply = self._safely(lambda: self._run(line), line)
        if self.offered is offered:
            self.offered = []
        return reply._replace(events=(*news, *reply.events) if reply.ok else (*reply.events, *news))

    def _order(self, line: str) -> lines.Order:
        chosen = self.offered and line.strip().isdecimal()
        return lines.parse(self.fight, f"open {line}" if chosen else line)

    def _run(self, line: str) -> Reply:
        what, self.overruled = self._order(line)
        return what.run(self) if isinstance(what, SessionTask) else self.dispatch(what)

    def preview(self, line: str) -> Reply:
        """What running the line would do, short of any die that is not yet rolled."""

        def look_ahead() -> Reply:
            what, overruled = self._order(line)
            if isinstance(what, SessionTask):
                return what.preview(self)
            return Reply(reducer.preview(self.fight, what, overruled))

        return self._safely(look_ahead, line)

    def _safely(self, work: Callable[[], Reply], doing: str) -> Reply:
        try:
            return work()
        except Refusal as refusal:
            return refused(str(refusal))._replace(unfinished=isinstance(refusal, Usage))
        except OSError as error:
            return refused(f"That file cannot be used: {files.reason(error)}.")
        except Exception as error:
            return refused(f"{settings.log_error(error, doing)} The fight is as it was.")

    def dispatch(self, action: Action) -> Reply:
        fight, undone = self.fight, list(self.store.history.undone)
        events = self.store.dispatch(action, self.overruled)
        if isinstance(action, Start):
            with suppress(OSError):  # the header will say so, if the disk cannot be written
                following.show(self.opened.path)
        if self.fight.turn != fight.turn and (landed := effect_offer(self.fight)):
            events += (Event(landed.in_words, "alert"),)
        return Reply(events + self._keep_redo(fight, undone))

    def _keep_redo(self, fight: Fight, undone: list[Step]) -> tuple[Event, ...]:
        """A new step has cut off what could be redone. If that was much, keep it."""
        if self.store.history.undone or not undone:
            return ()
        rewound, self.rewound = self.rewound, False
        if len(undone) < 3 and not rewound:
            return ()
        try:
            name = checkpoints.unused(fight, self.opened.path, "undone")
            checkpoints.write(replayed(fight, reversed(undone)), self.opened.path, name)
        except Refusal as refusal:
            return (Event(f"What was undone could not be kept. {refusal}", "alert"),)
        kept = f"The {counted(len(undone), 'undone step')} went into a checkpoint: load {name}"
        return (Event(kept, "alert"),)

    def require_saved(self) -> None:
        """Refuse to leave a fight that is not on disk, unless the line ends with `!`."""
        self.opened.saver.flush()
        if (problem := self.opened.saver.problem) and not self.overruled:
            raise Refusal(
                f"This fight is not saved ({problem}). saveas FILE puts it elsewhere; "
                "end the line with ! to leave it all the same."
            )

    def open(self, path: Path) -> Reply:
        self.require_saved()
        if opening.save_for(path) == self.opened.path:
            return told("That fight is the one that is open; restart begins it afresh")
        return self.switch(lambda: opening.open_path(path, take_over=self.at_the_table))

    def switch(self, other: Callable[[], OpenFight]) -> Reply:
        self.require_saved()
        left, opened = self.opened, other()
        left.close()
        self.adopt(opened)
        self.rewound = False
        name = self.fight.name or "A new fight"
        arrival = Event(f"{name} ({self.fight.system}): {position(self.fight).lower()}", "round")
        return Reply((arrival, *self.bring_party(left.store.fight), *self.news()))

    def bring_party(self, last: Fight) -> tuple[Event, ...]:
        """After `end`, the party goes on into a fight that has not started."""
        has_party = any(who.side != "foe" for who in last.combatants.values())
        waiting = not (self.fight.round or self.fight.ended)
        if not (last.ended and has_party and waiting):
            return ()
        return self._safely(lambda: self.dispatch(BringParty(last)), "the party").events

    def close(self) -> str:
        """Save and let go. Returns why the fight is not saved, if it is not."""
        with self._busy:
            self.opened.close()
        saver = self.opened.saver
        copy = f" A copy is in {saver.rescued}." if saver.rescued else ""
        return saver.problem and f"{folders.shown(saver.path)} is not saved: {saver.problem}.{copy}"
