"""The DM's screen as lines: the stage, and the panes that only the DM sees."""

from rules.model.events import Event
from rules.model.fight import Fight
from rules.model.timeline import Lane
from rules.queries.lanes import leader_of
from rules.queries.phrases import arithmetic_of
from rules.refusal import Refusal
from rules.systems import system_of
from tui.commands import completion, table, who, words
from tui.commands.line import stat_lines
from tui.dashboard.controller import Controller
from tui.panes import cells, dice, layout
from tui.panes.cells import Run
from tui.panes.display import FightDisplay
from tui.panes.header import header
from tui.panes.layout import Box, Layout, Pane, border, framed, titled
from tui.panes.log import Log
from tui.panes.shared import SharedPanes
from tui.reply import Reply, Sheet
from tui.reports import card

_KEYS = "? help   Enter next   u undo   Tab complete   PgUp/PgDn timeline   quit"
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


class DashboardScreen:
    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.panes: dict[str, Pane] = {}
        self._log, self._shared = Log(), SharedPanes()
        self._kept = self._shared.kept
        self._boxes: Layout | None = None

    @property
    def _display(self) -> FightDisplay:
        return self._shared.display

    def draw(self, width: int, height: int) -> dict[str, Pane]:
        controller = self.controller
        fight, text = controller.session.fight, controller.entry.text
        self._shared.set(fight)
        if small := layout.too_small(width, height, layout.SMALLEST):
            self.panes = {"sheet": small}
            return self.panes
        boxes = self._boxes = layout.arrange(width, height, min(len(fight.lanes), height))
        controller.view.page = boxes.lanes
        line = next(iter(controller.lines(text)), "")
        preview = (
            self._kept("preview", line, lambda: controller.session.preview(line)) if line else None
        )
        foot, overflow = self._dice(boxes.dice, preview)
        top = header(fight, controller.session.opened.saver.problem, width)
        self.panes = {"header": Pane(boxes.header, [top]), "dice": foot}
        sheet = (preview and preview.sheet) or controller.sheet or overflow
        if sheet := sheet or (None if fight.combatants else _WELCOME):
            self.panes["sheet"] = self._sheet(boxes.sheet, sheet)
        else:
            self._body(boxes, self._named(line))
        return self.panes

    def lane_at(self, y: int) -> Lane | None:
        return self._shared.lane_at(self._boxes, y) if self._boxes else None

    def _named(self, line: str) -> tuple[str, ...]:
        """Whom the line speaks of so far."""
        typed = words.WORD.findall(line)[:2]
        command = table.find(typed[0]) if typed else None
        if command and command.takes_who_first:
            typed = typed[1:]
        elif command:
            return ()
        word, fight = "".join(typed[:1]), self._display.fight
        # One letter is as likely to begin a verb, and the roster should not jump at it.
        if word and (command or len(word) > 1 or word in fight.combatants):
            return self._kept("named", word, lambda: _resolved(fight, word))
        return ()

    def _body(self, boxes: Layout, named: tuple[str, ...]) -> None:
        display, view = self._display, self.controller.view
        keys = tuple(dict.fromkeys(display.fight.combatants[handle].lane for handle in named))
        self.panes |= self._shared.panes(boxes, view, keys)
        steps = len(self.controller.session.store.history.done)
        if log := boxes.log:
            self.panes["log"], view.log = self._kept(
                "log", (boxes, view.log, steps), lambda: self._log_pane(boxes, log)
            )
        if box := boxes.card:
            lane = display.active or display.lanes[0]
            handle = named[0] if named else leader_of(display.fight, lane).handle
            self.panes["card"] = self._kept("card", (box, handle), lambda: self._card(box, handle))

    def _log_pane(self, boxes: Layout, box: Box) -> tuple[Pane, int]:
        closed = boxes.card is None
        steps = self.controller.session.store.history.done
        rows, back = self._log.rows(
            steps, box.width - 1 - closed, box.height - 1, self.controller.view.log
        )
        corners = ("┼" if box.x == boxes.timeline.x else "┬") + "┤" * closed
        top = border(corners, box.width, titled("Log"), [(f"↓ {back} more", "alert")] * bool(back))
        return Pane(box, framed(box, top, rows, closed)), back

    def _card(self, box: Box, handle: str) -> Pane:
        each = self._display.fight.combatants[handle]
        rows = cells.headed(list(card.lines(self._display.fight, each)), box.width - 3)
        note: list[Run] = [(f"look {handle}", "dim")] * (len(rows) >= box.height)
        top = border("┬┤", box.width, [(each.name, each.side)], note)
        return Pane(box, framed(box, top, ([(" ", ""), *row] for row in rows), closed=True))

    def _sheet(self, box: Box, sheet: Sheet) -> Pane:
        view, height = self.controller.view, box.height - 1
        # The sheet is kept with its lines, so that no other can come to have its id.
        key = (id(sheet), box)
        _, rows = self._kept("sheet", key, lambda: (sheet, cells.headed(sheet.rows, box.width - 4)))
        last = max(0, len(rows) - height)
        first = min(last, last * sheet.from_end if view.sheet is None else view.sheet)
        view.sheet = first if sheet is self.controller.sheet or view.sheet else None
        notes = ["↑ PgUp"] * (first > 0) + ["↓ PgDn"] * (first < last)
        top = border(
            "╭╮", box.width, titled(sheet.title), cells.joined((n, "alert") for n in notes)
        )
        shown = ([(" ", ""), *row] for row in rows[first : first + height])
        return Pane(box, framed(box, top, shown, closed=True))

    def _dice(self, box: Box, preview: Reply | None) -> tuple[Pane, Sheet | None]:
        """The pane; and, as a sheet, a message that must be read whole and does not fit."""
        controller, display, room = self.controller, self._display, box.height - 2
        waiting = "Enter closes this page" if controller.sheet else dice.offer(display)
        rows = [dice.entry(controller.entry.text, controller.entry.cursor, waiting, box.width)]
        events, hint = self._typing(preview) if preview else (self._told(), [])
        said, whole = dice.message(events, box.width - 1, room - bool(hint) if events else room)
        rows += said + [[]] * (room - 1 - len(said))
        rows.append(
            hint or self._kept("footing", box, lambda: dice.footing(display, box.width, _KEYS))
        )
        top = self._kept("rule", box, lambda: dice.rule(display, box.width))
        pane = Pane(box, [top, *(cells.line(row, box.width) for row in rows[: box.height - 1])])
        if whole or not (_needs_checking(controller.entry.text) if preview else controller.is_news):
            return pane, None
        title = "What Enter will do" if preview and preview.ok else "Message"
        return pane, Sheet(title, [("", event.text) for event in events])

    def _told(self) -> list[Event]:
        """What the last line did. Up next shows a new turn, so the reason for it goes here."""
        fight, events = self._display.fight, list(self.controller.reply.events)
        if problem := self.controller.session.opened.saver.problem:
            events.append(Event(f"Not saved: {problem}. saveas FILE puts it elsewhere", "alert"))
        if fight.current and (not events or any(event.kind == "turn" for event in events)):
            why = Event(
                f"{fight.current.name}: {arithmetic_of(system_of(fight).clock, fight.current)}"
            )
            return [
                why,
                *(
                    event
                    for event in events
                    if event.kind in ("alert", "overruled", "harm", "heal")
                ),
            ]
        return events

    def _typing(self, preview: Reply) -> tuple[list[Event], list[Run]]:
        """What Enter would do, and what Tab could."""
        entry, session = self.controller.entry, self.controller.session
        text = entry.text[: entry.cursor]
        choices = entry.cycling or completion.complete(session, text[-200:]).words
        choices = [word for word in choices if entry.cycling or not text.endswith(word)]
        hint: list[Run] = [(" Tab ", "title"), ("  ".join(choices[:40]), "dim")] if choices else []
        events = list(preview.events)
        command = table.find(text.partition(" ")[0].strip())
        if (more := len(self.controller.lines(entry.text)) - 1) > 0:
            events.append(Event(f"then {more} more pasted"))
        if not preview.ok and command and (preview.unfinished or choices):
            events = [Event(f"{command.form}: {command.meaning}")]
        elif not preview.ok and (preview.unfinished or choices):
            events = [Event(event.text) for event in events if not choices]
        return events, hint if not preview.ok or entry.cycling or text[-1:] != " " else []


def _needs_checking(typed: str) -> bool:
    """Whether the preview tells of text that the DM did not type, and so is read in full."""
    return typed.strip().casefold() == "reload" or bool(stat_lines(typed.replace("\n", " ")))


def _resolved(fight: Fight, word: str) -> tuple[str, ...]:
    try:
        return who.marked(fight, word)[0]
    except Refusal:
        return ()
