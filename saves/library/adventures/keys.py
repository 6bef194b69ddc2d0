"""A line that may begin with a room's key: `12. TITLE:`, `**Room 12:**` or `## 1A. Title`."""

import re
from typing import NamedTuple

from saves.library.adventures.pages import Source
from saves.library.statblocks import cleaning, labels

_KEY = re.compile(
    r"(?P<word>(?i:room|area|location|chamber|cave|hex) )?[#(\[]?"
    r"(?P<key>-?\d{1,3}(?:\.\d\d?|-\d\d?(?=[.:] ))?[A-Za-z]?|[A-Z]{1,2}-?\d{1,3}[a-z]?|[A-Z])"
    r"(?P<more>(?: to | ?- ?| ?& ?| and |, ?)\d{1,3}[A-Za-z]?(?=[.:)]))*"
    r"(?P<mark>[.:)\]]+(?= |$)| ?[-—]+(?= )|—| |$) ?[-—:]? ?"
)
_BOLD = re.compile(r"(?:\*\*|__|<b>|<strong>)(.+?)(?:\*\*|__|</b>|</strong>)")
_BULLET = re.compile(r"\s*(?:> ?)*(?:[-*+•] +)?")
_BEFORE_A_TITLE_ENDS = re.compile(r"(.{2,60}?)(?:[:.](?= |$)| [-—]+ |$)")
_OF_A_SENTENCE = re.compile(r"(?i)\b(?:is|are|was|has|have|this|there|you|will|here)\b|^\d")
_LONGEST_PLAIN_TITLE = 4  # words
_WEIGHTS = {"heading": 4, "named": 4, "capitals": 3, "bold": 2, "plain": 1}
SURE = _WEIGHTS["capitals"]  # a style of this weight or more is seldom anything but a room


class Keyed(NamedTuple):
    place: int  # of its line
    key: str
    title: str
    rest: str  # of the line
    style: str
    level: int  # of its heading; or how far it is indented
    last_key: str = ""  # of `94 to 97.`

    @property
    def weight(self) -> int:
        return _WEIGHTS[self.style]

    @property
    def is_lettered(self) -> bool:
        return self.key.isalpha()

    @property
    def order(self) -> tuple[str, int, str]:
        """Any letters before its number, that number, and what follows it."""
        if self.is_lettered:
            return "lettered", ord(self.key) - ord("A") + 1, ""
        found = re.fullmatch(r"([A-Z]*-?|\d+[.-])(\d+)(.?)", self.key)
        assert found
        return found[1], int(found[2]), found[3].casefold()


def read(place: int, line: Source) -> Keyed | None:
    if line.fence is not None or line.text.lstrip("> ").startswith("|"):
        return None
    bullet = _BULLET.match(line.text)
    assert bullet
    written = line.text[bullet.end() :].lstrip("# ") if line.level else line.text[bullet.end() :]
    if not re.match(
        r"[*_<#(\[]*(?:[-–]?\d|[A-Z](?![a-z])|(?i:room|area|loca|cham|cave|hex))", written
    ):
        return None
    words = cleaning.without_markup(written)
    found = _KEY.match(words)
    if found is None:
        return None
    bold = _BOLD.match(written)
    in_bold = cleaning.without_markup(bold[1]) if bold else ""
    rest, is_marked = words[found.end() :], bool(found["mark"].strip())
    if not (is_marked or _needs_no_mark(found, line, in_bold)):
        return None
    if rest[:1].islower() and not is_marked:  # Room 6 is to the south
        return None
    title = _title(
        rest, line, in_bold[found.end() :], _BOLD.search(written, bold.end() if bold else 0)
    )
    style = "bold" if bold or (title and _BOLD.search(written[: found.end() + 4])) else "plain"
    if line.level or found["word"]:
        style = "heading" if line.level else "named"
    elif title.isupper() and len(title) > len("AC"):
        style = "capitals"
    level = line.level or len(line.text) - len(line.text.lstrip())
    last_key = re.sub(r"^\D+", "", found["more"] or "")
    return Keyed(place, found["key"], title, rest, style, level, last_key)


def _needs_no_mark(found: re.Match[str], line: Source, in_bold: str) -> bool:
    """Whether a key with no stop or colon after it is set apart in some other way."""
    if found["word"] or in_bold == found[0].strip():
        return True
    is_a_count = labels.has_name_and_armour(found.string) or found["key"].isalpha()
    is_in_capitals = re.match(r"[A-Z]{3,}\b(?![:;] ?\d| \d)", found.string[found.end() :])
    return bool(line.level or in_bold or is_in_capitals) and not is_a_count


def _title(rest: str, line: Source, in_bold: str, next_bold: re.Match[str] | None) -> str:
    if line.level or in_bold.strip(" .:"):
        return (rest if line.level else in_bold).strip(" .:-—")
    if next_bold and rest.startswith(bold := cleaning.without_markup(next_bold[1])):
        return bold.strip(" .:-—")
    found = _BEFORE_A_TITLE_ENDS.match(rest)
    if not found or labels.ARMOUR.search(found[1]):
        return ""
    is_short = len(found[1].split()) <= _LONGEST_PLAIN_TITLE and not _OF_A_SENTENCE.search(found[1])
    return found[1] if found[1].isupper() or is_short else ""
