from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.parsing import dice
from rules.refusal import Refusal


def rolled(text, *faces):
    falls = iter(faces)
    return dice.parse(text).roll(lambda _: next(falls))


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("3d6+2", (4, 2, 5), 13, "[4, 2, 5] + 2"),
        ("D%", (73,), 73, "[73]"),
        ("2d6 - 1d4 - 1", (6, 6, 3), 8, "[6, 6] - [3] - 1"),
        ("1d4*10+1", (3,), 31, "[3] x 10 + 1"),
        ("(1d6+1)x2", (3,), 8, "([3] + 1) x 2"),
        ("4d6kh3", (1, 5, 3, 5), 13, "[(1), 5, 3, 5]"),
        ("2d20kl1", (17, 4), 4, "[(17), 4]"),
    ],
)
def test_each_die_is_shown(text, faces, total, working):
    assert rolled(text, *faces) == (total, working)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10001d6", "10,000 dice"),
        ("6000d6+6000d6", "10,000 dice"),
        ("1d10001", "10,000 faces"),
        ("0d6", "1 to"),
        ("1d0", "faces"),
        ("2d6kh3", "keep from 1 to 2"),
        ("9" * 3000, "at most"),
        ("(" * 1000 + "1" + ")" * 1000, "not a number or dice"),
        ("2d", "not a number or dice"),
        ("1+", "not a number or dice"),
        ("3 4", "not a number or dice"),
    ],
)
def test_bad_dice_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        dice.parse(text)


@given(st.text("0123456789dkhl%+-*x() ", max_size=14), st.integers())
def test_any_text_is_refused_or_rolls_within_its_bounds(text, seed):
    with suppress(Refusal):
        what, positions = dice.parse(text), iter(range(10_000))
        total, _ = what.roll(lambda faces: dice.face(seed, next(positions), faces))
        assert what.low <= total <= what.high


def test_the_dice_are_fair():
    counts = Counter(dice.face(7, position, 20) for position in range(40_000))
    assert sorted(counts) == list(range(1, 21))
    assert sum((n - 2000) ** 2 / 2000 for n in counts.values()) < 43.8  # chi-squared, p = 0.001


def test_a_seed_repeats_and_undo_does_not_reroll(new):
    one, two, other = (new(seed=seed) for seed in (5, 5, 6))
    first = one.do("10d20")
    assert first == two.do("10d20") != other.do("10d20")
    assert one.do("undo; 10d20").endswith(first)
    assert one.do("10d20") != first


@pytest.mark.parametrize(
    ("amount", "critical"),
    [
        ("2d6+3-1d8", "4d6+3-1d8"),
        ("d6", "2d6"),
        ("-1d8", "-1d8"),
        ("10-(1d4-1d6)", "10-(1d4-2d6)"),
        ("2*1d4", "2*2d4"),
        ("2d6kh1+1", "(2d6kh1+2d6kh1)+1"),
    ],
)
def test_a_critical_hit_doubles_only_the_dice_that_are_added(amount, critical):
    assert dice.doubled(amount) == critical
