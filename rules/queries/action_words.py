"""The parts of an action in words, for a card, for `look`, and for the slot in which it lands."""

import re
from collections.abc import Iterator, Mapping

from rules.editions.edition import Edition
from rules.parsing import action_formulas, modifier_phrases, named_actions, spans
from rules.queries.known_actions import Landing
from rules.queries.phrases import modifier_in_words
from rules.wording import listed

_WHEN = {
    "bonus": "bonus action",
    "reaction": "reaction",
    "hit": "adds to a hit",
    "declared": "as it is declared",
}
_ON = {"self": "on its user", "one": "one target"}
_FIGURES = {
    "does": "as {}",
    "attacks": "{} a round",
    "save": "save {}",
    "few": "at {} for one target, two and so on",
    "damage": "damage {}",
    "rays": "{} times",
    "most": "up to level {}",
    "heal": "heals {}",
    "temp_hp": "{} temporary HP",
    "affects": "affects {}",
    "only": "only {}",
    "never": "never {}",
    "effect": "{}",
    "chance": "on {} per cent, by caster level",
    "most_hp": "if at {} HP or fewer, in place of damage",
    "gives": "{}",
    "gives_enemies": "for enemies {}",
    "lasts": "for {}",
    "recurs": "again at the {} of each one's turn",
    "ends": "ends {}",
    "drains": "energy drain, levels: {}",
    "recharge": "recharges on {}+",
    "legendary": "legendary, costs {}",
}
_FLAGS = {
    "attack": "needs a hit",
    "repeats": "the save comes again each turn",
    "concentration": "concentration",
    "again": "can be done again meanwhile",
    "stops": "stops a spell",
    "strikes": "with the weapon in hand",
    "turns": "by the turning table",
}


def parts(edition: Edition, row: Mapping[str, str]) -> Iterator[str]:
    """`row` is as a file gives it, and may have formulas. `left` is not among these."""
    yield from filter(None, (_WHEN.get(row.get("when", "")), _ON.get(row.get("on", ""))))
    for key, form in _FIGURES.items():
        figure = row.get(key, "")
        if key.startswith("gives") and not action_formulas.variables_in({key: figure}):
            figure = ", ".join(modifier_in_words(modifier_phrases.read(figure), edition))
        if key == "lasts":
            figure = spans.with_unit_spelt_out(figure)
        if figure and figure != "none":
            yield re.sub(
                r"for until (\w+) (start|end)s",
                r"until the \2 of the \1's next turn",
                form.format(figure),
            )
    yield from (words for key, words in _FLAGS.items() if row.get(key, "no") != "no")


def offer(edition: Edition, landing: Landing) -> str:
    """`fireball, by Enter: save dex, damage 8d6 fire`. Nothing if it is all left to the DM."""
    action, assumed = landing.known.action, landing.known.assumed
    if not landing.can_be_resolved:
        return ""
    row = named_actions.as_typed(action)
    if len(action.damage) > 1 and len(set(action.damage)) == 1:
        row |= {"damage": action.damage[0], "rays": str(len(action.damage))}
    for key in ("when", "on", "recharge", "legendary"):
        row.pop(key, None)
    how = "Enter" if landing.is_ready else "accept WHO"
    words = f"{action.name}, by {how}: {', '.join(parts(edition, row))}"
    return f"{words} ({listed(assumed)} assumed)" if assumed else words
