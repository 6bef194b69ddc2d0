"""Attacks: which blows, what they need, what they do, and how few keys they take."""

import pytest

from tests.table import EVERY_SYSTEM, in_order

DRAKE = """
[[monster]]
name = "Fen Drake"
hp = 60
ac = 5
hd = "6"
sdiw = 14
routine = "claw, claw, bite"
regen = "3 unless fire, acid"
legendary = 2

[[monster.action]]
name = "claw"
damage = "1d4 slashing"
save = "paralysis or paralyzed 2d4"

[[monster.action]]
name = "bite"
damage = "2d6 piercing + 1d4 acid"
rider = "drains a level"
legendary = 1

[[monster.action]]
name = "breath"
save = "breath 6d6 acid"
uses = 3
"""
JOE = "pc Joe hp=500 ac=10 sdiw=12"


@pytest.fixture
def drake(t, home):
    (home / "library").mkdir(parents=True)
    (home / "library" / "drake.toml").write_text(DRAKE)
    t.do(f"{JOE}; pc Mia hp=500 ac=10 sdiw=12; add fen drake")
    return t


def routine(t, handle):
    return [tuple(blow.values()) for blow in t.who(handle)["routine"]]


def test_each_weapon_has_its_own_damage_rate_and_plus(new):
    t = new("segments", 'pc Al thac0=14 hit=3 weapon="long bow" attacks=2 damage=1d6+1')
    assert routine(t, "al") == [("long bow", 9, "1d6+1")]
    t.do("use al long sword +1; start; 1")
    assert (routine(t, "al"), len(t.slots("Al"))) == ([("long sword", 10, "1d8+1")], 1)
    t.do("use al long bow")
    assert len(t.slots("Al")) == 2


def test_a_fighters_own_rate_goes_with_any_weapon(new):
    t = new("d20", "pc Al hit=3 weapon=mace attacks=2; use al dagger")
    assert routine(t, "al") == [("dagger", 3, "1d4")] * 2


def test_an_off_hand_slot_rolls_the_off_hand_weapon(new):
    t = new("segments", f'{JOE}; joe turned; add Zog thac0=15 weapon=mace offhand="short sword +1"')
    t.do("start; next")
    assert [(b["action"], b["needs"]) for b in t.rolled("attack joe")] == [("mace", 3)]
    t.do("next")
    assert [(b["action"], b["needs"]) for b in t.rolled("attack")] == [("short sword", 2)]


@pytest.mark.parametrize("system", ["sdiw", "2e"])
def test_an_off_hand_with_no_slot_strikes_with_the_rounds_first(t):
    t.do(f"{JOE}; joe held; add Zog thac0=15 sdiw=25 weapon=mace offhand=dagger attacks=2; start")
    assert [blow["action"] for blow in t.rolled("next; attack joe")] == ["mace", "dagger"]
    assert [blow["action"] for blow in t.rolled("next; attack joe")] == ["mace"]


@pytest.mark.parametrize(
    ("system", "lines", "blows"),
    [
        ("d20", "add Zog hit=3 attacks=3", 3),
        ("bx", "Zog: AC 5; HD 2; #AT 2; D 1-6", 2),
        ("5e", "add Zog like=ogre; zog hasted", 2),
        ("5e", "add Zog like=troll; zog hasted", 4),
        ("5e", "add Zog like=troll; zog slowed", 1),
        ("segments", "add Zog hit=3 attacks=3", 1),
    ],
)
def test_a_slot_holds_as_many_blows_as_the_rate_gives_it(t, lines, blows):
    for line in [lines] if ":" in lines else lines.split(";"):
        assert t.interpreter.run(line).ok
    assert len(t.rolled(f"{JOE}; attack zog joe")) == blows


@pytest.mark.parametrize(
    ("system", "figures", "thac0"),
    [
        ("segments", "class=fighter level=7", 14),
        ("segments", "class=cleric level=7", 16),
        ("segments", "class=thief level=7", 17),
        ("segments", "class=mage level=7", 18),
        ("segments", "class=fighter/mage level=4/9", 17),
        ("segments", "class=ranger level=3 hit=2", 16),
        ("segments", "hd=1-1", 20),
        ("segments", "hd=2", 19),
        ("segments", "hd=4+1", 17),
        ("segments", "hd=4+3", 15),
        ("sdiw", "class=magic-user level=6", 19),
        ("sdiw", "hd=1/2", 21),
        ("sdiw", "hd=1-1", 20),
        ("sdiw", "hd=1", 19),
        ("sdiw", "hd=1+1", 18),
        ("sdiw", "hd=2", 18),
        ("bx", "class=dwarf level=4", 17),
        ("bx", "hd=3+1", 16),
        ("bx", "hd=11", 11),
    ],
)
def test_thac0_from_the_tables(t, figures, thac0):
    t.do(f"add Zog {figures}")
    assert 20 - t.who("zog")["routine"][0]["hit"] == thac0


@pytest.mark.parametrize("system", ["segments", "sdiw"])
@pytest.mark.parametrize(
    ("line", "needs"),
    [("zog blessed", 9), ("joe held", 1), ("joe prone", 6), ("effect joe warded ac=+2", 12),
     ("effect zog blessed hit=3", 7), ("zog blessed; zog blessed 3", 9)],
)  # fmt: skip
def test_effects_count(t, line, needs):
    t.do(f"pc Joe hp=50 ac=5; add Zog thac0=15 damage=1; {line}")
    assert t.rolled("attack zog joe")[0]["needs"] == needs


def test_under_the_srd_effects_give_dice_and_advantage(new):
    t = new("d20", "pc Joe hp=500 ac=15; add Zog hit=3 damage=1d6+2; zog blessed; joe restrained")
    said = t.do("attack zog joe")
    assert "+1d4 blessed" in said and "advantage: target restrained" in said and "(of " in said
    assert "(of " not in t.do("attack zog joe dis"), "one of each cancels"


@pytest.mark.parametrize(("system", "dice"), [("5e", "2d6+2"), ("d20", "2d6+2"), ("sdiw", "1d6+2")])
def test_a_natural_20(t, dice):
    t.do(f"{JOE}; add Zog hit=-30 damage=1d6+2")
    assert f"({dice}:" in t.do("attack zog joe face=20")


def test_an_old_school_weapon_does_more_to_a_large_foe(new):
    t = new("segments", 'pc Al thac0=10 weapon="long sword"; add ogre; add orc')
    assert "(1d12 slashing" in t.do("attack al ogre face=19")
    assert "(1d8 slashing" in t.do("attack al orc face=19")


def test_blows_and_attackers_are_dealt_round_the_targets(drake):
    blows = drake.rolled("attack fen joe, mia")
    assert [(each["action"], each["target"]) for each in blows] == [
        ("claw", "Joe"), ("claw", "Mia"), ("bite", "Joe"),
    ]  # fmt: skip
    blows = drake.rolled("3 zog hit=1; attack zogs pcs")
    assert [each["target"] for each in blows] == ["Joe", "Mia", "Joe"]


def test_the_result_leads_with_the_hits_and_ends_with_what_is_left(drake):
    first, second, *_, last = drake.do("attack fen joe face=19,1,19").split("\n")
    assert first == "Joe is hit 2 times of 3"
    assert second == "Joe, claw: save paralysis or paralyzed 2d4"
    assert last == "Left to you: Joe, bite: drains a level"


def test_a_hit_calls_for_its_save_and_a_failure_excuses_the_next(drake):
    drake.do("attack fen joe face=19,19; accept")
    assert drake.owed[:2] == ["Joe", "Joe"]
    drake.do("joe fails")
    assert (drake.who("joe")["effects"], "Joe" in drake.owed) == (["paralyzed"], False)


def test_the_longest_known_name_wins_over_a_modifier(new):
    t = new("segments", f"{JOE}; add Zog thac0=15; arm zog spear +1; arm zog mace")
    needs = [
        t.rolled(f"attack zog joe with {each}")[0]["needs"]
        for each in ("spear +1", "spear", "spear +1 +2", "mace +2")
    ]
    assert needs == [4, 4, 2, 3]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_a_foe_keeps_its_target_and_two_enters_play_its_slot(t):
    t.do(f"{JOE}; joe stunned; add Zog hit=40 damage=3 sdiw=12; target zog joe; start; next")
    slot = t.fight.turn
    assert t.interpreter.run("").data["blows"][0]["hit"]
    assert (t.fight.turn, t.who("joe")["hp"]) == (slot, 500)
    t.interpreter.run("")
    assert (t.fight.turn != slot, t.who("joe")["hp"]) == (True, 497)


@pytest.mark.parametrize(
    "line", ["target zog none", "joe -505; joe +900!", "cast zog web", "zog moves"]
)
def test_enter_rolls_nothing_without_a_target_or_on_another_action(t, line):
    t.do(
        f"{JOE}; joe stunned; add Zog hit=40 damage=3 sdiw=12; target zog joe; {line}; start; next"
    )
    assert t.turn[0] == "Zog"
    assert "blows" not in t.interpreter.run("").data


def test_a_players_face_takes_four_keys(t):
    t.do("pc Joe thac0=16 sdiw=30 weapon=dagger; add Zog hp=50 ac=10 sdiw=1; zog stunned; start; 5")
    t.do("next; zog -1; effect zog stunned ac=0")
    assert t.prompt.startswith("Joe needs 6 to hit Zog")
    assert t.rolled("@14")[0] | {"damage": 0} == {
        "name": "Joe", "target": "Zog", "action": "dagger", "face": 14,
        "needs": 6, "hit": True, "damage": 0,
    }  # fmt: skip


@pytest.mark.parametrize(
    "line", ["breath pcs", "fen breathes on the party", "attack fen pcs with br"]
)
def test_a_breath_is_a_save_for_everyone_and_is_crossed_off(drake, line):
    drake.do(f"{line}; joe passes; mia fails")
    joe, mia = (500 - drake.who(handle)["hp"] for handle in ("joe", "mia"))
    assert (joe, drake.who("fen")["uses"]["breath"]) == (mia // 2, 2)
    assert 6 <= mia <= 36


def test_a_declared_breath_is_for_one_slot(drake):
    drake.do("pcs fled; fen breathes; start; next")
    assert drake.state["turn"]["action"] == "breath"
    drake.do("accept joe; joe fails")
    assert drake.who("joe")["hp"] < 500
    assert [action for action, _, _ in routine(drake, "fen")] == ["claw", "claw", "bite"]


def test_legendary_actions_are_spent_out_of_turn_and_come_back(drake):
    drake.do("pcs stunned; start; attack fen joe with bite; attack fen joe with bite")
    assert "0 legendary left" in drake.watch_line
    assert "no legendary left" in drake.refusal("attack fen joe with bite")
    drake.do("next; attack joe with bite")
    assert drake.who("fen")["uses"]["legendary"] == 2


def test_a_recharge_rolls_itself(t):
    in_order(t, "A").do(f"{JOE}; joe fled; arm a spit save=breath 1 acid recharge=5-6")
    t.do("attack a joe with spit; joe passes")
    assert "no spit left" in t.refusal("attack a joe with spit")
    t.until(lambda: t.who("a")["uses"]["spit"])
    assert "A's spit recharges" in t.do("log")


@pytest.mark.parametrize("how", ["write copy; open copy", "store fen Copy; new; add copy"])
def test_a_creature_is_written_and_stored_whole(drake, how):
    drake.do("add Al weapon=mace attacks=3/2; arm al long bow attacks=2 hit=4; use al long bow")
    before = {who.name: who.stats for who in drake.fight.combatants.values()}
    drake.do(how)
    for who in drake.fight.combatants.values():
        was = before["Fen Drake" if who.name == "Copy" else who.name]
        assert (set(who.stats.actions), who.stats.attacks) == (set(was.actions), was.attacks)
        assert (who.stats.routine, who.stats.regen) == (was.routine, was.regen)


def test_a_changed_action_is_taken_in_by_reload(open_file, tmp_path):
    path = tmp_path / "e.toml"
    path.write_text(DRAKE.replace("monster", "combatant"))
    t = open_file(path)
    path.write_text(path.read_text().replace("1d4 slashing", "1d8 slashing"))
    t.do("reload")
    assert routine(t, "fen")[0] == ("claw", 5, "1d8")


@pytest.mark.parametrize("weapon", ["long bow", "halberd", "heavy crossbow"])
def test_a_weapon_for_two_hands_leaves_no_off_hand_attack(new, system, weapon):
    rowan = "pc Rowan sdiw=15 dex=15 attacks=2"
    plain, second = new(system, rowan), new(system, f'{rowan} offhand="short sword"')
    for t in (plain, second):
        t.do(f"add Zog sdiw=5; rowan {weapon}; rowan 3; start")
    assert second.slots("Rowan", "at", "kind") == plain.slots("Rowan", "at", "kind")
    assert second.who("rowan")["routine"] == plain.who("rowan")["routine"]
    assert "no hand free for the short sword" in second.do("look rowan")
    assert "takes both hands" in plain.do("offhand rowan dagger")


@pytest.fixture
def struck(t):
    """Two orcs who hit for 5 and 7, on a seed where neither rolls a 1."""
    t.do("pc Mia hp=20 ac=10 sdiw=12; pc Joe hp=20 ac=10 sdiw=12; 2 zog thac0=2 damage=5")
    t.do("set z2 damage=7; start; r; attack z1 mia")
    assert "5 damage to Mia and 7 to Joe" in t.do("attack z2 joe")
    return t


def test_offers_add_up(struck):
    struck.do("accept")
    assert (struck.who("mia")["hp"], struck.who("joe")["hp"]) == (15, 13)


@pytest.mark.parametrize("line", ["z1 -1", "joe +1", "temp joe 0", "remove z2", "pcs -0"])
def test_an_offer_outlasts_other_business(struck, line):
    struck.do(f"{line}; accept")
    assert (struck.who("mia")["hp"], struck.who("joe")["hp"]) == (15, 13)


@pytest.mark.parametrize("line", ["next", "end", "remove mia", "mia -2"])
def test_an_offer_is_never_dropped_unseen(struck, line):
    assert "Not dealt: 5 damage to Mia" in struck.do(line)


def test_the_first_of_two_offers_still_spoils_a_spell(new):
    t = new(
        "sdiw", "pc Mia hp=20 ac=10 sdiw=12; pc Joe hp=20 ac=10 sdiw=12; 2 zog thac0=2 damage=5"
    )
    t.do("cast mia web; start; 9 9; attack z1 mia; attack z2 joe")
    assert "web is spoiled" in t.do("accept")
