"""What a release saved opens whole. The files in fixtures/ are never made again."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from tests.table import EVERY_SYSTEM

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def old(open_file, tmp_path):
    """Opens a copy of a fixture, and gives what the Segue that wrote it said of it."""

    def make(name):
        for path in FIXTURES.glob(f"{name}.toml*"):
            shutil.copy(path, tmp_path)
        expected = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
        return open_file(tmp_path / f"{name}.toml"), expected

    return make


def digest(state):
    return sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:12]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_format_1_opens_whole(old, system):
    t, expected = old(f"format-1-{system}")
    assert (t.state, t.session.news()) == (expected["state"], ())
    t.do("redo; undo")
    for _ in range(expected["steps"]):
        t.do("undo")
    assert t.state["combatants"] == []


def test_every_field_of_format_1_survives(old):
    t, expected = old("format-1-every-field")
    assert (t.state, t.do("log")) == (expected["state"], expected["log"])
    assert {handle: t.do(f"look {handle}") for handle in t.fight.combatants} == expected["cards"]


def test_undo_and_redo_pass_through_every_state_of_a_format_1_history(old):
    t, expected = old("format-1-every-field")
    for _ in range(expected["steps"]):
        t.do("undo")
    assert "nothing to undo" in t.refusal("undo")
    states = [digest(t.state)]
    for _ in range(expected["steps"] + 1):
        t.do("redo")
        states.append(digest(t.state))
    assert "nothing to redo" in t.refusal("redo")
    assert states == expected["digests"]


def test_a_format_1_checkpoint_loads(old, home):
    t, expected = old("format-1-every-field")
    t.do("save kept; restart")
    (checkpoint,) = (home / "checkpoints").rglob("kept.toml")
    shutil.copy(FIXTURES / "format-1-checkpoint.toml", checkpoint)
    t.do("load kept")
    assert t.state == expected["state"]


def test_a_format_1_library_is_read(new, home):
    shutil.copytree(FIXTURES / "format-1-library", home / "library")
    t = new("d20", "bring heroes; add orc raider")
    assert [(each["name"], each["ac"]) for each in t.state["combatants"]] == [
        ("Joe", 16), ("Mia", None), ("Ann", None), ("Bo", None), ("Orc Raider", 6),
    ]  # fmt: skip
    assert "long sword +1" in t.do("look joe")
    assert "+1 to hit, damage 1d8" in t.do("look orc")
