"""The `segue` program."""

import io
import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from rules import systems
from rules.parsing.text import printable
from rules.refusal import Refusal
from saves import files, folders, settings
from saves.format import rule_files
from saves.live import catalog, opening, upgrade_home
from saves.live.open_fight import OpenFight
from tui import collection, signals
from tui.reports import fights, initiative
from tui.session import Session

F = TypeVar("F", bound=Callable[..., Any])
_SYSTEMS = "a name that segue systems lists, or a rule file"


class _Program(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`segue` and `segue FILE` are `segue open`."""
        known = (*self.commands, "--help", "-h", "--version")
        return super().parse_args(ctx, args if args and args[0] in known else ["open", *args])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            _fail(str(refusal))
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except OSError as error:
            _fail(f"{error.filename or 'Input or output'}: {files.reason(error)}.")
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            _fail(settings.log_error(error, " ".join(sys.argv)))


def _fail(message: str) -> None:
    click.echo("\n".join(map(printable, message.split("\n"))), err=True)
    sys.exit(1)


def _seed(command: F) -> F:
    help_ = "Seed the dice of a new fight, to make them repeatable."
    return click.option("--seed", type=int, metavar="N", help=help_)(command)


def _system(command: F) -> F:
    help_ = f"The system: {_SYSTEMS}. If FILE does not exist, it becomes a new save."
    return click.option("--system", metavar="NAME", help=help_)(command)


@click.group(
    cls=_Program,
    subcommand_metavar="[FILE | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="segue", prog_name="segue")
def main() -> None:
    """A combat dashboard for DMs.

    Alone, it resumes the last fight. With a FILE, it opens that save, encounter or adventure.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may be outside the code page


def _require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("This needs a terminal.", "Over SSH use ssh -t; in a script, segue run.")


def _dashboard(find: Callable[[], OpenFight]) -> None:
    _require_terminal()

    from tui.dashboard.app import (
        show,  # Textual takes longer to import than most scripts take to run
    )

    session = Session(find(), at_the_table=True)
    session.opened.notify(*session.bring_party())
    try:
        status, farewell = show(session)
    finally:
        unsaved = session.close()
    if unsaved:
        _fail(unsaved)
    if farewell:
        click.echo(farewell)
    sys.exit(status)


@main.command("open")
@click.argument("file", required=False)
@_system
@_seed
def open_(file: str | None, system: str | None, seed: int | None) -> None:
    """Open a save, an encounter file or an adventure; without one, the last fight."""
    path = None
    if file:
        path = folders.resolved(file)
    elif not system:
        path = catalog.last_fight()
    if path:
        _dashboard(lambda: opening.open_path(path, system, seed, take_over=True))
    else:
        _dashboard(lambda: opening.new(rule_files.find(system or systems.DEFAULT), seed))


@main.command(help=f"Begin an empty fight. SYSTEM is {_SYSTEMS}.")
@click.argument("system", required=False)
@_seed
def new(system: str | None, seed: int | None) -> None:
    _dashboard(lambda: opening.new(rule_files.find(system or systems.DEFAULT), seed))


@main.command(help=f"Open a ready fight to try; with dungeon, an adventure. SYSTEM is {_SYSTEMS}.")
@click.argument("words", nargs=-1, metavar="[dungeon] [SYSTEM]")
@_seed
def demo(words: tuple[str, ...], seed: int | None) -> None:
    system = " ".join(word for word in words if word != "dungeon") or None
    path = opening.demo(system)
    if "dungeon" in words:
        path, system = opening.DEMO_ADVENTURE, system or systems.DEFAULT
    _dashboard(lambda: opening.open_path(path, system, seed, take_over=True))


@main.command()
@click.argument("file")
@_system
@_seed
@click.option("--json", "as_json", is_flag=True, help="Answer each line with a line of JSON.")
def run(file: str, system: str | None, seed: int | None, as_json: bool) -> None:
    """Play a fight without a screen, from commands on standard input."""
    from tui import script

    session = Session(opening.open_path(folders.resolved(file), system, seed))
    session.opened.notify(*session.bring_party(if_named=True))
    signals.handle(session)
    collection.resume()
    try:
        stopped = script.play(session, sys.stdin.buffer, sys.stdout.buffer, as_json)

    finally:
        unsaved = session.close()
    if stopped or unsaved:
        _fail("\n".join(filter(None, (stopped, unsaved))))


@main.command()
@click.argument("file", required=False)
@click.option("--web", is_flag=True, help="Serve it to browsers.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--url", help="The address that players use, if a tunnel gives it another.")
def watch(file: str | None, web: bool, host: str, port: int, url: str | None) -> None:
    """The players' view, without the DM's secrets."""
    from saves.live.following import Follower

    upgrade_home.bring_up_to_date()
    follower = Follower(folders.resolved(file) if file else None)
    if not web:
        _require_terminal()
        from tui.players.terminal import show

        sys.exit(show(follower))
    from tui.players.web.serving import serve

    collection.resume()
    serve(follower, host, port, url)


@main.command("systems")
@click.argument("name", required=False)
def systems_(name: str | None) -> None:
    """List the initiative systems; with a NAME, print that one's file, to copy."""
    if not name:
        for line in initiative.every_system().text().split("\n"):
            click.echo(printable(line))
        click.echo(f"\nsegue systems NAME prints one. Your own go in {rule_files.folder()}")
    elif path := rule_files.path_for(name):
        rule_files.load(path)
        click.echo("\n".join(map(printable, files.read_text(path).split("\n"))), nl=False)
    else:
        click.echo(systems.file_of(rule_files.name_of(name)), nl=False)


@main.command("list")
def list_() -> None:
    """Show recent fights and encounter files, and where they are."""
    for line in fights.sheet(catalog.recent(), with_paths=True).text().split("\n"):
        click.echo(printable(line))
    click.echo(f"\nSaves, checkpoints and settings are kept in {folders.home()}")
