"""The whole screen as lines: which panes there are, and which of them need drawing again."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from rules import queries
from rules.model import Event, Fight, Lane
from rules.refusal import Refusal
from tui.commands import card, completion, table, who, words
from tui.commands.reply import Reply, Sheet
from tui.desk import Desk
from tui.panes import cells, dice, layout, roster, upnext
from tui.panes.cells import Line, Run
from tui.panes.header import header
from tui.panes.layout import Box, Layout, border, framed
from tui.panes.log import Log
from tui.panes.scene import Scene
from tui.panes.timeline import Timeline

T = TypeVar("T")
PANES = ("header", "roster", "timeline", "upnext", "log", "card", "sheet", "dice")
_WELCOME = Sheet(
    "An empty fight: three commands begin it",
    [
        ("", ""),
        ('pc Joe hp=20 dex=16 weapon="long sword"', ""),
        ("", "  adds a player character, whose dice you will be asked for"),
        ("", ""),
        ("6 goblin hp=1d8 weapon=spear", ""),
        ("", "  adds six foes, who roll for themselves"),
        ("", ""),
        ("start", ""),
        ("", "  begins round 1. From then on, type the dice and press Enter"),
        ("", ""),
        ("", "system d20 or system sdiw changes the rules; open lists your fights."),
    ],
)


class Pane(NamedTuple):
    box: Box
    lines: list[Line]


def _title(text: str) -> list[Run]:
    return [(text, "title")]


class Board:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.panes: dict[str, Pane] = {}
        self._log = Log()
        self._scene = Scene(desk.session.fight)
        self._memo: dict[str, tuple[Hashable, Any]] = {}
        self._visible: list[Lane] = []
        self._lane_height = 1
        self._columns: tuple[Fight, int, roster.Columns] | None = None

    def _kept(self, name: str, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave last time, unless the fight or the key has changed since."""
        if name not in self._memo or self._memo[name][0] != key:
            self._memo[name] = key, make()
        made: T = self._memo[name][1]
        return made

    def draw(self, width: int, height: int) -> dict[str, Pane]:
        desk = self.desk
        fight, text = desk.session.fight, desk.entry.text
        if fight is not self._scene.fight:
            self._scene, self._memo = Scene(fight), {}
        if width < layout.SMALLEST[0] or height < layout.SMALLEST[1]:
            self.panes = {"sheet": _too_small(width, height)}
            return self.panes
        boxes = layout.arrange(width, height, min(len(fight.lanes), height))
        desk.view.page = boxes.lanes
        line = next(iter(desk.lines(text)), "")
        preview = self._kept("preview", line, lambda: desk.session.preview(line)) if line else None
        foot, overflow = self._dice(boxes.dice, preview)
        top = header(fight, desk.session.opened.saver.problem, width)
        self.panes = {"header": Pane(boxes.header, [top]), "dice": foot}
        sheet = (preview and preview.sheet) or desk.sheet or overflow
        if sheet := sheet or (None if fight.combatants else _WELCOME):
            self.panes["sheet"] = self._sheet(boxes.sheet, sheet)
        else:
            self._body(boxes, self._named(line))
        return self.panes

    def lane_at(self, y: int) -> Lane | None:
        row = (y - self.panes["roster"].box.y - 2) // self._lane_height
        return self._visible[row] if 0 <= row < len(self._visible) else None

    def _named(self, line: str) -> tuple[str, ...]:
        """Whom the line speaks of so far."""
        typed = words.WORD.findall(line)[:2]
        command = table.find(typed[0]) if typed else None
        if command and "WHO" in "".join(command.form.split()[1:2]):
            typed = typed[1:]
        elif command:
            return ()
        for word in typed[:1]:
            # One letter is as likely to begin a verb, and the roster should not jump at it.
            if command or len(word) > 1 or word in self._scene.fight.combatants:
                return self._kept("named", word, lambda: _resolved(self._scene.fight, word))  # noqa: B023
        return ()

    def _body(self, boxes: Layout, named: tuple[str, ...]) -> None:
        scene, view = self._scene, self.desk.view
        keys = tuple(dict.fromkeys(scene.fight.combatants[handle].lane for handle in named))
        self._visible, self._lane_height = self._lanes_in_view(boxes.lanes, keys), 1 + boxes.tall
        shown = (boxes, view.roster, len(self._visible) and self._visible[-1].key)
        self.panes["roster"] = self._kept(
            "roster", (shown, keys), lambda: self._roster(boxes, keys)
        )
        self.panes["timeline"], view.timeline = self._kept(
            "timeline", (shown, view.timeline), lambda: self._timeline(boxes)
        )
        self.panes["upnext"] = self._kept("upnext", boxes, lambda: self._upnext(boxes.upnext))
        steps = len(self.desk.session.store.history.done)
        self.panes["log"], view.log = self._kept(
            "log", (boxes, view.log, steps), lambda: self._log_pane(boxes)
        )
        if box := boxes.card:
            lane = scene.active or scene.lanes[0]
            handle = named[0] if named else queries.leader(scene.fight, lane).handle
            self.panes["card"] = self._kept("card", (box, handle), lambda: self._card(box, handle))

    def _lanes_in_view(self, rows: int, named: tuple[str, ...]) -> list[Lane]:
        """A page of lanes. Whoever has the turn takes its last row when the page lacks them.

        In a horde the page stays put, since following the turn would replace it at every step.
        """
        scene, view = self._scene, self.desk.view
        lanes, active = scene.lanes, scene.active
        follows = active and not view.roster_by_hand and len(lanes) <= 2 * rows
        wanted = named[0] if named else active.key if active and follows else None
        if wanted and len(lanes) > rows:
            place = list(scene.fight.lanes).index(wanted)
            if not 0 <= place - view.roster < rows - bool(named):
                view.roster = 0 if place < rows - 1 else place - rows // 2
        pinned = bool(active) and (view.roster_by_hand or bool(named) or not follows)
        view.roster = max(0, min(view.roster, len(lanes) - rows + (pinned and len(lanes) > rows)))
        page = lanes[view.roster : view.roster + rows]
        if active and not any(lane is active for lane in page):
            page[rows - 1 :] = [active]
        return page

    def _roster(self, boxes: Layout, named: tuple[str, ...]) -> Pane:
        scene, box, first = self._scene, boxes.roster, self.desk.view.roster
        fight, known = scene.fight, self._columns
        if not (known and known[0].combatants is fight.combatants and known[1] == box.width):
            known = self._columns = fight, box.width, roster.columns(fight, box.width)
        columns, many = known[2], len(scene.lanes)
        note = f"{first + 1}-{min(first + boxes.lanes, many)} of {many}" * (many > boxes.lanes)
        top = border("╭", box.width, _title("Roster"), [(note, "dim")] if note else ())
        rows = [roster.heading(columns)]
        for lane in self._visible:
            rows.append(roster.row(scene, lane, columns, lane.key in named))
            rows += [roster.caption(scene, lane, columns)] if boxes.tall else []
        return Pane(box, framed(box, top, rows, closed=False))

    def _timeline(self, boxes: Layout) -> tuple[Pane, int]:
        box = boxes.timeline
        timeline = Timeline(self._scene, box.width - 2, self.desk.view.timeline)
        rows = [timeline.heading()]
        for lane in self._visible:
            rows.append(timeline.lane(lane))
            rows += [timeline.captions(lane)] if boxes.tall else []
        rows += [timeline.empty()] * (box.height - len(rows))
        return Pane(box, framed(box, timeline.border(), rows, closed=True)), timeline.axis.scroll

    def _upnext(self, box: Box) -> Pane:
        rows = upnext.rows(self._scene, box.width - 1, box.height - 1)
        return Pane(box, framed(box, border("├", box.width, _title("Up next")), rows, closed=False))

    def _log_pane(self, boxes: Layout) -> tuple[Pane, int]:
        box, closed = boxes.log, boxes.card is None
        steps = self.desk.session.store.history.done
        rows, back = self._log.rows(
            steps, box.width - 1 - closed, box.height - 1, self.desk.view.log
        )
        corners = ("┼" if box.x == boxes.timeline.x else "┬") + "┤" * closed
        top = border(corners, box.width, _title("Log"), [(f"↓ {back} more", "alert")] * bool(back))
        return Pane(box, framed(box, top, rows, closed)), back

    def _card(self, box: Box, handle: str) -> Pane:
        each = self._scene.fight.combatants[handle]
        rows = cells.headed(list(card.lines(self._scene.fight, each)), box.width - 3)
        note: list[Run] = [(f"look {handle}", "dim")] * (len(rows) >= box.height)
        top = border("┬┤", box.width, [(each.name, each.side)], note)
        return Pane(box, framed(box, top, ([(" ", ""), *row] for row in rows), closed=True))

    def _sheet(self, box: Box, sheet: Sheet) -> Pane:
        view, height = self.desk.view, box.height - 1
        # The sheet is kept with its lines, so that no other can come to have its id.
        key = (id(sheet), box)
        _, rows = self._kept("sheet", key, lambda: (sheet, cells.headed(sheet.rows, box.width - 4)))
        last = max(0, len(rows) - height)
        first = min(last, last * sheet.from_end if view.sheet is None else view.sheet)
        view.sheet = first if sheet is self.desk.sheet or view.sheet else None
        notes = ["↑ PgUp"] * (first > 0) + ["↓ PgDn"] * (first < last)
        top = border(
            "╭╮", box.width, _title(sheet.title), cells.joined((n, "alert") for n in notes)
        )
        shown = ([(" ", ""), *row] for row in rows[first : first + height])
        return Pane(box, framed(box, top, shown, closed=True))

    def _dice(self, box: Box, preview: Reply | None) -> tuple[Pane, Sheet | None]:
        """The pane; and, as a sheet, a message that must be read whole and does not fit."""
        desk, scene, room = self.desk, self._scene, box.height - 2
        waiting = "Enter closes this page" if desk.sheet else dice.offer(scene)
        rows = [dice.entry(desk.entry.text, desk.entry.cursor, waiting, box.width)]
        events, hint = self._typing(preview) if preview else (self._told(), [])
        said, whole = dice.message(events, box.width - 1, room - bool(hint) if events else room)
        rows += said + [[]] * (room - 1 - len(said))
        rows.append(hint or self._kept("footing", (), lambda: dice.footing(scene)))
        top = self._kept("rule", box, lambda: dice.rule(scene, box.width))
        pane = Pane(box, [top, *(cells.line(row, box.width) for row in rows[: box.height - 1])])
        if whole or preview or not desk.is_news:
            return pane, None
        return pane, Sheet("Message", [("", event.text) for event in events])

    def _told(self) -> list[Event]:
        """What the last line did. Up next shows a new turn, so the reason for it goes here."""
        fight, events = self._scene.fight, list(self.desk.reply.events)
        if problem := self.desk.session.opened.saver.problem:
            events.append(Event(f"Not saved: {problem}. saveas FILE puts it elsewhere", "alert"))
        if fight.current and (not events or any(event.tone == "turn" for event in events)):
            why = Event(f"{fight.current.name}: {queries.arithmetic(fight, fight.current)}")
            return [why, *(event for event in events if event.tone in ("alert", "harm", "heal"))]
        return events

    def _typing(self, preview: Reply) -> tuple[list[Event], list[Run]]:
        """What Enter would do, and what Tab could."""
        entry, session = self.desk.entry, self.desk.session
        text = entry.text[: entry.cursor]
        choices = entry.cycling or completion.complete(session, text[-200:]).words
        choices = [word for word in choices if entry.cycling or not text.endswith(word)]
        hint: list[Run] = [(" Tab ", "title"), ("  ".join(choices[:40]), "dim")] if choices else []
        events = list(preview.events)
        command = table.find(text.partition(" ")[0].strip())
        if (more := len(self.desk.lines(entry.text)) - 1) > 0:
            events.append(Event(f"then {more} more pasted"))
        if not preview.ok and command and (preview.unfinished or choices):
            events = [Event(f"{command.form}: {command.meaning}")]
        elif not preview.ok and (preview.unfinished or choices):
            events = [Event(event.text) for event in events if not choices]
        return events, hint if not preview.ok or entry.cycling or text[-1:] != " " else []


def _resolved(fight: Fight, word: str) -> tuple[str, ...]:
    try:
        return who.marked(fight, word)[0]
    except Refusal:
        return ()


def _too_small(width: int, height: int) -> Pane:
    columns, rows = layout.SMALLEST
    text = f"This terminal is too small: {width}x{height}. Segue needs {columns}x{rows}."
    lines = [*cells.wrap(text, max(width, 2)), *[""] * height][:height]
    return Pane(Box(0, 0, width, height), [cells.line([(t, "alert")], width) for t in lines])
