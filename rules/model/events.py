"""What a step has to say."""

from typing import Literal

from msgspec import Struct

EventKind = Literal[
    "info",
    "roll",  # dice and their arithmetic
    "turn",  # a slot has come up
    "round",  # a round, or the fight, begins or ends
    "harm",
    "heal",
    "alert",  # the DM may have to act on it
    "left",  # a part of an action that Segue does not do
    "overruled",  # the DM has set a rule of the game aside
]


class Event(Struct, frozen=True, array_like=True, gc=False):
    """One line of the log. Its text is for people, and code goes by its kind."""

    text: str
    kind: EventKind = "info"
