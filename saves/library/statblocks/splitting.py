"""Where one monster ends and the next begins."""

import re

from rules import limits
from rules.model.creature import SIZES
from saves.library.statblocks import labels
from saves.library.statblocks.cleaning import Line

# Small fiend, chaotic evil
SIZE_LINE = re.compile(rf"(?-i:(?=[A-Z]))({'|'.join(SIZES)})(?: or \w+)? [a-z](?!.*\.$)", re.I)
_RUN_ON = re.compile(r"(?<=[.)]) (?=[A-Z\d][^;:,|().]{1,60}(?:\([^()]*\))? ?[:(] ?A?AC\b)")
_ONCE_A_BLOCK = ("ac", "hd")


def blocks_of(lines: list[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = [[]]
    seen: set[str] = set()  # the labels of the block so far
    for line in (each._replace(text=part) for each in lines for part in _run_together(each.text)):
        opening = labels.opening(line.text) if line.text else None
        if "ac" in seen and not opening and is_whole_head(line.text) and _stands_alone(line, seen):
            blocks.append([])
            seen = set()
        elif "ac" in seen and opening and _mark(opening) in seen:
            head = _take_head(blocks[-1])
            if head or (opening.kind == "ac" and len(opening.word) > len("AAC")):
                blocks.append(head)
                seen = set()
        blocks[-1].append(line)
        if opening:
            seen.add(_mark(opening))
        if labels.ARMOUR.search(f"{line.text} 0"):
            seen.add("ac")
        if line.text.casefold() in ("traits", "actions"):
            seen.add("actions")
        if re.search(r"\bHD ?\d", line.text):
            seen.add("hd")
        seen.discard("")
    for block in blocks[:-1]:
        while block and (block[-1].is_heading or not block[-1].text):  # that of the next chapter
            block.pop()
    return blocks


def _run_together(line: str) -> list[str]:
    """Several monsters may share a line."""
    parts = _RUN_ON.split(line)
    if len(parts) > 1 and re.fullmatch(r"\([^()]*\)", parts[0]):  # (2 big, 4 small) Wolves: ...
        parts[:2] = [" ".join(parts[:2])]
    return parts


def _mark(label: labels.Label) -> str:
    """What shows that a label has come round again; nothing for one that may come twice."""
    if labels.SETTING.fullmatch(label.word):
        return label.word.casefold()
    return label.kind if label.kind in (*_ONCE_A_BLOCK, "size") else ""


def is_whole_head(line: str) -> bool:
    """A name with its AC on the same line, and not the wrapped end of the monster before."""
    if not labels.has_name_and_armour(line):
        return False
    if re.search(r"\b(?:has|have|is|with|an?|its) \(?AC\b", line):  # the bag has AC 15
        return False
    found = labels.every(f"{line} 0")
    is_sentence = ". " in line[: found[0].start] if found else True
    return not is_sentence and (len(found) > 1 or bool(re.search(r"[:(] ?A?AC", line)))


def _stands_alone(line: Line, seen: set[str]) -> bool:
    """Among a 5e creature's actions, an AC is that of a web or a tentacle, unless HD follow."""
    return "actions" not in seen or bool(re.search(r"\bHD\b", line.text))


def _take_head(block: list[Line]) -> list[Line]:
    """Take off a block the lines at its end that name the next monster."""
    end = len(block)
    while end and _may_come_before_armour(block[end - 1].text):  # in a dialect unlike the last
        end -= 1
    first = end
    while first and not (block[first - 1].text and labels.opening(block[first - 1].text)):
        first -= 1
    places = [place for place in range(first, end) if block[place].text]
    if len(places) > 1 and SIZE_LINE.match(block[places[-1]].text):
        candidates = places[-2:-1]
    else:
        candidates = [place for place in places if block[place].is_heading]
        candidates = candidates or [place for place in places if is_name_like(block[place].text)]
    if not candidates:
        return []
    head = block[candidates[-1] :]
    del block[candidates[-1] :]
    return head


def _may_come_before_armour(line: str) -> bool:
    opening = labels.opening(line) if line else None
    kinds = ("text", "code", "alignment", "size", "move", "hd", "init")
    return opening is not None and opening.kind in kinds


def is_name_like(line: str) -> bool:
    is_part_of_a_sentence = line.endswith((".", ";", ",")) or line[0].islower()
    is_half_a_bracket = line.count("(") < line.count(")")
    return len(line) <= limits.NAME and not (is_part_of_a_sentence or is_half_a_bracket)
