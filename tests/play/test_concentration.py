"""Concentration, and the checks for it."""

import pytest

from rules.queries.owed import throws_for


def test_each_caster_holds_up_its_own_effect(t):
    t.do("pc Ann; pc Bo; add Zog; effect zog held by=ann; effect zog held by=bo")
    assert t.who("zog")["effects"] == ["held"]
    assert "still held" in t.do("break bo")
    assert "while Ann concentrates" in t.do("look zog")
    assert "held ends" in t.do("break ann")


@pytest.mark.parametrize("fate", ["kill mia", "mia -10", "mia asleep"])
@pytest.mark.parametrize("line", ["effect zog held by=mia", "mia concentrating"])
def test_nobody_concentrates_who_cannot(t, fate, line):
    t.do(f"pc Mia hp=9; add Zog; {fate}")
    assert "cannot concentrate" in t.refusal(line)


@pytest.mark.parametrize("system", ["5e", "d20"])
def test_concentration_stops_at_dc_30(new, system):
    assert "DC 30" in new(system, "pc Mia hp=99; mia concentrating").do("mia -80")


def test_each_hit_on_a_concentrating_caster_is_its_own_check(t):
    t.do("pc Mia hp=90; add Zog; effect zog held 9 by=mia; mia -4; mia -30")
    assert "DC 15" in t.do("mia passes")
    assert "keeps concentration" in t.do("mia passes")
    t.do("mia -4; mia -4; mia fails")
    assert not throws_for(t.fight, "concentration")


@pytest.mark.parametrize(
    ("answer", "keeps"), [("joe fails", False), ("joe 14", True), ("joe 3", False)]
)
def test_a_concentration_check_takes_an_answer(t, answer, keeps):
    t.do(f"pc Joe hp=30 sdiw=12; start; 5; joe concentrating; joe -4; {answer}")
    assert bool(t.who("joe")["effects"]) == keeps


def test_effects_count_on_a_concentration_check(new):
    t = new("d20", "pc Mia hp=90; start; 2; mia concentrating; mia exhausted 3; mia -4")
    assert "needing 16" in t.do("mia 10")
    assert t.who("mia")["effects"] == ["exhausted"]
