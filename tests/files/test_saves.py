import errno
import re
from pathlib import Path

import pytest

from rules.refusal import Refusal
from saves import files
from saves.format import decoding
from saves.format.encoding import Encoder
from saves.format.journal import path_for
from saves.live import catalog, opening
from tests import random_play
from tests.table import in_order
from tests.waiting import LIMIT, wait_until


@pytest.fixture
def played(new):
    t = new("d20", "pc Joe hp=40; 2 orc hp=7; 12; start; next; joe bless 3; joe -9")
    t.session.opened.saver.flush()
    return t


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def test_a_fight_resumes_with_all_its_undo_and_redo(t, open_file):
    for _ in random_play.play(t, 3, 120):
        pass
    t.do("undo; undo")
    t.close()
    again = open_file(t.path)
    assert (again.fight, again.session.news()) == (t.fight, ())
    assert vars(again.session.store.history) == vars(t.session.store.history)
    again.do("redo; redo")
    while again.interpreter.run("undo").ok:
        pass
    assert again.state["combatants"] == []


def test_a_change_reaches_the_disk_by_itself(t):
    t.do("add Orc hp=31")
    wait_until(lambda: t.path.exists() and "hp = 31" in t.path.read_text())


@pytest.mark.parametrize("kept", [None, 0, 0.1, 0.5, 0.9, 0.999])
def test_a_torn_or_missing_history_costs_only_undo(played, open_file, kept):
    played.close()
    history = path_for(played.path)
    content = history.read_bytes()
    history.unlink()
    if kept is not None:
        history.write_bytes(content[: int(len(content) * kept)])
    t = open_file(played.path)
    assert t.fight == played.fight
    t.do("joe -1")
    t.close()
    again = open_file(played.path)
    again.do("undo")
    assert again.fight == played.fight


def test_after_a_crash_between_the_two_writes_the_later_wins(played, open_file):
    older = played.path.read_bytes()
    played.do("joe -1")
    played.close()
    played.path.write_bytes(older)
    history = path_for(played.path)
    history.write_bytes(b"".join(history.read_bytes().splitlines(keepends=True)[:-1]))
    assert open_file(played.path).fight == played.fight


@pytest.mark.parametrize("running", [True, False])
@pytest.mark.parametrize("written", ["hp = 12", 'HP = "12"'])
def test_a_hand_edit_is_one_undoable_step(played, open_file, running, written):
    before = played.fight
    if not running:
        played.close()
    edit(played.path, "hp = 31", written)
    t = played if running else open_file(played.path)
    assert "Joe: hp = 12" in t.do("reload")
    assert t.who("joe")["hp"] == 12
    assert t.do("undo") == "Undid: The save was edited by hand"
    assert t.fight == before


def test_an_edit_from_a_stale_editor_loses_no_turns(played):
    stale = played.path.read_text()
    played.do("next; o1 -2")
    played.session.opened.saver.flush()
    turn = played.turn
    played.path.write_text(stale.replace("hp = 31", "hp = 12"))
    played.session.news()
    assert (played.who("joe")["hp"], played.who("o1")["hp"], played.turn) == (12, 5, turn)


def test_an_edit_is_not_overwritten_by_a_change_still_to_be_saved(played, open_file):
    with played.session.opened.saver.writing:
        played.do("o1 -2")
        edit(played.path, "hp = 31", "hp = 12")
        played.close()
    t = open_file(played.path)
    assert (t.who("joe")["hp"], t.who("o1")["hp"]) == (12, 5)


@pytest.mark.parametrize("with_history", [True, False])
def test_combatants_can_be_added_removed_and_felled_by_hand(played, open_file, with_history):
    played.close()
    if not with_history:
        path_for(played.path).unlink()
    ogre = '[[combatant]]\nname = "Ogre"\nhp = 19\n\n'
    text = re.sub(r'(?s)\[\[combatant\]\]\nname = "Orc 2".*?\n\n', ogre, played.path.read_text())
    played.path.write_text(text.replace("\nhp = 7", "\nhp = 0"))
    t = open_file(played.path)
    assert [(c["handle"], c["max_hp"]) for c in t.state["combatants"]] == [
        ("joe", 40), ("o1", 7), ("ogre", 19),
    ]  # fmt: skip
    t.do("round")
    assert {s["name"] for s in t.state["timeline"] if s["round"] == 2} == {"Joe", "Ogre"}


def test_an_editors_bom_and_line_ends_are_no_edit(played, open_file):
    played.close()
    played.path.write_bytes(b"\xef\xbb\xbf" + played.path.read_bytes().replace(b"\n", b"\r\n"))
    t = open_file(played.path)
    assert (t.fight, t.session.news()) == (played.fight, ())


def test_a_broken_edit_mid_game_is_kept_and_the_fight_goes_on(played, open_file):
    edit(played.path, "hp = 31", "hp = = 31")
    broken = played.path.read_bytes()
    assert re.search(r"not taken in.*line \d+", played.do("o1 -1"))
    played.close()
    assert [path.read_bytes() for path in played.path.parent.glob("*.refused-*")] == [broken]
    assert open_file(played.path).fight == played.fight


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda b: b[: len(b) // 2], "line|missing"),
        (lambda b: b"", "format is missing"),
        (lambda b: b[: b.index(b"past = [")], "past is missing"),
        (lambda b: b.replace(b"hp = 31", b'hp = "lots"'), r"combatant 1 \(Joe\): hp must be"),
        (lambda b: b.replace(b"max_hp", b"max_ph"), "Did you mean max_hp"),
        (lambda b: b.replace(b"Joe", b"J\xffe"), r"line \d+ is not UTF-8"),
        (lambda b: b.replace(b'"members"', b'"x"'), "timeline.lanes"),
        (lambda b: b.replace(b"round = 1", b"round = 5"), "round was edited"),
    ],
)
def test_a_damaged_save_is_kept_and_the_last_good_copy_offered(played, open_file, damage, words):
    played.close()
    content = damage(played.path.read_bytes())
    played.path.write_bytes(content)
    with pytest.raises(Refusal, match=f"{played.path.name}: .*({words})") as refusal:
        opening.open_path(played.path)
    assert played.path.read_bytes() == content
    copy = re.search(r"last good copy is (\S+):", str(refusal.value))[1]
    t = open_file(Path(copy).resolve())
    assert t.fight == played.fight
    assert "Joe takes 9" in t.do("undo")


def test_a_newer_format_is_refused_untouched(tmp_path):
    path = tmp_path / "future.toml"
    path.write_text("format = 4\nwho knows <what> this is")
    with pytest.raises(Refusal, match="newer Segue"):
        opening.open_path(path)
    assert list(tmp_path.iterdir()) == [path]


def test_a_long_fight_never_outgrows_the_limit(t, monkeypatch):
    in_order(t, "A", "B").do("round;" * 60 + "next")
    monkeypatch.setattr(files, "LARGEST", 8_000)
    content = Encoder().encode(t.fight)[0]
    fight = decoding.decode(content.decode()).fight
    assert len(content) <= 8_000
    assert fight.slots == t.fight.slots
    assert max(fight.past) == max(t.fight.past)


def test_on_a_full_disk_the_fight_goes_on_and_can_be_saved_elsewhere(
    played, open_file, monkeypatch, tmp_path
):
    before, write = played.path.read_bytes(), files.write

    def full(path, *args):
        if "home" in path.relative_to(tmp_path).parts:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, *args)

    monkeypatch.setattr(files, "write", full)
    played.do("o1 -2")
    assert "no space left on device" in played.refusal("quit")
    assert played.path.read_bytes() == before
    played.do("saveas rescue; quit")
    assert played.close() == ""
    t = open_file(tmp_path / "rescue.toml")
    assert t.fight == played.fight
    assert "Orc 1 takes 2" in t.do("undo")


def test_a_home_that_cannot_be_written_still_gives_a_fight(new, home):
    home.write_text("not a folder")
    t = new(script="add Orc")
    assert "is not saved" in t.close()


def test_checkpoints(played, home):
    kept = played.fight
    played.do("checkpoint Before the boss; next; joe -9")
    later = played.fight
    assert "now before the boss-1" in played.do("checkpoint before the boss")
    played.do("load before the boss-1")
    assert played.fight == kept
    played.do("undo")
    assert played.fight == later
    assert "Did you mean before the boss" in played.refusal("load before the bos")


@pytest.mark.parametrize("name", ["../../x", "/tmp/x", "..", "a\\b", "~", "鬼 [/]", "x.toml"])
def test_a_checkpoints_name_cannot_leave_its_folder(played, home, name):
    played.do(f"checkpoint {name}; load {name}")
    (written,) = (path for path in (home / "checkpoints").rglob("*") if path.is_file())
    assert written.parent.parent == home / "checkpoints"


def test_opening_a_checkpoint_as_a_file_plays_a_copy(played, home, open_file):
    played.do("checkpoint one")
    (path,) = (home / "checkpoints").rglob("one.toml")
    before = path.read_bytes()
    t = open_file(path)
    t.do("joe -1")
    t.close()
    assert path.read_bytes() == before


def test_open_lists_fights_and_files_and_a_number_chooses(played, tmp_path):
    (tmp_path / "cave.toml").write_text('name = "The cave"\n[[combatant]]\nname = "Bear"')
    (tmp_path / "pyproject.toml").write_text('name = "not an encounter"')
    listed = played.do("name The ford; open")
    assert "1  The ford: d20, round 1, open now" in listed
    assert "2  The cave: segments, encounter file cave.toml, just now" in listed
    assert "not an encounter" not in listed
    played.do("2")
    assert played.fight.name == "The cave"
    assert catalog.last_fight() is None, "only the dashboard changes which fight is resumed"


def test_two_never_write_one_save(played, monkeypatch):
    monkeypatch.setattr("saves.live.ownership._PATIENCE", LIMIT)
    with pytest.raises(Refusal, match="another Segue has it open"):
        opening.open_path(played.path)
    played.do("o1 -2")
    taker = opening.open_path(played.path, take_over=True)
    assert taker.store.fight == played.fight
    assert "taken this fight over" in played.refusal("o1 -1")
    taker.close()


def test_an_editor_that_saves_twice_means_only_what_it_changed_in_between(played):
    buffer = played.path.read_text() + '[[combatant]]\nname = "Zog"\ncount = 2\nhp = "2d1"\n'
    for old, new, then, hp in (
        ("hp = 31", "hp = 4", "joe -1", 3),
        ("hp = 4\n", "hp = 31\n", "joe -10", 21),
        ("hp = 7", "hp = 6", "state", 21),
    ):
        played.session.opened.saver.flush()
        buffer = buffer.replace(old, new, 1)
        played.path.write_text(buffer)
        played.do(f"reload; {then}")
        assert played.who("joe")["hp"] == hp
    assert [each["handle"] for each in played.state["combatants"]] == "joe o1 o2 z1 z2".split()


def test_a_stale_file_with_nothing_new_in_it_is_brought_up_to_date(played):
    stale = played.path.read_text()
    played.do("joe -1")
    played.session.opened.saver.flush()
    played.path.write_text(stale + "# hello\n")
    played.do("quit")
    assert "hp = 30" in played.path.read_text()


def test_an_effect_written_in_by_hand_works_and_later_ones_stay(played):
    stale = played.path.read_text()
    played.do("joe curse")
    played.session.opened.saver.flush()
    played.path.write_text(stale.replace('name = "blessed"', 'name = "poison"\ndamage = 2'))
    played.do("round; round")
    assert played.who("joe")["effects"] == ["cursed", "poison"]
    assert played.who("joe")["hp"] < 31


def test_a_table_copied_above_its_original_is_the_newcomer(played):
    text = played.path.read_text()
    orc = re.search(r'(?s)\[\[combatant\]\]\nname = "Orc 2".*?\n\n', text)[0]
    played.path.write_text(text.replace(orc, orc.replace("Orc 2", "Troll") + orc))
    played.do("reload")
    assert (played.who("o2")["name"], played.who("troll")["hp"]) == ("Orc 2", 7)


def test_a_deleted_save_is_written_again(played):
    played.path.unlink()
    assert played.close() == ""
    assert "hp = 31" in played.path.read_text()


def test_what_could_not_be_saved_is_recovered_by_the_next_segue(played, open_file, monkeypatch):
    write = files.write

    def full(path, *args):
        if path.parent == played.path.parent:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, *args)

    with monkeypatch.context() as patch:
        patch.setattr(files, "write", full)
        patch.setattr("saves.format.journal.Journal.write", lambda *_, **__: full(played.path))
        played.do("joe -20")
        assert "A copy is in" in played.close()
    assert open_file(played.path).who("joe")["hp"] == 11


def test_saveas_keeps_the_checkpoints_and_the_link_to_the_encounter(played, open_file, tmp_path):
    played.do("checkpoint boss; saveas other; load boss")
    (path := tmp_path / "e.toml").write_text('combatant = ["Zog"]')
    t = open_file(path)
    t.do("start; saveas moved; zog -3")
    t.close()
    assert open_file(path).who("zog")["taken"] == 3
    assert catalog.last_fight() is None


def test_nothing_is_acknowledged_once_the_save_has_closed(played):
    played.close()
    assert "closing" in played.refusal("joe -1")


@pytest.mark.parametrize("line", ["", 'handle = "joey"\n'])
def test_an_altered_handle_is_still_the_same_combatant(played, line):
    before = played.fight
    edit(played.path, 'handle = "joe"\n', line)
    played.do("reload")
    assert played.fight == before


def test_a_fault_in_the_autosave_is_not_shown_as_saved(played, home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Encoder, "encode", lambda *_: 1 / 0)
        played.do("joe -1")
        assert "not saved" in played.refusal("quit")
    (home / "errors.log").unlink()
    played.do("quit")
    assert "hp = 30" in played.path.read_text()
