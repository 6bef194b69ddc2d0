"""The party going on from one fight to the next."""

from collections import defaultdict
from collections.abc import Mapping
from hashlib import blake2b
from typing import NamedTuple

import msgspec
from msgspec import Struct

from rules.draft import Draft
from rules.engine import effects, joining, roster
from rules.model.creature import Combatant, Effect, Prep
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.timeline import SEGMENTS_A_ROUND
from rules.parsing import arms, fields, names
from rules.systems import system_of


class Traveller(NamedTuple):
    """One of the party, as the fight that it comes from left it."""

    who: Combatant
    source: Fight

    @property
    def stamp(self) -> str:
        """Changes whenever there is something new to bring."""
        state = msgspec.json.encode([self.who, self.source.seed, self.source.now])
        return blake2b(state, digest_size=6).hexdigest()


def party_of(fight: Fight) -> dict[str, Combatant]:
    """Everyone who is not a foe, by lower-case name."""
    return {who.name.casefold(): who for who in fight.combatants.values() if not who.is_foe}


class BringParty(Struct, frozen=True):
    """The party comes along, with its wounds, its lasting effects and the figures it has gained."""

    travellers: tuple[Traveller, ...]

    def apply(self, draft: Draft) -> None:
        self._announce(draft)
        here = party_of(draft.fight)
        for who, source in self.travellers:
            arriving = _suited(draft, who, source)
            if twin := here.get(who.name.casefold()):
                _become(draft, twin, arriving)
            else:
                joining.admit(
                    draft, replace(arriving, prep=Prep(hidden=who.is_hidden)).as_prepared()
                )
        here = party_of(draft.fight)
        for who, source in self.travellers:
            handles = {
                old.handle: here[name].handle
                for name, old in party_of(source).items()
                if name in here
            }
            lasting = (_lasting(draft, each, source, handles) for each in who.condition.effects)
            twin = _with_wounds_of(here[who.name.casefold()], who)
            effects.put_effects(draft, twin, filter(None, lasting))
            if twin.condition.hp != twin.stats.max_hp:
                wounds = f"{twin.name}: {twin.condition.hp}/{twin.stats.max_hp} HP"
                draft.say(wounds)
        stamps = (*draft.fight.brought, *(traveller.stamp for traveller in self.travellers))
        draft.fight = replace(draft.fight, brought=stamps)
        draft.sort_roster(lambda who: who.is_foe)  # the party first, as in a file

    def _announce(self, draft: Draft) -> None:
        by_fight: defaultdict[str, list[str]] = defaultdict(list)
        for who, source in self.travellers:
            by_fight[source.name].append(who.name)
        for fight_name, everyone in by_fight.items():
            draft.say(f"{names.together(everyone)}: here from {fight_name}")


def _suited(draft: Draft, who: Combatant, source: Fight) -> Combatant:
    """With the weapon that it had in hand, and an AC that runs the way of this fight."""
    who = arms.make_usual(who)
    if who.stats.ac is not None:
        ac = draft.system.edition.armour(who.stats.ac, system_of(source).edition.armour_ascends)
        who = who.with_stats(replace(who.stats, ac=ac))
    # A fight saved before `former` was kept still knows what its own file said.
    filed = _as_filed(source, who)
    if filed.get("weapon", who.weapon.name).casefold() != who.weapon.name.casefold():
        filed = {key: filed[key] for key in filed if key not in fields.WEAPON_FIGURES}
    return fields.having_outgrown(who, filed)


def _as_filed(fight: Fight, who: Combatant) -> dict[str, str]:
    """The figures that the fight's encounter file gives it, with `hp` as `max_hp`."""
    for spec in fight.prepared.specs if fight.prepared else ():
        if who.handle in spec.handles:
            given = {key: value for key, value in spec.fields.items() if key in who.stats.typed}
            if hp := spec.fields.get("max_hp") or spec.fields.get("hp"):
                given["max_hp"] = hp
            return given
    return {}


def _become(draft: Draft, twin: Combatant, arriving: Combatant) -> None:
    """Give the twin the party's figures, but for those that are newly written here."""
    written = _written_for(draft.fight, twin)
    for action in twin.stats.actions:
        if action != twin.weapon and not arriving.stats.action(action.name):
            arriving = arms.with_action(arriving, action)
    if "weapon" in written:
        arriving = fields.applied(arriving, fields.read({"weapon": written["weapon"]}))
    carried = fields.figures_of(arriving)
    differing = {key: value for key, value in written.items() if carried.get(key) != value}
    news = {k: v for k, v in differing.items() if f"{k}={v}" not in arriving.stats.former}
    merged = fields.marked_as_typed(fields.applied(arriving, fields.read(news)), written)
    merged = fields.having_outgrown(merged, carried)
    for key, value in differing.items():
        if key not in news:
            stale = f"{key} {carried.get(key, 'none')} from play; the {value} here is out of date"
            draft.say_of([twin.handle], stale)
        elif key in carried:
            draft.say_of([twin.handle], f"{key} {value} as written here; it was {carried[key]}")
    unhurt = replace(twin.condition, hp=merged.stats.max_hp, wielding="")
    stats = replace(merged.stats, source=merged.stats.source or twin.stats.source)
    roster.update(draft, replace(twin, stats=stats, condition=unhurt))


def _written_for(fight: Fight, twin: Combatant) -> dict[str, str]:
    """The figures that the DM gave it for this fight. HP that were rolled are not among them."""
    given = {*twin.stats.typed, "plus"}  # a plus may be typed as part of the weapon's name
    if not _as_filed(fight, twin).get("max_hp", "0").isdecimal():
        given.discard("max_hp")
    return {key: value for key, value in fields.figures_of(twin).items() if key in given}


def _lasting(
    draft: Draft, effect: Effect, source: Fight, handles: Mapping[str, str]
) -> Effect | None:
    """The effect with what time it has left, unless it hung on something that stays behind."""
    if effect.until or (effect.by and effect.by not in handles):
        return None
    now = draft.fight.now
    effect = replace(effect, by=handles.get(effect.by, ""))
    effect = replace(effect, next_save=None)
    if effect.recurs:
        effect = replace(effect, recurs=draft.clock.later(now, SEGMENTS_A_ROUND))
    if effect.ends:
        left = system_of(source).clock.remaining(source.now, effect.ends)
        effect = replace(effect, ends=draft.clock.later(now, max(1, left)), outlasts_count=False)
    return effect


def _with_wounds_of(who: Combatant, earlier: Combatant) -> Combatant:
    """It has lost as many hit points as it had. No change of its maximum fells or raises it."""
    was, most = earlier.condition, who.stats.max_hp
    hp = was.hp
    if most is not None and (hp is None or hp > 0):
        lost = was.taken if hp is None else (earlier.stats.max_hp or hp) - hp
        hp = max(1, most - lost)
    condition = replace(
        who.condition,
        hp=hp,
        taken=was.taken if hp is None else 0,
        temp_hp=was.temp_hp,
        slain=was.slain,
        stable=was.stable,
        passes=was.passes,
        failures=was.failures,
        spent=was.spent,
    )
    return who.with_condition(condition)
