"""Stat blocks of every dialect. All the monsters here are invented."""

import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import systems
from rules.actions.roster import Add
from rules.actions.setup import new_fight
from rules.parsing import damage
from rules.queries import attacks
from rules.reducer import reduce
from rules.refusal import Refusal
from saves.library.statblocks import reader

BASIC = "Mudclaw\nHit Dice: 4\nArmor Class: 5 [14]\nAttacks: Bite (1d8)"
TABLE = """## Mudclaw
A wader of the marsh.

| | |
|---|---|
| Armour Class | 5 [14] |
| Hit Dice | 4 (18hp) |
| Attacks | [2 × claw (1d4), 1 × bite (1d8)] or breath |
| Morale | 8 |"""
THIRD = """Mudclaw
Large Aberration
Hit Dice: 4d8+8 (26 hp)
Initiative: +6
Armor Class: 16
Attack: Claw +7 melee (1d6+3)"""
OSRIC = """MUDCLAW
FREQUENCY Rare
SIZE Large
ARMOUR CLASS 5 [15]
HIT DICE 4
MELEE ATTACKS 1 bite (1d8 piercing)
MORALE 70
EXPERIENCE 60 +4/hp"""
COLUMN = """Mudclaw
CLIMATE/TERRAIN: Marsh
DIET: Eels
ARMOR CLASS: 4
HIT DICE: 6+6
DAMAGE/ATTACK: 5-8/5-8
SPECIAL ATTACKS: Drags under
MAGIC RESISTANCE: 25%
MORALE: Elite (14)
XP VALUE: 1,400"""
FIFTH = """Bog Imp
Small fiend, chaotic evil
Armor Class 13
Hit Points 18 (4d6 + 4)
Speed 30 ft.
STR DEX CON INT WIS CHA
8 (-1) 14 (+2) 12 (+1) 10 (+0) 10 (+0) 12 (+1)
Damage Resistances cold
Challenge 1 (200 XP)
Slippery. Nothing holds the imp for long.
Actions
Multiattack. The imp makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) piercing damage.
Claw. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage.
Mud Net. The imp throws a net of mud (AC 10; hp 5) at one target.
Reek (Recharge 5-6). All near it make a DC 11 Constitution saving throw, or take 7 (2d6) acid \
damage; half on a success."""
HOMEBREWERY = """___
> ## Bog Imp <!-- a draft -->
>*Small fiend, chaotic evil*
> ___
> - **Armor Class** 13
> - **Hit Points** 18 (4d6 + 4)
> - **Speed** 30 ft.
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|8 (-1)|14 (+2)|12 (+1)|10 (+0)|10 (+0)|12 (+1)|
>___
> - **Challenge** 1 (200 XP)
> ### Actions
> ***Claw.*** *Melee Weapon Attack:* +4 to hit, one target. *Hit:* 5 (1d6 + 2) slashing damage."""
BLOCKS = [BASIC, TABLE, THIRD, OSRIC, COLUMN, FIFTH, HOMEBREWERY]


def joined(pasted, system="segments"):
    """For each creature that joins: its name, stat block and the dice of its routine."""
    assert reader.resembles(pasted)
    chosen = systems.built_in(system)
    fight = reduce(new_fight(chosen, 1), Add(reader.read(pasted, chosen).specs)).fight
    found = []
    for who in fight.combatants.values():
        blows = attacks.blows_in(fight, who, None)
        dice = (
            damage.dice_only(attacks.damage_of(chosen.edition, who.stats, blow)) for blow in blows
        )
        found.append((who.name, who.stats, "/".join(dice)))
    return found


def remarks(pasted):
    return " ".join(reader.read(pasted, systems.built_in("segments")).remarks)


@pytest.mark.parametrize(
    ("pasted", "name", "ac", "routine"),
    [
        ("Zog: HD 4; AC 5[14]; Atk 2 claws (1d4) and 1 bite (1d8)", "Zog", 5, "1d4/1d4/1d8"),
        ("Mudclaw: HD 4; AC 5[14]; Atk 1 claw (1d4), or spear (1d6)", "Mudclaw", 5, "1d4"),
        ("Mudclaw: HD 4; AC 5; Att 1 × bite (1), 1 × hoof (1d4)", "Mudclaw", 5, "1/1d4"),
        ("Mudclaw: HD 4; AC 5; Attacks 2d4 or by weapon", "Mudclaw", 5, "2d4"),
        ("Mudclaw: HD 4; AC 5; Attacks 3 (1d6/1d6/4d12)", "Mudclaw", 5, "1d6/1d6/4d12"),
        ("Mudclaw: AC 6; HD 2, #At 2 claws/1 bite, Dam 1d4/1d4/2d6", "Mudclaw", 6, "1d4/1d4/2d6"),
        ("Zog: AC 6; HD 4, Att [2 × claw (1d3), 1 × bite (1d6)] or hug", "Zog", 6, "1d3/1d3/1d6"),
        ("Mudclaw [AC: 6 | HD: 3 | D: 1d4]", "Mudclaw", 6, "1d4"),
        ("Mudclaw: AC6[13],HD2,1×bite(1d4)", "Mudclaw", 6, "1d4"),
        ("Mudclaw. AL LE; MV 9; AC 5; HD 1; #AT 1; Dmg 1-8", "Mudclaw", 5, "1d8"),
        ("Zed, 2nd-level elven thief: AC 8; hp 10; Dmg 1d6", "Zed", 8, "1d6"),
        ("Mudclaw\nNo. Enc.: 1\nAlignment: Neutral\nArmor Class: 5\nHit Dice: 4\nDamage: 1d6",
         "Mudclaw", 5, "1d6"),
        ("Zog: AC 4; HD 5; #AT 1; D 1-6 + 2-8 cold", "Zog", 4, "1d6+2d4"),
        ("Zog: AC 4; HD 5; #AT 1; D 1d6 plus 1d4 cold", "Zog", 4, "1d6+1d4"),
        ("Zog: AC 4; HD 5; #AT 1; D 1d6 + 1d4", "Zog", 4, "1d6+1d4"),
        ("Zog: AC 4; HD 5; #AT 4; D 1-4 x 3/2-12", "Zog", 4, "1d4/1d4/1d4/2d6"),
        ("Zog: AC 4; HD 5; #AT 1; D 1d4 + 1 point of Strength", "Zog", 4, "1d4"),
        ("Zog: AC 4; HD 5; #AT 3 arms/1 bite; D 3x 1d4/1d10", "Zog", 4, "1d4/1d4/1d4/1d10"),
        ("Zog: AC 4; HD 5; #AT 2 claws; D 1-4/1-4/1-6", "Zog", 4, "1d4/1d4/1d6"),
        ("Zog: AC 4; HD 5; #AT 1 bite or 1 axe; D 1d4 bite, 1d8 axe", "Zog", 4, "1d4"),
        ("Zog: AC 4; HD 5; #AT 1 bite or breath/1 tail; D 3d8 or breath/1d8", "Zog", 4, "3d8/1d8"),
        ("Zog: AC 4; HD 5; Atk 2 claws (1hp)", "Zog", 4, "1/1"),
        ("Zog: AC 4; HD 5; Atk 1d3/1d3/1d6", "Zog", 4, "1d3/1d3/1d6"),
        ("Living Treasure: HD 5; AC 4; Atk 1 slam (3d6)", "Living Treasure", 4, "3d6"),
        (BASIC, "Mudclaw", 5, "1d8"),
        (TABLE, "Mudclaw", 5, "1d4/1d4/1d8"),
        (THIRD, "Mudclaw", 4, "1d6+3"),
        (OSRIC, "MUDCLAW", 5, "1d8"),
        (COLUMN, "Mudclaw", 4, "1d4+4/1d4+4"),
        (COLUMN.replace(": ", "\t"), "Mudclaw", 4, "1d4+4/1d4+4"),
        (FIFTH, "Bog Imp", 7, "1d4+2/1d6+2/1d6+2"),
        (HOMEBREWERY, "Bog Imp", 7, "1d6+2"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("system", ["segments", "sdiw"])
def test_name_armour_and_routine(pasted, name, ac, routine, system):
    ((found, stats, dice),) = joined(pasted, system)
    assert (found, stats.ac, dice) == (name, ac, routine)


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        ("Mudclaw: AC 5; HD 5 to 8 (8hp per HD)", {"hp": "40"}),
        (THIRD, {"size": "large", "hit": "+7", "init": "6", "hp": "26"}),
        (OSRIC, {"size": "large", "morale": "70 d%", "xp": "60+4/hp"}),
        (COLUMN, {"morale": "14 2d10", "xp": "1400", "mr": "25%", "thac0": "13"}),
        (FIFTH, {"size": "small", "dex": "14", "resist": "cold", "xp": "200", "hp": "18"}),
        ("Zog: AC 4; HD 5; SD not immune to fire", {"immune": None}),
        (f"{THIRD}\nAbilities: Str 21, Dex 15, Con 17", {"str": "21", "dex": "15", "init": "4"}),
        ("Cat\nArmor Class: 6    No. Appearing: 1-4\nHit Dice: 3+2*    Save As: Fighter: 2\n"
         "Move: 150'    Morale: 8\nAttacks: 1 bite    Treasure Type: U\nDamage: 1-6",
         {"hd": "3+2*", "saves": "Fighter: 2", "routine": "bite", "morale": "8 2d6"}),
        ("Zed (M9): AC 4; hp 27", {"class": "mage", "level": "9"}),
        ("Zed: AC 4 (bracers AC 6, Dex); HD 5; D 3-10 (long sword +2)",
         {"ac": "4", "plus": "2", "weapon": "long sword", "damage": "1d8"}),
        ("Archers (4): AC 6; HD 1; #AT 2; D 1-6/1-6 with composite bows",
         {"attacks": "2", "damage": "1d6"}),
        ("Zog: AC 4; HD 5; #AT 1 weapon; D 1d8+1 or by weapon +1",
         {"damage": "1d8+1", "plus": None}),
        ("Zog: AC 4; HD 5; Atk 2 fists (2d8)", {"routine": "fist, fist", "weapon": None}),
        ("Zog: AC 4; HD 5; #AT 1 bite or weapon; D 1d6 or by weapon",
         {"routine": "bite", "weapon": None}),
        ("Orcs (6): AC 6; HD 1; hp 2x7, 4x5", {"hp": "7, 7, 5, 5, 5, 5"}),
    ],
)  # fmt: skip
def test_the_rest_of_the_creature(pasted, expected):
    (spec,) = reader.read(pasted, systems.built_in("segments")).specs
    assert {key: spec.fields.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("(2 big, 1 small) Mudclaws: AC 6; HD 1", ["Mudclaw 1", "Mudclaw 2", "Mudclaw 3"]),
        ("The crypt holds 2 zombies (AC 8; HD 2)", ["zombie 1", "zombie 2"]),
        (f"{BASIC}\n\n{FIFTH}\n\n{OSRIC.replace('MUDCLAW', 'EEL')}", ["Mudclaw", "Bog Imp", "EEL"]),
    ],
)
def test_who_joins(pasted, names):
    assert [name.casefold() for name, _, _ in joined(pasted)] == [n.casefold() for n in names]


@pytest.mark.parametrize(
    ("pasted", "xp"),
    [("Orcs (2): AC 6; HD 1; hp 8, 4; XP 10 + 1/hp", 32), ("2 Orcs (AC 6; HD 1; XP 15, 16)", 31)],
)
def test_each_is_worth_its_own_experience(new, pasted, xp):
    t = new()
    assert t.interpreter.run(pasted).ok
    t.do("pc Ann; start; foes -20")
    assert f"{xp} each for 1 PC" in t.do("end")


@pytest.mark.parametrize("block", [BASIC, THIRD, OSRIC, COLUMN, FIFTH])
@given(width=st.integers(36, 90))
def test_wrapping_changes_no_figure(block, width):
    lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in block.splitlines())
    assert joined("\n".join(lines)) == joined(block)


def test_riders_and_other_attacks_are_found_in_a_worded_damage():
    line = "Zog: AC 5, HD 2, #At 2 claws, 1 bite + hug, Dam 1d4 claw, 1d6 + poison bite, 2d6 hug"
    ((_, stats, dice),) = joined(line)
    assert dice == "1d4/1d4/1d6"
    assert [stats.action(name).save for name in ("claw", "bite")] == ["", "poison or dead"]
    assert stats.action("hug").damage == ("2d6",)


def test_a_chapter_heading_is_no_part_of_the_block_before_it():
    first, _ = joined(f"{HOMEBREWERY}\n\n# Eels\n\n{HOMEBREWERY.replace('Bog Imp', 'Eel')}")
    assert "Eels" not in first[1].text


def test_a_layout_that_is_not_read_is_named():
    with pytest.raises(Refusal, match="Pathfinder"):
        joined("Vord CR 7\nInit +1; Senses Listen +0\nAC 21, touch 11\nhp 57 (7 HD)")


def test_powers_come_before_diet_in_its_own_text():
    ((_, stats, _),) = joined(COLUMN)
    assert stats.text.index("Drags under") < stats.text.index("Eels")


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ("Mould: AC Can always be hit, HD 2", "not read: AC Can always be hit"),
        ("Zog: AC 4; HD 5; #AT 1; D 1-6 + poison", "assumed: with each hit, save poison or"),
        ("Zog: AC 4; HD 5; #AT 3; D 1-4/2-12", "3 attacks taken as the 2"),
        ("Zog: AC 4; HD 5; SA hugs for 3d6", "not read: hugs for 3d6"),
        ("Zog: AC 4; HD 5; D 1-8 long sword + rust", "not read: rust"),
        ("Zog: AC 5, HD special", "not read: HD special"),
        ("Zog: AC Goat 6, Lion 5; HD 9", "taken as 6"),
        ("Zog: AC 5; HD 2; #AT 1; D see below", "not read: damage see below"),
        ("Zog: AC 5; HD 2; Atk 1 bite (1d6 + poison)", "assumed: with each bite, save poison"),
    ],
)
def test_what_was_assumed_or_not_read_is_said(pasted, words):
    assert words in remarks(pasted)


def test_a_file_of_blocks_is_imported_as_if_pasted(t, tmp_path):
    file = tmp_path / "marsh.md"
    file.write_text(f"{TABLE}\n\n{HOMEBREWERY}", encoding="utf-8-sig")
    t.do(f"import {file}")
    assert [each["name"] for each in t.state["combatants"]][-2:] == ["Mudclaw", "Bog Imp"]


def test_a_file_of_blocks_can_go_to_the_library_whole(t, tmp_path):
    file = tmp_path / "marsh.txt"
    file.write_text(FIFTH, encoding="utf-8")
    before = t.state["combatants"]
    t.do(f"import {file} library")
    assert t.state["combatants"] == before
    t.do("add bog imp")
    stats = list(t.fight.combatants.values())[-1].stats
    ((_, pasted, _),) = joined(FIFTH, t.fight.system)
    assert (stats.ac, stats.routine, stats.text) == (pasted.ac, pasted.routine, pasted.text)


@given(st.sampled_from(BLOCKS), st.data())
def test_a_damaged_block_gives_a_result_or_a_refusal(block, data):
    words = block.split(" ")
    for _ in range(data.draw(st.integers(1, 6))):
        place = data.draw(st.integers(0, len(words) - 1))
        words[place] = data.draw(
            st.sampled_from(words) | st.text("0123d+-/(),;:.x½\n ", max_size=6)
        )
    with suppress(Refusal):
        specs = reader.read(" ".join(words), systems.built_in("segments")).specs
        assert specs
        assert reduce(new_fight(systems.built_in("segments"), 1), Add(specs)).fight.combatants
