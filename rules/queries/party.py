"""Who is of the party, and what of each of them outlasts the fight."""

from collections.abc import Iterator, Mapping
from hashlib import blake2b

import msgspec

from rules.model.creature import Combatant, Condition, NamedAction, Prep
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.party import Lasting, Member, Traveller
from rules.parsing import fields, outgrown, wielding
from rules.queries import health, public_names
from rules.systems import of_like_edition, system_of
from rules.tables import conditions


def party_of(fight: Fight) -> dict[str, Combatant]:
    """Everyone who is not a foe, by lower-case name."""
    return {who.name.casefold(): who for who in fight.combatants.values() if not who.is_foe}


def names_known_by(who: Combatant) -> list[str]:
    """Its name, and then those that it had before, in lower case."""
    former = (each.removeprefix("name=") for each in who.stats.former if each.startswith("name="))
    return [name.casefold() for name in (who.name, *former)]


def member(fight: Fight, handle: str) -> Member:
    return fight.party.get(handle) or Member()


def going_on(fight: Fight) -> list[Combatant]:
    """Those who would come along to the next fight. A charm does not outlast this one."""
    everyone = fight.combatants.values()
    return [who for who in everyone if not who.is_foe or member(fight, who.handle).is_charmed]


def taking_part(fight: Fight) -> list[Combatant]:
    """Those who go on, and then any who were wounded here and have left."""
    gone = (each.gone for each in fight.party.values() if each.gone)
    return [*going_on(fight), *(who for who in gone if who.condition.taken)]


def foes_of(fight: Fight) -> list[Combatant]:
    """Neither an event, nor a PC who is charmed."""
    foes = (who for who in fight.combatants.values() if who.side == "foe")
    return [who for who in foes if not member(fight, who.handle).is_charmed]


def ever_of(fight: Fight) -> list[Combatant]:
    """Those who have left, as they left; and then those who go on."""
    return [*(each.gone for each in fight.party.values() if each.gone), *going_on(fight)]


def key_of(fight: Fight, who: Combatant) -> str:
    """Two campaigns may each have a Wolf, so an ally is also known by the fight that it joined."""
    name, own = who.name.casefold(), member(fight, who.handle)
    if who.side == "pc" or own.is_charmed:
        return name
    return own.key or f"{name}/{fight.begun or fight.seed}"


def traveller(fight: Fight, who: Combatant, fight_name: str, as_of: int) -> Traveller:
    key, effects = key_of(fight, who), tuple(_lasting(fight, who))
    is_a_secret = who.side == "ally" and who.is_hidden
    prep = Prep(hidden=is_a_secret and who.handle not in public_names.numbers(fight))
    condition = _wounds(who.condition)
    if who.is_foe:  # charmed; and a foe dies at 0
        condition = replace(condition, slain=health.is_dead(fight, who))
        who = replace(who, side="pc")
    who = replace(wielding.make_usual(who), prep=prep, condition=condition, group="")
    content = msgspec.json.encode([_essence(who), effects, who.weapon.name])
    stamp = blake2b(content, digest_size=6).hexdigest()
    system = of_like_edition(system_of(fight))
    return Traveller(key, _beyond_its_file(fight, who), effects, system, fight_name, stamp, as_of)


def has_changed(old: Combatant, new: Combatant) -> bool:
    if old is new:
        return False
    had, has = ([(each.name, each.ends) for each in who.condition.effects] for who in (old, new))
    return had != has or _essence(old) != _essence(new)


def _essence(who: Combatant) -> tuple[object, ...]:
    """What counts as a change to it. Its weapon in hand and its targets do not."""
    actions = (each for each in who.stats.actions if each != NamedAction(each.name))
    stats = replace(who.stats, actions=(), typed=(), former=(), source="")
    return who.name, stats, sorted(actions, key=lambda each: each.name), _wounds(who.condition)


def _wounds(now: Condition) -> Condition:
    return Condition(
        hp=now.hp,
        temp_hp=now.temp_hp,
        taken=now.taken if now.hp is None else 0,
        slain=now.slain,
        stable=now.stable,
        passes=now.passes,
        failures=now.failures,
        spent=now.spent,
    )


def _lasting(fight: Fight, who: Combatant) -> Iterator[Lasting]:
    """Not flight, nor what hangs on a turn or on a foe's concentration."""
    for effect in who.condition.effects:
        caster = fight.combatants.get(effect.by)
        if effect.until or effect.condition in conditions.ROUTED or (caster and caster.is_foe):
            continue
        left = system_of(fight).clock.remaining(fight.now, effect.ends) if effect.ends else None
        timeless = replace(effect, ends=None, outlasts_count=False, recurs=None, next_save=None)
        yield Lasting(replace(timeless, by=caster.name.casefold() if caster else ""), left)


def _beyond_its_file(fight: Fight, who: Combatant) -> Combatant:
    """What its own file says, and it no longer has, is outgrown."""
    filed = as_filed(fight, who)
    if filed.get("weapon", who.weapon.name).casefold() != who.weapon.name.casefold():
        filed = {key: filed[key] for key in filed if key not in fields.WEAPON_FIGURES}
    return outgrown.having_outgrown(who, filed)


def as_filed(fight: Fight, who: Combatant) -> Mapping[str, str]:
    """The figures that the fight's encounter file gives it, with `hp` as `max_hp`."""
    for spec in fight.prepared.specs if fight.prepared else ():
        if who.handle in spec.handles:
            given = {key: value for key, value in spec.fields.items() if key in who.stats.typed}
            if hp := spec.fields.get("max_hp") or spec.fields.get("hp"):
                given["max_hp"] = hp
            return given
    return {}
