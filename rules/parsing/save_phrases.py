"""What a saving throw is against, as it is typed after `save WHO` or written in a file."""

import re
from functools import lru_cache

from rules.model.figures import Edge
from rules.model.frozen import replace
from rules.model.throws import Peril
from rules.parsing import damage, dice, spans, text
from rules.refusal import Refusal
from rules.tables import conditions, damage_types
from rules.wording import listed

ABILITY_BY_LONG_NAME = {
    "strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int",
    "wisdom": "wis", "charisma": "cha",
}  # fmt: skip
ABILITIES = tuple(ABILITY_BY_LONG_NAME.values())
MODERN_KINDS = (*ABILITIES, "fort", "ref", "will")
OLD_KINDS = ("death", "paralysis", "poison", "wand", "rod", "petrification", "breath", "spell")
_SPELLINGS = {
    **ABILITY_BY_LONG_NAME, "fortitude": "fort", "reflex": "ref",
    "paralyzation": "paralysis", "paralysation": "paralysis", "ppd": "death", "wands": "wand",
    "rods": "rod", "staff": "rod", "staves": "rod", "rsw": "wand", "spells": "spell",
    "magic": "spell", "polymorph": "petrification", "stone": "petrification",
    "petrify": "petrification",
}  # fmt: skip
_AFTER_A_KIND = ("weapon", "weapons", "magic", "ray", "save", "saving", "throw")  # breath weapon
_EDGES: dict[str, Edge] = {"adv": "adv", "advantage": "adv", "dis": "dis", "disadvantage": "dis"}
DEATH, DOWN = "dead", "down"  # as effects


def kind_named(word: str) -> str | None:
    """The kind of save that this word names or, with three letters or more, begins."""
    word = word.casefold()
    if word in (*MODERN_KINDS, *OLD_KINDS):
        return word
    every = {kind: kind for kind in (*MODERN_KINDS, *OLD_KINDS)} | _SPELLINGS
    found = {kind for name, kind in every.items() if name.startswith(word)}
    return found.pop() if len(found) == 1 and len(word) >= 3 else None


def edge_named(word: str) -> Edge:
    return _EDGES.get(word.casefold(), "")


@lru_cache(maxsize=256)
def read(typed: str, has_dcs: bool = False) -> Peril:
    """`[vs] KIND [DC] [+N] [adv|dis] [AMOUNT [TYPE] [none]] [or EFFECT [DURATION] [save ends]]`

    The first number is a DC after an ability, and after any kind if the edition `has_dcs`.
    """
    throw, *otherwise = re.split(r"(?:^| )or ", text.tidy(typed), maxsplit=1, flags=re.I)
    words = throw.split()
    peril = Peril(_take_kind(words))
    if dc := _take_dc(words, is_expected=has_dcs or peril.kind in MODERN_KINDS):
        peril = replace(peril, dc=dc)
    peril = _with_modifiers(peril, words)
    if words and words[-1].casefold() in ("none", "negates", "half"):
        peril = replace(peril, negates=words.pop().casefold() != "half")
        if words[-1:] == ["for"]:
            words.pop()
    if words:
        peril = replace(peril, damage=damage.in_words(damage.parts(" ".join(words))))
    return _with_effect(peril, otherwise[0]) if otherwise else peril


def _take_kind(words: list[str]) -> str:
    if words and words[0].casefold() in ("vs", "vs.", "versus", "against"):
        del words[0]
    kind = kind_named(words[0]) if words else None
    if kind is None:
        kinds = f"Use {listed(OLD_KINDS, 'or')}; under d20 and 5e, {listed(MODERN_KINDS, 'or', 9)}."
        cause = f"{text.brief(words[0])} is not a kind of save." if words else "Say which save."
        raise Refusal(cause, kinds)
    del words[0]
    while words and words[0].casefold() in _AFTER_A_KIND:
        del words[0]
    return kind


def _take_dc(words: list[str], is_expected: bool) -> int | None:
    found = re.match(r"(dc ?=?)?([0-9]+)(?: |$)", " ".join(words[:2]), re.I)
    if not found:
        return None
    is_damage = len(words) > 1 and damage_types.known(words[1])
    if not found[1] and (is_damage or not is_expected):
        return None
    del words[: len(found[0].split())]
    return text.whole(found[2], "A DC", 1, 99)


def _with_modifiers(peril: Peril, words: list[str]) -> Peril:
    """A signed number counts only before the damage. `adv` and `dis` may come after it."""
    for word in [word for word in words if edge_named(word)]:
        peril = replace(peril, edge=edge_named(word))
        words.remove(word)
    if words and re.fullmatch(r"[+-][0-9]+", words[0]):
        peril = replace(peril, bonus=text.whole(words.pop(0), "A modifier", -99, 99))
    return peril


def _with_effect(peril: Peril, typed: str) -> Peril:
    typed, repeats = re.subn(r",? save ends$", "", typed, flags=re.I)
    timed = re.fullmatch(r"(.*?) (?:for )?(d?[0-9].*)", typed)
    name, lasts = timed.groups() if timed else (typed, "")
    if lasts:
        dice.parse(spans.read(lasts).amount)
    if re.search(r"\b(?:until|take|takes)\b", name, re.I) or not name[:1].isalpha():
        raise Refusal(f"{text.brief(name)} is not an effect.", "Try: or paralyzed 2d4.")
    is_death = name.casefold() in ("die", "dies", "death", DEATH)
    effect = DEATH if is_death else conditions.known(name) or text.name(name, "effect")
    return replace(peril, effect=effect, lasts=lasts, repeats=bool(repeats))


def in_words(peril: Peril) -> str:
    """All of it, as `read` takes it."""
    otherwise = f"or {peril.effect} {peril.lasts}".strip() if peril.effect else ""
    stakes = (peril.damage, "none" if peril.negates else "", otherwise)
    return " ".join(filter(None, (throw_in_words(peril), *stakes)))


def throw_in_words(peril: Peril) -> str:
    """The throw alone, as `read` takes it."""
    bonus = f"{peril.bonus:+}" if peril.bonus else ""
    return " ".join(filter(None, (peril.kind, str(peril.dc or ""), bonus, peril.edge)))
