"""Every loop in the reducer has a bound, so that a fault in Segue is a refusal and not a hang."""

from collections.abc import Iterator

from rules import limits
from rules.model.fight import Fight
from rules.refusal import Refusal

REROLLS = 100  # ties in a row, or rounds of dice that each call for more


def at_most(times: int, doing: str) -> Iterator[int]:
    """Count for a loop that is meant to `return` or `break`; refuse the step if it never does."""
    yield from range(times)
    raise Refusal(
        f"Segue could not finish {doing}, which is a fault of its own.",
        "The fight is as it was; undo or another command may get past it.",
    )


def most_happenings(fight: Fight) -> int:
    """More than the slots, and the ends and recurrences of effects, that two rounds can hold."""
    return 1_000 + len(fight.slots) + 4 * (limits.EFFECTS + limits.RATE) * len(fight.combatants)
