"""A whole adventure. Its creatures are read only as a room is asked for."""

from functools import lru_cache
from pathlib import Path

from rules import limits, systems
from rules.model.encounter import OwnRule
from rules.parsing import text
from rules.refusal import Refusal
from rules.systems.system import System
from saves import files
from saves.library import own_files
from saves.library.adventures import occupants, outline, pages
from saves.library.adventures.cast import Cast
from saves.library.adventures.occupants import Occupants
from saves.library.adventures.passage import Passage
from saves.library.statblocks import cleaning


class Adventure:
    def __init__(self, content: str, stem: str, system: System) -> None:
        self.system, self.cast = system, Cast(system)
        self.rooms: dict[str, Passage] = {}  # by id
        self._occupants: dict[str, Occupants] = {}
        lines = pages.lines_of(content)
        for place, part in enumerate(outline.parts_of(lines)):
            self.cast.passages.append(Passage(place, part, system, self.cast.is_standard))
            if part.is_room:
                self._add_room(self.cast.passages[-1])
        if not self.rooms:
            raise Refusal(
                "it has no keyed rooms. Segue looked for lines that begin with a key, such as "
                "12. Title, **Room 12:** or ## 1A. Title, outside lists of rumours and tables.",
                "For a file of stat blocks, type import FILE in a fight.",
            )
        first = next(line for line in lines if line.text.strip())
        is_titled = first.level == 1 and "_" not in first.text  # with those, it is a file's name
        self.title = text.tidy(cleaning.plain(first.text) if is_titled else stem)[: limits.NAME]

    def _add_room(self, room: Passage) -> None:
        if len(room.written) > limits.ROOM:
            raise Refusal(f"room {room.key} has more than {limits.ROOM:,} characters, the limit.")
        name = room.key or room.title.casefold()
        names = (name, f"{name}, {room.part.section}", f"{name}, {len(self.rooms)}")
        room.id = next(each for each in names if each not in self.rooms)
        self.rooms[room.id] = room

    def who_is_in(self, room: Passage) -> Occupants:
        if room.id not in self._occupants:
            self._occupants[room.id] = occupants.of(room, self.cast)
        return self._occupants[room.id]


def load(path: Path, system: System) -> Adventure:
    with files.about(path):
        as_of = files.signature(path), own_files.index("monster")
        return _load(path, system.name, system.own_rule, as_of)


@lru_cache(maxsize=2)
def _load(path: Path, system: str, rule: OwnRule | None, _as_of: object) -> Adventure:
    if path.stat().st_size > limits.ADVENTURE:
        raise Refusal(f"an adventure may hold {limits.ADVENTURE // 10**6} MB of text.")
    return Adventure(files.read_text(path), path.stem, systems.made(system, rule))
