"""The current fight, with unlimited undo and redo."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import Literal

import msgspec
from msgspec import Struct

from rules import patch
from rules.actions import Action
from rules.library import Library
from rules.model.events import Event
from rules.model.fight import Fight
from rules.reducer import Result, reduce
from rules.refusal import Refusal
from rules.wording import counted

_EVENTS = msgspec.json.Decoder(tuple[Event, ...])


class Step(Struct, frozen=True, array_like=True, gc=False):
    """One action's result. It stays encoded until needed, so a long history is small and quick."""

    label: str  # what undo and redo call it
    opens_round: bool  # whether it changed the round's number
    said: msgspec.Raw  # its events
    patch: msgspec.Raw  # what it changed

    @property
    def events(self) -> tuple[Event, ...]:
        try:
            return _EVENTS.decode(self.said)
        except msgspec.DecodeError:
            return (Event(self.label),)


Way = Literal["undo", "redo"]
Move = Step | Way  # how a history changes


class History:
    def __init__(self, moves: Iterable[Move] = ()) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []  # the next to redo is last
        for move in moves:
            self.record(move)

    def record(self, move: Move) -> None:
        if isinstance(move, Step):
            self.done.append(move)
            self.undone.clear()
        elif move == "undo" and self.done:
            self.undone.append(self.done.pop())
        elif move == "redo" and self.undone:
            self.done.append(self.undone.pop())

    def log(self) -> Iterator[Event]:
        for step in self.done:
            yield from step.events


def _step(old: Fight, new: Fight, events: tuple[Event, ...]) -> Step:
    said = msgspec.Raw(msgspec.json.encode(events))
    return Step(_label(events), old.round != new.round, said, msgspec.Raw(patch.between(old, new)))


def _label(events: tuple[Event, ...]) -> str:
    """A step is known by what it did, not by its dice or by an overruled objection."""
    if not events:
        return "a change"
    label = next((e for e in events if e.kind not in ("roll", "overruled")), events[0]).text
    affected = sum(1 for event in events if event.kind in ("harm", "heal"))
    return f"{label}, and {affected - 1} more" if affected > 1 else label


def replayed(fight: Fight, steps: Iterable[Step], forward: bool = True) -> Fight:
    try:
        for step in steps:
            fight = patch.applied(fight, step.patch, forward)
    except msgspec.DecodeError:
        raise Refusal("That part of the history is damaged. The fight itself is whole.") from None
    return fight


class Store:
    def __init__(self, fight: Fight, history: History | None = None) -> None:
        self.fight = fight
        self.history = history or History()
        self.on_change: Callable[[Fight, list[Move]], None] = lambda fight, moves: None

    def dispatch(
        self, action: Action, overruled: bool = False, library: Library | None = None
    ) -> Result:
        result = reduce(self.fight, action, overruled, library)
        self._commit(result.fight, [_step(self.fight, result.fight, result.events)])
        return result

    def steps_to(self, way: Way, whole_round: bool = False) -> list[Step]:
        """Those that undo or redo would go through, in that order."""
        return self._to_undo(whole_round) if way == "undo" else self._to_redo(whole_round)

    def _to_undo(self, whole_round: bool) -> list[Step]:
        done = self.history.done
        if not done:
            raise Refusal("There is nothing to undo.")
        if not whole_round:
            return [done[-1]]
        if not self.fight.round and not done[-1].opens_round:
            raise Refusal("No round has begun.", "Plain undo takes back one step.")
        # If the round has only just opened, this goes on to where the one before did.
        steps = [done[-1], *takewhile(lambda step: not step.opens_round, reversed(done[:-1]))]
        return [done[-1]] if len(steps) == len(done) and self._has_just_started() else steps

    def _has_just_started(self) -> bool:
        last = self.history.done[-1]
        return last.opens_round and not replayed(self.fight, [last], forward=False).round

    def _to_redo(self, whole_round: bool) -> list[Step]:
        steps = []
        for step in reversed(self.history.undone):
            steps.append(step)
            if step.opens_round or not whole_round:
                break
        if not steps:
            raise Refusal("There is nothing to redo.")
        return steps

    def retrace(self, way: Way, whole_round: bool = False) -> str:
        """Undo or redo. Returns what to tell the DM."""
        steps, done = self.steps_to(way, whole_round), "Undid" if way == "undo" else "Redid"
        self._commit(replayed(self.fight, steps, forward=way == "redo"), [way] * len(steps))
        if not whole_round:
            return f"{done}: {steps[0].label}"
        place = f"where round {self.fight.round} opened" if self.fight.round else "the set-up"
        how_far = f"back to {place}" if way == "undo" else f"up to: {steps[-1].label}"
        return f"{done} {counted(len(steps), 'step')}, {how_far}"

    def _commit(self, fight: Fight, moves: list[Move]) -> None:
        self.fight = fight
        for move in moves:
            self.history.record(move)
        self.on_change(fight, moves)
