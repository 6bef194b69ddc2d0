"""Morale: the reminder, and the roll."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rules.draft import Draft
from rules.editions.edition import Edition
from rules.model.creature import Combatant
from rules.parsing import dice, hit_dice, names
from rules.queries import health
from rules.queries.phrases import names_of

_AVERAGE = {"2d6": 7, "2d10": 11}
_BASE_PER_CENT, _PER_CENT_A_DIE = 50, 5


def remind(draft: Draft) -> None:
    """At a side's first loss, and at half its number. It stops nothing."""
    if not draft.fight.round or draft.fight.ended:
        return
    just_fallen = set(draft.fallen)
    for sides, word, whom in ((("foe",), "foes", ""), (("pc", "ally"), "allies", " allies")):
        side = [w for w in draft.fight.combatants.values() if w.side in sides and not w.is_waiting]
        down = [who for who in side if not health.standing(who)]
        earlier = sum(1 for who in down if who.handle not in just_fallen)
        if earlier == len(down) or not any(_may_break(draft.edition, who) for who in side):
            continue
        if 2 * earlier < len(side) <= 2 * len(down):
            draft.say(f"Half are lost: morale for the {word}? ml{whom} rolls it", "alert")
        elif not earlier:
            draft.say(f"A first loss: morale for the {word}? ml{whom} rolls it", "alert")


def _may_break(edition: Edition, who: Combatant) -> bool:
    if edition.has_dcs and not (who.stats.morale and "morale" in who.stats.typed):
        return False  # the SRD has no morale
    is_fearless = who.stats.morale and who.stats.morale.is_never_checked
    return who.side != "pc" and health.fit(who) and not is_fearless


class _Nerve(NamedTuple):
    score: int
    dice: str
    is_assumed: bool
    is_never_checked: bool = False


def _nerve(edition: Edition, who: Combatant) -> _Nerve:
    usual = edition.morale_dice
    if own := who.stats.morale:
        return _Nerve(
            own.score, own.dice or usual, is_assumed=False, is_never_checked=own.is_never_checked
        )
    hd = hit_dice.read(who.stats.hd)
    by_dice = _BASE_PER_CENT + _PER_CENT_A_DIE * (hd.whole if hd else 1)
    return _Nerve(_AVERAGE.get(usual, by_dice), usual, is_assumed=True)


def check(draft: Draft, everyone: Iterable[Combatant], bonus: int) -> None:
    """One roll for all who have the same score. What a failure means is for the DM to say."""
    bands: defaultdict[_Nerve, list[str]] = defaultdict(list)
    for who in everyone:
        bands[_nerve(draft.edition, who)].append(who.handle)
    for nerve, handles in bands.items():
        if nerve.is_never_checked:
            draft.say_of(handles, "morale holds, as it is never checked")
            continue
        score = f"{nerve.score}{' (assumed)' if nerve.is_assumed else ''}"
        score += f" {bonus:+}" if bonus else ""
        lead_in = f"{names_of(draft.fight, handles)}: morale, {nerve.dice} against {score}"
        total, _ = draft.roll(dice.parse(nerve.dice), lead_in)
        rolled = f"{total} on {nerve.dice} against {score}"
        if total <= nerve.score + bonus:
            draft.say_of(handles, f"morale holds, {rolled}")
        else:
            them = names.as_one_word(handles)
            draft.say_of(
                handles, f"morale breaks, {rolled}. Type {them} flee, or surrender", "alert"
            )
