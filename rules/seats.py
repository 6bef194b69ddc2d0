"""What a seat may do just now: give a die that its PC owes, or declare from the PC's own list.

The page shows these, and the dashboard works them out again before it takes a tap.
"""

from typing import Literal, NamedTuple

from rules.actions import Action
from rules.actions.declaring import Declare
from rules.actions.rolls import Roll
from rules.actions.seats import FromSeat
from rules.library import Library
from rules.model.creature import NATURAL, Combatant
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.players_view import PlayersView
from rules.model.throws import Answer, Call
from rules.model.timeline import Act, Moment, Slot
from rules.parsing.declared_actions import TypedAct, read_act
from rules.queries import attacks, health, modifiers, party, players, uses
from rules.queries.lanes import next_declaration
from rules.queries.odds import NextRoll
from rules.queries.phrases import when_in_words
from rules.queries.seat_die import SeatDie, seat_die, which_fight
from rules.reducer import reduce
from rules.refusal import Refusal
from rules.systems import system_of

_MOST_CHOICES = 60


Absence = Literal["absent", "hidden", "waiting", "not a pc"]


class Choice(NamedTuple):
    name: str
    is_spell: bool
    left: int | None
    when: str  # `between 4 and 13`, or `now`; nothing if that is not known
    why_not: str  # nothing if it can be declared now
    is_declared: bool


class SeatView(NamedTuple):
    """All that a seat is told beyond the players' view. The occasions stay with the server."""

    name: str
    place: tuple[str, int]  # in the players' view
    die: SeatDie | None
    occasion: str  # of the choices
    choices: tuple[Choice, ...]
    answer: Answer
    answer_is_news: bool
    fight: str  # this too stays with the server


def known_as(fight: Fight, name: str) -> Combatant | None:
    """One of the party who has that name, or else once had it."""
    company = [who for who in party.going_on(fight) if name.casefold() in party.names_known_by(who)]
    company.sort(key=lambda who: (who.side != "pc", who.name.casefold() != name.casefold()))
    return company[0] if company else None


def pc_named(fight: Fight, name: str) -> Combatant | None:
    """None unless it can use its seat."""
    who = known_as(fight, name)
    return who if who and who.side == "pc" and not who.is_secret else None


def why_unseated(fight: Fight, name: str) -> Absence:
    who = known_as(players.as_seen(fight), name)
    if who is None:
        return "absent"
    if who.side != "pc":
        return "absent" if who.is_secret else "not a pc"
    return "hidden" if who.is_hidden else "waiting"


def view_for(fight: Fight, library: Library, view: PlayersView, name: str) -> SeatView | None:
    fight = players.as_seen(fight)
    who = pc_named(fight, name)
    if who is None:
        return None
    die, answer = seat_die(fight, view, who), fight.answers.get(who.handle, Answer())
    is_superseded = die is not None and (answer.round, answer.turn) != (
        fight.round,
        fight.slots_played,
    )
    is_superseded |= answer.passed is not None and answer.taken != who.condition.taken
    return SeatView(
        who.name,
        players.place_of(fight, who),
        die,
        _occasion(fight, who),
        tuple(_choice(fight, view, who, typed) for typed in _own_list(fight, library, who)),
        answer,
        answer_is_news=not is_superseded and fight.round <= answer.round + 1,
        fight=which_fight(fight),
    )


def action_for(
    fight: Fight,
    library: Library,
    view: PlayersView,
    who: Combatant,
    occasion: str,
    face: int | None,
    choice: str | None,
) -> Action | None:
    """None for a tap whose moment has passed. Refuses one that was never on offer."""
    seen = players.as_seen(fight)  # the seat was told of this one
    if choice is not None:
        if occasion != _occasion(seen, who):
            return None
        typed = next((each for each in _own_list(fight, library, who) if each.name == choice), None)
        if typed is None:
            raise Refusal("That was not on offer.")
        _after_declaring(seen, seen.combatants[who.handle], typed)
        try:
            if seen is not fight:
                _after_declaring(fight, who, typed)
        except Refusal:
            return None
        return FromSeat(who.handle, typed.name, Declare((who.handle,), (typed,)))
    die = seat_die(fight, view, who)
    if die is None or die.occasion != occasion:
        return None
    if face is None:
        raise Refusal("A die needs its face.")
    roll = Roll((who.handle,), (Call(face, is_face=True),))
    return FromSeat(who.handle, f"{face} on the {die.dice.text}", roll, face)


def _occasion(fight: Fight, who: Combatant) -> str:
    sequence = fight.lanes[who.lane].sequence
    return f"{which_fight(fight)} {sequence.number} {bool(sequence.scored)} {sequence.begun}"


def _own_list(fight: Fight, library: Library, who: Combatant) -> list[TypedAct]:
    """Its weapons, and then the spells among its uses."""
    system = system_of(fight)
    # In an order that does not change with the weapon in hand, so that no button moves.
    own = sorted({action.name for action in (*who.stats.actions, who.weapon)})
    acts = [library.typed_act(system, name, {}, is_spell=False) for name in own if name != NATURAL]
    for name in (*uses.known_spells(who.stats), *uses.of(who)):
        spell = library.spell(name, system)
        if spell and spell.get("when", "action") == "action" and not who.stats.action(name):
            acts.append(library.typed_act(system, name, {}, is_spell=True))
    return acts[:_MOST_CHOICES]


def _after_declaring(fight: Fight, who: Combatant, typed: TypedAct) -> Fight:
    """It must be for the PC alone, break no rule, and move nothing that is already rolled.

    A refusal's cause is shown to the player, so it never quotes one of the DM's.
    """
    playing = attacks.own_slot(fight, who)
    if fight.ended:
        raise Refusal("the fight is over")
    if who.group:
        raise Refusal("the DM declares for your group")
    if not health.fit(who):
        raise Refusal(f"you are {health.unfit_reason(fight, who)}")
    if playing and playing.resolved:
        raise Refusal("you have acted")
    try:
        after = reduce(fight, Declare((who.handle,), (typed,))).fight
    except Refusal:
        raise Refusal(_rule_against(fight, who, typed)) from None
    if playing and playing.kind == "spell" and after.slots.get(playing.id) != playing:
        raise Refusal("your spell is landing")
    stand = {(slot.id, slot.moment) for slot in _own_slots(after, who)}
    if after.turn != fight.turn or any(
        (slot.id, slot.moment) not in stand for slot in _own_slots(fight, who)
    ):
        raise Refusal("you have rolled, so ask the DM")
    return after


def _rule_against(fight: Fight, who: Combatant, typed: TypedAct) -> str:
    system = system_of(fight)
    armed, act = read_act(who, typed, system.rulings.spell_list)
    use = uses.taken_by(who, act)
    if use and not uses.left(who)[use]:
        return "none left"
    if typed.is_spell and modifiers.that_gives(system.edition, who, lambda it: it.cannot_cast):
        return "you cannot cast now"
    if fight.lanes[who.lane].sequence.scored and not system.scheduler.objection(armed, act):
        return "you have rolled, so ask the DM"
    return "a rule forbids it, so ask the DM"


def _own_slots(fight: Fight, who: Combatant) -> list[Slot]:
    return [slot for slot in fight.slots.values() if slot.lane == who.lane]


def _choice(fight: Fight, view: PlayersView, who: Combatant, typed: TypedAct) -> Choice:
    system, lane = system_of(fight), fight.lanes[who.lane]
    armed, act = read_act(who, typed, system.rulings.spell_list)
    try:
        when, why_not = _when(fight, _after_declaring(fight, who, typed), view, armed, act), ""
    except Refusal as refusal:
        when, why_not = "", refusal.cause
    coming = ("due", "held", *(["now"] if when == "now" else []))
    own = _own_slots(fight, who)
    due = [slot.acts for slot in own if slot.status in coming and slot.kind == "spell"]
    declared = lane.declared or next(iter(due), next_declaration(fight, lane))
    left = uses.left(who).get(typed.name.casefold())
    return Choice(typed.name, typed.is_spell, left, when, why_not, act in declared)


def _when(before: Fight, after: Fight, view: PlayersView, who: Combatant, act: Act) -> str:
    own = [slot for slot in _own_slots(after, who) if act in slot.acts]
    is_placed = not after.lanes[who.lane].declared
    if is_placed and any(slot.status == "now" for slot in own):
        return "now"
    coming = [slot.moment for slot in own if slot.pending]
    if coming and is_placed and not _is_for_next_roll(before, who):
        span: tuple[Moment, Moment] | None = coming[0], coming[0]
    else:
        span = _span(before, view, who, act)
    return when_in_words(system_of(before).clock, max(view.round, 1), *span) if span else ""


def _is_for_next_roll(fight: Fight, who: Combatant) -> bool:
    """Whether a declaration would be for the next roll, though this one has slots to come."""
    return system_of(fight).clock.runs_on and fight.lanes[who.lane].sequence.begun


def _span(
    fight: Fight, view: PlayersView, who: Combatant, act: Act
) -> tuple[Moment, Moment] | None:
    """By the players' own clock, and without the foes' die, which they have not seen."""
    if system_of(fight).scheduler.unready(who):
        return None
    as_known = replace(fight, round=view.round, tick=view.tick, sides=(0, 0))
    return NextRoll(as_known, who.lane).span(who, (act,))
