"""Undo, and the log."""

import pytest

from tests.table import in_order


def test_undo_brings_back_an_effect_and_the_dead(t):
    in_order(t, "A", "B").do("effect a blessed 1; effect b cursed 5")
    t.until(lambda: not t.who("a")["effects"])
    t.do("undo")
    before = t.fight
    assert t.who("a")["effects"] == ["blessed"]
    t.do("next; b -99; undo; undo")
    assert t.fight == before


def test_a_stray_key_after_undo_round_loses_nothing(t):
    in_order(t, "A", "B").do("next; a -3")
    tip = t.fight
    t.do("undo round")
    assert "load undone-1" in t.interpreter.run("").message
    t.do("load undone-1")
    assert t.fight == tip


@pytest.mark.parametrize("slip", ["end", "restart", "remove all"])
def test_one_undo_brings_back_a_fight_ended_or_cleared(t, slip):
    in_order(t, "A", "B").do("next; a -3")
    before = t.fight
    t.do(f"{slip}; undo")
    assert t.fight == before


def test_the_log_is_enough_to_rebuild_the_fight(t):
    t.do("pc Joe hp=20 sdiw=12 dex=14; add Orc hp=1d8 weapon=spear; start; 5; next; joe -1d4")
    t.do("orc stun 2; set joe ac=3")
    log, hp = t.do("log"), t.who("joe")["hp"]
    for fact in (
        "hp=20 sdiw=12 dex=14", "weapon=spear", "Orc's HP, 1d8: [", "Round 1", "Joe: ", "Orc: ",
        f"{t.turn[0]} on {t.turn[1]}", f"20 -> {hp}", "stunned for 2 rounds", "ac = 3",
    ):  # fmt: skip
        assert fact in log


def test_undo_round_goes_to_where_the_round_opened_then_to_the_one_before(t):
    in_order(t, "A", "B")
    openings = [t.fight]
    for _ in range(2):
        t.do("a -1; round")
        openings.append(t.fight)
    t.do("a -1; b -1")
    latest = t.fight
    for opening_ in reversed(openings):
        assert "Undid" in t.do("undo round")
        assert t.fight == opening_
    t.do("redo round; redo round; redo round")
    assert t.fight == latest


def test_undo_and_redo_say_what_they_did(t):
    t.do("add Orc hp=9; orc -1d1")
    assert t.do("u") == "Undid: Orc takes 1: 9 -> 8"
    assert t.do("redo") == "Redid: Orc takes 1: 9 -> 8"
