"""The lines of a card that say what a creature can do, and what it can stand."""

from collections.abc import Iterator
from functools import lru_cache

from rules import sheet
from rules.editions.edition import Edition
from rules.model.creature import NATURAL, Combatant, NamedAction, StatBlock
from rules.model.fight import Fight
from rules.parsing import damage, named_actions, names, save_phrases
from rules.queries import action_words, attacks, modifiers, save_chances, uses
from rules.queries.attacks import Blow, Skill
from rules.sheet import Addend, Addends
from rules.systems import system_of
from rules.tables import classes, weapons
from rules.tables.sheets import Trait
from rules.wording import listed


def rows(fight: Fight, who: Combatant) -> Iterator[tuple[str, str]]:
    edition, stats = system_of(fight).edition, who.stats
    blows = tuple(attacks.blows_in(fight, who, None))
    has_two_weapons = stats.sheet and weapons.offhand_beside(who, [who.weapon])
    if has_two_weapons and not any(blow.is_off_hand for blow in blows):  # it has a slot of its own
        blows += tuple(attacks.off_hand_blows(who))
    yield "Attack", "; ".join(routine(edition, stats, blows))
    yield "Target", names.together(each.name for each in attacks.targets_of(fight, who))
    for each in beyond_routine(stats, blows):
        yield "Action", action(edition, stats, each)
    yield "Saves", saves(edition, stats, with_origin=True)
    yield "Defence", "; ".join(defences(stats))
    yield "Race", "; ".join(_race(edition, stats))
    yield "Traits", "; ".join(_trait(*each) for each in sheet.traits(edition, stats))
    if stats.classes and not stats.sheet:
        yield "Sheet", f"its scores and level add nothing; set {who.handle} sheet=yes works them in"
    own, left = uses.of(who).values(), uses.left(who)
    yield "Uses", ", ".join(f"{use.name} {left[use.name]}/{use.most}" for use in own)
    yield "Spells", ", ".join(uses.known_spells(who.stats))


@lru_cache(maxsize=512)
def routine(edition: Edition, stats: StatBlock, blows: tuple[Blow, ...]) -> list[str]:
    return list(filter(None, (action(edition, stats, *each) for each in attacks.each_hand(blows))))


@lru_cache(maxsize=512)
def action(
    edition: Edition,
    stats: StatBlock,
    which: NamedAction,
    times: int = 1,
    is_off_hand: bool = False,
) -> str:
    """`claw x2: THAC0 15, damage 1d4 slashing, save paralysis or paralyzed 2d4`"""
    figures = []
    if not which.needs_no_roll:
        if skill := attacks.skill_of(edition, stats, which, is_off_hand):
            figures.append(_skill(edition, skill, which.plus))
        figures += _damage(edition, stats, which, is_off_hand)
    figures += _extras(edition, which)
    name = "" if which.name == NATURAL else which.name
    if times > 1:
        name = f"{name} x{times}".lstrip()
    return ": ".join(filter(None, (name, ", ".join(figures))))


def _skill(edition: Edition, skill: Skill, plus: int) -> str:
    """`THAC0 14 for fighter 7, +4 to hit (+2 Str, +1 specialist, +1 magic)`"""
    magic = (Addend(plus, "magic"),) if plus else ()
    if skill.sums and edition.armour_ascends:
        return edition.skill(skill.thac0 - plus) + _sum((*skill.sums, *magic))
    base, *added = attacks.skill_in_words(edition, skill)
    if skill.sums:
        return f"{base}, {skill.bonus + plus:+} to hit{_sum((*skill.sums, *magic))}"
    return " ".join([", ".join([base, *added]), *map(str, magic)])


def _sum(addends: Addends) -> str:
    return f" ({', '.join(map(str, addends))})"


def _damage(
    edition: Edition, stats: StatBlock, which: NamedAction, is_off_hand: bool
) -> Iterator[str]:
    blows = attacks.blows_of(which, is_off_hand)
    usual, large = (
        [attacks.damage_of(edition, stats, blow, is_large) for blow in blows]
        for is_large in (False, True)
    )
    if not any(usual):
        return
    sums = sheet.sums(edition, stats, which, is_off_hand).to_damage
    magic = (Addend(which.plus, "magic"),) if which.plus else ()
    yield f"damage {'/'.join(map(damage.in_words, usual))}{_sum((*sums, *magic)) if sums else ''}"
    if stats.sheet and large != usual:
        yield f"{'/'.join(map(damage.dice_only, large))} against the large"


def beyond_routine(stats: StatBlock, blows: tuple[Blow, ...]) -> list[NamedAction]:
    """The other actions, less those that are only a name."""
    in_routine = {blow.action for blow in blows}
    others = (each for each in stats.actions if each not in in_routine)
    if stats.sheet:  # which gives figures to a mere name
        return [each for each in others if each != NamedAction(NATURAL)]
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
        return ", ".join(_modern_save(edition, stats, kind) for kind in known)
    if not (stats.saves or stats.classes or stats.hd or stats.protection):
        return ""
    each = {kind: save_chances.table_figure(edition, stats, kind) for kind in classes.SAVE_KINDS}
    figures = ", ".join(f"{kind} {figure}" for kind, (figure, _) in each.items())
    origins = listed(dict.fromkeys(origin for _, origin in each.values()))
    table = f"{figures} ({origins})" if with_origin or "assumed" in origins else figures
    return "; ".join([table, *_added_to_saves(edition, stats)])


def _modern_save(edition: Edition, stats: StatBlock, kind: str) -> str:
    added = sheet.total(sheet.to_save(edition, stats, kind))
    return f"{kind} {save_chances.ability_bonus(stats, kind)[0] + added:+}"


def _added_to_saves(edition: Edition, stats: StatBlock) -> Iterator[str]:
    if stats.saves and stats.saves.is_bonus and stats.saves.for_all:
        yield f"{stats.saves.for_all:+} to all"
    if stats.protection:
        yield f"{stats.protection:+} protection"
    for score, peril in (("wis", "magic on the mind"), ("dex", "blasts")):
        if (addend := sheet.by_score(edition, stats, score)).amount:
            yield f"{addend} against {peril}"
    if (kinds := sheet.race(edition, stats).saves_by_con) and not stats.saves:
        bonus = sheet.total(sheet.to_save(edition, stats, kinds[0])) - stats.protection
        how_much = f"{bonus:+} for Con {stats.con}" if stats.con else "a bonus, once con is given,"
        yield f"{how_much} against {listed(kinds)}"


def _race(edition: Edition, stats: StatBlock) -> Iterator[str]:
    race = sheet.race(edition, stats)
    if race.resists:
        yield f"{race.per_cent}% proof against magic that leaves it {listed(race.resists, 'or')}"


def _trait(trait: Trait, level: int) -> str:
    figures = (
        (trait.hit, f"{trait.hit:+} to hit"),
        (trait.damage_a_level, f"{trait.damage_a_level * level:+} damage in melee"),
        (trait.ac, f"AC {trait.ac} better"),
    )
    enemies, arms = (*trait.races, *trait.kinds), [w.replace("-", " ") for w in trait.weapons]
    when = f"with {', '.join(arms)}" if arms else f"against {', '.join(enemies)}"
    applied = [f"{words} {when}" for figure, words in figures if figure]
    return "; ".join([*applied, f"left to you: {trait.left}"] if trait.left else applied)


def defences(stats: StatBlock) -> Iterator[str]:
    yield from modifiers.defences_in_words(stats)
    if stats.mr:
        yield f"magic resistance {stats.mr}%"
    if stats.regen:
        yield f"regenerates {stats.regen}"
