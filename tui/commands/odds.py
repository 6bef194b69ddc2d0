"""`odds`: actions side by side."""

from __future__ import annotations

import re
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

from rules.model.creature import NATURAL
from rules.model.fight import Fight
from rules.model.timeline import Moment, label_of
from rules.parsing.acts import TypedAct, read_act
from rules.queries.lanes import leader_of, next_declaration
from rules.queries.odds import NextRoll, Odds
from rules.queries.phrases import span_in_words
from rules.refusal import Refusal
from rules.systems import system_of
from rules.tables import spells, weapons
from saves.library import library
from tui.commands import parsers, who
from tui.commands.chores import SessionTask, promising
from tui.commands.parsers import Words, expect
from tui.commands.words import parted, phrase, with_fields
from tui.reply import Reply, Sheet

if TYPE_CHECKING:
    from tui.session import Session

_MOST, _BARS = 12, 15
_USUAL = ("dagger", "long sword", "two-handed sword")


def _wishes(fight: Fight, words: Words) -> list[TypedAct]:
    system, found = system_of(fight), []
    spaced = [piece for word in words for piece in re.split(r"(,)", word) if piece]
    for part in filter(None, parted(["," if w.casefold() == "or" else w for w in spaced], ",")):
        head, typed = with_fields(part)
        said = head[:1] == ["cast"]
        name = phrase(head[said:])
        if not typed and len(head) > 1 and all(weapons.find(w) or spells.find(w) for w in head):
            if not (weapons.find(name) or spells.find(name)):  # several one-word names
                found += _wishes(fight, [",".join(head)])
                continue
        known = spells.find(name) or (not weapons.find(name) and library.spell(name, system))
        is_spell = bool(said or known or typed.keys() & {"time", "level"})
        found.append(parsers.wish(fight, name, typed, is_spell))
    if len(found) > _MOST:
        raise Refusal(f"odds compares {_MOST} actions at most.")
    return found


def odds(fight: Fight, words: Words) -> SessionTask:
    expect(words, 1)
    actions, *against = parted(["vs" if w.casefold() == "against" else w for w in words[1:]], "vs")
    lane = fight.lanes[fight.combatants[who.one(fight, words[0])].lane]
    each, system = leader_of(fight, lane), system_of(fight)
    if len(against) > 1 or (against and len(against[0]) != 1):
        raise parsers.Usage("vs takes one combatant.")
    rival = fight.lanes[fight.combatants[who.one(fight, against[0][0])].lane] if against else None
    if lacking := system.scheduler.unready(each):
        raise Refusal(lacking)
    options = [(each, next_declaration(fight, lane))] if not actions else []
    usual = [
        action.name
        for action in (each.weapon, *each.stats.actions)
        if action.name != NATURAL or action is each.weapon
    ] + list(_USUAL)
    for wish in _wishes(fight, actions) or [parsers.wish(fight, n, {}, False) for n in usual]:
        armed, act = read_act(each, wish)
        system.scheduler.pace(armed, (act,), fight.options)
        if act.rounds and act.rounds % 1 and not system.scheduler.needs_die((act,)):
            raise Refusal(f"{act.name} takes no die: the preview of cast shows where it lands.")
        options += [(armed, (act,))] * all((act,) != known for _, known in options)

    def run(session: Session) -> Reply:
        oracle = NextRoll(fight, lane.key)
        found = [(label_of(a), oracle.odds(w, a, rival)) for w, a in options]
        when = "next roll" if (system.clock.axis == "even") else f"round {oracle.now[0]}"
        rows = _table(fight, oracle.now[0], found, rival.name if rival else "")
        data = [_json(fight, label, result) for label, result in found]
        return Reply(sheet=Sheet(f"Odds for {lane.name}: {when}", rows), data={"odds": data})

    return promising(run, f"Compare {', '.join(label_of(action) for _, action in options)}")


def _percent(chance: Fraction | None) -> str:
    """Only a certainty is shown as 0% or 100%."""
    if chance is None or chance in (0, 1):
        return "" if chance is None else f"{chance * 100}%"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{float(chance):.1%}"


def _table(
    fight: Fight, round_: int, found: list[tuple[str, Odds]], rival: str
) -> list[tuple[str, str]]:
    moments = sorted({moment for _, result in found for moment in result.lands})
    step = max(1, ceil(len(moments) / _BARS))
    buckets = [moments[i : i + step] for i in range(0, len(moments), step)]
    heights = [[sum(r.lands.get(m, 0) for m in bucket) for bucket in buckets] for _, r in found]
    tallest = max((share for shares in heights for share in shares), default=0) or 1
    versus = f"{'Before':>7}{'Level':>7}" * bool(rival)
    rows = [(" ", f"{'Lands':11}{'A round':>7}{versus}{'First':>7}  Early to late")]
    for (label, result), shares in zip(found, heights, strict=True):
        bars = "".join("·▁▂▃▄▅▆"[ceil(6 * share / tallest)] for share in shares)
        span = list(result.lands)
        lands = (
            span_in_words(system_of(fight).clock, round_, span[0], span[-1]) if span else "no slot"
        )
        versus = f"{_percent(result.before):>7}{_percent(result.level):>7}" * bool(rival)
        figures = f"{lands:11}{float(result.actions):7.2f}{versus}{_percent(result.first):>7}"
        rows.append((label[:16], f"{figures}  {bars}"))
    notes = ["A round: slots on average. First: lands before any enemy acts."]
    notes += [
        f"Before, Level: against {rival}'s next slot." if rival else "Add vs WHO for one foe."
    ]
    return [*rows, ("", ""), *(("", note) for note in notes)]


def _json(fight: Fight, label: str, result: Odds) -> dict[str, object]:
    def landing(moment: Moment, chance: Fraction) -> dict[str, object]:
        return {
            "round": moment[0],
            "at": system_of(fight).clock.at(moment[1]),
            "chance": str(chance),
        }

    chances = {
        "actions": result.actions,
        "before": result.before,
        "level": result.level,
        "first": result.first,
    }
    return {
        "action": label,
        "lands": [landing(*each) for each in result.lands.items()],
        **{key: None if value is None else str(value) for key, value in chances.items()},
    }
