"""Six-second rounds: a score counted down, with an action every 6 (AD&D 1e)."""

from math import floor

from rules.model import END, START, Act, Combatant, Declaration, Term
from rules.systems import speeds
from rules.systems.protocol import Options, Plan, Situation, System, label_of, nonzero
from rules.tables import conditions, weapons
from rules.wording import counted, listed

_GAP, _MOST, _PER_ATTACK = 6, 8, 5


def _scores(who: Combatant) -> dict[str, int | None]:
    return {"str": who.strength, "dex": who.dex, "int": who.intelligence, "wis": who.wis}


def _lacking(who: Combatant) -> list[str]:
    if who.sdiw is not None:
        return []
    return [name for name, score in _scores(who).items() if score is None]


def sdiw(who: Combatant) -> Term:
    if who.sdiw is not None:
        return Term(who.sdiw, "SDIW")
    average = sum(score or 10 for score in _scores(who).values()) // 4
    return Term(average, "SDIW (assumed)" if _lacking(who) else "SDIW")


def _speed(act: Act) -> int:
    return speeds.listed(act, first_edition=True)


class Sdiw(System):
    name = "sdiw"
    summary = "six-second rounds, a d12 each round, an action every 6 (AD&D 1e)"
    die = 12
    seconds = 6
    changes_on_turn = False
    notes = (
        "Declare, then roll: SDIW + plus + 5 for each extra attack - speed - d12.",
        "You act on the score and on every 6 below it, down to 0. A PC needs str, dex, int and "
        "wis, or sdiw.",
        "The next slot can be declared anew, if the action is no slower.",
        "Damage earlier in the round spoils a spell. A held slot lapses with the round.",
    )
    switches = {"full-casting": "spells longer than a round land one round later"}

    def rerolls(self, options: Options) -> bool:
        return True

    def declares(self, options: Options) -> bool:
        return True

    def pace(self, who: Combatant, declaration: Declaration, options: Options) -> Term:
        speed = max(map(_speed, declaration))
        if rounds := speeds.whole_rounds(declaration):
            return Term(END + speed, speeds.casting(rounds))
        return Term(speed, f"speed {speed}")

    def needs_die(self, declaration: Declaration) -> bool:
        return not speeds.whole_rounds(declaration)

    def objection(self, who: Combatant, act: Act) -> str | None:
        if who.side != "pc" or who.dex is None or act.kind != "weapon":
            return None
        speed = _speed(act)
        if speed < 2 or who.dex > speed:
            return None
        return f"{who.name} needs Dex {speed + 1} for {act.name} (speed {speed}) and has {who.dex}."

    def unready(self, who: Combatant) -> str | None:
        lacking = _lacking(who)
        if who.side != "pc" or not lacking:
            return None
        fields = " ".join(f"{name}=N" for name in lacking)
        return (
            f"{who.name} has no {listed(map(str.title, lacking), 'or')} for an SDIW: "
            f"type set {who.handle} {fields}, or set {who.handle} sdiw=N."
        )

    def schedule(self, ask: Situation) -> list[Plan]:
        who, sequence = ask.who, ask.sequence
        if rounds := speeds.whole_rounds(sequence.scored):
            return [_long_spell(label_of(sequence.scored), rounds, ask.options)]
        kind, label = self.slot_contents(ask, sequence.scored)
        bonuses: tuple[Term, ...] = ()
        if kind == "attack":
            attacks = speeds.early_blows(conditions.rate(who), ask.now[0])
            plus = max(act.plus for act in sequence.scored if act.kind in ("weapon", "natural"))
            extra = Term(_PER_ATTACK * (attacks - 1), f"for {counted(attacks, 'attack')}")
            bonuses = (Term(plus, "magic"), extra)
        slowest = max(sequence.scored, key=_speed)
        terms = (
            sdiw(who),
            *nonzero(
                *bonuses,
                Term(-_speed(slowest), slowest.name),
                Term(-(sequence.face or 0), "(d12)"),
                self.delay(sequence),
            ),
        )
        first = Plan(kind, label, terms)
        weapon = self.slot_contents(ask, (weapons.in_hand(who),))
        return [first] + [
            Plan(*weapon, (Term(first.total, "score"), Term(-_GAP * i, f"for action {i + 1}")))
            for i in range(1, max(sequence.promised, min(_MOST, first.total // _GAP + 1)))
        ]


def _long_spell(label: str, rounds: float, options: Options) -> Plan:
    why = (Term(0, speeds.casting(rounds)),)
    if rounds == 1:
        return Plan("spell", label, why, edge=END)
    rounds_on = floor(rounds) - 1 + ("full-casting" in options)
    share = round(rounds % 1, 6) if rounds_on else 0
    return Plan("spell", label, why, edge=START, rounds_on=max(1, rounds_on), share=share)
