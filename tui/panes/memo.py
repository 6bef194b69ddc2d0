"""Keeping what was drawn until its fight, or whatever else it depends on, changes."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Made = TypeVar("Made")


class Memo:
    def __init__(self) -> None:
        self._made: dict[str, tuple[Hashable, Any]] = {}

    def get(self, name: str, depends_on: Hashable, make: Callable[[], Made]) -> Made:
        """What `make` gave last time under this name, unless `depends_on` has changed since."""
        if name not in self._made or self._made[name][0] != depends_on:
            self._made[name] = depends_on, make()
        made: Made = self._made[name][1]
        return made

    def forget(self) -> None:
        self._made.clear()
