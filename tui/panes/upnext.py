"""Whose turn it is, and who comes after."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rules.model.timeline import PlacedSlot, is_in_a_later_pass, is_in_surprise
from rules.queries.order import simultaneous
from rules.queries.phrases import moment_in_words
from tui.panes.axis import count_label
from tui.panes.cells import Line, Run, clip_name, length, pad, width_of
from tui.panes.display import FightDisplay

_SHORT = 4  # in a pane of this many rows or fewer, the last takes several slots


def rows(display: FightDisplay, width: int, height: int, longest_name: int) -> Iterator[Line]:
    current, coming = display.current, display.coming[: height + width // 8]
    counts = counts_of(display, [*display.last_played, *filter(None, [current]), *coming])
    name_width = min(longest_name, width * 2 // 5)
    if current:
        name = pad(current.name, max(name_width, width_of(current.name)))
        yield ((pad(f"▶{counts[current.id]:>4} {name}  {doing(current)}", width), "now"),)
    else:
        yield ((pad(f" {between_turns(display)}", width), "now"),)
    room = height - 1
    if display.foes_are_unseen and room:
        room -= 1
        yield ((f"      {foes_unseen(display)}", "dim"),)
    is_crowded = height <= _SHORT and len(coming) > room
    one_a_row = coming[: max(0, room - 1) if is_crowded else room]
    for slot in one_a_row:
        yield _row(
            counts[slot.id],
            slot.name,
            name_width,
            display.style_of(slot.lane),
            slot.kind,
            doing(slot),
        )
    if len(one_a_row) < room:
        if rest := coming[len(one_a_row) :]:
            yield _in_one_row(display, rest, counts, width)
        elif current:
            yield from _next_round(display, name_width)


@lru_cache(maxsize=512)
def _row(count: str, name: str, name_width: int, side: str, kind: str, action: str) -> Line:
    named = pad(clip_name(name, name_width), name_width)
    return (f" {count:>4} ", ""), (named, side), (f"  {action}", "spell" if kind == "spell" else "")


def counts_of(display: FightDisplay, slots: list[PlacedSlot]) -> dict[int, str]:
    """By id: `15 `, or `15=` for one that is simultaneous with the slot before or after it."""
    counts = {}
    tied = {each.id for pair in pairwise(slots) if simultaneous(*pair) for each in pair}
    clock, this_round = display.clock, display.now[0]
    for slot in slots:
        round_ = clock.round_to_name(slot.moment, this_round)
        count = f"r{round_}" if round_ else count_label(clock, slot.tick)
        counts[slot.id] = f"{count}=" if slot.id in tied else f"{count} "
    return counts


def foes_unseen(display: FightDisplay) -> str:
    """So that the list is not taken for the whole order."""
    return "Foes may act before any of these" if display.coming else "Foes may still act"


def doing(slot: PlacedSlot) -> str:
    if slot.status == "lost":
        return f"{slot.full_label} is lost"
    return f"{slot.full_label} lands" if slot.kind == "spell" else slot.full_label


def between_turns(display: FightDisplay) -> str:
    if display.ended:
        return "The fight has ended"
    if not display.round:
        return "Not started"
    if not display.at_top:
        return moment_in_words(display.clock, display.now).capitalize()
    owes_initiative = any(each.reason == "initiative" for each in display.owed)
    if owes_initiative and display.system.scheduler.declares:
        return f"Round {display.round}: declare, then roll"
    return f"Top of round {display.round}"


def _in_one_row(
    display: FightDisplay, slots: Sequence[PlacedSlot], counts: dict[int, str], width: int
) -> Line:
    """As many as fit, without their actions."""
    runs: list[Run] = []
    for before, slot in pairwise([slots[0], *slots]):
        count = counts[slot.id]
        starts_over = slot.round == before.round and is_in_a_later_pass(slot.tick, before.tick)
        gap = " │ " if starts_over and not display.clock.runs_on else "  "  # a new phase or pass
        lead = f"{gap}{count.strip()} " if runs else f" {count:>4} "
        if runs and length(runs) + len(lead) + width_of(slot.name) > width:
            break
        runs += [(lead, ""), (slot.name, display.style_of(slot.lane))]
    return tuple(runs)


def next_round(display: FightDisplay) -> tuple[str, Sequence[PlacedSlot]]:
    """A heading for it, if rounds start over; and where the order is fixed, those who will act."""
    round_, scheduler = display.clock.starts_over_in(display.round), display.system.scheduler
    if round_ is None or is_in_surprise(display.tick):
        return "", ()
    if scheduler.rerolls:
        return f"round {round_}: new dice", ()
    return f"round {round_}", display.standing_order() if scheduler.order_is_fixed else ()


def _next_round(display: FightDisplay, name_width: int) -> Iterator[Line]:
    heading, slots = next_round(display)
    if heading:
        yield ((f"      then {heading}", "dim"),)
    for slot in slots:
        count = f"{count_label(display.clock, slot.tick)} "
        yield _row(count, slot.name, name_width, display.style_of(slot.lane), "", "")
