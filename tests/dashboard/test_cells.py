from hypothesis import given
from hypothesis import strategies as st

from tui.panes import cells, repaint

WIDTH = 8
RUNS = st.lists(st.tuples(st.text(" ─a鬼", max_size=5), st.sampled_from(["", "dim"])), max_size=5)


def spread(line):
    """One entry for each cell; a wide character takes two."""
    return [(c, i, style) for text, style in line for c in text for i in range(cells.width_of(c))]


@given(RUNS, RUNS)
def test_a_repaint_reaches_every_cell_that_changed(one, other):
    old, new = cells.line(one, WIDTH), cells.line(other, WIDTH)
    skipped, runs = repaint.changed_part(old, new)
    painted = spread(old)
    painted[skipped : skipped + cells.length(runs)] = spread(runs)
    assert painted == spread(new)


def test_a_repaint_sends_only_what_changed():
    old, new = (("ab─ cd", "dim"),), (("ab  cd", "dim"),)
    assert repaint.changed_part(old, new) == (2, ((" ", "dim"),))


def test_a_clipped_name_keeps_its_number():
    assert cells.clip_name("Goblin Warrior 12", 10) == "Goblin… 12"


@given(st.text(" ab鬼", max_size=60), st.integers(6, 20))
def test_wrapping_loses_nothing_and_fits(text, width):
    lines = cells.wrap(text, width, 2)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(cells.width_of, lines)) <= width
