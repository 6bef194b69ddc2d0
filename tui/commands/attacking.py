"""Commands for attacks, and for what a combatant has to attack with."""

import re

from rules import limits
from rules.actions import Action, Handles
from rules.actions.attacks import Attack, Target
from rules.actions.roster import Arm
from rules.actions.uses import Spend
from rules.model.creature import NATURAL, Combatant, NamedAction
from rules.model.fight import Fight
from rules.model.throws import Call
from rules.parsing import fields, named_actions, save_phrases, text
from rules.parsing.wielding import read_weapon
from rules.queries import attacks, uses
from rules.queries.lanes import a_player_rolls, leader_of
from rules.queries.owed import D20
from rules.refusal import Refusal
from rules.tables import weapons
from rules.wording import listed
from saves.library import library
from tui.commands import who
from tui.commands.arguments import (
    MODIFIER,
    WHO,
    combatants,
    first_named,
    named_fields,
    offer_who,
    offering,
    one_list,
    words_as_text,
)
from tui.commands.command import (
    Argument,
    Arguments,
    Choices,
    Command,
    Typing,
    every_word,
    too_much,
    up_to_fields,
    up_to_number,
)
from tui.commands.words import Words, is_field, parted, phrase, with_fields
from tui.reply import Usage

_TOTAL = "=[0-9]+"


def _is_an_option(word: str) -> bool:
    is_keyword = word.casefold() == "with" or save_phrases.edge_named(word)
    return bool(is_keyword or is_field(word) or re.fullmatch(f"{MODIFIER}|{_TOTAL}", word))


def _up_to_options(words: Words) -> int:
    return next((place for place, word in enumerate(words) if _is_an_option(word)), len(words))


def _attacker_if_named(words: Words) -> int:
    names_given = words[: _up_to_options(words)]
    return one_list(names_given) if one_list(names_given) < len(names_given) else 0


def actions_of(each: Combatant | None) -> list[str]:
    actions = each.stats.actions if each else ()
    return [action.name for action in actions if action != NamedAction(NATURAL)]


def _offer_options(typing: Typing) -> Choices:
    if typing.words[0].casefold() != "with" or len(typing.words) == 1:
        return typing.from_word(len(typing.words) - 1).offer(("with", "adv", "dis", "face="))
    fight, lane = typing.session.fight, typing.session.fight.current_lane
    attacker = leader_of(fight, lane) if lane and len(typing.earlier) < 2 else first_named(typing)
    return typing.from_word(1).offer([*actions_of(attacker), *weapons.NAMES])


_ATTACKERS = combatants(_attacker_if_named, needed=False)
_TARGETS = Argument(
    "TARGETS",
    lambda args, words: who.several(args.fight, ",".join(words)) if words else (),
    lambda words: one_list(words[: _up_to_options(words)]),
    offer_who,
    needed=False,
)
_OPTIONS = Argument(
    "[with ACTION] [+N] [adv|dis] [face=N|=TOTAL]",
    lambda args, words: words,
    lambda words: len(words) if words and _is_an_option(words[0]) else 0,
    _offer_options,
    needed=False,
)


def _attack(args: Arguments) -> Action:
    fight, lane = args.fight, args.fight.current_lane
    attackers, targets, words = args[_ATTACKERS], args[_TARGETS], args[_OPTIONS]
    words = [f"total{word}" if re.fullmatch(_TOTAL, word) else word for word in words]
    faces = _calls(with_fields(list(filter(is_field, words)))[1])
    if not (attackers or faces) and _names_the_attackers(fight, targets):
        attackers, targets = targets, ()
    edges = {save_phrases.edge_named(word) for word in words} - {""}
    words = [word for word in words if not (save_phrases.edge_named(word) or is_field(word))]
    if edges and words[-1:] == ["with"]:  # with advantage
        words.pop()
    first = next(iter(attackers or (lane.members if lane else ())), None)
    action, words = _take_action(fight.combatants[first] if first else None, words)
    if len(words) > 1 or (words and not re.fullmatch(MODIFIER, words[0])):
        raise too_much(words[-1:])
    bonus = text.whole(words[0], "A modifier", -99, 99) if words else 0
    return Attack(attackers, targets, action, bonus, edges.pop() if len(edges) == 1 else "", faces)


def _calls(typed: dict[str, str]) -> tuple[Call, ...]:
    """`face=14`, `face=14,9` for two blows, or `total=21`"""
    highest = {"face": D20, "total": 99}
    found = fields.read(typed, dict.fromkeys(highest, lambda value, field: value.split(",")))
    return tuple(
        Call(text.whole(number, key, 1, highest[key]), is_total=key == "total")
        for key, numbers in found.items()
        for number in numbers
    )


def _names_the_attackers(fight: Fight, named: Handles) -> bool:
    """`o1 attacks`: they have targets of their own, and are not the turn's likely targets."""
    everyone = [fight.combatants[handle] for handle in named]
    if not everyone or not all(attacks.targets_of(fight, each) for each in everyone):
        return False
    lane = fight.current_lane
    if lane is None or a_player_rolls(fight, lane):
        return True
    return leader_of(fight, lane).is_foe == everyone[0].is_foe


def _take_action(attacker: Combatant | None, words: Words) -> tuple[str, Words]:
    """The action after `with`, and the other words. The longest known name wins over a `+N`."""
    before, *after = parted(words, "with")
    if not after or attacker is None:
        return "", before
    named = after[0]
    if len(after) > 1 or not named:
        raise Usage("with takes one action.")
    for length in range(min(len(named), _LONGEST_NAME), 0, -1):
        if name := _action_meant(attacker, phrase(named[:length])):
            return name, before + named[length:]
    own = actions_of(attacker)
    hint = f"There are {listed(own)}." if own else f"arm {attacker.handle} ACTION gives it one."
    raise Refusal(f"{attacker.name} has no {text.brief(phrase(named))}.", hint)


_LONGEST_NAME = 8  # words


def _action_meant(attacker: Combatant, typed: str) -> str:
    """Its own action, whole or begun; or a weapon from the table. Nothing if it is neither."""
    name, plus = read_weapon(typed)
    own = named_actions.find(attacker.stats, name)
    if plus is not None and typed[0] in "+-" and weapons.find(name):  # +1 longsword
        return f"{name} {plus:+}"
    if plus is not None:
        return own.name if own and own.plus == plus else ""
    if own := own or named_actions.meant_by(attacker.stats, typed, may_be_cut_short=True):
        return own.name
    return name if weapons.find(name) else ""


def _read_targets(args: Arguments, words: Words) -> Handles:
    return () if phrase(words).casefold() == "none" else who.several(args.fight, ",".join(words))


_AIMED_AT = Argument("TARGETS|none", _read_targets, every_word, offer_who)
_ACTION = words_as_text("ACTION", up_to_fields, offering(lambda session: weapons.NAMES))
_FIGURES = named_fields("[FIELD=VALUE ...]", named_actions.READERS)


def _arm(args: Arguments) -> Action:
    from_library = library.armed({"weapon": args[_ACTION]})
    del from_library["weapon"]
    return Arm(args[WHO], args[_ACTION], from_library | args[_FIGURES])


def _offer_uses(typing: Typing) -> Choices:
    spender = first_named(typing)
    return typing.offer(uses.of(spender) if spender else ())


_USE = words_as_text("NAME", up_to_number, _offer_uses)
_HOW_MANY = Argument(
    "[N]",
    lambda args, words: (
        text.whole(words[0], "How many", -limits.POINTS, limits.POINTS) if words else 1
    ),
    needed=False,
)

# fmt: off
COMMANDS = (
    Command("attack", (_ATTACKERS, _TARGETS, _OPTIONS),
            "Roll what the slot holds, and offer the damage. On its own turn, leave WHO out",
            _attack, ("attack o1-3 joe, mia", "attack shaman mia with dagger +2",
                      "attack joe o1 face=14")),
    Command("target", (WHO, _AIMED_AT), "Say whom Enter attacks on a foe's slot",
            lambda args: Target(args[WHO], args[_AIMED_AT]),
            ("target orcs joe,bran", "target o1 none")),
    Command("arm", (WHO, _ACTION, _FIGURES), "Give an action its own figures; use takes it up",
            _arm, ("arm o1-3 short bow attacks=2", "arm shaman gaze save=spell or cursed uses=1")),
    Command("spend", (WHO, _USE, _HOW_MANY), "Cross off a use; a negative N gives some back",
            lambda args: Spend(args[WHO], args[_USE], args[_HOW_MANY]), ("spend vala arrows 2",)),
)
# fmt: on
