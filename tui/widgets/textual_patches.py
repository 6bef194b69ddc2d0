"""All that Segue changes inside Textual. It is no public interface, so pty tests guard it."""

import codecs
import re
import sys
import time

from textual.app import App

_OLD_MOUSE = re.compile(rb"\x1b\[M(.)(.)(.)", re.S)  # three raw bytes, which are not UTF-8
_KITTY_TEXT = re.compile(rb"\x1b\[[0-9:]*;[0-9:]*;([0-9]{1,7}(?::[0-9]{1,7})+)u")
_UNFINISHED = re.compile(rb"\x1b\[(?:M.{0,2}|[0-9:]*;[0-9:]*;[0-9:]{0,8000})\Z", re.S)
_MOUSE_OFFSET = 32
_HANDOVER = 0.0002  # seconds


class InputDecoder:
    """Decodes the terminal's bytes, and rewrites what Textual would turn into junk.

    Textual's own decoder ends the app at a byte that is not UTF-8 (textual#6456).
    """

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._unfinished = b""

    def decode(self, received: bytes, final: bool = False) -> str:
        received = _OLD_MOUSE.sub(_as_new_mouse, self._unfinished + received)
        received = _KITTY_TEXT.sub(_as_plain_text, received)
        cut = found.start() if (found := _UNFINISHED.search(received)) else len(received)
        self._unfinished = received[cut:]
        return self._utf8.decode(received[:cut], final)


def _as_new_mouse(report: re.Match[bytes]) -> bytes:
    button, x, y = (max(0, ord(byte) - _MOUSE_OFFSET) for byte in report.groups())
    return b"\x1b[<%d;%d;%dM" % (button, x, y)


def _as_plain_text(report: re.Match[bytes]) -> bytes:
    """Several characters at once, from an input method, make a longer report than Textual takes."""
    points = (int(point) for point in report[1].split(b":"))
    text = "".join(chr(point) for point in points if point <= sys.maxunicode)
    return "".join(filter(str.isprintable, text)).encode()


def apply() -> None:
    if sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: InputDecoder
    if sys.stdout.isatty() and not sys.stderr.isatty():
        vars(sys)["__stderr__"] = sys.stdout  # Textual draws there, which `2>log` would hide


def write(app: App[None], text: str) -> None:
    """Send text to the terminal, in turn with what Textual itself sends."""
    if app._driver and not app._exit:  # a late redraw would land on the shell's screen
        app._driver.write(text)
        time.sleep(_HANDOVER)  # or the thread that writes would wait while the app tidies up
