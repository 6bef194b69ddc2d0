"""Bounds on input, all well above real use. docs/files.md states them."""

LINE = 4_000
DICE = 10_000
FACES = 10_000
COMBATANTS = 2_000
NAME = 80
NOTE = 4_000
EFFECTS = 50
POINTS = 1_000_000_000
FIGURE = 1_000
RATE = 10
BLOWS = 40
