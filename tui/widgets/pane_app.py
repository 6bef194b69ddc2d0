"""Textual's part: widgets that show finished lines, and an app made of them."""

import codecs
import gc
import sys
from functools import partial

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from saves import settings
from tui.panes import themes
from tui.panes.cells import Line, reach
from tui.panes.layout import Box, Pane

_PANES = ("header", "roster", "timeline", "upnext", "log", "card", "sheet", "dice")


class PaneWidget(Widget):
    """Shows lines that are already cut to size, and repaints only as far as each has changed."""

    DEFAULT_CSS = "PaneWidget { position: absolute; display: none; }"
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
                    changed.append(Region(0, y, reach(old, new), 1))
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


class PaneApp(App[None]):
    """Takes all input itself, in order, and draws once the keys that are waiting are taken."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = "Screen { overflow: hidden hidden; background: ansi_default; color: ansi_default; }"

    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        self.views = {name: PaneWidget(name) for name in _PANES}
        self.stale = True

    def panes(self) -> tuple[dict[str, Pane], str]:
        """What to show, and in which theme."""
        raise NotImplementedError

    def take(self, event: events.Event) -> None:
        raise NotImplementedError

    def fault(self, message: str) -> None:
        """Segue itself has failed; the details are already in the log."""

    def compose(self) -> ComposeResult:
        self.redraw()
        yield from self.views.values()

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()  # what is loaded by now is there for good; a collection need not walk it
            gc.enable()

    def leave(self, status: int = 0) -> None:
        """Safe on any thread, and returns at once even if the screen is stuck."""
        self.call_later(self.exit, return_code=status)

    async def on_event(self, event: events.Event) -> None:
        # Passed on to widgets, the keys of one burst would overtake each other.
        if not isinstance(event, events.InputEvent | events.Paste):
            self.stale |= isinstance(event, events.Resize)
            await super().on_event(event)
        elif not isinstance(event, events.MouseMove):
            self.stale = True
            try:
                self.take(event)
            except Exception as error:
                self.fault(settings.log_error(error, repr(event)))

    def on_idle(self) -> None:
        if self.stale:
            self.redraw()

    def redraw(self) -> None:
        self.stale = False
        try:
            panes, theme = self.panes()
            for name, view in self.views.items():
                view.show(panes.get(name), themes.named(theme))
        except Exception as error:
            self.fault(settings.log_error(error, "drawing"))


def forgive_stray_bytes() -> None:
    """Textual ends the app at a byte that is not UTF-8, with no setting for it (textual#6456)."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder("utf-8"), errors="ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: decoder
