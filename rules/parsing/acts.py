"""An action as it is typed after `use` or `cast`, read into an act."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules import limits
from rules.model.creature import Combatant
from rules.model.frozen import replace
from rules.model.timeline import Act
from rules.parsing import arms, fields, text, values
from rules.parsing.arms import read_weapon
from rules.parsing.values import Reader
from rules.refusal import Refusal
from rules.tables import spells, weapons

_SEGMENT_UNITS = ("", "s", "segment", "segments")
_ROUNDS_IN = {"r": 1, "round": 1, "rounds": 1, "t": 10, "turn": 10, "turns": 10}


class TypedAct(NamedTuple):
    name: str
    fields: Mapping[str, str] = {}  # from WEAPON_FIELDS, or for a spell SPELL_FIELDS
    is_spell: bool = False


class CastingTime(NamedTuple):
    """A spell's casting time, in either segments or rounds."""

    segments: int | None = None
    rounds: float | None = None


def _casting_time(value: str, field: str) -> CastingTime:
    word = value.casefold().replace(" ", "")
    unit = word.lstrip("0123456789./")
    number = text.fraction(word.removesuffix(unit))
    if number is not None and number <= limits.FIGURE:
        if number and unit in _ROUNDS_IN:
            return CastingTime(rounds=float(number * _ROUNDS_IN[unit]))
        if number.denominator == 1 and unit in _SEGMENT_UNITS:
            return CastingTime(segments=int(number))
    raise Refusal(f"{field} is segments (3) or rounds (2r, 2.5r), not {text.brief(value)}.")


WEAPON_FIELDS = {key: fields.READERS[key] for key in ("speed", "weight", "plus")}
SPELL_FIELDS: dict[str, Reader[Any]] = {
    "time": _casting_time,
    "level": values.number(0, 20),
    "plus": fields.READERS["plus"],
}


def read_act(who: Combatant, typed: TypedAct) -> tuple[Combatant, Act]:
    """The combatant with any new weapon in hand, and the act."""
    if typed.is_spell:
        return who, _spell(typed)
    figures = fields.read(typed.fields, WEAPON_FIELDS)
    first, _, rest = text.name(typed.name, "action").partition(" ")
    other = Act(
        "other", typed.name, figures.get("speed"), figures.get("weight"), figures.get("plus", 0)
    )
    if first.casefold() == "move":
        return who, other if rest else replace(other, kind="move", name="move")
    if first.casefold() == "other":
        return who, replace(other, name=rest or "other action")
    own = who.stats.action(typed.name)
    if own and own.needs_no_roll:  # a breath is for one slot, and is not kept in hand
        return who, replace(other, name=own.name, speed=figures.get("speed", own.speed))
    if spells.find(typed.name) and not (figures or own):
        raise Refusal(f"{typed.name} is a spell: type cast {who.handle} {typed.name}.")
    who = fields.applied(arms.draw(who, read_weapon(typed.name)), figures)
    return who, weapons.in_hand(who)


def _spell(typed: TypedAct) -> Act:
    figures = fields.read(typed.fields, SPELL_FIELDS)
    name = text.name(typed.name, "spell")
    known = spells.find(name)
    act = known.act if known else Act("spell", name)
    if time := figures.get("time"):
        act = replace(act, speed=time.segments, rounds=time.rounds)
    return replace(act, level=figures.get("level", act.level), plus=figures.get("plus", 0))
