"""Playing from room to room."""

import os

import pytest

from rules.queries import players
from saves import folders
from saves.live import catalog, opening
from saves.live.following import Follower
from tests.table import SYSTEMS, Table

MILL = (folders.EXAMPLES / "dungeon.md").read_text(encoding="utf-8")
PARTY = (
    "pc Al, fighter 3, hp 20, ac 4, sdiw 14, mace; "
    "pc Bo, cleric 3, hp 15, sdiw 9, spells cure light wounds"
)


@pytest.fixture(params=SYSTEMS)
def t(request, adventure):
    t = adventure(MILL, request.param)
    t.do(PARTY)
    return t


def foes(t):
    return [(c["name"], c["hp"]) for c in t.state["combatants"] if c["side"] == "foe"]


def listed(t, key):
    return next(each for each in t.interpreter.run("rooms").data["rooms"] if each["key"] == key)


def edit(path, old, new):
    modified = path.stat().st_mtime
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    os.utime(path, (modified + 5, modified + 5))


def test_the_list_of_rooms(t):
    assert listed(t, "3") == {
        "key": "3",
        "title": "Loft",
        "creatures": [{"name": "Snag, goblin chief", "count": 1}, {"name": "goblin", "count": 2}],
        "cleared": False,
    }
    assert listed(t, "5")["creatures"] == [{"name": "giant rat", "count": None}]


def test_the_preview_has_the_text_and_the_creatures(t):
    before = t.fight
    preview = t.preview("room yard")
    assert "Mud, nettles" in preview
    assert "2 Wolf (assumed)" in preview
    assert t.fight is before


def test_wounds_and_spells_go_on_to_the_next_room(t):
    t.do("room 2; start; r; al -12; kill foes; end; bo casts cure light wounds on al")
    healed = t.who("al")["hp"]
    t.do("room 6")
    assert (t.who("al")["hp"], t.who("bo")["uses"]["cure light wounds"]) == (healed, 0)
    assert 8 < healed < 20
    assert (foes(t), t.state["round"], listed(t, "2")["cleared"]) == (
        [("Drowned Miller", 16)],
        0,
        True,
    )


def test_a_room_that_was_fled_has_its_survivors(t):
    t.do("room 2; start; r; g1 -9; g2 -1; g3 flees; room 1")
    assert listed(t, "2")["creatures"] == [{"name": "Goblin", "count": 2}]
    t.do("room 2")
    assert foes(t) == [("Goblin 2", 3), ("Goblin 4", 2)]
    t.do("restart")
    assert [hp for _, hp in foes(t)] == [5, 4, 4, 2]


def test_going_to_a_room_is_one_step(t):
    t.do("room 2; start; r; g1 -2")
    before = t.fight
    t.do("room 3; undo")
    assert t.fight == before


def test_another_room_joins_the_fight(t):
    t.do("room 3; start; r; g1 -1; room 2; start; r; room 3 joins")
    assert len({name for name, _ in foes(t)}) == 7
    assert listed(t, "3")["creatures"] == []
    assert "Nobody is in" in t.refusal("room 3 joins")
    t.do("undo")
    assert len(listed(t, "3")["creatures"]) == 2


def test_what_is_assumed_is_easy_to_strike_out(t):
    assert "remove w1-2 strikes that out" in t.do("room 1")
    assert "assumed" in t.do("look w1")
    t.do("remove w1-2")
    assert foes(t) == []


def test_looking_leaves_no_file_and_nothing_to_remember(t, home):
    t.do("room 1; room 2; room 5; room 2")
    t.close()
    assert [each.progress for each in catalog.recent()] == ["adventure"]
    assert (len(list(home.glob("saves/*.toml"))), t.fight.rooms) == (1, {})


def test_a_rolled_number_is_the_same_at_each_look(t):
    t.do("room 5")
    many = len(foes(t))
    t.do("room 1; room 5")
    assert 3 <= many == len(foes(t)) <= 6


def test_next_week_the_party_is_in_the_same_place(t, adventure):
    t.do("room 2; start; r; al -3; kill foes; end")
    state = t.state
    t.close()
    assert catalog.last_fight() == t.path
    again = adventure(system=None)
    assert (again.path, again.state, listed(again, "2")["cleared"]) == (t.path, state, True)


def test_an_edit_shows_in_rooms_that_are_not_begun(t, tmp_path):
    t.do("room 2; start; r")
    edit(tmp_path / "caves.md", "Two wolves", "Three wolves")
    t.do("room 1")
    assert len(foes(t)) == 3
    edit(tmp_path / "caves.md", "Three wolves", "Five wolves")
    edit(tmp_path / "caves.md", "Goblins (4): ", "Goblins (9): ")
    assert "this room follows it" in t.do("state")
    assert len(foes(t)) == 5
    t.do("room 2")
    assert len(foes(t)) == 4


def test_the_text_can_be_read_in_a_fight_and_never_reaches_the_players(t):
    t.do("room 6; start; r")
    assert "silver heron" in t.do("room")
    assert t.state["round"] == 1
    shown = repr(players.project(t.fight)).casefold()
    assert not any(secret in shown for secret in ("heron", "shrine", "paraly"))


def test_showing_one_room_early_does_not_show_the_next(t):
    t.do("room 1; show")
    follower = Follower(None)
    t.session.opened.saver.flush()
    assert follower.changed() and follower.view
    t.do("room 6")
    t.session.opened.saver.flush()
    assert follower.changed() and follower.view is None


def test_restart_has_the_party_as_it_came_in(t):
    t.do("room 2; start; r; al -3; room 6; start; r; al -5; restart")
    assert (t.who("al")["hp"], t.state["round"]) == (17, 0)
    t.do("new")
    assert t.who("al")["hp"] == 17


def test_a_fight_with_wanderers_goes_on_into_the_adventure(t, tmp_path):
    t.do("room 2; start; r; al -3; kill foes; end; new; add orc; start; r; al -4; end")
    t.do(f"open {tmp_path / 'caves.md'}; room 6")
    assert t.who("al")["hp"] == 13


def test_it_is_played_under_the_partys_system(new, adventure):
    before = new("sdiw", f"{PARTY}; add orc; start; r; al -3; end")
    before.close()
    t = adventure(MILL, system=None)
    assert (t.fight.system, t.who("al")["hp"]) == ("sdiw", 17)


def test_a_party_that_was_only_typed_comes_along(new, tmp_path):
    (tmp_path / "mill.md").write_text(MILL, encoding="utf-8")
    t = new("d20", f"{PARTY}; open mill.md; room 2")
    assert (t.fight.system, t.who("al")["hp"], t.who("g1")["ac"]) == ("d20", 20, 14)


def test_a_key_that_levels_repeat_is_asked_about(adventure):
    level = "# Level {}\n## 1. Stairs\n{}\n## 2. Hall\nDust.\n"
    t = adventure(level.format(1, "An ogre waits.") + level.format(2, "A troll waits."))
    assert "room 1 level 1 (Stairs) or room 1 level 2 (Stairs)" in t.refusal("room 1")
    t.do("room 1 level 2")
    assert foes(t)[0][0] == "Troll"
    t.do("room 1 #1")
    assert foes(t)[0][0] == "Ogre"
    assert "no room" in t.refusal("room 9")


def test_a_rooms_wolf_is_not_the_partys(adventure):
    t = adventure("## 1. Den\nA wolf sleeps here.")
    t.do("ally Wolf hp=30; room 1")
    assert [c["side"] for c in t.state["combatants"]] == ["ally", "foe"]


def test_the_rooms_can_be_filled_again(t):
    t.do("room 2; kill foes; room 4; rooms afresh; room 2")
    assert len(foes(t)) == 4


def test_with_no_adventure_it_says_how_to_open_one(new):
    assert "No adventure is open" in new().refusal("room 3")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_demo_has_a_party_and_every_room_can_be_played(tables, system):
    t = Table(opening.open_path(opening.DEMO_ADVENTURE, system))
    tables.append(t)
    for key in "123456":
        t.do(f"room {key}; start; r; next!")
    assert sum(c["side"] == "pc" for c in t.state["combatants"]) > 2


def test_a_monster_that_is_added_is_the_adventures_own(t):
    t.do("room 4; add drowned miller; add goblin")
    assert (t.who("dro")["hp"], t.who("goblin")["xp"]) == (16, 15)


@pytest.fixture
def mill(tables, system):
    tables.append(t := Table(opening.open_path(opening.DEMO_ADVENTURE, system, seed=1), True))
    return t


@pytest.mark.parametrize("secret", ["hide snag", "set snag arrives=later; start"])
def test_a_secret_foe_is_still_one_when_the_party_comes_back(mill, secret):
    mill.do(f"room 3; {secret}; room 4; room 3; start")
    assert not any("Snag" in lane.name for lane in players.project(mill.fight).lanes.values())


def test_the_dead_who_are_removed_stay_dead_and_count_for_xp(mill):
    mill.do("room 2; kill foes; remove dead; room 4; room 2")
    assert {each["side"] for each in mill.state["combatants"]} == {"pc"}
    assert mill.interpreter.run("xp").data["xp"]["total"] == 60


def test_a_pc_who_is_renamed_keeps_one_share(mill):
    mill.do("room 2; kill foes; end; room 3; rename joe Joseph; kill foes; end")
    shares = mill.interpreter.run("xp").data["xp"]["shares"]
    assert "Joe" not in shares
    assert shares["Joseph"] == shares["Mia"]
