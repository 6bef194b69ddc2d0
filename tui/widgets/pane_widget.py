"""A widget that shows one pane."""

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.panes.cells import Line, changed_width
from tui.panes.layout import Box, Pane
from tui.panes.themes import Theme


class PaneWidget(Widget):
    """Shows lines that are already cut to size, and repaints only as far as each has changed."""

    DEFAULT_CSS = "PaneWidget { position: absolute; display: none; }"
    ALLOW_SELECT = False

    def __init__(self, name: str) -> None:
        super().__init__(id=name)
        self.lines: list[Line] = []
        self._box: Box | None = None
        self._strips: list[Strip] = []  # the lines, as Textual takes them
        self._look: Theme | None = None

    def show(self, pane: Pane | None, look: Theme) -> None:
        """None hides it."""
        box, lines = pane or (None, [])
        if box != self._box or look is not self._look:
            self._lay_out(box, lines, look)
        elif lines is not self.lines:
            self._repaint_changes(lines, look)

    def _lay_out(self, box: Box | None, lines: list[Line], look: Theme) -> None:
        self._box, self._look, self.lines = box, look, lines
        self._strips = [self._strip(line, look) for line in lines]
        self.display = box is not None
        if box:
            self.styles.offset = box.x, box.y
            self.styles.width, self.styles.height = box.width, box.height
        self.refresh()

    def _repaint_changes(self, lines: list[Line], look: Theme) -> None:
        changed = []
        for y, (old, new) in enumerate(zip(self.lines, lines, strict=True)):
            if old != new:
                self._strips[y] = self._strip(new, look)
                changed.append(Region(0, y, changed_width(old, new), 1))
        self.lines = lines
        if changed:
            self.refresh(*changed)

    def _strip(self, line: Line, look: Theme) -> Strip:
        if look.glyphs:
            line = tuple((words.translate(look.glyphs), style) for words, style in line)
        segments = [Segment(words, look.styles[style]) for words, style in line]
        return Strip(segments, self._box.width if self._box else None)

    def render_lines(self, crop: Region) -> list[Strip]:
        strips = self._strips[crop.y : crop.bottom]
        strips += [Strip.blank(crop.right)] * (crop.height - len(strips))
        if self._box and (crop.x, crop.width) == (0, self._box.width):
            return strips
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]
