"""Giving a combatant an action, and crossing uses off by hand."""

from collections.abc import Mapping

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import roster, spending, throws
from rules.model.creature import Combatant
from rules.parsing import arms, named_actions, text
from rules.queries import uses
from rules.queries.owed import failed_saves
from rules.refusal import Refusal
from rules.wording import listed


class Arm(Struct, frozen=True):
    who: Handles
    name: str
    figures: Mapping[str, str]

    def apply(self, draft: Draft) -> None:
        given = " ".join(f"{key}={value}" for key, value in self.figures.items())
        draft.say_of(self.who, f"armed with {self.name} {given}".rstrip())
        for who in map(draft.who, self.who):
            action = named_actions.named(self.name, who.stats)
            action = named_actions.with_figures(action, self.figures)
            roster.update(draft, arms.with_action(who, action, even_if_bare=True))


class Spend(Struct, frozen=True):
    who: Handles
    name: str
    many: int = 1  # a negative number gives some back

    def apply(self, draft: Draft) -> None:
        for who in map(draft.who, self.who):
            name = self._meant(who)
            spending.require(draft, who, name, self.many)
            if not spending.spend(draft, who.handle, name, self.many):
                draft.say(f"{who.name}: {name}, still {uses.left(who)[name]}")
            failed = [each for each in failed_saves(draft.fight) if each.who == who.handle]
            if failed and name == uses.named(who, uses.RESISTANCE) and self.many > 0:
                throws.conclude(draft, failed[0], passed=True)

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
