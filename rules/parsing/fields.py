"""A combatant's fields, read from text. Commands and files both come through here."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.model.creature import LATER, Combatant
from rules.parsing import dice, text
from rules.refusal import Refusal, did_you_mean
from rules.tables import weapons
from rules.wording import listed

SIZES = (
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal",
)  # fmt: skip
SIDES = {
    **dict.fromkeys("pc pcs player players party hero heroes".split(), "pc"),
    **dict.fromkeys("ally allies friend friendly hireling".split(), "ally"),
    **dict.fromkeys("foe foes enemy enemies monster monsters hostile".split(), "foe"),
}
Reader = Callable[[str, str], Any]  # the value as typed, the field's name


def modifier(score: int | None) -> int:
    """An ability score's, as d20 games reckon it. A missing score counts as 10."""
    return ((score or 10) - 10) // 2


def number(low: int, high: int) -> Reader:
    return lambda value, field: text.whole(value, field, low, high)


def _optional(read: Reader) -> Reader:
    return lambda value, field: None if value.casefold() in ("", "none") else read(value, field)


def _dice(value: str, field: str) -> dice.Dice:
    try:
        return dice.parse(re.sub(r"^([0-9]+)\.0+$", r"\1", value))
    except Refusal as refusal:
        raise refusal.about(field) from None


def _hit_points(value: str, field: str) -> tuple[dice.Dice, ...]:
    """One for all, or one for each. Of `7 (2d6)`, the number."""
    value = re.sub(r"^([0-9]+) \(.*\)$", r"\1", value)
    if re.fullmatch(r"[1-9],[0-9]{3}", value):
        value = value.replace(",", "")
    return tuple(_dice(dice.from_range(each.strip()), field) for each in value.split(","))


def _routine(value: str, field: str) -> str:
    blows = value.split("/") if value.casefold() not in ("", "none") else []
    if len(blows) > limits.BLOWS:
        raise Refusal(f"{field} may list {limits.BLOWS} blows, not {len(blows):,}.")
    return "/".join(_dice(dice.from_range(blow.strip()), field).text for blow in blows)


def _strength(value: str, field: str) -> int:
    exceptional = re.fullmatch(r"18\s*[/(]\s*[0-9]{1,3}\)?", value)
    return 18 if exceptional else _score(value, field)


def _size(value: str, field: str) -> str:
    word = value.casefold()
    for size in SIZES:
        if word and size.startswith(word):
            return size
    options = f"Use {listed(SIZES, 'or', 9)}."
    raise Refusal(f"{text.brief(value)} is not a {field}.", did_you_mean(word, SIZES, options))


def _attacks(value: str, field: str) -> str:
    rate = text.fraction(value)
    if not rate or rate > limits.RATE or rate.denominator > 100:
        raise Refusal(
            f"{field} must be a rate such as 2 or 3/2, above 0 and at most {limits.RATE}, "
            f"not {text.brief(value)}."
        )
    return str(rate)


def _side(value: str, field: str) -> str:
    if value.casefold() not in SIDES:
        raise Refusal(f"{field} must be pc, ally or foe, not {text.brief(value)}.")
    return SIDES[value.casefold()]


def _pounds(value: str, field: str) -> float:
    pounds = text.fraction(re.sub(r"\s*lbs?$", "", value.casefold()))
    if pounds is None:
        raise Refusal(f"{field} must be pounds, such as 4 or 0.5, not {text.brief(value)}.")
    return float(pounds)


def _arrives(value: str, field: str) -> int:
    words = {"later": LATER, str(LATER): LATER, "now": 0}
    if value.casefold() in words:
        return words[value.casefold()]
    return text.whole(value, f'{field}, unless it is "later",', 0, limits.FIGURE)


def _note(value: str, field: str) -> str:
    if len(value) > limits.NOTE:
        raise Refusal(f"A {field} may hold {limits.NOTE:,} characters, not {len(value):,}.")
    return value


def _score(value: str, field: str) -> int:
    if value.startswith("+"):
        raise Refusal(f"{field} is the score, such as 16, and {value} looks like a modifier.")
    return text.whole(value, field, 1, 99)


_SCORE = _optional(_score)
_BONUS = number(-99, 99)
READERS: Mapping[str, Reader] = {
    "name": text.name,
    "side": _side,
    "max_hp": _optional(number(1, limits.POINTS)),
    "hp": _optional(_hit_points),
    "temp_hp": number(0, limits.POINTS),
    "ac": _optional(_BONUS),
    "str": _optional(_strength),
    "dex": _SCORE,
    "int": _SCORE,
    "wis": _SCORE,
    "balance": _SCORE,
    "reaction": _optional(_BONUS),
    "sdiw": _optional(number(0, 99)),
    "init": _BONUS,
    "size": _size,
    "attacks": _attacks,
    "weapon": lambda value, _: weapons.named(value or "none"),
    "plus": _BONUS,
    "speed": _optional(number(0, limits.FIGURE)),
    "weight": _optional(_pounds),
    "offhand": lambda value, _: weapons.named(value or "none")[0],
    "hidden": text.yes_or_no,
    "group": text.yes_or_no,
    "surprised": text.yes_or_no,
    "arrives": _arrives,
    "level": _optional(number(0, 99)),
    "hd": _note,
    "thac0": _optional(_BONUS),
    "hit": _optional(_BONUS),
    "damage": _routine,
    "source": _note,
    "xp": _optional(number(0, limits.POINTS)),
    "note": _note,
}
ATTRIBUTES = {"str": "strength", "int": "intelligence"}
_SPELLINGS = {
    "maxhp": "max_hp", "temp": "temp_hp", "off_hand": "offhand", "notes": "note",
    "strength": "str", "dexterity": "dex", "intelligence": "int", "wisdom": "wis",
    "thaco": "thac0", "dmg": "damage",
}  # fmt: skip


def spelling(key: str) -> str:
    """`Max HP`, `max-hp` and `max_hp` are one field."""
    key = re.sub(r"[\s-]+", "_", key.strip().casefold())
    return _SPELLINGS.get(key, key)


def written(who: Combatant) -> dict[str, str]:
    """The fields that would make this combatant again, unhurt."""
    blank = Combatant("", "")
    keys = (key for key in READERS if key not in ("name", "hp", "max_hp", "temp_hp", "group"))
    values = ((key, getattr(who, ATTRIBUTES.get(key, key))) for key in keys)
    typed = {
        key: "yes" if value is True else f"{value:g}" if key == "weight" else str(value)
        for key, value in values
        if value != getattr(blank, ATTRIBUTES.get(key, key))
    }
    return typed if who.max_hp is None else {"hp": str(who.max_hp)} | typed


def unset(key: str) -> str:
    """What to type to put a field back to its default."""
    default = getattr(Combatant("", ""), ATTRIBUTES.get(key, key))
    return "no" if key == "group" else "" if default is None else str(default)


def read(fields: Mapping[str, str], readers: Mapping[str, Reader] = READERS) -> dict[str, Any]:
    values = {}
    for key, value in fields.items():
        if key not in readers:
            known = f"The fields are {listed(readers, most=len(readers))}."
            raise Refusal(
                f"There is no field {text.brief(key)}.", did_you_mean(key, readers, known)
            )
        values[key] = readers[key](text.tidy(value), key)
    return values


def applied(who: Combatant, values: Mapping[str, Any], hp: int | None) -> Combatant:
    """`who` with the values that `read` gave. `hp` is the hp field, rolled if it was dice."""
    if "weapon" in values:
        name, plus = values["weapon"]
        who = weapons.drawn(who, name)
        if plus is not None:
            who = replace(who, plus=plus)
    plain = {
        ATTRIBUTES.get(key, key): value
        for key, value in values.items()
        if key not in ("weapon", "hp", "group")
    }
    if len(skill := values.keys() & {"thac0", "hit"}) == 1 and None not in map(values.get, skill):
        who = replace(who, thac0=None, hit=None)  # they are one figure, given either way
    who = replace(who, **plain)
    if "hp" in values:
        if hp is None:
            return replace(who, hp=None, max_hp=None)
        return replace(who, hp=hp, max_hp=max(hp, who.max_hp or 1))
    if "max_hp" in values:
        most = who.max_hp
        if most is None:
            return replace(who, hp=None)
        return replace(who, hp=most - who.taken if who.hp is None else min(who.hp, most))
    return who


def consistent(who: Combatant) -> Combatant:
    """Hit points and their maximum made to agree, where only one of them was edited."""
    hp = who.max_hp if who.hp is None else who.hp
    return replace(who, hp=hp, max_hp=None if hp is None else max(hp, who.max_hp or 1))
