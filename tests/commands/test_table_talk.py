"""Lines as they are said at the table."""

import pytest

from tests.table import as_played

CAST = """pc Joe hp=30 ac=5 sdiw=12 dex=18; pc Mia hp=20 ac=8 sdiw=12; add Zog hp=40 hit=1 damage=2;
9 orc; arm zog fire breath save=breath 3d6 fire"""


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("zog takes 7", "damage zog 7"),
        ("zog takes 7 fire damage", "damage zog 7 fire"),
        ("joe hits zog for 7", "damage zog 7"),
        ("mia casts hold person on zog", "cast mia hold person at zog"),
        ("zog paralyzed save ends", "effect zog paralyzed save ends"),
        ("joe save vs paralysis", "save joe paralysis"),
        ("o2-8 -24 fire save vs breath half", "save o2-8 breath 24 fire"),
        ("zog regen 3", "set zog regen=3"),
        ("set joe max_hp=+5", "set joe max_hp=35"),
        ("joe hp=-5", "set joe hp=25"),
        ("attack zog joe, mia", "attack zog joe,mia"),
        ("o7-9 flee", "effect o7-9 fleeing"),
        ("o1-3 surrender", "effect o1-3 surrendered"),
        ("o2-8 turned", "effect o2-8 turned"),
        ("orcs are surprised", "surprise orcs"),
        ("joe charges", "use joe other charge and natural"),
        ("joe drinks potion", "use joe other drink potion"),
        ("joe dodges", "use joe other dodge"),
        ("joe moves", "use joe move"),
        ("mia wand", "use mia other wand"),
        ("zog breathes", "use zog fire breath"),
        ("joe +1 warhammer", "use joe warhammer +1"),
        ('joe weapon="footman\'s mace +1"', "set joe weapon=mace +1"),
        ("joe maul", "use joe maul"),
        ("joe 6 mia 3", "6 3"),
        ("ally Pip hp=6", "add Pip side=ally hp=6"),
        ("joe, mia -2", "damage joe,mia 2"),
    ],
)
def test_a_line_means_what_it_says(new, system, said, meant):
    one, other = new(system, CAST), new(system, CAST)
    one.do(said)
    other.do(meant)
    assert as_played(one.fight) == as_played(other.fight)


def test_save_half_is_a_throw_for_each(t):
    assert len(t.rolled(f"{CAST}; o2-8 -24 save half", "saves")) == 7


def test_save_ends_is_a_reminder_each_turn(t):
    t.do("add Ogre sdiw=5; start; ogre paralyzed save ends")
    t.until(lambda: t.fight.round == 4)
    assert t.do("log").count("Ogre may save against paralyzed") >= 2
    assert t.slots("Ogre", status="done") == []
    assert "paralyzed ends" in t.do("ogre passes")


def test_exhaustion_has_a_level_and_no_end(new):
    t = new(
        "5e", "add Zog hit=5 ac=15; zog exhausted 1; zog exhausted 2; start; round; round; round"
    )
    assert t.rolled("attack zog zog")[0]["needs"] == 14


def test_a_sign_on_an_ac_is_the_ac_or_is_refused(t):
    t.do("pc Ann ac=5; ann ac=-2")
    assert t.who("ann")["ac"] == -2
    assert "could be ac 2, or 2 better" in t.refusal("ann ac=+2")


@pytest.mark.parametrize("line", ["add 1d4+1 stirge", "1d4+1 stirges"])
def test_how_many_can_be_rolled(t, line):
    assert "2 to 5" in t.preview(line)
    t.do(line)
    assert {who["name"].split()[0] for who in t.state["combatants"]} == {"Stirge"}
    assert 2 <= len(t.state["combatants"]) <= 5


def test_single_letters_and_back(t):
    t.do("add Zog; start; n")
    assert (t.turn[0], t.interpreter.run("q").quit) == ("Zog", True)
    assert "undo" in t.refusal("back")


def test_a_new_verb_yields_to_an_old_handle_and_new_handles_avoid_it(new, open_file):
    t = new("d20", "add Zog hp=9; add Target; add Wait")
    assert not {"target", "wait"} & set(t.fight.combatants)
    t.close()
    t.path.write_text(t.path.read_text().replace('"zog"', '"arm"'))
    t.path.with_name(f"{t.path.name}.history").unlink()
    t = open_file(t.path)
    t.do("arm -2")
    assert t.who("arm")["hp"] == 7


@pytest.mark.parametrize("line", ["add Chief like=orc hd=4", "add Chief hd=4"])
def test_hit_dice_give_a_chief_its_own_figures(new, line):
    t = new()
    assert "hp=4d8" in t.do(line)
    assert (t.who("chief")["routine"][0]["hit"], t.who("chief")["xp"]) == (3, None)
    t.do("add orc; set orc hd=7")
    assert t.who("orc")["routine"][0]["hit"] == 7


def test_a_called_face_on_a_foes_slot_does_not_turn_its_target_into_the_attacker(t):
    t.do("pc Joe ac=5; joe fled; add Zog hit=1; add Imp ac=5 hit=1; imp fled; target imp joe")
    t.do("start; next")
    assert "on its side" in t.refusal("@15 imp")


def test_a_kind_answers_to_its_last_word_and_a_far_word_gets_no_guess(t):
    t.do("3 Orc Archer; archers flee; everyone not fleeing")
    assert "event lair action at 20" in t.refusal("lair action at 20")
    assert "clear" not in t.refusal("lair")


@pytest.mark.parametrize(
    "line",
    ["zog paralyzed by ghoul", "zog stunned this round", "effect zog held badly",
     "add 2 orcs and 3 goblins", "add 3 goblin surprised", "zog charges joe"],
)  # fmt: skip
def test_words_left_over_never_become_part_of_a_name(t, line):
    t.do("pc Joe; add Zog")
    assert "Did you mean" not in t.refusal(line)


def test_typed_damage_fills_in_the_unknown_blow_and_leaves_the_known(t):
    t.do("pc Joe hp=90 ac=5; add Zog hit=1 damage=5; add Ub hit=1")
    t.do("attack zog joe face=19; attack ub joe face=19; -4; accept")
    assert t.who("joe")["hp"] == 81


def test_enter_is_never_stuck_on_what_it_offers(t):
    t.do("pc Joe hp=900 ac=5; joe fled; 2 zog hit=1 sdiw=20 weapon=bow uses=arrows 9 group=yes")
    t.do("target zogs joe; spend z1 arrows 9; start; next")
    assert [blow["name"] for blow in t.rolled("enter")] == ["Zog 2"]
    t.do("undo; spend z2 arrows 9")
    assert "next passes" in t.refusal("enter")
    t.do("restart; joe fled; cast z1 fireball on joe; start; next; kill joe; enter")


def test_a_dodge_lasts_until_the_next_turn(new):
    t = new("5e", "pc Joe ac=5; add Zog hit=1; 20; roll zog 1; start; next; joe dodges; next")
    assert "disadvantage" in t.do("attack joe")
    assert "dodging ends" in t.do("next")


@pytest.mark.parametrize(
    ("line", "surprised"),
    [
        ("bugbears surprise party", ["joe", "mia"]),
        ("bugbears surprise the party", ["joe", "mia"]),
        ("ogre surprises joe", ["joe"]),
        ("ogre surprised", ["ogre"]),
    ],
)
def test_whoever_surprises_is_not_surprised(t, line, surprised):
    t.do(f"pc Joe; pc Mia; 2 bugbear; add ogre; {line}")
    assert [handle for handle, who in t.fight.combatants.items() if who.prep.surprised] == surprised


def test_what_one_does_to_another_befalls_only_the_other(t):
    t.do("pc Joe hp=9; pc Mia hp=9; add ogre; joe -11; mia stabilizes joe; mia kills ogre")
    assert [who["health"] for who in t.state["combatants"]] == ["stable", "up", "dead"]
    assert "Begin with the verb" in t.refusal("mia removes ogre")
