"""The players' page in Chromium, with a real dashboard behind it."""

import asyncio
import os
import re
import shutil
import ssl
from importlib import resources

import pytest
import trustme
from playwright.async_api import async_playwright, expect

from saves.seats import keys
from tests.serving import PATIENT_SEGUE, Server
from tests.terminal import SEGUE, Terminal
from tests.waiting import LIMIT

CHROMIUM = shutil.which("chromium")
PHONE, TV = {"width": 390, "height": 844}, {"width": 1920, "height": 1080}
PARTY = ("Joe", "Mia", "Bran", "Kit", "Vala")
SMALLEST_TYPE = """Math.min(...[...document.querySelectorAll("body *")]
    .filter((each) => each.checkVisibility() && each.textContent.trim())
    .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
BROKEN_WORDS = """() => {
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
        const range = document.createRange();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        const lines = new Set([...range.getClientRects()].map((box) => box.top));
        if (lines.size > 1) broken.push(word[0]);
    }
    return broken;
}"""
IS_UNCOVERED = """(element) => {
    const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.x + 8, box.bottom - 8));
}"""
PLACES = "(buttons) => buttons.map((each) => JSON.stringify(each.getBoundingClientRect()))"
FACES = ("1", "20", "Roll for me")
TEN_SPELLS = (
    "web, sleep, fireball, haste, slow, light, fly, magic missile, mirror image, hold person"
)
expect.set_options(timeout=LIMIT * 1000)


@pytest.fixture
async def visit():
    """Opens pages, and fails if one meets an error or asks anything of another address."""
    if not CHROMIUM:
        assert not os.environ.get("CI"), "CI needs Chromium"
        pytest.skip("needs Chromium")
    faults = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)

        async def open_page(url, size=PHONE):
            page, own = (
                await browser.new_page(viewport=size, ignore_https_errors=True),
                url.partition("#")[0],
            )
            page.set_default_timeout(LIMIT * 1000)
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
            await page.goto(url)
            await expect(page.locator("#link")).to_have_text("Live")
            return page

        yield open_page
        await browser.close()
    assert not faults


@pytest.fixture
def fight(new):
    party = "; ".join(f"pc {name} hp=40 ac=4 sdiw=14 weapon=mace" for name in PARTY)
    return lambda system="segments", more="add Zog": new(system, f"{party}; {more}; start")


@pytest.mark.parametrize("size", [PHONE, TV], ids=["phone", "tv"])
async def test_it_fits_with_the_party_in_view_of_twenty_goblins(fight, visit, size, system):
    t = fight(system, "20 goblin; cast mia sleep")
    t.do("roll; next; next; pcs blessed 3; g1-9 -2")
    t.close()
    with Server() as server:
        page = await visit(server.url, size)
        await expect(page.locator("#foes")).to_contain_text("Goblin 20")
        for row in await page.locator("#party li").all():
            await expect(row).to_be_in_viewport(ratio=1)
        await expect(page.locator("#party .name")).to_have_text(list(PARTY))
        assert await page.locator("#party .mark").count() >= len(PARTY)
        assert await page.evaluate(SMALLEST_TYPE) >= (16 if size is PHONE else 22)
        for side in ("Width", "Height"):
            scrolls = await page.evaluate(f"document.documentElement.scroll{side}")
            assert scrolls == size[side.lower()]


async def test_a_name_stays_text_and_is_read_out_with_its_health(fight, visit):
    fight(more='add "<b>Zog</b>"').close()
    with Server() as server:
        page = await visit(server.url)
        await expect(page.locator("#foes .name")).to_have_text("<b>Zog</b>")
        spoken = await page.locator("main").aria_snapshot()
        assert 'region "The party"' in spoken
        assert "Joe 40/40 hit points" in spoken


async def test_it_comes_back_by_itself_after_a_restart(fight, visit):
    t = fight()
    t.session.opened.saver.flush()
    with Server() as server:
        page = await visit(server.url)
    await expect(page.locator("#link")).to_contain_text("Stale")
    t.do("joe -9")
    with Server(port=server.port):
        await expect(page.locator("#party")).to_contain_text("31/40")
        await expect(page.locator("#link")).to_have_text("Live")


class Relay:
    """Stands between a page and its server, and can lose all that they say without a word."""

    def __init__(self, port):
        self.port, self.is_cut = port, False

    async def join(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(
            self._pass(reader, far_writer), self._pass(far_reader, writer), return_exceptions=True
        )

    async def _pass(self, reader, writer):
        while said := await reader.read(1 << 16):
            if not self.is_cut:
                writer.write(said)
        if not self.is_cut:
            writer.close()


async def test_a_link_that_drops_silently_is_called_stale_until_it_is_back(fight, visit):
    t = fight()
    with Server() as server:
        relay = Relay(server.port)
        listener = await asyncio.start_server(relay.join, "127.0.0.1", 0)
        page = await visit(f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}/")
        await expect(page.locator("#party")).to_contain_text("40/40")
        relay.is_cut = True
        t.do("joe -9")
        await expect(page.locator("#link")).to_contain_text("Stale")
        relay.is_cut = False
        await expect(page.locator("#party")).to_contain_text("31/40")
        await expect(page.locator("#link")).to_have_text("Live")
        listener.close()


async def test_two_seats_roll_and_declare_until_one_is_withdrawn(fight, visit, system):
    t = fight(system, 'add Zog; set mia class=mage level=5 uses="fireball 1"')
    t.close()
    with Server() as server:
        joe, mia = [await visit(f"{server.url}#{keys.give(name)}") for name in ("joe", "mia")]
        await expect(joe.locator("#seat")).to_contain_text("dashboard is not running")
        with Terminal([*PATIENT_SEGUE, str(t.path)], (120, 40)) as dm:
            dm.wait_for("Roster")
            await joe.get_by_role("button", name="4", exact=True).click()
            dm.wait_for("From Joe's seat: 4")
            await expect(joe.locator(".face")).to_have_count(0)
            await mia.get_by_role("button", name="fireball").click()
            dm.wait_for("From Mia's seat: fireball")
            await expect(mia.get_by_role("button", pressed=True)).to_contain_text("fireball")
            await mia.get_by_role("button", name="Roll for me").click()
            await expect(mia.locator("#answer")).to_contain_text("You rolled")
            face = (await mia.locator("#answer").inner_text()).strip(".").split()[-1]
            dm.wait_for(f"From Mia's seat: {face} on").send("undo\r")
            await expect(mia.get_by_role("button", name="Roll for me")).to_be_visible()
            await expect(mia.locator("#answer")).to_contain_text("undone")
            dm.send("seat mia none\r")
            await expect(mia.locator("#seat")).to_contain_text("withdrawn")
            await expect(mia.get_by_role("button")).to_have_count(0)
            await expect(joe.locator("#seat")).to_contain_text("Joe's seat")


@pytest.mark.parametrize("size", [(390, 844), (360, 640), (844, 390), (932, 430)], ids=str)
async def test_what_a_player_needs_is_in_view_on_any_phone(fight, visit, size, system):
    t = fight(system, f'6 goblin; set mia class=mage level=9 uses="{TEN_SPELLS}"')
    t.do("roll; next; pcs blessed 9; pcs prone; effect pcs inspired 9")
    t.do("save mia vs " + ("dex 15" if system == "d20" else "breath"))
    t.close()
    with Server() as server, Terminal([*SEGUE, str(t.path)]) as dm:
        dm.wait_for("Roster")
        page = await visit(f"{server.url}#{keys.give('mia')}", dict(zip(PHONE, size, strict=True)))
        await page.get_by_role("button", name="hold person").scroll_into_view_if_needed()
        needed = [page.locator(each) for each in (".now", ".then", "#pc .health", "#pc .when")]
        needed += [page.get_by_role("button", name=name, exact=True) for name in FACES]
        for each in needed:
            await expect(each).to_be_in_viewport(ratio=1)
            assert await each.evaluate(IS_UNCOVERED)
        assert await page.evaluate(BROKEN_WORDS) == []


async def test_a_seats_keypad_has_each_sum_of_several_dice(fight, visit):
    t = fight("greyhawk", "add Zog; use joe move and mace")
    t.close()
    with Server() as server, Terminal([*PATIENT_SEGUE, str(t.path)], (120, 40)) as dm:
        dm.wait_for("Roster")
        page = await visit(f"{server.url}#{keys.give('joe')}")
        await expect(page.locator("#seat")).to_contain_text("Joe: d8+d6 for your initiative")
        await expect(page.locator(".face")).to_have_text([str(n) for n in range(2, 15)])
        await page.get_by_role("button", name="13", exact=True).click()
        dm.wait_for("From Joe's seat: 13 on the d8+d6")


@pytest.mark.parametrize("size", [(390, 844), (360, 640), (844, 390), (1280, 720)], ids=str)
async def test_a_second_tap_on_a_die_finds_no_button(fight, visit, size):
    t = fight("sdiw", f'add Zog; arm mia dagger; set mia class=mage uses="{TEN_SPELLS}"')
    t.close()
    with Server() as server, Terminal([*PATIENT_SEGUE, str(t.path)], (120, 40)) as dm:
        dm.wait_for("Roster")
        page = await visit(f"{server.url}#{keys.give('mia')}", dict(zip(PHONE, size, strict=True)))
        await expect(page.locator(".face").first).to_be_visible()
        choices = await page.locator(".choice").evaluate_all(PLACES)
        faces = [await each.bounding_box() for each in await page.locator("#die button").all()]
        await page.get_by_role("button", name="4", exact=True).click()
        await expect(page.locator("#answer")).to_have_text("You gave 4.")
        assert await page.locator(".choice").evaluate_all(PLACES) == choices
        under = "(box) => document.elementFromPoint(box.x + 20, box.y + 20).closest('button')"
        assert not any([await page.evaluate(under, box) for box in faces])


@pytest.mark.parametrize("foes", [9, 12, 100])
@pytest.mark.parametrize("size", [TV, {"width": 1280, "height": 720}], ids=["1080", "720"])
async def test_on_a_tv_everyone_is_in_view_or_counted(new, visit, size, foes):
    party = "; ".join(f'pc "Bartholomew{"x" * n} Nightwhisper" hp=40 ac=4' for n in range(8))
    new("5e", f"{party}; {foes} hobgoblin warrior; start; roll; next; pcs blessed 3").close()
    with Server() as server:
        page = await visit(server.url, size)
        await expect(page.locator("#party li:visible")).to_have_count(8)
        rows = await page.locator("#field li:not(.all):visible").all()
        for row in rows:
            await expect(row).to_be_in_viewport(ratio=0.95)
        if unseen := 8 + foes - len(rows):
            await expect(page.locator("#unseen")).to_have_text(f"and {unseen} more")
            await expect(page.locator("#unseen")).to_be_in_viewport(ratio=0.95)
        assert bool(unseen) == (foes == 100)
        assert await page.evaluate(BROKEN_WORDS) == []


async def test_a_player_can_play_through_an_https_relay(fight, visit):
    t, relay = fight(), Relay(port=None)
    t.close()
    secure = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("table.localhost").configure_cert(secure)
    listener = await asyncio.start_server(relay.join, "127.0.0.1", 0, ssl=secure)
    url = f"https://table.localhost:{listener.sockets[0].getsockname()[1]}/"
    with Server("--url", url) as server, Terminal([*PATIENT_SEGUE, str(t.path)], (120, 40)) as dm:
        relay.port = server.port
        dm.wait_for("Roster")
        page = await visit(f"{url}#{keys.give('joe')}")
        await page.get_by_role("button", name="7", exact=True).click()
        dm.wait_for("From Joe's seat: 7")
        await expect(page.locator("#answer")).to_have_text("You gave 7.")
    listener.close()


@pytest.mark.parametrize(
    ("name", "too_new"),
    [
        ("page.js", r"\?\.|\?\?|replaceChildren|replaceAll|\.flat(Map)?\(|\.at\(|fromEntries"),
        ("page.css", r"(clamp|\bmin|\bmax|color-mix|:is|:has)\(|[ {](gap|inset):|dvh|anywhere"),
    ],
)
def test_it_uses_nothing_that_an_old_tv_is_known_to_lack(name, too_new):
    assert not re.search(too_new, (resources.files("tui.players.web") / name).read_text("utf-8"))
