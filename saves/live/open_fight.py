"""A fight that is open: its store, the autosave that follows it, and edits coming in."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from rules.actions.encounters import Prepare
from rules.model.events import Event
from rules.queries import rooms
from rules.refusal import Refusal
from rules.store import Store
from rules.systems import system_of
from saves import files, folders
from saves.files import Signature, signature
from saves.format import decoding
from saves.format.decoding import Saved
from saves.format.encoding import Encoder
from saves.format.journal import Journal, path_for
from saves.library import sources
from saves.live import catalog, edits, party_record
from saves.live.autosave import Autosave
from saves.live.ownership import Claim

_QUIET = 0.05  # seconds without a write before an editor is taken to have finished


_PATIENCE = 2.0  # seconds that an editor may take between emptying a file and filling it
_LAST_TABLE_ENDS = re.compile(r"^[ \t]*past *= *\[.*\][ \t]*$", re.M | re.S | re.I)


def _once_written(path: Path) -> Signature | None:
    """Wait until the file has stopped changing, and give its signature then."""
    seen = signature(path)
    for _ in range(int(_PATIENCE / _QUIET)):
        time.sleep(_QUIET)
        seen, before = signature(path), seen
        if seen == before:
            break
    return seen


def _is_cut_short(path: Path) -> bool:
    try:
        return not _LAST_TABLE_ENDS.search(files.read_text(path))
    except (OSError, Refusal):
        return True


def _keep_as(path: Path, copy: Path) -> None:
    """As a second name if possible, so that it gets whatever a slow editor has still to write."""
    try:
        copy.hardlink_to(path)
    except OSError:
        files.write(copy, path.read_bytes())


def put_stray_history_aside(save: Path) -> tuple[Event, ...]:
    """A history whose own save is gone must not be written over by a new save's."""
    history = path_for(save)
    if not os.path.lexists(history):
        return ()
    kept = next(folders.numbered(save.parent, f"{history.name}.old", ""))
    history.rename(kept)
    return (Event(f"Another fight's history was there. It is kept as {kept.name}", "alert"),)


class OpenFight:
    def __init__(
        self,
        path: Path,
        claim: Claim,
        store: Store,
        journal: Journal,
        seen: Signature | None = None,
        saved: bool = False,
    ) -> None:
        self.store = store
        self._notices: list[Event] = []  # what the DM should hear on opening it
        self._source_seen: Signature | None = None
        self._edits: dict[int | None, Saved] = {}  # the last edit of each version of the save
        self._unfinished: tuple[Signature | None, float] = (None, 0)  # an edit, and since when
        self.saver = Autosave(path, claim, journal, store.fight, seen, saved)
        self.saver.watches.append(self._source_changed)
        store.on_change = self.saver.submit

    @property
    def path(self) -> Path:
        return self.saver.path

    def notify(self, *events: Event) -> None:
        self._notices += events

    def take_notices(self) -> list[Event]:
        notices, self._notices = self._notices, []
        return notices

    def take_edits(self) -> tuple[Event, ...]:
        """Take in an edit of the save as one step. A file that will not read is put aside."""
        if not self.saver.edited() or self._is_waiting():
            return ()
        with self.saver.writing:
            seen = _once_written(self.path)
            try:
                with files.about(self.path):
                    saved = decoding.decode(files.read_text(self.path))
                    events = self._take(saved)
            except Refusal as refusal:
                if seen != self._unfinished[0] and _is_cut_short(self.path):
                    self._unfinished = seen, time.monotonic()
                    return ()
                return self._put_aside(refusal, seen)
            self.saver.accept(seen, current=saved.fight == self.store.fight)
            return events

    def _is_waiting(self) -> bool:
        """Whether an editor may yet write the rest. Meanwhile, steps go into the history alone."""
        seen, since = self._unfinished
        return signature(self.path) == seen and time.monotonic() < since + _PATIENCE

    def _finish_edits(self) -> None:
        """Before closing: no edit may be left that stands in the way of the last save."""
        with self.saver.writing:
            self.take_edits()
            while self._is_waiting():
                time.sleep(_QUIET)
            self.take_edits()

    def _take(self, saved: Saved) -> tuple[Event, ...]:
        # An editor that saves twice without reloading means only what it changed in between.
        journal = self.saver.journal
        place = journal.place_of(saved.stamp)
        base = self._edits.get(place) if place is not None else None
        if base and not saved.edited:
            saved = saved._replace(edited=True)  # the edit itself was taken back
        action = edits.as_action(saved, base or journal.saved_as(saved.stamp), self.store.fight)
        events = self.store.dispatch(action, overruled=True).events if action else ()
        self._edits[place] = saved
        return events

    def _put_aside(self, refusal: Refusal, seen: Signature | None) -> tuple[Event, ...]:
        copy = next(folders.numbered(self.path.parent, f"{self.path.name}.refused", ""))
        try:
            _keep_as(self.path, copy)
        except OSError as error:
            self.saver.problem = files.reason(error)  # and the edit is not overwritten
            return ()
        self.saver.accept(seen, current=False)
        return (Event(f"The edit was not taken in. {refusal} It is kept as {copy.name}.", "alert"),)

    def _source_changed(self) -> bool:
        source = self.store.fight.source
        return bool(source) and signature(Path(source)) not in (None, self._source_seen)

    def source_notice(self) -> tuple[Event, ...]:
        """Says so, once, when its file has been edited. A room that is not begun just follows."""
        if not self._source_changed():
            return ()
        fight = self.store.fight
        self._source_seen = signature(source := Path(fight.source))
        with suppress(Refusal):
            edited = sources.edits_to(fight, source, system_of(fight))
            if edited is None:
                return ()
            if fight.room and not rooms.is_begun(fight):
                told = Event(f"{source.name} has been edited, and this room follows it", "alert")
                return told, *self.store.dispatch(Prepare(edited)).events
        return (Event(f"{source.name} has been edited: reload takes that in", "alert"),)

    def move_to(self, path: Path) -> "OpenFight":
        """Go on saving under another name. The old save stays as it is."""
        with files.about(path):
            files.refuse_existing(path)
            claim = Claim(path)
            claim.take()
            try:
                notices = put_stray_history_aside(path)
                files.write(path, Encoder().encode(self.store.fight).content)
            except OSError:
                claim.release()
                raise
        self.saver.close(saved_elsewhere=True)
        with suppress(Refusal, OSError):
            party_record.moved(self.path, path, self.store.fight)
        catalog.remember(path, resume=False)
        moved = OpenFight(path, claim, self.store, self.saver.journal, signature(path))
        moved.notify(*notices)
        return moved

    def close(self) -> None:
        try:
            if not self.saver.closed:
                self._finish_edits()
        finally:
            self.saver.close()
