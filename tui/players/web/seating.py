"""The server's side of the seats: what each is offered, and passing its taps to the dashboard."""

import asyncio
import secrets
import time
from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from rules.refusal import Refusal
from rules.seats import SeatView
from saves.files import Signature, signature
from saves.live.following import Follower
from saves.seats import channel, keys
from tui.players.web import contents

# All that a player is ever told of a tap. The DM's own refusals may hold secrets.
Answer = channel.Answer | Literal["no dashboard", "too fast"]
_LOOK_FOR_DASHBOARD = 0.25  # seconds
_LOOK_FOR_ANSWER = 0.01
_LONGEST_STEP = 5  # seconds more for a dashboard that has taken a tap and is slow to answer


class Message(Struct, forbid_unknown_fields=True):
    """From a page: the secret of its seat, or else a tap."""

    seat: str = ""
    offer: str = ""  # the id that the die or the choices came with
    face: int | None = None
    choice: str | None = None


class _LastSeen(NamedTuple):
    view: SeatView
    is_undone: bool  # the DM has taken back the player's last answer


class RateLimit:
    _MOST, _SECONDS = 20, 10

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=self._MOST)

    def allows(self) -> bool:
        now = time.monotonic()
        if len(self._times) == self._MOST and now - self._times[0] < self._SECONDS:
            return False
        self._times.append(now)
        return True


class Seating:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._secrets: dict[str, str] = {}
        self._withdrawn: dict[str, str] = {}
        self._last_seen: dict[str, _LastSeen] = {}  # by the name that each seat was given under
        self._secrets_seen: Signature | None = None
        self._has_dashboard, self._looked_for_it = False, 0.0
        # By the PC's name and the kind of offer: its occasion, and the id that pages know it by.
        # An id is good for one tap, so one that is sent twice changes nothing.
        self._offers: dict[tuple[str, str], tuple[str, str]] = {}
        self._limits: defaultdict[str, RateLimit] = defaultdict(RateLimit)

    def changed(self, is_in_use: bool) -> bool:
        before = self._secrets, self._has_dashboard
        if (seen := signature(keys.path())) != self._secrets_seen:
            with suppress(Refusal):  # the seats stay as they were, and the next look tries again
                self._secrets_seen, self._secrets = seen, keys.read()
                self._withdrawn = keys.read(withdrawn=True)
        if is_in_use and time.monotonic() - self._looked_for_it > _LOOK_FOR_DASHBOARD:
            self._look_for_dashboard()
        return before != (self._secrets, self._has_dashboard)

    def _look_for_dashboard(self) -> None:
        save = self._follower.save
        self._has_dashboard = bool(save and channel.is_listening(save))
        self._looked_for_it = time.monotonic()

    def contents_for(self, secret: str) -> dict[str, Any]:
        name = keys.holder_of(secret, self._secrets)
        if name is None:
            name = keys.holder_of(secret, self._withdrawn)
            return {"state": "withdrawn" if name else "unknown", "name": self._name_now(name or "")}
        view, public = self._follower.seat_view(name), self._follower.view
        ids, is_undone = self._ids_for(name, view), self._is_undone(name, view)
        if view is None or public is None:
            state = self._follower.why_unseated(name) if public else "no fight"
            return {"state": state, "name": self._name_now(name)}
        own = {"name": view.name, "pc": contents.of_own_pc(public, view.name, view.place)}
        if not self._has_dashboard:
            self._look_for_dashboard()
        if public.ended and not (view.die and self._has_dashboard):
            return own | {"state": "ended"}
        if not self._has_dashboard:
            return own | {"state": "no dashboard"}
        die = view.die and {
            "faces": view.die.dice.high,
            "dice": view.die.dice.faces,
            "name": view.die.dice.in_words,
            "what": view.die.what,
            "edge": view.die.edge,
        }
        choices = [choice._asdict() for choice in view.choices]
        return own | {
            "state": "seated",
            "given": "The DM has undone your last answer." if is_undone else _given(view),
            "result": "" if is_undone else _result(view),
            "answers": view.answer.number,
            "die": die,
            "die_offer": ids["die"],
            "offer": ids["choice"],
            "choices": choices,
        }

    def _name_now(self, given_as: str) -> str:
        last = self._last_seen.get(given_as)
        return last.view.name if last else given_as

    def _is_undone(self, name: str, view: SeatView | None) -> bool:
        """It stays so until the player answers again, or the seat has another occasion."""
        last, is_undone = self._last_seen.get(name), False
        if view is None:
            if last:
                self._last_seen[name] = _LastSeen(last.view._replace(fight=""), False)
            return False
        if last and last.view.fight == view.fight:
            was, now = last.view.answer.number, view.answer.number
            is_as_it_was = now == was and last.view.occasion == view.occasion
            is_undone = now < was or (last.is_undone and is_as_it_was)
        self._last_seen[name] = _LastSeen(view, is_undone)
        return is_undone

    def _ids_for(self, name: str, view: SeatView | None) -> dict[str, str]:
        die = view.die.occasion if view and view.die else ""
        occasions = {"die": die, "choice": view.occasion if view else ""}
        for kind, occasion in occasions.items():
            known = self._offers.get((name, kind))
            if known is None or known[0] != occasion:
                self._offers[name, kind] = occasion, secrets.token_hex(6)
        return {kind: self._offers[name, kind][1] for kind in occasions}

    async def tap(self, secret: str, message: Message) -> Answer:
        name, save = keys.holder_of(secret, self._secrets), self._follower.save
        if name is None:
            return "refused"
        if not self._limits[name].allows():
            return "too fast"
        key = name, "die" if message.choice is None else "choice"
        occasion, id_ = self._offers.get(key, ("", ""))
        if save is None or not occasion or id_ != message.offer:
            return "stale"
        self._offers[key] = occasion, secrets.token_hex(6)
        if not channel.is_listening(save):
            return "no dashboard"
        try:
            sent = channel.send(save, channel.Tap(secret, occasion, message.face, message.choice))
        except OSError:
            return "no dashboard"
        return await _answer_to(sent)


def _given(view: SeatView) -> str:
    answer = view.answer
    if not view.answer_is_news:
        return ""
    if answer.choice:
        return f"You declared {answer.choice}."
    return "" if answer.face is None or view.die else f"You gave {answer.face}."


def _result(view: SeatView) -> str:
    answer = view.answer
    if answer.passed is None or not view.answer_is_news:
        return ""
    what = "concentration check" if answer.reason == "concentration" else answer.reason
    damage = f", and took {answer.damage} damage" if answer.damage > 0 else ""
    return f"You {'passed' if answer.passed else 'failed'} your {what}{damage}."


async def _answer_to(sent: Path) -> Answer:
    answer = await _wait_for_answer(sent, channel.PATIENCE)
    if answer is None and not channel.take_back(sent):
        answer = await _wait_for_answer(sent, _LONGEST_STEP)
    return answer or "no dashboard"


async def _wait_for_answer(sent: Path, seconds: float) -> Answer | None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        await asyncio.sleep(_LOOK_FOR_ANSWER)
        if answer := channel.answer_to(sent):
            return answer
    return None
