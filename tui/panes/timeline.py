"""The timeline: a lane for each row of the roster."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from rules.model.timeline import SEGMENTS_A_ROUND, START, Lane, Moment, Slot
from rules.queries.order import at_top
from tui.panes.axis import Axis, axis, edge_of
from tui.panes.cells import Line, Run, width_of
from tui.panes.display import FightDisplay
from tui.panes.layout import border

_MARKS = {"attack": "●", "off-hand": "○", "spell": "*", "action": "■"}
_STATUS_MARKS = {"held": ("H", "alert"), "lost": ("x", "dim")}
_TITLE = len("─ Timeline round 1 ")
_BLANK: Run = (" ", "")
LEGEND = "─● blow  ○ off-hand  ~* spell  ■ other  H held  x lost  ] ends"


def _runs(cells: list[Run]) -> list[Run]:
    return [("".join(map(itemgetter(0), g)), style) for style, g in groupby(cells, itemgetter(1))]


class Timeline:
    def __init__(self, display: FightDisplay, width: int, scroll: int) -> None:
        self.display, self.width = display, width
        self.axis: Axis = axis(display, width, scroll)
        fight, moments = display.fight, self.axis.moments
        self.edges = self.axis.edges()
        self.now = self._x(fight.now) if fight.round and not at_top(fight) else -1
        self.ground = [_BLANK] * width
        for x in self.edges:
            self.ground[x] = ("│", "frame")
        self._put(self.ground, self.now, ("┊", "mark"))
        self.past: defaultdict[str, list[Slot]] = defaultdict(list)
        for round_ in dict.fromkeys(round_ for round_, _ in moments):
            for slot in fight.past.get(round_, ()):
                self.past[slot.lane].append(slot)

    def _x(self, moment: Moment) -> int:
        if self.display.system.clock.axis == "even":
            moment = (self.display.system.clock.round_of(moment[1], 1), moment[1])
        if self.axis.moments and edge_of(moment) > self.axis.moments[-1]:
            return self.width
        return self.axis.x(edge_of(moment))

    def _put(self, cells: list[Run], x: int, cell: Run) -> None:
        if 0 <= x < self.width:
            cells[x] = cell

    def _write(self, cells: list[Run], x: int, text: str, style: str) -> None:
        x = max(0, min(x, self.width - len(text)))
        cells[x : x + len(text)] = [(letter, style) for letter in text]

    def border(self) -> Line:
        """The pane's top rule, with the rounds named along it."""
        # No other label fits under the title, so it names each round that lies there.
        under = [self.axis.moments[0][0], *(r for x, r in self.edges.items() if x < _TITLE)]
        first = f" round {'-'.join(map(str, dict.fromkeys((under[0], under[-1]))))}"
        away = self.axis.scroll and ("earlier: PgDn" if self.axis.scroll < 0 else "later: PgUp")
        title: list[Run] = [("Timeline", "title"), (first, "dim")]
        rule = border("┬╮", self.width + 2, title, [(away, "alert")] if away else ())
        cells = [(letter, style) for text, style in rule for letter in text]
        for x, round_ in self.edges.items():
            for label in (f"┬ round {round_} ", f"┬ {round_} ", "┬"):
                span = slice(x + 1, x + 1 + len(label))
                alone = not any(x < other < x + len(label) for other in self.edges)
                if alone and all(letter == "─" for letter, _ in cells[span]):
                    cells[span] = [("┬", "frame"), *((letter, "dim") for letter in label[1:])]
                    break
        return tuple(_runs(cells))

    def heading(self) -> list[Run]:
        """The counts. A countdown marks each stretch that it has folded away."""
        cells, axis_, running = (
            [(" ", "dim")] * self.width,
            self.axis,
            (self.display.system.clock.axis == "even"),
        )
        now = axis_.labels[self.now // axis_.step] if 0 <= self.now < self.width else None
        now = str(self.display.fight.tick) if now == "" else now
        for i, (moment, label) in enumerate(zip(axis_.moments, axis_.labels, strict=True)):
            x = axis_.x(moment)
            if i and not running and moment[1] - axis_.moments[i - 1][1] > 1 and label[0] != "-":
                cells[i * axis_.step] = ("…", "dim")
            if running and now and abs(x - self.now) <= len(now):
                label = ""  # it would run into the current count
            self._write(cells, x - len(label) // 2, label or "·", "dim")
        for x in self.edges:
            if cells[x][0] in " …":
                cells[x] = ("│", "dim")
        if now:
            self._write(cells, self.now - len(now) // 2, now, "now")
        return _runs(cells)

    def lane(self, lane: Lane) -> list[Run]:
        display, cells = self.display, self.ground.copy()
        side = display.side(lane.key)
        placed = list(self._placed(lane))
        for slot, start, x in placed:
            stroke = ("~" if slot.kind == "spell" else "─", self._style(slot, side))
            low, high = max(0, start), min(x, self.width)
            if high > low:
                cells[low:high] = [stroke] * (high - low)
        if 0 <= self.now < self.width and cells[self.now][0] == "─":
            cells[self.now] = ("┼", cells[self.now][1])
        for handle in lane.members[:40]:
            for effect in display.fight.combatants[handle].effects:
                if effect.ends:
                    x = self._x(effect.ends)
                    self._put(cells, x - any(x == at for _, _, at in placed), ("]", "warn"))
        for slot, _, x in placed:
            mark = _STATUS_MARKS.get(slot.status) or (_MARKS[slot.kind], self._style(slot, side))
            self._put(cells, x, (mark[0], "now") if slot is display.current else mark)
        due = [(slot, x) for slot, _, x in placed if slot.status == "due"]
        if due and due[0][1] >= self.width:
            slot = due[0][0]
            here = (display.system.clock.axis == "even") or slot.round == display.fight.now[0]
            where = display.system.clock.at(slot.tick) if here else f"r{slot.round}"
            self._write(cells, self.width, f"→{where}", self._style(slot, side))
        if lane.key in display.dice and not self.axis.scroll:
            self._put(cells, self.now + 2, ("?", "owed"))
        return _runs(cells)

    def empty(self) -> list[Run]:
        return _runs([_BLANK if style == "mark" else (text, style) for text, style in self.ground])

    def captions(self, lane: Lane) -> list[Run]:
        """Each coming slot's action, ending under its mark."""
        cells, free = self.ground.copy(), 0
        for slot, _, x in self._placed(lane):
            words = slot.label.partition(",")[0]
            start = max(free, x + 1 - len(words))
            fits = start <= x and start + len(words) <= self.width and width_of(words) == len(words)
            if fits and slot.status not in ("done", "lost"):
                self._write(cells, start, words, "dim")
                free = start + len(words) + 1
        return _runs(cells)

    def _placed(self, lane: Lane) -> Iterator[tuple[Slot, int, int]]:
        """Each slot, with the cells where its stroke begins and where its mark falls."""
        before: Slot | None = None
        slots = (*self.past[lane.key], *self.display.slots[lane.key])
        for slot in sorted(slots, key=lambda each: each.moment):
            x = self._x(slot.moment)
            if (
                slot.starts is not None
                and slot.starts < 1
                and self.display.system.clock.axis != "even"
            ):
                start = self._x((slot.round - 1, slot.starts + SEGMENTS_A_ROUND))
            elif slot.starts is not None:
                start = self._x((slot.round, slot.starts))
            elif before and before.round == slot.round:
                start = self._x(before.moment) + 1
            else:
                # With no wind-up, the stroke runs from the top of the round: longer is later.
                start = self._x((min(slot.round, slot.sequence), START))
                start -= max(0, self.axis.step - 3) * (start < self.width)
            yield slot, start, x
            before = slot

    @staticmethod
    def _style(slot: Slot, side: str) -> str:
        if slot.status in ("done", "lost"):
            return "dim"
        return "spell" if slot.kind == "spell" else side
