"""What an act does: the record of it that its user or the library has, worked out for that user."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.library import Library
from rules.model.creature import Combatant, Effect, NamedAction
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.timeline import Act
from rules.parsing import action_formulas, figures, hit_dice, named_actions
from rules.parsing.figures import class_levels
from rules.queries import health, save_chances, uses
from rules.queries.lanes import doer_now
from rules.refusal import Refusal
from rules.systems import system_of
from rules.tables import items, spells
from rules.wording import counted, listed

_VERBS = re.compile(r"^(?:(?:drink|read|use|an?|the|his|her|their) )*", re.I)


class Known(NamedTuple):
    action: NamedAction
    own: NamedAction | None = None  # the user's action that it is, or that stands for it
    assumed: tuple[str, ...] = ()
    left: tuple[str, ...] = ()  # whatever the dice show. A weapon's own is only for a hit
    is_cast: bool = False  # it is a spell, and is not being done again
    is_again: bool = False  # its user keeps it up, so it costs nothing

    @property
    def when(self) -> str:
        is_own_time = self.own and (self.own.when != "action" or self.own.name != self.action.name)
        return self.own.when if self.own and is_own_time else self.action.when

    @property
    def is_done_at_once(self) -> bool:
        """And not declared for a slot. One that `strikes` is the attack that it has anyway."""
        return self.is_again or self.action.strikes or self.when not in ("action", "declared")


class Landing(NamedTuple):
    """An act of the present slot that has yet to be resolved."""

    user: Combatant
    act: Act
    known: Known
    targets: tuple[str, ...]  # those that were declared with it

    @property
    def is_ready(self) -> bool:
        """Whether Enter can resolve it."""
        action = self.known.action
        if action.is_kept_up:
            return True
        return falls_on_targets(action) and bool(self.targets or action.on == "self")

    @property
    def can_be_resolved(self) -> bool:
        """By Enter, or once it has targets. Otherwise it is all left to the DM."""
        return self.is_ready or falls_on_targets(self.known.action)


def falls_on_targets(action: NamedAction) -> bool:
    harms = (
        action.damage,
        action.save,
        action.stops,
        action.drains,
        action.turns,
        not action.needs_no_roll,
    )
    helps = (action.heal, action.temp_hp, action.ends)
    return any((*harms, *helps, action.effect, action.gives, action.lasts and not action.again))


def landing(fight: Fight, library: Library) -> Landing | None:
    """The first that Segue can do something about; failing that, the first."""
    slot, user = fight.current, doer_now(fight)
    if slot is None or user is None or slot.status != "now" or fight.ended or user.is_event:
        return None
    found = []
    for act in slot.open_acts:
        try:
            known = of_act(fight, library, user, act, slot.paid)
        except Refusal:
            continue  # the declaration has already named the broken file
        if known and known.when != "declared":
            aims = (aim.targets for aim in user.condition.aims if aim.spell == act.name)
            present = (fight.combatants.get(handle) for handle in next(aims, ()))
            alive = tuple(who.handle for who in present if who and not health.is_dead(fight, who))
            if known.action.turns and not alive:
                alive = undead_facing(fight, user)
            found.append(Landing(user, act, known, alive))
    found.sort(key=lambda each: not each.can_be_resolved)
    return found[0] if found else None


def undead_facing(fight: Fight, user: Combatant) -> tuple[str, ...]:
    enemies = (who for who in fight.combatants.values() if who.is_foe != user.is_foe)
    undead = (who for who in enemies if who.stats.turned_as or who.stats.kind == "undead")
    return tuple(who.handle for who in undead if not (who.is_secret or health.is_beaten(who)))


def kept_up(who: Combatant, name: str) -> Effect | None:
    """The effect by which it can do this again."""
    own = [each for each in who.condition.effects if each.is_again]
    spell = spells.find(name) if own else None
    return next(
        (each for each in own if each.name in (name.casefold(), spell and spell.name)), None
    )


def of_act(
    fight: Fight, library: Library, who: Combatant, act: Act, paid: Sequence[str] = ()
) -> Known | None:
    """None for what only takes time, such as a move. `paid` is as for `uses.taken_by`."""
    if act.kind == "spell":
        namesake = None if act.is_from_scroll else who.stats.action(act.name)
        if namesake and not namesake.does and falls_on_targets(namesake):
            return of_own(fight, library, who, namesake)  # its own figures, and not the book's
        own = None if act.is_from_scroll else _way_to_cast(fight, who, act.name)
        slot = uses.of(who).get(uses.taken_by(who, act, paid) or "")
        level = max(act.level or 0, slot.slot if slot else 0, (own and own.level) or 0)
        return _by_way_of(own, _spell(fight, library, who, act, level))
    if act.kind != "other":
        return None
    is_own = who.stats.action(act.name) or named_actions.in_text(who.stats, act.name)
    name = act.name if is_own else _VERBS.sub("", act.name)
    effect = kept_up(who, name)
    if effect and library.spell(name, system_of(fight)):
        known = _spell(fight, library, who, Act("spell", effect.name), effect.cast_at or 0)
        return known._replace(is_cast=False, is_again=True)
    if own := named_actions.find(who.stats, name) or named_actions.in_text(who.stats, name):
        return of_own(fight, library, who, own)
    use = uses.taken_by(who, act)
    for each in filter(None, (name, use)):
        if row := library.action(each, system_of(fight)):
            return _item(fight, library, who, row)
    return _unknown(use or name) if use or items.named_in(name) else None


def _item(fight: Fight, library: Library, who: Combatant, row: dict[str, str]) -> Known:
    known = _worked_out(who, row.pop("name"), row)
    if known.action.uses and not uses.named(who, known.action.name):
        limit = counted(known.action.uses, "use")
        uncounted = f"Its limit of {limit}, as it is not among {who.name}'s uses"
        known = known._replace(left=(*known.left, uncounted))
    if known.action.does:
        stood_for = of_own(fight, library, who, known.action)
        action = replace(stood_for.action, when=known.action.when)
        known = Known(action, None, stood_for.assumed, known.left + stood_for.left)
    return known._replace(is_again=bool(kept_up(who, known.action.name)))


def of_own(fight: Fight, library: Library, who: Combatant, own: NamedAction) -> Known:
    is_again = bool(kept_up(who, own.name))
    if not own.does:
        if own.needs_no_roll:
            return Known(replace(own, left=""), own, left=(own.left,), is_again=is_again)
        return Known(own, own, is_again=is_again)
    first, *others = figures.items(own.does)
    if others:
        raise Refusal(
            f"{own.name} is {listed([first, *others], 'or')}.", f"Type cast {who.handle} {first}."
        )
    other = who.stats.action(first)
    if other and not other.does:
        return _by_way_of(own, of_own(fight, library, who, other))
    level = own.level or (other and other.level) or 0
    known = _by_way_of(own, _spell(fight, library, who, Act("spell", first), level))
    return known._replace(is_cast=not is_again, is_again=is_again)


def _by_way_of(own: NamedAction | None, known: Known) -> Known:
    if own is None:
        return known
    hit = known.action.hit if own.hit is None else own.hit
    action = replace(known.action, on=own.on or known.action.on, hit=hit)
    action = replace(action, save=own.save or action.save)
    return known._replace(action=action, own=own, left=(own.left, *known.left))


def _way_to_cast(fight: Fight, who: Combatant, spell: str) -> NamedAction | None:
    """On another's turn, a legendary action comes first."""
    ways = named_actions.standing_for(who.stats, spell)
    legendary = [way for way in ways if way.when == "legendary"]
    if legendary and fight.current and fight.current.lane != who.lane:
        return legendary[0]
    is_listed = uses.named(who, spell)
    usual = (way for way in ways if way not in legendary)
    return next((way for way in usual if not is_listed or way.name == spell.casefold()), None)


def _unknown(name: str) -> Known:
    return Known(NamedAction(name, attack=False), left=(f"All that {name} does",))


def _spell(fight: Fight, library: Library, who: Combatant, act: Act, level: int) -> Known:
    system = system_of(fight)
    row = library.spell(act.name, system, act.caster)
    if not row.keys() - {"level", "time"}:
        return _unknown(act.name)
    own_level = int(row.get("level", 1))
    is_at_wrong_level = act.level is not None and (
        act.level < own_level or own_level == 0 < act.level
    )
    if is_at_wrong_level and any(use.slot for use in uses.of(who).values()):
        raise Refusal(f"{act.name} is of level {own_level}, and takes no slot of {act.level}.")
    known = _worked_out(who, act.name.casefold(), row, act, own_level, max(level, own_level))
    action = replace(known.action, level=max(level, own_level), plus=0)
    if system.edition.has_dcs and not action.needs_no_roll and action.hit is None:
        dc, is_assumed = save_chances.dc_of(who)
        action = replace(action, hit=dc - save_chances.DC_BASE)
        if is_assumed:
            known = known._replace(assumed=(*known.assumed, f"{action.hit:+} to hit"))
    return known._replace(action=action, is_cast=True)


def _worked_out(
    who: Combatant,
    name: str,
    row: Mapping[str, str],
    spell: Act | None = None,
    own_level: int = 1,
    slot: int = 1,
) -> Known:
    variables, assumed = action_formulas.variables_in(row), []
    level = caster_level(who, spell.caster) if spell else who.stats.level
    if not level or (spell and spell.is_from_scroll):  # a scroll has the level of its writer
        hd = None if spell and spell.is_from_scroll else hit_dice.read(who.stats.hd)
        level = max(level or 0, 2 * own_level - 1, hd.whole if hd else 1, 1)
        if variables & {"level", "tier"}:
            assumed.append(f"{'caster ' if spell else ''}level {level}")
    modifier = save_chances.casting_modifier(who.stats)
    if modifier is None and "modifier" in variables:
        assumed.append("no ability modifier")
    if who.stats.dex is None and "dex_score" in variables:
        assumed.append("no Dex bonus")
    action = action_formulas.worked_out(name, row, level, slot, modifier or 0, who.stats.dex or 10)
    return Known(replace(action, left=""), None, tuple(assumed), (action.left,))


def caster_level(who: Combatant, spell_list: str = "") -> int | None:
    """In the class that casts from this list; failing that, in its highest that casts."""
    own = class_levels(who.stats.classes, who.stats.level)
    levels = {spells.list_of(name): level for name, level in own if level and spells.list_of(name)}
    return levels.get(spell_list) or max(levels.values(), default=who.stats.level)
