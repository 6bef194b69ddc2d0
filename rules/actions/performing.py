"""Resolving a spell, a potion or a power: as its slot comes, or at once."""

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import performing, use_spending
from rules.model.creature import NamedAction
from rules.model.frozen import replace
from rules.model.throws import Doing
from rules.parsing import spans
from rules.parsing.declared_actions import TypedAct, read_act
from rules.parsing.spans import Span, Until
from rules.queries import health, known_actions, uses
from rules.queries.known_actions import Landing
from rules.queries.phrases import names_of
from rules.refusal import Refusal

_AS_A = {
    "bonus": "as a bonus action",
    "reaction": "as a reaction",
    "legendary": "as a legendary action",
}


class DoNow(Struct, frozen=True):
    """It leaves its user's own slot alone."""

    who: str
    typed: TypedAct
    targets: Handles = ()

    def apply(self, draft: Draft) -> None:
        who = draft.who(self.who)
        _, act = read_act(who, self.typed, draft.rulings.spell_list)
        known = known_actions.of_act(draft.fight, draft.library, who, act)
        if known is None:
            raise Refusal(f"Segue has nothing to resolve for {act.name}.", "attack rolls a blow.")
        is_a_last_gasp = known.when == "reaction" and known.own and known.action.save
        if not (health.fit(who) or (is_a_last_gasp and not health.standing(who))):
            draft.refuse_unless_overruled(f"{who.name} is {health.unfit_reason(draft.fight, who)}.")
        how = "again" if known.is_again else _AS_A.get(known.when, "")
        what = (
            f"casts {act.label}"
            if act.kind == "spell"
            else f"uses {(known.own or known.action).name}"
        )
        aim = f"on {names_of(draft.fight, self.targets)}" if self.targets else ""
        draft.say(" ".join(filter(None, (who.name, what, aim, how))))
        if known.own and (act.kind != "spell" or known.when == "legendary"):
            use_spending.pay_for_own(draft, who, known.own)
        elif not known.is_again and (use := use_spending.require_for(draft, who, act)):
            use_spending.spend(draft, who.handle, use)
        performing.perform(draft, draft.who(who.handle), known, self.targets)


class Resolve(Struct, frozen=True):
    """Give targets to what waits for them: an action that has none yet, or one of the slot's.

    Failing those, they are more targets for one that has been rolled.
    """

    targets: Handles = ()  # nobody means those that were declared
    lasts: Span | Until | None = None  # in place of the effect's own duration

    def apply(self, draft: Draft) -> None:
        doings = [each for each in draft.fight.doings if each.user in draft.fight.combatants]
        waiting = [each for each in doings if each.is_waiting]
        landing = known_actions.landing(draft.fight, draft.library)
        if landing and not (waiting and self.targets):
            self._resolve(draft, landing)
        elif open_ended := waiting or [each for each in doings if each.takes_more]:
            self._add_targets(draft, open_ended[-1])
        elif doings:
            raise Refusal(f"{doings[-1].action.name} is resolved.", "undo takes it back.")
        else:
            raise Refusal("No spell is offering an effect now.", "effect or save does it by hand.")

    def _resolve(self, draft: Draft, landing: Landing) -> None:
        user, act, known, aimed = landing
        if not (self.targets or landing.is_ready) and known_actions.falls_on_targets(known.action):
            raise Refusal(f"Say whom {known.action.name} affects.", "Type accept WHO.")
        slot = draft.fight.current
        assert slot
        if (use := uses.taken_by(user, act, slot.paid)) and use not in slot.paid:
            draft.say(f"{user.name} had no {use} left to spend on it", "alert")
        use_spending.mark_resolved(draft, slot, [act])
        if known.own and act.kind != "spell":  # a spell was paid for as its slot came
            use_spending.pay_for_own(draft, user, known.own)
        known = known._replace(action=self._timed(known.action))
        performing.perform(draft, draft.who(user.handle), known, self.targets or aimed)

    def _add_targets(self, draft: Draft, doing: Doing) -> None:
        name = doing.action.name
        if not self.targets:
            raise Refusal(f"Say whom {name} affects.", "Type accept WHO.")
        if twice := [handle for handle in self.targets if handle in doing.targets]:
            whom = names_of(draft.fight, twice)
            raise Refusal(f"{name} has already fallen on {whom}.", "undo takes it back.")
        now = performing.fall_on(
            draft, replace(doing, action=self._timed(doing.action)), self.targets
        )
        doings = tuple(now if each is doing else each for each in draft.fight.doings)
        draft.fight = replace(draft.fight, doings=doings)
        draft.leave()

    def _timed(self, action: NamedAction) -> NamedAction:
        if self.lasts is None:
            return action
        if not (action.effect or action.gives or action.lasts):
            raise Refusal(f"{action.name} leaves no effect, and so takes no duration.")
        if action.save and isinstance(self.lasts, Until):
            raise Refusal("After a save, a duration is a length of time.", "effect takes until.")
        return replace(action, lasts=spans.in_words(self.lasts))
