"""The small grammar of an old-school or 3.5 list of attacks.

list   = way {"or" way}                       the first way is the routine
way    = item {("," | "and") item}
item   = [head ":"] [count] name [bonuses] ["(" damage [rider] ")"]
"""

import re
from itertools import pairwise
from typing import NamedTuple

from rules.parsing import plurals, text
from rules.tables import damage_types, weapons
from saves.library.as_printed import COUNTS, DICE, PLUS, first_dice
from saves.library.statblocks.creature import Attack
from saves.library.statblocks.labels import outside_brackets

_ITEM = re.compile(
    r"(?:(?P<head>[a-z ]{1,20}): )?"
    rf"(?:(?P<count>\d{{1,2}}|{'|'.join(COUNTS)})(?P<up_to>(?: to | ?- ?)\d+)?"
    r"(?![\dd])(?: ?[x×](?![a-z]))? ?)?"
    r"(?P<name>[^()]*?) ?(?:(?P<bonuses>[+-]\d{1,2}(?:/[+-]\d{1,2})*) ?(?:melee|ranged)[a-z ]*)?"
    r"(?:\((?P<damage>.*)\)(?P<after>[^()]*))?"
)
_BEFORE_AN_EXTRA = re.compile(
    r"(?:\+|\bplus\b|\band\b) *(?=[a-z]{3}|(?:\d*d|\d+-)\d+(?: ?[a-z]| ?$))"
)
_SAVES_FOR = {
    "paraly": "paralysis or paralyzed",
    "petrif": "petrification or petrified",
    "stone": "petrification or petrified",
    "poison": "poison",
}
_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ", "sixth ")
UNNAMED_WEAPON = "weapon"


class Item(NamedTuple):
    attack: Attack
    times: int
    is_a_blow: bool  # and not a bare word, such as `magic`
    varies: bool = False  # a range of numbers was printed


def figures_of(printed: str) -> dict[str, str]:
    """`1d8 piercing plus 1d6 fire + poison`, as a damage, a rider and perhaps its save."""
    printed = re.sub(r"/ ?(?:\d\d-20|[x×]? ?[2-4]\b(?!d))", "", printed)  # a 3.5 critical
    own_way = re.split(r"\bor\b|;| / ", printed)[0]
    first, *extras = _BEFORE_AN_EXTRA.split(own_way)
    parts, riders = [], []
    if amount := first_dice(first):
        rest = re.sub(rf"^.*?(?:{DICE}|\d+)(?: ?(?:hp|points?|damage|each)\b)*", "", first, count=1)
        parts, riders = [f"{amount} {_type_in(rest)}".strip()], [] if _type_in(rest) else [rest]
    else:
        riders = [first]
    for extra in extras:
        if parts and re.fullmatch(DICE, extra.strip()):
            parts[0] = re.sub(r"^\S+", rf"\g<0>+{first_dice(extra)}", parts[0])
        elif parts and re.match(DICE, extra) and _type_in(re.sub(DICE, "", extra)):
            parts.append(f"{first_dice(extra)} {_type_in(re.sub(DICE, '', extra))}")
        else:
            riders.append(extra)
    rider = ", ".join(filter(None, map(_bare, riders)))
    if re.fullmatch(r"(?:by )?weapon.*|nil|none", rider):
        rider = ""
    return {"damage": " + ".join(parts), "rider": rider, "save": save_for(rider) if parts else ""}


def _bare(rider: str) -> str:
    rider = rider.strip(" ,+-")
    return rider if rider.find("(") > 0 else rider.strip("()")


def _type_in(words: str) -> str:
    found = words.replace("damage", "").split()
    is_a_type = len(found) == 1 and len(found[0]) > 3 and found[0] != "poison"
    kind = damage_types.known(found[0]) if is_a_type else None
    return kind if kind and kind != damage_types.MAGIC else ""


def save_for(rider: str) -> str:
    if "automatic" in rider or "no save" in rider:
        return ""
    return next((save for word, save in _SAVES_FOR.items() if word in rider), "")


def has_own_damage(printed: str) -> bool:
    """Whether each attack has its damage beside it, and not under a label of its own."""
    return bool(
        re.search(rf"\((?:[^()]*?(?:{DICE})|\d\b ?(?:\)|hp|\+|point))|^(?:\d*d\d)", printed)
    )


def ways_of(printed: str) -> list[list[Item]]:
    printed = re.sub(r",? and/or ", " or ", text.tidy(printed).casefold())
    ways = [_way(each) for each in outside_brackets(printed, r"[,;]? or ")]
    ways = [way for way in ways if way]
    for way, following in pairwise(ways):  # fist or sword (1d8)
        last = way[-1].attack
        shares = not any(last.figures.values()) and following[0].times == 1
        if shares and not re.search("breath|gaze|spell", last.name):
            last.figures = dict(following[0].attack.figures)
            way[-1] = way[-1]._replace(is_a_blow=following[0].is_a_blow)
    return ways


def _way(printed: str) -> list[Item]:
    printed = printed.strip().removeprefix("[").removesuffix("]")
    parts: list[str] = []
    for part in outside_brackets(printed, r",? and |, ?|; ?| & |(?<=\))(?: ?/ ?| \+ (?=\d))"):
        is_half_a_name = parts and "(" not in parts[-1] and f"{parts[-1]} and {part}" in printed
        if is_half_a_name and not part[:1].isdecimal():  # drop and pierce (1d6)
            parts[-1] += f" and {part}"
        elif part.strip():
            parts.append(part.strip())
    return [item for part in parts for item in _items(part)]


def _items(printed: str) -> list[Item]:
    """Several, where a 3.5 attack has a bonus for each blow."""
    if bare := re.fullmatch(rf"([^()]*?) ?((?:\d*d\d+{PLUS})(?: [^()]*)?)", printed):
        printed = f"{bare[1]} ({bare[2]})"  # 1 bite 1d4+1
    found = _ITEM.fullmatch(printed)
    if found is None:
        return [Item(Attack(printed), 1, is_a_blow=False)]
    times = COUNTS.get(found["count"]) or int(found["count"] or 1)
    name = _name(found["name"], times)
    name = f"{found['head']} {name}" if found["head"] else name
    one_by_one = (found["damage"] or "").split("/")
    if len(one_by_one) == times > 1 and all(re.match(DICE, each.strip()) for each in one_by_one):
        return [Item(Attack(name, figures_of(each)), 1, is_a_blow=True) for each in one_by_one]
    figures = figures_of(found["damage"] or "")
    if after := (found["after"] or "").strip(" +.").removeprefix("plus "):
        if not re.fullmatch(r"/?[x×]?\d|each", after):
            figures["rider"] = ", ".join(filter(None, (figures["rider"], after)))
            figures["save"] = save_for(figures["rider"])
    if "breath" in name:
        figures = {"save": f"breath {figures['damage']}".strip(), "rider": figures["rider"]}
    is_a_blow = bool(found["count"] or found["damage"] is not None) and name not in ("none", "nil")
    bonuses = (found["bonuses"] or "").split("/")[: len(_ORDINALS)]
    return [
        Item(
            Attack(_ORDINALS[place] + name, figures | {"hit": bonus}),
            times,
            is_a_blow,
            bool(found["up_to"]),
        )
        for place, bonus in enumerate(bonuses)
    ]


def _name(printed: str, times: int) -> str:
    name = re.sub(r"^(?:by|attacks? (?:from|with)) |^\+\d ", "", printed.strip(' "“”'))
    name = name.replace("hooves", "hoof")
    if times > 1 and not name.endswith("ves"):
        name = plurals.one_of(name)
    return name or "attack"


def names_in(printed: str) -> list[str]:
    """A name for each blow of `2 claws/1 bite` or `3 (2 claws, bite)`; nothing if it has none."""
    # A breath that may replace a bite, and a hug that may follow one, are not blows of the routine.
    printed = re.sub(r" or breath(?=,)| \+ [^,/]*", "", printed.casefold())
    first_way = outside_brackets(printed, r" or ")[0].strip()
    if listed := re.fullmatch(r"(\d{1,2}) ?\((.*)\)", first_way):
        first_way = re.split(r" or ", listed[2])[0]
        if not re.search(r"[\d,/]", first_way):
            first_way = f"{listed[1]} {first_way}"
    items = _way(first_way.replace("/", ", "))
    if any(item.attack.name == "attack" or weapons.mentioned(item.attack.name) for item in items):
        return []
    return [item.attack.name for item in items for _ in range(item.times)]
