"""What befalls those who fail a save, or are allowed none."""

from collections.abc import Collection

from rules.draft import Draft
from rules.engine import casting, effects, life_energy, new_effects, wounds
from rules.model.creature import Combatant, Effect, NamedAction
from rules.model.frozen import replace
from rules.model.throws import Harm, Peril
from rules.parsing import figures, modifier_phrases, named_actions, save_phrases, spans
from rules.parsing.spans import Until
from rules.queries import health, known_actions, save_chances
from rules.queries.owed import throws_for
from rules.tables import conditions

_ALL_SPELLS = "spells"


def befall(draft: Draft, handles: Collection[str], peril: Peril, harm: tuple[Harm, ...]) -> None:
    action = peril.action or NamedAction("")
    hurt = affected = list(handles)
    if action.most_hp is not None:
        affected = [handle for handle in handles if _is_weak(draft, handle, action.most_hp)]
        hurt = [handle for handle in handles if handle not in affected]
    for handle in hurt if harm else ():
        wounds.suffer(draft, handle, harm)
    for who in _living(draft, affected):
        if action.stops:
            casting.counter(draft, who)
        if action.ends:
            _end_effects(draft, who, action, draft.fight.combatants.get(peril.source))
        if action.drains:
            life_energy.drain(draft, draft.who(who.handle), action.drains)
    if peril.effect:
        _afflict(draft, [who.handle for who in _living(draft, affected)], peril, action)


def _living(draft: Draft, handles: Collection[str]) -> list[Combatant]:
    return [who for who in draft.present(handles) if not health.is_dead(draft.fight, who)]


def _is_weak(draft: Draft, handle: str, most_hp: int) -> bool:
    who = draft.who(handle)
    if who.condition.hp is None:
        draft.leave(f"{who.name} has no HP given, and is taken to have more than {most_hp}")
    elif who.condition.hp > most_hp:
        draft.say(f"{who.name} has more than {most_hp} HP")
    return who.condition.hp is not None and who.condition.hp <= most_hp


def _end_effects(draft: Draft, who: Combatant, action: NamedAction, user: Combatant | None) -> None:
    named = set(map(conditions.meaning, figures.items(action.ends)))

    def is_meant(effect: Effect) -> bool:
        if _ALL_SPELLS in named and effect.cast_at is not None:
            return bool(action.chance) or action.level is None or effect.cast_at <= action.level
        return effect.condition in named

    meant = list(filter(is_meant, who.condition.effects))
    if not meant:
        draft.say(f"{who.name} has nothing that {action.name} ends")
    elif action.chance:
        meant = [each for each in meant if _gives_way(draft, who, each, action, user)]
    effects.end(draft, [who.handle], lambda effect: effect in meant)


def _gives_way(
    draft: Draft, who: Combatant, effect: Effect, action: NamedAction, user: Combatant | None
) -> bool:
    if user and user.name == effect.caster:
        return True
    caster_level = user and known_actions.caster_level(user)
    chance, above, below = named_actions.chances(action.chance)
    levels = "like levels assumed"
    if caster_level and effect.caster_level:
        lead = caster_level - effect.caster_level
        chance += lead * above if lead > 0 else -lead * below
        levels = f"level {caster_level} against {effect.caster_level}"
    face = draft.die(100, f"{action.name} against {effect.name}")
    result = "gives way" if face <= chance else "holds"
    draft.say(f"{who.name}'s {effect.name} {result}: {face} against {chance}% ({levels})")
    return face <= chance


def _afflict(draft: Draft, handles: list[str], peril: Peril, action: NamedAction) -> None:
    effect = conditions.effect_called(peril.effect)
    if not (handles := new_effects.not_immune(draft, handles, effect)):
        return
    caster, source = map(draft.fight.combatants.get, (peril.by, peril.source))
    if peril.effect == save_phrases.DEATH:
        wounds.slay(draft, handles)
    elif peril.effect == save_phrases.DOWN:
        for who in map(draft.who, handles):
            wounds.hurt(draft, who.handle, max(0, who.condition.hp or 0) + who.condition.temp_hp)
    elif peril.by and not (caster and health.can_concentrate(caster)):
        draft.say(f"Nobody concentrates on {peril.cause} now, so it does nothing", "alert")
    else:
        save = save_phrases.throw_in_words(peril) if peril.repeats and peril.kind else ""
        effect = replace(effect, by=peril.by, save=save, cast_at=action.level)
        if action.level is not None and source:
            level = known_actions.caster_level(source) or 0
            effect = replace(effect, caster=source.name, caster_level=level)
        enemies = [h for h in handles if source and draft.who(h).is_foe != source.is_foe]
        enemies = enemies if action.gives_enemies else []
        others = [handle for handle in handles if handle not in enemies]
        for bearers, gives in ((others, action.gives), (enemies, action.gives_enemies)):
            if bearers:
                start(draft, bearers, with_gifts(draft, effect, gives, source), peril)
        _excuse_repeats(draft, handles, effect)


def with_gifts(draft: Draft, effect: Effect, gives: str, source: Combatant | None) -> Effect:
    """A save that it calls for in later turns has the DC of this moment."""

    def with_dc(typed: str) -> str:
        peril = modifier_phrases.recurring(typed) if typed else Peril("")
        return save_phrases.in_words(save_chances.suited(draft.edition, peril, source)[0])

    modifier = modifier_phrases.read(gives)
    at_start, at_end = with_dc(modifier.at_start), with_dc(modifier.at_end)
    return replace(effect, modifier=replace(modifier, at_start=at_start, at_end=at_end))


def start(draft: Draft, handles: list[str], effect: Effect, peril: Peril) -> None:
    """For as long as the peril says."""
    lasts = spans.read_lasting(peril.lasts) if peril.lasts else None
    if not isinstance(lasts, Until):
        new_effects.afflict(draft, handles, effect, lasts)
    elif (watched := peril.source if lasts.who == "user" else lasts.who) in draft.fight.combatants:
        new_effects.afflict(draft, handles, effect, lasts._replace(who=watched))
    else:
        for handle in handles:
            new_effects.afflict(draft, [handle], effect, lasts._replace(who=handle))


def _excuse_repeats(draft: Draft, handles: Collection[str], effect: Effect) -> None:
    """Whoever the first claw has paralyzed need not save against the second."""
    for throw in throws_for(draft.fight, "save"):
        is_alike = conditions.meaning(throw.peril.effect) == effect.condition
        if throw.who in handles and is_alike and not throw.harm:
            draft.excuse(throw.key)
