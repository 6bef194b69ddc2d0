import pytest

from tests.table import in_order


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("3", "3r"),
        ("3r", "3r"),
        ("for 3 rounds", "3r"),
        ("2t", "20r"),
        ("2d1", "2r"),
        ("20s", "2r"),
    ],
)
def test_durations(t, typed, left):
    assert f"mirror image {left}" in in_order(t, "A").do(f"effect a mirror image {typed}; look a")


def test_segments_are_exact_on_a_running_count_and_round_up_elsewhere(t):
    left = "5s" if t.fight.system == "segments" else "1r"
    assert f"dazed {left}" in in_order(t, "A").do("next; effect a dazed 5s; look a")


def test_an_effect_ends_before_the_slots_on_its_count_and_the_log_says_so(new):
    t = in_order(new("d20"), "A", "B")
    t.do("next; next; b stun 1; next")
    assert t.do("next").splitlines() == ["B: stunned ends", "B on 15: claw"]


def test_an_effect_outlasts_its_bearers_death_on_the_clock(t):
    in_order(t, "A", "B").do("effect b cursed 1; b -99; round; round")
    assert t.who("b")["effects"] == []


def test_recurring_damage_and_healing_come_once_a_round(t):
    in_order(t, "A", "B").do("effect a burning 3 damage=2; b -9; effect b mending 2 heal=3")
    t.until(lambda: t.state["round"] > 5)
    assert (t.who("a")["hp"], t.who("b")["hp"]) == (4, 7)


def test_the_held_lose_their_slots_until_it_is_cleared(t):
    in_order(t, "A", "B").do("b held; round; round")
    assert t.slots("B", "status") == ["lost"]
    t.do("clear b held; round; round")
    assert "done" in t.slots("B", "status")


def test_a_sleeper_who_wakes_rolls_from_that_segment(new):
    t = new("segments", "pc A speed=0; add B weapon=pike; roll b 10; start; a sleep 4s; next")
    assert (t.owed, t.fight.tick) == (["A"], 4)
    t.do("3; next")
    assert t.turn == ("A", 7)


def test_haste_and_slow_change_the_rate(new):
    t = new("segments", "pc A attacks=2 speed=0; 1; a haste 5")
    assert t.slots("A") == [1, 3, 6, 8]
    t.do("clear a haste; a slow")
    assert t.slots("A") == [1]
    assert new("sdiw", "pc A sdiw=10; a haste; 3").slots("A") == [12, 6, 0]
    assert new("d20", "pc A; 3; a haste").slots("A", "action") == ["attack x2"]


def test_concentration_is_prompted_for_and_ends_what_it_holds_up(t):
    in_order(t, "Mia", "A", "B").do("set mia hp=99; effect a,b held 9 by=mia")
    assert "DC 12" in t.do("mia -25")
    t.do("keep mia")
    assert t.who("a")["effects"] == ["held"]
    for ending in ("break mia", "mia -99", "mia stun", "remove mia", "effect mia flying by=mia"):
        t.do(ending)
        assert t.who("a")["effects"] == t.who("b")["effects"] == []
        t.do("undo")


def test_an_effect_given_again_replaces_itself(t):
    in_order(t, "A").do("effect a haste 2; a haste 5")
    assert t.who("a")["effects"] == ["hasted"]


def test_bad_effects_name_the_cause(t):
    t.do("add A; a bless")
    assert "not a duration" in t.refusal("effect a dazed 3x")
    assert "from 1" in t.refusal("effect a dazed 0")
    assert "only blessed" in t.refusal("clear a dazed")
    assert "Did you mean damage" in t.refusal("effect a burning damge=3")


def test_an_event_takes_no_effect_that_a_save_ends(t):
    t.do("event Lair at 5")
    assert "makes no saves" in t.refusal("effect lair poisoned save poison")


@pytest.mark.parametrize("word", ["paralyze", "Paralysis", "stun", "hold", "haste", "pois"])
def test_a_condition_is_the_same_however_it_is_given(new, system, word):
    short, full = (new(system, "add Zog sdiw=9; start") for _ in range(2))
    short.do(f"zog {word} 2")
    full.do(f"effect zog {word} 2")
    assert full.fight.combatants == short.fight.combatants
    assert full.state["timeline"] == short.state["timeline"]


def test_quotes_keep_an_effects_name(t):
    t.do('add Zog sdiw=9; add Imp sdiw=9; start; effect zog "pet"; effect imp "hold person"')
    assert [who["effects"] for who in t.state["combatants"]] == [["pet"], ["hold person"]]
    assert [lane.active for lane in t.fight.lanes.values()] == [True, False]
