from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.systems import system_of
from tests.table import EVERY_SYSTEM


def odds(t, line):
    reply = t.interpreter.run(f"odds {line}")
    assert reply.ok, reply.message
    return reply.data["odds"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("action", ["use a halberd", "cast a web"])
def test_the_odds_are_what_playing_every_pair_of_faces_gives(t, action):
    t.do("pc A dex=17 sdiw=13 attacks=2; add B sdiw=12 weapon=spear")
    (found,) = odds(t, f"a {action.split()[-1]} vs b")
    faces, lands, before = system_of(t.fight).scheduler.side_dice(foes=False).ways, Counter(), 0
    chance = Fraction(1, len(faces) ** 2)
    for mine, theirs in product(faces, faces):
        t.do(f"{action}; roll a {mine}; roll b {theirs}")
        slots = sorted(t.fight.slots.values(), key=lambda s: (s.moment, s.order, s.name == "A"))
        lands[t.slots("A")[0]] += chance
        before += chance * (slots[0].name == "A")
        for _ in range(3):
            t.session.store.retrace("undo")
    assert {each["at"]: Fraction(each["chance"]) for each in found["lands"]} == lands
    assert Fraction(found["before"]) == Fraction(found["first"]) == before


def test_dice_that_have_fallen_count_as_they_fell(new):
    t = new("segments", "pc A; add B speed=0; add C speed=0; start; roll b 9; roll c 7")
    web, fireball = odds(t, "a web or fireball vs b")
    assert (web["before"], web["level"], web["first"]) == ("3/5", "1/10", "2/5")
    assert fireball["first"] == "3/10"


def test_every_enemy_must_be_beaten_to_land_first(new):
    (found,) = odds(new("d20", "pc A; 2 zog"), "a dagger")
    assert Fraction(found["first"]) == sum(Fraction(n, 20) ** 2 for n in range(20)) / 20


def test_actions_a_round(new):
    assert odds(new("sdiw", "pc A sdiw=14"), "a dagger")[0]["actions"] == "3/2"
    assert odds(new("segments", "pc A"), "a long sword")[0]["actions"] == "20/21"


def test_the_table_compares_and_changes_nothing(new):
    t = new("segments", 'pc Joe dex=18 weapon="long sword"; add Zog')
    before = t.fight
    table = t.do("odds joe")
    assert "long sword        6 to 13" in table
    assert "dagger            3 to 10" in table
    assert "▆" in table
    assert t.fight is before


def test_the_preview_shows_where_an_action_can_land(new):
    t = new("segments", "pc Mia dex=16")
    assert t.preview("cast mia fireball") == "Mia casts fireball\nLands between 4 and 12"
    assert "Lands between 8 and -3" in new("sdiw", "pc A sdiw=14").preview("use a long sword")


@pytest.mark.parametrize(
    ("system", "script", "before"),
    [
        ("bx", "pc A; add B arrives=2; start; 3", "5/12"),
        ("2e", "pc A; add B; start; 3; effect b stunned until a ends", "11/20"),
        ("5e", "pc A; add B; 10; roll b 10; start; tiebreak a,b", "1"),
        ("2e", "pc A attacks=1/2; add B; start; 3", "0"),
        ("2e", "pc A; add B; cast a animate dead; start", "0"),
        (
            "osric",
            "pc A; add B; cast a flame strike; start; roll foes 6; 1; round; roll foes 2",
            "0",
        ),
    ],
)
def test_odds_in_the_middle_of_a_fight(new, system, script, before):
    assert odds(new(system, script), "a dagger vs b")[0]["before"] == before


@pytest.mark.parametrize("total", [-3, 2, 3, 30])
def test_a_total_that_no_face_gives_has_fallen_all_the_same(new, total):
    t = new("d20", f"pc Joe dex=14; add orc; joe ={total}; start")
    assert t.slots("Joe") == [total]
    assert [each["at"] for each in odds(t, "joe dagger")[0]["lands"]] == [total]


def test_sides_that_roll_again_on_a_tie_are_never_level(new):
    t = new("sides", "pc A; add B")
    (found,) = odds(t, "a dagger vs b")
    assert (found["before"], found["level"]) == ("1/2", "0")
    t.do("roll foes 20")
    assert odds(t, "a dagger vs b")[0]["before"] == "1/40"


def test_a_foe_with_two_turns_must_be_beaten_twice(new):
    (found,) = odds(new("d20", "pc A; add Zog turns=2"), "a dagger")
    assert Fraction(found["first"]) == sum(Fraction(n, 20) ** 2 for n in range(20)) / 20
