"""What stands before the first label: the name, and how many there are."""

import re

from rules import limits
from rules.parsing import plurals, text
from rules.refusal import Refusal
from saves.library.statblocks import splitting
from saves.library.statblocks.cleaning import Line
from saves.library.statblocks.creature import Creature

CLASS_CODE = re.compile(r"(MU|[FCTMPRIAD]) ?(\d{1,2})(?:/(MU|[FCTMPRIAD]) ?(\d{1,2}))?")
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_NUMBER = rf"\d{{1,4}}|{'|'.join(COUNTS)}"
_COUNT = re.compile(
    r"^(\d{1,4}) (?:[x×] )?(?=\D)|(?<=\()[x×]?(\d{1,4})(?:, ?|(?=\)))|\[(\d{1,4})\]"
    r"|(?: ?[x×]|,) ?(\d{1,4})\b(?! ?(?:HD|hp|ft|-|'))"
)
_IN_A_SENTENCE = re.compile(rf"(?:^|.*\. )[^()]*[a-z] ((?:{_NUMBER}|an?) [a-z][a-z -]*)$")
_WITH_A_LEVEL = re.compile(r"(?P<name>.+), (?P<level>\d{1,2})[a-z]{1,2}[- ]level (?P<what>.+)")
_SEVERAL_SORTS = re.compile(r"\((\d{1,3} [a-z ]+(?:(?:,| and|, and) \d{1,3} [a-z ]+)+)\)")


def name_line(lines: list[Line], creature: Creature) -> str:
    """Of the lines before the labels, the one that names it. The rest are its size, or text."""
    filled = [line for line in lines if line.text]
    if len(filled) > 2 and filled[-1].text.count("(") < filled[-1].text.count(")"):  # wrapped
        filled[-2:] = [Line(f"{filled[-2].text} {filled[-1].text}")]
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


def read(head: str, creature: Creature) -> int:
    """Give the creature its name. Returns how many there are, or 0 if it does not say."""
    head = head.rstrip(" :([—|,-.").lstrip(" :—|,-.")
    head = re.sub(r"\[(\D[^\]]*)\]", lambda aside: f"({aside[1].lower()})", head)
    if person := _WITH_A_LEVEL.fullmatch(head):
        head = person["name"]
        _give_class(creature, person["level"], person["what"])
    if sentence := _IN_A_SENTENCE.fullmatch(head):
        head = re.sub(r"^an? ", "", sentence[1])
    first, _, rest = head.partition(" ")
    if first.casefold() in COUNTS and plurals.one_of(rest) != rest:
        head = f"{COUNTS[first.casefold()]} {rest}"
    if re.search(r"(?:^|\()\d+[-d]\d+(?:\)| (?!HD|Hit|head))", f"{head} "):
        raise Refusal(
            f"{text.brief(head)} does not say how many.", "Put a number in place of the range."
        )
    head, many = _without_count(head, creature)
    for bracket in re.findall(r"\(([^)]+)\)", head):
        is_part_of_name = not many and not CLASS_CODE.fullmatch(bracket) and bracket[0].isupper()
        if not is_part_of_name:
            creature.entries.insert(0, bracket)
            head = head.replace(f"({bracket})", " ")
    name = text.tidy(re.sub(r"\(\)|\*", " ", head)).strip(" :,-")
    if not name:
        raise Refusal(
            "That stat block has no name.", "Type one before it, as in Orcs (6): AC 6; ..."
        )
    if re.search("[:;]", name) or len(name) > limits.NAME:
        raise Refusal(
            f"{text.brief(name)} is not a name.", "Put the name alone before the figures."
        )
    creature.name = text.name(name)
    return many


def _give_class(creature: Creature, level: str, what: str) -> None:
    """From a head such as `Zed, 2nd-level elven thief`."""
    creature.entries.append(f"level {level} {what}")
    creature.give("level", level)
    creature.give("class", what.split()[-1].casefold())


def _without_count(head: str, creature: Creature) -> tuple[str, int]:
    if sorts := _SEVERAL_SORTS.search(head):
        creature.entries.insert(0, sorts[1])
        return head.replace(sorts[0], " "), sum(map(int, re.findall(r"\d+", sorts[1])))
    count = _COUNT.search(head)
    if not count:
        return head, 0
    return _COUNT.sub("", head, count=1), int(next(filter(None, count.groups())))
