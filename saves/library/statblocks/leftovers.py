"""A piece of text from which patterns are taken, and what is left of it afterwards."""

import re

from rules.parsing import text

_GAP = "\0"
# These say nothing by themselves.
_FILLER = frozenset(
    """a an the and or plus of to by with for from on in at is are be has have can may it its
    each all ea only also as their they special see below nil none""".split()
)


class Remains:
    def __init__(self, printed: str) -> None:
        self._text = printed

    def take(self, pattern: str) -> re.Match[str] | None:
        """The first match, whatever its letter case. It is then no longer there."""
        found = re.search(pattern, self._text, re.I)
        if found:
            self._text = self._text[: found.start()] + _GAP + self._text[found.end() :]
        return found

    def take_all(self, pattern: str) -> None:
        self._text = re.sub(pattern, _GAP, self._text, flags=re.I)

    def put_back(self, words: str) -> None:
        self._text += f" {words}"

    def copy(self) -> "Remains":
        return Remains(self._text)

    def become(self, other: "Remains") -> None:
        self._text = other._text

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._text, re.I))

    @property
    def left(self) -> str:
        """The parts that say something."""
        return " ".join(trimmed(part) for part in self._text.split(_GAP) if says_something(part))


def says_something(printed: str) -> bool:
    return not _FILLER.issuperset(re.findall(r"[^\W_]+|[½¼†‡]", printed.casefold()))


def trimmed(printed: str) -> str:
    """Without the marks at its ends, or half a pair of brackets."""
    printed = text.tidy(printed).lstrip(" ,;:.)]/*|—").rstrip(" ,;:.([/*|—+-")
    is_wrapped = re.fullmatch(r"\([^()]*\)", printed)
    if is_wrapped or printed.count("(") != printed.count(")"):
        printed = text.tidy(re.sub("[()]", " ", printed))
    return printed
