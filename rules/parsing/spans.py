"""A length of time as it is typed: `3`, `2d4 turns`, `1 hour`."""

import re
from typing import Literal, NamedTuple

from rules.parsing import dice, text
from rules.refusal import Refusal

TimeUnit = Literal["segment", "round", "turn", "minute", "hour", "day"]
_SPAN = re.compile(
    r"([0-9d][-+*0-9dkhl%]*?) ?(s|r|t|m|min|h|(?:segment|round|turn|minute|hour|day)s?)?", re.I
)
_UNITS: dict[str, TimeUnit] = {
    "s": "segment", "r": "round", "t": "turn", "m": "minute", "h": "hour", "d": "day",
}  # fmt: skip


class Span(NamedTuple):
    """A duration on the fight's clock."""

    amount: str  # a number or dice
    unit: TimeUnit = "round"


class Until(NamedTuple):
    """A duration that ends with someone's next turn."""

    who: str
    when: Literal["start", "end"]


def resembles(typed: str) -> bool:
    return bool(_SPAN.fullmatch(typed))


def read(typed: str) -> Span:
    found = _SPAN.fullmatch(re.sub(r"^for ", "", typed, flags=re.I))
    if found is None:
        raise Refusal(
            f"{text.brief(typed)} is not a duration.",
            "Try 3 (rounds), 5s, 2t, 1d4 or until mia ends; "
            "a name with a number in it goes in quotes.",
        )
    return Span(found[1], _UNITS[(found[2] or "r")[0].lower()])


def read_lasting(typed: str) -> Span | Until:
    """As an action gives it. The `who` of an `Until` is `user`, `target` or a handle."""
    if found := re.fullmatch(r"until (\w+) (start|end)s", typed.casefold()):
        return Until(found[1], "start" if found[2] == "start" else "end")
    span = read(typed)
    amount = dice.parse(span.amount)
    return span if amount.dice else span._replace(amount=str(amount.low))


def in_words(lasts: Span | Until) -> str:
    """As `read_lasting` takes it."""
    if isinstance(lasts, Until):
        return f"until {lasts.who} {lasts.when}s"
    return f"{lasts.amount} {lasts.unit}{'' if lasts.amount == '1' else 's'}"


def with_unit_spelt_out(written: str) -> str:
    """`2*level t` becomes `2*level turns`."""
    amount, _, letter = written.rpartition(" ")
    if not amount or letter not in _UNITS:
        return written
    return in_words(Span(amount, _UNITS[letter]))
