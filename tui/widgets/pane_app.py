"""An app made of panes. The DM's and the players' are each one of these."""

import gc

from textual import events
from textual.app import App, ComposeResult

from saves import settings
from tui.panes import themes
from tui.panes.layout import Pane
from tui.widgets.pane_widget import PaneWidget

_PANES = ("header", "roster", "timeline", "upnext", "log", "card", "sheet", "dice")


def remembered_theme() -> str:
    return settings.read().get("theme") or themes.default()


class PaneApp(App[None]):
    """Takes all input itself, in order, and draws once the keys that are waiting are taken."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = "Screen { overflow: hidden hidden; background: ansi_default; color: ansi_default; }"

    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        self.pane_widgets = {name: PaneWidget(name) for name in _PANES}
        self.stale = True  # the screen must be drawn again

    def panes(self) -> tuple[dict[str, Pane], str]:
        """What to show, and in which theme."""
        raise NotImplementedError

    def take(self, event: events.Event) -> None:
        """Act on a key, a paste or the mouse."""
        raise NotImplementedError

    def fault(self, message: str) -> None:
        """Segue itself has failed; the details are already in the log."""

    def compose(self) -> ComposeResult:
        self.redraw()
        yield from self.pane_widgets.values()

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
            if isinstance(event, events.Resize):
                self.stale = True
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
            for name, widget in self.pane_widgets.items():
                widget.show(panes.get(name), themes.named(theme))
        except Exception as error:
            self.fault(settings.log_error(error, "drawing"))
