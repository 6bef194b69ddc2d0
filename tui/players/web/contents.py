"""What the page shows of a fight, as plain data. It is made from the players' view alone."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

from rules.model.players_view import PlayersView, Vitals
from rules.model.timeline import START, Moment, PlacedSlot, is_in_a_later_pass
from rules.parsing import names
from rules.queries.order import simultaneous
from rules.queries.owed import side_name
from rules.queries.phrases import position_in_words, when_in_words
from rules.wording import listed
from tui.panes import roster, upnext
from tui.panes.axis import EvenAxis, RoundAxis, count_label
from tui.panes.cells import Run
from tui.panes.display import RosterRow
from tui.panes.players_display import PlayersDisplay
from tui.panes.timeline import Timeline

Data = dict[str, Any]
_CELLS = 44  # a running count is laid out as for a pane so wide, which suits a phone
_BETWEEN_LABELS = 8  # per cent of the timeline, or they would run together
_PARTY = side_name(foes=False)
_MOST_COMING = 12
_MOST_FOES = 120


def of_fight(view: PlayersView | None) -> Data | None:
    if view is None or not view.lanes:
        return None
    display = PlayersDisplay(view)
    axis = (EvenAxis if display.clock.runs_on else RoundAxis)(display, _CELLS, 0)
    timeline = Timeline(display, axis, axis.width)
    living, current = display.living_lanes(), display.current
    party = [key for key in view.lanes if display.side(key) != "foe"]
    foes = [key for key in view.lanes if display.side(key) == "foe" and key in living]
    where = position_in_words(display.clock, view.round, view.tick, view.ended, display.at_top)
    return {
        "where": " · ".join(where),
        "now": _slot(display, current) if current else None,
        "between": upnext.between_turns(display),
        "owed": _owed(view),
        "reminders": [words for words, _ in display.reminders(brief=False)],
        "caveat": upnext.foes_unseen(display) if display.foes_are_unseen else "",
        "coming": _coming(display),
        "axis": _axis(display, timeline),
        "party": [_lane(display, timeline, key) for key in party],
        "foes": [_lane(display, timeline, key) for key in foes[:_MOST_FOES]],
        "foes_up": sum(each.is_standing for key in foes for each in display.row(key).members),
        "more_foes": max(0, len(foes) - _MOST_FOES),
        "dead": names.together(lane.name for key, lane in view.lanes.items() if key not in living),
    }


def of_own_pc(view: PlayersView, name: str, place: tuple[str, int]) -> Data:
    """What a seat keeps in view."""
    display, (key, member) = PlayersDisplay(view), place
    row = RosterRow(name, (display.row(key).members[member],))
    return _row(display, key, row) | {"when": _when_it_acts(display, key)}


def _when_it_acts(display: PlayersDisplay, key: str) -> str:
    if display.ended or not display.round:
        return ""
    if display.current and display.current.lane == key:
        return "It is your turn"
    if any(slot.lane == key for slot in display.held):
        return "You are holding your action"
    moments = [slot.moment for slot in display.coming if slot.lane == key]
    again = upnext.next_round(display)[1]
    moments += [(display.round + 1, slot.tick) for slot in again if slot.lane == key]
    if moments:
        return f"You act {when_in_words(display.clock, display.round, moments[0], moments[0])}"
    if key in display.die_by_lane:
        return "Your turn waits for the dice"
    return "You have no turn left in this round"


def _owed(view: PlayersView) -> list[str]:
    """`Joe and Mia: d10 initiative`."""
    by_die: defaultdict[str, list[str]] = defaultdict(list)
    for each in view.owed:
        by_die[f"{each.dice} {each.reason}"].append(each.name.replace(_PARTY, _PARTY.lower()))
    return [f"{listed(dict.fromkeys(owing))}: {die}" for die, owing in by_die.items()]


def _slot(display: PlayersDisplay, slot: PlacedSlot) -> Data:
    """Its name and its `doing` make one phrase: `Mia’s spell lands`, `Joe: long sword`."""
    side = display.style_of(slot.lane)
    if slot.kind == "spell":
        doing = f"’s spell {'is lost' if slot.status == 'lost' else 'lands'}"
    else:
        words = upnext.doing(slot)
        doing = words and f"{' ' if side == 'foe' else ': '}{words}"
    return {"name": slot.name, "doing": doing, "side": side}


def _coming(display: PlayersDisplay) -> list[Data]:
    """Slots, with a heading before those of a later round."""
    rows: list[Data] = []
    before, last_round = display.current, None
    for slot in display.coming[:_MOST_COMING]:
        round_ = display.clock.round_to_name(slot.moment, display.now[0])
        if round_ and round_ != last_round:
            rows.append({"heading": f"Round {round_}"})
        is_tied = before and simultaneous(before, slot)
        count = "and" if is_tied and rows else count_label(display.clock, slot.tick)
        rows.append(_slot(display, slot) | {"count": count})
        before, last_round = slot, round_
    heading, again = upnext.next_round(display)
    if heading and display.current and not last_round:
        rows.append({"heading": heading.capitalize()})
        for slot in again:
            count = count_label(display.clock, slot.tick)
            rows.append(_slot(display, slot) | {"count": count, "doing": ""})
    return rows[:_MOST_COMING]


def _share(timeline: Timeline, cell: int) -> float:
    """How far across the timeline the middle of a cell lies, in per cent."""
    width = timeline.axis.width
    return round(min(max(cell + 0.5, 0), width) * 100 / width, 1)


def _axis(display: PlayersDisplay, timeline: Timeline) -> Data:
    axis, now = timeline.axis, timeline.now(display)
    labels: list[tuple[float, str]] = []
    edges = list(axis.round_edges())
    named = list(zip(axis.moments, axis.labels(), strict=True))
    for (before, _), (moment, label) in pairwise([named[0], *named]):
        at = _share(timeline, axis.x(moment))
        if not display.clock.runs_on and _starts_over(before, moment):
            edges.append(axis.x(moment) // axis.step * axis.step)
            label = "next" if moment[0] > before[0] else "then"
            at = min(_share(timeline, axis.x(moment) + axis.step // 2), 100 - _BETWEEN_LABELS / 1.5)
            labels = [each for each in labels if at - each[0] >= 1.5 * _BETWEEN_LABELS]
        if label and (not labels or at - labels[-1][0] >= _BETWEEN_LABELS):
            labels.append((at, label))
    return {
        "labels": labels,
        "edges": [_share(timeline, x) for x in sorted(set(edges))],
        "now": _share(timeline, now) if now >= 0 else None,
    }


def _starts_over(before: Moment, moment: Moment) -> bool:
    """Whether the counts begin again here, with a new round or another pass over this one."""
    is_later_pass = before[1] > START and is_in_a_later_pass(moment[1], before[1])
    return moment[0] > before[0] or is_later_pass


def _lane(display: PlayersDisplay, timeline: Timeline, key: str) -> Data:
    width = timeline.axis.width
    marks = [
        {
            "from": _share(timeline, start),
            "at": _share(timeline, mark),
            "kind": slot.kind,
            "status": slot.status,
            "lands": mark < width,
        }
        for slot, start, mark in timeline.placed_on(display, key)
        if mark >= 0 and start < width
    ]
    is_now = bool(display.current and display.current.lane == key)
    return _row(display, key, display.row(key)) | {"is_now": is_now, "marks": marks}


def _row(display: PlayersDisplay, key: str, row: RosterRow) -> Data:
    status, first = roster.status_of(display, key, row), row.members[0]
    grave = list(status.grave)
    if grave and len(row.members) == 1 and (first.vitals.passes or first.vitals.failures):
        grave[0] = _death_saves(first.vitals)
    return {
        "name": row.name,
        "side": first.side,
        "health": roster.health_in_words(row.members),
        "bar": _bar(row),
        "ac": first.ac,
        "status": [*grave, *status.other],
    }


def _death_saves(vitals: Vitals) -> Run:
    return f"{vitals.state}: {vitals.passes} passed, {vitals.failures} failed", "bad"


def _bar(row: RosterRow) -> Data | None:
    """Only one whose hit points are known, and who is not in a group, has one."""
    vitals = row.members[0].vitals
    if len(row.members) > 1 or vitals.state == "dead" or vitals.hp is None or not vitals.max_hp:
        return None
    share = max(vitals.hp, 0) / vitals.max_hp
    return {"left": round(100 * share), "style": roster.health_style(share)}
