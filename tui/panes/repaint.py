"""What must be sent to a terminal to turn one screenful into the next."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

from tui.panes.cells import Line, width_of
from tui.panes.layout import Pane
from tui.panes.themes import PLAIN

Row = list[tuple[int, Line]]  # a line of each pane on it, with the cell where that begins
_WORTH_ERASING = 12  # spaces; fewer are shorter than the codes that erase them


class Change(NamedTuple):
    x: int
    y: int
    runs: Line


def rows_of(panes: Iterable[Pane]) -> list[Row]:
    rows: list[Row] = []
    for box, lines in sorted(panes, key=lambda pane: pane.box.x):
        rows += [[] for _ in range(box.y + len(lines) - len(rows))]
        for y, line in enumerate(lines, box.y):
            rows[y].append((box.x, line))
    return rows


def whole(rows: list[Row]) -> list[Change]:
    return [Change(x, y, line) for y, row in enumerate(rows) for x, line in row]


def changes(old: list[Row], new: list[Row]) -> list[Change]:
    found = []
    for y, (was, row) in enumerate(zip(old, new, strict=True)):
        if was == row:
            continue
        if [x for x, _ in was] != [x for x, _ in row]:  # the panes have moved
            was, row = _in_one_piece(was), _in_one_piece(row)
        for (_, before), (x, line) in zip(was, row, strict=True):
            if before != line:
                skipped, runs = changed_part(before, line)
                found.append(Change(x + skipped, y, runs))
    return found


def _in_one_piece(row: Row) -> Row:
    return [(0, tuple(run for _, line in row for run in line))]


@lru_cache(maxsize=1024)  # the same rows follow each other, round after round
def changed_part(old: Line, new: Line) -> tuple[int, Line]:
    """Where two lines of one width first differ, and the new runs as far as they last do."""
    first, shorter = 0, min(len(old), len(new))
    while first < shorter - 1 and old[first] == new[first]:
        first += 1
    last = 1
    while first + last < shorter and old[-last] == new[-last]:
        last += 1
    skipped = "".join([text for text, _ in new[:first]])
    was, runs = list(old[first : len(old) - last + 1]), list(new[first : len(new) - last + 1])
    if was[0][1] == runs[0][1]:
        alike = _shared_start(was[0][0], runs[0][0])
        skipped += runs[0][0][:alike]
        was[0], runs[0] = (was[0][0][alike:], was[0][1]), (runs[0][0][alike:], runs[0][1])
    if was[-1][1] == runs[-1][1]:
        text, style = runs[-1]
        runs[-1] = text[: len(text) - _shared_start(was[-1][0][::-1], text[::-1])], style
    return width_of(skipped), tuple(runs)


@lru_cache(maxsize=4096)  # the same names and blanks take each other's places again and again
def _shared_start(one: str, other: str) -> int:
    """In characters. A letter with marks on it is sent again whole, so only plain text counts."""
    if one.startswith(other):
        shared = other
    elif other.startswith(one):
        shared = one
    else:
        shared = commonprefix((one, other))
    is_plain = (one + other).isascii() or width_of(one + other) == len(one + other)
    return len(shared) if is_plain else 0


def as_escapes(found: list[Change], codes: Mapping[str, str]) -> str:
    """`codes` has the escape code that selects each style."""
    parts, current = [], None
    for x, y, runs in found:
        parts.append(f"\x1b[{y + 1};{x + 1}H")
        for text, style in runs:
            if text and codes[style] != current:
                current = codes[style]
                parts.append(current)
            if current == PLAIN and text.endswith(" " * _WORTH_ERASING):
                words = text.rstrip(" ")
                blank = len(text) - len(words)
                text = f"{words}\x1b[{blank}X\x1b[{blank}C"
            parts.append(text)
    return "".join(parts) + PLAIN
