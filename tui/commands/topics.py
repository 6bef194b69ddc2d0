"""The pages of help that are not about one command."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import tomli

from rules import limits, systems
from rules.queries.modifiers import usual_for
from rules.queries.phrases import modifier_in_words
from rules.systems import options
from rules.tables import conditions, weapons
from rules.tables.weapons import Weapon
from rules.wording import listed
from tui import keys
from tui.reports import initiative

Rows = list[tuple[str, str]]


class Topic(NamedTuple):
    title: str
    rows: Callable[[], Rows]  # made when asked for, so that launch does not wait for them


def _written(page: str) -> Callable[[], Rows]:
    """A page of topics.toml."""
    path = Path(__file__).with_suffix(".toml")
    return lambda: list(tomli.loads(path.read_text(encoding="utf-8"))[page].items())


_DICE: Rows = [
    ("3d6  d20  d%", f"up to {limits.DICE:,} dice of {limits.FACES:,} faces"),
    ("2d6+1d4-1", "sums and differences"),
    ("1d4*10  (2d6+1)x2", "a multiplier"),
    ("4d6kh3  2d20kl1", "keep the highest or the lowest; dropped dice are shown in parentheses"),
]


def _special_conditions() -> list[tuple[tuple[str, ...], str]]:
    return [
        (("hasted", "slowed"), "double or halve the attack rate"),
        ((conditions.CONCENTRATING,), "damage prompts for a check, as it does with by=WHO"),
    ]


def _conditions() -> Rows:
    special = {*conditions.DISABLING, "hasted", "slowed", conditions.CONCENTRATING}
    return [
        ("cost slots", ", ".join(sorted(conditions.DISABLING))),
        *((" ".join(names), words) for names, words in _special_conditions()),
        ("also known", ", ".join(name for name in conditions.NAMES if name not in special)),
        ("others", "effect takes any name; short forms take only these, from three letters on"),
    ]


def _modifiers() -> Rows:
    editions = dict.fromkeys(systems.built_in(name).edition for name in systems.NAMES)
    rows = []
    for name in sorted({name for edition in editions for name in edition.modifiers}):
        by_words: defaultdict[str, list[str]] = defaultdict(list)
        for edition in editions:
            if name in edition.modifiers:
                words = ", ".join(modifier_in_words(usual_for(edition, name), edition))
                by_words[words].append(edition.name)
        by_words.pop("", None)  # the editions in which it changes no die
        rows.append((name, ". ".join(f"{listed(of)}: {words}" for words, of in by_words.items())))
    return rows


def on_condition(word: str) -> Rows:
    """What a condition or a spell's effect does; nothing for any other word."""
    name = conditions.meaning(word)
    rows = [("figures", words) for each, words in _modifiers() if each == name]
    if name in conditions.DISABLING:
        rows.insert(0, ("slots", "it loses its slots while this lasts"))
    if name in conditions.BEATEN:
        rows.append(("a foe", "counts as beaten"))
    rows += [("also", words) for names, words in _special_conditions() if name in names]
    if name in conditions.NAMES and not rows:
        return [(name, "is shown and timed; what it does is left to you")]
    return rows


def _options() -> Rows:
    having: dict[tuple[str, str], list[str]] = {}
    for system in map(systems.built_in, systems.NAMES):
        for name, what in options.offered(system).items():
            having.setdefault((name, what), []).append(system.name)
    return list(options.OF_EVERY_FIGHT.items()) + [
        (name, f"{listed(each)}, on or off: {what}")
        for (name, what), each in having.items()
        if name not in options.OF_EVERY_FIGHT
    ]


def _weapon(weapon: Weapon) -> tuple[str, str]:
    under_sdiw = f" (sdiw {weapon.speed_1e})" if weapon.speed_1e != weapon.speed else ""
    words = "".join(f"{word}, " for word in weapon.properties)
    harm = "{type}, 2e {2e} ({2e large} if large), B/X {bx}, SRD {srd}".format_map(weapon.row)
    return weapon.name, f"speed {weapon.speed}{under_sdiw}, {weapon.pounds:g} lb, {words}{harm}"


TOPICS = {
    "first": Topic("The ten things that a fight needs", _written("first")),
    "short": Topic("Short forms", _written("short")),
    "who": Topic("WHO", _written("who")),
    "fields": Topic("Fields", _written("fields")),
    "arms": Topic("An action's fields", _written("arms")),
    "durations": Topic("Durations", _written("durations")),
    "conditions": Topic("Conditions", _conditions),
    "modifiers": Topic("Modifiers", _modifiers),
    "dice": Topic("Dice", lambda: _DICE),
    "systems": Topic("Systems", lambda: list(initiative.every_system().rows)),
    "options": Topic("Options", _options),
    "keys": Topic("Keys", lambda: keys.HELP_ROWS),
    "legend": Topic("Legend", _written("legend")),
    "weapons": Topic("Weapons", lambda: list(map(_weapon, weapons.TABLE))),
    "spells": Topic("Spells", _written("spells")),
}
# The topics that are shown along with a command's own help.
SEE_ALSO = {
    "pc": ("fields",),
    "add": ("fields",),
    "set": ("fields",),
    "effect": ("durations", "conditions"),
    "arm": ("arms",),
    "attack": ("modifiers",),
    "damage": ("who", "dice"),
    "system": ("systems",),
    "option": ("options",),
    "cast": ("spells",),
    "use": ("weapons",),
}
