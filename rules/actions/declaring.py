"""What each combatant means to do."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules import limits, queries
from rules.actions import Handles
from rules.actions.roster import named
from rules.draft import Draft
from rules.engine import casting, clock, declarations, effects, roster, sequences
from rules.model import Act, Combatant
from rules.odds import NextRoll
from rules.parsing import fields, text
from rules.refusal import Refusal
from rules.systems.protocol import label_of
from rules.tables import spells, weapons
from rules.wording import listed


class TypedAct(NamedTuple):
    """One action as it was typed."""

    name: str
    fields: Mapping[str, str] = {}
    spell: bool = False


def _casting_time(value: str, field: str) -> dict[str, Any]:
    word = value.casefold().replace(" ", "")
    number = text.fraction(word.rstrip("abcdefghijklmnopqrstuvwxyz"))
    unit = word.lstrip("0123456789./")
    if number is not None and number <= limits.FIGURE:
        if number and unit in ("r", "round", "rounds", "t", "turn", "turns"):
            return {"rounds": float(number * (10 if unit[0] == "t" else 1)), "speed": None}
        if number.denominator == 1 and unit in ("", "s", "segment", "segments"):
            return {"rounds": None, "speed": int(number)}
    raise Refusal(f"{field} is segments (3) or rounds (2r, 2.5r), not {text.brief(value)}.")


WEAPON_FIELDS = {key: fields.READERS[key] for key in ("speed", "weight", "plus")}
SPELL_FIELDS = {
    "time": _casting_time,
    "level": fields.number(0, 20),
    "plus": fields.READERS["plus"],
}


def _spell(wish: TypedAct) -> Act:
    values = fields.read(wish.fields, SPELL_FIELDS)
    name = text.name(wish.name, "spell")
    known = spells.find(name)
    return replace(known.act if known else Act("spell", name), **values.pop("time", {}), **values)


def act_of(who: Combatant, wish: TypedAct) -> tuple[Combatant, Act]:
    """The action, and the combatant with any new weapon in hand."""
    if wish.spell:
        return who, _spell(wish)
    values = fields.read(wish.fields, WEAPON_FIELDS)
    word, _, rest = text.name(wish.name, "action").partition(" ")
    if word.casefold() == "move" and not rest:
        return who, Act("move", "move", **values)
    if word.casefold() in ("move", "other"):
        label = wish.name if word.casefold() == "move" else rest or "other action"
        return who, Act("other", label, **values)
    if spells.find(wish.name) and not values:
        raise Refusal(f"{wish.name} is a spell: type cast {who.handle} {wish.name}.")
    who = fields.applied(who, {"weapon": weapons.named(wish.name), **values}, None)
    return who, weapons.in_hand(who)


class Declare(Struct, frozen=True):
    who: Handles
    wishes: tuple[TypedAct, ...]

    def apply(self, d: Draft) -> None:
        for key in (keys := d.lanes_of(self.who)):
            lane = d.lane(key)
            for handle in lane.members:
                who, acts = d.who(handle), []
                for wish in self.wishes:
                    who, act = act_of(who, wish)
                    acts.append(act)
                declarations.vet(d, who, tuple(acts))
                d.put(who)
            verb = "casts" if acts[0].kind == "spell" else "declares"
            d.say(f"{lane.name} {verb} {label_of(tuple(acts))}")
            stands = len(acts) == 1 and acts[0].kind in ("weapon", "natural")
            declarations.declare(d, key, () if stands else tuple(acts))
        if len(keys) == 1 and d.lane(key).owes == "initiative" and not d.system.unready(who):
            if span := NextRoll(d.fight, key).span(queries.leader(d.fight, lane), tuple(acts)):
                d.say(f"Can land on {queries.span_of(d.fight, d.fight.now[0], *span)}", "roll")


class Offhand(Struct, frozen=True):
    who: Handles
    weapon: str

    def apply(self, d: Draft) -> None:
        weapon = weapons.named(self.weapon)[0]
        idle = "" if d.system.uses_offhand else f" (no extra slot under {d.system.name})"
        told = f"{weapon} in the off hand{idle}" if weapon else "the off hand is empty"
        d.say(f"{named(d, self.who)}: {told}")
        for handle in self.who:
            roster.update(d, replace(d.who(handle), offhand=weapon))


class Delay(Struct, frozen=True):
    who: Handles
    counts: int

    def apply(self, d: Draft) -> None:
        moves_on = False
        for key in d.lanes_of(self.who):
            if declarations.has_turn(d, key):
                clock.give_back(d)
                moves_on = True
            self._delay(d, key)
        if moves_on:
            clock.advance(d)

    def _delay(self, d: Draft, key: str) -> None:
        lane = d.lane(key)
        sequence, due = lane.sequence, d.slots_of(key, "due")
        d.say(f"{lane.name} delays by {self.counts}")
        if lane.active and not sequence.scored and (lane.owes or d.system.running):
            d.change_sequence(key, delay=sequence.delay + self.counts)
        elif not lane.active or not due:
            raise Refusal(f"{lane.name} has no action to come that could be delayed.")
        elif not sequence.scored or not d.system.needs_die(sequence.scored):
            raise Refusal(f"{lane.name}'s {due[0].label} has a set time; cast it with a new time=.")
        elif d.system.running and sequence.begun:
            moved = sequences.put_off(d, key, self.counts, "delay")
            d.say(f"{lane.name}: now {listed(str(slot.tick) for slot in moved)}", "roll")
        else:
            d.change_sequence(key, later=sequence.later + self.counts, promised=due[0].index + 1)
            sequences.schedule(d, key)


class Interrupt(Struct, frozen=True):
    who: Handles

    def apply(self, d: Draft) -> None:
        for handle in self.who:
            lane = d.lane(d.who(handle).lane)
            spell = casting.spell_of(d, lane.key, "due", "held")
            if spell := spell or casting.spell_of(d, lane.key, "now"):
                casting.spoil(d, spell, "is interrupted")
            elif casting.has_declared_spell(d, lane.key):
                d.say(f"{lane.name}'s {label_of(lane.declared)} is interrupted", "alert")
                d.change_lane(lane.key, declared=(), hurt=False)
            elif not effects.break_concentration(d, handle):
                raise Refusal(f"{d.who(handle).name} is neither casting nor concentrating.")


class Keep(Struct, frozen=True):
    who: Handles

    def apply(self, d: Draft) -> None:
        for handle in self.who:
            who = d.who(handle)
            lane = d.lane(who.lane)
            if who.check:
                d.change(handle, check=0)
                d.say(f"{who.name} keeps concentration", "heal")
            elif lane.spoiled:
                casting.keep(d, lane.key)
            elif lane.hurt:
                d.change_lane(lane.key, hurt=False)
                d.say(f"{lane.name} keeps {label_of(lane.declared)}", "heal")
            else:
                raise Refusal(f"{who.name} has no spoiled spell to keep.")
