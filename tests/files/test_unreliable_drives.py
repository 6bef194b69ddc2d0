"""Drives that are full, have no locks, or fail to read."""

import errno
import os
import sys
from types import SimpleNamespace

import pytest

from rules.refusal import Refusal
from saves import files, settings
from saves.live import catalog, opening
from saves.live.following import Follower
from saves.seats import channel
from tests.table import Table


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


def test_on_macos_a_write_reaches_the_drive_itself(monkeypatch, tmp_path):
    calls = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda file, call: calls.append(call))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    files.write(tmp_path / "x", b"1")
    files.append(tmp_path / "x", b"2", sync=True)
    assert calls == [51, 51]
