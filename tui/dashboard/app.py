"""The dashboard as a Textual app: it hands keys to the controller, and shows the screen."""

import threading
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.message import Message

from saves import folders, settings
from saves.library import sources
from tui import signals
from tui.dashboard import bursts
from tui.dashboard.bursts import Bursts, Key
from tui.dashboard.controller import Controller
from tui.dashboard.screen import DashboardScreen
from tui.panes.layout import Pane
from tui.reply import refused
from tui.session import Session
from tui.widgets import textual_patches
from tui.widgets.pane_app import PaneApp, remembered_theme

if TYPE_CHECKING:
    from saves.seats.channel import Listener

_WHEEL = 3  # lines a notch


class News(Message):
    """Something has happened on disk."""


class Taps(Message):
    """Players have tapped something on their pages."""

    def __init__(self, listener: "Listener") -> None:
        super().__init__()
        self.listener = listener


class Dashboard(PaneApp):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._remembered_theme = remembered_theme()
        self.controller = Controller(session)
        self.drawing = DashboardScreen(self.controller)
        self._bursts = Bursts(self.controller)
        self._awaiting_quiet = False

    def panes(self) -> tuple[dict[str, Pane], str]:
        theme = self.controller.session.theme or self._remembered_theme
        self.drawing.has_pictures = theme != "ascii"
        return self.drawing.draw(*self.size), theme

    def fault(self, message: str) -> None:
        self.controller.reply = refused(message)

    def on_mount(self) -> None:
        self.controller.session.on_news = self._from_saver

    def on_ready(self) -> None:
        from tui.dashboard import listening

        listening.listen(
            self.controller.session, lambda listener: self.post_message(Taps(listener))
        )
        self.controller.typing_aids()  # loads the commands, now that there is something to look at
        fight = self.controller.session.fight
        threading.Thread(target=sources.read_ahead, args=(fight,), daemon=True).start()

    def _from_saver(self) -> None:
        session = self.controller.session
        if session.opened.saver.lost and not self.is_headless:
            signals.end_soon(session, 0, self.leave)
        else:
            self.post_message(News())

    def on_taps(self, taps: Taps) -> None:
        try:
            self.controller.hear_taps(taps.listener)
        except Exception as error:
            self.fault(settings.log_error(error, "taking a tap"))
        self.stale = True

    def on_news(self) -> None:
        self.controller.hear_news()
        self.stale = True

    def take(self, event: events.Event) -> None:
        if self.controller.leaving:
            return
        if isinstance(event, events.Key):
            self._bursts.take(Key(event.key, event.character, event.time))
        elif isinstance(event, events.Paste):
            self._bursts.finish()
            self.controller.insert(event.text)
        elif isinstance(event, events.MouseEvent):
            self._point(event)
        self._follow_up()

    def _follow_up(self) -> None:
        if self.controller.leaving:
            self.exit()
        elif self._bursts.is_holding and not self._awaiting_quiet:
            self._awaiting_quiet = True
            self.set_timer(bursts.QUIET, partial(self._look_for_quiet, self._bursts.last_key))

    def _look_for_quiet(self, last_key: Key) -> None:
        self._awaiting_quiet = False
        if self._bursts.last_key is last_key:
            self._bursts.finish()
            self.redraw()
        self._follow_up()

    def _point(self, event: events.MouseEvent) -> None:
        x, y = event.screen_offset
        pane = next((name for name, each in self.drawing.panes.items() if each.box.holds(x, y)), "")
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.controller.scroll(
                pane, -_WHEEL if isinstance(event, events.MouseScrollUp) else _WHEEL
            )
        elif isinstance(event, events.MouseDown) and pane in ("roster", "timeline"):
            if lane := self.drawing.lane_at(y):
                self.controller.insert(f"{','.join(lane.members)} ")


def show(session: Session) -> tuple[int, str]:
    """Run the dashboard. Returns the exit status, and a last word for the terminal."""
    textual_patches.apply()
    app = Dashboard(session)
    signals.handle(session, app.leave)
    with suppress(KeyboardInterrupt):
        app.run()
    if session.opened.saver.lost:
        return 0, session.taken_over
    if app.return_code:
        return app.return_code, ""  # after a hang-up there is no terminal to tell
    return 0, f"Saved in {folders.shown(session.opened.path)}. Type segue to go on."
