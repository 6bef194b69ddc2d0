"""Reading a list of uses, and deciding when each refills if the list does not say."""

import re
from functools import lru_cache

from rules import limits
from rules.model.figures import Refill, Use, Uses
from rules.parsing import figures, plurals, text
from rules.refusal import Refusal
from rules.tables import weapons

_AMMUNITION = """arrow axe bolt bullet charge dart javelin needle quarrel ration shot stone
torch""".split()
_MAKES = "barbed crossbow flight iron lead sheaf silver silvered sling throwing".split()
_CONSUMABLE = re.compile(r"\b(?:potion|scroll|wand|rod|staff|oil|flask|vial|holy water|dose)s?\b")
_SAID: dict[str, Refill] = {"/day": "rest", "/short": "short", "/round": "turn", "carried": "never"}
_SLOTS = re.compile(
    r"(?:(?:spell|slot|level|lvl|l)s?[ -]?)*[1-9](?:st|nd|rd|th)?(?:[ -](?:spell|slot|level)s?)*"
)
_COUNT_LAST = re.compile(
    r"(?P<name>.*?) (?:x ?|\()?(?P<many>[0-9]+) ?(?P<said>/day|/short|/round|carried)?\)?"
)
_COUNT_FIRST = re.compile(r"(?P<many>[0-9]+) (?P<name>.*?)(?: (?P<said>carried))?")


@lru_cache(maxsize=512)
def read(typed: str) -> Uses:
    """`fireball, web 2, 20 arrows, ice darts 3/day, caltrops 4 carried`"""
    found: dict[str, Use] = {}
    for item in figures.items(typed.casefold()):
        counted = _COUNT_LAST.fullmatch(item) or _COUNT_FIRST.fullmatch(item)
        name = text.name(counted["name"] if counted else item)
        if not any(map(str.isalpha, name)):
            raise Refusal(f"{text.brief(item)} names nothing.", "Try fireball 1, arrows 20.")
        many = text.whole(counted["many"], name, 0, limits.POINTS) if counted else 1
        many += found[name].most if name in found else 0
        found[name] = use(name, many, _SAID.get(counted["said"]) if counted else None)
    return Uses(typed, tuple(found.values()))


def use(name: str, most: int, refills: Refill | None = None, recharge: int = 0) -> Use:
    """Unless it is said, a rest refills all but ammunition, weapons and items that are used up."""
    ammunition = _ammunition_in(name)
    is_carried = ammunition or consumables_in(name) or weapons.find(" ".join(words_in(name)))
    usual: Refill = "never" if is_carried and not recharge else "rest"
    level = re.search("[1-9]", name) if _SLOTS.fullmatch(name) else None
    return Use(name, most, refills or usual, recharge, ammunition, int(level[0]) if level else 0)


def words_in(name: str) -> list[str]:
    return [plurals.singular(word) for word in re.findall(r"[^\W_]+", name.casefold())]


def consumables_in(name: str) -> set[str]:
    return {words_in(kind)[0] for kind in _CONSUMABLE.findall(name.casefold())}


def _ammunition_in(name: str) -> str:
    """`arrow` for fire arrows and for a silver arrow; nothing for the spell acid arrow."""
    words = re.findall(r"[^\W\d_]+", name.partition(" of ")[0])
    if not words or (kind := plurals.singular(words[-1])) not in _AMMUNITION:
        return ""
    is_plural = kind != words[-1]
    return kind if is_plural or len(words) == 1 or words[-2] in _MAKES else ""
