"""Morale, the beaten, and their XP."""

import pytest


def test_morale_is_recalled_at_the_first_loss_and_at_half(t):
    t.do("pc Joe; 6 zog hp=1 morale=7; start")
    assert ["morale" in t.do(f"z{n} -1") for n in range(1, 7)] == [True, False, True] + [False] * 3


@pytest.mark.parametrize(
    ("system", "score", "roll"),
    [
        ("segments", "12", "2d10"),
        ("sdiw", "55", "d%"),
        ("d20", "8", "2d6"),
        ("sdiw", "8 2d6", "2d6"),
    ],
)
def test_morale_has_the_dice_of_its_book(t, score, roll):
    t.do(f"3 zog morale={score}")
    assert f"on {roll} against {score.split()[0]}" in t.do("ml")
    assert "morale holds" in t.do("morale zogs +99")
    assert "morale breaks" in t.do("morale zogs -99")


def test_the_beaten_lose_their_slots_and_give_their_xp(t):
    t.do("pc Joe sdiw=9; pc Mia sdiw=9; 5 zog hp=4 xp=10+2/hp; start; z1 flees; z2,3 surrender")
    assert [name for name in ("Zog 1", "Zog 2", "Zog 3") if t.slots(name, status="due")] == []
    assert "The foes are beaten" in t.do("z4 asleep; z5 -9")
    assert "90, or 45 each for 2 PCs" in t.do("end")


def test_before_the_start_the_screen_says_how_hard_it_is(new):
    t = new("5e", "pc A level=3; pc B level=3; add ogre")
    assert "Foes' XP: 450. Difficulty: moderate (300 / 450 / 800)" in t.watch_line
