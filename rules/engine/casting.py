"""Spells under fire."""

from msgspec.structs import replace

from rules import queries
from rules.draft import Draft
from rules.engine import effects, sequences
from rules.model import END, Sequence, Slot, Spoiled
from rules.refusal import Refusal
from rules.systems.protocol import kind_of


def spell_of(d: Draft, key: str, *statuses: str) -> Slot | None:
    return next((slot for slot in d.slots_of(key, *statuses) if slot.kind == "spell"), None)


def has_declared_spell(d: Draft, key: str) -> bool:
    declared = d.lane(key).declared
    return bool(declared) and kind_of(declared) == "spell"


def struck(d: Draft, handle: str) -> None:
    """Damage has just been entered against this combatant. In a group, its leader casts."""
    lane = d.lane(d.who(handle).lane)
    if not d.fight.round or queries.leader(d.fight, lane).handle != handle:
        return
    if lane.owes and has_declared_spell(d, lane.key):
        d.change_lane(lane.key, hurt=True)  # judged once the die shows where the spell falls
    for spell in d.slots_of(lane.key, "due", "held"):
        if spell.kind != "spell":
            continue
        verdict = d.system.under_fire(spell, d.fight.now) if spell.status == "due" else "flagged"
        if verdict == "spoiled":
            spoil(d, spell, f"is spoiled (keep {handle} overrules)")
        elif verdict == "flagged":
            d.say(f"{lane.name} is hit before {spell.label}: interrupt {handle} spoils it", "alert")


def judge_hurt(d: Draft, key: str) -> None:
    if d.lane(key).hurt:
        struck(d, queries.leader(d.fight, d.change_lane(key, hurt=False)).handle)


def _fills_round(d: Draft, spell: Slot) -> bool:
    """Whether the caster does nothing else this round while the spell stands."""
    sequence = d.lane(spell.lane).sequence
    own = spell.sequence == sequence.number and bool(sequence.scored)
    return spell.round > d.fight.now[0] or (own and not d.system.needs_die(sequence.scored))


def spoil(d: Draft, spell: Slot, verdict: str) -> None:
    lane = d.lane(spell.lane)
    d.change_slot(spell, status="lost")
    spoiled = (*lane.spoiled, Spoiled(spell.id, lane.sequence))
    d.change_lane(lane.key, spoiled=spoiled, has_cast=True)
    d.say(f"{lane.name}'s {spell.label} {verdict}", "alert")
    if d.system.running:
        opens = spell.status == "due" and spell.sequence == lane.sequence.number
        (sequences.start_afresh if opens else sequences.begin)(d, lane.key)
    elif _fills_round(d, spell) and queries.at_top(d.fight):
        d.change_slot(spell, index=-1)  # the round is still to be played, so the caster rolls
        d.change_sequence(lane.key, scored=(), face=None)
        sequences.begin(d, lane.key)
    elif spell.status != "now" and not d.slots_of(lane.key, "due"):
        if not lane.sequence.scored and not lane.owes:
            d.change_sequence(lane.key, anchor=d.system.after_surprise())  # no die this round
        effects.turn_lost(d, lane.members, max(spell.moment, d.fight.now))


def keep(d: Draft, key: str) -> None:
    """Restore the spell that was spoiled last."""
    lane, system = d.lane(key), d.system
    spell, before = d.fight.slots.get(lane.spoiled[-1].slot), lane.spoiled[-1].sequence
    if spell is None or (system.running and lane.sequence.begun):
        raise Refusal(f"It is too late to keep {lane.name}'s spell; undo can go back to it.")
    d.change_lane(key, spoiled=lane.spoiled[:-1])
    if spell.id == d.fight.turn:
        spell = d.change_slot(spell, status="now")
    else:
        if system.running or spell.round > d.fight.round or spell.tick == END:
            # Any slots that the caster has, it rolled only because the spell was lost.
            for slot in d.slots_of(key, "due"):
                d.drop_slot(slot)
            if not system.running and before.number != lane.sequence.number:
                before = Sequence(lane.sequence.number, lane.sequence.anchor)
            d.change_lane(key, sequence=before, owes="", has_cast=False)
        if spell.moment < d.fight.now:
            spell = sequences.moved(d, spell, d.fight.tick - spell.tick, "as it was kept late")
        spell = d.put_slot(replace(spell, status="due", played=0, index=max(0, spell.index)))
        if system.running and spell.sequence != before.number:
            sequences.start_afresh(d, key)
    d.say(f"{lane.name} keeps {spell.label}, {queries.count_of(d.fight, spell)}", "heal")
