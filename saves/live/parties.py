"""The party between fights: which fight has it now, and who goes on from there into the next.

A fight has the party once it is ended, or once it starts with a party that was brought in.
Looking at a fight, or preparing one, changes nothing here.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from rules.actions.party import Traveller, party_of
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.refusal import Refusal
from rules.systems import system_of
from saves import files, folders
from saves.format import decoding
from saves.format.encoding import Encoder
from saves.live import catalog, edits, notes, rescue

_NOTE = "parties.json"
_RECENT = 10  # fights that are listed even if later ones have all their PCs, in case of an undo
_MOST = 200


class _Holder(Struct, frozen=True):
    """A fight that has had a party. Its save is read afresh whenever the party is wanted."""

    save: str
    edition: str
    players: tuple[str, ...]  # lower-case names

    @property
    def path(self) -> Path:
        return folders.home() / self.save

    @property
    def spare_copy(self) -> str:
        """The name of the note that stands in for a save that has been moved or deleted."""
        return f"parties/{folders.tagged(Path(self.save))}.toml"


class Left(NamedTuple):
    """A fight that is still in memory, and so surer than its save."""

    path: Path
    fight: Fight


def is_demo(fight: Fight) -> bool:
    return Path(fight.source).parent == folders.EXAMPLES


def _players(fight: Fight) -> tuple[str, ...]:
    """What a party is known by: its PCs or, if it has none, its allies."""
    party = party_of(fight)
    return tuple(name for name, who in party.items() if who.side == "pc") or tuple(party)


def _holder(path: Path, fight: Fight) -> _Holder:
    return _Holder(notes.path_as_noted(path), system_of(fight).edition.name, _players(fight))


# Keeping track


def hand_to(path: Path, fight: Fight) -> None:
    """From now on, the party is as this fight has it."""
    if party_of(fight) and not is_demo(fight):
        others = [holder for holder in _noted() if holder.path != path]
        _keep([_holder(path, fight), *others], fight, place=0)


def update(old_path: Path, path: Path, fight: Fight) -> None:
    """If this fight has had the party, note how it is left and where it is saved."""
    holders = _noted()
    for place, holder in enumerate(holders):
        if holder.path == old_path:
            holders[place] = _holder(path, fight)
            _keep(holders, fight, place)


def _keep(holders: list[_Holder], fight: Fight, place: int) -> None:
    notes.write(holders[place].spare_copy, Encoder().encode(replace(fight, past={})).content)
    kept: list[_Holder] = []
    later_players: set[tuple[str, str]] = set()
    for holder in holders:
        players = {(holder.edition, name) for name in holder.players}
        if len(kept) < _RECENT or (players - later_players and len(kept) < _MOST):
            kept.append(holder)
        else:
            with suppress(OSError):
                (folders.home() / holder.spare_copy).unlink()
        later_players |= players
    notes.write(_NOTE, msgspec.json.encode(kept))


def _noted() -> list[_Holder]:
    """Latest first."""
    try:
        return msgspec.json.decode(notes.read(_NOTE), type=list[_Holder])
    except msgspec.DecodeError:
        return []


def adopt_last_fight() -> None:
    """0.1.0 kept no note: its party was that of the last fight open, if that was ended."""
    path = None if notes.read(_NOTE) else catalog.last_fight()
    found = catalog.describe(path) if path else None
    if found and found.ended:
        with suppress(Refusal, OSError):
            hand_to(found.path, edits.read_fight(rescue.latest(found.path)))


# Finding it


class Search:
    """Looking for the party on behalf of one fight. Each other fight's save is read once."""

    def __init__(self, path: Path, fight: Fight, left: Left | None = None) -> None:
        self._fight = fight
        self._holders = [holder for holder in _noted() if holder.path != path]
        self._read: dict[Path, Fight | None] = {left.path: left.fight} if left else {}

    def own_party(self) -> list[Traveller]:
        """The party that the fight is for: of its edition, and with any PC that it names."""
        edition = system_of(self._fight).edition.name
        holders = [holder for holder in self._holders if holder.edition == edition]
        named = [name for name, who in party_of(self._fight).items() if who.side == "pc"]
        source = self._latest(h for h in holders if not named or set(named) & set(h.players))
        if source is None:
            return []
        travellers = {name: Traveller(who, source) for name, who in party_of(source).items()}
        # A party may have split up, so each PC comes from the last fight that had that PC.
        for name in dict.fromkeys([*_players(source), *named]):
            last = self._latest(holder for holder in holders if name in holder.players)
            if last and (who := party_of(last).get(name)):
                travellers[name] = Traveller(who, last)
        return list(travellers.values())

    def last_party(self) -> list[Traveller]:
        """The latest of all, whoever the fight is for."""
        source = self._latest(self._holders)
        return [Traveller(who, source) for who in party_of(source).values()] if source else []

    def _latest(self, holders: Iterable[_Holder]) -> Fight | None:
        """One that has been restarted, or undone as far as its start, no longer has the party."""
        for holder in holders:
            if holder.path not in self._read:
                self._read[holder.path] = _read(holder)
            fight = self._read[holder.path]
            if fight and (fight.round or fight.ended):
                return replace(fight, name=fight.name or holder.path.stem)
        return None


def _read(holder: _Holder) -> Fight | None:
    for path in (holder.path, folders.home() / holder.spare_copy):
        with suppress(Refusal, OSError):
            saved = decoding.decode(files.read_text(rescue.latest(path)), recent_only=True)
            return edits.fight_in(saved)
    return None
