"""Full disks, slow editors, sync tools, moved folders and other systems' file names."""

import errno
import os
import shutil
import sys
import threading
import time
import tracemalloc
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from rules.refusal import Refusal
from saves import files, folders, settings
from saves.live import catalog, open_fight, opening, ownership
from saves.live.following import Follower
from saves.seats import channel
from tests.schema import FIXTURES
from tests.table import Table
from tests.waiting import LIMIT
from tui import signals
from tui.panes import themes


@pytest.fixture
def ambush(tmp_path):
    (tmp_path / "camp").mkdir()
    path = tmp_path / "camp" / "ambush.toml"
    path.write_text('combatant = [{name = "Zog", hp = 20}]')
    return path


@pytest.fixture
def disk(home, monkeypatch):
    """Set `disk.full`, and nothing can be written in Segue's own folder."""
    write = files.write

    def write_unless_full(path, *more):
        if write_unless_full.full and path.is_relative_to(home):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, *more)

    write_unless_full.full = False
    monkeypatch.setattr(files, "write", write_unless_full)
    return write_unless_full


@pytest.mark.parametrize("again", ["segue", "segue FILE", "segue run FILE"])
def test_a_fight_that_was_never_saved_is_recovered(disk, ambush, open_file, again):
    disk.full = True
    t = Table(opening.open_path(ambush), at_the_table=again != "segue run FILE")
    t.do("zog -7")
    assert "A copy is in" in t.close()
    disk.full = False
    other = open_file(ambush, "d20") if again == "segue" else None  # it must not take the name
    later = open_file(catalog.last_fight() if other else ambush)
    assert later.who("zog")["hp"] == 13
    assert "recovered" in later.do("zog -1")
    later.close()
    assert open_file(later.path).who("zog")["hp"] == 12


def test_after_saveas_from_a_full_disk_segue_resumes_the_new_file(disk, ambush, tmp_path):
    t = Table(opening.open_path(ambush), at_the_table=True)
    t.session.opened.saver.flush()
    disk.full = True
    t.do("zog -7; saveas elsewhere; zog -1")
    assert t.close() == ""
    assert catalog.last_fight() == tmp_path / "elsewhere.toml"
    assert catalog.fight_from(ambush, None) == tmp_path / "elsewhere.toml"


@pytest.mark.parametrize("written_at_first", [0, 200])
def test_an_editor_may_empty_the_save_and_fill_it_later(
    ambush, open_file, monkeypatch, written_at_first
):
    monkeypatch.setattr(open_fight, "_PATIENCE", LIMIT)
    t = open_file(ambush)
    t.session.opened.saver.flush()
    edited = t.path.read_bytes().replace(b"\nhp = 20", b"\nhp = 11")
    with t.path.open("wb", buffering=0) as file:
        file.write(edited[:written_at_first])
        assert "not taken in" not in t.do("add Imp")
        t.session.opened.saver.flush()
        file.write(edited[written_at_first:])
    assert "hp = 11" in t.do("look imp")
    assert (t.who("zog")["hp"], list(t.path.parent.glob("*.refused*"))) == (11, [])


@contextmanager
def saving_held_up(t, monkeypatch, owner, name):
    """A save is under way, and has stopped just after its first call of this function."""
    call, arrived, go_on = getattr(owner, name), threading.Event(), threading.Event()

    def call_and_wait(*args):
        result = call(*args)
        arrived.set()
        assert go_on.wait(LIMIT)
        return result

    t.session.opened.saver.flush()
    monkeypatch.setattr(owner, name, call_and_wait)
    t.do("zog -1")
    assert arrived.wait(LIMIT)
    try:
        yield go_on
    finally:
        go_on.set()


def test_an_edit_is_seen_at_once_though_a_save_is_waiting_for_the_disk(new, monkeypatch):
    t = new("d20", "add Zog hp=20; add Imp hp=9")
    with saving_held_up(t, monkeypatch, files, "_sync"):
        t.do("look zog")  # no key waits for the disk
        t.path.write_bytes(t.path.read_bytes().replace(b"\nhp = 9", b"\nhp = 4"))
        assert t.session.opened.saver.edited()
    t.do("look zog")
    assert (t.who("zog")["hp"], t.who("imp")["hp"]) == (19, 4)


def test_segues_own_save_is_never_taken_for_an_edit(new, monkeypatch):
    t = new("d20", "add Zog hp=20")
    saver = t.session.opened.saver
    with saving_held_up(t, monkeypatch, files, "replace") as go_on:
        changed = saver._changed

        def look_and_let_it_go_on():
            answer = changed()
            go_on.set()
            return answer

        monkeypatch.setattr(saver, "_changed", look_and_let_it_go_on)
        assert not saver.edited()


def test_an_edit_in_the_same_tick_of_the_clock_as_the_save_is_seen(new, monkeypatch):
    tick, sync = (1_800_000_000 * 10**9,) * 2, files._sync
    monkeypatch.setattr(files, "_sync", lambda file: (sync(file), os.utime(file.name, ns=tick)))
    t = new("d20", "add Zog hp=20")
    t.session.opened.saver.flush()
    t.path.write_bytes(t.path.read_bytes().replace(b"\nhp = 20", b"\nhp = 11"))
    os.utime(t.path, ns=tick)
    assert "hp = 11" in t.do("look zog")


def test_a_save_that_stays_empty_is_written_again(ambush, open_file, monkeypatch):
    monkeypatch.setattr(open_fight, "_PATIENCE", 0.1)
    t = open_file(ambush)
    t.session.opened.saver.flush()
    t.path.write_bytes(b"")
    t.do("zog -3")
    assert t.close() == ""
    assert open_file(t.path).who("zog")["hp"] == 17


@pytest.mark.parametrize(
    "mark", [" (conflicted copy)", ".sync-conflict-20270102-AB", "-LAPTOP", " 2"]
)
def test_a_sync_tools_copy_is_not_resumed(ambush, open_file, mark):
    t = open_file(ambush)
    t.session.opened.saver.flush()
    stale = t.path.read_bytes()
    t.do("zog -7")
    t.close()
    (copy := t.path.with_name(f"{t.path.stem}{mark}.toml")).write_bytes(stale)
    os.utime(copy, (time.time() + 60,) * 2)
    assert open_file(ambush).who("zog")["hp"] == 13


@pytest.mark.parametrize("ended", [False, True])
def test_a_moved_encounter_keeps_its_fight_and_its_checkpoints(ambush, open_file, tmp_path, ended):
    t = open_file(ambush)
    t.do("zog -7; checkpoint hurt; zog -1" + "; end" * ended)
    t.close()
    moved = ambush.parent.rename(tmp_path / "moved") / ambush.name
    t = open_file(moved)
    assert (t.who("zog")["hp"], t.fight.source) == (20 if ended else 12, str(moved))
    t.do("load hurt; end")
    t.close()
    assert "hurt" in open_file(moved).do("load")


def test_another_file_of_the_same_name_is_another_encounter(ambush, open_file, tmp_path):
    open_file(ambush).do("zog -7; checkpoint hurt")
    ambush.unlink()
    (other := tmp_path / ambush.name).write_text('combatant = [{name = "Zog", hp = 30}]')
    t = open_file(other)
    assert (t.who("zog")["hp"], "No checkpoints" in t.do("load")) == (30, True)


def test_one_file_under_two_names_is_one_encounter(ambush, open_file):
    t = open_file(ambush)
    t.do("zog -7")
    t.close()
    if not (capital := ambush.with_name("Ambush.toml")).exists():
        capital.hardlink_to(ambush)
    assert open_file(capital).who("zog")["hp"] == 13


@pytest.mark.parametrize("released", [False, True])
def test_a_moved_save_keeps_its_checkpoints(open_file, tmp_path, released):
    (path := tmp_path / "camp" / "f.toml").parent.mkdir()
    if released:
        shutil.copy(FIXTURES / "format-1-d20.toml", path)
    t = open_file(path, "d20")
    t.do("checkpoint early")
    t.close()
    assert "early" in open_file(path.parent.rename(tmp_path / "moved") / path.name).do("load")


def test_segues_own_folder_can_be_moved(home, monkeypatch, open_file):
    t = Table(opening.new(), at_the_table=True)
    t.do("add Zog; checkpoint early")
    t.close()
    monkeypatch.setenv("SEGUE_HOME", shutil.move(home, f"{home}-2"))
    assert "early" in open_file(catalog.last_fight()).do("load")


@pytest.mark.parametrize("verb", ["write", "saveas", "--system"])
def test_a_stray_history_spoils_nothing_and_is_not_lost(new, open_file, tmp_path, verb):
    old = open_file(path := tmp_path / "x.toml", "d20")
    old.do("add Imp")
    old.close()
    path.unlink()
    stray = (tmp_path / "x.toml.history").read_bytes()
    t = open_file(path, "d20") if verb == "--system" else new("d20")
    t.do("add Zog" if verb == "--system" else f"add Zog; {verb} x")
    t.close()
    assert [who["name"] for who in open_file(path).state["combatants"]] == ["Zog"]
    assert stray in [each.read_bytes() for each in tmp_path.glob("x.toml.history*")]


@pytest.mark.parametrize("shape", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a,="', " 'a' "])
def test_a_key_of_endless_parts_is_refused_in_little_memory(shape, part):
    tracemalloc.start()
    with pytest.raises(Refusal, match="more than 20 dotted parts"):
        files.parse_toml(shape.format(".".join([part] * 20_000)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000


@pytest.mark.parametrize(
    "value", ['"{}"', "'{}'", '"""\n{}"""', "1 # {}", "[" + "1.5, " * 30 + "]"]
)
def test_dots_elsewhere_are_no_key(value):
    assert "x" in files.parse_toml("x = " + value.format("Wait. " * 50))


def test_a_frozen_segue_is_passed_over_and_its_last_steps_are_kept(new, monkeypatch, tables):
    monkeypatch.setattr(ownership, "_PATIENCE", 0.05)
    monkeypatch.setattr(Path, "unlink", _never_a_held_lock(Path.unlink))
    frozen = new("d20", "add Zog hp=20")
    saver = frozen.session.opened.saver
    saver.flush()
    with saver.writing:  # its saving thread stands still
        frozen.do("zog -7")
        tables.append(t := Table(opening.open_path(frozen.path, take_over=True)))
    saver.flush()
    assert "load unsaved-1" in frozen.interpreter.run("zog -1").message
    with pytest.raises(Refusal, match="another Segue has it open"):
        frozen.close(), opening.open_path(t.path)
    t.do("load unsaved-1")
    assert t.who("zog")["hp"] == 13


def _never_a_held_lock(unlink):
    def as_on_windows(path, *more, **options):
        if path.name.endswith(".lock"):
            raise PermissionError(errno.EACCES, "In use")
        return unlink(path, *more, **options)

    return as_on_windows


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.fixture(params=[errno.ENOTSUP, errno.ENOLCK])
def no_locks(request, monkeypatch):
    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", failing(request.param))


def test_with_no_locks_the_latest_to_open_a_fight_saves_it(no_locks, new, open_file):
    first = new("d20", "add Zog hp=20; saveas share; zog -1")
    saver = first.session.opened.saver
    saver.flush()
    with saver.writing:  # its saving thread stands still
        first.do("zog -7")
        second = open_file(first.path)
    saver.flush()
    assert "load unsaved-1" in first.refusal("zog -1")
    second.do("zog -2")
    assert (second.close(), first.close()) == ("", "")
    assert open_file(first.path).who("zog")["hp"] == 17


def test_with_no_locks_a_seat_can_tell_whether_a_dashboard_listens(no_locks, tmp_path):
    save = tmp_path / "fight.toml"
    old, latest = channel.Listener(save), channel.Listener(save)
    assert channel.is_listening(save)
    old.close()
    assert not latest.has_taps()
    assert channel.is_listening(save)
    latest.close()
    assert [channel.is_listening(save), channel.is_listening(save)] == [False, False]


@pytest.mark.parametrize("number", [errno.ENOTSUP, errno.EINVAL, errno.EIO])
def test_a_drive_that_cannot_sync_is_saved_to_but_one_that_fails_is_not(new, monkeypatch, number):
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(os, "fsync", failing(number))
    t = new("d20", "add Zog hp=20")
    assert (t.close() == "") == t.path.exists() == (number != errno.EIO)


@pytest.mark.parametrize("pattern", ["*.history", "saves/*.toml", "recent.txt"])
def test_a_fight_is_not_begun_again_after_a_failed_read(ambush, open_file, unreadable, pattern):
    t = open_file(ambush)
    t.do("zog -7")
    t.close()
    with unreadable(pattern), pytest.raises(Refusal, match=f"{pattern[-4:]}: input/output error"):
        opening.open_path(ambush)
    assert "Zog takes 7" in open_file(ambush).do("undo")


def test_a_rescued_copy_is_not_discarded_after_a_failed_read(disk, ambush, open_file, unreadable):
    t = open_file(ambush)
    t.session.opened.saver.flush()
    disk.full = True
    t.do("zog -7")
    t.close()
    disk.full = False
    with unreadable("segue-*/*.toml"), pytest.raises(Refusal, match="input/output error"):
        opening.open_path(t.path)
    assert open_file(t.path).who("zog")["hp"] == 13


def test_a_failed_read_erases_no_setting_and_no_recent_fight(new, tmp_path, unreadable):
    t = new("d20", "option totals on")
    catalog.remember(earlier := tmp_path / "earlier.toml")
    with unreadable("settings.toml"), unreadable("recent.txt"):
        assert "only for now" in t.do("theme dark; saveas later; theme mono")
    assert settings.read() == {"totals": "on"}
    assert earlier in catalog.remembered()


def test_a_failed_read_changes_nothing_that_the_players_see(new, unreadable):
    t, follower = new("d20", "add Zog hp=20; start"), Follower(None)
    t.session.opened.saver.flush()
    assert follower.changed()
    with unreadable("shown.txt"):
        assert not follower.changed()
        assert "input/output error" in t.refusal("show none")
    t.do("show none")
    t.close()
    with unreadable("shown.txt"):
        again = Table(opening.open_path(t.path))
        again.do("zog -1")
    again.do("zog -1")
    again.close()
    follower.changed()
    assert follower.view is None


def test_nothing_is_saved_while_it_cannot_be_told_who_owns_the_save(new, unreadable):
    t = new("d20", "add Zog hp=20")
    t.session.opened.saver.flush()
    with unreadable("*.owner"):
        t.do("zog -7")
        assert "input/output error" in t.refusal("quit")
        assert b"hp = 13" not in t.path.read_bytes()
    assert t.close() == ""
    assert b"hp = 13" in t.path.read_bytes()


def test_a_reader_does_not_stop_a_save(new, monkeypatch):
    t = new("d20", "add Zog hp=20")
    t.session.opened.saver.flush()
    reader = t.path.open("rb")
    # Only Windows has to wait for the reader, which finishes as soon as it is waited for.
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda _: reader.close()))
    t.do("zog -7")
    assert t.close() == ""
    assert b"hp = 13" in t.path.read_bytes()
    reader.close()


@pytest.mark.parametrize("name", ["con", "NUL", "com1"])
def test_no_checkpoint_is_named_as_a_device(new, home, name):
    t = new(
        "d20", f"add Zog hp=20; checkpoint {name}; zog -1; checkpoint {name}; zog -1; load {name}-1"
    )
    assert t.who("zog")["hp"] == 20
    assert f"{name.lower()} and {name.lower()}-1" in t.do("load")
    assert not any(folders.is_device(path.name) for path in home.rglob("*"))


@pytest.mark.skipif(os.name == "nt", reason="there, a dragged path comes in double quotes")
@pytest.mark.parametrize("dragged", [r"my\ dir/p\ \(1\).csv ", "'my dir/p (1).csv'"])
def test_a_dragged_path_is_found(t, tmp_path, dragged):
    (tmp_path / "my dir").mkdir()
    (tmp_path / "my dir" / "p (1).csv").write_text("name,hp\nJoe,9\n")
    t.do(f"import {dragged}")
    assert t.who("joe")["hp"] == 9


def test_on_macos_a_write_reaches_the_drive_itself(monkeypatch, tmp_path):
    calls = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda file, call: calls.append(call))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    files.write(tmp_path / "x", b"1")
    files.append(tmp_path / "x", b"2", sync=True)
    assert calls == [51, 51]


@pytest.mark.skipif(os.name != "nt", reason="elsewhere, a closed window is a hang-up")
def test_closing_the_window_makes_a_last_save(new):
    t = new("d20", "add Zog hp=20; zog -7")
    signals._save_as_the_window_closes(t.session)
    signals.CONSOLE_HANDLERS[-1](2)
    assert t.session.opened.saver.closed
    assert b"hp = 13" in t.path.read_bytes()
    assert themes.default() == "terminal"
