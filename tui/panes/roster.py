"""The roster: one row a lane."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.timeline import Lane, kind_of, label_of
from rules.parsing import names
from rules.queries import health
from rules.queries.lanes import members_of, next_declaration
from rules.queries.phrases import effect_in_short
from rules.tables import conditions
from tui.panes.cells import Run, joined, pad, pad_left, width_of
from tui.panes.display import FightDisplay
from tui.reports import card

_SIDE_MARKS = {"pc": "@", "ally": "+", "foe": " "}


class Columns(NamedTuple):
    handle: int
    name: int
    hp: int
    bar: int


def _handle(lane: Lane) -> str:
    return lane.members[0] if len(lane.members) == 1 else names.handles_together(list(lane.members))


def columns(fight: Fight, width: int) -> Columns:
    """Sized for the whole roster at full health, so that play does not shift them."""
    lanes, roomy = fight.lanes.values(), width >= 52
    most = max((each.max_hp or 0 for each in fight.combatants.values()), default=0)
    if not fight.handles:  # the players' view: no handles, and health in words
        name = max((width_of(lane.name) for lane in lanes), default=0)
        return Columns(
            0, max(4, min(name, width // 3)), len("near death"), width // 12 * (width > 40)
        )
    return Columns(
        handle=min(max((width_of(_handle(lane)) for lane in lanes), default=2), 7),
        name=max(4, min(max((width_of(lane.name) for lane in lanes), default=0), width // 4 - 1)),
        hp=max(5 + roomy, min(2 * len(str(most)) + 1, 9)),
        bar=min(width // 10, 8) if roomy else 1,
    )


def heading(c: Columns) -> list[Run]:
    text = f"{'':{c.handle + 3}}{'Name':{c.name}} {'HP':>{c.hp}} {'':{c.bar}} AC Status"
    return [(text, "dim")]


def _bar(share: float, width: int) -> Run:
    eighths = ceil(share * 8 * width)
    style = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    if width <= 1:
        return " ▁▂▃▄▅▆▇▇"[eighths] * width, style
    whole = ceil(eighths / 8) if share == 1 else min(ceil(eighths / 8), width - 1)
    return ("■" * whole).ljust(width, "·"), style


def _health(fight: Fight, party: Sequence[Combatant], c: Columns) -> list[Run]:
    first, up = party[0], sum(map(health.standing, party))
    if len(party) > 1:
        text = f"{up} up"
    elif health.state(fight, first) == "dead":
        text = "dead"
    else:
        text = card.hit_points(first)
        if width_of(text) > c.hp:
            text = f"-{first.taken}" if first.hp is None else text.partition("/")[0]
    most = sum(each.max_hp or 0 for each in party)
    left = sum(max(each.hp or 0, 0) for each in party if not each.slain)
    bar = _bar(min(left / most, 1), c.bar) if most and left else (" " * c.bar, "")
    return [(f" {pad_left(text, c.hp)} ", "" if up or first.side == "foe" else "bad"), bar]


def _status(display: FightDisplay, lane: Lane, party: Sequence[Combatant]) -> Iterator[Run]:
    fight, first = display.fight, party[0]
    slots = [slot for slot in display.slots[lane.key] if slot.pending]
    if lane.key in display.dice:
        yield f"d{display.dice[lane.key]}?", "owed"
    if first.arrives:
        yield card.arrival(first), "dim"
    if len(party) > 1:
        yield (" " if display.is_whole else ", ").join(map(_member, party[:40])), ""
    elif (state := health.state(fight, first)) == "dead":
        return
    elif state != "up":
        saves = f" +{first.passes} -{first.failures}" if first.passes or first.failures else ""
        yield state + saves, "bad"
    if any(slot.status == "held" for slot in slots):
        yield "holding", "alert"
    spell = next((slot for slot in slots if slot.kind == "spell"), None)
    if spell:
        yield f"casting {spell.label}", "spell"
    borne: dict[str, list[str]] = {}
    for each in filter(health.standing, party[:40]) if len(party) > 1 else party:
        for effect in (e for e in each.effects if e.name != conditions.CONCENTRATING):
            told = effect_in_short(fight, effect)
            borne.setdefault(told, []).append(each.handle)
    for told, handles in borne.items():
        yield (
            told
            if len(handles) == len(party)
            else f"{names.handles_together(handles) if display.is_whole else len(handles)} {told}",
            "warn",
        )
    if first.surprised and fight.round <= 1:
        yield "surprised", "warn"
    if any(each.hidden for each in party):
        yield "hidden", "alert"
    if len(party) == 1 and first.handle in display.renamed:
        yield f"seen as {display.renamed[first.handle]}", "dim"
    if first.handle in display.concentrating:
        yield "concentrating", "spell"
    if not display.is_whole:
        return
    if lane.declared:
        yield label_of(lane.declared), "spell" if kind_of(lane.declared) == "spell" else "dim"
    elif lane.active and not spell:
        doing = slots[0].label if slots else label_of(next_declaration(fight, lane))
        yield doing.partition(",")[0], "dim"


def _member(each: Combatant) -> str:
    if not health.standing(each):
        return "x"
    if each.looks:
        return each.looks
    return f"-{each.taken}" if each.hp is None else str(each.hp)


def caption(display: FightDisplay, lane: Lane, c: Columns) -> list[Run]:
    return [(" " * (c.handle + 3) + display.fight.combatants[lane.members[0]].note, "dim")]


def row(display: FightDisplay, lane: Lane, c: Columns, named: bool) -> list[Run]:
    party = members_of(display.fight, lane)
    first, turn = party[0], display.has_turn(lane)
    out = bool(first.arrives) or (first.side == "foe" and not any(map(health.standing, party)))
    label = f"{_SIDE_MARKS[first.side]}{pad(_handle(lane), c.handle)} {pad(lane.name, c.name)}"
    style = "now" if turn else "named" if named else "dim" if out else first.side
    figures = [
        *_health(display.fight, party, c),
        (f"{'' if first.ac is None else first.ac:>3} ", ""),
    ]
    if out:
        figures = [(text, "dim") for text, _ in figures]
    marker = ("▶", "now") if turn else ("→", "mark") if named else (" ", "")
    return [marker, (label, style), *figures, *joined(_status(display, lane, party), (", ", ""))]
