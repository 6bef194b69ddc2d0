"""Pasted text as specs, with all that the DM must be told of how it was read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules import limits
from rules.model.creature import TEXT_BREAK
from rules.model.encounter import CombatantSpec
from rules.model.frozen import replace
from rules.parsing import fields, named_actions
from rules.refusal import Refusal
from rules.systems.system import System
from rules.wording import listed
from saves.library import library
from saves.library.statblocks import cleaning, labels, modern, old_school, splitting
from saves.library.statblocks.cleaning import Line
from saves.library.statblocks.creature import Creature

_OPENING = 2 * limits.LINE  # characters within which a block must come to its AC


class Reading(NamedTuple):
    specs: tuple[CombatantSpec, ...]
    remarks: tuple[str, ...]


def resembles(typed: str) -> bool:
    if not re.search(r"(?i)a\.?c|armou?r", typed[:_OPENING]):  # most lines end here, and quickly
        return False
    opening = labels.BREAK.join(line.text for line in cleaning.lines_of(typed[:_OPENING]))
    if not labels.ARMOUR.search(opening.replace(labels.BREAK, " ")):
        return False
    kinds = {label.kind for label in labels.every(opening)}
    return len(kinds) > 1 or bool(re.search(r"[:(] ?A?AC\b", opening, re.I))


def read(pasted: str, system: System) -> Reading:
    """Every block, or a refusal."""
    specs: list[CombatantSpec] = []
    remarks: list[str] = []
    for block in blocks_in(pasted):
        reading = read_block(block, system)
        specs += reading.specs
        remarks += reading.remarks
    return Reading(tuple(specs), tuple(remarks))


def blocks_in(pasted: str) -> list[list[Line]]:
    return splitting.blocks_of(cleaning.lines_of(pasted))


def read_block(block: list[Line], system: System) -> Reading:
    if sum(len(line.text) for line in block) > limits.BLOCK:
        raise Refusal(f"A stat block may hold {limits.BLOCK:,} characters.", "Leave out the rest.")
    dialect = modern if modern.is_modern(block) else old_school
    creature = dialect.read(block, system)
    told = told_of(creature)
    spec = as_spec(creature, "; ".join(["A stat block", *told]))
    remarks = (f"{creature.name}: {'; '.join(told)}",) if told else ()
    return Reading(
        tuple(_specs(creature, replace(spec, fields=library.armed(spec.fields)))), remarks
    )


def told_of(creature: Creature) -> list[str]:
    unread = listed(dict.fromkeys(each[:60] for each in creature.unread))
    return [*dict.fromkeys(creature.remarks), *([f"not read: {unread}"] if unread else [])]


def as_spec(creature: Creature, source: str) -> CombatantSpec:
    own_text = TEXT_BREAK.join(filter(None, creature.entries))[: limits.BLOCK]
    figures = creature.fields | {"source": source[: limits.NOTE], "text": own_text}
    figures = {key: value for key, value in figures.items() if value}
    try:
        fields.read(figures)
        actions = named_actions.read(creature.actions)
    except Refusal as refusal:
        raise refusal.about(creature.name) from None
    return CombatantSpec(creature.name, creature.count, figures, actions=actions)


def _specs(creature: Creature, spec: CombatantSpec) -> Iterator[CombatantSpec]:
    """One for all of them, unless each has its own XP."""
    if not creature.xp_each:
        yield spec
    hit_points = spec.fields.get("hp", "").split(", ")
    for place, xp in enumerate(creature.xp_each):
        own = {"xp": xp, "hp": hit_points[place % len(hit_points)]}
        yield replace(spec, name=f"{spec.name} {place + 1}", count=1, fields={**spec.fields, **own})
