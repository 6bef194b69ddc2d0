"""What an old-school or 3.5 block prints under its attacks or its damage, cut into phrases.

text   = way {"or" way}
way    = phrase {("," | "/" | "and") phrase}
phrase = [count] [name] [bonuses] [damage] [name] ["(" damage or aside ")"] ["+" rider]

Words that are none of these stay in the phrase, as its rider.
"""

import re
from dataclasses import dataclass, field, replace

from rules.parsing import dice, plurals, text
from rules.tables import damage_types, weapons
from saves.library import own_files
from saves.library.statblocks import amounts, leftovers
from saves.library.statblocks.amounts import COUNT_WORD, DAMAGE, DICE
from saves.library.statblocks.labels import outside_brackets
from saves.library.statblocks.leftovers import Remains

ANY_WEAPON = "weapon"
_PARTS_OF_A_BODY = (
    "arm breath butt constrict fist gaze head hug kick maul rake spit stinger trample"
)
_OR = r"[,;]? (?:and/)?or (?!die\b|be |take |better\b)"
_BETWEEN_PHRASES = (
    r",? and (?!save\b)|,(?! ?\()|;| & |(?<![+-]\d)(?<![+-]\d\d)/(?! ?(?:round|rd|level))"
    rf"|/(?= ?{DICE})|(?<=\)) ?(?:\+|plus) (?=\d\d? ?[x×a-ce-z])"
)
_BEFORE_A_RIDER = (
    rf"\bplus\b|\+(?= ?(?:[a-z]{{3}}|{amounts.RANGE}|\d+{amounts.OTHER_UNIT}|\d+ point))"
)
_BRACKET = r"\(((?:[^()]|\([^()]*\))*)\)?"
_CRITICAL = r"/ ?(?:\d\d ?- ?20|[x×] ?[2-4])\b"
_COUNT = (
    rf"^ ?(\d\d?|{COUNT_WORD})( to \d\d?)?(?![\d.-]|d\d|{amounts.OTHER_UNIT}| points?)"
    r" ?(?:×|x(?![a-z]{2}))?"
)
_TO_HIT = r"([+-]\d\d?(?:/[+-]\d\d?)*) ?(?:(?:melee|ranged)(?: touch)?|to hit)"
_NAMES, _DAMAGES = r"[a-z ]+(?:/[a-z ]+)+", rf"{DICE}(?:/{DICE})+"
_NO_PART_OF_A_NAME = (
    r"\b(?:(?:bonus )?(?:for|due to|from) strength|attacks?|atk|damage|dmg|points?|hp|each|by|with"
    r"|of|from|type|the|an?|per)\b|[\"“”*]"
)
_LONGEST_NAME = 4  # words


@dataclass
class Phrase:
    name: str = ""
    times: int = 1
    is_counted: bool = False  # a number of them was printed
    varies: bool = False  # that number was a range, and `times` is its lowest
    damage: str = ""
    bonuses: list[str] = field(default_factory=list)  # to hit: a blow for each
    plus: int = 0  # of a weapon
    riders: list[str] = field(default_factory=list)


Way = list[Phrase]


def ways_in(printed: str, is_damage: bool = False) -> list[Way]:
    """In a damage, a number with no dice after it is the damage, and not a count."""
    plain = text.tidy(re.sub(r"[\[\]]", " ", printed.casefold())).strip("- ")
    plain = re.sub(r"^(\d) or (\d) (?=[a-z])", r"\1-\2 ", plain.replace("weapon, usually ", ""))
    plain = re.sub(rf"({_NAMES}) \(({_DAMAGES})\)", lambda both: _zipped(both[1], both[2]), plain)
    plain = re.sub(rf"({_DAMAGES}) \(({_NAMES})\)", lambda both: _zipped(both[2], both[1]), plain)
    plain = re.sub(_CRITICAL, lambda found: f" + critical {found[0].strip('/ ')}", plain)
    ways = (_way(each, is_damage) for each in outside_brackets(plain, _OR))
    return list(filter(None, ways))


def _zipped(names: str, damages: str) -> str:
    """`claw/bite` and `1d3/1d6` are `claw (1d3), bite (1d6)`."""
    if names.count("/") != damages.count("/"):
        return f"{damages} ({names})"
    pairs = zip(names.split("/"), damages.split("/"), strict=True)
    return ", ".join(f"{name} ({damage})" for name, damage in pairs)


def is_an_attack(name: str) -> bool:
    """Whether this is known to be a weapon, or a part of a body to fight with."""
    words = [plurals.singular(word) for word in name.split()]
    is_natural = any(weapons.is_natural(w) or w in _PARTS_OF_A_BODY.split() for w in words)
    return is_natural or ANY_WEAPON in words or bool(weapon_named(name))


def weapon_named(name: str) -> str:
    """A monster's fist is as natural as its claw."""
    if known := weapons.mentioned(name):
        return "" if known is weapons.FIST else known.name
    if not name or weapons.is_natural(name):
        return ""
    return next((each for each in own_files.everything("weapon") if each in name), "")


def _way(printed: str, is_damage: bool) -> Way:
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, outside_brackets(printed, _BETWEEN_PHRASES))):
        if pieces and _is_half_a_name(pieces[-1], piece, printed):
            pieces[-1] += f" or {piece}" if f"/{piece}" in printed else f" and {piece}"
        else:
            pieces.append(piece)
    return [phrase for piece in pieces for phrase in _phrases(piece, is_damage)]


def _is_half_a_name(first: str, second: str, printed: str) -> bool:
    """As in `1 tusk/bite (2d6)` or `drop and pierce (1d6)`."""
    if "(" in first or "(" not in second or second[0].isdecimal() or re.search(DICE, first):
        return False
    if f"{first}/{second}" in printed:
        return first[0].isdecimal()
    return f"{first} and {second}" in printed and not is_an_attack(first)


def _phrases(printed: str, is_damage: bool) -> Way:
    """Several, where its brackets list a name or a damage for each blow."""
    main, *extras = outside_brackets(printed, _BEFORE_A_RIDER)
    brackets = re.findall(_BRACKET, main)
    is_dealt_inside = any(re.match(DICE, inside.strip()) for inside in brackets)
    phrase = _outside(re.sub(_BRACKET, " ", main), is_damage, is_dealt_inside)
    each = [phrase]
    for inside in map(str.strip, brackets):
        each = _with_bracket(each, inside)
    for extra in map(str.strip, extras):
        if re.match(DICE, extra) and weapons.is_natural(extra.split()[-1]):  # 1-10 claw + 1-6 bite
            each += _phrases(extra, is_damage)
        else:
            _add(each[-1], extra)
    return each


def _outside(printed: str, is_damage: bool, is_dealt_inside: bool) -> Phrase:
    """Of the words that are in no brackets. `is_dealt_inside` if some brackets have dice."""
    phrase, remains = Phrase(), Remains(printed)
    if is_dealt_inside and (rolled := remains.take(rf"^ ?({DICE}) ?[x×]? (?=[a-z])")):
        phrase.times = dice.parse(amounts.as_dice(rolled[1])).low
        phrase.is_counted = phrase.varies = True
    elif remains.has(DICE):
        phrase.damage = _take_damage(remains, DICE)
    elif is_damage and not is_dealt_inside and re.match(rf" ?{DAMAGE}(?! ?[x×]| weapon)", printed):
        phrase.damage = _take_damage(remains, DAMAGE)
    if count := remains.take(_COUNT) or remains.take(r"(?<![a-z])[x×] ?(\d\d?)\b()"):
        phrase.times, phrase.is_counted = amounts.number(count[1]) or 0, True
        phrase.varies = bool(count[2])
    to_hit = remains.take(_TO_HIT)
    plus = remains.take(r"(?<![\d-])[+-]\d\d?(?![\d-]|d\d)")
    _name(phrase, remains)
    phrase.bonuses = to_hit[1].split("/") if to_hit else []
    if plus and is_wielded(phrase.name) and int(plus[0]) > 0:
        phrase.plus = int(plus[0])
    elif plus and phrase.name and not to_hit:
        phrase.bonuses = [plus[0]]
    elif plus:
        phrase.riders.append(plus[0])
    return phrase


def is_wielded(name: str) -> bool:
    return ANY_WEAPON in name or bool(weapon_named(name))


def _take_damage(remains: Remains, pattern: str) -> str:
    """With its type, if that is the only word after it."""
    found = remains.take(
        rf"({pattern})(?: ?(?:hp|points?)\b)?(?: (?:of )?([a-z]{{4,}})(?: damage)? *$)?"
    )
    assert found
    kind = _type_named(found[2] or "")
    if found[2] and not kind:
        remains.put_back(found[2])
    return f"{amounts.as_dice(found[1])} {kind}".strip()


def _type_named(word: str) -> str:
    """Poison is seldom only a type of damage, so it stays a rider."""
    kind = damage_types.known(word) if word and word != "poison" else None
    return kind if kind and kind != damage_types.MAGIC else ""


def _name(phrase: Phrase, remains: Remains) -> None:
    remains.take_all(_NO_PART_OF_A_NAME)
    words = remains.left.replace("hooves", "hoof").replace(":", "")
    if re.search(r"[\d%]", words) or len(words.split()) > _LONGEST_NAME:
        phrase.riders.append(words)
    else:
        is_plural = (phrase.times > 1 or phrase.varies) and not words.endswith("ves")
        phrase.name = plurals.one_of(words) if is_plural else words


def _with_bracket(each: Way, inside: str) -> Way:
    phrase = each[-1]
    if times := re.fullmatch(r"[x×] ?(\d\d?)", inside):
        return [*each[:-1], replace(phrase, times=int(times[1]), is_counted=True)]
    first_way, *other_ways = outside_brackets(inside, _OR)
    is_flat = phrase.name and re.match(rf"{DAMAGE}(?! (?!hp|point|plus|damage|\+))", first_way)
    is_damage = bool(re.match(DICE, first_way) or is_flat)
    inner = _way(first_way, is_damage)
    names_attacks = inner and all(is_an_attack(one.name) for one in inner) and not phrase.name
    if is_damage and not phrase.damage:
        each = [*each[:-1], *_dealing(phrase, inner, is_a_choice=bool(other_ways))]
    elif names_attacks and len(inner) > 1 and not phrase.damage:  # 3 (2 claws, bite)
        each = [*each[:-1], *inner]
    elif names_attacks and len(inner) == 1:
        (only,) = inner
        times_in_all = max(phrase.times, only.times)
        phrase.name, phrase.plus, phrase.times = only.name, only.plus, times_in_all
        phrase.damage, phrase.riders = phrase.damage or only.damage, phrase.riders + only.riders
    elif amounts.as_dice(inside) != phrase.damage and not re.fullmatch(_NO_PART_OF_A_NAME, inside):
        phrase.riders.append(inside)
        return each
    each[-1].riders += [f"or {way}" for way in other_ways]
    return each


def _dealing(phrase: Phrase, inner: Way, is_a_choice: bool) -> Way:
    """The phrase with the damage in its brackets, or a blow for each of several."""
    for one in inner:
        one.riders[:0] = [one.name] * bool(one.name)
    is_a_list = len(inner) > 1 and all(one.damage for one in inner) and not is_a_choice
    if is_a_list and (len(inner) == phrase.times or not (phrase.name or phrase.is_counted)):
        return [replace(phrase, times=1, damage=one.damage, riders=one.riders) for one in inner]
    first, *others = inner
    phrase.damage = first.damage
    phrase.riders += first.riders + [" ".join([one.damage, *one.riders]) for one in others]
    return [phrase]


def _add(phrase: Phrase, extra: str) -> None:
    """More dice, or else a rider."""
    more = re.fullmatch(rf"({DICE})(?: ?([a-z]+))?(?: damage)?", extra)
    kind = _type_named(more[2] or "") if more else ""
    if more and phrase.damage and (kind or not more[2]):
        amount, _, own_kind = phrase.damage.partition(" ")
        added = amounts.as_dice(more[1])
        phrase.damage = (
            f"{phrase.damage} + {added} {kind}" if kind else f"{amount}+{added} {own_kind}"
        )
        phrase.damage = phrase.damage.strip()
    elif leftovers.says_something(extra) or "special" in extra:
        phrase.riders.append(extra)
