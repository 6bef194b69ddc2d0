import pytest

from tests.table import in_order


def health(t, handle="joe"):
    return t.who(handle)["hp"], t.who(handle)["health"]


def test_dice_are_rolled_once_for_all_and_half_rounds_down(t):
    t.do("3 orc hp=50; damage o1-2 4d6+1 half o2,3")
    full, *halves = (50 - each["hp"] for each in t.state["combatants"])
    assert halves == [full // 2] * 2
    t.do("rest foes; o1,2/,3 -7")
    assert [each["hp"] for each in t.state["combatants"]] == [43, 47, 43]


def test_healing_stops_at_the_maximum_and_setting_hp_raises_it(t):
    t.do("pc Joe hp=10; joe -3; joe +9")
    assert t.who("joe")["hp"] == 10
    t.do("set joe hp=15; set joe hp=4")
    assert (t.who("joe")["hp"], t.who("joe")["max_hp"]) == (4, 15)


def test_temporary_hp_go_first_and_do_not_add_up(t):
    t.do("pc Joe hp=10; temp joe 5; temp joe 3; joe -7")
    assert (t.who("joe")["hp"], t.who("joe")["temp_hp"]) == (8, 0)


def test_without_hp_the_damage_is_counted(t):
    assert t.do("add Zog; zog -4; -5; +2").endswith("7 damage left")
    assert health(t, "zog") == (None, "up")


def test_hp_are_rolled_for_each_foe(t):
    t.do("20 orc hp=1d8-1")
    rolled = {each["hp"] for each in t.state["combatants"]}
    assert len(rolled) > 3
    assert rolled <= set(range(1, 8))


def test_a_command_on_several_happens_to_all_or_to_none(t):
    t.do("3 orc hp=5; o1 -1; o3 -9")
    assert "Orc 3 is dead" in t.refusal("heal o1-3 2")
    assert "o7" in t.refusal("damage o1,o7 2")
    t.do("heal o3 2 !")
    assert health(t, "o3") == (2, "up")


def test_the_fight_says_when_a_side_is_out(t):
    t.do("pc Joe hp=5; 2 orc hp=5; start")
    assert "down" not in t.do("o1 -5")
    assert "The foes are down" in t.do("o2 -5")
    assert "The party is down" in t.do("undo; joe -5")


def test_the_summary(t):
    t.do("pc Joe hp=20 sdiw=9; pc Mia hp=4 sdiw=9; 3 orc hp=5 xp=15; add Zog hp=1; start")
    summary = t.do("joe -7; mia -5; o1-2 -5; zog -1; end")
    for fact in ("1 round", "Joe 7, Mia 5, foes 11", "Mia (dying), Orc 1-2, Zog", "30, or 15 each"):
        assert fact in summary
    assert "not known for 1 foe" in summary
    assert "has ended" in t.refusal("next")


@pytest.mark.parametrize(
    ("system", "time"), [("segments", "1 minute and 12 seconds"), ("sdiw", "6 seconds")]
)
def test_game_time(t, time):
    assert time in in_order(t, "A", "B").do("next; next; end")
