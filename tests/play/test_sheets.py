"""What follows from a class, a level, a race and scores."""

import random

import pytest

from rules.tables import sheets

BRAND = (
    "pc Brand class=fighter level=7 str=18/76 dex=17 con=16 race=dwarf ac=2 hp=58 sdiw=12 "
    'weapon="long sword +1" specialist="long sword"'
)
ADVANCED = ["segments", "sdiw", "2e", "osric"]


def blows(t, handle):
    return [(each["hit"], each["damage"]) for each in t.who(handle)["routine"]]


@pytest.mark.parametrize("system", ADVANCED)
def test_a_whole_fighter(new, system):
    card = new(system, BRAND).do("look brand")
    for fact in (
        "THAC0 14 for fighter 7, +4 to hit (+2 Str, +1 specialist, +1 magic)",
        "damage 1d8+7 magic slashing (+4 Str, +2 specialist, +1 magic), 1d12+7 against the large",
        "2 attacks a round",
        "Str 18/76",
        "+4 for Con 16 against poison",
    ):
        assert fact in card


@pytest.mark.parametrize("system", ADVANCED)
def test_the_sums_are_those_that_are_rolled_against(new, system):
    t = new(system, f"{BRAND}; add Zog ac=5 hp=99 size=large")
    said = t.do("attack brand zog face=5")
    assert "needing 5" in said and "1d12+7" in said
    assert "Brand needs 9 (13 for fighter 7, +4 dwarf)" in t.do("accept; save brand spell")


@pytest.mark.parametrize(
    ("book", "strength", "bonus"),
    [
        ("2e", 3, (-3, -1)), ("2e", 15, (0, 0)), ("2e", 17, (1, 1)), ("2e", 18, (1, 2)),
        ("2e", 18.5, (1, 3)), ("2e", 18.75, (2, 3)), ("2e", 18.9, (2, 4)), ("2e", 18.99, (2, 5)),
        ("2e", 18.999, (3, 6)), ("2e", 19, (3, 7)), ("osric", 19, (3, 6)), ("bx", 18.76, (3, 3)),
    ],
)  # fmt: skip
def test_strength(book, strength, bonus):
    assert sheets.score_bonus(book, "str", strength) == bonus


def test_each_exceptional_strength_falls_in_its_own_band(new):
    t = new(script="pc A class=fighter level=1 weapon=dagger")
    for per_cent in range(1, 101):
        t.do(f"set a str=18/{per_cent % 100:02}")
        more = sum(per_cent > top for top in (75, 90, 99))
        assert blows(t, "a")[0][1] == f"1d4+{3 + more}", per_cent


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("thac0=12", (9, "1d8+7")),
        ("hit=3", (10, "1d8+7")),
        ("damage=1d8+6", (10, "1d8+7")),
        ("damage=1d8", (10, "1d8+1")),
        ("damage=+4", (10, "1d8+5")),
        ("sheet=no", (7, "1d8+1")),
        ("class=none", (None, "1d8+1")),
    ],
)
def test_a_typed_figure_is_the_whole_figure(new, typed, expected):
    t = new(script=f"{BRAND}; set brand {typed.replace('=none', '=')}")
    assert blows(t, "brand") == [expected]


def test_a_card_keeps_a_typed_bonus_apart_from_the_table(new):
    assert "THAC0 14 for fighter 7, +3 to hit" in new(script=f"{BRAND} hit=3").do("look brand")


def test_a_typed_rate_and_typed_saves_are_whole(new, open_file):
    t = new(script=f"{BRAND} attacks=1 saves=+2 protection=1")
    assert "attacks a round" not in t.do("look brand")
    assert "needs 10 (13 for fighter 7, +2 saves, +1 protection)" in t.do("save brand spell")
    t.do("store pcs")
    stored = new(script="bring").do("look brand")
    assert "attacks a round" not in stored and "+4 to hit" in stored and "18/76" in stored


@pytest.mark.parametrize(
    ("system", "sheet", "rate"),
    [
        ("segments", "fighter 6, mace", None), ("segments", "fighter 7, mace", "3/2"),
        ("segments", "fighter 13, mace", "2"), ("segments", "cleric 13, mace", None),
        ("segments", "fighter 1, mace, specialist", "3/2"), ("sdiw", "ranger 7, mace", None),
        ("sdiw", "ranger 8, mace", "3/2"), ("segments", "fighter 7, sling", None),
        ("bx", "fighter 9, mace", None), ("d20", "fighter 5, mace", "2"),
        ("d20", "fighter 11, long bow", "3"), ("d20", "fighter 11, light crossbow", None),
    ],
)  # fmt: skip
def test_attacks_by_level(new, system, sheet, rate):
    card = new(system, f"pc A, {sheet}").do("look a")
    assert f"{rate} attacks a round" in card if rate else "attacks a round" not in card


def test_a_new_level_reaches_the_timeline(new):
    t = new(script="pc A, fighter 6, mace; start; 3")
    assert len(t.slots("A")) == 1
    t.do("set a level=13")
    assert len(t.slots("A")) == 2


@pytest.mark.parametrize(
    ("system", "sheet", "expected"),
    [
        ("segments", "str 18, dex 17, sling", [(2, "1d4+1")]),
        ("segments", "str 18, dex 17, javelin", [(3, "1d6+2")]),
        ("bx", "str 18, dex 17, javelin", [(3, "1d4")]),
        ("bx", "str 16, mace, specialist", [(3, "1d6+2")]),
        ("d20", "str 16, dex 18, mace", [(5, "1d6+3")]),
        ("d20", "str 16, dex 18, rapier +1", [(7, "1d8+5")]),
        ("d20", "str 16, dex 8, long bow", [(1, "1d8-1")]),
        ("d20", "str 16, dex 18, javelin", [(5, "1d6+3")]),
        ("5e", "dex 16, short sword, offhand dagger", [(5, "1d6+3"), (5, "1d4")]),
        ("d20", "mace", [(None, "1d6")]),
    ],
)
def test_the_score_that_a_weapon_uses(new, system, sheet, expected):
    assert blows(new(system, f"pc A, fighter 1, {sheet}"), "a") == expected


@pytest.mark.parametrize(("dex", "main", "off"), [(10, -2, -4), (17, 0, -2), (3, -5, -7)])
def test_two_weapons(new, dex, main, off):
    t = new("2e", f"pc A, fighter 1, dex {dex}, short sword, offhand short sword")
    assert [hit for hit, _ in blows(t, "a")] == [main, off]


def test_the_srds_saves(new):
    card = new("d20", "pc A, rogue 5, dex 18, wis 12, protection 1").do("look a")
    assert "dex +8, wis +2" in card


def test_an_elf_mostly_resists_sleep(new):
    asleep = 0
    for seed in range(40):
        t = new(
            "segments", "pc A, elf fighter 1, hp 5; add Zog level=3; zog casts sleep on a now", seed
        )
        asleep += "asleep" in t.who("a")["effects"]
    assert 0 < asleep < 10


def test_what_an_earlier_release_stored_is_no_sheet_until_asked(new, shelve):
    member = 'name = "Old"\nclass = "fighter"\nlevel = 7\nstr = 18\nweapon = "mace"\nlike = "none"'
    shelve("p.toml", f'[[party]]\nname = "party"\n[[party.member]]\n{member}')
    t = new(script="bring; set old level=8 class=ranger; store pcs")
    assert blows(t, "old") == [(7, "1d6+1")]
    assert "set old sheet=yes" in new(script="bring").do("look old")
    t.do("set old sheet=yes")
    assert blows(t, "old") == [(8, "1d6+3")]


def test_a_slower_weapon_does_not_stop_a_party_from_coming(new, shelve):
    member = '{name = "A", dex = 10, sdiw = 9, weapon = "polearm"}'
    shelve("p.toml", f'[[party]]\nname = "p"\nmember = [{member}]')
    t = new("sdiw")
    assert "joins as it is written" in t.do("bring")
    t.do("start; 3")
    assert t.slots("A")
    assert "Dex" in t.refusal("pc B dex=10 sdiw=9 weapon=polearm")


# As a sheet reads


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("dwarf fighter 7, str 18/76, hp 58, long sword +1",
         "race=dwarf class=fighter level=7 str=18/76 hp=58 weapon=long sword +1"),
        ("half elf fighter/mage 4/5, 20 hp", "race=half-elf class=fighter/mage level=4/5 hp=20"),
        ("3rd level thief, str 9 dex 17, AC: 6", "class=thief level=3 str=9 dex=17 ac=6"),
        ("elf 3, max hp 9", "class=elf level=3 max_hp=9"),
        ("cleric 3, spells bless, light 2, ac 4", "class=cleric level=3 uses=bless, light 2 ac=4"),
        ("fighter 2, mace, specialist, sling",
         "class=fighter level=2 weapon=mace specialist=mace spares=sling"),
        ("fighter 2, hp=9 ac=5,", "class=fighter level=2 hp=9 ac=5"),
    ],
)  # fmt: skip
def test_a_line_as_a_sheet_reads(new, line, fields):
    assert new(script=f"pc A, {line}").do("look a") == new(script=f"pc A {fields}").do("look a")


def test_the_order_of_its_parts_is_no_matter(new):
    parts = ["gnome thief 4", "dex 17", "hp 20", "ac 6", "dagger +1", "protection 1", "con 15"]
    card = new(script=f"pc A, {', '.join(parts)}").do("look a")
    for seed in range(10):
        random.Random(seed).shuffle(parts)
        assert new(script=f"pc A, {', '.join(parts)}").do("look a") == card


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fighter 7, lnog sword", "long sword"),
        ("fighter 7, hp 5, hp 6", "twice"),
        ("fighter 7, specialist", "needs a weapon"),
        ("fighter 7, dex high", "dex"),
    ],
)
def test_a_line_is_understood_whole_or_refused(new, line, cause):
    assert cause in new().refusal(f"pc A, {line}")


def test_a_comma_may_still_be_part_of_a_name(new):
    assert "Smith, John" in new().do("pc Smith, John hp=4")


def test_spells_add_to_uses(new):
    t = new(script="pc A uses=arrows 9 spells=web, sleep 2")
    assert t.who("a")["uses"] == {"arrows": 9, "web": 1, "sleep": 2}


def test_a_csv_takes_a_sheets_columns(new, tmp_path):
    (tmp_path / "party.csv").write_text(
        "Name,Race,Class,Level,Str,Weapon,Specialist,Protection,Uses,Spells\n"
        "Brand,Dwarf,Fighter,7,18/76,long sword +1,yes,1,oil 2,\n"
        "Ela,Elf,Fighter/Mage,4/5,12,long bow,,,arrows 9,web\n"
    )
    t = new(script="import party.csv")
    assert blows(t, "brand") == [(10, "1d8+7")]
    assert t.who("ela")["uses"] == {"arrows": 9, "web": 1}
    assert "fighter 4/mage 5" in t.do("look ela").casefold()


def test_a_party_noted_under_its_editions_former_name_still_comes_along(new, home):
    t = new(script="pc Ann hp=9; start; ann -2; end")
    t.close()
    record = next(home.rglob("party.json"))
    assert "2nd edition" in record.read_text()
    record.write_text(record.read_text().replace("2nd edition", "AD&D 2e"))
    assert new(script="bring").who("ann")["hp"] == 7


@pytest.mark.parametrize(("verb", "side"), [("add", "foe"), ("henchman", "ally")])
def test_anyone_may_have_a_sheet(new, verb, side):
    t = new(
        script=f"{verb} Tom, F7, hp 8, AC 6, mace, chain mail and shield, ring of protection +1"
    )
    assert (t.who("tom")["side"], blows(t, "tom")[0]) == (side, (6, "1d6+1"))
    assert t.figures("tom", "protection", "note") == (1, "chain mail and shield")


@pytest.mark.parametrize(
    ("peril", "working"),
    [
        ("spell or held 3", "12 (15 for cleric 1, +3 Wis)"),
        ("spell or webbed 3", "15 (15 for cleric 1)"),
        ("paralysis or held 3", "10 (10 for cleric 1)"),
        ("spell 3d6", "15 (15 for cleric 1)"),
        ("spell 3d6 fire", "13 (15 for cleric 1, +2 Dex)"),
        ("breath 30 poison", "16 (16 for cleric 1)"),
    ],
)
def test_wisdom_and_dexterity_count_on_the_saves_that_they_are_for(new, peril, working):
    t = new(script="pc A, cleric 1, wis 17, dex 16; pc B, cleric 1, wis 17, dex 16, saves 15")
    assert f"A needs {working}" in t.do(f"save a {peril}")
    assert "B needs 15 (15 as printed)" in t.do(f"save b {peril}")


def test_a_limit_that_is_not_counted_is_left_to_the_dm(new):
    assert "limit of 1 use" in new(script="pc A, paladin 3, hp 9").do("a lay on hands on a now")


def test_a_spell_that_begins_like_a_field_is_a_spell(new):
    t = new(script="pc A, cleric 5, spells bless, resist fire, protection from evil 2, hp 9")
    assert t.who("a")["uses"] == {"bless": 1, "resist fire": 1, "protection from evil": 2}


def test_a_printed_bonus_is_whole(new):
    t = new("d20", "add Zog like=knight; add Zug like=knight class=fighter level=11")
    assert blows(t, "zug")[0] == blows(t, "zog")[0]


def test_a_monster_that_an_earlier_release_stored_plays_as_it_did(new, shelve):
    row = 'name = "Hob"\nclass = "fighter"\nlevel = 8\nstr = 17\nweapon = "mace"\ndamage = "+4"'
    shelve("monster-hob.toml", f"[[monster]]\n{row}")
    assert blows(new(script="add hob"), "hob") == [(7, "4")]


@pytest.mark.parametrize(
    ("foe", "to_hit", "to_be_hit"),
    [("like=orc chief", 1, 0), ("like=ogre", 0, -4), ("like=giant rat", 0, 0), ("thac0=19", 0, 0)],
)
def test_a_race_counts_against_its_own_enemies(new, foe, to_hit, to_be_hit):
    t = new(script=f"{BRAND}; add Zog {foe} hp=99 ac=5")
    assert t.rolled("attack brand zog")[0]["needs"] == 5 - to_hit
    assert ("-4 target dwarf" in t.do("attack zog brand")) == bool(to_be_hit)


def test_a_name_shows_the_race_of_a_foe_of_no_known_kind(new):
    t = new(script=f"{BRAND}; add Goblin King hp=99 ac=5; pc Al, dwarf fighter 1, thac0 20")
    assert "+1 dwarf" in t.do("attack brand king")
    assert "dwarf" not in t.do("attack al king")


def test_an_elf_is_better_with_some_weapons(new):
    t = new(script="pc A, elf fighter 1, long sword; pc B, elf fighter 1, mace")
    assert "+1 to hit (+1 elf)" in t.do("look a")
    assert "+1 elf" not in t.do("look b")


def test_a_card_has_the_rate_of_fire_that_the_system_leaves_out(new):
    assert "attacks=2 gives it" in new("sdiw", "pc A, fighter 1, long bow").do("look a")


def test_a_sheet_takes_a_monsters_race_and_its_gear(new):
    gear = "potion of healing, wand of fear, 20 arrows, wand of frost 5"
    t = new(script=f"add Zog, gnoll cleric 5, hp 22, ac 5, mace, {gear}")
    assert t.figures("zog", "race", "class", "note") == ("gnoll", "cleric", "wand of fear")
    assert t.who("zog")["uses"] == {"potion of healing": 1, "arrows": 20, "wand of frost": 5}


def test_a_ranger_deals_more_to_giants_in_melee(new):
    t = new("sdiw", "pc A, ranger 3, mace, long bow; add ogre hp=99; add lion hp=99")
    assert "+3 damage in melee against bugbear" in t.do("look a")
    assert "1d6+3" in t.do("attack a ogre face=20")
    assert "1d6+3" not in t.do("attack a lion face=20; use a long bow; attack a ogre face=20")


def test_a_card_names_what_a_class_leaves_to_the_dm(new):
    assert "left to you: within 10 feet" in new("sdiw", "pc A, paladin 3").do("look a")


@pytest.mark.parametrize("system", ["segments", "sdiw"])
def test_after_the_end_nobody_rolls_and_the_next_fight_names_who_is_paralyzed(new, system):
    t = new(system, "pc A sdiw=9; add wight; a paralyzed 9 turns; wight turned 3; start; end")
    assert " = " not in t.do("wait 1 turn")
    assert "A: paralyzed" in t.do("new")


def test_dexterity_counts_for_a_flask(new):
    t = new(script="pc Al, thief 1, dex 18; add ogre")
    assert "+2 Dex" in t.do("al throws oil at ogre now")


def test_the_off_hand_is_named_if_it_has_no_die_and_has_its_penalty_alone(new):
    t = new("sdiw", "pc Al, fighter 1, mace, offhand dagger; add ogre")
    assert "1 more blow to roll (dagger)" in t.do("attack al ogre face=3")
    assert "-4 off hand" in t.do("attack al ogre with dagger face=3")
