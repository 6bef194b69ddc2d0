"""The shape of all that is saved, and the fixtures that pin each version of it.

After adding a step to `saves.format.upgrade`, run `python -m tests.schema`. It writes the new
version's fixtures, and never replaces any. If a new field is not yet set by playing
every_field.txt, add a line there that sets it.
"""

import json
import os
import shutil
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import inspect

from rules import systems
from rules.actions import InTurn
from rules.actions.encounters import Prepare
from rules.actions.rooms import GoToRoom, Room, RoomJoins
from rules.actions.seats import FromSeat
from rules.actions.setup import SetSystem, new_fight
from rules.model.encounter import CombatantSpec, Encounter, OwnRule
from rules.model.events import Event
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.party import Member
from rules.patch import Patch
from rules.queries.owed import dice_owed
from rules.reducer import reduce
from rules.store import Step
from saves.format import upgrade
from saves.format.encoding import Encoder
from saves.library import encounter_files
from saves.live import opening, xp_record
from saves.live.party_record import Record
from tests.table import Table

HERE = Path(__file__).parent
FIXTURES = HERE / "fixtures"
NAME = "format-{}.{}".format(*upgrade.CURRENT)
SEED = 2
_NAMED = (inspect.StructType, inspect.NamedTupleType)


def shape():
    """Each saved field by its path, with its type and its default."""
    found = {}
    for name, kind in {
        "fight": Fight,
        "event": Event,
        "step": Step,
        "party": Record,
        "xp": xp_record.Record,
    }.items():
        _describe(inspect.type_info(kind), name, found)
    return found | {"patch": " ".join(Patch.__struct_fields__)}


def _describe(kind, path, found):
    """The type in words. The fields of any record in it are added to `found`."""
    if isinstance(kind, _NAMED):
        by_place = isinstance(kind, inspect.NamedTupleType) or kind.array_like
        for place, field in enumerate(kind.fields):
            name = f"{path}.{place if by_place else field.encode_name}"
            found[name] = _describe(field.type, name, found) + _default(field)
        return "record"
    if isinstance(kind, inspect.LiteralType):
        return " or ".join(sorted(map(repr, kind.values)))
    inner = [
        getattr(kind, name)
        for name in ("key_type", "value_type", "item_type")
        if hasattr(kind, name)
    ]
    inner += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    name = type(kind).__name__.removesuffix("Type").lower()
    return f"{name}[{', '.join(_describe(each, path, found) for each in inner)}]" if inner else name


def _default(field):
    return "" if field.required else f" = {msgspec.json.encode(_default_of(field)).decode()}"


def _default_of(field):
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


def fields_set_in(value, found):
    """Note in `found`, for each field that is met, whether it was ever not its default."""
    if isinstance(value, msgspec.Struct):
        for field in msgspec.structs.fields(value):
            name, inner = f"{type(value).__name__}.{field.name}", getattr(value, field.name)
            found[name] = found.get(name) or field.required or inner != _default_of(field)
            fields_set_in(inner, found)
    elif isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            fields_set_in(each, found)


def state_as_in(version, t):
    """Before format 3, a concentration check was not among the dice that are owed."""
    state, reasons = t.state, [owed.reason for owed in dice_owed(t.fight)]
    if version < "format-3":
        owed = zip(state["owed"], reasons, strict=True)
        state["owed"] = [each for each, reason in owed if reason != "concentration"]
    return state


def digest(state, like):
    """Of a `state`, with only the keys that the Segue which gave `like` knew of."""
    return sha256(json.dumps(only_known(state, like), sort_keys=True).encode()).hexdigest()[:12]


def only_known(state, like):
    """0.1.0's death rule is now an option under the systems whose books have another."""
    keys = like["combatants"][0].keys()
    combatants = [{key: each[key] for key in keys} for each in state["combatants"]]
    options = {name: value for name, value in state["options"].items() if value != "-10"}
    known = {"combatants": combatants, "options": options}
    if "dice" not in json.dumps(like):
        known["owed"] = [{"name": each["name"], "die": each["die"]} for each in state["owed"]]
    return {key: state[key] for key in like} | known


def _take_up_rule(t, keys):
    """As if the encounter file had named one, but with no path of this machine."""
    rule = OwnRule("ours", "gone-rule.toml", keys)
    named = replace(t.fight.prepared, system="ours", rule=rule, options={})
    t.session.dispatch(InTurn((Prepare(named), SetSystem(systems.made("ours", rule)))))


def _take_room(t, key, joins=""):
    """As if from an adventure, but with no file."""
    rat = CombatantSpec("Rat", 2, {"hp": "3", "xp": "5"})
    cat = CombatantSpec("Cat", 1, {"hp": "3"})
    room = Room(key, Encounter(key, t.fight.system, t.fight.rule, specs=(rat, cat)))
    t.session.dispatch(RoomJoins(room) if joins else GoToRoom(room), overruled=True)


def _write_fixtures(home):
    os.environ["SEGUE_HOME"] = str(home)
    encounter = encounter_files.load(HERE / "every_field.toml", None)
    set_on_opening = {"source": "gone.toml", "checkpoints": "gone-1", "begun": 1}
    set_on_opening["party"] = {"joe": Member("joe", "0123456789ab", as_of=1)}
    fight = reduce(
        replace(new_fight(systems.built_in("d20"), SEED), **set_on_opening), Prepare(encounter)
    ).fight
    (save := home / "fight.toml").write_bytes(Encoder().encode(fight).content)
    t = Table(opening.open_path(save))
    t.session.news()
    states = [t.state]
    for line in (HERE / "every_field.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("{"):
            _take_up_rule(t, line)
        elif line.startswith("room "):
            _take_room(t, *line.split()[1:])
        elif line.startswith("tap "):
            _, handle, given = line.split()
            face = int(given) if given.isdecimal() else None
            t.session.dispatch(FromSeat(handle, given, InTurn(()), face))
        else:
            t.do(line)
        states.append(t.state)
    t.do("undo")
    expected = {"state": t.state, "log": t.do("log"), "steps": len(states) - 2}
    expected["digests"] = [digest(state, t.state) for state in states]
    t.close()
    name = f"{NAME}-every-field"
    shutil.copy(save, FIXTURES / f"{name}.toml")
    shutil.copy(f"{save}.history", FIXTURES / f"{name}.toml.history")
    for stem, content in ((name, expected), (f"{NAME}-schema", shape())):
        (FIXTURES / f"{stem}.json").write_bytes(json.dumps(content, indent=1).encode() + b"\n")


if __name__ == "__main__":
    if any(FIXTURES.glob(f"{NAME}-*")):
        sys.exit(f"{NAME} has its fixtures. Add an upgrade step; or delete them, if uncommitted.")
    with tempfile.TemporaryDirectory() as scratch:
        _write_fixtures(Path(scratch))
