"""An old-school creature's attacks: each name with its damage, and then as fields and actions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules import limits
from rules.parsing import dice
from rules.tables import weapons
from saves.library.statblocks import attack_phrases, leftovers
from saves.library.statblocks.attack_phrases import ANY_WEAPON, Phrase, Way
from saves.library.statblocks.creature import Attack, Creature

NAMELESS = "attack"
_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ", "sixth ")
_MOST_DAMAGE = {"dagger": 4, "spear": 7, "long sword": 10}
_NOT_IN_A_ROUTINE = re.compile("breath|gaze|spell")


@dataclass
class Blow(Attack):
    times: int = 1
    riders: list[str] = field(default_factory=list)  # for `powers` to read
    powers: set[str] = field(default_factory=set)  # that it has found


@dataclass
class Arms:
    routine: list[Blow] = field(default_factory=list)
    others: list[Blow] = field(default_factory=list)
    is_a_rate: bool = False  # its one blow comes so many times a round, and not all at once
    holds_a_weapon: bool = False  # that blow is with one, whether or not it is named

    @property
    def every(self) -> list[Blow]:
        return [*self.routine, *self.others]


def read(creature: Creature, attacks: str, damage: str, missiles: str) -> Arms:
    """From the values of those three labels."""
    if rate := re.match(r"(\d)/([1-4])\b(?! ?[a-z×])", attacks):
        creature.give("attacks", rate[0])
        attacks = f"1{attacks[rate.end() :]}"
    breath_in_place = r" or (?:1 )?breath(?= ?[,/])"
    if re.search(breath_in_place, attacks):
        attacks = f"{re.sub(breath_in_place, '', attacks)} or breath"
    named = attack_phrases.ways_in(attacks)
    dealt = attack_phrases.ways_in(re.sub(breath_in_place, "", damage), is_damage=True)
    is_apart = not any(each.damage for way in named for each in way)
    if is_apart:
        is_listed = "/" in damage or bool(re.search(r"\beach\b", damage))
        ways = _paired(creature, named or [[Phrase()]], dealt, is_listed)
    else:
        ways = _sharing_damage(named) + [way for way in dealt if any(each.damage for each in way)]
        creature.unread += [damage] if len(ways) < len(named + dealt) else []
    arms = _as_blows(creature, ways + attack_phrases.ways_in(missiles))
    if is_apart and len(arms.routine) == 1:
        (only,) = arms.routine
        arms.holds_a_weapon = attack_phrases.is_wielded(only.name) or (
            only.name == NAMELESS and _names_its_own_weapon(f"{attacks} {damage}")
        )
        has_dice = only.figures["damage"] and not re.search(r"\beach\b", damage)
        arms.is_a_rate = bool(arms.holds_a_weapon or (has_dice and only.name == NAMELESS))
    return arms


def _names_its_own_weapon(printed: str) -> bool:
    """As `1-6 or by weapon` does. In `1-6, fears silver weapons` they are somebody else's."""
    return ANY_WEAPON in re.sub(r", (?!(?:or|by|as) )[a-z ]+ weapons\b", "", printed.casefold())


def _sharing_damage(ways: list[Way]) -> list[Way]:
    """In `fist or sword (1d8)`, both have it."""
    for way, following in reversed(list(pairwise(ways))):
        last, shared = way[-1], following[0]
        if not (last.damage or last.riders or _NOT_IN_A_ROUTINE.search(last.name)):
            last.damage = shared.damage if shared.times == 1 else ""
    return ways


# Damage under a label of its own


def _paired(creature: Creature, named: list[Way], dealt: list[Way], is_listed: bool) -> list[Way]:
    """Each attack has the damage with its name, or else the one in the same place."""
    for_all = [each for way in dealt for each in way[1:] if _is_only_a_rider(each)]
    dealt = [[each for each in way if not _is_among(each, for_all)] for way in dealt]
    for each in (each for way in dealt for each in way):
        _sort_out_name(each, [one.name for way in named for one in way])
    spare, ways = [each for way in dealt for each in way], []
    for place, way in enumerate(named):
        own = dealt[min(place, len(dealt) - 1)] if dealt else []
        ways.append(_with_damage(creature, way, own, dealt, spare, is_listed))
    for blow in ways[0]:
        blow.riders += [rider for each in for_all for rider in _words_of(each)]
    for each in spare:
        is_another_attack = each.name and each.damage and each.name != ANY_WEAPON
        if is_another_attack:
            ways.append([each])
        elif leftovers.says_something(words := _in_words(each).replace(ANY_WEAPON, "")):
            creature.unread.append(f"damage {_in_words(each)}" if words else "")
    return ways


def _is_among(phrase: Phrase, others: Way) -> bool:
    return any(phrase is each for each in others)


def _is_only_a_rider(phrase: Phrase) -> bool:
    return not (phrase.damage or phrase.is_counted or attack_phrases.is_an_attack(phrase.name))


def _words_of(phrase: Phrase) -> list[str]:
    return list(filter(None, [phrase.name, *phrase.riders]))


def _in_words(phrase: Phrase) -> str:
    count, plus = str(phrase.times) * phrase.is_counted, f"{phrase.plus:+}" * bool(phrase.plus)
    return " ".join(filter(None, [count, phrase.damage, phrase.name, plus, *phrase.riders]))


def _stems(name: str) -> set[str]:
    """What may stand for a name: `stin` for `tail stinger`, and `bite` for `snakebite`."""
    words = re.findall("[a-z]{3,}", name.replace("sword", " sword").replace(ANY_WEAPON, ""))
    return {stem for word in words for stem in (word[:4], word.removesuffix("s")[-4:])}


def _sort_out_name(dealt: Phrase, attack_names: list[str]) -> None:
    """In `1d6 + poison bite`, the name is at the end of the rider. A name that is none is one."""
    stems = {stem for name in attack_names for stem in _stems(name)}
    if dealt.riders and not dealt.name:
        before, _, last = dealt.riders[-1].rpartition(" ")
        if _stems(last) & stems and before:
            dealt.name, dealt.riders[-1] = last, before
    own = [word for word in dealt.name.split() if _stems(word) & stems]
    if own:
        dealt.riders += [word for word in dealt.name.split() if word not in own]
        dealt.name = " ".join(own)
    elif dealt.name and not attack_phrases.is_an_attack(dealt.name):
        dealt.riders.insert(0, dealt.name)
        dealt.name = ""


def _with_damage(
    creature: Creature, way: Way, own: Way, dealt: list[Way], spare: Way, is_listed: bool
) -> Way:
    """`own` is the way of the damage in the same place. What is used is taken out of `spare`."""
    blows = [replace(each, times=1) for each in way for _ in range(each.times)]
    listed = [replace(each, times=1) for each in own for _ in range(each.times)]
    is_a_number = len(way) == 1 and not way[0].name
    is_one = is_a_number and way[0].is_counted and way[0].times == 1
    is_a_blow_each = is_a_number or (is_listed and len(listed) >= len(blows))
    if len(listed) > 1 and is_a_blow_each and not is_one:
        if is_a_number and way[0].is_counted and len(listed) != len(blows):
            taken = f"{len(blows)} attacks taken as the {len(listed)} that have a damage"
            creature.remarks.append(taken)
        spare[:] = [each for each in spare if not _is_among(each, own)]
        blows += [Phrase()] * len(listed)
        return [_joined(blow, each) for blow, each in zip(blows, listed, strict=False)]
    paired = []
    for place, attack in enumerate(way):
        every = [each for one in dealt for each in one]
        by_name = [each for each in every if _stems(each.name) & _stems(attack.name)]
        by_name.sort(key=lambda each: each.name != attack.name)
        in_place = own[place : place + 1] if len(own) > 1 else own
        nameless = [each for each in in_place if not (each.name and attack.name)]
        is_any = ANY_WEAPON in attack.name or (own and own[0].name == ANY_WEAPON and len(way) == 1)
        found = by_name or (in_place if is_any else nameless)
        if (
            not by_name
            and _NOT_IN_A_ROUTINE.search(attack.name)
            and not _is_among_spare(found, spare)
        ):
            found = []
        spare[:] = [each for each in spare if not _is_among(each, found[:1])]
        paired.append(_joined(attack, found[0]) if found else attack)
    return paired


def _is_among_spare(found: Way, spare: Way) -> bool:
    return bool(found) and _is_among(found[0], spare)


def _joined(attack: Phrase, dealt: Phrase) -> Phrase:
    is_vague = not attack.name or (ANY_WEAPON in attack.name and dealt.name)
    return replace(
        attack,
        name=dealt.name if is_vague else attack.name,
        times=max(attack.times, dealt.times),
        damage=dealt.damage,
        bonuses=attack.bonuses or dealt.bonuses,
        plus=attack.plus or dealt.plus,
        riders=attack.riders + dealt.riders,
    )


# As blows


def _as_blows(creature: Creature, ways: list[Way]) -> Arms:
    arms, names = Arms(), {each.name for way in ways for each in way}
    for place, way in enumerate(ways):
        for each in way:
            riders = [r for r in each.riders if r.removeprefix("1 ") not in names]
            has_figures = each.damage or each.is_counted or each.bonuses or riders
            is_a_blow = has_figures or attack_phrases.is_an_attack(each.name)
            if not is_a_blow or (not place and not each.times):
                creature.unread += [each.name] * leftovers.says_something(each.name)
                continue
            if each.varies:
                creature.remarks.append(f"{each.times} × {each.name or NAMELESS} assumed")
            is_in_routine = not place and not _NOT_IN_A_ROUTINE.search(each.name)
            for ordinal, bonus in zip(_ORDINALS, each.bonuses or [""], strict=False):
                figures = {"damage": each.damage, "hit": bonus, **_plus(each)}
                blow = Blow(ordinal + (each.name or NAMELESS), figures, each.times, list(riders))
                if is_in_routine:
                    arms.routine.append(blow)
                elif each.name != ANY_WEAPON or each.damage or each.plus:
                    arms.others.append(blow)
    if any(each.name in (NAMELESS, ANY_WEAPON) for each in arms.others):
        creature.remarks.append("its first way of attacking is taken")
    return arms


def _plus(phrase: Phrase) -> dict[str, str]:
    """A printed damage has a weapon's magic in it already. `by weapon +6` is only damage."""
    if not phrase.plus:
        return {}
    if phrase.name == ANY_WEAPON:
        return {"damage": phrase.damage or f"{phrase.plus:+}"}
    less = re.sub(
        r"[+-]\d+(?= |$)", lambda b: f"{int(b[0]) - phrase.plus:+}", phrase.damage, count=1
    )
    return {"plus": str(phrase.plus), "damage": less.replace("+0", "")}


# Giving them to the creature


def give(creature: Creature, arms: Arms, usual: Mapping[str, str]) -> None:
    """`usual` are the bestiary's figures for one of that name."""
    for blow in arms.every:
        blow.figures = {key: value for key, value in blow.figures.items() if value}
    arms.others = [each for each in arms.others if _is_usable(creature, each)]
    only = arms.routine[0] if len(arms.routine) == 1 else None
    if only and only.name == NAMELESS and "weapon" in usual and only.figures.keys() <= {"damage"}:
        arms.holds_a_weapon = arms.holds_a_weapon or arms.is_a_rate
    if only and arms.is_a_rate and 1 < only.times <= limits.RATE:
        creature.give("attacks", str(only.times))
        only.times = 1
    if only and arms.holds_a_weapon and only.times == 1:
        _give_weapon(creature, only, arms.others, usual)
    elif _is_a_volley(arms.routine):
        creature.give("attacks", str(len(arms.routine)))
        _give_weapon(creature, arms.routine[-1], arms.others, usual)
    elif all(each.name == NAMELESS and each.figures.keys() == {"damage"} for each in arms.routine):
        creature.arm(list(arms.others), [])
        amounts = [each.figures["damage"] for each in arms.routine for _ in range(each.times)]
        creature.give("damage", "/".join(amounts), "its damage" if amounts else "")
    else:
        _give_actions(creature, arms, usual)


def _is_usable(creature: Creature, blow: Blow) -> bool:
    """Of an attack that is no part of the routine."""
    is_vague = blow.name in (NAMELESS, ANY_WEAPON)
    if (blow.figures.keys() - {"left"} or attack_phrases.weapon_named(blow.name)) and not is_vague:
        return True
    creature.unread.append(" ".join(["or", blow.name, *blow.figures.values()]))
    return False


def _is_a_volley(routine: list[Blow]) -> bool:
    """`1-6/1-6 with bows` is one shot to a slot."""
    last = routine[-1] if len(routine) > 1 else None
    if last is None or not weapons.ammunition(attack_phrases.weapon_named(last.name)):
        return False
    return all(
        each.figures == last.figures and each.name in (NAMELESS, last.name) for each in routine
    )


def _give_weapon(
    creature: Creature, blow: Blow, others: list[Blow], usual: Mapping[str, str]
) -> None:
    if blow.name not in (NAMELESS, ANY_WEAPON) and weapons.find(blow.name) is None:
        known = attack_phrases.weapon_named(blow.name) or ANY_WEAPON
        creature.remarks += [f"{blow.name} taken as {known}"] * (known != blow.name)
        blow.name = known
    _name_weapon(creature, blow, usual)
    as_fields = {key: blow.figures.pop(key, "") for key in ("damage", "plus", "hit")}
    creature.arm([blow, *others] if blow.figures else list(others), [])
    creature.give("weapon", blow.name)
    for key, value in as_fields.items():
        creature.give(key, value, value and f"{key} {value}")


def _name_weapon(creature: Creature, blow: Blow, usual: Mapping[str, str]) -> None:
    """If it has none: its usual weapon, or else one that would do this damage."""
    if blow.name not in (NAMELESS, ANY_WEAPON):
        return
    printed = blow.figures.get("damage", "+").split()[0]
    most = dice.parse("1d6" if printed[0] == "+" else printed).high
    fitting = next((name for name, up_to in _MOST_DAMAGE.items() if most <= up_to), "great club")
    blow.name = usual.get("weapon", fitting)
    blow.figures["assumed"] = "yes"
    creature.remarks.append(f"{blow.name} assumed")


def _give_actions(creature: Creature, arms: Arms, usual: Mapping[str, str]) -> None:
    for blow in arms.routine:
        if blow.name == ANY_WEAPON:
            _name_weapon(creature, blow, usual)
        has_figures = blow.figures.keys() & {"damage", "save", "drains", "effect"}
        if not (has_figures or weapons.find(blow.name)):
            creature.unread.append(f"the damage of {blow.name}")
    creature.arm(list(arms.every), [each for each in arms.routine for _ in range(each.times)])
    if creature.fields.get("weapon") == weapons.FIST.name:
        del creature.fields["weapon"]
