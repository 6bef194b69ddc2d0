"""What follows from a character's class, level, race and scores.

A figure that was typed or printed is the whole figure, so nothing here is added to one.
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.editions.edition import Edition
from rules.model.creature import Combatant, NamedAction, StatBlock, ability_modifier
from rules.parsing import figures, named_actions
from rules.parsing.figures import class_levels
from rules.tables import classes, experience, sheets, weapons
from rules.tables.sheets import Race, Training, Trait

_TWO_WEAPONS, _OFF_HAND = -2, -4
_MOST_BY_CON = 5


class Addend(NamedTuple):
    amount: int
    why: str

    def __str__(self) -> str:
        return f"{self.amount:+} {self.why}"


Addends = tuple[Addend, ...]


def total(addends: Addends) -> int:
    return sum(each.amount for each in addends)


def _kept(*addends: Addend) -> Addends:
    return tuple(each for each in addends if each.amount)


def is_worked_out(stats: StatBlock) -> bool:
    return stats.sheet and bool(stats.classes)


def _levels(stats: StatBlock) -> list[tuple[str, int]]:
    return [(name, level or 1) for name, level in class_levels(stats.classes, stats.level)]


def _proficiency(stats: StatBlock) -> Addend:
    """The levels of several classes add up, unless one level was given for them all."""
    has_own_levels = any(map(str.isdigit, stats.classes))
    level = sum(level for _, level in _levels(stats)) if has_own_levels else stats.level
    return Addend(experience.proficiency(level or 1), "proficiency")


def _is_wielded(stats: StatBlock, action: NamedAction) -> bool:
    """As against a spell, or the ray of a wand."""
    return is_worked_out(stats) and action.level is None and action.attack is None


# Blows


class Sums(NamedTuple):
    to_hit: Addends = ()
    to_damage: Addends = ()


@lru_cache(maxsize=1024)
def sums(edition: Edition, stats: StatBlock, action: NamedAction, is_off_hand: bool) -> Sums:
    """For a blow with this weapon, apart from its magic."""
    if is_worked_out(stats) and action.attack and action.level is None:  # a flask, or the like
        aim = Addend(sheets.score_bonus(edition.book, "dex", stats.dex).hit, "Dex")
        return _less_what_was_given(edition, stats, action, Sums(_kept(aim)))
    if not _is_wielded(stats, action):
        return Sums()
    found = (_modern_sums if edition.has_dcs else _old_sums)(edition, stats, action, is_off_hand)
    return _less_what_was_given(edition, stats, action, found)


def _less_what_was_given(
    edition: Edition, stats: StatBlock, action: NamedAction, found: Sums
) -> Sums:
    # In the old editions, a class takes the place of a bonus that was looked up.
    has_own_bonus = stats.hit is not None and (edition.has_dcs or "hit" in stats.typed)
    has_own_skill = stats.thac0 is not None or action.hit is not None or has_own_bonus
    return Sums(() if has_own_skill else found.to_hit, () if action.damage else found.to_damage)


def _old_sums(edition: Edition, stats: StatBlock, action: NamedAction, is_off_hand: bool) -> Sums:
    properties = weapons.properties(action.name)
    is_melee = "melee" in properties
    strength = sheets.score_bonus(edition.book, "str", _strength(stats))
    aim = sheets.score_bonus(edition.book, "dex", stats.dex).hit
    is_hurled_with_force = "thrown" in properties and edition.strength_counts_when_thrown
    if not (is_melee or is_hurled_with_force):
        strength = sheets.Bonus()
    specialist = _as_specialist(edition, stats, action).bonus
    hindrance = 0
    has_two = is_melee and stats.offhand and not weapons.takes_both_hands(action.name)
    is_exempt = any(name in edition.ambidextrous for name, _ in _levels(stats))
    if has_two and edition.two_weapons_hinder and not is_exempt:
        hindrance = min(0, (_OFF_HAND if is_off_hand else _TWO_WEAPONS) + aim)
    to_hit = _kept(
        Addend(strength.hit, "Str"),
        Addend(0 if is_melee else aim, "Dex"),
        Addend(specialist.hit, sheets.SPECIALIST),
        Addend(hindrance, "off hand" if is_off_hand else "two weapons"),
        *(
            Addend(each.hit, each.of)
            for each, _ in traits(edition, stats)
            if _is_with(each, action)
        ),
    )
    return Sums(
        to_hit, _kept(Addend(strength.damage, "Str"), Addend(specialist.damage, sheets.SPECIALIST))
    )


def _strength(stats: StatBlock) -> float | None:
    if stats.strength is None:
        return None
    return stats.strength + min(stats.exceptional, 99.9) / 100


def _modern_sums(_: Edition, stats: StatBlock, action: NamedAction, is_off_hand: bool) -> Sums:
    """Nothing without the score that the weapon uses."""
    properties = weapons.properties(action.name)
    scores = {"Str": stats.strength, "Dex": stats.dex}
    if "finesse" not in properties:
        del scores["Str" if "missile" in properties and "thrown" not in properties else "Dex"]
    given = [Addend(ability_modifier(score), name) for name, score in scores.items() if score]
    if not given:
        return Sums()
    best = max(given)
    adds_to_damage = not is_off_hand or best.amount < 0
    return Sums(_kept(_proficiency(stats), best), _kept(best) if adds_to_damage else ())


def _weapon_words(name: str) -> tuple[str, ...]:
    """Those by which the table of attacks may know it."""
    weapon = weapons.find(name)
    own = (weapon.name.replace(" ", "-"), weapon.ammunition) if weapon else ()
    return *own, weapons.properties(name)[0]


def _as_specialist(edition: Edition, stats: StatBlock, action: NamedAction) -> Training:
    def kind(name: str) -> object:
        return weapons.find(name) or weapons.squash(name)

    chosen = (named_actions.named(name).name for name in figures.items(stats.specialist))
    if not any(kind(name) == kind(action.name) for name in chosen):
        return Training()
    levels = _levels(stats)
    of_a_warrior = (level for name, level in levels if classes.among(("fighter",), name))
    level = max(of_a_warrior, default=1)
    return sheets.training(edition.book, sheets.SPECIALIST, level, _weapon_words(action.name))


@lru_cache(maxsize=1024)
def attacks(edition: Edition, stats: StatBlock, action: NamedAction) -> str:
    """The rate that its level gives it with this weapon; nothing if that adds none."""
    is_given = stats.attacks and not weapons.ammunition(action.name)
    if not _is_wielded(stats, action) or is_given or stats.routine or len(action.damage) > 1:
        return ""
    if edition.has_dcs and (stats.attacks or "loading" in weapons.properties(action.name)):
        return ""
    words = _weapon_words(action.name)
    rates = [sheets.training(edition.book, *each, words).rate for each in _levels(stats)]
    rates.append(_as_specialist(edition, stats, action).rate)
    return max(filter(None, rates), key=Fraction, default="")


# Saves and race


def race(edition: Edition, stats: StatBlock) -> Race:
    return sheets.race(edition.book, stats.race) if is_worked_out(stats) else Race(stats.race)


def to_save(edition: Edition, stats: StatBlock, kind: str) -> Addends:
    """Beyond the table's figure, or the score's modifier."""
    own = Addend(0, "")
    if is_worked_out(stats) and not stats.saves:
        first_class = "".join(name for name, _ in _levels(stats)[:1])
        if edition.has_dcs and sheets.is_proficient(first_class, kind):
            own = _proficiency(stats)
        elif kind in race(edition, stats).saves_by_con:
            own = Addend(min(_MOST_BY_CON, (stats.con or 0) * 2 // 7), stats.race)
    return _kept(own, Addend(stats.protection, "protection"))


def by_score(edition: Edition, stats: StatBlock, score: str) -> Addend:
    """What `wis` adds to a save against magic on the mind, or `dex` against a blast."""
    value = stats.wis if score == "wis" else stats.dex
    if not is_worked_out(stats) or stats.saves:
        value = None
    return Addend(sheets.score_bonus(edition.book, f"{score} saves", value).hit, score.title())


# Traits


@lru_cache(maxsize=1024)
def traits(edition: Edition, stats: StatBlock) -> tuple[tuple[Trait, int], ...]:
    """Those of its race and its classes, each with its level in that class."""
    if not is_worked_out(stats):
        return ()
    each = [(race(edition, stats).name, 0), *_levels(stats)]
    return tuple((t, level) for name, level in each for t in sheets.traits(edition.book, name))


def _is_with(trait: Trait, action: NamedAction) -> bool:
    return _weapon_words(action.name)[0] in trait.weapons


def _is_against(trait: Trait, enemy: Combatant) -> bool:
    """The name of a creature of no known kind shows its race, as in `Goblin King`."""
    stats = enemy.stats
    races = [stats.race] if stats.race or stats.kind else enemy.name.casefold().split()
    return stats.kind in trait.kinds or any(each in trait.races for each in races)


def against(edition: Edition, stats: StatBlock, action: NamedAction, enemy: Combatant) -> Sums:
    """What is added to a blow because of whom it is aimed at."""
    own = [(each, level) for each, level in traits(edition, stats) if _is_against(each, enemy)]
    if not (own and _is_wielded(stats, action)):
        return Sums()
    to_hit = _kept(*(Addend(each.hit, each.of) for each, _ in own))
    to_damage = _kept(*(Addend(each.damage_a_level * level, each.of) for each, level in own))
    found = Sums(to_hit, () if weapons.ammunition(action.name) else to_damage)
    return _less_what_was_given(edition, stats, action, found)


def dodging(edition: Edition, stats: StatBlock, attacker: Combatant) -> Addends:
    """What this attacker loses from its roll to hit."""
    own = (each for each, _ in traits(edition, stats) if _is_against(each, attacker))
    return _kept(*(Addend(-each.ac, f"target {each.of}") for each in own))
