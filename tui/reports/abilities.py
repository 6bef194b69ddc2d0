"""The lines of a card that say what a creature can do, and what it can stand."""

from collections.abc import Iterator

from rules.editions.edition import Edition
from rules.model.creature import Combatant, NamedAction, StatBlock
from rules.model.fight import Fight
from rules.parsing import damage, names, perils
from rules.queries import attacks, modifiers, saving, uses
from rules.queries.attacks import Blow
from rules.systems import system_of
from rules.tables import classes
from rules.wording import listed


def rows(fight: Fight, who: Combatant) -> Iterator[tuple[str, str]]:
    edition, stats = system_of(fight).edition, who.stats
    routine = attacks.blows_in(fight, who, None)
    yield "Attack", "; ".join(_routine(edition, who, routine))
    yield "Target", names.together(each.name for each in attacks.targets_of(fight, who))
    in_routine = {blow.action for blow in routine}
    for action in stats.actions:
        if action not in in_routine and action != NamedAction(action.name):
            yield "Action", _action(edition, who, action, 1)
    yield "Saves", _saves(edition, stats)
    yield "Defence", "; ".join(_defences(who))
    full = uses.full(who)
    yield "Uses", ", ".join(f"{name} {left}/{full[name]}" for name, left in uses.left(who).items())


def _routine(edition: Edition, who: Combatant, blows: list[Blow]) -> Iterator[str]:
    for action, times in attacks.times_each(blows).items():
        if words := _action(edition, who, action, times, is_named=action != who.weapon):
            yield words


def _action(
    edition: Edition, who: Combatant, action: NamedAction, times: int, is_named: bool = True
) -> str:
    """`claw x2: THAC0 15, damage 1d4 slashing, save paralysis or paralyzed 2d4`"""
    figures = []
    if not action.needs_no_roll:
        if skill := attacks.skill_of(edition, who.stats, action):
            origin = f" for {skill.origin}" if skill.origin else ""
            magic = f" {action.plus:+} magic" if action.plus else ""
            figures.append(edition.skill(skill.thac0) + origin + magic)
        each = (attacks.damage_of(edition, blow) for blow in attacks.blows_of(action))
        if printed := "/".join(map(damage.in_words, each)):
            figures.append(f"damage {printed}")
    figures += _extras(action)
    name = f"{action.name} x{times}" if times > 1 else action.name
    return ": ".join(filter(None, (name if is_named or times > 1 else "", ", ".join(figures))))


def _extras(action: NamedAction) -> Iterator[str]:
    if action.attacks:
        yield f"{action.attacks} a round"
    if action.save:
        yield f"save {action.save}"
    if action.rider:
        yield action.rider
    if action.recharge:
        yield f"recharges on {action.recharge}+"
    if action.legendary:
        yield f"legendary, costs {action.legendary}"


def _saves(edition: Edition, stats: StatBlock) -> str:
    """Nothing where they would all be assumed."""
    if edition.has_dcs:
        known = [kind for kind in perils.ABILITIES if stats.saves or saving.score_of(stats, kind)]
        return ", ".join(f"{kind} {saving.ability_bonus(stats, kind)[0]:+}" for kind in known)
    if not (stats.saves or stats.classes or stats.hd):
        return ""
    each = {kind: saving.table_figure(edition, stats, kind) for kind in classes.SAVE_KINDS}
    origins = listed(dict.fromkeys(origin for _, origin in each.values()))
    return ", ".join(f"{kind} {figure}" for kind, (figure, _) in each.items()) + f" ({origins})"


def _defences(who: Combatant) -> Iterator[str]:
    yield from modifiers.proofs_in_words(who)
    if who.stats.mr:
        yield f"magic resistance {who.stats.mr}%"
    if who.stats.regen:
        yield f"regenerates {who.stats.regen}"
