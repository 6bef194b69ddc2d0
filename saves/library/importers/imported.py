"""What an import found."""

from dataclasses import dataclass, field

from rules.model.encounter import CombatantSpec


@dataclass
class Imported:
    joining: list[CombatantSpec] = field(default_factory=list)
    monsters: list[CombatantSpec] = field(default_factory=list)  # for the library; their AC ascends
    skipped: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
