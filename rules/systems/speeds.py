"""Speeds and attack rates that several AD&D systems reckon alike."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor

from rules.model import Act, Combatant, Declaration, Term
from rules.systems.protocol import SEGMENTS_A_ROUND, Plan, missing
from rules.tables import weapons

_NATURAL = {"small": 3, "medium": 3, "large": 6, "huge": 9, "gargantuan": 12, "colossal": 12}


def listed(act: Act, first_edition: bool = False) -> int:
    """The speed factor or casting time in segments, before any magic."""
    if act.rounds is not None:
        return round(act.rounds * SEGMENTS_A_ROUND)
    if act.speed is not None:
        return act.speed
    if act.kind == "spell":
        raise missing(act, "casting time", "time=3 (segments) or time=2r (rounds)")
    if act.kind != "weapon":
        return 0
    weapon = weapons.find(act.name)
    if weapon is None:
        raise missing(act, "speed", "speed=5")
    return (first_edition and weapon.speed_1e) or weapon.speed


def second_edition(who: Combatant, declaration: Declaration) -> Term:
    """The slowest action's speed: natural weapons by size, and magic ones less their plus."""

    def speed(act: Act) -> int:
        natural = act.kind == "natural" and act.speed is None
        plain = _NATURAL.get(who.size, 0) if natural else listed(act)
        return plain if act.kind == "spell" else max(0, plain - act.plus)

    slowest = max(map(speed, declaration))
    return Term(slowest, f"speed {slowest}")


def whole_rounds(declaration: Declaration) -> float:
    """The casting time if it is a round or more, else 0."""
    longest = max(act.rounds or 0 for act in declaration)
    return longest if longest >= 1 else 0


def casting(rounds: float) -> str:
    return f"{rounds:g} round{'' if rounds == 1 else 's'} of casting"


def early_blows(rate: Fraction, number: int) -> int:
    """The attacks in the nth round, where 3/2 gives 2, 1, 2, 1."""
    return ceil(rate * number) - ceil(rate * (number - 1))


def late_blows(rate: Fraction, number: int) -> int:
    """The same where 3/2 gives 1, 2, 1, 2. A rate below 1 still begins with its attack."""
    if rate < 1:
        return early_blows(rate, number)
    return floor(rate * number) - floor(rate * (number - 1))


def volley(first: Plan, many: int, later: Callable[[Plan, int], Plan]) -> list[Plan]:
    """A slot for each attack, or one to reload if there is none. `later` places the rest."""
    if not many:
        return [first._replace(kind="action", label=f"reload {first.label}")]
    if many == 1:
        return [first]
    plans = [first, *(later(first, i) for i in range(1, many))]
    return [p._replace(label=f"{first.label}, {i} of {many}") for i, p in enumerate(plans, 1)]
