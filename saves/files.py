"""Reading and writing whole files, with errors that a DM can act on."""

import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import tomli

from rules.refusal import Refusal
from saves.folders import shown

LARGEST = 100_000_000
_TRIES, _BETWEEN_TRIES = 100, 0.01  # seconds
_CANNOT_SYNC = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)  # as some network drives say
_MOST_KEY_PARTS = 20  # the parser's memory grows with the square of their number
_MANY_DOTS = re.compile(rf"(?:\.[^.,=\n]*+){{{_MOST_KEY_PARTS}}}")
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?|'{3}.*?(?:'{3,5}|\Z)'''
    r"""|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*""",
    re.S,
)
_SHOUTED = re.compile(r"= *(?:true|false)\b(?= *(?:[,}#]|$))", re.I | re.M)


class Signature(NamedTuple):
    """What changes when a file is written."""

    inode: int
    size: int
    modified: int  # nanoseconds


def signature(path: Path) -> Signature | None:
    """None if the file is not there."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return Signature(stat.st_ino, stat.st_size, stat.st_mtime_ns)


def backdate(path: Path) -> None:
    """By the least amount, so that an edit in the same tick of the clock changes its signature."""
    with suppress(OSError):
        stat = path.stat()
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns - 1))


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Put the file's name in front of whatever goes wrong with it."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.about(shown(path)) from None
    except OSError as error:
        raise Refusal(f"{shown(path)}: {reason(error)}.") from None


def read_if_there(path: Path) -> bytes | None:
    """None only if there is no such file. One that cannot be read just now raises OSError."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def read_text(path: Path) -> str:
    if (size := path.stat().st_size) > LARGEST:
        raise Refusal(f"it holds {size / 1e6:,.0f} MB, and the limit is {LARGEST // 10**6} MB.")
    if not path.is_file():
        raise Refusal("it is not a file.", "Name a save or an encounter file.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line} is not UTF-8 text.", "Save the file as UTF-8.") from None


def _refuse_endless_keys(text: str) -> None:
    # The quick look rules out most files, saves included; only then are the strings blanked.
    if any(line.count(".") >= _MOST_KEY_PARTS for line in text.split("\n")):
        if _MANY_DOTS.search(_STRING_OR_COMMENT.sub("s", text)):
            raise Refusal(f"it has a key of more than {_MOST_KEY_PARTS} dotted parts.")


def parse_toml(text: str) -> dict[str, Any]:
    _refuse_endless_keys(text)
    try:
        with suppress(tomli.TOMLDecodeError):
            return tomli.loads(text)
        # Not TOML, but plain enough: spaces from a web page, and True or FALSE.
        text = _SHOUTED.sub(lambda word: word[0].lower(), text.replace("\xa0", " "))
        return tomli.loads(text)
    except RecursionError:
        raise Refusal("its brackets are nested too deeply.") from None
    except ValueError as error:
        raise Refusal(_syntax_advice(text, str(error))) from None


def _syntax_advice(text: str, error: str) -> str:
    lines = text.rstrip().split("\n")
    cause, _, place = error.partition(" (at ")
    number = int(place.split()[1].rstrip(",")) if place.startswith("line") else len(lines)
    line = " ".join(lines[min(number, len(lines)) - 1][:60].split())
    if any(quote in line for quote in "“”‘’"):
        advice = ' Use straight quotes (") in place of curly ones.'
    elif cause.startswith(("Invalid value", "Expected newline")):
        advice = ' Words, dice and fractions go in quotes, as in attacks = "3/2".'
    elif cause.startswith("Cannot declare"):
        advice = " Each combatant begins with [[combatant]], in double brackets."
    elif cause.startswith("Cannot overwrite"):
        advice = " A field is given twice: is a [[combatant]] line missing?"
    else:
        advice = ""
    return f"line {number} ({line}) is not valid TOML: {cause[:80].lower()}.{advice}"


def create(path: Path, content: str) -> None:
    """A file that the DM has named, which must not replace another."""
    with about(path):
        refuse_existing(path)
        write(path, content.encode())


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal("it already exists.", "Give a new name.")


def replace(new: Path, old: Path) -> bool:
    """Windows will not replace a file while anyone reads it, so wait for a moment when none is."""
    if os.name == "nt":
        for _ in range(_TRIES):
            with suppress(PermissionError):
                new.replace(old)
                return True
            time.sleep(_BETWEEN_TRIES)
    new.replace(old)
    return True


def write(
    path: Path, content: bytes, put_in_place: Callable[[Path, Path], bool] = replace, mode: int = 0
) -> bool:
    """All or nothing, even if the power fails. Without a `mode`, the file keeps its permissions.

    `put_in_place` is given the finished copy and the path. It may decline, by returning False.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            if mode:
                temporary.chmod(mode)
            else:
                with suppress(OSError):
                    shutil.copymode(path, temporary)
            file.write(content)
            _sync(file)
        if not put_in_place(temporary, path):
            return False
    finally:
        with suppress(OSError):
            temporary.unlink()
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    return True


def append(path: Path, content: bytes, sync: bool) -> None:
    """With `sync`, it is on the disk itself by the time this returns."""
    with path.open("ab") as file:
        file.write(content)
        if content and sync:
            _sync(file)


def _sync(file: BinaryIO) -> None:
    file.flush()
    if sys.platform == "darwin":  # there, fsync leaves the bytes in the drive's cache
        import fcntl

        with suppress(OSError):  # a network drive cannot do it
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in _CANNOT_SYNC:
            raise
