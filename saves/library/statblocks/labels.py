"""The labels of every dialect, and cutting a block's text at them. A new dialect is new rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

BREAK = "¦"  # stands for a line break that ends a value

# fmt: off
# By kind, the labels that count wherever a figure follows.
_ANYWHERE = {
    "ac": r"AAC|AC|Armou?r Class",
    "hd": r"HD|Hit Dice|Hit Die",
    "hp": r"hps?|Hit Points",
    "attacks": r"\# ?(?:Attacks|AT?T?s?)|(?:No\.?|Number|\#) of Attacks"
               r"|(?:Melee )?Attacks(?! (?:from|if|when|any\w*|on|the|as|at)\b)"
               r"|AT[TK]S?",
    "thac0": r"THAC[0OØ]",
    "damage": r"Damage(?: ?/ ?| per )Attacks?|Damage|Dmg|Dam|D/A|DM|D(?=:? ?(?:\d+-|\d*d)\d)",
    "xp": r"(?:CL|Challenge Level|Level) ?/ ?X\.?P\.?(?: Value)?|XP Value|XPV?|EXP|Experience",
    "move": r"MV|MOV|Move(?:ment)?",
    "morale": r"ML|MRL|Morale",
}
# These count only at the start of a line, or after a separator.
_AFTER_A_SEPARATOR = {
    "full attack": r"Full Attack",
    "missiles": r"(?:Missile|Ranged) Attacks?",
    "defences": r"Special (?:Defen[cs]es?|Qualities)|SD|SW|SQ",
    "special": r"Special(?: (?:Attacks?|Abilities))?|SA|Spec",
    "spells": r"Spells(?: Memori[sz]ed| Prepared| Known)?",
    "class": r"Class(?=:)", "race": r"Race(?=:)",
    "attacks": r"Attack(?! Bonus)|Attk|AT",
    "d": r"D",
    "size": r"SZ|Size",
    "hit": r"AB|BAB|BTHB|To Hit|Attack Bonus",
    "level": r"Level(?! Adj)|LVL",
    "damage": r"Weapons?",
    "str": r"Str(?:ength)?|S", "dex": r"Dex(?:terity)?|DX", "con": r"Con(?:stitution)?|Cn|C",
    "int": r"Int|I", "wis": r"Wis(?:dom)?|W", "cha": r"Charisma|Cha?",
    "saves": r"SV|Saves? As|(?:Saves?|Saving Throws?)(?!:? (?:vs|versus|against|or|for|at)\b)",
    "mr": r"MR|Magic Resistance",
    "init": r"Init(?:iative)?",
    "cr": r"CR|Challenge Rating",
    "move": r"Speed",
    # These are only kept as text.
    "alignment": r"AL|Align(?:ment)?",
    "code": r"""TT|NA|Treasure Type|Hoard Class|% in Lair|Lair (?:Probability|Chance)
        |No\.? (?:Enc(?:ountered|\.)?|Appearing)|Number (?:Appearing|Encountered)""",
    "text": r"""Frequency|Climate(?: ?/ ?Terrain)?|Terrain|Treasure|Loot|Diet|Intelligence
        |Psionic Ability|Organi[sz]ation|Activity Cycle|Space/Reach|Face/Reach|Skills|Feats
        |Environment|Advancement|Level Adjustment|Senses|Hit Bonus|Base Attack(?:/Grapple)?
        |Abilities|Equipment|Gear|Magic Items|Possessions""",
}
# fmt: on
_PATTERNS = [
    (kind, re.compile(re.sub(r"\n +", "", names), re.I))
    for table in (_ANYWHERE, _AFTER_A_SEPARATOR)
    for kind, names in table.items()
]
_LONGEST_FIRST = [pattern for kind, pattern in _PATTERNS if kind in ("full attack", "xp")]
_ANY = "|".join(pattern.pattern for pattern in (*_LONGEST_FIRST, *(p for _, p in _PATTERNS)))
_LABEL = re.compile(
    rf"(?:^|(?<=[;,|:(\[—.{BREAK}])) ?(?P<a>{_ANY})(?:\.?:|\.? (?! *[(:]))"
    rf"|(?<![\w/])(?P<b>{'|'.join(_ANYWHERE.values())})\.?:? ?(?=[-+]?[\d½]|d\d)"
    r"|(?<=[\d)\]] )(?P<d>(?-i:Att|Atk|Attack|Weapon|SV|sv|Sv|AL|TT|NA|SA|SD)) "  # with no commas
    rf"|(?<![\w/])(?=(?-i:[A-Z%][A-Za-z. ]{{3}}))(?P<c>{_ANY}):",  # the columns of a monster manual
    re.I,
)
ARMOUR = re.compile(rf"(?<![\w/])(?:{_ANYWHERE['ac']})(?:[: ]+(?!=)\S|-?\d)", re.I)
# A name, and then a label on the same line.
HEAD = re.compile(
    rf"[^;|]{{1,120}}?(?:[:(\[—|,.] ?(?:{_ANY})[: ]|[ (\[](?:{_ANYWHERE['ac']}):? ?-?\d)", re.I
)


# A name, and then its hit points or its hit dice: `6 orcs (hp 6, 5)`, `Imps (1HD)`.
_FIGURES = r"(?:½|\d[\d+/-]*\**)"
FIGURE_FIRST = re.compile(rf"(?:(?<=[,;:] )|(?<=\())({_FIGURES}) ?(hp|HD)\b", re.I)
SHORT_LINE = re.compile(
    rf"[^\W\d] ?(?:\(\d+\))?[:(] ?(?:(?:hp|HD):? ?[\d½]|{_FIGURES} ?(?:hp|HD)\b)", re.I
)
# These may stand before the AC in a block.
SETTING = re.compile(r"Frequency|Climate.*|Terrain|N(?:o|umber)\b.*(?:Enc|Appear).*", re.I)


class Label(NamedTuple):
    kind: str
    word: str  # as printed
    start: int
    end: int


def _label(found: re.Match[str]) -> Label:
    word = found["a"] or found["b"] or found["c"] or found["d"]
    kind = next((kind for kind, names in _PATTERNS if names.fullmatch(word)), "d")
    return Label(kind, word, found.start(), found.end())


def opening(line: str) -> Label | None:
    """The label that a line begins with."""
    found = _LABEL.match(f"{line} ")
    if not found:
        return None
    label = _label(found)
    is_prose = line[0].islower() and len(label.word) > 3  # such as a wrapped "damage to all"
    return None if is_prose else label


def has_name_and_armour(line: str) -> bool:
    padded = f"{line} 0"  # the figure may have wrapped to the next line
    return bool(ARMOUR.search(padded) and HEAD.match(padded))


def has_figures(line: str) -> bool:
    """Whether the labels begin on this line, and it is not a name or a description."""
    if not line:
        return False
    if label := opening(line):
        has_colon = ":" in line[: label.end + 1]
        if has_colon or label.kind in ("ac", "hd", "hp", "size") or SETTING.fullmatch(label.word):
            return True
    if has_name_and_armour(line) or re.search(r"[:(] ?HD ?\d", line):
        return True
    return bool(re.search(r"\. AL [A-Z]{1,2};| FREQUENCY:", line))


def every(line: str) -> list[Label]:
    return list(map(_label, _LABEL.finditer(line)))


def in_block(block: str) -> list[Label]:
    """The true labels: not those in another's brackets, nor the words of a special power."""
    found = every(block)
    if found and found[0].word.istitle() and re.search(r"[a-z] ?$", block[: found[0].start]):
        if found[0].kind in ("text", "special"):  # the end of a name: Living Treasure:
            del found[0]
    on_own_line = [label for label in found if block[label.start - 1 : label.start] == BREAK]
    if len(on_own_line) >= 4 and block.count(";") < len(on_own_line):
        found = [each for each in found if each in on_own_line or _is_column(block, each)]
    return list(_outside_values(block, found))


def _is_column(block: str, label: Label) -> bool:
    """A second label on a line of a block."""
    is_marked = block[label.end - 1] == ":" or block[label.end - 2 : label.end] == ": "
    return label.word.isupper() or (is_marked and label.word[0].isupper()) or label.kind == "hp"


def _outside_values(block: str, found: list[Label]) -> Iterator[Label]:
    last: Label | None = None
    for label in found:
        if last is None or not _is_part_of(block, last, label):
            last = label
            yield label


def _is_part_of(block: str, last: Label, label: Label) -> bool:
    """Whether what looks like a label is only a word in the value of the last one."""
    since = block[last.end : label.start].rpartition(BREAK)[2]
    closes_soon = ")" in block[label.end : label.end + 80]
    if since.count("(") > since.count(")") and closes_soon and label.kind != "hp":
        return True
    if (
        last.kind not in ("special", "defences", "spells")
        or BREAK in block[last.end : label.start + 1]
    ):
        return False
    follows_a_separator = since.rstrip().endswith((";", "|")) or (
        since.rstrip().endswith(".") and block[label.end - 1] == ":"
    )
    is_an_abbreviation = label.word.isupper() and label.kind != "ac"
    return not (follows_a_separator or is_an_abbreviation)


def outside_brackets(value: str, separator: str) -> list[str]:
    """The parts of a value between separators that are in no brackets."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"[(\[]|[)\]]|{separator}", value):
        if found[0] in ("(", "["):
            depth += 1
        elif found[0] in (")", "]"):
            depth = max(0, depth - 1)
        elif not depth or found[0] == BREAK:
            parts.append(value[start : found.start()])
            start, depth = found.end(), 0
    return [*parts, value[start:]]
