"""Whose turn it is, and who comes after."""

from collections.abc import Iterator

from rules.model.timeline import Slot
from rules.queries.order import at_top, simultaneous
from rules.queries.phrases import moment_in_words
from rules.systems import system_of
from tui.panes.cells import Run, length, pad, width_of
from tui.panes.display import FightDisplay

_MOST = 9  # rows, unless the pane is very tall; each is sent again at every step


def _doing(slot: Slot) -> str:
    if slot.status == "lost":
        return f"{slot.full_label} is lost"
    return f"{slot.full_label} lands" if slot.kind == "spell" else slot.full_label


def _count(display: FightDisplay, slot: Slot) -> str:
    at = display.system.clock.at(slot.tick)
    if display.system.clock.axis != "even" and slot.round > display.fight.now[0]:
        return f"r{slot.round}"
    return "top" if at == "start" else str(at)


def _between_turns(display: FightDisplay) -> str:
    fight = display.fight
    if fight.ended or not fight.round:
        return "The fight has ended" if fight.ended else "Not started"
    if not at_top(fight):
        return moment_in_words(system_of(fight).clock, fight.now).capitalize()
    declaring = ": declare, then roll" * (
        display.system.scheduler.declares(fight.options) and bool(display.owed)
    )
    return f"Top of round {fight.round}{declaring}"


def rows(display: FightDisplay, width: int, height: int) -> Iterator[list[Run]]:
    height, current = min(height, _MOST if height < 2 * _MOST else 2 * _MOST), display.current
    coming = display.coming[: height + width // 8]
    slots = [current, *coming] if current else coming
    names = min(max((width_of(slot.name) for slot in slots[:height]), default=0), width // 3)
    around = [*display.last_played, *slots]

    def count(slot: Slot) -> str:
        tied = any(other is not slot and simultaneous(slot, other) for other in around)
        return f"{_count(display, slot)}{'=' if tied else ' '}"

    if current:
        text = f"▶{count(current):>4} {pad(current.name, max(names, width_of(current.name)))}"
        yield [(pad(f"{text}  {_doing(current)}", width), "now")]
    else:
        yield [(pad(f" {_between_turns(display)}", width), "now")]
    # In a short pane the last row takes several, without their actions.
    listed = coming[: height - 1] if len(coming) < height or height > 4 else coming[: height - 2]
    for slot in listed:
        style = "spell" if slot.kind == "spell" else ""
        name = (pad(slot.name, names), display.side(slot.lane))
        yield [(f" {count(slot):>4} ", ""), name, (f"  {_doing(slot)}", style)]
    if len(listed) < height - 1 and (rest := coming[len(listed) :]):
        runs: list[Run] = []
        for slot in rest:
            lead = f" {count(slot):>4} " if not runs else f"  {count(slot).strip()} "
            if runs and length(runs) + len(lead) + width_of(slot.name) > width:
                break
            runs += [(lead, ""), (slot.name, display.side(slot.lane))]
        yield runs
    elif len(listed) < height - 1 and current and display.system.clock.axis != "even":
        again = ": new dice" * display.system.scheduler.rerolls(display.fight.options)
        yield [(f"      then round {display.fight.round + 1}{again}", "dim")]
