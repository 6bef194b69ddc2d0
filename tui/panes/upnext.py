"""Whose turn it is, and who comes after."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.model.timeline import PlacedSlot
from rules.queries.order import simultaneous
from rules.queries.phrases import moment_in_words
from tui.panes.axis import count_label
from tui.panes.cells import Run, length, pad, width_of
from tui.panes.display import FightDisplay

_MOST = 9  # rows, unless the pane is very tall; each is sent again at every step
_SHORT = 4  # in a pane of this many rows or fewer, the last takes several slots


def rows(display: FightDisplay, width: int, height: int) -> Iterator[list[Run]]:
    height = min(height, _MOST) if height < 2 * _MOST else 2 * _MOST
    current, coming = display.current, display.coming[: height + width // 8]
    slots = [current, *coming] if current else coming
    name_width = min(max((width_of(slot.name) for slot in slots[:height]), default=0), width // 3)
    count = partial(_count, display, neighbours=[*display.last_played, *slots])
    if current:
        name = pad(current.name, max(name_width, width_of(current.name)))
        yield [(pad(f"▶{count(current):>4} {name}  {_doing(current)}", width), "now")]
    else:
        yield [(pad(f" {_between_turns(display)}", width), "now")]
    is_crowded = height <= _SHORT and len(coming) >= height
    one_a_row = coming[: height - 2] if is_crowded else coming[: height - 1]
    for slot in one_a_row:
        yield [
            (f" {count(slot):>4} ", ""),
            (pad(slot.name, name_width), display.style_of(slot.lane)),
            (f"  {_doing(slot)}", "spell" if slot.kind == "spell" else ""),
        ]
    if len(one_a_row) < height - 1:
        if rest := coming[len(one_a_row) :]:
            yield _in_one_row(display, rest, count, width)
        elif current:
            yield from _then_the_next_round(display)


def _count(display: FightDisplay, slot: PlacedSlot, neighbours: list[PlacedSlot]) -> str:
    """`15 `, or `15=` if it is simultaneous with another."""
    round_ = display.clock.round_to_name(slot.moment, display.now[0])
    count = f"r{round_}" if round_ else count_label(display.clock, slot.tick)
    is_tied = any(other is not slot and simultaneous(slot, other) for other in neighbours)
    return f"{count}=" if is_tied else f"{count} "


def _doing(slot: PlacedSlot) -> str:
    if slot.status == "lost":
        return f"{slot.full_label} is lost"
    return f"{slot.full_label} lands" if slot.kind == "spell" else slot.full_label


def _between_turns(display: FightDisplay) -> str:
    if display.ended:
        return "The fight has ended"
    if not display.round:
        return "Not started"
    if not display.at_top:
        return moment_in_words(display.clock, display.now).capitalize()
    if display.owed and display.system.scheduler.declares(display.options):
        return f"Top of round {display.round}: declare, then roll"
    return f"Top of round {display.round}"


def _in_one_row(
    display: FightDisplay, slots: list[PlacedSlot], count: Callable[[PlacedSlot], str], width: int
) -> list[Run]:
    """As many as fit, without their actions."""
    runs: list[Run] = []
    for slot in slots:
        lead = f"  {count(slot).strip()} " if runs else f" {count(slot):>4} "
        if runs and length(runs) + len(lead) + width_of(slot.name) > width:
            break
        runs += [(lead, ""), (slot.name, display.style_of(slot.lane))]
    return runs


def _then_the_next_round(display: FightDisplay) -> Iterator[list[Run]]:
    if round_ := display.clock.starts_over_in(display.round):
        new_dice = ": new dice" if display.system.scheduler.rerolls(display.options) else ""
        yield [(f"      then round {round_}{new_dice}", "dim")]
