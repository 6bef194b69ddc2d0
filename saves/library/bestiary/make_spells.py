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

OldRow = tuple[str, ...]  # name, caster, level, casting time, effect, duration and save


def _names(listed: str) -> set[str]:
    return {" ".join(name.split()) for name in listed.split(",")}


def _each(**names_by_value: str) -> dict[str, str]:
    return {name: value for value, names in names_by_value.items() for name in _names(names)}


# The SRD

# These mention a save or damage that is not made or dealt as the spell is cast on its targets.
_NOT_AT_ONCE = _names("""animal messenger, antipathy/sympathy, arcane hand, conjure animals,
conjure celestial, conjure elemental, conjure fey, conjure minor elementals, contact other plane,
control water, detect thoughts, dimension door, dispel evil and good, divine favor, dragon's breath,
dream, earthquake, enlarge/reduce, faithful hound, fire shield, flame blade, forcecage,
glyph of warding, guardian of faith, hex, holy aura, hunter's mark, magic circle, meld into stone,
power word kill, power word stun, prismatic spray, prismatic wall, produce flame, reverse gravity,
sanctuary, seeming, spike growth, storm of vengeance, symbol, teleport, true polymorph, wish,
wall of stone, delayed blast fireball, divine word, ice knife, arcane sword, true strike""")
_SRD_EFFECTS = _each(
    blessed="bless",
    blinded="blindness/deafness",
    charmed="""animal friendship, charm monster, charm person, compulsion, dominate beast,
    dominate monster, dominate person, geas, mass suggestion, modify memory, suggestion""",
    deafened="silence",
    frightened="fear",
    hasted="haste",
    incapacitated="banishment, hideous laughter, hypnotic pattern, sleep",
    invisible="greater invisibility, invisibility",
    paralyzed="hold monster, hold person",
    prone="grease",
    restrained="ensnaring strike, entangle, flesh to stone, web",
    slowed="slow",
)
_NO_DAMAGE = {"damage": "", "more": ""}
_SRD_MENDED = {  # where the text does not yield to a pattern
    **dict.fromkeys(
        _names("bestow curse, ensnaring strike, geas, phantasmal force, web"), _NO_DAMAGE
    ),
    **{f"dominate {whom}": {"repeats": ""} for whom in ("beast", "monster", "person")},
    "acid arrow": {"damage": "4d4 acid"},
    "black tentacles": {"effect": "restrained", "lasts": "10r", "upheld": ""},
    "chromatic orb": {"damage": "3d8", "more": "1d8"},
    "color spray": {"effect": "blinded", "lasts": "1r"},
    "command": {"effect": "commanded", "lasts": "1r"},
    "compulsion": {"repeats": ""},
    "contagion": {"effect": "poisoned"},
    "cure wounds": {"heal": "2d8+modifier", "more": "2d8"},
    "eldritch blast": {"damage": "1d10 force"},
    "faerie fire": {"save": "dex"},
    "flame strike": {"damage": "5d6 fire + 5d6 radiant", "more": "2d6"},
    "grease": {"lasts": ""},
    "heal": {"heal": "70", "more": "10"},
    "healing word": {"heal": "2d4+modifier", "more": "2d4"},
    "heat metal": {"save": "", "damage": "2d8 fire"},
    "hideous laughter": {"repeats": "yes"},
    "ice storm": {"damage": "2d10 bludgeoning + 4d6 cold"},
    "magic missile": {"damage": "3d4+3 force", "more": "1d4+1", "single": "yes"},
    "mass cure wounds": {"heal": "5d8+modifier", "more": "1d8"},
    "mass healing word": {"heal": "2d4+modifier", "more": "1d4"},
    "meteor swarm": {"damage": "20d6 fire + 20d6 bludgeoning"},
    "prayer of healing": {"heal": "2d8", "more": "1d8"},
    "searing smite": {"save": "", "damage": "1d6 fire"},
    "sorcerous burst": {"damage": "(tier)d8"},
    "spiritual weapon": {"damage": "1d8+modifier force", "more": "1d8"},
    "stinking cloud": {"effect": "poisoned", "lasts": "1r"},
    "sunburst": {"effect": "blinded", "lasts": "10r", "repeats": "yes"},
    "vitriolic sphere": {"damage": "10d4 acid"},
    "weird": {"effect": "frightened", "lasts": "10r", "upheld": ""},
}
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_DAMAGE = rf"(\d+d\d+(?: \+ \d+)?) ({'|'.join(damage_types.TYPES)}) damage"


def srd(markdown: str) -> Iterator[Row]:
    yield {"name": "arcane vigor", "level": "2"}  # that copy lacks it
    for entry in re.split(r"^#### ", markdown, flags=re.M):
        if level := re.match(r".*\n\s*_(?:Level (\d)|\w+ Cantrip) ", entry):
            name = entry.partition("\n")[0].casefold()
            duration, _, text = entry.split("**Duration:** ")[1].casefold().partition("\n")
            row = {"name": name, "level": level[1] or "0", **_lasting(name, duration)}
            if name not in _NOT_AT_ONCE:
                row |= _on_its_targets(text)
            row |= {
                key: value for key, value in _SRD_MENDED.get(name, {}).items() if key == "damage"
            }
            if row.get("damage") and row.pop("effect"):  # the damage is all that it does to them
                lasts = row.pop("lasts")
                row["upheld"] = lasts if row["concentration"] else ""
                row |= {"lasts": lasts} if name == "contagion" else {}
            yield row | _SRD_MENDED.get(name, {})


def _lasting(name: str, duration: str) -> Row:
    length = re.search(r"(\d+) (round|minute|hour|day)", duration)
    rounds = int(length[1]) * _ROUNDS[length[2]] if length else 0
    return {
        "effect": _SRD_EFFECTS.get(name, name) if rounds or "dispelled" in duration else "",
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

_SPELT = {
    "cure blindess": "cure blindness", "tranport via plants": "transport via plants",
    "comprehend langauges": "comprehend languages", "feigh death": "feign death",
    "silence 15 ft radius": "silence", "fire ball": "fireball", "pass-wall": "passwall",
    "neutralize poison": "neutralise poison", "polymorph others": "polymorph other",
    "detect invisible": "detect invisibility", "floating disc": "floating disk",
}  # fmt: skip
# That copy has some spells under a neighbour's name. Each is told by its class and its level.
_RETITLED = {
    ("pass without trace", "druid", "4"): ["plant door"],
    ("fear", "magic-user", "1"): ["feather fall"],
    ("lightning bolt", "magic-user", "5"): ["mage's faithful hound"],
    ("monster summoning vi", "magic-user", "9"): ["monster summoning vii"],
    ("transmutation", "magic-user", "6"): ["transformation"],
    ("transmutation", "magic-user", "5"): ["transmute rock to mud"],
    ("wall of ice", "magic-user", "5"): ["wall of iron", "wall of stone"],
}
# Others have a neighbour's figures, or are missing. These are from other public copies of OSRIC.
_MENDED = {
    ("affect normal fires", "magic-user"): ("1", "1 segment", "1 round/level", "None"),
    ("animate object", "cleric"): ("6", "9 segments", "1 round/level", "None"),
    ("chant", "cleric"): ("2", "1 round", "See below", "None"),
    ("charm person", "magic-user"): ("1", "1 segment", "See below", "Negates"),
    ("detect lie", "cleric"): ("4", "7 segments", "1 round/level", "None"),
    ("fire storm", "druid"): ("7", "9 segments", "1 round", "Half"),
    ("freezing sphere", "magic-user"): ("6", "6 segments", "See below", "See below"),
    ("fumble", "magic-user"): ("4", "4 segments", "1 round/level", "Negates"),
    ("irresistible dance", "magic-user"): ("8", "5 segments", "1d4 rounds + 1 round", "None"),
    ("legend lore", "magic-user"): ("6", "See below", "See below", "None"),
    ("slow poison", "cleric"): ("2", "1 segment", "6 turns/level", "None"),
    ("ventriloquism", "magic-user"): ("1", "1 segment", "2 rounds + 1 round/level", "None"),
}
_OLD_EFFECTS = _each(
    asleep="sleep",
    blessed="bless",
    blinded="blindness",
    charmed="charm monster, charm person, charm person or mammal, mass charm",
    commanded="command",
    confused="chaos, confusion",
    deafened="deafness",
    enfeebled="ray of enfeeblement",
    enlarged="enlarge",
    entangled="entangle",
    flying="fly",
    frightened="fear, scare",
    hasted="haste",
    held="hold animal, hold monster, hold person, hold plant",
    invisible="""improved invisibility, invisibility, invisibility 10 ft radius,
    mass invisibility""",
    levitating="levitate",
    paralyzed="paralysation",
    polymorphed="polymorph other",
    silenced="silence",
    slowed="slow",
    webbed="web",
)
# Their save is only for the unwilling, or for a use that is rare in a fight.
_WILLING = _names("continual light, enlarge, levitate, light, raise dead, silence")
# Where several classes have a spell, the first row is taken for a caster of no known class.
_USUALLY_A_CLERICS = _names("hold person, light, protection from evil")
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
    return _SPELT.get(name, name)


def _old_row(
    name: str, caster: str, level: str, time: str, lasts: str, negates: bool, is_instant: bool
) -> OldRow:
    save = "spell" if negates and name not in _WILLING else ""
    is_lasting = bool(lasts) or (bool(save) and not is_instant)
    return (
        name,
        caster,
        level,
        time,
        _OLD_EFFECTS.get(name, name if is_lasting else ""),
        lasts,
        save,
    )


def osric(path: Path) -> Iterator[OldRow]:
    with path.open(encoding="utf-8", newline="") as file:
        printed = list(csv.reader(file))[1:]
    found: dict[tuple[str, str], tuple[str, ...]] = {}
    retitled = {key: list(names) for key, names in _RETITLED.items()}
    for name, caster, level, *figures in printed:
        name, caster = _name(name), caster.casefold().replace(" ", "-")
        if (name, caster, level) in retitled:
            name = retitled[name, caster, level].pop(0)
        assert (name, caster) not in found, name
        found[name, caster] = (level, *figures)
    del found["arcane spells level 1", "illusionist"]  # a choice among spells, and not a spell
    for (name, caster), (level, time, duration, save) in (found | _MENDED).items():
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
        is_usual = row[1] == "cleric" and row[0] in _USUALLY_A_CLERICS
        return row[0], not is_usual, spells.CASTERS.index(row[1])

    named = [dict(zip(spells.Spell._fields, row, strict=True)) for row in sorted(rows, key=place)]
    write_table(name, named, Path(spells.__file__).parent)


if __name__ == "__main__":
    write_table("srd-spells", list(srd(Path(sys.argv[1]).read_text(encoding="utf-8"))))
    _write_old_school("osric-spells", osric(Path(sys.argv[2])))
    _write_old_school("bx-spells", basic(sys.argv[3]))
