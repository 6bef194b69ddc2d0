"""The types of damage."""

from rules.wording import meant

PHYSICAL = ("bludgeoning", "piercing", "slashing")
TYPES = (
    *PHYSICAL, "acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic",
    "radiant", "thunder",
)  # fmt: skip
MAGIC = "magic"  # said along with a type, for what only magic harms
METALS = ("silver", "adamantine")
NONMAGICAL = "nonmagical"
_ALIASES = {
    "blunt": "bludgeoning", "electricity": "lightning", "electrical": "lightning",
    "frost": "cold", "ice": "cold", "flame": "fire", "sonic": "thunder", "holy": "radiant",
    "magical": MAGIC,
}  # fmt: skip


def known(word: str) -> str | None:
    """The type, or MAGIC, that this word names or, with three letters or more, begins."""
    return meant(word, (*TYPES, MAGIC), _ALIASES)


def metal_in(words: str) -> str:
    """`silver` for a silvered dagger."""
    return next((metal for metal in METALS if metal in words.casefold()), "")
