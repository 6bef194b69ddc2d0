"""What a combatant has to cross off, and how much of it is left."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rules.model.creature import Combatant, StatBlock
from rules.model.figures import Refill, Use
from rules.model.frozen import replace
from rules.model.timeline import Act
from rules.parsing import figures, named_actions, use_lists
from rules.parsing.use_lists import consumables_in, words_in
from rules.tables import spell_slots, spells, weapons

LEGENDARY = "legendary"  # its legendary actions
RESISTANCE = "legendary resistance"
_ALSO_CALLED = {"bolts": "quarrel", "bullets": "stone"}
_FILLER = {"a", "an", "the", "his", "her", "their", "of", "drink", "read", "use"}


def of(who: Combatant) -> Mapping[str, Use]:
    """All that it has, by name: those of its actions, its legendary actions, and its list."""
    return _all_in(who.stats)


@lru_cache(maxsize=4096)
def _all_in(stats: StatBlock) -> Mapping[str, Use]:
    found = []
    for action in stats.actions:
        if action.uses is not None or action.recharge:
            most = 1 if action.uses is None else action.uses
            name = action.name.casefold()
            found.append(use_lists.use(name, most, action.refills, action.recharge))
    if stats.legendary:
        found.append(Use(LEGENDARY, stats.legendary, refills="turn"))
    on_the_sheet = stats.uses.each if stats.uses else ()
    listed = [use for use in on_the_sheet if use.name not in known_spells(stats)]
    if not any(use.slot for use in listed):
        found += _slots(stats)
    by_name = {use.name: use for use in found}
    for use in listed:
        of_action = by_name.get(use.name)  # the list says how many, and the action still recharges
        by_name[use.name] = replace(use, recharge=of_action.recharge) if of_action else use
    return by_name


@lru_cache(maxsize=4096)
def known_spells(stats: StatBlock) -> list[str]:
    """Those that a sheet with spell slots lists with no number. They cost a slot, if anything."""
    if not (stats.sheet and stats.uses and any(stats.slots)):
        return []
    return [name for name in figures.items(stats.uses.text.casefold()) if spells.is_in_srd(name)]


def _slots(stats: StatBlock) -> list[Use]:
    refills: Refill = "short" if spell_slots.refill_soon(stats.classes.casefold()) else "rest"
    by_level = enumerate(stats.slots, 1)
    return [Use(f"slot {level}", many, refills, slot=level) for level, many in by_level if many]


def left(who: Combatant) -> dict[str, int]:
    spent = dict(who.condition.spent)
    return {name: max(0, use.most - spent.get(name, 0)) for name, use in of(who).items()}


def named(who: Combatant, name: str) -> str | None:
    """The use of this very name, give or take a plural."""
    wanted = "".join(words_in(name))
    return next((each for each in of(who) if "".join(words_in(each)) == wanted), None)


def meant_by(who: Combatant, phrase: str) -> list[str]:
    """The uses that `drinks potion` could be. A scroll of a spell is not that spell."""
    said, kinds = set(words_in(phrase)), consumables_in(phrase)
    known = [name for name in of(who) if consumables_in(name) == kinds]
    if whole := [name for name in known if said.issuperset(words_in(name))]:
        return [max(whole, key=len)]
    return [name for name in known if kinds and (said - _FILLER).issubset(words_in(name))]


def ammunition_for(who: Combatant, weapon: str) -> str | None:
    """The first of its uses that the weapon shoots, of which any are left."""
    usual = weapons.ammunition(weapon)
    if not usual:
        return None
    kinds = (words_in(usual)[-1], _ALSO_CALLED.get(usual))
    found = [use.name for use in of(who).values() if use.ammunition in kinds]
    found.sort(key=lambda name: (not left(who)[name], len(name)))  # plain arrows before silver
    return found[0] if found else None


def taken_by(who: Combatant, act: Act, paid: Sequence[str] = ()) -> str | None:
    """The use that an act costs when its slot comes. Its own actions are paid as they are rolled.

    `paid` are uses that it has crossed off for this, and could have back.
    """
    if act.is_from_scroll:
        return next(iter(meant_by(who, act.label)), None)
    if act.kind == "spell":
        known, ways = spells.find(act.name), named_actions.standing_for(who.stats, act.name)
        names = [act.name, *(spells.other_names(known.name) if known else [])]
        names += [way.name for way in ways if way.when != "legendary"]
        own = next(filter(None, (named(who, name) for name in names)), None)
        return own or (_slot_for(who, act.level, paid) if act.level else None)
    if act.kind != "other" or who.stats.action(act.name):
        return None
    meant = meant_by(who, act.name)
    return meant[0] if len(meant) == 1 else None


def _slot_for(who: Combatant, level: int, paid: Sequence[str]) -> str | None:
    """The lowest that fits and is left; failing that, the lowest that fits."""
    fitting = sorted((use.slot, use.name) for use in of(who).values() if use.slot >= level)
    names, free = [name for _, name in fitting], left(who)
    return next((name for name in names if free[name] or name in paid), next(iter(names), None))
