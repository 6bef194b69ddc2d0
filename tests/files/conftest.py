"""Fixtures for the tests of files."""

import errno

import pytest

from saves import files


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
