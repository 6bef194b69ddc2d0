"""A last copy of a file whose own folder could not be written, for the next Segue to find."""

import os
from contextlib import suppress
from pathlib import Path

from saves import files, folders


def _path(original: Path) -> Path:
    import tempfile

    user = os.getuid() if hasattr(os, "getuid") else 0
    folder = Path(tempfile.gettempdir()) / f"segue-{user}"
    with suppress(FileNotFoundError):
        if folder.lstat().st_uid != user:  # anyone can make a folder there
            raise PermissionError(folder)
    return folder / f"{folders.tagged(original)}{original.suffix}"


def keep(original: Path, content: bytes) -> Path | None:
    with suppress(OSError):
        _path(original).parent.mkdir(mode=0o700, exist_ok=True)
        files.write(path := _path(original), content)
        return path
    return None


def find(original: Path) -> Path | None:
    """The copy, if it is later than the original or that was never written."""
    with suppress(OSError):
        copy, known = files.signature(_path(original)), files.signature(original)
        if copy and (known is None or copy.modified >= known.modified):
            return _path(original)
    return None


def latest(original: Path) -> Path:
    """Where to read it from."""
    return find(original) or original


def discard(original: Path) -> None:
    """The original has been written, so any copy is out of date."""
    with suppress(OSError):
        _path(original).unlink()
