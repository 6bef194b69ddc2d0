"""All that is known about one combatant, as headed lines of text."""

from collections.abc import Iterator

from rules.model.creature import Combatant, Effect
from rules.model.fight import Fight
from rules.model.timeline import Act
from rules.queries import health, players
from rules.queries.lanes import members_of
from rules.queries.order import in_order, threats_to, upcoming
from rules.queries.phrases import arithmetic_of, effect_in_short, moment_in_words
from rules.refusal import Refusal
from rules.systems import system_of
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
    parts = [effect_in_short(fight, effect)]
    if effect.until:
        parts[0] += " starts" if effect.when == "start" else " ends"
    if effect.ends:
        parts.append(f"to {moment_in_words(system_of(fight).clock, effect.ends)}")
    parts += [f"{effect.damage} damage a round"] * bool(effect.damage)
    parts += [f"heals {effect.heal} a round"] * bool(effect.heal)
    if effect.by:
        parts.append(f"while {fight.combatants[effect.by].name} concentrates")
    return ", ".join(parts)


def _health(fight: Fight, who: Combatant) -> str:
    state = health.state(fight, who)
    parts = [hit_points(who) or "not given", state * (state != "up")]
    if who.passes or who.failures:
        parts.append(f"saves: {who.passes} passed, {who.failures} failed")
    return ", ".join(filter(None, parts))


def _pace(fight: Fight, who: Combatant, act: Act) -> str:
    """An act's pace in words, or what it lacks."""
    try:
        return system_of(fight).scheduler.pace(who, (act,), fight.options).label
    except Refusal as refusal:
        return str(refusal)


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
    arms = [weapon.label, _pace(fight, who, weapon)]
    arms += [f"{rate} attacks a round"] if (rate := conditions.rate(who)) != 1 else []
    arms += [f"{who.offhand} in the off hand" * bool(who.offhand)]
    yield "Weapon", ", ".join(filter(None, arms))
    skill = "" if (thac0 := who.skill) is None else system_of(fight).edition.skill(thac0)
    if attack := [part for part in (skill, who.damage and f"damage {who.damage}") if part]:
        yield "Attack", ", ".join(attack)
    if upheld := health.upheld_by(who.handle, fight.combatants.values()):
        yield "Holds up", ", ".join(upheld)
    for effect in who.effects:
        yield "Effect", _effect(fight, effect)
    if who.note:
        yield "Note", who.note
    own = [slot for slot in fight.slots.values() if slot.lane == lane.key]
    coming = None
    for slot in in_order(own, fight.lanes):
        yield (
            slot.status.title(),
            f"{slot.full_label}: {arithmetic_of(system_of(fight).clock, slot)}",
        )
        if slot.kind == "spell" and slot.status == "due":
            coming = coming or upcoming(fight)
            yield "Danger", ", ".join(threats_to(fight, slot, coming)) or "no enemy acts first"
    if called := players.renamed(fight).get(who.handle):
        yield "Players", f"see {called}"
    if who.source:
        yield "From", who.source
    if who.group:
        for other in members_of(fight, lane)[:60]:
            yield other.handle, ", ".join([_health(fight, other), *(e.name for e in other.effects)])
