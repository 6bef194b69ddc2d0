"""A save that an editor writes while Segue has it open."""

import os
import threading
from contextlib import contextmanager

import pytest

from saves import files
from saves.live import open_fight
from tests.waiting import LIMIT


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


def test_an_editor_may_give_a_figure_that_the_combatant_lacked(new):
    t = new(script="add Zog hp=9; save")
    t.path.write_text(t.path.read_text().replace("max_hp = 9", 'max_hp = 9\nresist = "fire"'))
    assert "resist = fire" in t.do("zog -4 fire") and t.who("zog")["hp"] == 7
