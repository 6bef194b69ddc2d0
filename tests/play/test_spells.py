"""Spells: their figures, scrolls, and what they do as they land."""

import re

import pytest

from rules.tables import spells
from tests.table import EVERY_SYSTEM


def test_a_scroll_of_no_known_spell_says_what_is_assumed(new):
    assert "casting time of 3 is assumed" in new("2e", "pc Joe").do("joe reads scroll")


@pytest.mark.parametrize(
    ("figures", "spell", "time", "is_assumed"),
    [
        ("class=mage", "hold person", 3, False),
        ("class=cleric", "hold person", 5, False),
        ("class=mage", "dispel magic", 3, False),
        ("class=priest", "dispel magic", 6, False),
        ("class=druid", "cure light wounds", 4, False),
        ("", "hold person", 5, True),
        ("class=cleric/mage", "dispel magic", 3, True),
        ("", "hold person class=mage", 3, False),
        ("", "fireball", 3, False),
    ],
)
def test_a_spell_has_its_class_s_figures(new, figures, spell, time, is_assumed):
    t = new("segments", f"pc Mia {figures}")
    assert ("is assumed" in t.do(f"cast mia {spell}; 1")) == is_assumed
    assert t.slots("Mia") == [1 + time]


def test_a_spell_lasts_as_its_class_has_it(new):
    t = new("2e", "pc Mia class=mage level=5; add Zog saves=30 speed=20; cast mia hold person; 1")
    assert "held for 10 rounds" in t.do("start; next; accept zog")


def test_every_old_school_spell_can_be_cast_and_resolved(new):
    t = new("bx", "pc Mia level=9 hp=9; add Zog hp=900; start; roll foes 1")
    assert len(spells.names()) > 330
    for name in {*spells.names(), *spells.names("bx")}:
        t.do(f'cast mia "{name}" on zog; 6; next; enter; look {name}; undo; undo; undo; undo')


def test_look_shows_a_spell_or_a_monster_that_is_in_no_fight(new):
    assert "magic-user  level 3, time 3, save spell" in new("osric", "").do("look hold person")
    assert "save dex, damage 8d6 fire" in new("5e", "").do("look fireball")
    assert "19d12+133" in new("5e", "").do("look adult red dragon")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_a_scroll_is_its_spell_but_costs_the_scroll(new, system):
    party = (
        'pc Mia class=mage level=7 sdiw=14 uses="scroll of fireball 1, fireball 1"; add Zog hp=90'
    )
    read = new(system, f"{party}; mia reads scroll of fireball on zog; start; 4")
    cast = new(system, f"{party}; cast mia fireball on zog; start; 4")
    assert read.slots("Mia", "kind", "at") == cast.slots("Mia", "kind", "at")
    for t in (read, cast):
        t.until_turn("Mia")
        t.do("accept")
    assert read.who("zog")["hp"] == cast.who("zog")["hp"] < 90
    assert read.who("mia")["uses"] == {"scroll of fireball": 0, "fireball": 1}


def test_the_advice_on_a_spells_class_keeps_a_casters_classes(new):
    t = new("2e", "pc Mul class=cleric/mage level=3/9")
    advice = t.do("cast mul hold person").partition("For that: ")[2].splitlines()[0]
    assert "assumed" not in t.do(advice)
    assert t.figures("mul", "class") != ("mage",)


def test_look_and_find_say_what_a_spells_figures_mean(new):
    t = new("2e")
    assert "((level+1)/2) times, up to level 9" in t.do("look magic missile")
    assert "5e only" in t.do("find summon dragon")
    assert "Did you mean magic missile" in t.refusal("look magic misile")


@pytest.mark.parametrize(
    ("system", "dice"), [("segments", "10d6"), ("sdiw", "12d6"), ("d20", "8d6")]
)
def test_a_landing_fireball_takes_twelve_keys(t, dice):
    t.do("pc Mia level=12 int=18 sdiw=30; 8 orc hp=99; set o1 immune=fire; set o2 mr=100")
    t.do("cast mia fireball; foes stunned; start; 1; next")
    reply = t.interpreter.run("accept o1-8")
    assert f"{dice} fire" in reply.message and "magic resistance holds" in reply.message
    assert [who["hp"] == 99 for who in t.state["combatants"][1:]] == [True, True] + [False] * 6


def test_a_spell_with_its_targets_is_resolved_by_enter_and_only_once(t):
    t.do("pc Mia sdiw=30; add Zog hp=99; zog held; mia casts fireball at zog; start; 1; next")
    t.interpreter.run("")
    hp = t.who("zog")["hp"]
    t.interpreter.run("")
    assert t.who("zog")["hp"] == hp < 99


def test_a_shield_happens_now_and_turns_a_blow_aside(new):
    t = new(
        "5e", "pc Mira hp=20 ac=12 uses=shield 1; add Zog hit=0 damage=5/7; cast mira web; start; 1"
    )
    t.do("attack zog mira face=16,17; mira casts shield; accept")
    assert (t.who("mira")["hp"], t.who("mira")["uses"]) == (13, {"shield": 0})
    assert t.slots("Mira", "action") == ["web"]


@pytest.mark.parametrize(
    ("system", "level", "chance"),
    [("sdiw", 9, 60), ("sdiw", 5, 46), ("segments", 5, 40), ("bx", 5, 90), ("bx", 9, 100)],
)
def test_a_dispel_goes_by_the_two_casters_levels(new, system, level, chance):
    t = new(system, f"pc Al, mage {level}, hp 9; add Zed, mage 7, hp 9; zed casts haste on zed now")
    said = t.do("al casts dispel magic on zed now")
    face = int(re.search(rf"(\d+) against {chance}% \(level {level} against 7\)", said)[1])
    assert bool(t.fight.combatants["zed"].condition.effects) == (face > chance)


@pytest.mark.parametrize("system", ["segments", "sdiw", "d20"])
def test_a_table_is_rolled_in_each_turn_of_its_bearer(new, system):
    t = new(system, "add Zed hp=9 sdiw=12; add Bo hp=9 sdiw=12")
    t.do("arm zed daze when=bonus effect=dazed gives=rolls 1d2: 1 idles, 2 sings; zed daze on bo")
    said = t.do("start; next!; next!; next!; next!")
    assert re.search("Bo is dazed, rolls (1, and idles|2, and sings)", said)


@pytest.mark.parametrize(
    "table", ["1d6: 1-4 idles", "1d4: 1 a, 3-4 b", "1d2: idles", "1d2: 1-2 a, 3 b"]
)
def test_a_table_with_a_gap_is_refused(new, table):
    assert "each result of" in new(script="add Zed").refusal(f"arm zed daze gives=rolls {table}")


def test_a_globe_keeps_out_lesser_spells_and_a_shield_the_wand(new):
    t = new("sdiw", "pc Al, mage 9, hp 9; add Zed, mage 7, hp 99; add Bo, mage 1, hp 9")
    t.do("zed casts minor globe of invulnerability now; bo casts shield now")
    assert "immune to fireball" in t.do("al casts fireball on zed now")
    assert "immune" not in t.do("al casts cone of cold on zed now")
    assert "immune to wand" in t.do("use al other wand of magic missiles on bo now")


def test_a_bonus_to_saves_may_be_for_one_type_of_damage(new):
    t = new(script="pc Al, cleric 3, hp 9; al casts resist fire on al now")
    assert "+3 resist fire" in t.do("save al breath 9 fire")
    assert "resist fire" not in t.do("undo; save al breath 9 cold")


def test_a_spell_is_crossed_off_under_any_of_its_names(new):
    t = new(script="pc Al, cleric 3, spells silence 15' radius; add orc")
    t.do("al casts silence on orc now")
    assert t.who("al")["uses"] == {"silence 15' radius": 0}


@pytest.mark.parametrize("system", ["segments", "sdiw"])
def test_a_wound_ends_an_old_school_spell_that_needs_concentration(new, system):
    t = new(system, "pc Al, cleric 7, hp 30; add ogre; al casts chant on all now")
    assert t.who("ogre")["effects"] == ["chant"]
    assert "DC" not in t.do("al -1")
    assert t.who("ogre")["effects"] == []


def test_a_spell_that_is_kept_up_goes_by_any_of_its_names(new):
    t = new(script="pc Al, cleric 7, hp 30; add ogre hp=99")
    assert "+2 to hit" in t.do("al casts spiritual hammer on ogre now")
    assert "Al attacks Ogre" in t.do("1; al spiritual hammer on ogre")


def test_a_caster_always_dispels_its_own_spell(new):
    t = new(script="pc Al, cleric 7, hp 30; add ogre")
    assert "Which enemies prayer reaches" in t.do("al casts prayer on al now")
    assert "against" not in t.do("al casts dispel magic on al now")
    assert t.who("al")["effects"] == []
