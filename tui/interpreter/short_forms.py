"""Lines that do not begin with a verb, spelt out as the commands that they stand for."""

import re

from rules.actions import Handles
from rules.model.creature import NATURAL
from rules.model.fight import Fight
from rules.parsing import dice, named_actions, plurals, save_phrases
from rules.parsing.text import brief
from rules.parsing.wielding import read_weapon
from rules.queries import attacks, health
from rules.queries.lanes import a_player_rolls, leader_of
from rules.queries.owed import dice_owed, dice_to_roll, own_throws, throws_for
from rules.refusal import Refusal, did_you_mean, nearest
from rules.systems import system_of
from rules.tables import conditions, spells, weapons
from tui.commands import sheet_line, table, who
from tui.commands.arguments import one_list
from tui.commands.command import Command
from tui.commands.durations import name_length
from tui.commands.words import Words, bare, is_field, parted, phrase, with_equals, with_fields
from tui.interpreter import table_talk
from tui.reply import Usage

CALL = re.compile(r"\d+|=-?[0-9]+")  # a face or a total
_ALONE = {"n": "next", "q": "quit"}  # unless somebody has that handle
_BEFORE_A_TARGET = ("vs", "vs.", "versus", "against", "at", "on", "to", "hit", "the")
_NUMBER_WORDS = {"a": "1", "an": "1"} | {
    word: str(n)
    for n, word in enumerate("one two three four five six seven eight nine ten".split(), 1)
}
_DONE_TOGETHER = ("group", "tiebreak")
_DONE_TO_OTHERS = ("surprise", "kill", "stabilize", "interrupt", "reveal")


def spelt_out(fight: Fight, words: Words) -> Words:
    """The words of the command that is meant, beginning with its verb."""
    if not words:
        return ["enter"]
    first = words[0]
    if first.casefold() in fight.combatants:  # a verb yields to a handle from an older fight
        return _beginning_with_who(fight, first, words[1:])
    if command := sheet_line.as_command(words, system_of(fight).rule.fields):
        return command
    if first.casefold() == "rename" and len(words) > 2:
        new_name = phrase(words[3:] if words[2] == "to" else words[2:])
        return ["set", words[1], f'name="{new_name}"']
    if first.casefold() == "add" and words[2:] and words[1] in _NUMBER_WORDS:
        return _add(fight, [_NUMBER_WORDS[words[1]], *words[2:]])
    if first.casefold() in ("add", "set"):
        return [*words[:2], *with_equals(words[2:], _fields_of(fight))]
    if table.find(first):
        return words
    if verb := _ALONE.get(phrase(words).casefold()):
        return [verb]
    if first[0] in "+-":
        if not fight.target:
            raise Refusal("Nobody has been hit yet.", f"Say who: o1 {first}.")
        return _hit(",".join(fight.target), words)
    if re.fullmatch("@=?[0-9,]*", first):
        return _called_face(fight, first, words[1:])
    return _beginning_with_number(fight, words) or _beginning_with_who(
        fight, ",".join(words[: one_list(words)]), words[one_list(words) :]
    )


def _fields_of(fight: Fight) -> set[str]:
    return sheet_line.known_fields(system_of(fight).rule.fields)


def _beginning_with_number(fight: Fight, words: Words) -> Words | None:
    """The dice as they fell, dice to roll, or how many foes to add."""
    numbers = " ".join(words).replace(",", " ").split()
    if numbers and all(map(CALL.fullmatch, numbers)):
        return (
            _called_face(fight, numbers[0], [])
            if _is_attack_roll(fight, numbers)
            else ["roll", *numbers]
        )
    if dice.resembles(" ".join(words)):
        names_foes = len(words) > 1 and re.match(r"[^\W\d]{3}", words[1])
        return _add(fight, words) if names_foes else ["roll", " ".join(words)]
    return _add(fight, words) if words[0].isdecimal() else None


def _called_face(fight: Fight, called: str, rest: Words) -> Words:
    """`@14` is a player's d20 to hit, and `@=21` the total."""
    number = called.lstrip("@=")
    if not number:
        raise Usage("Type the d20 that the player rolled to hit, as in @14 or @14 o3.")
    is_too_high = system_of(fight).edition.has_dcs and re.fullmatch("2[1-9]|[34][0-9]|50", number)
    if throws_for(fight, "attack"):  # a spell's, which is owed
        return ["roll", *(called.lstrip("@").split(","))]
    is_total = "=" in called or is_too_high or "totals" in fight.options
    return ["attack", *rest, f"{'total' if is_total else 'face'}={number}"]


def _is_attack_roll(fight: Fight, words: Words) -> bool:
    """A number alone, on a PC's attack, when no die is owed that it could be."""
    slot, lane = fight.current, fight.current_lane
    if not (slot and lane and len(words) == 1 and words[0].isdecimal()) or dice_owed(fight):
        return False
    is_pcs_attack = slot.kind in ("attack", "off-hand") and a_player_rolls(fight, lane)
    has_target = attacks.last_target(fight, leader_of(fight, lane))
    return bool(is_pcs_attack and has_target)


def _hit(target: str, signed_amount: Words) -> Words:
    sign, first, rest = signed_amount[0][0], signed_amount[0][1:], signed_amount[1:]
    return ["damage" if sign == "-" else "heal", target, *filter(None, [first, *rest])]


def _add(fight: Fight, words: Words) -> Words:
    """`6 goblin`, unless it looks more like a slip in giving dice."""
    name = phrase(with_fields(words[1:])[0])
    if not any(map(str.isalpha, name)) and name[:1].isascii():
        raise Refusal(f"{brief(phrase(words))} is neither dice as they fell nor foes to add.")
    for each in fight.combatants.values():
        if each.side == "pc" and name.casefold() in (each.handle, each.name.casefold()):
            raise Refusal(f"{each.name} is a PC.", f"For a die, type {each.handle} {words[0]}.")
    return ["add", *words[:2], *with_equals(words[2:], _fields_of(fight))]


def _beginning_with_who(fight: Fight, subject: str, rest: Words) -> Words:
    try:
        handles = who.marked(fight, subject).everyone
    except Refusal as refusal:
        if action := _action_of_the_turn(fight, subject, rest):
            return action
        if subject in _NUMBER_WORDS and rest and plurals.one_of(phrase(rest)) != phrase(rest):
            return _add(fight, [_NUMBER_WORDS[subject], *rest])  # three hobgoblins
        raise _about_first_word(subject, rest, refusal) from None
    if not rest:
        return ["look", subject.replace("/", "")]
    rest = table_talk.without_link(rest)
    word = rest[0].casefold()
    if CALL.fullmatch(word.rstrip(",")):
        _require_owed(fight, handles, word.strip("=,"))
        return ["roll", subject, *rest]
    if word[0] == "@":
        return _called_face(
            fight, word, [subject, *(rest[1:] or [_last_target(fight, handles[0])])]
        )
    if word[0] == "-" and conditions.known(word[1:]):
        return ["clear", subject, word[1:]]
    if word[0] in "+-":
        is_weapon = len(rest) > 1 and weapons.find(phrase(with_fields(rest[1:])[0]))
        return ["use", subject, *rest] if is_weapon else _hit(subject, rest)
    if is_field(word):
        return ["set", subject, *rest]
    if said := _about_a_die(fight, subject, handles[0], rest):
        return said
    said = table_talk.spelt_out(fight, subject, fight.combatants[handles[0]], rest)
    return said or _verb_condition_or_weapon(fight, subject, rest)


def _about_a_die(fight: Fight, subject: str, handle: str, rest: Words) -> Words | None:
    """`lia init 5`, which is her total; or `rowan rolls 17 vs wight`"""
    if len(rest) < 2 or not CALL.fullmatch(rest[1]):
        return None
    word, number, more = rest[0].casefold(), rest[1], rest[2:]
    if word in ("init", "initiative") and not more:
        if owed := own_throws(fight, handle):
            name = fight.combatants[handle].name
            raise Refusal(f"{name} owes a {owed[0].reason} die first.", "Give that, and then this.")
        return ["roll", subject, f"={number.lstrip('=')}"]
    if word not in ("roll", "rolls", "rolled"):
        return None
    against = [each for each in more if each.casefold() not in _BEFORE_A_TARGET]
    if against == more:
        return None if more else ["roll", subject, number]
    is_a_save = save_phrases.kind_named(phrase(against)) if against else None
    if is_a_save and own_throws(fight, handle):
        return ["roll", subject, number]
    return _called_face(fight, number, [subject, *(against or [_last_target(fight, handle)])])


def _last_target(fight: Fight, handle: str) -> str:
    attacker = fight.combatants[handle]
    target = attacks.last_target(fight, attacker)
    if target is None:
        raise Refusal(f"{attacker.name} has no target.", f"Say whom: {handle} @14 WHO.")
    return target.handle


def _verb_condition_or_weapon(fight: Fight, subject: str, rest: Words) -> Words:
    """`mia casts web`, `o1 stun 3` or `joe dagger`"""
    word = rest[0].casefold()
    name = phrase(with_fields(parted(rest, "and")[0])[0])
    condition = conditions.known(bare(word))
    if spells.find(name) and (" " in name or not condition):
        raise Refusal(f"{name} is a spell: type cast {subject} {name}.")
    command = table.find(word) or table.find(word.removesuffix("s"))
    is_timed_condition = condition and len(rest) > 1  # `o1 hold 3`, as against `o1 holds`
    if command and command.takes_who_first and not is_timed_condition:
        return _verb_after_who(command, subject, rest[1:])
    if condition:
        if name_length([condition, *rest[1:]]) > 1:
            hint = f"Try {subject} {condition} 3, or {subject} {condition} save ends."
            raise Refusal(f"{brief(phrase(rest[1:]))} is not a duration.", hint)
        return ["effect", subject, condition, *rest[1:]]
    # In `lia dmg 5` and `lia ac -2`, the number is more likely a change than a new figure.
    figures = with_equals(rest, _fields_of(fight) - {"damage"})
    if all(map(is_field, figures)) and not any(word[0] in "+-" for word in rest):
        return ["set", subject, *figures]
    rule = system_of(fight).rule
    is_the_rules = name.casefold() in (*rule.own_words, *rule.fields)
    if name and (
        is_the_rules or name.casefold() in ("move", NATURAL) or weapons.find(read_weapon(name).name)
    ):
        return ["use", subject, *rest]
    others = f"Try {subject} -7, or effect {subject} {name} for an effect of your own."
    hint = did_you_mean(name.rstrip("0123456789 "), (*conditions.NAMES, *weapons.NAMES), others)
    raise Refusal(f"{brief(name)} is not an amount, a condition or a weapon.", hint)


def _verb_after_who(command: Command, subject: str, more: Words) -> Words:
    """In `ogre surprises joe`, the ogre is not one of those who are surprised."""
    (named, *_), _ = command.divide([subject, *more])
    if len(named) < 2 or command.verb in _DONE_TOGETHER:
        return [command.verb, subject, *more]
    if command.verb in _DONE_TO_OTHERS:
        return [command.verb, *(word for word in more if word.casefold() != "the")]
    hint = f"Begin with the verb: {command.verb} WHO."
    raise Refusal(f"That could mean {subject}, or {phrase(named[1:])}, or both.", hint)


def _action_of_the_turn(fight: Fight, word: str, rest: Words) -> Words | None:
    """`breath pcs`: the action of whoever has the turn, or of the only foe that has one such."""
    lane = fight.current_lane
    armed = (each for each in fight.combatants.values() if len(each.stats.actions) > 1)
    owners = [
        each for each in armed if health.fit(each) and named_actions.meant_by(each.stats, word)
    ]
    owners = [each for each in owners if lane and each.lane == lane.key] or owners
    if len({each.lane for each in owners}) != 1:
        return None
    subject = ",".join(each.handle for each in owners)
    return table_talk.spelt_out(fight, subject, owners[0], [word, *rest])


def _require_owed(fight: Fight, handles: Handles, number: str) -> None:
    owing = {fight.combatants[owed.handle].lane for owed in dice_to_roll(fight)}
    for each in (fight.combatants[handle] for handle in handles):
        if each.lane not in owing:
            raise Refusal(
                f"{each.name} owes no die.",
                f"{each.handle} -{number} is damage, and "
                f"roll {each.handle} {number} corrects a die.",
            )


def _about_first_word(word: str, rest: Words, refusal: Refusal) -> Refusal:
    """A first word that names nobody may have been meant for a verb."""
    if word.casefold() in ("back", "oops", "prev", "previous"):
        return Refusal(f"{brief(word)} is not a command.", "u, or undo, takes back a step.")
    if len(rest) > 1 and rest[-2] == "at" and rest[-1].isdecimal():
        return Refusal(f"{brief(word)} is not a command.", f"Try event {word} {phrase(rest)}.")
    begun = [verb for verb in table.COMMANDS if verb.startswith(word.casefold())]
    if isinstance(refusal, who.Unknown) and any(map(is_field, rest)):
        return Refusal(str(refusal), "A newcomer's line begins with add or pc.")
    if not isinstance(refusal, who.Unknown) or word[-1].isdigit():
        return Usage(refusal.cause, refusal.hint) if begun else refusal
    if begun:
        return Usage(
            f"{brief(word)} is not a command.", f"Did you mean {begun[0]}? Tab completes it."
        )
    if verb := nearest(word, table.COMMANDS):
        meant = f"{verb} or {refusal.nearest}" if refusal.nearest else verb
        return Refusal(f"{brief(word)} is not a command or a combatant.", f"Did you mean {meant}?")
    return Refusal(str(refusal), "Type ? for the commands.")
