"""Which moments the timeline shows, and in which columns."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Mapping
from itertools import pairwise
from math import ceil

from rules.clocks.clock import Clock
from rules.model.timeline import START, Moment
from tui.panes.display import FightDisplay


class Axis(ABC):
    """A window on the fight's time. A clock says which kind suits it."""

    moments: list[Moment]  # one for each column, ascending
    labels: list[str]  # one for each column; some are empty
    step: int  # cells in a column; its mark is the last but one of them
    scroll: int  # half windows from now: as was asked for, within what there is to see

    def x(self, moment: Moment) -> int:
        """The cell of a moment's mark: negative before the window, and past its width after."""
        moment = _shown_at(moment)
        if not self.moments or moment < self.moments[0]:
            return -1
        return bisect_left(self.moments, moment) * self.step + max(1, self.step - 2)

    def is_beyond(self, moment: Moment) -> bool:
        return bool(self.moments) and _shown_at(moment) > self.moments[-1]

    def round_edges(self) -> dict[int, int]:
        """The first cell of each round that begins in the window, and the round's number."""
        pairs = enumerate(pairwise(self.moments), 1)
        return {place * self.step: b[0] for place, (a, b) in pairs if a[0] != b[0]}

    @abstractmethod
    def folds(self) -> list[int]:
        """The cells at which counts have been left out."""

    @abstractmethod
    def labels_beside(self, now: int, now_label: str) -> list[str]:
        """The labels that can be shown along with the current count, at the cell `now`."""


def _shown_at(moment: Moment) -> Moment:
    """The top of a round shares a column with its start."""
    return moment[0], max(moment[1], START)


def _future(display: FightDisplay) -> set[Moment]:
    return {(slot.round, slot.tick) for slot in display.live_slots}.union(display.effect_ends())


class EvenAxis(Axis):
    """A column for every segment."""

    _JUMP = 5  # the window moves this many at once; sliding would repaint it at every step

    def __init__(self, display: FightDisplay, width: int, scroll: int) -> None:
        self._clock, jump, now = display.clock, self._JUMP, display.tick
        self.step = 2 if width < 72 else 3 if width < 110 else 4
        columns = width // self.step
        home = max(0, (now - 1 - columns // 6) // jump * jump)  # the tick before the window
        half = max(jump, columns // 2 // jump * jump)
        furthest = max([now, *(tick for _, tick in _future(display))])
        most_ahead = max(0, (furthest - home - columns) // half + 1)
        self.scroll = min(max(scroll, -ceil(home / half)), most_ahead)
        first = max(0, home + self.scroll * half) + 1
        ticks = range(first, first + columns)
        self.moments = [self._on_its_round((1, tick)) for tick in ticks]
        self.labels = [str(tick) if self._has_label(tick) else "" for tick in ticks]

    def _has_label(self, tick: int) -> bool:
        return tick % self._JUMP == 0 or (self.step > 3 and tick < 1000)

    def _on_its_round(self, moment: Moment) -> Moment:
        """The top of a round is the last segment of the one before."""
        return self._clock.round_of(moment[1], 1), moment[1]

    def x(self, moment: Moment) -> int:
        return super().x(self._on_its_round(moment))

    def is_beyond(self, moment: Moment) -> bool:
        return super().is_beyond(self._on_its_round(moment))

    def folds(self) -> list[int]:
        return []

    def labels_beside(self, now: int, now_label: str) -> list[str]:
        pairs = zip(self.moments, self.labels, strict=True)
        return ["" if abs(self.x(at) - now) <= len(now_label) else label for at, label in pairs]


class FoldedAxis(Axis):
    """Only the counts on which something happens get a column."""

    def __init__(self, display: FightDisplay, width: int, scroll: int) -> None:
        self.step = 4 if width < 90 else 5
        columns = width // self.step
        half = max(1, columns // 2)
        moments = self._from_this_round_on(display)
        home = self._home(display, moments, columns, half)  # negative if it is in past rounds
        for round_ in reversed(list(display.past_slots)):
            if home >= 0 and home + scroll * half >= 0:
                break
            earlier = sorted({slot.moment for slot in display.past_slots[round_]})
            moments[:0] = earlier
            home += len(earlier)
        home = max(0, home)
        most_ahead = max(0, ceil((len(moments) - home - columns) / half))
        self.scroll = min(max(scroll, -ceil(home / half)), most_ahead)
        first = max(0, home + self.scroll * half)
        self.moments = moments[first : first + columns]
        self.labels = [count_label(display.clock, tick) for _, tick in self.moments]

    def _from_this_round_on(self, display: FightDisplay) -> list[Moment]:
        moments = set(map(_shown_at, _future(display)))
        if not display.at_top or not any(round_ == display.now[0] for round_, _ in moments):
            moments.add(_shown_at(display.now))
        return sorted(moments)

    def _home(self, display: FightDisplay, moments: list[Moment], columns: int, half: int) -> int:
        """Where the window begins when it is not scrolled. It moves by halves."""
        in_this_round = bisect_left(moments, (display.now[0] + 1, START))
        now = bisect_left(moments, display.now)
        home = max(0, now - columns + half + 2) // half * half
        home = min(home, max(0, in_this_round - columns))
        if display.owed and display.at_top:
            return home  # the columns must not shift while dice come in
        return min(home, len(moments) - columns)  # the last round fills any room that is left

    def folds(self) -> list[int]:
        pairs = enumerate(pairwise(self.moments), 1)
        gaps = [place for place, (a, b) in pairs if b[1] - a[1] > 1]
        # A negative count needs the cell for its sign.
        return [place * self.step for place in gaps if not self.labels[place].startswith("-")]

    def labels_beside(self, now: int, now_label: str) -> list[str]:
        return self.labels


AXES: Mapping[str, Callable[[FightDisplay, int, int], Axis]] = {
    "even": EvenAxis,
    "folded": FoldedAxis,
}


def count_label(clock: Clock, tick: int) -> str:
    """A count in a few cells: `15`, `top` or `end`."""
    return "top" if tick <= START else str(clock.at(tick))
