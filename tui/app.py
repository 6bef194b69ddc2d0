"""The Textual app: it hands keys to the desk, and puts the board's lines on the terminal."""

import codecs
import gc
import sys
from contextlib import suppress
from functools import partial

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from saves import folders, settings
from tui import signals
from tui.board import PANES, Board, Pane
from tui.commands.reply import refused
from tui.desk import Desk
from tui.panes import themes
from tui.panes.cells import Line, length
from tui.panes.layout import Box
from tui.session import TAKEN_OVER, Session

_WHEEL = 3  # lines a notch


class PaneView(Widget):
    """Shows lines that are already cut to size, and repaints only as far as each has changed."""

    DEFAULT_CSS = "PaneView { position: absolute; display: none; }"
    ALLOW_SELECT = False

    def __init__(self, name: str) -> None:
        super().__init__(id=name)
        self.lines: list[Line] = []
        self._box: Box | None = None
        self._strips: list[Strip] = []
        self._look: themes.Theme | None = None

    def show(self, pane: Pane | None, look: themes.Theme) -> None:
        box, lines = pane or (None, [])
        if box != self._box or look is not self._look:
            self._box, self._look, self.lines = box, look, lines
            self._strips = [self._strip(line, look) for line in lines]
            self.display = box is not None
            if box:
                self.styles.offset = box.x, box.y
                self.styles.width, self.styles.height = box.width, box.height
            self.refresh()
        elif lines is not self.lines:
            changed = []
            for y, (old, new) in enumerate(zip(self.lines, lines, strict=True)):
                if old != new:
                    self._strips[y] = self._strip(new, look)
                    changed.append(Region(0, y, _reach(old, new), 1))
            self.lines = lines
            if changed:
                self.refresh(*changed)

    def _strip(self, line: Line, look: themes.Theme) -> Strip:
        styles, glyphs = look
        segments = [Segment(t.translate(glyphs) if glyphs else t, styles[s]) for t, s in line]
        return Strip(segments, self._box.width if self._box else None)

    def render_lines(self, crop: Region) -> list[Strip]:
        strips = self._strips[crop.y : crop.bottom]
        strips += [Strip.blank(crop.right)] * (crop.height - len(strips))
        if self._box and (crop.x, crop.width) == (0, self._box.width):
            return strips
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]


def _reach(old: Line, new: Line) -> int:
    """How many cells from the left hold all the differences between two lines of one width."""
    same = 0
    for a, b in zip(reversed(old), reversed(new), strict=False):
        if a != b:
            if a[1] == b[1]:
                same += min(len(text) - len(text.rstrip(" ─")) for text, _ in (a, b)) * (
                    a[0][-1:] == b[0][-1:]
                )
            break
        same += length([a])
    return length(new) - same


class News(Message):
    """Something has happened on disk."""


class Dashboard(App[None]):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = "Screen { overflow: hidden hidden; background: ansi_default; color: ansi_default; }"

    def __init__(self, session: Session) -> None:
        super().__init__(ansi_color=True)
        session.theme = session.theme or settings.read().get("theme") or themes.default()
        self.desk = Desk(session)
        self.board = Board(self.desk)
        self.views = {name: PaneView(name) for name in PANES}
        self._stale = True

    def compose(self) -> ComposeResult:
        self._draw()
        yield from self.views.values()

    def on_mount(self) -> None:
        self.desk.session.on_news = self._from_saver

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()  # what is loaded by now is there for good; a collection need not walk it
            gc.enable()

    def _from_saver(self) -> None:
        session = self.desk.session
        if session.opened.saver.lost and not self.is_headless:
            signals.end_soon(session, 0, self.leave)
        else:
            self.post_message(News())

    def leave(self, status: int = 0) -> None:
        """Safe on any thread, and returns at once even if the screen is stuck."""
        self.call_later(self.exit, return_code=status)

    def on_news(self) -> None:
        self.desk.hear_news()
        self._stale = True

    async def on_event(self, event: events.Event) -> None:
        # Input is taken here, in order. Passed on to widgets, keys in a burst overtake each other.
        if not isinstance(event, events.InputEvent | events.Paste):
            self._stale |= isinstance(event, events.Resize)
            await super().on_event(event)
        elif not self.desk.leaving and not isinstance(event, events.MouseMove):
            try:
                self._take(event)
            except Exception as error:
                self.desk.reply = refused(settings.log_error(error, repr(event)))
            self._stale = True
            if self.desk.leaving:
                self.exit()

    def _take(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.desk.press(event.key, event.character)
        elif isinstance(event, events.Paste):
            self.desk.entry.insert(event.text)
        elif isinstance(event, events.MouseEvent):
            x, y = event.screen_offset
            pane = next((n for n, p in self.board.panes.items() if p.box.holds(x, y)), "")
            if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
                self.desk.scroll(
                    pane, -_WHEEL if isinstance(event, events.MouseScrollUp) else _WHEEL
                )
            elif isinstance(event, events.MouseDown) and pane in ("roster", "timeline"):
                if lane := self.board.lane_at(y):
                    self.desk.entry.insert(f"{','.join(lane.members)} ")

    def on_idle(self) -> None:
        """Draw once the keys that are waiting have all been taken."""
        if self._stale:
            self._draw()

    def _draw(self) -> None:
        self._stale = False
        try:
            panes = self.board.draw(*self.size)
            look = themes.named(self.desk.session.theme)
            for name, view in self.views.items():
                view.show(panes.get(name), look)
        except Exception as error:
            self.desk.reply = refused(settings.log_error(error, "drawing"))


def _forgive_stray_bytes() -> None:
    """Textual ends the app at a byte that is not UTF-8, with no setting for it (textual#6456)."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder("utf-8"), errors="ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: decoder


def show(session: Session) -> tuple[int, str]:
    """Run the dashboard. Returns the exit status, and a last word for the terminal."""
    _forgive_stray_bytes()
    app = Dashboard(session)
    signals.handle(session, app.leave)
    with suppress(KeyboardInterrupt):
        app.run()
    if session.opened.saver.lost:
        return 0, TAKEN_OVER
    if app.return_code:
        return app.return_code, ""  # after a hang-up there is no terminal to tell
    return 0, f"Saved in {folders.shown(session.opened.path)}. Type segue to go on."
