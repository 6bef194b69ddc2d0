"""The registry of initiative systems."""

from collections.abc import Mapping

from rules.model.fight import Fight
from rules.parsing.text import brief
from rules.refusal import Refusal, did_you_mean
from rules.systems import basic, d20, fifth, osric, sdiw, second, segments
from rules.systems.system import System
from rules.wording import listed

_ALL = (
    segments.SYSTEM,
    d20.SYSTEM,
    sdiw.SYSTEM,
    fifth.SYSTEM,
    second.SYSTEM,
    osric.SYSTEM,
    basic.SYSTEM,
)
SYSTEMS: Mapping[str, System] = {system.name: system for system in _ALL}
DEFAULT = "segments"


def named(name: str) -> System:
    """The system that a DM means by this word."""
    system = SYSTEMS.get(name.strip().casefold())
    if system is None:
        hint = f"{did_you_mean(name, SYSTEMS)} The systems are {listed(SYSTEMS)}."
        raise Refusal(f"There is no system {brief(name)}.", hint.strip())
    return system


def system_of(fight: Fight) -> System:
    return SYSTEMS[fight.system]
