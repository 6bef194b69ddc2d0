"""A DM at one fight after another. Commands work through this, and it knows none of them."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rules.actions import Action
from rules.actions.attacks import Attack
from rules.actions.party import BringParty
from rules.actions.setup import SetOption
from rules.model.evening import OUTSIDE
from rules.model.events import Event
from rules.model.fight import Fight
from rules.queries.owed import Owed
from rules.refusal import Refusal
from rules.store import Step, Store, Way, replayed
from rules.systems import system_of
from rules.systems.system import System
from rules.wording import counted
from saves import files, folders, settings
from saves.library import library
from saves.live import catalog, checkpoints, opening, upgrade_home
from saves.live.catalog import Listing
from saves.live.open_fight import OpenFight
from tui import party
from tui.audience import Audience
from tui.reply import Reply, Usage, refused, told
from tui.reports import state

THEMES = ("terminal", "dark", "light", "mono", "ascii")
_UNDONE_WORTH_KEEPING = 3  # steps
_LONGEST_COMMAND = 3  # seconds that closing waits for one; a signal must end even a stuck Segue


class Session:
    def __init__(self, opened: OpenFight, at_the_table: bool = False) -> None:
        """`at_the_table` is the dashboard: it takes fights over, and `segue` resumes its own."""
        self.on_news: Callable[[], None] = lambda: None  # called on the saving thread
        self.busy = threading.RLock()  # held by a command, so that no signal closes its save
        self.is_at_the_table = at_the_table
        self._theme = ""
        self._round_undone = False  # and could still be redone
        self._offered: list[Listing] = []
        self.is_closed = False
        self.audience = Audience(at_the_table)
        self.owed_as_shown: list[Owed] = []  # if a player has given one while the DM was typing
        upgrade_home.bring_up_to_date()
        self._adopt(opened)

    @property
    def opened(self) -> OpenFight:
        return self._opened

    @property
    def store(self) -> Store:
        return self._opened.store

    @property
    def fight(self) -> Fight:
        return self._opened.store.fight

    @property
    def system(self) -> System:
        return system_of(self.fight)

    # Changing the fight

    def dispatch(self, action: Action, overruled: bool = False) -> Reply:
        before, undone = self.fight, list(self.store.history.undone)
        _, events, rolled, left = self.store.dispatch(action, overruled, library)
        self.audience.follow(self._opened.path, before, self.fight)
        is_set = isinstance(action, SetOption) and action.name.casefold() == "totals"
        self._remember_totals(before, even_if_same=is_set)
        data = state.rolls_as_json(rolled, has_blows=isinstance(action, Attack))
        if left is not None:
            data["left"] = left
        return Reply(events + self._after_step(before, undone), data=data)

    def retrace(self, way: Way, whole_round: bool) -> Reply:
        """Undo or redo."""
        before = self.fight
        reply = told(self.store.retrace(way, whole_round), "alert")
        if self.fight.room != before.room:
            self.audience.keep_prep_secret(self._opened.path)
        self._round_undone = self._round_undone or (whole_round and way == "undo")
        self._remember_totals(before)
        return reply

    def _remember_totals(self, before: Fight, even_if_same: bool = False) -> None:
        """New fights follow this one."""
        was, now = (each.options.get("totals", "off") for each in (before, self.fight))
        if even_if_same or now != was:
            with suppress(Refusal):  # the header will say so, if the disk cannot be written
                settings.change(totals=now)

    def _after_step(self, before: Fight, undone: list[Step]) -> tuple[Event, ...]:
        if self.fight is before:
            return ()
        try:
            remarks = party.remarks_on_step(self._opened, before, not self.is_at_the_table)
        except Refusal as refusal:
            remarks = (Event(f"The party's record cannot follow this. {refusal}", "alert"),)
        return remarks + self._keep_what_was_undone(before, undone)

    def _keep_what_was_undone(self, before: Fight, undone: list[Step]) -> tuple[Event, ...]:
        """If a new step has cut off much that could be redone, keep that as a checkpoint."""
        if self.store.history.undone or not undone:
            return ()
        is_worth_keeping = self._round_undone or len(undone) >= _UNDONE_WORTH_KEEPING
        self._round_undone = False
        if not is_worth_keeping:
            return ()
        try:
            name = checkpoints.unused_name(before, self._opened.path, "undone")
            checkpoints.write(replayed(before, reversed(undone)), self._opened.path, name)
        except Refusal as refusal:
            return (Event(f"What was undone could not be kept. {refusal}", "alert"),)
        kept = f"The {counted(len(undone), 'undone step')} went into a checkpoint: load {name}"
        return (Event(kept, "alert"),)

    def news(self) -> tuple[Event, ...]:
        """What has happened on disk since the last look."""
        return *self._opened.take_notices(), *safely(self._take_edits, "an edit").events

    def _take_edits(self) -> Reply:
        before, undone = self.fight, list(self.store.history.undone)
        events = self._opened.take_edits() + self._opened.source_notice()
        return Reply(events + self._after_step(before, undone))

    # Going to another fight

    @property
    def offered(self) -> list[Listing]:
        """A numbered list of fights that awaits its choice."""
        return self._offered

    def offer_fights(self) -> list[Listing]:
        self._opened.saver.flush()
        self._offered = catalog.recent()
        return self._offered

    def withdraw_offer(self) -> None:
        self._offered = []

    def require_saved(self, overruled: bool) -> None:
        """Refuse to leave a fight that is not on disk."""
        self._opened.saver.flush()
        if (problem := self._opened.saver.problem) and not overruled:
            raise Refusal(
                f"This fight is not saved ({problem}).",
                "saveas FILE puts it elsewhere; end the line with ! to leave it all the same.",
            )

    def open(self, path: Path, overruled: bool) -> Reply:
        self.require_saved(overruled)
        if opening.save_for(path) == self._opened.path:
            how = "rooms lists its rooms" if self.fight.room else "restart begins it afresh"
            return told(f"That fight is the one that is open; {how}")
        old = self.fight
        opened = opening.open_path(path, take_over=self.is_at_the_table, played_now=self.system)
        reply = self._switch_to(opened)
        if self.fight.room == OUTSIDE and (step := party.typed_in(old, self.fight)):
            return reply._replace(events=reply.events + self.dispatch(step, overruled=True).events)
        return reply

    def go_to_room(self, step: Action, overruled: bool) -> Reply:
        """The party may have been in another fight since, such as with wandering monsters."""
        self.audience.keep_prep_secret(self._opened.path)
        reply = self.dispatch(step, overruled)
        return reply._replace(events=reply.events + self.bring_party())

    def begin_new(self, system: System, overruled: bool) -> Reply:
        self.require_saved(overruled)
        return self._switch_to(opening.new(system))

    def save_as(self, path: Path) -> None:
        old_path = self._opened.path
        self._adopt(self._opened.move_to(path))
        self.audience.moved(old_path, path, self.fight)

    def _switch_to(self, opened: OpenFight) -> Reply:
        self._opened.close()
        self._adopt(opened)
        self._round_undone = False
        name, where = self.fight.name or "A new fight", state.position(self.fight).lower()
        arrival = Event(f"{name} ({self.fight.system}): {where}", "round")
        return Reply((arrival, *self.news(), *self.bring_party()))

    def _adopt(self, opened: OpenFight) -> None:
        self._opened = opened
        opened.saver.on_news = lambda: self.on_news()
        opened.saver.watches.append(self.audience.is_out_of_date)
        self.audience.look_again()
        if self.is_at_the_table:
            source = [Path(self.fight.source)] if self.fight.source else []
            catalog.remember(opened.path, *source)

    def bring_party(self, if_named: bool = False) -> tuple[Event, ...]:
        """The party goes on into a fight that has not started. `if_named` is for scripts."""

        def bring() -> Reply:
            found = party.to_bring(self._opened, is_script=if_named)
            if isinstance(found, BringParty):
                return self.dispatch(found, overruled=True)
            return Reply((found,) if found else ())

        return safely(bring, "the party").events

    @property
    def taken_over(self) -> str:
        """What to tell a DM whose fight another Segue now has."""
        saver, taken = self._opened.saver, "Another Segue has taken this fight over"
        if saver.kept_as:
            return f"{taken}. The last changes here were not saved: there, load {saver.kept_as}"
        return f"{taken}." if saver.problem else f"{taken}, with nothing lost."

    def close(self) -> str:
        """Save and let go. Returns why the fight is not saved, if it is not."""
        self.is_closed = True
        is_idle = self.busy.acquire(timeout=_LONGEST_COMMAND)
        try:
            self._opened.close()
        finally:
            if is_idle:
                self.busy.release()
        saver = self._opened.saver
        if not saver.problem:
            return ""
        copy = f" A copy is in {saver.rescued}." if saver.rescued else ""
        return f"{folders.shown(saver.path)} is not saved: {saver.problem}.{copy}"

    # The look of the dashboard

    @property
    def theme(self) -> str:
        """The one chosen since this session began, if any."""
        return self._theme

    def choose_theme(self, name: str) -> Reply:
        self._theme = name
        try:
            settings.change(theme=name)
        except Refusal as refusal:
            return told(f"The theme is {name}, but only for now. {refusal}", "alert")
        return told(f"The theme is {name}")


def safely(work: Callable[[], Reply], doing: str) -> Reply:
    """Whatever goes wrong becomes a reply. `doing` is for the log of Segue's own faults."""
    try:
        return work()
    except Refusal as refusal:
        return refused(str(refusal))._replace(unfinished=isinstance(refusal, Usage))
    except OSError as error:
        return refused(f"That file cannot be used: {files.reason(error)}.")
    except Exception as error:
        return refused(f"{settings.log_error(error, doing)} The fight is as it was.")
