"""WHO: a handle, a name, the start of one, a list, a range or a whole side."""

import re

from rules.model.fight import Fight
from rules.parsing import names, plurals
from rules.parsing.text import brief, tidy
from rules.queries import health
from rules.refusal import Refusal, suggest
from rules.wording import listed
from tui.commands.words import bare

SIDES = {
    "pcs": ("pc",),
    "allies": ("ally",),
    "party": ("pc", "ally"),
    "foes": ("foe",),
    "dead": ("foe",),
    "all": ("pc", "ally", "foe"),
}
_ITEM = re.compile(r'(?:"[^"]*"|[^,"])+')
_RANGE = re.compile(r"([^\W\d]*)([0-9]{1,7})(?:-(?:\1)?([0-9]{1,7}))?")


class Unknown(Refusal):
    """Nobody answers to that word."""


def marked(fight: Fight, word: str, whole: bool = False) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Everyone named, and those among them marked with a slash."""
    everyone: dict[str, None] = {}
    slashed: dict[str, None] = {}
    stem = ""
    for item in _ITEM.findall(word):
        saved = item.endswith("/")
        text = tidy(bare(item.removesuffix("/"))).casefold()
        if not text:
            continue
        found = _named(fight, text) if '"' in item else _any(fight, text, stem)
        if found[1:] and not whole and not _RANGE.fullmatch(text):
            found = _present(fight, found)
        stem = found[-1].rstrip("0123456789")
        everyone |= dict.fromkeys(found)
        slashed |= dict.fromkeys(found if saved else ())
    if not everyone:
        raise Refusal("Say who: a handle from the roster, or pcs, foes or all.")
    return tuple(everyone), tuple(slashed)


def several(fight: Fight, word: str, whole: bool = False) -> tuple[str, ...]:
    """With `whole`, a side includes its dead and those yet to arrive."""
    everyone, slashed = marked(fight, word, whole)
    if slashed:
        raise Refusal("A slash marks who saved against damage, as in g1,2/ -12. Leave it out here.")
    return everyone


def one(fight: Fight, word: str) -> str:
    found = several(fight, word)
    if len({fight.combatants[handle].lane for handle in found}) > 1:
        raise Refusal(f"{brief(word)} is {len(found)} combatants; name one.")
    return found[0]


def _present(fight: Fight, handles: list[str]) -> list[str]:
    """A word for many means those on the field; failing them, the waiting or the dead."""
    everyone = [fight.combatants[handle] for handle in handles]
    living = [who for who in everyone if health.state(fight, who) != "dead"]
    return [who.handle for who in [w for w in living if not w.is_waiting] or living or everyone]


def _any(fight: Fight, text: str, stem: str) -> list[str]:
    if text in fight.combatants:
        return [text]
    if text in SIDES:
        side = [who for who in fight.combatants.values() if who.side in SIDES[text]]
        if found := [who.handle for who in side if text != "dead" or not health.standing(who)]:
            return found
        raise Unknown(f"There is nobody for {brief(text)} to mean yet.")
    span = _RANGE.fullmatch(text)
    if span and (span[1] or stem) and (span[3] or not span[1]):
        return _span(fight, span[1] or stem, int(span[2]), int(span[3] or span[2]))
    return _named(fight, text)


def _span(fight: Fight, stem: str, low: int, high: int) -> list[str]:
    for end in (f"{stem}{low}", f"{stem}{high}"):
        if end not in fight.handles:
            raise _nobody(fight, end)
    if low > high:
        raise Refusal(f"A range runs upwards: {stem}{high}-{low}.")
    numbers = sorted({number for _, number in fight.handles.values() if low <= number <= high})
    found = [handle for n in numbers if (handle := f"{stem}{n}") in fight.combatants]
    if not found:
        raise _nobody(fight, f"{stem}{low}")
    return found


def _named(fight: Fight, text: str) -> list[str]:
    if text in fight.combatants:
        return [text]
    folded = [(who.name.casefold(), who) for who in fight.combatants.values()]
    found = [who for name, who in folded if name == text]
    if not found and (single := plurals.one_of(text)) != text:
        if kin := [who.handle for name, who in folded if names.split(name)[0] in (single, text)]:
            return kin
    if not found and text not in fight.handles:
        found = [
            who for name, who in folded if name.startswith(text) or who.handle.startswith(text)
        ]
        found = found or [who for name, who in folded if f" {text}" in name]
        if text[-1].isdigit():  # g1 never stands for g12
            found = [who for who in found if not who.handle[-1].isdigit()]
    if len(found) > 1:
        candidates = listed((f"{who.name} ({who.handle})" for who in found), "or", 6)
        raise Refusal(f"{brief(text)} could be {candidates}.")
    if found:
        return [found[0].handle]
    raise _nobody(fight, text)


def _nobody(fight: Fight, text: str) -> Unknown:
    if text in fight.handles:
        return Unknown(f"{text} has left the fight; undo brings back whoever was removed.")
    if not fight.combatants:
        return Unknown(f"Nobody is called {brief(text)}: the roster is empty. Try pc Joe or 6 orc.")
    # Weighing every orc of a horde would take longer than a key may.
    first = {names.split(who.name)[0]: who for who in list(fight.combatants.values())[::-1]}
    known = [word for who in first.values() for word in (who.handle, who.name.casefold())][-80:]
    hint = "" if text[-1].isdigit() else suggest(text, known)
    return Unknown(f"Nobody is called {brief(text)}.{hint or _roster(fight)}")


def _roster(fight: Fight) -> str:
    return f" The handles are {names.handles_together(list(fight.combatants))}."
