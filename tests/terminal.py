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

from tests.waiting import wait_until

HAS_PTY = os.name == "posix"
if HAS_PTY:
    import fcntl
    import termios

SEGUE = [sys.executable, "-m", "tui"]
_QUERIES = re.compile(rb"\x1b\[(?:[<>=][\d;]*u|\?\d+\$p)")  # pyte would print these


def segue_with(constants):
    """The program with other values for some constants, such as a time limit made long."""
    patches = "".join(f"patch({name!r}, {value!r}).start(); " for name, value in constants.items())
    program = f"from unittest.mock import patch; {patches}from tui.__main__ import main; main()"
    return [sys.executable, "-c", program]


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
        """For the benchmark. A test cannot tell a quiet program from one that is kept waiting."""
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

    @property
    def cells(self):
        """Rows of characters, each with its colours."""
        rows, buffer = self.screen.split("\n"), self._screen.buffer
        return [[buffer[y][x] for x in range(self._screen.columns)] for y in range(len(rows))]

    def wait_until(self, is_so):
        wait_until(is_so, lambda: self.read(0.02), lambda: f"the screen stayed:\n{self.screen}")
        return self

    def wait_for(self, *texts):
        """Until they are on the screen together. The rest of that frame may be still to come."""
        return self.wait_until(lambda: all(text in self.screen for text in texts))

    def press(self, key):
        """Send one key, and wait for it to be drawn."""
        before = len(self.output)
        self.send(key)
        self.wait_until(lambda: len(self.output) > before)

    def falls_silent(self):
        """Fails only if the program never leaves the terminal alone for a whole second."""
        wait_until(lambda: not self.read(1), failure=lambda: "it keeps drawing")

    def ended(self):
        """The exit status, once the program has ended and all its output is read."""

        def read_on():
            if self.fd is None or not self.read(0.02):
                time.sleep(0.01)

        wait_until(lambda: self.process.poll() is not None, read_on, lambda: "it did not end")
        if self.fd is not None:
            self.settle(0)
        return self.process.returncode

    def quit(self):
        self.send("quit\r")
        assert self.ended() == 0
