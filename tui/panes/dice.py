"""The foot of the screen: who owes which die, the entry line, and what Enter did or will do."""

from collections.abc import Iterable

from rules.model.events import Event
from tui.panes.cells import Line, Run, clip, joined, length, width_of, wrap
from tui.panes.display import FightDisplay
from tui.panes.layout import border
from tui.panes.log import EVENT_STYLES
from tui.panes.timeline import LEGEND

_BETWEEN: Run = (" · ", "dim")


def rule(display: FightDisplay, width: int) -> Line:
    """The pane's top border, with each die that is owed."""
    title: list[Run] = [("Dice", "title")]
    room = width - 20
    for shown, owed in enumerate(display.owed):
        why = "" if owed.reason == "initiative" else f" {owed.reason}"
        chip = f" {owed.name} d{owed.die}{why} "
        room -= width_of(chip) + 1
        if room < 0 and shown:
            title.append((f" +{len(display.owed) - shown} more", "alert"))
            break
        title += [(" ", ""), (chip, "owed")]
    return border("╰╯", width, title, note=[(LEGEND, "dim")])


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
    """Events run together, alerts first; and whether they all fitted."""
    rows: list[list[Run]] = []
    ordered = sorted(events, key=lambda event: event.kind not in ("alert", "overruled"))
    for shown, event in enumerate(ordered):
        style = "" if event.kind == "roll" else EVENT_STYLES[event.kind]
        if rows and length([*rows[-1], _BETWEEN]) + width_of(event.text) <= width:
            rows[-1] += [_BETWEEN, (event.text, style)]
            continue
        if len(rows) == height:
            rows[-1] = _ending_in_a_count(rows[-1], len(ordered) - shown, width)
            return rows, False
        for part in wrap(event.text[: width * 5], width - 3):
            rows.append([("   ", ""), (part, style)])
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
