"""The real program in a real pty: what Pilot cannot show."""

import re
import signal
import time

import pytest

from saves.format import decoding
from saves.format.journal import Journal
from saves.live import catalog, edits
from tests import kills
from tests.table import as_played
from tests.terminal import SEGUE, Terminal, segue_with
from tests.waiting import LIMIT
from tui.widgets.textual_patches import InputDecoder

KEYS = "cast mia fireb\t\r\r6 9 3 4 5\r\ro1 -2x\x7f\r\x1b[A\rr\r\r?\r\ru\rjoe -9\r"
# However slowly a busy machine hands the keys over, they count as a burst.
ALL_KEYS_ARE_QUICK = {"tui.dashboard.bursts._NO_HAND_IS_FASTER": LIMIT}


def demo(segue=SEGUE, **options):
    return Terminal([*segue, "demo", "--seed", "1"], **options).wait_for("Shaman")


def joes_wound_is_saved():
    """In the history too, which is written last."""
    save = catalog.last_fight()
    text = save.read_text() if save else ""
    if not text or "\nhp = 40" in text:
        return False
    return Journal.read(save).ends_with(decoding.decode(text).stamp)


def test_a_burst_of_keys_does_what_they_do_typed_slowly(tmp_path):
    homes = tmp_path / "burst", tmp_path / "slow"
    with demo(SEGUE_HOME=str(homes[0])) as burst, demo(SEGUE_HOME=str(homes[1])) as slow:
        burst.send(KEYS)
        for key in re.findall(r"\x1b\[A|.", KEYS, re.S):
            slow.press(key)
        burst.wait_for("31/40")
        slow.wait_until(lambda: not burst.read(0) and slow.screen == burst.screen)
        burst.quit()
        slow.quit()
    (first,), (second,) = ((home / "saves").glob("*.toml") for home in homes)
    assert as_played(edits.read_fight(first)) == as_played(edits.read_fight(second))


def test_keys_typed_before_the_first_frame_are_not_lost():
    with Terminal([*SEGUE, "demo"]) as terminal:
        terminal.send("joe -9\r")
        terminal.wait_for("Joe takes 9", "31/40")


@pytest.mark.parametrize("how", ["quit", "hang up", "SIGTERM"])
def test_leaving_in_any_way_loses_nothing_and_segue_resumes(how):
    with demo() as terminal:
        terminal.send("\r6 9 3 4 5\r\rjoe -9\r#")
        # The entry line is drawn after the rows above it.
        roster = terminal.wait_for("31/40", "> #").screen.splitlines()[:18]
        if how == "quit":
            terminal.send("\x7fquit\r")
        elif how == "hang up":
            terminal.hang_up()
        else:
            terminal.process.terminate()
        assert terminal.ended() == {"quit": 0, "hang up": 129, "SIGTERM": 143}[how]
    with Terminal(SEGUE) as terminal:
        terminal.wait_until(lambda: terminal.screen.splitlines()[:18] == roster)
        terminal.send("u\r")
        terminal.wait_for("Undid: Joe takes 9")


@pytest.mark.parametrize("old_one", ["idle", "stuck on its terminal", "frozen"])
def test_a_new_process_takes_the_fight_over(old_one, open_file):
    with demo() as old:
        old.send("joe -9\r")
        old.wait_for("31/40")
        if old_one == "frozen":
            old.wait_until(joes_wound_is_saved)
            old.process.send_signal(signal.SIGSTOP)
        elif old_one != "idle":
            for _ in range(150):  # nobody reads what it draws
                old.send("?\x7f"[_ % 2])
                time.sleep(0.005)  # keys that come together are drawn only once
        patience = 0 if old_one == "frozen" else LIMIT
        with Terminal(segue_with({"saves.live.ownership._PATIENCE": patience})) as new:
            new.wait_for("Taken over").send("joe -1\r")
            new.wait_for("30/40")
            if old_one == "frozen":
                old.send("joe -20\r")
                old.process.send_signal(signal.SIGCONT)
            assert old.process.wait(LIMIT) == 0
            new.quit()
    assert open_file(catalog.last_fight()).who("joe")["hp"] == 30


def test_nothing_is_drawn_on_the_shells_screen_after_quit():
    with demo() as terminal:
        terminal.quit()
    after = bytes(terminal.output).rpartition(b"\x1b[?1049l")[2]
    assert b"Saved in" in after and not re.search(rb"\x1b\[\d+;\d+H", after)


def test_a_stray_byte_does_not_end_the_fight():
    with demo() as terminal:
        terminal.send(b"jo\xff\xc3e -9\r")
        terminal.wait_for("31/40", "Joe takes 9")


def test_an_edit_made_in_an_editor_shows_without_a_key():
    with demo() as terminal:
        terminal.send("joe -9\r")
        terminal.wait_until(joes_wound_is_saved)
        save = catalog.last_fight()
        save.write_text(save.read_text().replace("hp = 31", "hp = 12"))
        terminal.wait_for("12/40", "edited by hand")


def test_it_is_silent_at_rest_and_follows_a_resize():
    with demo() as terminal:
        terminal.falls_silent()
        terminal.resize(40, 10)
        terminal.wait_for("too small").resize(120, 40)
        terminal.wait_for("Attack  long sword")


def test_no_color_and_a_plain_locale():
    with demo(NO_COLOR="1") as terminal:
        terminal.send("theme dark\r\r")
        terminal.wait_for("Round 1").send("theme ascii\r")
        terminal.quit()
        assert not re.search(rb"\x1b\[(?:\d+;)*(?:[34][0-8]|9\d)[;m]", terminal.output)
    with Terminal(SEGUE) as terminal:
        terminal.wait_for("Shaman").quit()
        assert terminal.output.isascii()


def test_a_kill_never_leaves_a_save_that_will_not_open(tmp_path):
    assert kills.run(4, tmp_path).unreadable == 0


BLOCK = "Cave Trolls (2)\rAC 4; MV 12;\r\rHD 6; hp 30 each;\r#AT 1; D 2-8\r\r\r"


@pytest.mark.parametrize(
    "block", [BLOCK, BLOCK.replace("\r", "\r\n"), BLOCK.replace("\r", ": ", 1)]
)
def test_a_stat_block_pasted_without_brackets_waits_for_enter(block, open_file):
    with demo(segue_with(ALL_KEYS_ARE_QUICK | {"tui.dashboard.bursts.QUIET": LIMIT})) as terminal:
        terminal.send(f"joe -9\r{block}\x1b[F")  # End is in no paste, so the burst is over
        terminal.wait_for("Cave Troll 1-2").send("\r\x1b[F")
        terminal.quit()
    t = open_file(catalog.last_fight())
    assert (t.fight.round, t.who("joe")["hp"], t.state["combatants"][-1]["hp"]) == (0, 31, 30)
    assert len(t.session.store.history.done) == 2


def test_a_slip_in_a_burst_holds_nothing_up():
    with demo(segue_with(ALL_KEYS_ARE_QUICK)) as terminal:
        terminal.send("jeo -1\r\rjoe -9\r")
        terminal.wait_for("31/40", "Round 1")
        terminal.send("Imps (2): AC 6; HD 1\r")
        terminal.wait_for("Imp 2")


def test_old_mouse_reports_and_kitty_keys_type_no_junk():
    with demo(size=(140, 40)) as terminal:
        for x in (90, 100, 130, 163, 200):
            terminal.send(b"\x1b[MC%c(\x1b[M`%c(" % (32 + x, 32 + x))
        chinese = "哥布林战士队长"
        terminal.send("add x\x1b[127;2u\x1b[0;;" + ":".join(str(ord(c)) for c in chinese) + "u\r")
        terminal.quit()
    assert f'name = "{chinese}"' in catalog.last_fight().read_text(encoding="utf-8")


@pytest.mark.parametrize("report", [b"\x1b[M`\xe8(", b"\x1b[0;;21733:24067u"])
def test_a_report_may_arrive_in_two_pieces(report):
    for cut in range(report.rfind(b";") + 1 or 3, len(report)):  # once its kind is plain
        decoder = InputDecoder()
        in_pieces = decoder.decode(report[:cut]) + decoder.decode(report[cut:])
        assert in_pieces == InputDecoder().decode(report)


def test_the_dashboard_shows_though_errors_go_to_a_file():
    with Terminal(["sh", "-c", 'exec "$@" 2>log', "sh", *SEGUE, "demo"]) as terminal:
        terminal.wait_for("Shaman", "Joe")


@pytest.mark.parametrize("variable", ["LANG", "LC_ALL"])
def test_the_c_locale_gives_the_ascii_theme(variable, monkeypatch):
    for name in ("LC_ALL", "LC_CTYPE", "PYTHONUTF8"):
        monkeypatch.delenv(name, raising=False)
    with demo(**{variable: "C"}) as terminal:
        terminal.quit()
        assert terminal.output.isascii()


def test_a_paste_past_the_limit_is_refused_whole():
    with demo(ESCDELAY=str(LIMIT * 1000)) as terminal:
        terminal.send("\x1b[200~")
        for _ in range(101):
            terminal.send("joe -1 \n" * 250)
        terminal.send("\x1b[201~")
        terminal.wait_for("202,000 characters; the limit").send("#")
        terminal.wait_for("> #", "40/40")
