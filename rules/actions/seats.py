"""A step that a player takes, and not the DM."""

from msgspec import Struct

from rules.actions import Action
from rules.draft import Draft
from rules.model.frozen import replace


class FromSeat(Struct, frozen=True):
    """An ordinary action, with a line in the log that says whose it was."""

    who: str  # a handle
    given: str
    action: Action
    face: int | None = None  # None for a choice

    def apply(self, draft: Draft) -> None:
        draft.say(f"From {draft.who(self.who).name}'s seat: {self.given}")
        self.action.apply(draft)
        choice = self.given if self.face is None else ""
        draft.put_answer(
            self.who, replace(draft.answer_of(self.who), face=self.face, choice=choice)
        )
