"""Lines that a newcomer types, and what the screen tells them."""

import pytest

from rules.model.players_view import OwedDie
from tui.dashboard import welcome
from tui.panes import dice

PARTY = "pc Lia hp=22 ac=5 dex=14 sdiw=12 thac0=18; pc Tomas hp=20 ac=5 sdiw=12"


def hit_points(t):
    return {each["handle"]: each["hp"] for each in t.state["combatants"]}


@pytest.mark.parametrize("system", ["d20", "5e"])
@pytest.mark.parametrize("line", ["lia 14 tomas 21", "14 21"])
def test_beside_a_total_a_lower_number_is_one_too(t, line):
    assert "option totals on" in t.do(f"{PARTY}; add Zog; start; {line}")
    assert (t.slots("Lia"), t.slots("Tomas")) == ([14], [21])


@pytest.mark.parametrize(
    ("line", "short"),
    [
        ("goblin 3 takes 6", "g3 -6"),
        ("Goblin 3 -6", "g3 -6"),
        ("kill goblin 1", "kill g1"),
        ("kill goblin 1, goblin 3", "kill g1,3"),
        ("goblins 1-3 destroyed", "kill g1-3"),
        ("goblin 1,2/ -4", "g1,2/ -4"),
        ("kill goblin boss", "kill boss"),
        ("damage goblin 2 5", "g2 -5"),
        ("lia hits goblin 2 for 3", "g2 -3"),
        ("lia hp 10", "set lia hp=10"),
        ("lia hp 10 ac 3", "set lia hp=10 ac=3"),
        ("goblin 2 hp 4 ac 3", "set g2 hp=4 ac=3"),
        ("set lia hp 10", "set lia hp=10"),
        ("lia heals tomas for 10", "tomas +10"),
        ("lia rolls 17 vs goblin 2", "lia @17 g2"),
        ("lia rolled 17 to hit the boss", "lia @17 boss"),
        ("lia rolls 4", "lia 4"),
        ("pc Ann hp 22 ac 15", "pc Ann hp=22 ac=15"),
        ("pc Ann Lee hp 22, dagger", "pc Ann Lee hp=22 weapon=dagger"),
        ("pc Ann elf fighter 3 hp 22 long sword", "pc Ann, elf fighter 3, hp 22, long sword"),
        ("the goblins take 3 points of damage", "goblins -3"),
        ("lia hits the goblin boss for 3 hp", "boss -3"),
        ("lia and tomas take 2", "pcs -2"),
        ("tomas heals 3 hp", "tomas +3"),
        ("lia switches to her dagger", "lia dagger"),
        ("rename lia to Lia Vale", "set lia name=Lia Vale"),
        ("three hobgoblins", "3 hobgoblin"),
        ("add an ogre", "add ogre"),
        ("effect g2 hates goblin 1", 'effect g2 "hates goblin" 1'),
        ("g1 note wounded: 3 hp", "note g1 wounded: 3 hp"),
        ("3 zog hp 5, 4, 3", "3 zog hp=5,4,3"),
        ("pc Bob max hp 30", "pc Bob max_hp=30"),
        ("pc Red Sonja fighter 3 hp 22", "pc Red Sonja, fighter 3, hp 22"),
        ("pc Ann half elf thief 3 hp 9", "pc Ann, half-elf thief 3, hp 9"),
        ("2 zog hp 7", "2 zog hp=7"),
    ],
)
def test_a_line_as_it_is_said(new, system, line, short):
    script = f"{PARTY}; 3 goblin hp=9; add Goblin Boss hp=9 ac=6; tomas -15; start"
    said, typed = new(system, f"{script}; {line}"), new(system, f"{script}; {short}")
    assert said.state == typed.state
    assert said.fight.offers == typed.fight.offers


def test_a_number_after_a_name_may_still_be_an_amount(t):
    t.do("add Zog 3 hp=9; damage zog 3")
    assert list(hit_points(t).values()) == [6]


def test_a_name_on_the_screen_wins_over_a_handle_and_a_number(t):
    t.do("add Zog hp=9; 3 zog hp=9; kill zog 2")
    assert [each["name"] for each in t.state["combatants"] if each["health"] == "dead"] == ["Zog 2"]


@pytest.mark.parametrize("line", ["lia hp -3", "lia ac -2", "lia dmg 5"])
def test_what_may_be_a_change_is_not_taken_for_a_new_figure(t, line):
    t.do(PARTY)
    t.refusal(line)


def test_a_death_saves_twenty_counts_beside_a_total(new):
    t = new("d20", f"{PARTY}; add Zog; option death saves; start; roll; tomas -20")
    t.until(lambda: t.owed)
    t.do("save lia dex 15; lia 22 tomas 20")
    assert hit_points(t)["tomas"] == 1


def test_an_srd_casters_listed_spells_cost_slots_and_its_cantrips_nothing(new):
    t = new("5e", "pc Aria, wizard 5, spells fireball, fire bolt, web 1; add Zog hp=900 ac=5")
    t.do("aria casts fireball on zog now; aria casts fireball on zog now")
    assert t.who("aria")["uses"] == {"slot 1": 4, "slot 2": 3, "slot 3": 0, "web": 1}
    assert "fire bolt" in t.do("look aria")


def test_init_is_a_total(new):
    t = new("5e", f"{PARTY}; add Zog; start; lia init 5")
    assert t.slots("Lia") == [5]


def test_a_roll_against_a_kind_of_save_is_that_save(new):
    t = new("segments", f"{PARTY}; save lia vs poison 4 none; lia rolls 20 vs poison")
    assert (t.fight.throws.keys(), hit_points(t)["lia"]) == ({"lia", "tomas"}, 22)


def test_an_empty_fight_lists_the_systems_in_a_line_each():
    rows = dict(welcome.sheet("segments", is_an_adventure=False).rows)
    assert {"segments", "d20", "sdiw", "5e", "popcorn"} <= rows.keys()
    assert len(rows) <= 18
    assert max(map(len, rows)) + 2 + max(map(len, rows.values())) <= 76


def test_each_example_on_the_first_page_of_help_works(t):
    rows = t.interpreter.run("?").sheet.rows
    assert [words for words, _ in rows[10:]] == ["", "? all", "? attack"]
    t.do("pc Mia, mage 3, hp 9, ac 5, sdiw 12; pc Kit sdiw=12")
    for line, _ in rows[:10]:
        if line == "attack joe":
            t.until_turn("Goblin 1")
        t.do({"Enter": "set pcs sdiw=12; enter"}.get(line, f"{line}!"))
    assert "roster" in t.do("? all")


@pytest.mark.parametrize(
    ("system", "fits", "not_this"), [("5e", "init", "thac0"), ("sdiw", "thac0", "init")]
)
def test_an_unknown_field_gets_the_few_that_fit(t, fits, not_this):
    refusal = t.refusal("pc Joe zzz=3")
    assert fits in refusal
    assert not_this not in refusal
    assert len(refusal) < 150


@pytest.mark.parametrize(("more", "is_asked"), [("", False), ("morale=8", True)])
@pytest.mark.parametrize("monster", ["goblin", "orc"])
def test_the_srd_asks_for_morale_only_if_one_was_given(new, monster, more, is_asked):
    t = new("5e", f"{PARTY}; 4 {monster} {more}; start; roll")
    assert ("morale" in t.do(f"kill {monster} 1")) == is_asked


def test_the_prompt_says_that_a_foe_with_no_target_will_pass(t):
    t.do(f"{PARTY}; 2 goblin; start")
    t.until_turn("Goblin 2")
    assert "passes" not in t.prompt
    t.do("target g1 lia")
    t.until(lambda: t.turn and t.turn[0] == "Goblin 2" and not t.owed)
    assert t.prompt.startswith("Enter passes: Goblin 2 has no target")


def test_saves_are_plainly_before_initiative(new):
    t = new("segments", f"{PARTY}; add Zog; start; save lia vs breath 2d6")
    assert t.prompt.startswith("before initiative, type Lia's save")
    assert "Before initiative comes Lia's save" in t.refusal("4 7")
    owed = [OwedDie("Lia", "lia", "d20", "save"), OwedDie("Tomas", "tomas", "d10", "initiative")]
    assert "".join(words for words, _ in dice._owed(owed, 60)) == "  Lia d20 save  then initiative "


def test_a_blow_says_whether_its_number_is_a_face_or_a_total(new):
    t = new("5e", "pc Lia hit=5 damage=1d8; add Zog ac=12 hp=99; start; roll")
    assert "face 19 hits" in t.do("lia @19 zog")
    assert "total 19 hits" in t.do("lia @=19 zog")
