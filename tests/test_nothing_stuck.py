"""No line hangs the reducer, and no turn or effect is lost or gained by accident."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import rules
from rules.queries import players
from tests.table import EVERY_SYSTEM, in_order

BY_ROUNDS = [system for system in EVERY_SYSTEM if system != "segments"]


def turns_in(t, round_):
    """Play to the end of a round, and count the slots of each handle in it."""
    taken = Counter()
    while t.fight.round <= round_:
        t.do("roll" if t.owed else "next")
        slot = t.fight.current
        if slot and slot.round == round_:
            taken.update((handle, slot.id) for handle in t.fight.current_lane.members)
    return Counter(handle for handle, _ in taken)


# Hangs


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_a_charmed_pc_leaves_its_group_and_the_fight_goes_on(t):
    t.do("pc Joe sdiw=12; pc Mia sdiw=12; add orc; group joe,mia")
    assert "Joe: out of the group" in t.do("set joe side=foe")
    t.do("start; 3; next!")
    assert [lane.members for lane in t.fight.lanes.values()] == [("joe",), ("mia",), ("orc",)]
    assert t.turn


def test_a_group_that_changes_side_together_stays_one(t):
    t.do("2 orc group=yes; set o1,2 side=ally")
    assert len(t.fight.lanes) == 1


def test_no_way_of_grouping_mixes_the_sides(t):
    t.do("pc Joe; add orc")
    assert "both foes and the party" in t.refusal("set joe,orc group=yes")


def test_the_preview_of_a_reload_that_finishes_a_tiebreak_ends(open_file, tmp_path):
    path = tmp_path / "tie.toml"
    path.write_text('system = "d20"\ncombatant = [{name="A", side="pc"}, {name="B", side="pc"}]')
    t = open_file(path)
    t.do("10 10; start; tiebreak")
    path.write_text(path.read_text().replace('"pc"', '"ally"'))
    preview = t.interpreter.preview("reload")
    assert preview.ok
    assert "Order" not in preview.message, "that would be to guess the dice"
    assert "Order:" in t.do("reload")


def test_the_reducer_has_no_loop_without_a_bound():
    for folder in ("actions", "engine", "timekeepers"):
        for path in (Path(rules.__file__).parent / folder).glob("*.py"):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            assert not any(isinstance(node, ast.While) for node in ast.walk(tree)), path


def test_a_loop_that_cannot_finish_is_a_refusal(new, monkeypatch):
    t = new("d20", "pc Joe; start")
    monkeypatch.setattr("rules.actions.rolls.Roll.apply", lambda *_: None)
    assert "could not finish rolling" in t.refusal("next!")


# Offers of damage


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


# Turns


def test_under_sdiw_an_off_hand_weapon_is_one_more_attack(new):
    t = new("sdiw", 'pc Ro sdiw=15 weapon="long sword" offhand=dagger; start')
    assert t.do("7") == "Ro: 15 SDIW + 5 for 2 attacks - 5 long sword - 7 (d12) = 8, then 2"


@pytest.mark.parametrize("system", BY_ROUNDS)
@pytest.mark.parametrize("rate", [1, 2])
@pytest.mark.parametrize("change", ["use joe dagger", "use joe halberd!", "cast joe web!"])
def test_a_holder_who_changes_action_is_still_holding(t, rate, change):
    t.do(f"pc Joe sdiw=20 weapon=mace attacks={rate}; 2 zog sdiw=1; start")
    t.do({"d20": "20", "5e": "20", "bx": "6", "osric": "6"}.get(t.fight.system, "1"))
    t.until_turn("Joe")
    round_ = t.fight.round
    t.do("hold")
    assert t.fight.round == round_
    before = t.fight.now
    t.do(f"{change}; act joe")
    assert (t.turn[0], t.fight.now) == ("Joe", before)
    assert change.split()[-1].rstrip("!") in t.state["turn"]["action"]


@pytest.mark.parametrize("system", ["segments", "sdiw", "2e", "osric", "bx"])
def test_a_spell_cast_as_another_lands_is_for_the_next_time(t):
    t.do("pc Mia sdiw=8; cast mia fireball; start; 4")
    t.until_turn("Mia")
    t.do("cast mia sleep")
    assert t.state["turn"]["action"] == "fireball"
    t.do("4" if t.owed else "next; 4")
    assert t.slots("Mia", "action", status="due")[0] == "sleep"


@pytest.mark.parametrize("who", ["a,b", "a,c", "b,c"])
def test_grouping_after_some_have_acted_begins_next_round(t, who):
    speed = 3 if t.fight.system == "segments" else 8  # so that all three fall in round 1
    in_order(t, "A", "B", "C", speed=speed).do("next; next")
    before = t.slots("B"), t.slots("C")
    said = t.do(f"group {who}")
    assert ("begins next round" in said) == ("a" in who)
    if "a" in who:
        assert (t.slots("B"), t.slots("C")) == before
    t.until(lambda: t.fight.round == 2)
    assert tuple(who.split(",")) in [lane.members for lane in t.fight.lanes.values()]


@pytest.mark.parametrize("system", ["d20", "5e", "2e", "osric", "bx"])
@pytest.mark.parametrize("steps", range(5))
def test_whenever_a_group_is_made_each_member_acts_once_a_round(t, steps):
    t.do("4 zog; start" + "; next" * steps)
    acted = Counter(s.lane for s in t.fight.slots.values() if s.status in ("done", "now"))
    t.do("group z1,z2,z4")
    if t.fight.current:
        acted |= Counter(t.fight.current_lane.members)
    once = dict.fromkeys(["z1", "z2", "z3", "z4"], 1)
    assert acted + turns_in(t, 1) == once
    assert len(t.fight.lanes) == 2


def test_a_group_waits_for_a_spell_and_can_be_called_off(t):
    in_order(t, "A", "B").do("cast b web!")
    assert "begins next round" in t.do("group a,b")
    assert "web" in t.slots("B", "action", status="due")
    t.do("ungroup b; round; round")
    assert len(t.fight.lanes) == 2


@pytest.fixture
def tied(t):
    t.do("add A hp=5 sdiw=20 speed=8; add B hp=5 sdiw=20 speed=8; add C hp=5 sdiw=20 speed=8")
    t.do(f"roll a 7; roll b 7; roll c {3 if t.fight.system == 'd20' else 10}; start; next")
    return t


def test_a_holder_who_drops_on_the_count_where_it_held_may_still_act(tied):
    tied.do("hold; a -9; act a")
    assert tied.turn[0] == "A"


def test_that_action_lapses_when_the_count_moves_on(tied):
    assert "A's held action lapses" in tied.do("hold; a -9; next")
    assert "not holding" in tied.refusal("act a")


# Effects


@pytest.mark.parametrize("order", ["10; effect zog blinded 1", "1; effect zog blinded 10"])
def test_the_longer_of_two_like_effects_stands(t, order):
    in_order(t, "Zog").do(f"effect zog blinded {order}")
    assert t.do("look zog").count("blinded") == 1
    t.until(lambda: t.fight.round >= 9)
    assert t.who("zog")["effects"] == ["blinded"]
    t.until(lambda: t.fight.round >= 12)
    assert not t.who("zog")["effects"]


def test_each_caster_holds_up_its_own_effect(t):
    t.do("pc Ann; pc Bo; add Zog; effect zog held by=ann; effect zog held by=bo")
    assert t.who("zog")["effects"] == ["held"]
    assert "still held" in t.do("break bo")
    assert "while Ann concentrates" in t.do("look zog")
    assert "held ends" in t.do("break ann")


def test_an_effect_that_is_renewed_does_not_deal_its_damage_twice(t):
    in_order(t, "A").do("effect a burning 1 damage=1; effect a burning 2 damage=1")
    t.until(lambda: not t.who("a")["effects"])
    assert t.who("a")["hp"] == 8


@pytest.mark.parametrize("system", ["5e", "d20"])
@pytest.mark.parametrize("dex", [10, 11])  # level, or parted by the score
@pytest.mark.parametrize(("turn", "victim"), [("Bo", "zog"), ("Zog", "bo"), ("Cy", "zog")])
@pytest.mark.parametrize("rounds", [1, 2])
def test_in_a_fixed_order_n_rounds_cost_n_turns(t, dex, turn, victim, rounds):
    t.do(f"add Zog dex={dex}; add Bo dex=10; add Cy; roll zog,bo 12; roll cy 3; start")
    t.until_turn(turn)
    t.do(f"{victim} stun {rounds}")
    t.until(lambda: t.fight.round == 6)
    assert len(t.slots(victim.title(), status="done")) == 5 - rounds


@pytest.mark.parametrize("fate", ["kill mia", "mia -10", "mia asleep"])
@pytest.mark.parametrize("line", ["effect zog held by=mia", "mia concentrating"])
def test_nobody_concentrates_who_cannot(t, fate, line):
    t.do(f"pc Mia hp=9; add Zog; {fate}")
    assert "cannot concentrate" in t.refusal(line)


# Prep


@pytest.fixture(params=["typed", "from a file"])
def prepared(request, new, open_file, system, tmp_path):
    if request.param == "typed":
        return new(
            system, "add Joe side=ally weapon=mace; add Wolf arrives=2; add Spy hidden=yes; add Imp"
        )
    rows = (
        'name="Joe", side="ally", weapon="mace"',
        'name="Wolf", arrives=2',
        'name="Spy", hidden=true',
        'name="Imp"',
    )
    (tmp_path / "e.toml").write_text(
        "combatant = [" + ", ".join(f"{{{row}}}" for row in rows) + "]"
    )
    return open_file(tmp_path / "e.toml", system)


@pytest.mark.parametrize("again", ["restart", "write copy; open copy"])
@pytest.mark.parametrize("hidden", ["hide imp; start", "start; hide imp"])
def test_prep_is_as_it_was_and_the_hidden_stay_hidden(prepared, again, hidden):
    t = prepared
    t.do(f"{hidden}; round; reveal spy; use joe dagger")
    assert len(players.project(t.fight).lanes) == 3
    t.do(again)
    assert [lane.name for lane in players.project(t.fight).lanes.values()] == ["Joe"]
    assert t.figures("wolf", "arrives") + t.figures("joe", "weapon") == (2, "mace")


def test_a_change_of_system_treats_all_typed_acs_alike_and_says_how(new):
    t = new("2e", "pc Joe ac=2; add orc ac=5; add goblin")
    t.interpreter.run("Bats (2): AC 7; HD 1")
    said = t.do("system 5e")
    assert [each["ac"] for each in t.state["combatants"]] == [2, 5, 14, 13, 13]
    assert "Joe, Orc: the AC that you typed is kept, and now read as ascending" in said
    assert "Goblin, Bat 1-2: the AC that was looked up is turned to ascending" in said


def test_a_change_of_like_is_taken_in(open_file, tmp_path):
    path = tmp_path / "e.toml"
    path.write_text('combatant = [{name = "Zog", like = "goblin", hp = 20}]')
    t = open_file(path)
    t.do("zog -3")
    path.write_text(path.read_text().replace("goblin", "troll"))
    t.do("reload")
    t.do("add troll")
    keys = ("ac", "damage", "size", "xp", "weapon", "hit")
    assert (t.figures("zog", *keys), t.who("zog")["hp"]) == (t.figures("troll", *keys), 17)
    assert "Nothing more" in t.do("reload")
