"""The lines of a card that say what a creature can do, and what it can stand."""

from collections.abc import Iterator
from functools import lru_cache

from rules.editions.edition import Edition
from rules.model.creature import NATURAL, Combatant, NamedAction, StatBlock
from rules.model.fight import Fight
from rules.parsing import damage, named_actions, names, save_phrases
from rules.queries import action_words, attacks, modifiers, save_chances, uses
from rules.queries.attacks import Blow
from rules.systems import system_of
from rules.tables import classes
from rules.wording import listed


def rows(fight: Fight, who: Combatant) -> Iterator[tuple[str, str]]:
    edition, stats = system_of(fight).edition, who.stats
    blows = tuple(attacks.blows_in(fight, who, None))
    yield "Attack", "; ".join(routine(edition, stats, blows))
    yield "Target", names.together(each.name for each in attacks.targets_of(fight, who))
    for each in beyond_routine(stats, blows):
        yield "Action", action(edition, stats, each)
    yield "Saves", saves(edition, stats, with_origin=True)
    yield "Defence", "; ".join(defences(stats))
    own, left = uses.of(who).values(), uses.left(who)
    yield "Uses", ", ".join(f"{use.name} {left[use.name]}/{use.most}" for use in own)


@lru_cache(maxsize=512)
def routine(edition: Edition, stats: StatBlock, blows: tuple[Blow, ...]) -> list[str]:
    taken = attacks.times_each(list(blows)).items()
    return list(filter(None, (action(edition, stats, each, times) for each, times in taken)))


@lru_cache(maxsize=512)
def action(edition: Edition, stats: StatBlock, which: NamedAction, times: int = 1) -> str:
    """`claw x2: THAC0 15, damage 1d4 slashing, save paralysis or paralyzed 2d4`"""
    figures = []
    if not which.needs_no_roll:
        if skill := attacks.skill_of(edition, stats, which):
            origin = f" for {skill.origin}" if skill.origin else ""
            magic = f" {which.plus:+} magic" if which.plus else ""
            figures.append(edition.skill(skill.thac0) + origin + magic)
        each = (attacks.damage_of(edition, blow) for blow in attacks.blows_of(which))
        if printed := "/".join(map(damage.in_words, each)):
            figures.append(f"damage {printed}")
    figures += _extras(edition, which)
    name = "" if which.name == NATURAL else which.name
    if times > 1:
        name = f"{name} x{times}".lstrip()
    return ": ".join(filter(None, (name, ", ".join(figures))))


def beyond_routine(stats: StatBlock, blows: tuple[Blow, ...]) -> list[NamedAction]:
    """The other actions, less those that are only a name."""
    in_routine = {blow.action for blow in blows}
    others = (each for each in stats.actions if each not in in_routine)
    return [each for each in others if each != NamedAction(each.name)]


def _extras(edition: Edition, which: NamedAction) -> Iterator[str]:
    row = named_actions.as_typed(which)
    if not which.needs_no_roll:
        row = {key: row[key] for key in row if key not in ("damage", "attack")}
    if which.does == which.name:
        row["does"] = "the spell"
    if which.does and which.level:
        row["does"] += f" at level {which.level}"
    yield from action_words.parts(edition, row)
    if which.left:
        yield f"left to you: {which.left}"


def saves(edition: Edition, stats: StatBlock, with_origin: bool) -> str:
    """Nothing where they would all be assumed."""
    if edition.has_dcs:
        known = [
            kind
            for kind in save_phrases.ABILITIES
            if stats.saves or save_chances.score_of(stats, kind)
        ]
        return ", ".join(f"{kind} {save_chances.ability_bonus(stats, kind)[0]:+}" for kind in known)
    if not (stats.saves or stats.classes or stats.hd):
        return ""
    each = {kind: save_chances.table_figure(edition, stats, kind) for kind in classes.SAVE_KINDS}
    figures = ", ".join(f"{kind} {figure}" for kind, (figure, _) in each.items())
    origins = listed(dict.fromkeys(origin for _, origin in each.values()))
    return f"{figures} ({origins})" if with_origin or "assumed" in origins else figures


def defences(stats: StatBlock) -> Iterator[str]:
    yield from modifiers.defences_in_words(stats)
    if stats.mr:
        yield f"magic resistance {stats.mr}%"
    if stats.regen:
        yield f"regenerates {stats.regen}"
