"""Small files in Segue's own folder, which say where the fights are. A full disk loses none."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from rules.refusal import Refusal
from saves import files, folders, locks
from saves.format import upgrade
from saves.live import rescue

Record = TypeVar("Record")

_PATIENCE = 2  # seconds to wait for another Segue that is writing


def path_of(name: str) -> Path:
    return rescue.latest(folders.home() / name)


def read(name: str) -> bytes:
    """Empty if there is no such note. Refuses if there is one that cannot be read."""
    with files.about(path := path_of(name)):
        return files.read_if_there(path) or b""


def read_record(name: str, shape: type[Record], if_damaged: str) -> Record | None:
    """A note in JSON, which names its format. `if_damaged` says what the DM can do then."""
    content = read(name)
    if not content:
        return None
    with files.about(path_of(name)):
        try:
            upgrade.version_in(msgspec.json.decode(content))
            return msgspec.json.decode(content, type=shape)
        except upgrade.DAMAGE:
            raise Refusal("it is damaged.", if_damaged) from None


def write(name: str, content: bytes) -> None:
    """Never fails: the fight's own save reports a disk that cannot be written."""
    path = folders.home() / name
    try:
        files.write(path, content)
        rescue.discard(path)
    except OSError:
        rescue.keep(path, content)


def path_as_noted(path: Path) -> str:
    """Within Segue's own folder it is relative, so that the folder can be moved."""
    home = folders.home()
    return str(path.relative_to(home) if path.is_relative_to(home) else path)


def read_paths(name: str) -> list[Path]:
    lines, home = read(name).splitlines(), folders.home()
    return [home / line.decode(errors="surrogateescape") for line in lines if b"\0" not in line]


def write_paths(name: str, paths: Iterable[Path]) -> None:
    lines = "".join(f"{path_as_noted(path)}\n" for path in paths)
    write(name, lines.encode(errors="surrogateescape"))


@contextmanager
def alone(name: str) -> Iterator[None]:
    """While no other Segue is writing that note."""
    lock = locks.Lock(folders.home() / f".{name}.lock")
    with suppress(OSError):  # on a full disk, the note goes elsewhere all the same
        lock.acquire(_PATIENCE)
    try:
        yield
    finally:
        lock.release()
