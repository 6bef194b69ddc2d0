"""The one record of the party: each PC and ally as last played, and who goes along with whom.

Each fight has an entry with those whom it has changed, and the latest word on a PC stands. A few
earlier entries are kept, so that undo and restart have something to go back to. Demos write
nothing, and each edition has its own party.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.frozen import Frozen, replace
from rules.model.party import Traveller
from rules.queries import party
from rules.systems import system_of
from saves import folders
from saves.format import upgrade
from saves.live import notes

NOTE = "party.json"
_RECENT = 10  # entries that are kept even if later ones have all their PCs


class Entry(Frozen, frozen=True):
    """What one fight has made of the party."""

    save: str
    begun: int  # this and the seed tell the fight from another that is saved there later
    seed: int
    source: str  # its encounter file
    edition: str
    company: tuple[str, ...]  # the keys of all who go on from it
    travellers: tuple[Traveller, ...]

    @property
    def as_of(self) -> int:
        return max((each.as_of for each in self.travellers), default=0)

    @property
    def keys(self) -> set[str]:
        """Of all who were in that fight's party, also those who left it."""
        return {*self.company, *(each.key for each in self.travellers)}

    def is_from(self, save: Path, fight: Fight) -> bool:
        """A copy of a save is another fight. One that was only moved is the same."""
        if self.begun != fight.begun:
            return False
        noted = folders.home() / self.save
        return noted == save or (self.seed == fight.seed and not noted.exists())


class Record(Struct):
    """The file."""

    format: int
    revision: int
    entries: list[Entry]


class Latest(NamedTuple):
    """The last word on one of the party."""

    traveller: Traveller
    entry: Entry


def is_demo(fight: Fight) -> bool:
    return Path(fight.source).parent == folders.EXAMPLES


def read() -> list[Entry]:
    record = notes.read_record(NOTE, Record, "Delete it, and it is made from the saves.")
    entries = record.entries if record else []
    return [replace(each, edition=upgrade.edition_name(each.edition)) for each in entries]


def write(entries: list[Entry]) -> None:
    """An old entry goes once it is not among the last two for a PC, or for a PC's companion."""
    latest = sorted((each for each in entries if each.travellers), key=lambda each: -each.as_of)
    words: defaultdict[tuple[str, str], list[Latest]] = defaultdict(list)
    for word in reversed(_in_order(latest)):
        words[word.entry.edition, word.traveller.key].append(word)
    of_pcs = {id(last.entry) for last, *_ in words.values() if last.traveller.who.side == "pc"}
    wanted = {(each.edition, key) for each in latest if id(each) in of_pcs for key in each.keys}
    needed = {id(word.entry) for whose in wanted for word in words[whose][:2]}
    kept = [each for place, each in enumerate(latest) if place < _RECENT or id(each) in needed]
    notes.write(NOTE, msgspec.json.encode(Record(*upgrade.CURRENT, kept)))


def _in_order(entries: Iterable[Entry]) -> list[Latest]:
    found = (Latest(each, entry) for entry in entries for each in entry.travellers)
    return sorted(found, key=lambda each: each.traveller.as_of)


def latest_in(entries: Iterable[Entry], edition: str) -> dict[str, Latest]:
    """By key. A renamed PC is also under its old name, unless one of its party has that now."""
    latest = {}
    for word in _in_order(each for each in entries if each.edition == edition):
        latest[word.traveller.key] = word
        if word.traveller.who.side == "pc":
            known_by = party.names_known_by(word.traveller.who)
            latest |= {name: word for name in known_by if name not in word.entry.company}
    return latest


def entry_for(save: Path, fight: Fight, travellers: Iterable[Traveller]) -> Entry:
    company = tuple(party.key_of(fight, who) for who in party.going_on(fight))
    noted, edition = notes.path_as_noted(save), system_of(fight).edition.name
    return Entry(noted, fight.begun, fight.seed, fight.source, edition, company, tuple(travellers))


class View:
    """The record, as it stands to one fight."""

    def __init__(self, entries: list[Entry], save: Path, fight: Fight) -> None:
        self.save, self.fight, self.edition = save, fight, system_of(fight).edition.name
        self.name = fight.name or save.stem
        self.own = next((each for each in entries if each.is_from(save, fight)), None)
        self.others = [each for each in entries if each is not self.own]
        self.last_other = max(self.others, key=lambda each: each.as_of, default=None)
        self.latest = latest_in(entries, self.edition)
        self.written_here = {each.key: each for each in self.own.travellers} if self.own else {}

    def from_elsewhere(self, key: str) -> Latest | None:
        """The last word on this one, if it is another fight's."""
        latest = self.latest.get(key)
        return latest if latest and latest.entry is not self.own else None

    def played_since(self, who: Combatant) -> Traveller | None:
        """The record's, if this fight's copy is older than that."""
        key, member = party.key_of(self.fight, who), party.member(self.fight, who.handle)
        if not (latest := self.from_elsewhere(key)):
            return None
        known_as = self.written_here.get(key) or member
        is_later = latest.traveller.as_of > max(member.as_of, self.fight.begun)
        return latest.traveller if is_later and latest.traveller.stamp != known_as.stamp else None

    def party_of(self, pcs: Iterable[str]) -> list[Latest]:
        """These PCs and whoever was last with them. For none, it is the latest party."""
        named = {self.latest[name].traveller.key if name in self.latest else name for name in pcs}
        entries = {id(entry): entry for _, entry in self.latest.values()}.values()
        with_them = [each for each in entries if not named or named & each.keys]
        company = max(with_them, key=lambda each: each.as_of).company if with_them else ()
        return _among(self.latest, [*company, *sorted(named)])

    def last_party(self) -> list[Latest]:
        """That of the latest other fight, whatever its edition."""
        last = self.last_other
        return _among(latest_in(self.others, last.edition), last.company) if last else []

    def brought_up_to_date(self, now: int) -> Entry:
        """The entry that this fight should have."""
        fight, entry = self.fight, entry_for(self.save, self.fight, ())
        played = [who for who in party.ever_of(fight) if party.member(fight, who.handle).is_played]
        current = [who for who in played if not self.played_since(who)]
        is_in_play = bool(current) or (fight.ended and not played)
        # Those who have no record go along with the rest. So do they once all is undone, as a
        # later fight may have a copy to put right; but then as the oldest word of all.
        known = {*latest_in(self.others, self.edition), *(party.key_of(fight, w) for w in current)}
        if is_in_play or self.own:
            current += [w for w in party.going_on(fight) if party.key_of(fight, w) not in known]
        # What a later fight has built on stays. The rest is made anew, so undo takes it back.
        kept = {key: each for key, each in self.written_here.items() if self.from_elsewhere(key)}
        is_last_party = self.last_other and self.last_other.company == entry.company
        for who in current:
            new = party.traveller(fight, who, self.name, now if is_in_play else 0)
            old, other = self.written_here.get(new.key), self.from_elsewhere(new.key)
            if other and other.traveller.stamp == new.stamp and is_last_party:
                continue  # nothing is new, so that fight can go on writing
            is_same = old and old.as_of and not other and replace(new, as_of=old.as_of) == old
            kept[new.key] = old if old and is_same and is_in_play else new
        return replace(entry, travellers=tuple(kept.values()))


def _among(latest: Mapping[str, Latest], keys: Iterable[str]) -> list[Latest]:
    return list({latest[key].traveller.key: latest[key] for key in keys if key in latest}.values())


def follow(save: Path, fight: Fight) -> None:
    """Make the record agree with a fight that has had a step. Doing so twice changes nothing."""
    if is_demo(fight):
        return
    with notes.alone(NOTE):
        entries = read()
        # Later than all, even if the clock has been put back.
        now = max([time.time_ns(), *(each.as_of + 1 for each in entries)])
        view = View(entries, save, fight)
        entry = view.brought_up_to_date(now)
        if entry != view.own and (entry.travellers or view.own):
            write([entry, *view.others])


def moved(old: Path, new: Path, fight: Fight) -> None:
    with notes.alone(NOTE):
        view = View(read(), old, fight)
        if view.own:
            write([replace(view.own, save=notes.path_as_noted(new)), *view.others])
