"""The small grammar of Segue's own sentences."""

from collections.abc import Iterable, Mapping


def listed(words: Iterable[str], last: str = "and", most: int = 8) -> str:
    """`a, b and c`. A list longer than `most` ends in `3 more`."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(number: int, noun: str) -> str:
    """`1 round`, `2 rounds`"""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def signed(number: int) -> str:
    """`+2`, `-1`, `0`"""
    return f"{number:+}" if number else "0"


def meant(word: str, names: Iterable[str], aliases: Mapping[str, str]) -> str | None:
    """The name that this word stands for or, with three letters or more, begins."""
    word = word.casefold()
    found = [name for name in names if name.startswith(word)]
    return aliases.get(word) or (found[0] if len(found) == 1 and len(word) >= 3 else None)
