"""The history beside a save: one JSON record a line, and only ever added to.

The first line gives the version and the fight as it began. Steps, undos and marks follow.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.store import History, Move, Step, replayed
from saves import files
from saves.format import upgrade
from saves.format.decoding import Saved


@dataclass(frozen=True)
class Mark:
    """The save with this stamp holds the fight as the records up to here leave it."""

    stamp: str


class _OnDisk(NamedTuple):
    """The file as it was last read or written."""

    path: Path
    records: int
    size: int


JournalRecord = Move | Mark
_RECORD = msgspec.json.Decoder(JournalRecord)
_LINES = msgspec.json.Encoder()


def path_for(save: Path) -> Path:
    return save.with_name(f"{save.name}.history")


class Journal:
    def __init__(self, origin: bytes, records: Iterable[JournalRecord] = ()) -> None:
        self.origin = origin  # the fight before the first record, as JSON
        self.records = list(records)
        self.was_upgraded = False
        self._on_disk: _OnDisk | None = None

    @classmethod
    def beginning_with(cls, fight: Fight) -> "Journal":
        return cls(msgspec.json.encode(fight))

    @classmethod
    def read(cls, save: Path) -> "Journal | None":
        """As much of the history as is whole, in the current format; None if there is none."""
        path = path_for(save)
        with files.about(path):  # a history that is taken for missing gets written over
            content = files.read_if_there(path) or b""
        try:
            first, *lines, torn = content.split(b"\n")
            origin, records, is_current = _up_to_date(first, lines)
        except (RecursionError, *upgrade.DAMAGE):
            return None
        journal = cls(origin)
        journal.was_upgraded = not is_current
        with suppress(RecursionError, Refusal, *upgrade.DAMAGE):
            for line in records:
                journal.records.append(_RECORD.decode(line))
            if not torn and is_current:  # an older history is written again, whole
                journal._on_disk = _OnDisk(path, len(lines), len(content))
        return journal

    def history(self, upto: int | None = None) -> History:
        return History(record for record in self.records[:upto] if not isinstance(record, Mark))

    def fight(self, upto: int | None = None) -> Fight | None:
        """The fight after this many records, or after all; None if they are damaged."""
        try:
            return replayed(msgspec.json.decode(self.origin, type=Fight), self.history(upto).done)
        except (ValueError, Refusal):
            return None

    def place_of(self, stamp: str) -> int | None:
        """How many records there were when a save with this stamp was last written."""
        latest_first = reversed(range(len(self.records)))
        return next((place for place in latest_first if self.records[place] == Mark(stamp)), None)

    def saved_as(self, stamp: str) -> Saved | None:
        """What the save with this stamp held when Segue wrote it."""
        place = self.place_of(stamp)
        fight = None if place is None else self.fight(place)
        return Saved(fight, stamp, edited=False) if fight else None

    def last_stamp(self) -> str:
        marks = (record for record in reversed(self.records) if isinstance(record, Mark))
        return next((mark.stamp for mark in marks), "")

    def ends_with(self, stamp: str) -> bool:
        """Whether nothing has happened since the save with this stamp was written."""
        return self.records[-1:] == [Mark(stamp)]

    def write(self, save: Path, sync: bool = True) -> None:
        """Add what is new. A file that is not as it was left is written again, whole."""
        path, many, known = path_for(save), len(self.records), self._on_disk
        if known and known.path == path and path.exists() and path.stat().st_size == known.size:
            content = _LINES.encode_lines(self.records[known.records : many])
            files.append(path, content, sync)
            self._on_disk = _OnDisk(path, many, known.size + len(content))
        else:
            first = {**upgrade.CURRENT.as_table, "fight": msgspec.Raw(self.origin)}
            content = _LINES.encode_lines([first, *self.records[:many]])
            files.write(path, content)
            self._on_disk = _OnDisk(path, many, len(content))


def _up_to_date(first: bytes, lines: list[bytes]) -> tuple[bytes, Iterator[bytes], bool]:
    """The first fight and the lines after it in the current format, and whether they were in it."""
    heading = msgspec.json.decode(first)
    if upgrade.version_in(heading) == upgrade.CURRENT:
        return msgspec.json.encode(heading["fight"]), iter(lines), True
    upgraded = upgrade.history(heading, lines)
    return next(upgraded), upgraded, False


def stamps_brought_in(records: Iterable[JournalRecord]) -> set[str]:
    """Those of all who came from the party's record in these steps."""
    stamps: set[str] = set()
    for step in records:
        if isinstance(step, Step):
            with suppress(*upgrade.DAMAGE):
                members = (new for *_, new in msgspec.json.decode(step.patch)["party"] if new)
                stamps.update(member.get("stamp", "") for member in members)
    return stamps
