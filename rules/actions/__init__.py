"""All that can happen to a fight. An action is a record with one small method."""

from typing import Protocol

from msgspec import Struct

from rules.draft import Draft
from rules.model.fight import Fight
from rules.refusal import Refusal

Handles = tuple[str, ...]


class Action(Protocol):
    def apply(self, draft: Draft) -> None:
        """Change the draft and say what happened, or raise a Refusal."""


def what_next(fight: Fight) -> str:
    return f"Type {'room and a key' if fight.room else 'open or new'} for the next one"


def require_not_ended(draft: Draft) -> None:
    if draft.fight.ended:
        raise Refusal("This fight has ended.", f"{what_next(draft.fight)}, or undo.")


class InTurn(Struct, frozen=True):
    """Several actions as one step."""

    actions: tuple[Action, ...]

    def apply(self, draft: Draft) -> None:
        for action in self.actions:
            action.apply(draft)


class Remark(Struct, frozen=True):
    """Tells the DM how a line was read."""

    words: str

    def apply(self, draft: Draft) -> None:
        draft.say(self.words, "alert")
