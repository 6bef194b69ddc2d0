"""All that can happen to a fight. An action is a record with one small method."""

from typing import Protocol

from rules.draft import Draft


class Action(Protocol):
    def apply(self, d: Draft) -> None:
        """Change the draft and say what happened, or raise a Refusal."""


Handles = tuple[str, ...]
