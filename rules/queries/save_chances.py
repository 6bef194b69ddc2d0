"""What a saving throw needs."""

from fractions import Fraction
from typing import NamedTuple

from rules import sheet
from rules.editions.edition import Edition
from rules.model.creature import Combatant, StatBlock, ability_modifier
from rules.model.figures import Saves
from rules.model.frozen import replace
from rules.model.throws import Peril
from rules.parsing import damage, hit_dice, save_phrases
from rules.parsing.figures import class_levels
from rules.queries import modifiers
from rules.queries.attacks import class_in_words
from rules.queries.modifiers import Bonuses
from rules.tables import classes, conditions, experience, sheets
from rules.wording import listed

_ABILITY_FOR = {"fort": "con", "ref": "dex", "will": "wis"}
# A creature's file may be played under any edition, so each kind has its nearest in the others.
_NEAREST_MODERN = {"breath": "dex", "wand": "dex", "rod": "dex", "spell": "wis"}  # or else con
_NEAREST_OLD = {"dex": "breath", "con": "poison", "str": "petrification"}  # or else spell
_USUAL_DC = 10
DC_BASE = 8  # a DC is this much more than the bonus to hit with a spell


def score_of(stats: StatBlock, ability: str) -> int | None:
    scores = (stats.strength, stats.dex, stats.con, stats.intelligence, stats.wis, stats.cha)
    return scores[save_phrases.ABILITIES.index(ability)]


def casting_modifier(stats: StatBlock) -> int | None:
    """From the best of its mental scores."""
    scores = list(filter(None, (stats.intelligence, stats.wis, stats.cha)))
    return ability_modifier(max(scores)) if scores else None


def dc_of(who: Combatant | None) -> tuple[int, bool]:
    """The DC of its spells and actions, and whether that is assumed."""
    if who is None:
        return _USUAL_DC, True
    stats, modifier = who.stats, casting_modifier(who.stats)
    if stats.dc is not None:
        return stats.dc, False
    rank = int(Fraction(stats.cr)) if stats.cr else stats.level
    return DC_BASE + experience.proficiency(rank or 1) + (modifier or 0), True


def suited(edition: Edition, peril: Peril, source: Combatant | None) -> tuple[Peril, str]:
    """The peril in this edition's terms, and what was assumed to make it so."""
    kind, assumed = peril.kind, []
    if edition.has_dcs and kind in save_phrases.OLD_KINDS:
        kind = _NEAREST_MODERN.get(kind, "con")
    elif not edition.has_dcs and kind in save_phrases.MODERN_KINDS:
        kind = _NEAREST_OLD.get(_ABILITY_FOR.get(kind, kind), "spell")
    if kind != peril.kind:
        assumed.append(f"{kind} for {peril.kind}")
    dc = peril.dc if edition.has_dcs else None
    if edition.has_dcs and kind and dc is None:
        dc, is_assumed = dc_of(source)
        assumed += [f"DC {dc}"] if is_assumed else []
    return replace(peril, kind=kind, dc=dc), f"{listed(assumed)} assumed" if assumed else ""


def in_words(peril: Peril) -> str:
    """`vs breath`, or `dex DC 15`"""
    return f"vs {peril.kind}" if peril.dc is None else f"{peril.kind} DC {peril.dc}"


class Chance(NamedTuple):
    target: int  # what the total must reach
    bonuses: Bonuses
    working: str
    hopeless: str = ""  # why it fails without a throw

    def needs(self, rolled_bonus: int = 0) -> int:
        return max(1, self.target - self.bonuses.total - rolled_bonus)


def chance_of(edition: Edition, who: Combatant, peril: Peril) -> Chance:
    bonuses, ability = Bonuses(), _ABILITY_FOR.get(peril.kind, peril.kind)
    if peril.dc is None:
        target, origin = table_figure(edition, who.stats, peril.kind)
        working = f"{target} {origin}"
        printed = who.stats.saves
        if printed and printed.is_bonus:
            bonuses.add(printed.for_all or 0, "saves")
    else:
        bonus, origin = ability_bonus(who.stats, peril.kind)
        target, bonuses.total = peril.dc, bonus
        working = f"DC {target}, {bonus:+} {origin}"
    for addend in sheet.to_save(edition, who.stats, ability):
        bonuses.add(*addend)
    if peril.dc is None and (score := _score_against(peril)):
        bonuses.add(*sheet.by_score(edition, who.stats, score))
    bonuses.add(peril.bonus)
    bonuses.lean(peril.edge)
    hopeless = ""
    for name, modifier in modifiers.borne_by(edition, who).items():
        if modifier.saves_against in ("", _damage_type(peril)):
            bonuses.add(modifier.saves, name)
        bonuses.lean(modifier.dodges_with if ability == "dex" else "", name)
        bonuses.lean(
            modifier.saves_with or (modifier.spell_saves_with if peril.is_spell else ""), name
        )
        if modifier.cannot_move and ability in ("str", "dex") and not peril.ends:
            hopeless = name
    return Chance(target, bonuses, ", ".join([working, *bonuses.working]), hopeless)


def _score_against(peril: Peril) -> str:
    """In the old editions. A blast is damage of a known type that a pass only halves."""
    effect = conditions.meaning(peril.effect) if peril.is_spell else ""
    return sheets.score_against(effect, "" if peril.negates else _damage_type(peril))


def _damage_type(peril: Peril) -> str:
    return damage.parts(peril.damage)[0].type if peril.damage else ""


def ability_bonus(stats: StatBlock, kind: str) -> tuple[int, str]:
    """As printed, or else from the score; and which."""
    ability = _ABILITY_FOR.get(kind, kind)
    printed = stats.saves or Saves("")
    if printed.is_bonus:
        by_kind = dict(printed.by_kind)
        alike = [name for name in by_kind if _ABILITY_FOR.get(name, name) == ability]
        if alike:
            name = kind if kind in alike else alike[0]
            return by_kind[name], f"{name} save"
        if printed.for_all is not None:
            return printed.for_all, "saves"
    score = score_of(stats, ability)
    return ability_modifier(score), f"for {ability} {score}" if score else f"{ability}, assumed"


def table_figure(edition: Edition, stats: StatBlock, kind: str) -> tuple[int, str]:
    """As printed, or else by class and level, or else by hit dice; and which."""
    column = edition.save_columns.get(kind, kind)
    printed = stats.saves or Saves("")
    if not printed.is_bonus:
        by_column = {edition.save_columns.get(k, k): each for k, each in printed.by_kind}
        figure = dict(printed.by_kind).get(kind, by_column.get(column, printed.for_all))
        if figure is not None:
            return figure, "as printed"
    saves_as, origin = _saves_as(edition, stats, printed.saves_as)
    place = classes.SAVE_KINDS.index(column)
    rows = (classes.at_level(edition.class_saves[name], level) for name, level in saves_as)
    return min(row[place] for row in rows), origin


def _saves_as(
    edition: Edition, stats: StatBlock, printed: tuple[str, int] | None
) -> tuple[list[tuple[str, int]], str]:
    """The classes and levels of which it takes the best, and those in words."""
    given = [printed] if printed else class_levels(stats.classes, stats.level)
    known = [
        (name, 1 if level is None else level)
        for each, level in given
        if (name := classes.among(edition.class_saves, each))
    ]
    if known:
        return known, f"as {stats.saves}" if printed else f"for {class_in_words(stats)}"
    if hd := hit_dice.read(stats.hd):
        return [("fighter", edition.monster_level(hd.whole, hd.plus))], f"for HD {stats.hd}"
    level = 1 if stats.level is None else stats.level
    return [("fighter", level)], f"as fighter {level}, assumed"
