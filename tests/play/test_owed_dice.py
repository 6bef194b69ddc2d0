"""Every kind of die that is owed is asked for in one order, and is given in the same ways."""

import pytest

from rules import seats
from rules.queries import players
from rules.queries.owed import dice_owed, throws_for
from saves.library import library
from tests import random_play
from tests.table import EVERY_SYSTEM

MIA = "pc Mia hp=30 ac=10 hit=3 sdiw=12 weapon=dagger; add Zog hp=30 ac=10 sdiw=12 weapon=dagger"
OWING = {
    "initiative": "state",
    "save": "start; r; save mia vs poison",
    "concentration": "start; r; effect zog slowed by=mia; mia -4",
    "death save": "option death saves; start; r; mia -30; round",
}


def reasons(t):
    return [owed.reason for owed in dice_owed(t.fight)]


@pytest.mark.parametrize("way", ["7", "mia 7", "r", "r mia", "total", "tap"])
@pytest.mark.parametrize("reason", OWING)
def test_each_kind_takes_a_bare_number_r_a_total_and_a_tap(t, reason, way):
    t.do(f"{MIA}; {OWING[reason]}")
    first = dice_owed(t.fight)[0]
    assert (first.name, first.reason) == ("Mia", reason)
    if way == "tap":
        view, mia = players.project(t.fight), t.fight.combatants["mia"]
        occasion = seats.view_for(t.fight, library, view, "mia").die.occasion
        t.session.dispatch(seats.action_for(t.fight, library, view, mia, occasion, 7, None))
    else:
        t.do("=7" if way == "total" else way)
    assert first not in dice_owed(t.fight)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("turn", ["Mia", "Zog"])
def test_a_bare_number_is_the_concentration_check_and_no_attack_roll(t, turn):
    t.do(f"{MIA}; target mia zog; start")
    t.until_turn(turn)
    t.do("effect zog blinded by=mia; mia -4")
    assert "Mia's concentration, needing 10" in t.prompt
    assert "Mia's concentration: 5, needing 10" in t.do("5")
    assert (t.who("zog")["effects"], t.fight.offers) == ([], ())


def test_a_foes_check_is_the_dms_and_takes_no_players_attack_roll(new):
    t = new("5e", f"{MIA}; mia 20; roll zog 1; start; next; effect mia slowed by=zog; zog -4")
    assert t.owed == []
    assert "Mia attacks Zog" in t.do("5")
    assert "Zog's concentration: 5" in t.do("zog 5")
    assert "Zog's concentration" in t.do("undo; r")


def test_saves_come_first_then_checks_then_initiative(t):
    t.do(f"{MIA}; start; effect zog slowed by=mia; mia -4; save mia vs poison")
    assert reasons(t) == ["save", "concentration", "initiative"]
    t.do("20 20 6")
    assert (reasons(t), t.who("zog")["effects"]) == ([], ["slowed"])


@pytest.mark.parametrize(("call", "hp"), [("20", 1), ("=20", 0)])
def test_only_the_face_of_a_death_save_is_a_natural_20(new, call, hp):
    t = new("d20", f"option totals on; {MIA}; {OWING['death save']}; {call}")
    assert t.who("mia")["hp"] == hp


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("seed", range(40, 43))
def test_whatever_is_owed_overruling_moves_the_fight_on(t, seed):
    for step, _ in enumerate(random_play.play(t, seed, 150)):
        assert len(throws_for(t.fight)) == len(t.fight.throws)
        if t.fight.round and step % 5 == 0:
            before = t.fight
            t.do("next!")
            assert t.fight != before


@pytest.mark.parametrize("reason", ["save", "death save"])
@pytest.mark.parametrize("side", ["ally", "foe"])
def test_a_die_is_still_asked_of_a_pc_who_changes_sides(t, reason, side):
    t.do(f"{MIA}; {OWING[reason]}; set mia side={side}")
    assert len(dice_owed(t.fight)) == len(t.fight.throws)
    assert t.do("next!")


def test_no_check_is_owed_once_there_is_nothing_to_hold_up(t):
    t.do(f"{MIA}; {OWING['concentration']}; clear zog")
    assert reasons(t) == []
