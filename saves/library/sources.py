"""The DM's file that a fight comes from: an encounter file, or an adventure."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rules.actions.encounters import is_edited
from rules.model.encounter import Encounter
from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.systems import system_of
from rules.systems.system import System
from saves.library import encounter_files, library, pasted
from saves.library.records import LibraryRecord

if TYPE_CHECKING:
    from saves.library.adventures.adventure import Adventure

ADVENTURES = (".md", ".markdown", ".txt")  # their endings


def is_adventure(path: Path, content: str) -> bool:
    """An encounter file may have been saved as .txt."""
    is_toml = re.search(
        r"(?im)^[ \t]*(?:\[\[ *combatants? *\]\]|(?:party|combatants?) *=)", content
    )
    return path.suffix.casefold() in ADVENTURES and not is_toml


def adventure(path: Path, system: System) -> "Adventure":
    from saves.library.adventures.adventure import load  # its patterns are slow to build

    return load(path, system)


def as_filed(fight: Fight, path: Path, system: System) -> Encounter | None:
    """What the file now says of this fight. None if it is in no room that the adventure has."""
    if not fight.room:
        return encounter_files.load(path, system)
    from saves.library.adventures import encounters

    whole = adventure(path, system)
    room = whole.rooms.get(fight.room)
    return encounters.as_room(whole, room, fight.seed).encounter if room else None


def edits_to(fight: Fight, path: Path, system: System) -> Encounter | None:
    """The same, if it is news. A room that the party has come back to is no longer the file's."""
    filed = None if fight.room and not fight.prepared else as_filed(fight, path, system)
    return filed if filed and is_edited(fight, filed) else None


def at_hand(fight: Fight, name: str) -> LibraryRecord | None:
    """The creature of that name that was pasted into this fight, or else its adventure's own."""
    if (found := pasted.in_fight(fight, name)) or not fight.room:
        return found
    with suppress(Refusal):  # with the file gone, the bestiary still serves
        whole = adventure(Path(fight.source), system_of(fight))
        return whole.cast.at_hand(name, whole.rooms.get(fight.room) or whole.cast.passages[0])
    return None


def read_ahead(fight: Fight) -> None:
    """Read the tables, and any adventure's names, so that the first lookup does not wait."""
    library.read_ahead(system_of(fight))
    at_hand(fight, "anyone")
