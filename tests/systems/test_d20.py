import pytest


def test_the_total_is_the_die_with_dex_wis_and_any_bonus(new):
    t = new("d20", "pc A dex=17 wis=9 init=2; pc B")
    assert t.do("11 7") == "A: 11 + 3 Dex - 1 Wis + 2 init = 15\nB: 7 as rolled"


def test_the_roll_stands_unless_reroll_is_on(new):
    t = new("d20", "pc A; 12; start; next; next")
    assert (t.state["round"], t.turn, t.owed) == (2, ("A", 12), [])
    t.do("option reroll on; next")
    assert (t.state["round"], t.turn, t.owed) == (3, None, ["A"])


@pytest.mark.parametrize(
    ("size", "action", "modifier"),
    [
        ("medium", "dagger", 0),
        ("medium", "cudgel weight=4", -1),
        ("medium", "cudgel weight=6", -1),
        ("medium", "cudgel weight=3.9", 0),
        ("medium", "cudgel weight=6.1", -2),
        ("medium", "long sword plus=2", 1),
        ("small", "dagger", 2),
        ("small", "move and dagger", 0),
        ("large", "maul weight=16", -4),
        ("colossal", "bite", -8),
        ("colossal", "natural", -8),
        ("small", "cast fireball", -3),
        ("small", "cast zap level=3 plus=1", -2),
        ("fine", "fist", 8),
        ("large", "long sword", -3),
        ("small", "cudgel weight=2", 1),
        ("small", "light crossbow", -1),
        ("small", "long bow", 2),
        ("huge", "other", 0),
    ],
)
def test_speed_modifiers(new, size, action, modifier):
    t = new("d20", f"option speed on; pc A size={size}; use a {action}; 10")
    assert t.slots("A") == [10 + modifier]


def test_a_pc_may_change_only_to_an_action_that_is_no_slower(new):
    t = new("d20", "option speed on; pc A weapon=spear; start; 10; use a dagger; use a long sword")
    assert t.slots("A", "at", "action") == [(9, "long sword")]
    refusal = t.refusal("cast a fireball")
    assert "modifier -1" in refusal
    assert "modifier -3" in refusal
    assert "Overruled" in t.do("cast a fireball!")
    assert t.slots("A", "at", "kind") == [(7, "spell")]


def test_a_foe_declares_freely_until_the_first_slot(new):
    t = new("d20", "option speed on; add A; add B; start; roll a 10; roll b 20; cast a web")
    assert t.slots("A") == [8]
    t.do("next")
    assert "slower" in t.refusal("cast a fireball")


def test_overruling_on_ones_own_turn_passes_the_turn_on(new):
    t = new("d20", "option speed on; pc A; pc B; start; 10 9; next; cast a fireball!")
    assert (t.turn, t.slots("A", "at", "status")) == (("B", 9), [(7, "due")])


def test_a_tiebreak_orders_the_tied_and_stands_while_their_totals_do(new):
    t = new("d20", "pc A; pc B; pc C; pc D; 10 10 10 15; start; tiebreak")
    assert t.owed == ["A", "B", "C"]
    assert "Tied again: A, C" in t.do("8 3 8")
    assert t.owed == ["A", "C"]
    t.do("1 2; round")
    assert [slot["name"] for slot in t.state["timeline"]] == list("DCABDCAB")
    assert "simultaneous" not in t.do("next; next; next")


def test_a_tiebreak_on_the_tied_turn_hands_it_to_the_winner(new):
    t = new("d20", "pc A; pc B; 10 10; start; next; tiebreak; 2 19")
    assert (t.turn, t.slots("A", "status")) == (("B", 10), ["due"])


def test_foes_break_their_own_ties(new):
    t = new("d20", "2 orc; roll o1-2 10; start")
    assert "Order: Orc" in t.do("tiebreak")
    assert "no such tie" in t.refusal("tiebreak")


def test_holding_is_for_this_round_only(new):
    t = new("d20", "pc A; pc B; pc C; 15 10 5; start; next; hold; act a")
    assert t.turn == ("A", 10)
    t.do("next; next")
    assert t.turn == ("A", 15)
    assert "lapses" in t.do("hold; next; next")
    assert t.slots("A", "status") == ["done", "lost", "now"]


def test_a_delay_is_for_this_round_only(new):
    t = new("d20", "pc A; pc B; 15 10; start; next; delay a 7")
    assert t.turn == ("B", 10)
    t.do("round")
    assert t.slots("A") == [8, 15]


@pytest.mark.parametrize(("face", "rounds"), [(15, [2]), (5, [1, 2])])
def test_a_newcomer_acts_only_if_its_count_is_still_to_come(new, face, rounds):
    t = new("d20", f"pc A; 10; start; next; pc B; {face}; round")
    assert t.slots("B", "round") == rounds


def test_damage_to_a_caster_is_flagged_and_the_dm_decides(new):
    t = new("d20", "pc A; pc Mia hp=9; 15 5; cast mia web; start; next")
    assert "interrupt mia" in t.do("mia -2")
    assert t.slots("Mia", "status") == ["due"]
    t.do("interrupt mia")
    assert t.slots("Mia", "status") == ["lost"]
    t.do("keep mia")
    assert t.slots("Mia", "status") == ["due"]


def test_a_tiebreak_leaves_others_on_that_count_simultaneous(new):
    t = new("d20", "pc A hp=3; pc B; start; 10 10; tiebreak; 15 3; pc C; 10; next; a -5; next")
    assert t.turn == ("A", 10)


def test_a_second_tiebreak_leaves_the_first_standing(new):
    t = new("d20", "pc A; pc B; pc C; start; 10 10 8; tiebreak; 3 15; delay a 2; tiebreak; 5 6")
    t.do("round")
    assert t.turn == ("B", 10)


def test_holders_are_warned_when_the_last_to_act_drops(new):
    t = new("d20", "pc A; pc B; pc C hp=1; start; 15 10 5; next; hold")
    assert "still holding: A" in t.do("c -1")


def test_set_changes_a_weapon_by_the_same_rules_as_use(new):
    t = new("d20", "option speed on; pc A weapon=dagger; start; 10")
    assert "slower" in t.refusal("set a weapon=halberd")
