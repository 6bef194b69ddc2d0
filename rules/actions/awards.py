"""XP that the DM adds, and giving it all out."""

from msgspec import Struct

from rules.draft import Draft
from rules.model.evening import Earning
from rules.model.frozen import replace


class NoteEarning(Struct, frozen=True):
    earning: Earning
    announcement: str

    def apply(self, draft: Draft) -> None:
        earned = draft.fight.earned
        draft.fight = replace(draft.fight, earned={**earned, f"note {len(earned)}": self.earning})
        draft.say(self.announcement, "heal")
