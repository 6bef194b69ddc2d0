"""Spells under fire."""

from msgspec.structs import replace

from rules import queries
from rules.draft import Draft
from rules.engine import effects, sequences
from rules.model import Slot, Spoiled
from rules.refusal import Refusal
from rules.systems.protocol import kind_of


def spell_of(d: Draft, key: str, *statuses: str) -> Slot | None:
    return next((slot for slot in d.slots_of(key, *statuses) if slot.kind == "spell"), None)


def has_declared_spell(d: Draft, key: str) -> bool:
    declared = d.lane(key).declared
    return bool(declared) and kind_of(declared) == "spell"


def struck(d: Draft, handle: str) -> None:
    """Damage has just been entered against this combatant."""
    key = d.who(handle).lane
    lane = d.lane(key)
    if not d.fight.round:
        return
    spell = spell_of(d, key, "due")
    if spell is None:
        if lane.owes and has_declared_spell(d, key):
            d.change_lane(key, hurt=True)  # judged once the die shows where the spell falls
        return
    verdict = d.system.under_fire(spell, d.fight.now)
    if verdict == "spoiled":
        spoil(d, spell, f"is spoiled (keep {handle} overrules)")
    elif verdict == "flagged":
        d.say(f"{lane.name} is hit before {spell.label}: interrupt {handle} spoils it", "alert")


def judge_hurt(d: Draft, key: str) -> None:
    if d.lane(key).hurt:
        struck(d, d.change_lane(key, hurt=False).members[0])


def spoil(d: Draft, spell: Slot, verdict: str) -> None:
    lane = d.lane(spell.lane)
    d.change_slot(spell, status="lost")
    d.change_lane(lane.key, spoiled=Spoiled(spell.id, lane.sequence), has_cast=True)
    d.say(f"{lane.name}'s {spell.label} {verdict}", "alert")
    if not d.system.running:
        if spell.status != "now" and not d.slots_of(lane.key, "due"):
            effects.turn_lost(d, lane.members, max(spell.moment, d.fight.now))
    elif spell.status == "due" and spell.sequence == lane.sequence.number:
        sequences.start_afresh(d, lane.key)
    else:
        sequences.begin(d, lane.key)


def keep(d: Draft, key: str, spoiled: Spoiled) -> None:
    lane, system = d.lane(key), d.system
    spell = d.fight.slots.get(spoiled.slot)
    if spell is None or (system.running and lane.sequence.begun):
        raise Refusal(f"It is too late to keep {lane.name}'s spell; undo can go back to it.")
    d.change_lane(key, spoiled=None)
    if spell.id == d.fight.turn:
        spell = d.change_slot(spell, status="now")
    else:
        if system.running or spell.round > d.fight.round:
            # The caster rolled only because the spell was lost.
            for slot in d.slots_of(key, "due"):
                if system.running or slot.sequence != spell.sequence:
                    d.drop_slot(slot)
            sequence = spoiled.sequence if system.running else lane.sequence
            d.change_lane(key, sequence=sequence, owes="", has_cast=False)
        if spell.moment < d.fight.now:
            spell = sequences.moved(d, spell, d.fight.tick - spell.tick, "as it was kept late")
        spell = d.put_slot(replace(spell, status="due", played=0))
        if system.running and spell.sequence != spoiled.sequence.number:
            sequences.start_afresh(d, key)
    d.say(f"{lane.name} keeps {spell.label}, {queries.count_of(d.fight, spell)}", "heal")
