"""All that is known about one combatant, as headed lines of text."""

from collections.abc import Iterator

from rules import health, players, queries
from rules.model import Combatant, Effect, Fight
from rules.systems import SYSTEMS
from rules.tables import conditions, weapons
from rules.wording import signed


def hit_points(who: Combatant) -> str:
    if who.looks:
        return who.looks
    temporary = f"+{who.temp_hp}" if who.temp_hp else ""
    if who.hp is None:
        return f"took {who.taken}{temporary}" if who.taken or temporary else ""
    return f"{who.hp}{temporary}/{who.max_hp}"


def arrival(who: Combatant) -> str:
    return f"in round {who.arrives}" if who.arrives > 0 else "waiting"


def _effect(fight: Fight, effect: Effect) -> str:
    parts = [f"{effect.name} {queries.time_left(fight, effect)}".strip()]
    if effect.until:
        parts[0] += " starts" if effect.when == "start" else " ends"
    if effect.ends:
        parts.append(f"to {queries.moment_of(fight, effect.ends)}")
    parts += [f"{effect.damage} damage a round"] * bool(effect.damage)
    parts += [f"heals {effect.heal} a round"] * bool(effect.heal)
    if effect.by:
        parts.append(f"while {fight.combatants[effect.by].name} concentrates")
    return ", ".join(parts)


def _health(fight: Fight, who: Combatant) -> str:
    state = health.state(who, fight.options)
    parts = [hit_points(who) or "not given", state * (state != "up")]
    if who.passes or who.failures:
        parts.append(f"saves: {who.passes} passed, {who.failures} failed")
    return ", ".join(filter(None, parts))


def lines(fight: Fight, who: Combatant) -> Iterator[tuple[str, str]]:
    lane, weapon = fight.lanes[who.lane], weapons.in_hand(who)
    traits = [who.side, who.size, "hidden" * who.hidden, "surprised" * who.surprised]
    traits += [f"level {who.level}" * bool(who.level), f"HD {who.hd}" * bool(who.hd)]
    traits += [arrival(who) * bool(who.arrives), f"{who.xp} XP" * (who.xp is not None)]
    yield "Is", ", ".join(filter(None, traits))
    yield "HP", _health(fight, who) + ("" if who.ac is None else f"   AC {who.ac}")
    scores = {
        "Str": who.strength, "Dex": who.dex, "Int": who.intelligence, "Wis": who.wis,
        "Balance": who.balance, "reaction": who.reaction, "SDIW": who.sdiw,
        "init": signed(who.init) if who.init else None,
    }  # fmt: skip
    if known := [f"{name} {score}" for name, score in scores.items() if score is not None]:
        yield "Scores", ", ".join(known)
    arms = [weapons.label(weapon), SYSTEMS[fight.system].figures(who, weapon, fight.options)]
    arms += [f"{rate} attacks a round"] if (rate := conditions.rate(who)) != 1 else []
    arms += [f"{who.offhand} in the off hand" * bool(who.offhand)]
    yield "Weapon", ", ".join(filter(None, arms))
    skill = "" if (thac0 := queries.thac0(who)) is None else SYSTEMS[fight.system].skill(thac0)
    if attack := [part for part in (skill, who.damage and f"damage {who.damage}") if part]:
        yield "Attack", ", ".join(attack)
    if upheld := queries.upheld(fight, who.handle):
        yield "Holds up", ", ".join(upheld)
    for effect in who.effects:
        yield "Effect", _effect(fight, effect)
    if who.note:
        yield "Note", who.note
    own = [slot for slot in fight.slots.values() if slot.lane == lane.key]
    coming = None
    for slot in queries.in_order(fight, own):
        yield slot.status.title(), f"{slot.label}: {queries.arithmetic(fight, slot)}"
        if slot.kind == "spell" and slot.status == "due":
            coming = coming or queries.upcoming(fight)
            yield "Danger", ", ".join(queries.threats(fight, slot, coming)) or "no enemy acts first"
    if called := players.renamed(fight).get(who.handle):
        yield "Players", f"see {called}"
    if who.source:
        yield "From", who.source
    if who.group:
        for other in queries.members(fight, lane)[:60]:
            yield other.handle, ", ".join([_health(fight, other), *(e.name for e in other.effects)])
