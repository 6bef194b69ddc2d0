"""Which moments the timeline shows, and in which columns."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Mapping
from itertools import pairwise
from math import ceil

from rules.clocks.clock import Clock
from rules.model.timeline import START, Moment
from rules.queries.phrases import count_in_brief
from tui.panes.display import FightDisplay

_COMING_ROUNDS = 3  # that a folded axis asks room for


class Axis(ABC):
    """A window on the fight's time. A clock says which kind suits it."""

    moments: list[Moment]  # one for each column, ascending
    step: int  # cells in a column; its mark is the last but one of them
    scroll: int  # half windows from now: as was asked for, within what there is to see
    following: Moment | None = None  # the first that a folded window has no room for
    labels_each_column = True
    shows_every_effect: bool  # as a span, and not only those that disable

    @abstractmethod
    def __init__(self, display: FightDisplay, width: int, scroll: int) -> None: ...

    @staticmethod
    def cells_wanted(display: FightDisplay) -> int:
        """0 if it can use any number."""
        return 0

    @property
    def width(self) -> int:
        return self.step * len(self.moments)

    @abstractmethod
    def labels(self) -> list[str]:
        """One for each column; some are empty."""

    def x(self, moment: Moment) -> int:
        """The cell of a moment's mark: negative before the window, and past its width after.

        A moment that has no column of its own falls just before the next that has.
        """
        moment = _shown_at(moment)
        if not self.moments or moment < self.moments[0]:
            return -1
        place = bisect_left(self.moments, moment)
        if place < len(self.moments) and self.moments[place] == moment:
            return place * self.step + max(1, self.step - 2)
        return place * self.step - 1

    @abstractmethod
    def is_beyond(self, moment: Moment) -> bool: ...

    def round_edges(self) -> dict[int, int]:
        """The first cell of each round that begins in the window, and the round's number."""
        pairs = enumerate(pairwise(self.moments), 1)
        return {place * self.step: b[0] for place, (a, b) in pairs if a[0] != b[0]}

    def folds(self) -> list[int]:
        """The cells at which counts have been left out."""
        return []


def _shown_at(moment: Moment) -> Moment:
    """The top of a round shares a column with its start."""
    return moment[0], max(moment[1], START)


class EvenAxis(Axis):
    """A column for every segment."""

    shows_every_effect = False  # the wind-ups would be lost among them
    _JUMP = 5  # the window moves this many at once; sliding would repaint it at every step

    def __init__(self, display: FightDisplay, width: int, scroll: int) -> None:
        self._clock, jump, now = display.clock, self._JUMP, display.tick
        self.step = 2 if width < 72 else 3 if width < 110 else 4
        self.labels_each_column = self.step > 3
        columns = width // self.step
        home = max(0, (now - 1 - columns // 6) // jump * jump)  # the tick before the window
        half = max(jump, columns // 2 // jump * jump)
        most_ahead = max(0, (self._furthest(display) - home - columns) // half + 1) if scroll else 0
        self.scroll = min(max(scroll, -ceil(home / half)), most_ahead)
        first = max(0, home + self.scroll * half) + 1
        self.moments = [
            (self._clock.round_of(tick, 1), tick) for tick in range(first, first + columns)
        ]

    def _furthest(self, display: FightDisplay) -> int:
        ends = (moment for key in display.lane_keys for moment in display.row(key).effect_ends)
        return max(tick for _, tick in (display.now, *display.moments, *ends))

    def labels(self) -> list[str]:
        return [str(tick) if self._has_label(tick) else "" for _, tick in self.moments]

    def _has_label(self, tick: int) -> bool:
        return tick % self._JUMP == 0 or (self.labels_each_column and tick < 1000)

    def x(self, moment: Moment) -> int:
        """The top of a round is the last segment of the one before."""
        return super().x((self._clock.round_of(moment[1], 1), moment[1]))

    def is_beyond(self, moment: Moment) -> bool:
        return moment[1] > self.moments[-1][1]


class FoldedAxis(Axis):
    """A column for each count that has a slot, and then one for each round to come."""

    shows_every_effect = True

    def __init__(self, display: FightDisplay, width: int, scroll: int) -> None:
        self._clock, self._round = display.clock, display.now[0]
        self.step = self._step_for(display, width)
        columns = width // self.step
        half = max(1, columns // 2)
        moments = self._from_this_round_on(display, columns)
        home = self._home(display, moments, columns, half)
        for round_ in reversed(list(display.past_slots)) if scroll < 0 else ():
            if home + scroll * half >= 0:
                break
            earlier = sorted({_shown_at(slot.moment) for slot in display.past_slots[round_]})
            moments[:0] = earlier
            home += len(earlier)
        most_ahead = max(0, ceil((len(moments) - home - columns) / half))
        self.scroll = min(max(scroll, -ceil(home / half)), most_ahead)
        first = max(0, home + self.scroll * half)
        self.moments = moments[first : first + columns]
        self.following = moments[first + columns] if first + columns < len(moments) else None

    @staticmethod
    def cells_wanted(display: FightDisplay) -> int:
        """By the lanes and not by their slots, so that the panes keep still as dice come in."""
        scheduler = display.system.scheduler
        counts = len(display.lane_keys) * (2 if scheduler.slot_for_each_attack else 1)
        if scheduler.by_sides:
            counts = min(counts, max(4, scheduler.side_dice(foes=False).high - 2))
        return 4 * (counts + _COMING_ROUNDS) + 2

    def _step_for(self, display: FightDisplay, width: int) -> int:
        """The widest with which the round fits, and that has room for its counts."""
        by_sides = display.system.scheduler.by_sides
        expected = 0 if by_sides else len(display.lane_keys) // 2  # once every die is in
        columns = max(len(display.moments), expected) + _COMING_ROUNDS
        ends = display.moments[:1] + display.moments[-1:]
        narrowest = 1 + max([2, *(len(count_label(self._clock, tick)) for _, tick in ends)])
        return max(narrowest, min(5, width // columns))

    def _from_this_round_on(self, display: FightDisplay, columns: int) -> list[Moment]:
        moments = set(map(_shown_at, display.moments))
        if not display.at_top or not any(round_ == self._round for round_, _ in moments):
            moments.add(_shown_at(display.now))
        moments.update((self._round + ahead, START) for ahead in range(1, columns + 1))
        return sorted(moments)

    def _home(self, display: FightDisplay, moments: list[Moment], columns: int, half: int) -> int:
        """Where the window begins when it is not scrolled. It moves by halves."""
        in_this_round = bisect_left(moments, (self._round + 1, START))
        now = bisect_left(moments, display.now)
        home = max(0, now - columns + half + 2) // half * half
        return min(home, now, max(0, in_this_round + min(_COMING_ROUNDS, half - 1) - columns))

    def labels(self) -> list[str]:
        return [self._label(*moment) for moment in self.moments]

    def _label(self, round_: int, tick: int) -> str:
        if tick == START and round_ > self._round:
            has_room = round_ < 10 ** (self.step - 2) or round_ % 2 == 0
            return f"r{round_}" if has_room else "r"
        return count_label(self._clock, tick)

    def is_beyond(self, moment: Moment) -> bool:
        return _shown_at(moment) >= (self.following or (self.moments[-1][0] + 1, START))

    def folds(self) -> list[int]:
        pairs, labels = enumerate(pairwise(self.moments), 1), self.labels()
        gaps = [place for place, (a, b) in pairs if a[0] == b[0] and b[1] - a[1] > 1]
        is_clear = [len(label) // 2 < self.step - 2 for label in labels]  # of the cell before it
        return [place * self.step for place in gaps if is_clear[place]]


class RoundAxis(FoldedAxis):
    """All of this round, and one column for the next. It suits a page, which has any width."""

    def __init__(self, display: FightDisplay, width: int, scroll: int) -> None:
        self._clock, self._round, self.scroll, self.step = display.clock, display.now[0], 0, 5
        moments = self._from_this_round_on(display, columns=1)
        self.moments = moments[: bisect_left(moments, (self._round + 1, START)) + 1]
        self.following = self._round + 1, START + 1

    @property
    def width(self) -> int:
        return super().width + self.step  # room for the last column's label


AXES: Mapping[str, type[Axis]] = {"even": EvenAxis, "folded": FoldedAxis}


def count_label(clock: Clock, tick: int) -> str:
    """Over a column, the start of a round is its `top`."""
    count = count_in_brief(clock, tick)
    return "top" if count == "start" else count
