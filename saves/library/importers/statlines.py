"""Stat lines from modules: `Orcs (6): AC 6; MV 9"; HD 1; hp 5 each; #AT 1; D 1-8`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules import limits
from rules.model.creature import SIZES
from rules.model.encounter import CombatantSpec
from rules.parsing import fields, plurals, text, traits
from rules.refusal import Refusal
from rules.systems.system import System
from rules.wording import listed
from saves.library import as_printed, built_in, library, own_files
from saves.library.as_printed import Routine

# These are labels wherever a figure follows; the rest only after a separator.
_PLAIN = {
    "ac": r"AAC|AC|Armou?r Class", "hd": r"HD|Hit Dice", "hp": r"hps?|Hit Points",
    "attacks": r"\# ?(?:Attacks|ATT?s?)|No\. of Attacks|Attacks|ATK|Att", "thac0": r"THAC[0O]",
    "damage": r"Damage/Attack|Damage|Dmg|Dam|D/A|DM|D(?=:? ?(?:\d+-|\d*d)\d)",
    "xp": r"XPV?|EXP", "move": r"MV|Move(?:ment)?|ML|Morale",
}  # fmt: skip
_PARTED = {
    "d": "D", "size": r"SZ|Size", "hit": r"AB|BAB|To Hit", "level": r"Level|LVL",
    "str": r"Str|S", "dex": "Dex", "int": r"Int|I", "wis": r"Wis|W", "con": r"Con|Cha?|C",
    "other": r"SV|Saves?|SA|SD|SW|MR|AL|Align(?:ment)?|TT|NA|Treasure|Speed|Init|CR",
}  # fmt: skip
_MANUAL = (
    r"(?-i:FREQUENCY|NO\. APPEARING|% IN LAIR|TREASURE(?: TYPE)?|SPECIAL [A-Z]+|MAGIC RESISTANCE"
    r"|INTELLIGENCE|ALIGNMENT|SIZE|CLIMATE/TERRAIN|PSIONIC ABILITY)"
)
_NAMES = {**_PLAIN, **_PARTED}
_ANY = "|".join(_NAMES.values())
_LABEL = re.compile(
    rf"(?:(?:^|(?<=[;,|:(—.])) ?(?P<a>{_ANY})(?:\.?:|\.? (?! *[(:]))"
    rf"|(?<![\w/])(?P<b>{'|'.join(_PLAIN.values())})\.?:? ?(?=[-+]?[\d½]|d\d)"
    rf"|(?P<c>{_MANUAL}):)",
    re.I,
)
_ARMOUR = re.compile(rf"(?<![\w/])(?:{_PLAIN['ac']})(?:[: ]+(?!=)\S|-?\d)", re.I)
_HEAD = re.compile(rf"[^;|]{{1,120}}?(?:[:(—|,] ?(?:{_ANY})[: ]| (?:{_PLAIN['ac']}):? -?\d)", re.I)
_RUN_ON = re.compile(r"(?<=[.)]) (?=[A-Z\d][^;:,|().]{1,60}(?:\([^()]*\))? ?[:(] ?A?AC\b)")
_COUNT = re.compile(
    r"^(\d{1,4}) (?:[x×] )?(?=\D)|(?<=\()[x×]?(\d{1,4})(?:, ?|(?=\)))|\[(\d{1,4})\]"
    r"|(?: ?[x×]|,) ?(\d{1,4})\b"
)
_LISTED = re.compile(
    r"(\d{1,6})(?![\ddx×])(?: ?\([x×](\d{1,3})\))?(?:,? (?:and|&) |[,/] ?| (?=\d))?"
)
_SIZES = {"t": "tiny", "s": "small", "m": "medium", "l": "large", "h": "huge", "g": "gargantuan"}


class Reading(NamedTuple):
    specs: tuple[CombatantSpec, ...]
    remarks: tuple[str, ...]


def _plain(line: str) -> str:
    line = re.sub(r"[\u2010-\u2013\u2212]|(?<=\d)—(?=\d)|(?<=AC )—(?=\d)", "-", text.tidy(line))
    line = re.sub(r"(?i)\b(A\.C|H\.D|H\.P)\.?", lambda word: word[1].replace(".", ""), line)
    line = re.sub(r"(?<=AC -) |[☐□❑]", "", line)
    if re.search(r"\bS(?:tr)? \d\S* [A-Z]", line):  # ability scores with no commas
        line = re.sub(r"(?<=\d) (?=(?:I|W|D|C|Ch|Cha|Int|Wis|Dex|Con) \d+\b(?!-))", ", ", line)
    # Markdown's marks go; a star that follows a figure or a name is the module's own.
    line = re.sub(r"(?<![\w*)])(\*{1,3}|_{1,3})(?=\S)(.*?)\1", r"\2", line)
    line = re.sub(r"^(?:(?:[*•·>|]+|[-+](?! ?\d+(?:[;,.]|$))|#+(?= )) ?)+", "", line)
    return re.sub(r"^\d+[.)] (?=.*\bA?AC\b)", "", text.tidy(line))


def resembles(typed: str) -> bool:
    if not _ARMOUR.search(typed := _plain(typed[: limits.LINE])):
        return False
    kinds = {_kind(found) for found in _LABEL.finditer(typed)}
    return len(kinds) > 1 or bool(re.search(r"[:(] ?A?AC\b", typed, re.I))


def read(pasted: str, system: System) -> Reading:
    specs, remarks = [], []
    for block in _blocks(pasted):
        spec, notes = _StatLine(block, system).spec()
        specs.append(spec)
        if notes:
            remarks.append(f"{spec.name}: {'; '.join(notes)}")
    return Reading(tuple(specs), tuple(remarks))


def _blocks(pasted: str) -> list[str]:
    """One line of text for each monster, however the paste was wrapped."""
    lines = [part for line in pasted.split("\n") for part in _RUN_ON.split(_plain(line)) if part]
    blocks: list[list[str]] = [[]]
    armoured = False
    for line, after in zip(lines, [*lines[1:], ""], strict=False):
        if armoured and _begins_block(line, after):
            blocks.append([])
            armoured = False
        blocks[-1].append(line)
        armoured = armoured or bool(_ARMOUR.search(line + " 0"))
    joined = [re.sub(r"(?<=\d[-/]) (?=\d)", "", " ".join(block)) for block in blocks]
    if max(map(len, joined)) > limits.LINE:
        raise Refusal(f"A stat line may hold {limits.LINE:,} characters.")
    return joined


def _begins_block(line: str, after: str) -> bool:
    """A name, with its AC on this line or the next; not the wrapped end of the monster before."""
    if _LABEL.match(line):
        return False
    if _ARMOUR.search(line + " 0"):
        return bool(_HEAD.match(line + " 0"))
    named = _HEAD.match(line) or not _LABEL.search(line)
    return bool(named and _LABEL.match(after.lstrip("(")) and _ARMOUR.search(after))


def _word(label: re.Match[str]) -> str:
    return label["a"] or label["b"] or label["c"]


def _kind(label: re.Match[str]) -> str:
    word = _word(label)
    return next((k for k, names in _NAMES.items() if re.fullmatch(names, word, re.I)), "other")


class _StatLine:
    """One monster's text, read into fields."""

    def __init__(self, line: str, system: System) -> None:
        self.system = system
        self.fields: dict[str, str] = {}
        self.notes: list[str] = []  # what is not understood, kept on the card
        self.remarks: list[str] = []  # how what was unclear was taken
        labels = list(_LABEL.finditer(line))
        if not labels:
            raise Refusal(f"{text.brief(line)} has no AC or HD; it is not a stat line.")
        self.head = line[: labels[0].start()]
        if self.head.count("(") > self.head.count(")"):
            line = re.sub(r"\)(?=[^()]*$)", ";", line)
        self.printed: dict[str, tuple[str, str]] = {}  # by kind: each label, and what follows it
        self._sort_by_label(line, labels)

    def _sort_by_label(self, line: str, labels: list[re.Match[str]]) -> None:
        ends = [label.start() for label in labels[1:]] + [len(line)]
        kinds = list(map(_kind, labels))
        for place, (label, end) in enumerate(zip(labels, ends, strict=True)):
            value, *rest = re.split(r"[;|]|\. ", line[label.end() : end])
            value, kind = value.strip(" ,.:("), kinds[place]
            if kind == "d":
                among = {"str", "int", "wis", "con"} & {*kinds[max(0, place - 1) : place + 2]}
                kind = "dex" if among and value.isdecimal() and int(value[:3]) > 2 else "damage"
            if kind == "ac" and kind in self.printed and label[0].strip(": ").upper() != "AAC":
                raise Refusal("That has two ACs.", "Put each stat line on a line of its own.")
            word = _word(label)
            if kind in self.printed or kind in ("move", "other", "con"):
                self.notes.append(f"{word} {value}")
            else:
                self.printed[kind] = word, value
            self.notes += filter(None, (part.strip(" ,.") for part in rest))

    def value(self, kind: str) -> str:
        return self.printed.get(kind, ("", ""))[1]

    def note(self, kind: str) -> None:
        if kind in self.printed:
            self.notes.append(" ".join(self.printed[kind]))

    def number(self, kind: str, pattern: str = r"[-+]?\d{1,2}(?!\d)") -> None:
        found = re.match(pattern, self.value(kind))
        if found:
            self.fields[kind] = found[0].replace(",", "")
        if not found or found[0] != self.value(kind):
            self.note(kind)

    def spec(self) -> tuple[CombatantSpec, list[str]]:
        self.name, many = self._name()
        self._armour()
        many = self._hit_points(many)
        for kind in ("thac0", "hit", "level", "dex", "int", "wis"):
            self.number(kind)
        self.number("str", r"18/\d+|\d{1,2}(?!\d)")
        self.number("xp", r"\d{1,3}(?:,\d{3})+|\d{1,9}")
        if "hit" in self.fields and "thac0" in self.fields:
            del self.fields["hit"]
        assumed = self._arms()
        if assumed:
            self.remarks.append(f"{listed(assumed)} assumed")
        self.fields["source"] = "; ".join(["A stat line", *self.remarks])
        if self.notes:
            self.fields["note"] = "; ".join(self.notes)[: limits.NOTE]
        try:
            fields.read(self.fields)
        except Refusal as refusal:
            raise refusal.about(self.name) from None
        return CombatantSpec(
            self.name, many, self.fields | library.armed(self.fields)
        ), self.remarks

    def _name(self) -> tuple[str, int]:
        head = self.head.strip(" :(—|,-.")
        first, _, rest = head.partition(" ")
        if first.casefold() in as_printed.COUNTS and plurals.one_of(rest) != rest:
            head = f"{as_printed.COUNTS[first.casefold()]} {rest}"
        if re.search(r"(?:^|\()\d+[-d]\d+\b", head):
            raise Refusal(
                f"{text.brief(head)} does not say how many.", "Put a number in place of the range."
            )
        count = _COUNT.search(head)
        many = int(next(filter(None, count.groups()))) if count else 0
        head = _COUNT.sub("", head, count=1)
        self.notes[:0] = re.findall(r"\(([^)]+)\)", head)
        name = text.tidy(re.sub(r"\(.*?\)|\*", " ", head)).strip(" :,-")
        if not name:
            raise Refusal(
                "That stat line has no name.", "Type one before it, as in Orcs (6): AC 6; ..."
            )
        if re.search("[:;]", name):
            raise Refusal(
                f"{text.brief(name)} is not a name.", "Put the AC straight after the name."
            )
        return text.name(name), many

    def _armour(self) -> None:
        word, value = self.printed.get("ac", ("AC", ""))
        found = re.match(r"([-+]?\d{1,2})(?!\d)(?: ?\[(\d{1,2})\])?", value)
        if not found:
            raise Refusal(f"{self.name}: its AC is {text.brief(value)}.", "Put a number there.")
        ac, wanted = int(found[1]), self.system.edition.armour_ascends
        if found[0] != value:
            self.note("ac")
        if re.match(r" ?(?:to|-) ?\d", value[found.end() :]):
            self.remarks.append(f"AC {value} taken as {ac}")
        if found[2]:
            ours = max(ac, int(found[2])) if wanted else min(ac, int(found[2]))
        elif word.upper() == "AAC":
            ours = ac if wanted else 19 - ac  # the games that print AAC start one lower
        else:
            old_school = self.printed.keys() & {"thac0", "hd", "attacks"}
            old_school = old_school or set(re.findall(r"^\d+-\d", self.value("damage")))
            ascends = ac > 10 or (wanted and not old_school)
            ours = self.system.edition.armour(ac, ascends)
            if ours != ac or (ascends and ac < 10):
                self.remarks.append(
                    f"AC {ac} taken as {'a' if ascends else 'de'}scending, so {ours}"
                )
        self.fields["ac"] = str(ours)

    def _hit_points(self, many: int) -> int:
        classes = (note for note in self.notes if re.fullmatch(r"(?:[FCTM]|MU)\d{1,2}", note))
        printed = self.value("hd") or next(classes, "")
        self.dice = as_printed.hit_dice(printed)
        if printed and not self.dice:
            raise Refusal(f"{self.name}: its HD is {text.brief(printed)}.", "Put a number there.")
        if self.dice:
            self.fields |= {"hd": printed, "hp": self.dice.hp}
        beside = re.search(r"\((\d+) ?hp\b", printed, re.I)
        given = self.value("hp") or (beside[1] if beside else "")
        if rolled := re.fullmatch(r"(\d+d\d+(?: ?[+-] ?\d+)?|\d+-\d+)(?: each)?", given):
            self.fields["hp"] = rolled[1]
        elif given[:1].isdecimal():
            each = self._listed_hit_points(given)
            self.fields["hp"] = ", ".join(each)
            many = many or len(each)
        else:
            self.note("hp")
        if self.dice and self.dice.varies and self.fields["hp"] == self.dice.hp:
            self.remarks.append(f"HD {printed} taken as {self.dice.level}")
        if many > 1:
            self.name = plurals.one_of(self.name)
        return many or 1

    def _listed_hit_points(self, given: str) -> list[str]:
        """`7, 7, 5`, `4 (x3)`, or `3 (normally 9)`"""
        each: list[str] = []
        while found := _LISTED.match(given):
            each += [found[1]] * int(found[2] or 1)
            given = given[found.end() :]
        if normally := re.search(r"normally (\d+)", given):
            self.fields["max_hp"] = normally[1]
        elif not each or re.search(r"\d", re.sub(r"\(.*?\)", "", given)):
            raise Refusal(f"{self.name}: its hp are unclear.", "List them, as in hp 7, 7, 5.")
        elif given.strip() not in ("", "each", "ea"):
            self.note("hp")
        return each

    def _arms(self) -> list[str]:
        """Fill in the attacks, and return which figures had to be assumed."""
        routine = as_printed.routine(self.value("attacks"), self.value("damage"))
        known = built_in.monster(self.name, self.system.edition)
        usual = known.fields if known else {}
        for kind in ("attacks", "damage"):
            has_words = re.search(r"[a-ce-z]", self.value(kind), re.I)
            if has_words or (kind == "damage" and not routine.damage):
                self.note(kind)
        assumed = [*self._weapon(routine, usual), *self._size(usual)]
        if routine.damage:
            self.fields["damage"] = routine.damage
        if routine.rate != "1":
            self.fields["attacks"] = routine.rate
        return assumed + self._skill()

    def _weapon(self, routine: Routine, usual: Mapping[str, str]) -> list[str]:
        attacks = self.value("attacks")
        printed = f"{attacks} {self.value('damage')}".casefold()
        own = (name for name in own_files.everything("weapon") if name in printed)
        if weapon := routine.weapon or next(own, ""):
            self.fields["weapon"] = weapon
            return []
        is_one_unnamed_blow = not re.search("[a-z]", attacks, re.I) and "/" not in routine.damage
        if routine.armed or (is_one_unnamed_blow and "weapon" in usual):
            self.fields["weapon"] = usual.get("weapon") or as_printed.assumed_weapon(routine.damage)
            return [self.fields["weapon"]]
        return []

    def _size(self, usual: Mapping[str, str]) -> list[str]:
        word = self.value("size").casefold().partition(" ")[0]
        if size := word if word in SIZES else _SIZES.get(word[:1]):
            self.fields["size"] = size
        elif "size" in usual:
            self.fields["size"] = usual["size"]
            return [usual["size"]]
        return []

    def _skill(self) -> list[str]:
        if self.dice is None or "thac0" in self.fields or "hit" in self.fields:
            return []
        if self.dice.bonus is not None:
            self.fields["hit"] = str(self.dice.bonus)
            return []
        hit_dice = traits.hit_dice(self.fields["hd"]) or traits.HitDice(self.dice.level)
        self.fields["thac0"] = str(self.system.edition.monster_thac0(*hit_dice))
        return [f"THAC0 {self.fields['thac0']}"]
