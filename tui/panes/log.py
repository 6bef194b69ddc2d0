"""The log's last lines."""

from collections.abc import Sequence

from rules.model.events import Event, EventKind
from rules.store import Step
from tui.panes.cells import Run, wrap

EVENT_STYLES: dict[EventKind, str] = {
    "info": "", "roll": "dim", "turn": "", "round": "title",
    "harm": "bad", "heal": "good", "alert": "alert", "overruled": "alert", "left": "alert",
}  # fmt: skip
_TALL = 6  # rows


class Log:
    """Keeps its place: a tall pane fills downwards and then jumps, so a new line costs one line."""

    def __init__(self) -> None:
        self._last_step: Step | None = None  # as of the last call
        self._size = (0, 0)
        self._rows_filled = 0

    def rows(
        self, steps: Sequence[Step], width: int, height: int, back: int
    ) -> tuple[list[list[Run]], int]:
        """The rows, and how many lines back from the end they really are."""
        lines: list[list[Run]] = []  # latest first
        new_lines = None  # since the last call; None if the log has changed in any other way
        for step in reversed(steps):
            if step is self._last_step:
                new_lines = len(lines)
            if len(lines) >= height + back:
                break
            for event in reversed(step.events[-(height + back) :]):
                lines += reversed(_lines_of(event, width, height))
        back = max(0, min(back, len(lines) - height))
        if back or new_lines is None or self._size != (width, height) or height < _TALL:
            self._rows_filled = height
        elif (filled := min(self._rows_filled + new_lines, len(lines))) <= height:
            self._rows_filled = filled
        else:
            self._rows_filled = min(height, max(height // 2, new_lines))
        self._last_step, self._size = steps[-1] if steps else None, (width, height)
        return lines[back : back + self._rows_filled][::-1], back


def _lines_of(event: Event, width: int, height: int) -> list[list[Run]]:
    # With two or three lines in all, the start of each entry says more than the end of one.
    parts = wrap(event.text, width - 1, 2) if height > 3 else [event.text]
    return [[(" " + part, EVENT_STYLES[event.kind])] for part in parts]
