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


def read() -> dict[str, str]:
    try:
        return {
            key: str(value) for key, value in files.parse_toml(files.read_text(_path())).items()
        }
    except (OSError, Refusal):
        return {}


def change(**values: str) -> None:
    with files.about(_path()):
        files.write(_path(), tomli_w.dumps(read() | values).encode())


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
