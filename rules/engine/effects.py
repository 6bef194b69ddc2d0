"""Ending effects: on a combatant's turn, with its concentration, or when that turn is lost."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from rules.draft import Draft
from rules.model.creature import Combatant, Effect
from rules.model.figures import Modifier
from rules.model.frozen import replace
from rules.model.throws import Throw
from rules.model.timeline import END, START, Moment
from rules.queries import health
from rules.queries.modifiers import modifier_of
from rules.queries.owed import throws_for


def end(
    draft: Draft, bearers: Iterable[str], should_end: Callable[[Effect], bool], why: str = ""
) -> bool:
    """Take the matching effects off these combatants. True if there were any."""
    # By the effect's name, and by whether another like it remains.
    freed: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    for who in draft.present(bearers):
        if ending := [effect for effect in who.condition.effects if should_end(effect)]:
            left = [effect for effect in who.condition.effects if effect not in ending]
            put_effects(draft, who, left)
            still = {effect.condition for effect in left}
            for name, condition in {effect.name: effect.condition for effect in ending}.items():
                freed[name, condition in still].append(who.handle)
    for (name, another_remains), handles in freed.items():
        if another_remains:
            draft.say_of(handles, f"still {name}, though one such effect ends{why}")
        else:
            draft.say_of(handles, f"{name} ends{why}", "alert")
    return bool(freed)


def end_if(draft: Draft, handle: str, is_over: Callable[[Modifier], bool], why: str) -> None:
    """End those of its effects that say that this ends them."""
    if draft.who(handle).condition.effects:
        end(draft, [handle], lambda effect: is_over(modifier_of(draft.edition, effect)), why)


def put_effects(draft: Draft, who: Combatant, effects: Iterable[Effect]) -> None:
    draft.put(who.with_condition(replace(who.condition, effects=tuple(effects))))


# Effects that wait for someone's turn


def turn_starts(draft: Draft, handles: Iterable[str]) -> None:
    for watched in _watched(draft, handles):
        _end_waiting(draft, watched, "start")
        _revise_waiting(draft, watched, lambda effect: replace(effect, when="this end"))


def turn_ends(draft: Draft, handles: Iterable[str]) -> None:
    for watched in _watched(draft, handles):
        _end_waiting(draft, watched, "this end")


def turn_lost(draft: Draft, handles: Iterable[str], would_be: Moment) -> None:
    """What waited for their turn now waits for the moment when it would have come."""
    for watched in _watched(draft, handles):
        _end_waiting(draft, watched, "this end")
        _revise_waiting(
            draft, watched, lambda effect: replace(effect, until="", when="start", ends=would_be)
        )


def _watched(draft: Draft, handles: Iterable[str]) -> list[str]:
    return [handle for handle in handles if draft.effect_index.tied_to(handle)]


def _end_waiting(draft: Draft, watched: str, when: str) -> None:
    bearers = draft.effect_index.tied_to(watched)
    end(draft, bearers, lambda effect: effect.until == watched and effect.when == when)


def _revise_waiting(draft: Draft, watched: str, revised: Callable[[Effect], Effect]) -> None:
    for who in draft.present(draft.effect_index.tied_to(watched)):
        if any(effect.until == watched for effect in who.condition.effects):
            effects = (
                revised(each) if each.until == watched else each for each in who.condition.effects
            )
            put_effects(draft, who, effects)


def time_saves(draft: Draft, handles: Iterable[str], lost_turn: Moment | None) -> None:
    """Their saves against effects fall as that turn would have ended; without it, as turns do."""
    moment = None
    if lost_turn:
        round_, tick = lost_turn
        moment = round_, tick + 1 if START < tick < END else END
    for who in draft.present(handles):
        set_next_save(draft, who, moment)


def set_next_save(draft: Draft, who: Combatant, moment: Moment | None) -> None:
    borne = who.condition.effects
    if any(effect.waits_for_turns for effect in borne):
        timed = (replace(e, next_save=moment) if e.waits_for_turns else e for e in borne)
        put_effects(draft, who, timed)


# Concentration


def upheld_by(draft: Draft, handle: str) -> list[str]:
    """The names of the effects that this combatant concentrates on."""
    return health.upheld_by(handle, draft.present(draft.effect_index.tied_to(handle)))


def checks_owed_by(draft: Draft, handle: str) -> list[Throw]:
    return [each for each in throws_for(draft.fight, "concentration") if each.who == handle]


def break_concentration(draft: Draft, handle: str, sparing: Collection[str] = ()) -> bool:
    """End what this combatant concentrates on, but for the named effects. True if any ended."""
    who = draft.who(handle)
    for check in checks_owed_by(draft, handle):
        draft.excuse(check.key)
    return end(
        draft,
        draft.effect_index.tied_to(handle),
        lambda effect: effect.by == handle and effect.name not in sparing,
        f" with {who.name}'s concentration",
    )
