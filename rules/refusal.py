"""How Segue says no."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """Input that changes nothing. The text names the cause and what to do instead."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    word, words = word.casefold()[:80], list(known)
    for near in get_close_matches(word, words, n=1):
        return near
    # Failing a whole word, the start of one: `stnu` was meant for `stunned`.
    starts = {each[: len(word)]: each for each in reversed(words)}
    return next((starts[s] for s in get_close_matches(word, starts, n=1, cutoff=0.75)), None)


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence, with a space before it, that offers the nearest of the known words."""
    if near := nearest(word, known):
        return f" Did you mean {near}?"
    return f" {otherwise}" if otherwise else ""
