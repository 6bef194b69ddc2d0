"""Totals, as players call them."""

import pytest


@pytest.mark.parametrize("system", ["segments", "d20", "sdiw", "5e", "2e"])
@pytest.mark.parametrize(
    "line", ["joe =7 mia =6", "roll joe =7; mia = 6", "=7 =6", "option totals on; 7 6"]
)
def test_a_total_stands_in_for_the_die(t, line):
    t.do(f"pc Joe dex=16 sdiw=14 weapon=dagger; pc Mia sdiw=14 weapon=dagger; {line}")
    assert (t.slots("Joe")[0], t.slots("Mia")[0]) == (7, 6)


@pytest.mark.parametrize("system", ["d20", "5e"])
@pytest.mark.parametrize(("typed", "total"), [("27", 27), ("=3", 3), ("=0", 0), ("20", 23)])
def test_under_a_d20_any_total_will_do_and_stands(t, typed, total):
    t.do(f"pc Joe dex=16; joe {typed}; start; round")
    assert t.slots("Joe") == [total, total]


@pytest.mark.parametrize("system", ["segments", "sdiw", "2e"])
def test_a_total_that_no_face_gives_is_refused(t):
    t.do("pc Joe sdiw=14 weapon=dagger")
    assert "gives Joe 40" in t.refusal("joe =40")


def test_totals_are_remembered(new):
    new("d20", "option totals on")
    assert new("d20", "pc Joe dex=16; 12").slots("Joe") == [12]


@pytest.mark.parametrize("prefix", ["@=", "option totals on; @", "attack kit zog ="])
@pytest.mark.parametrize(("total", "hits"), [(14, False), (15, True), (20, True)])
def test_an_attack_can_be_called_as_a_total(new, prefix, total, hits):
    t = new("d20", "pc Kit hit=7 weapon=dagger; add Zog ac=15; zog -0; zog fled; start; 9; next")
    assert t.rolled(f"{prefix}{total}")[0]["hit"] == hits
    assert "critical" not in t.do("log")


def test_new_fights_follow_the_totals_option_through_undo_and_redo(t, new):
    t.do("checkpoint plain")
    on = ["totals"]
    for line, options in (("option totals on", on), ("undo", []), ("redo", on), ("load plain", [])):
        t.do(line)
        assert list(new().state["options"]) == options
