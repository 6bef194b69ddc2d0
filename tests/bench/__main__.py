"""make bench: the installed program beside an empty Textual app, as a Markdown table of ratios.

The fights and two rule files are drawn from SEED, so another gives ones that nothing was tuned to.
"""

import asyncio
import compileall
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench import pages, timing
from tests.house_rules.test_rules_that_tables_play import RULES
from tests.table import EVERY_SYSTEM

SEGUE = str(Path(sys.executable).with_name("segue"))
EMPTY = [sys.executable, str(Path(__file__).with_name("empty_app.py"))], "Ready"
SEED = int(os.environ.get("SEED", "1"))
PRESSES = int(os.environ.get("PRESSES", "60"))
FEW = max(4, PRESSES // 3)
ENTER, STEP = [("", "\r")] * PRESSES, [("", "n")] * PRESSES
LETTERS = [
    ("", key) for key in "damage g17 12\x15cast mia fireball\x153 giant rats\x15add beast 19\x15"
]
BLOCK = "Cave Troll\nAC 4; MV 12; HD 6+6; hp 30; #AT 3; D 1d4+4/1d4+4/2d6\nSA regenerates; XP 525"
HEAVY = {  # each with the most that it may take, in times the empty app
    "A save by 50": (6, [("save g51-100 vs breath 1d4 fire", "\r")] * FEW),
    "An attack by 50": (6, [("u\rattack g1-50 joe", "\r")] * FEW),
    "A spell at 50": (6, [("mia casts cone of cold on g101-150 now", "\r")] * FEW),
    "A pasted block": (6, [(f"\x1b[200~{BLOCK}\x1b[201~", "\r")] * FEW),
    "Damage to 50": (6, [("g1-50 -1", "\r")] * FEW),
    "Undo": (6, [("u", "\r")] * FEW),
    "Odds": (6, [("odds joe dagger, mace, web vs g1", "\r")] * FEW),
    "`look` at a spell": (6, [("look hold person", "\r")] * FEW),
    "A whole round": (20, [("round", "\r")] * FEW),
}
PARTY = {"Joe": "long sword", "Mia": "dagger", "Bran": "mace", "Kit": "sling"}
MONSTERS = ("ghoul", "wolf", "ogre", "troll", "skeleton", "owlbear", "wight", "manticore", "zombie")


def script(many, steps):
    """The party are allies, who roll for themselves, so that Enter alone keeps the fight going."""
    rng = random.Random(SEED + many)
    for name, weapon in PARTY.items():
        yield f'add {name} side=ally hp=900 ac=4 dex=16 sdiw=15 attacks=3/2 weapon="{weapon}"'
    goblins = many - 8 if many > 20 else 4
    yield f"add {goblins} goblin hp=500+2d6"
    yield from (f"add {name} hp=500" for name in rng.sample(MONSTERS, 4))
    yield from ("start", "effect joe,mia blessed 900", "effect g1-3 prone")
    for step in range(steps):
        yield "next" if step % 4 else f"g{rng.randint(1, goblins)} {'-+'[step // 4 % 2]}1"


def play(system, many, steps, is_shown=True):
    """What opens a save made by `segue run`, and the seconds that it took to make.

    Of two that are timed in turn, only one is shown, or the players' view would swap at each step.
    """
    path = Path(tempfile.mkdtemp(dir=os.environ["SEGUE_HOME"])) / "fight.toml"
    lines = "\n".join([*script(many, steps), "show" if is_shown else "show none"]).encode()
    began = time.perf_counter()
    command = [SEGUE, "run", str(path), "--system", system, "--seed", str(SEED + many + steps)]
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, check=True)
    return ([SEGUE, str(path)], "Enter"), time.perf_counter() - began


def within(title, ours, theirs, most):
    return title, f"{most}x", f"{ours / theirs:.2f}", ours <= most * theirs


def at_most(title, figure, most, unit):
    return title, f"{most:,} {unit}", f"{figure:,.0f}", figure <= most


def measure(system, floors):
    """Rows of what was measured, its target, the figure, and whether that meets the target."""
    programs = [EMPTY, play(system, 12, 50, is_shown=False)[0], play(system, 200, 50)[0]]
    floor, *launches = timing.launches(programs, max(3, PRESSES // 6))
    with timing.running(programs, (80, 24)) as (_, small, large):
        sizes = [each.size for each in timing.keys((small, ENTER), (large, ENTER))]
    with timing.running(programs) as (empty, small, large):
        key, few, many = timing.keys((empty, STEP), (small, ENTER), (large, ENTER))
        floors.append((key.median, floor))
        yield within("A step, 12", few.median, key.median, 1.6)
        yield within("A step, 200", many.median, key.median, 1.6)
        yield at_most("Bytes a step, 80x24", max(sizes), 1400, "B")
        yield at_most("Bytes a step, 120x40", max(few.size, many.size), 2400, "B")
        yield within("Launch, 12", launches[0], floor, 1.25)
        yield within("Launch, 200", launches[1], floor, 1.25)
        yield within("A typed character", timing.keys((large, LETTERS))[0].median, key.median, 3)
        for title, (most, keys) in HEAVY.items():
            yield within(f"{title}: p95", timing.keys((large, keys))[0].p95, key.median, most)


def measure_pages(system):
    program = play(system, 200, 50)[0]
    with timing.running([program]) as (dashboard,):
        lag, tap, memory = asyncio.run(pages.measure(dashboard, program[0][1], FEW))
    yield at_most("50 pages follow a step: worst lag", lag, 250, "ms")
    yield at_most("A tap is taken and answered: worst", tap, 250, "ms")
    yield at_most("The server with 50 pages", memory, 100, "MB")


def measure_extremes(system):
    programs = [EMPTY, play(system, 200, 50, is_shown=False)[0], play(system, 200, 5000)[0]]
    floor, _, launch = timing.launches(programs, 3)
    yield within("Launch after 5,000 steps", launch, floor, 2.5)
    with timing.running(programs) as (empty, early, late):
        key, first, last = timing.keys((empty, STEP), (early, ENTER), (late, ENTER))
        yield within("Step 5,000 against step 50", last.median, first.median, 1.3)
        with timing.running([([SEGUE, "watch", programs[2][0][1]], "Roster")]) as (view,):
            yield at_most(
                "The players' view: worst lag",
                timing.lag(late, view, ["joe -1\r"] * FEW),
                250,
                "ms",
            )
        written, cpu = timing.at_rest(late, 5)
        yield "At rest", "0 B, 0.5% CPU", f"{written} B, {cpu:.2f}%", not written and cpu < 0.5
        yield within("Memory after 5,000 steps", timing.megabytes(late), timing.megabytes(empty), 3)
    yield from measure_pages(system)
    yield from measure_adventure(system)
    base = play(system, 200, 1000)[1]
    for title, size in (("commands", (200, 10_000)), ("combatants", (2000, 1000))):
        yield within(f"`segue run`, 10x the {title}, against 1x", play(system, *size)[1], base, 12)
    library = Path(os.environ["SEGUE_HOME"]) / "library" / "many.toml"
    library.parent.mkdir(exist_ok=True)
    library.write_text(
        "".join(f'[[monster]]\nname = "Beast {n}"\nhd = "2"\n' for n in range(20_000))
    )
    with timing.running(programs[1:2]) as (terminal,):
        terminal.settle(3)
        (typed,) = timing.keys((terminal, LETTERS))
        yield within("A typed character, 20,000 in the library", typed.median, key.median, 3)
        yield within("The same: p95", typed.p95, key.median, 6)


def measure_adventure(system):
    path, rng = Path(os.environ["SEGUE_HOME"]) / "caves.md", random.Random(SEED)
    with path.open("w") as caves:
        for key in range(1, 301):
            name, many = rng.choice(MONSTERS).title(), rng.randint(2, 9)
            line = f"**{name} ({many}):** AC 6; HD 2; hp 9; #AT 1; D 1-8; SA poison; XP 35"
            foes = rng.choice((line, f"In the dark wait {many} goblins.", ""))
            caves.write(
                f"## {key}. Cave {key}\n\n{'Water drips on old bones. ' * 20}\n\n{foes}\n\n"
            )
    programs = [EMPTY, ([SEGUE, str(path), "--system", system], "Enter")]
    floor, launch = timing.launches(programs, 3)
    yield within("Launch with 300 rooms", launch, floor, 2.5)
    with timing.running(programs) as (empty, caves):
        (key,) = timing.keys((empty, STEP))
        visits = [(f"room {rng.randint(1, 300)}", "\r") for _ in range(FEW)]
        looks = [(f"\x15room {rng.randint(10, 29)}", str(rng.randint(0, 9))) for _ in range(FEW)]
        for title, keys in (
            ("Going to a room", visits),
            ("A room's preview", looks),
            ("`rooms`, of 300", [("\x15rooms", "\r")] * FEW),
            ("`xp`", [("xp", "\r")] * FEW),
        ):
            yield within(f"{title}: p95", timing.keys((caves, keys))[0].p95, key.median, 6)


def print_table(columns, measured):
    rows = {}
    for each in measured:
        for title, target, figure, met in each:
            rows.setdefault((title, target), []).append(figure if met else f"**{figure}**")
    print(f"\n| Measure | Target | {' | '.join(columns)} |\n|---|---|{'---|' * len(columns)}")
    for (title, target), figures in rows.items():
        print(f"| {title} | {target} | {' | '.join(figures)} |")


def main():
    # As in an installed wheel, even where PYTHONDONTWRITEBYTECODE is set.
    for package in ("rules", "saves", "tui"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    drawn = map(str, random.Random(SEED).sample(RULES, 2))
    systems, floors = sys.argv[1:] or [*EVERY_SYSTEM, *drawn], []
    print_table(
        [Path(each).stem for each in systems], (measure(system, floors) for system in systems)
    )
    print_table(systems[:1], [measure_extremes(systems[0])])
    key, launch = (sum(each) / len(each) for each in zip(*floors, strict=True))
    print(
        f"\nThe empty app took {key:.1f} ms a key, and {launch:.0f} ms to launch. Bold is a miss."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEGUE_HOME"] = home
        main()
