"""The fight as a whole: its system and options, its end, and what it hands on."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules import health, queries, systems
from rules.draft import Draft
from rules.engine import roster, sequences, wounds
from rules.model import Fight, Lane
from rules.parsing.names import together
from rules.parsing.text import name
from rules.refusal import Refusal
from rules.systems import options
from rules.systems.protocol import SEGMENTS_A_ROUND
from rules.wording import counted, listed


def new_fight(system: str, seed: int, title: str = "") -> Fight:
    chosen = systems.named(system)
    return Fight(name=title, system=chosen.name, tick=chosen.top(1), seed=seed)


def _vet_all(d: Draft) -> None:
    for who in d.fight.combatants.values():
        try:
            roster.vet(d, who)
        except Refusal as refusal:
            raise Refusal(f"{who.name} (set {who.handle} changes it): {refusal}") from None


class SetSystem(Struct, frozen=True):
    name: str

    def apply(self, d: Draft) -> None:
        system = systems.named(self.name)
        d.say(f"The system is {system.name}: {system.summary}")
        if system is d.system:
            return
        if d.fight.round:
            raise Refusal("The system cannot change after start. Type restart first, or new.")
        if d.fight.slots:
            d.say("The dice that were typed belong to the old system, and are owed again", "alert")
        for who in list(d.fight.combatants.values()):
            if who.source and who.ac is not None:  # only those taken from a library or an import
                d.change(who.handle, ac=system.armour(who.ac, d.system.armour_ascends))
        d.set(system=system.name, tick=system.top(1), sides=(0, 0))
        d.set(options=options.fitting(d.fight.options, system))
        for slot in list(d.fight.slots.values()):
            d.drop_slot(slot)
        _vet_all(d)
        for lane in list(d.fight.lanes.values()):
            d.put_lane(Lane(lane.key, lane.name, lane.members))
        d.stirred = dict.fromkeys(d.fight.combatants)


def _roll_afresh(d: Draft) -> None:
    """Who rolls has changed, so the round's dice no longer stand."""
    if not queries.at_top(d.fight):
        raise Refusal("That option changes who rolls, so it waits for the top of a round.")
    d.set(sides=(0, 0))
    for lane in list(d.fight.lanes.values()):
        old = lane.sequence
        if old.face is not None and (not old.scored or d.system.needs_die(old.scored)):
            for slot in d.slots_of(lane.key, "due"):
                if slot.sequence == old.number:
                    d.drop_slot(slot)
            unrolled = replace(old, face=None, scored=())
            d.change_lane(lane.key, declared=old.scored or lane.declared, sequence=unrolled)
        sequences.begin(d, lane.key)


class SetOption(Struct, frozen=True):
    name: str
    value: str

    def apply(self, d: Draft) -> None:
        old = d.fight.options
        new = options.changed(old, d.system, self.name, self.value)
        d.say(f"Option {self.name.casefold()}: {self.value.casefold()}")
        d.set(options=new)
        for who in [who for who in d.fight.combatants.values() if not health.standing(who)]:
            # A change of rule does not raise the dead.
            if who.side != "foe":
                wounds.put(d, replace(who, slain=health.state(who, old) == "dead"))
        if any((switch in old) != (switch in new) for switch in d.system.switches):
            _vet_all(d)
            if d.system.by_sides(old) != d.system.by_sides(new):
                _roll_afresh(d)
            elif queries.at_top(d.fight):
                for key in list(d.fight.lanes):
                    sequences.refresh(d, key)


def follow_options(d: Draft, old: Mapping[str, str], new: Mapping[str, str]) -> None:
    """Change each option that differs between two versions of a file."""
    for option in {**old, **new}:
        if old.get(option) != new.get(option):
            default = health.DEATH_RULES[0] if option == "death" else "off"
            SetOption(option, new.get(option, default)).apply(d)


class Rename(Struct, frozen=True):
    title: str

    def apply(self, d: Draft) -> None:
        d.set(name=name(self.title))
        d.say(f"This fight is {d.fight.name}")


class ReplaceFight(Struct, frozen=True):
    """Swap in a whole other fight, such as a checkpoint."""

    fight: Fight
    told: str

    def apply(self, d: Draft) -> None:
        d.fight = self.fight
        d.say(self.told, "round")


class End(Struct, frozen=True):
    def apply(self, d: Draft) -> None:
        if d.fight.ended:
            raise Refusal("This fight has already ended. Type open or new for the next, or undo.")
        d.set(ended=True)
        head, *rest = summary(d.fight)
        d.say(head, "round")
        for line in rest:
            d.say(line)


def summary(fight: Fight) -> list[str]:
    system = systems.SYSTEMS[fight.system]
    rounds = fight.round - (fight.round > 1 and queries.at_top(fight))
    segments = fight.tick if system.running else rounds * SEGMENTS_A_ROUND
    minutes, seconds = divmod(segments * system.seconds // SEGMENTS_A_ROUND, 60)
    time = [counted(n, unit) for n, unit in ((minutes, "minute"), (seconds, "second")) if n]
    lines = [f"The fight ends after {counted(rounds, 'round')}: {listed(time) or 'no time'}"]
    party = [who for who in fight.combatants.values() if who.side != "foe"]
    foes = [who for who in fight.combatants.values() if who.side == "foe"]
    taken = [f"{who.name} {who.taken}" for who in party]
    lines.append(f"Damage taken: {', '.join([*taken, f'foes {sum(who.taken for who in foes)}'])}")
    beaten = [who for who in foes if not health.standing(who)]
    fallen = [
        f"{who.name} ({health.state(who, fight.options)})"
        for who in party
        if not health.standing(who)
    ]
    fallen += [together([who.name for who in beaten])] * bool(beaten)
    lines.append(f"Fell: {', '.join(fallen) or 'nobody'}")
    if known := [who.xp for who in beaten if who.xp is not None]:
        line = f"XP: {sum(known):,}"
        if players := sum(who.side == "pc" for who in party):
            line += f", or {sum(known) // players:,} each for {counted(players, 'PC')}"
        if unknown := len(beaten) - len(known):
            line += f" (not known for {counted(unknown, 'foe')})"
        lines.append(line)
    return lines
