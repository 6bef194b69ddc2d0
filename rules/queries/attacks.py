"""The blows that a combatant has, and what each needs in order to hit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules import sheet
from rules.editions.edition import ARMOUR_PIVOT, Edition
from rules.model.creature import NATURAL, SIZES, Combatant, NamedAction, StatBlock
from rules.model.fight import Fight
from rules.model.figures import Edge
from rules.model.frozen import replace
from rules.model.timeline import Lane, Slot
from rules.parsing import damage, hit_dice, named_actions
from rules.parsing.damage import Part
from rules.parsing.figures import class_levels
from rules.queries import health, modifiers
from rules.queries.lanes import a_player_rolls, leader_of, members_of
from rules.queries.modifiers import Bonuses
from rules.queries.owed import D20
from rules.refusal import Refusal
from rules.sheet import Addends
from rules.systems import system_of
from rules.tables import classes, conditions, damage_types, weapons


class Blow(NamedTuple):
    action: NamedAction
    damage: str = ""  # as it was given; nothing for the table's
    is_off_hand: bool = False


# Which blows


def action_named(who: Combatant, name: str) -> NamedAction:
    """Its own action of that name; failing that, a plain one."""
    return named_actions.find(who.stats, name) or named_actions.named(name, who.stats)


def blows_of(action: NamedAction, is_off_hand: bool = False) -> list[Blow]:
    return [Blow(action, each, is_off_hand) for each in action.damage or ("",)]


def times_each(blows: list[Blow]) -> dict[NamedAction, int]:
    """How often each action is taken. One action may be several blows."""
    counts = Counter(blow.action for blow in blows)
    return {action: max(1, many // len(blows_of(action))) for action, many in counts.items()}


def each_hand(blows: Sequence[Blow]) -> Iterator[tuple[NamedAction, int, bool]]:
    """Each action, how often it is taken, and whether that is with the off hand."""
    for is_off_hand in (False, True):
        taken = times_each([blow for blow in blows if blow.is_off_hand == is_off_hand])
        yield from ((action, times, is_off_hand) for action, times in taken.items())


def _routine(who: Combatant, in_hand: NamedAction) -> list[Blow]:
    """A creature keeps to its routine unless it has taken up something else."""
    routine = who.stats.routine
    listed = [action_named(who, name) for name in routine.actions] if routine else []
    # Damage that the DM has set by hand is meant in place of the routine.
    is_unarmed = in_hand.name == NATURAL and not (in_hand.damage and "damage" in who.stats.typed)
    if listed and (is_unarmed or (in_hand in listed and weapons.find(in_hand.name))):
        return [blow for action in listed for blow in blows_of(action)]
    if is_unarmed and not in_hand.damage:
        in_hand = next((action for action in who.stats.actions if action.damage), in_hand)
    return blows_of(in_hand)


def off_hand_blows(who: Combatant) -> list[Blow]:
    if not who.stats.offhand:
        return []
    action = named_actions.named(who.stats.offhand, who.stats)
    if action == who.weapon:  # a second sword is not the magic one over again
        action = named_actions.named(who.stats.offhand)
    return blows_of(action, is_off_hand=who.stats.sheet)  # only a sheet tells the hands apart


def own_slot(fight: Fight, who: Combatant) -> Slot | None:
    """The slot being played, if it is this combatant's."""
    slot = fight.current
    return slot if slot and slot.lane == who.lane and slot.status == "now" else None


def declared_action(fight: Fight, who: Combatant) -> NamedAction | None:
    """The action with a save, such as a breath, that its present slot holds."""
    slot = own_slot(fight, who)
    for act in slot.open_acts if slot else ():
        if act.kind == "other" and (action := who.stats.action(act.name)):
            return action
    return None


def blows_in(fight: Fight, who: Combatant, slot: Slot | None) -> list[Blow]:
    """What a slot holds; without one, the first slot of a round, as it is now armed."""
    scheduler, in_hand = system_of(fight).scheduler, who.weapon
    if slot and slot.kind == "off-hand" and who.stats.offhand:
        return off_hand_blows(who)
    act = next((act for act in slot.acts if act.is_attack), None) if slot else None
    if act and act.name != leader_of(fight, fight.lanes[who.lane]).weapon.name:
        in_hand = action_named(who, act.name)  # the weapon was changed too late for this slot
    armed = who.with_condition(replace(who.condition, wielding=in_hand.name))
    number = (slot.sequence if scheduler.clock.runs_on else slot.round) if slot else 1
    blows = scheduler.fill_slot(_routine(who, in_hand), armed, number)
    if scheduler.offhand_has_slot or (slot and _has_attacked_before(fight, slot)):
        return blows
    return blows + off_hand_blows(who) if weapons.offhand_beside(who, [in_hand]) else blows


def _has_attacked_before(fight: Fight, slot: Slot) -> bool:
    if slot.is_by_surprise:  # each of those is as good as a round
        return False
    own = (each for each in fight.slots.values() if each.lane == slot.lane)
    earlier = (each for each in own if (each.sequence, each.turn) == (slot.sequence, slot.turn))
    return any(each.status == "done" and each.kind == "attack" for each in earlier)


def damage_of(
    edition: Edition, stats: StatBlock, blow: Blow, is_on_the_large: bool = False
) -> tuple[Part, ...]:
    """With its plus, and what its sheet adds. Nothing, if it is not known."""
    weapon, plus, column = weapons.find(blow.action.name), blow.action.plus, edition.book
    printed = damage.with_dice_of(
        blow.damage, weapon.dice(column, is_on_the_large) if weapon else ""
    )
    if not printed:
        return ()
    sums = sheet.sums(edition, stats, blow.action, blow.is_off_hand)
    bonus = plus + (sheet.total(sums.to_damage) if printed != "0" else 0)
    first, *others = damage.parts(printed)
    is_a_spells_blow = blow.action.level is not None and first.type in damage_types.PHYSICAL
    first = Part(
        damage.plus(first.dice, bonus),
        first.type or (weapon.damage_type(column) if weapon else ""),
        first.is_magic or plus > 0 or is_a_spells_blow,
        max(0, plus),
        first.metal or (damage_types.metal_in(blow.action.name) if weapon else ""),
    )
    return first, *others


def with_effects(
    edition: Edition, who: Combatant, blow: Blow, target: Combatant
) -> tuple[Part, ...]:
    """Its damage, with what the effects on the attacker and on the target add."""
    is_large = SIZES.index(target.stats.size) > SIZES.index("medium")
    parts = list(damage_of(edition, who.stats, blow, is_large))
    if parts and (extra := sheet.against(edition, who.stats, blow.action, target).to_damage):
        parts[0] = parts[0]._replace(dice=damage.plus(parts[0].dice, sheet.total(extra)))
    is_a_spell = blow.action.level is not None
    borne = [] if is_a_spell else list(modifiers.borne_by(edition, who).values())
    more = [each.deals for each in borne]
    more += [each.modifier.marked for each in target.condition.effects if each.by == who.handle]
    for typed in filter(None, more) if parts and parts[0].dice != "0" else ():
        for part in damage.parts(typed):
            if part.type:
                parts.append(part)
            else:
                parts[0] = parts[0]._replace(dice=f"{parts[0].dice}+{part.dice}".replace("+-", "-"))
    for modifier in borne if parts else ():
        if modifier.dice_times:
            rolled, bonus = damage.dice_and_bonus(parts[0].dice)
            times = damage.plus(f"{_bracketed(rolled)}*{modifier.dice_times}", bonus)
            parts[0] = parts[0]._replace(dice=times)
        if modifier.double_against in conditions.borne_by(target):
            parts[0] = parts[0]._replace(dice=f"{_bracketed(parts[0].dice)}*2")
    return tuple(parts)


def _bracketed(amount: str) -> str:
    return f"({amount})" if {"+", "-"} & {*amount} else amount


def deals_its_most(edition: Edition, action: NamedAction, target: Combatant) -> bool:
    """Whether a blow needs no damage roll, as its target is at its mercy."""
    is_in_melee = action.level is None and not weapons.ammunition(action.name)
    return is_in_melee and bool(modifiers.that_gives(edition, target, lambda m: m.takes_most))


# Whom


def targets_of(fight: Fight, who: Combatant) -> list[Combatant]:
    """Those whom it attacked last, and who are still there to attack."""
    everyone = (fight.combatants.get(handle) for handle in who.condition.targets)
    return [each for each in everyone if each and health.on_the_field(each)]


def last_target(fight: Fight, who: Combatant) -> Combatant | None:
    """A PC's own last target; failing that, the enemy who was last hit."""
    hit_last = (fight.combatants.get(handle) for handle in fight.target)
    enemies = (each for each in hit_last if each and each.is_foe != who.is_foe)
    return next(iter([*targets_of(fight, who), *filter(health.on_the_field, enemies)]), None)


def able_members(fight: Fight, lane: Lane) -> list[Combatant]:
    """Whoever has dropped alone on its own count still acts on it."""
    members = members_of(fight, lane)
    return members if len(members) == 1 else list(filter(health.fit, members))


def ready_attackers(fight: Fight) -> list[Combatant]:
    """Those whose attack Enter would roll now."""
    return _able_to_attack(fight, with_target=True)


def attackers_with_no_target(fight: Fight) -> list[Combatant]:
    """Those whose attack Enter would pass over, in a fight where Segue has rolled some."""
    return _able_to_attack(fight, with_target=False) if fight.rolls_attacks else []


def _able_to_attack(fight: Fight, with_target: bool) -> list[Combatant]:
    slot, lane = fight.current, fight.current_lane
    if not (slot and lane) or fight.ended or slot.status != "now":
        return []
    if not has_attack_open(slot) or a_player_rolls(fight, lane):
        return []
    able = (who for who in able_members(fight, lane) if bool(targets_of(fight, who)) == with_target)
    willing = (who for who in able if not conditions.borne_by(who) & conditions.ROUTED)
    return [who for who in willing if blows_in(fight, who, slot) and not kept_back(fight, who)]


def has_attack_open(slot: Slot) -> bool:
    return slot.kind in ("attack", "off-hand") and any(act.is_attack for act in slot.open_acts)


def kept_back(fight: Fight, who: Combatant) -> str:
    """The name of an effect that stops its attacks, if it has one."""
    if not who.condition.effects:
        return ""
    return modifiers.that_gives(system_of(fight).edition, who, lambda each: each.cannot_attack)


# How well


class Skill(NamedTuple):
    thac0: int  # with any bonus of the creature's or the action's, and before magic
    origin: str = ""  # if it was not given
    bonus: int = 0  # how much of it a player would add to the die, in the old editions
    sums: Addends = ()  # the parts of that which come from its sheet


def skill_of(
    edition: Edition, stats: StatBlock, action: NamedAction, is_off_hand: bool = False
) -> Skill | None:
    given = _skill_given(edition, stats, action)
    sums = sheet.sums(edition, stats, action, is_off_hand).to_hit if stats.sheet else ()
    if not sums:
        return given
    base = Skill(ARMOUR_PIVOT) if given is None or edition.has_dcs else given
    bonus = sheet.total(sums)
    return Skill(base.thac0 - bonus, base.origin, base.bonus + bonus, sums)


def skill_in_words(edition: Edition, skill: Skill) -> list[str]:
    """`THAC0 14 for fighter 7`, and then each thing that is added to the die but magic."""
    origin = f" for {skill.origin}" if skill.origin else ""
    if edition.armour_ascends:
        sums = f" ({', '.join(map(str, skill.sums))})" if skill.sums else origin
        return [edition.skill(skill.thac0) + sums]
    if not (skill.origin and skill.bonus):
        return [edition.skill(skill.thac0) + origin]
    added = list(map(str, skill.sums)) or [f"{skill.bonus:+} to hit"]
    return [edition.skill(skill.thac0 + skill.bonus) + origin, *added]


def _skill_given(edition: Edition, stats: StatBlock, action: NamedAction) -> Skill | None:
    bonus = stats.hit if action.hit is None else action.hit
    if stats.thac0 is not None:
        return Skill(stats.thac0 - (bonus or 0), bonus=bonus or 0)
    by_class = [
        classes.at_level(edition.class_thac0[name], 1 if level is None else level)
        for given, level in class_levels(stats.classes, stats.level)
        if (name := classes.among(edition.class_thac0, given))
    ]
    if by_class:
        if action.hit is None and "hit" not in stats.typed:
            bonus = 0  # a bestiary's stands for the THAC0 of one that has no class
        return Skill(min(by_class) - (bonus or 0), class_in_words(stats), bonus or 0)
    if bonus is not None:
        return Skill(ARMOUR_PIVOT - bonus, bonus=bonus)
    if hd := hit_dice.read(stats.hd):
        return Skill(edition.monster_thac0(hd.whole, hd.plus), f"HD {stats.hd}")
    return None


def class_in_words(stats: StatBlock) -> str:
    if any(map(str.isdigit, stats.classes)):
        return stats.classes
    return f"{stats.classes} {'1, assumed' if stats.level is None else stats.level}"


class Chance(NamedTuple):
    """What one blow needs against one target."""

    unbounded: int  # the face, before any bonus dice, as if a d20 had no ends
    bonuses: Bonuses
    working: str
    total_needed: int  # of a player who adds its own bonuses to the die
    is_certain: bool = False
    is_critical: bool = False  # if it hits
    is_hopeless: bool = False

    def needs(self, rolled_bonus: int = 0) -> int:
        """A 1 always misses, and a 20 always hits."""
        if self.is_hopeless:
            return D20 + 1
        return 1 if self.is_certain else min(max(self.unbounded - rolled_bonus, 2), D20)


def chance_of(
    edition: Edition,
    who: Combatant,
    action: NamedAction,
    target: Combatant,
    bonus: int = 0,
    edge: Edge = "",
    for_total: bool = False,
    is_off_hand: bool = False,
) -> Chance:
    """`for_total` needs no skill where AC ascends, as the player has added that."""
    is_missile = bool(weapons.ammunition(action.name))
    skill = skill_of(edition, who.stats, action, is_off_hand)
    ac = modifiers.armour_given(edition, target, is_missile)
    if skill is None and for_total and edition.armour_ascends:
        skill = Skill(ARMOUR_PIVOT)
    if ac is None:
        raise Refusal(f"{target.name} has no AC: type set {target.handle} ac=N.")
    if skill is None:
        raise Refusal(f"{who.name} has no THAC0 or bonus: type set {who.handle} thac0=N, or hit=N.")
    bonuses, is_helpless, is_hopeless = Bonuses(), False, False
    bonuses.add(bonus + action.plus)
    bonuses.lean(edge)
    for addend in sheet.against(edition, who.stats, action, target).to_hit:
        bonuses.add(*addend)
    for name, modifier in modifiers.borne_by(edition, who).items():
        bonuses.add(modifier.hit, name)
        bonuses.lean(modifier.attacks_with, name)
    own = (
        bonuses.total
        - bonus
        + (ARMOUR_PIVOT - skill.thac0 if edition.armour_ascends else skill.bonus)
    )
    for addend in sheet.dodging(edition, target.stats, who):
        bonuses.add(*addend)
    for name, modifier in modifiers.borne_by(edition, target).items():
        why = f"target {name}"
        bonuses.add(-(modifier.ac or 0), why)
        bonuses.lean((is_missile and modifier.shot_at_with) or modifier.attacked_with, why)
        if modifier.helpless and not (is_missile or is_helpless):
            is_helpless = True
            outcome = "a hit is critical" if edition.has_criticals else "it cannot miss"
            bonuses.working.append(f"{outcome}: {why}")
        if modifier.stops_missiles and is_missile and action.plus <= 0:
            is_hopeless = True
            bonuses.working.append(f"it cannot hit: {why}")
    unbounded = edition.face_to_hit(skill.thac0, ac) - bonuses.total
    return Chance(
        unbounded,
        bonuses,
        ", ".join([*skill_in_words(edition, skill), *bonuses.working, f"AC {ac}"]),
        total_needed=unbounded + own,
        is_certain=is_helpless and not edition.has_criticals,
        is_critical=is_helpless and edition.has_criticals,
        is_hopeless=is_hopeless,
    )


def edge_against(edition: Edition, who: Combatant, action: NamedAction, target: Combatant) -> Edge:
    """Nothing if a figure is lacking."""
    try:
        return chance_of(edition, who, action, target).bonuses.edge
    except Refusal:
        return ""
