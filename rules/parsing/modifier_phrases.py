"""What an effect does, as an action's `gives` says it: `ac +2; resist fire; ends on damage`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rules.model.figures import Modifier
from rules.model.throws import Peril
from rules.parsing import damage, dice, figures, save_phrases, text
from rules.parsing.values import Reader, number
from rules.refusal import Refusal, did_you_mean


def _dice(value: str, field: str) -> str:
    return dice.parse(value).text.removeprefix("+")


def _damage(value: str, field: str) -> str:
    return damage.in_words(damage.parts(value.removeprefix("+")))


def _edge(value: str, field: str) -> str:
    if edge := save_phrases.edge_named(value):
        return edge
    raise Refusal(f"{field} takes adv or dis, not {text.brief(value)}.")


def _types(value: str, field: str) -> tuple[str, ...]:
    return figures.defences(value).against


def _type(value: str, field: str) -> str:
    return damage.parts(f"1 {value}")[0].type


def _nothing(value: str, field: str) -> bool:
    if value:
        raise Refusal(f"{field} takes no figure, such as {text.brief(value)}.")
    return True


def _recurring(value: str, field: str) -> str:
    recurring(value)
    return value


def recurring(typed: str) -> Peril:
    """A save as in the command, or damage that allows none."""
    if dice.resembles(typed) or typed[:1].isdigit():
        return Peril("", damage=_damage(typed, ""))
    return save_phrases.read(typed)


def _table(value: str, field: str) -> str:
    table(value)
    return value


def table(typed: str) -> tuple[dice.Dice, dict[range, str]]:
    """`1d6: 1-4 idles, 5-6 flees` gives the dice, and what each band of results means."""
    amount, _, rows = typed.partition(":")
    rolled, bands = dice.parse(amount), {}
    due = rolled.low
    for row in re.split(r", (?=[0-9])", rows.strip()):
        found = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))? (.+)", row)
        if not found or int(found[1]) != due or int(found[2] or due) < due:
            break
        band = range(due, int(found[2] or due) + 1)
        bands[band], due = found[3], band.stop
    else:
        if due == rolled.high + 1:
            return rolled, bands
    hint = "Try rolls 1d6: 1-4 idles, 5-6 flees."
    raise Refusal(f"The table must give each result of {rolled.text} once, in order.", hint)


# The words that a part begins with, the field that it gives, and the reader for the rest of it.
PARTS: Mapping[str, tuple[str, Reader[Any]]] = {
    "hit": ("hit", _dice),
    "damage": ("deals", _damage),
    "dice times": ("dice_times", number(1, 20)),
    "double against": ("double_against", text.name),
    "most damage": ("takes_most", _nothing),
    "marked": ("marked", _damage),
    "saves": ("saves", _dice),
    "saves against": ("saves_against", _type),
    "keeps out": ("keeps_out", number(1, 20)),
    "ac": ("ac", number(-99, 99)),
    "ac is": ("ac_is", number(-99, 99)),
    "missile ac is": ("missile_ac_is", number(-99, 99)),
    "plus dex": ("adds_dex", _nothing),
    "attacks": ("attacks_with", _edge),
    "attacked": ("attacked_with", _edge),
    "shot": ("shot_at_with", _edge),
    "all saves": ("saves_with", _edge),
    "dex saves": ("dodges_with", _edge),
    "spell saves": ("spell_saves_with", _edge),
    "resist": ("resist", _types),
    "immune": ("immune", _types),
    "vulnerable": ("vulnerable", _types),
    "images": ("images", _dice),
    "decoy": ("decoy", number(1, 6)),
    "helpless": ("helpless", _nothing),
    "immobile": ("cannot_move", _nothing),
    "no attacks": ("cannot_attack", _nothing),
    "no spells": ("cannot_cast", _nothing),
    "no missiles": ("stops_missiles", _nothing),
    "ends on damage": ("ends_on_damage", _nothing),
    "ends on attack": ("ends_on_attack", _nothing),
    "ends when attacked": ("ends_when_attacked", _nothing),
    "at start": ("at_start", _recurring),
    "at end": ("at_end", _recurring),
    "rolls": ("rolls", _table),
}


@lru_cache(maxsize=512)
def read(typed: str) -> Modifier:
    found = {}
    for part in filter(None, (text.tidy(each).casefold() for each in typed.split(";"))):
        fitting = [words for words in PARTS if f"{part} ".startswith(f"{words} ")]
        if not fitting:
            hint = did_you_mean(part, PARTS, "Try ac +2; resist fire; ends on damage.")
            raise Refusal(f"{text.brief(part)} is nothing that an effect gives.", hint)
        words = max(fitting, key=len)
        field, read_value = PARTS[words]
        found[field] = read_value(part.removeprefix(words).strip(), words)
    return Modifier(**found)
