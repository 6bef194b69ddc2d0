"""The players' server, spoken to as a page would."""

import json
import os
import signal
import socket
from unittest.mock import Mock

import aiohttp
import ifaddr
import pytest

from rules.queries import players
from saves.live import page_address
from saves.seats import keys
from tests.serving import PATIENT_SEGUE, Server, answer_to, heard, seat_in
from tests.terminal import Terminal, segue_with
from tests.waiting import LIMIT
from tui import qr
from tui.players.web import contents, serving

FIGHT = "pc Joe hp=40 weapon=mace; arm joe dagger; pc Mia hp=9; add Zog; add Imp hidden=yes; start"


@pytest.fixture
def save(new):
    t = new(script=FIGHT)
    t.close()
    return t.path


@pytest.fixture
def server(save):
    with Server() as running:
        yield running


@pytest.fixture
def dm(save):
    with Terminal([*PATIENT_SEGUE, str(save)]) as terminal:
        yield terminal.wait_for("Roster")


async def test_the_plain_address_sees_no_secret_and_can_only_look(server, dm):
    keys.give("joe")
    async with server.link(keys.give("mia")) as seated, server.link() as link:
        offer = (await seat_in(seated, "seated"))["die_offer"]
        state = await heard(link, lambda each: each.get("fight"))
        assert [lane["name"] for lane in state["fight"]["foes"]] == ["Zog"]
        assert state["seat"] is None
        assert "imp" not in json.dumps(state).lower()
        assert await answer_to(link, offer=offer, face=3) == "refused"


async def test_a_link_needs_the_ticket_that_only_the_page_can_read(server):
    async with aiohttp.ClientSession() as client:
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await client.ws_connect(f"{server.url}live")
        assert (
            "Access-Control-Allow-Origin" not in (await client.get(f"{server.url}ticket")).headers
        )


async def test_a_tap_reaches_the_dashboard_once(server, dm, save, open_file):
    async with server.link(keys.give("joe")) as link:
        offer = (await seat_in(link, "seated"))["die_offer"]
        assert await answer_to(link, offer=offer, face=7) == "done"
        assert await answer_to(link, offer=offer, face=2) == "stale"
    dm.wait_for("From Joe's seat: 7").quit()
    assert open_file(save).interpreter.run("log").sheet.text().count("seat:") == 1


async def test_the_dms_line_is_still_there_after_a_tap(server, dm):
    dm.send("zog -")
    dm.wait_for("> zog -")
    async with server.link(keys.give("joe")) as link:
        offer = (await seat_in(link, "seated"))["offer"]
        assert await answer_to(link, offer=offer, choice="dagger") == "done"
    dm.send("3")
    dm.wait_for("> zog -3")


async def test_one_seats_offer_is_no_good_at_another(server, dm):
    async with server.link(keys.give("joe")) as joe, server.link(keys.give("mia")) as mia:
        offer = (await seat_in(joe, "seated"))["die_offer"]
        await seat_in(mia, "seated")
        assert await answer_to(mia, offer=offer, face=7) == "stale"


async def test_a_seat_is_told_when_no_dashboard_runs(server, dm):
    async with server.link(keys.give("joe")) as link:
        offer = (await seat_in(link, "seated"))["die_offer"]
        dm.process.kill()
        await seat_in(link, "no dashboard")
        assert await answer_to(link, offer=offer, face=7) == "no dashboard"


@pytest.mark.parametrize("said", ["x" * 5000, "next", '{"line": "kill zog"}', '{"face": "7!"}'])
async def test_anything_but_a_pages_own_message_ends_the_link(server, said):
    async with server.link(keys.give("joe")) as link:
        await link.send_str(said)
        async for message in link:
            assert "answer" not in message.data
        assert link.closed


async def test_a_flood_of_taps_ends_the_link(save):
    with Server(segue=segue_with({"tui.players.web.seating.RateLimit._SECONDS": LIMIT})) as server:
        async with server.link(keys.give("joe")) as link:  # its first message of the 20 allowed
            for _ in range(19):
                await answer_to(link, offer="old", face=1)
            await link.send_json({"offer": "old", "face": 1})
            async for message in link:
                assert "answer" not in message.data


def test_a_port_in_use_gives_only_the_error(server):
    with Server(port=server.port) as second:
        assert f"Cannot listen on 127.0.0.1:{server.port}" in second.first_line
        assert second.process.wait(LIMIT) != 0


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM to catch")
async def test_it_ends_on_sigterm_with_a_page_open(server):
    async with server.link():
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(LIMIT) == 0


def test_it_says_an_address_that_players_can_use_and_seats_use_that(save, open_file):
    on_no_network = segue_with({"tui.players.web.serving._NOWHERE": {4: "127.0.0.1"}})
    with Server("--host", "0.0.0.0", segue=on_no_network) as server:
        assert f":{server.port}/" in server.first_line
        assert "0.0.0.0" not in server.first_line
    with Server("--url", "https://table.example.org/segue"):
        assert page_address.read() == "https://table.example.org/segue/"
    sheet = open_file(save).interpreter.run("seat joe").sheet
    link = f"https://table.example.org/segue/#{keys.give('joe')}"
    assert (sheet.rows[0][1], sheet.picture) == (link, qr.rows(link))


@pytest.mark.parametrize(
    "url", ["http://[", "table.example.org", "https://x.example/#a", "http://[::f:]:1"]
)
def test_an_address_that_no_seat_could_use_is_refused(url):
    with Server("--url", url) as server:
        assert "--url is a whole address" in server.first_line


def test_the_page_counts_who_is_up_as_the_terminal_does(new):
    t = new("5e", "pc Joe; ally 4 guard; group guards; 20 imp group=yes; 9 zog; start; g1 held")
    shown = contents.of_fight(players.project(t.fight))
    assert (shown["party"][1]["health"], shown["foes_up"]) == ("3 up", 29)


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("localhost:1", 200),
        ("192.168.1.5", 200),
        ("[fd00::5]:8000", 200),
        ("Table.example.org", 200),
        ("other.example.org", 421),
        ("localhost.example.org", 421),
        ("[", 421),
    ],
)
async def test_it_answers_only_to_names_that_it_knows(name, status):
    with Server("--url", "https://table.example.org") as server:
        async with aiohttp.ClientSession(headers={"Host": name}) as client:
            for path in ("", "ticket"):
                assert (await client.get(server.url + path)).status == status


@pytest.mark.parametrize(
    ("host", "own", "address"),
    [
        ("0.0.0.0", ["127.0.0.1", ("fd00::5", 0, 0), "10.0.0.5"], "http://10.0.0.5:8/"),
        ("::", ["10.0.0.5", ("fe80::1", 0, 2), ("fd00::5", 0, 0)], "http://[fd00::5]:8/"),
        ("::", ["10.0.0.5", ("::1", 0, 0)], "http://[::1]:8/"),
    ],
)
def test_with_no_route_it_gives_an_address_that_it_listens_on(monkeypatch, host, own, address):
    adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(each, 24, "eth0") for each in own])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    monkeypatch.setattr(socket, "socket", Mock(side_effect=OSError))
    assert serving._address(host, 8) == address


def shown(t):
    return contents.of_fight(players.project(t.fight))


@pytest.mark.parametrize("system", ["d20", "5e"])
def test_a_rounds_last_turn_says_who_opens_the_next(t):
    t.do("pc Joe; pc Mia; add Zog; add Imp hidden=yes; roll zog 19; roll imp 20; start; 9 2")
    t.until_turn("Mia")
    heading, *rest = shown(t)["coming"]
    assert heading == {"heading": "Round 2"}
    assert [each["name"] for each in rest] == ["Zog", "Joe", "Mia"]
    assert contents.of_own_pc(players.project(t.fight), "Joe", ("0", 0))["when"] == (
        "You act in round 2, on 9"
    )


def test_the_page_has_plain_words_and_this_round_has_the_room(new):
    t = new("5e", "pc Joe hp=5; pc Mia; cast mia sleep; start; 9 12; joe -5")
    t.until(lambda: t.owed)
    t.do("roll joe 12; undo")
    assert [label for _, label in shown(t)["axis"]["labels"]] == ["12", "9", "next"]
    t.do("roll joe 12")
    assert shown(t)["party"][0]["status"][0][0] == "dying: 1 passed, 0 failed"
    t = new("segments", "pc Mia; cast mia sleep; start; 2; next")
    assert shown(t)["now"]["name"] + shown(t)["now"]["doing"] == "Mia’s spell lands"


def test_a_dying_pc_is_in_the_next_rounds_order(new):
    t = new("5e", "pc Joe hp=5; add Zog; roll zog 3; start; 19")
    t.until_turn("Zog")
    t.do("joe -5")
    assert [each.get("name") for each in shown(t)["coming"]] == [None, "Joe", "Zog"]
