"""A 5e block, of 2014 or 2024: its header, and then its entries."""

import re

from rules.model.creature import SIZES
from rules.parsing import plurals, save_phrases, text
from rules.refusal import Refusal
from rules.systems.system import System
from saves.library.statblocks import heads, labels, modern_actions
from saves.library.statblocks.cleaning import Line
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.labels import BREAK
from saves.library.statblocks.modern_actions import Entry

# fmt: off
_HEADER = {
    "ac": "Armou?r Class|AC", "hp": "Hit Points|HP", "init": "Initiative", "move": "Speed",
    "saves": "Saving Throws|Saves", "cr": "Challenge(?: Rating)?|CR",
    "resist": "(?:Damage )?Resistances?", "vulnerable": "(?:Damage )?Vulnerabilit(?:ies|y)",
    "immune": "(?:Damage |Condition )?Immunit(?:ies|y)",
    "scores": r"(?:MOD SAVE |Ability Score Mod Save )*(?:STR|Str)",
    "other": "Skills|Senses|Languages|Gear|Proficiency Bonus",
}
# fmt: on
_HEADER_LABEL = re.compile(
    rf"(?<![\w(])(?:{'|'.join(f'(?P<{kind}>{names})' for kind, names in _HEADER.items())})\b:? ?"
)
_SECTION = r"Traits|(?:Bonus |Legendary |Lair |Mythic )?Actions|Reactions"
_WORD = r"[A-Z][\w'’/-]*"
_TITLE = (
    rf"{_WORD}(?:,? (?:{_WORD}|of|the|and|or|in|to|from|with|on|a)){{0,5}}(?: \([^()]{{1,90}}\))?"
)
_ENTRY = re.compile(
    rf"(?:(?<=[.)] )|(?<={BREAK}))(?:(?P<section>(?i:{_SECTION}))(?={BREAK}| {_TITLE}\. )"
    rf"|(?P<title>{_TITLE})[.:](?<!Hit:)(?:(?<=\.)|(?= (?:Melee|Ranged) ))[ {BREAK}]"
    r"(?!Fail|Success|Hit:|First|Second))"
)
_OF_AN_ENTRY = r"Hit:|Cantrips|At [Ww]ill|\d(?:\w\w level|/[Dd]ay)|.*legendary action"
_BEFORE_A_SIZE = re.compile(rf" (?=(?:{'|'.join(map(str.title, SIZES))}) \w+[ ,].*,? )")
_KIND = re.compile(
    rf"\b(?:{'|'.join(SIZES)}) (aberration|beast|celestial|construct|dragon|elemental|fey|fiend"
    r"|giant|humanoid|monstrosity|ooze|plant|undead)s?(?: \(|,)",
    re.I,
)
_MARKS = re.compile(
    r"(?:Weapon|Spell) Attack:|Attack Roll:|Saving Throw: DC|\d ?XP\)|\(XP \d|Passive Perception",
    re.I,
)


def is_modern(lines: list[Line]) -> bool:
    block = " ".join(line.text for line in lines)
    has_hit_points = re.search(r"\b(?:Hit Points|HP):? \d", block)
    has_score_row = re.search(r"STR DEX CON|\bSpeed:? \d+ ft", block, re.I)
    return bool(
        has_hit_points and (_MARKS.search(block) or has_score_row) and "Hit Dice:" not in block
    )


def is_part_of_a_block(line: Line) -> bool:
    """Whether it reads as a line of the header, a row of scores, a section or an entry."""
    if re.fullmatch(_SECTION, line.text, re.I):
        return True
    patterns = (
        rf"{_TITLE}\. ",
        r"[\d ()+-]+$",
        r"(?i:str|dex|con|int|wis|cha|mod)\b",
        _OF_AN_ENTRY,
    )
    begins_so = _HEADER_LABEL.match(line.text) or any(re.match(p, line.text) for p in patterns)
    return bool(begins_so) and not line.is_heading


def read(lines: list[Line], system: System) -> Creature:
    creature = Creature()
    first = next((n for n, line in enumerate(lines) if labels.ARMOUR.search(f"{line.text} 0")), 0)
    before, *_ = re.split(r"\b(?:Armou?r Class|AC)\b", lines[first].text)
    named = [*lines[:first], *map(Line, _BEFORE_A_SIZE.split(before.strip(), maxsplit=1))]
    creature.unread += heads.read(heads.name_line(named, creature), creature)
    if creature.how_many not in ("", "1"):
        creature.name = plurals.one_of(creature.name)
    if kind := _KIND.search(" ".join(line.text for line in named)):
        creature.give("kind", kind[1].casefold())
    rest = [lines[first].text[len(before) :], *(line.text for line in lines[first + 1 :])]
    header, body = _header_and_body(_unwrapped(rest))
    try:
        _read_header(creature, header, system)
    except Refusal as refusal:
        raise refusal.about(creature.name) from None
    modern_actions.read(creature, _entries(body))
    return creature


def _unwrapped(lines: list[str]) -> str:
    """The lines as one string. A line that ends in mid-sentence goes on with the next."""
    block = BREAK.join(filter(None, lines)) + BREAK
    block = re.sub(rf"(\b(?:the|an?|its|one|two|three|of|or|and|with)|[,:]){BREAK}", r"\1 ", block)
    return re.sub(rf"{BREAK}(?=[a-z(])", " ", block)


def _header_and_body(block: str) -> tuple[str, str]:
    """The entries begin at the first one after the challenge rating, or else after the scores."""
    last_field = re.search(r"\b(?:CHA|Cha)\b", block)
    challenge = re.search(r"\b(?:Challenge(?: Rating)?|CR)\b:? ?[\d—-]", block)
    start = challenge or last_field
    first = _ENTRY.search(block, start.end() if start else 0)
    end = first.start() if first else len(block)
    return block[:end].replace(BREAK, " "), BREAK + block[end:]


def _entries(body: str) -> list[Entry]:
    found = list(_ENTRY.finditer(body))
    has_sections = any(each["section"] for each in found)
    entries, section = [], "traits" if has_sections else "actions"
    ends = [each.start() for each in found[1:]] + [len(body)]
    for each, end in zip(found, ends, strict=False):
        section = (each["section"] or section).casefold()
        words = " ".join(body[each.end() : end].replace(BREAK, " ").split())
        if words or each["title"]:
            entries.append(Entry(section, each["title"] or "", words))
    return entries


def _read_header(creature: Creature, header: str, system: System) -> None:
    found = list(_HEADER_LABEL.finditer(header))
    values: dict[str, str] = {}
    for label, end in zip(
        found, [each.start() for each in found[1:]] + [len(header)], strict=False
    ):
        kind, value = label.lastgroup or "", header[label.end() : end].strip(" ,;")
        if kind == "other":
            creature.entries.append(f"{label[0].strip(': ')} {value}")
        elif kind == "immune" and kind in values:
            values[kind] += f"; {value}"
        else:
            values.setdefault(kind, value)
    for kind, what in (("ac", "AC"), ("hp", "HP")):
        if not (number := re.match(r"\d{1,5}(?![\dd]| \d)", values.get(kind, ""))):
            raise Refusal(
                f"its {what} is {text.brief(values.get(kind, ''))}.", "Put one number there."
            )
        creature.give(kind, number[0], f"{what} {number[0]}")
    if not values["ac"].isdecimal():
        creature.entries.append(f"AC {values['ac']}")
    _suit_armour(creature, system)
    _read_scores(creature, header, values.get("saves", ""))
    creature.give("move", values.get("move", "")[:100])
    for kind in ("resist", "immune", "vulnerable"):
        give_proofs(creature, kind, values.get(kind, ""))
    if rating := re.match(r"\d+(?:/\d)?", values.get("cr", "")):
        creature.give("cr", rating[0])
    if xp := re.search(r"([\d,]+) ?XP|XP ([\d,]*\d)", values.get("cr", "")):
        creature.give("xp", (xp[1] or xp[2]).replace(",", ""))
    creature.give_initiative(values.get("init", ""), "init_5e")


def _suit_armour(creature: Creature, system: System) -> None:
    ac = int(creature.fields.get("ac", 10))
    if (ours := system.edition.armour(ac, ascending=True)) != ac:
        creature.fields["ac"] = str(ours)
        creature.remarks.append(f"AC {ac} taken as ascending, so {ours}")


def give_proofs(creature: Creature, kind: str, printed: str) -> None:
    """One that holds only sometimes is left to the DM."""
    if printed.strip(" -—") and printed.casefold() != "none":
        certain = []
        for part in printed.split("; "):
            if re.search(r"\(|\bwhile\b|\bwielded\b|\bfrom (?!non)", part):
                creature.unread.append(f"{kind} {part}")
            else:
                certain.append(part.casefold())
        if certain:
            creature.give(kind, "; ".join(certain), f"{kind} {printed}")


def _read_scores(creature: Creature, header: str, printed_saves: str) -> None:
    beside = {
        name: re.search(rf"\b{name}:? (\d+)\b", header, re.I) for name in save_phrases.ABILITIES
    }
    scores = [found[1] for found in beside.values() if found]
    if len(scores) < len(beside):
        row = re.split(r"\bCHA\b", header, maxsplit=1, flags=re.I)[-1]
        scores = re.findall(r"(?<![-+\d(])(\d{1,2}) ?\( ?[-+]? ?\d+ ?\)", row)[:6]
    if len(scores) < len(beside):
        creature.unread.append("its ability scores")
        scores = []
    for name, score in zip(save_phrases.ABILITIES, scores, strict=False):
        creature.give(name, score)
    saves = dict(re.findall(r"([a-z]{3})[a-z]* ([-+]\d+)", printed_saves.casefold()))
    for name in save_phrases.ABILITIES:  # 2024 prints the score, its modifier, and the save
        found = re.search(rf"\b{name} \d+ ([-+]\d+) ([-+]\d+)", header, re.I)
        if found and found[1] != found[2]:
            saves[name] = found[2]
    if saves:
        creature.give("saves", ", ".join(map(" ".join, saves.items())), "its saves")
