"""How Segue says no."""

from collections.abc import Iterable
from difflib import get_close_matches

from rules import limits


class Refusal(Exception):
    """Input that changes nothing: why it was refused, and a hint at what to do instead."""

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(f"{cause} {hint}" if hint else cause)
        self.cause = cause
        self.hint = hint

    def about(self, subject: str) -> "Refusal":
        """The same refusal, led by the file, field or combatant that it concerns."""
        return Refusal(f"{subject}: {self.cause}", self.hint)


class AgainstTheRules(Refusal):
    """A rule of the game forbids it, and the DM may overrule that."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, "End the line with ! to overrule.")


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for, if any is close."""
    word = word.casefold()[: limits.NAME]
    candidates = list(known)
    # A slip keeps the first letter or nearly all the rest: `lair` was not meant for `clear`.
    alike = [candidate for candidate in candidates if candidate[:1] == word[:1]]
    close = get_close_matches(word, alike, n=1, cutoff=0.65)
    if close := get_close_matches(word, candidates, n=1, cutoff=0.8) or close:
        return close[0]
    # Failing a whole word, the start of one: `stnu` was meant for `stunned`.
    starts = {candidate[: len(word)]: candidate for candidate in reversed(candidates)}
    if close := get_close_matches(word, starts, n=1, cutoff=0.75):
        return starts[close[0]]
    return None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint that offers the nearest known word, or `otherwise` if none is close."""
    near = nearest(word, known)
    return f"Did you mean {near}?" if near else otherwise
