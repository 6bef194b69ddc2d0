"""Ending cleanly on a hang-up, SIGTERM or a closed window, which Python and Textual do not."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable

from tui.session import Session

_GRACE = 1.0  # seconds for the screen to close; on a dead link it never will


_WINDOW_CLOSES = (2, 5, 6)  # Windows' console events: close, log off and shut down
CONSOLE_HANDLERS: list[Callable[[int], bool]] = []  # Windows has only their addresses


def end_soon(session: Session, status: int, leave: Callable[[], None] | None) -> None:
    """Save, ask the program to leave, and end it anyway if it cannot."""

    def finish() -> None:
        try:
            session.close()
            if leave:
                leave()
                time.sleep(_GRACE)
        finally:
            os._exit(status)

    # On a thread, since a signal may have stopped the main one while it held a lock.
    threading.Thread(target=finish, daemon=True).start()


def handle(session: Session, leave: Callable[[int], None] | None = None) -> None:
    def on_signal(number: int, _: object) -> None:
        status = 128 + number
        end_soon(session, status, (lambda: leave(status)) if leave else None)

    for name in ("SIGHUP", "SIGTERM", "SIGINT", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)
    _save_as_the_window_closes(session)


def _save_as_the_window_closes(session: Session) -> None:
    """Windows sends no signal for it, and ends the program as soon as its handler returns."""
    if sys.platform == "win32":
        import ctypes

        def on_event(event: int) -> bool:
            if event in _WINDOW_CLOSES:
                session.close()
            return False  # the next handler is called too

        handler = ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_ulong)(on_event)
        CONSOLE_HANDLERS.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
