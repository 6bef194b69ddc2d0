"""The effect that a spell offers as it lands."""

import re
from typing import NamedTuple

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
    lasts: str  # a duration as it would be typed
    by: str
    guess: str

    @property
    def offer(self) -> str:
        lasts = f" for {self.lasts}" if self.lasts else ""
        return f"accept WHO makes them {self.effect}{lasts}{self.guess}"


def effect_offer(fight: Fight) -> EffectOffer | None:
    slot = fight.current
    if not (slot and slot.kind == "spell" and slot.status == "now" and slot.lane in fight.lanes):
        return None
    caster = leader_of(fight, fight.lanes[slot.lane])
    label = re.sub(r" [+-]\d+\b", "", slot.full_label)
    for name in (label, *label.split(" and ")):
        try:
            known = library.spell(name, system_of(fight))
        except Refusal:
            return None  # `cast` has already named the broken file
        if known.keys() & {"effect", "lasts"}:
            lasts, guess = known.get("lasts", ""), ""
            if "level" in lasts:
                spell = spells.find(name)
                level = caster.level or max(
                    1, 2 * int(known.get("level", spell.level if spell else 1)) - 1
                )
                guess = "" if caster.level else f" (caster level {level} assumed)"
                lasts = _worked_out(lasts.replace("level", str(level)))
            holds = text.yes_or_no(known.get("concentration", "no"), "concentration")
            return EffectOffer(name, known.get("effect", name), lasts, caster.handle * holds, guess)
    return None


def _worked_out(lasts: str) -> str:
    amount = lasts.rstrip("rst")
    try:
        what = dice.parse(amount)
    except Refusal:
        return lasts
    return (amount if what.dice else str(what.low)) + (lasts[len(amount) :] or "r")
