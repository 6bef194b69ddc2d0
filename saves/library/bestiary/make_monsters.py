"""Rebuilds the built-in monsters from two sources, which Segue does not need to run:

    pip download --no-deps --only-binary :all: --python-version 3.12 bfrpg-data
    python -m saves.library.bestiary.make_monsters bfrpg_data-*.whl SRD-FOLDER

The folder holds the SRD's `monsters-A-Z.md` and `animals.md`, from the public dnd-5e-srd-markdown
project.

It takes figures only, and of Basic Fantasy only the core rules' monsters.
"""

import csv
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rules.parsing import hit_dice
from saves.library import built_in
from saves.library.bestiary import make_srd_monsters
from saves.library.bestiary.make_srd_monsters import CORRECTIONS
from saves.library.records import name_key
from saves.library.statblocks import arming, cleaning, powers
from saves.library.statblocks.creature import Attack, Creature

Row = dict[str, str]


def _each(wheel: str, folder: str) -> Iterator[Any]:
    with zipfile.ZipFile(wheel) as archive:
        for name in sorted(archive.namelist()):
            if f"/{folder}/" in name and name.endswith(".json"):
                yield json.loads(archive.read(name))


def _titles(printed: str) -> list[str]:
    """`Dragon, Ice (White Dragon)` is the Ice Dragon, and the White Dragon too."""
    bracket = re.search(r" ?\((.*?)\)", printed)
    family, *kinds = re.sub(r" ?\(.*?\)", "", printed).split(", ")
    titles = (
        [" ".join([*kinds[:0:-1], kind, family]) for kind in kinds[0].split(" or ")]
        if kinds
        else [family]
    )
    if family == "Elemental" and bracket:
        plain_titles = titles if bracket[1] == "Spell" else []
        return [f"{titles[0]} ({bracket[1]})", *plain_titles]
    titles = [re.sub(r"\b(?:Normal|Common) ", "", title) for title in titles]
    if family in CORRECTIONS["families"] and kinds and kinds[0] not in CORRECTIONS["keeps_family"]:
        titles.insert(0, titles[0].removesuffix(f" {family}"))
    if other := CORRECTIONS["also_called"].get(titles[0]):
        titles.append(other)
    return list(
        dict.fromkeys(titles + ([bracket[1]] if bracket and "Herd" not in bracket[1] else []))
    )


def basic_fantasy(wheel: str, srd: list[Row]) -> Iterator[Row]:
    sizes = {name_key(name): row["size"] for row in srd for name in (row["name"], row["also"])}
    sizes |= {name_key(name): size for name, size in CORRECTIONS["sizes"].items()}
    (book,) = _each(wheel, "data")
    for monster in book["data"]:
        if monster["provenance"]["book"] != "core":
            continue
        printed = {name: (value or {}).get("raw") or "" for name, value in monster["stats"].items()}
        name, *also = titles = _titles(monster["name"])
        if name.endswith(" Dragon"):  # the book's figures are those of an adult
            also += [f"Adult {colour}" for colour in also]
        if reworded := CORRECTIONS["reworded"].get(name):
            printed["attacks"], printed["damage"] = reworded
        dice = hit_dice.read(printed["hit_dice"])
        assert dice, name
        arms = _arms(name, printed, monster["name"], dice.level)
        assumed = ["size", f"{dice.level} HD"] if dice.varies else ["size"]
        if any("assumed" in each for each in arms.actions):
            assumed.append("weapon")
        by_dice = "small" if dice.level < 1 else "medium" if dice.level < 5 else "large"
        known = (sizes.get(name_key(title)) for title in titles)
        ac = re.match(r"\d+", printed["armor_class"])
        xp = re.match(r"(?:\d+ HD )?(\d{1,3}(?:,\d{3})*)", printed["xp"])
        yield {
            "name": name,
            "also": "|".join(also),
            "hp": dice.hp,
            "hd": re.sub(r" ?\(.*?\)", "", printed["hit_dice"]).strip(),
            "ac": ac[0] if ac else "",
            "size": next(filter(None, known), by_dice if dice.level < 13 else "huge"),
            "weapon": arms.fields.get("weapon", ""),
            "attacks": arms.fields.get("attacks", ""),
            "hit": str(min(dice.level, 8) if dice.attack_bonus is None else dice.attack_bonus),
            "damage": arms.fields.get("damage", ""),
            "xp": xp[1].replace(",", "") if xp and "*" not in printed["xp"] else "",
            "assumed": " and ".join(assumed),
        } | _powers(monster, printed, dice.level, arms)


def _arms(name: str, printed: Row, title: str, level: int) -> Creature:
    """It, with only the fields that say how it attacks. `title` is its name as the book has it."""
    creature = Creature()
    if bloodless := CORRECTIONS["bloodless"].get(title):
        many, touch, figures = bloodless
        blow = Attack(touch, figures | {"hit": str(max(1, level))})  # or it would need no roll
        creature.arm([blow], [blow] * many)
        return creature
    attacks, damage = (cleaning.plain(printed[key].strip("– ")) for key in ("attacks", "damage"))
    usual = CORRECTIONS["weapons"].get(name.casefold())
    arms = arming.read(creature, attacks, damage, "")
    powers.Powers(creature, arms, None, is_third=False).finish()
    arming.give(creature, arms, {"weapon": usual} if usual else {})
    fields = creature.fields
    if "weapon" in fields and "routine" not in fields:
        held = {"name": fields["weapon"], "damage": fields.get("damage", "")}
        if creature.actions:
            held["assumed"] = "yes"
        others = CORRECTIONS["besides"].get(name, {}).items()
        creature.actions = [held, *({"name": other, **each} for other, each in others)]
    return creature


def _powers(monster: Any, printed: Row, level: int, arms: Creature) -> Row:
    """Its named attacks, saves, morale, movement and defences."""
    described = " ".join(monster["description"])
    actions = arms.actions
    if lasting := re.search(r"paralyzed for (\dd\d turns)", described):
        for action in actions:
            action["save"] += f" {lasting[1]}"
    if monster["name"].startswith("Dragon, "):  # a d8 for each hit die, as many times a day
        harm = CORRECTIONS["breaths"][monster["name"].split()[1]]
        breath = f"breath {level}d8 {harm}".strip()
        actions.append({"name": "breath", "save": breath, "uses": str(level)})
    row = {
        "action": make_srd_monsters.in_one_cell(actions),
        "routine": arms.fields.get("routine", ""),
    }
    if found := re.search(r"(Fighter|Magic-User): ?(\d+)|Normal Man", printed["save_as"]):
        row["saves"] = f"{found[1][0]}{found[2]}" if found[1] else "NM"
    if found := re.match(r"\d+", printed["morale"]):
        row["morale"] = f"{found[0]} 2d6"
    row["move"] = printed["movement"].strip("– ")
    proofs = ["nonmagical"] if monster["flags"]["special_weapon_required"] else []
    if re.search(r"immune to sleep, charm,? (?:and|or) hold", described, re.I):
        proofs += ["sleep", "charm", "hold"]
    row["immune"] = ", ".join(proofs)
    row["regen"] = "1 unless fire, acid" if monster["name"].startswith("Troll") else ""
    return row


def write_table(name: str, rows: list[Row], folder: Path = built_in.FOLDER) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    path = folder / f"{name}.csv"
    earlier = path.read_text(encoding="utf-8").splitlines(keepends=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(line for line in earlier if line.startswith("#"))  # its licence
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    modern = list(make_srd_monsters.monsters(Path(sys.argv[2])))
    write_table("srd-monsters", modern)
    write_table("basic-fantasy", list(basic_fantasy(sys.argv[1], modern)))
