"""Pasted text as plain lines, without Markdown, HTML or a typesetter's dashes."""

import html
import re
from typing import NamedTuple

from rules.parsing import text

_TABLE = re.compile(r"<table\b.{0,20000}?</table>", re.S | re.I)
_TAG = re.compile(r"</?(?:[a-z]{1,8}|h[1-6])\b[^<>\n]{0,200}>", re.I)
_EMPHASIS = re.compile(r"(?<![\w*)])(\*{1,3}|_{1,3})(?=\S)(.{1,2000}?)\1")
_LEADING_MARKS = re.compile(r"^(?:(?:[*•·▶>|]+|[-+](?!\d| \d+(?:[;,.)d]|$))|#+(?= )) ?)+")
_LINK = re.compile(
    r"!\[[^\]\n]{0,200}\]\([^)\n]{0,400}\)|\[(?P<shown>[^\[\]\n]{1,200})\]\([^)\s]{1,400}\)(?<!\d\))"
    r"|\[\[(?:[^\]|\n]{0,200}\|)?(?P<page>[^\]\n]{1,200})\]\]|\{[:#.][^{}\n]{0,100}\}"
)
_ONLY_MARKS = re.compile(r"[-_=*:|> ]*|\{\{.*|\}\}")


class Line(NamedTuple):
    text: str  # nothing for a blank line or a rule
    is_heading: bool = False
    is_quoted: bool = False
    is_an_item: bool = False  # of a list


def lines_of(pasted: str) -> list[Line]:
    pasted = re.sub(r"<!--.{0,2000}?-->", "", pasted, flags=re.S)
    pasted = _TABLE.sub(lambda table: " ".join(_TAG.sub(" ", table[0]).split()), pasted)
    pasted = re.sub(r"<br ?/?>(?= *\S)", "\n", pasted, flags=re.I)
    return [_line(each) for each in html.unescape(_TAG.sub("", pasted)).splitlines()]


def _line(raw: str) -> Line:
    line = text.tidy(raw)
    if _ONLY_MARKS.fullmatch(line):
        return Line("", is_quoted=line.startswith(">"))
    unquoted = line.lstrip("> ")
    if unquoted.startswith("|"):  # a row of a table
        cells = re.sub(r"(?i)^\W*(?:statistics?|stats?|name)\W*\|", "", unquoted)
        line = " ".join(cells.replace("|", " ").split())
    is_heading, is_an_item = (bool(re.match(marks, unquoted)) for marks in ("#+ ", "[-*+•] "))
    return Line(plain(line), is_heading, raw.lstrip().startswith(">"), is_an_item)


def without_markup(line: str) -> str:
    """Markdown's marks go; a star that follows a figure or a name is the module's own."""
    line = re.sub(r"[\u2010-\u2013\u2212]|(?<=\d)—(?=\d)|(?<=AC )—(?=\d)", "-", text.tidy(line))
    line = _LINK.sub(lambda link: link["shown"] or link["page"] or "", _TAG.sub("", line))
    for _ in ("outer", "inner"):
        line = _EMPHASIS.sub(r"\2", line)
    return line.replace("\\*", "*").replace("\\.", ".").strip()


def plain(line: str) -> str:
    line = re.sub(r"(?i)\b(A\.C|H\.D|H\.P)\.?", lambda word: word[1].replace(".", ""), line)
    line = re.sub(r"(?<=AC -) |[☐□❑]| ::", "", without_markup(line))
    line = text.tidy(_LEADING_MARKS.sub("", line))
    line = re.sub(r"(?i)^(?:combat )?stat(?:s|istics| block)?: ", "", re.sub(" [·•] ", "; ", line))
    return re.sub(r"^\d+[.)] (?=.*\bA?AC\b)", "", line)
