"""Every command, in the sections and the order in which the help lists them."""

from collections.abc import Mapping

from tui.commands import (
    attacking,
    declaring,
    experience,
    fights,
    health,
    odds,
    players,
    prep,
    reviewing,
    rooms,
    roster,
    saving_throws,
    turns,
)
from tui.commands.arguments import offering, words_as_text
from tui.commands.command import Command, looking
from tui.commands.help import Help
from tui.reply import Reply

_TOPIC = words_as_text("TOPIC", offer=offering(lambda session: HELP.names), needed=False)
_HELP_COMMAND = Command(
    "help",
    (_TOPIC,),
    "Show help on a command or a topic",
    lambda args: looking(lambda: Reply(sheet=HELP.sheet(args[_TOPIC]))),
    ("help effect",),
)
SECTIONS: Mapping[str, tuple[Command, ...]] = {
    "roster": roster.COMMANDS,
    "actions": (*declaring.COMMANDS[:2], odds.ODDS, *declaring.COMMANDS[2:]),
    "turns": turns.COMMANDS,
    "attacks": (*attacking.COMMANDS, *saving_throws.COMMANDS),
    "health": health.COMMANDS,
    "prep": prep.COMMANDS,
    "adventures": (*rooms.COMMANDS, experience.XP),
    "players": players.COMMANDS,
    "fights": (*fights.COMMANDS, *reviewing.COMMANDS, _HELP_COMMAND, reviewing.QUIT),
}
COMMANDS = {command.verb: command for section in SECTIONS.values() for command in section}
ALIASES = {
    "u": "undo",
    "r": "roll",
    "?": "help",
    "stabilise": "stabilize",
    "exit": "quit",
    "ml": "morale",
}


def find(word: str) -> Command | None:
    word = word.casefold()
    return COMMANDS.get(ALIASES.get(word, word))


HELP: Help = Help(SECTIONS, find)
