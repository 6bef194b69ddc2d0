"""A room, or the text between rooms: its words, and the stat blocks among them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rules import limits
from rules.parsing import text
from rules.refusal import Refusal
from rules.systems.system import System
from saves.library.adventures.outline import Part
from saves.library.statblocks import cleaning, in_prose, reader
from saves.library.statblocks.cleaning import Line
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.mentions import Knows

_INLINE_ENCOUNTER = re.compile(r"`encounter: ([^`]{1,200})`")
_OPENING_WORDS = 6
_MOST_DESCENDING = 9  # a fence's AC that is higher ascends


class Block(NamedTuple):
    creature: Creature
    lead_in: str  # the words before it
    after: int  # how many sentences of its passage come before it


class Passage:
    """Each part of it is read when it is first asked for."""

    def __init__(self, place: int, part: Part, system: System, is_standard: Knows) -> None:
        self.place, self.part = place, part
        self._system, self._is_standard = system, is_standard
        self.key, self.title = part.key, text.tidy(part.title)[: limits.NAME]
        self.id = ""  # what a save knows a room by
        self.problems: list[str] = []  # its blocks that were refused, once they have been read

    @property
    def keys(self) -> list[str]:
        """In lower case. One room may have several: `94 to 97`."""
        first, last = self.key.casefold(), self.part.last_key
        if first.isdecimal() and last.isdecimal():
            return [first, *map(str, range(int(first), int(last) + 1))]
        return [first]

    @property
    def label(self) -> str:
        """`12. Guard post`; for one with no title, its first words."""
        if self.title or not self.paragraphs:
            return ". ".join(filter(None, (self.key, self.title)))
        return f"{self.key}. {' '.join(self.paragraphs[0].split()[:_OPENING_WORDS])}…"

    @cached_property
    def written(self) -> str:
        """With its markup, and without its fences."""
        return "\n".join(line.text if line.fence is None else "" for line in self.part.lines)

    @cached_property
    def _lines(self) -> list[Line]:
        return in_prose.unwrapped(cleaning.lines_of(self.written))

    @property
    def headings(self) -> list[str]:
        return [line.text for line in self._lines if line.is_heading]

    @cached_property
    def paragraphs(self) -> list[str]:
        fenced = [text.tidy(content) for _, content in self._fences]
        return [line.text for line in self._lines if line.text] + fenced

    @cached_property
    def _text(self) -> in_prose.Text:
        return in_prose.read(self._lines, self._is_standard)

    @property
    def sentences(self) -> list[str]:
        """Those that are no part of a stat block."""
        return [each for each in self._text.sentences if "`encounter:" not in each]

    @property
    def _fences(self) -> list[tuple[str, str]]:
        return [(line.fence, line.text) for line in self.part.lines if line.fence]

    def openings(self) -> list[str]:
        """Texts that have the name of each of its blocks in them. They are quick to find."""
        if not (self._fences or re.search(r"(?i)A\.?C|Armou?r|HD", self.written)):
            return []
        heads = [
            line.text[: 2 * limits.NAME] for each in self._text.blocks for line in each.lines[:2]
        ]
        return [*heads, *(self.headings if heads else ()), *(text for _, text in self._fences)]

    @cached_property
    def blocks(self) -> list[Block]:
        blocks = []
        for lines, lead_in, after in self._text.blocks:
            try:
                blocks.append(Block(reader.creature_in(lines, self._system), lead_in, after))
            except Refusal as refusal:
                self.problems.append(f"{text.brief(lines[0].text)} ({refusal.cause.rstrip('.')})")
        return blocks + [Block(each, "", len(self._text.sentences)) for each in self._fenced()]

    def _fenced(self) -> Iterator[Creature]:
        inline = (each.replace(", ", "\n- ") for each in _INLINE_ENCOUNTER.findall(self.written))
        for kind, content in [
            *self._fences,
            *(("encounter", f"creatures:\n- {each}") for each in inline),
        ]:
            from saves.library.adventures import fences  # most adventures need no YAML

            try:
                yield from map(self._with_our_armour, fences.read(kind, content))
            except Refusal as refusal:
                self.problems.append(f"its {kind} fence ({refusal.cause.rstrip('.')})")

    def _with_our_armour(self, creature: Creature) -> Creature:
        if "ac" in creature.fields:
            ac = int(creature.fields["ac"])
            creature.fields["ac"] = str(self._system.edition.armour(ac, ac > _MOST_DESCENDING))
        return creature
