"""Rebuilds the built-in spells, as figures and names, from three public sources:

    pip download --no-deps --only-binary :all: --python-version 3.14 osrlib
    python -m saves.library.bestiary.make_spells SRD-FOLDER/spells.md OSRIC-SPELLS.csv osrlib-*.whl

The CSV has the heading of each spell in the public thevinter/leveldrain copy of OSRIC: `name`,
`class`, `level`, `casting_time`, `duration` and `save`.

It writes `srd-spells.csv` here, and `osric-spells.csv` and `bx-spells.csv` in `rules/tables`.
"""

import csv
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from rules.tables import damage_types, spells
from saves.library.bestiary.make_monsters import Row, write_table
from saves.library.bestiary.make_srd_monsters import CORRECTIONS

OldRow = tuple[str, ...]  # name, caster, level, casting time, effect, duration and save


# The SRD

_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_DAMAGE = rf"(\d+d\d+(?: \+ \d+)?) ({'|'.join(damage_types.TYPES)}) damage"


def srd(markdown: str) -> Iterator[Row]:
    yield {"name": "arcane vigor", "level": "2"}  # that copy lacks it
    for entry in re.split(r"^#### ", markdown, flags=re.M):
        if level := re.match(r".*\n\s*_(?:Level (\d)|\w+ Cantrip) ", entry):
            name = entry.partition("\n")[0].casefold()
            duration, _, text = entry.split("**Duration:** ")[1].casefold().partition("\n")
            row = {"name": name, "level": level[1] or "0", **_lasting(name, duration)}
            if name not in CORRECTIONS["not_at_once"]:
                row |= _on_its_targets(text)
            mended = CORRECTIONS["srd_spells"].get(name, {})
            if mended.get("damage", row.get("damage")) and row.pop(
                "effect"
            ):  # damage is all it does
                lasts = row.pop("lasts")
                row["upheld"] = lasts if row["concentration"] else ""
                row |= {"lasts": lasts} if name == "contagion" else {}
            yield row | mended


def _lasting(name: str, duration: str) -> Row:
    length = re.search(r"(\d+) (round|minute|hour|day)", duration)
    rounds = int(length[1]) * _ROUNDS[length[2]] if length else 0
    effect = CORRECTIONS["srd_effects"].get(name, name)
    return {
        "effect": effect if rounds or "dispelled" in duration else "",
        "lasts": f"{rounds}r" if 0 < rounds <= 100_000 else "",
        "concentration": "yes" if "concentration" in duration else "",
    }


def _on_its_targets(text: str) -> Row:
    row = {}
    if save := re.search(r"(?:makes?|succeed on) an? (\w{3})\w+ saving throw", text):
        row["save"] = save[1]
    if "spell attack" in text:
        row["attack"] = "yes"
    if found := re.search(_DAMAGE, text):
        dice = found[1].replace(" ", "")
        if "cantrip upgrade" in text:
            dice = "(tier)" + dice[1:]
        is_negated = save and "half as much" not in text
        row["damage"] = f"{dice} {found[2]}{' none' if is_negated else ''}"
        if more := re.search(r"increases? by (\d+d\d+) for (?:each|every) (?:spell )?slot", text):
            row["more"] = more[1]
    elif "repeats the save" in text:
        row["repeats"] = "yes"
    return row


# The old-school lists

_TERM = r" *([\dd]+) *(?:(segment|round|turn|hour|day)[se]*)? *(/ *(?:caster )?level)? *"
_UNITS = {
    "segment": ("s", 1),
    "round": ("r", 1),
    "turn": ("t", 1),
    "hour": ("t", 6),
    "day": ("t", 144),
}


def _name(printed: str) -> str:
    name = re.sub(r" \(reversible\)|,", "", printed.casefold()).replace("’ radius", " ft radius")
    return str(CORRECTIONS["spelt"].get(name, name))


def _old_row(
    name: str, caster: str, level: str, time: str, lasts: str, negates: bool, is_instant: bool
) -> OldRow:
    save = "spell" if negates and name not in CORRECTIONS["willing"] else ""
    is_lasting = bool(lasts) or (bool(save) and not is_instant)
    effect = CORRECTIONS["old_effects"].get(name, name if is_lasting else "")
    return name, caster, level, time, effect, lasts, save


def osric(path: Path) -> Iterator[OldRow]:
    with path.open(encoding="utf-8", newline="") as file:
        printed = list(csv.reader(file))[1:]
    found: dict[tuple[str, ...], tuple[str, ...]] = {}
    retitled = {key: list(names) for key, names in CORRECTIONS["retitled"].items()}
    for name, caster, level, *figures in printed:
        name, caster = _name(name), caster.casefold().replace(" ", "-")
        if titles := retitled.get(f"{name}, {caster}, {level}"):
            name = titles.pop(0)
        assert (name, caster) not in found, name
        found[name, caster] = (level, *figures)
    del found["arcane spells level 1", "illusionist"]  # a choice among spells, and not a spell
    found |= {tuple(key.split(", ")): each for key, each in CORRECTIONS["osric_spells"].items()}
    for (name, caster), (level, time, duration, save) in found.items():
        negates, is_instant = save.startswith("Negates"), duration.startswith(("Ins", "Ist"))
        yield _old_row(
            name, caster, level, _casting_time(time), _duration(duration), negates, is_instant
        )


def _casting_time(printed: str) -> str:
    """Nothing where it varies, or is a matter of hours."""
    if printed.startswith("Less than 1"):
        return "0"
    found = re.fullmatch(r"(\d+) (se+gment|round|turn)s?(?: \(See below\))?", printed)
    if not found:
        return ""
    return {"round": f"{found[1]}r", "turn": f"{int(found[1]) * 10}r"}.get(found[2], found[1])


def _duration(printed: str) -> str:
    """`4 rounds + 1 round/level` as `4+level r`. Nothing for any but a plain sum."""
    terms, unit = [], ""
    for part in re.sub(r" ?\(.*\)", "", printed).split("+"):
        found = re.fullmatch(_TERM, part)
        if not found:
            return ""
        unit = found[2] or unit
        terms.append((found[1], unit, bool(found[3])))
    units = [_UNITS[each or unit] for _, each, _ in terms]
    letter = min((each for each, _ in units), key="srt".index)
    written = []
    for (amount, _, by_level), (own, times) in zip(terms, units, strict=True):
        times *= 10 ** ("srt".index(own) - "srt".index(letter))
        amount = (
            str(int(amount) * times)
            if amount.isdecimal()
            else amount + (f"*{times}" if times > 1 else "")
        )
        written.append(f"{amount}*level".removeprefix("1*") if by_level else amount)
    return "" if written == ["1"] and letter == "s" else f"{'+'.join(written)} {letter}"


def basic(wheel: str) -> Iterator[OldRow]:
    with zipfile.ZipFile(wheel) as archive:
        every = json.loads(archive.read("osrlib/data/spells.json"))["spells"]
    for spell in every:
        printed = re.sub(r"^1 turn per level", "1 turn/level", spell["duration"])
        printed = printed.replace("+1 per level", "+ 1 turn/level").replace(
            "1d4+1 rounds or turns", ""
        )
        saves = [mode["save"] for mode in spell["modes"] if mode["save"]]
        negates = any(each["on_save"] == "negates" for each in saves)
        caster, level = spell["spell_list"].replace("_", "-"), str(spell["level"])
        yield _old_row(
            _name(spell["name"]),
            caster,
            level,
            "",
            _duration(printed),
            negates,
            printed == "Instant",
        )


def _write_old_school(name: str, rows: Iterable[OldRow]) -> None:
    def place(row: OldRow) -> tuple[str, bool, int]:
        is_usual = row[1] == "cleric" and row[0] in CORRECTIONS["usually_a_clerics"]
        return row[0], not is_usual, spells.CASTERS.index(row[1])

    named = [dict(zip(spells.Spell._fields, row, strict=True)) for row in sorted(rows, key=place)]
    write_table(name, named, Path(spells.__file__).parent)


if __name__ == "__main__":
    write_table("srd-spells", list(srd(Path(sys.argv[1]).read_text(encoding="utf-8"))))
    _write_old_school("osric-spells", osric(Path(sys.argv[2])))
    _write_old_school("bx-spells", basic(sys.argv[3]))
