"""The registry of initiative systems."""

from collections.abc import Mapping

from rules.parsing.text import brief
from rules.refusal import Refusal, suggest
from rules.systems.basic import Basic
from rules.systems.d20 import D20
from rules.systems.fifth import Fifth
from rules.systems.osric import Osric
from rules.systems.protocol import System
from rules.systems.sdiw import Sdiw
from rules.systems.second import Second
from rules.systems.segments import Segments
from rules.wording import listed

_ALL = (Segments(), D20(), Sdiw(), Fifth(), Second(), Osric(), Basic())
SYSTEMS: Mapping[str, System] = {system.name: system for system in _ALL}
DEFAULT = "segments"


def named(name: str) -> System:
    system = SYSTEMS.get(name.strip().casefold())
    if system is None:
        raise Refusal(
            f"There is no system {brief(name)}.{suggest(name, SYSTEMS)} "
            f"The systems are {listed(SYSTEMS)}."
        )
    return system
