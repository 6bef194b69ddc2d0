"""One creature from Improved Initiative, the 5e API or Open5e. Each row names a figure's keys."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from rules import limits
from rules.model.creature import SIZES
from rules.parsing import dice, fields, save_phrases, text
from rules.refusal import Refusal
from saves.library.importers.json_values import as_list, first, get, word
from saves.library.statblocks import cleaning, modern, modern_actions, printed_classes
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.modern_actions import LEGENDARY, Entry

_PROOFS = {
    "resist": ("damage_resistances",),
    "immune": ("damage_immunities", "condition_immunities"),
    "vulnerable": ("damage_vulnerabilities",),
}
_SECTIONS = {
    "traits": ("traits", "special_abilities"),
    "actions": ("actions",),
    "bonus actions": ("bonusactions", "bonus_actions"),
    "reactions": ("reactions",),
    LEGENDARY: ("legendaryactions", "legendary_actions"),
    "mythic actions": ("mythicactions", "mythic_actions"),
}
_SECTION_OF_TYPE = {
    "BONUS_ACTION": "bonus actions",
    "REACTION": "reactions",
    "LEGENDARY_ACTION": LEGENDARY,
}
_MOST_ENTRIES = 60  # in one section


def is_player(block: Any, unless_it_says: bool = False) -> bool:
    """`unless_it_says` is for a block with no word on that."""
    said = get(block, "player")
    return unless_it_says if said is None else word(said).casefold() not in ("", "npc", "false")


def read(block: Any, is_a_pc: bool = False) -> Creature:
    """Its AC ascends."""
    creature = Creature(text.name(word(get(block, "name"))))
    armour = word(next(iter(as_list(first(block, "armor_class", "ac"))), None))
    given = {
        "hp": _hit_points(block),
        "ac": armour,
        "init": word(get(block, "initiativemodifier") or ""),
    }
    if not (given["hp"] or given["ac"]):
        raise Refusal("it has no HP or AC")
    creature.fields = {key: value for key, value in given.items() if value}
    fields.read(creature.fields)
    size = re.split(r"\W", word(first(block, "size", "type")).casefold())[0]
    printed_size = word(get(block, "size"))
    creature.give("size", size if size in SIZES else "", printed_size and f"size {printed_size}")
    creature.give("move", _speeds(get(block, "speed")))
    for long, short in save_phrases.ABILITY_BY_LONG_NAME.items():
        score = first(block, f"abilities.{short}", f"ability_scores.{long}", long)
        creature.give(short, word(score or ""), f"{short} {score}" if score else "")
    creature.give("saves", ", ".join(_saves(block)))
    if re.fullmatch(r"[-+]?\d\d?", bonus := word(get(block, "initiative_bonus"))):
        creature.give_initiative(f"{int(bonus):+}", "init_5e")
    if first(block, "initiativeadvantage", "initiativespecialroll"):
        creature.unread.append("its advantage, or the like, on initiative")
    for kind, keys in _PROOFS.items():
        modern.give_proofs(
            creature, kind, "; ".join(filter(None, (_proofs(block, key) for key in keys)))
        )
    _rank(creature, block, is_a_pc)
    entries = list(_entries(block))
    modern_actions.read(creature, entries, list(_multiattack(block)))
    if any(entry.section == "mythic actions" for entry in entries):
        creature.unread.append("the mythic actions, which are only text,")
    return creature


def _hit_points(block: Any) -> str:
    """The dice, where a rule book's data has them. A tracker's own figure stands."""
    formula = word(first(block, "hit_points_roll", "hit_dice")).replace(" ", "")
    average = word(first(block, "hp", "hit_points"))
    with suppress(Refusal):
        rolled = dice.parse(formula)
        if rolled.dice and average in ("", str((rolled.low + rolled.high) // 2)):
            return formula
    return average


def _speeds(speed: Any) -> str:
    if isinstance(speed, dict):
        known = {way: word(far) for way, far in speed.items() if re.match("[1-9]", word(far))}
        return ", ".join(f"{way} {far}".removeprefix("walk ") for way, far in known.items())[:100]
    return ", ".join(map(word, as_list(speed)))[:100]


def _saves(block: Any) -> Iterator[str]:
    printed = {
        word(get(each, "name")).casefold(): get(each, "modifier")
        for each in as_list(get(block, "saves"))
    }
    for each in as_list(get(block, "proficiencies")):
        name = word(get(each, "proficiency", "index"))
        printed[name.removeprefix("saving-throw-")] = get(each, "value")
    for long, short in save_phrases.ABILITY_BY_LONG_NAME.items():
        bonus = printed.get(short, first(block, f"{long}_save", f"saving_throws.{long}"))
        if re.fullmatch(r"[-+]?\d{1,2}", word(bonus)):
            yield f"{short} {int(word(bonus)):+}"


def _proofs(block: Any, key: str) -> str:
    paths = (key, key.replace("_", ""), f"resistances_and_immunities.{key}_display")
    return "; ".join(map(word, as_list(first(block, *paths))))


def _rank(creature: Creature, block: Any, is_a_pc: bool) -> None:
    """What a tracker calls a player's challenge is its level."""
    rating = word(first(block, "challenge", "challenge_rating_text", "challenge_rating", "cr"))
    if is_a_pc:
        is_classes = printed_classes.read(re.sub(r" ?[,/] ?", "/", rating), creature)
        if is_classes:
            creature.give("sheet", "no")  # the tracker's figures are whole
        else:
            creature.give("level", rating, rating and f"the level {rating}")
        return
    with suppress(ValueError, ZeroDivisionError):
        creature.give("cr", str(Fraction(rating[:8])))
    if rating and "cr" not in creature.fields:
        creature.unread.append(f"the challenge {rating}")
    creature.give("xp", word(first(block, "xp", "experience_points")))


def _entries(block: Any) -> Iterator[Entry]:
    if opening := word(get(block, "legendary_desc")):
        yield Entry(LEGENDARY, "", opening)
    for section, keys in _SECTIONS.items():
        for each in as_list(first(block, *keys))[:_MOST_ENTRIES]:
            lines = cleaning.lines_of(word(first(each, "content", "desc"))[: limits.LINE])
            words = " ".join(line.text for line in lines if line.text)
            title = f"{word(get(each, 'name'))[: limits.NAME]} {_usage(each)}".strip()
            yield Entry(_SECTION_OF_TYPE.get(word(get(each, "action_type")), section), title, words)


def _usage(entry: Any) -> str:
    """As a book would print it after the name."""
    usage = first(entry, "usage", "usage_limits")
    kind = word(get(usage, "type") if isinstance(usage, dict) else usage).casefold()
    many = word(first(usage, "times", "min_value", "param"))
    cost = word(get(entry, "legendary_action_cost"))
    if "day" in kind and many:
        return f"({many}/Day)"
    if ("roll" in kind or kind == "recharge") and many:
        return f"(Recharge {many})"
    if kind:
        return "(Recharges after a rest)" if "rest" in kind else f"({kind.title()})"
    return f"(Costs {cost})" if cost not in ("", "1") else ""


def _multiattack(block: Any) -> Iterator[tuple[str, int]]:
    """The 5e API lists the attacks; of several ways, the first."""
    for action in as_list(get(block, "actions")):
        ways = as_list(get(action, "action_options", "from", "options"))
        way = (get(ways[0], "items") or ways[:1]) if ways else get(action, "actions")
        for each in as_list(way):
            if re.fullmatch(r"\d{1,2}", many := word(get(each, "count"))):
                yield word(get(each, "action_name")), int(many)
