"""What foes are worth in XP, and how hard they are."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from rules.editions.edition import Edition
from rules.model.creature import Combatant
from rules.model.evening import Earning
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.parsing import names
from rules.queries import health, party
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


def for_the_party(fight: Fight, name: str, points: int) -> Earning:
    """The dead have no share."""
    alive = [who for who in party.taking_part(fight) if not health.is_dead(fight, who)]
    pcs = tuple(who.name for who in alive if who.side != "ally")
    return Earning(name, points, (), pcs, tuple(who.name for who in alive if who.side == "ally"))


def of_this_fight(fight: Fight) -> Earning | None:
    """None unless it has ended, with a foe beaten. `endings` is 0 if an older Segue ended it."""
    if not (fight.ended and fight.endings):
        return None
    still_here = filter(health.is_beaten, party.foes_of(fight))
    beaten = [*fight.removed, *((who.name, xp_of(who)) for who in still_here)]
    if not beaten:
        return None
    title = fight.name or names.together(name for name, _ in beaten)
    earning = for_the_party(fight, title, sum(points or 0 for _, points in beaten))
    return replace(earning, unknown=tuple(name for name, points in beaten if points is None))


def all_earned(fight: Fight) -> dict[str, Earning]:
    """By key, all that was earned in this save, with the fight that has just ended."""
    earnings = dict(fight.earned)
    if earning := of_this_fight(fight):
        earnings[f"fight {fight.endings}"] = earning
    return earnings


def shares(edition: Edition, earnings: Iterable[Earning]) -> dict[str, int]:
    """Each is shared by those who were there. Only the sum is rounded down."""
    of_an_ally = Fraction(1) if edition.has_dcs else Fraction(1, 2)
    found: defaultdict[str, Fraction] = defaultdict(Fraction)
    for each in earnings:
        parts = dict.fromkeys(each.pcs, Fraction(1)) | dict.fromkeys(each.allies, of_an_ally)
        for name, part in parts.items():
            found[name] += each.points * part / sum(parts.values())
    return {name: int(share) for name, share in found.items()}


def earned_in_words(fight: Fight) -> str:
    """`300, or 100 each for 3 PCs`; nothing if no beaten foe's XP is known."""
    earning = of_this_fight(fight)
    if earning is None or (earning.unknown and not earning.points):
        return ""
    line, each = f"{earning.points:,}", shares(system_of(fight).edition, [earning])
    if earning.pcs:
        line += f", or {each[earning.pcs[0]]:,} each for {counted(len(earning.pcs), 'PC')}"
    if earning.pcs and earning.allies:
        line += f" and {each[earning.allies[0]]:,} for each ally"
    return line + _not_known_for(len(earning.unknown))


def _not_known_for(foes: int) -> str:
    return f" (not known for {counted(foes, 'foe')})" if foes else ""


def forecast(fight: Fight) -> str:
    """Before the start: the foes' XP and, in the SRD's terms, how hard that is."""
    everyone = fight.combatants.values()
    foes = [who for who in everyone if who.side == "foe"]
    known = [each for each in map(xp_of, foes) if each is not None]
    if not known:
        return ""
    total = f"{sum(known):,}{_not_known_for(len(foes) - len(known))}"
    levels = [who.stats.level for who in everyone if who.side == "pc"]
    if not (system_of(fight).edition.has_dcs and levels):
        return f"Foes' XP: {total}"
    if None in levels:
        return f"Foes' XP: {total}. Give each PC a level for the difficulty"
    budgets = [sum(each) for each in zip(*(experience.budget(n or 1) for n in levels), strict=True)]
    named = zip(experience.DIFFICULTIES, budgets, strict=True)
    difficulty = next((name for name, budget in named if sum(known) <= budget), "above high")
    return f"Foes' XP: {total}. Difficulty: {difficulty} ({' / '.join(f'{n:,}' for n in budgets)})"
