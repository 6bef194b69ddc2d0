"""The speeds and rates of weapons and items."""

import pytest

from rules.tables import weapons


@pytest.mark.parametrize(("dex", "shots"), [(10, [4, 5]), (17, [2, 5]), (4, [6, 6])])
def test_a_missile_takes_dex_and_has_its_rate_of_fire(new, dex, shots):
    t = new("osric", f"pc Kit dex={dex} weapon=long bow; add Zog; start; roll foes 4; 5")
    assert t.slots("Kit") == shots


@pytest.mark.parametrize(("system", "shots"), [("2e", 2), ("segments", 1)])
def test_a_bow_has_its_rate_of_fire_only_by_the_book(new, system, shots):
    assert len(new(system, "pc Kit weapon=short bow; 4").slots("Kit")) == shots


@pytest.mark.parametrize("system", ["2e", "segments"])
@pytest.mark.parametrize(
    ("line", "speed"),
    [
        ("joe drinks potion", 4),
        ("use joe potion of fire breath", 4),
        ("joe wand", 3),
        ("use joe wand of fear", 3),
        ("use joe ring", 3),
        ("use joe stave", 2),
        ("use joe staff of striking", 2),
        ("use joe rod", 1),
        ("joe breathes", 1),
        ("use joe innate darkness", 3),
        ("joe reads scroll of cone of cold", 5),
        ("use joe wand speed=7", 7),
    ],
)
def test_an_item_has_its_speed_and_is_not_kept_in_hand(new, system, line, speed):
    t = new(system, f"pc Joe weapon=mace; {line}; 1")
    assert (t.slots("Joe"), t.fight.combatants["joe"].weapon.name) == ([1 + speed], "mace")


@pytest.mark.parametrize(
    ("name", "pounds"),
    [("heavy mace", 8), ("falchion", 8), ("longspear", 9), ("scythe", 10), ("flail", 5)],
)
def test_the_common_35_weapons(name, pounds):
    assert weapons.find(name).pounds == pounds


def test_an_unarmed_pc_uses_fists(new):
    t = new("segments", "pc Joe; pc Wolf; use wolf natural; 4 4")
    assert (t.slots("Joe", "at", "action"), t.slots("Wolf")) == ([(5, "fists")], [7])
