"""make bench: the installed program beside two baselines, as a Markdown table of ratios."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench import timing
from tests.table import SYSTEMS

SEGUE = str(Path(sys.executable).with_name("segue"))
BASELINE = [sys.executable, str(Path(__file__).with_name("baselines.py"))]
PRESSES = int(os.environ.get("PRESSES", "60"))
ENTER = [("", "\r")] * PRESSES
FEW = max(4, PRESSES // 3)


def script(many, steps):
    """The party are allies, who roll for themselves, so that Enter alone keeps the fight going."""
    for name, weapon in (
        ("Joe", "long sword"),
        ("Mia", "dagger"),
        ("Bran", "mace"),
        ("Kit", "sling"),
    ):
        yield f'add {name} side=ally hp=900 ac=4 dex=16 sdiw=15 attacks=3/2 weapon="{weapon}"'
    yield f"add {many - 4} goblin hp=500+2d6 ac=6 sdiw=13 weapon=spear"
    yield from ("start", "effect joe,mia blessed 900", "effect g1-3 prone")
    for step in range(steps):
        yield "next" if step % 4 else f"g{step % (many - 4) + 1} {'-+'[step // 4 % 2]}1"


def play(system, many, steps):
    """A save made by `segue run`, and the seconds that took."""
    path = Path(tempfile.mkdtemp(dir=os.environ["SEGUE_HOME"])) / "fight.toml"
    lines, began = "\n".join(script(many, steps)).encode(), time.perf_counter()
    command = [SEGUE, "run", str(path), "--system", system, "--seed", str(many + steps)]
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, check=True)
    return [SEGUE, str(path)], time.perf_counter() - began


def baseline(argument, quiet):
    terminal, _ = timing.start([*BASELINE, argument], "Ready")
    with terminal:
        return timing.keys(terminal, [("", "n")] * (PRESSES // 2), quiet), timing.megabytes(
            terminal
        )


def measure(system, empty, empty_memory, stock, horde):
    """Yields what was measured, its target, the figure, and whether that meets the target."""

    def next_turn(title, ours, theirs, speed, bytes_):
        faster, lighter = theirs.median / ours.median, theirs.size / ours.size
        yield title, f"{speed}x faster", f"{faster:.1f}x ({ours.median:.1f} ms)", faster >= speed
        yield f"{title}: bytes", f"{bytes_}x fewer", f"{lighter:.1f}x", lighter >= bytes_

    def within(title, ours, theirs, most, of, unit="ms"):
        return (
            title,
            f"{most}x {of}",
            f"{ours / theirs:.2f}x ({ours:.1f} {unit})",
            ours <= most * theirs,
        )

    (small, _), (large, _), (long, _) = (
        play(system, *f) for f in ((12, 50), (200, 50), (200, 5000))
    )
    programs = [([*BASELINE, "empty"], "Ready"), *((c, "Goblin") for c in (small, large, long))]
    floor, *ours = timing.launches(programs, max(3, PRESSES // 8))
    yield within("Launch, 12", ours[0], floor, 1.5, "empty")
    yield within("Launch, 200", ours[1], floor, 1.5, "empty")
    yield within("Launch, 200 and 5,000 steps", ours[2], floor, 2.5, "empty")
    with timing.start(small, "Goblin")[0] as terminal:
        yield from next_turn("Next turn, 12", timing.keys(terminal, ENTER), stock, 5, 8)
    with timing.start(large, "Goblin")[0] as terminal:
        early = timing.keys(terminal, ENTER)
        yield from next_turn("Next turn, 200", early, horde, 10, 10)
        letters = [("", key) for key in "damage g17 12\x15g120 -2d6\x15cast mia fireball\x15"]
        typed = timing.keys(terminal, letters * max(1, PRESSES // 30))
        yield within("A typed character, 200", typed.median, empty.median, 3, "empty")
        for title, keys in {
            "Damage to 50": [("g1-50 -1", "\r")] * FEW,
            "Undo": [("u", "\r")] * FEW,
            "A new round": [("round", "\r")] * FEW,
            "Undo round": [("undo round", "\r")] * (FEW // 2) + [("redo round", "\r")] * (FEW // 2),
            "Scrolling": [("", key) for key in ("\x1b[5~", "\x1b[6~", "\x1b[1;2B")] * FEW,
        }.items():
            p95 = timing.keys(terminal, keys).p95
            yield within(f"{title}, 200, p95", p95, stock.median, 1, "stock's next turn, 12")
    with timing.start(long, "Goblin")[0] as terminal:
        late = timing.keys(terminal, ENTER)
        yield within("A key at step 5,000", late.median, early.median, 1.3, "step 50")
        memory = timing.megabytes(terminal)
        yield within("Memory, 200 and 5,000 steps", memory, empty_memory, 3, "empty", "MB")
        written, cpu = timing.at_rest(terminal, 5)
        yield (
            "At rest",
            "0 bytes, 0.5% CPU",
            f"{written} bytes, {cpu:.2f}%",
            not written and cpu < 0.5,
        )
    base = play(system, 200, 1000)[1]
    yield within(
        "`segue run`, 10x the commands", play(system, 200, 10_000)[1], base, 12, "the time", "s"
    )
    yield within(
        "`segue run`, 10x the combatants", play(system, 2000, 1000)[1], base, 12, "the time", "s"
    )


def main():
    systems = sys.argv[1:] or SYSTEMS
    empty, empty_memory = baseline("empty", timing.QUIET)
    stock, horde = baseline("12", 0.15)[0], baseline("200", 0.25)[0]
    print(
        f"Baselines: the empty app's key takes {empty.median:.1f} ms. Stock widgets take "
        f"{stock.median:.0f} ms and {stock.size:,.0f} bytes for a next turn with 12 combatants, and "
        f"{horde.median:.0f} ms and {horde.size:,.0f} bytes with 200.\n"
    )
    rows = {}
    for system in systems:
        for title, target, figure, met in measure(system, empty, empty_memory, stock, horde):
            rows.setdefault((title, target), []).append(figure + " **missed**" * (not met))
    print(f"| Measure | Target | {' | '.join(systems)} |\n|---|---|{'---|' * len(systems)}")
    for (title, target), figures in rows.items():
        print(f"| {title} | {target} | {' | '.join(figures)} |")


with tempfile.TemporaryDirectory() as home:
    os.environ["SEGUE_HOME"] = home
    main()
