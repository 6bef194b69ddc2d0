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


@pytest.mark.parametrize("order", ["10; effect zog blinded 1", "1; effect zog blinded 10"])
def test_the_longer_of_two_like_effects_stands(t, order):
    in_order(t, "Zog").do(f"effect zog blinded {order}")
    assert t.do("look zog").count("blinded") == 1
    t.until(lambda: t.fight.round >= 9)
    assert t.who("zog")["effects"] == ["blinded"]
    t.until(lambda: t.fight.round >= 12)
    assert not t.who("zog")["effects"]


def test_an_effect_that_is_renewed_does_not_deal_its_damage_twice(t):
    in_order(t, "A").do("effect a burning 1 damage=1; effect a burning 2 damage=1")
    t.until(lambda: not t.who("a")["effects"])
    assert t.who("a")["hp"] == 8


@pytest.mark.parametrize("system", ["5e", "d20"])
@pytest.mark.parametrize("dex", [10, 11])  # level, or parted by the score
@pytest.mark.parametrize(("turn", "victim"), [("Bo", "zog"), ("Zog", "bo"), ("Cy", "zog")])
@pytest.mark.parametrize("rounds", [1, 2])
def test_in_a_fixed_order_n_rounds_cost_n_turns(t, dex, turn, victim, rounds):
    t.do(f"add Zog dex={dex}; add Bo dex=10; add Cy; roll zog,bo 12; roll cy 3; start")
    t.until_turn(turn)
    t.do(f"{victim} stun {rounds}")
    t.until(lambda: t.fight.round == 6)
    assert len(t.slots(victim.title(), status="done")) == 5 - rounds


def test_an_effect_put_on_late_lasts_to_the_same_count_of_the_next_round(t):
    in_order(t, "A", "B", "C").do("next; next; next; effect a blessed 1")
    system, (round_, tick) = t.fight.system, t.fight.now
    ends = (round_ + 1, tick + 10 * (system == "segments"))
    while t.fight.now < ends:
        assert t.who("a")["effects"] == ["blessed"]
        t.do("next")
    assert t.who("a")["effects"] == []


def test_until_the_end_of_a_turn_follows_the_turn_wherever_it_is_rolled(t):
    in_order(t, "Mia", "B").do("next; next; effect b marked until mia ends")
    t.until_turn("Mia")
    assert t.who("b")["effects"] == ["marked"]
    t.do("next")
    assert t.who("b")["effects"] == []


def test_until_the_end_of_a_turn_waits_for_a_held_action(t):
    in_order(t, "Mia", "B", "C").do("effect b marked until mia ends; next; hold; act mia")
    assert t.who("b")["effects"] == ["marked"]
    t.do("next")
    assert t.who("b")["effects"] == []


@pytest.mark.parametrize("fate", ["mia -99", "remove mia", "mia stun 3"])
def test_until_a_turn_that_never_comes_ends_when_it_would_have(t, fate):
    in_order(t, "A", "Mia", "C").do(f"effect a marked until mia ends; {fate}; next")
    assert t.who("a")["effects"] == ["marked"]
    t.do("next")
    assert (t.turn[0], t.who("a")["effects"]) == ("C", [])


def test_time_passes_outside_a_fight(t):
    t.do("pc Joe hp=30 regen=1; joe -25; joe blessed 6; joe invisible 3t; wait 1 turn")
    assert (t.who("joe")["hp"], t.who("joe")["effects"]) == (15, ["invisible"])
    assert "invisible 20r" in t.do("look joe")
    t.do("start")
    assert "next and round" in t.refusal("wait 1")
