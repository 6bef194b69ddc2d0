"""Commands for dice, the turn, and taking steps back."""

import re
from itertools import takewhile

from rules.actions import Action, InTurn, Remark, turns
from rules.actions.attacks import Accept, Attack
from rules.actions.performing import Resolve
from rules.actions.rolls import Roll, RollInTheOpen, is_too_high_for_a_face
from rules.model.fight import Fight
from rules.model.throws import Call
from rules.parsing import dice
from rules.parsing.text import brief
from rules.queries import attacks
from rules.queries.owed import dice_owed
from rules.refusal import Refusal
from rules.store import Way
from rules.systems import system_of
from rules.wording import counted, listed
from tui import next_step
from tui.commands import roster, who
from tui.commands.arguments import ALL_WHO_OR_NOBODY, combatants, offer_who, offering, one_list
from tui.commands.command import Argument, Arguments, Command, SessionTask, every_word, too_much
from tui.commands.words import Words, phrase
from tui.reply import Reply, told

_CALL = re.compile(r"=?[+-]?[0-9]{1,9}")


def read_calls(words: Words) -> tuple[Call, ...]:
    for word in words:
        if not _CALL.fullmatch(word):
            raise Refusal(f"No die shows {brief(word)}.", "Type the number on its face.")
    return tuple(Call(int(word.lstrip("=")), is_total=word[0] == "=") for word in words)


def _a_name(words: Words) -> int:
    is_a_die = words and (
        _CALL.fullmatch(words[0]) or words[0].isdecimal() or dice.resembles(words[0])
    )
    return 0 if is_a_die else one_list(words)


def _read_round(args: Arguments, words: Words) -> bool:
    if words and not (len(words) == 1 and "round".startswith(words[0].casefold())):
        raise too_much(words)
    return bool(words)


_ROLLERS = combatants(_a_name, needed=False)
_FACES = Argument("[FACE|=TOTAL]", lambda args, words: words, every_word, needed=False)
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
    if args[_ROLLERS] and len(words) > 1 and len(words) % 2 and not _CALL.fullmatch(words[1]):
        everyone = [args[_ROLLERS], *(who.several(args.fight, name) for name in words[1::2])]
        calls = read_calls([word.rstrip(",") for word in words[::2]])  # `pip 19 mira 11`
        calls, remark = _all_totals_or_none(args.fight, calls)
        rolls = (Roll(each, (call,)) for each, call in zip(everyone, calls, strict=True))
        return InTurn((*rolls, *remark))
    calls, remark = _all_totals_or_none(args.fight, read_calls(words))
    if not args[_ROLLERS]:
        _refuse_initiative_out_of_turn(args.fight, len(calls))
    return InTurn((Roll(args[_ROLLERS], calls), *remark))


def _all_totals_or_none(
    fight: Fight, calls: tuple[Call, ...]
) -> tuple[tuple[Call, ...], tuple[Remark, ...]]:
    """A table that calls out 21 is calling totals, so the 14 beside it is one too."""
    system = system_of(fight)
    too_high = [each.number for each in calls if is_too_high_for_a_face(each) and not each.is_total]
    if not (too_high and system.scheduler.takes_any_total) or "totals" in fight.options:
        return calls, ()
    why = f"No d20 shows {too_high[0]}, so {'these are totals' if calls[1:] else 'it is a total'}"
    remark = Remark(f"{why}. option totals on reads lower numbers so too")
    return tuple(each._replace(is_among_totals=True) for each in calls), (remark,)


def _refuse_initiative_out_of_turn(fight: Fight, many: int) -> None:
    """As many dice as initiative wants, while fewer of another kind come first."""
    owed = dice_owed(fight)
    first = list(takewhile(lambda each: not each.throw.is_for_lane, owed))
    if first and len(first) < many == sum(each.reason == "initiative" for each in owed):
        whose = listed(dict.fromkeys(f"{each.name}'s {each.reason}" for each in first))
        raise Refusal(f"Before initiative comes {whose}.", "Give that first, on its own line.")


def _enter(args: Arguments) -> Action:
    fight, step = args.fight, next_step.for_enter(args.fight)
    if step == "take figures":
        return roster.taking_figures(args, fight.likeness_for, fight.likeness)
    if step == "attack":
        return Attack(tuple(each.handle for each in attacks.ready_attackers(fight)), by_enter=True)
    if step == "resolve":
        return Resolve()
    if step == "accept":
        return Accept()
    if step == "accept and move on":
        return turns.AcceptAndMoveOn()
    return turns.Start() if step == "start" else turns.Next()


def _retrace(args: Arguments, way: Way) -> SessionTask:
    session, whole_round = args.session, args[_WHOLE_ROUND]

    def preview() -> Reply:
        steps = session.store.steps_to(way, whole_round)
        if not whole_round:
            return told(f"{way.title()}: {steps[0].label}")
        many, furthest = counted(len(steps), "step"), "earliest" if way == "undo" else "last"
        return told(f"{way.title()} {many}, the {furthest} being: {steps[-1].label}")

    return SessionTask(lambda: session.retrace(way, whole_round), preview)


# fmt: off
COMMANDS = (
    Command("start", (), "Begin round 1", lambda args: turns.Start()),
    Command("roll", (_ROLLERS, _FACES),
            "Enter a die, or correct it before the action. With no face, roll it; alone, roll all "
            "that are owed", _roll, ("roll joe 6", "roll joe =9", "roll mia", "roll")),
    Command("enter", (), "What Enter does on an empty line, for scripts", _enter),
    Command("next", (), "Go to the next slot", lambda args: turns.Next()),
    Command("round", (), "Go on to the next round, stopping where a die is owed",
            lambda args: turns.NextRound()),
    Command("hold", (_HOLDER,), "Keep this slot's action for later, and move on",
            lambda args: turns.Hold(args[_HOLDER])),
    Command("act", (_HOLDER,), "End this slot and give a holder the turn; or, where the order is "
            "chosen, name who is next",
            lambda args: turns.ActNow(args[_HOLDER])),
    Command("tiebreak", (ALL_WHO_OR_NOBODY,),
            "Order the nearest simultaneous slots with a d20 each; or name them, first to last",
            lambda args: turns.Tiebreak(args[ALL_WHO_OR_NOBODY])),
    Command("undo", (_WHOLE_ROUND,), "Take back a step, or all since this round opened",
            lambda args: _retrace(args, "undo")),
    Command("redo", (_WHOLE_ROUND,), "Do again what was undone",
            lambda args: _retrace(args, "redo")),
)
# fmt: on
