"""What a line gets back."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rules.model.events import Event, EventKind


class Sheet(NamedTuple):
    """An answer too long for the prompt: rows of a heading and its text."""

    title: str
    rows: Sequence[tuple[str, str]]
    from_end: bool = False

    def text(self) -> str:
        width = max((len(head) for head, text in self.rows if text), default=0)
        lines = (f"{head:{width}}  {text}" if head else text for head, text in self.rows)
        return "\n".join([self.title, *(line.rstrip() for line in lines)])


class Reply(NamedTuple):
    events: tuple[Event, ...] = ()
    ok: bool = True
    sheet: Sheet | None = None
    data: Mapping[str, Any] = {}  # more keys for a script's JSON
    unfinished: bool = False  # refused only because more has yet to be typed
    quit: bool = False

    @property
    def message(self) -> str:
        sheet = [self.sheet.text()] if self.sheet else []
        return "\n".join([*(event.text for event in self.events), *sheet])


def told(text: str, tone: EventKind = "info") -> Reply:
    return Reply((Event(text, tone),))


def refused(text: str) -> Reply:
    return Reply((Event(text, "alert"),), ok=False)
