"""Bringing Segue's own folder up to date, at the first launch after an upgrade."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.party import Member, Traveller
from rules.queries import party
from rules.refusal import Refusal
from rules.store import replayed
from saves import files, folders
from saves.format import upgrade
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
        if party_record.is_demo(fight) or not (fight.party or fight.round or fight.ended):
            continue
        whole, name = _with_those_who_left(save, fight), fight.name or save.stem
        here: list[Traveller] = []
        lost: list[Traveller] = []
        for who in (*party.gone(whole), *party.going_on(whole)):
            is_here = who.handle in fight.party or who.handle not in whole.party
            (here if is_here else lost).append(party.traveller(whole, who, name, as_of))
        yield party_record.entry_for(save, whole, here)
        # The save itself knows nothing of these, and must not take them back if it is played on.
        yield replace(party_record.entry_for(save, whole, lost), begun=-1)


def _fights_in_order() -> Iterator[tuple[Path, Fight]]:
    """The latest to have had the party comes last."""
    holders = []
    with suppress(*upgrade.DAMAGE):  # format 2 listed the fights that had it, latest first
        holders = [each["save"] for each in msgspec.json.decode(notes.read("parties.json"))]
    spares = {
        folders.home() / save: folders.home() / f"parties/{folders.tagged(Path(save))}.toml"
        for save in reversed(holders)
    }
    listed = [each for each in catalog.recent(_MOST_SAVES) if each.round is not None]
    last_open = catalog.last_fight()
    # Its party may have been brought and rested since, though it has not started.
    prepared = [e.path for e in listed if e.path == last_open and not (e.round or e.ended)]
    others = [each.path for each in reversed(listed) if each.path not in (*spares, *prepared)]
    for save in dict.fromkeys([*others, *spares, *prepared]):
        for path in (rescue.latest(save), spares.get(save, save)):
            with suppress(Refusal, OSError):
                yield save, edits.read_fight(path)
                break


def _with_those_who_left(save: Path, fight: Fight) -> Fight:
    """Only its history knows of a PC who was removed, or who was charmed at the end."""
    missing = {handle for handle in fight.handles if handle not in fight.party}
    last_seen: dict[str, Combatant] = {}
    members = dict(fight.party)
    with suppress(Refusal, OSError):
        journal, earlier = Journal.read(save), fight
        for step in reversed(journal.history().done if journal else ()):
            earlier = replayed(earlier, [step], forward=False)
            for handle in missing & earlier.combatants.keys():
                gone = last_seen.setdefault(handle, earlier.combatants[handle])
                if earlier.combatants[handle].side == "pc":
                    now = fight.combatants.get(handle)
                    members[handle] = Member(
                        is_charmed=(now or gone).is_foe, gone=None if now else gone
                    )
    return replace(fight, party=members)
