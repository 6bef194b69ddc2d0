"""The roster, the timeline and Up next: the panes that the DM and the players both see."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.model.fight import Fight
from rules.model.timeline import Lane
from tui.panes import roster, upnext
from tui.panes.display import FightDisplay
from tui.panes.layout import Box, Layout, Pane, border, framed, titled
from tui.panes.timeline import Timeline

T = TypeVar("T")


@dataclass
class Scrolling:
    """How far each pane is scrolled. No command depends on it."""

    timeline: int = 0  # half windows from now
    roster: int = 0  # the first lane shown
    roster_by_hand: bool = False
    log: int = 0  # lines back from the end
    sheet: int | None = None  # the first line shown
    page: int = 10  # lines that a key scrolls; set by the layout


class SharedPanes:
    def __init__(self) -> None:
        self.display = FightDisplay(Fight())
        self._memo: dict[str, tuple[Hashable, Any]] = {}
        self._visible: list[Lane] = []
        self._listed = 0
        self._columns: tuple[Fight, int, roster.Columns] | None = None

    def set(self, fight: Fight) -> None:
        if fight is not self.display.fight:
            self.display, self._memo = FightDisplay(fight), {}

    def kept(self, name: str, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave last time, unless the fight or the key has changed since."""
        if name not in self._memo or self._memo[name][0] != key:
            self._memo[name] = key, make()
        made: T = self._memo[name][1]
        return made

    def lane_at(self, boxes: Layout, y: int) -> Lane | None:
        row = (y - boxes.roster.y - 2) // (1 + boxes.tall)
        return self._visible[row] if 0 <= row < len(self._visible) else None

    def panes(self, boxes: Layout, view: Scrolling, named: tuple[str, ...] = ()) -> dict[str, Pane]:
        """`named` are the keys of lanes to point out."""
        self._visible = self._lanes_in_view(view, boxes.lanes, named)
        shown = (boxes, view.roster, tuple(lane.key for lane in self._visible))
        timeline, view.timeline = self.kept(
            "timeline", (shown, view.timeline), lambda: self._timeline(boxes, view.timeline)
        )
        return {
            "roster": self.kept("roster", (shown, named), lambda: self._roster(boxes, view, named)),
            "timeline": timeline,
            "upnext": self.kept("upnext", boxes, lambda: self._upnext(boxes.upnext, not boxes.log)),
        }

    def _lanes_in_view(self, view: Scrolling, rows: int, named: tuple[str, ...]) -> list[Lane]:
        """A page of lanes. Whoever has the turn takes its last row when the page lacks them.

        In a horde the page stays put, since following the turn would replace it at every step.
        """
        display = self.display
        lanes, active = display.lanes, display.active
        if len(lanes) > rows:
            lanes = display.crowded(named)
        self._listed = len(lanes)
        follows = active and not view.roster_by_hand and len(lanes) <= 2 * rows
        wanted = named[0] if named else active.key if active and follows else None
        if wanted and len(lanes) > rows:
            place = [lane.key for lane in lanes].index(wanted)
            if not 0 <= place - view.roster < rows - bool(named):
                view.roster = 0 if place < rows - 1 else place - rows // 2
        pinned = bool(active) and (view.roster_by_hand or bool(named) or not follows)
        view.roster = max(0, min(view.roster, len(lanes) - rows + (pinned and len(lanes) > rows)))
        page = lanes[view.roster : view.roster + rows]
        if active and not any(lane is active for lane in page):
            page[rows - 1 :] = [active]
        return page

    def _roster(self, boxes: Layout, view: Scrolling, named: tuple[str, ...]) -> Pane:
        display, box, first = self.display, boxes.roster, view.roster
        fight, known = display.fight, self._columns
        if not (known and known[0].combatants is fight.combatants and known[1] == box.width):
            known = self._columns = fight, box.width, roster.columns(fight, box.width)
        columns, many = known[2], self._listed
        note = f"{first + 1}-{min(first + boxes.lanes, many)} of {many}" * (many > boxes.lanes)
        if dead := len(display.lanes) - many:
            note += f"{', and ' * bool(note)}{dead} dead"
        top = border("╭", box.width, titled("Roster"), [(note, "dim")] if note else ())
        rows = [roster.heading(columns)]
        for lane in self._visible:
            rows.append(roster.row(display, lane, columns, lane.key in named))
            rows += [roster.caption(display, lane, columns)] if boxes.tall else []
        return Pane(box, framed(box, top, rows, closed=False))

    def _timeline(self, boxes: Layout, scroll: int) -> tuple[Pane, int]:
        box = boxes.timeline
        timeline = Timeline(self.display, box.width - 2, scroll)
        rows = [timeline.heading()]
        for lane in self._visible:
            rows.append(timeline.lane(lane))
            rows += [timeline.captions(lane)] if boxes.tall else []
        rows += [timeline.empty()] * (box.height - len(rows))
        return Pane(box, framed(box, timeline.border(), rows, closed=True)), timeline.axis.scroll

    def _upnext(self, box: Box, closed: bool) -> Pane:
        rows = upnext.rows(self.display, box.width - 1 - closed, box.height - 1)
        top = border("├" + "┤" * closed, box.width, titled("Up next"))
        return Pane(box, framed(box, top, rows, closed))
