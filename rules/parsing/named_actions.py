"""A creature's named actions, as `arm` and a file's `[[action]]` tables give them."""

from collections.abc import Collection, Mapping
from typing import Any, get_args

import msgspec
from msgspec import structs

from rules import limits
from rules.model.creature import NATURAL, TEXT_BREAK, NamedAction, StatBlock, When
from rules.model.figures import Refill
from rules.model.frozen import replace
from rules.parsing import (
    figures,
    modifier_phrases,
    plurals,
    save_phrases,
    spans,
    target_limits,
    text,
    values,
    wielding,
)
from rules.parsing.values import Reader
from rules.refusal import Refusal
from rules.tables import weapons


def _modifiers(typed: str) -> list[int]:
    return [text.whole(word, "Each", -99, 99) for word in typed.split()]


def chances(typed: str) -> tuple[int, int, int]:
    """`50 +5 -2`: per cent, and what each level above and below the other caster's adds."""
    if len(words := typed.split()) != 3:
        raise Refusal(f"{text.brief(typed)} is not three figures, such as 50 +5 -2.")
    usual, above, below = (text.whole(word, "Each", -100, 100) for word in words)
    return usual, above, below


READERS: Mapping[str, Reader[Any]] = {
    "when": values.one_of(*get_args(When)),
    "does": values.checked_by(figures.items),
    "level": values.optional(values.number(0, 20)),
    "speed": values.optional(values.number(0, limits.FIGURE)),
    "weight": values.optional(values.pounds),
    "attacks": values.rate,
    "uses": values.optional(values.number(0, limits.POINTS)),
    "refills": values.optional(values.one_of(*get_args(Refill))),
    "recharge": values.recharge,
    "legendary": values.number(0, 99),
    "on": values.one_of("", "self", "one"),
    "only": values.checked_by(figures.items),
    "never": values.checked_by(figures.items),
    "affects": values.checked_by(target_limits.read),
    "most_hp": values.optional(values.number(0, limits.POINTS)),
    "attack": values.optional(text.yes_or_no),
    "hit": values.optional(values.number(-99, 99)),
    "plus": values.number(-99, 99),
    "save": values.checked_by(save_phrases.read),
    "few": values.checked_by(_modifiers),
    "damage": values.blows,
    "heal": values.amount,
    "temp_hp": values.amount,
    "effect": values.checked_by(text.name),
    "lasts": values.checked_by(spans.read_lasting),
    "gives": values.checked_by(modifier_phrases.read),
    "gives_enemies": values.checked_by(modifier_phrases.read),
    "repeats": text.yes_or_no,
    "concentration": text.yes_or_no,
    "again": text.yes_or_no,
    "recurs": values.one_of("", "start", "end"),
    "stops": text.yes_or_no,
    "ends": values.checked_by(figures.items),
    "chance": values.checked_by(chances),
    "drains": values.number(0, 99),
    "strikes": text.yes_or_no,
    "turns": text.yes_or_no,
    "left": values.free_text,
    "assumed": text.yes_or_no,
}


def with_figures(action: NamedAction, typed: Mapping[str, str]) -> NamedAction:
    action = structs.replace(action, **values.read_each(typed, READERS))  # noqa: TID251 (any)
    if (action.heal or action.temp_hp) and not action.needs_no_roll:
        raise Refusal("What is rolled to hit cannot heal.", "Put that in left, or give attack=no.")
    return action


def named(name: str, known: StatBlock | None = None) -> NamedAction:
    """The action of this name, with any plus that is written in the name."""
    name, plus = wielding.read_weapon(name)
    action = (known.action(name) if known else None) or NamedAction(name)
    return action if plus is None else replace(action, plus=plus)


def find(stats: StatBlock, said: str) -> NamedAction | None:
    """Its action of that name, give or take a plural."""
    return stats.action(said) or stats.action(plurals.singular(said))


def meant_by(stats: StatBlock, said: str, may_be_cut_short: bool = False) -> NamedAction | None:
    """The one that a DM means: by its name, or by a word or a verb of it, as in `breathes`."""
    said = said.casefold()
    forms = {said, said.removesuffix("s"), said.removesuffix("es"), said.removesuffix("e")}

    def fits(name: str) -> bool:
        is_begun = may_be_cut_short and f" {said}" in f" {name}"
        return is_begun or not (forms.isdisjoint(name.split()) or weapons.find(name))

    found = [each for each in stats.actions if each.name != NATURAL and fits(each.name.casefold())]
    found = [each for each in found if each.when == "action"] or found
    return find(stats, said) or (found[0] if len(found) == 1 else None)


def standing_for(stats: StatBlock, spell: str) -> list[NamedAction]:
    """Its actions that are a way to cast this spell. One of the spell's own name is first."""
    spell = spell.casefold()
    found = (each for each in stats.actions if spell in figures.items(each.does.casefold()))
    return sorted(found, key=lambda each: each.name.casefold() != spell)


def in_text(stats: StatBlock, said: str) -> NamedAction | None:
    """A trait of which it has only the words. They are all left to the DM."""
    for entry in stats.text.split(TEXT_BREAK):
        title, _, words = entry.partition(". ")
        if words and title.partition(" (")[0].casefold() == said.casefold():
            return NamedAction(said.casefold(), when="always", left=words.removesuffix("."))
    return None


def as_typed(action: NamedAction) -> dict[str, str]:
    """Its name, and each figure that is not the default."""
    parts = {key: getattr(action, key) for key in msgspec.to_builtins(action)}
    return {key: values.as_text(figure) for key, figure in parts.items()}


def read(tables: Collection[Mapping[str, str]]) -> tuple[NamedAction, ...]:
    if len(tables) >= limits.ACTIONS:
        raise Refusal(f"it has {len(tables):,} actions; the limit is {limits.ACTIONS - 1}.")
    actions = []
    for table in tables:
        parts = dict(table)
        name = text.name(parts.pop("name", ""), "action's name")
        try:
            actions.append(with_figures(named(name), parts))
        except Refusal as refusal:
            raise refusal.about(f"action {name}") from None
    return tuple(actions)
