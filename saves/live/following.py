"""Following a fight from outside. It only reads, and takes no lock."""

from pathlib import Path

from rules import seats
from rules.model.fight import Fight
from rules.model.players_view import PlayersView
from rules.queries import players
from rules.refusal import Refusal
from rules.seats import Absence, SeatView
from saves import files, folders
from saves.files import Signature, signature
from saves.format import decoding
from saves.library import library, sources
from saves.live import catalog, edits, showing


class Follower:
    """Gives out the players' projection, and what each PC's own seat adds, and nothing else."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._is_encounter = False
        if path:
            with files.about(path):
                content = files.read_text(path)
                decoding.refuse_newer(content)
                if catalog.describe(path) is None and not sources.is_adventure(path, content):
                    raise Refusal("it is not a save or an encounter file.")
            self._is_encounter = not decoding.is_save(content)
        self._save: Path | None = None  # the one last read
        self._save_as_read: Signature | None = None
        self._from_encounter: Path | None = None  # the save that came from the encounter file
        self._folder_as_searched: Signature | None = None
        self._read: Fight | None = None  # as last read, whether or not it may be shown
        self._fight: Fight | None = None  # the one that is shown
        self._seat_views: dict[str, SeatView | None] = {}
        self.view: PlayersView | None = None

    @property
    def save(self) -> Path | None:
        """That of the fight that is shown."""
        return self._save if self._fight else None

    def _wanted(self, shown: Path | None) -> Path | None:
        if not (self._path and self._is_encounter):
            return self._path or shown
        if (folder := signature(folders.saves())) != self._folder_as_searched:
            self._from_encounter = catalog.fight_from(self._path, None) or self._from_encounter
            self._folder_as_searched = folder
        return self._from_encounter

    def changed(self) -> bool:
        """Look again. True if the fight is another, whether or not the players can tell."""
        try:
            shown = showing.read()
            path, fight = self._wanted(shown.save), None
        except Refusal:
            return False  # the view stays as it is, and the next look tries again
        if path:
            self._read_again(path)
            if self._read and shown.allows(path, has_started=bool(self._read.round)):
                fight = self._read
        if fight is self._fight:
            return False
        self._fight, self._seat_views = fight, {}
        self.view = players.project(fight) if fight else None
        return True

    def _read_again(self, path: Path) -> None:
        """A file that will not read leaves the last state of its fight in place."""
        if path != self._save:
            self._save, self._save_as_read, self._read = path, None, None
        as_it_is = signature(path)
        if as_it_is == self._save_as_read:
            return
        try:
            self._read = edits.fight_in(decoding.decode(files.read_text(path), recent_only=True))
        except OSError:
            return  # Windows refuses a read during a replace, so the next look tries again
        except Refusal:
            pass
        self._save_as_read = as_it_is

    def seat_view(self, name: str) -> SeatView | None:
        """None if no such PC is in the fight that is shown."""
        if name not in self._seat_views and self._fight and self.view:
            self._seat_views[name] = seats.view_for(self._fight, library, self.view, name)
        return self._seat_views.get(name)

    def why_unseated(self, name: str) -> Absence:
        return seats.why_unseated(self._fight, name) if self._fight else "absent"
