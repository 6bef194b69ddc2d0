"""The party between fights: no wound goes missing, and none comes back."""

import shutil

import pytest

from saves import folders
from saves.live import opening
from tests.table import Table

JOE = 'name = "Joe", side = "pc", sdiw = 12'


@pytest.fixture
def write(tmp_path, system):
    def make(name, *rows, system=system):
        tables = ", ".join(f"{{{row}}}" for row in (*(rows or [f"{JOE}, hp = 40"]), 'name = "Zog"'))
        path = tmp_path / f"{name}.toml"
        path.write_text(f'name = "Fight {name}"\nsystem = "{system}"\ncombatant = [{tables}]')
        return path

    for name in "abc":
        make(name)
    return make


@pytest.fixture
def launch(tables, write):
    """Quit, and run `segue FILE`."""

    def make(path):
        for table in tables:
            table.close()
        tables.append(table := Table(opening.open_path(folders.resolved(path), seed=1), True))
        table.greeting = "\n".join(event.text for event in table.session.bring_party())
        return table

    return make


def joe(t):
    return t.who("joe")["hp"], t.who("joe")["max_hp"]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("start; joe -35; joe leaves; end", (5, 40)),
        ("start; joe -30; set joe side=foe; joe -5; end", (5, 40)),
        ("start; set joe side=foe; joe -35; remove joe", (5, 40)),
        ("joe -35", (5, 40)),
        ("start; joe -35", (5, 40)),
        ("joe -35; end; new; rest; set joe max_hp=+5", (40, 45)),
        ("joe -10; end; open b.toml; joe -1", (29, 40)),
        ("joe -10; joe -25; undo", (30, 40)),
        ("joe -35; undo", (40, 40)),
        ("joe -35; undo; redo", (5, 40)),
        ("joe -35; restart", (40, 40)),
        ("joe -10; new; joe -25; set joe max_hp=50; restart; joe -1", (29, 40)),
        ("joe -10; open b.toml; joe -25; undo", (30, 40)),
        ("joe -10; checkpoint one; joe -25; load one", (30, 40)),
        ("joe -10; saveas moved; joe -25", (5, 40)),
        ("joe -35; remove joe; pc Joe hp=40", (5, 40)),
        ("joe -10; end; open b.toml; start; joe -20; joe leaves; bring last; end", (10, 40)),
        ("joe -10; open c.toml; open a.toml; save; undo", (40, 40)),
        ("joe -10; open c.toml; open a.toml; restart", (40, 40)),
    ],
)
@pytest.mark.parametrize("pauses", [False, True])
def test_a_change_counts_wherever_it_is_typed(launch, steps, expected, pauses):
    t = launch("a.toml")
    for line in steps.split(";"):
        t.do(line)
        if pauses:
            t.session.opened.saver.flush()
    t.do("open c.toml")
    assert joe(t) == expected


def test_one_who_leaves_keeps_what_it_has_spent_and_the_dead_stay_dead(launch, write):
    for name in "ac":
        write(name, f'{JOE}, hp = 40, uses = "arrows 20"', 'name = "Mia", side = "pc", hp = 9')
    t = launch("a.toml")
    t.do("spend joe arrows 5; joe leaves; mia dies; remove mia; end; open c.toml")
    assert (t.who("joe")["uses"], t.who("mia")["health"]) == ({"arrows": 15}, "dead")


def test_flight_and_hiding_end_with_the_fight(launch):
    t = launch("a.toml")
    t.do("pc Pip hp=9 sdiw=9; start; pip hides; joe blessed 50; pcs flee; end; new; start")
    assert [(who["name"], who["effects"]) for who in t.state["combatants"]] == [
        ("Joe", ["blessed"]), ("Pip", []),
    ]  # fmt: skip
    assert (t.owed, t.fight.combatants["pip"].is_hidden) == (["Joe", "Pip"], False)


def test_an_ally_that_the_players_never_saw_stays_hidden_and_a_traitor_stays_behind(launch):
    t = launch("a.toml")
    t.do("ally Spy hidden=yes; ally Rat; start; set rat side=foe; end; new")
    assert [(who.name, who.is_hidden) for who in t.fight.combatants.values()] == [
        ("Joe", False), ("Spy", True),
    ]  # fmt: skip


def test_an_older_copy_writes_nothing_and_says_so(launch):
    t = launch("a.toml")
    old = t.path
    t.do(f"start; joe -5; open b.toml; start; joe -30; open {old}")
    assert all("played since in Fight b" in t.do(line) for line in ("joe -1", "rest"))
    assert "played since" not in t.do("zog -1")
    assert joe(launch("c.toml")) == (5, 40)
    t = launch(old)
    assert "played since" not in t.do("bring last; joe -1")
    assert joe(launch("c.toml")) == (4, 40)


def test_a_copy_of_a_save_is_an_older_copy(launch):
    t = launch("a.toml")
    t.do("start; joe -5; save")
    shutil.copy(t.path, "backup.toml")
    t.do("joe -30; open backup.toml")
    assert "played since in Fight a" in t.do("joe -1")
    assert joe(launch("c.toml")) == (5, 40)


@pytest.mark.parametrize("naming", ["pc Joe hp=40 sdiw=9", "bring heroes"])
def test_a_name_in_a_trial_fight_writes_nothing(launch, new, naming, system):
    launch("a.toml").do("store party heroes; joe -35; save")
    new(system, f"{naming}; add Zog; joe dagger; start; r; zog -3; end").close()
    assert joe(launch("c.toml")) == (5, 40)


def test_a_trial_in_the_middle_of_a_fight_leaves_that_fight_the_party(launch):
    t = launch("a.toml")
    real = t.path
    t.do(f"start; joe -5; open b.toml; start; end; open {real}")
    assert "played since" not in t.do("joe -30")
    assert joe(launch("c.toml")) == (5, 40)


def test_the_dm_hears_when_another_joe_takes_the_partys_place(launch):
    t = launch("a.toml")
    assert "not the one from Fight a" in t.do("joe -35; open b.toml; undo; joe -1")


def test_two_campaigns_each_keep_their_own_wolf(launch, write):
    write("x", 'name = "Ann", side = "pc", hp = 9')
    t = launch("a.toml")
    t.do("ally Wolf hp=9; wolf -1; end; open x.toml; ally Wolf hp=9; wolf -5; end; open b.toml")
    assert t.who("wolf")["hp"] == 8


def test_a_record_that_cannot_be_read_is_kept_and_catches_up(launch, unreadable):
    t = launch("a.toml")
    t.do("joe -5; save")
    with unreadable("party.json"):
        assert "record cannot follow" in t.do("joe -30; save")
    assert joe(launch("c.toml")) == (5, 40)


def test_a_look_at_the_demo_loses_no_wound(launch):
    launch("a.toml").do("joe -30; end")
    demo = launch(opening.demo(None))
    assert (demo.greeting, demo.who("joe")["hp"]) == ("", demo.who("joe")["max_hp"])
    assert joe(launch("b.toml")) == (10, 40)


def test_a_demo_hands_on_no_party(launch, system):
    t = launch(opening.demo(system))
    said = t.do("joe -3; end; open b.toml")
    assert ([who["name"] for who in t.state["combatants"]], joe(t)) == (["Joe", "Zog"], (40, 40))
    assert "bring" not in said


def test_the_party_is_not_brought_twice(launch):
    t = launch("a.toml")
    ended = t.path
    t.do(f"joe -30; end; open b.toml; rest; set joe hp=48; open {ended}; open b.toml")
    assert joe(t) == (48, 48)
    assert joe(launch("b.toml")) == (48, 48)


def test_a_look_at_an_old_fight_does_not_bring_its_wounds_back(launch):
    t = launch("a.toml")
    first = t.path
    t.do(f"joe -5; end; open b.toml; joe -30; end; open {first}; undo; redo")
    t = launch("c.toml")
    assert joe(t) == (5, 40)
    assert t.greeting == "Joe: here from Fight b\nJoe: 5/40 HP"


def test_a_rest_after_the_end_counts(launch):
    launch("a.toml").do("joe -30; end; rest")
    assert joe(launch("b.toml")) == (40, 40)


@pytest.mark.parametrize("other", ["people", "edition"])
def test_another_party_stays_apart_and_is_offered(launch, write, other, system):
    if other == "people":
        write("x", 'name = "Ann", side = "pc", hp = 9')
    else:
        write("x", f"{JOE}, hp = 9", system="2e" if system == "d20" else "5e")
    t = launch("a.toml")
    said = t.do("joe -30; end; open x.toml")
    assert "The party of Fight a (Joe) stays apart" in said and "bring last" in said
    assert [who["hp"] for who in t.state["combatants"]] == [9, None]
    t.do("pcs -1; end; open b.toml")
    assert ([who["name"] for who in t.state["combatants"]], joe(t)) == (["Joe", "Zog"], (10, 40))


@pytest.mark.parametrize("line", ["bring", "bring last"])
def test_the_offer_can_be_taken(launch, write, line):
    write("x", 'name = "Ann", side = "pc", hp = 9')
    t = launch("a.toml")
    t.do(f"joe -30; end; open x.toml; {line}")
    assert joe(t) == (10, 40)
    assert "here already" in t.refusal(line)


def test_a_figure_newly_written_wins_and_the_wounds_stay(launch, write):
    write("b", f"{JOE}, hp = 48, ac = 3")
    t = launch("a.toml")
    assert "max_hp 48 as written here; it was 40" in t.do("joe -30; end; open b.toml")
    assert (joe(t), t.who("joe")["ac"]) == ((18, 48), 3)
    said = t.do("start; end; open c.toml")
    assert (joe(t), t.who("joe")["ac"]) == ((18, 48), 3)
    assert "max_hp 48 from play; the 40 here is out of date" in said


@pytest.mark.parametrize(("most", "level"), [(48, 6), (32, 4)])
def test_a_file_that_is_out_of_date_undoes_no_level(launch, write, most, level):
    for name in "ab":
        write(name, f'{JOE}, hp = 40, level = 5, weapon = "mace"')
    t = launch("a.toml")
    t.do(f"set joe max_hp={most} level={level} plus=1; rest; joe -2; end; open b.toml")
    assert (joe(t), t.figures("joe", "level", "plus")) == ((most - 2, most), (level, 1))


def test_rolled_hit_points_are_not_rolled_anew(launch, write):
    for name in "ab":
        write(name, f'{JOE}, hp = "{10 if name == "a" else 20}d8"')
    t = launch("a.toml")
    t.do("joe -3")
    before = joe(t)
    t.do("end; open b.toml")
    assert joe(t) == before


def test_a_smaller_maximum_fells_nobody_and_a_larger_raises_nobody(launch, write):
    write("a", f"{JOE}, hp = 40", 'name = "Mia", side = "pc", hp = 9')
    write("b", f"{JOE}, hp = 20", 'name = "Mia", side = "pc", hp = 30')
    t = launch("a.toml")
    t.do("joe -30; mia -11; end; open b.toml")
    assert (joe(t), t.who("mia")["hp"]) == ((1, 20), -2)


def test_each_pc_comes_from_its_own_last_fight(launch, write):
    mia = 'name = "Mia", side = "pc", hp = 9'
    write("a", f"{JOE}, hp = 40", mia)
    write("c", mia)
    t = launch("a.toml")
    t.do("mia -4; end; open b.toml; remove mia; joe -30; end; open c.toml")
    assert (joe(t), t.who("mia")["hp"]) == ((10, 40), 5)


def test_a_party_that_was_sent_away_stays_away(launch):
    launch("a.toml").do("joe -30; end; open b.toml; undo; zog -1")
    assert joe(launch("b.toml")) == (40, 40)


def test_restart_goes_back_to_the_party_as_it_came(launch):
    t = launch("a.toml")
    t.do("joe -10; end; open b.toml; start; joe -25; restart")
    assert joe(t) == (30, 40)
    t.do("open c.toml")
    assert joe(t) == (30, 40)


@pytest.mark.parametrize("fate", ["deleted", "saved as", "home moved"])
def test_the_party_outlives_its_save(launch, fate, home, monkeypatch):
    t = launch("a.toml")
    t.do("joe -30; end; joe +2")
    first = t.path
    if fate == "saved as":
        t.do("saveas kept")
    t.close()
    if fate == "home moved":
        monkeypatch.setenv("SEGUE_HOME", shutil.move(home, f"{home}-2"))
    else:
        first.unlink()
    assert joe(launch("b.toml")) == (12, 40)


def test_a_lost_record_is_made_again_from_the_saves(launch, home):
    (played := launch("a.toml")).do("joe -30; end")
    played.close()
    (home / "party.json").unlink()
    assert joe(launch("b.toml")) == (10, 40)


def test_a_script_takes_only_a_party_that_another_file_of_its_own_names(launch, write, open_file):
    (played := launch("a.toml")).do("joe -30; end")
    played.close()
    for path, expected in ((write("a"), [40]), (write("b"), [10]), (write("x", 'name = "Al"'), [])):
        t = open_file(path)
        t.session.bring_party(if_named=True)
        assert [who["hp"] for who in t.state["combatants"] if who["side"] == "pc"] == expected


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


def test_one_who_was_long_away_is_still_there_to_go_back_to(launch):
    t = launch("a.toml")
    t.do("pc Mia hp=99; ally Wolf hp=9; joe -35; joe leaves; end" + "; new; mia -1; end" * 12)
    t.do("open b.toml; joe -1; save; undo; open c.toml")
    assert (joe(t), t.who("mia")["hp"], t.who("wolf")["hp"]) == ((5, 40), 87, 9)


def test_a_new_weapon_goes_on_and_a_dismissed_ally_does_not(launch):
    t = launch("a.toml")
    t.do("ally Wolf; end; open b.toml; set joe weapon=mace; end; new; remove wolf; open c.toml")
    assert (t.figures("joe", "weapon"), list(t.fight.combatants)) == (("mace",), ["joe", "zog"])


def test_restart_frees_a_charmed_pc(launch):
    t = launch("a.toml")
    t.do("joe -10; end; new; set joe side=foe; restart")
    assert [(who["side"], who["hp"]) for who in t.state["combatants"]] == [("pc", 30)]


def names_in(t):
    return [who["name"] for who in t.state["combatants"]]


def test_the_party_that_played_last_goes_on_though_nobody_was_hurt(launch, write):
    write("x", 'name = "Ann", side = "pc", hp = 9')
    t = launch("a.toml")
    t.do("joe -3; end; open x.toml; ann -1; end; open b.toml; start; end; new")
    assert names_in(t) == ["Joe"]


def test_a_fight_that_was_only_looked_at_gets_the_party_that_played_last(launch, write):
    write("x", 'name = "Ann", side = "pc", hp = 9')
    write("foes", 'name = "Rat"')
    t = launch("a.toml")
    t.do("joe -3; end; open foes.toml; open x.toml; ann -1; end; open foes.toml")
    assert names_in(t) == ["Ann", "Rat", "Zog"]
    t.do("open b.toml; joe -1; end; open foes.toml")
    assert (names_in(t), joe(t)) == (["Joe", "Rat", "Zog"], (36, 40))
    t.do("rat -1; open x.toml; ann -1; end; open foes.toml")
    assert names_in(t) == ["Joe", "Rat", "Zog"]


@pytest.mark.parametrize(("since", "hp"), [("", 25), ("open b.toml; joe -10; end;", 10)])
def test_a_checkpoint_of_an_earlier_run_is_an_older_copy_once_the_party_has_gone_on(
    launch, since, hp
):
    t = launch("a.toml")
    said = t.do(f"joe -15; checkpoint one; joe -5; end; {since} open a.toml; load one")
    assert (joe(t), "played since in Fight b" in said) == ((25, 40), bool(since))
    assert joe(launch("c.toml")) == (hp, 40)


def test_a_checkpoint_of_this_run_is_this_fight_whatever_came_between(launch):
    t = launch("a.toml")
    t.do("joe -5; end; open b.toml; checkpoint one; joe -5; load one; open c.toml")
    assert joe(t) == (35, 40)


def test_the_dm_hears_when_a_pc_from_another_edition_takes_a_namesakes_place(launch, write, system):
    other = "2e" if system == "d20" else "5e"
    write("x", f"{JOE}, hp = 9", system=other)
    t = launch("x.toml")
    t.do(f"joe -2; end; open a.toml; joe -15; end; new; system {other}")
    assert "not the one from Fight x" in t.do("joe -1")


def test_a_renamed_pc_is_the_one_that_a_file_knows_by_the_old_name(launch):
    t = launch("a.toml")
    t.do("joe -1; end; open b.toml; joe -3; set joe name=Josef; end; open c.toml")
    assert (names_in(t), t.who("joe")["hp"]) == (["Josef", "Zog"], 36)
    t.do("josef -1; pc Joe hp=7; joej -2; end; open a.toml")
    assert [(who["name"], who["hp"]) for who in t.state["combatants"][:2]] == [
        ("Joe", 38), ("Josef", 35),
    ]  # fmt: skip


def test_a_new_home_takes_no_party_from_a_save_that_lies_nearby(launch, home, monkeypatch):
    (played := launch("a.toml")).do("joe -30; saveas kept")
    played.close()
    monkeypatch.setenv("SEGUE_HOME", f"{home}-2")
    assert joe(launch("b.toml")) == (40, 40)


def test_the_summary_counts_a_pc_who_left_and_one_who_was_charmed(t):
    t.do("pc Joe hp=40; pc Mia hp=20; pc Al; add Zog hp=3 xp=90; joe -10; joe leaves; mia -7")
    said = t.do("set mia side=foe; start; kill zog; end")
    assert "Mia 7, Al 0, Joe 10, foes 0" in said and "30 each for 3 PCs" in said
