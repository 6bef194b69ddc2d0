"""Names, numbers and handles. None is ever given twice in a fight."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from rules.refusal import Refusal

# Words that the entry line gives a meaning to, so that no handle may be one.
_RESERVED = """
act add all allies and arrive attack break by cast clear damage delay effect end exit export foes
group half heal help hide hold import interrupt keep kill list load log look name new next none
note odds offhand open option party pc pcs quit r redo reload remove rest restart reveal roll
round save saveas set show stabilise stabilize start state surprise system temp theme tiebreak u
undo ungroup until use accept bring dead find store write
ally arm checkpoint enter event fails ml morale passes seat spend target wait with drain restore
room rooms xp
"""
RESERVED = frozenset(_RESERVED.split())
# A name that begins with one of these is best known by its last word: an adult red dragon.
_QUALIFIERS = frozenset(
    """the adult young ancient old elder giant great greater lesser dire huge large small tiny
    black blue green red white gray grey brown purple yellow brass bronze copper gold silver
    air earth fire water frost ice cloud storm stone hill cave sea swamp iron clay flesh bone
    hatchling adolescent very big bigger biggest
    animated awakened flying half invisible gelatinous ochre polar""".split()
)
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")
_LONGEST_WHOLE_WORD = 6  # a longer word is cut to three letters for a handle
_MOST_RUNS = 8  # in `together`
GivenHandles = Mapping[str, tuple[str, int]]  # each with its kind and its number


class Newcomer(NamedTuple):
    name: str  # Orc 3
    handle: str  # o3
    kind: str  # orc
    number: int  # 3, or 0 for one who has no number


def proper(name: str) -> str:
    """Capitalise a name typed all in lower case; any other is as the DM wants it."""
    if not name.islower():
        return name
    words: list[str] = []
    for word in name.split(" "):
        if words and word in ("of", "the"):
            words.append(word)
        else:
            words.append(word[0].upper() + word[1:])
    return " ".join(words)


def can_be_handle(word: str) -> bool:
    shaped = word.rstrip("0123456789").isalpha() and word == word.casefold() and len(word) <= 12
    return shaped and word not in RESERVED and not re.fullmatch("d[0-9]+", word)


def split(name: str) -> tuple[str, int]:
    """`Orc 3` is the third orc; a name with no number gives 0."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 0)


def name_newcomers(name: str, many: int, given: GivenHandles, unique: bool) -> list[Newcomer]:
    """Names and handles for `many` more of one kind. A `unique` one is never numbered."""
    base, asked = split(name) if many == 1 else (name, 0)
    kind = base.casefold()
    kin = {number: handle for handle, (other, number) in given.items() if other == kind}
    if many == 1 and not asked and (unique or not kin):
        return [Newcomer(name, _lone_handle(name, given), kind, 0)]
    if asked and asked in kin and not unique:
        raise Refusal(f"{name} is a name that was used in this fight.", "Leave the number off.")
    # One who came alone, with no number, counts as the first.
    first = asked or max((number or 1 for number in kin), default=0) + 1
    stem = next((handle.rstrip("0123456789") for number, handle in kin.items() if number), "")
    if not stem or f"{stem}{first}" in given:
        stem = _new_stem(base, given)
    numbers = range(first, first + many)
    return [Newcomer(f"{base} {number}", f"{stem}{number}", kind, number) for number in numbers]


def _words(name: str) -> list[str]:
    """The name's words in lower case, without accents, digits or signs."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    words = ("".join(filter(str.isalpha, word)) for word in plain.split())
    return [unicodedata.normalize("NFC", word) for word in words if word] or ["x"]


def _shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_WHOLE_WORD else word[:3]


def _lone_handle(name: str, given: GivenHandles) -> str:
    words = _words(name)
    if words[0] in _QUALIFIERS and "of" in words[1:]:  # a Giant Spider of the Deep is a spider
        words = words[: words.index("of", 1)]
    first, last = _shortened(words[0]), _shortened(words[-1])
    # "Orc Shaman" among orcs is best called by what sets it apart.
    among_kin = len(words) > 1 and any(kind == words[0] for kind, _ in given.values())
    choices = [last, first] if among_kin or words[0] in _QUALIFIERS else [first, last]
    choices += [first[:3], first[:3] + last[0], first[:2]]
    return _first_free(choices, first[:3], RESERVED | given.keys())


def _new_stem(base: str, given: GivenHandles) -> str:
    """The letters that go before the numbers of a kind: the o of o3."""
    words = _words(base)
    letters = "".join(words)
    initials = "".join(word[0] for word in words[:3])
    taken = {handle.rstrip("0123456789") for handle, (_, number) in given.items() if number}
    taken.add("d")  # d6 is a die
    return _first_free([letters[0], initials, letters[:2], letters[:3]], letters[0], taken)


def _first_free(choices: list[str], stem: str, taken: Collection[str]) -> str:
    """The first choice that is not taken; failing those, the stem with letters added."""
    for choice in choices:
        if choice not in taken:
            return choice
    return next(handle for handle in _with_letters_added(stem) if handle not in taken)


def _with_letters_added(stem: str) -> Iterator[str]:
    for length in count(1):
        for letters in product(ascii_lowercase, repeat=length):
            yield stem + "".join(letters)


def together(names: Iterable[str]) -> str:
    """Several names in short: `Orc 1-4, 7, Ogre`."""
    runs = _runs(names)
    parts = []
    numbered_before = None  # the name that the last part numbered
    for base, low, high in runs[:_MOST_RUNS]:
        numbers = f"{low}-{high}" if high > low else str(low)
        if not low:
            parts.append(base)
        elif base == numbered_before:
            parts.append(numbers)
        else:
            parts.append(f"{base} {numbers}")
        numbered_before = base if low else None
    if len(runs) > _MOST_RUNS:
        return f"{', '.join(parts)} and more"
    return ", ".join(parts)


def _runs(names: Iterable[str]) -> list[tuple[str, int, int]]:
    """Each unbroken run of numbers under one name, as the name, the lowest and the highest."""
    runs: list[tuple[str, int, int]] = []
    for base, number in map(split, names):
        if number > 1 and runs and (runs[-1][0], runs[-1][2]) == (base, number - 1):
            runs[-1] = (base, runs[-1][1], number)
        else:
            runs.append((base, number, number))
    return runs


def handles_together(handles: Iterable[str]) -> str:
    """Several handles in short: `joe, o1-4`."""
    several = list(handles)
    if len(several) == 1:
        return several[0]
    spaced = together(re.sub(r"(?<=\D)(?=[0-9]+$)", " ", handle) for handle in several)
    return re.sub(r"(?<!,) (?=[0-9])", "", spaced)


def as_one_word(handles: Iterable[str]) -> str:
    """Several handles as a command takes them: `joe,o1-4`."""
    return handles_together(handles).replace(", ", ",")
