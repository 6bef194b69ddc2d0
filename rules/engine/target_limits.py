"""Whom of its targets an action can touch: by their kind, and by their hit dice."""

from fractions import Fraction

from rules.draft import Draft
from rules.engine import wounds
from rules.model.creature import Combatant, NamedAction
from rules.parsing import figures, hit_dice, names, target_limits
from rules.queries import modifiers


def is_of_a_kind_for(action: NamedAction, who: Combatant) -> bool:
    """A foe of no known kind is taken to be."""
    only, never = (figures.items(kinds.casefold()) for kinds in (action.only, action.never))
    kind = _kind_of(who)
    return not kind or (kind not in never and (not only or kind in only))


def _kind_of(who: Combatant) -> str:
    return who.stats.kind or ("" if who.is_foe else "humanoid")


def touched(draft: Draft, action: NamedAction, targets: list[Combatant]) -> list[Combatant]:
    """It says who the others are."""
    exposed = []
    for who in targets:
        if modifiers.is_immune(draft.edition, who, action.name.casefold()):
            draft.say(f"{who.name} is immune to {action.name}", "alert")
        elif not is_of_a_kind_for(action, who):
            draft.say(f"{action.name} does nothing to {who.name} ({_kind_of(who)})", "alert")
        else:
            exposed.append(who)
    if action.only and (unknown := [who.name for who in exposed if not _kind_of(who)]):
        draft.say(f"{names.together(unknown)}: {action.only} assumed", "alert")
    return _by_hit_dice(draft, action, exposed) if action.affects else exposed


def _hit_dice(draft: Draft, who: Combatant) -> tuple[int, int]:
    """The whole dice and the plus. Failing those and a level, as many as its HP suggest."""
    printed = hit_dice.read(who.stats.hd)
    if printed is None and who.stats.level:
        return who.stats.level, 0
    if printed is None:
        printed = hit_dice.read(f"{who.stats.max_hp or 1} hp")
        draft.say(f"{who.name}: {max(1, printed.whole) if printed else 1} HD assumed", "alert")
    return (printed.whole, printed.plus) if printed else (1, 0)


def _by_hit_dice(draft: Draft, action: NamedAction, targets: list[Combatant]) -> list[Combatant]:
    """Weakest first. Each uses up a share of the action, by the roll for its own band."""
    bands, rolled = target_limits.read(action.affects), {}
    ranks = {who.handle: _hit_dice(draft, who) for who in targets}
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
