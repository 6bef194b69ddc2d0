"""What Tab can make of the text before the cursor."""

from rules.tables import conditions, weapons
from tui.commands import table
from tui.commands.arguments import offer_fields, offer_who, offer_who_after
from tui.commands.command import Choices, Command, Typing
from tui.commands.words import WORD, is_field
from tui.session import Session


def complete(session: Session, typed: str) -> Choices:
    line = _as_typing(session, typed)
    if len(line.words) == 1:
        return _first_word(line)
    if command := table.find(line.words[0]):
        return _in_arguments(command, line.from_word(1))
    if line.words[0].isdecimal():
        return _in_arguments(table.COMMANDS["add"], line)
    return _after_who(line.from_word(1))


def _as_typing(session: Session, typed: str) -> Typing:
    """The whole line, with an empty last word if the cursor is after a space."""
    has_open_quote = typed.count('"') % 2 == 1
    found = list(WORD.finditer(f'{typed}"' if has_open_quote else typed))
    words, starts = [each[0] for each in found], [each.start() for each in found]
    if not found or found[-1].end() < len(typed):
        words.append("")
        starts.append(len(typed))
    return Typing(session, typed, words, starts, earlier=[])


def _first_word(line: Typing) -> Choices:
    combatants = offer_who(line)
    if combatants.start > line.starts[0]:  # after a comma
        return combatants
    return Choices(combatants.start, line.offer(table.COMMANDS).words + combatants.words)


def _in_arguments(command: Command, rest: Typing) -> Choices:
    """Ask the argument that the cursor is in; and then those that its last word could begin."""
    shares, left_over = command.divide(rest.words)
    if left_over:
        return rest.offer(())
    holder = max(place for place, share in enumerate(shares) if share)
    first = len(rest.words) - len(shares[holder])
    choices = command.arguments[holder].offer(
        rest.from_word(first)._replace(earlier=rest.words[:first])
    )
    if len(shares[holder]) > 1 or not command.arguments[holder].needed:
        last_word = rest.from_word(len(rest.words) - 1)._replace(earlier=rest.words[:-1])
        for argument in command.arguments[holder + 1 :]:
            choices = choices if choices.words else argument.offer(last_word)
    return choices


def _after_who(rest: Typing) -> Choices:
    """In a short form that began with WHO."""
    if any(map(is_field, rest.words)):
        return offer_fields(rest, keys=())
    combatants = offer_who_after("half", "until", "vs")(rest)
    return combatants if combatants.words else rest.offer([*conditions.NAMES, *weapons.NAMES])
