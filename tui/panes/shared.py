"""The roster, the timeline and Up next: the panes that the DM and the players both see."""

from collections.abc import Collection, Mapping
from math import ceil
from typing import NamedTuple

from tui.panes import layout, paging, roster, upnext
from tui.panes.axis import AXES
from tui.panes.cells import Line
from tui.panes.display import FightDisplay, RosterRow, RosterWidths
from tui.panes.layout import Layout, Needs, Pane, border, framed, titled
from tui.panes.memo import Memo
from tui.panes.paging import Scrolling
from tui.panes.timeline import Timeline

_WIDENS_BY = 4  # cells at once, so that the panes seldom move
_FOR_DOINGS = 12  # cells, for the statuses that come and go with the turn
_MOST_MEMBER_ROWS = 3  # under one group


class _RosterNeeds(NamedTuple):
    """What takes a look at every lane. Most steps change no combatant, and so keep this."""

    source: object
    widths: RosterWidths
    living: Collection[str]
    groups: Mapping[str, int]
    party: tuple[Collection[str], ...] = ()  # the keys of all the party, and of the PCs alone


class _Entry(NamedTuple):
    """A lane that is on the screen."""

    key: str
    row: RosterRow
    status: roster.Status
    member_rows: int


class SharedPanes:
    def __init__(self, for_players: bool = False) -> None:
        self._for_players = for_players
        self._memo = Memo()  # forgotten whenever the display changes
        self._display: FightDisplay | None = None
        self._overview = _RosterNeeds(None, RosterWidths(0, 0, 0, 0), (), {})

        self._timeline: Timeline | None = None
        self._key_by_row: list[str] = []

    def lane_at(self, boxes: Layout, y: int) -> str | None:
        """The key of the lane on this row of the screen."""
        row = y - boxes.roster.y - 2
        return self._key_by_row[row] if 0 <= row < len(self._key_by_row) else None

    def draw(
        self,
        display: FightDisplay,
        size: tuple[int, int],
        scrolling: Scrolling,
        named: tuple[str, ...] = (),
    ) -> tuple[Layout, dict[str, Pane]]:
        """`named` are the keys of lanes to point out."""
        if display is not self._display:
            self._display = display
            self._memo.forget()
        if display.roster_source is not self._overview.source:
            self._overview = _RosterNeeds(
                display.roster_source,
                display.roster_widths(),
                display.living_lanes(),
                display.groups(),
                _party_of(display),
            )
        view = (size, named, scrolling.roster, scrolling.roster_by_hand, scrolling.timeline)
        boxes, panes, scrolling.roster, scrolling.timeline = self._memo.get(
            "panes", view, lambda: self._draw(display, size, scrolling, named)
        )
        return boxes, dict(panes)

    def _draw(
        self,
        display: FightDisplay,
        size: tuple[int, int],
        scrolling: Scrolling,
        named: tuple[str, ...],
    ) -> tuple[Layout, dict[str, Pane], int, int]:
        keys, columns = (
            self._listed(display, named),
            roster.fit_columns(self._overview.widths, size[0]),
        )
        member_rows = self._member_rows(layout.usual_roster_width(size[0]))
        wanted = AXES[display.clock.axis].cells_wanted(display)
        needs = Needs(min(len(keys), size[1]), sum(member_rows.values()), timeline=wanted)
        boxes = layout.arrange(*size, needs, self._for_players)
        page = paging.page_of(
            keys, self._overview.party, display.active_lane, named, scrolling, boxes, member_rows
        )
        entries = []
        for key, many in page.lanes.items():
            row = display.row(key)
            entries.append(_Entry(key, row, roster.status_of(display, key, row), many))
        whole = _in_steps(columns.before_status + max((e.status.width for e in entries), default=0))
        grave = _in_steps(
            columns.before_status + max((e.status.grave_width for e in entries), default=0)
        )
        needs = needs._replace(roster=whole + _FOR_DOINGS, roster_at_least=grave)
        boxes = layout.arrange(*size, needs, self._for_players)
        note = paging.note(page, dead=len(display.lane_keys) - len(keys))
        longest_name = self._overview.widths.name
        panes = {
            "roster": self._roster(display, boxes, entries, columns, note, named),
            "timeline": self._lanes(display, boxes, entries, scrolling),
            "upnext": self._memo.get(
                "upnext", boxes, lambda: _up_next(display, boxes, longest_name)
            ),
        }
        return boxes, panes, scrolling.roster, scrolling.timeline

    def _listed(self, display: FightDisplay, named: tuple[str, ...]) -> list[str]:
        """Dead foes give up their rows."""
        living = self._overview.living
        if len(living) == len(display.lane_keys):
            return display.lane_keys
        kept = {*named, display.active_lane}
        return [key for key in display.lane_keys if key in living or key in kept]

    def _member_rows(self, width: int) -> dict[str, int]:
        standing = self._overview.groups.items()
        return {
            key: min(roster.member_rows(n, width), _MOST_MEMBER_ROWS) for key, n in standing if n
        }

    def _roster(
        self,
        display: FightDisplay,
        boxes: Layout,
        entries: list[_Entry],
        columns: roster.Columns,
        note: str,
        named: tuple[str, ...],
    ) -> Pane:
        box, current = boxes.roster, display.current.lane if display.current else None
        width, rows = box.inner_width(closed=False), [roster.heading(columns)]
        self._key_by_row = []
        for key, row, status, member_rows in entries:
            emphasis: roster.Emphasis = "now" if key == current else "named" if key in named else ""
            lines = [roster.runs(row, status, columns, emphasis, width)]
            if boxes.has_captions:
                lines.append(roster.caption(row))
            if member_rows:
                lines[1:1] = roster.members_listed(row.members, width, member_rows)
            rows += lines
            self._key_by_row += [key] * len(lines)
        top = border("╭", box.width, titled("Roster"), ((note, "dim"),) if note else ())
        return Pane(box, framed(box, top, rows, closed=False))

    def _lanes(
        self, display: FightDisplay, boxes: Layout, entries: list[_Entry], scrolling: Scrolling
    ) -> Pane:
        box = boxes.timeline
        width = box.inner_width(closed=True)
        axis = AXES[display.clock.axis](display, width, scrolling.timeline)
        scrolling.timeline = axis.scroll
        if not (self._timeline and self._timeline.still_shows(display, axis, width)):
            self._timeline = Timeline(display, axis, width)
        timeline = self._timeline
        now = timeline.now(display)
        lines: list[Line] = [timeline.border, timeline.heading(now, display.tick)]
        for key, row, _, member_rows in entries:
            lane, captions = timeline.lane(display, key, row, now)
            lines.append(lane)
            if boxes.has_captions:
                lines.append(timeline.crossed_by_now(captions, now))
            if member_rows:
                lines += [timeline.crossed_by_now(timeline.empty_row, now)] * member_rows
        lines += [timeline.empty_row] * (box.height - len(lines))
        return Pane(box, lines[: box.height])


def _party_of(display: FightDisplay) -> tuple[Collection[str], ...]:
    party = {key: side for key in display.lane_keys if (side := display.side(key)) != "foe"}
    return party.keys(), {key for key, side in party.items() if side == "pc"}


def _in_steps(cells: int) -> int:
    return ceil((cells + 1) / _WIDENS_BY) * _WIDENS_BY


def _up_next(display: FightDisplay, boxes: Layout, longest_name: int) -> Pane:
    box, closed = boxes.upnext, boxes.log is None
    rows = upnext.rows(display, box.inner_width(closed), box.height - 1, longest_name)
    top = border("├┤" if closed else "├", box.width, titled("Up next"))
    return Pane(box, framed(box, top, rows, closed))
