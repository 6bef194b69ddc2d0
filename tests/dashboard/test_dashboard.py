"""Scenarios at the keyboard, through Textual's Pilot."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from saves import settings
from saves.live import opening
from tests.waiting import LIMIT
from tui.dashboard.app import Dashboard
from tui.session import THEMES


class Keyboard:
    def __init__(self, app):
        self.app = app

    async def press(self, *keys):
        """Returns once these keys, and all that was posted before them, are taken and drawn."""
        app, taken = self.app, asyncio.Event()
        for key in keys:
            app.post_message(events.Key(key, key if len(key) == 1 else None))
        app.call_later(taken.set)
        async with asyncio.timeout(LIMIT):
            await taken.wait()
            while app.stale or app._burst_ends or app._bursts.is_holding:
                await asyncio.sleep(0.001)

    async def enter(self, *lines):
        for line in lines:
            await self.press(*line, "enter")

    def pane(self, name):
        assert name in self.app.drawing.panes, f"{name} is not on the screen"
        box = self.app.drawing.panes[name].box
        return "\n".join(strip.text for strip in self.app.canvas.render_lines(Region(*box)))

    def row(self, pane, handle):
        rows = self.pane("roster").casefold().splitlines()
        place = next(i for i, row in enumerate(rows) if f"{handle} " in row)
        return self.pane(pane).splitlines()[place]

    @property
    def text(self):
        return self.app.controller.entry.text


@asynccontextmanager
async def at(table, size=(80, 24)):
    async with Dashboard(table.session).run_test(size=size) as pilot:
        keyboard = Keyboard(pilot.app)
        await keyboard.press()
        yield keyboard


@pytest.fixture
def demo(open_file):
    return open_file(opening.demo("segments"))


async def test_three_rounds_by_keyboard_with_14_lanes_in_view(open_file, system):
    t = open_file(opening.demo(system))
    async with at(t) as k:
        assert all(who.name in k.pane("roster") for who in t.fight.combatants.values())
        await k.enter("")
        assert "Joe d" in k.pane("dice")
        while t.fight.round < 4:
            await k.enter(" ".join("5" for _ in t.owed))
            if t.turn:
                assert t.turn[0] in k.pane("upnext").splitlines()[1]
                assert any("▶" in row and t.turn[0] in row for row in k.pane("roster").splitlines())
        await k.enter("undo round")
        assert "Round 3" in k.pane("header")
        assert "Undid" in k.pane("dice")


async def test_the_timeline_shows_wind_ups_blows_spells_edges_and_ends(demo):
    async with at(demo, (120, 40)) as k:
        await k.enter("cast mia fireball", "", "6 9 3 4 5", "vala bless 1")
        assert "──────────●" in k.row("timeline", "joe")
        assert "~~~~~~*" in k.row("timeline", "mia")
        assert "○" in k.row("timeline", "kit")
        assert "]" in k.row("timeline", "vala")
        assert "round 2" in k.pane("timeline")
        assert "blessed 1r" in k.row("roster", "vala")
        assert "Before Mia's fireball: Orc 2, 5, 7, Shaman" in k.pane("dice")


async def test_the_timeline_follows_the_fight_and_scrolls_back(open_file, system):
    t = open_file(opening.demo(system))
    t.do("start")
    t.until(lambda: t.fight.round > 4)
    async with at(t) as k:
        now = k.pane("timeline")
        await k.press(*["pageup"] * 40)
        assert "round 1" in k.pane("timeline")
        assert "round 1" not in now
        await k.press("escape")
        assert k.pane("timeline") == now


async def test_preview_completion_recall_and_editing(demo):
    async with at(demo) as k:
        await k.press(*"dam", "tab", *"sh", "tab", "7")
        assert k.text == "damage shaman 7"
        assert "Shaman takes 7: 17 -> 10" in k.pane("dice")
        await k.press("enter", "up", "ctrl+w", *"2d4")
        assert "Shaman takes 2d4 (2 to 8)" in k.pane("dice")
        await k.press("home", "delete", "right", "ctrl+k")
        assert k.text == "a"
        await k.press("escape", *"use joe long", "tab", "tab", "tab")
        assert k.text == "use joe long bow"
        await k.press("ctrl+u", "ctrl+z")
        assert demo.who("shaman")["hp"] == 17


async def test_a_paste_waits_for_enter_and_stops_at_a_refusal(demo):
    async with at(demo) as k:
        k.app.post_message(events.Paste("joe -1\r\n\x1b[2Jnobody -1\nmia -1\n"))
        await k.press()
        assert demo.who("joe")["hp"] == 40
        await k.enter("")
        assert (demo.who("joe")["hp"], demo.who("mia")["hp"], k.text) == (39, 14, "mia -1")


async def test_help_opens_at_once_and_enter_closes_it_without_moving_the_fight(demo):
    async with at(demo) as k:
        await k.press("?")
        assert "goblin 3 takes 6" in k.pane("sheet")
        await k.enter(" effect")
        assert "effect pcs blessed 6" in k.pane("sheet")
        await k.enter("")
        assert "Shaman" in k.pane("roster")
        assert demo.fight.round == 0


async def test_odd_names_stay_text_and_keep_the_columns_straight(new):
    t = new(script='name [red]x[/]; add "Orc [/]" hp=5; add 鬼 hp=5; pc D\'Arcy hp=5; start')
    async with at(t, (120, 40)) as k:
        rows = [row for row in k.pane("roster").splitlines() if "5/5" in row]
        assert len(rows) == 3
        assert "[red]x[/]" in k.pane("header")
        assert "Orc [/]" in rows[0]
        assert len({cell_len(row[: row.index("5/5")]) for row in rows}) == 1


async def test_among_200_the_active_and_the_named_are_in_view(new):
    t = new("d20", "200 goblin hp=7; start")
    async with at(t) as k:
        for _ in range(12):
            await k.enter("")
            assert f"{t.turn[0]} " in k.row("roster", "▶ " + t.fight.current.lane)
        await k.press(*"g150 -3")
        assert "Goblin 150" in k.pane("roster")
        assert "▶" in k.pane("roster")
        await k.press("escape", *["shift+down"] * 40)
        assert "Goblin 200" in k.pane("roster")


async def test_the_mouse_scrolls_the_log_and_picks_a_row(demo):
    demo.do("start; roll;" + "joe -1;" * 30 + "mia -1")
    async with at(demo, (120, 40)) as k:
        x, y, *_ = k.app.drawing.panes["log"].box
        for _ in range(20):
            k.app.post_message(
                events.MouseScrollUp(None, x + 2, y + 2, 0, 0, 0, False, False, False)
            )
        k.app.post_message(events.MouseDown(None, 5, 4, 0, 0, 1, False, False, False))
        await k.press()
        assert "Round 1" in k.pane("log")
        assert k.text == "mia "
        assert "Mage: magic missile" in k.pane("card")


async def test_an_empty_fight_teaches_commands_that_work(new):
    t = new()
    async with at(t) as k:
        taught = [line.strip("│ ").split("  ")[0] for line in k.pane("sheet").splitlines()][1:3]
        await k.enter(*taught, "")
        assert (t.fight.round, t.owed, len(t.fight.combatants)) == (1, ["Joe"], 7)


async def test_a_long_refusal_is_shown_whole(demo):
    async with at(demo) as k:
        await k.enter(*(f"add Z{letter}{'z' * 70}" for letter in "abcd"), "z -1")
        assert "Zd" in k.pane("sheet")


async def test_the_header_says_when_the_fight_is_not_saved(new, home):
    home.write_text("not a folder")
    t = new(script="add Orc")
    t.session.opened.saver.flush()
    async with at(t) as k:
        assert "NOT SAVED" in k.pane("header")
        assert "saveas FILE" in k.pane("dice")


@pytest.mark.parametrize("theme", THEMES)
async def test_a_theme_is_remembered(demo, theme):
    async with at(demo) as k:
        await k.enter(f"theme {theme}", "")
        assert settings.read() == {"theme": theme}
        assert k.pane("timeline").isascii() == (theme == "ascii")


async def test_the_preview_of_pasted_stat_lines_is_shown_whole(new):
    async with at(new(script="pc Joe")) as k:
        k.app.post_message(events.Paste("Orcs (6): AC 6; HD 1;\nhp 5\nGhouls (2): AC 6; HD 2\n"))
        await k.press()
        assert "Orc 1-6 (o1-6) join: hp=5 hd=1 ac=6" in k.pane("sheet")
        assert "Ghoul 1-2 (g1-2) join: hp=2d8 hd=2 ac=6" in k.pane("sheet")
        await k.enter("")
        assert "Ghoul 2" in k.pane("roster")


async def test_dead_foes_give_up_their_rows_when_there_are_too_few(new):
    async with at(new("d20", "16 zog hp=1; z1-3 -1")) as k:
        assert "Zog 16" in k.pane("roster")
        assert "3 dead" in k.pane("roster")
        await k.press(*"z2 ")
        assert "dead" in k.row("roster", "z2")


async def test_the_party_stays_in_view_among_twenty(new, system):
    party = [f"Hero{letter}" for letter in "abcdef"]
    script = "; ".join(["14 goblin", *(f"pc {name} hp=9 sdiw=12" for name in party), "start"])
    t = new(system, script)
    async with at(t) as k:
        for _ in range(25):
            await k.enter("r" if t.owed else "")
            roster = k.pane("roster")
            assert all(name in roster for name in party)
            assert not t.turn or f"{t.turn[0]} " in roster


async def test_a_casters_card_gives_way_to_the_results_of_its_spell(new):
    script = "pc Ann hp=90; pc Bo hp=90; add Zed, mage 9, spells fireball, web, sleep; start"
    t = new(script=f"{script}; zed casts fireball on pcs!")
    t.until_turn("Zed")
    async with at(t) as k:
        assert "web" in k.pane("card")
        await k.enter("", "3 19")
        assert "Bo passes" in k.pane("log")
