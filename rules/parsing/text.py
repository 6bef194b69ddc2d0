"""A DM's text made safe to show, and the small grammar of Segue's own sentences."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from rules import limits
from rules.refusal import Refusal

# Colour codes, controls, surrogates and the marks that reverse the direction of a line.
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*[a-zA-Z]|[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufeff]"
)
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}(?:\.0+)?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_FRACTION = re.compile(r"[0-9]{1,6}(?:/0*[1-9][0-9]{0,5})?|[0-9]{0,6}\.[0-9]{1,6}")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "", text)


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(printable(text).split()))


def name(text: str, what: str = "name") -> str:
    text = tidy(text)
    if not text:
        raise Refusal(f"The {what} is missing.")
    if len(text) > limits.NAME:
        raise Refusal(f"That {what} has {len(text):,} characters; the limit is {limits.NAME}.")
    return text


def brief(text: str) -> str:
    """Bad input, quoted short enough to leave room for the advice."""
    text = tidy(text[:200])
    return f'"{text[:37]}..."' if len(text) > 40 else f'"{text}"'


def whole(text: str, what: str, low: int, high: int) -> int:
    plain = text.strip().replace("\u2212", "-")
    if _THOUSANDS.fullmatch(plain):
        plain = plain.replace(",", "")
    if not _WHOLE.fullmatch(plain) or not low <= (value := int(plain.split(".")[0])) <= high:
        raise Refusal(f"{what} must be a whole number from {low:,} to {high:,}, not {brief(text)}.")
    return value


def fraction(text: str) -> Fraction | None:
    """`2`, `3/2` or `1.5`; None for anything else."""
    text = text.replace(" ", "")
    return Fraction(text) if _FRACTION.fullmatch(text) else None


def yes_or_no(text: str, what: str) -> bool:
    word = text.strip().casefold()
    if word in ("yes", "y", "on", "true", "1"):
        return True
    if word in ("no", "n", "off", "false", "0"):
        return False
    raise Refusal(f"{what} must be yes or no (or on or off), not {brief(text)}.")


def listed(words: Iterable[str], last: str = "and", most: int = 8) -> str:
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"
