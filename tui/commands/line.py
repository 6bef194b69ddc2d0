"""One line of text as an order: by its verb, or as one of the short forms."""

import re
from typing import NamedTuple

from rules import conditions, dice, limits, queries, spells, weapons
from rules.actions import Action, turns
from rules.model import Fight
from rules.refusal import Refusal, suggest
from rules.text import brief, tidy
from saves.importers import statlines
from tui.commands import parsers, table, who, words
from tui.commands.chores import Chore
from tui.commands.parsers import Usage, Words, faces


class Order(NamedTuple):
    what: Action | Chore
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


def _command(fight: Fight, typed: Words) -> Action | Chore:
    command = table.find(typed[0])
    assert command
    try:
        return command.parse(fight, typed[1:])
    except Usage as usage:
        example = f", as in {command.examples[0]}" if command.examples else ""
        raise Usage(f"{usage} Type {command.form}{example}.") from None


def _short_form(fight: Fight, typed: Words) -> Action | Chore:
    first, rest = typed[0], typed[1:]
    if first[0] in "+-":
        if not fight.target:
            raise Refusal(f"Nobody has been hit yet. Say who: o1 {first}.")
        return _hit(fight, ",".join(fight.target), typed)
    if all(word.replace(",", "").isdecimal() for word in typed):
        return turns.Roll((), faces(" ".join(typed).replace(",", " ").split()))
    if dice.resembles(" ".join(typed)):
        return turns.Throw(" ".join(typed))
    if first.isdecimal():
        return _add(fight, typed)
    try:
        handles = who.marked(fight, first)[0]
    except Refusal as refusal:
        raise _misspelt(first, refusal) from None
    if not rest:
        return _command(fight, ["look", first.replace("/", "")])
    if rest[0][0] in "+-":
        return _hit(fight, first, rest)
    if rest[0].isdecimal():
        return _owed_die(fight, handles, typed)
    if words.is_field(rest[0]):
        return _command(fight, ["set", *typed])
    name = words.phrase(words.with_fields(words.parted(rest, "and")[0])[0])
    for length in (2, 1):
        if condition := conditions.known(words.phrase(rest[:length])):
            return _command(fight, ["effect", first, condition, *rest[length:]])
    if name and (name.casefold() in ("move", "natural") or weapons.find(weapons.named(name)[0])):
        return _command(fight, ["use", *typed])
    if spells.find(name):
        raise Refusal(f"{name} is a spell: type cast {first} {name}.")
    if verb := table.find(rest[0]):
        raise Refusal(f"The verb comes first: {verb.form}.")
    others = f"Try {first} -7, or effect {first} {name} for an effect of your own."
    hint = suggest(rest[0], (*conditions.NAMES, *weapons.NAMES), others)
    raise Refusal(f"{brief(name)} is not an amount, a condition or a weapon.{hint}")


def _misspelt(word: str, refusal: Refusal) -> Refusal:
    """A first word that names nobody may have been meant for a verb."""
    begun = [verb for verb in table.COMMANDS if verb.startswith(word.casefold())]
    if not isinstance(refusal, who.Unknown) or word[-1].isdigit():
        return Usage(refusal) if begun else refusal
    if begun:
        return Usage(f"{brief(word)} is not a command. Did you mean {begun[0]}? Tab completes it.")
    if hint := suggest(word, table.COMMANDS):
        also = str(refusal).partition(" Did you mean ")[2]
        hint = f"{hint[:-1]} or {also}" if also else hint
        return Refusal(f"{brief(word)} is not a command or a combatant.{hint}")
    return Refusal(f"{refusal} Type ? for the commands.")


def _hit(fight: Fight, target: str, amount: Words) -> Action | Chore:
    verb = "damage" if amount[0][0] == "-" else "heal"
    return _command(fight, [verb, target, *filter(None, [amount[0][1:], *amount[1:]])])


def _add(fight: Fight, typed: Words) -> Action | Chore:
    name = words.phrase(words.with_fields(typed[1:])[0])
    if not any(map(str.isalpha, name)) and name[:1].isascii():
        raise Refusal(f"{brief(words.phrase(typed))} is neither dice as they fell nor foes to add.")
    for each in fight.combatants.values():
        if each.side == "pc" and name.casefold() in (each.handle, each.name.casefold()):
            raise Refusal(f"{each.name} is a PC. For a die, type {each.handle} {typed[0]}.")
    return _command(fight, ["add", *typed])


def _owed_die(fight: Fight, handles: tuple[str, ...], typed: Words) -> Action | Chore:
    owing = {fight.combatants[owed.handle].lane for owed in queries.owed(fight)}
    for each in map(fight.combatants.__getitem__, handles):
        if each.lane not in owing:
            number = typed[1]
            raise Refusal(
                f"{each.name} owes no die. {each.handle} -{number} is damage, and "
                f"roll {each.handle} {number} corrects a die."
            )
    return _command(fight, ["roll", *typed])
