"""A fight's options. Only those that differ from the default are stored."""

from collections.abc import Mapping

from rules.health import DEATH_RULES
from rules.parsing.text import brief, yes_or_no
from rules.refusal import Refusal, did_you_mean
from rules.systems import SYSTEMS
from rules.systems.protocol import System
from rules.wording import listed

DEATH = "when a PC or ally dies: -10 (bleeding below 0), 0, or saves"


def offered(system: System) -> dict[str, str]:
    return {**system.switches, "death": DEATH}


def fitting(options: Mapping[str, str], system: System) -> dict[str, str]:
    return {name: value for name, value in options.items() if name in offered(system)}


def changed(options: Mapping[str, str], system: System, name: str, value: str) -> dict[str, str]:
    name = name.strip().casefold().replace("_", "-").replace(" ", "-")
    word = value.strip().casefold()
    others = {key: old for key, old in options.items() if key != name}
    if name == "death":
        word = {"save": "saves", "bleed": "-10", "bleeding": "-10"}.get(word, word)
        if word not in DEATH_RULES:
            raise Refusal(f"death must be {listed(DEATH_RULES, 'or')}, not {brief(value)}.")
        return others if word == DEATH_RULES[0] else others | {name: word}
    if name in system.switches:
        return others | {name: "on"} if yes_or_no(value, name) else others
    owners = [other.name for other in SYSTEMS.values() if name in other.switches]
    own = f"{system.name} has {listed(offered(system))}."
    if owners:
        raise Refusal(f"The option {name} belongs to {listed(owners)}; {own}")
    raise Refusal(f"There is no option {brief(name)}.", did_you_mean(name, offered(system), own))
