"""What Segue remembers between fights, and the log of its own errors."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import tomli_w

from rules.refusal import Refusal
from saves import files, folders


def _path() -> Path:
    return folders.home() / "settings.toml"


def _stored() -> dict[str, str]:
    try:
        content = files.read_text(_path())
    except (FileNotFoundError, NotADirectoryError):
        return {}
    return {key: str(value) for key, value in files.parse_toml(content).items()}


def read() -> dict[str, str]:
    """Empty if the file will not read: a fight can be played with the defaults."""
    with suppress(OSError, Refusal):
        return _stored()
    return {}


def change(**values: str) -> None:
    """Refuses if the file will not read, rather than erase the other settings."""
    with files.about(_path()):
        files.write(_path(), tomli_w.dumps(_stored() | values).encode())


def log_error(error: BaseException, doing: str) -> str:
    """Write down a fault in Segue itself, and return what to tell the DM."""
    path = folders.home() / "errors.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {doing!r}\n")
            traceback.print_exception(error, file=log)
        return f"Segue hit a fault of its own; the details are in {folders.shown(path)}."
    return f"Segue hit a fault of its own ({type(error).__name__})."
