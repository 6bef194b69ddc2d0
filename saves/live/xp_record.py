"""The record of all XP that has been earned and awarded, over any number of fights.

Each fight has an entry, which is made anew from the fight after each step. So undo takes it back.
"""

import msgspec

from rules.model.evening import Earning
from rules.model.fight import Fight
from rules.model.frozen import Frozen, replace
from rules.queries import party, xp
from rules.systems import system_of
from saves.format import upgrade
from saves.live import notes, party_record

NOTE = "xp.json"


class Entry(Frozen, frozen=True):
    edition: str
    earnings: dict[str, Earning]


class Record(Frozen, frozen=True):
    """The file."""

    format: int
    revision: int
    entries: dict[str, Entry]  # by when each fight was made, oldest first


def entry_for(fight: Fight) -> Entry:
    return Entry(system_of(fight).edition.name, xp.all_earned(fight))


def _key_of(fight: Fight) -> str:
    return str(fight.begun or fight.seed)


def _read() -> dict[str, Entry]:
    record = notes.read_record(NOTE, Record, "Delete it, and XP is counted from now.")
    return record.entries if record else {}


def follow(fight: Fight) -> None:
    if party_record.is_demo(fight):
        return
    with notes.alone(NOTE):
        entries = _read() | {_key_of(fight): entry_for(fight)}
        kept = {key: entry for key, entry in entries.items() if entry.earnings}
        notes.write(NOTE, msgspec.json.encode(Record(*upgrade.CURRENT, kept)))


def to_award(fight: Fight) -> dict[str, Earning]:
    """By key, what this party has earned since its last award. A demo has only its own."""
    own = entry_for(fight)
    entries = {} if party_record.is_demo(fight) else _read()
    every = {
        f"{key} {own_key}": earning
        for key, entry in (entries | {_key_of(fight): own}).items()
        if entry.edition == own.edition
        for own_key, earning in entry.earnings.items()
    }
    closed = {key for earning in every.values() for key in earning.closes}
    renamed = _names_now(fight)
    still_open = {
        key: replace(each, pcs=tuple(renamed.get(name.casefold(), name) for name in each.pcs))
        for key, each in every.items()
        if key not in closed and not each.closes
    }
    here = {who.name for who in fight.combatants.values() if who.side == "pc"}
    pcs = here or set(next((each.pcs for each in reversed(still_open.values()) if each.pcs), ()))
    # Another campaign has other PCs.
    return {
        key: each for key, each in still_open.items() if pcs.intersection(each.pcs) or not each.pcs
    }


def _names_now(fight: Fight) -> dict[str, str]:
    """Each PC's name, by every name that it has had. One that is in use today wins."""
    pcs = [who for who in fight.combatants.values() if who.side == "pc"]
    former = {name: who.name for who in pcs for name in party.names_known_by(who)}
    return former | {who.name.casefold(): who.name for who in pcs}
