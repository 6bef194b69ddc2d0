"""Opening a fight from a save, an encounter file or nothing."""

import os
import time
from contextlib import suppress
from datetime import date
from pathlib import Path

from rules import limits, systems
from rules.actions.encounters import Prepare
from rules.actions.roster import Add
from rules.actions.setup import ReplaceFight, SetSystem, introduction, new_fight
from rules.model.encounter import CombatantSpec
from rules.model.evening import OUTSIDE
from rules.model.events import Event
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.parsing.text import printable, tidy
from rules.reducer import reduce
from rules.refusal import Refusal, nearest
from rules.store import Store
from rules.systems.system import System
from rules.wording import counted
from saves import files, folders, settings
from saves.files import signature
from saves.format import decoding, rule_files
from saves.format.decoding import Saved
from saves.format.encoding import Encoder
from saves.format.journal import Journal, Mark, path_for
from saves.library import encounter_files, sources
from saves.live import catalog, edits, party_record, rescue
from saves.live.open_fight import OpenFight, put_stray_history_aside
from saves.live.ownership import Claim, InUse

DEMO_ADVENTURE = folders.EXAMPLES / "dungeon.md"
_RECOVERED = "The last changes could not be saved at the time, and are recovered"


def _empty(system: System, seed: int | None, name: str = "") -> Fight:
    """With the option that is remembered from fight to fight."""
    fight = new_fight(system, int.from_bytes(os.urandom(4)) if seed is None else seed % 2**63, name)
    fight = replace(fight, begun=time.time_ns())
    calls_totals = settings.read().get("totals") == "on"
    return replace(fight, options={"totals": "on"}) if calls_totals else fight


def _begin(fight: Fight, path: Path) -> OpenFight:
    claim = Claim(path)
    notices: tuple[Event, ...] = ()
    with suppress(OSError):  # the fight goes on, and the autosave says why it is not saved
        claim.take()
        notices = put_stray_history_aside(path)
    fight = replace(fight, checkpoints=fight.checkpoints or folders.tagged(path))
    opened = OpenFight(path, claim, Store(fight), Journal.beginning_with(fight))
    opened.notify(*notices)
    return opened


def _begin_in_home(fight: Fight, stem: str) -> OpenFight:
    for path in catalog.free_paths(stem):
        with suppress(InUse):
            if not os.path.lexists(path_for(path)):
                return _begin(fight, path)
    raise AssertionError("there is always another number")


def new(system: System, seed: int | None = None) -> OpenFight:
    today = date.today().isoformat()
    return _introduced(_begin_in_home(_empty(system, seed), f"fight-{today}"))


def _introduced(opened: OpenFight) -> OpenFight:
    """A DM's own rule is read back whenever a fight begins under it."""
    if opened.store.fight.rule:
        opened.notify(*introduction(systems.system_of(opened.store.fight)))
    return opened


def demo(system: str | None) -> Path:
    """The example fight for a system: its own, or else the one of its edition."""
    return _example_for(rule_files.find(system or systems.DEFAULT))


def _example_for(found: System) -> Path:
    own = folders.EXAMPLES / f"{found.name}.toml"
    is_own = found.own_rule is None and own.exists()
    return own if is_own else folders.EXAMPLES / f"{systems.by_the_book(found)}.toml"


def _demo_party(adventure: Path, system: System) -> tuple[CombatantSpec, ...]:
    """The example adventure is played by the party of the system's example fight."""
    if adventure != DEMO_ADVENTURE:
        return ()
    specs = encounter_files.load(_example_for(system), system).specs
    return tuple(spec for spec in specs if spec.fields.get("side") in ("pc", "ally"))


def open_path(
    path: Path,
    system: str | None = None,
    seed: int | None = None,
    take_over: bool = False,
    played_now: System | None = None,
) -> OpenFight:
    """Open a save, an encounter file or an adventure.

    With a system, a path that is not there is a new save. `played_now` is the system of an
    adventure, if none is given and no party is on record.
    """
    if not os.path.lexists(path):
        return _create(path, system, seed)
    with files.about(path):
        content = _read_if_possible(path)
        decoding.refuse_newer(content)
        if path.is_relative_to(folders.checkpoints()):  # play never changes one, so play a copy
            return _begin_in_home(edits.read_fight(path), folders.slug(path.stem))
        if decoding.is_save(content) or _is_damaged_save(content, path):
            return _resume(path, system, take_over)
    if unfinished := catalog.fight_from(path, system):
        opened = open_path(unfinished, None, seed, take_over)
        how = "under way" if opened.store.fight.round else "open before"
        if opened.store.fight.room:
            opened.notify(Event("The party is where you left it; rooms lists them all"))
        else:
            opened.notify(Event(f"This encounter was {how}; restart begins it afresh"))
        opened.notify(*_follow_move(opened.store, path))
        return opened
    chosen = rule_files.find(system) if system else None
    if sources.is_adventure(path, content):
        return _introduced(_begin_adventure(path, chosen or _partys_system() or played_now, seed))
    with files.about(path):
        return _introduced(_begin_encounter(content, path, chosen, seed))


def _is_damaged_save(content: str, path: Path) -> bool:
    """It has a history beside it, and is not simply an encounter file beside a stray one."""
    if not path_for(path).exists():
        return False
    try:
        encounter_files.parse(content, path, None)
    except Refusal:
        return True
    return False


def _follow_move(store: Store, source: Path) -> tuple[Event, ...]:
    if Path(store.fight.source).exists():
        return ()
    moved = f"Its encounter file has moved to {folders.shown(source)}"
    return store.dispatch(ReplaceFight(replace(store.fight, source=str(source)), moved)).events


def _create(path: Path, system: str | None, seed: int | None) -> OpenFight:
    if copy := rescue.find(path):  # the disk was full from its first save to its last
        with files.about(copy):
            opened = _begin(edits.read_fight(copy), path)
        opened.notify(Event(_RECOVERED, "alert"))
        return opened
    if not system:
        raise Refusal(_not_found(path))
    chosen = rule_files.find(system)
    with files.about(path):
        return _introduced(_begin(_empty(chosen, seed, tidy(path.stem)[: limits.NAME]), path))


def _read_if_possible(path: Path) -> str:
    """A save that is not even text may still be rebuilt from its history."""
    try:
        return files.read_text(path)
    except Refusal:
        if not path_for(path).exists():
            raise
        return ""


def _begin_encounter(
    content: str, path: Path, system: System | None, seed: int | None
) -> OpenFight:
    encounter = encounter_files.parse(content, path, system)
    empty = _empty_from(path, system or systems.made(encounter.system, encounter.rule), seed)
    return _begin_in_home(reduce(empty, Prepare(encounter)).fight, folders.tagged(path))


def _empty_from(source: Path, system: System, seed: int | None) -> Fight:
    if printable(str(source)) != str(source):
        raise Refusal("its path is not plain UTF-8 text.", "Rename it.")
    return replace(
        _empty(system, seed), source=str(source), checkpoints=_shared_checkpoints(source)
    )


def _begin_adventure(path: Path, system: System | None, seed: int | None) -> OpenFight:
    """One save holds the whole of it, so that a room needs no file of its own."""
    system = system or systems.built_in(systems.DEFAULT)
    adventure = sources.adventure(path, system)
    with files.about(path):
        fight = replace(_empty_from(path, system, seed), name=adventure.title, room=OUTSIDE)
    if party := _demo_party(path, system):
        fight = reduce(fight, Add(party, is_typed=False), overruled=True).fight
    opened = _begin_in_home(fight, folders.tagged(path))
    first = next(iter(adventure.rooms))
    many = counted(len(adventure.rooms), "room")
    opened.notify(
        Event(f"{adventure.title} has {many}. rooms lists them, and room {first} goes to one")
    )
    return opened


def _partys_system() -> System | None:
    """That of the fight which the party was last in."""
    with suppress(Refusal, OSError):
        if latest := max(party_record.read(), key=lambda entry: entry.as_of, default=None):
            with suppress(Refusal, OSError):
                played = systems.system_of(edits.read_fight(folders.home() / latest.save))
                return rule_files.as_now_filed(played)
            return systems.built_in(latest.travellers[0].system)
    return None


def _shared_checkpoints(source: Path) -> str:
    """All the fights from one encounter file have one folder of them."""
    for earlier in catalog.fights_from(source):
        return earlier.checkpoints or folders.tagged(Path(earlier.source or source))
    return folders.tagged(source)


def save_for(path: Path) -> Path:
    """The save that opening this path would resume, as far as can be told without opening it."""
    return catalog.fight_from(path, None) or path


def _not_found(path: Path) -> str:
    nearby = {other.name.casefold(): other for other in path.parent.glob("*.toml")}
    nearby |= {each.path.name.casefold(): each.path for each in catalog.recent()}
    hint = nearest(path.name, nearby)
    near = f" Did you mean {folders.shown(nearby[hint])}?" if hint else ""
    return (
        f"{folders.shown(path)}: there is no such file.{near} segue list shows your fights, "
        "and --system NAME makes a new save there."
    )


def _resume(path: Path, system: str | None, take_over: bool) -> OpenFight:
    found = catalog.describe(path)
    if system and found and found.round and found.system not in (rule_files.name_of(system), "?"):
        raise Refusal(f"this fight began under {found.system}.", "Leave --system off.")
    claim, notices = Claim(path), []
    with suppress(OSError):
        if claim.take(by_force=take_over):
            notices.append(Event("Taken over from the Segue that had this fight open", "alert"))
    try:
        opened = _load(path, claim, system)
    except BaseException:
        claim.release()
        raise
    opened.notify(*notices, *opened.take_notices())
    return opened


def _load(path: Path, claim: Claim, system: str | None) -> OpenFight:
    seen, found_journal = signature(path), Journal.read(path)
    try:
        saved = decoding.decode(files.read_text(path))
        store, journal, events = _reconcile(saved, found_journal)
    except Refusal as refusal:
        hint = f"The file is untouched.{_offer_copy(path, found_journal)}"
        raise Refusal(str(refusal), hint) from None
    events += _take_rescued(path, store)
    if system and rule_files.name_of(system) != store.fight.system:
        events += store.dispatch(SetSystem(rule_files.find(system))).events
    opened = OpenFight(path, claim, store, journal, seen, saved=journal.ends_with(saved.stamp))
    opened.notify(*events)
    return opened


def _reconcile(saved: Saved, journal: Journal | None) -> tuple[Store, Journal, list[Event]]:
    """Bring the history up to date with its save, whatever has befallen either of them."""
    if journal and journal.ends_with(saved.stamp) and not (saved.edited or journal.was_upgraded):
        return _store_for(saved.fight, journal), journal, []
    latest = journal.fight() if journal else None
    if journal is None or latest is None:
        fight = edits.fight_in(saved)
        journal = Journal.beginning_with(fight)
        notice = Event("No history was found beside this save, so undo starts from here")
        return _store_for(fight, journal), journal, [notice]
    store = _store_for(latest, journal)
    if not saved.edited and journal.last_stamp() == saved.stamp:
        return store, journal, []  # a crash came between the two writes; the history is the later
    action = edits.as_action(saved, journal.saved_as(saved.stamp), latest)
    return store, journal, list(store.dispatch(action, overruled=True).events) if action else []


def _store_for(fight: Fight, journal: Journal) -> Store:
    """Until the autosave takes over, its steps go straight into the journal."""
    store = Store(fight, journal.history())
    store.on_change = lambda _, moves: journal.records.extend(moves)
    return store


def _take_rescued(path: Path, store: Store) -> tuple[Event, ...]:
    with suppress(Refusal):  # not OSError: the next save would discard a copy that was never read
        if (copy := rescue.find(path)) and (later := edits.read_fight(copy)) != store.fight:
            return store.dispatch(ReplaceFight(later, _RECOVERED)).events
    return ()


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
