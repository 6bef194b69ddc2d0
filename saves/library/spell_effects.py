"""The effect that a spell offers as it lands."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.parsing import dice, text
from rules.queries.lanes import leader_of
from rules.refusal import Refusal
from rules.systems import system_of
from rules.tables import spells
from saves.library import library


class EffectOffer(NamedTuple):
    spell: str
    effect: str
    lasts: str  # a duration as it would be typed; nothing for until cleared
    by: str  # the caster's handle, if it takes concentration
    assumed_level: int | None  # the caster's, if the duration needed it and it is not known

    @property
    def in_words(self) -> str:
        words = f"{self.spell}: accept WHO makes them {self.effect}"
        if self.lasts:
            words += f" for {self.lasts}"
        if self.assumed_level:
            words += f" (caster level {self.assumed_level} assumed)"
        return words


def effect_offer(fight: Fight) -> EffectOffer | None:
    """What the spell that has the turn would do, if one has and that is known."""
    slot, lane = fight.current, fight.current_lane
    if slot is None or lane is None or slot.status != "now":
        return None
    for spell in (act for act in slot.acts if act.kind == "spell"):
        try:
            known = library.spell(spell.name, system_of(fight))
        except Refusal:
            return None  # `cast` has already named the broken file
        if "effect" in known or "lasts" in known:
            return _offer(spell.name, known, leader_of(fight, lane))
    return None


def _offer(spell: str, known: Mapping[str, str], caster: Combatant) -> EffectOffer:
    lasts, assumed_level = known.get("lasts", ""), None
    if "level" in lasts:
        if not caster.stats.level:
            assumed_level = _lowest_caster_level(spell, known)
        lasts = _worked_out(lasts.replace("level", str(assumed_level or caster.stats.level)))
    concentrates = text.yes_or_no(known.get("concentration", "no"), "concentration")
    by = caster.handle if concentrates else ""
    return EffectOffer(spell, known.get("effect", spell), lasts, by, assumed_level)


def _lowest_caster_level(spell: str, known: Mapping[str, str]) -> int:
    old_school = spells.find(spell)
    spell_level = int(known.get("level", old_school.level if old_school else 1))
    return max(1, 2 * spell_level - 1)


def _worked_out(lasts: str) -> str:
    """`4+3` as `7r`. Dice are left to be rolled."""
    amount = lasts.rstrip("rst")
    unit = lasts.removeprefix(amount) or "r"
    try:
        what = dice.parse(amount)
    except Refusal:
        return lasts
    return f"{amount if what.dice else what.low}{unit}"
