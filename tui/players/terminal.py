"""`segue watch`: the players' view. It is given the projection, and never the fight."""

import signal

from textual import events

from rules.model.fight import Fight
from saves import settings
from saves.live.following import Follower
from tui.panes import cells, dice, layout, themes
from tui.panes.header import header
from tui.panes.layout import Pane
from tui.panes.shared import Scrolling, SharedPanes
from tui.widgets.pane_app import PaneApp, forgive_stray_bytes

_POLL = 0.05  # seconds
_LARGEST = (400, 150)  # a browser may claim any size


class PlayersScreen:
    """The players' screen as lines."""

    def __init__(self) -> None:
        self._shared, self._view = SharedPanes(), Scrolling()

    def draw(self, fight: Fight | None, width: int, height: int) -> dict[str, Pane]:
        width, height = min(width, _LARGEST[0]), min(height, _LARGEST[1])
        if small := layout.too_small(width, height, layout.SMALLEST_FOR_PLAYERS):
            return {"sheet": small}
        if fight is None or not fight.combatants:
            return {"sheet": layout.notice("Waiting for the DM to start a fight.", width, height)}
        self._shared.set(fight)
        display = self._shared.display
        boxes = layout.arrange(width, height, min(len(fight.lanes), height), for_players=True)
        foot = [dice.rule(display, width), cells.line(dice.footing(display, width, ""), width)]
        return {
            "header": Pane(boxes.header, [header(fight, None, width)]),
            "dice": Pane(boxes.dice, foot),
            **self._shared.panes(boxes, self._view),
        }


class PlayersApp(PaneApp):
    def __init__(self, follower: Follower, can_leave: bool) -> None:
        super().__init__()
        self._follower, self._can_leave = follower, can_leave
        self._screen = PlayersScreen()
        self._theme = settings.read().get("theme") or themes.default()
        follower.changed()

    def on_mount(self) -> None:
        self.set_interval(_POLL, self._look)

    def _look(self) -> None:
        try:
            if self._follower.changed():
                self.redraw()
        except Exception as error:  # Textual would print the traceback, with the DM's secrets in it
            settings.log_error(error, "watching")

    def panes(self) -> tuple[dict[str, Pane], str]:
        theme = self._theme if self._can_leave else "dark"
        return self._screen.draw(self._follower.fight, *self.size), theme

    def take(self, event: events.Event) -> None:
        if self._can_leave and isinstance(event, events.Key) and event.key in ("q", "ctrl+c"):
            self.exit()


def show(follower: Follower, in_browser: bool) -> int:
    forgive_stray_bytes()
    app = PlayersApp(follower, can_leave=not in_browser)

    def leave(number: int, _: object) -> None:
        app.leave(128 + number)
        signal.alarm(1)  # ends the process if its terminal is dead

    if hasattr(signal, "SIGHUP"):
        for number in (signal.SIGHUP, signal.SIGTERM):
            signal.signal(number, leave)
    app.run()
    return app.return_code or 0
