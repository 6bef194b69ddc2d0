"""Which process may write a save.

A lock says that the owner is alive. A note beside it says who that is, or who is asking: the
owner reads it before each write and several times a second, so it can hand the fight over even
when its terminal is dead.
"""

import os
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from rules.refusal import Refusal

_PATIENCE = 3  # seconds; after that the old owner is taken to be frozen
_ASKING = "asked by "


class InUse(Refusal):
    pass


class Claim:
    def __init__(self, save: Path) -> None:
        self._note = save.with_name(f".{save.name}.owner")
        self._lock_path = save.with_name(f".{save.name}.lock")
        self._lock = FileLock(self._lock_path, thread_local=False)
        self._token = f"{os.getpid()} {os.urandom(4).hex()}"
        self.held = False

    def take(self, by_force: bool = False) -> bool:
        """True if another process had to give it up. Raises OSError if it cannot write."""
        self._note.parent.mkdir(parents=True, exist_ok=True)
        contested = not self._acquire(0)
        if contested and not by_force:
            raise InUse("another Segue has it open. Quit that one first, or take over with segue.")
        if contested:
            self._note.write_text(_ASKING + self._token)
            if not self._acquire(_PATIENCE):
                # Its lock is now on a file that nobody will find, and the note bars its writes.
                self._lock_path.unlink(missing_ok=True)
                if not self._acquire(0):
                    raise InUse("another Segue is opening it just now. Try again.")
        try:
            self._note.write_text(self._token)
        except OSError:
            self._lock.release()
            raise
        self.held = True
        return contested

    def _acquire(self, seconds: float) -> bool:
        try:
            self._lock.acquire(timeout=seconds, poll_interval=0.01)
        except Timeout:
            return False
        return True

    def standing(self) -> Literal["mine", "asked", "lost"]:
        try:
            note = self._note.read_text(errors="replace")
        except OSError:
            return "mine"  # someone tidied the folder; that is no takeover
        if note.startswith(_ASKING):
            return "asked"
        return "mine" if note in (self._token, "") else "lost"

    def release(self) -> None:
        if self.held:
            self.held = False
            self._lock.release()
