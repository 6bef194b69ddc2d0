"""Declaring an action, before the roll or after it."""

from msgspec.structs import replace

from rules import queries
from rules.draft import Draft
from rules.engine import clock, sequences
from rules.model import Combatant, Declaration, Slot
from rules.tables import weapons


def vet(d: Draft, who: Combatant, declaration: Declaration) -> None:
    """Refuse what lacks a figure that this system needs, or breaks one of its rules."""
    d.system.pace(who, declaration, d.fight.options)
    for act in declaration:
        if objection := d.system.objection(who, act):
            d.refuse_unless_overruled(objection)


def declare(d: Draft, key: str, once: Declaration) -> None:
    """`once` is for one slot only. Without it, the lane goes back to the weapon in hand."""
    lane = d.change_lane(key, declared=once, has_cast=False, hurt=False)
    declaration = queries.declaration(d.fight, lane)
    if not lane.sequence.scored or not lane.active:
        sequences.begin(d, key)
    elif d.system.running:
        if not lane.sequence.begun:
            _wind_up_anew(d, key, declaration)
            return
    elif slots := _open_slots(d, key):
        _declare_in_round(d, key, declaration, slots)
        return
    lane = d.lane(key)
    if lane.active and not lane.owes and (lane.declared or not once):
        d.say(f"That is for {lane.name}'s next {'sequence' if d.system.running else 'round'}")


def _wind_up_anew(d: Draft, key: str, declaration: Declaration) -> None:
    sequence, now = d.lane(key).sequence, d.fight.tick
    if declaration == sequence.scored:
        d.change_lane(key, declared=())
        return
    first = next((s for s in d.slots_of(key, "due") if s.sequence == sequence.number), None)
    if first and now > sequence.rolled_at and now >= (first.starts or 0):
        d.change_sequence(key, restart=now, later=0)
    sequences.score(d, key)


def _open_slots(d: Draft, key: str) -> list[Slot]:
    """The slots that a declaration can still change; the first is the one it is meant for."""
    number = d.lane(key).sequence.number
    held, due, now = (
        [slot for slot in d.slots_of(key, status) if slot.sequence == number]
        for status in ("held", "due", "now")
    )
    if d.lane(key).declared and d.slots_of(key, "done") and not d.system.binds(d.fight.options):
        return []  # between two blows, only the weapon can change
    return held + due or [s for s in now if s.kind != "spell" or d.system.changes_on_turn]


def _declare_in_round(d: Draft, key: str, declaration: Declaration, slots: list[Slot]) -> None:
    system, lane, asked = d.system, d.lane(key), sequences.ask(d, key)
    scored = lane.sequence.scored
    if not system.needs_die(scored):
        _abandon_long_spell(d, key, slots[0])
        return
    if not system.binds(asked.options) or (
        queries.at_top(d.fight) and not queries.asks(d.fight, lane)
    ):
        rework(d, key, quietly=not system.declares(asked.options))
        return
    old, new = (system.pace(asked.who, each, asked.options) for each in (scored, declaration))
    if new.value > old.value:
        was, wanted = (
            system.slot_contents(asked, scored)[1],
            system.slot_contents(asked, declaration)[1],
        )
        d.refuse_unless_overruled(
            f"{lane.name} rolled for {was} ({old.label}), and {wanted} ({new.label}) is slower."
        )
        rework(d, key)
        return
    d.change_lane(key, declared=())
    dress(d, key, declaration, slots[:1])
    dress(d, key, (weapons.in_hand(asked.who),), [s for s in slots[1:] if s.kind == "attack"])
    if system.declares(asked.options):
        d.say(f"{lane.name}'s slot stays {queries.count_of(d.fight, slots[0])}")


def dress(d: Draft, key: str, declaration: Declaration, slots: list[Slot]) -> None:
    kind, label = d.system.slot_contents(sequences.ask(d, key), declaration)
    for slot in slots:
        d.change_slot(slot, kind=kind, label=label)


def _abandon_long_spell(d: Draft, key: str, spell: Slot) -> None:
    if spell.status == "due":
        d.say(f"{spell.name} gives up {spell.label}", "alert")
        d.drop_slot(spell)
        d.change_sequence(key, scored=(), anchor=sequences.anchor_now(d, key))
        if d.lane(key).sequence.face is None:
            sequences.begin(d, key)
        else:
            sequences.score(d, key)


def has_turn(d: Draft, key: str) -> bool:
    """Whether it is this lane's turn, on a slot that can still be moved."""
    slot, lane = d.fight.current, d.lane(key)
    movable = lane.active and not d.system.running and not d.owing
    own = slot and slot.lane == key and slot.sequence == lane.sequence.number
    return bool(slot and own and slot.status == "now" and movable)


def rework(d: Draft, key: str, quietly: bool = False) -> None:
    """Work the round's slots out again for what is declared now."""
    moves_on = has_turn(d, key) and not (d.system.binds(d.fight.options) and d.slots_of(key, "due"))
    if moves_on:
        clock.give_back(d)
    for slot in d.slots_of(key, "held"):
        d.put_slot(replace(slot, status="due", played=0))
    if not d.system.needs_die(queries.declaration(d.fight, d.lane(key))):
        # A long spell is one slot, whichever of the round's slots have been played.
        for slot in d.slots_of(key, "done", "now", "lost"):
            d.change_slot(slot, index=-1)
    sequences.score(d, key, quietly)
    if moves_on:
        clock.advance(d)
