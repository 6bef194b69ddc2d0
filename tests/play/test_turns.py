"""The turn: nobody is skipped, and nobody acts twice."""

import pytest

from tests.table import EVERY_SYSTEM, in_order

BY_ROUNDS = [system for system in EVERY_SYSTEM if system != "segments"]


@pytest.mark.parametrize("system", BY_ROUNDS)
@pytest.mark.parametrize("rate", [1, 2])
@pytest.mark.parametrize("change", ["use joe dagger", "use joe halberd!", "cast joe web!"])
def test_a_holder_who_changes_action_is_still_holding(t, rate, change):
    t.do(f"pc Joe sdiw=20 weapon=mace attacks={rate}; 2 zog sdiw=1; start")
    t.do({"d20": "20", "5e": "20", "bx": "6", "osric": "6"}.get(t.fight.system, "1"))
    t.until_turn("Joe")
    round_ = t.fight.round
    t.do("hold")
    assert t.fight.round == round_
    before = t.fight.now
    t.do(f"{change}; act joe")
    assert (t.turn[0], t.fight.now) == ("Joe", before)
    assert change.split()[-1].rstrip("!") in t.state["turn"]["action"]


@pytest.mark.parametrize("system", ["segments", "sdiw", "2e", "osric", "bx"])
def test_a_spell_cast_as_another_lands_is_for_the_next_time(t):
    t.do("pc Mia sdiw=8; cast mia fireball; start; 4")
    t.until_turn("Mia")
    t.do("cast mia sleep")
    assert t.state["turn"]["action"] == "fireball"
    t.do("4" if t.owed else "next; 4")
    assert t.slots("Mia", "action", status="due")[0] == "sleep"


@pytest.fixture
def tied(t):
    t.do("add A hp=5 sdiw=20 speed=8; add B hp=5 sdiw=20 speed=8; add C hp=5 sdiw=20 speed=8")
    t.do(f"roll a 7; roll b 7; roll c {3 if t.fight.system == 'd20' else 10}; start; next")
    return t


def test_a_holder_who_drops_on_the_count_where_it_held_may_still_act(tied):
    tied.do("hold; a -9; act a")
    assert tied.turn[0] == "A"


def test_that_action_lapses_when_the_count_moves_on(tied):
    assert "A's held action lapses" in tied.do("hold; a -9; next")
    assert "not holding" in tied.refusal("act a")


@pytest.mark.parametrize("line", ["remove a", "a -99"])
def test_losing_someone_earlier_leaves_the_turn_and_skips_nobody(t, line):
    in_order(t, "A", "B", "C").do(f"next; next; {line}")
    assert t.turn[0] == "B"
    t.do("next")
    assert t.turn[0] == "C"


def test_removing_the_active_one_passes_to_whoever_would_have_followed(t):
    in_order(t, "A", "B", "C").do("next; remove a; next")
    assert t.turn[0] == "B"


def test_removing_the_active_one_when_it_is_last(t):
    in_order(t, "A", "B", "C").do("next; next; next; next")
    expected = t.turn
    t.do("undo; remove c; next")
    assert t.turn == expected


def test_a_newcomer_gets_a_roll_and_changes_nobody_elses(t):
    in_order(t, "A", "B", "C").do("next")
    before = t.state["timeline"]
    t.do("pc New sdiw=12")
    assert t.owed == ["New"]
    t.do("9")
    assert [slot for slot in t.state["timeline"] if slot["name"] != "New"] == before


def test_rolls_typed_before_start_stand(t):
    t.do("pc A sdiw=12; add B; roll a 7; roll b 8")
    before = t.state["timeline"]
    t.do("start")
    assert (t.state["timeline"], t.owed) == (before, [])


def test_three_who_tie_each_get_a_step_marked_simultaneous(t):
    t.do("3 orc; roll o1-3 6; start")
    for number in (1, 2, 3):
        assert "simultaneous" in t.do("next")
        assert t.turn[0] == f"Orc {number}"


def test_who_drops_on_a_count_still_acts_on_it_and_no_more(t):
    t.do("2 orc hp=3; roll o1-2 6; start; next; o2 -9; next")
    assert t.turn[0] == "Orc 2"
    t.do("round; round")
    assert t.slots("Orc 2", "status") == ["done"]


def test_the_dead_get_no_slot_in_later_rounds(t):
    in_order(t, "A", "B").do("b -99; round; round")
    assert t.slots("B") == []


@pytest.mark.parametrize("system", ["d20", "sdiw"])
def test_holders_are_named_before_the_round_ends(t):
    said = in_order(t, "A", "B", "C").do("next; hold; hold")
    assert "still holding: A and B" in said


def test_tapping_enter_stops_at_a_players_die_and_rolls_nothing(t):
    t.do("pc Joe sdiw=12; 3 orc")
    for _ in range(10):
        t.interpreter.run("")
    assert (t.state["round"], t.owed, t.slots("Joe")) == (1, ["Joe"], [])
