"""`import FILE`: which reader a file needs."""

import re
from pathlib import Path

from rules.refusal import Refusal
from rules.systems.system import System
from rules.wording import listed
from saves import files
from saves.library.importers import spreadsheet, trackers
from saves.library.importers.imported import Imported


def read(path: Path, system: System, encounter: str = "") -> Imported:
    with files.about(path):
        if path.suffix.casefold() in (".xlsx", ".xls", ".ods", ".numbers"):
            raise Refusal("save the spreadsheet as CSV (UTF-8), and import that.")
        if path.suffix.casefold() == ".toml":
            raise Refusal(
                "open takes an encounter file; a library file goes in the library folder."
            )
        content = files.read_text(path)
        if path.suffix.casefold() == ".json" or re.match(r"\s*[\[{]", content):
            imported = trackers.read(content, system, encounter)
        else:
            imported = spreadsheet.read(content)
        if not (imported.joining or imported.monsters):
            skipped = f"Skipped: {listed(imported.skipped, most=4)}." if imported.skipped else ""
            raise Refusal("it has no characters, encounter or monsters to take.", skipped)
    return imported
