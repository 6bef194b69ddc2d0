"""What is said of a combatant at the table, spelt out as a command: `zog takes 7`, `joe charges`.

Each function gives None for words that are not its own.
"""

from rules.model.creature import NATURAL, Combatant
from rules.model.fight import Fight
from rules.parsing import named_actions, spans
from rules.queries import known_actions, uses
from rules.refusal import Refusal
from rules.systems import system_of
from rules.tables import conditions, spells, weapons
from saves.library import library
from tui.commands import table
from tui.commands.words import Words, is_field, parted, phrase
from tui.reply import Usage

# Each is the whole of what follows WHO: the verb, and any words that follow WHO in the command.
_SAYINGS = {
    "dead": "kill", "die": "kill", "dies": "kill", "leave": "remove", "leaves": "remove",
    "up": "clear prone", "checks morale": "morale",
    "destroyed": "kill", "killed": "kill", "slain": "kill",
    "stand": "clear prone", "stands": "clear prone", "stands up": "clear prone",
    "not surprised": "set surprised=no",
    "rally": "clear fleeing", "rallies": "clear fleeing", "runs away": "effect fleeing",
    "surprised": "surprise", "pass": "passes", "passed": "passes", "saved": "passes",
    "saves": "passes", "makes it": "passes", "fail": "fails", "failed": "fails",
    "moves": "use move", "dodge": "use other dodge", "dodges": "use other dodge",
    "parries": "use other parry", "dashes": "use other dash",
    "disengages": "use other disengage", "withdraws": "use other withdraw",
}  # fmt: skip
_DOINGS = {"drink": "drink", "drinks": "drink", "quaffs": "drink", "read": "read", "reads": "read"}
_WIELDS = ("use", "uses", "fire", "fires", "points", "throws", "waves")
_THINGS = ("wand", "potion", "scroll", "rod", "ring")
_SLEEPS = ("asleep", "unconscious", "incapacitated")
_LONGEST_NAME = 6  # words
_ARTICLES = ("a", "the", "his", "her")
_OF_POINTS = ("hp", "points", "point", "of", "damage")  # zog takes 3 points of damage
_LINKS = ("is", "are", "gets", "get")  # o1 is stunned


def spelt_out(fight: Fight, subject: str, first: Combatant, rest: Words) -> Words | None:
    """`first` is the first of those whom `subject` names."""
    saying = _SAYINGS.get(phrase(rest).casefold())
    if saying and not (saying.startswith("use other") and first.stats.action(saying.split()[-1])):
        verb, *more = saying.split()
        return [verb, subject, *more]
    if phrase(rest).casefold() in ("wake", "wakes", "wake up", "wakes up"):
        borne = conditions.borne_by(first)
        return ["clear", subject, next((each for each in _SLEEPS if each in borne), _SLEEPS[0])]
    if rest[0].casefold() in ("not", "no") and conditions.known(rest[-1]):  # no longer held
        return ["clear", subject, rest[-1]]
    return (
        _wounds(subject, rest)
        or _procedure(subject, first, rest)
        or _declaration(fight, subject, first, rest)
        or _own_action(subject, first, rest)
        or _known_action(fight, subject, first, rest)
    )


def without_link(rest: Words) -> Words:
    return rest[1:] if len(rest) > 1 and rest[0].casefold() in _LINKS else rest


def _wounds(subject: str, rest: Words) -> Words | None:
    word, more = rest[0].casefold(), [each for each in rest[1:] if each not in _OF_POINTS]
    if word in ("take", "takes") and more:
        return ["damage", subject, *more]
    if word in ("hit", "hits") and more:
        target, *amount = parted(more, "for")
        if len(amount) != 1 or not amount[0] or not target:
            raise Usage("Say whom, and for how much.", f"Type {subject} hits WHO for 7.")
        return ["damage", ",".join(target), *amount[0]]
    if word in ("heal", "heals", "cures") and len(healed := parted(more, "for")) == 2:
        target, points = healed
        return ["heal", ",".join(target) or subject, *points]
    if word in ("heal", "heals") and more:
        return ["heal", subject, *more]
    if word in ("regen", "regens", "regenerates") and more:
        return ["set", subject, f"regen={phrase(more)}"]
    return None


def _procedure(subject: str, first: Combatant, rest: Words) -> Words | None:
    """`joe charges`, `hob sets spear`, `cedric turns skeletons` or `joe drained`"""
    word, more = rest[0].casefold(), rest[1:]
    if word in ("charge", "charges") and not first.stats.action("charge"):
        if more:
            raise Refusal(
                "A charge is declared alone.", f"Type {subject} charges, and attack on its slot."
            )
        return ["use", subject, "other", "charge", "and", f'"{first.weapon.name}"']
    if word in ("set", "sets") and (braced := _weapon_set(first, more)):
        return ["use", subject, "other", "set", "and", f'"{braced}"']
    if word in ("turn", "turns") and more:
        whom = more[1:] if more[0].casefold() == "undead" else more
        return ["use", subject, "other", "turn", "undead", *_aim(whom)]
    if word in ("drained", "restored"):
        return ["drain" if word == "drained" else "restore", subject, *more]
    return None


def _declaration(fight: Fight, subject: str, first: Combatant, rest: Words) -> Words | None:
    word = rest[0].casefold()
    scroll, *targets = parted(rest, "on", "at")
    if targets and word in ("read", "reads", "use", "uses", "scroll"):
        if spell := spells.on_scroll(phrase(scroll[1:] if word.startswith("use") else scroll)):
            return ["cast", subject, "scroll", "of", *spell.split(), *rest[len(scroll) :]]
    if word in _WIELDS and len(rest) > 1 and (wielded := _wielded(fight, subject, first, rest[1:])):
        return wielded
    if word in ("use", "uses") and len(rest) > 1:
        thing = phrase(rest[1:])
        is_taken_up = first.stats.action(thing) or weapons.find(thing)
        return (
            ["spend", subject, *rest[1:]]
            if uses.meant_by(first, thing) and not is_taken_up
            else None
        )
    if word in ("switches", "draws") and rest[1:]:
        return ["use", subject, *(each for each in rest[1:] if each not in ("to", *_ARTICLES))]
    if word in ("gives", "feeds") and len(given := parted(rest[1:], "to")) == 2:
        return ["use", subject, "other", *given[0], "on", *given[1]]
    if word in _DOINGS and len(rest) > 1:
        return ["use", subject, "other", _DOINGS[word], *rest[1:]]
    if word in _THINGS and not named_actions.meant_by(first.stats, word):
        return ["use", subject, "other", *rest]
    return None


def _weapon_set(first: Combatant, words: Words) -> str:
    """Of `sets his spear against a charge`. With none named, it is the one in hand."""
    named = phrase(w for w in parted(words, "against", "for")[0] if w.casefold() not in _ARTICLES)
    if named.casefold() in ("", "weapon"):
        return first.weapon.name
    return named if weapons.find(named) or first.stats.action(named) else ""


def _wielded(fight: Fight, subject: str, first: Combatant, rest: Words) -> Words | None:
    """What follows `uses` or its like, if it is an action of one's own, an item or a power."""
    more = [each for each in rest if each.casefold() not in _ARTICLES]
    if not more:
        raise Usage("Say what is used.", f"Type {subject} uses wand of fireballs on WHO.")
    thing = phrase(parted(more, "on", "at")[0])
    if own := _own_action(subject, first, more):
        return own
    if any(each in _THINGS for each in thing.casefold().split()) and not weapons.find(thing):
        return ["use", subject, "other", *more]
    return _known_action(fight, subject, first, more)


def _own_action(subject: str, first: Combatant, rest: Words) -> Words | None:
    """`drake breathes` declares it, and `drake bites joe` or `drake breath on pcs` rolls it."""
    action, more = None, rest[1:]
    for length in range(1, min(len(rest), _LONGEST_NAME) + 1):  # the longest name wins
        found = named_actions.meant_by(first.stats, phrase(rest[:length]))
        if found and found.name != NATURAL:
            action, more = found, rest[length:]
    if action is None or _is_timed_condition(rest):
        is_breath = rest[0].casefold() in ("breathe", "breathes") and not more
        return ["use", subject, "other", "breath"] if is_breath else None
    name = f'"{action.name}"'
    if more and (more[0].startswith(("+", "-")) or is_field(more[0]) or more[0] == "and"):
        return ["use", subject, name, *more]
    targets = _aim(more)
    if action.does == action.name and not known_actions.kept_up(first, action.name):
        return ["cast", subject, name, *targets]
    if targets[:1] == ["on"] and action.when == "action" and "now" not in targets:
        return ["attack", subject, targets[1], "with", name]
    return ["use", subject, name, *targets]


def _known_action(fight: Fight, subject: str, first: Combatant, rest: Words) -> Words | None:
    """`grok rages`, `vex sneak attack`, `al smites`, or a spell that its caster keeps up."""
    if _is_timed_condition(rest):
        return None
    system = system_of(fight)
    for length in range(min(len(rest), _LONGEST_NAME), 0, -1):
        name, more = phrase(rest[:length]), rest[length:]
        if table.find(name.removesuffix("s")) or name.isdecimal():
            continue
        if named_actions.in_text(first.stats, name) or known_actions.kept_up(first, name):
            return ["use", subject, "other", f'"{name}"', *_aim(more)]
        if row := library.action(name, system):
            return ["use", subject, "other", f'"{row["name"]}"', *_aim(more)]
        when = library.spell(name, system).get("when")
        if when == "hit" or (when == "reaction" and name.endswith("s")):  # mage counterspells
            return ["cast", subject, f'"{name}"', *_aim(more)]
    return None


def _is_timed_condition(rest: Words) -> bool:
    """`grok raging 3`"""
    is_timed = len(rest) > 1 and (spans.resembles(rest[1]) or rest[1] in ("until", "for", "save"))
    return is_timed and bool(conditions.known(rest[0]))


def _aim(words: Words) -> Words:
    """The targets, and any `now`, as `use` takes them."""
    now = ["now"] if words[-1:] == ["now"] else []
    named = [
        w for w in words[: len(words) - len(now)] if w.casefold() not in ("on", "at", "the", "and")
    ]
    return ["on", ",".join(named), *now] if named else now
