"""The DM's screen as lines: the shared panes, and those that only the DM sees."""

from collections.abc import Iterator

from rules.model.creature import Combatant
from rules.model.events import Event
from rules.model.timeline import Lane
from rules.queries.lanes import leader_of
from rules.queries.phrases import arithmetic_of
from tui import keys
from tui.commands import table
from tui.dashboard.controller import Controller
from tui.interpreter import completion
from tui.interpreter.lines import lines_of, named_in, needs_whole_preview
from tui.panes import cells, dice, layout
from tui.panes.cells import Run
from tui.panes.dm_display import DmDisplay
from tui.panes.header import NOT_SAVED, SAVED, header
from tui.panes.layout import Box, Layout, Pane, border, framed, titled
from tui.panes.log import Log
from tui.panes.memo import Memo
from tui.panes.prompt import prompt
from tui.panes.shared import SharedPanes
from tui.reply import Reply, Sheet
from tui.reports import card

_WELCOME = Sheet(
    "An empty fight: three commands begin it",
    [
        ("", ""),
        ('pc Joe hp=20 dex=16 weapon="long sword"', ""),
        ("", "  adds a player character, whose dice you will be asked for"),
        ("", ""),
        ("6 goblin", ""),
        ("", "  adds six foes from the bestiary, who roll for themselves"),
        ("", ""),
        ("start", ""),
        ("", "  begins round 1. From then on, type the dice and press Enter"),
        ("", ""),
        ("", "system NAME changes the rules, bring adds a stored party, open lists fights."),
    ],
)
_BESIDE_A_TURN = ("alert", "overruled", "harm", "heal")  # the kinds of event still worth showing


class DashboardScreen:
    def __init__(self, controller: Controller) -> None:
        self.panes: dict[str, Pane] = {}  # as last drawn
        self._controller = controller
        self._session = controller.session
        self._display = DmDisplay(self._session.fight)
        self._shared, self._log = SharedPanes(), Log()
        self._memo = Memo()  # forgotten whenever the fight changes
        self._boxes: Layout | None = None

    def draw(self, width: int, height: int) -> dict[str, Pane]:
        fight = self._session.fight
        if fight is not self._display.fight:
            self._display = DmDisplay(fight)
            self._memo.forget()
        if small := layout.too_small(width, height, layout.SMALLEST):
            self.panes = {"sheet": small}
        else:
            self._boxes = layout.arrange(width, height, min(len(fight.lanes), height))
            self._controller.scrolling.page = self._boxes.lanes
            self.panes = self._panes(self._boxes)
        return self.panes

    def lane_at(self, y: int) -> Lane | None:
        key = self._shared.lane_at(self._boxes, y) if self._boxes else None
        return self._session.fight.lanes.get(key or "")

    def _panes(self, boxes: Layout) -> dict[str, Pane]:
        controller = self._controller
        lines = lines_of(controller.entry.text)
        line = lines[0] if lines else ""
        preview = None
        if line:
            preview = self._memo.get("preview", line, lambda: controller.interpreter.preview(line))
        foot, overflow = self._foot(boxes.dice, preview, more_lines=len(lines) - 1)
        saved = NOT_SAVED if self._session.opened.saver.problem else SAVED
        top = header(self._display, boxes.header.width, saved)
        panes = {"header": Pane(boxes.header, [top]), "dice": foot}
        sheet = (preview and preview.sheet) or controller.sheet or overflow
        if sheet or not self._session.fight.combatants:
            return panes | {"sheet": self._sheet(boxes.sheet, sheet or _WELCOME)}
        named = self._memo.get("named", line, lambda: named_in(self._session.fight, line))
        return panes | self._body(boxes, named)

    # Between the header and the foot

    def _body(self, boxes: Layout, named: tuple[str, ...]) -> dict[str, Pane]:
        """`named` are the handles of those whom the line being typed speaks of."""
        fight, scrolling = self._session.fight, self._controller.scrolling
        named_lanes = tuple(dict.fromkeys(fight.combatants[handle].lane for handle in named))
        panes = self._shared.panes(self._display, boxes, scrolling, named_lanes)
        if log := boxes.log:
            steps = len(self._session.store.history.done)
            panes["log"], scrolling.log = self._memo.get(
                "log", (boxes, scrolling.log, steps), lambda: self._log_pane(boxes, log)
            )
        if box := boxes.card:
            lane = fight.lanes[self._display.active_lane or self._display.lane_keys[0]]
            who = fight.combatants[named[0]] if named else leader_of(fight, lane)
            panes["card"] = self._memo.get("card", (box, who.handle), lambda: self._card(box, who))
        return panes

    def _log_pane(self, boxes: Layout, box: Box) -> tuple[Pane, int]:
        """The pane, and how far it could really be scrolled."""
        closed = boxes.card is None
        steps, wanted = self._session.store.history.done, self._controller.scrolling.log
        rows, back = self._log.rows(steps, box.inner_width(closed), box.height - 1, wanted)
        left = "┼" if box.x == boxes.timeline.x else "┬"
        note = [(f"↓ {back} more", "alert")] if back else []
        top = border(f"{left}┤" if closed else left, box.width, titled("Log"), note)
        return Pane(box, framed(box, top, rows, closed)), back

    def _card(self, box: Box, who: Combatant) -> Pane:
        rows = cells.headed(card.rows(self._session.fight, who), box.width - 3)
        note = [(f"look {who.handle}", "dim")] if len(rows) >= box.height else []
        top = border("┬┤", box.width, [(who.name, who.side)], note)
        return Pane(box, framed(box, top, _indented(rows), closed=True))

    def _sheet(self, box: Box, sheet: Sheet) -> Pane:
        scrolling, height = self._controller.scrolling, box.height - 1
        # The sheet is kept with its lines, so that no other can come to have its id.
        _, rows = self._memo.get(
            "sheet", (id(sheet), box), lambda: (sheet, cells.headed(sheet.rows, box.width - 4))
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
        top = border("╭╮", box.width, titled(sheet.title), cells.joined(notes))
        return Pane(box, framed(box, top, _indented(rows[first : first + height]), closed=True))

    # The foot

    def _foot(self, box: Box, preview: Reply | None, more_lines: int) -> tuple[Pane, Sheet | None]:
        """The pane; and, as a sheet, a message that must be read whole and does not fit."""
        controller, display, room = self._controller, self._display, box.height - 2
        if preview:
            events, last_row = self._while_typing(preview, more_lines)
        else:
            events, last_row = self._after_enter(), []
        said, fitted = dice.message(events, box.width - 1, room - 1 if last_row else room)
        last_row = last_row or self._memo.get(
            "reminders", box, lambda: dice.reminders(display, box.width, keys.HINT_LINE)
        )
        waiting_for = "Enter closes this page" if controller.sheet else prompt(display)
        entry = dice.entry(controller.entry.text, controller.entry.cursor, waiting_for, box.width)
        # A long message takes the last row too.
        rows = [entry, *said, *[[]] * (room - 1 - len(said)), last_row][: box.height - 1]
        top = self._memo.get("rule", box, lambda: dice.rule(display, box.width))
        pane = Pane(box, [top, *(cells.line(row, box.width) for row in rows)])
        must_be_read = needs_whole_preview(controller.entry.text) if preview else controller.is_news
        if fitted or not must_be_read:
            return pane, None
        title = "What Enter will do" if preview and preview.ok else "Message"
        return pane, Sheet(title, [("", event.text) for event in events])

    def _after_enter(self) -> list[Event]:
        """What the last line did. Up next shows a new turn, so the reason for it goes here."""
        slot, events = self._session.fight.current, list(self._controller.reply.events)
        if problem := self._session.opened.saver.problem:
            events.append(Event(f"Not saved: {problem}. saveas FILE puts it elsewhere", "alert"))
        if slot and (not events or any(event.kind == "turn" for event in events)):
            why = Event(f"{slot.name}: {arithmetic_of(self._display.clock, slot)}")
            return [why, *(event for event in events if event.kind in _BESIDE_A_TURN)]
        return events

    def _while_typing(self, preview: Reply, more_lines: int) -> tuple[list[Event], list[Run]]:
        """What Enter would do, and what Tab could."""
        entry = self._controller.entry
        typed = entry.text[: entry.cursor]
        choices = entry.cycling or self._completions(typed)
        hint: list[Run] = [(" Tab ", "title"), ("  ".join(choices[:40]), "dim")] if choices else []
        events = list(preview.events)
        if more_lines:
            events.append(Event(f"then {more_lines} more pasted"))
        if preview.ok:
            return events, [] if typed.endswith(" ") and not entry.cycling else hint
        if not preview.unfinished and not choices:
            return events, hint
        # It is refused only for being half typed, so show the way on and not the refusal.
        if command := table.find(typed.partition(" ")[0].strip()):
            return [Event(f"{command.form}: {command.meaning}")], hint
        return [] if choices else [Event(event.text) for event in events], hint

    def _completions(self, typed: str) -> list[str]:
        offered = completion.complete(self._session, typed[-200:]).words
        return [word for word in offered if not typed.endswith(word)]


def _indented(rows: list[list[Run]]) -> Iterator[list[Run]]:
    return ([(" ", ""), *row] for row in rows)
