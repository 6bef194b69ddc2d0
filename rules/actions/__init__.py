"""All that can happen to a fight. An action is a record with one small method."""

from typing import Protocol

from msgspec import Struct

from rules.draft import Draft
from rules.refusal import Refusal

Handles = tuple[str, ...]


class Action(Protocol):
    def apply(self, draft: Draft) -> None:
        """Change the draft and say what happened, or raise a Refusal."""


def require_not_ended(draft: Draft) -> None:
    if draft.fight.ended:
        raise Refusal("This fight has ended.", "Type open or new for the next one, or undo.")


class InTurn(Struct, frozen=True):
    """Several actions as one step."""

    actions: tuple[Action, ...]

    def apply(self, draft: Draft) -> None:
        for action in self.actions:
            action.apply(draft)
