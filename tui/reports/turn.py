"""What a combatant can do on its turn: a stat block for the card, or the same in a line."""

from collections.abc import Iterator
from functools import lru_cache

from rules.editions.edition import Edition
from rules.model.creature import NATURAL, TEXT_BREAK, Combatant, NamedAction, StatBlock
from rules.model.fight import Fight
from rules.parsing import damage, names, save_phrases
from rules.queries import attacks, uses
from rules.queries.attacks import Blow
from rules.queries.phrases import effect_in_short
from rules.systems import system_of
from tui.reports import abilities, card

Rows = list[tuple[str, str]]


def stat_block(fight: Fight, who: Combatant) -> Rows:
    """What this turn needs comes first, as a small card shows only the top."""
    if who.is_event:
        return [("Is", f"an event, at {who.stats.at}"), ("Note", who.note)]
    edition, blows = system_of(fight).edition, _blows(fight, who)
    rows = [
        ("HP", card.health_and_armour(fight, who)),
        ("Effects", ", ".join(effect_in_short(fight, each) for each in who.condition.effects)),
        ("Target", names.together(each.name for each in attacks.targets_of(fight, who))),
        *(("Attack", words) for words in abilities.routine(edition, who.stats, blows)),
        *(("Action", words) for words in _other_actions(edition, who, blows, in_full=True)),
        ("Uses", ", ".join(_uses(who))),
        ("Note", who.note),
        *_figures(edition, who.stats),
    ]
    return [(heading, words) for heading, words in rows if words]


@lru_cache(maxsize=512)
def _figures(edition: Edition, stats: StatBlock) -> Rows:
    """The rows that play does not change."""
    return [
        ("Defence", "; ".join(abilities.defences(stats))),
        ("Saves", abilities.saves(edition, stats, with_origin=False)),
        *(("Traits", entry) for entry in stats.text.split(TEXT_BREAK)),
        ("Is", ", ".join([stats.size, *card.description(stats)])),
        ("Scores", ", ".join(card.scores(stats))),
    ]


def in_a_line(fight: Fight, who: Combatant) -> Iterator[tuple[str, str]]:
    """Each part with its style. A player knows its own attacks, so those are a foe's only."""
    edition, blows = system_of(fight).edition, _blows(fight, who)
    if who.side != "pc" and not who.is_event:
        slot = attacks.own_slot(fight, who)
        if slot is None or slot.kind in ("attack", "off-hand"):
            yield _routine_in_brief(edition, who.stats, blows), ""
        if targets := attacks.targets_of(fight, who):
            yield f"on {names.together(each.name for each in targets)}", "bold"
        for words in _other_actions(edition, who, blows, in_full=False):
            yield words, "spell"
    for effect in who.condition.effects:
        yield effect_in_short(fight, effect), "warn"
    for words in _uses(who):
        yield words, "dim"


def _blows(fight: Fight, who: Combatant) -> tuple[Blow, ...]:
    slot = attacks.own_slot(fight, who)
    return tuple(attacks.blows_in(fight, who, slot if slot and slot.kind != "spell" else None))


@lru_cache(maxsize=512)
def _routine_in_brief(edition: Edition, stats: StatBlock, blows: tuple[Blow, ...]) -> str:
    """`THAC0 15: claw x2 1d4 (paralyzed), bite 1d6`"""
    by_skill: dict[str, list[str]] = {}
    for action, times, is_off_hand in attacks.each_hand(blows):
        skill = attacks.skill_of(edition, stats, action, is_off_hand)
        name = "attack" if action.name == NATURAL else action.name
        each = attacks.blows_of(action, is_off_hand)
        harm = (damage.dice_only(attacks.damage_of(edition, stats, blow)) for blow in each)
        parts = [f"{name} x{times}" if times > 1 else name, "/".join(filter(None, harm))]
        if action.save:
            peril = save_phrases.read(action.save, edition.has_dcs)
            parts.append(f"+ {peril.effect or f'{peril.kind} save'}")
        elif more := action.effect or ("drain" if action.drains else action.left):
            parts.append(f"+ {more}")
        how_well = edition.skill(skill.thac0 - action.plus) if skill else ""
        by_skill.setdefault(how_well, []).append(" ".join(filter(None, parts)))
    return "; ".join(
        ": ".join(filter(None, (skill, ", ".join(each)))) for skill, each in by_skill.items()
    )


def _other_actions(
    edition: Edition, who: Combatant, blows: tuple[Blow, ...], in_full: bool
) -> Iterator[str]:
    for action in abilities.beyond_routine(who.stats, blows):
        left = uses.left(who).get(action.name.casefold())
        if left == 0:
            yield f"{action.name} {'recharging' if action.recharge else 'spent'}"
            continue
        words = (
            abilities.action(edition, who.stats, action) if in_full else _in_brief(edition, action)
        )
        yield f"{words}, {left} left" if left and not action.recharge else words


def _in_brief(edition: Edition, action: NamedAction) -> str:
    """`fire breath 17d6`"""
    harm = "/".join(damage.dice_only(damage.parts(each)) for each in action.damage)
    if action.needs_no_roll and action.save and not harm:
        peril = save_phrases.read(action.save, edition.has_dcs)
        harm = damage.dice_only(damage.parts(peril.damage)) if peril.damage else peril.effect
    return f"{action.name} {harm}".rstrip()


def _uses(who: Combatant) -> list[str]:
    """Those that are not shown with an action."""
    if not (who.stats.uses or who.stats.legendary):
        return []
    own = (f"{name} {left}" for name, left in uses.left(who).items() if not who.stats.action(name))
    return [*own, *uses.known_spells(who.stats)]
