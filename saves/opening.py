"""Opening a fight from a save, an encounter file or nothing, and keeping it in step with disk."""

import os
import time
from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from rules import systems
from rules.actions.encounters import Prepare, is_edited
from rules.actions.setup import SetSystem, new_fight
from rules.model import Encounter, Event, Fight
from rules.reducer import reduce
from rules.refusal import Refusal, suggest
from rules.store import Store
from saves import catalog, decoding, edits, encounter, files, folders
from saves.autosave import Autosave, Signature, signature
from saves.encoding import Encoder, digest
from saves.journal import Journal, Mark, path_for
from saves.ownership import Claim, InUse

_QUIET = 0.05  # seconds without a write before an editor is taken to have finished


class OpenFight:
    """A store, and the autosave that follows it."""

    def __init__(
        self, path: Path, claim: Claim, store: Store, journal: Journal, seen: Signature = None
    ) -> None:
        self.store = store
        self.saver = Autosave(path, claim, journal, seen)
        store.on_change = self.saver.submit
        self.is_new = seen is None
        self.notices: list[Event] = []  # what the DM should hear on opening it
        self._source_seen: Signature = None
        self._spoilt = False
        if self.is_new:
            self.saver.submit(store.fight, [])

    @property
    def path(self) -> Path:
        return self.saver.path

    def take_edits(self) -> tuple[Event, ...]:
        """Take in an edit of the save as one step. A file that will not read is put aside."""
        if not self.saver.edited():
            return ()
        with self.saver.writing:
            seen = None
            while seen != (seen := signature(self.path)):
                time.sleep(_QUIET)
            try:
                with files.about(self.path):
                    saved = decoding.decode(files.read_text(self.path))
                    action = edits.as_action(saved, self.saver.journal, self.store.fight)
                    events = self.store.dispatch(action, overruled=True) if action else ()
                self._spoilt = False
            except Refusal as refusal:
                return self._put_aside(refusal, seen)
            self.saver.accept(seen)
            return events

    def _put_aside(self, refusal: Refusal, seen: Signature) -> tuple[Event, ...]:
        copy = next(folders.numbered(self.path.parent, f"{self.path.name}.refused", ""))
        try:
            files.write(copy, self.path.read_bytes())
        except OSError as error:
            self.saver.problem = files.reason(error)  # and the edit is not overwritten
            return ()
        self.saver.accept(seen)
        self._spoilt = True
        told = f"The edit was not taken in. {refusal} It is kept as {copy.name}."
        return (Event(told, "alert"),)

    def source_notice(self) -> tuple[Event, ...]:
        """Says so, once, when the encounter file has been edited since it was read."""
        source = self.store.fight.source
        if not source or self._source_seen == (seen := signature(Path(source))) or not seen:
            return ()
        self._source_seen = seen
        with suppress(Refusal):
            if not is_edited(
                self.store.fight, encounter.load(Path(source), self.store.fight.system)
            ):
                return ()
        return (Event(f"{Path(source).name} has been edited: reload takes that in", "alert"),)

    def move_to(self, path: Path) -> "OpenFight":
        """Go on saving under another name. The old save stays as it is."""
        with files.about(path):
            if os.path.lexists(path):
                raise Refusal("it already exists. Give a new name.")
            claim = Claim(path)
            claim.take()
            try:
                files.write(path, Encoder().encode(self.store.fight)[0])
            except OSError:
                claim.release()
                raise
        self.saver.close()
        moved = OpenFight(path, claim, self.store, self.saver.journal, signature(path))
        moved.saver.submit(self.store.fight, [])
        return moved

    def close(self) -> None:
        if self._spoilt:
            self.saver.submit(self.store.fight, [])  # leave a save that opens
        self.saver.close()


def _seeded(seed: int | None) -> int:
    return int.from_bytes(os.urandom(4)) if seed is None else seed % 2**63


def _begin(fight: Fight, path: Path) -> OpenFight:
    claim = Claim(path)
    with suppress(OSError):  # the fight goes on, and the autosave says why it is not saved
        claim.take()
    return OpenFight(path, claim, Store(fight), Journal.beginning_with(fight))


def _begin_in_home(fight: Fight, stem: str) -> OpenFight:
    for path in folders.numbered(folders.saves(), stem, ".toml"):
        with suppress(InUse):
            return _begin(fight, path)
    raise AssertionError("numbered() never ends")


def new(system: str | None = None, seed: int | None = None) -> OpenFight:
    today = date.today().isoformat()
    return _begin_in_home(new_fight(system or systems.DEFAULT, _seeded(seed)), f"fight-{today}")


def demo(system: str | None) -> Path:
    return folders.EXAMPLES / f"{systems.named(system or systems.DEFAULT).name}.toml"


def open_path(
    path: Path, system: str | None = None, seed: int | None = None, take_over: bool = False
) -> OpenFight:
    """Open a save or an encounter file. With a system, a path that is not there is a new save."""
    system = systems.named(system).name if system else None
    if not os.path.lexists(path):
        if not system:
            raise Refusal(_not_found(path))
        with files.about(path):
            return _begin(new_fight(system, _seeded(seed), path.stem[:80]), path)
    with files.about(path):
        has_history = path_for(path).exists()
        try:
            content = files.read_text(path)
        except Refusal:
            if not has_history:
                raise
            content = ""
        decoding.refuse_newer(content)
        if path.is_relative_to(folders.checkpoints()):
            return _begin_in_home(edits.alone(decoding.decode(content)), folders.slug(path.stem))
        if decoding.is_save(content) or has_history:
            return _resume(path, system, take_over)
        prepared = encounter.parse(content, path, system)
    stem = _stem(path)
    if unfinished := catalog.fight_from(path, stem, system):
        opened = open_path(unfinished, None, seed, take_over)
        opened.notices.append(Event("This encounter was under way; restart begins it afresh"))
        return opened
    with files.about(path):
        return _begin_in_home(_from_encounter(prepared, path, system, _seeded(seed)), stem)


def _stem(source: Path) -> str:
    return f"{folders.slug(source.stem)}-{digest(bytes(source))[:6]}"


def save_for(path: Path) -> Path:
    """The save that opening this path would resume, as far as can be told without opening it."""
    return catalog.fight_from(path, _stem(path), None) or path


def last_ended() -> Fight | None:
    """The fight that the dashboard had last, if it was ended and was no demo."""
    path = catalog.last_fight()
    found = catalog.describe(path) if path else None
    if found and found.ended and Path(found.source).parent != folders.EXAMPLES:
        with suppress(Refusal, OSError):
            return edits.alone(decoding.decode(files.read_text(found.path)))
    return None


def _from_encounter(prepared: Encounter, path: Path, system: str | None, seed: int) -> Fight:
    empty = replace(new_fight(system or prepared.system, seed), source=str(path))
    return reduce(empty, Prepare(prepared)).fight


def _not_found(path: Path) -> str:
    nearby = {other.name.casefold(): other for other in path.parent.glob("*.toml")}
    nearby |= {each.path.name.casefold(): each.path for each in catalog.recent()}
    hint = suggest(path.name, nearby).removeprefix(" Did you mean ").removesuffix("?")
    near = f" Did you mean {folders.shown(nearby[hint])}?" if hint else ""
    return (
        f"{folders.shown(path)}: there is no such file.{near} segue list shows your fights, "
        "and --system NAME makes a new save there."
    )


def _resume(path: Path, system: str | None, take_over: bool) -> OpenFight:
    claim, notices = Claim(path), []
    with suppress(OSError):
        if claim.take(by_force=take_over):
            notices.append(Event("Taken over from the Segue that had this fight open", "alert"))
    try:
        seen, journal = signature(path), Journal.read(path)
        try:
            saved = decoding.decode(files.read_text(path))
            store, journal, events = _square(saved, journal)
        except Refusal as refusal:
            raise Refusal(f"{refusal} The file is untouched.{_offer_copy(path, journal)}") from None
        if system and system != store.fight.system:
            if store.fight.round:
                raise Refusal(f"this fight began under {store.fight.system}. Leave --system off.")
            events += store.dispatch(SetSystem(system))
    except BaseException:
        claim.release()
        raise
    opened = OpenFight(path, claim, store, journal, seen)
    opened.notices += [*notices, *events]
    if journal.records[-1:] != [Mark(saved.stamp)]:
        opened.saver.submit(store.fight, [])
    return opened


def _square(saved: decoding.Saved, journal: Journal | None) -> tuple[Store, Journal, list[Event]]:
    """The store for a save and its history, whatever befell either of them."""
    events: list[Event] = []
    if journal and not saved.edited and journal.records[-1:] == [Mark(saved.stamp)]:
        fight, action = saved.fight, None
    elif journal and (latest := journal.fight()):
        # After a crash between the two writes, the history is the later of the two.
        behind = not saved.edited and journal.last_stamp() == saved.stamp
        fight, action = latest, None if behind else edits.as_action(saved, journal, latest)
    else:
        fight, action = edits.alone(saved), None
        journal = Journal.beginning_with(fight)
        events.append(Event("No history was found beside this save, so undo starts from here"))
    store, records = Store(fight, journal.history()), journal.records
    store.on_change = lambda _, moves: records.extend(moves)
    if action:
        events += store.dispatch(action, overruled=True)
    return store, journal, events


def _offer_copy(path: Path, journal: Journal | None) -> str:
    """Write the last good state beside a damaged save, and say how to open it."""
    fight = journal.fight() if journal else None
    if not (journal and fight):
        return ""
    content, stamp = Encoder().encode(fight)
    copy = path.with_name(f"{path.stem}-good-{stamp[:4]}.toml")
    try:
        if not copy.exists():
            Journal(journal.origin, [*journal.records, Mark(stamp)]).write(copy)
            files.write(copy, content)
    except OSError:
        return ""
    return f" The last good copy is {folders.shown(copy)}: open that to go on."
