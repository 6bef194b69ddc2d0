from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import systems
from rules.parsing import dice, fields
from rules.queries import attacks
from rules.refusal import Refusal
from saves.library.statblocks import reader
from tui.dashboard.controller import Controller

ORCS = 'Orcs (6): AC 6; MV 9"; HD 1; hp 5 each; #AT 1; D 1-8'


def read(line, system="segments"):
    assert reader.resembles(line)
    return reader.read(line, systems.built_in(system)).specs


def test_a_stat_line_joins_the_fight(t):
    assert "Orc 1-6 (o1-6) join" in t.preview(ORCS)
    assert t.interpreter.run(f"add {ORCS}").ok
    assert [(c["name"], c["hp"]) for c in t.state["combatants"]][-1] == ("Orc 6", 5)
    assert t.who("o1")["ac"] == (14 if t.fight.system == "d20" else 6)
    assert t.figures("o1", "move") == ('9"',)


@pytest.mark.parametrize(
    ("head", "name", "count"),
    [
        ("Orcs (6):", "Orc", 6), ("8 Orcs (tribe):", "Orc", 8), ("Wolf ×4:", "Wolf", 4),
        ("Orcs (6, with spears):", "Orc", 6), ("Orcs [6]:", "Orc", 6), ("Six Orcs:", "Orc", 6),
        ("OGRE FREQUENCY: Common NO. APPEARING: 2-20", "OGRE", 1), ("2. Ogre:", "Ogre", 1),
        ("Wight*:", "Wight", 1), ("- **Wolves (2):**", "Wolf", 2),
        ("### 3 Lizard Men:", "Lizard Man", 3),
        ("• Thugs of Zed (2) —", "Thug of Zed", 2), ("Cyclops", "Cyclops", 1),
        ("Swarm 3 HD:", "Swarm 3 HD", 1),
    ],
)  # fmt: skip
def test_heads(head, name, count):
    (entry,) = read(f"{head} AC 6; HD 2")
    assert (entry.name, entry.count, entry.fields["hp"]) == (name, count, "2d8")


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("HD 1-1", {"hp": "1d8-1", "thac0": "20"}),
        ("HD 4+1", {"hp": "4d8+1", "thac0": "17"}),
        ("HD ½", {"hp": "1d4"}),
        ("HD 1/2", {"hp": "1d4"}),
        ("HD 9* (+8)", {"hp": "9d8", "hit": "8"}),
        ("HD 1-4 hit points", {"hp": "1d4"}),
        ("HD 1d4 HP, #At 1", {"hp": "1d4"}),
        ("HD 1 to 4", {"hp": "1d8"}),
        ("HD d8", {"hp": "d8"}),
        ("HD D5", {"hp": "5d8"}),
        ("HD 9+3 hit points", {"hp": "9d8+3"}),
        ("HD F2", {"hp": "2d10"}),
        ("HD 1 (4hp)", {"hp": "4"}),
        ("HD: 2; hp 3 (normally 9)", {"hp": "3", "max_hp": "9"}),
        ("HD 2; #AT 3; D 1-3/1-3/1-6", {"damage": "1d3/1d3/1d6", "attacks": None}),
        ("HD 2; #AT 2; D 2-7", {"damage": "1d6+1", "attacks": "2"}),
        ("HD 2; #AT 3/2; Dmg 1-8 by long sword", {"attacks": "3/2", "weapon": "long sword"}),
        ("HD 2; #AT 2 or 1; Dam 2-8", {"attacks": "2", "damage": "2d4"}),
        ("HD 2, #At 2 claws/1 bite, Dam 1d4/1d4/2d6", {"routine": "claw, claw, bite"}),
        ("HD 2, Att 2 × claw (1d4), 1 × bite (1d8)", {"routine": "claw, claw, bite"}),
        ("HD 2 | ATK: 1 | Dmg 1d4 + poison", {"routine": "attack"}),
        ("HD 2; #AT 1; D Nil", {"damage": None}),
        ("HD 2; S 16, I 8, W 8, D 13, C 12", {"str": "16", "dex": "13", "damage": None}),
        ("HD 2; SV D12 W13 P14", {"dex": None, "damage": None, "saves": "D12 W13 P14"}),
        ("HD 2; THACO 19; SZ L; XP 1,500", {"thac0": "19", "size": "large", "xp": "1500"}),
        ("HD 2, THAC0 18 [+1], XP 28+2/hp", {"thac0": "18", "xp": "28+2/hp"}),
        ("HD 4 hp 21 #AT 1 D 1-10", {"hp": "21", "damage": "1d10"}),
        ("HD4+1, hp21, #AT1, D1-10", {"hd": "4+1", "hp": "21", "damage": "1d10"}),
        ("H.D. 1; H.P. 5; D d10", {"hp": "5", "damage": "d10"}),
        ("HD 4\n+1; D 1-8+2; hp\n21. He has a sack", {"hd": "4 +1", "hp": "21", "damage": "1d8+2"}),
        ("HD 6; #AT 3; D 1-4, 1-4, 1—10", {"damage": "1d4/1d4/1d10"}),
        ("HD 6; #AT 3; D 1d8(x2)/3d10", {"damage": "1d8/1d8/3d10"}),
        ("HD 1; #AT 1; D 1-8 (long sword) or 1-6/1-6 (bow)", {"damage": "1d8"}),
        ("HD 1; hp 7/6/4", {"hp": "7, 6, 4"}),
        ("HD 1; hps 7 (x2), 5 & 4", {"hp": "7, 7, 5, 4"}),
        ("HD 1\nHP 5 ☐☐☐☐☐\n3 ☐☐☐", {"hp": "5, 3"}),
        ("F5; hp 31", {"class": "fighter", "level": "5"}),
        ("HD 10+1d4", {"hp": "10d8+1d4"}),
        ("HD 50 hp", {"hp": "50", "thac0": "9"}),
        ("HD 2; S 18 I 14 W 18 D 17", {"str": "18", "int": "14", "dex": "17", "damage": None}),
        ("HD 2; Damage/Attack: 1d4 + 1 point of Strength", {"routine": "attack"}),
        ("HD 2; smells of cheese", {"text": "smells of cheese"}),
    ],
)
def test_figures(part, expected):
    (entry,) = read(f"Zog: AC 6; {part}")
    assert {key: entry.fields.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    ("printed", "old", "modern"),
    [
        ("AC 6", 6, 14), ("AC -8", -8, 28), ("AC 10 (6)", 10, 10), ("AC 6 [13]", 6, 13),
        ("AAC 15", 4, 15), ("AC 14 (11)", 6, 14), ("AC: 13 ‡", 7, 13), ("AC –2", -2, 22),
        ("AC\n-2", -2, 22), ("AC - 2", -2, 22),
    ],
)  # fmt: skip
def test_armour_class_is_turned_to_run_the_fights_way(printed, old, modern):
    found = [read(f"Zog ({printed}, HD 2)", each)[0].fields["ac"] for each in ("sdiw", "d20")]
    assert found == [str(old), str(modern)]


def test_a_conversion_is_said(new):
    assert "AC 14 taken as ascending, so 6" in new().preview("Zog: AC 14, HD 1")


def test_a_wrapped_paste_of_several_is_one_step(new):
    t = new()
    controller = Controller(t.session)
    controller.entry.insert(
        "Kobolds: AC 7; HD 1/2; hp 4, 3,\n2; #AT 1; D 1-\n4\n\nOgre\nAC 5; HD\n4+1; hp 19. "
        "Bats (2): AC 8; hp 1\n"
    )
    controller.press("enter")
    assert [(c["name"], c["hp"], c["ac"]) for c in t.state["combatants"]] == [
        ("Kobold 1", 4, 7), ("Kobold 2", 3, 7), ("Kobold 3", 2, 7), ("Ogre", 19, 5),
        ("Bat 1", 1, 8), ("Bat 2", 1, 8),
    ]  # fmt: skip
    assert t.figures("k1", "damage") == ("1d4",)
    t.do("undo")
    assert t.state["combatants"] == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("AC 5; HD 2", "no name"),
        ("Orcs (2-8): AC 6; HD 1", "how many"),
        ("Orcs (6): AC 6; HD 1; hp 2x7, 3x5", "unclear"),
        ("Orcs (6): AC 6; HD 1; hp 5, 4", "2 values for 6"),
        ("Orc: AC 6; HD 1, Ogre AC 5; HD 4", "two ACs"),
    ],
)
def test_what_cannot_be_read_is_refused_with_a_reason(new, line, words):
    assert words in new().refusal(line)


@given(st.integers(1, 30), st.integers(1, 99))
def test_a_range_becomes_dice_with_the_same_ends(low, more):
    what = dice.parse(dice.from_range(f"{low}-{low + more}"))
    assert (what.low, what.high) == (low, low + more)


_PIECES = "Orcs ( ) : ; , AC HD hp #AT D Dam THAC0 XP SZ 0 1 6 99999 - + / d * ½ or to each \n [ ]"


@settings(max_examples=1500)
@given(st.lists(st.sampled_from([*_PIECES.split(" "), " ", " ", " "]) | st.text(max_size=2)))
def test_any_text_gives_entries_or_a_refusal(pieces):
    for line in ("".join(pieces), "Zog: AC 5; " + " ".join(pieces)):
        reader.resembles(line)
        with suppress(Refusal):
            for entry in reader.read(line, systems.built_in("d20")).specs:
                has_ac = fields.read(entry.fields).get("ac") is not None
                assert has_ac or "not read" in entry.fields["source"]


def joined(new, line, system="segments"):
    """The fight, with that line in it, and the handle of its first creature."""
    t = new(system)
    reply = t.interpreter.run(line)
    assert reply.ok, reply.message
    return t, next(iter(t.fight.combatants)), reply.message


THIRD = (
    "Hit Dice: 6d8+36 (63 hp)\nInitiative: +2 (Dex)\nAC: 18 (-1 size, +2 Dex, +7 natural)\n"
    "Attacks: 2 claws +9 melee, bite +4 melee\nDamage: Claw 1d6+6, bite 1d6+3\n"
    "Special Qualities: Regeneration 5\n\nRegeneration (Ex): Fire and acid deal normal damage."
)


@pytest.mark.parametrize("system", ["segments", "sdiw", "d20"])
@pytest.mark.parametrize(
    ("figures", "blows"),
    [
        ("AC 5; HD 4+1; THAC0 17; #AT 1; Dmg 1-10 or by weapon +6", [(3, "1d10")]),
        ("AC 0; THAC0 11; #AT 1; D age 10-40 years", [(9, None)]),
        ("AC 0; THAC0 17; #AT 8; D paralysis (2d4 turns)", [(3, None)] * 8),
        ("AC 0; THAC0 17; #AT 1; D 2-5 + 1 Str", [(3, "1d4+1")]),
        ("AC 7, THAC0 17, hp 25, 3 attacks: 1-3/1-3/1-6", [(3, "1d3"), (3, "1d3"), (3, "1d6")]),
        ("AC 0; THAC0 17; #AT 1; D 1-6 bow, 1-8 sword", [(3, "1d6")]),
        ("AC 0, THAC0 17, #AT: 1, Weapon: Club (1d10)", [(3, "1d10")]),
        ("AC 5 · THAC0 17 · Pike (2-8)", [(3, "2d4")]),
        ("AC 5; THAC0 17; Atk claw (1hp plus level drain)", [(3, "1")]),
        ("AC 5; THAC0 17; Atk bite (0 plus poison)", [(3, "0")]),
        ("AC 5; THAC0 17; Atk 1×tusk/bite (2d6)", [(3, "2d6")]),
        ("AC 5; THAC0 17; Atk claw/bite (1d3/1d6)", [(3, "1d3"), (3, "1d6")]),
        (THIRD, [(9, "1d6+6"), (9, "1d6+6"), (4, "1d6+3")]),
    ],
)
def test_only_a_damage_is_taken_for_damage(new, system, figures, blows):
    t, zog, _ = joined(new, f"Zog\n{figures}", system)
    assert len(t.state["combatants"]) == 1
    assert [(each["hit"], each["damage"]) for each in t.who(zog)["routine"]] == blows


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Zog: AC 0; HD 3; hp 1,000", {"hp": "1000"}),
        ("Pell, AC 6; hp 12; S 15 I 9 W 11 D 18 Co 15 Ch 14", {"dex": "18", "damage": None}),
        ("5 rats (HD 1/2, 2 hp each, AC 7; Att: bite 1d3)", {"hp": "2", "routine": "bite"}),
        ("Ulf (Clr4): AC 2; hp 20", {"class": "cleric", "level": "4"}),
        ("Ulf (Drd4) AC 2; hp 20", {"class": "druid", "level": "4"}),
        ("Ulf, Fighter, Level 7: AC 2; hp 20", {"class": "fighter", "level": "7"}),
        ("Ulf\nFighter, Level 7\nAC 2; hp 20", {"class": "fighter", "level": "7"}),
        ("Ulf (4th Level Thief) AC 6 (13) Attack 1D8", {"class": "thief", "damage": "1d8"}),
        ("Zog: AC 5; HD 2; SD half damage from edged weapons", {"resist": "slashing, piercing"}),
        ("Zog: AC 5; HD 2; SD immune to non-magic weapons", {"immune": "weapons below +1"}),
        ("Zog: AC 5; HD 2; SD +2 or better weapon to hit", {"immune": "weapons below +2"}),
        ("Zog: AC 5; HD 2; immune to sleep, cold, poison and paralysis",
         {"immune": "sleep, cold, poison, paralysis", "routine": None}),
        ("Zog: AC 5; HD 2; SD immune to fire when wet", {"immune": None}),
        ("Zog: AC 5; HD 2; Spells: sleep, web x2", {"uses": "sleep 1, web 2"}),
        ("Zog: AC 5; HD 2; Spells: 1st: bless; 2nd: silence", {"uses": "bless 1, silence 1"}),
        ("Zog: AC 5; HD 2; regenerates 3 hp from the third round", {"regen": "3 after 3 rounds"}),
        ("Zog: AC 5; HD 2; regenerates 3 hp a day", {"regen": None}),
        (f"Zog\n{THIRD}", {"regen": "5 unless fire, acid"}),
    ],
)  # fmt: skip
def test_what_was_once_misread(line, expected):
    (entry,) = read(line)
    assert {key: entry.fields.get(key) for key in expected} == expected


def test_a_heading_names_a_line_that_begins_with_stats():
    (grub,) = read("# Grub\n**Stats:** AC 5 · HD 5+1 · Pike (2-8)")
    assert (grub.name, grub.fields["weapon"]) == ("Grub", "awl pike")


@pytest.mark.parametrize(
    ("power", "save"),
    [
        ("SA paralysis", "paralysis or paralyzed"),
        ("touch causes paralysis for 2-8 rounds", "paralysis or paralyzed 2d4 rounds"),
        ("SA poison (save or die)", "poison or dead"),
        ("SA poison (save at +2)", "poison +2 or dead"),
        ("poison (save: 1-3 hp, fail: 2-8 hp)", "poison 2d4 none"),
        ("SA poison (save or die in 1d6 days)", "poison or poisoned"),
        ("SA paralytic poison", "poison or paralyzed"),
        ("SD poison", ""),
        ("SA 50% chance of poison", ""),
    ],
)
def test_a_power_is_a_save_on_each_hit(new, power, save):
    t, zog, said = joined(new, f"Zog: AC 5; HD 2; #AT 2; D 1-3/1-6; {power}")
    blows = attacks.blows_in(t.fight, t.fight.combatants[zog], None)
    assert [blow.action.save for blow in blows] == [save, save]
    assert ("assumed: with each hit" if save else "not read") in said
    assert t.figures(zog, "saves") == (None,)


@pytest.mark.parametrize("system", ["segments", "sdiw", "d20"])
def test_powers_work_in_play(new, system):
    t, _, _ = joined(
        new, "Zog: AC 5; HD 9; Atk claw (1hp plus level drain); SA breathes fire for 5", system
    )
    t.do("pc Al, fighter 3, hp 30, ac 10; attack zog al face=20; accept")
    assert t.who("al")["level"] == 2
    before = t.who("al")["hp"]
    t.do("zog breath on al; al fails")
    assert t.who("al")["hp"] == before - 5


def test_a_name_and_hit_points_take_the_rest_from_the_bestiary(new):
    t, _, said = joined(new, "6 orcs (hp 6, 6, 5, 5, 3, 3)")
    assert [(c["hp"], c["ac"]) for c in t.state["combatants"]] == [
        (n, 6) for n in (6, 6, 5, 5, 3, 3)
    ]
    assert "the rest from OSRIC 3.0, Orc" in said


def test_a_pasted_creature_wins_over_the_built_in_one(new):
    t, _, _ = joined(new, "Orcs (2): AC 2; HD 3; #AT 1; D 2-12; SA poison")
    t.do("add orc; add Zog like=orc; add goblin")
    for handle in ("o3", "zog"):
        assert (t.who(handle)["ac"], t.who(handle)["routine"]) == (2, t.who("o1")["routine"])
    assert t.who("goblin")["ac"] == 6


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ("Zog: Armor Class 1 6; HD 2", "AC is unclear"),
        ("Zog\nArmor Class 1 6\nHit Points 22 (4d8)\nSpeed 30 ft.", "one number"),
        ("# Al\n**Class:** Fighter 7\n**Race:** Dwarf\n## Scores\nSTR 18\n## Combat Statistics\n"
         "- **AC:** 2\n- **HP:** 58", "a character sheet"),
    ],
)  # fmt: skip
def test_what_would_be_misread_is_refused(new, pasted, words):
    assert words in new().refusal(pasted)


WHOLE_LINES = [
    'Orcs (6): AC 6; MV 9"; HD 1; hp 5 each; #AT 1; D 1-8; AL LE; TT C; XP 10 + 1/hp',
    "Zog: AC 5 [14], HD 4* (18hp), Att 2 × claw (1d4), 1 × bite (1d8 + poison), THAC0 16 [+3], "
    "MV 90' (30'), SV D10 W11 P12 B13 S14 (4), ML 8, AL Chaotic, XP 125",
    "Zog: AC 14, HD 2, #At 2 claws, 1 bite, Dam 1d4 claw, 1d6 bite, Mv 30', Sv F2, ML 9, XP 75 ea.",
    "Zog: HD 4; AC 3[16]; Atk touch (1d6 plus level drain); Move 9 (fly 24); Save 13; CL/XP 8/800; "
    "Special: immune to sleep and cold, regenerates 3 hp per round, breathes fire for 2d6",
    "Ulf (Clr4): AC 2; hp 20; #AT 1; Dmg 2-7 (mace); S 15 I 9 W 11 D 18; Spells: bless, light x2",
    "Zog (AC 7, HD 3+3, hp 25, 3 attacks: 1-3/1-3/1-6; SA paralysis; SD +1 weapon to hit)",
]  # fmt: skip


@pytest.mark.parametrize("line", WHOLE_LINES)
def test_a_plain_line_leaves_nothing_unread(line):
    assert "not read" not in " ".join(reader.read(line, systems.built_in("sdiw")).remarks)


@settings(max_examples=1500)
@given(
    st.sampled_from(WHOLE_LINES),
    st.sampled_from(["zqx", "Zqx", "(zqx)", "zqx,", "zqx;", "77 zqx", "zqx 77"]),
    st.data(),
)
def test_every_word_is_accounted_for_or_shown_as_not_read(line, stranger, data):
    """A strange word may become part of a name, which is shown too. Nothing else takes it."""
    words = line.split(" ")
    words.insert(data.draw(st.integers(0, len(words))), stranger)
    with suppress(Refusal):
        specs, remarks = reader.read(" ".join(words), systems.built_in("sdiw"))
        names = [each.name for spec in specs for each in (spec, *spec.actions)]
        shown = " ".join([*names, *remarks]).casefold()
        assert "zqx" in shown


@pytest.mark.parametrize(
    ("system", "more", "morale"),
    [
        ("segments", "ML 12", "12 2d10"),
        ("sdiw", "ML 12", "12 2d10"),
        ("segments", "ML 7", "7 2d6"),
        ("segments", "Save F1; ML 12", "12 2d6"),
        ("bx", "ML 12", "12 2d6"),
    ],
)
def test_morale_dice_that_are_in_doubt_are_marked(new, system, more, morale):
    t = new(system)
    said = t.interpreter.run(f"Zog: AC 6; HD 1; hp 5; {more}").message
    assert t.figures("zog", "morale") == (morale,)
    assert ("morale on" in said) == ("Save" not in more)


def test_a_skeleton_as_a_module_prints_it(new):
    t = new()
    said = t.interpreter.run("Skeleton: AC 7; HD 1; hp 8; SD sharp weapons do half damage").message
    assert "not read" not in said
    assert t.figures(*t.fight.combatants, "resist", "morale") == ("slashing, piercing", "never")


@pytest.mark.parametrize(
    "words",
    [
        "charge does double damage, poison",
        "double damage from charge, poison",
        "poison does double damage",
    ],
)
def test_the_double_damage_of_an_attack_is_not_a_weakness(new, words):
    t = new()
    said = t.interpreter.run(f"Zog: AC 5, HD 2, hp 9, #AT 1, D 1-6, SA {words}").message
    assert t.figures("zog", "vulnerable") == (None,)
    assert "save poison" in said
    assert "double damage" in said.partition("not read")[2]


@pytest.mark.parametrize(
    ("more", "weapon"),
    [("by weapon", "spear"), ("fears silver weapons", None), ("sharp weapons do half", None)],
)
def test_only_its_own_weapon_arms_a_creature(new, more, weapon):
    t = new()
    t.interpreter.run(f"Zog: AC 5, HD 2, hp 9, #AT 1, D 1-6, {more}")
    assert t.figures("zog", "weapon") == (weapon,)


def test_a_sentence_on_a_weakness_takes_in_nothing_after_it(new):
    t = new()
    said = t.interpreter.run("Zog: AC 5; HD 2; SD fire does double damage, poison").message
    assert t.figures("zog", "vulnerable") == ("fire",)
    assert "poison" in said.partition("not read")[2]


@pytest.mark.parametrize("words", ["all except fire and cold", "everything but fire, cold"])
def test_an_exception_is_never_taken_for_an_immunity(new, words):
    t = new()
    said = t.interpreter.run(f"Zog: AC 9; HD 2; SD immune to {words}").message
    assert t.figures("zog", "immune") == (None,)
    assert "cold" in said.partition("not read")[2]
