"""What an initiative system is made of."""

from typing import NamedTuple

from rules.clocks.clock import Clock
from rules.editions.edition import Edition
from rules.editions.rulings import Rulings
from rules.systems.scheduler import Scheduler


class System(NamedTuple):
    name: str
    summary: str  # one line
    notes: tuple[str, ...]  # how it is played, for the help
    scheduler: Scheduler  # turns a die into slots
    clock: Clock  # counts time

    @property
    def edition(self) -> Edition:
        """The rule book for everything else."""
        return self.scheduler.edition

    @property
    def rulings(self) -> Rulings:
        return self.scheduler.rulings
