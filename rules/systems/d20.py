"""d20 + Dex + Wis, highest first, with options for rerolling and for the action's speed."""

from rules.clocks.rounds import Rounds
from rules.editions.books import HOUSE_SRD
from rules.model.creature import SIZES, Combatant, ability_modifier
from rules.model.timeline import Act, Declaration, SlotContents, Term
from rules.systems import rates
from rules.systems.scheduler import (
    Options,
    Plan,
    Scheduler,
    Situation,
    d20_term,
    missing_figure,
    nonzero,
)
from rules.systems.system import System
from rules.tables import weapons
from rules.wording import signed

_LIGHT, _MEDIUM = 4, 6  # pounds, for a Medium wielder
_MACHINES = ("crossbow", "pistol", "musket", "rifle", "firearm", "blunderbuss")


class D20(Scheduler):
    die = 20
    takes_any_total = True
    struck_caster = "flagged"
    switches = {
        "reroll": "everyone rolls again each round",
        "speed": "weapon weight, size and spell level count; rerolls too",
    }

    def rerolls(self, options: Options) -> bool:
        return "reroll" in options or "speed" in options

    def declares(self, options: Options) -> bool:
        return "speed" in options

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        if "speed" not in options:
            return Term(0)
        total = _total(_slowest(who, declaration))
        return Term(-total, f"modifier {signed(total)}")

    def slot_contents(self, situation: Situation, declaration: Declaration) -> SlotContents:
        contents = super().slot_contents(situation, declaration)
        rate = self.rate(situation.who)
        if contents.kind != "attack" or rate == 1:
            return contents
        if many := rates.early_blows(rate, situation.round):
            return contents._replace(label=f"{contents.label} x{many}", is_unnamed=False)
        return contents._replace(detail="no attack this round")

    def schedule(self, situation: Situation) -> list[Plan]:
        who, declaration = situation.who, situation.sequence.scored
        speed = _slowest(who, declaration) if "speed" in situation.options else ()
        terms = nonzero(
            Term(ability_modifier(who.stats.dex), "Dex"),
            Term(ability_modifier(who.stats.wis), "Wis"),
            Term(who.stats.init, "init"),
            *speed,
            situation.delay,
        )
        return [
            Plan(self.slot_contents(situation, declaration), (d20_term(situation.face), *terms))
        ]


def _total(terms: tuple[Term, ...]) -> int:
    return sum(term.value for term in terms)


def _slowest(who: Combatant, declaration: Declaration) -> tuple[Term, ...]:
    return min((_speed_terms(who, act) for act in declaration), key=_total)


def _speed_terms(who: Combatant, act: Act) -> tuple[Term, ...]:
    """What one act adds to the roll under the speed option."""
    sizes_above_medium = SIZES.index(who.stats.size) - SIZES.index("medium")
    size = Term(-2 * sizes_above_medium, who.stats.size)
    magic = Term(act.plus, "magic")
    if act.kind == "spell":
        if act.level is None:
            raise missing_figure(act, "level", "level=3")
        return nonzero(Term(-act.level, act.name), magic)
    if act.kind == "natural":
        return nonzero(size, magic)
    if act.kind != "weapon":
        return ()
    heft = Term(_heft(act, sizes_above_medium), act.name)
    return nonzero(heft, magic) if _is_machine(act) else nonzero(heft, size, magic)


def _heft(weapon: Act, sizes_above_medium: int) -> int:
    if weapon.weight is not None:
        pounds = weapon.weight / 2**sizes_above_medium
    elif known := weapons.find(weapon.name):
        pounds = known.pounds
    else:
        raise missing_figure(weapon, "weight", "weight=4")
    if pounds < _LIGHT:
        return 0
    return -1 if pounds <= _MEDIUM else -2


def _is_machine(weapon: Act) -> bool:
    """Whether it shoots as fast whatever the size of its wielder."""
    if known := weapons.find(weapon.name):
        return known.is_machine
    return any(word in weapons.squash(weapon.name) for word in _MACHINES)


SYSTEM = System(
    name="d20",
    summary="d20 + Dex + Wis, highest first",
    notes=(
        "One slot a round, on a roll that stands. Ties are simultaneous, or tiebreak.",
        "Under speed, declare before rolling; afterwards only an action no slower will do.",
        "Damage to a caster is flagged, and interrupt spoils the spell. A held action lapses with "
        "the round.",
    ),
    scheduler=D20(HOUSE_SRD),
    clock=Rounds(seconds=6, first="highest"),
)
