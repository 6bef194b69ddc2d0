"""Crossing uses off by hand."""

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import saving_throws, use_spending
from rules.model.creature import Combatant
from rules.parsing import text
from rules.queries import uses
from rules.queries.owed import failed_saves
from rules.refusal import Refusal
from rules.wording import listed


class Spend(Struct, frozen=True):
    who: Handles
    name: str
    many: int = 1  # a negative number gives some back

    def apply(self, draft: Draft) -> None:
        for who in map(draft.who, self.who):
            name = self._meant(who)
            if not use_spending.take(draft, who, name, self.many):
                draft.say(f"{who.name}: {name}, still {uses.left(who)[name]}")
            failed = [each for each in failed_saves(draft.fight) if each.who == who.handle]
            if failed and name == uses.named(who, uses.RESISTANCE) and self.many > 0:
                saving_throws.conclude(draft, failed[0], passed=True)

    def _meant(self, who: Combatant) -> str:
        known = uses.of(who)
        if name := uses.named(who, self.name):
            return name
        found = [name for name in known if name.startswith(self.name.casefold())]
        found = found or uses.meant_by(who, self.name)
        if len(found) > 1:
            raise Refusal(f"{text.brief(self.name)} could be {listed(found, 'or')}.")
        if not found:
            hint = f"There are {listed(known)}." if known else f'set {who.handle} uses="arrows 20".'
            raise Refusal(f"{who.name} has no {text.brief(self.name)} to cross off.", hint)
        return found[0]
