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
    tall: bool  # there is room for a line of captions under each lane

    @property
    def lanes(self) -> int:
        return (self.roster.height - 2) // (1 + self.tall)


@lru_cache(maxsize=8)
def arrange(width: int, height: int, lanes: int, for_players: bool = False) -> Layout:
    dice = 2 if for_players else 4 if height < 30 else 5
    room = height - dice - 4  # less the header, two borders and the row of headings
    least_below = min(2 + max(0, height - 24) // 2, 14)
    captions = 2 * lanes <= room - least_below
    rows = min(max(lanes * (1 + captions), room // 2), room - least_below)
    left = min(width * 11 // 20, 44 + max(0, width - 80) * 3 // 10, 76)
    below, tall = rows + 3, room - rows + 1
    if for_players and width < SMALLEST[0]:
        left = width * 2 // 3
    roomy = not for_players and width >= _CARD_FROM[0] and height >= _CARD_FROM[1]
    card = min(width // 3, 64) if roomy else 0
    coming = min(left, width * 3 // 10 + 2) if roomy else width if for_players else left
    return Layout(
        header=Box(0, 0, width, 1),
        roster=Box(0, 1, left, rows + 2),
        timeline=Box(left, 1, width - left, rows + 2),
        upnext=Box(0, below, coming, tall),
        log=None if for_players else Box(coming, below, width - coming - card, tall),
        card=Box(width - card, below, card, tall) if card else None,
        sheet=Box(0, 1, width, height - dice - 1),
        dice=Box(0, height - dice, width, dice),
        tall=captions,
    )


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
    side: Line = (("│", "frame"),)
    right, inner = side * closed, box.width - 1 - closed
    lines = [top, *(side + line(row, inner) + right for row in islice(rows, box.height - 1))]
    return lines + [side + line((), inner) + right] * (box.height - len(lines))


def titled(text: str) -> list[Run]:
    return [(text, "title")]


def notice(text: str, width: int, height: int) -> Pane:
    """A screen with nothing else on it."""
    lines = [*wrap(text, max(width, 2)), *[""] * height][:height]
    return Pane(Box(0, 0, width, height), [line([(each, "alert")], width) for each in lines])


def too_small(width: int, height: int, least: tuple[int, int]) -> Pane | None:
    text = f"This terminal is too small: {width}x{height}. Segue needs {least[0]}x{least[1]}."
    return notice(text, width, height) if width < least[0] or height < least[1] else None
