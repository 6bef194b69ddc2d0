"""A creature as it is being read: its fields, and all that the DM must be told of the reading."""

import re
from dataclasses import dataclass, field, replace

from rules import limits
from rules.model.creature import NamedAction, ability_modifier
from rules.parsing import fields, hit_dice, named_actions, plurals, text
from rules.parsing.wielding import read_weapon
from rules.refusal import Refusal
from rules.tables import weapons


@dataclass
class Attack:
    """One named action, with its figures as `arm` would take them."""

    name: str
    figures: dict[str, str] = field(default_factory=dict)


@dataclass
class Creature:
    name: str = ""
    how_many: str = ""  # a number or dice; nothing if it is not said
    fields: dict[str, str] = field(default_factory=dict)
    actions: list[dict[str, str]] = field(default_factory=list)  # each as a file would give it
    remarks: list[str] = field(default_factory=list)  # what was assumed, or how it was taken
    unread: list[str] = field(default_factory=list)  # words and figures that no reader took
    entries: list[str] = field(default_factory=list)  # its own text: traits, powers and so on
    is_short: bool = False  # it prints no AC, and so leans on the monster of its name
    xp_each: list[str] = field(default_factory=list)  # where each of several has its own

    @property
    def is_counted(self) -> bool:
        return bool(self.how_many)

    @property
    def count(self) -> int:
        return int(self.how_many) if self.how_many.isdecimal() else 1

    @property
    def single_hp(self) -> str:
        """Nothing if they are rolled, or differ."""
        each = set(self.fields.get("hp", "").split(", "))
        return min(each) if len(each) == 1 and min(each).isdecimal() else ""

    @property
    def rolled_hp(self) -> str:
        """By its hit dice, if it has any."""
        rolled = hit_dice.read(self.fields.get("hd", ""))
        return rolled.hp if rolled else ""

    def numbering(self, how_many: str) -> "Creature":
        return replace(self, name=plurals.one_of(self.name), how_many=how_many)

    def give(self, key: str, value: str, printed: str = "") -> bool:
        """Set a field, or else report what was printed for it as not read."""
        try:
            fields.read({key: value})
        except Refusal:
            value = ""
        if value:
            self.fields[key] = value
        elif printed:
            self.unread.append(printed)
        return bool(value)

    def give_initiative(self, printed: str, field: str = "init") -> None:
        """A printed bonus has its Dex in it, which the system adds by itself."""
        if found := re.match(r"[-+]\d{1,2}", printed):
            if beyond_dex := int(found[0]) - ability_modifier(int(self.fields.get("dex", 10))):
                self.give(field, str(beyond_dex))

    def arm(self, every: list[Attack], routine: list[Attack]) -> None:
        """Give it these actions. Two that differ never share a name."""
        tables: dict[str, dict[str, str]] = {}
        self.unread += [f"the attack {attack.name}" for attack in every[limits.ACTIONS - 1 :]]
        usual_bonus = routine[0].figures.get("hit", "") if routine else ""
        self.give("hit", usual_bonus)
        for attack in every[: limits.ACTIONS - 1]:
            figures = {key: value for key, value in attack.figures.items() if value}
            if "damage" in figures and figures.get("hit") == usual_bonus:
                del figures["hit"]  # so that a change to the creature's bonus reaches it
            try:
                named_actions.with_figures(NamedAction(""), figures)
            except Refusal:
                self.unread.append(f"the figures of {attack.name}")
                figures = {}
            name = _as_a_name(attack.name)
            if tables.get(name, figures) != figures:
                name = f"other {name}"[: limits.NAME]
            if tables.get(name, figures) != figures:
                name = f"attack {len(tables) + 1}"
            attack.name, tables[name] = name, figures
        self.actions = [{"name": name, **figures} for name, figures in tables.items()]
        names = [attack.name for attack in routine if attack.name in tables]
        if len(names) > limits.BLOWS:
            self.unread.append(f"its blows after the first {limits.BLOWS}")
        self.give("routine", ", ".join(names[: limits.BLOWS]))
        if wielded := next((name for name in names if weapons.find(name)), ""):
            self.give("weapon", wielded)


def _as_a_name(printed: str) -> str:
    """Nothing that a routine would read as a separator, a count or a plus."""
    name = re.sub(
        r"\(.*?\)|[+-] ?\d+|\b[x×]? ?\d+\b(?<!attack \d)(?<!attack \d\d)|[\"“”,;*]", " ", printed
    )
    name = text.tidy(name.replace("/", " or ")).casefold()[: limits.NAME].strip()
    return read_weapon(name).name if name and name not in ("none", "natural") else "attack"
