"""The dashboard: it hands keys to the desk, and shows the board."""

from contextlib import suppress

from textual import events
from textual.message import Message

from saves import folders, settings
from tui import signals
from tui.board import Board
from tui.commands.reply import refused
from tui.desk import Desk
from tui.panes import themes
from tui.panes.layout import Pane
from tui.session import TAKEN_OVER, Session
from tui.views import PaneApp, forgive_stray_bytes

_WHEEL = 3  # lines a notch


class News(Message):
    """Something has happened on disk."""


class Dashboard(PaneApp):
    def __init__(self, session: Session) -> None:
        super().__init__()
        session.theme = session.theme or settings.read().get("theme") or themes.default()
        self.desk = Desk(session)
        self.board = Board(self.desk)

    def panes(self) -> tuple[dict[str, Pane], str]:
        return self.board.draw(*self.size), self.desk.session.theme

    def fault(self, message: str) -> None:
        self.desk.reply = refused(message)

    def on_mount(self) -> None:
        self.desk.session.on_news = self._from_saver

    def _from_saver(self) -> None:
        session = self.desk.session
        if session.opened.saver.lost and not self.is_headless:
            signals.end_soon(session, 0, self.leave)
        else:
            self.post_message(News())

    def on_news(self) -> None:
        self.desk.hear_news()
        self.stale = True

    def take(self, event: events.Event) -> None:
        if self.desk.leaving:
            return
        if isinstance(event, events.Key):
            self.desk.press(event.key, event.character)
        elif isinstance(event, events.Paste):
            self.desk.entry.insert(event.text)
        elif isinstance(event, events.MouseEvent):
            self._point(event)
        if self.desk.leaving:
            self.exit()

    def _point(self, event: events.MouseEvent) -> None:
        x, y = event.screen_offset
        pane = next((name for name, each in self.board.panes.items() if each.box.holds(x, y)), "")
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.desk.scroll(pane, -_WHEEL if isinstance(event, events.MouseScrollUp) else _WHEEL)
        elif isinstance(event, events.MouseDown) and pane in ("roster", "timeline"):
            if lane := self.board.lane_at(y):
                self.desk.entry.insert(f"{','.join(lane.members)} ")


def show(session: Session) -> tuple[int, str]:
    """Run the dashboard. Returns the exit status, and a last word for the terminal."""
    forgive_stray_bytes()
    app = Dashboard(session)
    signals.handle(session, app.leave)
    with suppress(KeyboardInterrupt):
        app.run()
    if session.opened.saver.lost:
        return 0, TAKEN_OVER
    if app.return_code:
        return app.return_code, ""  # after a hang-up there is no terminal to tell
    return 0, f"Saved in {folders.shown(session.opened.path)}. Type segue to go on."
