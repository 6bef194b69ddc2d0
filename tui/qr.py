"""An address as a QR code, in text."""

from collections.abc import Sequence
from itertools import groupby

_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}  # by whether each half is dark
_HALVES = {block: halves for halves, block in _BLOCKS.items()}
_MARGIN = 2  # modules


def rows(address: str) -> list[str]:
    """Light blocks for a dark ground, two modules to a row."""
    import segno  # few sessions need it, so launch skips it

    code = segno.make_qr(address, error="l")
    modules = [list(row) for row in code.matrix_iter(border=_MARGIN)]
    # Their number is odd. With the spare row on top, line spacing harms the corner marks least.
    modules.insert(0, [0] * len(modules))
    pairs = zip(modules[::2], modules[1::2], strict=True)
    return ["".join(_BLOCKS[halves] for halves in zip(*pair, strict=True)) for pair in pairs]


def styled(picture: Sequence[str]) -> list[list[tuple[str, str]]]:
    """Those rows as runs of black and white, whatever the terminal's own colours."""
    lines = []
    for place, row in enumerate(picture):
        above, below = picture[max(place - 1, 0)], picture[min(place + 1, len(picture) - 1)]
        cells = groupby(map(_cell, above, row, below))
        lines.append([(glyph * len(list(same)), style) for (glyph, style), same in cells])
    return lines


def _cell(above: str, block: str, below: str) -> tuple[str, str]:
    """Any space between lines takes the background, so that is the colour which shows least."""
    top, bottom = _HALVES[block]
    if top == bottom:
        glyph, is_on_dark = " ", top
    elif _HALVES[below][0] == top and _HALVES[above][1] != bottom:
        glyph, is_on_dark = "▄", top
    else:
        glyph, is_on_dark = "▀", bottom
    return glyph, "white on black" if is_on_dark else "black on white"
