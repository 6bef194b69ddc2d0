"""A seat, from its secret to the step that it takes. test_web and test_page have the rest."""

import asyncio
import os
import random
import stat

import pytest

from rules.formulas.handful import ONE_D20
from rules.queries import players
from rules.seats import view_for
from saves.library import library
from saves.live.following import Follower
from saves.seats import channel, keys
from saves.seats.channel import Tap
from tests import random_play
from tests.table import EVERY_SYSTEM
from tests.waiting import LIMIT
from tui import seats
from tui.players.web import seating

PARTY = (
    'pc Joe hp=30 ac=4 sdiw=12 class=fighter level=5 weapon="long sword"; arm joe dagger;'
    'pc Mia hp=9 sdiw=14 class=mage level=5 uses="fireball 1, sleep 2, rope 1"; add Zog hp=20'
)


def seat_of(t, name):
    return view_for(t.fight, library, players.project(t.fight), name)


def die_tap(t, name, face=None):
    return Tap(keys.give(name), seat_of(t, name).die.occasion, face)


def choice_tap(t, name, choice):
    return Tap(keys.give(name), seat_of(t, name).occasion, choice=choice)


def take(t, tap, dm_is_typing=False):
    before = t.fight
    answer, reply = seats.take(t.session, t.path, tap, dm_is_typing)
    assert (t.fight is not before) == (answer == "done"), reply.message
    return answer


def test_a_tapped_face_is_the_step_that_the_dm_would_have_typed(new, system):
    t, typed = new(system, f"{PARTY}; start"), new(system, f"{PARTY}; start; roll joe 4")
    before = t.state
    assert take(t, die_tap(t, "joe", 4)) == "done"
    assert t.state["timeline"] == typed.state["timeline"]
    assert "From Joe's seat: 4 on the d" in str(t.interpreter.run("log").sheet.rows)
    t.do("undo")
    assert t.state == before


def test_a_seat_is_told_of_advantage(new):
    t = new("5e", f"{PARTY}; start; roll; save joe dex 15 adv")
    assert seat_of(t, "joe").die.edge == "adv"


def test_a_tap_is_a_face_even_where_the_dm_types_totals(new):
    t = new("5e", "option totals on; pc Joe dex=18; add Zog; start")
    take(t, die_tap(t, "joe", 10))
    assert t.slots("Joe") == [14]


def test_the_first_die_given_stands(t):
    t.do(f"{PARTY}; start")
    joes, mias = die_tap(t, "joe", 4), die_tap(t, "mia", 4)
    assert [take(t, joes), take(t, joes)] == ["done", "stale"]
    t.do("roll mia 2")
    assert take(t, mias) == "stale"


@pytest.mark.parametrize("system", ["segments", "sdiw"])
def test_a_tap_for_one_round_is_not_taken_for_the_next(t):
    t.do(f"{PARTY}; start")
    late = die_tap(t, "joe", 4)
    t.do("roll")
    t.until(lambda: "Joe" in t.owed)
    assert take(t, late) == "stale"


@pytest.mark.parametrize("face", [None, 0, -1, 21, 10**30])
def test_a_face_that_the_die_lacks_is_refused(t, face):
    t.do(f"{PARTY}; start")
    assert take(t, die_tap(t, "joe", face)) == "refused"


def test_a_saving_throw_is_offered_without_what_it_is_against(t):
    kind, words = "breath", "your save vs breath"
    if t.fight.system == "d20":
        kind, words = "ref 15", "your ref save"
    t.do(f"{PARTY}; start; roll; save joe vs {kind} 2d6 fire")
    assert seat_of(t, "joe").die[1:] == (ONE_D20, words, "")
    assert seat_of(t, "mia").die is None
    tap = die_tap(t, "joe", 20)
    t.do(f"save joe vs {kind} 2d6 fire")
    assert take(t, die_tap(t, "joe", 20)) == "done"
    assert take(t, die_tap(t, "joe", 20)) == "done"
    assert take(t, tap) == "stale"


def test_a_player_declares_from_their_own_list_and_sees_where_it_lands(new):
    t = new("segments", f"{PARTY}; start")
    assert [(c.name, c.left, c.when) for c in seat_of(t, "mia").choices] == [
        ("fireball", 1, "between 4 and 13"),
        ("sleep", 2, "between 2 and 11"),
    ]
    assert take(t, choice_tap(t, "mia", "fireball")) == "done"
    t.do("roll mia 2")
    assert t.slots("Mia", "at", "action") == [(5, "fireball")]


def test_a_weapon_is_declared_as_the_dm_would(new, system):
    t, typed = new(system, f"{PARTY}; start"), new(system, f"{PARTY}; start; use joe dagger")
    assert take(t, choice_tap(t, "joe", "dagger")) == "done"
    assert t.fight.combatants == typed.fight.combatants
    assert t.fight.lanes == typed.fight.lanes


@pytest.mark.parametrize("choice", ["wish", "fireball", "dagger!", "dagger; kill zog", ""])
def test_nothing_else_can_be_declared(t, choice):
    t.do(f"{PARTY}; start")
    assert take(t, choice_tap(t, "joe", choice)) == "refused"


def test_a_spent_spell_cannot_be_declared(t):
    t.do(f"{PARTY}; cast mia fireball; start")
    t.until(lambda: t.fight.round == 3)
    assert seat_of(t, "mia").choices[0].why_not == "none left"
    assert take(t, choice_tap(t, "mia", "fireball")) == "refused"


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("seed", range(2))
def test_whatever_a_seat_is_offered_can_be_taken_and_undone(t, seed):
    rng, taken = random.Random(seed), 0
    for _ in random_play.play(t, seed, 120):
        seat, before = seat_of(t, "joe"), t.fight
        if seat is None or not (t.fight.round and rng.random() < 0.5):
            continue
        taps = [choice_tap(t, "joe", each.name) for each in seat.choices if not each.why_not]
        if seat.die:
            taps = [die_tap(t, "joe", rng.randint(seat.die.dice.low, seat.die.dice.high))]
        if taps:
            assert take(t, rng.choice(taps)) == "done"
            t.do("undo")
            assert t.fight == before
            taken += 1
    assert taken


@pytest.mark.parametrize(
    "line", ["7 5 3", "r 7, 5, 3", "joe 7 mia 5 kit 3", "roll kit 3 joe 7 mia 5"]
)
def test_dice_that_the_dm_is_typing_go_to_those_they_were_meant_for(new, system, line):
    t = new(system, f"{PARTY}; pc Kit sdiw=9; start")
    typed = new(system, f"{PARTY}; pc Kit sdiw=9; start; roll joe 1; roll mia 5; roll kit 3")
    take(t, die_tap(t, "joe", 1), dm_is_typing=True)
    assert "stands" in t.refusal("7")
    assert "stands" in t.refusal("roll joe 7")
    t.do(line)
    assert [t.slots(name) for name in ("Joe", "Mia", "Kit")] == [
        typed.slots(name) for name in ("Joe", "Mia", "Kit")
    ]


def link_of(t, name):
    return t.interpreter.run(f"seat {name}").sheet.rows[0][1]


def test_a_seat_lasts_from_fight_to_fight_and_is_in_no_file_but_its_own(t, home, tmp_path):
    t.do(f"{PARTY}; start")
    link = link_of(t, "joe")
    secret = link.partition("#")[2]
    assert len(secret) >= 22
    assert link_of(t, "mia") != link
    take(t, die_tap(t, "joe", 4))
    t.do("export; write lair.toml; end; new")
    assert link_of(t, "joe") == link
    t.close()
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in files if secret.encode() in path.read_bytes()] == [keys.path()]


def test_undo_does_not_revive_a_withdrawn_seat(t):
    t.do(f"{PARTY}; start; zog -1")
    tap = die_tap(t, "joe", 4)
    t.do("seat joe none; undo")
    assert take(t, tap) == "refused"
    assert tap.secret not in link_of(t, "joe")


def test_only_a_pc_has_a_seat(t):
    t.do(PARTY)
    assert "no PC" in t.refusal("seat zog")
    assert "has no seat" in t.refusal("seat joe none")
    t.do("seat joe; seat mia")
    assert t.do("seat") == "Seated: Joe and Mia"


@pytest.mark.skipif(os.name != "posix", reason="Windows guards a user's folder in its own way")
def test_the_secrets_and_the_channel_are_the_owners_alone(new):
    t = new(script=f"{PARTY}; start")
    umask = os.umask(0)
    try:
        tap = die_tap(t, "joe", 4)
        listener = channel.Listener(t.path)
        channel.send(t.path, tap)
    finally:
        os.umask(umask)
    paths = [keys.folder(), *keys.folder().rglob("*")]
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths} == {0}
    listener.close()


def test_a_tap_that_has_waited_is_dropped(new, monkeypatch):
    monkeypatch.setattr(channel, "PATIENCE", LIMIT)
    t = new(script=f"{PARTY}; start")
    listener = channel.Listener(t.path)
    os.utime(channel.send(t.path, die_tap(t, "joe", 4)), (0, 0))
    channel.send(t.path, fresh := die_tap(t, "mia", 4))
    assert [tap for _, tap in listener.take()] == [fresh]
    listener.close()
    assert not channel.is_listening(t.path)


def test_a_tap_sent_as_the_dashboard_begins_to_listen_is_kept(new, monkeypatch):
    monkeypatch.setattr(channel, "PATIENCE", LIMIT)
    t = new(script=f"{PARTY}; start")
    channel.Listener(t.path).close()
    channel.send(t.path, early := die_tap(t, "joe", 4))
    listener = channel.Listener(t.path)
    assert [tap for _, tap in listener.take()] == [early]
    listener.close()


@pytest.mark.parametrize("is_taken", [True, False])
async def test_a_player_is_told_that_nothing_changed_only_if_that_is_so(new, monkeypatch, is_taken):
    t = new(script=f"{PARTY}; start")
    listener = channel.Listener(t.path)
    sent = channel.send(t.path, die_tap(t, "joe", 4))
    if is_taken:
        listener.take()
    monkeypatch.setattr(channel, "PATIENCE", 0)
    answer = asyncio.create_task(seating._answer_to(sent))
    await asyncio.sleep(0)  # its patience runs out
    listener.answer(sent, "done")
    assert (await answer, listener.take()) == ("done" if is_taken else "no dashboard", [])
    listener.close()


def test_a_tap_that_is_undone_gives_the_dms_typed_die_its_place_back(t):
    t.do(f"{PARTY}; start")
    take(t, die_tap(t, "joe", 1), dm_is_typing=True)
    t.do("undo; 7 5")
    assert "Joe" not in t.owed


def test_any_seat_can_give_the_partys_die_even_in_the_middle_of_a_long_spell(new):
    t = new("osric", "pc Mia; ally Dog hp=5; add Zog; cast mia sleep time=2r; start")
    t.until(lambda: t.fight.round == 2)
    assert t.owed == ["The party"]
    assert take(t, die_tap(t, "mia", 3)) == "done"
    assert t.owed == []


def test_a_seat_survives_a_rename(t):
    t.do("pc McCoy sdiw=9; add Zog")
    link, secret = link_of(t, "mccoy"), keys.give("McCoy")
    t.do("set mccoy name=Bones; start")
    assert (t.do("seat"), link_of(t, "bones")) == ("Seated: Bones", link)
    assert take(t, Tap(secret, seat_of(t, "McCoy").die.occasion, 4)) == "done"
    t.do("end; new; start")
    assert seat_of(t, "McCoy").name == "Bones"
    assert "Bones's seat is withdrawn" in t.do("seat bones none")
    assert keys.read() == {}


def test_a_failed_read_of_the_secrets_withdraws_no_seat(new, unreadable):
    t = new(script=f"{PARTY}; start")
    tap, page = die_tap(t, "joe", 4), seating.Seating(Follower(None))
    page.changed(is_in_use=False)
    mias = keys.give("mia")
    with unreadable("seats.json"):
        assert not page.changed(is_in_use=False)
        assert page.contents_for(tap.secret)["state"] != "withdrawn"
        assert "seats.json: input/output error" in t.refusal("seat joe")
        assert "input/output error" in seats.take(t.session, t.path, tap, False)[1].message
    assert page.changed(is_in_use=False)
    assert page.contents_for(mias)["state"] != "withdrawn"
    assert take(t, tap) == "done"


@pytest.mark.parametrize("content", [b"", b'{"Joe": "abc", ', b"[]", b'{"J\xffe": "abc"}'])
def test_damaged_secrets_are_not_written_over(new, content):
    t = new(script=f"{PARTY}; seat joe")
    keys.path().write_bytes(content)
    assert "seats.json: it is damaged" in t.refusal("seat mia")
    assert keys.path().read_bytes() == content


@pytest.fixture
def told(t, monkeypatch):
    """What a seat's page is sent, once the fight is on disk."""
    monkeypatch.setattr(channel, "is_listening", lambda save: True)
    follower = Follower(None)
    page = seating.Seating(follower)

    def contents(secret):
        t.session.opened.saver.flush()
        follower.changed()
        page.changed(is_in_use=True)
        return page.contents_for(secret)

    return contents


def test_an_answer_goes_when_it_is_old_and_an_undo_is_told(t, told):
    t.do(f"{PARTY}; start")
    joe = keys.give("Joe")
    take(t, die_tap(t, "joe", 2))
    assert told(joe)["given"] == "You gave 2."
    t.do("undo")
    assert told(joe)["given"] == "The DM has undone your last answer."
    take(t, die_tap(t, "joe", 3))
    assert told(joe)["given"] == "You gave 3."
    t.do("roll; save joe vs " + ("dex 15" if t.fight.system == "d20" else "spell"))
    assert told(joe)["given"] == ""
    t.do("joe passes; end; new; add Imp; start")
    assert (told(joe)["given"], told(joe)["result"]) == ("", "")


@pytest.mark.parametrize(
    ("face", "result"),
    [
        (20, "You passed your save, and took 4 damage."),
        (1, "You failed your save, and took 9 damage."),
    ],
)
def test_a_save_is_told_with_its_damage(t, told, face, result):
    kind = "dex 15" if t.fight.system == "d20" else "breath"
    t.do(f"{PARTY}; start; roll; temp joe 3; save joe vs {kind} 9 fire")
    take(t, die_tap(t, "joe", face))
    assert told(keys.give("Joe"))["result"] == result
    assert told(keys.give("Mia"))["result"] == ""


def test_a_concentration_check_is_told_also_if_the_dm_types_it(t, told):
    t.do(f"{PARTY}; start; roll; effect joe blessed by=mia; mia -2; roll mia 1")
    assert told(keys.give("Mia"))["result"] == "You failed your concentration check."


@pytest.mark.parametrize(
    ("lines", "state"),
    [
        ("", "no fight"),
        ("start", "seated"),
        ("start; end", "ended"),
        ("start; hide joe", "hidden"),
        ("start; remove joe", "absent"),
        ("set joe arrives=3; start", "waiting"),
        ("start; seat joe none", "withdrawn"),
    ],
)
def test_a_seat_says_what_is_so_and_names_its_pc(t, told, lines, state):
    joe = keys.give("Joe")
    t.do(f"{PARTY}; {lines}".rstrip("; "))
    assert (told(joe)["state"], told(joe)["name"]) == (state, "Joe")
    assert told(joe[:-1])["state"] == "unknown"


@pytest.mark.parametrize("system", ["d20", "5e"])
def test_a_spell_on_ones_own_turn_is_for_now(t):
    t.do(f"{PARTY}; start")
    t.until_turn("Mia")
    assert seat_of(t, "mia").choices[0].when == "now"


@pytest.mark.parametrize(
    ("line", "why"),
    [("roll", "you have rolled, so ask the DM"), ("mia held", "you are held")],
)
def test_a_greyed_choice_says_why(new, line, why):
    t = new("segments", f"{PARTY}; start; {line}")
    assert seat_of(t, "mia").choices[0].why_not == why


def test_the_weapons_keep_their_order_whichever_is_in_hand(t):
    t.do(f"{PARTY}; start")
    before = [each.name for each in seat_of(t, "joe").choices]
    take(t, choice_tap(t, "joe", "dagger"))
    assert [each.name for each in seat_of(t, "joe").choices] == before
