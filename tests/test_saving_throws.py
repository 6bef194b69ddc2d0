"""Saving throws, resistances, regeneration, uses, morale and time."""

import pytest

from rules.queries import players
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
    ("figures", "line", "lost"),
    [
        ("resist=fire", "-13 fire", 6),
        ("immune=fire, poison", "-13 fire", 0),
        ("vulnerable=fire", "-13 fire", 26),
        ("resist=fire", "-13 cold", 13),
        ("resist=fire", "-13 fire half", 3),
        ("resist=fire", "-4 slashing + 9 fire", 8),
        ("immune=nonmagical", "-13 slashing", 0),
        ("immune=nonmagical", "-13 magic slashing", 13),
        ("resist=cold, piercing and slashing from nonmagical attacks", "-8 bludgeoning", 8),
    ],
)
def test_damage_heeds_resistances(t, figures, line, lost):
    t.do(f"add Zog hp=50 {figures}; zog {line}")
    assert 50 - t.who("zog")["hp"] == lost


def test_damage_of_no_type_mentions_what_it_might_have_met(t):
    assert "resists fire, and no type was given" in t.do("add Zog hp=50 resist=fire; zog -5")
    assert "Did you mean fire?" in t.refusal("zog -5 fier")


def test_the_immune_do_not_get_the_condition(t):
    t.do("add Zog immune=sleep, hold; add Imp; effect foes asleep 3")
    assert [who["effects"] for who in t.state["combatants"]] == [[], ["asleep"]]
    assert "immune" in t.refusal("zog held")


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


@pytest.mark.parametrize("how", ["zog regen 3", "effect zog mending heal=3"])
def test_a_troll_gets_up_again(t, how):
    t.do(f"add Zog hp=9 sdiw=9; add Imp sdiw=9; {how}; start; zog -20")
    assert t.who("zog")["health"] == "down"
    t.until(lambda: t.who("zog")["health"] == "up")
    assert (t.who("zog")["hp"], t.fight.round) in ((3, 1), (3, 2))
    t.until_turn("Zog")


def test_its_bane_stops_it_for_a_round_and_ends_it_when_it_is_down(t):
    t.do("add Zog hp=20 regen=3 unless fire, acid; start; zog -9 fire; round")
    assert t.who("zog")["hp"] == 11
    t.do("round; zog -14")
    assert t.who("zog")["health"] == "down"
    t.do("zog -1 acid")
    assert t.who("zog")["health"] == "dead"


# Uses


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_a_spell_is_crossed_off_as_it_lands(t):
    t.do('add Mia sdiw=20 spells="Web 1, arrows 20"; cast mia web; start')
    assert t.who("mia")["uses"] == {"web": 1, "arrows": 20}
    t.until_turn("Mia")
    assert t.who("mia")["uses"]["web"] == 0
    t.do("next")
    assert "no web left" in t.refusal("cast mia web")
    t.do("cast mia web!; round; round")
    assert t.who("mia")["uses"]["web"] == 0


def test_a_spoiled_spell_is_gone_unless_it_is_kept(t):
    t.do("add Mia sdiw=20 uses=web 2; cast mia web; start; interrupt mia")
    assert t.who("mia")["uses"] == {"web": 1}
    t.do("keep mia")
    assert t.who("mia")["uses"] == {"web": 2}
    t.until_turn("Mia")
    assert t.who("mia")["uses"] == {"web": 1}


def test_a_spell_swapped_on_its_own_slot_is_given_back(new):
    t = new("d20", "add Mia uses=web 1, sleep 1; start; next; cast mia web; cast mia sleep")
    assert t.who("mia")["uses"] == {"web": 1, "sleep": 0}


def test_rest_refills_spells_and_not_supplies_and_the_rest_goes_on(t):
    t.do('pc Al hit=1 sdiw=20 weapon=bow uses="lightning bolt 1, arrows 20, potion of healing 2"')
    t.do("add Zog ac=5; zog held; al drinks potion; start; 1; next; attack al zog; spend al light")
    assert t.who("al")["uses"] == {"lightning bolt": 0, "arrows": 19, "potion of healing": 1}
    t.do("end; rest; new")
    assert t.who("al")["uses"] == {"lightning bolt": 1, "arrows": 19, "potion of healing": 1}


def test_a_shield_happens_now_and_turns_a_blow_aside(new):
    t = new(
        "5e", "pc Mira hp=20 ac=12 uses=shield 1; add Zog hit=0 damage=5/7; cast mira web; start; 1"
    )
    t.do("attack zog mira face=16,17; mira casts shield; accept")
    assert (t.who("mira")["hp"], t.who("mira")["uses"]) == (13, {"shield": 0})
    assert t.slots("Mira", "action") == ["web"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_an_event_has_its_count_in_each_round_and_no_side(t):
    t.do("pc Joe sdiw=12; add Zog; event Rising tide at 4; start")
    t.until(lambda: t.fight.round == 4)
    counts = [4, 14, 24] if t.fight.system == "segments" else [4, 4, 4]
    assert t.slots("Rising tide", status="done") == counts
    assert "The foes are down" in t.do("kill foes")
    assert "tide" not in repr(players.project(t.fight))


# Morale and the end


def test_morale_is_recalled_at_the_first_loss_and_at_half(t):
    t.do("pc Joe; 6 zog hp=1; start")
    assert ["morale" in t.do(f"z{n} -1") for n in range(1, 7)] == [True, False, True] + [False] * 3


@pytest.mark.parametrize(
    ("system", "score", "roll"),
    [
        ("segments", "12", "2d10"),
        ("sdiw", "55", "d%"),
        ("d20", "8", "2d6"),
        ("sdiw", "8 2d6", "2d6"),
    ],
)
def test_morale_has_the_dice_of_its_book(t, score, roll):
    t.do(f"3 zog morale={score}")
    assert f"on {roll} against {score.split()[0]}" in t.do("ml")
    assert "morale holds" in t.do("morale zogs +99")
    assert "morale breaks" in t.do("morale zogs -99")


def test_the_beaten_lose_their_slots_and_give_their_xp(t):
    t.do("pc Joe sdiw=9; pc Mia sdiw=9; 5 zog hp=4 xp=10+2/hp; start; z1 flees; z2,3 surrender")
    assert [name for name in ("Zog 1", "Zog 2", "Zog 3") if t.slots(name, status="due")] == []
    assert "The foes are beaten" in t.do("z4 asleep; z5 -9")
    assert "90, or 45 each for 2 PCs" in t.do("end")


def test_before_the_start_the_screen_says_how_hard_it_is(new):
    t = new("5e", "pc A level=3; pc B level=3; add ogre")
    assert "Foes' XP: 450. Difficulty: moderate (300 / 450 / 800)" in t.watch_line


def test_time_passes_outside_a_fight(t):
    t.do("pc Joe hp=30 regen=1; joe -25; joe blessed 6; joe invisible 3t; wait 1 turn")
    assert (t.who("joe")["hp"], t.who("joe")["effects"]) == (15, ["invisible"])
    assert "invisible 20r" in t.do("look joe")
    t.do("start")
    assert "next and round" in t.refusal("wait 1")


GROUP = "pc Ann hp=9 dc=11 level=1 sdiw=9; pc Ilya hp=9 dc=17 level=5 sdiw=9 uses=fireball 1"


@pytest.mark.parametrize("system", ["segments", "d20", "sdiw", "5e"])
def test_the_member_of_a_group_who_is_named_is_the_caster(t):
    t.do(f"{GROUP}; add Ogre hp=99 sdiw=9; group pcs; ilya casts fireball on ogre; start; ann -1")
    t.until(lambda: t.turn and t.state["turn"]["kind"] == "spell")
    t.until(lambda: not t.owed)
    assert ("DC 17" if t.session.system.edition.has_dcs else "5d6 fire") in t.do("enter")
    assert t.who("ilya")["uses"] == {"fireball": 0}


@pytest.mark.parametrize(
    ("line", "casters"), [("ilya -20", []), ("remove ilya", []), ("ungroup ilya", ["Ilya"])]
)
def test_a_members_spell_does_not_pass_to_the_others(t, line, casters):
    t.do(f"{GROUP}; add Ogre sdiw=9; group pcs; ilya casts fireball; start; r; {line}")
    due = [slot for slot in t.state["timeline"] if slot["status"] == "due"]
    assert [slot["name"] for slot in due if slot["kind"] == "spell"] == casters
