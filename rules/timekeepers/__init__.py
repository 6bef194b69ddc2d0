"""The steps of play that differ by clock. The engine calls them as `draft.timekeeper`."""

from collections.abc import Mapping

from rules.draft import Timekeeper
from rules.timekeepers.rounds import RoundsKeeper
from rules.timekeepers.running_count import RunningCountKeeper

TIMEKEEPERS: Mapping[str, Timekeeper] = {
    "running count": RunningCountKeeper(),
    "rounds": RoundsKeeper(),
}
