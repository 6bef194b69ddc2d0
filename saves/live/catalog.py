"""The fights and encounter files that there are, and which was open last."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rules import systems
from rules.parsing import text
from rules.refusal import Refusal
from saves import files, folders
from saves.format import decoding

_REMEMBERED = 50
_FIRST_TABLE = re.compile(r"^[ \t]*\[", re.M)


class Listing(NamedTuple):
    path: Path
    name: str
    system: str
    round: int | None  # None for an encounter file
    ended: bool
    source: str
    modified: float

    @property
    def progress(self) -> str:
        if self.round is None:
            return "encounter file"
        if self.ended:
            return "ended"
        return f"round {self.round}" if self.round else "not started"


def describe(path: Path) -> Listing | None:
    """What a file's first lines say of it; None if it is neither a save nor an encounter."""
    try:
        if not path.is_file():
            return None
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            start = file.read(16_000)
        when = path.stat().st_mtime
    except OSError:
        return None
    is_save = decoding.is_save(start) or path.parent == folders.saves()
    if not is_save and not re.search(r"\[\s*combatant|combatants?\s*=", start, re.I):
        return None
    head = {}
    with suppress(Refusal):
        head = {k.casefold(): v for k, v in files.parse_toml(_FIRST_TABLE.split(start)[0]).items()}
    round_ = str(head.get("round", 0))
    if not round_.isdecimal():
        round_ = "0"
    return Listing(
        path=path,
        name=text.tidy(str(head.get("name") or path.stem)),
        system=text.tidy(str(head.get("system", "?" if is_save else systems.DEFAULT))).casefold(),
        round=int(round_) if is_save else None,
        ended=head.get("ended") is True,
        source=str(head.get("source", "")),
        modified=when,
    )


def remembered() -> list[Path]:
    """The files opened in the dashboard, latest first."""
    try:
        lines = (folders.home() / "recent.txt").read_bytes().splitlines()
    except OSError:
        return []
    return [Path(line.decode(errors="surrogateescape")) for line in lines if b"\0" not in line]


def remember(*paths: Path, resume: bool = True) -> None:
    """With `resume`, the first path is the fight that `segue` opens from now on."""
    known = remembered() or [Path()]  # an empty path holds the first place for no fight
    still_first = [] if resume else known[:1]
    latest = list(dict.fromkeys([*still_first, *paths, *known]))[:_REMEMBERED]
    content = "".join(f"{path}\n" for path in latest).encode(errors="surrogateescape")
    with suppress(OSError):  # the fight's own save will report a disk that cannot be written
        files.write(folders.home() / "recent.txt", content)


def last_fight() -> Path | None:
    """The first path remembered is always a save."""
    known = remembered()
    return known[0] if known and known[0].is_file() else None


def _newest_first(paths: list[Path]) -> list[Listing]:
    found = filter(None, map(describe, dict.fromkeys(paths)))
    return sorted(found, key=lambda listing: -listing.modified)


def fight_from(source: Path, system: str | None) -> Path | None:
    """The unfinished fight that came from an encounter file."""
    own = list(folders.saves().glob(f"{folders.tagged(source)}-*.toml"))
    for listing in _newest_first(own + remembered()):
        if listing.round is not None and (listing.path in own or listing.source == str(source)):
            if not system or listing.system in (system, "?"):
                return None if listing.ended else listing.path
    return None


def recent(most: int = 30) -> list[Listing]:
    """Fights, latest first; then the encounter files opened before or lying in this folder."""
    nearby = [folders.resolved(path) for path in sorted(Path().glob("*.toml"))]
    found = _newest_first([*remembered(), *folders.saves().glob("*.toml"), *nearby])
    fights = [listing for listing in found if listing.round is not None]
    encounters = [
        each for each in found if each.round is None and each.path.parent != folders.EXAMPLES
    ]
    return fights[:most] + encounters[:most]
