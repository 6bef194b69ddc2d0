"""The list of fights and encounter files."""

import time
from pathlib import Path

from rules.wording import counted
from saves import folders
from saves.live.catalog import Listing
from tui.reply import Sheet

_UNITS = ((86_400, "day"), (3_600, "hour"), (60, "minute"))


def sheet(found: list[Listing], open_now: Path | None = None, with_paths: bool = False) -> Sheet:
    rows = []
    for number, each in enumerate(found, 1):
        when = "open now" if each.path == open_now else _ago(each.modified)
        what = f"{each.progress} {each.path.name}" if each.round is None else each.progress
        rows.append((str(number), f"{each.name}: {each.system}, {what}, {when}"))
        if with_paths:
            rows.append((" ", folders.shown(each.path)))
    return Sheet("Fights and encounter files", rows or [("", "There are none yet.")])


def _ago(when: float) -> str:
    seconds = time.time() - when
    for size, unit in _UNITS:
        if seconds >= size:
            return f"{counted(int(seconds // size), unit)} ago"
    return "just now"
