"""An adventure's text as lines, without what a page or a program has put around them."""

import re
from collections import Counter
from typing import NamedTuple

from rules import limits
from rules.refusal import Refusal

_FENCE = re.compile(r"[ >]*(?:```|~~~)\s*([\w-]*)")
_FRONT_MATTER = re.compile(r"\A---\n.{0,5000}?\n---\n", re.S)
_NOT_TEXT = re.compile(r"<!--.{0,2000}?-->|<img\b[^<>]{0,2000}>|\{::?/?nomarkdown\}", re.S | re.I)
_PAGE_NUMBER = re.compile(r"(?:page )?\d{1,3}", re.I)
_LEAST_PAGES = 2  # that a line must head, to be a page header
_LONGEST_TITLE = 6  # words


class Source(NamedTuple):
    """One line as it was written; or all the lines of one fence."""

    text: str
    fence: str | None = None  # the word after its backticks
    level: int = 0  # of a heading


def lines_of(content: str) -> list[Source]:
    if content.count("\n") > limits.ADVENTURE_LINES:
        raise Refusal(f"an adventure may have {limits.ADVENTURE_LINES:,} lines.")
    content = content.replace("\f", "\n").replace("\N{NO-BREAK SPACE}", " ")
    content = _NOT_TEXT.sub("", _FRONT_MATTER.sub("", content))
    lines, fenced, fence = [], list[str](), None
    for line in content.split("\n"):
        mark = _FENCE.match(line)
        if fence is None and mark and mark[1].casefold() in ("encounter", "statblock"):
            fence, fenced = mark[1].casefold(), []
        elif fence is not None and mark:
            lines.append(Source("\n".join(fenced), fence))
            fence = None
        elif fence is not None:
            fenced.append(re.sub(r"^(?:> ?)+", "", line))
        elif not mark:
            heading = re.match(r" {0,3}(#{1,6}) ", line)
            lines.append(Source(line.rstrip(), level=len(heading[1]) if heading else 0))
    return _without_page_headers(lines + list(map(Source, fenced if fence else ())))


def _without_page_headers(lines: list[Source]) -> list[Source]:
    """A header is a line that stands beside the page's number again and again."""
    filled = [place for place, line in enumerate(lines) if line.text.strip()]
    words = {place: lines[place].text.strip() for place in filled}
    beside: dict[int, list[int]] = {}
    for order, place in enumerate(filled):
        if _PAGE_NUMBER.fullmatch(words[place]):
            neighbours = filled[max(0, order - 1) : order + 2]
            beside[place] = [
                each for each in neighbours if not re.search(r"\d|[.,;]$", words[each])
            ]
    # The two halves of a header may change places from page to page.
    counts = Counter(_as_a_set(words[each]) for places in beside.values() for each in places)
    dropped = set()
    for number, places in beside.items():
        headers = [each for each in places if counts[_as_a_set(words[each])] >= _LEAST_PAGES]
        if headers or _ends_a_page(lines, number):
            dropped |= {number, *headers}
    return [
        _as_a_title(line) if place - 1 in dropped else line
        for place, line in enumerate(lines)
        if place not in dropped
    ]


def _as_a_set(header: str) -> frozenset[str]:
    return frozenset(header.casefold().split())


def _ends_a_page(lines: list[Source], place: int) -> bool:
    """Whether a number alone has a blank line on each side, and so is no part of a stat line."""
    return not any(
        each.text.strip() for each in (*lines[place - 1 : place], *lines[place + 1 : place + 2])
    )


def _as_a_title(line: Source) -> Source:
    """At the top of a page, a few words with capitals are a heading."""
    words = line.text.split()
    is_title = 1 < len(words) <= _LONGEST_TITLE and not re.search(r"[\d:.,]", line.text)
    has_capitals = all(word[0].isupper() or len(word) <= len("the") for word in words)
    return line._replace(level=1) if is_title and has_capitals and not line.level else line
