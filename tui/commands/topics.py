"""The pages of help that are not about one command."""

from collections.abc import Callable
from typing import NamedTuple

from rules import limits
from rules.systems import SYSTEMS, options
from rules.tables import conditions, spells, weapons
from rules.tables.spells import Spell
from rules.tables.weapons import Weapon
from tui import keys

Rows = list[tuple[str, str]]


class Topic(NamedTuple):
    title: str
    rows: Callable[[], Rows]  # made when asked for, so that launch does not wait for them


_SHORT_FORMS: Rows = [
    ("Enter", "start, next, or accept offered damage. It never rolls a player's die"),
    ("7 2 9", "the owed dice, in the order shown; joe 6 gives one of them, r rolls them all"),
    ("6 goblin", "add 6 goblin"),
    ("Orc: AC 6; ...", "add foes from a module's stat line; paste one or several"),
    ("o3 -7", "damage o3 7; o3 +7 heals; -7 alone hits the last target"),
    ("o1,2,3/ -24", "damage o1-3 24 half o3: a slash marks who saved"),
    ("o1 stun 3", "effect o1 stunned 3r, for known conditions"),
    ("joe dagger", "use joe dagger, for known weapons"),
    ("mia casts web", "cast mia web: WHO may come first. Also o1 dies, o2 flees, joe -prone"),
    ("joe ac=2", "set joe ac=2; joe alone is look joe"),
    ("3d6+2", "roll it and show each die"),
    ("u", "undo; also ctrl+z. u r is undo round"),
    ("... !", "overrule a rule of the game; the log says so"),
]
_WHO: Rows = [
    ("joe", "a handle from the roster, a name, or the start of either"),
    ('"Orc 1"', "a name with spaces goes in double quotes"),
    ("o1,o4  o1,4  o1-3", "several"),
    ("orcs", "all of one kind"),
    ("dead", "the dead foes, as in remove dead"),
    ("pcs allies party foes all", "a side, less its dead and those yet to arrive"),
]
_FIELDS: Rows = [
    (
        "hp max_hp temp_hp",
        "hp is a number, dice rolled for each foe, or a list: 5,6,2. With none, damage is counted",
    ),
    ("ac xp note", "shown on the card; xp is added up by end"),
    ("str dex int wis", "ability scores; str=18/54 counts as 18"),
    ("balance reaction", "segments: used in place of dex"),
    ("init", "d20: any other bonus"),
    ("sdiw", "sdiw: used in place of the four scores"),
    ("size", "fine, diminutive, tiny, small, medium, large, huge, gargantuan or colossal"),
    ("attacks", "a round: 2, 3/2, 5/2, 1/2"),
    ("weapon plus offhand", "with no weapon, natural ones are used"),
    ("speed weight", "the figures of a weapon that is not in the table"),
    ("thac0 hit damage", "for attack: THAC0 or attack bonus, and each blow, as in 1d3/1d3/1d6"),
    ("level hd", "a caster's level, for the durations of spells; hit dice, for the card"),
    ("like", "with add: the monster whose figures to take, or none"),
    ("side", "pc, ally or foe. Only a PC's dice are asked for"),
    ("group hidden surprised", "yes or no"),
    ("arrives", "a round, or later: reinforcements wait off the timeline until then"),
    ("name", "with set: a new name. The handle stays"),
]
_DURATIONS: Rows = [
    ("3  3r  1d4", "rounds: it ends that many rounds on, before the slots on the same count"),
    ("5s", "segments, ten to a round. Outside segments, they are rounded up to whole rounds"),
    ("2t", "turns, of ten rounds each"),
    ("until mia starts", "until the start of Mia's next turn"),
    ("until mia ends", "until the end of it"),
    ("(nothing)", "until cleared"),
]
_DICE: Rows = [
    ("3d6  d20  d%", f"up to {limits.DICE:,} dice of {limits.FACES:,} faces"),
    ("2d6+1d4-1", "sums and differences"),
    ("1d4*10  (2d6+1)x2", "a multiplier"),
    ("4d6kh3  2d20kl1", "keep the highest or the lowest; dropped dice are shown in parentheses"),
]
_LEGEND: Rows = [
    ("──●", "a wind-up and its blow"),
    ("○", "an off-hand attack"),
    ("~~*", "casting, and the spell landing"),
    ("■", "a move or another action"),
    ("H", "a held action"),
    ("x", "a slot that was lost"),
    ("]", "an effect ends"),
    ("?", "a die is owed"),
    ("│ ┊", "a round's edge, and now"),
    ("=", "in Up next: simultaneous"),
    ("@ +", "in the roster: a PC, an ally. Foes have no mark"),
]


def _conditions() -> Rows:
    special = {*conditions.DISABLING, "hasted", "slowed", conditions.CONCENTRATING}
    return [
        ("cost slots", ", ".join(sorted(conditions.DISABLING))),
        ("hasted slowed", "double or halve the attack rate"),
        (conditions.CONCENTRATING, "damage prompts for a check, as it does with by=WHO"),
        ("reminders", ", ".join(name for name in conditions.NAMES if name not in special)),
        ("others", "effect takes any name; short forms take only these, from three letters on"),
    ]


def _options() -> Rows:
    rows = [("death", options.DEATH)]
    for system in SYSTEMS.values():
        for name, what in system.scheduler.switches.items():
            rows.append((name, f"{system.name}, on or off: {what}"))
    return rows


def _weapon(weapon: Weapon) -> tuple[str, str]:
    under_sdiw = f" (sdiw {weapon.speed_1e})" if weapon.speed_1e else ""
    return weapon.name, f"speed {weapon.speed}{under_sdiw}, {weapon.pounds:g} lb"


def _spell(spell: Spell) -> tuple[str, str]:
    casting_time = f"{spell.act.rounds}r" if spell.act.rounds else spell.segments
    figures = f"time={casting_time} level={spell.level}"
    if spell.effect:
        figures += f", {spell.effect}"
    if spell.rounds:
        figures += f" for {spell.rounds} rounds"
    return spell.name, figures


TOPICS = {
    "short": Topic("Short forms", lambda: _SHORT_FORMS),
    "who": Topic("WHO", lambda: _WHO),
    "fields": Topic("Fields", lambda: _FIELDS),
    "durations": Topic("Durations", lambda: _DURATIONS),
    "conditions": Topic("Conditions", _conditions),
    "dice": Topic("Dice", lambda: _DICE),
    "systems": Topic("Systems", lambda: [(each.name, each.summary) for each in SYSTEMS.values()]),
    "options": Topic("Options", _options),
    "keys": Topic("Keys", lambda: keys.HELP_ROWS),
    "legend": Topic("Legend", lambda: _LEGEND),
    "weapons": Topic("Weapons", lambda: list(map(_weapon, weapons.TABLE))),
    "spells": Topic("Old-school spells", lambda: list(map(_spell, spells.TABLE))),
}
# The topics that are shown along with a command's own help.
SEE_ALSO = {
    "pc": ("fields",),
    "add": ("fields",),
    "set": ("fields",),
    "effect": ("durations", "conditions"),
    "damage": ("who", "dice"),
    "system": ("systems",),
    "option": ("options",),
    "cast": ("spells",),
    "use": ("weapons",),
}
