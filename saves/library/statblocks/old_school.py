"""A block of labels and values: 1e, 2e, OSRIC, B/X and its heirs, and 3.5."""

import re
from collections.abc import Mapping

from rules.model.creature import SIZES
from rules.parsing import hit_dice, plurals
from rules.parsing.figures import class_levels
from rules.refusal import Refusal
from rules.systems.system import System
from rules.tables import classes
from saves.library import built_in
from saves.library.records import LibraryRecord
from saves.library.statblocks import (
    arming,
    attack_phrases,
    heads,
    labelled,
    powers,
    printed_classes,
    printed_hit_points,
)
from saves.library.statblocks.amounts import DICE
from saves.library.statblocks.cleaning import Line
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.labelled import Clause

_FIGURE = r"[-+]?\d{1,2}(?![\d%]|[d-]\d)"
_WORN = (
    r"(?:leather|chain|plate|ring|scale|splint|banded|studded|padded|hide|mail|chainmail|platemail"
    r"|armou?r(?:ed)?|shield|helm(?:et)?|natural|dex(?:terity)?|size|bracers|and|due to|[+-]\d+)"
)
_ARMOUR = (
    r"(?P<whose>[a-z]+ )?(?P<ac>[-+]?\d{1,2})(?![\dd%]| \d+\b(?![d-]))(?: descending| ascending)?"
    r"(?: ?(?P<opens>[(\[])(?P<other>-?\d{1,2})(?: descending| ascending)?[)\]])?"
    r"(?: ?(?P<mark>[†‡]))?"
    rf"(?: ?\((?:{_WORN}[ ,&+]*)+\)|(?: {_WORN}\b)+|(?: ?\([^()]*\))?(?=, touch))?"
    r"(?:, touch \d+, flat-footed [\d—-]+)?"
)
_MOVE = (
    r"(?:[\d\s'’′″\"”/()\[\],*@.-]|[A-E]\)|(?:ft|feet|squares?|(?:swim|fly|climb|burrow|walk)\w*|in"
    r"|webs?|fl|sw|br|cl|mc|or|(?:un)?armou?red|perfect|good|average|poor|clumsy|slow|fast)\b:?)+"
    r"(?<![ ,(])(?![\w-])"
)
_SIZES = {"t": "tiny", "s": "small", "m": "medium", "l": "large", "h": "huge", "g": "gargantuan"}
_XP = r"\d{1,3}(?:,\d{3})+(?!\d)|\d{1,9}"
_OF_ITS_KIND = ("kind", "race", "turned_as")  # as the bestiary has them
_DIGITS_APART = 19  # the two ACs of a game that prints both add up to this


def read(lines: list[Line], system: System) -> Creature:
    return _Block(lines, system).creature


class _Block:
    def __init__(self, lines: list[Line], system: System) -> None:
        self.creature, self.edition = Creature(), system.edition
        self.block = labelled.cut(lines, self.creature)
        self.block.clauses[:0] = map(Clause, heads.read(self.block.head, self.creature))
        try:
            self._read()
        except Refusal as refusal:
            raise refusal.about(self.creature.name) from None

    def _read(self) -> None:
        creature, block = self.creature, self.block
        known = built_in.monster(plurals.one_of(creature.name), self.edition)
        printed_hit_points.read(creature, block)
        for kind in ("level", "dex", "con", "int", "wis", "cha"):
            self._figure(kind, rf"({_FIGURE})(?: ?\([+-]\d\))?")
        self._figure("str", r"(\d\d?(?:/\d\d)?)(?: ?\([+-]\d\))?")
        self._figure("thac0", rf"({_FIGURE})(?: ?\[[+-]?\d+\])?")
        self._figure("mr", r"(\d{1,3} ?%?)")
        self._figure("cr", r"(\d/\d{1,2}|\d{1,2})")
        self._figure("move", f"({_MOVE})")
        self._figure("race", r"([a-z-]+)$")
        if initiative := block.take("init", rf"{_FIGURE}(?: \([^()]*(?:Dex|Init)[^()]*\))?"):
            creature.give_initiative(initiative[0])
        self._class()
        mark = self._armour()
        self._size()
        self._saves()
        self._morale()
        self._experience()
        self._attacks_and_powers(known, mark)
        self._skill()
        creature.is_short = "ac" not in block.printed
        if known and not creature.is_short:
            self._take_from(known.fields)

    def _figure(self, kind: str, pattern: str) -> None:
        if found := self.block.take(kind, pattern):
            self.creature.give(kind, found[1], f"{kind} {found[1]}")

    def _class(self) -> None:
        """It may have a label, stand alone, or stand among other words."""
        creature, block = self.creature, self.block
        named = block.value("class")
        if named and not printed_classes.read(named, creature):
            with_level = f"{named} {creature.fields.get('level', '')}"
            if not printed_classes.read(with_level, creature):
                creature.unread.append(f"class {named}")
        for place, clause in enumerate(block.clauses):
            pieces = [] if clause.kind else clause.words.split(", ")
            if others := [piece for piece in pieces if not self._is_its_class(piece)]:
                block.clauses[place] = clause._replace(words=", ".join(others))
            elif pieces:
                block.clauses[place] = Clause("")
        self._hit_points_by_class()

    def _is_its_class(self, printed: str) -> bool:
        """Beside hit dice, a bare `F2` is what it saves as."""
        creature = self.creature
        if "hd" in creature.fields and re.fullmatch(r"[A-Z]{1,2}\d\d?", printed):
            return creature.give("saves", printed)
        with_level = f"{printed} {creature.fields.get('level', '')}"
        return any(printed_classes.read(each, creature) for each in (printed, with_level))

    def _hit_points_by_class(self) -> None:
        creature = self.creature
        if "hp" not in creature.fields and creature.fields.keys() >= {"class", "level"}:
            name, level = class_levels(creature.fields["class"], int(creature.fields["level"]))[0]
            if rolled := hit_dice.read(
                f"{classes.among(classes.SECOND_THAC0, name) or 'f'}"[0] + str(level)
            ):
                creature.fields["hp"] = rolled.hp

    def _armour(self) -> str:
        """Returns any mark after it, by which one book says that it takes a special weapon."""
        word, value = self.block.printed.get("ac", ("", ""))
        if re.match(r"\d \d\b(?![d-])", value):
            raise Refusal(f"its AC is unclear: {value[:3]}.", "Put one number there.")
        found = self.block.take("ac", _ARMOUR)
        if not found:  # a mould is always hit
            return ""
        ac, wanted = int(found["ac"]), self.edition.armour_ascends
        other = int(found["other"]) if found["other"] else None
        if found["whose"]:
            self.creature.remarks.append(f"AC {found[0]} taken as {ac}")
        if other is not None and (found["opens"] == "[" or ac + other == _DIGITS_APART):
            descending, ascending = (ac, other) if ac <= 10 else (other, ac)
            ours = ascending if wanted else descending
        elif word.upper() == "AAC":
            ours = ac if wanted else _DIGITS_APART - ac
        else:
            self.block.hand_on(word, f"({found['other'] or ''})")
            ascends = self._armour_ascends(ac)
            ours = self.edition.armour(ac, ascends)
            if ours != ac or (ascends and ac < 10):
                way = "ascending" if ascends else "descending"
                self.creature.remarks.append(f"AC {ac} taken as {way}, so {ours}")
        self.creature.fields["ac"] = str(ours)
        return found["mark"] or ""

    @property
    def _is_third_edition(self) -> bool:
        block = self.block
        return bool(block.printed.keys() & {"full attack", "init"} or "touch" in block.value("ac"))

    def _armour_ascends(self, ac: int) -> bool:
        if ac > 10 or self._is_third_edition:
            return True
        is_old = self.block.printed.keys() & {"thac0", "hd", "attacks"} or re.match(
            r"\d+-\d", self.block.value("damage")
        )
        return self.edition.armour_ascends and not (is_old or "class" in self.creature.fields)

    def _size(self) -> None:
        pattern = rf"({'|'.join(SIZES)}|[{''.join(_SIZES)}])\b(?: ?\([^()]*(?:['’\"]|ft)[^()]*\))?"
        if found := self.block.take("size", pattern):
            word = found[1].casefold()
            self.creature.give("size", _SIZES.get(word, word))

    def _saves(self) -> None:
        """The longest start of the value that reads as saves."""
        word, value = self.block.printed.get("saves", ("", ""))
        plain = re.sub(r" ?\((?:[FCTM]?\d+(?: to \d+)?|NH|NM)\)|\*", "", value)
        ends = [
            each.end()
            for each in re.finditer(r"\d+(?![\d%])|[a-z]+(?= ?\(|,|$)", plain[:200], re.I)
        ]
        for end in reversed(ends):
            is_cut_from_a_list = "," in plain[:end] and re.match(r",? (?:or )?\d", plain[end:])
            if not is_cut_from_a_list and self.creature.give("saves", plain[:end]):
                self.block.hand_on(word, plain[end:])
                return
        self.block.take("saves", "(?!)")

    def _morale(self) -> None:
        pattern = r"(?P<word>[a-z]+ \()?(?P<score>\d{1,3})(?(word)(?:-\d+)?\)|(?P<percent>%)?)"
        if not (found := self.block.take("morale", pattern)):
            return
        score = int(found["score"])
        has_bare_thac0 = re.fullmatch(r"\d+", self.block.value("thac0"))
        if score > 20 or found["percent"]:
            dice = "d%"
        elif "saves" in self.block.printed:  # as in B/X
            dice = "2d6"
        elif found["word"] or score > 12 or has_bare_thac0:
            dice = "2d10"
        else:
            # On 2d6, an 11 or a 12 is all but fearless. On 2d10, it is the usual score.
            dice = "2d10" if score > 10 and self.edition.morale_dice != "2d6" else "2d6"
            if dice != self.edition.morale_dice or score > 10:
                self.creature.remarks.append(f"morale on {dice} assumed")
        self.creature.give("morale", f"{score} {dice}")

    def _experience(self) -> None:
        word, value = self.block.printed.get("xp", ("", ""))
        each = re.findall(_XP, value)
        if len(each) == self.creature.count > 1 and ", ".join(each) == value:
            self.creature.xp_each = each
            return
        level = r"(?:[\d+*-]+|[A-Z]{1,4}) ?/ ?" if "/" in word else ""
        by_point = r"(?: ?(?:\+|plus) ?(\d+) ?(?:/|per) ?(?:hp|hit points?))?"
        if found := self.block.take("xp", f"{level}({_XP}){by_point}"):
            base = found[1].replace(",", "")
            self.creature.give("xp", f"{base}+{found[2]}/hp" if found[2] else base)

    def _attacks_and_powers(self, known: LibraryRecord | None, mark: str) -> None:
        creature, block = self.creature, self.block
        attacks = block.value("full attack") or block.value("attacks")
        damage, missiles = block.value("damage"), block.value("missiles")
        if not damage and not re.search(DICE, attacks):
            damage = self._take_unlabelled_attack()
        if not attacks and re.match(rf"(?:\d ?[x×]? ?)?[a-ce-z][^/,]*{DICE}", damage, re.I):
            attacks, damage = damage, ""
        if re.match(r"(?i)see |special", damage):
            creature.unread.append(f"damage {damage}")
        arms = arming.read(creature, attacks, damage, missiles)
        found = powers.Powers(creature, arms, known, self._is_third_edition)
        if mark:
            found.read(f"hit only by {'silver or ' if mark == '†' else ''}magic weapons")
        for words, kind, after in block.clauses:
            if kind == "unread":
                creature.unread.append(words)
            elif unread := found.read(words, kind == "defences" or bool(after), kind == "spells"):
                creature.unread += [f"{after} … {each}" if after else each for each in unread]
        for paragraph in block.description:
            found.read_description(paragraph)
        found.finish()
        arming.give(creature, arms, known.fields if known else {})
        creature.unread += block.description
        own_words = [re.sub(r"^([^:]{1,40}): ", r"\1. ", each.words) for each in block.clauses]
        creature.entries = [*own_words, *creature.entries, *block.description, *block.kept]

    def _take_unlabelled_attack(self) -> str:
        """`Pike (2-8)`, `2 × claw (1d4)`, `bite 1d3`, or dice alone."""
        for place, clause in enumerate(self.block.clauses):
            ways = [] if clause.kind or clause.after else attack_phrases.ways_in(clause.words)
            first = ways[0][0] if ways else None
            if (
                first
                and (first.damage or first.is_counted)
                and attack_phrases.is_an_attack(first.name)
            ):
                del self.block.clauses[place]
                return clause.words
            if first and re.fullmatch(rf"{DICE}(?:/{DICE})*(?: \+ .*)?", clause.words):
                del self.block.clauses[place]
                return clause.words
        return ""

    def _skill(self) -> None:
        fields = self.creature.fields
        bonus = self.block.take("hit", _FIGURE)
        if bonus and "thac0" not in fields:  # beside a THAC0, it is the same figure over again
            self.creature.give("hit", bonus[0])
        rolled = hit_dice.read(fields.get("hd", ""))
        if rolled and rolled.attack_bonus is not None and not fields.keys() & {"thac0", "hit"}:
            fields["hit"] = str(rolled.attack_bonus)
        if fields.keys() & {"thac0", "hit"}:
            return
        if "class" in fields:
            if not self.edition.class_thac0 and "level" in fields:
                fields["thac0"] = str(_best_thac0(fields["class"], int(fields["level"])))
        elif rolled:
            fields["thac0"] = str(self.edition.monster_thac0(rolled.whole, rolled.plus))
        if "thac0" in fields:
            self.creature.remarks.append(f"THAC0 {fields['thac0']} assumed")

    def _take_from(self, usual: Mapping[str, str]) -> None:
        """What the bestiary has for that name, and a stat line seldom prints."""
        fields, remarks = self.creature.fields, self.creature.remarks
        for key in _OF_ITS_KIND:
            if key in usual:
                fields.setdefault(key, usual[key])
        if usual.get("morale") == "never":
            fields.setdefault("morale", "never")
        if "size" in usual and "size" not in fields:
            fields["size"] = usual["size"]
            remarks.append(f"{usual['size']} assumed")
        is_as_strong = fields.get("hd", "").rstrip("*") == usual.get("hd", "?").rstrip("*")
        if is_as_strong and "xp" in usual and not ("xp" in fields or self.creature.xp_each):
            by_point = f"+{usual['xp_per_hp']}/hp" if "xp_per_hp" in usual else ""
            fields["xp"] = f"{usual['xp']}{by_point}"
            remarks.append(f"XP {fields['xp']} assumed")


def _best_thac0(named_classes: str, level: int) -> int:
    """By the 2e tables, for an edition that has none of its own."""
    figures = []
    for name, own_level in class_levels(named_classes, level):
        table = classes.SECOND_THAC0[classes.among(classes.SECOND_THAC0, name) or "fighter"]
        figures.append(classes.at_level(table, own_level or 0))
    return min(figures)
