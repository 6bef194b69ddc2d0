"""What an initiative system is made of."""

from typing import NamedTuple

from rules.clocks.clock import Clock
from rules.editions.edition import Edition
from rules.systems.scheduler import Scheduler


class System(NamedTuple):
    name: str
    summary: str  # one line
    notes: tuple[str, ...]  # how it is played, for the help
    scheduler: Scheduler  # turns a die into slots
    clock: Clock  # counts time
    edition: Edition  # the rule book for everything else
    rolls_srd_initiative: bool = False  # whether the bonus that a 5e stat block prints counts
