"""Commands for the rooms of an adventure."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from rules import reducer
from rules.actions import Action
from rules.actions.rooms import FillRooms, GoToRoom, RoomJoins
from rules.model.evening import OUTSIDE
from rules.model.events import Event
from rules.parsing import names, text
from rules.queries import rooms
from rules.refusal import Refusal, did_you_mean
from rules.wording import listed
from saves.library import sources
from tui.commands.arguments import offering, words_as_text
from tui.commands.command import Arguments, Command, SessionTask, looking
from tui.reply import Reply, Sheet, Usage
from tui.session import Session

if TYPE_CHECKING:
    from saves.library.adventures.adventure import Adventure
    from saves.library.adventures.passage import Passage

_JOINS = ("joins", "join")
_MOST_CHOICES = 12


def _adventure(session: Session) -> "Adventure":
    if not session.fight.room:
        raise Refusal(
            "No adventure is open.",
            "open FILE takes one, in Markdown or text; segue demo dungeon has one.",
        )
    return sources.adventure(Path(session.fight.source), session.system)


def _titles(session: Session) -> list[str]:
    try:
        return [room.title.casefold() for room in _adventure(session).rooms.values() if room.title]
    except Refusal:
        return []


_AFRESH = words_as_text("afresh", offer=offering(lambda session: ["afresh"]), needed=False)
_WHICH = words_as_text("ROOM [joins]", offer=offering(_titles), needed=False)


# Which room


def _meant(adventure: "Adventure", typed: str) -> "Passage":
    """By key, by title, by words of those and of its level, or by place: `3 level 2`, `3 #2`."""
    which, _, place = typed.partition(" #")
    found = _fitting(list(adventure.rooms.values()), which)
    if place:
        found = [room for number, room in enumerate(found, 1) if str(number) == place]
    if len(found) > 1:
        raise _which(found, which)
    if not found:
        titles = [room.title.casefold() for room in adventure.rooms.values()]
        raise Refusal(
            f"There is no room {text.brief(typed)}.",
            did_you_mean(typed, titles, "rooms lists them."),
        )
    return found[0]


def _fitting(every: list["Passage"], typed: str) -> list["Passage"]:
    """Those that fit in the closest way in which any does."""
    wanted = _words(typed)
    ways: tuple[Callable[[Passage], object], ...] = (
        lambda room: typed.casefold() in room.keys,
        lambda room: _words(room.title) == wanted,
        lambda room: _words(_in_full(room)) == wanted,
        lambda room: room.key.casefold() in wanted and _has_words(_in_full(room), wanted),
        lambda room: _has_words(room.title, wanted, may_be_begun=True),
        lambda room: typed[0].isalpha() and _has_words(f"{room.label} {room.part.section}", wanted),
    )
    return next(filter(None, (list(filter(fits, every)) for fits in ways)), []) if wanted else []


def _words(typed: str) -> list[str]:
    return re.findall(r"-?[^\W_]+(?:[.-]\d+)?", typed.casefold().replace("'", "").replace("’", ""))


def _in_full(room: "Passage") -> str:
    return f"{room.key or room.title} {room.part.section}"


def _has_words(printed: str, wanted: list[str], may_be_begun: bool = False) -> bool:
    own = _words(printed)
    if may_be_begun:
        return all(w.isalpha() and any(each.startswith(w) for each in own) for w in wanted)
    return not Counter(wanted) - Counter(own)


def _which(found: list["Passage"], typed: str) -> Refusal:
    keys, places = Counter(room.key for room in found), Counter(map(_in_full, found))
    choices = []
    for number, room in enumerate(found, 1):
        if room.key and keys[room.key] == 1:
            choice = room.key
        elif places[_in_full(room)] == 1 and room.part.section:
            choice = " ".join(_words(_in_full(room)))
        else:
            choice = f"{typed} #{number}"
        choices.append(f"room {choice} ({room.title})" if room.title else f"room {choice}")
    return Refusal(f"Which {text.brief(typed)}?", f"Type {listed(choices, 'or', _MOST_CHOICES)}.")


# room


def _room(args: Arguments) -> SessionTask:
    from saves.library.adventures import encounters

    session, fight = args.session, args.fight
    adventure = _adventure(session)
    typed, _, last = args[_WHICH].rpartition(" ")
    is_joining = bool(typed) and last.casefold() in _JOINS
    typed = typed if is_joining else args[_WHICH]
    if not typed and fight.room not in adventure.rooms:
        where = (
            "in no room yet" if fight.room == OUTSIDE else "in a room that the file no longer has"
        )
        raise Usage(f"The party is {where}.", "rooms lists them, and room 1 goes to one.")
    passage = _meant(adventure, typed) if typed else adventure.rooms[fight.room]
    room = encounters.as_room(adventure, passage, fight.seed)
    is_to_read = passage.id == fight.room and not (is_joining or (typed and fight.ended))

    def page() -> Sheet:
        groups = _creatures_in(session, adventure, passage)
        rows = [("Creatures", _who_is_in(session, passage, groups) or "none")]
        if rooms.as_left(fight, passage.id) is None:
            rows += [(" ", remark) for remark in room.remarks]
        rows += [("", ""), *(("", paragraph) for paragraph in passage.paragraphs)]
        return Sheet(f"Room {passage.label}", rows)

    if is_to_read:
        return looking(lambda: Reply(sheet=page()))
    step: Action = RoomJoins(room) if is_joining else GoToRoom(room)

    def preview() -> Reply:
        reducer.preview(fight, step, args.overruled)
        promise = "Enter brings them into this fight" if is_joining else "Enter goes there"
        if not is_joining and rooms.is_begun(fight) and not fight.ended:
            promise = "Enter ends this fight, whose room keeps its survivors, and goes there"
        return Reply((Event(promise),), sheet=page())

    def run() -> Reply:
        if is_joining:
            return session.dispatch(step, args.overruled)
        reply = session.go_to_room(step, args.overruled)
        if session.is_at_the_table:  # there, the preview has just shown the text
            return reply
        return reply._replace(sheet=Sheet("", [("", words) for words in passage.paragraphs]))

    return SessionTask(run, preview)


def _creatures_in(
    session: Session, adventure: "Adventure", room: "Passage"
) -> list[tuple[str, int | None, str]]:
    """Each group's name, its number, and those in words."""
    from saves.library.adventures import encounters

    left = rooms.as_left(session.fight, room.id)
    if left is None:
        return list(encounters.listed_in(adventure, room))
    kinds = Counter(names.split(who.name)[0] for who in left.survivors)
    return [(name, many, f"{many} {name} left") for name, many in kinds.items()]


def _is_cleared(session: Session, room: "Passage") -> bool:
    left = rooms.as_left(session.fight, room.id)
    return left is not None and not left.survivors


def _who_is_in(session: Session, room: "Passage", groups: list[tuple[str, int | None, str]]) -> str:
    if _is_cleared(session, room):
        left = session.fight.rooms.get(room.id)
        return f"cleared: gone to {left.joined}" if left and left.joined else "cleared"
    return "; ".join(words for _, _, words in groups)


# rooms


def _rooms(args: Arguments) -> Action | SessionTask:
    session = args.session
    adventure = _adventure(session)
    if args[_AFRESH].casefold() == "afresh":
        return FillRooms()
    if args[_AFRESH]:
        raise Usage(f"{text.brief(args[_AFRESH])} is too much.")

    def run() -> Reply:
        rows, as_json, section = [], [], ""
        has_sections = len({room.part.section for room in adventure.rooms.values()}) > 1
        for room in adventure.rooms.values():
            if has_sections and room.part.section != section:
                section = room.part.section
                rows.append((section, ""))
            is_here = room.id == session.fight.room
            title = room.label.removeprefix(f"{room.key}. ")
            groups = _creatures_in(session, adventure, room)
            words = ": ".join(filter(None, (title, _who_is_in(session, room, groups))))
            rows.append((room.key or "-", f"{words} ← here" if is_here else words))
            creatures = [{"name": name, "count": many} for name, many, _ in groups]
            as_json.append(
                {
                    "key": room.key or None,
                    "title": room.title or None,
                    "creatures": creatures,
                    "cleared": _is_cleared(session, room),
                }
            )
        return Reply(sheet=Sheet(adventure.title, rows), data={"rooms": as_json})

    return SessionTask(run, lambda: Reply((Event(f"List the rooms of {adventure.title}"),)))


# fmt: off
COMMANDS = (
    Command("rooms", (_AFRESH,),
            "List the adventure's rooms, with who is in each. afresh fills them all again", _rooms),
    Command("room", (_WHICH,),
            "Go to a room of the adventure; alone, read this one's text. With joins, its "
            "creatures come into this fight", _room),
)
# fmt: on
