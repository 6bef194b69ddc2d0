"""Help in the app, and the reference page made from the same rows."""

from collections.abc import Callable, Mapping

from rules.parsing.text import brief
from rules.refusal import Refusal, did_you_mean
from rules.systems import NAMES
from rules.wording import listed
from saves.format import rule_files
from tui.commands.command import Command
from tui.commands.topics import SEE_ALSO, TOPICS, Rows, on_condition
from tui.reply import Sheet
from tui.reports import initiative

_REFERENCE_OPENING = """\
# Commands

The dashboard and `segue run` take the same lines. Letter case does not matter, and only
double quotes quote. A line that is refused changes nothing, whoever else it names.
`make docs` writes this page from the table that feeds the in-app help (`?`)."""


_EVERYTHING = "all"


class Help:
    def __init__(
        self, sections: Mapping[str, tuple[Command, ...]], find: Callable[[str], Command | None]
    ) -> None:
        self._sections = sections
        self._find = find
        verbs = [command.verb for section in sections.values() for command in section]
        self.names = (_EVERYTHING, *sections, *TOPICS, *NAMES, *verbs)  # all that there is help on

    def sheet(self, asked: str) -> Sheet:
        name = asked.casefold()
        if not name:
            return self._first_page()
        if name == _EVERYTHING:
            return self._overview()
        begun = [each for each in self.names if each.startswith(name)]
        if len(begun) == 1 and not self._find(name):
            name = begun[0]
        if command := self._find(name):
            return _on_command(command)
        if name in self._sections:
            rows = [row for command in self._sections[name] for row in _rows_for(command)]
            return Sheet(f"Help: {name}", rows)
        if name in TOPICS:
            return Sheet(f"Help: {TOPICS[name].title}", TOPICS[name].rows())
        if name in rule_files.names():
            return initiative.one_system(rule_files.find(name))
        if rows := on_condition(name):
            return Sheet(f"Help: {name}", rows)
        hint = did_you_mean(name, self.names, f"Try {listed(TOPICS, 'or', 12)}.")
        raise Refusal(f"There is no help on {brief(name)}.", hint)

    def _first_page(self) -> Sheet:
        further = [
            (f"? {_EVERYTHING}", "every command, topic and short form"),
            ("? attack", "one command, with examples"),
        ]
        first = TOPICS["first"]
        return Sheet(f"Help: {first.title.lower()}", [*first.rows(), ("", ""), *further])

    def _overview(self) -> Sheet:
        verbs = [
            (name, " ".join(command.verb for command in section))
            for name, section in self._sections.items()
        ]
        rows = [*verbs, ("topics", " ".join(TOPICS)), ("", ""), *TOPICS["short"].rows()]
        return Sheet("Help: type ? and any of these words for more", rows)

    def reference(self) -> str:
        """The text of docs/commands.md."""
        lines = [_REFERENCE_OPENING]
        for name, section in self._sections.items():
            lines += ["", f"## {name.title()}", ""]
            lines += ["| Command | Meaning | Examples |", "|---|---|---|"]
            for command in section:
                examples = "<br>".join(map(_code, command.examples))
                lines.append(f"| {_code(command.form)} | {command.meaning} | {examples} |")
        for topic in TOPICS.values():
            lines += ["", f"## {topic.title}", "", "| Word | Meaning |", "|---|---|"]
            lines += [f"| {_code(word)} | {meaning} |" for word, meaning in topic.rows()]
        return "\n".join(lines) + "\n"


def _rows_for(command: Command) -> Rows:
    examples = [("", f"  > {example}") for example in command.examples]
    return [(command.form, ""), ("", f"  {command.meaning}"), *examples]


def _on_command(command: Command) -> Sheet:
    rows = _rows_for(command)
    for topic in (TOPICS[name] for name in SEE_ALSO.get(command.verb, ())):
        rows += [("", ""), (topic.title, ""), *topic.rows()]
    return Sheet(f"Help: {command.verb}", rows)


def _code(words: str) -> str:
    return f"`{words}`".replace("|", "\\|")
