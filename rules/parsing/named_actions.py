"""A creature's named actions, as `arm` and a file's `[[action]]` tables give them."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec import structs

from rules import limits
from rules.model.creature import NATURAL, NamedAction, StatBlock
from rules.model.frozen import replace
from rules.parsing import plurals, save_phrases, text, values, wielding
from rules.parsing.values import Reader
from rules.refusal import Refusal
from rules.tables import weapons

READERS: Mapping[str, Reader[Any]] = {
    "attacks": values.rate,
    "hit": values.optional(values.number(-99, 99)),
    "damage": values.blows,
    "plus": values.number(-99, 99),
    "speed": values.optional(values.number(0, limits.FIGURE)),
    "weight": values.optional(values.pounds),
    "save": values.checked_by(save_phrases.read),
    "rider": values.free_text,
    "uses": values.optional(values.number(0, limits.POINTS)),
    "refills": values.optional(values.refill),
    "recharge": values.recharge,
    "legendary": values.number(0, 99),
    "assumed": text.yes_or_no,
}


def with_figures(action: NamedAction, typed: Mapping[str, str]) -> NamedAction:
    return structs.replace(action, **values.read_each(typed, READERS))  # noqa: TID251 (any of them)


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
    return find(stats, said) or (found[0] if len(found) == 1 else None)


def as_typed(action: NamedAction) -> dict[str, str]:
    """Its name, and each figure that is not the default."""
    figures = {key: getattr(action, key) for key in msgspec.to_builtins(action)}
    return {key: values.as_text(figure) for key, figure in figures.items()}


def read(tables: Collection[Mapping[str, str]]) -> tuple[NamedAction, ...]:
    if len(tables) >= limits.ACTIONS:
        raise Refusal(f"it has {len(tables):,} actions; the limit is {limits.ACTIONS - 1}.")
    actions = []
    for table in tables:
        figures = dict(table)
        name = text.name(figures.pop("name", ""), "action's name")
        try:
            actions.append(with_figures(named(name), figures))
        except Refusal as refusal:
            raise refusal.about(f"action {name}") from None
    return tuple(actions)
