"""Each book's own rules, and fights from before them."""

import pytest

from rules.queries.owed import throws_for
from rules.tables import spells, weapons
from tests.table import EVERY_SYSTEM


@pytest.mark.parametrize(
    ("system", "lines", "hp", "health"),
    [
        ("5e", "joe -13", 0, "dying"),
        ("5e", "joe -20", 0, "dead"),
        ("bx", "joe -10", 0, "dead"),
        ("2e", "joe -10", 0, "dead"),
        ("2e", "option death -10; joe -10; start; round!; round!", -2, "dying"),
        ("2e", "option death -10; joe -10; joe -1", -1, "dying"),
        ("osric", "joe -10; start; round!", -1, "dying"),
        ("osric", "joe -10; joe -1", -1, "dead"),
        ("osric", "joe -19", -9, "dying"),
        *((house, "joe -10; start; round!", 0, "down") for house in ("segments", "d20", "sdiw")),
    ],
)
def test_the_death_rule(new, system, lines, hp, health):
    t = new(system, f"pc Joe hp=10 sdiw=10; add Zog; {lines}")
    assert (t.who("joe")["hp"], t.who("joe")["health"]) == (hp, health)


@pytest.fixture
def dying(new):
    t = new("5e", "add Zog hit=5 damage=1; pc Joe hp=10 ac=1; add Imp like=none")
    t.do("roll zog 15; roll joe 10; roll imp 5; start; next; joe -10")
    return t


def test_a_death_save_comes_as_its_own_turn_starts(dying):
    assert dying.owed == []
    dying.do("next")
    assert (dying.turn, dying.owed) == (("Joe", 10), ["Joe"])
    dying.do("12; next; next")
    assert (dying.turn, dying.owed) == (("Zog", 15), [])
    dying.do("next")
    assert dying.owed == ["Joe"]


def test_a_20_on_a_death_save_keeps_the_turn(dying):
    assert "Joe takes this turn" in dying.do("next; 20")
    assert dying.slots("Joe", "kind", "status") == [("attack", "now")]
    dying.do("next; next; next")
    assert (dying.turn, dying.owed) == (("Joe", 10), [])


@pytest.mark.parametrize(("line", "slots"), [("joe +3", ["attack"]), ("stabilize joe", [])])
def test_whoever_is_no_longer_dying_makes_no_save(dying, line, slots):
    dying.do(line)
    assert dying.slots("Joe", "action") == slots


def test_a_critical_hit_on_the_dying_is_two_failures(dying):
    dying.do("attack zog joe face=15; accept")
    assert dying.fight.combatants["joe"].condition.failures == 2


def test_under_5e_surprise_is_disadvantage(new):
    t = new("5e", "pc Joe; 300 zog; 300 imp like=none; surprise zogs; 10; start")
    rolled = {"Z": [], "I": [], "J": []}
    for slot in t.state["timeline"]:
        rolled[slot["name"][0]].append(slot["at"])
    assert len(rolled["Z"]) == 300
    assert sum(rolled["Z"]) / 300 < 8 < 9.5 < sum(rolled["I"]) / 300


def test_the_odds_know_of_disadvantage(new):
    (odds,) = new("5e", "pc Joe surprised=yes").rolled("odds joe dagger", "odds")
    assert {each["at"]: each["chance"] for each in odds["lands"]}[20] == "1/400"


def test_a_readied_action_lasts_until_the_next_turn(new):
    t = new("5e", "add Zog; pc Joe; roll zog 15; roll joe 10; start; next; next")
    t.do("effect zog blessed until joe starts; effect joe prone save ends")
    assert "may save against prone" in t.do("hold")  # its turn is over
    assert t.slots("Joe", "round", status="held") == [1]
    assert "may save" not in t.do("act; next")
    assert t.turn == ("Joe", 10)
    assert "held action lapses" in t.do("hold; next")


@pytest.mark.parametrize("system", ["5e", "d20"])
def test_concentration_stops_at_dc_30(new, system):
    assert "DC 30" in new(system, "pc Mia hp=99; mia concentrating").do("mia -80")


def test_bx_has_its_own_turns_and_durations(new):
    t = new("bx", "pc Bo class=cleric level=4; add Zog saves=30; cast bo hold person on zog")
    assert "held for 9 turns, to count 6 of round 541" in t.do("start; roll foes 1; 6; next; enter")


@pytest.mark.parametrize(
    ("foe", "is_last"),
    [
        ("orc", False),
        ("hill giant", False),
        ("orc weapon=battle axe", True),
        ("Zog weapon=heavy crossbow", True),
        ("Zog weapon=long bow", False),
        ("Zog: AC 6; HD 1; #AT 1; D 1-10 or by weapon", False),
    ],
)
def test_who_is_slow_under_bx(new, foe, is_last):
    t = new("bx", "pc Joe")
    assert t.interpreter.run(f"add {foe}").ok
    t.do("start; roll foes 6; 1; next")
    assert (t.turn[0] == "Joe") == is_last


@pytest.mark.parametrize("system", ["bx", "osric"])
def test_a_spell_is_declared_before_the_roll(new, system):
    t = new(system, "pc Mia; add Zog; start; 3")
    assert "a spell is declared before the roll" in t.refusal("cast mia sleep")
    t.do("cast zog sleep; cast mia sleep!")  # the DM still chooses for the foes
    assert t.slots("Mia", "kind") == t.slots("Zog", "kind") == ["spell"]


def test_under_osric_a_declared_spell_binds(new):
    t = new("osric", "pc Mia; add Zog; cast mia web; start; 3")
    assert "nothing can take its place" in t.refusal("use mia dagger")
    t.do("cast mia web on zog; interrupt mia")
    assert t.slots("Mia", "status") == ["lost"]


def test_surprise_is_in_segments_less_dex(new):
    t = new("osric", "pc Joe; pc Kit dex=17; add Zog; surprise pcs 2; surprise zog 1; start")
    assert t.owed == []
    played = []
    while "Surprise is over" not in t.do("next"):
        played.append(t.turn)
    assert played == [("Kit", 1), ("Kit", 2), ("Zog", 2)]
    assert (t.state["round"], t.owed) == (1, ["The party"])
    t.do("cast joe sleep; 3")
    assert len([slot for slot in t.state["timeline"] if slot["status"] == "due"]) == 3


def test_a_spell_begun_by_surprise_runs_into_the_round(new):
    t = new("osric", "pc Mia hp=9; add Zog; cast mia fireball; start; surprise zog 2")
    assert t.slots("Mia", "action", "at") == [("fireball", 2)]
    t.do("cast mia sleep")
    assert t.slots("Mia", "kind", "at") == [("spell", 1), ("attack", 2)]


@pytest.mark.parametrize(("dex", "shots"), [(10, [4, 5]), (17, [2, 5]), (4, [6, 6])])
def test_a_missile_takes_dex_and_has_its_rate_of_fire(new, dex, shots):
    t = new("osric", f"pc Kit dex={dex} weapon=long bow; add Zog; start; roll foes 4; 5")
    assert t.slots("Kit") == shots


@pytest.mark.parametrize(("system", "shots"), [("2e", 2), ("segments", 1)])
def test_a_bow_has_its_rate_of_fire_only_by_the_book(new, system, shots):
    assert len(new(system, "pc Kit weapon=short bow; 4").slots("Kit")) == shots


def test_the_standard_d10_has_no_speeds(new):
    t = new("2e", "option standard on; pc Joe weapon=halberd; pc Mia; add Zog size=huge")
    t.do("cast mia fireball; start; roll foes 7; 3")
    assert [slot["at"] for slot in t.state["timeline"]] == [3, 3, 7]


@pytest.mark.parametrize(("effect", "at"), [("hasted", 8), ("slowed", 12)])
def test_haste_and_slow_move_a_2e_roll(new, effect, at):
    assert new("2e", f"pc Joe weapon=long sword; joe {effect}; 5").slots("Joe")[0] == at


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


@pytest.mark.parametrize(
    ("name", "pounds"),
    [("heavy mace", 8), ("falchion", 8), ("longspear", 9), ("scythe", 10), ("flail", 5)],
)
def test_the_common_35_weapons(name, pounds):
    assert weapons.find(name).pounds == pounds


def test_an_unarmed_pc_uses_fists(new):
    t = new("segments", "pc Joe; pc Wolf; use wolf natural; 4 4")
    assert (t.slots("Joe", "at", "action"), t.slots("Wolf")) == ([(5, "fists")], [7])


def test_look_shows_a_spell_or_a_monster_that_is_in_no_fight(new):
    assert "magic-user  level 3, time 3, save spell" in new("osric", "").do("look hold person")
    assert "save dex, damage 8d6 fire" in new("5e", "").do("look fireball")
    assert "19d12+133" in new("5e", "").do("look adult red dragon")


def test_an_event_that_burns_does_not_stop_the_fight(new):
    t = new("d20", "add Zog; event Tide at 5; effect tide burning damage=1; start; round; round")
    assert t.state["round"] == 3


SURPRISE = "pc Mia class=mage level=7 hp=20; pc Bran class=cleric hp=30; add Zog; surprise foes 2"


@pytest.mark.parametrize("start", ["state", "start"])
@pytest.mark.parametrize(("spell", "lands"), [("magic missile", 1), ("web", 2), ("fireball", 2)])
def test_the_odds_know_of_the_free_segments(new, start, spell, lands):
    t = new("osric", f"{SURPRISE}; {start}")
    (odds,) = t.rolled(f"odds mia {spell}", "odds")
    assert odds["lands"] == [{"round": 1, "at": lands, "chance": "1"}]
    assert odds["first"] == ("2/3" if spell == "fireball" else "1")


def test_a_preview_knows_of_the_free_segments(new):
    assert new("osric", SURPRISE).preview("cast mia web").endswith("Can land on s2")


def test_a_spell_that_outlasts_surprise_is_not_called_safe_before_the_dice(new):
    t = new("osric", f"{SURPRISE}; cast bran hold person; start; next; next")
    assert "safe" not in t.watch_line
    assert "Enter ends the surprise" in t.prompt
    assert "Bran hold person" in t.do("next")
    assert "surprised" not in t.do("look zog")


def test_a_reinforcement_does_not_have_the_dice_rolled_before_surprise(new):
    t = new("osric", f"{SURPRISE}; add Imp arrives=1")
    assert "d6" not in t.do("start")


@pytest.mark.parametrize("segments", [1, 2, 3])
def test_a_heavy_crossbow_is_reloaded_between_shots_by_surprise_too(new, segments):
    t = new("osric", f'pc Joe weapon="heavy crossbow"; add Zog; surprise foes {segments}; start')
    t.until(lambda: t.fight.round == 3)
    done = [slot for round_ in (1, 2) for slot in t.fight.past[round_] if slot.lane == "joe"]
    kinds = [slot.kind for slot in sorted(done, key=lambda slot: slot.moment)]
    assert kinds == (["attack", "action"] * 3)[: segments + 2]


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
    assert "1 more at levels 3, 5" in t.do("look magic missile")
    assert "5e only" in t.do("find summon dragon")
    assert "Did you mean magic missile" in t.refusal("look magic misile")


def test_a_printed_initiative_follows_a_change_of_system(new):
    t = new("d20", "add lich; system 5e; roll lich 10")
    assert t.slots("Lich") == [27]
    t.do("system d20; roll lich 10")
    assert t.slots("Lich") == [15]


def test_each_hit_on_a_concentrating_caster_is_its_own_check(t):
    t.do("pc Mia hp=90; add Zog; effect zog held 9 by=mia; mia -4; mia -30")
    assert "DC 15" in t.do("mia passes")
    assert "keeps concentration" in t.do("mia passes")
    t.do("mia -4; mia -4; mia fails")
    assert not throws_for(t.fight, "concentration")
