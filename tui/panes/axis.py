"""Which moments the timeline shows, and in which columns."""

from bisect import bisect_left
from typing import NamedTuple

from rules.model.timeline import END, SEGMENTS_A_ROUND, START, Moment
from rules.queries.order import at_top
from tui.panes.display import FightDisplay

_JUMP = 5  # the window moves this many segments at once; sliding would repaint it at every step


class Axis(NamedTuple):
    moments: list[Moment]  # one a column, ascending
    step: int  # cells a column; its mark is the last but one of them
    labels: list[str]
    scroll: int  # the scroll that was asked for, within what there is to see

    def x(self, moment: Moment) -> int:
        """The cell of a moment's mark: negative before the window, and past its width after."""
        if not self.moments or moment < self.moments[0]:
            return -1
        return bisect_left(self.moments, moment) * self.step + max(1, self.step - 2)

    def edges(self) -> dict[int, int]:
        """The first cell of each round that begins in the window, and the round's number."""
        pairs = enumerate(zip(self.moments, self.moments[1:], strict=False), 1)
        return {i * self.step: b[0] for i, (a, b) in pairs if a[0] != b[0]}


def axis(display: FightDisplay, width: int, scroll: int) -> Axis:
    """`scroll` is in half windows from now."""
    return (_running if (display.system.clock.axis == "even") else _countdown)(
        display, width, scroll
    )


def _running(display: FightDisplay, width: int, scroll: int) -> Axis:
    step = 2 if width < 72 else 3 if width < 110 else 4
    many, now = width // step, display.fight.tick
    home = max(0, (now - 1 - many // 6) // _JUMP * _JUMP)
    half = max(_JUMP, many // 2 // _JUMP * _JUMP)
    furthest = max([now, *(tick for _, tick in _future(display))])
    scroll = min(max(scroll, home // -half), max(0, (furthest - home - many) // half + 1))
    first = max(0, home + scroll * half) + 1
    ticks = range(first, first + many)
    labels = [str(t) if (step > 3 and t < 1000) or not t % _JUMP else "" for t in ticks]
    return Axis([(-(t // -SEGMENTS_A_ROUND), t) for t in ticks], step, labels, scroll)


def _future(display: FightDisplay) -> set[Moment]:
    moments = {(slot.round, slot.tick) for slot in display.fight.slots.values()}
    for who in display.fight.combatants.values():
        if who.effects:
            moments.update(e.ends for e in who.effects if e.ends)
    return moments


def edge_of(moment: Moment) -> Moment:
    """The top of a round shares a column with its start."""
    return moment[0], max(moment[1], START)


def _countdown(display: FightDisplay, width: int, scroll: int) -> Axis:
    """Only the counts on which something happens get a column."""
    fight = display.fight
    step = 4 if width < 90 else 5
    many = width // step
    half = max(1, many // 2)
    found = set(map(edge_of, _future(display)))
    if not at_top(fight) or not any(round_ == fight.now[0] for round_, _ in found):
        found.add(edge_of(fight.now))
    moments = sorted(found)
    this_round = bisect_left(moments, (fight.now[0] + 1, START))
    place = bisect_left(moments, fight.now)
    home = min(max(0, place - many + half + 2) // half * half, max(0, this_round - many))
    # Where this round leaves room, the end of the last one fills it; but not while dice come in.
    if not display.owed or not at_top(fight):
        home = min(home, len(moments) - many)
    for round_ in reversed(list(fight.past)):
        if home >= 0 and home + scroll * half >= 0:
            break
        earlier = sorted({slot.moment for slot in fight.past[round_]})
        moments[:0] = earlier
        home += len(earlier)
    home = max(0, home)
    scroll = min(max(scroll, home // -half), max(0, -((len(moments) - home - many) // -half)))
    first = max(0, home + scroll * half)
    shown = moments[first : first + many]
    edges = {START: "top", END: "end"}
    labels = [edges.get(tick) or str(display.system.clock.at(tick)) for _, tick in shown]
    return Axis(shown, step, labels, scroll)
