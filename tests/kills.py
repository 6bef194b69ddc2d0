"""Kill the dashboard at random moments, and see what is left: python -m tests.kills [TIMES]"""

import random
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from rules.refusal import Refusal
from rules.store import replayed
from saves.live import opening
from tests.table import Table
from tests.terminal import SEGUE, Terminal


class Damage(NamedTuple):
    unreadable: int
    histories_broken: int
    most_seconds_lost: float


def run(times, folder):
    """Each point of damage to a dummy is one key burst, so the save shows how many arrived."""
    rng, path = random.Random(1), folder / "fight.toml"
    table = Table(opening.open_path(path, "d20", 1))
    table.do("add Dummy; 200 orc hp=9; start")
    table.close()
    unreadable = broken = taken = 0
    lost = 0.0
    for _ in range(times):
        sent = []
        with Terminal([*SEGUE, str(path)], SEGUE_HOME=str(folder / "home")) as terminal:
            terminal.wait_for("Dummy")
            deadline = time.monotonic() + rng.uniform(0, 0.6)
            while time.monotonic() < deadline:
                terminal.send("dummy -1\r\r")
                sent.append(time.monotonic())
                time.sleep(rng.uniform(0.005, 0.03))
                terminal.settle(0)
            killed = time.monotonic()
        try:
            table = Table(opening.open_path(path))
        except Refusal:
            unreadable += 1
            continue
        arrived, taken = table.who("dummy")["taken"] - taken, table.who("dummy")["taken"]
        lost = max(lost, killed - sent[arrived] if sent[arrived:] else 0)
        first = replayed(table.fight, reversed(table.session.store.history.done), forward=False)
        broken += bool(first.combatants or table.session.news())
        table.close()
    return Damage(unreadable, broken, round(lost, 3))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(run(int(sys.argv[1]) if sys.argv[1:] else 200, Path(scratch)))
