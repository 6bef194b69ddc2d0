"""The top line: which fight, where it stands, and whether it is on disk."""

from rules.model.fight import Fight
from tui.panes.cells import Line, clip, line, width_of
from tui.reports.state import position


def header(fight: Fight, problem: str | None, width: int) -> Line:
    """`problem` is why the fight is not saved; None where saving is no concern."""
    where = position(fight).replace(", ", " · ")
    saved = "" if problem is None else " NOT SAVED " if problem else " saved "
    rules = " ".join([fight.system, *(key for key in fight.options if key != "death")])
    start = max((width - 24) // 2, min(width_of(fight.name) + len(rules) + 6, width - 36))
    name = clip(fight.name or "Segue", max(8, start - len(rules) - 6))
    left = line([(f" {name} · {rules}", "header")], start - 1, (" ", "header"))
    runs = [*left, (" ", "header"), (where, "header")]
    band = line(runs, width - len(saved), (" ", "header"))
    return (*band, (saved, "unsaved" if problem else "header"))
