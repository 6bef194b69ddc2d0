"""Finding the stat blocks in running text: on lines of their own, or within a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules import limits
from rules.parsing.text import tidy
from rules.tables import weapons
from saves.library.statblocks import labels, mentions, modern, splitting
from saves.library.statblocks.cleaning import Line
from saves.library.statblocks.mentions import Knows

_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bv)(?<!\bp)(?<!\bft)(?<!\b[Nn]o)[.!?][)\"”]? (?=[^a-z])")
_FIRST_KINDS = ("ac", "hd", "hp", "move", "alignment", "size", "thac0", "init")
_TITLED = re.compile(r"[A-Z][\w' -]{2,40}(?: \([^()]{1,30}\))?[:.] ")
_BYNAME = r"[A-Z][\w'’-]*(?: [A-Z][\w'’-]*)? (?:the|of|of the)(?: [A-Z][\w'’-]*){1,3}"
_WITH_A_BYNAME = re.compile(
    rf"(?!(?:In|On|At|By|Near|Under|Behind|Inside|Beside|One|Here) ){_BYNAME}"
)
_SHORTEST_WRAPPED = 30  # characters in a line that was wrapped
_CARRIES = ("with", "wielding", "wearing", "carrying")
_LONGEST_HEAD = 7  # words
_MODERN_HEADER = 16  # lines


class Found(NamedTuple):
    lines: list[Line]  # as if pasted
    lead_in: str  # the words before it, which may say that it is not there to be met
    after: int  # how many sentences of the prose come before it


class Text(NamedTuple):
    blocks: list[Found]
    sentences: list[str]  # all the rest


def unwrapped(lines: list[Line]) -> list[Line]:
    """With each line that was only wrapped put back on the one before."""
    found: list[list[Line]] = []
    for line in lines:
        if found and _goes_on(found[-1][-1], line):
            found[-1].append(line)
        else:
            found.append([line])
    return [each[0]._replace(text=" ".join(line.text for line in each)) for each in found]


def _goes_on(before: Line, line: Line) -> bool:
    if not (before.text and line.text) or before.is_heading or line.is_heading or line.is_an_item:
        return False
    if before.text.endswith((",", ";", "(", "/", "-", "+")) or line.text[0].islower():
        return True
    if before.text.endswith((".", "!", "?", ":")) or labels.opening(line.text):
        return False
    if splitting.is_whole_head(line.text) and line.text[0] != "(":
        return False
    is_figures = re.fullmatch(r"[\d ]+", line.text) and before.text[-1].isdecimal()
    is_mid_sentence = before.text[-1].isalpha() and not re.search(r"\b[A-Z]\w*$", before.text)
    is_long = len(before.text) >= _SHORTEST_WRAPPED
    return bool(
        is_figures
        or line.text[0] == "("
        or (is_long and (is_mid_sentence or line.text[0].isdecimal()))
    )


def read(lines: list[Line], knows: Knows) -> Text:
    """Of lines that are unwrapped."""
    text, place = Text([], []), 0
    prose_from = 0  # lines before this one belong to a block
    while place < len(lines):
        line = lines[place]
        opening = labels.opening(line.text) if line.text else None
        head = _head_lines(lines[max(prose_from, place - 6) : place]) if opening else []
        end = place + 1
        if head and _has_armour_soon(lines, place):
            end = prose_from = _end_of_block(lines, place)
            del text.sentences[len(text.sentences) - _sentences_in(head) :]
            lead_in = " ".join(text.sentences[-1:])
            text.blocks.append(Found([*head, *lines[place:end]], lead_in, len(text.sentences)))
        elif line.text and _read_line(line.text, text, knows):
            end = prose_from = _end_of_block(lines, place)
            text.blocks[-1].lines.extend(lines[place + 1 : end])
        place = end
    return text


def _sentences_in(lines: list[Line]) -> int:
    return sum(len(_sentences(line.text)) for line in lines if line.text)


def _sentences(line: str) -> list[str]:
    ends = [found.end() for found in _SENTENCE_END.finditer(line)]
    pieces = (line[start:end] for start, end in zip([0, *ends], [*ends, len(line)], strict=True))
    return [piece.strip() for piece in pieces if piece.strip()]


# A block on lines of its own


def _head_lines(before: list[Line]) -> list[Line]:
    """The name, and any line of size or of description under it."""
    filled = [line for line in before if line.text][-3:]
    if len(filled) > 1 and splitting.SIZE_LINE.match(filled[-1].text):
        return filled[-2:]
    for place in reversed(range(len(filled))):
        line = filled[place]
        is_last = place == len(filled) - 1
        if line.is_heading or (
            is_last
            and splitting.is_name_like(line.text)
            and len(line.text.split()) <= _LONGEST_HEAD
        ):
            return filled[place:]
    return []


def _has_armour_soon(lines: list[Line], place: int) -> bool:
    for line in lines[place : place + _MODERN_HEADER]:
        if labels.ARMOUR.search(f"{line.text} 0"):
            return True
        if line.text and not labels.opening(line.text):
            return False
    return False


def _end_of_block(lines: list[Line], first: int) -> int:
    is_modern = modern.is_modern(lines[first : first + 2 * _MODERN_HEADER]) and bool(
        labels.opening(lines[first].text)
    )
    is_quoted, end, has_armour = (
        lines[first].is_quoted,
        first + 1,
        bool(labels.ARMOUR.search(lines[first].text)),
    )
    for place in range(first + 1, len(lines)):
        line, is_adjacent = lines[place], bool(lines[place - 1].text)
        if is_quoted and not line.is_quoted:
            break
        if not line.text:
            continue
        opening = labels.opening(line.text)
        if has_armour and (
            splitting.is_whole_head(line.text) or (opening and opening.kind == "ac")
        ):
            if not (is_modern and _TITLED.match(line.text)):
                break
        if is_modern:
            is_its_own = modern.is_part_of_a_block(line) or (is_quoted and not line.is_heading)
        else:
            is_its_own = _goes_on_with_old_block(lines[first], line, is_adjacent)
        if not is_its_own:
            break
        end, has_armour = place + 1, has_armour or bool(labels.ARMOUR.search(line.text))
    return end


def _goes_on_with_old_block(first: Line, line: Line, is_adjacent: bool) -> bool:
    """Whether this is another label of it, or a trait. After a blank line, `Treasure:` is not."""
    if line.is_heading:
        return False
    if opening := labels.opening(line.text):
        return is_adjacent or opening.kind not in ("text", "class", "damage", "level", "size")
    titled = _TITLED.match(line.text)
    is_set_under_it = first.is_quoted or (line.is_an_item and not first.is_an_item)
    is_a_label = titled and is_adjacent and ":" in titled[0] and not titled[0].isupper()
    return bool(titled and (is_set_under_it or (is_a_label and not line.is_an_item)))


# A stat line within a line


def _read_line(line: str, text: Text, knows: Knows) -> bool:
    """Returns whether it ends with a stat line, which the next lines may go on with."""
    rest = line
    while len(rest) <= limits.BLOCK and (start := _start_of_figures(rest)) is not None:
        *earlier, head = _sentences(f"{rest[:start]}\0")
        text.sentences.extend(earlier)
        head = head.removesuffix("\0")
        end = _end_of_figures(rest, start, is_in_brackets=head.count("(") > head.count(")"))
        lead_in, name = _named(head, " ".join(text.sentences[-1:]), knows)
        text.sentences.extend(filter(None, [lead_in.strip()]))
        found = Found(
            [Line(tidy(f"{name} {rest[start:end]}").replace("( ", "("))],
            lead_in,
            len(text.sentences),
        )
        text.blocks.append(found)
        rest = rest[end:].lstrip(" .,;")
        if not rest:
            return True
    text.sentences.extend(_sentences(rest))
    return False


def _start_of_figures(line: str) -> int | None:
    armour, short = labels.ARMOUR.search(line), labels.SHORT_LINE.search(line)
    if short and not (armour and armour.start() < short.end()):
        return short.start() + max(short[0].rfind("("), short[0].rfind(":")) + 1
    if not armour or not re.search(r"\d", line[armour.start() : armour.end() + 30]):
        return None
    sentence = len(line[: armour.start()]) - len(_sentences(f"{line[: armour.start()]}\0")[-1]) + 1
    for label in labels.every(f"{line[sentence : armour.start()]} "):
        if label.kind in _FIRST_KINDS:
            return sentence + label.start
    return armour.start()


def _end_of_figures(line: str, start: int, is_in_brackets: bool) -> int:
    if is_in_brackets:
        inside = labels.outside_brackets(line[start:], r"\0")[0]
        depth = 1
        for bracket in re.finditer(r"[()]", inside):
            depth += 1 if bracket[0] == "(" else -1
            if not depth:
                return start + bracket.end()
    for stop in _SENTENCE_END.finditer(line, start):
        is_inside = line.count("(", start, stop.start()) > line.count(")", start, stop.end())
        following = labels.opening(line[stop.end() : stop.end() + 60])
        if not is_inside and (following is None or following.kind == "ac"):
            return stop.end()
    return len(line)


def _named(head: str, sentence_before: str, knows: Knows) -> tuple[str, str]:
    """Of the words before the figures: those that are prose, and those that name the creature."""
    bare, aside, mark = _split_head(head)
    if not bare:  # An ogre guards it. AC 5 ...
        known = [each for each in mentions.counted_in(sentence_before, knows) if each.name]
        return "", f"{_as_a_head(known[-1])}:" if known else ""
    if _WITH_A_BYNAME.fullmatch(bare.partition(",")[0]):
        return "", head
    counted = [each for each in mentions.counted_in(bare, knows) if not _is_carried(bare, each)]
    words = bare.split()
    is_prose = len(words) > _LONGEST_HEAD or not mentions.SMALL_WORDS.isdisjoint(
        words[1:] if "," not in bare else bare.split(",")[0].split()[1:]
    )
    if not (
        is_prose
        or words[0].casefold() in mentions.SMALL_WORDS
        or (counted and counted[-1].start and "," not in bare)
    ):
        return "", head
    if re.search(r"\d, ", bare) and head.rstrip().endswith(":"):  # Human Cleric 3, with a mace:
        return "", head
    ending = [each for each in counted if each.end == len(bare)]
    proper = re.search(r"(?<=[a-z,] )(?:[A-Z][\w'’-]* ?)+$", bare)
    if proper and not ending:
        return bare[: proper.start()], f"{proper[0]}{aside}{mark}"
    if chosen := ending or [each for each in counted if each.name] or counted:
        return bare[: chosen[-1].start], f"{_as_a_head(chosen[-1])}{aside}{mark}"
    last_words = list(_back_to_a_small_word(words))
    return " ".join(
        words[: len(words) - len(last_words)]
    ), f"{' '.join(reversed(last_words))}{aside}{mark}"


def _split_head(head: str) -> tuple[str, str, str]:
    """The words; any brackets after them; and the mark before the figures."""
    found = re.fullmatch(r"(.*?)((?: ?\([^()]*\))*)([ :(\[—,;.-]*)", head, re.S)
    assert found
    return found[1].strip(" -—:"), found[2], found[3]


def _is_carried(sentence: str, mention: mentions.Mention) -> bool:
    before = sentence[: mention.start].split()[-1:]
    is_gear = mention.how_many == "1" or weapons.mentioned(mention.words)
    return bool(not mention.name and is_gear and before and before[0] in _CARRIES)


def _as_a_head(mention: mentions.Mention) -> str:
    return f"{mention.how_many} {mention.name or mention.words}"


def _back_to_a_small_word(words: list[str]) -> Iterator[str]:
    for word in reversed(words[-4:]):
        if word.casefold() in mentions.SMALL_WORDS:
            return
        yield word
