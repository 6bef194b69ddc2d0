"""Tests wait for a condition, never for a length of time, so that a busy machine fails none."""

import time

LIMIT = 60  # seconds; only a test that is going to fail waits this long


def wait_until(is_so, meanwhile=lambda: time.sleep(0.01), failure=lambda: "it never came about"):
    deadline = time.monotonic() + LIMIT
    while not is_so():
        assert time.monotonic() < deadline, failure()
        meanwhile()
