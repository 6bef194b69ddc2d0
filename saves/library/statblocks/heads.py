"""What stands before the first label: the name, and how many there are."""

import re

from rules import limits
from rules.parsing import plurals, text
from rules.refusal import Refusal
from saves.library.statblocks import amounts, printed_classes, splitting
from saves.library.statblocks.amounts import HOW_MANY
from saves.library.statblocks.cleaning import Line
from saves.library.statblocks.creature import Creature

_COUNT = re.compile(
    rf"^(?!an? )({HOW_MANY}) (?:[x×] )?(?!HD|Hit|head)(?=\D)"
    rf"|(?<=\()[x×]?(?!an?\b)({HOW_MANY})(?:, ?|(?=\)))|\[(\d{{1,4}})\]"
    r"|(?: ?(?<![a-z])[x×]|,) ?(\d{1,4})\b(?! ?(?:HD|hp|ft|-|'))",
    re.I,
)
_IN_A_SENTENCE = re.compile(rf"((?:^|.*\. )[^()]*[a-z]) ({HOW_MANY} [a-z][a-z -]*)$")
_SEVERAL_SORTS = re.compile(r"\((\d{1,3} [a-z ]+(?:(?:,| and|, and) \d{1,3} [a-z ]+)+)\)")
_PAGE = re.compile(r"(?i:pp?g?\.?|page|MM|[A-Z]{2,4},? p\.?) ?\d+")


def name_line(lines: list[Line], creature: Creature) -> str:
    """Of the lines before the labels, the one that names it. The rest are its size, or text."""
    filled = [line for line in lines if line.text]
    if len(filled) > 2 and filled[-1].text.count("(") < filled[-1].text.count(")"):  # wrapped
        filled[-2:] = [Line(f"{filled[-2].text} {filled[-1].text}")]
    if len(filled) > 1 and printed_classes.read(filled[-1].text, creature):
        filled.pop()
    if len(filled) > 1 and (size := splitting.SIZE_LINE.match(filled[-1].text)):
        creature.give("size", size[1].casefold())
        creature.entries.append(filled.pop().text)
        return filled[-1].text
    headings = [line for line in filled if line.is_heading]
    name_like = [line for line in filled if splitting.is_name_like(line.text)]
    if len(filled) == len(name_like) == 2 and " of " in filled[1].text:  # a name, then a title
        name_like.pop()
    if not (chosen := headings[-1:] or name_like[-1:]):
        return " ".join(line.text for line in filled)
    if description := " ".join(line.text for line in filled[filled.index(chosen[0]) + 1 :]):
        creature.entries.append(description)
    return chosen[0].text


def read(head: str, creature: Creature) -> list[str]:
    """Give the creature its name and number. Returns whatever else the head says of it."""
    head = head.rstrip(" :([—|,-.;").lstrip(" :—|,-.")
    head = re.sub(r"\[(\D[^\]]*)\]", lambda aside: f"({aside[1].lower()})", head)
    asides = []
    if sentence := _IN_A_SENTENCE.fullmatch(head):
        creature.unread.append(sentence[1])
        head = re.sub(r"^an? ", "", sentence[2])
    head = _without_count(_without_class(head, creature), creature)
    for bracket in re.findall(r"\(([^)]+)\)", head):
        is_known = _PAGE.fullmatch(bracket) or printed_classes.read(bracket, creature)
        if is_known or creature.is_counted or not bracket[0].isupper():
            asides += [] if is_known else [bracket]
            head = head.replace(f"({bracket})", " ")
    name = text.tidy(re.sub(r"\( *\)|\*", " ", head)).strip(" :,-")
    if printed_classes.read(name, creature):  # 6 Human Fighter 1
        name = name.rstrip("0123456789/ ") if " " in name else name
    if not name:
        raise Refusal(
            "That stat block has no name.", "Type one before it, as in Orcs (6): AC 6; ..."
        )
    if re.search("[:;]", name) or len(name) > limits.NAME:
        raise Refusal(
            f"{text.brief(name)} is not a name.", "Put the name alone before the figures."
        )
    creature.name = text.name(name)
    return asides


def _without_class(head: str, creature: Creature) -> str:
    """Of `Zed, 2nd-level elven thief` or `Zed: Thief 6`."""
    for separator in re.finditer(r"[,:] | [-—] ", head):
        if printed_classes.read(head[separator.end() :], creature):
            return head[: separator.start()]
    name, _, rest = head.partition(", ")
    if rest and re.search(r" \d\d?$", name) and printed_classes.read(name, creature):
        creature.unread.append(rest)  # Human Cleric 3, wearing plate
        return name.rstrip("0123456789/ ")
    return head


def _without_count(head: str, creature: Creature) -> str:
    if sorts := _SEVERAL_SORTS.search(head):
        creature.entries.insert(0, sorts[1])
        creature.how_many = str(sum(map(int, re.findall(r"\d+", sorts[1]))))
        return head.replace(sorts[0], " ")
    count = _COUNT.search(head)
    if not count:
        return re.sub(r"^An? (?=\w)", "", head)
    printed, rest = next(filter(None, count.groups())), _COUNT.sub("", head, count=1)
    noun = rest.partition(" (")[0]
    if printed[0].isalpha() and count[1] and plurals.one_of(noun) == noun and printed != "one":
        return head  # Two Tusk
    many = amounts.number(printed)
    creature.how_many = amounts.as_dice(printed) if many is None else str(many)
    return rest
