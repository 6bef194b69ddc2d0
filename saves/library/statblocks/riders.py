"""What follows a hit or a breath, as a block words it: poison, paralysis, a drain, or a save."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.parsing import plurals, save_phrases
from rules.tables import conditions, damage_types, sheets
from saves.library.statblocks import amounts
from saves.library.statblocks.amounts import COUNT_WORD, DAMAGE, DICE, RANGE
from saves.library.statblocks.leftovers import Remains


class Power(NamedTuple):
    words: str  # a pattern
    kind: str  # of save
    effect: str  # of failing it, where the block does not say


# Where two are named, as in a paralytic poison, the first has the save and the last the effect.
_POWERS = {
    "poison": Power(r"poison(?:ous|ed)?|venom(?:ous)?", "poison", save_phrases.DEATH),
    "petrification": Power(
        r"petrif\w+|turn(?:s|ed)? (?:\w+ )?to stone", "petrification", "petrified"
    ),
    "paralysis": Power(r"paraly\w+", "paralysis", "paralyzed"),
}
DRAIN = "drain"
_MANY = rf"(\d|{COUNT_WORD}|double)"
_DRAIN = (
    rf"(?:{_MANY} )?(?:energy|level|life)[ -]drain\w*(?:,? \(?{_MANY}(?: levels?)?\b)?"
    rf"|drain\w* (?:{_MANY} |an? )?(?:(?:energy|life|experience) )?(?:levels?|energy)\b|^ ?drain ?$"
)
_KIND = "|".join((*save_phrases.OLD_KINDS, "fortitude", "reflex", "will", "spells", "wands"))
_SAVE = (
    rf"\b(?:must |make an? )*(?:saving throws?|saves?|sv)\b\.?(?: (?:vs\.?|v\.|versus|against) "
    rf"(?:dragon )?(?P<kind>{_KIND}|paraly\w+|petrif\w+|magic)(?: ray| weapon)?)?"
)
_DEATH = r"\b(?:die|dies|death|deadly|fatal|lethal)\b"
_POINTS = r"(?: ?(?:hp|hit points|points?|of|damage|dmg)\b)*"
_TWO_OUTCOMES = rf"save:? ({DAMAGE}){_POINTS}[,;] fail\w*:? ({DAMAGE}){_POINTS}"
_CONDITION = rf"\bor (?:be |become |fall )?({'|'.join((*conditions.NAMES, *conditions.ALIASES))})\b"
_SAYS_NOTHING = (
    r"\b(?:causes?|inflicts?|hits?|(?:per|on a) hit|attacks?|successful|victims?|targets?"
    r"|must|(?:ex|su)(?=\))|type [a-z](?= |$))\b"
)
_RACE = rf"((?:{'|'.join(sheets.races())}|elves|dwarves)s?)"
_SPARED = rf"\b{_RACE} (?:are )?(?:immune|unaffected)|\b(?:except|not|but not) {_RACE}"
_BREATH = r"\bbreath(?:es?|ing)?\b(?: weapon)?"


class Rider(NamedTuple):
    names: frozenset[str]  # of the powers in it
    figures: dict[str, str]  # of an action
    is_bare: bool = False  # it is only named, so any other word on it is better


def read(remains: Remains, usual: Mapping[str, Mapping[str, str]], is_third: bool) -> Rider | None:
    """`usual` has the bestiary's figures for each power of that creature."""
    outcomes = remains.take(_TWO_OUTCOMES)
    no_save = remains.take(r"\bno sav(?:e|ing throw)\b|\bautomatic\b(?= paraly)")
    drain = remains.take(_DRAIN)
    save = remains.take(_SAVE)
    named = [name for name, power in _POWERS.items() if remains.take(rf"\b(?:{power.words})\b")]
    kind = _kind_named(save["kind"]) if save and save["kind"] else ""
    figures = {}
    if drain:
        many = next(filter(None, drain.groups()), "1").replace("double", "2")
        figures["drains"] = str(amounts.number(many.casefold()))
    effect = _take_effect(remains, figures) or (_POWERS[named[-1]].effect if named[1:] else "")
    harm = _take_harm(remains, outcomes, figures)
    if not (named or (save and (effect or harm))):
        remains.take_all(_SAYS_NOTHING)
        return Rider(frozenset([DRAIN]), figures) if drain and not save else None
    names = frozenset(named or {kind} & _POWERS.keys())
    if named and named[0] in usual:
        figures |= {key: value for key, value in usual[named[0]].items() if key != "save"}
    if spared := remains.take(_SPARED):
        figures["never"] = plurals.singular(spared[1] or spared[2]).casefold()
    details = [_take_dc(remains), _take_bonus(remains)]
    lasts = _take_duration(remains) if (effect or named) and "poison" not in named[-1:] else ""
    remains.take_all("|".join(rf"\b(?:{_POWERS[name].words})\b" for name in named) or "$^")
    remains.take_all(_SAYS_NOTHING)
    is_bare = not (effect or harm or lasts or kind or no_save or any(details))
    if is_bare and named[0] in usual:
        return Rider(names, {**usual[named[0]], **figures}, is_bare)
    if not (effect or harm):
        effect = _POWERS[named[-1]].effect
        effect = "poisoned" if is_third and effect == save_phrases.DEATH else effect
    if no_save:
        return Rider(names, figures | {"effect": effect, "lasts": lasts})
    kind = kind or (_POWERS[named[0]].kind if named else "spell")
    kind = "fort" if details[0] and kind in save_phrases.OLD_KINDS else kind
    outcome = f"or {effect} {lasts}" if effect else ""
    phrase = " ".join(filter(None, (kind, *details, harm, outcome))).strip()
    return Rider(names, figures | {"save": phrase}, is_bare)


def _kind_named(word: str) -> str:
    return save_phrases.kind_named(word) or save_phrases.kind_named(word[:6]) or ""


def _take_effect(remains: Remains, figures: dict[str, str]) -> str:
    if later := remains.take(rf"{_DEATH} (?:in|within|after) (?:{RANGE}|\w+) {amounts.TIME}"):
        figures["left"] = f"If it fails, {later[0].casefold()}"
        return "poisoned"
    if remains.take(_DEATH):
        return save_phrases.DEATH
    found = remains.take(_CONDITION)
    return conditions.meaning(found[1]) if found else ""


def _take_harm(remains: Remains, outcomes: re.Match[str] | None, figures: dict[str, str]) -> str:
    if outcomes:
        figures["left"] = f"One who saves still takes {amounts.as_dice(outcomes[1])}"
        return f"{amounts.as_dice(outcomes[2])} none"
    found = remains.take(
        rf"\bor (?:takes? |suffers? |loses? )?({DAMAGE}){_POINTS}"
        rf"|({DICE})(?= ?(?:hp|damage)){_POINTS}"
    )
    if not found:
        return ""
    is_halved = remains.take(r"\b(?:for )?half\b(?: damage)?")
    return amounts.as_dice(found[1] or found[2]) + ("" if is_halved else " none")


def _take_dc(remains: Remains) -> str:
    found = remains.take(r"(?:\bfort(?:itude)? )?\bdc ?(\d\d?)(?: fort(?:itude)?)?\b")
    return f"dc {found[1]}" if found else ""


def _take_bonus(remains: Remains) -> str:
    found = remains.take(r"(?<![\w)])([+-]\d)\b(?! to hit| ?-\d| ?d\d)(?: (?:bonus|penalty))?")
    return found[1] if found else ""


def _take_duration(remains: Remains) -> str:
    found = remains.take(
        rf"({RANGE}(?:\+\d\d?)?|\d{{1,3}}|{COUNT_WORD})"
        r" (?:melee )?(segment|round|turn|minute|hour|day)s?"
    )
    if not found:
        return ""
    return f"{amounts.number(found[1]) or amounts.as_dice(found[1])} {found[2].casefold()}s"


def mentions_breath(remains: Remains) -> bool:
    return remains.has(rf"(?<!vs\. )(?<!vs )(?<!dragon ){_BREATH}") and not remains.has("water|air")


def breath(remains: Remains, own_hp: str) -> dict[str, str]:
    """The figures of its action; none if it has no damage. `own_hp` is for one that equals them."""
    figures = {}
    if daily := remains.take(rf"{_MANY}(?: ?[x×]| times)? ?(?:/|per|a) ?day"):
        figures["uses"] = str(amounts.number(daily[1].casefold()))
    kinds = (*damage_types.TYPES, "frost", "ice", "flame", "electricity")
    kind = remains.take(rf"\b({'|'.join(kinds)})\b")
    found = remains.take(rf"({DICE}){_POINTS}") or remains.take(rf"({DAMAGE}){_POINTS}")
    amount = amounts.as_dice(found[1]) if found else ""
    if not amount and remains.take(
        r"(?:damage )?(?:equal to|=) (?:its )?(?:current )?(?:hp|hit points)"
    ):
        amount = own_hp
    if not amount:
        return {}
    is_negated = remains.take(r"\b(?:negates|to avoid|for none)\b")
    remains.take_all(rf"{_SAVE}|\bhalf\b|\bdamage\b|{_BREATH}")
    typed = damage_types.known(kind[1]) if kind else ""
    return figures | {
        "save": " ".join(filter(None, ("breath", amount, typed, is_negated and "none")))
    }


def in_bestiary(actions: list[Mapping[str, str]]) -> dict[str, dict[str, str]]:
    """The figures of each power that a monster's actions have."""
    found = {}
    for action in reversed(actions):
        kind = action.get("save", "").partition(" ")[0]
        if kind == "breath":
            found[kind] = {key: action[key] for key in ("save", "uses") if key in action}
        elif kind in _POWERS and " or " in action["save"]:
            found[kind] = {key: action[key] for key in ("save", "only", "never") if key in action}
    return found
