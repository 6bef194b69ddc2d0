"""Help in the app, and the reference page made from the same rows."""

from rules import limits
from rules.parsing.text import brief
from rules.refusal import Refusal, did_you_mean
from rules.systems import SYSTEMS, options
from rules.tables import conditions, spells, weapons
from rules.wording import listed
from tui.commands import table
from tui.reply import Sheet

Rows = list[tuple[str, str]]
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
_KEYS: Rows = [
    ("Enter", "run the line; on an empty line, do what the prompt offers"),
    ("Tab", "complete; again for the next choice"),
    ("Up Down", "recall earlier lines"),
    (
        "Left Right Home End",
        "move in the line. On an empty line, Left and Right scroll the timeline",
    ),
    ("PgUp PgDn", "scroll the timeline back and ahead, or a page such as this one"),
    ("shift+Up shift+Down", "scroll the roster; typing a handle also brings its row into view"),
    ("ctrl+w ctrl+u ctrl+k", "delete a word, to the start, to the end"),
    ("ctrl+z ctrl+y", "undo, redo"),
    ("Esc ctrl+c", "clear the line, close a page, go back to now"),
    ("mouse", "the wheel scrolls the pane under it; a click on a row types its handle"),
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
        rows += [
            (name, f"{system.name}, on or off: {what}")
            for name, what in system.scheduler.switches.items()
        ]
    return rows


def _weapons() -> Rows:
    return [
        (w.name, f"speed {w.speed}{f' (sdiw {w.speed_1e})' * bool(w.speed_1e)}, {w.pounds:g} lb")
        for w in weapons.TABLE
    ]


def _spells() -> Rows:
    return [
        (
            s.name,
            f"time={s.segments if s.segments % 10 else f'{s.segments // 10}r'} level={s.level}"
            + f", {s.effect}" * bool(s.effect)
            + f" for {s.rounds} rounds" * bool(s.rounds),
        )
        for s in spells.TABLE
    ]


TOPICS: dict[str, tuple[str, Rows]] = {
    "short": ("Short forms", list(table.SHORT_FORMS)),
    "who": ("WHO", _WHO),
    "fields": ("Fields", _FIELDS),
    "durations": ("Durations", _DURATIONS),
    "conditions": ("Conditions", _conditions()),
    "dice": ("Dice", _DICE),
    "systems": ("Systems", [(system.name, system.summary) for system in SYSTEMS.values()]),
    "options": ("Options", _options()),
    "keys": ("Keys", _KEYS),
    "legend": ("Legend", _LEGEND),
    "weapons": ("Weapons", _weapons()),
    "spells": ("Old-school spells", _spells()),
}
_SEE_ALSO = {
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
NAMES = (*table.SECTIONS, *TOPICS, *SYSTEMS, *table.COMMANDS)


def _entry(command: table.Command) -> Rows:
    return [(command.form, ""), ("", f"  {command.meaning}")] + [
        ("", f"  > {example}") for example in command.examples
    ]


def sheet(topic: str) -> Sheet:
    topic = topic.casefold()
    if not topic:
        verbs = [(name, " ".join(c.verb for c in each)) for name, each in table.SECTIONS.items()]
        rows = [*verbs, ("topics", " ".join(TOPICS)), ("", ""), *table.SHORT_FORMS]
        return Sheet("Help: type ? and any of these words for more", rows)
    if not table.find(topic) and len(begun := [n for n in NAMES if n.startswith(topic)]) == 1:
        topic = begun[0]
    if command := table.find(topic):
        rows = _entry(command)
        for title, more in (TOPICS[name] for name in _SEE_ALSO.get(command.verb, ())):
            rows += [("", ""), (title, ""), *more]
        return Sheet(f"Help: {command.verb}", rows)
    if topic in table.SECTIONS:
        return Sheet(f"Help: {topic}", [row for c in table.SECTIONS[topic] for row in _entry(c)])
    if system := SYSTEMS.get(topic):
        rows = [("", line) for line in (f"{system.summary}.", "", *system.notes, "")]
        return Sheet(f"Help: {topic}", rows + list(options.offered(system).items()))
    if topic in TOPICS:
        title, rows = TOPICS[topic]
        return Sheet(f"Help: {title}", rows)
    known = f"Try {listed(TOPICS, 'or', 12)}."
    raise Refusal(f"There is no help on {brief(topic)}.", did_you_mean(topic, NAMES, known))


def reference() -> str:
    """The text of docs/commands.md."""

    def code(words: str) -> str:
        return f"`{words}`".replace("|", "\\|")

    lines = [
        "# Commands",
        "",
        "The dashboard and `segue run` take the same lines. Letter case does not matter, and only",
        "double quotes quote. A line that is refused changes nothing, whoever else it names.",
        "`make docs` writes this page from the table that feeds the in-app help (`?`).",
    ]
    for name, commands in table.SECTIONS.items():
        lines += ["", f"## {name.title()}", "", "| Command | Meaning | Examples |", "|---|---|---|"]
        for c in commands:
            lines.append(f"| {code(c.form)} | {c.meaning} | {'<br>'.join(map(code, c.examples))} |")
    for title, rows in TOPICS.values():
        lines += ["", f"## {title}", "", "| Word | Meaning |", "|---|---|"]
        lines += [f"| {code(head)} | {text} |" for head, text in rows]
    return "\n".join(lines) + "\n"
