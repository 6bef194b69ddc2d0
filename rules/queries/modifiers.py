"""What a combatant's effects do to its dice, and its resistances to the damage it takes."""

from collections.abc import Iterable, Iterator

from rules.editions.edition import Edition
from rules.model.creature import Combatant, Effect, StatBlock
from rules.model.figures import Defences, Edge, Modifier
from rules.model.frozen import replace
from rules.model.merging import merged
from rules.model.throws import Harm
from rules.parsing import dice
from rules.queries import health
from rules.tables import conditions, damage_types

_NONE = Modifier()


def modifier_of(edition: Edition, effect: Effect) -> Modifier:
    """The edition's for that condition, but for the figures that the effect has of its own."""
    usual = edition.modifiers.get(effect.condition, _NONE)
    if effect.level and usual.hit:
        total = str(int(usual.hit) * effect.level)
        usual = replace(usual, hit=total, saves=total)
    return usual if effect.modifier == _NONE else merged(usual, _NONE, effect.modifier)[0]


def borne_by(edition: Edition, who: Combatant) -> dict[str, Modifier]:
    """By the effect's name. Of like effects, the latest counts."""
    found = {e.condition: modifier_of(edition, e) for e in who.condition.effects}
    if not health.standing(who):
        found["down"] = edition.modifiers["unconscious"]
    return found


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


def is_immune(who: Combatant, effect: Effect) -> bool:
    return who.stats.immune is not None and effect.condition in who.stats.immune.against


def after_resistances(who: Combatant, harm: Iterable[Harm]) -> tuple[tuple[Harm, ...], str]:
    """The damage that gets through, and what became of the rest."""
    stats = who.stats
    if not (stats.resist or stats.immune or stats.vulnerable):
        return tuple(harm), ""
    left, notes = [], []
    for each in harm:
        points, reasons = each.points, []
        if _is_listed(each, stats.immune):
            points, reasons = 0, ["immune"]
        if points and _is_listed(each, stats.resist):
            points, reasons = points // 2, ["resists"]
        if points and _is_listed(each, stats.vulnerable):
            points, reasons = points * 2, [*reasons, "vulnerable"]
        left.append(each._replace(points=points))
        if reasons:
            notes.append(
                f"{' and '.join(reasons)}: {each.points} {each.type}".rstrip() + f" is {points}"
            )
    return tuple(left), "; ".join(notes)


def _is_listed(harm: Harm, defences: Defences | None) -> bool:
    against = set(defences.against if defences else ())
    if harm.type in damage_types.PHYSICAL and damage_types.NONMAGICAL in against:
        is_meant = harm.type in against or against.isdisjoint(damage_types.PHYSICAL)
        return is_meant and not harm.is_magic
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
