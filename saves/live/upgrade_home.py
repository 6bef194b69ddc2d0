"""Bringing Segue's own folder up to date, at the first launch after an upgrade."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from math import inf
from pathlib import Path

import msgspec

from rules.model.fight import Fight
from rules.queries import party
from rules.refusal import Refusal
from saves import files, folders
from saves.format import decoding, upgrade
from saves.format.journal import Journal
from saves.format.upgrade.steps import checkpoint_folder
from saves.live import catalog, edits, notes, party_record, rescue, showing
from saves.live.party_record import Entry

_MOST_SAVES = 50  # of those that never had the party, only the latest are read


def bring_up_to_date() -> None:
    """The party's record is made last, and shows that all this has been done."""
    if notes.path_of(party_record.NOTE).exists():
        return
    with suppress(Refusal, OSError):  # the next launch tries again
        if taken_off := notes.read_paths("not-shown.txt"):
            showing.take_off(*taken_off)
        _gather_checkpoints()
        party_record.write(list(_entries_from_saves()))


def _gather_checkpoints() -> None:
    """0.1.0 kept those of a fight with no encounter file under the path of its save."""
    for path in list(folders.checkpoints().glob("*/*.toml")):
        with suppress(Refusal):
            fight = edits.read_fight(path)
            folder = folders.checkpoints() / checkpoint_folder({"seed": fight.seed})
            if fight.checkpoints == folder.name != path.parent.name:
                copy = folder / path.name
                if copy.exists() and copy.read_bytes() != path.read_bytes():
                    copy = next(folders.numbered(folder, path.stem, path.suffix))
                files.write(copy, path.read_bytes())


def _entries_from_saves() -> Iterator[Entry]:
    """They are numbered in place of times, so each is earlier than any fight to come."""
    for as_of, (save, fight) in enumerate(_fights_in_order(), 1):
        played = (who for who in party.ever_of(fight) if party.member(fight, who.handle).is_played)
        travellers = [party.traveller(fight, who, fight.name or save.stem, as_of) for who in played]
        if not party_record.is_demo(fight):
            yield party_record.entry_for(save, fight, travellers)


def _fights_in_order() -> Iterator[tuple[Path, Fight]]:
    """The latest to have played the party comes last."""
    holders = []
    with suppress(*upgrade.DAMAGE):  # format 2 listed the fights that had it, latest first
        holders = [each["save"] for each in msgspec.json.decode(notes.read("parties.json"))]
    spares = {
        folders.home() / save: folders.home() / f"parties/{folders.tagged(Path(save))}.toml"
        for save in reversed(holders)
    }
    recent = reversed(catalog.recent(_MOST_SAVES, with_nearby=False))
    listed = [each for each in recent if each.round is not None]
    # A fight that has not started had the party too, if it was written or opened after those.
    written = max((each.modified for each in listed if each.path in spares), default=inf)
    remembered = catalog.remembered() if spares else []
    opened = list(takewhile(lambda path: path not in spares, remembered))
    prepared = [each for each in listed if not (each.round or each.ended or each.path in spares)]
    later = [each.path for each in prepared if each.modified > written or each.path in opened]
    earlier = [each.path for each in listed if each.path not in (*spares, *later)]
    for save in (*earlier, *spares, *later):
        if fight := _read(save) or _read(spares.get(save, save)):
            yield save, fight


def _read(save: Path) -> Fight | None:
    with suppress(Refusal, OSError):
        saved = decoding.decode(files.read_text(rescue.latest(save)))
        journal = Journal.read(save)
        told = journal.saved_as(saved.stamp) if journal and not saved.edited else None
        return edits.fight_in(told or saved)
    return None
