"""Running a line, or previewing it."""

import re
from contextlib import suppress
from typing import NamedTuple

from rules import limits, reducer
from rules.actions import Action, Handles
from rules.actions.roster import Add
from rules.model.fight import Fight
from rules.parsing import fields
from rules.parsing.text import tidy
from rules.refusal import Refusal
from saves.library import library
from tui.commands import sheet_line, table, who
from tui.commands.command import SessionTask
from tui.commands.words import WORD, Words, bare, is_field, split_line, with_equals
from tui.interpreter import full_names, given_dice, short_forms
from tui.reply import Reply, refused
from tui.session import Session, safely


class _Parsed(NamedTuple):
    work: Action | SessionTask
    overruled: bool = False


class Interpreter:
    def __init__(self, session: Session) -> None:
        self.session = session

    def run(self, line: str) -> Reply:
        session = self.session
        with session.busy:
            saver = session.opened.saver
            if saver.lost or saver.closed:
                why = session.taken_over if saver.lost else "Segue is closing."
                return refused(why)._replace(quit=True)
            news, offered = session.news(), session.offered
            reply = safely(lambda: self._run(line), line)

        if session.offered is offered:  # a list of fights is on offer for one line only
            session.withdraw_offer()
        events = (*news, *reply.events) if reply.ok else (*reply.events, *news)
        return reply._replace(events=events)

    def preview(self, line: str) -> Reply:
        """What running the line would do, short of any die that is not yet rolled."""
        return safely(lambda: self._preview(line), line)

    @staticmethod
    def lines_of(typed: str) -> list[str]:
        """A paste is a command a line, unless it is stat lines, which may be wrapped."""
        if "\n" in typed and stat_lines_in(typed):
            return [typed]
        return [line for line in typed.split("\n") if not is_blank_or_comment(line)]

    @staticmethod
    def is_stat_block(typed: str) -> bool:
        return bool(stat_lines_in(typed))

    @staticmethod
    def begins_with_verb(line: str) -> bool:
        return table.find(line.split()[0]) is not None

    def _run(self, line: str) -> Reply:
        work, overruled = self._parse(line)
        if isinstance(work, SessionTask):
            return work.run()
        return self.session.dispatch(work, overruled)

    def _preview(self, line: str) -> Reply:
        work, overruled = self._parse(line)
        if isinstance(work, SessionTask):
            return work.preview()
        return Reply(reducer.preview(self.session.fight, work, overruled, library))

    def _parse(self, line: str) -> _Parsed:
        session = self.session
        pasted = stat_lines_in(line) if max(map(len, line.split("\n"))) <= limits.LINE else ""
        if pasted and not _gives_new_figures(session.fight, line):
            from saves.library.statblocks import reader

            return _Parsed(Add(*reader.read(pasted, session.system)))
        if len(line) > limits.LINE:
            raise Refusal(f"That line has {len(line):,} characters; the limit is {limits.LINE:,}.")
        words, overruled = _words_of(line)
        if session.offered and line.strip().isdecimal():
            words = ["open", *words]
        with_names = full_names.joined(session.fight, words)
        try:
            return self._parse_words(with_names, overruled)
        except Refusal:
            if with_names != words:  # in `damage goblin 3`, the 3 may be the damage
                with suppress(Refusal):
                    return self._parse_words(words, overruled)
            raise

    def _parse_words(self, words: Words, overruled: bool) -> _Parsed:
        session = self.session
        if session.owed_as_shown:
            words = given_dice.left_out(session.fight, session.owed_as_shown, words)
        words = short_forms.spelt_out(session.fight, words)
        command = table.find(words[0])
        assert command
        return _Parsed(command.parse(session, words[1:], overruled), overruled)


def _words_of(line: str) -> tuple[Words, bool]:
    """The words, and whether the line ends in the `!` that overrules."""
    line = tidy(line).replace("“", '"').replace("”", '"')
    line = re.sub(r"^\?(?=\S)", "? ", line)
    verb, _, rest = line.partition(" ")
    command = table.find(verb)
    if command and any(argument.is_free_text for argument in command.arguments):
        if subject := WORD.match(rest):
            return [verb, subject[0], rest[subject.end() :].strip()], False
    return split_line(line.rstrip("! ")), line.endswith("!")


def stat_lines_in(typed: str) -> str:
    """The stat lines that this text is, with or without `add`; nothing if it is not that."""
    line = typed.strip()
    first, _, rest = line.partition(" ")
    if first.casefold() == "add":
        typed = rest
    elif not first or table.find(first.partition("\n")[0]) or "note" in rest.split()[:2]:
        return ""
    if not re.search(
        r"(?i)\bA?A\.?C|\bArmou?r|[(:] ?(?:[\d½][\d+/-]* ?)?(?:hp|HD)(?![a-z=])", typed
    ):
        return ""
    if "\n" not in line and sheet_line.resembles(WORD.findall(line)):
        return ""
    from saves.library.statblocks import (
        reader,  # its patterns are slow to build; most lines skip it
    )

    return typed if reader.resembles(typed) else ""


def _gives_new_figures(fight: Fight, line: str) -> bool:
    """`lia hp 10 ac 3` is about Lia, but `Orc hp 5 AC 6` may well be one more orc."""
    subject, *rest = full_names.joined(fight, WORD.findall(line))
    if "\n" in line or not all(map(is_field, with_equals(rest, fields.FIELDS))):
        return False
    try:
        named = [fight.combatants[handle] for handle in who.several(fight, subject)]
    except Refusal:
        return False
    return not any(each.is_foe for each in named) or bare(subject)[-1].isdigit()


def is_blank_or_comment(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def needs_whole_preview(typed: str) -> bool:
    """Whether the preview tells of text that the DM did not type, and so must be read in full."""
    if command := table.find(typed.strip()):
        return command.shows_whole_preview
    return bool(stat_lines_in(typed))


def named_in(fight: Fight, line: str) -> Handles:
    """Whom a line speaks of so far."""
    first, second = [*full_names.joined(fight, WORD.findall(line)), "", ""][:2]
    if command := table.find(first):
        word = second if command.takes_who_first else ""
    else:
        # One letter is as likely to begin a verb, and the roster should not jump at it.
        word = first if len(first) > 1 or first in fight.combatants else ""
    try:
        return who.marked(fight, word).everyone
    except Refusal:
        return ()
