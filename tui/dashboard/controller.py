"""What each key does. It is done at once, so a burst equals the same keys typed slowly."""

from collections.abc import Callable
from functools import partial

from tui.commands import completion
from tui.commands.line import stat_lines
from tui.dashboard.entry import EntryLine
from tui.panes.shared import Scrolling
from tui.reply import Reply, Sheet
from tui.session import Session

_ALIASES = {"ctrl+z": "undo", "ctrl+y": "redo", "ctrl+q": "quit"}


class Controller:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.entry = EntryLine()
        self.scrolling = Scrolling()
        self.reply = Reply(session.news())
        self.is_news = True  # the reply is in no log, so all of it has to be shown
        self.sheet: Sheet | None = None
        self.leaving = False
        self._last_key = ""

    def press(self, key: str, character: str | None = None) -> None:
        after_return, self._last_key = self._last_key == "enter", key
        view, entry = self.scrolling, self.entry
        keys: dict[str, Callable[[], None]] = {
            "enter": self._enter,
            "ctrl+j": (lambda: None) if after_return else self._enter,  # CR LF is one Enter
            "tab": partial(self._complete, 1),
            "shift+tab": partial(self._complete, -1),
            "escape": self._cancel,
            "ctrl+c": self._cancel,
            "pageup": partial(self._page, -1),
            "pagedown": partial(self._page, 1),
            "shift+up": partial(self.scroll, "roster", -view.page // 2),
            "shift+down": partial(self.scroll, "roster", view.page // 2),
            "ctrl+up": partial(self.scroll, "log", -2),
            "ctrl+down": partial(self.scroll, "log", 2),
        }
        if key in keys:
            keys[key]()
        elif key in _ALIASES:
            self._run(_ALIASES[key])
        elif character and character.isprintable():
            entry.insert(character)
        elif key in ("left", "right") and not entry.text:
            self._page(-1 if key == "left" else 1)
        else:
            entry.edit(key)

    def scroll(self, pane: str, by: int) -> None:
        view = self.scrolling
        if pane == "roster":
            view.roster, view.roster_by_hand = max(0, view.roster + by), True
        elif pane == "timeline":
            view.timeline += 1 if by > 0 else -1
        elif pane == "log":
            view.log = max(0, view.log - by)
        elif pane == "sheet":
            view.sheet = max(0, (view.sheet or 0) + by)

    def _page(self, direction: int) -> None:
        reading = self.sheet or self.entry.text.lower().startswith(("?", "help"))
        self.scroll("sheet" if reading else "timeline", direction * self.scrolling.page)

    def _complete(self, step: int) -> None:
        self.entry.complete(partial(completion.complete, self.session), step)

    def _cancel(self) -> None:
        self.entry.clear()
        self.session.offered = []
        self._show(Reply())

    @staticmethod
    def lines(text: str) -> list[str]:
        """A paste is a command a line, unless it is stat lines, which may be wrapped."""
        if "\n" in text and stat_lines(text.replace("\n", " ")):
            return [text]
        return [line for line in text.split("\n") if line.strip() and line.lstrip()[0] != "#"]

    def _enter(self) -> None:
        text = self.entry.take()
        if self.sheet and not text.strip():
            self._cancel()
            return
        lines = self.lines(text)
        for done, line in enumerate(lines if text.strip() else [""], 1):
            self._run(line)
            if self.leaving or not self.reply.ok:
                self.entry.insert("\n".join(lines[done:]))  # the rest of a paste is not lost
                break

    def _run(self, line: str) -> None:
        self._show(self.session.run(line))
        self.leaving = self.reply.quit

    def _show(self, reply: Reply) -> None:
        self.reply, self.sheet, self.is_news = reply, reply.sheet, not reply.ok
        self.scrolling = Scrolling(roster=self.scrolling.roster, page=self.scrolling.page)

    def hear_news(self) -> None:
        if news := self.session.news():
            self.reply, self.is_news = Reply(news), True
