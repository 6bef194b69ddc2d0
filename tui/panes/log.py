"""The log's last lines."""

from collections.abc import Sequence

from rules.store import Step
from tui.panes.cells import Run, wrap

STYLES = {
    "info": "", "roll": "dim", "turn": "", "round": "title",
    "harm": "bad", "heal": "good", "alert": "alert", "overruled": "alert",
}  # fmt: skip


class Log:
    """Keeps its place: a tall pane fills downwards and then jumps, so a new line costs one line."""

    def __init__(self) -> None:
        self._last: Step | None = None
        self._shown, self._size = 0, (0, 0)

    def rows(
        self, steps: Sequence[Step], width: int, height: int, back: int
    ) -> tuple[list[list[Run]], int]:
        """The rows, and how many lines back from the end they really are."""
        lines: list[list[Run]] = []
        fresh = None  # lines since the last call
        for step in reversed(steps):
            if step is self._last:
                fresh = len(lines)
            if len(lines) >= height + back:
                break
            for text, tone in ((e.text, e.kind) for e in reversed(step.events[-(height + back) :])):
                # With two or three lines in all, the start of each entry says more than one's end.
                parts = wrap(text, width - 1, 2) if height > 3 else [text]
                lines += [[(" " + part, STYLES[tone])] for part in reversed(parts)]
        self._last = steps[-1] if steps else None
        back = max(0, min(back, len(lines) - height))
        resized, self._size = self._size != (width, height), (width, height)
        if back or resized or fresh is None or height < 6:
            self._shown = height
        elif (shown := min(self._shown + fresh, len(lines))) <= height:
            self._shown = shown
        else:
            self._shown = min(height, max(height // 2, fresh))
        return lines[back : back + self._shown][::-1], back
