"""Numbers as books print them: how many there are, and how much damage."""

import re

from rules.parsing import dice

_IN_WORDS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty"""
COUNTS = {word: number for number, word in enumerate(_IN_WORDS.split(), 1)}
COUNT_WORD = rf"(?:{'|'.join(COUNTS)})\b"
_ROUND_NUMBERS = {
    "half a dozen": 6, "a half-dozen": 6, "two dozen": 24, "a dozen": 12, "a pair of": 2,
    "a couple of": 2, "a trio of": 3, "a single": 1, "a lone": 1, "thirty": 30, "an": 1, "a": 1,
}  # fmt: skip
_ROLLED = r"\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,2})?|\d{1,2} ?- ?\d{1,3}"
# How many creatures there are, as it stands before their name.
HOW_MANY = rf"(?:{_ROLLED}|\d{{1,4}}|{'|'.join(_ROUND_NUMBERS)}|{COUNT_WORD})(?!(?!x\b)[\w-])"

TIME = r"(?:melee )?(?:segment|round|rd|turn|minute|hour|day|week|year)s?\b"
# After one of these, a figure is not damage.
OTHER_UNIT = (
    rf" ?(?:[%'’′\"]|{TIME}|(?:ft|feet|foot|levels?|[cgs]p|appearing|hd)\b|/ ?(?:{TIME}|level)"
    rf"|(?:hp |points? |damage )*(?:per|a|each) (?:{TIME}|level)"
    r"|(?:points? (?:of )?)?(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|wis(?:dom)?)\b)"
)
_WHOLE = rf"(?![\d]|d\d|-\d|{OTHER_UNIT})"
_PLUS = rf"(?: ?[+-] ?\d{{1,3}}{_WHOLE}(?! ?(?:[x×]|points?\b|melee|ranged|to hit)))?"
RANGE = r"(?<![\d.])(?:(?:\d{1,3}|(?<![a-z]))d\d{1,3}|\d{1,3} ?- ?\d{1,3})"
DICE = rf"{RANGE}(?!\d|d\d|{OTHER_UNIT}){_PLUS}"
DAMAGE = rf"(?:{DICE}|(?<![\d.+-])\d{{1,3}}{_WHOLE})"


def number(printed: str) -> int | None:
    """Of `6`, `six` or `half a dozen`. None for dice or a range."""
    word = printed.casefold()
    return int(word) if word.isdecimal() else COUNTS.get(word) or _ROUND_NUMBERS.get(word)


def as_dice(printed: str) -> str:
    """`2-8 + 1` is 2d4+1."""
    written = printed.replace(" ", "").casefold()
    return re.sub(r"^\d+-\d+(?!d)", lambda ends: dice.from_range(ends[0]), written)
