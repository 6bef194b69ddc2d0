"""Commands for hit points, attacks and effects."""

import re

from rules.actions import Action, Handles
from rules.actions.attacks import Accept, Attack
from rules.actions.effects import Clear, StartEffect
from rules.actions.hit_points import Damage, GiveTempHp, Heal, Kill, Rest, Stabilize
from rules.parsing import dice, fields, text
from rules.parsing.values import Reader
from rules.refusal import Refusal
from rules.tables import conditions
from saves.library.spell_effects import effect_offer
from tui.commands import who
from tui.commands.arguments import (
    ALL_WHO,
    ALL_WHO_OR_NOBODY,
    WHO,
    amount,
    combatants,
    named_fields,
    offer_who,
    offer_who_after,
    offering,
    one_word_if,
    words_as_text,
)
from tui.commands.command import (
    Argument,
    Arguments,
    Choices,
    Command,
    Typing,
    every_word,
    up_to_fields,
)
from tui.commands.durations import name_length, read_duration
from tui.commands.words import Words, parted
from tui.reply import Usage

# Damage and healing

_HALF_WORDS = ("half", "save", "saves", "saved")


def _read_half(args: Arguments, words: Words) -> Handles:
    """Those after each `half`; after one that names nobody, everyone."""
    saved = args[_DAMAGED].slashed
    for named in parted(words, *_HALF_WORDS)[1:]:
        saved += who.several(args.fight, ",".join(named)) if named else args[_DAMAGED].everyone
    return saved


_DAMAGED = Argument(
    "WHO", lambda args, words: who.marked(args.fight, words[0]), offer=offer_who, names_who=True
)
_DAMAGE = amount(takes=lambda words: len(parted(words, *_HALF_WORDS)[0]))
_HALF = Argument("[half WHO]", _read_half, every_word, offer_who_after(*_HALF_WORDS), needed=False)
_AMOUNT = amount()

# Attacks

_MODIFIER = r"[+-][0-9]+"


def _attacker_if_named(words: Words) -> int:
    names_given = [word for word in words if not re.fullmatch(_MODIFIER, word)]
    return 1 if len(names_given) > 1 else 0


def _read_target(args: Arguments, words: Words) -> str:
    targets = who.several(args.fight, words[0])
    if len(targets) > 1:
        raise Refusal("An attack has one target; several can attack it, as in attack o1-3 joe.")
    return targets[0]


_ATTACKERS = combatants(_attacker_if_named, needed=False)
_TARGET = Argument("TARGET", _read_target, offer=offer_who)
_BONUS = Argument(
    "[+N]",
    lambda args, words: text.whole(words[0], "A modifier", -99, 99) if words else 0,
    takes=one_word_if(_MODIFIER),
    needed=False,
)

# Effects


def _offer_borne(typing: Typing) -> Choices:
    fight = typing.session.fight
    try:
        bearers = [fight.combatants[handle] for handle in who.several(fight, typing.earlier[0])]
    except Refusal:
        bearers = []
    return typing.offer(effect.name for each in bearers for effect in each.condition.effects)


_EFFECT = words_as_text("EFFECT", name_length, offering(lambda session: conditions.NAMES))
_DURATION = Argument(
    "[DURATION]", lambda args, words: words, up_to_fields, offer_who_after("until"), needed=False
)
_UPKEEP = named_fields("[damage=DICE] [heal=DICE] [by=WHO]", ("damage", "heal", "by"))
_BORNE = words_as_text("EFFECT", offer=_offer_borne, needed=False)
_AFFECTED = combatants(needed=False)


def _effect(args: Arguments) -> Action:
    readers: dict[str, Reader[str]] = {
        "damage": lambda value, _: dice.parse(value).text,
        "heal": lambda value, _: dice.parse(value).text,
        "by": lambda value, _: who.one(args.fight, f'"{value}"'),
    }
    upkeep = fields.read(args[_UPKEEP], readers)
    damage, heal, by = (upkeep.get(key, "") for key in readers)
    lasts = read_duration(args.fight, args[WHO], args[_DURATION])
    return StartEffect(args[WHO], args[_EFFECT], lasts, damage, heal, by)


def _accept(args: Arguments) -> Action:
    fight, bearers = args.fight, args[_AFFECTED]
    offer = effect_offer(fight)
    if not bearers:
        if offer and not fight.offers:
            raise Usage(f"Say whom {offer.spell} affects.")
        return Accept()
    if offer is None:
        raise Refusal("No spell is offering an effect now.", "effect WHO NAME starts any.")
    lasts = read_duration(fight, bearers, args[_DURATION] or offer.lasts.split())
    return StartEffect(bearers, offer.effect, lasts, by=offer.by)


def _clear(args: Arguments) -> Action:
    return Clear(args[WHO], "" if args[_BORNE].casefold() == "all" else args[_BORNE])


# fmt: off
COMMANDS = (
    Command("damage", (_DAMAGED, _DAMAGE, _HALF), "A number or dice, rolled once for all",
            lambda args: Damage(args[_DAMAGED].everyone, args[_DAMAGE], args[_HALF]),
            ("damage o1 7", "damage o1-5 6d6 half o2,4")),
    Command("attack", (_ATTACKERS, _TARGET, _BONUS),
            "Roll attacks against an AC and offer the damage. On a foe's turn, leave WHO out",
            lambda args: Attack(args[_ATTACKERS], args[_TARGET], args[_BONUS]),
            ("attack o1-3 joe", "attack shaman mia +2")),
    Command("accept", (_AFFECTED, _DURATION),
            "Apply an attack's damage, as Enter does; or put a landing spell's effect on WHO",
            _accept),
    Command("heal", (WHO, _AMOUNT), "Heal, up to max_hp",
            lambda args: Heal(args[WHO], args[_AMOUNT]), ("heal joe 1d8",)),
    Command("temp", (WHO, _AMOUNT), "Give temporary HP; the larger lot stands",
            lambda args: GiveTempHp(args[WHO], args[_AMOUNT]), ("temp pcs 5",)),
    Command("kill", (ALL_WHO,), "Dead, whatever the HP",
            lambda args: Kill(args[ALL_WHO]), ("kill o3",)),
    Command("stabilize", (ALL_WHO,), "Stop the bleeding or the death saves",
            lambda args: Stabilize(args[ALL_WHO])),
    Command("effect", (WHO, _EFFECT, _DURATION, _UPKEEP),
            "Start an effect. damage and heal recur each round; by ties it to concentration",
            _effect,
            ("effect pcs blessed 6", "effect o1-3 held 2d4 by=bran",
             "effect o4 burning 3 damage=1d6", "effect joe dodging until joe starts")),
    Command("clear", (WHO, _BORNE), "End an effect, or all of them", _clear),
    Command("rest", (ALL_WHO_OR_NOBODY,), "Give the living party its full HP, and end its effects",
            lambda args: Rest(args[ALL_WHO_OR_NOBODY]), ("rest",)),
)
# fmt: on
