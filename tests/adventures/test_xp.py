"""XP over several fights."""

import pytest

PARTY = "pc Al hp=9; pc Bo hp=9; ally Hob hp=5"


def fight_for(points):
    return f"add Zog hp=1 xp={points}; kill zog; end"


def xp(t, line="xp"):
    reply = t.interpreter.run(line)
    assert reply.ok, reply.message
    return reply.data["xp"]


@pytest.mark.parametrize(
    ("system", "each", "ally"), [("segments", 120, 60), ("sdiw", 120, 60), ("d20", 100, 100)]
)
def test_fights_and_treasure_add_up_until_the_award(new, system, each, ally):
    t = new(system, f"{PARTY}; {fight_for(101)}; new; {fight_for(99)}; xp +100 the idol")
    expected = {"total": 300, "shares": {"Al": each, "Bo": each, "Hob": ally}}
    assert xp(t) == xp(t, "xp award") == expected
    t.do(f"new; {fight_for(5)}")
    assert xp(t)["total"] == 5


def test_undo_takes_back_an_end_an_addition_and_an_award(new):
    t = new(script=f"{PARTY}; {fight_for(100)}; xp +50; xp award")
    totals = []
    for _ in range(3):
        t.do("undo")
        totals.append(xp(t)["total"])
    t.do("new")
    assert [*totals, xp(t)["total"]] == [150, 100, 0, 0]


def test_a_fight_that_is_played_again_counts_once(new):
    t = new(script=f"{PARTY}; {fight_for(100)}; restart; kill zog; end; new")
    assert xp(t)["total"] == 100


def test_each_fight_is_shared_by_those_who_came_through_it(new):
    t = new(script=f"pc Al hp=9; {fight_for(100)}; new")
    t.do(f"pc Bo hp=9; pc Cy hp=9; kill cy; {fight_for(50)}")
    assert xp(t)["shares"] == {"Al": 125, "Bo": 25}


def test_another_party_has_its_own(new):
    new(script=f"{PARTY}; {fight_for(100)}").close()
    assert xp(new(script=f"pc Zed hp=9; {fight_for(7)}"))["total"] == 7


def test_a_foe_with_no_xp_is_named(new):
    assert "not known for Zog" in new(script="pc Al; add Zog hp=1; kill zog; end").do("xp")


@pytest.mark.parametrize("line", ["xp award", "xp lots", "xp +0"])
def test_what_is_refused(new, line):
    assert new(script=PARTY).refusal(line)


def test_a_rest_does_not_take_back_the_xp_of_a_foe_that_was_turned(new, system):
    t = new(system, "pc Joe hp=9 sdiw=9; add Zog hp=5 xp=70; start; effect zog turned 3; end")
    t.do("rest 8 hours")
    assert t.interpreter.run("xp").data["xp"]["total"] == 70


def test_the_party_stops_fleeing_as_the_fight_ends(new, system):
    t = new(system, "pc Joe hp=9 sdiw=9; add Zog hp=5; start; pcs flee; end")
    assert t.who("joe")["effects"] == []
