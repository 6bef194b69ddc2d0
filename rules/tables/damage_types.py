"""The types of damage."""

PHYSICAL = ("bludgeoning", "piercing", "slashing")
TYPES = (
    *PHYSICAL, "acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic",
    "radiant", "thunder",
)  # fmt: skip
MAGIC = "magic"  # said along with a type, for what only magic or silver harms
NONMAGICAL = "nonmagical"
_ALIASES = {
    "blunt": "bludgeoning", "electricity": "lightning", "electrical": "lightning",
    "frost": "cold", "ice": "cold", "flame": "fire", "sonic": "thunder", "holy": "radiant",
    "magical": MAGIC, "silver": MAGIC, "silvered": MAGIC,
}  # fmt: skip


def known(word: str) -> str | None:
    """The type, or MAGIC, that this word names or, with three letters or more, begins."""
    word = word.casefold()
    if word in _ALIASES:
        return _ALIASES[word]
    found = [name for name in (*TYPES, MAGIC) if name.startswith(word)]
    return found[0] if len(found) == 1 and len(word) >= 3 else None
