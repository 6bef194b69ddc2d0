"""Readers for the values of fields. Each takes the text, and the field's name for its refusal."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from rules import limits
from rules.model.creature import LATER, NATURAL, SIZES, Side, StatBlock
from rules.parsing import damage, dice, text
from rules.parsing.dice import Dice
from rules.parsing.wielding import WeaponName, read_weapon
from rules.refusal import Refusal, did_you_mean
from rules.wording import listed

Value = TypeVar("Value")
Reader = Callable[[str, str], Value]

_SIDE_WORDS: dict[Side, str] = {
    "pc": "pc pcs player players party hero heroes",
    "ally": "ally allies friend friendly hireling",
    "foe": "foe foes enemy enemies monster monsters hostile",
    "event": "event",
}
SIDES = {word: side for side, words in _SIDE_WORDS.items() for word in words.split()}


def number(low: int, high: int) -> Reader[int]:
    return lambda value, field: text.whole(value, field, low, high)


def optional(read: Reader[Value]) -> Reader[Value | None]:
    """The same reader, for a field that can also be `none`."""
    return lambda value, field: None if value.casefold() in ("", "none") else read(value, field)


def score(value: str, field: str) -> int:
    if value.startswith("+"):
        raise Refusal(f"{field} is the score, such as 16, and {value} looks like a modifier.")
    return text.whole(value, field, 1, 99)


def strength(value: str, field: str) -> tuple[int | None, int]:
    """The score, and the per cent of one such as 18/76. That of 18/00 is 100."""
    if found := re.fullmatch(r"18\s*[/(]\s*([0-9]{1,2}|100)\)?", value):
        return 18, int(found[1]) or 100
    return optional(score)(value, field), 0


def strength_in_words(stats: StatBlock) -> str:
    per_cent = f"/{stats.exceptional % 100:02}" if stats.exceptional else ""
    return as_text(stats.strength) + per_cent


def lost_levels(value: str) -> list[tuple[str, int]]:
    """`fighter 8, mage 3`: the class of each level that was drained, and the HP that it took."""
    each = [re.fullmatch(r"(.*?) ?([0-9]{1,6})", part.strip()) for part in value.split(",") if part]
    if not all(each):
        raise Refusal(f"{text.brief(value)} is not a list of classes and HP.", "Try fighter 8.")
    return [(found[1], int(found[2])) for found in each if found]


def _dice(value: str, field: str) -> Dice:
    """Dice, an old module's range, or a spreadsheet's `7.0`."""
    try:
        return dice.parse(re.sub(r"^([0-9]+)\.0+$", r"\1", dice.from_range(value.strip())))
    except Refusal as refusal:
        raise refusal.about(field) from None


def hit_points(value: str, field: str) -> tuple[Dice, ...]:
    """One for all, or one for each. Of `7 (2d6)`, the number."""
    value = re.sub(r"^([0-9]+) \(.*\)$", r"\1", value)
    if re.fullmatch(r"[1-9],[0-9]{3}", value):
        value = value.replace(",", "")
    return tuple(_dice(each, field) for each in value.split(","))


def blows(value: str, field: str) -> tuple[str, ...]:
    """`1d3/1d3/1d6`, or `2d6 piercing + 1d4 acid`"""
    if value.casefold() in ("", "none"):
        return ()
    each = value.split("/")
    if len(each) > limits.BLOWS:
        raise Refusal(f"{field} may list {limits.BLOWS} blows, not {len(each):,}.")
    return tuple(_blow(blow.strip(), field) for blow in each)


def _blow(value: str, field: str) -> str:
    amount, types = re.split(r"(?= [^\W\d]{3}|$)", value, maxsplit=1)
    try:
        return damage.in_words(damage.parts(_dice(amount, field).text + types))
    except Refusal as refusal:
        raise (refusal.about(field) if types else refusal) from None


def figure(read: Callable[[str], Value]) -> Reader[Value | None]:
    """For a field that is a list or a phrase, or `none`."""

    def read_field(value: str, field: str) -> Value:
        try:
            return read(free_text(value, field))
        except Refusal as refusal:
            raise refusal.about(field) from None

    return optional(read_field)


def checked_by(read: Callable[[str], object]) -> Reader[str]:
    """For a field that stays text, as its meaning depends on the edition."""
    return lambda value, field: value if figure(read)(value, field) else ""


def one_of(*known: str) -> Reader[str]:
    def read(value: str, field: str) -> str:
        if value.casefold() not in known:
            raise Refusal(
                f"{field} is {listed(filter(None, known), 'or')}, not {text.brief(value)}."
            )
        return value.casefold()

    return read


def amount(value: str, field: str) -> str:
    return _dice(value, field).text if value else ""


def slots(value: str, field: str) -> tuple[int, ...]:
    """`4/3/2`, by the level of the spell."""
    each = [] if value.casefold() in ("", "none") else re.split("[/, ]+", value)
    if len(each) > 9:
        raise Refusal(f"{field} has a figure for each of 9 levels at most, as in 4/3/2.")
    return tuple(text.whole(many, field, 0, 99) for many in each)


def per_cent(value: str, field: str) -> int:
    return text.whole(value.removesuffix("%"), field, 0, 200)


def challenge(value: str, field: str) -> str:
    if value.casefold() in ("", "none"):
        return ""
    rating = text.fraction(value)
    if rating is None or rating > 99:
        raise Refusal(f"{field} is a rating such as 5 or 1/4, not {text.brief(value)}.")
    return str(rating)


def recharge(value: str, field: str) -> int:
    """`5-6` or `6`, as the least face that does it."""
    found = re.fullmatch(r"([0-6])(?: ?[-–] ?6|\+)?", value)
    if not found:
        raise Refusal(f"{field} is faces of a d6, such as 5-6, not {text.brief(value)}.")
    return int(found[1])


def size(value: str, field: str) -> str:
    """A size, or the start of one."""
    word = value.casefold()
    for known in SIZES:
        if word and known.startswith(word):
            return known
    hint = did_you_mean(word, SIZES, f"Use {listed(SIZES, 'or', 9)}.")
    raise Refusal(f"{text.brief(value)} is not a {field}.", hint)


def rate(value: str, field: str) -> str:
    if value.casefold() in ("", "none"):
        return ""
    attacks = text.fraction(value)
    if not attacks or attacks > limits.RATE or attacks.denominator > 100:
        raise Refusal(
            f"{field} must be a rate such as 2 or 3/2, above 0 and at most {limits.RATE}, "
            f"not {text.brief(value)}."
        )
    return str(attacks)


def side(value: str, field: str) -> Side:
    if value.casefold() not in SIDES:
        raise Refusal(f"{field} must be pc, ally or foe, not {text.brief(value)}.")
    return SIDES[value.casefold()]


def pounds(value: str, field: str) -> float:
    weight = text.fraction(re.sub(r"\s*lbs?$", "", value.casefold()))
    if weight is None:
        raise Refusal(f"{field} must be pounds, such as 4 or 0.5, not {text.brief(value)}.")
    return float(weight)


def arrival(value: str, field: str) -> int:
    words = {"later": LATER, str(LATER): LATER, "now": 0}
    if value.casefold() in words:
        return words[value.casefold()]
    return text.whole(value, f'{field}, unless it is "later",', 0, limits.FIGURE)


def free_text(value: str, field: str, most: int = limits.NOTE) -> str:
    if len(value) > most:
        raise Refusal(f"A {field} may hold {most:,} characters, not {len(value):,}.")
    return value


def weapon(value: str, field: str) -> WeaponName:
    return read_weapon(value)


def offhand(value: str, field: str) -> str:
    name, plus = read_weapon(value)
    if name == NATURAL:
        return ""
    return f"{name} {plus:+}" if plus else name


_MOST_NAMED = 20  # fields, in a hint


def read_each(typed: Mapping[str, str], readers: Mapping[str, Reader[Any]]) -> dict[str, Any]:
    """The value of each field. Refuses one that is not known, or that will not read."""
    found = {}
    for key, value in typed.items():
        if key not in readers:
            every_field = f"The fields are {listed(readers, most=_MOST_NAMED)}."
            if len(readers) > _MOST_NAMED:
                every_field = "In the dashboard, ? fields and ? arms list them."
            hint = did_you_mean(key, readers, every_field)
            raise Refusal(f"There is no field {text.brief(key)}.", hint)
        found[key] = readers[key](text.tidy(value), key)
    return found


def as_text(value: object) -> str:
    """A field's value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, WeaponName):
        return value.name
    if isinstance(value, tuple):
        return "/".join(map(str, value))
    return "" if value is None else str(value)
