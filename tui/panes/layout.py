"""Where each pane goes, and the frame around it. Lanes have first claim on the height."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tui.panes.cells import Line, Run, length, line, wrap

SMALLEST, SMALLEST_FOR_PLAYERS = (60, 16), (38, 10)
_CARD_FROM = (110, 30)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def inner_width(self, closed: bool) -> int:
        """Less its left border and, if it is `closed`, its right one."""
        return self.width - 2 if closed else self.width - 1


class Pane(NamedTuple):
    box: Box
    lines: list[Line]


class Layout(NamedTuple):
    """A pane's box includes its top and left borders, and the right one at the screen's edge."""

    header: Box
    roster: Box
    timeline: Box
    upnext: Box
    log: Box | None
    card: Box | None
    sheet: Box  # covers all of the above but the header
    dice: Box
    has_captions: bool  # there is room for a second line under each lane

    @property
    def rows_a_lane(self) -> int:
        return 2 if self.has_captions else 1

    @property
    def lanes(self) -> int:
        """How many fit."""
        return (self.roster.height - 2) // self.rows_a_lane


@lru_cache(maxsize=8)
def arrange(width: int, height: int, lanes: int, for_players: bool = False) -> Layout:
    foot = 2 if for_players else 4 if height < 30 else 5
    room = height - foot - 4  # less the header, two borders and the row of headings
    most_rows = room - min(2 + max(0, height - 24) // 2, 14)  # the rest is for Up next and the log
    has_captions = 2 * lanes <= most_rows
    rows = min(max(2 * lanes if has_captions else lanes, room // 2), most_rows)
    lower_y, lower_height = rows + 3, room - rows + 1
    roster, upnext, card = _widths(width, height, for_players)
    log = width - upnext - card
    return Layout(
        header=Box(0, 0, width, 1),
        roster=Box(0, 1, roster, rows + 2),
        timeline=Box(roster, 1, width - roster, rows + 2),
        upnext=Box(0, lower_y, upnext, lower_height),
        log=Box(upnext, lower_y, log, lower_height) if log else None,
        card=Box(width - card, lower_y, card, lower_height) if card else None,
        sheet=Box(0, 1, width, height - foot - 1),
        dice=Box(0, height - foot, width, foot),
        has_captions=has_captions,
    )


def _widths(width: int, height: int, for_players: bool) -> tuple[int, int, int]:
    """Of the roster, Up next and the card."""
    roster = min(width * 11 // 20, 44 + max(0, width - 80) * 3 // 10, 76)
    if for_players:
        return width * 2 // 3 if width < SMALLEST[0] else roster, width, 0
    if width < _CARD_FROM[0] or height < _CARD_FROM[1]:
        return roster, roster, 0
    return roster, min(roster, width * 3 // 10 + 2), min(width // 3, 64)


def border(corners: str, width: int, title: Sequence[Run], note: Sequence[Run] = ()) -> Line:
    """A rule with a title at its left, and a note at its right if there is room."""
    start: list[Run] = [(corners[0] + "─", "frame"), (" ", ""), *title, (" ", "")]
    end: list[Run] = [(" ", ""), *note, (" ", ""), ("─", "frame")] if note else []
    inner = width - len(corners) + 1
    if length(start) + length(end) > inner:
        end = []
    rule = line(start, inner - length(end), ("─", "frame"))
    return line([*rule, *end, (corners[1:], "frame")], width)


def framed(box: Box, top: Line, rows: Iterable[Iterable[Run]], closed: bool) -> list[Line]:
    """The border, then the rows between their side rules, filled out to the box."""
    shown = [tuple(row) for row in islice(rows, box.height - 1)]
    shown += [()] * (box.height - 1 - len(shown))
    width = box.inner_width(closed)
    return [top, *(_between_rules(row, width, closed) for row in shown)]


@lru_cache(maxsize=512)  # most rows are the same from one step to the next
def _between_rules(row: Line, width: int, closed: bool) -> Line:
    rule = ("│", "frame")
    return (rule, *line(row, width), rule) if closed else (rule, *line(row, width))


def titled(text: str) -> list[Run]:
    return [(text, "title")]


def notice(text: str, width: int, height: int) -> Pane:
    """A screen with nothing else on it."""
    lines = [*wrap(text, max(width, 2)), *[""] * height][:height]
    return Pane(Box(0, 0, width, height), [line([(each, "alert")], width) for each in lines])


def too_small(width: int, height: int, least: tuple[int, int]) -> Pane | None:
    """A notice that the terminal is too small; None if it is large enough."""
    if width >= least[0] and height >= least[1]:
        return None
    text = f"This terminal is too small: {width}x{height}. Segue needs {least[0]}x{least[1]}."
    return notice(text, width, height)
