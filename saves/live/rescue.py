"""A last copy of a fight whose own folder could not be written, for the next Segue to find."""

import os
from contextlib import suppress
from pathlib import Path

from saves import files, folders


def _path(save: Path) -> Path:
    import tempfile

    user = os.getuid() if hasattr(os, "getuid") else 0
    folder = Path(tempfile.gettempdir()) / f"segue-{user}"
    with suppress(FileNotFoundError):
        if folder.lstat().st_uid != user:  # anyone can make a folder there
            raise PermissionError(folder)
    return folder / f"{folders.tagged(save)}.toml"


def keep(save: Path, content: bytes) -> Path | None:
    with suppress(OSError):
        _path(save).parent.mkdir(mode=0o700, exist_ok=True)
        files.write(path := _path(save), content)
        return path
    return None


def find(save: Path) -> Path | None:
    """The copy, if it is later than the save."""
    with suppress(OSError):
        if _path(save).stat().st_mtime_ns >= save.stat().st_mtime_ns:
            return _path(save)
    return None
