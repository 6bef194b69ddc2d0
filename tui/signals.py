"""Ending cleanly on a hang-up or SIGTERM, which Python and Textual otherwise do not."""

import os
import signal
import threading
import time
from collections.abc import Callable

from tui.session import Session

_GRACE = 1.0  # seconds for the screen to close; on a dead link it never will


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

    for name in ("SIGHUP", "SIGTERM", "SIGINT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)
