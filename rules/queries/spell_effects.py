"""What a spell offers to do as it lands."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.library import Library
from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.throws import Peril
from rules.model.timeline import Act
from rules.parsing import dice, save_phrases, text
from rules.parsing.figures import class_levels
from rules.queries import health, save_chances
from rules.queries.lanes import doer_of
from rules.refusal import Refusal
from rules.systems import system_of
from rules.tables import spell_figures, spells
from rules.wording import listed

_OFFERED = ("effect", "lasts", "save", "damage", "heal")


class SpellOffer(NamedTuple):
    caster: str  # a handle
    peril: Peril
    heal: str  # dice
    targets: tuple[str, ...]  # if they were named when it was cast
    assumed: str  # what its figures take for granted
    is_single: bool  # it has one target
    needs_a_hit: bool
    few: tuple[int, ...]  # added to the save where there is one target, two, and so on
    upheld: str  # how long its caster can concentrate on it, if it leaves no effect on its targets

    def against(self, many: int) -> Peril:
        extra = self.few[many - 1] if many <= len(self.few) else 0
        return replace(self.peril, bonus=self.peril.bonus + extra)

    @property
    def spell(self) -> str:
        return self.peril.cause

    @property
    def in_words(self) -> str:
        peril, does = self.peril, []
        if peril.kind:
            does.append(f"calls for a save {save_chances.in_words(peril)}")
        if peril.damage:
            does.append(f"deals {peril.damage}{', if it hits' if self.needs_a_hit else ''}")
        if self.heal:
            does.append(f"heals {self.heal}")
        if peril.effect:
            does.append(
                f"makes them {peril.effect}" + (f" for {peril.lasts}" if peril.lasts else "")
            )
        words = f"{self.spell}: {'Enter' if self.targets else 'accept WHO'} {listed(does)}"
        return f"{words} ({self.assumed} assumed)" if self.assumed else words


def landing_offer(fight: Fight, library: Library) -> SpellOffer | None:
    """What the spell that has the turn would do, if one has and that is known."""
    slot, lane = fight.current, fight.current_lane
    if slot is None or lane is None or slot.status != "now" or slot.kind != "spell":
        return None
    try:
        caster = doer_of(fight, lane, slot.acts)
        each = (offer_of(fight, library, caster, act) for act in slot.acts if act.kind == "spell")
        return next(filter(None, each), None)
    except Refusal:
        return None  # `cast` has already named the broken file


def offer_of(fight: Fight, library: Library, caster: Combatant, spell: Act) -> SpellOffer | None:
    system = system_of(fight)
    known = library.spell(spell.name, system, spell.caster)
    if not any(known.get(key) for key in _OFFERED):
        return None
    figures = _Figures(caster, spell, known)
    peril = (
        save_phrases.read(known["save"], system.edition.has_dcs) if known.get("save") else Peril("")
    )
    damage, negates = re.subn(r" none$", "", figures.worked_out("damage") or peril.damage)
    has_effect = known.get("effect") or known.get("lasts")
    concentrates = text.yes_or_no(known.get("concentration", "no"), "concentration")
    peril = replace(
        peril,
        damage=damage,
        negates=peril.negates or bool(negates),
        effect=peril.effect or (known.get("effect") or spell.name if has_effect else ""),
        lasts=peril.lasts or _in_rounds(figures.worked_out("lasts")),
        repeats=peril.repeats or "repeats" in known,
        by=caster.handle if concentrates else "",
        cause=spell.name,
        is_spell=True,
    )
    heal = figures.worked_out("heal")
    peril, assumed = save_chances.suited(system.edition, peril, caster)
    all_assumed = listed(filter(None, [*figures.assumed, assumed.removesuffix(" assumed")]))
    aims = (aim.targets for aim in caster.condition.aims if aim.spell == spell.name)
    present = (fight.combatants.get(handle) for handle in next(aims, ()))
    targets = tuple(who.handle for who in present if who and not health.is_dead(fight, who))
    return SpellOffer(
        caster.handle,
        peril,
        heal,
        targets,
        all_assumed,
        is_single="single" in known,
        needs_a_hit="attack" in known,
        few=tuple(map(int, known.get("few", "").split())),
        upheld=known.get("upheld", ""),
    )


class _Figures:
    """A spell's figures for one caster."""

    def __init__(self, caster: Combatant, spell: Act, known: Mapping[str, str]) -> None:
        self._caster, self._spell, self._known = caster, spell, known
        self.assumed: dict[str, None] = {}

    def worked_out(self, key: str) -> str:
        """With numbers for `level` and the like, and with more dice from a higher slot."""
        figure = self._known.get(key, "")
        if re.search("level|missiles|tier", figure):
            for word, value in spell_figures.variables(self._caster_level(key)).items():
                figure = figure.replace(f"({word})", str(value)).replace(word, str(value))
        if "modifier" in figure:
            modifier = save_chances.casting_modifier(self._caster.stats)
            if modifier is None:
                self.assumed["no ability modifier"] = None
            figure = figure.replace("+modifier", f"{modifier:+}" if modifier else "")
        higher = (self._spell.level or 0) - self._own_level()
        if figure and key != "lasts" and higher > 0 and "more" in self._known:
            figure = "+".join([*[self._known["more"]] * higher, figure])
        return figure

    def _own_level(self) -> int:
        old_school = spells.versions_for(self._spell.name, "osric", [self._spell.caster])
        return int(self._known.get("level", old_school[0].level if old_school else 1))

    def _caster_level(self, key: str) -> int:
        stats = self._caster.stats
        own = class_levels(stats.classes, stats.level)
        levels = {
            spells.list_of(name): level for name, level in own if level and spells.list_of(name)
        }
        level = levels.get(self._spell.caster) or max(levels.values(), default=stats.level)
        if not level or self._spell.is_from_scroll:  # a scroll has the level of whoever wrote it
            lowest_to_cast_it = max(1, 2 * self._own_level() - 1)
            level = max(level or 0, lowest_to_cast_it)
            self.assumed[f"caster level {level}"] = None
        return level if key == "lasts" else min(level, int(self._known.get("most", level)))


def _in_rounds(lasts: str) -> str:
    """`4+3` as `7r`. Dice are left to be rolled."""
    amount = lasts.rstrip("rst ")
    unit = lasts.removeprefix(amount).strip() or "r"
    try:
        what = dice.parse(amount)
    except Refusal:
        return lasts
    return f"{amount if what.dice else what.low}{unit}"
