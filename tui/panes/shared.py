"""The roster, the timeline and Up next: the panes that the DM and the players both see."""

from dataclasses import dataclass

from tui.panes import roster, upnext
from tui.panes.display import FightDisplay, RosterWidths
from tui.panes.layout import Layout, Pane, border, framed, titled
from tui.panes.memo import Memo
from tui.panes.timeline import Timeline


@dataclass
class Scrolling:
    """How far each pane is scrolled. No command depends on it."""

    timeline: int = 0  # half windows from now
    roster: int = 0  # the first lane shown
    roster_by_hand: bool = False  # so it does not follow the turn
    log: int = 0  # lines back from the end
    sheet: int | None = None  # the first line shown; None for where the sheet opens
    page: int = 10  # lines that a key scrolls; set by the layout


class SharedPanes:
    def __init__(self) -> None:
        self._memo = Memo()
        self._display: FightDisplay | None = None
        self._visible: list[str] = []  # the keys of the lanes on the screen
        self._widths: tuple[object, RosterWidths] | None = None  # with the roster they are for

    def lane_at(self, boxes: Layout, y: int) -> str | None:
        """The key of the lane on this row of the screen."""
        row = (y - boxes.roster.y - 2) // boxes.rows_a_lane
        return self._visible[row] if 0 <= row < len(self._visible) else None

    def panes(
        self,
        display: FightDisplay,
        boxes: Layout,
        scrolling: Scrolling,
        named: tuple[str, ...] = (),
    ) -> dict[str, Pane]:
        """`named` are the keys of lanes to point out."""
        if display is not self._display:
            self._display = display
            self._memo.forget()
        keys = _listed_lanes(display, boxes.lanes, named)
        self._visible = _page_of(keys, display.active_lane, named, scrolling, boxes.lanes)
        page = (boxes, scrolling.roster, tuple(self._visible))
        timeline, scrolling.timeline = self._memo.get(
            "timeline",
            (page, scrolling.timeline),
            lambda: self._timeline(display, boxes, scrolling.timeline),
        )
        note = _paging_note(scrolling.roster, boxes.lanes, len(keys), len(display.lane_keys))
        return {
            "roster": self._memo.get(
                "roster", (page, named), lambda: self._roster(display, boxes, note, named)
            ),
            "timeline": timeline,
            "upnext": self._memo.get("upnext", boxes, lambda: _up_next(display, boxes)),
        }

    def _roster(
        self, display: FightDisplay, boxes: Layout, note: str, named: tuple[str, ...]
    ) -> Pane:
        box = boxes.roster
        if self._widths is None or self._widths[0] is not display.roster_source:
            self._widths = display.roster_source, display.roster_widths()
        columns = roster.fit_columns(self._widths[1], box.width)
        rows = [roster.heading(columns)]
        for key in self._visible:
            row = display.row(key)
            rows.append(roster.runs(display, key, row, columns, key in named))
            if boxes.has_captions:
                rows.append(roster.caption(row, columns))
        top = border("╭", box.width, titled("Roster"), [(note, "dim")] if note else ())
        return Pane(box, framed(box, top, rows, closed=False))

    def _timeline(self, display: FightDisplay, boxes: Layout, scroll: int) -> tuple[Pane, int]:
        """The pane, and how far it could really be scrolled."""
        box = boxes.timeline
        timeline = Timeline(display, box.width - 2, scroll)
        rows = [timeline.heading()]
        for key in self._visible:
            rows.append(timeline.lane(key))
            if boxes.has_captions:
                rows.append(timeline.captions(key))
        rows += [timeline.empty_row()] * (box.height - len(rows))
        return Pane(box, framed(box, timeline.border(), rows, closed=True)), timeline.axis.scroll


def _up_next(display: FightDisplay, boxes: Layout) -> Pane:
    box, closed = boxes.upnext, boxes.log is None
    rows = upnext.rows(display, box.inner_width(closed), box.height - 1)
    top = border("├┤" if closed else "├", box.width, titled("Up next"))
    return Pane(box, framed(box, top, rows, closed))


def _listed_lanes(display: FightDisplay, rows: int, named: tuple[str, ...]) -> list[str]:
    """When there are too few rows for all, dead foes give up theirs."""
    if len(display.lane_keys) <= rows:
        return display.lane_keys
    kept = {*display.living_lanes(), *named, display.active_lane}
    return [key for key in display.lane_keys if key in kept]


def _page_of(
    keys: list[str], active: str | None, named: tuple[str, ...], scrolling: Scrolling, rows: int
) -> list[str]:
    """The lanes to show, with `scrolling` moved to them.

    The page follows whoever is named, or else the turn. In a horde it stays put, since following
    would replace it at every step. Whoever has the turn takes the last row if the page lacks them.
    """
    if len(keys) <= rows:
        scrolling.roster = 0
        return keys
    is_horde = len(keys) > 2 * rows
    follows_turn = not (named or is_horde or scrolling.roster_by_hand)
    if named:
        _bring_into_view(scrolling, keys.index(named[0]), rows, rows - 1)
    elif active and follows_turn:
        _bring_into_view(scrolling, keys.index(active), rows, rows)
    last_first = len(keys) - rows
    if active and not follows_turn:
        last_first += 1  # or the last lane would always be under the one that has the turn
    scrolling.roster = max(0, min(scrolling.roster, last_first))
    page = keys[scrolling.roster : scrolling.roster + rows]
    if active and active not in page:
        page[rows - 1 :] = [active]
    return page


def _bring_into_view(scrolling: Scrolling, place: int, rows: int, usable_rows: int) -> None:
    if not 0 <= place - scrolling.roster < usable_rows:
        scrolling.roster = 0 if place < rows - 1 else place - rows // 2


def _paging_note(first: int, rows: int, listed: int, everyone: int) -> str:
    """`1-14 of 20, and 3 dead`"""
    parts = []
    if listed > rows:
        parts.append(f"{first + 1}-{min(first + rows, listed)} of {listed}")
    if everyone > listed:
        parts.append(f"{everyone - listed} dead")
    return ", and ".join(parts)
