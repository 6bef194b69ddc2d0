"""The QR codes are drawn as a terminal would draw them, and read from that picture."""

from itertools import product

import pytest
import zxingcpp

from saves.seats import keys
from tests.serving import Server
from tests.terminal import SEGUE, Terminal

WIDE, HIGH = 9, 18  # pixels in a cell
GREYS = {"ffffff": 255, "000000": 0}


def read_from(terminal, is_light, spacing):
    """Extra line spacing, above and below, has the cell's background and none of its glyph."""
    paper, ink = (255, 0) if is_light else (0, 255)
    rows = []
    for line in terminal.cells:
        backs = [GREYS.get(cell.bg, paper) for cell in line]
        fronts = [GREYS.get(cell.fg, ink) for cell in line]
        halves = ("█▀", HIGH // 2), ("█▄", HIGH // 2)
        for blocks, height in (("", spacing[0]), *halves, ("", spacing[1])):
            is_inked = [bool(cell.data) and cell.data in blocks for cell in line]
            cells = zip(is_inked, fronts, backs, strict=True)
            greys = [front if is_on else back for is_on, front, back in cells]
            rows += [b"".join(bytes([grey]) * WIDE for grey in greys)] * height
    picture = memoryview(b"".join(rows)).cast("B", (len(rows), len(rows[0])))
    return [each.text for each in zxingcpp.read_barcodes(picture, try_invert=False)]


def assert_scans(terminal, address):
    looks = list(product((True, False), ((0, 0), (0, 4), (2, 2), (4, 0))))
    terminal.wait_until(lambda: all(read_from(terminal, *look) == [address] for look in looks))


@pytest.mark.parametrize("no_color", ["", "1"])
@pytest.mark.parametrize("theme", ["terminal", "mono", "light"])
def test_a_seats_code_scans(new, theme, no_color):
    t = new(script=f"pc Joe; theme {theme}")
    t.close()
    keys.private_folder()
    keys.path().write_text('{"Joe": "the-same-code-each-run"}')
    link = "http://127.0.0.1:8000/#the-same-code-each-run"
    with Terminal([*SEGUE, str(t.path)], **({"NO_COLOR": "1"} if no_color else {})) as dm:
        dm.wait_for("Roster").send("seat joe\r")
        assert_scans(dm, link)
        dm.resize(100, 30)  # now Textual draws it
        dm.wait_until(lambda: dm.cells[1][99].data == "╮")
        assert_scans(dm, link)


def test_the_servers_code_scans():
    with Server() as other:
        port = str(other.port)
    command = [*SEGUE, "watch", "--web", "--port", port, "--url", "https://table.example.org"]
    with Terminal(command, NO_COLOR="1") as terminal:
        assert_scans(terminal, "https://table.example.org/")
