"""Styles by name. Every state also has a word or a mark, so none depends on these."""

import locale
import os
import sys
from functools import cache
from typing import NamedTuple

from rich.console import COLOR_SYSTEMS
from rich.style import Style

PLAIN = "\x1b[0m"

_MONO = {
    "": "", "dim": "dim", "frame": "dim", "title": "bold", "bold": "bold",
    "pc": "bold", "ally": "bold", "foe": "", "spell": "", "good": "", "warn": "", "bad": "bold",
    "alert": "bold", "header": "reverse", "now": "reverse bold", "owed": "reverse bold",
    "unsaved": "bold underline", "named": "bold underline", "cursor": "reverse", "mark": "bold",
    # A QR code scans only as black on white, so it is that in every theme.
    "black on white": "color(16) on color(231)", "white on black": "color(231) on color(16)",
}  # fmt: skip
_TERMINAL = _MONO | {
    "pc": "cyan", "ally": "green", "foe": "red", "spell": "magenta", "good": "green",
    "warn": "yellow", "bad": "red", "alert": "bold", "owed": "black on yellow",
    "unsaved": "bold bright_white on red",
}  # fmt: skip


def _palette(
    ink: int, paper: int, faint: int, rule: int, band: int, hues: tuple[int, ...]
) -> dict[str, str]:
    """Numbers are of the 256 standard colours: SSH often drops what enables more."""
    pc, ally, foe, spell, good, warn = hues
    plain = {
        "": ink, "dim": faint, "frame": rule, "pc": pc, "ally": ally, "foe": foe, "spell": spell,
        "good": good, "warn": warn, "bad": foe,
    }  # fmt: skip
    bold = {"title": ink, "bold": ink, "alert": warn, "mark": warn}
    return _MONO | {
        **{name: f"color({hue}) on color({paper})" for name, hue in plain.items()},
        **{name: f"bold color({hue}) on color({paper})" for name, hue in bold.items()},
        "header": f"color(231) on color({band})",
        "now": f"bold color({paper}) on color({ink})",
        "cursor": f"color({paper}) on color({ink})",
        "named": f"bold underline color({ink}) on color({paper})",
        "owed": "bold color(16) on color(220)",
        "unsaved": "bold color(231) on color(160)",
    }


_STYLES = {
    "terminal": _TERMINAL,
    "dark": _palette(254, 233, 245, 240, 24, (81, 114, 203, 177, 78, 221)),
    "light": _palette(16, 231, 242, 248, 24, (25, 28, 124, 91, 28, 130)),
    "mono": _MONO,
    "ascii": _TERMINAL,
}
_ASCII = str.maketrans(
    "─│╭╮╰╯├┤┬┴┼┊●○■▶·…→←↑↓⏎█▉▊▋▌▍▎▏▁▂▃▄▅▆▇░═╌", "-|+++++++++:Oo#>.~><^v/#####===__..--=.=-"
)


class Theme(NamedTuple):
    styles: dict[str, Style | None]
    glyphs: dict[int, int]


def default() -> str:
    if sys.platform == "win32":
        return "terminal"  # its console takes Unicode, whatever the code page
    # Python turns the C locale into UTF-8 for itself, which says nothing of the terminal.
    asked_for = os.environ.get("LC_ALL") or os.environ.get("LANG")
    is_plain = sys.flags.utf8_mode and asked_for in ("C", "POSIX")
    speaks_unicode = "utf" in locale.getpreferredencoding(False).casefold() and not is_plain
    return "terminal" if speaks_unicode else "ascii"


@cache
def named(name: str) -> Theme:
    styles = _MONO if os.environ.get("NO_COLOR") else _STYLES.get(name, _TERMINAL)
    parsed = {key: Style.parse(style) if style else None for key, style in styles.items()}
    return Theme(parsed, _ASCII if name == "ascii" else {})


@cache
def escape_codes(name: str, color_system: str | None) -> dict[str, str]:
    """For each style, the code that takes a terminal to it from any other."""
    codes = {}
    for key, style in named(name).styles.items():
        sample = (
            style.render("|", color_system=COLOR_SYSTEMS.get(color_system or "")) if style else "|"
        )
        codes[key] = sample.partition("|")[0].replace("[", "[0;") or PLAIN
    return codes
