"""WHO: a handle, a name, the start of one, a list, a range or a whole side."""

import re
from collections.abc import Collection
from typing import NamedTuple

from rules.actions import Handles
from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.parsing import names, plurals
from rules.parsing.text import brief, tidy
from rules.queries import health
from rules.refusal import Refusal, nearest
from rules.wording import listed
from tui.commands.words import bare

WHOLE_SIDES = {
    "pcs": ("pc",),
    "allies": ("ally",),
    "party": ("pc", "ally"),
    "foes": ("foe",),
    "dead": ("foe",),
    "all": ("pc", "ally", "foe"),
}
_ITEM = re.compile(r'(?:"[^"]*"|[^,"])+')
_RANGE = re.compile(r"(?P<stem>[^\W\d]*)(?P<low>[0-9]{1,7})(?:-(?P=stem)?(?P<high>[0-9]{1,7}))?")


class Unknown(Refusal):
    """Nobody answers to that word."""

    def __init__(self, cause: str, hint: str = "", nearest: str | None = None) -> None:
        super().__init__(cause, f"Did you mean {nearest}?" if nearest else hint)
        self.nearest = nearest


class Marked(NamedTuple):
    everyone: Handles
    slashed: Handles  # those among them who were marked as having saved


def marked(fight: Fight, word: str, absent_too: bool = False) -> Marked:
    """With `absent_too`, a side includes its dead and those yet to arrive."""
    everyone: list[str] = []
    slashed: list[str] = []
    for item in _ITEM.findall(word):
        wanted = tidy(bare(item.removesuffix("/"))).casefold()
        if not wanted:
            continue
        stem = everyone[-1].rstrip("0123456789") if everyone else ""  # o1,4 is o1 and o4
        found = _by_name(fight, wanted) if '"' in item else _by_any_means(fight, wanted, stem)
        if len(found) > 1 and not absent_too and not _RANGE.fullmatch(wanted):
            found = _on_the_field(fight, found)
        everyone += found
        if item.endswith("/"):
            slashed += found
    if not everyone:
        raise Refusal("Say who: a handle from the roster, or pcs, foes or all.")
    return Marked(tuple(dict.fromkeys(everyone)), tuple(dict.fromkeys(slashed)))


def several(fight: Fight, word: str, absent_too: bool = False) -> Handles:
    everyone, slashed = marked(fight, word, absent_too)
    if slashed:
        raise Refusal(
            "A slash marks who saved against damage, as in g1,2/ -12.", "Leave it out here."
        )
    return everyone


def one(fight: Fight, word: str) -> str:
    """One combatant; of a group that is named whole, the first."""
    found = several(fight, word)
    if len({fight.combatants[handle].lane for handle in found}) > 1:
        raise Refusal(f"{brief(word)} is {len(found)} combatants; name one.")
    return found[0]


def _on_the_field(fight: Fight, handles: list[str]) -> list[str]:
    """A word for many means those on the field; failing them, the waiting or the dead."""
    everyone = [fight.combatants[handle] for handle in handles]
    living = [who for who in everyone if not health.is_dead(fight, who)]
    present = [who for who in living if not who.is_waiting]
    return [who.handle for who in present or living or everyone]


def _by_any_means(fight: Fight, wanted: str, last_stem: str) -> list[str]:
    if wanted in fight.combatants:
        return [wanted]
    wanted = "all" if wanted in ("everyone", "everybody") else wanted
    if wanted in WHOLE_SIDES:
        return _side(fight, wanted)
    numbers = _RANGE.fullmatch(wanted)
    if numbers and numbers["stem"] and numbers["high"]:
        return _range(fight, numbers["stem"], int(numbers["low"]), int(numbers["high"]))
    if numbers and not numbers["stem"] and last_stem:
        return _range(fight, last_stem, int(numbers["low"]), int(numbers["high"] or numbers["low"]))
    return _by_name(fight, wanted)


def _side(fight: Fight, word: str) -> list[str]:
    side = [who for who in fight.combatants.values() if who.side in WHOLE_SIDES[word]]
    if word == "dead":
        side = [who for who in side if health.is_dead(fight, who)]
    if not side:
        raise Unknown(f"There is nobody for {brief(word)} to mean yet.")
    return [who.handle for who in side]


def _range(fight: Fight, stem: str, low: int, high: int) -> list[str]:
    for end in (f"{stem}{low}", f"{stem}{high}"):
        if end not in fight.handles:
            raise _nobody(fight, end)
    if low > high:
        raise Refusal(f"A range runs upwards: {stem}{high}-{low}.")
    numbers = sorted({number for _, number in fight.handles.values() if low <= number <= high})
    found = [f"{stem}{number}" for number in numbers if f"{stem}{number}" in fight.combatants]
    if not found:
        raise _nobody(fight, f"{stem}{low}")
    return found


def _by_name(fight: Fight, wanted: str) -> list[str]:
    """One combatant; or, for a plural, all of a kind."""
    if wanted in fight.combatants:
        return [wanted]
    everyone = fight.combatants.values()
    found = [who for who in everyone if who.name.casefold() == wanted]
    if not found and (singular := plurals.one_of(wanted)) != wanted:
        kind = (singular, wanted)
        kinds = {who.handle: names.split(who.name.casefold())[0] for who in everyone}
        kin = [handle for handle, its_kind in kinds.items() if its_kind in kind]
        if kin := kin or [
            each for each, its_kind in kinds.items() if its_kind.endswith(f" {singular}")
        ]:
            return kin
    if not found and wanted not in fight.handles:
        found = _by_start(everyone, wanted)
    if len(found) > 1:
        candidates = listed((f"{who.name} ({who.handle})" for who in found), "or", 6)
        raise Refusal(f"{brief(wanted)} could be {candidates}.")
    if not found:
        raise _nobody(fight, wanted)
    return [found[0].handle]


def _by_start(everyone: Collection[Combatant], begun: str) -> list[Combatant]:
    """By the start of a name or a handle; failing that, of a later word of a name."""
    found = [who for who in everyone if answers_to(who, begun)]
    found = found or [who for who in everyone if f" {begun}" in who.name.casefold()]
    if begun[-1].isdigit():  # g1 never stands for g12
        return [who for who in found if not who.handle[-1].isdigit()]
    return found


def answers_to(who: Combatant, begun: str) -> bool:
    return who.handle.startswith(begun) or who.name.casefold().startswith(begun)


def _nobody(fight: Fight, wanted: str) -> Unknown:
    if wanted in fight.handles:
        return Unknown(f"{wanted} has left the fight; undo brings back whoever was removed.")
    if not fight.combatants:
        return Unknown(
            f"Nobody is called {brief(wanted)}: the roster is empty.", "Try pc Joe or 6 orc."
        )
    # Weighing every orc of a horde would take longer than a key may.
    last_to_first = reversed(list(fight.combatants.values()))
    one_of_each = {names.split(who.name)[0]: who for who in last_to_first}.values()
    known = [word for who in one_of_each for word in (who.handle, who.name.casefold())][-80:]
    return Unknown(
        f"Nobody is called {brief(wanted)}.",
        hint=f"The handles are {names.handles_together(fight.combatants)}.",
        nearest=None if wanted[-1].isdigit() else nearest(wanted, known),
    )
