"""The SRD's monsters as rows of figures and names, by the reader that takes a pasted block."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec
import tomli

from rules import systems
from rules.model.creature import TEXT_BREAK
from rules.tables import conditions, damage_types
from saves.library.statblocks import modern, splitting
from saves.library.statblocks.cleaning import lines_of
from saves.library.statblocks.creature import Creature

CORRECTIONS = tomli.loads(Path(__file__).with_name("corrections.toml").read_text(encoding="utf-8"))
_ROLES = r" (?:Warrior|Skirmisher|Trooper|Sentinel|Fungus|of Baphomet)$|^Animated (?=Flying|Rug)"
_SPELL_LIST = r"(?:At Will|\d/Day(?: Each)?): (.*?)(?= \d/Day| At Will|$)"


def monsters(folder: Path) -> Iterator[dict[str, str]]:
    for file in ("monsters-A-Z.md", "animals.md"):
        for block in splitting.blocks_of(lines_of((folder / file).read_text(encoding="utf-8"))):
            creature = modern.read(block, systems.named("5e"))
            printed = " ".join(line.text for line in block)
            hit_dice = re.search(r"HP \d+ \(([^)]*)\)", printed)
            assert hit_dice, creature.name
            plain = re.sub(_ROLES, "", creature.name)
            also = "" if plain == creature.name else plain
            names = [
                *_names(creature.entries),
                *(f"Left to you: {each}" for each in _left(creature)),
            ]
            yield {
                "name": creature.name,
                "also": CORRECTIONS["srd_also_called"].get(creature.name, also),
                **creature.fields,
                "hp": hit_dice[1].replace(" ", ""),
                "action": in_one_cell(list(map(_without_prose, creature.actions))),
                "text": TEXT_BREAK.join(names),
                **CORRECTIONS["srd_monsters"].get(creature.name, {}),
            }


def in_one_cell(actions: list[dict[str, str]]) -> str:
    return msgspec.json.encode(actions).decode() if actions else ""


def _left(creature: Creature) -> list[str]:
    """A resistance with a proviso, such as the rakshasa's."""
    provisos = (each for each in creature.unread if each.startswith(("immune", "vuln", "resist")))
    return [re.split(r" \(| damage", each)[0].casefold() + ", in some cases" for each in provisos]


def _names(entries: list[str]) -> list[str]:
    """Those of its traits and actions, and those of its spells."""
    titled = (re.match(r"([A-Z][^.:]{1,60}(?:\([^)]*\))?)\. ", entry) for entry in entries)
    titles = [found[1] for found in titled if found and not found[1].startswith(("Senses", "Lang"))]
    lists = (found for entry in entries for found in re.findall(_SPELL_LIST, entry))
    spells = ", ".join(re.sub(r" ?\(.*?\)", "", each) for each in lists)
    return list(filter(None, ("; ".join(titles), spells and f"Spells: {spells}")))


def _without_prose(action: dict[str, str]) -> dict[str, str]:
    """A rider keeps its conditions, its dice and its DC. The DM says when they apply."""
    rider = action.pop("rider", "").casefold()
    if not rider:
        return action
    facts = [
        *re.findall(rf"\b(?:{'|'.join(conditions.NAMES)})(?= (?:and \w+ )?condition)", rider),
        *re.findall(r"escape dc \d+|hit point maximum|cursed", rider),
        *map(" ".join, re.findall(rf"\((\d+d[\d +-]+)\) ({'|'.join(damage_types.TYPES)})", rider)),
    ]
    unsaid = [fact for fact in dict.fromkeys(facts) if fact not in action.get("save", "")]
    if unsaid:
        action["rider"] = f"may add: {', '.join(unsaid).replace('dc', 'DC')}"
    elif "save" not in action:
        action["rider"] = "has a further effect"
    return action
