"""Keeping the save and its history up to date, on a thread of its own so that no key waits."""

import threading
from collections.abc import Callable
from pathlib import Path

from rules.model import Fight
from rules.store import Move
from saves import files
from saves.encoding import Encoder
from saves.journal import Journal, Mark
from saves.ownership import Claim, InUse

_POLL = 0.2  # seconds between looks for an edit or a takeover
_SETTLE = 0.05  # lets the screen be drawn first, and a burst of keys be saved as one
Signature = tuple[int, int, int] | None


def signature(path: Path) -> Signature:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_size, stat.st_mtime_ns


class Autosave:
    def __init__(self, path: Path, claim: Claim, journal: Journal, seen: Signature) -> None:
        self.path, self.journal = path, journal
        self.problem = ""  # why the fight is not saved
        self.lost = False  # another process has taken the fight over
        self.on_news: Callable[[], None] = lambda: None  # called on the saving thread
        self.writing = threading.RLock()
        self._claim = claim
        self._seen = seen  # the file as it was last read or written
        self._encoder = Encoder()
        self._unsaved: Fight | None = None
        self._queue = threading.Lock()
        self._moves: list[Move] = []
        self._wake, self._closed = threading.Event(), threading.Event()
        threading.Thread(target=self._run, name="autosave", daemon=True).start()

    def submit(self, fight: Fight, moves: list[Move]) -> None:
        with self._queue:
            self._unsaved = fight
            self._moves += moves
        self._wake.set()

    def edited(self) -> bool:
        """Whether someone else has written the file. Never waits for a write to finish."""
        if self.lost or not self.writing.acquire(blocking=False):
            return False
        try:
            return self._changed() and self._claim.standing() != "lost"
        finally:
            self.writing.release()

    def _changed(self) -> bool:
        return signature(self.path) not in (None, self._seen)

    def accept(self, seen: Signature) -> None:
        """The edit has been taken in, or put safely aside."""
        self._seen = seen

    def _run(self) -> None:
        while not self._closed.is_set() and not self.lost:
            if self._wake.wait(_POLL):
                self._closed.wait(_SETTLE)
                self._wake.clear()
            before = self.problem
            self.flush()
            if self.lost or self.problem != before or self.edited():
                self.on_news()

    def flush(self) -> None:
        """Write now, unless an edit has yet to be taken in; and hand over if asked to."""
        with self.writing:
            if self.lost or self._closed.is_set():
                return
            standing = self._claim.standing() if self._claim.held else "mine"
            self.lost = standing != "mine"
            try:
                if standing != "lost":
                    self._write()
            except OSError as error:
                self.problem = files.reason(error)
            except InUse:
                self.lost = True
            if self.lost:
                self._claim.release()

    def _write(self) -> None:
        with self._queue:
            fight, moves, self._moves = self._unsaved, self._moves, []
        self.journal.records += moves
        if fight is None:
            return
        if not self._claim.held:
            self._claim.take()
        content, stamp = self._encoder.encode(fight)
        failure = None
        try:
            self.journal.write(self.path)
        except OSError as error:
            failure = error  # the save matters more than its history, and may still fit
        if not files.write(self.path, content, self._may_write):
            return
        self._seen = signature(self.path)
        self.journal.records.append(Mark(stamp))
        if failure:
            raise failure
        self.journal.write(self.path, sync=False)
        self.problem = ""
        with self._queue:
            if self._unsaved is fight and not self._moves:
                self._unsaved = None

    def _may_write(self) -> bool:
        return not self._changed() and self._claim.standing() != "lost"

    def close(self) -> None:
        with self.writing:
            self.flush()
            self._closed.set()
            self._wake.set()
            self._claim.release()
