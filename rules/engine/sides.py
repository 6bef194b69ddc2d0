"""Systems in which each side rolls one die. Nobody has a slot until both are in."""

from rules import queries
from rules.draft import Draft


def face(d: Draft, key: str) -> int | None:
    """The lane's side's die, once both are known. A side that nobody plays rolls itself."""
    for foes in (True, False):
        if d.fight.round and not d.fight.sides[foes] and (foes or not queries.first_pc(d.fight)):
            record(d, foes, d.die(d.system.die, queries.SIDE_NAMES[foes].lower()))
    return d.fight.sides[queries.is_foe(d.fight, d.lane(key))] if all(d.fight.sides) else None


def record(d: Draft, foes: bool, shows: int) -> None:
    party, others = d.fight.sides
    d.set(sides=(party, shows) if foes else (shows, others))
    d.say(f"{queries.SIDE_NAMES[foes]}: {shows} on the d{d.system.die}", "roll")
