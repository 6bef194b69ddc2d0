"""The answer to `odds`: a table, and the same figures as JSON."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from rules.clocks.clock import Clock
from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.model.timeline import Declaration, Lane, label_of
from rules.queries.odds import NextRoll, Odds
from rules.queries.phrases import span_in_words
from rules.systems import system_of
from tui.reply import Reply, Sheet

_MOST_BARS = 15
_BARS = "·▁▂▃▄▅▆"


def report(
    fight: Fight, lane: Lane, compared: Mapping[Declaration, Combatant], rival: Lane | None
) -> Reply:
    clock, roll = system_of(fight).clock, NextRoll(fight, lane.key)
    found = [(label_of(each), roll.odds(who, each, rival)) for each, who in compared.items()]
    round_ = clock.round_to_name(roll.now)
    title = f"Odds for {lane.name}: {f'round {round_}' if round_ else 'next roll'}"
    data = [_as_json(clock, label, odds) for label, odds in found]
    return Reply(sheet=Sheet(title, _rows(clock, roll.now[0], found, rival)), data={"odds": data})


def _rows(
    clock: Clock, round_: int, found: list[tuple[str, Odds]], rival: Lane | None
) -> list[tuple[str, str]]:
    def row(lands: str, actions: str, before: str, level: str, first: str, bars: str) -> str:
        versus = f"{before:>7}{level:>7}" if rival else ""
        return f"{lands:11}{actions:>7}{versus}{first:>7}  {bars}"

    rows = [(" ", row("Lands", "A round", "Before", "Level", "First", "Early to late"))]
    histograms = _histograms([odds for _, odds in found])
    for (label, odds), bars in zip(found, histograms, strict=True):
        lands = "no slot"
        if odds.lands:
            lands = span_in_words(clock, round_, min(odds.lands), max(odds.lands))
        before, level, first = map(_percent, (odds.before, odds.level, odds.first))
        rows.append(
            (label[:16], row(lands, f"{float(odds.actions):.2f}", before, level, first, bars))
        )
    versus = (
        f"Before, Level: against {rival.name}'s next slot." if rival else "Add vs WHO for one foe."
    )
    key = "A round: slots on average. First: lands before any enemy acts."
    return [*rows, ("", ""), ("", key), ("", versus)]


def _histograms(every: list[Odds]) -> list[str]:
    """Where each lands, early to late, on one scale for all."""
    moments = sorted({moment for odds in every for moment in odds.lands})
    step = max(1, ceil(len(moments) / _MOST_BARS))
    buckets = [moments[first : first + step] for first in range(0, len(moments), step)]
    heights = [[sum(odds.lands.get(at, 0) for at in each) for each in buckets] for odds in every]
    tallest = max((chance for chances in heights for chance in chances), default=1)
    top = len(_BARS) - 1
    return ["".join(_BARS[ceil(top * chance / tallest)] for chance in each) for each in heights]


def _percent(chance: Fraction | None) -> str:
    """Only a certainty is shown as 0% or 100%."""
    if chance is None:
        return ""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{float(chance):.1%}"


def _as_json(clock: Clock, label: str, odds: Odds) -> dict[str, object]:
    lands = [
        {"round": round_, "at": clock.at(tick), "chance": str(chance)}
        for (round_, tick), chance in odds.lands.items()
    ]
    return {
        "action": label,
        "lands": lands,
        "actions": str(odds.actions),
        "before": None if odds.before is None else str(odds.before),
        "level": None if odds.level is None else str(odds.level),
        "first": str(odds.first),
    }
