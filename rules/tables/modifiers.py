"""What each known condition does to attacks and saving throws, in each edition."""

from collections.abc import Mapping

from rules.model.figures import Modifier

Modifiers = Mapping[str, Modifier]
_HELPLESS = ("asleep", "held", "paralyzed", "unconscious")
_BOUND = ("restrained", "entangled", "webbed")

BASIC: Modifiers = {
    **dict.fromkeys(_HELPLESS, Modifier(helpless=True)),
    "blessed": Modifier(hit="1"),
    "fleeing": Modifier(ac=-2),
}
ADVANCED: Modifiers = {
    **BASIC,
    **dict.fromkeys(("prone", "stunned"), Modifier(ac=-4)),
    "blinded": Modifier(hit="-4", saves="-4", ac=-4),
    "cursed": Modifier(hit="-1"),
    "faerie fire": Modifier(ac=-2),
    "invisible": Modifier(ac=4),
    "prayer": Modifier(hit="1", saves="1"),
    "slowed": Modifier(hit="-4", ac=-4),
}
OSRIC: Modifiers = {**ADVANCED, "slowed": Modifier(ac=-2), "fleeing": Modifier(ac=-4)}
SRD: Modifiers = {
    **dict.fromkeys(_HELPLESS, Modifier(attacked_with="adv", helpless=True, cannot_move=True)),
    **dict.fromkeys(("petrified", "stunned"), Modifier(attacked_with="adv", cannot_move=True)),
    **dict.fromkeys(_BOUND, Modifier(attacks_with="dis", attacked_with="adv", dodges_with="dis")),
    **dict.fromkeys(("frightened", "poisoned"), Modifier(attacks_with="dis")),
    "bane": Modifier(hit="-1d4", saves="-1d4"),
    "blessed": Modifier(hit="1d4", saves="1d4"),
    "blinded": Modifier(attacks_with="dis", attacked_with="adv"),
    "dodging": Modifier(attacked_with="dis", dodges_with="adv"),
    "exhausted": Modifier(hit="-2", saves="-2"),  # for each level
    "faerie fire": Modifier(attacked_with="adv"),
    "hasted": Modifier(ac=2, dodges_with="adv"),
    "invisible": Modifier(attacks_with="adv", attacked_with="dis"),
    "prone": Modifier(attacks_with="dis", attacked_with="adv", shot_at_with="dis"),
    "shield": Modifier(ac=5),
    "shield of faith": Modifier(ac=2),
    "slowed": Modifier(ac=-2),
}
