from hypothesis import given
from hypothesis import strategies as st

from tui.panes import cells

WIDTH = 8
RUNS = st.lists(st.tuples(st.text(" ─a鬼", max_size=5), st.sampled_from(["", "dim"])), max_size=5)


def spread(line):
    """One entry for each cell; a wide character takes two."""
    return [(c, i, style) for text, style in line for c in text for i in range(cells.width_of(c))]


@given(RUNS, RUNS)
def test_a_repaint_reaches_every_cell_that_changed(one, other):
    old, new = cells.line(one, WIDTH), cells.line(other, WIDTH)
    reach = cells.changed_width(old, new)
    assert len(spread(new)) == WIDTH
    assert spread(old)[reach:] == spread(new)[reach:]


def test_a_stroke_is_not_taken_for_a_space():
    assert cells.changed_width((("a─ ", "dim"),), (("a  ", "dim"),)) == 2


@given(st.text(" ab鬼", max_size=60), st.integers(6, 20))
def test_wrapping_loses_nothing_and_fits(text, width):
    lines = cells.wrap(text, width, 2)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(cells.width_of, lines)) <= width
