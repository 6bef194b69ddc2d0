"""Who is in a room. A false foe is worse than a missed one, so what is in doubt is only shown."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from rules import limits
from rules.parsing import plurals
from saves.library.records import LibraryRecord, name_key
from saves.library.statblocks import mentions
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.mentions import Mention

_LIFELESS = (
    r"dead|slain|deceased|rotting|decaying|stuffed|taxiderm\w+|carved|painted|sculpted|engraved"
    r"|petrified|illusory|toy|wooden|plaster|marble|harmless|preserved|butchered|lifeless"
)
_REMAINS = (
    r"statue|statuette|painting|portrait|picture|carving|mural|fresco|mosaic|tapestr|image|idol"
    r"|figurine|likeness|shape|form|size|corpse|bod(?:y|ies)|remain|bone|skull|head|carcass|track"
    r"|sign|sound|smell|illusion|pelt|hide|skin|egg|emblem|symbol|relief|tale|stor(?:y|ies)"
)
_NOT_THERE_BEFORE = re.compile(
    rf"(?i)(?:\b(?:{_REMAINS})e?s? (?:\w+ ){{0,2}}(?:of|showing)"
    r"|\b(?:depict\w*|resembl\w+|like|as|than|killed|slew|into|not|no|against|for|about|summons?)"
    r"|\b(?:killed|slain|eaten|made|built|left|taken|stolen) by|\bof the) $"
)
_NOT_THERE_AFTER = re.compile(
    rf"(?i)(?: \([^()]*\))?(?:['’]s? | (?:{_REMAINS})e?s\b(?! (?:in|here|behind|under|among|on)\b)"
    rf"|,? (?:(?:l(?:ie|ay|ying)s?|is|are|all|both|long|now) )*(?:{_LIFELESS})\b"
    r"| (?:corpse|carcass|statue)| (?:was|were|had|died|once|used to)\b)"
)
_IN_ANOTHER_ROOM = re.compile(
    r"(?i)[^.;]{0,50}?\b(?:from|in|at|of) (?:the )?"
    r"(?:(?:room|area|location)s? #?|#)(?P<key>\w{1,4})\b"
)
_ALL_PICTURED = re.compile(
    r"(?i)\b(?:portrait|painting|mural|fresco|tapestry|mosaic|depict\w*)s?\b"
)
_ALL_LIFELESS = re.compile(r"(?i)\b(?:taxiderm\w+|stuffing|preserved)\b")
_WANDERS = re.compile(r"(?i)\bwander(?:ing|ers?)\b|\brandom (?:encounter|monster)|\brumou?r")
_AS_ELSEWHERE = re.compile(
    r"(?i)[^.]{0,30}?\b(?:(?:stats?|statistics)[:,]? (?:as|see)|as) "
    r"(?:above|before|(?:in |at )?(?:(?:room|area) #?|#)(?P<key>\w{1,4}))\b"
)
_SHOWS_A_CREATURE = re.compile(
    r"(?i) (?:\(MM\b|(?:\w+ )?"
    r"(?:attack|lurk|guard|wait|live|sleep|hide|patrol|fight|dwell|nest)s?\b)"
)
_THINGS = frozenset(
    """door gate wall web rope chain chest lock trap portcullis bar window statue altar mirror net
    bridge lever cage box crate barrel pillar column floor ceiling orb crystal it""".split()
)


class Group(NamedTuple):
    creature: Creature  # a short one leans on the monster of its name
    is_assumed: bool = False  # it is taken from the prose
    like: LibraryRecord | None = None  # whose figures it has, if not those of its name


class Occupants(NamedTuple):
    groups: list[Group]
    unread: list[str]  # what looks like a creature, and is not taken


class Block(NamedTuple):
    creature: Creature
    lead_in: str
    after: int  # how many sentences of its part's prose come before it


class Room(Protocol):
    """What is needed here of a room, and of the adventure around it."""

    key: str
    problems: list[str]  # blocks that were refused

    @property
    def blocks(self) -> list[Block]: ...

    @property
    def sentences(self) -> list[str]: ...

    def knows(self, name: str) -> bool: ...

    def uncounted(self, sentence: str) -> Iterator[Mention]: ...

    def is_home_of(self, name: str) -> bool: ...

    def figures_before(self, name: str, sentence: int, key: str) -> LibraryRecord | None: ...


def of(room: Room) -> Occupants:
    blocks = room.blocks
    found = Occupants([], list(room.problems))
    for block in blocks:
        name = block.creature.name
        if _WANDERS.search(f"{block.lead_in} {name}"):
            found.unread.append(f"{name} (wandering)")
        elif not is_alive(block):
            found.unread.append(f"{name} (taken for a thing)")
        else:
            found.groups.append(Group(block.creature))
    with_figures = len(found.groups)
    for place, sentence in enumerate(room.sentences):
        _read_sentence(room, place, sentence, found, with_figures)
    names = {word for group in found.groups for word in name_key(group.creature.name)}
    unread = [
        each
        for each in found.unread
        if not names.issuperset(name_key(each.lstrip("0123456789d+ ")))
    ]
    return Occupants(found.groups, list(dict.fromkeys(unread)))


def is_alive(block: Block) -> bool:
    """A door has an AC and hit points too, but no attack."""
    creature = block.creature
    fights = creature.actions or creature.fields.keys() & {"damage", "weapon", "routine", "class"}
    is_a_thing = not _THINGS.isdisjoint(name_key(creature.name)) or not creature.name
    is_remains = re.match(rf"(?i)(?:{_LIFELESS})\b", creature.name) or _NOT_THERE_BEFORE.search(
        block.lead_in
    )
    if fights:
        return (
            "hd" in creature.fields
            or "dex" in creature.fields
            or "trap" not in name_key(creature.name)
        )
    return not (is_a_thing or is_remains) and bool(
        creature.is_short or "hd" in creature.fields or "hp" in creature.fields
    )


def _read_sentence(
    room: Room, place: int, sentence: str, found: Occupants, with_figures: int
) -> None:
    counted = list(mentions.counted_in(sentence, room.knows))
    absent_until = -1  # where the last one that is not there ends
    for mention in counted:
        after = sentence[mention.end :]
        elsewhere = _AS_ELSEWHERE.match(after)
        like = elsewhere and room.figures_before(
            mention.name or mention.words, place, elsewhere["key"] or ""
        )
        is_listed_with_it = re.fullmatch(
            r",? (?:and |or )?", sentence[absent_until : mention.start]
        )
        if not (mention.name or like):
            if _SHOWS_A_CREATURE.match(after) and mention.how_many != "1":
                found.unread.append(f"{mention.how_many} {mention.words}")
        elif (is_listed_with_it and absent_until > 0) or _is_absent(
            room, sentence, mention, bool(like)
        ):
            absent_until = mention.end
            found.unread.append(f"{mention.how_many} {mention.words}")
        else:
            _take(mention, like or None, found, with_figures)
    for mention in room.uncounted(sentence):
        if any(each.name and each.start <= mention.start < each.end for each in counted):
            continue
        if room.is_home_of(mention.name) and not _is_absent(room, sentence, mention, False):
            _take(mention, None, found, with_figures)
        elif sentence[mention.end : mention.end + 1] != "-":
            found.unread.append(mention.name.casefold())


def _is_absent(room: Room, sentence: str, mention: Mention, is_referred: bool) -> bool:
    before, after = sentence[max(0, mention.start - 60) : mention.start], sentence[mention.end :]
    another = None if is_referred else _IN_ANOTHER_ROOM.match(after)
    return bool(
        re.search(rf"(?i)\b(?:{_LIFELESS})\b", mention.words)
        or _NOT_THERE_BEFORE.search(before)
        or _NOT_THERE_AFTER.match(after)
        or _ALL_PICTURED.search(sentence, 0, mention.start)
        or _ALL_LIFELESS.search(sentence)
        or _WANDERS.search(sentence)
        or (another and another["key"].casefold() != room.key.casefold())
    )


def _take(
    mention: Mention, like: LibraryRecord | None, found: Occupants, with_figures: int
) -> None:
    """Unless the room has that group already. Its first `with_figures` are from stat lines."""
    name, how_many = plurals.one_of(mention.name or mention.words), mention.how_many
    keys = [name_key(group.creature.name) for group in found.groups]
    printed = [group.creature for group in found.groups[:with_figures]]
    if name_key(name) in keys:
        place = keys.index(name_key(name))
        group = found.groups[place]
        if not group.creature.is_counted and how_many:
            found.groups[place] = group._replace(creature=group.creature.numbering(how_many))
        elif group.is_assumed and how_many not in ("", "1", group.creature.how_many):
            found.unread.append(f"{how_many} more of them: {mention.words}")
    elif any(set(name_key(name)) & set(key) for key in keys[:with_figures]):
        return
    elif printed and how_many in ("1", *(creature.how_many for creature in printed)):
        found.unread.append(
            f"{how_many} {mention.words}"
        )  # it may be one of those, by another name
    elif len(name) <= limits.NAME:
        found.groups.append(Group(Creature(name, how_many, is_short=True), True, like))
