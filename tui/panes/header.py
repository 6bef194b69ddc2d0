"""The top line: which fight, where it stands, and whether it is on disk."""

from rules.queries.phrases import position_in_words
from tui.panes.cells import Line, Run, clip, line, width_of
from tui.panes.display import FightDisplay

SAVED: Run = (" saved ", "header")
NOT_SAVED: Run = (" NOT SAVED ", "unsaved")
_FILL: Run = (" ", "header")


def header(display: FightDisplay, width: int, corner: Run = ("", "header")) -> Line:
    switches = display.system.scheduler.switches
    rules = " ".join([display.system.name, *(key for key in display.options if key in switches)])
    # The position is in the middle, unless a long name needs some of that room.
    middle = max((width - 24) // 2, min(width_of(display.title) + len(rules) + 6, width - 36))
    name = clip(display.title or "Segue", max(8, middle - len(rules) - 6))
    left = line([(f" {name} · {rules}", "header")], middle - 1, _FILL)
    where = position_in_words(
        display.clock, display.round, display.tick, display.ended, display.at_top
    )
    band = line([*left, _FILL, (" · ".join(where), "header")], width - len(corner[0]), _FILL)
    return *band, corner
