"""d20 + Dex + Wis, highest first, with options for rerolling and for the action's speed."""

from rules.model import Act, Combatant, Declaration, Kind, Term
from rules.parsing.fields import SIZES, modifier
from rules.systems import speeds
from rules.systems.protocol import (
    Options,
    Plan,
    Situation,
    System,
    kind_of,
    label_of,
    missing,
    nonzero,
)
from rules.tables import conditions, weapons
from rules.wording import signed

_LIGHT, _MEDIUM = 4, 6  # pounds, for a Medium wielder


def _speed_terms(who: Combatant, act: Act) -> tuple[Term, ...]:
    steps = SIZES.index(who.size) - SIZES.index("medium")
    size, magic = Term(-2 * steps, who.size), Term(act.plus, "magic")
    if act.kind == "spell":
        if act.level is None:
            raise missing(act, "level", "level=3")
        return nonzero(Term(-act.level, act.name), magic)
    if act.kind == "natural":
        return nonzero(size, magic)
    if act.kind != "weapon":
        return ()
    listed = weapons.find(act.name)
    if act.weight is not None:
        pounds = act.weight / 2**steps
    elif listed:
        pounds = listed.pounds
    else:
        raise missing(act, "weight", "weight=4")
    heft = Term(0 if pounds < _LIGHT else -1 if pounds <= _MEDIUM else -2, act.name)
    sized = listed.sized if listed else not _is_engine(act.name)
    return nonzero(heft, size if sized else Term(0), magic)


def _is_engine(name: str) -> bool:
    words = ("crossbow", "pistol", "musket", "rifle", "firearm", "blunderbuss")
    return any(word in weapons.squash(name) for word in words)


def _worst(who: Combatant, declaration: Declaration, options: Options) -> tuple[Term, ...]:
    if "speed" not in options:
        return ()
    each = (_speed_terms(who, act) for act in declaration)
    return min(each, key=lambda terms: sum(term.value for term in terms))


class D20(System):
    name = "d20"
    summary = "d20 + Dex + Wis, highest first"
    die = 20
    seconds = 6
    notes = (
        "One slot a round, on a roll that stands. Ties are simultaneous, or tiebreak.",
        "Under speed, declare before rolling; afterwards only an action no slower will do.",
        "Damage to a caster is flagged, and interrupt spoils the spell. A held action lapses with "
        "the round.",
    )
    armour_ascends = True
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
        total = sum(term.value for term in _worst(who, declaration, options))
        return Term(-total, f"modifier {signed(total)}" if "speed" in options else "")

    def slot_contents(self, ask: Situation, declaration: Declaration) -> tuple[Kind, str]:
        kind, label = kind_of(declaration), label_of(declaration)
        rate, round_ = conditions.rate(ask.who), ask.now[0]
        if kind == "attack" and rate != 1:
            many = speeds.early_blows(rate, round_)
            label += f" x{many}" if many else ", no attack this round"
        return kind, label

    def schedule(self, ask: Situation) -> list[Plan]:
        who, sequence = ask.who, ask.sequence
        terms = nonzero(
            Term(sequence.face or 0),
            Term(modifier(who.dex), "Dex"),
            Term(modifier(who.wis), "Wis"),
            Term(who.init, "init"),
            *_worst(who, sequence.scored, ask.options),
            self.delay(sequence),
        )
        return [Plan(*self.slot_contents(ask, sequence.scored), terms)]
