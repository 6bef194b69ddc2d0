"""An app made of panes. The DM's and the players' are each one of these."""

import asyncio
import time
from collections.abc import Sequence

from textual import events
from textual.app import App, ComposeResult
from textual.filter import LineFilter

from saves import settings
from tui import collection
from tui.panes import themes
from tui.panes.layout import Pane
from tui.widgets.canvas import Canvas

_BURST = 0.002  # seconds


def remembered_theme() -> str:
    return settings.read().get("theme") or themes.default()


class PaneApp(App[None]):
    """Takes all input itself, in order, and draws once the keys that are waiting are taken."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = "Screen { overflow: hidden hidden; background: ansi_default; color: ansi_default; }"

    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        self.canvas = Canvas()
        self.stale = True  # the screen must be drawn again
        self._last_input = 0.0  # when it had been dealt with
        self._burst_ends: asyncio.TimerHandle | None = None

    def panes(self) -> tuple[dict[str, Pane], str]:
        """What to show, and in which theme."""
        raise NotImplementedError

    def take(self, event: events.Event) -> None:
        """Act on a key, a paste or the mouse."""
        raise NotImplementedError

    def fault(self, message: str) -> None:
        """Segue itself has failed; the details are already in the log."""

    def get_line_filters(self) -> Sequence[LineFilter]:
        return ()  # the themes heed NO_COLOR themselves, and Textual's filter would blank a QR code

    def compose(self) -> ComposeResult:
        self.redraw()
        yield self.canvas

    def on_ready(self) -> None:
        collection.resume()

    def leave(self, status: int = 0) -> None:
        """Safe on any thread, and returns at once even if the screen is stuck."""
        self.call_later(self.exit, return_code=status)

    async def on_event(self, event: events.Event) -> None:
        # Passed on to widgets, the keys of one burst would overtake each other.
        if not isinstance(event, events.InputEvent | events.Paste):
            if isinstance(event, events.Resize):
                self.stale = True
            await super().on_event(event)
        elif not isinstance(event, events.MouseMove):
            try:
                self.take(event)
            except Exception as error:
                self.fault(settings.log_error(error, repr(event)))
            self._draw_unless_more_is_coming()

    def _draw_unless_more_is_coming(self) -> None:
        """A key that follows hard on another is part of a burst, which is drawn when it ends."""
        is_in_burst = time.perf_counter() - self._last_input < _BURST or self.message_queue_size > 0
        if self._burst_ends:
            self._burst_ends.cancel()
        if is_in_burst:
            self._burst_ends = asyncio.get_running_loop().call_later(_BURST, self.redraw)
        else:
            self.redraw()
        self._last_input = time.perf_counter()

    def on_idle(self) -> None:
        if self.stale and not self._burst_ends:
            self.redraw()

    def redraw(self) -> None:
        self.stale, self._burst_ends = False, None
        try:
            panes, theme = self.panes()
            self.canvas.show(panes.values(), theme)
        except Exception as error:
            self.fault(settings.log_error(error, "drawing"))
