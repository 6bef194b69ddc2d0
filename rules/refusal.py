"""How Segue says no."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """Input that changes nothing. The text names the cause and what to do instead."""


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence, with a space before it, that offers the nearest of the known words."""
    near = get_close_matches(word.casefold()[:80], list(known), n=1, cutoff=0.6)
    if near:
        return f" Did you mean {near[0]}?"
    return f" {otherwise}" if otherwise else ""
