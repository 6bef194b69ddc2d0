"""The dashboard as a Textual app: it hands keys to the controller, and shows the screen."""

from contextlib import suppress

from textual import events
from textual.message import Message

from saves import folders
from tui import signals
from tui.dashboard.controller import Controller
from tui.dashboard.screen import DashboardScreen
from tui.interpreter.lines import Interpreter
from tui.panes.layout import Pane
from tui.reply import refused
from tui.session import Session
from tui.widgets.pane_app import PaneApp, remembered_theme
from tui.widgets.textual_patches import forgive_stray_bytes

_WHEEL = 3  # lines a notch


class News(Message):
    """Something has happened on disk."""


class Dashboard(PaneApp):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._remembered_theme = remembered_theme()
        self.controller = Controller(Interpreter(session))
        self.drawing = DashboardScreen(self.controller)

    def panes(self) -> tuple[dict[str, Pane], str]:
        theme = self.controller.session.theme or self._remembered_theme
        return self.drawing.draw(*self.size), theme

    def fault(self, message: str) -> None:
        self.controller.reply = refused(message)

    def on_mount(self) -> None:
        self.controller.session.on_news = self._from_saver

    def _from_saver(self) -> None:
        session = self.controller.session
        if session.opened.saver.lost and not self.is_headless:
            signals.end_soon(session, 0, self.leave)
        else:
            self.post_message(News())

    def on_news(self) -> None:
        self.controller.hear_news()
        self.stale = True

    def take(self, event: events.Event) -> None:
        if self.controller.leaving:
            return
        if isinstance(event, events.Key):
            self.controller.press(event.key, event.character)
        elif isinstance(event, events.Paste):
            self.controller.entry.insert(event.text)
        elif isinstance(event, events.MouseEvent):
            self._point(event)
        if self.controller.leaving:
            self.exit()

    def _point(self, event: events.MouseEvent) -> None:
        x, y = event.screen_offset
        pane = next((name for name, each in self.drawing.panes.items() if each.box.holds(x, y)), "")
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.controller.scroll(
                pane, -_WHEEL if isinstance(event, events.MouseScrollUp) else _WHEEL
            )
        elif isinstance(event, events.MouseDown) and pane in ("roster", "timeline"):
            if lane := self.drawing.lane_at(y):
                self.controller.entry.insert(f"{','.join(lane.members)} ")


def show(session: Session) -> tuple[int, str]:
    """Run the dashboard. Returns the exit status, and a last word for the terminal."""
    forgive_stray_bytes()
    app = Dashboard(session)
    signals.handle(session, app.leave)
    with suppress(KeyboardInterrupt):
        app.run()
    if session.opened.saver.lost:
        return 0, session.taken_over
    if app.return_code:
        return app.return_code, ""  # after a hang-up there is no terminal to tell
    return 0, f"Saved in {folders.shown(session.opened.path)}. Type segue to go on."
