"""Which lanes are on the screen, when there are too many for it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tui.panes.layout import Layout

_LEAST_PAGED = 3  # rows


@dataclass
class Scrolling:
    """How far each pane is scrolled. No command depends on it."""

    timeline: int = 0  # half windows from now
    roster: int = 0  # the first lane shown
    roster_by_hand: bool = False  # so it does not follow the turn
    log: int = 0  # lines back from the end
    sheet: int | None = None  # the first line shown; None for where the sheet opens
    page: int = 10  # lines that a key scrolls; set by the layout


class Page(NamedTuple):
    lanes: dict[str, int]  # each with the rows that its members get
    which: str  # `1-14 of 20`; nothing if they are all there


def page_of(
    keys: list[str],
    party: Sequence[Collection[str]],
    active: str | None,
    named: tuple[str, ...],
    scrolling: Scrolling,
    boxes: Layout,
    member_rows: Mapping[str, int],
) -> Page:
    """The first of the sets in `party` that has room stays in view, and the rest are paged.

    `scrolling` is moved to them.
    """
    rows_a_lane = 2 if boxes.has_captions else 1
    for_members = min(
        sum(member_rows.values()), max(boxes.rows // 2, boxes.rows - len(keys) * rows_a_lane)
    )
    rows = (boxes.rows - for_members) // rows_a_lane
    pinned = next((each for each in party if len(each) <= rows - _LEAST_PAGED), ())
    others = [key for key in keys if key not in pinned]
    paged = _lanes_on_page(
        others,
        None if active in pinned else active,
        tuple(key for key in named if key not in pinned),
        scrolling,
        rows - len(pinned),
    )
    in_view = {*pinned, *paged}
    page = {key: 0 for key in keys if key in in_view}
    if member_rows:
        spare = boxes.rows - len(page) * rows_a_lane
        for key in sorted(page, key=lambda key: (key not in named, key != active)):
            page[key] = min(member_rows.get(key, 0), spare)
            spare -= page[key]
    first, last = scrolling.roster + 1, min(scrolling.roster + len(paged), len(others))
    which = f"{'others ' if pinned else ''}{first}-{last} of {len(others)}"
    return Page(page, which if len(others) > len(paged) else "")


def _lanes_on_page(
    keys: list[str], active: str | None, named: tuple[str, ...], scrolling: Scrolling, rows: int
) -> list[str]:
    """The page follows whoever is named, or else the turn.

    In a horde it stays put, since following would replace it at every step. Whoever has the turn
    takes the last row if the page lacks them.
    """
    if len(keys) <= rows:
        scrolling.roster = 0
        return keys
    is_horde = len(keys) > 2 * rows
    follows_turn = not (named or is_horde or scrolling.roster_by_hand)
    if named:
        _bring_into_view(scrolling, keys.index(named[0]), rows, rows - 1)
    elif active and follows_turn:
        _bring_into_view(scrolling, keys.index(active), rows, rows)
    last_first = len(keys) - rows
    if active and not follows_turn:
        last_first += 1  # or the last lane would always be under the one that has the turn
    scrolling.roster = max(0, min(scrolling.roster, last_first))
    page = keys[scrolling.roster : scrolling.roster + rows]
    if active and active not in page:
        page[rows - 1 :] = [active]
    return page


def _bring_into_view(scrolling: Scrolling, place: int, rows: int, usable_rows: int) -> None:
    if not 0 <= place - scrolling.roster < usable_rows:
        scrolling.roster = 0 if place < rows - 1 else place - rows // 2


def note(page: Page, dead: int) -> str:
    """`1-14 of 20, and 3 dead`"""
    return ", and ".join(filter(None, (page.which, f"{dead} dead" if dead else "")))
