"""Resistances, immunities and regeneration."""

import pytest


@pytest.mark.parametrize(
    ("figures", "line", "lost"),
    [
        ("resist=fire", "-13 fire", 6),
        ("immune=fire, poison", "-13 fire", 0),
        ("vulnerable=fire", "-13 fire", 26),
        ("resist=fire", "-13 cold", 13),
        ("resist=fire", "-13 fire half", 3),
        ("resist=fire", "-4 slashing + 9 fire", 8),
        ("immune=nonmagical", "-13 slashing", 0),
        ("immune=nonmagical", "-13 magic slashing", 13),
        ("resist=cold, piercing and slashing from nonmagical attacks", "-8 bludgeoning", 8),
    ],
)
def test_damage_heeds_resistances(t, figures, line, lost):
    t.do(f"add Zog hp=50 {figures}; zog {line}")
    assert 50 - t.who("zog")["hp"] == lost


def test_damage_of_no_type_mentions_what_it_might_have_met(t):
    assert "resists fire, and no type was given" in t.do("add Zog hp=50 resist=fire; zog -5")
    assert "Did you mean fire?" in t.refusal("zog -5 fier")


def test_the_immune_do_not_get_the_condition(t):
    t.do("add Zog immune=sleep, hold; add Imp; effect foes asleep 3")
    assert [who["effects"] for who in t.state["combatants"]] == [[], ["asleep"]]
    assert "immune" in t.refusal("zog held")


@pytest.mark.parametrize("how", ["zog regen 3", "effect zog mending heal=3"])
def test_a_troll_gets_up_again(t, how):
    t.do(f"add Zog hp=9 sdiw=9; add Imp sdiw=9; {how}; start; zog -20")
    assert t.who("zog")["health"] == "down"
    t.until(lambda: t.who("zog")["health"] == "up")
    assert (t.who("zog")["hp"], t.fight.round) in ((3, 1), (3, 2))
    t.until_turn("Zog")


def test_its_bane_stops_it_for_a_round_and_ends_it_when_it_is_down(t):
    t.do("add Zog hp=20 regen=3 unless fire, acid; start; zog -9 fire; round")
    assert t.who("zog")["hp"] == 11
    t.do("round; zog -14")
    assert t.who("zog")["health"] == "down"
    t.do("zog -1 acid")
    assert t.who("zog")["health"] == "dead"


def test_silver_gets_through(t):
    t.do('pc Joe hit=1 weapon="silver dagger"; add Zog hp=50 ac=9 immune=nonmagical')
    assert t.rolled("attack joe zog with advantage face=19")[0]["damage"] > 0
    assert "no type" not in t.do("zog -4 silver")
