"""What comes round by itself: recharges, legendary actions, and saves against lasting effects."""

from collections.abc import Callable, Iterable

from rules.draft import Draft
from rules.engine import effects, new_effects, saving_throws, use_spending
from rules.model.creature import ANY_SAVE, Combatant, Effect
from rules.model.figures import Modifier, Use
from rules.model.frozen import replace
from rules.model.throws import Peril
from rules.model.timeline import SEGMENTS_A_ROUND, Moment, Slot
from rules.parsing import modifier_phrases, save_phrases
from rules.parsing.spans import Until
from rules.queries import health, uses

_RECHARGE_DIE = 6
_DODGING = "dodging"


def turn_starts(draft: Draft, handles: Iterable[str]) -> None:
    """At the first slot of a sequence."""
    _recur(draft, handles, lambda modifier: modifier.at_start)
    for who in draft.present(handles):
        for effect in who.condition.effects:
            if effect.modifier.rolls and health.fit(who):
                _roll_on_table(draft, who, effect)
        if not who.condition.spent or not health.standing(who):
            continue
        own, left = uses.of(who).values(), uses.left(who)
        back = [use for use in own if use.refills == "turn"]
        for use in own:
            if use.recharge and not left[use.name] and _recharges(draft, who, use):
                back.append(use)
        use_spending.refill(draft, who, back)


def _roll_on_table(draft: Draft, who: Combatant, effect: Effect) -> None:
    amount, bands = modifier_phrases.table(effect.modifier.rolls)
    result, _ = draft.roll(amount, f"{who.name} is {effect.name}")
    deed = next(words for band, words in bands.items() if result in band)
    draft.leave(f"{who.name} is {effect.name}, rolls {result}, and {deed}")


def _recharges(draft: Draft, who: Combatant, use: Use) -> bool:
    face = draft.die(_RECHARGE_DIE, f"{who.name}'s {use.name}")
    is_back = face >= use.recharge
    result = "recharges" if is_back else "does not recharge"
    text = f"{who.name}'s {use.name} {result}: {face}, needing {use.recharge}"
    draft.say(text, "alert" if is_back else "info")
    return is_back


def take_stance(draft: Draft, slot: Slot, handles: Iterable[str]) -> None:
    """Where the edition gives it figures, a dodge lasts until the dodger's next turn."""
    if _DODGING in draft.edition.modifiers and any(act.name == "dodge" for act in slot.acts):
        for who in filter(health.fit, draft.present(handles)):
            new_effects.afflict(draft, [who.handle], Effect(_DODGING), Until(who.handle, "start"))


def turn_ends(draft: Draft, handles: Iterable[str]) -> None:
    """At the last slot of a sequence: a save against each effect that allows one."""
    _recur(draft, handles, lambda modifier: modifier.at_end)
    for who in draft.present(handles):
        if who.is_event or health.is_dead(draft.fight, who):
            continue
        saves = dict.fromkeys((each.name, each.save) for each in who.condition.effects if each.save)
        for name, save in saves:
            if save == ANY_SAVE:
                reminder = f"{who.name} may save against {name}: {who.handle} -{name} ends it"
                draft.say(reminder, "alert")
            else:
                peril = replace(save_phrases.read(save, draft.edition.has_dcs), ends=name)
                _call_for(draft, who, peril)


def _recur(draft: Draft, handles: Iterable[str], what: Callable[[Modifier], str]) -> None:
    for who in draft.present(handles):
        for effect in who.condition.effects:
            is_exposed = not (who.is_event or health.is_dead(draft.fight, draft.who(who.handle)))
            if is_exposed and (typed := what(effect.modifier)):
                peril = replace(modifier_phrases.recurring(typed), cause=effect.name)
                is_spell = effect.cast_at is not None
                _call_for(draft, who, replace(peril, source=effect.by, is_spell=is_spell))


def _call_for(draft: Draft, who: Combatant, peril: Peril) -> None:
    target = draft.fight.target  # a bare -7 still means whoever was last hit
    saving_throws.call_for(draft, [who.handle], peril)
    draft.fight = replace(draft.fight, target=target)


def lost_turns_end(draft: Draft, bearers: Iterable[str], now: Moment) -> None:
    for who in draft.present(bearers):
        due = [each.next_save for each in who.condition.effects if each.next_save]
        if due and min(due) <= now:
            effects.set_next_save(draft, who, draft.clock.later(draft.fight.now, SEGMENTS_A_ROUND))
            _recur(draft, [who.handle], lambda modifier: modifier.at_start)
            turn_ends(draft, [who.handle])
