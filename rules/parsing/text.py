"""A DM's text made safe to show, and read as a name, a number or a yes or no."""

import re
import unicodedata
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
    """The text without anything that a terminal would obey. Tabs and line breaks become spaces."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "", text)


def tidy(text: str) -> str:
    """Printable text with single spaces, and one spelling for each accented letter."""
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
    if _WHOLE.fullmatch(plain):
        value = int(plain.partition(".")[0])
        if low <= value <= high:
            return value
    raise Refusal(f"{what} must be a whole number from {low:,} to {high:,}, not {brief(text)}.")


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
