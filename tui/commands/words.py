"""A line as words and fields. Only double quotes quote, so D'Arcy needs none."""

import re
from collections.abc import Collection, Iterable

from rules.parsing import fields
from rules.refusal import Refusal

Words = list[str]  # as typed, quotes and all
WORD = re.compile(r'(?:"[^"]*"|[^\s"])+')
_FIELD = re.compile(r'([^\s"=]+)=(.*)', re.S)
_LOOSE_EQUALS = re.compile(r'("[^"]*")|(?<!\w)(\w*)\s+=\s*')
_FIGURE = re.compile(r"[+-]?[0-9][0-9dD/+%-]*,?")
_OTHER_FIELDS = ("face", "time", "heal", "recharge", "totals", "death")


def split_line(line: str) -> Words:
    if line.count('"') % 2:
        raise Refusal('A quote is not closed: add the second ".')
    return WORD.findall(_LOOSE_EQUALS.sub(_tightened, line))


def _tightened(found: re.Match[str]) -> str:
    """`hp = 7` and `hp =7` are a field, but `joe =17` is a total."""
    if found[1]:
        return found[1]
    is_number = re.match("-?[0-9]", found.string[found.end() : found.end() + 2])
    is_field_name = fields.spelling(found[2]) in (*fields.FIELDS, *_OTHER_FIELDS)
    return f"{found[2]} =" if is_number and not is_field_name else f"{found[2]}="


def bare(word: str) -> str:
    return word.replace('"', "")


def phrase(words: Iterable[str]) -> str:
    return " ".join(map(bare, words))


def is_field(word: str) -> bool:
    return bool(_FIELD.fullmatch(word))


def with_fields(words: Words) -> tuple[Words, dict[str, str]]:
    """The words before the first field, and the fields. A value runs up to the next field."""
    head: Words = []
    found: dict[str, str] = {}
    key = ""
    for word in words:
        if field := _FIELD.fullmatch(word):
            key = fields.spelling(field[1])
            if key in found and key != "uses":  # `spells` adds to `uses`
                raise Refusal(f"{key} is given twice.", "Keep one.")
            found[key] = f"{found[key]}, {bare(field[2])}" if key in found else bare(field[2])
        elif key:
            found[key] = f"{found[key]} {bare(word)}".strip()
        else:
            head.append(word)
    return head, found


def parted(words: Words, *separators: str) -> list[Words]:
    """The words between each separator and the next."""
    parts: list[Words] = [[]]
    for word in words:
        if word.casefold() in separators:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def with_equals(words: Words, known: Collection[str]) -> Words:
    """`hp 22 ac 15` as `hp=22 ac=15`, up to the first field that has its own equals sign."""
    found: Words = []
    for place, word in enumerate(words):
        if is_field(word):
            return [*found, *words[place:]]
        length = 2 if fields.spelling("_".join(found[-2:])) in known else 1  # max hp
        key = fields.spelling("_".join(found[-length:]))
        # `hp -3` may well be meant for damage.
        if key in known and _FIGURE.fullmatch(word) and not (key == "hp" and word[0] in "+-"):
            is_a_list = _FIGURE.fullmatch("".join(words[place + 1 : place + 2]))  # hp 5, 4, 3
            found[-length:] = [f"{key}={word if is_a_list else word.rstrip(',')}"]
        else:
            found.append(word)
    return found
