"""What is said of a combatant at the table, spelt out as a command: `zog takes 7`, `joe charges`.

Each function gives None for words that are not its own.
"""

from rules.model.creature import NATURAL, Combatant
from rules.parsing import named_actions
from rules.queries import uses
from rules.refusal import Refusal
from rules.tables import conditions, spells, weapons
from tui.commands.words import Words, is_field, parted, phrase
from tui.reply import Usage

# Each is the whole of what follows WHO: the verb, and any words that follow WHO in the command.
_SAYINGS = {
    "dead": "kill", "die": "kill", "dies": "kill", "leave": "remove", "leaves": "remove",
    "stand": "clear prone", "stands": "clear prone", "stands up": "clear prone",
    "turns undead": "use other turn undead", "not surprised": "set surprised=no",
    "rally": "clear fleeing", "rallies": "clear fleeing", "runs away": "effect fleeing",
    "surprised": "surprise", "pass": "passes", "passed": "passes", "saved": "passes",
    "saves": "passes", "makes it": "passes", "fail": "fails", "failed": "fails",
    "moves": "use move", "dodge": "use other dodge", "dodges": "use other dodge",
    "parries": "use other parry", "dashes": "use other dash",
    "disengages": "use other disengage", "withdraws": "use other withdraw",
}  # fmt: skip
_DOINGS = {"drink": "drink", "drinks": "drink", "quaffs": "drink", "read": "read", "reads": "read"}
_THINGS = ("wand", "potion", "scroll", "rod", "ring")
_SLEEPS = ("asleep", "unconscious", "incapacitated")
_LONGEST_NAME = 4  # words
_LINKS = ("is", "are", "gets", "get")  # o1 is stunned


def spelt_out(subject: str, first: Combatant, rest: Words) -> Words | None:
    """`first` is the first of those whom `subject` names."""
    if saying := _SAYINGS.get(phrase(rest).casefold()):
        verb, *more = saying.split()
        return [verb, subject, *more]
    if phrase(rest).casefold() in ("wake", "wakes", "wake up", "wakes up"):
        borne = conditions.borne_by(first)
        return ["clear", subject, next((each for each in _SLEEPS if each in borne), _SLEEPS[0])]
    if rest[0].casefold() in ("not", "no") and conditions.known(rest[-1]):  # no longer held
        return ["clear", subject, rest[-1]]
    return (
        _wounds(subject, rest)
        or _declaration(subject, first, rest)
        or _own_action(subject, first, rest)
    )


def without_link(rest: Words) -> Words:
    return rest[1:] if len(rest) > 1 and rest[0].casefold() in _LINKS else rest


def _wounds(subject: str, rest: Words) -> Words | None:
    word, more = rest[0].casefold(), rest[1:]
    if word in ("take", "takes") and more:
        return ["damage", subject, *more]
    if word in ("hit", "hits") and more:
        target, *amount = parted(more, "for")
        if len(amount) != 1 or not amount[0] or not target:
            raise Usage("Say whom, and for how much.", f"Type {subject} hits WHO for 7.")
        return ["damage", ",".join(target), *amount[0]]
    if word in ("regen", "regens", "regenerates") and more:
        return ["set", subject, f"regen={phrase(more)}"]
    return None


def _declaration(subject: str, first: Combatant, rest: Words) -> Words | None:
    word = rest[0].casefold()
    if word in ("charge", "charges"):
        if len(rest) > 1:
            raise Refusal(
                "A charge is declared alone.", f"Type {subject} charges, and attack on its slot."
            )
        return ["use", subject, "other", "charge", "and", f'"{first.weapon.name}"']
    scroll, *targets = parted(rest, "on", "at")
    if targets and word in ("read", "reads", "use", "uses", "scroll"):
        if spell := spells.on_scroll(phrase(scroll[1:] if word.startswith("use") else scroll)):
            return ["cast", subject, "scroll", "of", *spell.split(), *rest[len(scroll) :]]
    if word in ("use", "uses") and len(rest) > 1:
        thing = phrase(rest[1:])
        if any(each.casefold() in _THINGS for each in rest[1:]) and not weapons.find(thing):
            return ["use", subject, "other", *rest[1:]]
        is_taken_up = first.stats.action(thing) or weapons.find(thing)
        return (
            ["spend", subject, *rest[1:]]
            if uses.meant_by(first, thing) and not is_taken_up
            else None
        )
    if word in _DOINGS and len(rest) > 1:
        return ["use", subject, "other", _DOINGS[word], *rest[1:]]
    if word in _THINGS and not named_actions.meant_by(first.stats, word):
        return ["use", subject, "other", *rest]
    return None


def _own_action(subject: str, first: Combatant, rest: Words) -> Words | None:
    """`drake breathes` declares it, and `drake bites joe` or `drake breath on pcs` rolls it."""
    name, more = "", rest[1:]
    for length in range(1, min(len(rest), _LONGEST_NAME) + 1):  # the longest name wins
        action = named_actions.meant_by(first.stats, phrase(rest[:length]))
        if action and action.name != NATURAL:
            name, more = action.name, rest[length:]
    if not name:
        is_breath = rest[0].casefold() in ("breathe", "breathes") and not more
        return ["use", subject, "other", "breath"] if is_breath else None
    if more and (more[0].startswith(("+", "-")) or is_field(more[0]) or more[0] == "and"):
        return ["use", subject, f'"{name}"', *more]
    if targets := [each for each in more if each.casefold() not in ("on", "at", "the", "and")]:
        return ["attack", subject, ",".join(targets), "with", f'"{name}"']
    return ["use", subject, f'"{name}"']
