"""What a combatant has to cross off, and how much of it is left."""

import re

from rules.model.creature import Combatant
from rules.model.timeline import Act
from rules.parsing import plurals, traits
from rules.tables import spells, weapons

LEGENDARY = "legendary"  # its legendary actions
RESISTANCE = "legendary resistance"
_AMMUNITION = "arrow bolt bullet charge needle quarrel ration shot stone torch".split()
_CONSUMABLE = re.compile(r"\b(?:potion|scroll|wand|rod|staff|oil|flask|vial|holy water|dose)s?\b")


def full(who: Combatant) -> dict[str, int]:
    """How many it has of each when none is spent, by lower-case name."""
    found = {}
    for action in who.stats.actions:
        if action.uses is not None or action.recharge:
            found[action.name.casefold()] = 1 if action.uses is None else action.uses
    if who.stats.legendary:
        found[LEGENDARY] = who.stats.legendary
    return found | dict(traits.tallies(who.stats.uses))


def left(who: Combatant) -> dict[str, int]:
    spent = traits.tallies(who.condition.spent)
    return {name: max(0, many - spent.get(name, 0)) for name, many in full(who).items()}


def _words(name: str) -> list[str]:
    return [plurals.singular(word) for word in re.findall(r"[^\W_]+", name.casefold())]


def named(who: Combatant, name: str) -> str | None:
    """The use of this very name, give or take a plural."""
    wanted = "".join(_words(name))
    return next((each for each in full(who) if "".join(_words(each)) == wanted), None)


def meant_by(who: Combatant, phrase: str) -> list[str]:
    """The uses that `drinks potion` could be: those that it names whole, or else their kind."""
    said, known = set(_words(phrase)), full(who)
    whole = [name for name in known if said.issuperset(_words(name))]
    if whole:
        return [max(whole, key=len)]
    return [
        name for name in known if said.intersection(map(_first_word, _CONSUMABLE.findall(name)))
    ]


def _first_word(name: str) -> str:
    return _words(name)[0]


def taken_by(who: Combatant, act: Act) -> str | None:
    """The use that an act costs when its slot comes. An action's is paid as it is rolled."""
    if act.kind == "spell":
        known = spells.find(act.name)
        return named(who, act.name) or (named(who, known.name) if known else None)
    if act.kind != "other" or who.stats.action(act.name):
        return None
    meant = meant_by(who, act.name)
    return meant[0] if len(meant) == 1 else None


def is_refilled_by_rest(name: str) -> bool:
    """Spells and daily powers are, and arrows and potions are not."""
    words = _words(name)
    if spells.find(" ".join(words)):
        return True
    # An acid arrow is a spell, and silver arrows are not.
    is_ammunition = words[-1] in _AMMUNITION and (len(words) == 1 or name.endswith("s"))
    return not (is_ammunition or _CONSUMABLE.search(name) or weapons.find(" ".join(words)))
