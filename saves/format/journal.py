"""The history beside a save: one JSON record a line, and only ever added to."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.store import History, Move, replayed
from saves import files
from saves.format.decoding import Saved


@dataclass(frozen=True)
class Mark:
    """The save with this stamp holds the fight as the records up to here leave it."""

    stamp: str


Record = Move | Mark
_RECORD = msgspec.json.Decoder(Record)
_LINES = msgspec.json.Encoder()


def path_for(save: Path) -> Path:
    return save.with_name(f"{save.name}.history")


class Journal:
    def __init__(self, origin: bytes, records: list[Record] | None = None) -> None:
        self.origin = origin  # the fight before the first record, as JSON
        self.records = records or []
        self._on_disk: tuple[Path, int, int] | None = None  # where, how many records, what size

    @classmethod
    def beginning_with(cls, fight: Fight) -> "Journal":
        return cls(msgspec.json.encode(fight))

    @classmethod
    def read(cls, save: Path) -> "Journal | None":
        """As much of the history as is whole; None if there is none."""
        path = path_for(save)
        try:
            *lines, torn = path.read_bytes().split(b"\n")
        except OSError:
            return None
        if not lines:
            return None
        journal = cls(lines[0])
        with suppress(ValueError, RecursionError):
            for line in lines[1:]:
                journal.records.append(_RECORD.decode(line))
            if not torn:
                journal._on_disk = path, len(journal.records), sum(map(len, lines)) + len(lines)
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
        places = range(len(self.records) - 1, -1, -1)
        return next((i for i in places if self.records[i] == Mark(stamp)), None)

    def saved_as(self, stamp: str) -> Saved | None:
        place = self.place_of(stamp)
        fight = None if place is None else self.fight(place)
        return Saved(fight, stamp, edited=False) if fight else None

    def last_stamp(self) -> str:
        return next((r.stamp for r in reversed(self.records) if isinstance(r, Mark)), "")

    def write(self, save: Path, sync: bool = True) -> None:
        """Add what is new. A file that is not as it was left is written again, whole."""
        path, many = path_for(save), len(self.records)
        where, written, size = self._on_disk or (None, 0, 0)
        if where == path and path.exists() and path.stat().st_size == size:
            content = _LINES.encode_lines(self.records[written:many])
            with path.open("ab") as file:
                file.write(content)
                if content and sync:
                    file.flush()
                    os.fsync(file.fileno())
        else:
            size, content = 0, self.origin + b"\n" + _LINES.encode_lines(self.records[:many])
            files.write(path, content)
        self._on_disk = path, many, size + len(content)
