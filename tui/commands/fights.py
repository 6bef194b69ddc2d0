"""Commands for the fight as a whole: its rules, its end, its files, and going to another."""

from pathlib import Path

from rules import reducer, systems
from rules.actions import Action, InTurn
from rules.actions.encounters import Prepare, Restart, names_another_system
from rules.actions.ending import End, summarise
from rules.actions.setup import Rename, SetOption, SetSystem
from rules.model.encounter import Encounter
from rules.model.events import Event
from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.systems import options
from rules.systems.system import System
from saves import folders
from saves.format import rule_files
from saves.library import encounter_files, sources
from saves.live import catalog
from tui import party
from tui.commands import checkpoints
from tui.commands.arguments import FILE, FILE_OR_NONE, offering, words_as_text
from tui.commands.command import (
    Argument,
    Arguments,
    Choices,
    Command,
    SessionTask,
    Typing,
    every_word,
    looking,
    promising,
    too_much,
)
from tui.commands.words import Words, phrase
from tui.reply import Reply, Sheet, Usage, told
from tui.reports import fights
from tui.session import Session

_SYSTEMS = offering(lambda session: rule_files.names())
_SYSTEM = words_as_text("SYSTEM", offer=_SYSTEMS)
_SYSTEM_OR_SAME = words_as_text("SYSTEM", offer=_SYSTEMS, needed=False)
_TITLE = words_as_text("TEXT")


def _read_option(args: Arguments, words: Words) -> SetOption:
    """`death saves`, `death=saves`, or only `reroll` for on."""
    parts = phrase(words).replace("=", " ").split()
    if not parts:
        raise Usage("More is needed.")
    if len(parts) > 2:
        raise too_much(parts[2:])
    return SetOption(parts[0], parts[1] if len(parts) > 1 else "on")


def _offer_option(typing: Typing) -> Choices:
    if len(typing.words) == 2:
        return typing.from_word(1).offer(options.choices(typing.words[0]))
    return typing.offer(options.offered(typing.session.system))


_OPTION = Argument("OPTION VALUE", _read_option, every_word, _offer_option)


def _end(args: Arguments) -> SessionTask:
    def run() -> Reply:
        events = args.session.dispatch(End()).events
        headline, rows = summarise(args.session.fight)
        what_next = "open or new takes the party on; rest heals it; export keeps the log."
        if args.fight.room:
            what_next = "room and a key takes the party on; rest heals it; xp adds up the evening."
        sheet = Sheet(headline, [*rows, ("", ""), ("", what_next)])
        return Reply(
            tuple(event for event in events if event.kind in ("alert", "left")), sheet=sheet
        )

    return SessionTask(run, lambda: Reply(reducer.preview(args.fight, End())))


# Other fights


def _open(args: Arguments) -> SessionTask:
    session = args.session

    def offer() -> Reply:
        sheet = fights.sheet(session.offer_fights(), open_now=session.opened.path)
        return Reply((Event("Type a number to open it"),), sheet=sheet)

    if not args[FILE_OR_NONE]:
        return promising("List recent fights and encounter files", offer)
    path = _path_meant(session, args[FILE_OR_NONE])

    def preview() -> Reply:
        found = catalog.describe(path)
        what = f"{found.name}: {found.system}, {found.progress}" if found else folders.shown(path)
        return told(f"Open {what}. This fight stays saved as it is")

    return SessionTask(lambda: session.open(path, args.overruled), preview)


def _path_meant(session: Session, typed: str) -> Path:
    """A number from the list, or a path that may lack its `.toml`."""
    if typed.isdecimal():
        found, number = session.offered or catalog.recent(), int(typed[:9])
        if not 1 <= number <= len(found):
            raise Refusal(f"The list has no number {number}.", "Type open to see it.")
        return found[number - 1].path
    path = folders.as_typed(typed)
    with_ending = path.parent / f"{path.name}.toml"
    return with_ending if not path.is_file() and with_ending.is_file() else path


def _new(args: Arguments) -> SessionTask:
    session, word = args.session, args[_SYSTEM_OR_SAME]
    system = rule_files.find(word) if word else rule_files.as_now_filed(session.system)
    promise = f"Begin an empty {system.name} fight. This one stays saved as it is"
    return promising(promise, lambda: session.begin_new(system, args.overruled))


# This fight's files


def _save_as(args: Arguments) -> SessionTask:
    path = folders.toml(args[FILE])

    def run() -> Reply:
        args.session.save_as(path)
        saved = Event(f"The fight is now saved in {folders.shown(path)}", "heal")
        return Reply((saved, *args.session.news()))

    return promising(f"Go on saving this fight in {folders.shown(path)}", run)


def _reload(args: Arguments) -> Action | SessionTask:
    fight, edits = args.fight, list[Action]()
    system = rule_files.as_now_filed(args.session.system)
    if system.own_rule != fight.rule:
        edits.append(SetSystem(system))
    filed = [Path(path) for path in (fight.source, fight.rule and fight.rule.path) if path]
    gone = [path for path in filed if not path.exists()]
    if fight.source and Path(fight.source) not in gone:
        if encounter := sources.edits_to(fight, Path(fight.source), system):
            edits.append(Prepare(encounter))
    if edits:
        return InTurn(tuple(edits))
    if gone:
        return looking(lambda: told(f"Nothing to take in: {folders.shown(gone[0])} is gone"))
    return looking(lambda: told("Nothing more on disk has changed"))


def _restart(args: Arguments) -> SessionTask:
    def run() -> Reply:
        as_they_came = party.as_it_entered if args.fight.room else party.for_restart
        step = Restart(*_as_now_filed(args.fight), as_they_came(args.session.opened))
        return args.session.dispatch(step, args.overruled)

    return promising("Begin this encounter afresh, as one step that can be undone", run)


def _as_now_filed(fight: Fight) -> tuple[System, Encounter | None]:
    """The fight's own system, unless its file has been given another since; and that file."""
    system = rule_files.as_now_filed(systems.system_of(fight))
    if not fight.source or not Path(fight.source).exists():
        return system, fight.prepared
    filed = sources.as_filed(fight, Path(fight.source), system)
    if filed and fight.prepared and not fight.room and names_another_system(fight.prepared, filed):
        return systems.made(filed.system, filed.rule), encounter_files.load(
            Path(fight.source), None
        )
    return system, filed


# fmt: off
COMMANDS = (
    Command("system", (_SYSTEM,), "Choose the initiative system, by name or by file, before start",
            lambda args: SetSystem(rule_files.find(args[_SYSTEM])), ("system d20",)),
    Command("option", (_OPTION,), "Set an option; help options lists them",
            lambda args: args[_OPTION], ("option death saves",)),
    Command("name", (_TITLE,), "Name this fight",
            lambda args: Rename(args[_TITLE]), ("name The ford",)),
    Command("end", (), "Close the fight with a summary. The party goes on to the next one", _end),
    Command("open", (FILE_OR_NONE,), "Go to a save, an encounter or an adventure; alone, list them",
            _open),
    Command("new", (_SYSTEM_OR_SAME,), "Switch to an empty fight", _new),
    *checkpoints.COMMANDS,
    Command("saveas", (FILE,), "Go on saving this fight in another file", _save_as),
    Command("reload", (), "Take in edits to the encounter file or the rule. Wounds, rolls and "
            "the turn stay", _reload, shows_whole_preview=True),
    Command("restart", (), "Begin this encounter afresh, as one step", _restart),
)
# fmt: on
