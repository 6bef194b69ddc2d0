"""The registry of initiative systems."""

from collections.abc import Mapping

from rules.refusal import Refusal, suggest
from rules.systems.d20 import D20
from rules.systems.protocol import System
from rules.systems.sdiw import Sdiw
from rules.systems.segments import Segments
from rules.text import brief, listed

SYSTEMS: Mapping[str, System] = {system.name: system for system in (Segments(), D20(), Sdiw())}
DEFAULT = "segments"


def named(name: str) -> System:
    system = SYSTEMS.get(name.strip().casefold())
    if system is None:
        raise Refusal(
            f"There is no system {brief(name)}.{suggest(name, SYSTEMS)} "
            f"The systems are {listed(SYSTEMS)}."
        )
    return system
