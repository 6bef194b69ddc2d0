"""The SRD's figures by challenge rating and by level."""

from fractions import Fraction

_BY_CHALLENGE = (
    10, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000,
    15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000,
    135000, 155000,
)  # fmt: skip
DIFFICULTIES = ("low", "moderate", "high")
_BUDGETS = (
    (50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1100),
    (600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100), (1300, 2000, 2600),
    (1600, 2300, 3100), (1900, 2900, 4100), (2200, 3700, 4700), (2600, 4200, 5400),
    (2900, 4900, 6200), (3300, 5400, 7800), (3800, 6100, 9800), (4500, 7200, 11700),
    (5000, 8700, 14200), (5500, 10700, 17200), (6400, 13200, 22000),
)  # fmt: skip


def for_challenge(rating: Fraction) -> int | None:
    if rating >= len(_BY_CHALLENGE):
        return None
    return int(rating * 200) if 0 < rating < 1 else _BY_CHALLENGE[int(rating)]


def budget(level: int) -> tuple[int, int, int]:
    """The XP that one PC of this level can face, at each of DIFFICULTIES."""
    return _BUDGETS[min(max(level, 1), len(_BUDGETS)) - 1]


def proficiency(level_or_challenge: int) -> int:
    return 2 + max(0, level_or_challenge - 1) // 4
