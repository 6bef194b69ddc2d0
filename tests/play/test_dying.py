"""The dying: death rules and death saves."""

import pytest


@pytest.mark.parametrize(
    ("system", "lines", "hp", "health"),
    [
        ("5e", "joe -13", 0, "dying"),
        ("5e", "joe -20", 0, "dead"),
        ("bx", "joe -10", 0, "dead"),
        ("2e", "joe -10", 0, "dead"),
        ("2e", "option death -10; joe -10; start; round!; round!", -2, "dying"),
        ("2e", "option death -10; joe -10; joe -1", -1, "dying"),
        ("osric", "joe -10; start; round!", -1, "dying"),
        ("osric", "joe -10; joe -1", -1, "dead"),
        ("osric", "joe -19", -9, "dying"),
        *((house, "joe -10; start; round!", 0, "down") for house in ("segments", "d20", "sdiw")),
    ],
)
def test_the_death_rule(new, system, lines, hp, health):
    t = new(system, f"pc Joe hp=10 sdiw=10; add Zog; {lines}")
    assert (t.who("joe")["hp"], t.who("joe")["health"]) == (hp, health)


@pytest.fixture
def dying(new):
    t = new("5e", "add Zog hit=5 damage=1; pc Joe hp=10 ac=1; add Imp like=none")
    t.do("roll zog 15; roll joe 10; roll imp 5; start; next; joe -10")
    return t


def test_a_death_save_comes_as_its_own_turn_starts(dying):
    assert dying.owed == []
    dying.do("next")
    assert (dying.turn, dying.owed) == (("Joe", 10), ["Joe"])
    dying.do("12; next; next")
    assert (dying.turn, dying.owed) == (("Zog", 15), [])
    dying.do("next")
    assert dying.owed == ["Joe"]


def test_a_20_on_a_death_save_keeps_the_turn(dying):
    assert "Joe takes this turn" in dying.do("next; 20")
    assert dying.slots("Joe", "kind", "status") == [("attack", "now")]
    dying.do("next; next; next")
    assert (dying.turn, dying.owed) == (("Joe", 10), [])


@pytest.mark.parametrize(("line", "slots"), [("joe +3", ["attack"]), ("stabilize joe", [])])
def test_whoever_is_no_longer_dying_makes_no_save(dying, line, slots):
    dying.do(line)
    assert dying.slots("Joe", "action") == slots


def test_a_critical_hit_on_the_dying_is_two_failures(dying):
    dying.do("attack zog joe face=15; accept")
    assert dying.fight.combatants["joe"].condition.failures == 2


def health(t, handle="joe"):
    return t.who(handle)["hp"], t.who(handle)["health"]


@pytest.mark.parametrize(
    ("rule", "damage", "state"),
    [
        ("-10", 10, (0, "down")), ("-10", 19, (-9, "dying")), ("-10", 20, (-10, "dead")),
        ("0", 10, (0, "dead")), ("saves", 19, (0, "dying")), ("saves", 20, (0, "dead")),
    ],
)  # fmt: skip
def test_the_death_option(t, rule, damage, state):
    t.do(f"option death {rule}; pc Joe hp=10; add Orc hp=5; joe -{damage}; orc -5")
    assert (health(t), health(t, "orc")) == (state, (0, "dead"))


def test_the_dying_bleed_each_round_until_stabilized(t):
    t.do("pc Joe hp=5; add Orc; joe -7; start")
    t.until(lambda: t.state["round"] >= 3)
    assert health(t) == (-1 - t.state["round"], "dying")
    hp = t.who("joe")["hp"]
    t.do("stabilize joe; round; round")
    assert health(t) == (hp, "stable")
    t.do("joe +20")
    assert t.owed == ["Joe"]


@pytest.mark.parametrize(
    ("saves", "state"),
    [([10, 9, 15, 19], (0, "stable")), ([1, 9], (0, "dead")), ([2, 20], (1, "up"))],
)
def test_death_saves_are_owed_like_any_die(t, saves, state):
    t.do("option death saves; pc Joe hp=5; add Orc speed=0; joe -5; start")
    for face in saves:
        t.until(lambda: t.owed)
        assert t.state["owed"] == [{"name": "Joe", "die": 20, "dice": "d20"}]
        t.do(str(face))
    assert health(t) == state


def test_damage_to_the_dying_is_a_failed_save(t):
    t.do("option death saves; pc Joe hp=5; joe -5; -1; -1")
    assert health(t) == (0, "dying")
    t.do("-1")
    assert health(t) == (0, "dead")


def test_no_death_save_is_skipped_while_nobody_has_a_slot(new):
    t = new("segments", "option death saves; pc Joe hp=10; add X; cast x ritual time=4r; start; r")
    t.do("joe -10")
    for round_ in (2, 3):
        t.do("next")
        assert (t.fight.round, t.owed) == (round_, ["Joe"])
        t.do("12")


def test_healing_of_nothing_does_not_set_the_stable_dying_again(t):
    t.do("pc Joe hp=10; joe -12; stabilize joe; heal joe 0")
    assert t.who("joe")["health"] == "stable"


@pytest.mark.parametrize(
    ("gives", "face", "result"),
    [
        ("saves=+1", 9, "1 passed, 0 failed"),
        ("saves=-2", 11, "0 passed, 1 failed"),
        ("saves=+9", 1, "0 passed, 2 failed"),
    ],
)
def test_what_adds_to_every_save_adds_to_a_death_save(new, gives, face, result):
    t = new("5e", f"pc Joe hp=9; add Zog; start; roll; joe -9; effect joe lucky {gives}")
    t.until(lambda: t.owed)
    assert result in t.do(f"joe {face}")
