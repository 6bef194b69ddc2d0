"""The entry line: editing, recall and Tab."""

import os
import re
from collections.abc import Callable

from rules import limits
from rules.parsing.text import printable
from tui.commands.completion import Choices

_MOST = 50 * limits.LINE  # a paste may hold many lines; each is held to the limit when it is run


class EntryLine:
    def __init__(self) -> None:
        self.text, self.cursor = "", 0
        self._earlier: list[str] = []
        self._recalled = 0  # how far back; 0 is the line being typed
        self._draft = ""
        self._cycle: tuple[Choices, int] | None = None

    def _splice(self, start: int, end: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor, self._cycle = start + len(text), None

    def insert(self, text: str) -> None:
        lines = re.split(r"\r\n|[\r\n]", text[: _MOST - len(self.text)].rstrip("\r\n"))
        self._splice(self.cursor, self.cursor, "\n".join(map(printable, lines)))

    def clear(self) -> None:
        self._splice(0, len(self.text))
        self._recalled = 0

    def take(self) -> str:
        text = self.text
        if text.strip() and self._earlier[-1:] != [text]:
            self._earlier.append(text)
        self.clear()
        return text

    def edit(self, key: str) -> None:
        at, end = self.cursor, len(self.text)
        word_back = self.text[:at].rstrip().rfind(" ") + 1
        word_on = end - len(self.text[at:].lstrip().partition(" ")[2])
        moves = {
            "left": max(0, at - 1), "right": min(end, at + 1), "home": 0, "ctrl+a": 0,
            "end": end, "ctrl+e": end, "ctrl+left": word_back, "ctrl+right": word_on,
        }  # fmt: skip
        cuts = {
            "backspace": (max(0, at - 1), at), "delete": (at, at + 1), "ctrl+d": (at, at + 1),
            "ctrl+w": (word_back, at), "ctrl+backspace": (word_back, at),
            "ctrl+u": (0, at), "ctrl+k": (at, end),
        }  # fmt: skip
        if key in moves:
            self.cursor, self._cycle = moves[key], None
        elif key in cuts:
            self._splice(*cuts[key])
        elif key in ("up", "down"):
            self._recall(self._recalled + (1 if key == "up" else -1))

    def _recall(self, back: int) -> None:
        if 0 <= back <= len(self._earlier):
            if not self._recalled:
                self._draft = self.text
            self._recalled = back
            self._splice(0, len(self.text), self._earlier[-back] if back else self._draft)

    def complete(self, choices_for: Callable[[str], Choices], step: int = 1) -> None:
        """Fill in what all choices share; after that, go through them one by one."""
        choices, index = self._cycle or (choices_for(self.text[: self.cursor]), min(0, -step))
        start, words = choices
        shared = os.path.commonprefix(words)
        if len(words) == 1:
            self._splice(start, self.cursor, shared + " " * (shared[-1] not in "=/"))
        elif not self._cycle and len(shared) > self.cursor - start:
            self._splice(start, self.cursor, shared)
        elif words:
            index = (index + step) % len(words)
            self._splice(start, self.cursor, words[index])
            self._cycle = choices, index

    @property
    def cycling(self) -> list[str]:
        return self._cycle[0].words if self._cycle else []
