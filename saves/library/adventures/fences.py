"""The `encounter` and `statblock` fences of Obsidian's plug-ins, which hold YAML."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from rules import limits
from rules.parsing import save_phrases, text
from rules.refusal import Refusal
from saves.library.importers import json_creatures
from saves.library.importers.json_values import as_list, first, get, word
from saves.library.statblocks import amounts
from saves.library.statblocks.creature import Creature


def read(kind: str, content: str) -> list[Creature]:
    """A creature that has no figures of its own is short. The AC of any other ascends."""
    table = _parsed(content)
    if kind == "encounter":
        return list(_listed(as_list(get(table, "creatures"))))
    if not first(table, "ac", "hp"):
        name = word(first(table, "monster", "creature", "name"))
        return [Creature(text.name(name), is_short=True)]
    scores = dict(zip(save_phrases.ABILITIES, as_list(get(table, "stats")), strict=False))
    saves = (
        pair
        for each in as_list(get(table, "saves"))
        if isinstance(each, dict)
        for pair in each.items()
    )
    block = {**table, "abilities": scores, "saves": [], "saving_throws": dict(saves)}
    block["ac"] = word(get(table, "ac")).partition(" ")[0]
    return [json_creatures.read(block)]


def _parsed(content: str) -> Any:
    """With every value as text. An alias could make a small fence hold an endless one."""
    try:
        if len(content) > limits.BLOCK or any(
            isinstance(each, yaml.AliasToken) for each in yaml.scan(content)
        ):
            raise Refusal("it is too long, or has an alias.")
        return yaml.load(content, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        raise Refusal("it is not valid YAML.") from None


def _listed(items: list[Any]) -> Iterator[Creature]:
    """`Goblin`, `3: Goblin` or `1d4: Goblin, 7, 15`, where those figures are its HP and its AC."""
    for item in items:
        how_many = ""
        if isinstance(item, dict) and len(item) == 1 and re.fullmatch(amounts.HOW_MANY, str(*item)):
            ((how_many, item),) = item.items()
        if isinstance(item, dict):
            item = [word(first(item, *keys)) for keys in (("creature", "name"), ("hp",), ("ac",))]
        parts = item if isinstance(item, list) else word(item).split(",")
        name, hp, ac, *others = [
            *(word(as_list(part)[0] if part else "") for part in parts),
            "",
            "",
        ]
        creature = Creature(text.name(name.strip("[]")), amounts.as_dice(how_many), is_short=True)
        creature.give("hp", hp, hp)
        creature.give("ac", ac, ac)
        creature.unread += filter(None, others)
        yield creature
