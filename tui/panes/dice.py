"""The foot of the screen: who owes which die, the entry line, and what Enter did or will do."""

from collections.abc import Iterable
from itertools import takewhile

from rules import limits
from rules.model.events import Event, EventKind
from rules.model.players_view import OwedDie
from rules.model.throws import LANE_REASONS
from tui.panes.cells import Line, Run, clip, clip_name, joined, length, width_of, wrap
from tui.panes.display import FightDisplay
from tui.panes.layout import border
from tui.panes.log import EVENT_STYLES
from tui.panes.timeline import LEGEND

_BETWEEN: Run = (" · ", "dim")


_URGENCY: dict[EventKind, int] = {
    "alert": 0, "overruled": 0, "harm": 1, "heal": 1, "left": 1,
    "round": 2, "turn": 2, "info": 2, "roll": 3,
}  # fmt: skip


def rule(display: FightDisplay, width: int) -> Line:
    """The pane's top border, with each die that is owed, in order."""
    return border(
        "╰╯", width, (("Dice", "title"), *_owed(display.owed, width - 12)), ((LEGEND, "dim"),)
    )


def _owed(owed: list[OwedDie], room: int) -> list[Run]:
    """In full if that fits. If not, like dice are named once; and then the names are cut."""
    first = list(takewhile(lambda each: each.reason not in LANE_REASONS, owed))
    if first and first != owed:  # initiative waits its turn, so that none is typed for a save
        later: Run = (f" then {owed[len(first)].reason} ", "alert")
        return [*_owed(first, room - len(later[0])), later]
    kinds = [
        each.dice + ("" if each.reason == "initiative" else f" {each.reason}") for each in owed
    ]
    chips = [f" {each.name} {kind} " for each, kind in zip(owed, kinds, strict=True)]
    for longest in (limits.NAME, 8, 5, 3):
        if sum(width_of(chip) + 1 for chip in chips) <= room:
            break
        chips = [clip_name(each.name, longest) for each in owed]
        for place, kind in enumerate(kinds):
            if kinds[place - 1 : place] != [kind]:
                chips[place] = f"{kind}: {chips[place]}"
    runs: list[Run] = []
    for shown, chip in enumerate(chips):
        more = f" +{len(chips) - shown} more"
        if length(runs) + width_of(chip) + 1 > room - (0 if shown == len(chips) - 1 else len(more)):
            if shown and length(runs) + sum(width_of(each) + 1 for each in chips[shown:]) > room:
                return [*runs, (more, "alert")]
        runs += [(" ", ""), (chip, "owed")]
    return runs


def entry(typed: str, cursor: int, placeholder: str, width: int) -> list[Run]:
    """The entry line. A long one is shown from a point that jumps, and does not slide."""
    typed, room = typed.replace("\n", "⏎"), width - 5
    start = max(0, cursor - room) // (room // 2) * (room // 2)
    while width_of(typed[start:cursor]) >= room:
        start += room // 4
    return [
        (" … " if start else " > ", "mark"),
        (typed[start:cursor], "bold"),
        (typed[cursor : cursor + 1] or " ", "cursor"),
        (typed[cursor + 1 : cursor + width], "bold") if typed else (f" {placeholder}", "dim"),
    ]


def message(events: Iterable[Event], width: int, height: int) -> tuple[list[list[Run]], bool]:
    """Events run together, the most urgent first; and whether they all fitted.

    What is left to the DM comes last, and has its rows however much else there is.
    """
    ordered = sorted(events, key=lambda event: _URGENCY[event.kind])
    done = [each for each in ordered if each.kind != "left"]
    left = [(each.text, EVENT_STYLES["left"]) for each in ordered if each.kind == "left"]
    last_rows, is_whole = flowed(left, width, max(1, height - bool(done)))
    if len(last_rows) >= height:
        return last_rows, is_whole and not done
    parts = [(each.text, "" if each.kind == "roll" else EVENT_STYLES[each.kind]) for each in done]
    rows, fitted = flowed(parts, width, height - len(last_rows))
    return rows + last_rows, fitted and is_whole


def flowed(parts: list[Run], width: int, height: int) -> tuple[list[list[Run]], bool]:
    """As many to a row as fit; and whether they all did."""
    rows: list[list[Run]] = []
    for shown, (text, style) in enumerate(parts):
        if rows and length([*rows[-1], _BETWEEN]) + width_of(text) <= width:
            rows[-1] += [_BETWEEN, (text, style)]
            continue
        if len(rows) == height:
            rows[-1] = _ending_in_a_count(rows[-1], len(parts) - shown, width)
            return rows, False
        for piece in wrap(text[: width * 5], width - 3):
            rows.append([("   ", ""), (piece, style)])
        if len(rows) > height:
            indent, (last_words, _) = rows[height - 1]
            rows[height - 1] = [indent, (clip(last_words + " …", width - 3), style)]
            return rows[:height], False
    return rows, True


def _ending_in_a_count(row: list[Run], left_out: int, width: int) -> list[Run]:
    """The row with `+3 more` at its end, less as many of its own events as that takes."""
    while len(row) > 2 and length(row) + len(f" +{left_out} more") > width:
        row, left_out = row[:-2], left_out + 1
    return [*row, (f" +{left_out} more", "dim")]


def results(events: Iterable[Event]) -> list[Event]:
    """Those that the DM must see, as against the dice and the working behind them."""
    return [event for event in events if _URGENCY[event.kind] <= 1]


def reminders(display: FightDisplay, width: int, otherwise: str) -> list[Run]:
    """The last line of the screen."""
    runs = []
    if display.round and not display.ended:
        runs = joined(display.reminders(brief=False))
        if length(runs) >= width:
            runs = joined(display.reminders(brief=True))
    elif not display.ended and (forecast := display.forecast()):
        otherwise = f"{forecast}   {otherwise}"
    return [(" ", ""), *(runs or [(otherwise, "dim")])]
