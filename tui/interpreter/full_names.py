"""A name of several words, as the screen shows it, made one word: `goblin 3`, `orc chief`."""

import re

from rules.model.fight import Fight
from rules.parsing import plurals
from tui.commands.words import Words

_LONGEST = 8  # words
_ADDING = ("add", "pc", "ally", "henchman", "hireling", "event")  # their names are new ones
_NUMBERS = re.compile(r"([0-9]+)([-,/][-,/0-9]*)?")  # 3, 1-4 or 1,2/


def joined(fight: Fight, words: Words) -> Words:
    if len(words) < 2 or words[0].casefold() in _ADDING:
        return words
    handles = {who.name.casefold(): who.handle for who in fight.combatants.values()}
    *verb, subject, last = (word.casefold() for word in words)
    if verb in ([], ["r"], ["roll"]) and last.isdecimal() and subject in fight.combatants:
        return words  # `orc 6` is a die for the one whose handle is orc
    found, place = [], 0
    while place < len(words):
        word, length = words[place], 1
        for tried in range(2, min(_LONGEST, len(words) - place) + 1):
            if one_word := _as_one_word(handles, words[place : place + tried]):
                word, length = one_word, tried
        found.append(word)
        place += length
    return found


def _as_one_word(handles: dict[str, str], words: Words) -> str:
    """Nothing if they are no name."""
    kind, numbers = " ".join(words[:-1]).casefold(), _NUMBERS.fullmatch(words[-1])
    if numbers and re.search("[0-9]", numbers[2] or ""):
        first = handles.get(f"{plurals.one_of(kind)} {numbers[1]}")
        return f"{first}{numbers[2]}" if first else ""
    typed = " ".join(words)
    name = typed.rstrip(",/")
    is_a_kind = not numbers and f"{plurals.one_of(name).casefold()} 1" in handles
    return f'"{name}"{typed[len(name) :]}' if name.casefold() in handles or is_a_kind else ""
