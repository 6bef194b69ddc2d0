"""Speeds and volleys that several AD&D systems reckon alike."""

from rules.editions.rulings import Rulings
from rules.model.creature import NATURAL, Combatant
from rules.model.timeline import SEGMENTS_A_ROUND, Act, Declaration, SlotContents, Term
from rules.systems.scheduler import Plan, missing_figure
from rules.tables import items, weapons

_NATURAL_SPEEDS = {
    "small": 3, "medium": 3, "large": 6, "huge": 9, "gargantuan": 12, "colossal": 12,
}  # fmt: skip


def speed_factor(act: Act, first_edition: bool = False) -> int:
    """The speed factor, or the casting time in segments, before any magic."""
    if act.rounds is not None:
        return round(act.rounds * SEGMENTS_A_ROUND)
    if act.speed is not None:
        return act.speed
    if act.kind == "spell":
        raise missing_figure(act, "casting time", "time=3 (segments) or time=2r (rounds)")
    if act.kind != "weapon":
        return 0
    weapon = weapons.find(act.name)
    if weapon is None:
        raise missing_figure(act, "speed", "speed=5")
    return weapon.speed_1e if first_edition else weapon.speed


def second_edition(who: Combatant, declaration: Declaration, rulings: Rulings) -> Term:
    """The slowest act's speed: natural weapons by size, and magic ones less their plus."""
    slowest = max(_second_edition_speed(who, act, rulings) for act in declaration)
    return Term(slowest, f"speed {slowest}")


def _second_edition_speed(who: Combatant, act: Act, rulings: Rulings) -> int:
    if act.kind == "spell":
        return speed_factor(act)
    speed = _implied_speed(who, act, rulings) if act.speed is None else None
    return max(0, (speed_factor(act) if speed is None else speed) - act.plus)


def _implied_speed(who: Combatant, act: Act, rulings: Rulings) -> int | None:
    """That of an item, a power or a natural weapon; None for any other act."""
    item = items.named_in(act.name)
    if act.kind == "other" and not item and who.stats.action(act.name):
        item = "innate"  # such as a gaze
    if item in rulings.item_speeds:
        return rulings.item_speeds[item]
    if act.kind != "natural":
        return None
    if rulings.unarmed_use_fists and act.name == NATURAL and weapons.is_unarmed(who):
        return weapons.FIST.speed
    return _NATURAL_SPEEDS.get(who.stats.size, 0)


def named(speed: int, contents: SlotContents, who: Combatant) -> Term:
    """A speed as a term of a sum. An attack with no name of its own is timed by size."""
    return Term(speed, who.stats.size if contents.is_unnamed else contents.label)


def whole_rounds(declaration: Declaration) -> float:
    """The casting time if it is a round or more, else 0."""
    longest = max(act.rounds or 0 for act in declaration)
    return longest if longest >= 1 else 0


def rounds_of_casting(rounds: float) -> str:
    return "1 round of casting" if rounds == 1 else f"{rounds:g} rounds of casting"


def volley(first: Plan, later: list[Plan]) -> list[Plan]:
    """A slot for each attack. If there are several, each says which of how many it is."""
    if not later:
        return [first]
    many = len(later) + 1
    return [
        plan._replace(contents=plan.contents._replace(detail=f"{number} of {many}"))
        for number, plan in enumerate([first, *later], 1)
    ]


def reloading(attack: Plan) -> Plan:
    """What becomes of the slot in a round for which a slow rate gives no attack."""
    return attack._replace(contents=SlotContents("action", (), f"reload {attack.contents.label}"))
