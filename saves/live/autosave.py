"""Keeping the save and its history up to date, on a thread of its own so that no key waits."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.store import Move
from saves import files, settings
from saves.files import Signature, signature
from saves.format.encoding import Encoder
from saves.format.journal import Journal, Mark
from saves.live import checkpoints, party_record, rescue, xp_record
from saves.live.ownership import Claim, InUse

_POLL = 0.2  # seconds between looks for an edit or a takeover
_SETTLE = 0.05  # lets the screen be drawn first, and a burst of keys be saved as one


class Autosave:
    def __init__(
        self,
        path: Path,
        claim: Claim,
        journal: Journal,
        fight: Fight,
        seen: Signature | None,
        saved: bool,
    ) -> None:
        self.path, self.journal = path, journal
        self.problem = ""  # why the fight is not saved
        self.lost = False  # another process has taken the fight over
        self.rescued: Path | None = None  # where a fight that could not be saved was left
        self.kept_as = ""  # the checkpoint of what was still unsaved when it was taken over
        self.watches: list[Callable[[], bool]] = []  # other news to look out for
        self.on_news: Callable[[], None] = lambda: None  # called on the saving thread
        self.writing = threading.RLock()
        self._claim = claim
        self._seen = seen  # the file as it was last read or written
        self._replacing = threading.Lock()  # the file and `_seen` change as one
        self._encoder = Encoder()
        self._fight = fight
        self._on_disk = fight if saved else None
        self._queue = threading.Lock()
        self._moves: list[Move] = []
        self._party_is_behind = False  # there are steps that its record has yet to follow
        self._earned = xp_record.entry_for(fight)  # as the record of XP has it
        self._wake, self._closed = threading.Event(), threading.Event()
        if not saved:
            self._wake.set()
        threading.Thread(target=self._run, name="autosave", daemon=True).start()

    def submit(self, fight: Fight, moves: list[Move]) -> None:
        with self._queue:
            self._fight = fight
            self._moves += moves
        self._wake.set()

    def edited(self) -> bool:
        """Whether someone else has written the file. Never waits for a write to reach the disk."""
        if self.lost or not self._changed():
            return False
        # The change may be a save of our own that is not yet in `_seen`.
        with self._replacing, suppress(OSError):
            return self._changed() and self._claim.standing() != "lost"
        return False  # until it can be told whose the save is

    def _changed(self) -> bool:
        return signature(self.path) not in (None, self._seen)

    def accept(self, seen: Signature | None, current: bool) -> None:
        """The edit has been taken in, or put safely aside. Unless `current`, write over it."""
        self._seen = seen
        if not current:
            self._on_disk = None
            self._wake.set()

    def _run(self) -> None:
        while not self._closed.is_set() and not self.lost:
            if self._wake.wait(_POLL):
                self._closed.wait(_SETTLE)
                self._wake.clear()
            before = self.problem
            self.flush()
            has_news = self.lost or self.problem != before or self.edited()
            if has_news or any(has_changed() for has_changed in self.watches):
                self.on_news()

    def flush(self) -> None:
        """Write now, unless an edit has yet to be taken in; and hand over if asked to."""
        with self.writing:
            if self.lost or self._closed.is_set():
                return
            try:
                standing = self._claim.standing() if self._claim.held else "mine"
                self.lost = standing != "mine"
                if standing != "lost":
                    self._write()
            except OSError as error:
                self.problem, self._on_disk = files.reason(error), None
            except InUse:
                self.lost = True
            except Exception as error:  # this thread must not die while the header says "saved"
                self.problem = self.problem or settings.log_error(error, "saving")
            if self._party_is_behind:
                self._record_party()
            if self.lost:
                self._keep_unsaved()
                self._claim.release()

    def _write(self) -> None:
        with self._queue:
            fight, moves, self._moves = self._fight, self._moves, []
        self.journal.records += moves
        self._party_is_behind = self._party_is_behind or bool(moves)
        if fight is self._on_disk and not moves and signature(self.path):
            return
        self._on_disk = None
        if not self._claim.held:
            self._claim.take()
        content, stamp = self._encoder.encode(fight)
        failure = None
        try:
            self.journal.write(self.path)
        except OSError as error:
            failure = error  # the save matters more than its history, and may still fit
        if not files.write(self.path, content, self._put_in_place):
            return
        rescue.discard(self.path)
        self.journal.records.append(Mark(stamp))
        if failure:
            raise failure
        self.journal.write(self.path, sync=False)
        self.problem, self._on_disk = "", fight

    def _record_party(self) -> None:
        try:
            party_record.follow(self.path, fight := self._fight)
            if (earned := xp_record.entry_for(fight)) != self._earned:
                xp_record.follow(fight)
                self._earned = earned
        except (Refusal, OSError):
            return  # the step itself has said so, and the next look tries again
        except Exception as error:
            self.problem = self.problem or settings.log_error(error, "recording the party")
        self._party_is_behind = False

    def _keep_unsaved(self) -> None:
        """The new owner has not got these changes, and may since have made its own."""
        if self._fight is self._on_disk:
            return
        try:
            name = checkpoints.unused_name(self._fight, self.path, "unsaved")
            checkpoints.write(self._fight, self.path, name)
            self.kept_as = name
        except Refusal as refusal:
            self.problem = self.problem or refusal.cause
            self._rescue()

    def _rescue(self) -> None:
        with suppress(Exception):  # the reason is already in `problem`
            self.rescued = rescue.keep(self.path, self._encoder.encode(self._fight).content)

    def _put_in_place(self, new: Path, save: Path) -> bool:
        """Unless that would overwrite an edit, or the save of a new owner."""
        files.backdate(new)
        with self._replacing:
            if self._changed() or self._claim.standing() == "lost":
                return False
            files.replace(new, save)
            self._seen = signature(save)
        return True

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def close(self, saved_elsewhere: bool = False) -> None:
        with self.writing:
            self.flush()
            if self.problem and not (self.lost or self.closed or saved_elsewhere):
                self._rescue()
            self._claim.release()
            self._closed.set()
            self._wake.set()
