"""Which process may write a save.

A lock says that the owner is alive. A note beside it says who that is, or who is asking: the
owner reads it before each write and several times a second, so it can hand the fight over even
when its terminal is dead. A frozen owner never lets go of its lock, so whoever passes it over
takes the next of a numbered series, and the note says which one counts.

On a drive with no locks the note alone decides, so the latest to open the save is its owner.
"""

import os
import re
from pathlib import Path
from typing import Literal

from rules.refusal import Refusal
from saves import files
from saves.locks import Lock

_PATIENCE = 3  # seconds; after that the old owner is taken to be frozen
_ASKING = "asked by "
_LOCK_NUMBER = re.compile(r" lock ([0-9]{1,9})$")


class InUse(Refusal):
    pass


class Claim:
    def __init__(self, save: Path) -> None:
        self._save = save
        self._note = save.with_name(f".{save.name}.owner")
        self._name = f"{os.getpid()} {os.urandom(4).hex()}"
        self._number = 0
        self._lock: Lock | None = None

    @property
    def held(self) -> bool:
        return self._lock is not None

    @property
    def _token(self) -> str:
        return f"{self._name} lock {self._number}"

    def take(self, by_force: bool = False) -> bool:
        """True if another process had to give it up. Raises OSError if it cannot write."""
        self._note.parent.mkdir(parents=True, exist_ok=True)
        found = _LOCK_NUMBER.search(self._read_note())
        self._number = int(found[1]) if found else 0
        contested = not self._acquire(0)
        if contested and not by_force:
            raise InUse("another Segue has it open. Quit that one first, or take over with segue.")
        if contested:
            self._write_note(_ASKING + self._token)
            if not self._acquire(_PATIENCE):
                self._number += 1  # the note bars the frozen owner's writes, should it wake
                if not self._acquire(0):
                    raise InUse("another Segue is opening it just now. Try again.")
        try:
            self._write_note(self._token)
        except OSError:
            self.release()
            raise
        return contested

    def _acquire(self, seconds: float) -> bool:
        ending = f"lock-{self._number}" if self._number else "lock"
        lock = Lock(self._save.with_name(f".{self._save.name}.{ending}"))
        if not lock.acquire(seconds):
            return False
        self._lock = lock
        return True

    def _read_note(self) -> str:
        """Empty if someone has tidied the folder, which is no takeover. Raises OSError."""
        return (files.read_if_there(self._note) or b"").decode(errors="replace")

    def _write_note(self, text: str) -> None:
        self._note.write_text(text, encoding="utf-8")

    def standing(self) -> Literal["mine", "asked", "lost"]:
        note = self._read_note()
        if note.startswith(_ASKING):
            return "asked"
        return "mine" if note in (self._token, "") else "lost"

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None
