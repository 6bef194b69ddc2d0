"""Creatures as a sentence names them: `three hungry wolves`, `2d6 imps`, `an ogre`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.parsing import plurals
from saves.library.statblocks import amounts
from saves.library.statblocks.amounts import HOW_MANY

Knows = Callable[[str], bool]  # whether a name is that of a creature

# A name ends before one of these.
SMALL_WORDS = frozenset(
    """a an the and or but with without in on at to from by for into onto over under near behind
    is are was were be been has have had will would can may might must does do who which that
    here there also now still then if when while as than its his her their this these those each
    all both it he she they named called armed inside within beneath above below around""".split()
)
_NUMBER = re.compile(
    rf"(?<![\w#+/'’,.$-])({HOW_MANY})(?: \(\d+\))?( ?[x×])? (?=[^\W\d]|\d+HD)", re.I
)
_NUMBER_AFTER = re.compile(r" \(?[x×] ?([1-9]\d?)\b")
_WORD = re.compile(r"[^\W_][\w'’-]*(?:,(?= [a-z]+ [a-z]))? ?")
_LONGEST = 6  # words
# A number after one of these counts nothing.
_NUMBERS_A_THING = re.compile(
    r"(?i)\b(?:room|area|level|page|p\.|round|turn|dc|tower|cell|floor|\d in)s? $"
)
_UNITS = frozenset(
    "gp sp cp ep pp hp xp ft feet foot inch percent round turn hour day damage".split()
)
# With one of these, it is some other creature than the one that is known.
_CHANGES_IT = frozenset(
    """giant dire mechanical clockwork mummified undead skeletal zombie ghostly spectral phantom
    mutant half baby tiny miniature fire frost ice sea""".split()
)


class Mention(NamedTuple):
    how_many: str  # a number or dice
    words: str  # those after the number, up to the end of the name
    name: str  # as it is known; nothing if it is not
    start: int
    end: int


def counted_in(sentence: str, knows: Knows) -> Iterator[Mention]:
    """Each number with what it counts, known or not."""
    for found in _NUMBER.finditer(sentence):
        many = amounts.number(found[1])
        if many == 0 or _NUMBERS_A_THING.search(
            sentence[max(0, found.start() - 8) : found.start()]
        ):
            continue
        words = _words_from(sentence, found.end())
        if not words or plurals.singular(words[0][0].casefold()) in _UNITS:
            continue
        if amounts.number(words[0][0]) or words[0][0] in ("few", "number", "lot"):
            continue
        span = _known_span([word for word, _ in words], many == 1 or bool(found[2]), knows)
        span = span or (
            _known_span([word for word, _ in words], False, knows) if found[2] else None
        )
        first, last = span or (0, _end_of_a_name([word for word, _ in words], many == 1))
        how_many = amounts.as_dice(found[1]) if many is None else str(many)
        name = " ".join(word for word, _ in words[first:last]) if span else ""
        end = words[last - 1][1]
        yield Mention(how_many, sentence[found.end() : end], name, found.start(), end)


def _words_from(sentence: str, place: int) -> list[tuple[str, int]]:
    """Each with where it ends, up to a mark or a small word."""
    words: list[tuple[str, int]] = []
    while len(words) < _LONGEST and (found := _WORD.match(sentence, place)):
        word = found[0].rstrip(", ")
        if word.casefold() in SMALL_WORDS or (words and amounts.number(word)):
            break
        words.append((word, found.start() + len(word)))
        if not found[0].endswith(" ") or ("," in found[0] and is_plural(word)):
            break
        place = found.end()
    return words


def is_plural(word: str) -> bool:
    return plurals.singular(word) != word and not re.search(r"['’]s$", word)


def _known_span(words: list[str], is_one: bool, knows: Knows) -> tuple[int, int] | None:
    """The longest known name that the number can belong to."""
    for size in range(len(words), 0, -1):
        for first in range(len(words) - size + 1):
            last = first + size
            is_a_blend = (
                first and words[first - 1].casefold() != "human" and knows(words[first - 1])
            )
            if knows(" ".join(words[first:last])) and not is_a_blend:  # such as a goblin dog
                if _is_what_is_counted(words[:first], words[first:last], words[last:], is_one):
                    return first, last
    return None


def _is_what_is_counted(before: list[str], name: list[str], after: list[str], is_one: bool) -> bool:
    """Not in `a goblin god`, `three giant moles` or `a nest of rats`."""
    if after[:1] == ["of"] or "of" in before:
        return False
    if any(word.casefold() in _CHANGES_IT or is_plural(word) for word in before):
        return False
    if is_plural(name[0] if "of" in name else name[-1]):
        return not is_one
    return not after or ((is_one or name[-1].endswith("folk")) and _may_be_a_verb(after[0]))


def _may_be_a_verb(word: str) -> bool:
    return bool(re.search(r"[^s]s$|\w{3}(?:ed|ing|ly)$", word)) or word in ("lie", "sit", "stand")


def _end_of_a_name(words: list[str], is_one: bool) -> int:
    plural = (place for place, word in enumerate(words, 1) if is_plural(word) and not is_one)
    return next(plural, len(words))


def named_in(sentence: str, knows: Knows, first_words: frozenset[str]) -> Iterator[Mention]:
    """Each known name, with any `x3` after it. `first_words` are those that a name may have."""
    after = 0
    for found in re.finditer(r"[^\W\d][\w'’]*", sentence):
        if found.start() < after or plurals.singular(found[0].casefold()) not in first_words:
            continue
        words = _words_from(sentence, found.start())
        for size in range(len(words), 0, -1):
            if knows(name := " ".join(word for word, _ in words[:size])):
                after = words[size - 1][1]
                times = _NUMBER_AFTER.match(sentence, after)
                yield Mention(times[1] if times else "", name, name, found.start(), after)
                break
