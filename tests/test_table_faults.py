"""What goes wrong at the table in other trackers, in each system where it could."""

import pytest

from tests.table import in_order


def names_due(t):
    return [s["name"] for s in t.state["timeline"] if s["status"] == "due"]


@pytest.mark.parametrize("line", ["remove a", "a -99"])
def test_losing_someone_earlier_leaves_the_turn_and_skips_nobody(t, line):
    in_order(t, "A", "B", "C").do(f"next; next; {line}")
    assert t.turn[0] == "B"
    t.do("next")
    assert t.turn[0] == "C"


def test_removing_the_active_one_passes_to_whoever_would_have_followed(t):
    in_order(t, "A", "B", "C").do("next; remove a; next")
    assert t.turn[0] == "B"


def test_removing_the_active_one_when_it_is_last(t):
    in_order(t, "A", "B", "C").do("next; next; next; next")
    expected = t.turn
    t.do("undo; remove c; next")
    assert t.turn == expected


def test_a_newcomer_gets_a_roll_and_changes_nobody_elses(t):
    in_order(t, "A", "B", "C").do("next")
    before = t.state["timeline"]
    t.do("pc New sdiw=12")
    assert t.owed == ["New"]
    t.do("9")
    assert [slot for slot in t.state["timeline"] if slot["name"] != "New"] == before


def test_rolls_typed_before_start_stand(t):
    t.do("pc A sdiw=12; add B; roll a 7; roll b 8")
    before = t.state["timeline"]
    t.do("start")
    assert (t.state["timeline"], t.owed) == (before, [])


def test_three_who_tie_each_get_a_step_marked_simultaneous(t):
    t.do("3 orc; roll o1-3 6; start")
    for number in (1, 2, 3):
        assert "simultaneous" in t.do("next")
        assert t.turn[0] == f"Orc {number}"


def test_who_drops_on_a_count_still_acts_on_it_and_no_more(t):
    t.do("2 orc hp=3; roll o1-2 6; start; next; o2 -9; next")
    assert t.turn[0] == "Orc 2"
    t.do("round; round")
    assert t.slots("Orc 2", "status") == ["done"]


def test_the_dead_get_no_slot_in_later_rounds(t):
    in_order(t, "A", "B").do("b -99; round; round")
    assert t.slots("B") == []


def test_a_number_is_never_used_again_even_after_a_save(t, open_file):
    t.do("3 kobold; remove k2; remove k3")
    t.close()
    t = open_file(t.path)
    t.do("add kobold")
    assert [(c["name"], c["handle"]) for c in t.state["combatants"]] == [
        ("Kobold 1", "k1"),
        ("Kobold 4", "k4"),
    ]


def test_a_name_of_its_own_gets_no_number(t):
    t.do("add Zog; add Zog")
    assert [each["name"] for each in t.state["combatants"]] == ["Zog", "Zog 2"]


def test_an_effect_put_on_late_lasts_to_the_same_count_of_the_next_round(t):
    in_order(t, "A", "B", "C").do("next; next; next; effect a blessed 1")
    system, (round_, tick) = t.fight.system, t.fight.now
    ends = (round_ + 1, tick + 10 * (system == "segments"))
    while t.fight.now < ends:
        assert t.who("a")["effects"] == ["blessed"]
        t.do("next")
    assert t.who("a")["effects"] == []


def test_until_the_end_of_a_turn_follows_the_turn_wherever_it_is_rolled(t):
    in_order(t, "Mia", "B").do("next; next; effect b marked until mia ends")
    t.until_turn("Mia")
    assert t.who("b")["effects"] == ["marked"]
    t.do("next")
    assert t.who("b")["effects"] == []


def test_until_the_end_of_a_turn_waits_for_a_held_action(t):
    in_order(t, "Mia", "B", "C").do("effect b marked until mia ends; next; hold; act mia")
    assert t.who("b")["effects"] == ["marked"]
    t.do("next")
    assert t.who("b")["effects"] == []


@pytest.mark.parametrize("fate", ["mia -99", "remove mia", "mia stun 3"])
def test_until_a_turn_that_never_comes_ends_when_it_would_have(t, fate):
    in_order(t, "A", "Mia", "C").do(f"effect a marked until mia ends; {fate}; next")
    assert t.who("a")["effects"] == ["marked"]
    t.do("next")
    assert (t.turn[0], t.who("a")["effects"]) == ("C", [])


def test_undo_brings_back_an_effect_and_the_dead(t):
    in_order(t, "A", "B").do("effect a blessed 1; effect b cursed 5")
    t.until(lambda: not t.who("a")["effects"])
    t.do("undo")
    before = t.fight
    assert t.who("a")["effects"] == ["blessed"]
    t.do("next; b -99; undo; undo")
    assert t.fight == before


@pytest.mark.parametrize("system", ["d20", "sdiw"])
def test_holders_are_named_before_the_round_ends(t):
    said = in_order(t, "A", "B", "C").do("next; hold; hold")
    assert "still holding: A and B" in said


def test_opening_another_encounter_leaves_the_paused_fight_untouched(t, tmp_path):
    (tmp_path / "prep.toml").write_text('[[combatant]]\nname = "Ogre"')
    in_order(t, "A", "B").do("next; a -3")
    paused, path = t.fight, t.path
    t.do(f"open prep.toml; start; open {path}")
    assert t.fight == paused
    assert "A takes 3" in t.do("undo")


def test_after_end_the_party_comes_along_with_its_wounds(t, tmp_path):
    (tmp_path / "next.toml").write_text(
        f'system = "{t.fight.system}"\n'
        'combatant = [{name = "Zog"}, {name = "Joe", side = "pc", hp = 40, ac = 1}]'
    )
    t.do("pc Joe hp=40; pc Mia hp=9; add Orc; start; joe -9; joe curse; mia bless 20; end")
    t.do("open next.toml")
    assert [(c["name"], c["hp"], c["ac"], c["effects"]) for c in t.state["combatants"]] == [
        ("Joe", 31, 1, ["cursed"]),
        ("Mia", 9, None, ["blessed"]),
        ("Zog", None, None, []),
    ]
    assert "blessed 20r" in t.do("look mia")
    t.do("rest")
    assert (t.who("joe")["hp"], t.who("mia")["effects"]) == (40, [])


def test_tapping_enter_stops_at_a_players_die_and_rolls_nothing(t):
    t.do("pc Joe sdiw=12; 3 orc")
    for _ in range(10):
        t.interpreter.run("")
    assert (t.state["round"], t.owed, t.slots("Joe")) == (1, ["Joe"], [])


def test_a_stray_key_after_undo_round_loses_nothing(t):
    in_order(t, "A", "B").do("next; a -3")
    tip = t.fight
    t.do("undo round")
    assert "load undone-1" in t.interpreter.run("").message
    t.do("load undone-1")
    assert t.fight == tip


@pytest.mark.parametrize("slip", ["end", "restart", "remove all"])
def test_one_undo_brings_back_a_fight_ended_or_cleared(t, slip):
    in_order(t, "A", "B").do("next; a -3")
    before = t.fight
    t.do(f"{slip}; undo")
    assert t.fight == before


def test_reinforcements_wait_for_their_round_or_the_word(t):
    in_order(t, "A").do("add Wolf arrives=3 sdiw=20; add Bear arrives=later; damage foes 1")
    assert t.who("wolf")["taken"] == 0
    while t.state["round"] < 3:
        assert t.slots("Wolf") == []
        t.do("next")
    assert t.slots("Wolf")
    assert "Bear" not in names_due(t)
    t.do("arrive bear; round")
    assert t.slots("Bear")


def test_the_log_is_enough_to_rebuild_the_fight(t):
    t.do("pc Joe hp=20 sdiw=12 dex=14; add Orc hp=1d8 weapon=spear; start; 5; next; joe -1d4")
    t.do("orc stun 2; set joe ac=3")
    log, hp = t.do("log"), t.who("joe")["hp"]
    for fact in (
        "hp=20 sdiw=12 dex=14", "weapon=spear", "Orc's HP, 1d8: [", "Round 1", "Joe: ", "Orc: ",
        f"{t.turn[0]} on {t.turn[1]}", f"20 -> {hp}", "stunned for 2 rounds", "ac = 3",
    ):  # fmt: skip
        assert fact in log
