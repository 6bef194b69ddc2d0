"""Names, numbers and handles. None is ever given twice in a fight."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_lowercase

from rules.refusal import Refusal

# Words that the entry line gives a meaning to, so that no handle may be one.
_RESERVED = """
act add all allies and arrive attack break by cast clear damage delay effect end exit export foes
group half heal help hide hold import interrupt keep kill list load log look name new next none
note odds offhand open option party pc pcs quit r redo reload remove rest restart reveal roll
round save saveas set show stabilise stabilize start state surprise system temp theme tiebreak u
undo ungroup until use accept bring dead find store write
"""
RESERVED = frozenset(_RESERVED.split())
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")
_LONGEST = 6
Handles = Mapping[str, tuple[str, int]]


def proper(name: str) -> str:
    """Capitalise a name typed all in lower case; any other is as the DM wants it."""
    if not name.islower():
        return name
    small = ("of", "the")
    words = name.split(" ")
    return " ".join(
        word if i and word in small else word[0].upper() + word[1:] for i, word in enumerate(words)
    )


def can_be_handle(word: str) -> bool:
    shaped = word.rstrip("0123456789").isalpha() and word == word.casefold() and len(word) <= 12
    return shaped and word not in RESERVED and not re.fullmatch("d[0-9]+", word)


def split(name: str) -> tuple[str, int]:
    """`Orc 3` is the third orc; a name with no number gives 0."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 0)


def name_newcomers(
    name: str, many: int, given: Handles, unique: bool
) -> list[tuple[str, str, str, int]]:
    """Name, handle, kind and number for each newcomer. A `unique` one is never numbered."""
    base, asked = split(name) if many == 1 else (name, 0)
    kind = base.casefold()
    kin = {number: handle for handle, (other, number) in given.items() if other == kind}
    if many == 1 and not asked and (unique or not kin):
        return [(name, _lone_handle(name, given), kind, 0)]
    if asked in kin and asked and not unique:
        raise Refusal(f"{name} is a name that was used in this fight. Leave the number off.")
    first = asked or max((number or 1 for number in kin), default=0) + 1
    stem = next((h.rstrip("0123456789") for n, h in kin.items() if n), "")
    if not stem or f"{stem}{first}" in given:
        stem = _stem(base, given)
    return [(f"{base} {n}", f"{stem}{n}", kind, n) for n in range(first, first + many)]


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name).casefold()
    words = ("".join(filter(str.isalpha, word)) for word in plain.split())
    return [unicodedata.normalize("NFC", word) for word in words if word] or ["x"]


def _suffixed(stem: str) -> Iterator[str]:
    for length in count(1):
        for letters in product(ascii_lowercase, repeat=length):
            yield stem + "".join(letters)


def _lone_handle(name: str, given: Handles) -> str:
    words = _words(name)
    first = words[0] if len(words[0]) <= _LONGEST else words[0][:3]
    last = words[-1] if len(words[-1]) <= _LONGEST else words[-1][:3]
    # "Orc Shaman" among orcs is best called by what sets it apart.
    common = len(words) > 1 and any(kind == words[0] for kind, _ in given.values())
    wishes = [last, first] if common or words[0] == "the" else [first, last]
    wishes += [first[:3], first[:3] + last[0], first[:2]]
    return _first_free(wishes, first[:3], RESERVED | given.keys())


def _stem(base: str, given: Handles) -> str:
    words = _words(base)
    letters = "".join(words)
    wishes = [letters[0], "".join(word[0] for word in words[:3]), letters[:2], letters[:3]]
    taken = {handle.rstrip("0123456789") for handle, (_, number) in given.items() if number}
    return _first_free(wishes, letters[0], taken | {"d"})  # d6 is a die


def _first_free(wishes: Sequence[str], stem: str, taken: frozenset[str] | set[str]) -> str:
    for wish in wishes:
        if wish not in taken:
            return wish
    return next(handle for handle in _suffixed(stem) if handle not in taken)


def together(names: Sequence[str]) -> str:
    """Several names in short: `Orc 1-4, 7, Ogre`."""
    runs: list[tuple[str, int, int]] = []
    for base, number in map(split, names):
        if number and runs and runs[-1][0] == base and runs[-1][2] == number - 1 > 0:
            runs[-1] = (base, runs[-1][1], number)
        else:
            runs.append((base, number, number))
    parts = []
    for i, (base, low, high) in enumerate(runs[:8]):
        numbers = f"{low}-{high}" if high > low else str(low)
        again = i and runs[i - 1][0] == base and runs[i - 1][1]
        parts.append(base if not low else numbers if again else f"{base} {numbers}")
    return ", ".join(parts) + (" and more" if len(runs) > 8 else "")
