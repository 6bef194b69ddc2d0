"""An old-school block cut up: its head, the value of each label, and the clauses with no label."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.parsing import text
from rules.parsing.save_phrases import ABILITIES
from rules.refusal import Refusal
from saves.library.statblocks import heads, labels, leftovers, printed_classes
from saves.library.statblocks.amounts import COUNT_WORD, DICE
from saves.library.statblocks.cleaning import Line
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.labels import BREAK

_SCORE_NAMES = {"s": "str", "d": "dex", "dx": "dex", "c": "con", "co": "con", "cn": "con",
                "i": "int", "w": "wis", "ch": "cha"}  # fmt: skip
_SCORE = (
    r"\b(str|dex|con|int|wis|cha|dx|co|cn|ch|[sdciw]):? ?"
    r"(\d\d?(?:/\d\d| ?\(\d\d\))?(?!\d)|[-—])(?: ?\([+-]?\d\))?"
)
_ENDS_A_SCORE = rf"(?![-d]\d)(?:,? |(?=[;.){BREAK}]|$))"
_SCORES_IN_A_ROW = re.compile(rf"(?<![\w#])(?:{_SCORE}{_ENDS_A_SCORE}){{3,6}}", re.I)
_BETWEEN_CLAUSES = r"[;|]|(?<!\bvs)(?<!\bv)\. (?=[A-Z\d])"
_TITLED = re.compile(r"[A-Z][\w' -]{2,40}(?: \((?:Ex|Su|Sp)\))?: ")
_NOTHING = re.compile(r"nil|none|standard|n/a|[-—]|0%?", re.I)
# Of a value that is only kept as text, the part that belongs to its label.
_KEPT = {
    "alignment": r"(?:(?:[LNC][GNE]?|law\w*|chao\w+|neutral\w*|good|evil|any|none|nil|true|or"
    r"|usually|always|often|unaligned)\b[ /()]*)+",
    "code": r"(?:(?:[A-Z]{1,5}|(?i:none|nil|or|x)|[x×d]?\d[\dd+%-]*)(?![A-Za-z])[ ,/×+()]*)+",
    "text": r".*",
}


class Clause(NamedTuple):
    words: str
    kind: str = ""  # of the label that it is under, if that has powers
    after: str = ""  # the label whose figure it follows directly


@dataclass
class Labelled:
    head: str = ""
    printed: dict[str, tuple[str, str]] = field(default_factory=dict)  # label and value, by kind
    clauses: list[Clause] = field(default_factory=list)
    description: list[str] = field(default_factory=list)  # paragraphs of running text
    kept: list[str] = field(default_factory=list)  # what has no part in a fight, with its label

    def value(self, kind: str) -> str:
        return self.printed.get(kind, ("", ""))[1]

    def take(self, kind: str, pattern: str) -> re.Match[str] | None:
        """The figure that a value begins with. The rest of the value becomes a clause."""
        word, value = self.printed.get(kind, ("", ""))
        found = re.match(pattern, value, re.I) if value else None
        if found and re.match(r"\d[\d%]", value[found.end() - 1 :]):  # it is half a figure
            found = None
        if found:
            self.hand_on(word, value[found.end() :])
        elif value:
            self.clauses.append(Clause(f"{word} {value}", "unread"))
        return found

    def hand_on(self, word: str, rest: str) -> None:
        if leftovers.says_something(rest):
            is_apart = rest.lstrip().startswith(",")
            self.clauses.append(Clause(leftovers.trimmed(rest), after="" if is_apart else word))


def cut(lines: list[Line], creature: Creature) -> Labelled:
    places = [n for n, line in enumerate(lines) if labels.has_figures(line.text)]
    places += [n for n, line in enumerate(lines) if labels.SHORT_LINE.search(line.text)]
    if not places:
        raise Refusal(f"{text.brief(_joined(lines))} has no AC or HD; it is not a stat block.")
    if any(re.match(r"Init [-+]\d+[^;]*; Senses ", line.text) for line in lines):
        raise Refusal(
            "That is the layout of Pathfinder and late 3.5 books, which Segue does not read.",
            "Type its figures, as in add Vord hp=57 ac=21 hit=11 damage=1d8+5.",
        )
    first, found = places[0], Labelled()
    block = _without_scores(_in_usual_order(_joined(lines[first:])), found)
    every = labels.in_block(block)
    head = block[: every[0].start].strip(f" {BREAK}") if every else block
    if not head.strip("( "):
        head = heads.name_line(lines[:first], creature) + head
    elif first and lines[first - 1].text and not head[0].isupper():  # a wrapped sentence
        head = f"{lines[first - 1].text} {head}"
    for opens, closes in ("()", "[]"):
        if head.count(opens) > head.count(closes) and closes in block:
            block = ";".join(block.rsplit(closes, 1))
    found.head = head
    ends = [label.start for label in every[1:]] + [len(block)]
    for place, (label, end) in enumerate(zip(every, ends, strict=False)):
        neighbours = {each.kind for each in every[max(0, place - 1) : place + 2]}
        is_among_scores = not neighbours.isdisjoint(ABILITIES)
        _file(found, label, block[label.end : end], is_among_scores)
    return found


def _joined(lines: list[Line]) -> str:
    """One string. A line that begins with no label or title goes on with the value before it."""
    parts = []
    for line in lines:
        ends_a_value = not line.text or labels.opening(line.text) or _TITLED.match(line.text)
        parts += [BREAK if ends_a_value else " ", line.text]
    return re.sub(r"(?<=\d[-/]) (?=\d)", "", "".join(parts))


def _in_usual_order(block: str) -> str:
    """Some books put a figure before its label: `2 hp each`, `3HD`, `3 attacks: 1-3/1-3/1-6`."""
    found = labels.FIGURE_FIRST.search(block)
    if found and not _is_in_a_value(block, found):
        block = f"{block[: found.start()]}{found[2]} {found[1]}{block[found.end() :]}"
    attacks = rf"(?:(?<=[,;.] )|(?<=\())(\d\d?|{COUNT_WORD}) attacks?\b"
    block = re.sub(rf"{attacks}(?:: |(?: for|,) (?={DICE}))", r"#AT \1; Damage: ", block)
    block = re.sub(rf"{attacks}(?=[,;.)]|$)", r"#AT \1;", block)
    return printed_classes.WITH_ITS_LEVEL.sub(r"\1 \2", block)


def _is_in_a_value(block: str, figure: re.Match[str]) -> bool:
    """Whether these hit points or hit dice are part of something else, such as a damage."""
    every = [label for label in labels.every(block) if label.start != figure.start(2)]
    earlier = [label for label in every if label.start < figure.start()]
    if figure[2].casefold() in {label.kind for label in every}:
        return True
    if not earlier:
        return False
    since = block[earlier[-1].end : figure.start()]
    return not since.strip() or since.count("(") > since.count(")") or earlier[-1].kind == "special"


def _without_scores(block: str, found: Labelled) -> str:
    row = _SCORES_IN_A_ROW.search(block)
    if not row:
        return block
    pairs = re.findall(_SCORE, row[0], re.I)
    kinds = [_SCORE_NAMES.get(word.casefold(), word.casefold()) for word, _ in pairs]
    if len(set(kinds)) < len(kinds) or not {"str", "int"} & {*kinds}:
        return block
    for kind, (word, score) in zip(kinds, pairs, strict=True):
        found.printed[kind] = word, re.sub(r" ?\((\d\d)\)", r"/\1", score)
    return f"{block[: row.start()]};{block[row.end() :]}"


def _file(found: Labelled, label: labels.Label, following: str, is_among_scores: bool) -> None:
    own, *paragraphs = following.lstrip(f" {BREAK}").split(BREAK)
    value, *rest = (part.strip(" ,.:") for part in labels.outside_brackets(own, _BETWEEN_CLAUSES))
    value, kind = value.rstrip(" ([—-") or value, label.kind
    if kind == "d":
        kind = "dex" if is_among_scores and value.isdecimal() and int(value[:3]) > 2 else "damage"
    if kind == "ac" and kind in found.printed and label.word.upper() != "AAC":
        if not any(clause.kind for clause in found.clauses):
            raise Refusal("That has two ACs.", "Put each stat block on a line of its own.")
    has_powers = kind in ("special", "defences", "spells")
    if has_powers:
        rest.insert(0, value)
    elif kind in _KEPT:
        own_part = re.match(_KEPT[kind], value, re.I if kind == "alignment" else 0)
        found.kept.append(f"{label.word} {own_part[0] if own_part else ''}".strip(" ,("))
        found.hand_on(label.word, value[own_part.end() if own_part else 0 :])
    elif kind in found.printed:
        found.clauses.append(Clause(f"{label.word} {value}", "unread"))
    elif kind == "ac" or value.isdecimal() or not _NOTHING.fullmatch(value):
        found.printed[kind] = label.word, value
    for part in rest:
        if not _NOTHING.fullmatch(part):
            found.clauses.append(Clause(part, kind if has_powers else ""))
    for paragraph in filter(None, map(str.strip, paragraphs)):
        if _TITLED.match(paragraph):
            parts = labels.outside_brackets(paragraph.rstrip("."), _BETWEEN_CLAUSES)
            found.clauses += [Clause(part.strip(), "special") for part in parts]
        else:
            found.description.append(paragraph)
