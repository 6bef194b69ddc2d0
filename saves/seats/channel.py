"""The way from the players' page to the dashboard: a folder for each fight, the owner's alone.

The page's server leaves a tap there as a file. The dashboard takes it, and leaves its answer. While
the dashboard is listening it holds a lock in that folder, which is how the server can tell. On a
drive with no locks, the lock's file is there only while the dashboard is listening.
"""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

import msgspec

from saves import folders
from saves.locks import Lock
from saves.seats import keys

PATIENCE = 2.0  # seconds; a tap that has waited longer is dropped
Answer = Literal["done", "stale", "refused"]
_ANSWERS: tuple[Answer, ...] = get_args(Answer)


class Tap(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    secret: str
    occasion: str  # what the page was offering, as `offers` knows it
    face: int | None = None
    choice: str | None = None


def _folder(save: Path) -> Path:
    return keys.folder() / folders.tagged(save)


def _lock(save: Path) -> Lock:
    return Lock(_folder(save) / "listening", mode=keys.OWNER_ONLY)


def _leave(path: Path, content: bytes) -> None:
    """Whole or not at all. Nothing here is worth the wait for the disk."""
    unfinished = path.with_suffix(".part")
    unfinished.touch(keys.OWNER_ONLY)
    unfinished.write_bytes(content)
    unfinished.replace(path)


# The server's end


def is_listening(save: Path) -> bool:
    lock = _lock(save)
    try:
        if not lock.path.exists():
            return False
        is_free = lock.acquire(0)
        lock.release()
        return not (is_free and lock.keeps_others_out)
    except OSError:
        return False


def send(save: Path, tap: Tap) -> Path:
    path = _folder(save) / f"{time.time_ns()}-{os.urandom(4).hex()}.tap"
    _leave(path, msgspec.json.encode(tap))
    return path


def answer_to(sent: Path) -> Answer | None:
    """None until there is one."""
    path = sent.with_suffix(".answer")
    try:
        word = path.read_text(encoding="utf-8")
        path.unlink()
    except OSError:
        return None
    return next((each for each in _ANSWERS if each == word), "refused")


def take_back(sent: Path) -> bool:
    """False if the dashboard already has it."""
    try:
        sent.unlink()
    except OSError:
        return False
    return True


# The dashboard's end


class Listener:
    def __init__(self, save: Path) -> None:
        """Raises OSError, which a lock that is held just now is too."""
        self.save, self._folder = save, keys.private_folder(folders.tagged(save))
        self._lock = _lock(save)
        if not self._lock.acquire(0.2):
            raise BlockingIOError("another is listening")
        for left_over in self._folder.glob("*.answer"):  # a tap may be new; `take` drops old ones
            take_back(left_over)

    def has_taps(self) -> bool:
        names = os.listdir(self._folder)
        if self._lock.path.name not in names:  # an earlier listener removed it as it closed
            self._lock.path.touch(keys.OWNER_ONLY)
        return any(name.endswith(".tap") for name in names)

    def take(self) -> list[tuple[Path, Tap]]:
        """The taps that are waiting, earliest first."""
        taps = []
        for path in sorted(self._folder.glob("*.tap")):
            with suppress(OSError, msgspec.DecodeError):
                content, age = path.read_bytes(), time.time() - path.stat().st_mtime
                path.unlink()
                if age < PATIENCE:
                    taps.append((path, msgspec.json.decode(content, type=Tap)))
        return taps

    def answer(self, tap: Path, answer: Answer) -> None:
        with suppress(OSError):
            _leave(tap.with_suffix(".answer"), answer.encode())

    def close(self) -> None:
        self._lock.release()
        if not self._lock.keeps_others_out:
            with suppress(OSError):
                self._lock.path.unlink()
