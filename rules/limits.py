"""Bounds on input, all well above real use. docs/files.md states them."""

LINE = 4_000  # characters in a command
PASTE = 200_000  # characters
NAME = 80  # characters
NOTE = 4_000  # characters
BLOCK = 20_000  # characters in one stat block
BLOCKS_FILE = 5_000_000  # characters in a file of them
MONSTERS = 20_000  # in a file that is imported
ADVENTURE = 2_000_000  # bytes
ADVENTURE_LINES = 50_000
ROOMS = 2_000  # in one
ROOM = 100_000  # characters
DICE = 10_000  # in one roll
FACES = 10_000  # on one die
POINTS = 1_000_000_000  # hit points, XP, or the total of a roll
COMBATANTS = 2_000  # in a fight
EFFECTS = 50  # on one combatant
FIGURE = 1_000  # a speed, a casting time, a delay or a round of arrival
RATE = 10  # attacks a round
ACTIONS = 41  # that one combatant has, with the one in hand
BLOWS = 40  # in one action
RULE_FILE = 50_000  # characters in an initiative rule
FORMULA = 500  # characters in one of its formulas
NESTING = 20  # brackets within brackets there
ROWS = 200  # in one of its tables; and that many tables, fields or entries of [action]
OPTIONS = 20  # that it has
TIES = 10  # ways to part a tie
BASES = 10  # rules that are each based on the next
HANDFUL = 20  # dice in one roll for initiative
HANDFUL_FACES = 100  # on one of those
COUNT = 10_000  # a number in a formula, and what one comes to, either side of 0
TURNS = 20  # a round, that a rule or `turns=` gives one combatant
