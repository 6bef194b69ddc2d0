"""One line of text as an order: by its verb, or as one of the short forms."""

import re
from typing import NamedTuple

from rules import limits
from rules.actions import Action
from rules.actions.rolls import Roll, RollInTheOpen
from rules.model.fight import Fight
from rules.parsing import dice
from rules.parsing.arms import read_weapon
from rules.parsing.text import brief, tidy
from rules.queries.owed import dice_owed
from rules.refusal import Refusal, suggest
from rules.tables import conditions, spells, weapons
from saves.library.importers import statlines
from tui.commands import parsers, table, who, words
from tui.commands.chores import SessionTask
from tui.commands.parsers import Usage, Words, faces

_HAPPENINGS = {
    **dict.fromkeys(("dead", "dies"), ("kill",)),
    **dict.fromkeys(("flees", "leaves"), ("remove",)),
    **dict.fromkeys(("stand", "stands"), ("clear", "prone")),
    **dict.fromkeys(("wake", "wakes"), ("clear", "asleep")),
}


class Order(NamedTuple):
    what: Action | SessionTask
    overruled: bool = False


def offered(fight: Fight) -> str:
    """What Enter alone does."""
    return "accept" if fight.blows else "next" if fight.round else "start"


def stat_lines(typed: str) -> str:
    """The stat lines that this text is, with or without `add`; nothing if it is not that."""
    first, _, rest = typed.strip().partition(" ")
    if first.casefold() == "add":
        typed = rest
    elif table.find(first):
        return ""
    return typed if statlines.resembles(typed) else ""


def parse(fight: Fight, line: str) -> Order:
    if max(map(len, line.split("\n"))) <= limits.LINE and (pasted := stat_lines(line)):
        return Order(parsers.stat_lines(fight, pasted))
    if len(line) > limits.LINE:
        raise Refusal(f"That line has {len(line):,} characters; the limit is {limits.LINE:,}.")
    line = re.sub(r"^\?(?=\S)", "? ", tidy(line).replace("“", '"').replace("”", '"'))
    if note := re.match(rf"note ({words.WORD.pattern})(?: (.*))?", line, re.I):
        # A note is free text: its quotes, equals signs and exclamation marks are its own.
        return Order(_command(fight, ["note", note[1], note[2] or ""]))
    typed = words.split(line.rstrip("! ")) or [offered(fight)]
    if not table.find(typed[0]):
        return Order(_short_form(fight, typed), line.endswith("!"))
    return Order(_command(fight, typed), line.endswith("!"))


def _command(fight: Fight, typed: Words) -> Action | SessionTask:
    command = table.find(typed[0])
    assert command
    try:
        return command.parse(fight, typed[1:])
    except Usage as usage:
        example = f", as in {command.examples[0]}" if command.examples else ""
        raise Usage(f"{usage} Type {command.form}{example}.") from None


def _short_form(fight: Fight, typed: Words) -> Action | SessionTask:
    first, rest = typed[0], typed[1:]
    if first[0] in "+-":
        if not fight.target:
            raise Refusal(f"Nobody has been hit yet. Say who: o1 {first}.")
        return _command(fight, _hit(",".join(fight.target), typed))
    if all(word.replace(",", "").isdecimal() for word in typed):
        return Roll((), faces(" ".join(typed).replace(",", " ").split()))
    if dice.resembles(" ".join(typed)):
        return RollInTheOpen(" ".join(typed))
    if first.isdecimal():
        return _add(fight, typed)
    try:
        handles = who.marked(fight, first)[0]
    except Refusal as refusal:
        if isinstance(refusal, who.Unknown) and any(map(words.is_field, rest)):
            raise Refusal(f"{refusal} A newcomer's line begins with add or pc.") from None
        raise _misspelt(first, refusal) from None
    if rest and rest[0].isdecimal():
        _require_owed(fight, handles, rest[0])
        return _command(fight, ["roll", *typed])
    return _command(fight, _said_of(first, rest))


def _said_of(subject: str, rest: Words) -> Words:
    """The command meant by a line that begins with WHO."""
    if not rest:
        return ["look", subject.replace("/", "")]
    word = rest[0].casefold()
    if word[0] == "-" and conditions.known(word[1:]):
        return ["clear", subject, word[1:]]
    if word[0] in "+-":
        return _hit(subject, rest)
    if words.is_field(word):
        return ["set", subject, *rest]
    if word in _HAPPENINGS and not rest[1:]:
        meant, *more = _HAPPENINGS[word]
        return [meant, subject, *more]
    name = words.phrase(words.with_fields(words.parted(rest, "and")[0])[0])
    condition = conditions.known(words.bare(word))
    if spells.find(name) and (" " in name or not condition):
        raise Refusal(f"{name} is a spell: type cast {subject} {name}.")
    verb = table.find(word) or table.find(word.removesuffix("s"))
    if verb and verb.takes_who_first and not (condition and rest[1:]):
        return [verb.verb, subject, *rest[1:]]
    if condition:
        return ["effect", subject, condition, *rest[1:]]
    if name and (name.casefold() in ("move", "natural") or weapons.find(read_weapon(name)[0])):
        return ["use", subject, *rest]
    others = f"Try {subject} -7, or effect {subject} {name} for an effect of your own."
    hint = suggest(word, (*conditions.NAMES, *weapons.NAMES), others)
    raise Refusal(f"{brief(name)} is not an amount, a condition or a weapon.{hint}")


def _misspelt(word: str, refusal: Refusal) -> Refusal:
    """A first word that names nobody may have been meant for a verb."""
    begun = [verb for verb in table.COMMANDS if verb.startswith(word.casefold())]
    if not isinstance(refusal, who.Unknown) or word[-1].isdigit():
        return Usage(refusal.cause, refusal.hint) if begun else refusal
    if begun:
        return Usage(f"{brief(word)} is not a command. Did you mean {begun[0]}? Tab completes it.")
    if hint := suggest(word, table.COMMANDS):
        also = str(refusal).partition(" Did you mean ")[2]
        hint = f"{hint[:-1]} or {also}" if also else hint
        return Refusal(f"{brief(word)} is not a command or a combatant.{hint}")
    return Refusal(f"{refusal} Type ? for the commands.")


def _hit(target: str, amount: Words) -> Words:
    verb = "damage" if amount[0][0] == "-" else "heal"
    return [verb, target, *filter(None, [amount[0][1:], *amount[1:]])]


def _add(fight: Fight, typed: Words) -> Action | SessionTask:
    name = words.phrase(words.with_fields(typed[1:])[0])
    if not any(map(str.isalpha, name)) and name[:1].isascii():
        raise Refusal(f"{brief(words.phrase(typed))} is neither dice as they fell nor foes to add.")
    for each in fight.combatants.values():
        if each.side == "pc" and name.casefold() in (each.handle, each.name.casefold()):
            raise Refusal(f"{each.name} is a PC. For a die, type {each.handle} {typed[0]}.")
    return _command(fight, ["add", *typed])


def _require_owed(fight: Fight, handles: tuple[str, ...], number: str) -> None:
    owing = {fight.combatants[owed.handle].lane for owed in dice_owed(fight)}
    for each in map(fight.combatants.__getitem__, handles):
        if each.lane not in owing:
            raise Refusal(
                f"{each.name} owes no die. {each.handle} -{number} is damage, and "
                f"roll {each.handle} {number} corrects a die."
            )
