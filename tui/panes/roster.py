"""The roster: one row a lane."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

from rules.model.players_view import Vitals
from rules.parsing import names
from rules.queries.phrases import hit_points_in_words
from tui.panes.cells import Line, Run, joined, pad, pad_left
from tui.panes.display import FightDisplay, Member, Members, RosterRow, RosterWidths

_SIDE_MARKS = {"pc": "@", "ally": "+", "foe": " "}
_Emphasis = Literal["", "named", "now"]
_MARKERS: dict[_Emphasis, Run] = {"": (" ", ""), "named": ("→", "mark"), "now": ("▶", "now")}
_MOST_CROSSES = 3
_MEMBERS_SHOWN = 40  # more than a row can hold


class Columns(NamedTuple):
    """The width of each, in cells."""

    handle: int
    name: int
    hp: int
    bar: int


def fit_columns(needs: RosterWidths, width: int) -> Columns:
    """Sized for the whole roster at full health, so that play does not shift them."""
    if needs.hit_points is None:
        name = max(4, min(needs.name, width // 3))
        return Columns(needs.handle, name, len("near death"), width // 12 if width > 40 else 0)
    is_roomy = width >= 52
    return Columns(
        handle=min(needs.handle, 7),
        name=max(4, min(needs.name, width // 4 - 1)),
        hp=max(6 if is_roomy else 5, min(needs.hit_points, 9)),
        bar=min(width // 10, 8) if is_roomy else 1,
    )


def heading(columns: Columns) -> list[Run]:
    indent = " " * (columns.handle + 3)
    titles = f"{'Name':{columns.name}} {'HP':>{columns.hp}} {'':{columns.bar}} AC Status"
    return [(indent + titles, "dim")]


def caption(row: RosterRow, columns: Columns) -> list[Run]:
    """A second line for the row, where there is room."""
    return [(" " * (columns.handle + 3) + row.note, "dim")]


def runs(
    display: FightDisplay, key: str, row: RosterRow, columns: Columns, is_named: bool
) -> list[Run]:
    """`is_named` is whether the line being typed speaks of it."""
    emphasis: _Emphasis = "named" if is_named else ""
    if display.current and display.current.lane == key:
        emphasis = "now"
    figures = _figures(row.name, row.members, bool(row.arrival), columns, emphasis)
    return [*figures, *joined(_status(display, key, row), (", ", ""))]


@lru_cache(maxsize=128)  # most rows are the same from one step to the next
def _figures(
    name: str, members: Members, is_waiting: bool, columns: Columns, emphasis: _Emphasis
) -> Line:
    """All of a row that comes before its status."""
    first = members[0]
    is_out = is_waiting or (first.side == "foe" and not any(map(_is_up, members)))
    handles = names.handles_together(member.handle for member in members if member.handle)
    label = f"{_SIDE_MARKS[first.side]}{pad(handles, columns.handle)} {pad(name, columns.name)}"
    ac = "" if first.ac is None else first.ac
    figures = [_hit_points(members, columns.hp), _bar(members, columns.bar), (f"{ac:>3} ", "")]
    if is_out:
        figures = [(words, "dim") for words, _ in figures]
    return _MARKERS[emphasis], (label, emphasis or ("dim" if is_out else first.side)), *figures


def _is_up(member: Member) -> bool:
    return member.vitals.state == "up"


def _hit_points(members: Members, width: int) -> Run:
    first, up = members[0], sum(1 for member in members if _is_up(member))
    if len(members) > 1:
        words = f"{up} up"
    elif first.vitals.state == "dead":
        words = "dead"
    else:
        words = first.looks or _hit_points_within(first.vitals, width)
    return f" {pad_left(words, width)} ", "" if up or first.side == "foe" else "bad"


def _hit_points_within(vitals: Vitals, width: int) -> str:
    """In a narrow column, the maximum is left off."""
    words = hit_points_in_words(vitals)
    return words if len(words) <= width else hit_points_in_words(vitals, brief=True)


def _bar(members: Members, width: int) -> Run:
    most = sum(member.vitals.max_hp or 0 for member in members)
    left = sum(member.vitals.hp or 0 for member in members if _is_up(member))
    if not most or not left:
        return " " * width, ""
    share = min(left / most, 1)
    style = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    if width <= 1:
        return "▁▁▂▃▄▅▆▇▇"[ceil(share * 8)] * width, style
    cells = width if share == 1 else min(ceil(share * width), width - 1)  # any wound shows
    return ("■" * cells).ljust(width, "·"), style


def _status(display: FightDisplay, key: str, row: RosterRow) -> Iterator[Run]:
    vitals = row.members[0].vitals
    if key in display.die_by_lane:
        yield f"d{display.die_by_lane[key]}?", "owed"
    if row.arrival:
        yield row.arrival, "dim"
    if len(row.members) > 1:
        yield from _effects(row.members)  # first, as a large group's HP fill the column
        yield _group_health(row.members), ""
    elif vitals.state == "dead":
        return
    elif vitals.passes or vitals.failures:
        yield f"{vitals.state} +{vitals.passes} -{vitals.failures}", "bad"
    elif vitals.state != "up":
        yield vitals.state, "bad"
    pending = [slot for slot in display.slots_by_lane[key] if slot.pending]
    if any(slot.status == "held" for slot in pending):
        yield "holding", "alert"
    if spell := next((slot for slot in pending if slot.kind == "spell"), None):
        yield f"casting {spell.label}", "spell"
    if len(row.members) == 1 and row.members[0].effects:
        yield from _effects(row.members)
    yield from row.secrets


def _group_health(members: Members) -> str:
    """Each in order, with an x for the dead; once those are many, only the living, by handle."""
    living = [member for member in members if _is_up(member)]
    if members[0].handle and len(members) - len(living) > _MOST_CROSSES:
        return " ".join(f"{each.handle}:{_member_health(each)}" for each in living[:_MEMBERS_SHOWN])
    between = " " if members[0].handle else ", "
    return between.join(map(_member_health, members[:_MEMBERS_SHOWN]))


def _member_health(member: Member) -> str:
    if not _is_up(member):
        return "x"
    if member.looks:
        return member.looks
    return f"-{member.vitals.taken}" if member.vitals.hp is None else str(member.vitals.hp)


def _effects(members: Members) -> Iterator[Run]:
    """Each effect once. If only some of a group bear it, it says which, or how many."""
    bearers: defaultdict[str, list[str]] = defaultdict(list)
    for member in members[:_MEMBERS_SHOWN]:
        if len(members) == 1 or _is_up(member):
            for effect in dict.fromkeys(member.effects):
                bearers[effect].append(member.handle)
    for effect, handles in bearers.items():
        if len(members) == 1 or len(handles) == sum(map(_is_up, members[:_MEMBERS_SHOWN])):
            yield effect, "warn"
        else:
            who = names.handles_together(handles) if handles[0] else len(handles)
            yield f"{who} {effect}", "warn"
