"""English plurals, as they come up in the names of monsters."""

import re
from functools import lru_cache

_IRREGULAR = {"men": "man", "women": "woman", "mice": "mouse", "oxen": "ox", "fungi": "fungus"}
_ENDINGS = (
    (r"(zombie|pixie|nixie|brownie|faerie|genie)s$", r"\1"),
    (r"(wol|el|dwar|thie)ves$", r"\1f"),
    (r"(?<!ya)(?<!sha)(?<!hu)(?<=\w\w\w)men$", "man"),
    (r"(?<=\w\w)ies$", "y"),
    (r"(ch|sh|x|ss|(?<=p)us)es$", r"\1"),
    (r"(?<=\w\w)(?<![sui])(?<!cyclop)(?<!ratop)(?<!cero)s$", ""),
)


@lru_cache(maxsize=20_000)  # an adventure asks for the same words again and again
def singular(word: str) -> str:
    folded = word.casefold()
    if folded in _IRREGULAR:
        return word[0] + _IRREGULAR[folded][1:]
    if not folded.endswith(("s", "men")):
        return word
    for ending, replacement in _ENDINGS:
        changed = re.sub(ending, replacement, word, flags=re.I)
        if changed != word:
            return changed.upper() if word.isupper() else changed
    return word


def one_of(name: str) -> str:
    """`Orcs of the Claw` as `Orc of the Claw`."""
    return re.sub(r"\w+(?= (?:of|with|in) |$)", lambda word: singular(word[0]), name, count=1)
