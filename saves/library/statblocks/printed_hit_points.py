"""An old-school block's hit dice and hit points. Those may also show how many there are."""

import re

from rules.parsing import hit_dice, plurals
from rules.refusal import Refusal
from saves.library.statblocks import amounts, printed_classes
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.labelled import Labelled

_ONE_FIGURE = r"(?:½|¼|\d*\.5|1/[248](?: d\d)?|\d{0,3}d\d{1,3}|\d{1,3})"
_HIT_DICE = (
    r"(?P<dice>(?:(?-i:[A-Z]{1,2}) ?\d\d?\b"
    rf"|{_ONE_FIGURE}\**(?: ?(?:[+-]|to|/ ) ?{_ONE_FIGURE})*(?: ?(?:hp|hit points?)\b)?)"
    r"\**(?: ?\((?:AB )?\+\d+\))?)"
    r"(?: ?\((?:(?P<hp>\d+)(?P<more>[\d /,]*)|\d?d\d+ ?)(?:hp|hit points?)"
    r"(?P<each> per (?:HD|die))?(?: each)?\))?\**"
)
_LISTED = re.compile(
    r"(\d{1,6})(?![\ddx×%'’]|-\d| ?(?:points?|attacks?)\b)(?: ?\([x×](\d{1,3})\))?"
    r"(?:,? (?:and|&) |[,/] ?| (?=\d))?"
)
_THOUSANDS = re.compile(r"\d,\d{3}(?!,?\d)|\d{2,3},0\d\d(?!\d)")


def read(creature: Creature, block: Labelled) -> None:
    beside = _read_hit_dice(creature, block)
    word, given = block.printed.get("hp", ("hp", beside))
    if _THOUSANDS.match(given) and creature.count == 1:
        given = given.replace(",", "", 1)
    if rolled := re.match(r"(\d+d\d+(?: ?[+-] ?\d+)?|\d+-\d+)", given):
        creature.fields["hp"] = amounts.as_dice(rolled[1])
        block.hand_on(word, given[rolled.end() :])
    elif given[:1].isdecimal():
        each, rest = _listed(_written_out(given.rstrip(") "), creature.count))
        if normally := re.match(r" ?\(?(?:normally|of|max\.?) (\d+)\)?", rest):
            creature.fields["max_hp"], rest = normally[1], rest[normally.end() :]
        creature.fields["hp"] = ", ".join(each)
        block.hand_on(word, rest)
        if len(each) > 1 and not creature.is_counted:
            creature.how_many = str(len(each))
    elif given:
        creature.unread.append(f"{word} {given}")
    if creature.how_many not in ("", "1"):
        creature.name = plurals.one_of(creature.name)


def _read_hit_dice(creature: Creature, block: Labelled) -> str:
    """Returns any hit points that are printed beside them."""
    found = block.take("hd", _HIT_DICE)
    rolled = hit_dice.read(found["dice"]) if found else None
    if not (found and rolled):
        creature.unread += [f"HD {found[0]}"] if found else []
        return ""
    creature.fields["hp"] = rolled.hp
    if not printed_classes.read(found["dice"], creature):
        creature.fields["hd"] = found["dice"]
    if rolled.varies or (found["more"] or "").strip():
        creature.remarks.append(f"HD {found[0]} taken as {rolled.level}")
    return (
        str(int(found["hp"]) * rolled.level) if found["hp"] and found["each"] else found["hp"] or ""
    )


def _written_out(given: str, many: int) -> str:
    """`2x7` is two of 7 or seven of 2. It is read if only one way makes up their number."""
    pairs = re.findall(r"(\d{1,3})(?: ?[x×] ?(\d{1,3}))?", given)
    if not re.fullmatch(r"[\dx×, ]+", given) or not any(second for _, second in pairs):
        return given
    counts_first = [(int(a), b) if b else (1, a) for a, b in pairs]
    counts_last = [(int(b or 1), a) for a, b in pairs]
    fitting = {
        ", ".join(hp for count, hp in way for _ in range(count))
        for way in (counts_first, counts_last)
        if sum(count for count, _ in way) == many
    }
    return fitting.pop() if len(fitting) == 1 else given


def _listed(given: str) -> tuple[list[str], str]:
    """Of `7, 7, 5` or `4 (x3)`: each figure, and the rest of the value."""
    each: list[str] = []
    end = 0
    while found := _LISTED.match(given, end):
        each += [found[1]] * int(found[2] or 1)
        end = found.end()
    rest = given[len(given[:end].rstrip(", ")) :]
    if not each or re.match(r"[, ]*\d+ ?[x×] ?\d", rest):
        raise Refusal("its hp are unclear.", "List them, as in hp 7, 7, 5.")
    return each, rest
