"""An old-school or 3.5 creature's attacks and their damage, as books print them.

attacks = way {"or" way}                  the first way is its routine
way     = item {("," | "and") item}
item    = [head ":"] [count] name [bonuses] ["(" damage [rider] ")"]

Where the damage has a label of its own, each item takes the part of it that has the item's name,
or else the part in the same place.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain, pairwise, repeat

from rules import limits
from rules.parsing import dice, plurals, text
from rules.tables import damage_types, weapons
from saves.library import own_files
from saves.library.statblocks.creature import Attack, Creature
from saves.library.statblocks.heads import COUNTS
from saves.library.statblocks.labels import outside_brackets

_PLUS = r"(?: ?[+-] ?\d{1,3}(?![\dd]|-\d| ?(?:points?|levels?)\b))?"
_DICE = rf"(?:\d{{1,3}}|(?<![a-z]))d\d{{1,3}}{_PLUS}|\d{{1,3}} ?- ?\d{{1,3}}(?![\dd]){_PLUS}"
_ITEM = re.compile(
    r"(?:(?P<head>[a-z ]{1,20}): )?"
    rf"(?:(?P<count>\d{{1,2}}(?!\d|d\d)|(?:{'|'.join(COUNTS)})\b)(?P<up_to>(?: to | ?- ?)\d+)?"
    r"(?: ?(?:×|x(?![a-z])))? ?)?"
    r"(?P<name>[^()]*?) ?(?:(?P<bonuses>[+-]\d{1,2}(?:/[+-]\d{1,2})*) ?(?:melee|ranged)[a-z ]*)?"
    r"(?:\((?P<damage>.*)\)(?P<after>[^()]*))?"
)
_OWN_DAMAGE = re.compile(rf"\((?:[^()]*?(?:{_DICE})|\d ?(?:\)|hp|\+|point))")
# Before what is added to a damage and is not a plain bonus: `+ poison`, `plus 2-8 cold`.
_EXTRA = re.compile(
    r"(?:\+|\bplus\b|\band\b(?![^(]*\))) *(?=[a-z]{3}|\d+ (?:point|level)|\d*d\d|\d+-\d)"
)
# A breath that may replace a bite, or a hug that may follow one.
_NO_PART_OF_A_ROUTINE = re.compile(
    r" or (?:1 )?breath(?=[,/])|(?:, each)? ?(?:\+|\bplus\b)[^,/()]*?(?=[,/()]| or |$)"
)
_SAVES_FOR = {
    "paraly": "paralysis or paralyzed",
    "petrif": "petrification or petrified",
    "stone": "petrification or petrified",
    "poison": "poison",
}
_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ", "sixth ")
_NOTHING = re.compile(r"nil|none|n/a|—|0|")
_NAMELESS, _ANY_WEAPON, _FIST = "attack", "weapon", "fist"
_MOST_DAMAGE = {"dagger": 4, "spear": 7, "long sword": 10}


@dataclass
class _Item(Attack):
    times: int = 1
    is_a_blow: bool = True  # and not a bare word, such as `magic`
    varies: bool = False  # a range of numbers was printed


def read(
    creature: Creature, attacks: str, damage: str, missiles: str, usual: Mapping[str, str]
) -> None:
    """Arm the creature. `usual` are the bestiary's figures for one of that name."""
    if _OWN_DAMAGE.search(damage) and re.match(r"(?:\d )?[a-z]{3,} ?\(", damage, re.I):
        attacks, damage = damage, ""
    is_beside = _OWN_DAMAGE.search(attacks) or (not damage and re.match(r"[^,.]*d\d", attacks))
    if is_beside and not re.search(_DICE, damage):
        ways = _ways(attacks) + (_ways(missiles) if _OWN_DAMAGE.search(missiles) else [])
        _give_actions(creature, ways, usual)
    else:
        _read_apart(creature, attacks, damage, usual)


# One attack's damage


def _amount(printed: str) -> str:
    """The dice, or the fixed number, that a damage begins with; or else the first dice in it."""
    found = re.match(rf"\s*(?:{_DICE}|\d{{1,2}}(?![\dd%']))", printed) or re.search(_DICE, printed)
    written = found[0].replace(" ", "") if found else ""
    return re.sub(r"^\d+-\d+(?!d)", lambda ends: dice.from_range(ends[0]), written)


def _figures(printed: str) -> dict[str, str]:
    """`1d8 piercing plus 1d6 fire + poison`, as a damage and a rider."""
    printed = re.sub(r"/ ?(?:\d\d-20|[x×]? ?[2-4]\b(?!d))", "", printed)  # a 3.5 critical
    first, *extras = _EXTRA.split(re.split(r"\bor\b|;| / ", printed)[0])
    parts, riders = [], [first]
    if amount := _amount(first):
        rest = re.sub(rf"^.*?(?:{_DICE}|\d+)(?: ?(?:hp|points?|damage|each)\b)*", "", first)
        parts, riders = [f"{amount} {_type_in(rest)}".strip()], [] if _type_in(rest) else [rest]
    for extra in extras:
        more = re.fullmatch(rf"(?:{_DICE})(.*)", extra.strip())
        if parts and more and not more[1]:
            parts[0] = re.sub(r"^\S+", rf"\g<0>+{_amount(extra)}", parts[0])
        elif parts and more and _type_in(more[1]):
            parts.append(f"{_amount(extra)} {_type_in(more[1])}")
        else:
            riders.append(extra)
    rider = ", ".join(dict.fromkeys(filter(None, map(_bare, riders))))
    is_no_rider = re.fullmatch(r"(?:by )?weapon.*|by|save|nil|none", rider)
    return {"damage": " + ".join(parts), "left": "" if is_no_rider else rider}


def _bare(rider: str) -> str:
    rider = text.tidy(rider).strip(" ,+-")
    return rider if rider.find("(") > 0 else rider.strip("()")


def _type_in(words: str) -> str:
    found = words.replace("damage", "").split()
    is_a_type = len(found) == 1 and len(found[0]) > 3 and found[0] != "poison"
    kind = damage_types.known(found[0]) if is_a_type else None
    return kind if kind and kind != damage_types.MAGIC else ""


# A list of attacks


def _ways(printed: str) -> list[list[_Item]]:
    printed = re.sub(r",? and/or ", " or ", text.tidy(printed).casefold())
    ways = list(filter(None, map(_way, outside_brackets(printed, r"[,;]? or "))))
    for way, following in pairwise(ways):  # fist or sword (1d8)
        last, shared = way[-1], following[0]
        if not any(last.figures.values()) and shared.times == 1:
            if not re.search("breath|gaze|spell", last.name):
                last.figures, last.is_a_blow = dict(shared.figures), shared.is_a_blow
    return ways


def _way(printed: str) -> list[_Item]:
    printed = re.sub(r"\(\+\d\) (?=\()", "", printed).strip().removeprefix("[").removesuffix("]")
    parts: list[str] = []
    for part in outside_brackets(printed, r",? and |,(?! ?\()|;| & |(?<=\))(?: ?/| \+ (?=\d))"):
        is_half_a_name = parts and "(" not in parts[-1] and f"{parts[-1]} and {part}" in printed
        if is_half_a_name and not part[:1].isdecimal():  # drop and pierce (1d6)
            parts[-1] += f" and {part}"
        elif part.strip():
            parts.append(part.strip())
    return [item for part in parts for item in _items(part)]


def _items(printed: str) -> list[_Item]:
    """Several, where each blow has its own damage or its own bonus."""
    if bare := re.fullmatch(r"([^()]*?) ?(\d*d\d[^()]*)", printed):  # 1 bite 1d4+1
        printed = f"{bare[1]} ({bare[2]})"
    found = _ITEM.fullmatch(printed)
    if found is None:
        return [_Item(printed, _figures(""), is_a_blow=False)]
    times = COUNTS.get(found["count"]) or int(found["count"] or 1)
    name = _name(found["head"], found["name"], is_plural=times > 1 or bool(found["up_to"]))
    one_by_one = (found["damage"] or "").split("/")
    is_a_list = len(one_by_one) > 1 and all(re.match(_DICE, each.strip()) for each in one_by_one)
    if is_a_list and (len(one_by_one) == times or (name == _NAMELESS and not found["count"])):
        return [_Item(name, _figures(each)) for each in one_by_one]
    figures = _figures(found["damage"] or "")
    after = (found["after"] or "").strip(" +.").removeprefix("plus ")
    if not re.fullmatch(r"/?[x×]?\d|each|", after):
        figures["left"] = ", ".join(filter(None, (figures["left"], after)))
    is_a_blow = bool(found["count"] or found["damage"] is not None) and not _NOTHING.fullmatch(name)
    return [
        _Item(ordinal + name, figures | {"hit": bonus}, times, is_a_blow, bool(found["up_to"]))
        for ordinal, bonus in zip(_ORDINALS, (found["bonuses"] or "").split("/"), strict=False)
    ]


def _name(head: str | None, printed: str, is_plural: bool) -> str:
    name = re.sub(r"^(?:by|attacks? (?:from|with)) |^\+\d ", "", printed.strip(' ,"“”'))
    name = name.replace("hooves", "hoof")
    if is_plural and not name.endswith("ves"):
        name = plurals.one_of(name)
    return f"{head or ''} {name or _NAMELESS}".strip()


# Damage under a label of its own


def _read_apart(creature: Creature, attacks: str, damage: str, usual: Mapping[str, str]) -> None:
    first_way, plain = _first_way(attacks), damage.casefold().strip("- ")
    if rate := re.match(r"\d/[1-4]\b(?! ?[a-z×])", first_way):
        creature.give("attacks", rate[0])
    names = "" if rate else re.sub(r" ?\(.*?\)", "", first_way).replace("/", ",")
    routine = _way(names) or [_Item(_NAMELESS)]
    blows, others = _with_damage(routine, plain)
    has_dice = any(item.figures["damage"] and item.times for item in blows + others)
    is_mixed = has_dice and len(routine) > 1
    weapon = "" if is_mixed else _weapon(routine[0].name, first_way, plain, usual)
    has_names = any(item.name != _NAMELESS for item in routine)
    if weapon:
        _give_weapon(creature, weapon, blows, plain, usual)
    elif has_dice and (has_names or _EXTRA.search(outside_brackets(plain, " or ")[0])):
        _give_actions(creature, [blows, others], usual)
    else:
        _give_plain_damage(creature, blows)
    if not (weapon or has_dice or _NOTHING.fullmatch(plain)):
        creature.unread.append(f"damage {damage}")
    elif not (weapon or plain or re.fullmatch(rf"special|see .*|{_NOTHING.pattern}", first_way)):
        creature.unread.append(f"the damage of attacks {attacks}")
    if attacks.isdecimal() and len(blows) not in (1, int(attacks)):
        creature.remarks.append(f"{attacks} attacks taken as the {len(blows)} that have a damage")
    if has_dice and re.search(r"\bor\b", f"{attacks} {damage}"):
        creature.remarks.append("its first way of attacking is taken")


def _first_way(attacks: str) -> str:
    """`2 claws, bite`, of `3 (2 claws, bite) or 1 (breath)` or of `2 claws, bite + hug`."""
    plain = _NO_PART_OF_A_ROUTINE.sub("", attacks.casefold().strip("- "))
    if listed := re.match(r"(\d{1,2})(?: or \d)? ?\((?!see |or |\d if )([^()]+)\)", plain):
        plain = listed[2] if re.search(r"[\d,/]", listed[2]) else f"{listed[1]} {listed[2]}"
    return outside_brackets(plain, r",? or ")[0].strip()


def _parts(damage: str) -> list[str]:
    """What lies between slashes and commas. A part that is marked `x2` comes twice."""
    parts = []
    for part in outside_brackets(damage, r",|/(?! ?round)"):
        times = re.search(r"^ ?(\d\d?) ?[x×] ?(?=\d)|(?:\(|(?<=\d)) ?[x×] ?(\d\d?)\b\)?", part)
        plain = part.replace(times[0], "") if times else part
        parts += [plain.strip()] * (int(times[1] or times[2]) if times else 1)
    return parts or [""]


def _with_damage(routine: list[_Item], damage: str) -> tuple[list[_Item], list[_Item]]:
    """The routine with its damage, and the other attacks that the damage names."""
    ways = [_parts(way) for way in outside_brackets(damage, r",? or (?=\d)")]
    parts = [part for way in ways for part in way]
    taken = [part for part in ways[0] if _amount(part)]
    one_by_one = [replace(item, times=1) for item in routine for _ in range(item.times)]
    has_slashes = re.search("/(?! ?round)", damage)
    is_a_choice = len(one_by_one) == 1 and " or " in damage and not has_slashes
    is_nameless = routine[0].name == _NAMELESS and not is_a_choice
    if len(taken) > 1 and (is_nameless or (has_slashes and len(taken) >= len(one_by_one))):
        routine = one_by_one + [_Item(_NAMELESS)] * len(taken)  # a blow for each damage
    else:
        in_order = zip(routine, chain(ways[0], repeat("")), strict=False)
        taken = [_part_for(item.name, parts) or part for item, part in in_order]
    for_all = parts[-1].removeprefix("all ") if re.match(r"(all )?(\+|plus) ", parts[-1]) else ""
    blows = [_dealing(item, part, for_all) for item, part in zip(routine, taken, strict=False)]
    others = []
    for part in parts:
        found = re.fullmatch(
            rf"(?:{_DICE}|petrification) (?!per |or |by )([a-z ]+?)( or .*)?", part
        )
        if found and _ANY_WEAPON not in found[1] and part not in taken:
            others.append(_dealing(_Item("breath" if "breath" in found[1] else found[1]), part, ""))
    return blows, others


def _stems(name: str) -> list[str]:
    """What may stand for an attack's name: `sting` for `tail stinger`, `bite` for `snakebite`."""
    return [word[:4] for word in reversed(re.findall("[a-z]{3,}", name))] + [name[-4:]]


def _part_for(name: str, parts: list[str]) -> str:
    named = (part for stem in _stems(name) for part in parts if f" {stem}" in f" {part}")
    return next((part for part in named if not re.match("(or )?by ", part)), "")


def _dealing(item: _Item, part: str, for_all: str) -> _Item:
    """The item, with the dice in this part of the damage and whatever is added to them."""
    own_name = "|".join(map(re.escape, _stems(item.name)))
    own_way = part if item.name == _ANY_WEAPON else part.split(" or ")[0]
    first, *extras = _EXTRA.split(re.sub(rf"\b(?:{own_name})\w*", "", f"{own_way} {for_all}"))
    figures = _figures(" + ".join([_amount(first) or first, *extras]))
    is_a_blow = bool(figures["damage"]) or (item.is_a_blow and item.name == _ANY_WEAPON)
    return replace(item, figures=figures, is_a_blow=is_a_blow)


def _weapon(name: str, first_way: str, damage: str, usual: Mapping[str, str]) -> str:
    """The name of the weapon that it attacks with; `_ANY_WEAPON`; or nothing if it has none."""
    is_vague = name == _NAMELESS or _ANY_WEAPON in name
    printed = f"{first_way} {re.split(r' or (?=[0-9])', damage)[0]}" if is_vague else first_way
    if (known := weapons.mentioned(printed)) and known.name != _FIST:
        return known.name
    is_armed = _ANY_WEAPON in printed or ("weapon" in usual and "/" not in damage)
    own = (each for each in own_files.everything("weapon") if each in printed)
    return next(own, _ANY_WEAPON if is_vague and is_armed else "")


# Giving it to the creature


def _give_plain_damage(creature: Creature, blows: list[_Item], is_missile: bool = False) -> None:
    """As dice between slashes, or as one blow that comes so many times a round."""
    amounts = [each.figures["damage"] for each in blows for _ in range(each.times)]
    is_a_rate = len(blows) == 1 or (is_missile and len(set(amounts)) == 1)  # one shot to a slot
    if is_a_rate and 1 < len(amounts) <= limits.RATE:
        creature.give("attacks", str(len(amounts)))
        amounts = amounts[:1]
    creature.give("damage", "/".join(filter(None, amounts[: limits.BLOWS])))


def _give_weapon(
    creature: Creature, weapon: str, blows: list[_Item], damage: str, usual: Mapping[str, str]
) -> None:
    plus = re.search(r"(?:(?<=[a-z]) ?|\((?=\+\d [a-z]))\+(\d)\b", damage)
    if weapon == _ANY_WEAPON:
        weapon = _assumed_weapon(creature, blows[0], usual)
        creature.actions = [{"name": weapon, "assumed": "yes"}]
        plus = None if blows[0].figures["damage"] else plus  # `1d8+1 or by weapon +1` is strength
    creature.give("weapon", weapon)
    _give_plain_damage(creature, blows, is_missile=bool(weapons.ammunition(weapon)))
    if plus:  # a printed damage has the weapon's magic in it already
        magic, printed = int(plus[1]), creature.fields.get("damage", "")
        lessened = re.sub(r"[+-]\d+(?=/|$)", lambda bonus: f"{int(bonus[0]) - magic:+}", printed)
        creature.give("damage", lessened.replace("+0", ""))
        creature.give("plus", str(magic))
    if extra := _EXTRA.search(outside_brackets(damage, " or ")[0]):
        creature.unread.append(f"damage {damage[extra.start() :]}")


def _assumed_weapon(creature: Creature, blow: _Item, usual: Mapping[str, str]) -> str:
    """Its usual weapon, or else one that would do this damage."""
    most = dice.parse((blow.figures["damage"] or "1d6").split()[0]).high
    fitting = next((name for name, up_to in _MOST_DAMAGE.items() if most <= up_to), "great club")
    weapon = usual.get("weapon", fitting)
    creature.remarks.append(f"{weapon} assumed")
    return weapon


def _give_actions(creature: Creature, ways: list[list[_Item]], usual: Mapping[str, str]) -> None:
    """Each attack as a named action, and the first way as the routine."""
    every = []
    for item in (item for way in ways for item in way):
        if not (item.is_a_blow or any(item.figures.values()) or "breath" in item.name):
            creature.unread += [] if _ANY_WEAPON in item.name else [f"the attack {item.name}"]
            continue
        if item.name == _ANY_WEAPON:
            item.name = _assumed_weapon(creature, item, usual)
            item.figures["assumed"] = "yes"
        _add_save(creature, item)
        if not item.figures["damage"] and item.figures.get("save", "") in ("", "breath"):
            creature.unread.append(f"the damage of {item.name}")
        if item.varies:
            creature.remarks.append(f"{item.times} × {item.name} assumed")
        every.append(item)
    blows = [item for way in ways[:1] for item in way if item.is_a_blow]
    creature.arm(list(every), [item for item in blows for _ in range(item.times)])
    if creature.fields.get("weapon") == _FIST:  # a monster's fist is as natural as its claw
        del creature.fields["weapon"]


def _add_save(creature: Creature, item: _Item) -> None:
    """That against a breath, or the one that a rider such as poison usually allows."""
    damage, rider = item.figures["damage"], item.figures["left"]
    save = next((save for word, save in _SAVES_FOR.items() if word in rider), "")
    if "breath" in item.name and (damage or not save):
        item.figures |= {"damage": "", "save": f"breath {damage}".strip()}
    elif save and not re.search("automatic|no save", rider):
        if damage or re.search("gaze|breath", item.name):  # any other would need no roll to hit
            creature.remarks.append(f"a save assumed for {rider}")
            item.figures |= {"save": save, "left": "" if rider.isalpha() else rider}
