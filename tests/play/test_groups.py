"""Groups: forming, changing side, and who in one acts."""

from collections import Counter

import pytest

from tests.table import EVERY_SYSTEM, in_order


def turns_in(t, round_):
    """Play to the end of a round, and count the slots of each handle in it."""
    taken = Counter()
    while t.fight.round <= round_:
        t.do("roll" if t.owed else "next")
        slot = t.fight.current
        if slot and slot.round == round_:
            taken.update((handle, slot.id) for handle in t.fight.current_lane.members)
    return Counter(handle for handle, _ in taken)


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


GROUP = "pc Ann hp=9 dc=11 level=1 sdiw=9; pc Ilya hp=9 dc=17 level=5 sdiw=9 uses=fireball 1"


@pytest.mark.parametrize("system", ["segments", "d20", "sdiw", "5e"])
def test_the_member_of_a_group_who_is_named_is_the_caster(t):
    t.do(f"{GROUP}; add Ogre hp=99 sdiw=9; group pcs; ilya casts fireball on ogre; start; ann -1")
    t.until(lambda: t.turn and t.state["turn"]["kind"] == "spell")
    t.until(lambda: not t.owed)
    assert ("DC 17" if t.session.system.edition.has_dcs else "5d6 fire") in t.do("enter")
    assert t.who("ilya")["uses"] == {"fireball": 0}


def test_a_members_spell_is_named_for_that_member(t):
    t.do(f"{GROUP}; add Ogre sdiw=9; group pcs; ilya casts fireball; start; r")
    assert t.do("interrupt ilya").startswith("Ilya's fireball is interrupted")
    assert t.do("keep ilya").startswith("Ilya keeps fireball")


@pytest.mark.parametrize(
    ("line", "casters"), [("ilya -20", []), ("remove ilya", []), ("ungroup ilya", ["Ilya"])]
)
def test_a_members_spell_does_not_pass_to_the_others(t, line, casters):
    t.do(f"{GROUP}; add Ogre sdiw=9; group pcs; ilya casts fireball; start; r; {line}")
    due = [slot for slot in t.state["timeline"] if slot["status"] == "due"]
    assert [slot["name"] for slot in due if slot["kind"] == "spell"] == casters


def test_a_group_has_one_die_and_one_step_and_each_its_own_hp(t):
    t.do("4 orc hp=5 group=yes sdiw=5; start; next")
    assert t.turn[0] == "Orc 1-4"
    assert t.fight.rolls == 1 + (t.fight.system == "segments")
    t.do("o1 -9; o2 -2; o3 stun; round; round")
    assert [each["hp"] for each in t.state["combatants"]] == [-4, 3, 5, 5]
    assert len(t.slots("Orc 1-4")) > 1


def test_grouping_and_ungrouping_mid_round_skip_nobody(t):
    in_order(t, "A", "B", "C", "D").do("next; group b,c; next")
    assert t.turn[0] == "B, C"
    t.do("undo; ungroup c; next; next")
    assert t.turn[0] == "C"
