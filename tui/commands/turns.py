"""Commands for dice, the turn, and taking steps back."""

import re

from rules.actions import Action, turns
from rules.actions.rolls import Roll, RollInTheOpen
from rules.parsing import dice
from rules.parsing.text import brief
from rules.refusal import Refusal
from rules.wording import counted
from tui.commands import who
from tui.commands.arguments import ALL_WHO_OR_NOBODY, combatants, offer_who, offering
from tui.commands.command import Argument, Arguments, Command, SessionTask, every_word, too_much
from tui.commands.words import Words, phrase
from tui.reply import Reply, told


def read_faces(words: Words) -> tuple[int, ...]:
    for word in words:
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", word):
            raise Refusal(f"No die shows {brief(word)}.", "Type the number on its face.")
    return tuple(map(int, words))


def _a_name(words: Words) -> int:
    return 1 if words and not words[0].isdecimal() and not dice.resembles(words[0]) else 0


def _read_round(args: Arguments, words: Words) -> bool:
    if words and not (len(words) == 1 and "round".startswith(words[0].casefold())):
        raise too_much(words)
    return bool(words)


_ROLLERS = combatants(_a_name, needed=False)
_FACES = Argument("[FACE]", lambda args, words: words, every_word, needed=False)
_HOLDER = Argument(
    "[WHO]",
    lambda args, words: who.one(args.fight, words[0]) if words else None,
    offer=offer_who,
    needed=False,
    names_who=True,
)
_WHOLE_ROUND = Argument(
    "[round]", _read_round, every_word, offering(lambda session: ["round"]), needed=False
)


def _roll(args: Arguments) -> Action:
    words = args[_FACES]
    if words and not args[_ROLLERS] and dice.resembles(words[0]):
        return RollInTheOpen(phrase(words))
    return Roll(args[_ROLLERS], read_faces(words))


def _undo(args: Arguments) -> SessionTask:
    session, whole_round = args.session, args[_WHOLE_ROUND]

    def preview() -> Reply:
        steps = session.store.to_undo(whole_round)
        if whole_round:
            return told(
                f"Undo {counted(len(steps), 'step')}, the earliest being: {steps[-1].label}"
            )
        return told(f"Undo: {steps[0].label}")

    return SessionTask(lambda: session.undo(whole_round), preview)


def _redo(args: Arguments) -> SessionTask:
    session, whole_round = args.session, args[_WHOLE_ROUND]

    def preview() -> Reply:
        steps = session.store.to_redo(whole_round)
        if whole_round:
            return told(f"Redo {counted(len(steps), 'step')}, the last being: {steps[-1].label}")
        return told(f"Redo: {steps[0].label}")

    return SessionTask(lambda: session.redo(whole_round), preview)


# fmt: off
COMMANDS = (
    Command("start", (), "Begin round 1", lambda args: turns.Start()),
    Command("roll", (_ROLLERS, _FACES),
            "Enter a die, or correct it before the action. With no face, roll it; alone, roll all "
            "that are owed", _roll, ("roll joe 6", "roll mia", "roll")),
    Command("next", (), "Go to the next slot", lambda args: turns.Next()),
    Command("round", (), "Go on to the next round, stopping where a die is owed",
            lambda args: turns.NextRound()),
    Command("hold", (_HOLDER,), "Keep this slot's action for later, and move on",
            lambda args: turns.Hold(args[_HOLDER])),
    Command("act", (_HOLDER,), "End this slot and give a holder the turn",
            lambda args: turns.ActNow(args[_HOLDER])),
    Command("tiebreak", (ALL_WHO_OR_NOBODY,),
            "Order the nearest simultaneous slots with a d20 each; or name them, first to last",
            lambda args: turns.Tiebreak(args[ALL_WHO_OR_NOBODY])),
    Command("undo", (_WHOLE_ROUND,), "Take back a step, or all since this round opened", _undo),
    Command("redo", (_WHOLE_ROUND,), "Do again what was undone", _redo),
)
# fmt: on
