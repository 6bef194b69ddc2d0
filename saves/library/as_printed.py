"""Attacks, as books print them. The bestiary is made with these."""

import re
from typing import NamedTuple

from rules import limits
from rules.parsing import dice
from rules.tables import weapons

PLUS = r"(?: ?[+-] ?\d{1,3}(?![\dd]|-\d| ?(?:points?|levels?)\b))?"
DICE = rf"(?:\d{{1,3}}|(?<![a-z]))d\d{{1,3}}{PLUS}|\d{{1,3}} ?- ?\d{{1,3}}(?![\dd]){PLUS}"
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}


class Routine(NamedTuple):
    damage: str = ""  # each blow's dice, between slashes
    rate: str = "1"
    weapon: str = ""
    armed: bool = False  # with a weapon that is not named


def first_dice(printed: str) -> str:
    """The dice, or the fixed number, that a damage begins with."""
    found = re.match(rf"\s*(?:{DICE})", printed) or re.match(r"\s*\d{1,2}(?![\dd%'])", printed)
    found = found or re.search(DICE, printed)
    written = found[0].replace(" ", "") if found else ""
    return re.sub(r"^\d+-\d+(?!d)", lambda ends: dice.from_range(ends[0]), written)


def _parts(damage: str) -> list[tuple[str, str]]:
    """Each blow's dice and its words; one marked `(x2)` comes twice."""
    parts = []
    for part in re.split(r"[/,](?![^(]*\))", damage):
        times = re.search(r"(?:\(|(?<=\d)) ?[x×] ?(\d{1,2})\b", part)
        parts += [(first_dice(part), part)] * (int(times[1]) if times else 1)
    return parts or [("", "")]


def routine(attacks: str, damage: str) -> Routine:
    """The first of the ways to attack that a stat line offers."""
    attacks, damage = _plain(attacks), _plain(damage)
    damage = re.sub(rf"\+? ?(?:{DICE})(?:/| per )round", "", damage)  # such as blood drain
    first_way = re.sub(r"\(or .*?\)", "", re.split(r"\bor (?=\d)(?![^(]*\))", attacks)[0])
    armed = _armed_with(first_way, damage)
    parts = _parts(damage)
    if rate := re.match(r"(\d)/([2-4])\b(?! ?[a-z×])", first_way):
        return armed._replace(damage=parts[0][0], rate=rate[0])
    items = _items(first_way)
    many, label = items[0]
    listed = [blow for blow, _ in parts if blow]
    if len(items) == many == 1 and re.search(r"\bor\b", damage.partition("/")[0]):
        listed = listed[:1]  # what follows the "or" is another way to attack
    is_natural = bool(re.match("[a-z]", label)) and not (armed.weapon or armed.armed)
    if len(items) == 1 and len(listed) <= 1 and not is_natural and 1 <= many <= limits.RATE:
        beside = re.search(DICE, label)
        return armed._replace(
            damage=first_dice(beside[0]) if beside else parts[0][0], rate=str(many)
        )
    blows = listed if _lists_every_blow(items, listed, damage) else _matched_blows(items, parts)
    whole = "/".join([blow for blow in blows if blow][: limits.BLOWS])
    return armed._replace(damage=whole, armed=armed.armed and len(items) == 1)


def _plain(printed: str) -> str:
    return re.sub(r"[\[\]]", "", printed).casefold().strip("–- ")


def _armed_with(attacks: str, damage: str) -> Routine:
    """A routine that has only its weapon so far."""
    named = weapons.mentioned(attacks) or weapons.mentioned(re.split(r"\bor (?=\d)", damage)[0])
    is_unnamed = "weapon" in attacks or (not re.search("[a-z]", attacks) and "weapon" in damage)
    return Routine(weapon=named.name if named and named.name != "fist" else "", armed=is_unnamed)


def _items(attacks: str) -> list[tuple[int, str]]:
    """`2 claws/1 bite` as how many of each, and its words."""
    each = re.split(r"[/,](?![^(]*\))", attacks)
    found = (re.match(r"\s*(\d{1,2})?(?: to \d+)?\s*(?:[×x] ?)?(.*)", item) for item in each)
    return [(int(item[1] or 1), item[2]) for item in found if item]


def _lists_every_blow(items: list[tuple[int, str]], listed: list[str], damage: str) -> bool:
    is_only_a_count = len(items) == 1 and not re.search("[a-z]", items[0][1])
    if is_only_a_count and len(listed) > 1:
        return True
    return "/" in damage and len(listed) >= sum(many for many, _ in items)


def _matched_blows(items: list[tuple[int, str]], parts: list[tuple[str, str]]) -> list[str]:
    blows = []
    for place, (many, label) in enumerate(items):
        blows += [_blow(label, place, parts)] * many
    return blows


def _blow(label: str, place: int, parts: list[tuple[str, str]]) -> str:
    """The damage of one named attack: beside it, under its name, or in the same place."""
    if inline := re.search(rf"\(({DICE})", label):
        return first_dice(inline[1])
    stems = [word[:3] for word in re.findall("[a-z]{3,}", re.split(r"\bor\b|\+|\(", label)[0])]
    for stem in reversed(stems):
        for blow, words in parts:
            if re.search(rf"\b{stem}", words):
                return blow
    return parts[place][0] if place < len(parts) else ""


def assumed_weapon(damage: str) -> str:
    """A weapon that would do this damage."""
    most = dice.parse(damage.split("/")[0]).high if damage else 6
    for up_to, weapon in ((4, "dagger"), (7, "spear"), (10, "long sword")):
        if most <= up_to:
            return weapon
    return "great club"
