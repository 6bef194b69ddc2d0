"""How Segue says no."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """Input that changes nothing. The text names the cause and what to do instead."""


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence, with a space before it, that offers the nearest of the known words."""
    word, words = word.casefold()[:80], list(known)
    # Failing a whole word, the start of one: `stnu` was meant for `stunned`.
    starts = {each[: len(word)]: each for each in reversed(words)}
    near = get_close_matches(word, words, n=1) or [
        starts[start] for start in get_close_matches(word, starts, n=1, cutoff=0.75)
    ]
    if near:
        return f" Did you mean {near[0]}?"
    return f" {otherwise}" if otherwise else ""
