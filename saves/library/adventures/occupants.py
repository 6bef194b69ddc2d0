"""Who is in a room. A false foe is worse than a missed one, so what is in doubt is only shown."""

import re
from typing import NamedTuple

from rules import limits
from rules.parsing import plurals
from saves.library.adventures.cast import LIFELESS, Cast, is_alive
from saves.library.adventures.passage import Passage
from saves.library.records import LibraryRecord, name_key
from saves.library.statblocks import mentions
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.mentions import Mention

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
    rf"|,? (?:(?:l(?:ie|ay|ying)s?|is|are|all|both|long|now) )*(?:{LIFELESS})\b"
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
_BETWEEN_ITEMS = (", ", " and ", ", and ", " or ")
_NEAR = 200  # characters on each side of a name, that may say whether it is there


class Group(NamedTuple):
    creature: Creature  # a short one leans on the monster of its name
    is_assumed: bool = False  # it is taken from the prose
    like: LibraryRecord | None = None  # whose figures it has, if not those of its name


class Occupants(NamedTuple):
    groups: list[Group]
    unread: list[str]  # what looks like a creature, and is not taken


def of(room: Passage, cast: Cast) -> Occupants:
    return _Reading(room, cast).occupants()


class _Reading:
    def __init__(self, room: Passage, cast: Cast) -> None:
        self._room, self._cast = room, cast
        self._groups: list[Group] = []
        self._unread: list[str] = []
        self._printed: list[Creature] = []  # those of the groups that have a stat line

    def occupants(self) -> Occupants:
        for block in self._room.blocks:
            name = block.creature.name
            if _WANDERS.search(f"{block.lead_in} {name}"):
                self._unread.append(f"{name} (wandering)")
            elif not is_alive(block):
                self._unread.append(f"{name} (taken for a thing)")
            else:
                self._groups.append(Group(block.creature))
                self._printed.append(block.creature)
        for place, sentence in enumerate(self._room.sentences):
            self._read_sentence(place, sentence)
        taken = {word for group in self._groups for word in name_key(group.creature.name)}
        others = (
            e for e in self._unread if not taken.issuperset(name_key(e.lstrip("0123456789+ ")))
        )
        return Occupants(self._groups, list(dict.fromkeys([*self._room.problems, *others])))

    def _read_sentence(self, place: int, sentence: str) -> None:
        counted = list(mentions.counted_in(sentence, self._cast.knows))
        absent_until = 0  # where the last one that is not there ends
        for mention in counted:
            after, like = sentence[mention.end : mention.end + _NEAR], None
            if elsewhere := _AS_ELSEWHERE.match(after):
                name, key = mention.name or mention.words, elsewhere["key"] or ""
                like = self._cast.as_above(name, self._room, place, key)
            between = sentence[absent_until : mention.start] if absent_until else ""
            if not (mention.name or like):
                if _SHOWS_A_CREATURE.match(after) and mention.how_many != "1":
                    self._unread.append(f"{mention.how_many} {mention.words}")
            elif between in _BETWEEN_ITEMS or self._is_absent(sentence, mention, bool(like)):
                absent_until = mention.end
                self._unread.append(f"{mention.how_many} {mention.words}")
            else:
                self._take(mention, like)
        covered = {at for each in counted if each.name for at in range(each.start, each.end)}
        for mention in self._cast.named_in(sentence):
            if mention.start not in covered and sentence[mention.end : mention.end + 1] != "-":
                self._read_bare_name(sentence, mention)

    def _read_bare_name(self, sentence: str, mention: Mention) -> None:
        is_one = not mentions.is_plural(mention.name.split()[-1])
        is_one = is_one and not sentence[: mention.start].endswith(" of ")  # the magic of Vorn
        is_meant = mention.how_many or (is_one and self._cast.home_of(mention.name) is self._room)
        if is_meant and not self._is_absent(sentence, mention, is_referred=False):
            self._take(mention, None)
        else:
            self._unread.append(mention.name.casefold())

    def _is_absent(self, sentence: str, mention: Mention, is_referred: bool) -> bool:
        """`is_referred` if another room is named only for its figures."""
        before = sentence[max(0, mention.start - _NEAR) : mention.start]
        after = sentence[mention.end : mention.end + _NEAR]
        another = None if is_referred else _IN_ANOTHER_ROOM.match(after)
        return bool(
            re.search(rf"(?i)\b(?:{LIFELESS})\b", mention.words)
            or _NOT_THERE_BEFORE.search(before)
            or _NOT_THERE_AFTER.match(after)
            or _ALL_PICTURED.search(before)
            or _ALL_LIFELESS.search(before + after)
            or _WANDERS.search(f"{before}{mention.words}{after}")
            or (another and another["key"].casefold() not in self._room.keys)
            or (
                mention.how_many == "1"
                and self._cast.is_another_rooms_own(mention.name, self._room)
            )
        )

    def _take(self, mention: Mention, like: LibraryRecord | None) -> None:
        """Unless the room has that group already."""
        name, how_many = plurals.one_of(mention.name or mention.words), mention.how_many
        keys = [name_key(group.creature.name) for group in self._groups]
        if name_key(name) in keys:
            place = keys.index(name_key(name))
            group = self._groups[place]
            if not group.creature.is_counted and how_many:
                self._groups[place] = group._replace(creature=group.creature.numbering(how_many))
            elif group.is_assumed and how_many not in ("", "1", group.creature.how_many):
                self._unread.append(f"{how_many} more of them: {mention.words}")
        elif not like and self._may_be_printed(name, how_many):
            self._unread.append(f"{how_many} {mention.words}")
        elif len(name) <= limits.NAME:
            self._groups.append(Group(Creature(name, how_many, is_short=True), True, like))

    def _may_be_printed(self, name: str, how_many: str) -> bool:
        """Three orcs may be a chief and two orc guards, and ten thieves may be ten guards."""
        words = set(name_key(name))
        called = ((each, f"{each.name} {each.fields.get('class', '')}") for each in self._printed)
        if alike := [each.count for each, known_as in called if words & set(name_key(known_as))]:
            return not (how_many.isdecimal() and int(how_many) > sum(alike))
        if how_many == "1" and self._printed:
            return self._cast.at_hand(name, self._room) is None
        return any(how_many == each.how_many != "" for each in self._printed)
