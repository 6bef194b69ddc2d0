"""A program in a real pseudo-terminal, for the tests and the benchmark."""

import contextlib
import os
import re
import select
import signal
import subprocess
import sys
import time

import pyte
import pytest

HAS_PTY = os.name == "posix"
if HAS_PTY:
    import fcntl
    import termios

SEGUE = [sys.executable, "-m", "tui"]
_QUERIES = re.compile(rb"\x1b\[(?:[<>=][\d;]*u|\?\d+\$p)")  # pyte would print these


class Terminal:
    def __init__(self, command, size=(80, 24), **env):
        if not HAS_PTY:
            pytest.skip("this system has no pseudo-terminals")
        self.size, self.output = size, bytearray()
        self.fd, child = os.openpty()
        termios.tcsetwinsize(child, size[::-1])
        kept = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=child,
            stdout=child,
            stderr=child,
            env=kept | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child)
        self._screen = pyte.Screen(*size)
        self._stream, self._fed = pyte.ByteStream(self._screen), 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
        self.fd = None

    def send(self, keys):
        os.write(self.fd, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, seconds):
        """Take one piece of output; False if none came in time."""
        with contextlib.suppress(OSError):
            if select.select([self.fd], [], [], seconds)[0]:
                piece = os.read(self.fd, 1 << 16)
                self.output += piece
                return bool(piece)
        return False

    def settle(self, quiet=0.15):
        while self.read(quiet):
            pass

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        termios.tcsetwinsize(self.fd, (rows, columns))

    @property
    def screen(self):
        self._stream.feed(_QUERIES.sub(b"", bytes(self.output[self._fed :])))
        self._fed = len(self.output)
        return "\n".join(self._screen.display)

    def wait_for(self, text, seconds=30):
        deadline = time.monotonic() + seconds
        while text not in self.screen:
            assert time.monotonic() < deadline, f"no {text!r} on the screen:\n{self.screen}"
            self.read(0.05)
        return self

    def ended(self, seconds=30):
        """The exit status, once the program has ended."""
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "the program did not end"
            if self.fd is None or not self.read(0.02):
                time.sleep(0.01)
        if self.fd is not None:
            self.settle(0.02)
        return self.process.returncode
