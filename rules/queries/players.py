"""Making the players' view of a fight.

It is built up from what is public, not pared down from the whole, so a new field is secret until
it is added here.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules import patch
from rules.clocks.clock import Clock
from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.players_view import (
    OwedDie,
    PlayersView,
    PublicCombatant,
    PublicEffect,
    PublicLane,
    PublicSlot,
    Vitals,
)
from rules.model.timeline import Moment, Slot
from rules.parsing import names
from rules.queries import health
from rules.queries.lanes import members_of
from rules.queries.modifiers import armour_now
from rules.queries.order import every_slot, standing_order
from rules.queries.owed import dice_owed
from rules.queries.public_names import renamed
from rules.systems import system_of

_ROUNDS_BACK = 6  # more than a timeline can show
_IN_GENERAL = {"attack": "attacks", "off-hand": "attacks", "spell": "a spell", "action": "acts"}


class _SeenLane(NamedTuple):
    key: str  # the players' key for it
    lane: PublicLane

    @property
    def is_foe(self) -> bool:
        return self.lane.members[0].side == "foe"


def as_seen(fight: Fight) -> Fight:
    """The fight without what is held back from the players during a secret turn."""
    if not fight.held_back:
        return fight
    return replace(patch.applied(fight, fight.held_back, forward=False), held_back="")


def is_secret_turn(fight: Fight) -> bool:
    return fight.current is not None and not _is_known(fight, fight.current)


def _is_known(fight: Fight, slot: Slot) -> bool:
    if lane := fight.lanes.get(slot.lane):
        return not all(who.is_secret for who in members_of(fight, lane))
    return slot.lane.rstrip("+") not in fight.unseen


def project(fight: Fight) -> PlayersView:
    fight = as_seen(fight)
    slots = every_slot(fight, since=fight.round - _ROUNDS_BACK)
    in_sight = [who for who in fight.combatants.values() if not who.is_secret]
    turn, now = _public_turn(fight, slots)
    seen = _seen_lanes(fight)

    public_slots = _public_slots(fight, slots, seen, turn, now)
    live, past = [], defaultdict(list)
    for slot in public_slots.values():
        if slot.round < now[0] and not slot.pending:
            past[slot.round].append(slot)
        else:
            live.append(slot)
    return PlayersView(
        system=fight.system,
        rule=fight.rule,
        options=fight.options,
        round=now[0],
        tick=now[1],
        ended=fight.ended,
        current=public_slots.get(turn.id) if turn else None,
        lanes={each.key: each.lane for each in seen.values()},
        slots=tuple(live),
        standing_order=_public_standing_order(fight, seen, public_slots),
        past={round_: tuple(each) for round_, each in past.items()},
        slots_played=max((slot.played for slot in public_slots.values()), default=0),
        owed=tuple(_public_dice(fight, seen, in_sight)),
        outcome=health.outcome(in_sight, by_wounds_alone=True),
        foes_are_unseen=not system_of(fight).scheduler.order_is_public
        and any(who.is_foe and health.standing(who) for who in in_sight),
    )


# Who is there


def _seen_lanes(fight: Fight) -> dict[str, _SeenLane]:
    """The lanes that have anyone in sight, by the DM's keys."""
    public_names = renamed(fight)
    seen: dict[str, _SeenLane] = {}
    for lane in fight.lanes.values():
        if members := [who for who in members_of(fight, lane) if not who.is_secret]:
            name = names.together(public_names.get(who.handle, who.name) for who in members)
            public = PublicLane(name, tuple(_public_combatant(fight, who) for who in members))
            seen[lane.key] = _SeenLane(str(len(seen)), public)
    return seen


def place_of(fight: Fight, who: Combatant) -> tuple[str, int]:
    """Where one who is in sight is in the players' view: its lane's key, and which member."""
    in_sight = [each for each in members_of(fight, fight.lanes[who.lane]) if not each.is_secret]
    return _seen_lanes(fight)[who.lane].key, in_sight.index(who)


def _public_combatant(fight: Fight, who: Combatant) -> PublicCombatant:
    if not who.is_foe:
        borne = [PublicEffect(e.name, e.condition, e.ends) for e in who.condition.effects]
        effects = tuple(sorted(borne, key=lambda effect: effect.name))
        vitals, ac = health.vitals_of(fight, who), armour_now(system_of(fight).edition, who)
        return PublicCombatant(who.side, vitals, ac=ac, effects=effects)
    if health.standing(who):
        return PublicCombatant(who.side, Vitals("up"), looks=_looks(who))
    return PublicCombatant(who.side, Vitals("dead"))


def _looks(who: Combatant) -> str:
    hp, most = who.condition.hp, who.stats.max_hp
    if hp is None or most is None:
        return "hurt" if who.condition.taken else "unhurt"
    if hp <= most / 4:
        return "near death"
    if hp <= most / 2:
        return "bloodied"
    return "hurt" if hp < most else "unhurt"


def _public_dice(
    fight: Fight, seen: Mapping[str, _SeenLane], in_sight: list[Combatant]
) -> Iterator[OwedDie]:
    in_tie = Counter(fight.lanes[key].tie for key in seen)
    for owed in dice_owed(fight, among={who.handle for who in in_sight if not who.is_foe}):
        lane = fight.lane_of(owed.handle)
        if owed.reason == "tiebreak" and in_tie[lane.tie] < 2:
            continue  # it has tied with someone hidden
        # A group's own name may number members who are hidden.
        is_the_lanes = owed.throw.is_for_lane and not owed.is_for_side
        name = seen[lane.key].lane.name if is_the_lanes else owed.name
        yield OwedDie(name, seen[lane.key].key, owed.dice.text, owed.reason)


# Who acts when


def _public_turn(fight: Fight, slots: list[Slot]) -> tuple[Slot | None, Moment]:
    """While a secret combatant has the turn, the players' clock stays on the one before."""
    if not is_secret_turn(fight):
        return fight.current, (fight.round, fight.tick)
    system = system_of(fight)
    since = fight.round if system.scheduler.rerolls else 1
    played = [s for s in slots if s.played and s.round >= since and _is_known(fight, s)]
    if not played:
        return None, (since, system.clock.top(since))
    last = max(played, key=lambda slot: slot.played)
    return last, last.moment


def _public_slots(
    fight: Fight, slots: list[Slot], seen: Mapping[str, _SeenLane], turn: Slot | None, now: Moment
) -> dict[int, PublicSlot]:
    """The slots that the players may see, by the DM's ids."""
    system = system_of(fight)
    order_is_public = system.scheduler.order_is_public
    public: dict[int, PublicSlot] = {}
    played = 0
    for slot in slots:
        lane = seen.get(slot.lane)
        if lane is None or not system.clock.was_rolled_by(slot, max(now[0], 1)):
            continue
        is_withheld = lane.is_foe and not _has_begun(system.clock, slot, now)
        if is_withheld and not (order_is_public and slot.status == "due"):
            continue
        if slot.played:
            played += 1
        label, detail = ("", "") if is_withheld else _public_words(slot, lane)
        public[slot.id] = PublicSlot(
            id=len(public) + 1,
            lane=lane.key,
            name=lane.lane.name,
            round=slot.round,
            tick=slot.tick,
            label=label,
            detail=detail,
            kind="attack" if is_withheld else slot.kind,
            status="now" if slot is turn and slot.status == "done" else slot.status,
            starts=slot.starts,
            sequence=slot.round,
            order=slot.order,
            is_alone=slot.is_alone,
            rank=slot.rank,
            played=played if slot.played else 0,
        )
    return public


def _public_standing_order(
    fight: Fight, seen: Mapping[str, _SeenLane], public: Mapping[int, PublicSlot]
) -> tuple[PublicSlot, ...]:
    scheduler = system_of(fight).scheduler
    if not (scheduler.order_is_fixed and scheduler.order_is_public):
        return ()
    again = standing_order(fight, {key: fight.lanes[key] for key in seen})
    return tuple(public[slot.id] for slot in again if slot.id in public)


def _has_begun(clock: Clock, slot: Slot, now: Moment) -> bool:
    if slot.played:
        return True
    return slot.status != "lost" and clock.is_under_way(slot, now)


def _public_words(slot: Slot, lane: _SeenLane) -> tuple[str, str]:
    """Which spell is being cast is a secret, and so is all that a foe does."""
    if lane.is_foe or slot.kind == "spell":
        return _IN_GENERAL[slot.kind], ""
    return slot.label, slot.detail
