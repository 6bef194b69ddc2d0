"""The timeline: a lane for each row of the roster."""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rules.model.timeline import START, Moment, PlacedSlot
from tui.panes import layout
from tui.panes.axis import AXES
from tui.panes.cells import Line, Run, width_of
from tui.panes.display import FightDisplay

_MARKS = {"attack": "●", "off-hand": "○", "spell": "*", "action": "■"}
_STATUS_MARKS = {"held": ("H", "alert"), "lost": ("x", "dim")}
_TITLE_WIDTH = len("─ Timeline round 1 ")
_BLANK: Run = (" ", "")
LEGEND = "─● blow  ○ off-hand  ~* spell  ■ other  H held  x lost  ] ends"
Cells = list[Run]  # one character each


class _Placed(NamedTuple):
    slot: PlacedSlot
    start: int  # the cell where its stroke begins
    mark: int  # the cell where it lands


class Timeline:
    def __init__(self, display: FightDisplay, width: int, scroll: int) -> None:
        self._display, self._width = display, width
        self.axis = AXES[display.clock.axis](display, width, scroll)
        self._edges = self.axis.round_edges()
        self._known_x: dict[Moment, int] = {}  # many lanes share a moment
        self._now = self._x(display.now) if display.round and not display.at_top else -1
        self._ground = [_BLANK] * width  # what every lane is drawn on
        for x in self._edges:
            self._ground[x] = ("│", "frame")
        self._put(self._ground, self._now, ("┊", "mark"))
        self._past: defaultdict[str, list[PlacedSlot]] = defaultdict(list)
        for round_ in dict.fromkeys(round_ for round_, _ in self.axis.moments):
            for slot in display.past_slots.get(round_, ()):
                self._past[slot.lane].append(slot)

    def border(self) -> Line:
        """The pane's top rule, with the rounds named along it."""
        title: list[Run] = [("Timeline", "title"), (f" round {self._rounds_under_title()}", "dim")]
        way_back = "earlier: PgDn" if self.axis.scroll < 0 else "later: PgUp"
        note = [(way_back, "alert")] if self.axis.scroll else []
        rule = layout.border("┬╮", self._width + 2, title, note)
        cells = [(letter, style) for words, style in rule for letter in words]
        for x, round_ in self._edges.items():
            for label in (f" round {round_} ", f" {round_} ", ""):  # the longest that fits
                span = slice(x + 1, x + 2 + len(label))
                meets_next = any(x < other <= x + len(label) for other in self._edges)
                if not meets_next and all(letter == "─" for letter, _ in cells[span]):
                    cells[span] = [("┬", "frame"), *((letter, "dim") for letter in label)]
                    break
        return _runs(cells)

    def _rounds_under_title(self) -> str:
        """No other label fits there, so the title names each round that lies under it."""
        first = self.axis.moments[0][0]
        later = [round_ for x, round_ in self._edges.items() if x < _TITLE_WIDTH]
        return f"{first}-{later[-1]}" if later else str(first)

    def heading(self) -> Line:
        """The counts."""
        axis, cells = self.axis, [(" ", "dim")] * self._width
        labels, now_label = axis.labels, ""
        if self._is_in_view(self._now):
            now_label = axis.labels[self._now // axis.step] or str(self._display.tick)
            labels = axis.labels_beside(self._now, now_label)
        for x in axis.folds():
            cells[x] = ("…", "dim")
        for moment, label in zip(axis.moments, labels, strict=True):
            self._write(cells, axis.x(moment) - len(label) // 2, label or "·", "dim")
        for x in self._edges:
            if cells[x][0] in " …":
                cells[x] = ("│", "dim")
        if now_label:
            self._write(cells, self._now - len(now_label) // 2, now_label, "now")
        return _runs(cells)

    def lane(self, key: str) -> Line:
        cells, placed = self._ground.copy(), self._placed(key)
        side = self._display.style_of(key)
        self._draw_strokes(cells, placed, side)
        marks = [each.mark for each in placed]
        for ends in self._display.effect_ends([key]):
            x = self._x(ends)
            self._put(cells, x - 1 if x in marks else x, ("]", "warn"))
        for slot, _, x in placed:
            mark, style = _STATUS_MARKS.get(slot.status) or (_MARKS[slot.kind], _style(slot, side))
            self._put(cells, x, (mark, "now" if slot is self._display.current else style))
        self._point_ahead(cells, placed, side)
        if key in self._display.die_by_lane and not self.axis.scroll:
            self._put(cells, self._now + 2, ("?", "owed"))
        return _runs(cells)

    def _draw_strokes(self, cells: Cells, placed: list[_Placed], side: str) -> None:
        for slot, start, mark in placed:
            low, high = max(0, start), min(mark, self._width)
            if high > low:
                stroke = "~" if slot.kind == "spell" else "─"
                cells[low:high] = [(stroke, _style(slot, side))] * (high - low)
        if self._is_in_view(self._now) and cells[self._now][0] == "─":
            cells[self._now] = ("┼", cells[self._now][1])

    def _point_ahead(self, cells: Cells, placed: list[_Placed], side: str) -> None:
        """If the lane's next slot is past the window, say where it is."""
        due = next((each for each in placed if each.slot.status == "due"), None)
        if due and due.mark >= self._width:
            clock, slot = self._display.clock, due.slot
            round_ = clock.round_to_name(slot.moment, self._display.now[0])
            where = f"r{round_}" if round_ else clock.at(slot.tick)
            self._write(cells, self._width, f"→{where}", _style(slot, side))

    def captions(self, key: str) -> Line:
        """Each coming slot's action, ending under its mark."""
        cells, first_free = self._ground.copy(), 0
        for slot, _, mark in self._placed(key):
            words = slot.label
            start = max(first_free, mark + 1 - len(words))
            fits = start <= mark and start + len(words) <= self._width
            if fits and width_of(words) == len(words) and slot.status not in ("done", "lost"):
                self._write(cells, start, words, "dim")
                first_free = start + len(words) + 1
        return _runs(cells)

    def empty_row(self) -> Line:
        return _runs([_BLANK if style == "mark" else (c, style) for c, style in self._ground])

    def _placed(self, key: str) -> list[_Placed]:
        slots = (*self._past[key], *self._display.slots_by_lane[key])
        placed: list[_Placed] = []
        for slot in sorted(slots, key=lambda each: each.moment):
            if wind_up := self._display.clock.wind_up_of(slot):
                start = self._x(wind_up)
            elif placed and placed[-1].slot.round == slot.round:
                start = placed[-1].mark + 1
            else:
                start = self._top_of(min(slot.round, slot.sequence))  # so longer is later
            placed.append(_Placed(slot, start, self._x(slot.moment)))
        return placed

    def _top_of(self, round_: int) -> int:
        x = self._x((round_, START))
        return x - max(0, self.axis.step - 3) if x < self._width else x

    def _x(self, moment: Moment) -> int:
        if moment not in self._known_x:
            beyond = self.axis.is_beyond(moment)
            self._known_x[moment] = self._width if beyond else self.axis.x(moment)
        return self._known_x[moment]

    def _is_in_view(self, x: int) -> bool:
        return 0 <= x < self._width

    def _put(self, cells: Cells, x: int, cell: Run) -> None:
        if 0 <= x < self._width:
            cells[x] = cell

    def _write(self, cells: Cells, x: int, words: str, style: str) -> None:
        """As near to `x` as the words fit."""
        x = max(0, min(x, self._width - len(words)))
        cells[x : x + len(words)] = [(letter, style) for letter in words]


def _runs(cells: Cells) -> Line:
    return _joined(tuple(cells))


@lru_cache(maxsize=256)  # most lanes are the same from one step to the next
def _joined(cells: Line) -> Line:
    by_style = groupby(cells, itemgetter(1))
    return tuple(("".join(map(itemgetter(0), alike)), style) for style, alike in by_style)


def _style(slot: PlacedSlot, side: str) -> str:
    if slot.status in ("done", "lost"):
        return "dim"
    return "spell" if slot.kind == "spell" else side
