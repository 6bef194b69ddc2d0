"""Whom of its targets an action can touch: by their kind, and by their hit dice."""

from fractions import Fraction

from rules.draft import Draft
from rules.engine import wounds
from rules.model.creature import Combatant, NamedAction
from rules.parsing import figures, hit_dice, names, target_limits
from rules.queries import modifiers
from rules.tables import sheets, spells


def is_of_a_kind_for(action: NamedAction, who: Combatant) -> bool:
    """A foe of no known kind is taken to be."""
    only, never = (figures.items(kinds.casefold()) for kinds in (action.only, action.never))
    kinds = set(kinds_of(who))
    return kinds.isdisjoint(never) and not (only and _kind_of(who) and kinds.isdisjoint(only))


def _kind_of(who: Combatant) -> str:
    return who.stats.kind or ("" if who.is_foe else "humanoid")


def kinds_of(who: Combatant) -> list[str]:
    """Its kind, and then its race, which in B/X is its class."""
    own_classes = [name for name, _ in figures.class_levels(who.stats.classes, None)]
    races = [name for name in own_classes if name in sheets.races()]
    return list(filter(None, (_kind_of(who), *races, who.stats.race)))


def touched(draft: Draft, action: NamedAction, targets: list[Combatant]) -> list[Combatant]:
    """It says who the others are."""
    exposed = []
    for who in targets:
        if _is_proof_against(draft, who, action):
            draft.say(f"{who.name} is immune to {action.name}", "alert")
        elif not is_of_a_kind_for(action, who):
            draft.say(
                f"{action.name} does nothing to {who.name} ({', '.join(kinds_of(who))})", "alert"
            )
        else:
            exposed.append(who)
    if action.only and (unknown := [who.name for who in exposed if not _kind_of(who)]):
        draft.say(f"{names.together(unknown)}: {action.only} assumed", "alert")
    return _by_hit_dice(draft, action, exposed) if action.affects else exposed


def _is_proof_against(draft: Draft, who: Combatant, action: NamedAction) -> bool:
    """What stops a spell stops the wand of it, but not what dispels."""
    name, level = action.name.casefold(), action.level
    if level and not action.ends:
        if modifiers.that_gives(draft.edition, who, lambda each: level <= each.keeps_out):
            return True
    of_an_item = name.partition(" of ")[2].removesuffix("s")
    known_as = [name, of_an_item] if spells.find(of_an_item) else [name]
    return any(modifiers.is_immune(draft.edition, who, each) for each in known_as)


def hit_dice_of(who: Combatant) -> tuple[int, int]:
    """The whole dice and the plus. Failing those and a level, as many as its HP suggest."""
    printed = hit_dice.read(who.stats.hd)
    if printed is None and who.stats.level:
        return who.stats.level, 0
    printed = printed or hit_dice.read(f"{who.stats.max_hp or 1} hp")
    return (printed.whole, printed.plus) if printed else (1, 0)


def _by_hit_dice(draft: Draft, action: NamedAction, targets: list[Combatant]) -> list[Combatant]:
    """Weakest first. Each uses up a share of the action, by the roll for its own band."""
    bands, rolled = target_limits.read(action.affects), {}
    ranks = {who.handle: hit_dice_of(who) for who in targets}
    for who in targets:
        if not (hit_dice.read(who.stats.hd) or who.stats.level):
            draft.say(f"{who.name}: {max(1, ranks[who.handle][0])} HD assumed", "alert")
    taken, used = [], Fraction(0)
    for who in sorted(targets, key=lambda who: ranks[who.handle]):
        rank = ranks[who.handle]
        band = next((each for each in bands if each.most is None or rank <= each.most), None)
        if band and band.amount:
            if band not in rolled:
                rolled[band] = wounds.roll_amount(draft, band.amount, f"{action.name} affects")
            weight = max(1, rank[0]) if band.counts_hit_dice else 1
            if not rolled[band]:
                continue
            used += Fraction(weight, rolled[band])
        if band and used <= 1:
            taken.append(who)
    if spared := [who.handle for who in targets if who not in taken]:
        draft.say_of(spared, f"beyond {action.name}, which affects {action.affects}", "alert")
    return taken
