"""Ending effects: on a combatant's turn, with its concentration, or when that turn is lost."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules.draft import Draft
from rules.model import Effect, Moment
from rules.parsing.names import together
from rules.tables import conditions


def end(d: Draft, bearers: Iterable[str], ends: Callable[[Effect], bool], why: str = "") -> bool:
    """Take the matching effects off these combatants. True if there were any."""
    freed: dict[str, list[str]] = {}
    for handle in list(bearers):
        who = d.fight.combatants.get(handle)
        if who and (gone := [effect for effect in who.effects if ends(effect)]):
            d.change(handle, effects=tuple(e for e in who.effects if e not in gone))
            for effect in gone:
                freed.setdefault(effect.name, []).append(who.name)
    for name, names in freed.items():
        d.say(f"{together(names)}: {name} ends{why}", "alert")
    return bool(freed)


def _revise(d: Draft, watched: str, revise: Callable[[Effect], Effect]) -> None:
    for handle in list(d.bearers.get(watched, ())):
        who = d.fight.combatants.get(handle)
        if who and any(effect.until == watched for effect in who.effects):
            effects = tuple(revise(e) if e.until == watched else e for e in who.effects)
            d.change(handle, effects=effects)


def _end_on(d: Draft, watched: str, when: str) -> None:
    end(d, d.bearers[watched], lambda effect: effect.until == watched and effect.when == when)


def turn_starts(d: Draft, handles: Iterable[str]) -> None:
    for watched in filter(d.bearers.__contains__, handles):
        _end_on(d, watched, "start")
        _revise(d, watched, lambda effect: replace(effect, when="this end"))


def turn_ends(d: Draft, handles: Iterable[str]) -> None:
    for watched in filter(d.bearers.__contains__, handles):
        _end_on(d, watched, "this end")


def turn_lost(d: Draft, handles: Iterable[str], would_be: Moment) -> None:
    """What waited for their turn now waits for the moment when it would have come."""
    for watched in filter(d.bearers.__contains__, handles):
        _end_on(d, watched, "this end")
        _revise(d, watched, lambda effect: replace(effect, until="", when="start", ends=would_be))


def upheld(d: Draft, handle: str) -> list[str]:
    """The names of the effects that this combatant concentrates on."""
    bearers = (d.fight.combatants.get(bearer) for bearer in d.bearers.get(handle, ()))
    found = (e.name for who in bearers if who for e in who.effects if e.by == handle)
    return list(dict.fromkeys(found))


def concentration_on(d: Draft, handle: str) -> str:
    names = [name for name in upheld(d, handle) if name != conditions.CONCENTRATING]
    return " and ".join(names) or "a spell"


def break_concentration(d: Draft, handle: str, sparing: tuple[str, ...] = ()) -> bool:
    who = d.who(handle)
    if who.check:
        d.change(handle, check=0)
    return end(
        d,
        d.bearers.get(handle, ()),
        lambda effect: effect.by == handle and effect.name not in sparing,
        f" with {who.name}'s concentration",
    )
