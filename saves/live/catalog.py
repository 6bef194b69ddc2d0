"""The fights and encounter files that there are, and which was open last."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from rules import systems
from rules.model.evening import OUTSIDE
from rules.parsing import text
from rules.refusal import Refusal
from saves import files, folders
from saves.format import decoding, rule_files
from saves.library import sources
from saves.live import edits, notes, rescue

_RECENT = "recent.txt"
_REMEMBERED = 50
_FIRST_TABLE = re.compile(r"^[ \t]*\[", re.M)


class Listing(NamedTuple):
    path: Path
    name: str
    system: str
    round: int | None  # None for an encounter file
    ended: bool
    source: str
    checkpoints: str
    modified: float
    room: str = ""  # of an adventure

    @property
    def progress(self) -> str:
        if self.round is None:
            return "encounter file"
        if self.room:
            return (
                f"adventure, round {self.round}" if self.round and not self.ended else "adventure"
            )
        if self.ended:
            return "ended"
        return f"round {self.round}" if self.round else "not started"


def describe(path: Path) -> Listing | None:
    """What a file's first lines say of it; None unless it reads as a save or an encounter."""
    with suppress(Refusal):
        return _describe_or_refuse(path)
    return None


def _describe_or_refuse(path: Path) -> Listing | None:
    with files.about(latest := rescue.latest(path)):
        if not latest.is_file():
            return None
        with latest.open(encoding="utf-8-sig", errors="replace") as file:
            start = file.read(16_000)
        when = latest.stat().st_mtime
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
        system=rule_files.name_of(str(head.get("system", "?" if is_save else systems.DEFAULT))),
        round=int(round_) if is_save else None,
        ended=head.get("ended") is True,
        source=str(head.get("source", "")),
        checkpoints=str(head.get("checkpoints", "")),
        modified=when,
        room=str(head.get("room", "")),
    )


def remembered() -> list[Path]:
    """The files opened in the dashboard, latest first."""
    return notes.read_paths(_RECENT)


def remember(*paths: Path, resume: bool = True) -> None:
    """With `resume`, the first path is the fight that `segue` opens from now on."""
    try:
        known = remembered() or [Path()]  # an empty path holds the first place for no fight
    except Refusal:
        return  # better to leave these out than to forget all the others
    still_first = [] if resume else known[:1]
    latest = list(dict.fromkeys([*still_first, *paths, *known]))[:_REMEMBERED]
    if latest != known:
        notes.write_paths(_RECENT, latest)


def last_fight() -> Path | None:
    """The first path remembered is always a save."""
    known = remembered()
    return known[0] if known and rescue.latest(known[0]).is_file() else None


def _newest_first(found: Iterable[Listing | None]) -> list[Listing]:
    return sorted(filter(None, found), key=lambda listing: -listing.modified)


def free_paths(stem: str) -> Iterator[Path]:
    """Paths for a new save in Segue's own folder. One that is yet to be written is taken."""
    paths = folders.numbered(folders.saves(), stem, ".toml")
    return (path for path in paths if not rescue.find(path))


def fights_from(source: Path) -> list[Listing]:
    """The fights that came from an encounter file, latest first."""
    tag, slug = folders.tagged(source), folders.slug(source.stem)
    # Only names that Segue gave: a sync tool's "conflicted copy" is not the fight.
    own_name = re.compile(rf"{re.escape(slug)}-[0-9a-f]{{8}}-[0-9]+(-good-[0-9a-f]{{4}})*")
    named = [
        path for path in folders.saves().glob(f"{slug}-*.toml") if own_name.fullmatch(path.stem)
    ]
    unwritten = takewhile(rescue.find, folders.numbered(folders.saves(), tag, ".toml"))
    # If one of its own saves were passed over, the encounter would begin again.
    own = {path: _describe_or_refuse(path) for path in [*named, *unwritten]}
    others = (describe(path) for path in remembered() if path not in own)
    return [
        listing
        for listing in _newest_first([*own.values(), *others])
        if listing.round is not None and _came_from(listing, source)
    ]


def _came_from(listing: Listing, source: Path) -> bool:
    if not listing.source:  # a save too damaged to say
        return listing.path.stem.startswith(f"{folders.tagged(source)}-")
    was = Path(listing.source)
    try:
        return was == source or was.samefile(source)  # another letter case, on macOS or Windows
    except OSError:
        return was.name == source.name and _has_moved_to(listing, source)


def _has_moved_to(listing: Listing, source: Path) -> bool:
    """The fight's file is gone, and this one of the same name says just what it said."""
    try:
        fight = edits.read_fight(rescue.latest(listing.path))
        system = systems.system_of(fight)
        if fight.room:  # its rooms remember more than any edit could change
            return {fight.room, *fight.rooms} - {OUTSIDE} <= sources.adventure(
                source, system
            ).rooms.keys()
        return sources.edits_to(fight, source, system) is None
    except (Refusal, OSError):
        return False


def fight_from(source: Path, system: str | None) -> Path | None:
    """The unfinished fight that came from an encounter file. An adventure is never finished."""
    for listing in fights_from(source):
        if not system or listing.system in (rule_files.name_of(system), "?"):
            return None if listing.ended and not listing.room else listing.path
    return None


def recent(most: int = 30, with_nearby: bool = True) -> list[Listing]:
    """Fights, latest first; then the encounter files opened before or lying in this folder."""
    nearby = [folders.resolved(path) for path in sorted(Path().glob("*.toml")) if with_nearby]
    paths = dict.fromkeys([*remembered(), *folders.saves().glob("*.toml"), *nearby])
    found = _newest_first(map(describe, paths))
    fights = [listing for listing in found if listing.round is not None]
    encounters = [
        each for each in found if each.round is None and each.path.parent != folders.EXAMPLES
    ]
    return fights[:most] + encounters[:most]
