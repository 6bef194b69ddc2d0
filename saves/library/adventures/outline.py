"""Which of an adventure's keyed lines begin rooms, and where each room ends.

Keys of one style that count upwards are a run. A run is of rooms unless its heading or its lead-in
says otherwise, or it is a list within a room, or its style is not that of the rooms.
"""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from rules import limits
from rules.refusal import Refusal
from saves.library.adventures import keys
from saves.library.adventures.keys import Keyed
from saves.library.adventures.pages import Source
from saves.library.statblocks import cleaning, labels

_NOT_ROOMS = re.compile(
    r"(?i)\b(?:rumou?rs?|wander\w+|random\w*|tables?|traps|hooks?|legends|contents|map description"
    r"|steps|instructions|clues|events|timeline|roll\w*|\d?d\d+|spells|items|gossip|hearsay)\b"
)
_WIDEST_GAP = 20  # between one key and the next
_OPEN_RUNS = 4  # of one style, that a key may yet go on with
_LONGEST_LEAD_IN = 12  # lines
_FARTHEST_HEADING = 40  # lines
_OWN_LABEL = re.compile(r"([A-Z][A-Z' /-]{3,40}): ")


class Part(NamedTuple):
    """A room, or the text between rooms."""

    lines: list[Source]
    section: str  # the level or the lair that it is in
    key: str = ""
    title: str = ""
    is_room: bool = False
    last_key: str = ""


@dataclass
class _Run:
    members: list[Keyed] = field(default_factory=list)

    @property
    def first(self) -> Keyed:
        return self.members[0]

    @property
    def last(self) -> Keyed:
        return self.members[-1]

    @property
    def style(self) -> str:
        return Counter(each.style for each in self.members).most_common(1)[0][0]

    @property
    def weight(self) -> int:
        return self.first._replace(style=self.style).weight

    @property
    def is_tight(self) -> bool:
        """Whether it is a list with one line to each item."""
        places = [each.place for each in self.members[:3]]
        return len(places) > 1 and all(later == one + 1 for one, later in pairwise(places))


def parts_of(lines: list[Source]) -> list[Part]:
    """All of the text, in order."""
    keyed = list(filter(None, (keys.read(place, line) for place, line in enumerate(lines))))
    if len(keyed) > 3 * limits.ROOMS:
        raise Refusal(f"it has {len(keyed):,} keyed lines; the limit is {limits.ROOMS:,} rooms.")
    runs = _runs(keyed)
    others = [run for run in runs if _is_something_else(run, lines)]
    of_rooms, of_sections = _sort_out(
        [run for run in runs if not any(run is each for each in others)]
    )
    rooms = {each.place: each for run in of_rooms for each in run.members}
    if len(rooms) > limits.ROOMS:
        raise Refusal(f"it has {len(rooms):,} rooms; the limit is {limits.ROOMS:,}.")
    sections = {each.place for run in of_sections for each in run.members}
    ends = {_end_of_last(run, lines) for run in of_rooms}
    return _with_unkeyed_rooms(_cut(lines, rooms, sections, ends))


# Runs


def _runs(keyed: list[Keyed]) -> list[_Run]:
    runs: list[_Run] = []
    open_runs: dict[tuple[object, ...], list[_Run]] = {}
    for each in keyed:
        is_marked_up = each.style in ("heading", "named", "bold")
        kin = open_runs.setdefault((each.style * is_marked_up, each.level, each.order[0]), [])
        fitting = [run for run in kin if _gap(run.last, each) is not None]
        # A tight list has ended once a line has come between.
        fitting.sort(
            key=lambda run: (run.is_tight and each.place > run.last.place + 1, _gap(run.last, each))
        )
        if fitting:
            fitting[0].members.append(each)
        else:
            runs.append(_Run([each]))
            kin[:] = [runs[-1], *kin][:_OPEN_RUNS]
    return runs


def _gap(one: Keyed, later: Keyed) -> int | None:
    """How many keys are left out between them; None if `later` cannot follow."""
    number = int(re.sub(r"\D", "", one.last_key)) if one.last_key else one.order[1]
    gap = later.order[1] - number
    if later.order[0] != one.order[0] or later.order <= one.order or gap > _WIDEST_GAP:
        return None
    return max(0, gap - 1)


def _is_something_else(run: _Run, lines: list[Source]) -> bool:
    """By its lead-in, or else by the heading over it."""
    before = lines[max(0, run.first.place - _FARTHEST_HEADING) : run.first.place]
    for distance, line in enumerate(line for line in reversed(before) if line.text.strip()):
        if not line.level and distance > _LONGEST_LEAD_IN:
            continue
        words = cleaning.without_markup(line.text).lstrip("#> ")
        if line.level and (run.style != "heading" or line.level < run.first.level):
            return bool(_NOT_ROOMS.search(words)) and (
                run.weight < keys.SURE or len(words.split()) < 5
            )
        if keys.read(0, line) or run.weight >= keys.SURE:
            continue
        label = _OWN_LABEL.match(f"{words} ")
        is_a_lead_in = not distance and (words.endswith(":") or len(words.split()) < 5)
        if label or is_a_lead_in:
            return bool(_NOT_ROOMS.search(label[1] if label else words[-80:]))
    return False


def _sort_out(runs: list[_Run]) -> tuple[list[_Run], list[_Run]]:
    """The runs of rooms, and those of the sections that hold them."""
    scores: Counter[str] = Counter()
    for run in runs:
        if len(run.members) > 1 or run.weight >= keys.SURE:
            scores[run.style] += len(run.members) * run.weight
    if not scores:
        return [], []
    ((usual, _),) = scores.most_common(1)
    likely = [run for run in runs if _is_likely(run, usual)]
    rooms, sections = [], []
    for run, inner in zip(likely, _inner_runs(likely), strict=True):
        holds_rooms = [each for each in inner if each.style == usual or each.weight >= run.weight]
        if sum(len(each.members) for each in holds_rooms) > len(run.members):
            sections.append(run)
        else:
            rooms.append(run)
    listed = {id(each) for inner in _inner_runs(rooms) for each in inner if each.weight < keys.SURE}
    rooms = [run for run in rooms if id(run) not in listed]
    return rooms + _gap_fillers(
        rooms, [run for run in runs if not _is_likely(run, usual)]
    ), sections


def _is_likely(run: _Run, usual: str) -> bool:
    if run.style == usual:
        return len(run.members) > 1 or run.weight >= keys.SURE
    return run.weight >= keys.SURE and len(run.members) > 1


def _inner_runs(runs: list[_Run]) -> list[list[_Run]]:
    """For each, those that begin between two of its keys, and do not go on with its numbers."""
    starts = [run.first.place for run in runs]
    found = []
    for run in runs:
        between = runs[
            bisect_left(starts, run.first.place + 1) : bisect_left(starts, run.last.place)
        ]
        is_of_another_sort = [
            each
            for each in between
            if each.first.level != run.first.level
            or each.style != run.style
            or each.first.is_lettered != run.first.is_lettered
            or each.last.place < run.last.place
        ]
        found.append(is_of_another_sort)
    return found


def _gap_fillers(rooms: list[_Run], others: list[_Run]) -> list[_Run]:
    """Keys of another style that stand just where the rooms leave their numbers out."""
    in_order = sorted((each for run in rooms for each in run.members), key=lambda each: each.place)
    places = [each.place for each in in_order]
    fillers: list[_Run] = []
    for run in others:
        for each in run.members:
            after = bisect_left(places, each.place)
            earlier = fillers[-1].last if fillers else None
            if not (
                earlier
                and after
                and earlier.place > places[after - 1]
                and earlier.place < each.place
            ):
                earlier = in_order[after - 1] if after else None
            follows = (
                earlier is not None
                and _gap(earlier, each) == 0
                and earlier.order[1] < each.order[1]
            )
            later = in_order[after] if after < len(in_order) else None
            is_missing = (
                later is None or later.order[0] != each.order[0] or later.order[1] > each.order[1]
            )
            is_of_a_list = run.first.order[1] == 1
            if follows and is_missing and not is_of_a_list:
                fillers.append(_Run([each]))
    return fillers


# Where each ends


def _end_of_last(run: _Run, lines: list[Source]) -> int:
    """Where the others are a paragraph each, so is the last. -1 if they are not."""
    spans = [lines[one.place : later.place] for one, later in pairwise(run.members)]
    has_more = (
        len(re.split(r"\n\s*\n", "\n".join(line.text for line in span).strip())) > 1
        for span in spans
    )
    if len(spans) < 2 or any(has_more) or run.style == "heading":
        return -1
    blanks = (place for place in range(run.last.place, len(lines)) if not lines[place].text.strip())
    return next(blanks, -1)


def _cut(
    lines: list[Source], rooms: dict[int, Keyed], sections: set[int], ends: set[int]
) -> list[Part]:
    parts, section, section_level, room_level = [Part([], "")], "", 0, 0
    for place, line in enumerate(lines):
        if room := rooms.get(place):
            room_level = room.level if room.style == "heading" else 0
            first = [] if room_level else [Source(room.rest)]
            parts.append(Part(first, section, room.key, room.title, True, room.last_key))
            continue
        is_within = parts[-1].is_room and (
            line.level > (room_level or section_level or 6) or _names_a_block(lines, place)
        )
        if place in sections or (line.level and not is_within) or _is_a_title(line):
            title = cleaning.without_markup(line.text).strip("# ")
            if line.level and line.level == room_level:
                parts.append(Part([line], section, title=title))
                continue
            section, section_level, room_level = title, line.level, 0
            parts.append(Part([], section))
        elif place in ends:
            parts.append(Part([], section))
        parts[-1].lines.append(line)
    return parts


def _names_a_block(lines: list[Source], place: int) -> bool:
    """Whether this is a heading with a creature's figures right under it."""
    following = [line for line in lines[place + 1 : place + 8] if line.text.strip(" >_-")][:2]
    plain = (cleaning.plain(line.text) for line in following if not line.level)
    return bool(lines[place].level > 2 and any(labels.opening(words) for words in plain if words))


def _is_a_title(line: Source) -> bool:
    """A line in capitals, in a text that has no headings."""
    words = line.text.strip("*_ ")
    is_in_capitals = words.isupper() and len(re.findall(r"[A-Z]{4,}", words)) > 1
    return is_in_capitals and not re.search(r"[:;,]|\d\)|\.$", words) and not labels.every(words)


def _with_unkeyed_rooms(parts: list[Part]) -> list[Part]:
    """A heading among the rooms' own is a room. So is a `TITLE:` like theirs, if it has figures."""
    places = [place for place, part in enumerate(parts) if part.is_room]
    titles = [parts[place].title for place in places]
    has_capitals = 2 * sum(map(str.isupper, titles)) > len(titles)
    found = []
    for place, part in enumerate(parts):
        is_followed = place + 1 < len(parts) and parts[place + 1].is_room
        if part.title and not part.is_room and is_followed:
            found.append(part._replace(lines=part.lines[1:], is_room=True))
        elif has_capitals and places[0] <= place <= places[-1]:
            found += _split_at_labels(part)
        else:
            found.append(part)
    return found


def _is_a_label(line: str, beginning: str) -> bool:
    opening = labels.opening(line)
    return opening is not None and opening.end >= len(beginning.strip())


def _split_at_labels(part: Part) -> list[Part]:
    starts = [
        (place, label[1])
        for place, line in enumerate(part.lines)
        if (label := _OWN_LABEL.match(line.text))
        and (place or not part.is_room)
        and not (_is_a_label(line.text, label[0]) or labels.has_name_and_armour(line.text))
    ]
    found = [part._replace(lines=part.lines[: starts[0][0]] if starts else part.lines)]
    for (start, title), (end, _) in pairwise([*starts, (len(part.lines), "")]):
        own = part.lines[start:end]
        if any(labels.ARMOUR.search(line.text) for line in own) and not _NOT_ROOMS.search(title):
            found.append(Part(own, part.section, title=title, is_room=True))
        else:
            found[-1].lines.extend(own)
    return found
