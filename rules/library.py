"""What the rules ask of the DM's library and the built-in tables, which are files."""

from collections.abc import Mapping
from typing import Protocol

from rules.parsing.declared_actions import TypedAct
from rules.systems.system import System


class Library(Protocol):
    """The module `saves.library.library` is one."""

    def spell(self, name: str, system: System, caster: str = "") -> dict[str, str]:
        """A spell's figures, such as `save` and `damage`; nothing if it is not known."""

    def action(self, name: str, system: System) -> dict[str, str]:
        """Likewise those of an item or a feature, with its `name`."""

    def typed_act(
        self, system: System, name: str, typed: Mapping[str, str], is_spell: bool
    ) -> TypedAct:
        """An action, with the figures that the library has for it."""
