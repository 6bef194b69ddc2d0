"""Pasted text as specs, with all that the DM must be told of how it was read."""

import re
from collections.abc import Iterator
from textwrap import shorten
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
from saves.library.records import PASTED, AtHand, nothing_at_hand
from saves.library.statblocks import cleaning, labels, modern, old_school, splitting
from saves.library.statblocks.cleaning import Line
from saves.library.statblocks.creature import Creature

_MOST_UNREAD = 600  # characters
_OF_A_SHEET = re.compile(
    r"\b(class|race|species|background|player|character name)(?: name| (?:&|and) level)?:", re.I
)
_OPENING = 2 * limits.LINE  # characters within which a block must come to its AC


class Reading(NamedTuple):
    specs: tuple[CombatantSpec, ...]
    remarks: tuple[str, ...]


def resembles(typed: str) -> bool:
    opening = labels.BREAK.join(line.text for line in cleaning.lines_of(typed[:_OPENING]))
    if not labels.ARMOUR.search(opening.replace(labels.BREAK, " ")):
        short = labels.SHORT_LINE.search(opening)
        is_part_of_a_name = short and re.search(r"\d ?HD$", short[0], re.I)  # Titan (17 HD)
        return bool(short and not is_part_of_a_name and "=" not in opening)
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
    lines = cleaning.lines_of(pasted)
    _refuse_character_sheet(lines)
    return splitting.blocks_of(lines)


def _refuse_character_sheet(lines: list[Line]) -> None:
    marks = {found[1].casefold() for line in lines for found in _OF_A_SHEET.finditer(line.text)}
    has_sections = sum(line.is_heading for line in lines) > 2
    is_one_creature = sum(bool(labels.ARMOUR.search(line.text)) for line in lines) < 3
    if is_one_creature and len(marks) > (1 if has_sections or marks - {"class", "race"} else 2):
        raise Refusal(
            "That is a character sheet, which Segue does not read.",
            "Type it on one line: pc Brand, dwarf fighter 7, hp 58, ac 2, long sword.",
        )


def read_block(block: list[Line], system: System) -> Reading:
    creature = creature_in(block, system)
    if creature.is_counted and not creature.how_many.isdecimal():
        raise Refusal(
            f"{creature.name} does not say how many.",
            f"Put a number in place of {creature.how_many}.",
        )
    return as_reading(creature, system)


def creature_in(block: list[Line], system: System) -> Creature:
    if sum(len(line.text) for line in block) > limits.BLOCK:
        raise Refusal(f"A stat block may hold {limits.BLOCK:,} characters.", "Leave out the rest.")
    return modern.read(block, system) if modern.is_modern(block) else old_school.read(block, system)


def as_reading(creature: Creature, system: System, at_hand: AtHand = nothing_at_hand) -> Reading:
    """One with no AC takes what it lacks from the monster of its name."""
    known = None
    if creature.is_short:
        known = at_hand(creature.name) or library.monster(creature.name, system)
    unread = creature.unread + ["its AC"] * (creature.is_short and not known)
    unread += ["its hit points"] * (not known and "hp" not in creature.fields)
    remarks = [f"the rest from {known.source}"] if known else []
    told = told_of([*creature.remarks, *remarks], unread)
    spec = as_spec(creature, "; ".join([PASTED, *told]))
    spec = (
        library.completed(spec, system, at_hand)
        if known
        else replace(spec, fields=library.armed(spec.fields))
    )
    return Reading(
        tuple(_specs(creature, spec)), (f"{creature.name}: {'; '.join(told)}",) * bool(told)
    )


def told_of(remarks: list[str], unread: list[str]) -> list[str]:
    """A long description is cut short here, and is whole on the card."""
    each = list(dict.fromkeys(filter(None, unread)))
    if sum(map(len, each)) > _MOST_UNREAD:
        each = [shorten(words, limits.NAME, placeholder="…") for words in each]
    return [*dict.fromkeys(remarks), *([f"not read: {listed(each, most=40)}"] if each else [])]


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
