"""Surprise, by each edition."""

import pytest

from tests.table import in_order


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


SURPRISE = "pc Mia class=mage level=7 hp=20; pc Bran class=cleric hp=30; add Zog; surprise foes 2"


@pytest.mark.parametrize("start", ["state", "start"])
@pytest.mark.parametrize(("spell", "lands"), [("magic missile", 1), ("web", 2), ("fireball", 2)])
def test_the_odds_know_of_the_free_segments(new, start, spell, lands):
    t = new("osric", f"{SURPRISE}; {start}")
    (odds,) = t.rolled(f"odds mia {spell}", "odds")
    assert odds["lands"] == [{"round": 1, "at": lands, "chance": "1"}]
    assert odds["first"] == ("2/3" if spell == "fireball" else "1")


def test_a_preview_knows_of_the_free_segments(new):
    assert new("osric", SURPRISE).preview("cast mia web").endswith("Lands at surprise segment 2")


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


@pytest.mark.parametrize("system", ["d20", "sdiw"])
def test_the_surprised_lose_round_one(t):
    in_order(t, "A", "B").do("surprise a; round")
    assert set(t.slots("A", "round")) == {2}
