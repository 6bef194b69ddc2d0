"""How long an effect lasts, as it is typed: `3`, `2d4 turns`, `until mia ends`."""

import re

from rules.actions import Handles
from rules.model.fight import Fight
from rules.parsing import spans
from rules.parsing.spans import Span, Until
from rules.refusal import Refusal
from tui.commands import who
from tui.commands.command import up_to_fields
from tui.commands.words import Words, parted, phrase

_EDGES = ("start", "starts", "end", "ends")
_FILLER = ("of", "the", "next", "turn", "their", "its", "his", "her")


def up_to_save(words: Words) -> int:
    """How many words come before any `save` or field."""
    return len(parted(words[: up_to_fields(words)], "save", "saves")[0])


def name_length(words: Words) -> int:
    """How many of these words are an effect's name, and not its duration or its fields."""
    words = words[: up_to_save(words)]
    before_until = len(parted(words, "until")[0])
    if before_until < len(words):
        return before_until
    for first in (len(words) - 2, len(words) - 1):
        if first > 0 and spans.resembles(" ".join(words[first:])):
            return first - 1 if first > 1 and words[first - 1].casefold() == "for" else first
    if any(re.match(r"[-+]?[0-9]", word) for word in words[1:]):
        return 1  # the rest was meant for a duration, and will be refused as one
    return len(words)


def read_duration(fight: Fight, bearers: Handles, words: Words) -> Span | Until | None:
    """None is until cleared."""
    if not words:
        return None
    if words[0].casefold() == "until":
        return _until(fight, bearers, words[1:])
    return spans.read(phrase(words))


def _until(fight: Fight, bearers: Handles, words: Words) -> Until | None:
    if [word.casefold() for word in words] == ["cleared"]:
        return None
    edges = [word.casefold() for word in words if word.casefold() in _EDGES]
    named = [word for word in words if word.casefold() not in (*_EDGES, *_FILLER)]
    means_own_turn = not named and edges and len(bearers) == 1
    if len(edges) > 1 or not (len(named) == 1 or means_own_turn):
        raise Refusal("Say whose turn ends it: until mia starts, or until mia ends.")
    watched = who.one(fight, re.sub("['’]s$", "", named[0])) if named else bearers[0]
    return Until(watched, "end" if edges and edges[0].startswith("end") else "start")
