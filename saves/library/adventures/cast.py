"""The creatures that an adventure knows by name: its own, then the library's and the bestiary's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from rules.parsing import named_actions, plurals
from rules.systems.system import System
from saves.library import built_in, own_files
from saves.library.adventures.passage import Block, Passage
from saves.library.records import PASTED, LibraryRecord, NameKey, name_key
from saves.library.statblocks import mentions, reader
from saves.library.statblocks.mentions import Mention

LIFELESS = (
    r"dead|slain|deceased|rotting|decaying|stuffed|taxiderm\w+|carved|painted|sculpted|engraved"
    r"|petrified|illusory|toy|wooden|plaster|marble|harmless|preserved|butchered|lifeless"
)
_THINGS = frozenset(
    """door gate wall web rope chain chest lock trap portcullis bar window statue altar mirror net
    bridge lever cage box crate barrel pillar column floor ceiling orb crystal it""".split()
)
_STRESSED, _IN_ITS_TITLE = 3, 12  # times as much as a plain mention


def is_alive(block: Block) -> bool:
    """A door has an AC and hit points too, but no attack."""
    creature, words = block.creature, set(name_key(block.creature.name))
    if creature.actions or creature.fields.keys() & {"damage", "weapon", "routine", "class"}:
        return "trap" not in words or "hd" in creature.fields
    if words & _THINGS or re.match(rf"(?i)(?:{LIFELESS})\b", creature.name):
        return False
    return creature.is_short or bool(creature.fields.keys() & {"hd", "hp"})


class Cast:
    """A block is read only when a name that may be its own is asked about."""

    def __init__(self, system: System) -> None:
        self._system = system
        self.passages: list[Passage] = []
        self._known: dict[NameKey, bool] = {}
        self._homes: dict[NameKey, Passage | None] = {}

    @cached_property
    def _standard(self) -> frozenset[NameKey]:
        indexes = own_files.index("monster"), built_in.index("monster", self._system.edition)
        return frozenset(name_key(name) for index in indexes for name in index.records)

    def is_standard(self, name: str) -> bool:
        return name_key(name) in self._standard

    @cached_property
    def _by_word(self) -> dict[str, set[int]]:
        """The places of the passages that may have a block with that word in its name."""
        found = defaultdict(set)
        for passage in self.passages:
            for word in re.findall(r"[^\W\d_]+", " ".join(passage.openings()).casefold()):
                for spelt in name_key(word):
                    found[spelt].add(passage.place)
        return dict(found)

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset((*self._by_word, *(word for name in self._standard for word in name)))

    def _blocks_named(self, name: str, near: int = 0) -> Iterator[tuple[Passage, Block]]:
        """From the passage in that place back to the first, and then onwards."""
        key = name_key(name)
        having = [self._by_word.get(word, set()) for word in key if word.isalpha()]
        places = set.intersection(*having) if having else set()
        for place in sorted(places, key=lambda place: (place > near, abs(place - near))):
            passage = self.passages[place]
            for block in filter(is_alive, passage.blocks):
                has_figures = not block.creature.is_short or "hd" in block.creature.fields
                if has_figures and key in map(name_key, self._names_for(passage, block)):
                    yield passage, block

    def _names_for(self, passage: Passage, block: Block) -> list[str]:
        """Its own, and that in a heading over it alone: `Biting Fly, Giant`."""
        names = [block.creature.name]
        if not passage.part.is_room and len(passage.headings) == len(passage.blocks) == 1:
            first_words = passage.headings[0].partition(",")[0]
            names += [] if self.is_standard(first_words) else [first_words]
        return names

    def knows(self, name: str) -> bool:
        if (key := name_key(name)) not in self._known:
            self._known[key] = key in self._standard or any(self._blocks_named(name))
        return self._known[key]

    def named_in(self, sentence: str) -> Iterator[Mention]:
        return mentions.named_in(sentence, self.knows, self._words)

    def is_another_rooms_own(self, name: str, room: Passage) -> bool:
        """Whether it names only one creature, such as `leader`, that has its block there."""
        if not name or self.is_standard(name):
            return False
        each = self._blocks_named(name, room.place)
        return all(p.part.is_room and p is not room and b.creature.count == 1 for p, b in each)

    def home_of(self, name: str) -> Passage | None:
        """For a creature whose only block is outside the rooms: the one room that names it most."""
        if (key := name_key(name)) not in self._homes:
            first = next(self._blocks_named(name), None)
            is_apart = first and not any(each.part.is_room for each, _ in self._blocks_named(name))
            rooms = [each for each in self.passages if each.part.is_room and is_apart]
            counts = +Counter({room: self._weight_in(room, name) for room in rooms})
            (home, most), (_, next_most) = [*counts.most_common(2), (None, 0), (None, 0)][:2]
            self._homes[key] = home if most > next_most else None
        return self._homes[key]

    def _weight_in(self, room: Passage, name: str) -> int:
        """A link or bold type counts more. Only those make a person of a monster's name."""
        one = re.escape(plurals.one_of(name))
        stressed = re.findall(rf"[\[*]({one})\b", room.written, re.I)
        plain = len(re.findall(rf"(?<![\w#-]){one}\b", room.written, re.I))
        if self.is_standard(name):
            return sum(each.istitle() for each in stressed)
        is_in_title = plain and set(name_key(room.title)).issuperset(name_key(name))
        return plain + _STRESSED * len(stressed) + _IN_ITS_TITLE * bool(is_in_title)

    def at_hand(self, name: str, room: Passage) -> LibraryRecord | None:
        """The file's own creature of that name: the nearest up to this room, or else the next."""
        whole = (
            block
            for _, block in self._blocks_named(name, room.place)
            if not block.creature.is_short
        )
        block = next(whole, None) or next(
            (b for _, b in self._blocks_named(name, room.place)), None
        )
        return self._record(block) if block else None

    def as_above(self, name: str, room: Passage, sentence: int, key: str) -> LibraryRecord | None:
        """For `stats as above`; or with a key, `as in room 3`."""
        if key:
            earlier = [each for each in self.passages if key.casefold() in each.keys]
        elif own := self.at_hand(name, room):
            return own
        else:
            earlier = self.passages[: room.place]
        blocks = [] if key else [each for each in room.blocks if each.after <= sentence]
        blocks = blocks or next((each.blocks for each in reversed(earlier) if each.blocks), [])
        named = [each for each in blocks if name_key(each.creature.name) == name_key(name)]
        return self._record((named or blocks)[-1]) if blocks else None

    def _record(self, block: Block) -> LibraryRecord:
        """Its figures, for others of its kind."""
        creature = block.creature
        spec = reader.as_reading(creature, self._system).specs[0]
        figures = {**spec.defaults, **spec.fields}
        _, _, assumed = figures.pop("source", "").partition("; ")
        if "," in figures.get("hp", ""):
            figures["hp"] = creature.rolled_hp or figures["hp"].partition(",")[0]
        source = "; ".join(filter(None, (f"{PASTED} in the adventure", assumed)))
        actions = list(map(named_actions.as_typed, spec.actions or spec.default_actions))
        return LibraryRecord(plurals.one_of(creature.name), figures, source, actions=actions)
