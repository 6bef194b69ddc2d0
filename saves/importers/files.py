"""`import FILE`: which reader a file needs."""

import re
from pathlib import Path

from rules.refusal import Refusal
from rules.systems.protocol import System
from rules.text import listed
from saves import files
from saves.importers import spreadsheet, trackers
from saves.importers.haul import Haul


def read(path: Path, system: System, encounter: str = "") -> Haul:
    with files.about(path):
        if path.suffix.casefold() in (".xlsx", ".xls", ".ods", ".numbers"):
            raise Refusal("save the spreadsheet as CSV (UTF-8), and import that.")
        if path.suffix.casefold() == ".toml":
            raise Refusal(
                "open takes an encounter file; a library file goes in the library folder."
            )
        content = files.read_text(path)
        if path.suffix.casefold() == ".json" or re.match(r"\s*[\[{]", content):
            haul = trackers.read(content, system, encounter)
        else:
            haul = spreadsheet.read(content)
        if not (haul.joining or haul.monsters):
            skipped = f" Skipped: {listed(haul.skipped, most=4)}." * bool(haul.skipped)
            raise Refusal(f"it has no characters, encounter or monsters to take.{skipped}")
    return haul
