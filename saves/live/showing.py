"""Which fight the players are shown. The DM's Segue says, and `following` obeys.

The note has a path a line, in the order of `Showing`'s fields. An empty path is no fight.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from saves.files import Signature, signature
from saves.live import notes

_NOTE = "shown.txt"
_REMEMBERED = 50


class Showing(NamedTuple):
    save: Path | None = None
    early: Path | None = None  # the same, if the DM has asked to show it before its start
    taken_off: Sequence[Path] = ()

    def allows(self, save: Path, has_started: bool) -> bool:
        """Prep is a secret, unless the DM has shown it."""
        return save not in self.taken_off and (has_started or save == self.early)


def read() -> Showing:
    paths = notes.read_paths(_NOTE)
    save, early, *_ = [*paths, None, None]
    return Showing(save, early, paths[2:])


def version() -> Signature | None:
    return signature(notes.path_of(_NOTE))


def show(save: Path, before_the_start: bool = False) -> None:
    others_off = [each for each in read().taken_off if each != save]
    notes.write_paths(_NOTE, [save, save if before_the_start else Path(), *others_off])


def take_off(*saves: Path) -> None:
    """They stay off, however they are played, until they are shown or started again."""
    was = read()
    taken_off = list(dict.fromkeys([*saves, *was.taken_off]))[:_REMEMBERED]
    notes.write_paths(_NOTE, [was.save or saves[0], was.early or Path(), *taken_off])
