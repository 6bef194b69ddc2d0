"""The pages of help that are not about one command."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from rules import limits
from rules.queries.phrases import modifier_in_words
from rules.systems import SYSTEMS, options
from rules.tables import conditions, weapons
from rules.tables.weapons import Weapon
from rules.wording import listed
from tui import keys

Rows = list[tuple[str, str]]


class Topic(NamedTuple):
    title: str
    rows: Callable[[], Rows]  # made when asked for, so that launch does not wait for them


_SHORT_FORMS: Rows = [
    (
        "Enter",
        "what the prompt offers: start, next, a foe's attack, its damage. Never a player's die",
    ),
    ("7 2 9", "the owed dice, in the order shown; joe 6 gives one of them, r rolls them all"),
    ("joe =17", "a total in place of the die; joe 6 mia 3 gives two dice"),
    ("@14", "on a PC's turn, its d20 to hit its last target; @14 o3 for another"),
    ("6 goblin", "add 6 goblin"),
    ("Orc: AC 6; ...", "add foes from a module's stat line; paste one or several"),
    ("o3 -7", "damage o3 7; o3 +7 heals; -7 alone hits the last target"),
    ("o1,2,3/ -24", "damage o1-3 24 half o3: a slash marks who saved"),
    ("o1-8 -24 save half", "a saving throw for each; then joe passes, joe fails, or the die"),
    ("breath pcs", "a creature's own action, by its name; drake breathes declares it"),
    ("o1 stun 3", "effect o1 stunned 3r, for known conditions"),
    ("joe dagger", "use joe dagger, for known weapons"),
    ("mia casts web", "cast mia web: WHO may come first. Also o1 dies, o2 leaves, joe -prone"),
    (
        "joe hits o1 for 7",
        "also o1 takes 7, o2 flees, o3 surrenders, troll regen 3, orcs surprised",
    ),
    ("joe charges", "a declaration; also moves, dodges, drinks potion, reads scroll, wand"),
    ("joe ac=2", "set joe ac=2; joe alone is look joe"),
    ("3d6+2", "roll it and show each die"),
    ("u  n  q  ml", "undo, next, quit, morale. u r is undo round"),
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
    ("ac move note", "shown on the card"),
    ("xp cr", "xp=35 or xp=20+2/hp, added up by end; cr gives the SRD's"),
    ("str dex con int wis cha", "ability scores; str=18/54 counts as 18"),
    ("balance reaction", "segments: used in place of dex"),
    ("init", "d20, 5e: any other bonus"),
    ("init_5e", "5e: what a stat block prints beyond Dex"),
    ("sdiw", "sdiw: used in place of the four scores"),
    ("size", "fine, diminutive, tiny, small, medium, large, huge, gargantuan or colossal"),
    (
        "attacks",
        "a round: 2, 3/2, 1/2. With a bow in hand it is the bow's; melee_attacks is the rest",
    ),
    ("weapon plus offhand", "with no weapon, natural ones are used"),
    ("speed weight", "the figures of a weapon that is not in the table"),
    ("thac0 hit", "THAC0, attack bonus, or both"),
    ("damage", "each blow of the weapon in hand: 1d3/1d3/1d6, or 1d8 slashing + 1d6 fire"),
    ("class level hd", "give THAC0, saves and a spell's figures; class=fighter/mage level=4/5"),
    ("saves dc", "as printed: 14, F6, death 11, spell 14, or dex +6, wis +7; the DC of its spells"),
    ("resist immune vulnerable", "lists of damage types, conditions, or nonmagical"),
    ("mr regen", "magic resistance in per cent; HP a round, as in 3 unless fire, acid"),
    ("morale", "a score, with its dice if they are not the edition's: 8 2d6, or 60%"),
    ("uses spells", "things to cross off: fireball 1, arrows 20, darts 3/day, oil 2 carried"),
    ("routine legendary", "the actions of one slot: claw, claw, bite; how many it has out of turn"),
    ("like", "with add: the monster whose figures to take, or none"),
    ("side", "pc, ally or foe. Only a PC's dice are asked for"),
    ("group hidden surprised", "yes or no"),
    ("surprise", "osric: for how many segments"),
    ("arrives", "a round, or later: reinforcements wait off the timeline until then"),
    ("name", "with set: a new name. The handle stays"),
]
_ACTION_FIELDS: Rows = [
    ("attacks hit damage plus", "its own rate, bonus, typed damage and magic"),
    ("speed weight", "for initiative, if it is not in the table of weapons"),
    ("save", "as in the save command: on a hit or, with no damage, in place of the attack roll"),
    ("rider", "a reminder that is shown on a hit"),
    ("uses recharge", "how many times; or the faces of a d6 that bring it back: 5-6"),
    ("refills", "when its uses come back: rest, turn or never"),
    ("legendary", "what it costs out of turn"),
    ("assumed", "yes for a weapon that is only a guess; under bx it is then never slow"),
]
_DURATIONS: Rows = [
    ("3  3r  1d4", "rounds: it ends that many rounds on, before the slots on the same count"),
    ("5s", "segments, ten to a round. Outside segments, they are rounded up to whole rounds"),
    ("2t", "turns, of ten rounds each; under bx, of sixty"),
    ("5m  1h  2 days", "minutes, hours and days, in the system's own rounds"),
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
    ("╌╌]  ══]", "an effect, and its end; one that costs slots"),
    ("z", "after a group member's HP: it cannot act"),
    ("?", "a die is owed"),
    ("│ ┊", "a round's edge, and now"),
    ("=", "in Up next: simultaneous"),
    ("@ +", "in the roster: a PC, an ally. Foes have no mark"),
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
    editions = {system.edition.name: system.edition for system in SYSTEMS.values()}.values()
    rows = []
    for name in sorted({name for edition in editions for name in edition.modifiers}):
        by_words: defaultdict[str, list[str]] = defaultdict(list)
        for edition in editions:
            if modifier := edition.modifiers.get(name):
                words = ", ".join(modifier_in_words(modifier, edition))
                by_words[words].append(edition.name)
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
    rows = [("death", options.DEATH), ("totals", options.TOTALS)]
    for system in SYSTEMS.values():
        for name, what in system.scheduler.switches.items():
            rows.append((name, f"{system.name}, on or off: {what}"))
    return rows


def _weapon(weapon: Weapon) -> tuple[str, str]:
    under_sdiw = f" (sdiw {weapon.speed_1e})" if weapon.speed_1e != weapon.speed else ""
    harm = "{type}, 2e {2e} ({2e large} if large), B/X {bx}, SRD {srd}".format_map(weapon.row)
    return weapon.name, f"speed {weapon.speed}{under_sdiw}, {weapon.pounds:g} lb, {harm}"


def _spells() -> Rows:
    return [
        ("old-school", "OSRIC's, each by class; under bx, B/X's levels and durations come first"),
        ("d20, 5e", "the SRD's, with the old-school ones that it lacks"),
        ("look web", "a spell's figures. find and part of a name searches"),
        ("class=", "on cast: whose version, if the caster's class does not say"),
    ]


TOPICS = {
    "short": Topic("Short forms", lambda: _SHORT_FORMS),
    "who": Topic("WHO", lambda: _WHO),
    "fields": Topic("Fields", lambda: _FIELDS),
    "arms": Topic("An action's fields", lambda: _ACTION_FIELDS),
    "durations": Topic("Durations", lambda: _DURATIONS),
    "conditions": Topic("Conditions", _conditions),
    "modifiers": Topic("Modifiers", _modifiers),
    "dice": Topic("Dice", lambda: _DICE),
    "systems": Topic("Systems", lambda: [(each.name, each.summary) for each in SYSTEMS.values()]),
    "options": Topic("Options", _options),
    "keys": Topic("Keys", lambda: keys.HELP_ROWS),
    "legend": Topic("Legend", lambda: _LEGEND),
    "weapons": Topic("Weapons", lambda: list(map(_weapon, weapons.TABLE))),
    "spells": Topic("Spells", _spells),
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
