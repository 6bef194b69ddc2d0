"""Carrying a change over to another version of the same record."""

from typing import Any

from msgspec import structs

from rules.model.creature import Effect
from rules.model.figures import Figure
from rules.model.frozen import Frozen, Record, with_field


def merged(current: Record, base: Record, edited: Record) -> tuple[Record, dict[str, Any]]:
    """`current` with each field that differs from `base` in `edited`.

    With it come those fields, under their saved names.
    """
    changes = {}
    for field in structs.fields(current):
        was, value = getattr(base, field.name), getattr(edited, field.name)
        if was == value:
            continue
        if isinstance(value, Frozen) and not isinstance(value, Figure):  # a figure is one value
            value, inner_changes = merged(getattr(current, field.name), was, value)
            changes.update(inner_changes)
        else:
            changes[field.encode_name] = value
        current = with_field(current, field.name, value)
    return current, changes


def merged_effects(
    current: tuple[Effect, ...], base: tuple[Effect, ...], edited: tuple[Effect, ...]
) -> tuple[Effect, ...]:
    """Those that the edit left alone are as `current` has them."""
    touched = {effect.name for effect in set(base) ^ set(edited)}
    untouched = [effect for effect in current if effect.name not in touched]
    return *untouched, *(effect for effect in edited if effect.name in touched)
