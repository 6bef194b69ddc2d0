"""What a combatant's effects do to its dice, and its resistances to the damage it takes."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from rules.editions.edition import Edition
from rules.model.creature import Combatant, Effect, StatBlock, ability_modifier
from rules.model.figures import Defences, Edge, Modifier
from rules.model.frozen import replace
from rules.model.merging import merged
from rules.model.throws import Harm
from rules.parsing import dice, modifier_phrases
from rules.queries import health
from rules.tables import conditions, damage_types

_NONE = Modifier()
_MOST_DESCENDING = 10


def usual_for(edition: Edition, condition: str) -> Modifier:
    return modifier_phrases.read(edition.modifiers.get(condition, ""))


def modifier_of(edition: Edition, effect: Effect) -> Modifier:
    """The edition's for that condition, but for the figures that the effect has of its own."""
    usual = usual_for(edition, effect.condition)
    if effect.level and usual.hit:
        total = str(int(usual.hit) * effect.level)
        usual = replace(usual, hit=total, saves=total)
    return usual if effect.modifier == _NONE else merged(usual, _NONE, effect.modifier)[0]


def borne_by(edition: Edition, who: Combatant) -> dict[str, Modifier]:
    """By the name of the trait or the effect. Of like effects, the latest counts."""
    found = _traits(who.stats) | {
        e.condition: modifier_of(edition, e) for e in who.condition.effects
    }
    if not health.standing(who):
        found["down"] = usual_for(edition, "unconscious")
    return found


@lru_cache(maxsize=512)
def _traits(stats: StatBlock) -> dict[str, Modifier]:
    traits = (each for each in stats.actions if each.when == "always" and each.gives)
    return {each.name: modifier_phrases.read(each.gives) for each in traits}


def that_gives(edition: Edition, who: Combatant, wanted: Callable[[Modifier], object]) -> str:
    """The name of an effect or a trait of which that is so; nothing if it has none."""
    return next((name for name, each in borne_by(edition, who).items() if wanted(each)), "")


def armour_given(edition: Edition, who: Combatant, is_missile: bool = False) -> int | None:
    """The best of its own AC and those that its effects set."""
    options = [who.stats.ac]
    for each in borne_by(edition, who).values():
        for ac in (each.ac_is, each.missile_ac_is if is_missile else None):
            if ac is not None:
                ac += ability_modifier(who.stats.dex) if each.adds_dex else 0
                options.append(edition.armour(ac, ascending=(each.ac_is or ac) > _MOST_DESCENDING))
    known = [ac for ac in options if ac is not None]
    return (max if edition.armour_ascends else min)(known) if known else None


def armour_now(edition: Edition, who: Combatant) -> int | None:
    """The AC that a blow in melee has to hit."""
    if not (who.condition.effects or _traits(who.stats)):
        return who.stats.ac
    ac, better = armour_given(edition, who), sum(m.ac or 0 for m in borne_by(edition, who).values())
    return None if ac is None else ac + (better if edition.armour_ascends else -better)


class Bonuses:
    """All that counts on one d20, with the reason for each."""

    def __init__(self) -> None:
        self.total = 0
        self.dice: list[tuple[str, str]] = []  # those that are rolled along with it, and why
        self.working: list[str] = []
        self._edges: set[Edge] = set()

    def add(self, amount: int | str, why: str = "") -> None:
        what = dice.parse(str(amount or 0))
        if what.dice:
            self.dice.append((what.text, why))
            sign = "" if what.text[0] in "+-" else "+"
            self.working.append(f"{sign}{what.text} {why}")
        elif what.low:
            self.total += what.low
            self.working.append(f"{what.low:+} {why}".rstrip())

    def lean(self, edge: Edge, why: str = "") -> None:
        if edge:
            self._edges.add(edge)
            word = "advantage" if edge == "adv" else "disadvantage"
            self.working.append(f"{word}: {why}" if why else word)

    @property
    def edge(self) -> Edge:
        """One of each cancels, however many there are of the other."""
        return next(iter(self._edges)) if len(self._edges) == 1 else ""


def is_immune(edition: Edition, who: Combatant, name: str) -> bool:
    """To a condition, or to an action of that name."""
    if who.stats.immune and name in who.stats.immune.against:
        return True
    return bool(that_gives(edition, who, lambda each: name in each.immune))


def after_resistances(
    edition: Edition, who: Combatant, harm: Iterable[Harm]
) -> tuple[tuple[Harm, ...], str]:
    """The damage that gets through, and what became of the rest."""
    stats, borne = who.stats, borne_by(edition, who).values()
    immune = [stats.immune, *(Defences("", each.immune) for each in borne if each.immune)]
    resist = [stats.resist, *(Defences("", each.resist) for each in borne if each.resist)]
    weak = [stats.vulnerable, *(Defences("", each.vulnerable) for each in borne if each.vulnerable)]
    left, notes = [], []
    for each in harm:
        points, reasons = each.points, []
        if any(_is_listed(each, defences) for defences in filter(None, immune)):
            points, reasons = 0, ["immune"]
        if points and any(_is_listed(each, defences) for defences in filter(None, resist)):
            points, reasons = points // 2, ["resists"]
        if points and any(_is_listed(each, defences) for defences in filter(None, weak)):
            points, reasons = points * 2, [*reasons, "vulnerable"]
        left.append(each._replace(points=points))
        if reasons:
            notes.append(
                f"{' and '.join(reasons)}: {each.points} {each.type}".rstrip() + f" is {points}"
            )
    return tuple(left), "; ".join(notes)


def _is_listed(harm: Harm, defences: Defences) -> bool:
    against = set(defences.against)
    is_a_weapons = harm.type in damage_types.PHYSICAL or (
        not harm.type and (harm.plus or harm.metal)
    )
    if is_a_weapons and damage_types.NONMAGICAL in against:
        is_meant = harm.type in against or against.isdisjoint(damage_types.PHYSICAL)
        is_magic_enough = harm.is_magic and not 0 < harm.plus < defences.needs
        return is_meant and not (is_magic_enough or harm.metal in defences.unless)
    return harm.type in against


def defences_in_words(stats: StatBlock, of_damage: bool = False) -> Iterator[str]:
    """With `of_damage`, a list of nothing but conditions is left out."""
    for lead_in, defences in (
        ("resists", stats.resist),
        ("immune to", stats.immune),
        ("vulnerable to", stats.vulnerable),
    ):
        if defences and not (of_damage and {*defences.against} <= {*conditions.NAMES}):
            yield f"{lead_in} {defences}"
