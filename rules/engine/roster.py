"""Combatants joining the fight, and changing their figures."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.draft import Draft
from rules.engine import declarations, groups, lanes, sequences, wounds
from rules.model.creature import Combatant
from rules.model.encounter import CombatantSpec
from rules.model.timeline import Lane
from rules.parsing import fields, names, text
from rules.parsing.dice import Dice
from rules.queries.lanes import leader_of
from rules.refusal import Refusal
from rules.tables import weapons

_TIMING = (
    "strength", "dex", "intelligence", "wis", "balance", "reaction", "sdiw", "init", "size",
    "attacks", "offhand", "surprised",
)  # fmt: skip
_QUIET = ("side", "source")
_TOLD = {"hp", "ac", "size", "weapon", "attacks", "damage", "xp"}


def enlist(draft: Draft, entry: CombatantSpec) -> list[Combatant]:
    values = fields.read({**entry.defaults, **entry.fields})
    name = names.proper(text.name(values.pop("name", entry.name)))
    if not 1 <= entry.count <= limits.COMBATANTS - len(draft.fight.combatants):
        raise Refusal(
            f"{entry.count:,} cannot be added: a fight holds from 1 to {limits.COMBATANTS:,} "
            f"combatants, and this one has {len(draft.fight.combatants):,}."
        )
    unique = values.get("side") == "pc" and entry.count == 1
    if unique:
        check_name_is_free(draft, name)
    if 0 < values.get("arrives", 0) <= draft.fight.round:
        values["arrives"] = 0
    model = fields.applied(Combatant(name, ""), values, 1)
    vet(draft, model)
    given = draft.fight.handles
    if any(who.name == name for who in draft.fight.combatants.values()):  # perhaps by renaming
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
    draft.say(f"{where} ({short}) {verb}{side}{': ' * bool(typed)}{typed}")
    if figures := [
        f"{k}={v}" for k, v in entry.defaults.items() if k in _TOLD - entry.fields.keys()
    ]:
        draft.say(f"{model.source}: {' '.join(figures)}")
    _check_hit_points(values, entry.count)
    newcomers = []
    for place, (full_name, handle, kind, number) in enumerate(christened):
        draft.note_handle(handle, kind, number)
        blank = Combatant(full_name, handle)
        newcomers.append(
            fields.applied(blank, values, _hit_points(draft, values, place, full_name))
        )
    seat(draft, newcomers, together=values.get("group", False))
    return newcomers


def give_handle(draft: Draft, who: Combatant) -> Combatant:
    """For someone who comes with a name: the handle it had, unless that is spoken for."""
    handle, (kind, number) = who.handle, names.split(who.name.casefold())
    if handle in draft.fight.handles or not names.can_be_handle(handle):
        _, handle, kind, number = names.name_newcomers(
            who.name, 1, draft.fight.handles, unique=True
        )[0]
    draft.note_handle(handle, kind, number)
    return replace(who, handle=handle)


def seat(draft: Draft, newcomers: list[Combatant], together: bool = False) -> None:
    """Give newcomers their lanes, or one lane for them all."""
    group = groups.free_key(draft, newcomers[0].handle) if together and len(newcomers) > 1 else ""
    seated = [draft.put(replace(who, group=group)) for who in newcomers]
    for party in [seated] if group else [[who] for who in seated]:
        name = names.together([who.name for who in party])
        draft.put_lane(Lane(party[0].lane, name, tuple(who.handle for who in party)))
        lanes.follow_fitness(draft, party[0].lane)


def check_name_is_free(draft: Draft, name: str, but: str = "") -> None:
    wanted = name.casefold()
    for who in draft.fight.combatants.values():
        if who.handle != but and who.name.casefold() == wanted:
            raise Refusal(f"{who.name} is already here; set {who.handle} changes the figures.")


def _check_hit_points(values: Mapping[str, Any], many: int) -> None:
    if (given := len(values.get("hp") or "-")) not in (1, many):
        raise Refusal(f"hp lists {given} values for {many}. Give one for all, or one for each.")


def _hit_points(draft: Draft, values: Mapping[str, Any], place: int, name: str) -> int | None:
    if not values.get("hp"):
        return None
    what: Dice = values["hp"][place % len(values["hp"])]
    total, working = draft.roll(
        what, f"HP is rolled: {what.text} ({max(1, what.low)} to {what.high})"
    )
    if not what.dice:
        return total
    draft.say(f"{name}'s HP, {what.text}: {working} = {max(1, total)}", "roll")
    return max(1, total)


def vet(draft: Draft, who: Combatant) -> None:
    declarations.vet(draft, who, (weapons.in_hand(who),))


def set_fields(draft: Draft, handles: tuple[str, ...], typed: Mapping[str, str]) -> None:
    values = fields.read(typed)
    if "name" in values:
        if len(handles) > 1:
            raise Refusal("A name can be given to one combatant at a time.")
        values["name"] = names.proper(values["name"])
    _check_hit_points(values, len(handles))
    for place, handle in enumerate(handles):
        old = draft.who(handle)
        new = fields.applied(old, values, _hit_points(draft, values, place, old.name))
        update(draft, replace(new, slain=False) if "hp" in values else new)
    if values.get("group") and len(handles) > 1:
        groups.merge(draft, list(handles))
    elif values.get("group"):
        raise Refusal("A group needs two or more: name them all, as in group o1-4.")
    elif "group" in values:
        groups.split(draft, handles)


def update(draft: Draft, new: Combatant) -> None:
    """Store changed figures, and let the slots follow where they still can."""
    old, key = draft.who(new.handle), new.lane
    if 0 < new.arrives <= draft.fight.round:
        new = replace(new, arrives=0)
    before, after = weapons.in_hand(old), weapons.in_hand(new)
    if before != after or (old.dex, old.side) != (new.dex, new.side):
        vet(draft, new)
    wounds.put(draft, new)
    lane = draft.lane(key)
    if old.name != new.name:
        check_name_is_free(draft, new.name, but=new.handle)
        groups.set_members(draft, key, lane.members)
    if old.surprised != new.surprised:
        if draft.fight.round > 1 or draft.slots_of(key, "done", "now", "held"):
            raise Refusal(
                f"It is too late to change {new.name}'s surprise; "
                f"effect {new.handle} stunned 1 costs a round."
            )
        draft.put_sequence(
            key, replace(draft.sequence(key), anchor=sequences.anchor_now(draft, key))
        )
    sequence = draft.lane(key).sequence
    leads = leader_of(draft.fight, draft.lane(key)).handle == new.handle
    rearmed = leads and before != after and sequence.scored == (before,)
    if rearmed and before.name != after.name and not draft.lane(key).declared:
        declarations.declare(draft, key, ())  # the same rules as for `use`
    elif rearmed or (leads and any(getattr(old, each) != getattr(new, each) for each in _TIMING)):
        if rearmed and not sequence.begun:
            draft.put_sequence(key, replace(draft.sequence(key), scored=(after,)))
        sequences.refresh(draft, key)
    sequences.begin(draft, key)
