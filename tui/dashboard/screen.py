"""The DM's screen as lines: the shared panes, and those that only the DM sees."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rules.model.creature import Combatant
from rules.model.timeline import Lane
from rules.queries.lanes import leader_of
from rules.wording import counted
from tui import qr
from tui.dashboard import welcome
from tui.dashboard.controller import Controller
from tui.dashboard.foot import Foot
from tui.panes import cells, dice, header, layout
from tui.panes.cells import Line, Run
from tui.panes.dm_display import DmDisplay
from tui.panes.layout import Box, Layout, Pane, border, framed, titled
from tui.panes.log import Log
from tui.panes.memo import Memo
from tui.panes.shared import SharedPanes
from tui.reply import Sheet
from tui.reports import turn

_SHORTEST_CARD = 6  # rows, with its border


class DashboardScreen:
    def __init__(self, controller: Controller) -> None:
        self.panes: dict[str, Pane] = {}  # as last drawn
        self.has_pictures = True  # which plain ASCII cannot draw
        self._controller = controller
        self._session = controller.session
        self._display = DmDisplay(self._session.fight)
        self._shared, self._log = SharedPanes(), Log()
        self._memo = Memo()  # forgotten whenever the fight changes
        self._foot = Foot(controller, self._memo)
        self._boxes: Layout | None = None

    def draw(self, width: int, height: int) -> dict[str, Pane]:
        fight = self._session.fight
        if fight is not self._display.fight:
            self._display = DmDisplay(fight, self._display)
            self._memo.forget()
        small = layout.too_small(width, height, layout.SMALLEST)
        self.panes = {"sheet": small} if small else self._panes(width, height)
        return self.panes

    def lane_at(self, y: int) -> Lane | None:
        key = self._shared.lane_at(self._boxes, y) if self._boxes else None
        return self._session.fight.lanes.get(key or "")

    def _panes(self, width: int, height: int) -> dict[str, Pane]:
        controller, fight = self._controller, self._session.fight
        entry, aids = controller.entry, None
        if entry.text:
            typing = (entry.text, entry.cursor, bool(entry.cycling))
            aids = self._memo.get("typing", typing, controller.typing_aids)
        named = [fight.combatants[handle] for handle in aids.named] if aids else []
        named_lanes = tuple(dict.fromkeys(who.lane for who in named))
        boxes, body = self._shared.draw(
            self._display, (width, height), controller.scrolling, named_lanes
        )
        self._boxes, controller.scrolling.page = boxes, boxes.rows
        body |= self._log_and_card(boxes, named[0] if named else None)
        foot = self._foot.draw(self._display, boxes, aids, has_card="card" in body)
        sheet = (aids and aids.sheet) or controller.sheet or foot.to_read
        if sheet or not fight.combatants:
            sheet = sheet or welcome.sheet(self._display.system.name, bool(fight.room))
            body = {"sheet": self._sheet(boxes.sheet, sheet)}
        elif foot.results:
            body = {name: pane.above(foot.results.box.y) for name, pane in body.items()}
            body["results"] = foot.results
        return {"header": self._header(boxes.header), **body, "dice": foot.pane}

    def _header(self, box: Box) -> Pane:
        saved = header.NOT_SAVED if self._session.opened.saver.problem else header.SAVED
        audience, save = self._session.audience, self._session.opened.path
        is_shown = audience.sees(save, self._session.fight)
        shown = header.players_see(is_shown, audience.sees_instead(save), box.width)
        return Pane(box, [header.header(self._display, box.width, (shown, saved))])

    # Between the header and the foot

    def _log_and_card(self, boxes: Layout, named: Combatant | None) -> dict[str, Pane]:
        """Where there is room for only one, a foe's turn or a typed name gives it to the card.

        Once that turn has results, the log has it back.
        """
        assert boxes.log
        fight, display, scrolling = self._session.fight, self._display, self._controller.scrolling
        key = display.active_lane or next(iter(display.lane_keys), None)
        who = named or (leader_of(fight, fight.lanes[key]) if key else None)
        said = self._controller.reply.events
        has_results = dice.results(said) and all(event.kind != "turn" for event in said)
        is_wanted = named or (who and display.current and who.side != "pc" and not has_results)
        card = boxes.card
        if is_wanted and not (card or scrolling.log) and boxes.log.height >= _SHORTEST_CARD:
            card = boxes.log
        panes = {}
        if who and card:
            panes["card"] = self._memo.get(
                "card", (card, who.handle), lambda: self._card(card, who)
            )
        elif card:
            return {}  # nobody is here, so a sheet covers it all
        if card != boxes.log:
            steps, log = len(self._session.store.history.done), boxes.log
            panes["log"], scrolling.log = self._memo.get(
                "log", (boxes, scrolling.log, steps), lambda: self._log_pane(boxes, log)
            )
        return panes

    def _log_pane(self, boxes: Layout, box: Box) -> tuple[Pane, int]:
        """The pane, and how far it could really be scrolled."""
        closed = boxes.card is None
        steps, wanted = self._session.store.history.done, self._controller.scrolling.log
        rows, back = self._log.rows(steps, box.inner_width(closed), box.height - 1, wanted)
        note = ((f"↓ {back} more", "alert"),) if back else ()
        top = border("┬┤" if closed else "┬", box.width, titled("Log"), note)
        return Pane(box, framed(box, top, rows, closed)), back

    def _card(self, box: Box, who: Combatant) -> Pane:
        block = turn.stat_block(self._session.fight, who)
        rows: list[Line] = []
        for (above, _), (heading, words) in pairwise([("", ""), *block]):
            rows += _card_lines("" if heading == above else heading, words, box.width - 4)
        note = ((f"look {who.handle}", "dim"),) if len(rows) >= box.height else ()
        top = border("┬┤", box.width, ((who.name, "foe" if who.is_event else who.side),), note)
        return Pane(box, framed(box, top, rows, closed=True))

    def _lines_of(self, sheet: Sheet, width: int, height: int) -> list[list[Run]]:
        """A picture is whole, or is left out."""
        words = cells.headed(sheet.rows, width)
        picture = qr.styled(sheet.picture)
        if not (picture and self.has_pictures):
            return words
        if len(picture) > height:
            short_by = counted(len(picture) - height, "row")
            return [*words, [(f"Make the window {short_by} taller for the QR code.", "alert")]]
        return words + picture if len(words + picture) <= height else picture + words

    def _sheet(self, box: Box, sheet: Sheet) -> Pane:
        scrolling, height = self._controller.scrolling, box.height - 1
        # The sheet is kept with its lines, so that no other can come to have its id.
        _, rows = self._memo.get(
            "sheet", (id(sheet), box), lambda: (sheet, self._lines_of(sheet, box.width - 4, height))
        )
        last = max(0, len(rows) - height)
        opens_at = last if sheet.from_end else 0
        first = opens_at if scrolling.sheet is None else min(scrolling.sheet, last)
        scrolling.sheet = first if sheet is self._controller.sheet or scrolling.sheet else None
        notes = []
        if first > 0:
            notes.append(("↑ PgUp", "alert"))
        if first < last:
            notes.append(("↓ PgDn", "alert"))
        top = border("╭╮", box.width, titled(sheet.title), tuple(cells.joined(notes)))
        return Pane(box, framed(box, top, _indented(rows[first : first + height]), closed=True))


@lru_cache(maxsize=512)
def _card_lines(heading: str, words: str, width: int) -> list[Line]:
    column = len("Defence ")
    style = {"Effects": "warn", "Target": "bold"}.get(heading, "")
    first, *rest = cells.wrap(words, width - column)
    lines: list[Line] = [((f" {heading:{column}}", "title"), (first, style))]
    return lines + [((" " * (column + 1) + part, style),) for part in rest]


def _indented(rows: list[list[Run]]) -> Iterator[list[Run]]:
    return ([(" ", ""), *row] for row in rows)
