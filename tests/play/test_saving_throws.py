"""Saving throws."""

import pytest

from tests.table import EVERY_SYSTEM, in_order


def needs(t, line):
    return [each["needs"] for each in t.rolled(line, "saves")]


@pytest.mark.parametrize(
    ("system", "figures", "kind", "face"),
    [
        ("segments", "class=fighter level=5", "breath", 13),
        ("segments", "class=fighter/mage level=5", "spell", 12),
        ("segments", "class=paladin level=1", "poison", 12),
        ("sdiw", "class=cleric level=4", "paralysis", 9),
        ("sdiw", "hd=1", "spell", 17),
        ("sdiw", "hd=4+1", "spell", 14),
        ("sdiw", "hd=1/2", "breath", 20),
        ("sdiw", "saves=F6", "wand", 13),
        ("sdiw", "saves=14", "wand +2", 12),
        ("sdiw", 'saves="death 11, spell 14" hd=1', "poison", 11),
        ("sdiw", 'saves="death 11, spell 14" hd=1', "wand", 16),
        ("bx", "class=dwarf level=1", "paralysis", 10),
        ("bx", "hd=4", "rod", 14),
        ("bx", 'saves="D12 W13 P14 B15 S16"', "breath", 15),
        ("d20", "dex=14", "dex 15", 13),
        ("d20", "dex=14", "ref 15", 13),
        ("d20", 'dex=14 saves="ref +6"', "ref 15", 9),
        ("5e", 'wis=8 saves="dex +6, wis +7"', "will dc 15 -1", 9),
    ],
)
def test_what_a_save_needs(t, figures, kind, face):
    assert needs(t, f"add Zog {figures}; save zog {kind}") == [face]


def test_an_assumed_figure_is_marked(t):
    assert "assumed" in t.do("add Zog; save zog vs poison")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("negates", ["", "none"])
def test_damage_is_rolled_once_and_halved_on_a_pass(t, negates):
    saves = t.rolled(f"8 zog hp=99 saves=11; save zogs vs breath 8d6 fire {negates}", "saves")
    lost = {
        each["passed"]: 99 - who["hp"]
        for each, who in zip(saves, t.state["combatants"], strict=True)
    }
    assert lost[True] == (0 if negates else lost[False] // 2)
    assert all(each["passed"] == (each["face"] >= each["needs"]) for each in saves)


def test_a_pcs_throw_is_owed_first_and_holds_the_fight_up(t):
    t.do("pc Joe hp=30 sdiw=12; pc Mia hp=30 sdiw=12; start; save pcs vs breath 10 fire")
    assert [(each["name"], each["die"]) for each in t.state["owed"][:2]] == [
        ("Joe", 20),
        ("Mia", 20),
    ]
    assert "Waiting for" in t.refusal("next")
    t.do("20")
    assert (t.who("joe")["hp"], t.who("mia")["hp"]) == (25, 30)
    t.do("mia =1")
    assert (t.who("mia")["hp"], t.slots("Joe"), t.slots("Mia")) == (20, [], [])


def test_another_editions_save_is_refused_when_typed(new):
    assert "has no dex save" in new("segments", "8 kobold").refusal("save k1-8 dex 16")
    assert "needs its DC" in new("d20", "8 kobold").refusal("save k1-8 dex")


def test_save_is_a_saving_throw_and_never_a_checkpoint(t):
    t.do("pc Joe hp=9; save jo poison or die")
    assert t.owed[0] == "Joe" and "No checkpoints" in t.do("load")
    t.do("joe fails")
    assert t.who("joe")["health"] == "dead"
    assert "checkpoint boss" in t.refusal("save boss")
    assert "Nobody is called" in t.refusal("save before the boss")
    assert "All is saved" in (said := t.do("save")) and "checkpoint NAME" in said


@pytest.mark.parametrize(
    ("answer", "held", "left"), [("zog passes", [], 0), ("enter", ["held"], 1)]
)
def test_a_legendary_resistance_is_offered_on_a_failure(t, answer, held, left):
    t.do("add Zog uses=legendary resistance 1")
    assert "legendary resistance" in t.do("save zog vs spell -30 or held 3")
    t.do(answer)
    assert (t.who("zog")["effects"], t.who("zog")["uses"]["legendary resistance"]) == (held, left)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("effect", ["blinded", "paralyzed"])
def test_a_save_comes_at_the_end_of_each_turn_even_a_lost_one(t, effect):
    t.do(f"add Zog sdiw=5; start; effect zog {effect} save spell -30")
    t.until(lambda: t.fight.round == 5)
    turns = len(t.slots("Zog", status="done"))
    assert t.do("log").count("Zog fails") in ((turns,) if effect == "blinded" else (3, 4))
    t.do("effect zog lucky saves=+60")
    t.until(lambda: effect not in t.who("zog")["effects"])
    assert t.fight.round <= 7


def test_a_passed_save_does_not_give_the_lost_turn_back(new):
    t = in_order(new("d20"), "A", "B")
    t.do("effect a paralyzed save con 1; next")
    assert (t.turn[0], t.who("a")["effects"], t.slots("A", status="due")) == ("B", [], [])


def test_a_pc_owes_the_save_that_ends_an_effect(t):
    t.do("pc Joe sdiw=5; add Zog sdiw=5; start; r; effect joe held save spell")
    t.until(lambda: t.owed)
    t.do("joe passes")
    assert t.who("joe")["effects"] == []
