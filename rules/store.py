"""The current fight, with unlimited undo and redo."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

import msgspec

from rules import patch
from rules.actions import Action
from rules.model.events import Event
from rules.model.fight import Fight
from rules.reducer import reduce
from rules.refusal import Refusal
from rules.wording import counted


class Step(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One action's result. It stays encoded until needed, so a long history is small and quick."""

    label: str
    opens: bool  # whether it changed the round's number
    said: msgspec.Raw
    patch: msgspec.Raw

    @property
    def events(self) -> tuple[Event, ...]:
        try:
            return _EVENTS.decode(self.said)
        except msgspec.DecodeError:
            return (Event(self.label),)


_EVENTS = msgspec.json.Decoder(tuple[Event, ...])
Move = Step | Literal["undo", "redo"]  # how a history changes


class History:
    def __init__(self, moves: Iterable[Move] = ()) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        for move in moves:
            self.record(move)

    def record(self, move: Move) -> None:
        if isinstance(move, Step):
            self.done.append(move)
            self.undone.clear()
        elif move == "undo":
            self.undone += self.done[-1:]
            del self.done[-1:]
        else:
            self.done += self.undone[-1:]
            del self.undone[-1:]

    def log(self) -> Iterator[Event]:
        for step in self.done:
            yield from step.events


def step_between(old: Fight, new: Fight, label: str, events: Iterable[Event]) -> Step:
    said = msgspec.Raw(msgspec.json.encode(tuple(events)))
    return Step(label, old.round != new.round, said, msgspec.Raw(patch.between(old, new)))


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

    def dispatch(self, action: Action, overruled: bool = False) -> tuple[Event, ...]:
        fight, events = reduce(self.fight, action, overruled)
        # A step is known by what it did, not by its dice or by an overruled objection.
        telling = (e for e in events if e.kind not in ("roll", "overruled"))
        label = next(telling, events[0] if events else Event("a change")).text
        if (more := sum(event.kind in ("harm", "heal") for event in events) - 1) > 0:
            label += f", and {more} more"
        self._commit(fight, [step_between(self.fight, fight, label, events)])
        return events

    def to_undo(self, whole_round: bool = False) -> list[Step]:
        """The steps that undo would take back, latest first."""
        done = self.history.done
        if not done:
            raise Refusal("There is nothing to undo.")
        if not whole_round:
            return done[-1:]
        openings = (i for i in range(len(done) - 2, -1, -1) if done[i].opens)
        opening = next(openings, None)
        if not self.fight.round and not done[-1].opens:
            raise Refusal("No round has begun. Plain undo takes back one step.")
        if opening is None:
            return done[-1:] if self.is_first(done[-1]) else done[::-1]
        return done[:opening:-1]

    def is_first(self, step: Step) -> bool:
        """Whether this is the step that started the fight."""
        return step.opens and not replayed(self.fight, [step], forward=False).round

    def to_redo(self, whole_round: bool = False) -> list[Step]:
        steps = []
        for step in reversed(self.history.undone):
            steps.append(step)
            if step.opens or not whole_round:
                break
        if not steps:
            raise Refusal("There is nothing to redo.")
        return steps

    def undo(self, whole_round: bool = False) -> str:
        steps = self.to_undo(whole_round)
        self._commit(replayed(self.fight, steps, forward=False), ["undo"] * len(steps))
        if whole_round:
            place = f"where round {self.fight.round} opened" if self.fight.round else "the set-up"
            return f"Undid {counted(len(steps), 'step')}, back to {place}"
        return f"Undid: {steps[0].label}"

    def redo(self, whole_round: bool = False) -> str:
        steps = self.to_redo(whole_round)
        self._commit(replayed(self.fight, steps), ["redo"] * len(steps))
        if whole_round:
            return f"Redid {counted(len(steps), 'step')}, up to: {steps[-1].label}"
        return f"Redid: {steps[0].label}"

    def _commit(self, fight: Fight, moves: list[Move]) -> None:
        self.fight = fight
        for move in moves:
            self.history.record(move)
        self.on_change(fight, moves)
