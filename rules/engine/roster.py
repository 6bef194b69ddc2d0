"""Combatants joining the fight, and changing their figures."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from rules import limits, queries
from rules.draft import Draft
from rules.engine import declarations, groups, lanes, sequences, wounds
from rules.model import Combatant, CombatantSpec, Lane
from rules.parsing import fields, names, text
from rules.parsing.dice import Dice
from rules.refusal import Refusal
from rules.tables import weapons

_TIMING = (
    "strength", "dex", "intelligence", "wis", "balance", "reaction", "sdiw", "init", "size",
    "attacks", "offhand", "surprised",
)  # fmt: skip
_QUIET = ("side", "source")
_TOLD = {"hp", "ac", "size", "weapon", "attacks", "damage", "xp"}


def enlist(d: Draft, entry: CombatantSpec) -> list[Combatant]:
    values = fields.read({**entry.defaults, **entry.fields})
    name = names.proper(text.name(values.pop("name", entry.name)))
    if not 1 <= entry.count <= limits.COMBATANTS - len(d.fight.combatants):
        raise Refusal(
            f"{entry.count:,} cannot be added: a fight holds from 1 to {limits.COMBATANTS:,} "
            f"combatants, and this one has {len(d.fight.combatants):,}."
        )
    unique = values.get("side") == "pc" and entry.count == 1
    if unique:
        check_name_is_free(d, name)
    if 0 < values.get("arrives", 0) <= d.fight.round:
        values["arrives"] = 0
    model = fields.applied(Combatant(name, ""), values, 1)
    vet(d, model)
    given = d.fight.handles
    if any(who.name == name for who in d.fight.combatants.values()):  # perhaps by renaming
        kind, number = names.split(name.casefold())
        given = {"": (kind, number), **given}
    christened = names.name_newcomers(name, entry.count, given, unique)
    handles = [handle for _, handle, _, _ in christened]
    where = names.together([name for name, _, _, _ in christened])
    short = handles[0] if entry.count == 1 else f"{handles[0]}-{christened[-1][3]}"
    verb = "will arrive later" if model.arrives else "joins" if entry.count == 1 else "join"
    if model.arrives > 0:
        verb = f"will arrive in round {model.arrives}"
    typed = " ".join(f"{key}={value}" for key, value in entry.fields.items() if key not in _QUIET)
    side = {"pc": " as a PC", "ally": " as an ally", "foe": ""}[model.side]
    d.say(f"{where} ({short}) {verb}{side}{': ' * bool(typed)}{typed}")
    if figures := [
        f"{k}={v}" for k, v in entry.defaults.items() if k in _TOLD - entry.fields.keys()
    ]:
        d.say(f"{model.source}: {' '.join(figures)}")
    _check_hit_points(values, entry.count)
    newcomers = []
    for place, (full_name, handle, kind, number) in enumerate(christened):
        d.own("handles")[handle] = kind, number
        blank = Combatant(full_name, handle)
        newcomers.append(fields.applied(blank, values, _hit_points(d, values, place, full_name)))
    seat(d, newcomers, together=values.get("group", False))
    return newcomers


def give_handle(d: Draft, who: Combatant) -> Combatant:
    """For someone who comes with a name: the handle it had, unless that is spoken for."""
    handle, (kind, number) = who.handle, names.split(who.name.casefold())
    if handle in d.fight.handles or not names.can_be_handle(handle):
        _, handle, kind, number = names.name_newcomers(who.name, 1, d.fight.handles, unique=True)[0]
    d.own("handles")[handle] = kind, number
    return replace(who, handle=handle)


def seat(d: Draft, newcomers: list[Combatant], together: bool = False) -> None:
    """Give newcomers their lanes, or one lane for them all."""
    group = groups.free_key(d, newcomers[0].handle) if together and len(newcomers) > 1 else ""
    seated = [d.put(replace(who, group=group)) for who in newcomers]
    for party in [seated] if group else [[who] for who in seated]:
        name = names.together([who.name for who in party])
        d.put_lane(Lane(party[0].lane, name, tuple(who.handle for who in party)))
        lanes.refit(d, party[0].lane)


def check_name_is_free(d: Draft, name: str, but: str = "") -> None:
    wanted = name.casefold()
    for who in d.fight.combatants.values():
        if who.handle != but and who.name.casefold() == wanted:
            raise Refusal(f"{who.name} is already here; set {who.handle} changes the figures.")


def _check_hit_points(values: Mapping[str, Any], many: int) -> None:
    if (given := len(values.get("hp") or "-")) not in (1, many):
        raise Refusal(f"hp lists {given} values for {many}. Give one for all, or one for each.")


def _hit_points(d: Draft, values: Mapping[str, Any], place: int, name: str) -> int | None:
    if not values.get("hp"):
        return None
    what: Dice = values["hp"][place % len(values["hp"])]
    total, working = d.roll(what, f"HP is rolled: {what.text} ({max(1, what.low)} to {what.high})")
    if not what.dice:
        return total
    d.say(f"{name}'s HP, {what.text}: {working} = {max(1, total)}", "roll")
    return max(1, total)


def vet(d: Draft, who: Combatant) -> None:
    declarations.vet(d, who, (weapons.in_hand(who),))


def set_fields(d: Draft, handles: tuple[str, ...], typed: Mapping[str, str]) -> None:
    values = fields.read(typed)
    if "name" in values:
        if len(handles) > 1:
            raise Refusal("A name can be given to one combatant at a time.")
        values["name"] = names.proper(values["name"])
    _check_hit_points(values, len(handles))
    for place, handle in enumerate(handles):
        old = d.who(handle)
        new = fields.applied(old, values, _hit_points(d, values, place, old.name))
        update(d, replace(new, slain=False) if "hp" in values else new)
    if values.get("group") and len(handles) > 1:
        groups.merge(d, handles)
    elif values.get("group"):
        raise Refusal("A group needs two or more: name them all, as in group o1-4.")
    elif "group" in values:
        groups.split(d, handles)


def update(d: Draft, new: Combatant) -> None:
    """Store changed figures, and let the slots follow where they still can."""
    old, key = d.who(new.handle), new.lane
    if 0 < new.arrives <= d.fight.round:
        new = replace(new, arrives=0)
    before, after = weapons.in_hand(old), weapons.in_hand(new)
    if before != after or (old.dex, old.side) != (new.dex, new.side):
        vet(d, new)
    wounds.put(d, new)
    lane = d.lane(key)
    if old.name != new.name:
        check_name_is_free(d, new.name, but=new.handle)
        groups.set_members(d, key, lane.members)
    if old.surprised != new.surprised:
        if d.fight.round > 1 or d.slots_of(key, "done", "now", "held"):
            raise Refusal(
                f"It is too late to change {new.name}'s surprise; "
                f"effect {new.handle} stunned 1 costs a round."
            )
        d.change_sequence(key, anchor=sequences.anchor_now(d, key))
    sequence = d.lane(key).sequence
    leads = queries.leader(d.fight, d.lane(key)).handle == new.handle
    rearmed = leads and before != after and sequence.scored == (before,)
    if rearmed and before.name != after.name and not d.lane(key).declared:
        declarations.declare(d, key, ())  # the same rules as for `use`
    elif rearmed or (leads and any(getattr(old, each) != getattr(new, each) for each in _TIMING)):
        if rearmed and not sequence.begun:
            d.change_sequence(key, scored=(after,))
        sequences.refresh(d, key)
    sequences.begin(d, key)


def reorder(d: Draft, key: Callable[[Combatant], int]) -> None:
    everyone = d.own("combatants")
    ordered = sorted(everyone.values(), key=key)
    everyone.clear()
    everyone.update((who.handle, who) for who in ordered)
    d.sort_lanes()
