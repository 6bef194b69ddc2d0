"""A character typed as its sheet reads: `Brand, dwarf fighter 7, str 18/76, long sword +1`."""

import re
from collections.abc import Collection
from itertools import groupby

from rules.parsing import fields, text
from rules.parsing.wielding import read_weapon
from rules.refusal import Refusal, did_you_mean
from rules.tables import classes, items, sheets, spells, weapons
from tui.commands.words import Words, bare, is_field, split_line, with_equals, with_fields

_PART = re.compile(r'(?:"[^"]*"|[^,"])+')
_LISTS = ("uses", "resist", "immune", "vulnerable", "saves", "specialist", "note")
_SPECIALIST = re.compile(r"\(?\bspeciali[sz](?:t|ed)\b\)?(?: in| with)?", re.I)
_PROTECTION = re.compile(r"(?:ring|cloak) of protection ([+-][0-9])", re.I)
_ARMOUR = re.compile(
    r"\b(?:armou?r|(?:chain|plate|ring|scale|splint) ?mail|leather|and shield)\b", re.I
)
_VERBS = {"pc": "pc", "ally": "ally", "henchman": "ally", "hireling": "ally", "add": "add"}
_LEVEL = r"(?:level |lvl ?|l)?([0-9]{1,2}(?:/[0-9]{1,2})*)"


def as_command(words: Words, house_fields: Collection[str] = ()) -> Words | None:
    """None for a line that is no sheet. A foe's needs a class, or it is a module's stat line."""
    verb = _VERBS.get(words[0].casefold()) if words else None
    if verb is None:
        return None
    try:
        figures = _as_fields(words[1:], house_fields, needs_commas=verb == "add")
    except Refusal:
        if verb != "add":
            raise
        return None
    has_class = any(word.startswith("class=") for word in figures)
    return [verb, *figures] if figures and (verb != "add" or has_class) else None


def resembles(words: Words) -> bool:
    """Whether it is meant for a sheet, even if it will be refused."""
    try:
        return as_command(words) is not None
    except Refusal:
        return True


def _as_fields(words: Words, house_fields: Collection[str], needs_commas: bool) -> Words:
    """The name, and then FIELD=VALUE words; nothing, if its commas part no fields."""
    name, *parts = [each.strip() for each in _PART.findall(" ".join(words))] or [""]
    known = known_fields(house_fields)
    if not needs_commas:
        name, *parts = _parts_without_commas(split_line(name), known) + parts
    found = [_read(part, known) for part in parts if part]
    if not any(found) or any(map(is_field, split_line(name))):
        return []
    pairs: list[tuple[str, str]] = []
    for part, read in zip(filter(None, parts), found, strict=True):
        is_a_spell = pairs and pairs[-1][0] == "uses" and spells.find(part.rstrip("0123456789 "))
        if read and not is_a_spell:  # `resist fire` is one
            pairs += read
        elif pairs and pairs[-1][0] in _LISTS:
            pairs[-1] = pairs[-1][0], f"{pairs[-1][1]}, {bare(part)}"
        else:
            hint = did_you_mean(
                part, (*weapons.NAMES, *known), "Try fighter 7, dex 17, dagger or uses oil 2."
            )
            raise Refusal(f"{text.brief(part)} is no class, weapon or field.", hint)
    return [*split_line(name), *(f'{key}="{value}"' for key, value in _settled(pairs))]


def known_fields(house_fields: Collection[str]) -> set[str]:
    return {*fields.FIELDS, *house_fields, "like"} - {"name", "at", "action"}


def _parts_without_commas(words: Words, known: Collection[str]) -> list[str]:
    """Of `Lia elf fighter 3 hp 22 long sword`: the name, the class, each figure, and the rest."""
    typed_out = next((place for place, word in enumerate(words) if is_field(word)), len(words))
    plain = [*words[:1], *with_equals(words[1:typed_out], known)]
    runs = [list(run) for _, run in groupby(plain, is_field)] or [[]]
    if len(runs) == 1:
        return [" ".join(words)]
    head, place = runs[0], _start_of_class(runs[0])
    parts = head[:place], head[place:], *runs[1:], words[typed_out:]
    return [" ".join(part) for part in parts if part]


def _start_of_class(head: Words) -> int:
    """In `Red Sonja elf fighter 3`, the race and the class take as few words as they can."""
    for place in reversed(range(1, len(head))) if head[-1][-1].isdigit() else ():
        if _race_and_class(" ".join(head[place:]).casefold()):
            before = (start for start in (place - 2, place - 1) if start > 0)
            return next((n for n in before if _is_a_race(" ".join(head[n:place]))), place)
    return len(head)


def _is_a_race(name: str) -> bool:
    return sheets.hyphenated(name.casefold()) in sheets.races()


def _read(part: str, known: Collection[str]) -> list[tuple[str, str]]:
    """The fields that one part gives; none if it is not understood."""
    words = split_line(part)
    if is_field(words[0]):
        return list(with_fields(words)[1].items())
    plain = bare(part)
    if worn := _PROTECTION.fullmatch(plain):
        return [("protection", worn[1])]
    weapon = _SPECIALIST.sub("", plain).strip()
    is_specialist = weapon != plain
    if is_specialist and not weapon:
        return [("specialist", "")]
    if weapons.find(read_weapon(weapon).name):
        is_taken_up = not _SPECIALIST.match(plain)
        return [("weapon", weapon)] * is_taken_up + [("specialist", weapon)] * is_specialist
    return _race_and_class(plain.casefold()) or _named(plain.split(), known) or _gear(plain)


def _gear(plain: str) -> list[tuple[str, str]]:
    """What runs out is a use. Armour is only noted, as AC is always typed; so is a bare wand."""
    if counted := re.fullmatch(r"([0-9]+) ([^\W\d].*)", plain):
        return [("uses", f"{counted[2]} {counted[1]}")]
    item = items.named_in(plain)
    if item in ("potion", "scroll") or (item and plain[-1].isdigit() and "+" not in plain):
        return [("uses", plain)]
    return [("note", plain)] if item or _ARMOUR.search(plain) else []


def _race_and_class(plain: str) -> list[tuple[str, str]]:
    """`dwarf fighter 7`, `level 3 thief`, `elf fighter/mage 4/5`, `fighter 4/mage 5`, or `elf`"""
    plain = re.sub(r"^(?:level )?([0-9]{1,2})(?:st|nd|rd|th)?(?:[ -]level)? (.+)", r"\2 \1", plain)
    first, _, rest = sheets.hyphenated(plain).partition(" ")
    if first in sheets.races() and not rest:
        return [("race", first)]
    is_race = first in sheets.races() and not re.fullmatch(_LEVEL, rest)  # in B/X it is a class
    is_a_monsters = re.fullmatch(rf"([a-z/ -]{{3,}}?) {_LEVEL}", rest)  # gnoll cleric 5
    if is_a_monsters and _is_a_class(is_a_monsters[1]) and not _is_a_class(first):
        is_race = first.isalpha() or is_race
    names, level = rest if is_race else plain, ""
    if found := re.fullmatch(rf"([^0-9]+?) ?{_LEVEL}", names):
        names, level = found.groups()
    each = [re.sub(r" ?[0-9]+$", "", name.strip()) for name in names.split("/")]
    if not all(map(_is_a_class, each)):
        return []
    given = {"race": first if is_race else "", "class": names, "level": level}
    return [(key, value) for key, value in given.items() if value]


def _is_a_class(name: str) -> bool:
    return bool(classes.among(classes.OSRIC_SAVES, name)) or name in sheets.srd_classes()


def _named(words: list[str], known: Collection[str]) -> list[tuple[str, str]]:
    """`hp 58`, `58 hp`, `max hp 58`, `str 16 dex 12`, or `offhand dagger +1`"""
    keys = [fields.spelling(word.rstrip(":")) for word in words]
    if len(words) == 2 and words[0].isdecimal() and keys[1] in known:
        return [(keys[1], words[0])]
    is_pairs = len(words) % 2 == 0 and all(key in known for key in keys[::2])
    if is_pairs and not any(value[0].isalpha() for value in words[1::2]):
        return list(zip(keys[::2], words[1::2], strict=True))
    for length in (2, 1):
        if len(words) > length and (key := fields.spelling("_".join(keys[:length]))) in known:
            return [(key, " ".join(words[length:]))]
    return []


def _settled(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Weapons after the first are spares. A bare `specialist` is with the weapon before it."""
    wielded: list[str] = []
    chosen: list[str] = []
    notes: list[str] = []
    others = []
    for key, value in pairs:
        if key == "weapon":
            wielded.append(value)
        elif key == "note":
            notes.append(value)
        elif key != "specialist":
            others.append((key, value))
        elif value or wielded:
            chosen.append(read_weapon(value or wielded[-1]).name)
        else:
            raise Refusal("A specialist needs a weapon.", "Put that first: long sword, specialist.")
    lists = {"weapon": wielded[:1], "spares": wielded[1:], "specialist": chosen, "note": notes}
    return others + [(key, ", ".join(each)) for key, each in lists.items() if each]
