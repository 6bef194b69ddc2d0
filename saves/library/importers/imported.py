"""What an import found."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rules.model.encounter import CombatantSpec
from rules.refusal import Refusal


@dataclass
class Imported:
    joining: list[CombatantSpec] = field(default_factory=list)
    monsters: list[CombatantSpec] = field(default_factory=list)  # for the library; their AC ascends
    skipped: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @contextmanager
    def skipping(self, what: str) -> Iterator[None]:
        """A record that is refused is reported, and the rest are still taken."""
        try:
            yield
        except Refusal as refusal:
            self.skipped.append(
                f"{what[:80]} ({refusal.cause.removeprefix(f'{what}: ').rstrip('.')})"
            )
