"""Where Segue keeps things, and how a DM's words become file names."""

import os
import re
import shlex
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from rules.refusal import Refusal

EXAMPLES = Path(__file__).parent / "examples"


def home() -> Path:
    if chosen := os.environ.get("SEGUE_HOME"):
        return resolved(chosen)
    from platformdirs import user_data_path  # 10 ms that most scripts need not pay

    return user_data_path("segue", appauthor=False).resolve()


def resolved(path: str | Path) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))


def as_typed(typed: str) -> Path:
    """A path from the entry line. One that was dragged in comes quoted for a shell."""
    if os.name == "nt":
        if is_device(typed.replace("\\", "/").rpartition("/")[2]):
            raise Refusal(f"Windows keeps the name {typed} for a device.", "Give another.")
    elif ("\\" in typed or typed.startswith("'")) and not os.path.lexists(resolved(typed)):
        with suppress(ValueError):
            return resolved(" ".join(shlex.split(typed)))
    return resolved(typed)


def is_device(name: str) -> bool:
    """Whether Windows would take this file name for a device, such as the console."""
    return bool(re.fullmatch(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", name, re.I))


def toml(typed: str) -> Path:
    """A path for a new file, with `.toml` if it has no other ending."""
    path = as_typed(typed)
    return path if path.suffix or not path.name else path.with_suffix(".toml")


def saves() -> Path:
    return home() / "saves"


def checkpoints() -> Path:
    return home() / "checkpoints"


def slug(name: str) -> str:
    """Letters, digits and hyphens only, so it can never leave its folder."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))[:40].strip("-") or "fight"


def tagged(path: Path) -> str:
    """A short name that stands for this path and no other."""
    return f"{slug(path.stem)}-{zlib.crc32(bytes(path)):08x}"


def numbered(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    """The paths stem-1, stem-2 and so on that do not exist yet."""
    paths = (folder / f"{stem}-{number}{suffix}" for number in count(1))
    return (path for path in paths if not os.path.lexists(path))


def shown(path: Path) -> str:
    """A path as short as it can be typed from here."""
    for base, prefix in ((os.curdir, ""), ("~", f"~{os.sep}")):
        try:
            if (root := resolved(base)).parent != root:
                return prefix + str(path.relative_to(root))
        except (ValueError, OSError):
            continue
    return str(path)
