"""Events, such as a lair action."""

import pytest

from rules.queries import players
from tests.table import EVERY_SYSTEM


def test_an_event_that_burns_does_not_stop_the_fight(new):
    t = new("d20", "add Zog; event Tide at 5; effect tide burning damage=1; start; round; round")
    assert t.state["round"] == 3


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_an_event_has_its_count_in_each_round_and_no_side(t):
    t.do("pc Joe sdiw=12; add Zog; event Rising tide at 4; start")
    t.until(lambda: t.fight.round == 4)
    counts = [4, 14, 24] if t.fight.system == "segments" else [4, 4, 4]
    assert t.slots("Rising tide", status="done") == counts
    assert "The foes are down" in t.do("kill foes")
    assert "tide" not in repr(players.project(t.fight))


def test_an_event_takes_no_effect_that_a_save_ends(t):
    t.do("event Lair at 5")
    assert "makes no saves" in t.refusal("effect lair poisoned save poison")
