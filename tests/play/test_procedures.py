"""Turning, backstabs, charges and drained levels."""

import random

import pytest

from saves.format import decoding
from saves.format.encoding import Encoder

CEDRIC = "pc Cedric, cleric 5, hp 30, ac 3, sdiw 12"


@pytest.fixture(params=["segments", "sdiw"])
def system(request):
    return request.param


def bearing(t, effect):
    return [each["handle"] for each in t.state["combatants"] if effect in each["effects"]]


def test_turning_is_the_clerics_action_and_owes_his_die(new, system):
    t = new(system, f"{CEDRIC}; add wight sdiw=1; add orc sdiw=1; cedric turns foes; start; 1")
    t.until_turn("Cedric")
    said = t.do("enter")
    assert "type 5, turned on 7 or more" in said and "Orc: not undead" in said
    assert "d20 to turn" in t.prompt
    assert "turns none" in t.do("6")
    t.do("undo; 7")
    assert bearing(t, "turned") == ["wight"]


@pytest.mark.parametrize("seed", range(8))
def test_the_weakest_are_turned_first(new, system, seed):
    t = new(system, f"{CEDRIC}; add 3 ghoul; add 11 skeleton hp=4; cedric turns foes now", seed)
    turned = bearing(t, "turned")
    assert 2 <= len(turned) <= 12
    assert len([each for each in turned if each.startswith("s")]) == min(11, len(turned))


@pytest.mark.parametrize(
    ("turner", "foe", "said"),
    [
        ("cleric 8", "skeleton", "destroyed"),
        ("cleric 1", "vampire", "beyond turning"),
        ("paladin 3", "skeleton", "turned on 10"),
        ("cleric 1", "Zog hd=1 kind=undead", "assumed"),
    ],
)
def test_the_table(new, system, turner, foe, said):
    assert said in new(system, f"pc A, {turner}; add {foe}").do("a turns foes now")


@pytest.mark.parametrize("turner", ["fighter 9", "paladin 2", "druid 9"])
def test_who_cannot_turn(new, turner):
    assert "cannot turn" in new(script=f"pc A, {turner}; add ghoul").refusal("a turns ghoul now")


def test_under_the_srd_turning_is_a_save(new):
    t = new("d20", "pc A, cleric 3, dc 40; add skeleton; add goblin; a turns foes now")
    assert bearing(t, "turned") == ["ske"]


@pytest.mark.parametrize(("level", "times"), [(1, 2), (4, 2), (5, 3), (9, 4), (13, 5), (20, 5)])
def test_a_backstab_multiplies_the_dice_and_not_the_bonuses(new, system, level, times):
    t = new(system, f"pc Pip, thief {level}, str 16, dagger +1; add Grukk hp=99 ac=5")
    assert "+4 backstab" in t.do("pip backstabs grukk")
    assert f"1d4*{times}+2" in t.do("19")
    assert "1d4+2" in t.do("accept; attack pip grukk face=19")


def test_a_charge_and_a_spear_set_against_it(new, system):
    t = new(system, "pc Hob, fighter 1, hp 9, ac 5, sdiw 9, dagger; add 2 orc hp=99")
    t.do("o1 charges; hob sets spear")
    assert "+2 charging" in t.do("attack o1 hob")
    assert "charging" not in t.do("attack o1 hob")
    t.do("undo; undo")
    assert "*2" not in t.do("attack hob o2 face=19")
    said = t.do("undo; attack hob o1 face=19")
    assert "+1 target charging" in said and "1d6*2" in said


@pytest.mark.parametrize(("system", "worse"), [("segments", 4), ("sdiw", 3)])
def test_a_charge_costs_the_dex_bonus_until_it_is_given_up(new, system, worse):
    t = new(system, "pc A, fighter 1, dex 17, ac 2, mace")
    assert f"AC {worse} worse" in t.do("a charges")
    t.do("a mace")
    assert t.who("a")["effects"] == []


def test_a_drained_level_stays_until_it_is_restored(new, system):
    t = new(system, "pc Brand, fighter 7, hp 56, ac 2, sdiw 9, mace, saves 9")
    assert "saves, which you typed" in t.do("brand drained")
    assert t.figures("brand", "level", "hp") == (6, 48)
    assert "attacks a round" not in t.do("look brand")
    t.do("brand drained 2; end; rest; new")
    assert t.figures("brand", "level", "hp") == (4, 32)
    t.do("brand restored 1")
    assert t.figures("brand", "level", "hp") == (5, 40)
    t.do("brand restored")
    assert t.figures("brand", "level", "hp") == (7, 56)
    assert "lost no level" in t.refusal("restore brand")


def test_the_highest_class_is_drained(new):
    t = new(script="pc A, fighter/mage 4/6, hp 30")
    assert "fighter 4/mage 5, and 3 HP fewer" in t.do("a drained")
    assert "fighter 4/mage 6" in t.do("a restored")


def test_a_drain_says_whom_it_fells(new):
    assert "dead" in new(script="pc Ko, fighter 2, hp 30; ko -29").do("ko drained")


def test_restart_takes_back_this_fights_drains_only(new):
    t = new(script="pc Bo, fighter 7, hp 56; start; bo drained; restart")
    assert t.figures("bo", "level", "hp") == (7, 56)
    t.do("start; bo drained; end; new; start; bo drained; restart")
    assert t.figures("bo", "level", "hp") == (6, 48)


def test_restoring_keeps_within_what_a_save_can_hold(new):
    assert "past level" in new(script="pc A, cleric 99, drained 5").refusal("a restored")


_SAID = """{a} turns foes now, {a} turns {b}, {a} backstabs {b}, {a} charges, {a} sets spear, r, r,
{a} drained, {a} restored, attack {a} {b}, enter, enter, next, 15, kill {b}, remove {b}, {a} held"""


@pytest.mark.parametrize("seed", range(5))
def test_any_run_of_procedures_saves_and_undoes_whole(new, system, seed):
    pip = "pc Pip, elf thief/mage 5/4, hp 20, ac 4, sdiw 14, dagger"
    t = new(system, f"{CEDRIC}; {pip}; add 2 wight; add 3 skeleton; start", seed)
    rng, handles = random.Random(seed), list(t.fight.combatants)
    for _ in range(40):
        before = t.fight
        line = rng.choice(_SAID.split(",")).format(a=rng.choice(handles), b=rng.choice(handles))
        if t.interpreter.run(line.strip()).ok and t.fight != before:
            after = t.fight
            assert decoding.decode(Encoder().encode(after).content.decode()).fight == after
            t.do("undo")
            assert t.fight.combatants == before.combatants, line
            t.do("redo")


@pytest.mark.parametrize("line", ["enter", "ced turns undead now"])
def test_a_turning_with_no_target_is_for_all_the_undead(new, line):
    t = new("segments", "pc Ced, cleric 9, hp 40; 2 skeleton; add orc; ced turns undead; start")
    t.until_turn("Ced")
    t.do(line)
    assert [t.who(each)["health"] for each in ("s1", "s2", "orc")] == ["dead", "dead", "up"]
