"""Named copies of a fight, which play never changes."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from rules.model.fight import Fight
from rules.parsing import text
from rules.refusal import Refusal, did_you_mean
from rules.wording import listed
from saves import files, folders
from saves.format.encoding import Encoder
from saves.live import edits

_LONGEST = 200  # bytes of a file name


def _folder(fight: Fight, save: Path) -> Path:
    """Fights from one encounter file share their checkpoints."""
    return folders.checkpoints() / folders.tagged(Path(fight.source) if fight.source else save)


def carry(fight: Fight, old: Path, new: Path) -> None:
    """A fight that goes on under another name keeps its checkpoints."""
    if not fight.source:
        with suppress(OSError):
            shutil.copytree(_folder(fight, old), _folder(fight, new), dirs_exist_ok=True)


def _path(fight: Fight, save: Path, name: str) -> Path:
    word = text.name(name, "checkpoint's name").casefold()
    safe = re.sub(r"[^\w -]", lambda found: quote(found[0], safe="").replace(".", "%2E"), word)
    if len(safe.encode()) > _LONGEST:
        raise Refusal("That checkpoint's name is too long for a file.", "Use fewer words.")
    return _folder(fight, save) / f"{safe}.toml"


def names_of(fight: Fight, save: Path) -> list[str]:
    return sorted(unquote(path.stem) for path in _folder(fight, save).glob("*.toml"))


def unused_name(fight: Fight, save: Path, name: str) -> str:
    first = _path(fight, save, name)
    return unquote(next(folders.numbered(first.parent, first.stem, ".toml")).stem)


def write(fight: Fight, save: Path, name: str) -> str:
    """Returns the new name of the checkpoint that had this one before, if there was one."""
    path, displaced = _path(fight, save, name), ""
    with files.about(path):
        if path.exists():
            older = next(folders.numbered(path.parent, path.stem, ".toml"))
            files.write(older, path.read_bytes())
            displaced = unquote(older.stem)
        files.write(path, Encoder().encode(fight)[0])
    return displaced


def find(fight: Fight, save: Path, name: str) -> Path:
    path = _path(fight, save, name)
    if not path.is_file():
        known = names_of(fight, save)
        others = f"It has {listed(known)}." if known else "save NAME makes one."
        raise Refusal(
            f"This fight has no checkpoint {text.brief(name)}.", did_you_mean(name, known, others)
        )
    return path


def read(fight: Fight, save: Path, name: str) -> Fight:
    with files.about(path := find(fight, save, name)):
        return edits.read_fight(path)
