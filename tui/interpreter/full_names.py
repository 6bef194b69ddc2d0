"""Whom a line names in several words, made one word: `goblin 3`, `the ogre`, `joe and mia`."""

import re
from collections.abc import Mapping

from rules.model.fight import Fight
from rules.parsing import plurals
from tui.commands.words import Words, bare

_LONGEST = 8  # words
_ADDING = ("add", "pc", "ally", "henchman", "hireling", "event")  # their names are new ones
_NUMBERS = re.compile(r"([0-9]+)([-,/][-,/0-9]*)?")  # 3, 1-4 or 1,2/


def joined(fight: Fight, words: Words) -> Words:
    if len(words) < 2 or words[0].casefold() in _ADDING:
        return words
    *verb, subject, last = (word.casefold() for word in words)
    if verb in ([], ["r"], ["roll"]) and last.isdecimal() and subject in fight.combatants:
        return words  # `orc 6` is a die for the one whose handle is orc
    handles = {who.name.casefold(): who.handle for who in fight.combatants.values()}
    found: Words = []
    place = 0
    while place < len(words):
        word, length = words[place], 1
        if not _is_in_an_effects_name(found):
            word, length = _longest_name(handles, words[place : place + _LONGEST])
        place += length
        if _is_somebody(fight, handles, word) and not _is_in_an_effects_name(found):
            if found and found[-1].casefold() == "the":
                found.pop()
            if found[-1:] == ["and"] and _is_somebody(fight, handles, "".join(found[-2:-1])):
                word = f"{found[-2].rstrip(',')},{word}"
                del found[-2:]
        found.append(word)
    return found


def _is_in_an_effects_name(before: Words) -> bool:
    """`effect g2 hates goblin 1` is for one round."""
    is_past_who = len(before) > 1 and before[-1] not in ("the", "and", "until")
    return is_past_who and before[0].casefold() == "effect" and not before[-1].endswith(",")


def _is_somebody(fight: Fight, handles: Mapping[str, str], word: str) -> bool:
    name = bare(word).rstrip(",/").rpartition(",")[2].casefold()
    return name in handles or name in fight.combatants or f"{plurals.one_of(name)} 1" in handles


def _longest_name(handles: Mapping[str, str], words: Words) -> tuple[str, int]:
    """The name that these begin with, and its number of words; failing one, the first word."""
    for length in range(len(words), 1, -1):
        if one_word := _as_one_word(handles, words[:length]):
            return one_word, length
    return words[0], 1


def _as_one_word(handles: Mapping[str, str], words: Words) -> str:
    """Nothing if they are no name."""
    kind, numbers = " ".join(words[:-1]).casefold(), _NUMBERS.fullmatch(words[-1])
    if numbers and re.search("[0-9]", numbers[2] or ""):
        first = handles.get(f"{plurals.one_of(kind)} {numbers[1]}")
        return f"{first}{numbers[2]}" if first else ""
    typed = " ".join(words)
    name = typed.rstrip(",/")
    is_a_kind = not numbers and f"{plurals.one_of(name).casefold()} 1" in handles
    return f'"{name}"{typed[len(name) :]}' if name.casefold() in handles or is_a_kind else ""
