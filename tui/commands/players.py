"""Commands for the players' view, and for their seats."""

from urllib.parse import urlsplit

from rules.model.events import Event
from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.seats import known_as
from rules.wording import listed
from saves.live import page_address
from saves.seats import keys
from tui import qr
from tui.commands import who
from tui.commands.arguments import offer_who, offering
from tui.commands.command import (
    Argument,
    Arguments,
    Command,
    SessionTask,
    looking,
    promising,
    too_much,
)
from tui.commands.words import Words, phrase
from tui.reply import Reply, Sheet, told


def _read_none(args: Arguments, words: Words) -> bool:
    if words and words[0].casefold() not in ("none", "off"):
        raise too_much(words)
    return bool(words)


_NONE = Argument("[none]", _read_none, offer=offering(lambda session: ["none"]), needed=False)
_SEATED = Argument(
    "[WHO]", lambda args, words: words, offer=offer_who, needed=False, names_who=True
)


def _show(args: Arguments) -> SessionTask:
    session = args.session

    def show() -> Reply:
        session.audience.show(session.opened.path, session.fight)
        return told("segue watch now shows the players this fight")

    def take_off() -> Reply:
        session.audience.take_off(session.opened.path)
        return told("The players see no fight, until show or start")

    if args[_NONE]:
        return promising("Take the fight off the players' view", take_off)
    return promising("Show this fight to the players, less its secrets", show)


def _seat(args: Arguments) -> SessionTask:
    words = args[_SEATED]
    # A seat is kept under the name that its PC had when it was given.
    seats = {_name_now(args.fight, given_as): given_as for given_as in keys.read()}
    in_words = f"Seated: {listed(seats, most=len(seats) + 1)}" if seats else "Nobody has a seat"
    if not words:
        return looking(lambda: told(in_words))
    # Its PC may be in no fight by now.
    if args[_NONE] and (name := keys.seated_as(phrase(words), seats)):
        return _withdrawing(name, seats[name])
    pc = args.fight.combatants[who.one(args.fight, words[0])]
    if args[_NONE]:
        if pc.name not in seats:
            raise Refusal(f"{pc.name} has no seat.", f"{in_words}.")
        return _withdrawing(pc.name, seats[pc.name])
    if pc.side != "pc":
        raise Refusal(f"{pc.name} is no PC, and only a PC has a seat.")
    return promising(
        f"Show the link and the QR code of {pc.name}'s seat",
        lambda: _give(pc.name, seats.get(pc.name, pc.name)),
    )


def _name_now(fight: Fight, given_as: str) -> str:
    holder = known_as(fight, given_as)
    return holder.name if holder else given_as


def _withdrawing(name: str, given_as: str) -> SessionTask:
    def run() -> Reply:
        keys.withdraw(given_as)
        return told(f"{name}'s seat is withdrawn, and its link can now only look")

    return promising(f"Withdraw {name}'s seat. undo cannot bring it back", run)


def _give(name: str, given_as: str) -> Reply:
    address = page_address.read()
    link = f"{address}#{keys.give(given_as)}"
    events: tuple[Event, ...] = ()
    if urlsplit(address).hostname in ("127.0.0.1", "localhost", "::1"):
        hint = "For a phone, run segue watch --web --host 0.0.0.0, and then seat again"
        events = (Event(hint, "alert"),)
    return Reply(
        events,
        sheet=Sheet(f"{name}'s seat: for that player only", [("", link)], picture=qr.rows(link)),
    )


# fmt: off
COMMANDS = (
    Command("show", (_NONE,), "Put this fight on the players' view, as playing it does; or none",
            _show, ("show none",)),
    Command("seat", (_SEATED, _NONE),
            "Give a player a link on which to roll and declare; none withdraws it", _seat,
            ("seat joe",)),
)
# fmt: on
