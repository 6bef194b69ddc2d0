"""`import FILE`: which reader a file needs."""

import re
from contextlib import nullcontext
from pathlib import Path

from rules import limits
from rules.refusal import Refusal
from rules.systems.system import System
from rules.wording import listed
from saves import files
from saves.library.importers import spreadsheet, trackers
from saves.library.importers.imported import Imported
from saves.library.statblocks import reader

_AS_TEXT = "Paste the stat block's text."


def read(path: Path, system: System, encounter: str = "", for_library: bool = False) -> Imported:
    """`for_library` lets a text file's unreadable blocks be skipped, and not refuse it all."""
    suffix = path.suffix.casefold()
    with files.about(path):
        if suffix in (".xlsx", ".xls", ".ods", ".numbers"):
            raise Refusal("save the spreadsheet as CSV (UTF-8), and import that.")
        if suffix == ".toml":
            raise Refusal(
                "open takes an encounter file; a library file goes in the library folder."
            )
        content = files.read_text(path)
        if not content.strip():
            raise Refusal("it is empty.")
        if re.match(r"\s*<(?:\?xml|compendium|campaign)", content):
            raise Refusal("it is XML, such as Fight Club's, which Segue does not read.", _AS_TEXT)
        if suffix == ".json" or re.match(r"\s*(?:\[|\{(?!\{))", content):
            imported = trackers.read(content, system, encounter)
        elif suffix != ".csv" and _is_stat_blocks(content):
            imported = _read_blocks(content, system, for_library)
        elif suffix == ".md":
            raise Refusal("it holds no stat block with an AC.")
        else:
            imported = spreadsheet.read(content)
        if not (imported.joining or imported.monsters):
            skipped = f"Skipped: {listed(imported.skipped, most=4)}." if imported.skipped else ""
            raise Refusal("it has no characters, encounter or monsters to take.", skipped)
    return imported


def _is_stat_blocks(content: str) -> bool:
    """A spreadsheet has AC as a heading, with no figure after it."""
    return bool(re.search(r"\b(?:A?AC|Armou?r Class)[^\w,;\n]{0,9}\d", content[:1_000_000], re.I))


def _read_blocks(content: str, system: System, for_library: bool) -> Imported:
    if len(content) > limits.BLOCKS_FILE:
        raise Refusal(f"a file of stat blocks may hold {limits.BLOCKS_FILE:,} characters.")
    imported = Imported()
    blocks = reader.blocks_in(content)
    if len(blocks) > limits.MONSTERS:
        raise Refusal(f"it has {len(blocks):,} stat blocks; the limit is {limits.MONSTERS:,}.")
    for block in blocks:
        opening = next((line.text for line in block if line.text), "")
        with imported.skipping(opening) if for_library else nullcontext():
            specs, remarks = reader.read_block(block, system)
            imported.joining += specs
            imported.remarks += remarks
    return imported
