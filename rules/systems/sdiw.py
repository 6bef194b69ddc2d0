"""Six-second rounds: a score counted down, with an action every 6 (AD&D 1e)."""

from fractions import Fraction
from math import floor

from rules.clocks.rounds import Rounds
from rules.editions.books import HOUSE_OSRIC
from rules.model.creature import Combatant
from rules.model.timeline import END, START, Act, Declaration, SlotContents, Term, kind_of
from rules.systems import rates, speeds
from rules.systems.scheduler import Options, Plan, Scheduler, Situation, nonzero
from rules.systems.system import System
from rules.tables import weapons
from rules.wording import counted, listed

_GAP = 6  # counts from one action to the next
_MOST_ACTIONS = 8
_PER_EXTRA_ATTACK = 5


class Sdiw(Scheduler):
    die = 12
    changes_on_turn = False
    uses_offhand = slot_for_each_attack = True
    switches = {"full-casting": "spells longer than a round land one round later"}

    def rerolls(self, options: Options) -> bool:
        return True

    def declares(self, options: Options) -> bool:
        return True

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        speed = max(map(_speed, declaration))
        if rounds := speeds.whole_rounds(declaration):
            # Slower than anything that takes a die.
            return Term(END + speed, speeds.rounds_of_casting(rounds))
        return Term(speed, f"speed {speed}")

    def needs_die(self, declaration: Declaration) -> bool:
        return not speeds.whole_rounds(declaration)

    def objection(self, who: Combatant, act: Act) -> str | None:
        dex = who.stats.dex
        if who.side != "pc" or dex is None or act.kind != "weapon":
            return None
        speed = _speed(act)
        if speed < 2 or dex > speed:
            return None
        return f"{who.name} needs Dex {speed + 1} for {act.name} (speed {speed}) and has {dex}."

    def unready(self, who: Combatant) -> str | None:
        lacking = _lacking_scores(who)
        if who.side != "pc" or not lacking:
            return None
        to_type = " ".join(f"{name}=N" for name in lacking)
        return (
            f"{who.name} has no {listed(map(str.title, lacking), 'or')} for an SDIW: "
            f"type set {who.handle} {to_type}, or set {who.handle} sdiw=N."
        )

    def schedule(self, situation: Situation) -> list[Plan]:
        sequence = situation.sequence
        contents = self.slot_contents(situation, sequence.scored)
        if rounds := speeds.whole_rounds(sequence.scored):
            return [_long_spell(contents, rounds, situation.options)]
        plans = [Plan(contents, _score(situation, self.rate(situation.who)))]
        score = plans[0].total
        many = max(sequence.promised, min(_MOST_ACTIONS, score // _GAP + 1))
        weapon = self.slot_contents(situation, (weapons.in_hand(situation.who),))
        for place in range(1, many):
            gap = Term(-_GAP * place, f"for action {place + 1}")
            plans.append(Plan(weapon, (Term(score, "score"), gap)))
        return plans


def _four_scores(who: Combatant) -> dict[str, int | None]:
    return {
        "str": who.stats.strength,
        "dex": who.stats.dex,
        "int": who.stats.intelligence,
        "wis": who.stats.wis,
    }


def _lacking_scores(who: Combatant) -> list[str]:
    if who.stats.sdiw is not None:
        return []
    return [name for name, score in _four_scores(who).items() if score is None]


def _sdiw(who: Combatant) -> Term:
    """The average of Strength, Dexterity, Intelligence and Wisdom, unless it was given."""
    if who.stats.sdiw is not None:
        return Term(who.stats.sdiw, "SDIW")
    average = sum(score or 10 for score in _four_scores(who).values()) // 4
    return Term(average, "SDIW (assumed)" if _lacking_scores(who) else "SDIW")


def _speed(act: Act) -> int:
    return speeds.speed_factor(act, first_edition=True)


def _score(situation: Situation, rate: Fraction) -> tuple[Term, ...]:
    """The terms of the round's first action."""
    declaration = situation.sequence.scored
    terms = []
    if kind_of(declaration) == "attack":
        attacks = rates.early_blows(rate, situation.round)
        if weapons.offhand_beside(situation.who, declaration):
            attacks += 1
        terms.append(Term(max(act.plus for act in declaration if act.is_attack), "magic"))
        terms.append(Term(_PER_EXTRA_ATTACK * (attacks - 1), f"for {counted(attacks, 'attack')}"))
    slowest = max(declaration, key=_speed)
    terms += [Term(-_speed(slowest), slowest.name), Term(-situation.face, "(d12)"), situation.delay]
    return _sdiw(situation.who), *nonzero(*terms)


def _long_spell(contents: SlotContents, rounds: float, options: Options) -> Plan:
    why = (Term(0, speeds.rounds_of_casting(rounds)),)
    if rounds == 1:
        return Plan(contents, why, edge=END)
    rounds_on = floor(rounds) if "full-casting" in options else floor(rounds) - 1
    if not rounds_on:
        return Plan(contents, why, edge=START, rounds_on=1)
    return Plan(contents, why, edge=START, rounds_on=rounds_on, share=round(rounds % 1, 6))


SYSTEM = System(
    name="sdiw",
    summary="six-second rounds, a d12 each round, an action every 6 (AD&D 1e)",
    notes=(
        "Declare, then roll: SDIW + plus + 5 for each extra attack - speed - d12.",
        "You act on the score and on every 6 below it, down to 0. A PC needs str, dex, int and "
        "wis, or sdiw.",
        "The next slot can be declared anew, if the action is no slower.",
        "Damage earlier in the round spoils a spell. A held slot lapses with the round.",
    ),
    scheduler=Sdiw(HOUSE_OSRIC),
    clock=Rounds(seconds=6, first="highest"),
)
