"""Named copies of a fight, which play never changes."""

import os
import re
from itertools import count
from pathlib import Path
from urllib.parse import quote, unquote

from rules import limits
from rules.model.fight import Fight
from rules.parsing import text
from rules.refusal import Refusal, did_you_mean
from rules.wording import listed
from saves import files, folders
from saves.format.encoding import Encoder
from saves.live import edits

_LONGEST = 200  # bytes of a file name
_FOLDER_NAME = re.compile(r"[\w-]{1,100}")


def _folder(fight: Fight, save: Path) -> Path:
    """The fight names it, so that it is found wherever the fight is moved."""
    if _FOLDER_NAME.fullmatch(fight.checkpoints):
        return folders.checkpoints() / fight.checkpoints
    return folders.checkpoints() / folders.tagged(save)  # the name was spoilt by an edit


def _path(fight: Fight, save: Path, name: str) -> Path:
    word = text.name(name, "checkpoint's name").casefold()
    safe = re.sub(r"[^\w -]", lambda found: quote(found[0], safe="").replace(".", "%2E"), word)
    if len(safe.encode()) > _LONGEST:
        raise Refusal("That checkpoint's name is too long for a file.", "Use fewer words.")
    path = _folder(fight, save) / f"{safe}.toml"
    if folders.is_device(safe) and (os.name == "nt" or not path.exists()):
        return path.with_name(f"%{ord(safe[0]):02X}{safe[1:]}.toml")
    return path


def names_of(fight: Fight, save: Path) -> list[str]:
    return sorted(unquote(path.stem) for path in _folder(fight, save).glob("*.toml"))


def unused_name(fight: Fight, save: Path, name: str) -> str:
    taken, stem = set(names_of(fight, save)), name.casefold()[: limits.NAME - len("-1000")].strip()
    return next(each for number in count(1) if (each := f"{stem}-{number}") not in taken)


def write(fight: Fight, save: Path, name: str) -> str:
    """Returns the new name of the checkpoint that had this one before, if there was one."""
    path, displaced = _path(fight, save, name), ""
    with files.about(path):
        if path.exists():
            displaced = unused_name(fight, save, unquote(path.stem))
            files.write(_path(fight, save, displaced), path.read_bytes())
        files.write(path, Encoder().encode(fight).content)
    return displaced


def find(fight: Fight, save: Path, name: str) -> Path:
    path = _path(fight, save, name)
    if not path.is_file():
        known = names_of(fight, save)
        others = f"It has {listed(known)}." if known else "checkpoint NAME keeps one."
        raise Refusal(
            f"This fight has no checkpoint {text.brief(name)}.", did_you_mean(name, known, others)
        )
    return path


def read(fight: Fight, save: Path, name: str) -> Fight:
    with files.about(path := find(fight, save, name)):
        return edits.read_fight(path)
