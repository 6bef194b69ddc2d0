"""What foes are worth in XP, and how hard they are."""

from collections.abc import Iterable
from fractions import Fraction

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.systems import system_of
from rules.tables import experience
from rules.wording import counted


def xp_of(who: Combatant) -> int | None:
    stats = who.stats
    by_point = stats.xp_per_hp * (stats.max_hp or 0)
    if stats.xp is not None:
        return stats.xp + by_point
    if stats.cr:
        return experience.for_challenge(Fraction(stats.cr))
    return by_point or None


def total_in_words(foes: Iterable[Combatant], players: int = 0) -> str:
    """`300, or 100 each for 3 PCs`; nothing if no foe's XP is known."""
    each = list(map(xp_of, foes))
    known = [xp for xp in each if xp is not None]
    if not known:
        return ""
    line = f"{sum(known):,}"
    if players:
        line += f", or {sum(known) // players:,} each for {counted(players, 'PC')}"
    if unknown := len(each) - len(known):
        line += f" (not known for {counted(unknown, 'foe')})"
    return line


def forecast(fight: Fight) -> str:
    """Before the start: the foes' XP and, in the SRD's terms, how hard that is."""
    everyone = fight.combatants.values()
    foes = [who for who in everyone if who.side == "foe"]
    total = total_in_words(foes)
    if not total:
        return ""
    levels = [who.stats.level for who in everyone if who.side == "pc"]
    if not (system_of(fight).edition.has_dcs and levels):
        return f"Foes' XP: {total}"
    if None in levels:
        return f"Foes' XP: {total}. Give each PC a level for the difficulty"
    budgets = [sum(each) for each in zip(*(experience.budget(n or 1) for n in levels), strict=True)]
    xp = sum(xp_of(who) or 0 for who in foes)
    named = zip(experience.DIFFICULTIES, budgets, strict=True)
    difficulty = next((name for name, budget in named if xp <= budget), "above high")
    return f"Foes' XP: {total}. Difficulty: {difficulty} ({' / '.join(f'{n:,}' for n in budgets)})"
