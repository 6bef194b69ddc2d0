"""make bench: the installed program beside two baselines, as a Markdown table of ratios."""

import compileall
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
PRESSES = int(os.environ.get("PRESSES", "100"))
FEW = max(4, PRESSES // 5)
ENTER, STEP = [("", "\r")] * PRESSES, [("", "n")] * PRESSES
LETTERS = [
    ("", key) for key in "damage g17 12\x15g120 -2d6\x15cast mia fireball\x153 giant rats\x15"
] * 3
HEAVY = {
    "Damage to 50": [("g1-50 -1", "\r")] * FEW,
    "Undo": [("u", "\r")] * FEW,
    "A new round": [("round", "\r")] * FEW,
    "Undo round": [("undo round", "\r")] * (FEW - 1),
    "An attack by 50": [("attack g1-50 joe", "\r")] * FEW,
    "A save by 50": [("save g51-100 vs breath 1d4 fire", "\r")] * FEW,
    "A stat line": [('Orcs (2): AC 6; MV 9"; HD 1; hp 5 each; #AT 1; D 1-8', "\r")] * FEW,
    "Scrolling": [("", key) for key in ("\x1b[6~", "\x1b[5~", "\x1b[1;2B", "\x1b[1;2A")] * FEW,
    "Odds": [("odds joe dagger, mace, web vs g1", "\r")] * FEW,
}
PARTY = {"Joe": "long sword", "Mia": "dagger", "Bran": "mace", "Kit": "sling"}


def script(many, steps):
    """The party are allies, who roll for themselves, so that Enter alone keeps the fight going."""
    for name, weapon in PARTY.items():
        yield f'add {name} side=ally hp=900 ac=4 dex=16 sdiw=15 attacks=3/2 weapon="{weapon}"'
    yield f"add {many - 4} goblin hp=500+2d6 ac=6 sdiw=13 weapon=spear"
    yield from ("start", "effect joe,mia blessed 900", "effect g1-3 prone")
    for step in range(steps):
        yield "next" if step % 4 else f"g{step % (many - 4) + 1} {'-+'[step // 4 % 2]}1"


def play(system, many, steps):
    """The command that opens a save made by `segue run`, and the seconds it took to make."""
    path = Path(tempfile.mkdtemp(dir=os.environ["SEGUE_HOME"])) / "fight.toml"
    lines, began = "\n".join(script(many, steps)).encode(), time.perf_counter()
    command = [SEGUE, "run", str(path), "--system", system, "--seed", str(many + steps)]
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, check=True)
    return [SEGUE, str(path)], time.perf_counter() - began


def stock(many):
    with timing.start([*BASELINE, str(many)], "Ready")[0] as terminal:
        return timing.keys((terminal, STEP[: PRESSES // 2]), quiet=0.2)[0]


def beats(title, ours, theirs, speed, size):
    """Rows of what was measured, its target, the figure, and whether that meets the target."""
    faster, lighter = theirs.median / ours.median, theirs.size / ours.size
    yield title, f"{speed}x faster", f"{faster:.0f}x ({ours.median:.1f} ms)", faster >= speed
    yield f"{title}: bytes", f"{size}x fewer", f"{lighter:.1f}x", lighter >= size


def within(title, ours, theirs, most, of, unit="ms"):
    figure = f"{ours / theirs:.2f}x ({ours:.{0 if ours > 50 else 1}f} {unit})"
    return title, f"{most}x {of}", figure, ours <= most * theirs


def measure(system, stock_12, stock_200):
    fights = [play(system, *size)[0] for size in ((12, 50), (200, 50), (200, 5000))]
    programs = [([*BASELINE, "empty"], "Ready"), *((command, "Goblin") for command in fights)]
    floor, *launches = timing.launches(programs, max(3, PRESSES // 10))
    empty, small, large, long = (timing.start(*program)[0] for program in programs)
    with empty, small, large, long:
        few, early, late = timing.keys((small, ENTER), (large, ENTER), (long, ENTER))
        yield from beats("Next turn, 12", few, stock_12, 5, 8)
        yield from beats("Next turn, 200", early, stock_200, 10, 10)
        key, typed = timing.keys((empty, STEP), (large, LETTERS))
        yield within("A typed character, 200", typed.median, key.median, 3, "empty")
        for title, keys in HEAVY.items():
            p95 = timing.keys((large, keys))[0].p95
            yield within(f"{title}, 200: p95", p95, stock_12.median, 1, "stock with 12")
        yield within("Launch, 12", launches[0], floor, 1.5, "empty")
        yield within("Launch, 200", launches[1], floor, 1.5, "empty")
        yield within("Launch, 200 and 5,000 steps", launches[2], floor, 2.5, "empty")
        yield within("A key at step 5,000", late.median, early.median, 1.3, "step 50")
        with timing.start([SEGUE, "watch", programs[3][0][1]], "Goblin")[0] as view:
            lag = timing.lag(long, view, ["joe -1\r"] * FEW)
            yield "The players' view, 5,000 steps: worst lag", "250 ms", f"{lag:.0f} ms", lag <= 250
        written, cpu = timing.at_rest(long, 5)
        yield "At rest", "0 B, 0.5% CPU", f"{written} B, {cpu:.2f}%", not written and cpu < 0.5
        memory = timing.megabytes(long), timing.megabytes(empty)
        yield within("Memory, 200 and 5,000 steps", *memory, 3, "empty", "MB")
    base = play(system, 200, 1000)[1]
    for title, size in (("commands", (200, 10_000)), ("combatants", (2000, 1000))):
        seconds = play(system, *size)[1]
        yield within(f"`segue run`, 10x the {title}", seconds, base, 12, "the time", "s")


def main():
    # As in an installed wheel, even where PYTHONDONTWRITEBYTECODE is set.
    for package in ("rules", "saves", "tui"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    systems, baselines, rows = sys.argv[1:] or SYSTEMS, (stock(12), stock(200)), {}
    for many, each in zip((12, 200), baselines, strict=True):
        print(f"Stock widgets, next turn with {many}: {each.median:.0f} ms, {each.size:,.0f} bytes")
    for system in systems:
        for title, target, figure, met in measure(system, *baselines):
            rows.setdefault((title, target), []).append(figure if met else f"{figure} **missed**")
    print(f"\n| Measure | Target | {' | '.join(systems)} |\n|---|---|{'---|' * len(systems)}")
    for (title, target), figures in rows.items():
        print(f"| {title} | {target} | {' | '.join(figures)} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEGUE_HOME"] = home
        main()
