"""A whole adventure. Its creatures are read only as a room is asked for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from rules import limits, systems
from rules.model.encounter import OwnRule
from rules.parsing import named_actions, plurals, text
from rules.refusal import Refusal
from rules.systems.system import System
from saves import files
from saves.files import Signature
from saves.library import built_in, own_files
from saves.library.adventures import occupants, outline, pages
from saves.library.adventures.occupants import Block, Occupants
from saves.library.adventures.outline import Part
from saves.library.records import PASTED, LibraryRecord, NameKey, name_key
from saves.library.statblocks import cleaning, in_prose, mentions, reader
from saves.library.statblocks.cleaning import Line
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.mentions import Mention

_INLINE_ENCOUNTER = re.compile(r"`encounter: ([^`]{1,200})`")
_OPENING_WORDS = 6


def load(path: Path, system: System) -> "Adventure":
    with files.about(path):
        return _load(path, files.signature(path), system.name, system.own_rule)


@lru_cache(maxsize=2)
def _load(path: Path, _as_of: Signature | None, system: str, rule: OwnRule | None) -> "Adventure":
    if path.stat().st_size > limits.ADVENTURE:
        raise Refusal(f"an adventure may hold {limits.ADVENTURE // 10**6} MB of text.")
    return Adventure(files.read_text(path), path.stem, systems.made(system, rule))


class Adventure:
    def __init__(self, content: str, stem: str, system: System) -> None:
        self.system = system
        lines = pages.lines_of(content)
        self.passages = [
            Passage(self, place, part) for place, part in enumerate(outline.parts_of(lines))
        ]
        self.rooms: dict[str, Passage] = {}  # by the name that a save knows each by
        for room in (each for each in self.passages if each.part.is_room):
            name = room.key or room.title.casefold()
            names = (name, f"{name}, {room.part.section}", f"{name}, {len(self.rooms)}")
            room.id = next(each for each in names if each not in self.rooms)
            self.rooms[room.id] = room
        if not self.rooms:
            raise Refusal(
                "it has no keyed rooms. Segue looked for lines that begin with a key, such as "
                "12. Title, **Room 12:** or ## 1A. Title, outside lists of rumours and tables.",
                "For a file of stat blocks, type import FILE in a fight.",
            )
        first = next((line for line in lines if line.text.strip()), None)
        is_titled = first and first.level == 1 and "_" not in first.text
        title = cleaning.plain(first.text) if first and is_titled else stem
        self.title = text.tidy(title)[: limits.NAME] or "Adventure"

    @cached_property
    def standard_names(self) -> frozenset[NameKey]:
        """Those of the library and the bestiary."""
        indexes = own_files.index("monster"), built_in.index("monster", self.system.edition)
        return frozenset(name_key(name) for index in indexes for name in index.records)

    def is_standard(self, name: str) -> bool:
        return name_key(name) in self.standard_names

    @cached_property
    def definitions(self) -> dict[NameKey, list[tuple["Passage", Block]]]:
        """The creatures that have figures in the file, in its order."""
        found = defaultdict(list)
        for passage in self.passages:
            for block in filter(occupants.is_alive, passage.blocks):
                if not block.creature.is_short or "hd" in block.creature.fields:
                    for name in dict.fromkeys(map(name_key, passage.names_for(block))):
                        found[name].append((passage, block))
        return dict(found)

    @cached_property
    def words_of_names(self) -> frozenset[str]:
        return frozenset(
            word for name in (*self.standard_names, *self.definitions) for word in name
        )

    @cached_property
    def homes(self) -> dict[NameKey, "Passage"]:
        """For each creature whose only block is outside the rooms, the room that names it most."""
        apart = {
            name
            for name, blocks in self.definitions.items()
            if not any(each.part.is_room for each, _ in blocks)
        }
        counts: defaultdict[NameKey, Counter[Passage]] = defaultdict(Counter)
        for room in self.rooms.values() if apart else ():
            for name in room.names_stressed(apart):
                counts[name][room] += 1
        homes = {}
        for name, rooms in counts.items():
            (room, most), *others = rooms.most_common(2)
            if not others or others[0][1] < most:
                homes[name] = room
        return homes

    def record(self, block: Block) -> LibraryRecord:
        """Its figures, for others of its kind."""
        creature = block.creature
        spec = reader.as_reading(creature, self.system).specs[0]
        figures = {**spec.defaults, **spec.fields}
        figures.pop("source", None)
        if "," in figures.get("hp", ""):
            figures["hp"] = creature.rolled_hp or figures["hp"].partition(",")[0]
        actions = list(map(named_actions.as_typed, spec.actions or spec.default_actions))
        return LibraryRecord(
            plurals.one_of(creature.name), figures, f"{PASTED} in the adventure", actions=actions
        )


class Passage:
    """A room, or the text between rooms."""

    def __init__(self, adventure: Adventure, place: int, part: Part) -> None:
        self._adventure, self._place, self.part = adventure, place, part
        self.id, self.key, self.title = "", part.key, text.tidy(part.title)[: limits.NAME]
        self.problems: list[str] = []

    @property
    def label(self) -> str:
        """`12. Guard post`; for one with no title, its first words."""
        opening = " ".join(" ".join(self.paragraphs[:1]).split()[:_OPENING_WORDS])
        return ". ".join(filter(None, (self.key, self.title or f"{opening}…")))

    @cached_property
    def _lines(self) -> list[Line]:
        written = "\n".join(line.text if line.fence is None else "" for line in self.part.lines)
        return in_prose.unwrapped(cleaning.lines_of(written))

    @property
    def paragraphs(self) -> list[str]:
        fenced = [text.tidy(line.text) for line in self.part.lines if line.fence is not None]
        return [line.text for line in self._lines if line.text] + fenced

    @cached_property
    def _text(self) -> in_prose.Text:
        return in_prose.read(self._lines, self._adventure.is_standard)

    @property
    def sentences(self) -> list[str]:
        return [each for each in self._text.sentences if "`encounter:" not in each]

    @cached_property
    def blocks(self) -> list[Block]:
        blocks, system = [], self._adventure.system
        for found in self._text.blocks:
            try:
                blocks.append(
                    Block(reader.creature_in(found.lines, system), found.lead_in, found.after)
                )
            except Refusal as refusal:
                self.problems.append(
                    f"{text.brief(found.lines[0].text)} ({refusal.cause.rstrip('.')})"
                )
        return blocks + [Block(each, "", len(self._text.sentences)) for each in self._fenced()]

    def _fenced(self) -> Iterator[Creature]:
        fenced = [(line.fence, line.text) for line in self.part.lines if line.fence]
        for line in self.part.lines:
            for inline in _INLINE_ENCOUNTER.findall(line.text):
                fenced.append(("encounter", "creatures:\n- " + inline.replace(", ", "\n- ")))
        for kind, content in fenced:
            from saves.library.adventures import fences  # most adventures need no YAML

            try:
                yield from (self._with_our_armour(each) for each in fences.read(kind, content))
            except Refusal as refusal:
                self.problems.append(
                    f"an {kind} fence ({refusal.cause.rstrip('.')})".replace("an s", "a s")
                )

    def _with_our_armour(self, creature: Creature) -> Creature:
        if "ac" in creature.fields:
            ac = int(creature.fields["ac"])
            creature.fields["ac"] = str(self._adventure.system.edition.armour(ac, ascending=ac > 9))
        return creature

    def names_for(self, block: Block) -> list[str]:
        """Its own, and that in a heading over it alone: `Biting Fly, Giant`."""
        headings = [line.text for line in self._lines if line.is_heading]
        names = [block.creature.name]
        if not self.part.is_room and len(headings) == len(self.blocks) == 1:
            first_words = headings[0].partition(",")[0]
            if not self._adventure.is_standard(first_words):
                names.append(first_words)
        return names

    def names_stressed(self, wanted: set[NameKey]) -> Iterator[NameKey]:
        """Each of these, as often as it is named here. A title, a link or bold counts more."""
        written = " ".join(line.text for line in self.part.lines)
        title, standard = set(name_key(self.title)), self._adventure.standard_names
        for sentence in self.sentences:
            for mention in self.uncounted(sentence):
                if (name := name_key(mention.name)) in wanted:
                    is_stressed = re.search(rf"[\[*]{re.escape(mention.name)}", written)
                    is_a_person = is_stressed and mention.name.istitle()
                    if mentions.is_plural(mention.name) or (name in standard and not is_a_person):
                        continue
                    yield from [name] * (1 + 2 * bool(is_stressed) + 9 * title.issuperset(name))

    # For `occupants`

    @cached_property
    def occupants(self) -> Occupants:
        return occupants.of(self)

    def knows(self, name: str) -> bool:
        return self._adventure.is_standard(name) or name_key(name) in self._adventure.definitions

    def uncounted(self, sentence: str) -> Iterator[Mention]:
        return mentions.named_in(sentence, self.knows, self._adventure.words_of_names)

    def is_home_of(self, name: str) -> bool:
        return self._adventure.homes.get(name_key(name)) is self

    def at_hand(self, name: str) -> LibraryRecord | None:
        """The file's own creature of that name: the last one up to here, or else the first."""
        every = self._adventure.definitions.get(name_key(name), [])
        whole = [
            (passage, block) for passage, block in every if not block.creature.is_short
        ] or every
        earlier = [block for passage, block in whole if passage._place <= self._place]
        return self._adventure.record(earlier[-1] if earlier else whole[0][1]) if whole else None

    def figures_before(self, name: str, sentence: int, key: str) -> LibraryRecord | None:
        """For `stats as above`, or `as in room 3`."""
        earlier = self._adventure.passages[: self._place]
        if key:
            earlier = [
                each for each in self._adventure.passages if each.key.casefold() == key.casefold()
            ]
        elif own := self.at_hand(name):
            return own
        blocks = [] if key else [each for each in self.blocks if each.after <= sentence]
        blocks = blocks or next((each.blocks for each in reversed(earlier) if each.blocks), [])
        named = [each for each in blocks if name_key(each.creature.name) == name_key(name)]
        return self._adventure.record((named or blocks)[-1]) if blocks else None
