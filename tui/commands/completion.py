"""What Tab can make of the text before the cursor."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rules.model.creature import SIZES
from rules.model.fight import Fight
from rules.parsing import fields
from rules.refusal import Refusal
from rules.systems import SYSTEMS, options, system_of
from rules.tables import conditions, weapons
from saves import folders
from saves.library import library
from saves.live import checkpoints
from tui.commands import chores, help, table, who, words

if TYPE_CHECKING:
    from tui.session import Session

_VALUES = {
    "weapon": weapons.NAMES,
    "offhand": weapons.NAMES,
    "size": SIZES,
    "side": ("pc", "ally", "foe"),
    "arrives": ("later",),
    **dict.fromkeys(("hidden", "group", "surprised"), ("yes", "no")),
}


class Choices(NamedTuple):
    start: int  # each choice replaces the text from here to the cursor
    words: list[str]


def complete(session: "Session", text: str) -> Choices:
    spans = list(words.WORD.finditer(text + '"' * (text.count('"') % 2)))
    starts = [span.start() for span in spans]
    if not spans or spans[-1].end() < len(text):
        starts.append(len(text))
    typed, fight = [span[0] for span in spans], session.fight
    last = len(starts) - 1

    def offer(start: int, choices: Iterable[str]) -> Choices:
        begun = text[start:].casefold().lstrip('"')
        return Choices(start, [c for c in dict.fromkeys(choices) if c.casefold().startswith(begun)])

    if last == 0:
        names = _who(fight, text, starts[0])
        verbs = offer(starts[0], table.COMMANDS).words if names.start == starts[0] else []
        return Choices(names.start, verbs + names.words)
    command = table.find(typed[0])
    form = re.sub(r"[\[\],]", "", command.form).split()[1:] if command else ["SHORT"]
    if typed[0].isdecimal():
        form = ["NAME", "FIELD=VALUE"]
    counted = form[:1] == ["N"] and last > 1 and typed[1].isdecimal()
    form = form[form[:1] == ["N"] :]
    field = next((i for i in range(min(last, len(typed) - 1), 0, -1) if "=" in typed[i]), 0)
    if field:
        key, start = typed[field].partition("=")[0].casefold(), text.index("=", starts[field]) + 1
        if key == "by" and field == last:
            return _who(fight, text, start)
        if (values := offer(start, _VALUES.get(key, ()))).words or field == last:
            return values
    keys = [word.partition("=")[0] + "=" for word in form if "=" in word]
    keys = [f"{key}=" for key in fields.READERS] if "FIELD=" in keys else keys
    takes_who = form[:1] == ["WHO"]
    if not field and (
        (takes_who and (last == 1 or form[1:2] in ([], ["TARGET"])))
        or typed[last - 1] in _BEFORE_WHO
    ):
        return _who(fight, text, starts[last])
    first = 1 + takes_who + counted
    kind = form[takes_who] if form[takes_who:] else ""
    if "and" in typed[:last]:
        first = last - typed[:last][::-1].index("and")
        kind, first = (
            ("SPELL", first + 1) if typed[first:last][:1] == ["cast"] else ("ACTION", first)
        )
        field = field if field >= first else 0
    if command and command.verb == "odds":
        first = max(i + 1 for i in range(1, last) if i == 1 or typed[i].endswith(","))
        named = (*weapons.NAMES, *library.everything("spell", system_of(fight)))
        return offer(starts[first], named)
    if kind == "OPTION" and last == 2:
        return offer(starts[2], ("-10", "0", "saves") if typed[1] == "death" else ("on", "off"))
    if not field and first <= last:
        found = offer(starts[first], _vocabulary(session, kind, typed, text[starts[first] :]))
        if found.words:
            return found
    return offer(starts[last], keys if last > first or kind == "FIELD=VALUE" else ())


_BEFORE_WHO = ("half", "until", "vs")


def _who(fight: Fight, text: str, start: int) -> Choices:
    start = max(start, text.rfind(",") + 1)
    begun = text[start:].casefold().lstrip('"')
    found = [
        handle
        for handle, each in fight.combatants.items()
        if handle.startswith(begun) or each.name.casefold().startswith(begun)
    ]
    return Choices(start, found + [side for side in who.SIDES if side.startswith(begun)])


def _vocabulary(session: "Session", kind: str, typed: list[str], begun: str) -> Iterable[str]:
    fight = session.fight
    if kind == "EFFECT" and typed[0].casefold() == "clear":
        try:
            bearers = who.several(fight, typed[1])
        except Refusal:
            return ()
        return [
            effect.name
            for handle in bearers
            for effect in fight.combatants[handle].condition.effects
        ]
    system = system_of(fight)
    if kind in ("NAME", "TEXT") and typed[0].casefold() not in (
        "pc",
        "save",
        "name",
        "note",
        "store",
    ):
        return library.everything("monster", system) if begun else ()
    if kind in ("SPELL", "PARTY"):
        return library.everything("spell" if kind == "SPELL" else "party", system)
    if kind == "CHECKPOINT":
        return checkpoints.names(fight, session.opened.path)
    if kind == "FILE":
        return _paths(begun)
    vocabularies: dict[str, Iterable[str]] = {
        "ACTION": (
            *library.everything("weapon", system),
            *weapons.NAMES,
            "natural",
            "move",
            "other",
            "cast",
        ),
        "WEAPON": (*weapons.NAMES, "none"),
        "EFFECT": conditions.NAMES,
        "SHORT": (*conditions.NAMES, *weapons.NAMES),
        "SYSTEM": SYSTEMS,
        "OPTION": options.offered(system_of(fight)),
        "THEME": chores.THEMES,
        "TOPIC": help.NAMES,
        "round": ("round",),
    }
    return vocabularies.get(kind, ())


def _paths(begun: str) -> list[str]:
    folder = begun[: begun.rfind("/") + 1].lstrip('"')
    try:
        found = sorted(folders.resolved(folder or Path()).iterdir())[:500]
        return [
            folder + path.name + "/" * path.is_dir()
            for path in found
            if not path.name.startswith(".")
            and (path.suffix in (".toml", ".csv", ".json") or path.is_dir())
        ]
    except (OSError, ValueError):
        return []
