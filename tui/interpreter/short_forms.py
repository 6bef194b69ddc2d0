"""Lines that do not begin with a verb, spelt out as the commands that they stand for."""

from rules.actions import Handles
from rules.model.creature import NATURAL
from rules.model.fight import Fight
from rules.parsing import dice
from rules.parsing.arms import read_weapon
from rules.parsing.text import brief
from rules.queries.owed import dice_owed
from rules.refusal import Refusal, did_you_mean, nearest
from rules.tables import conditions, spells, weapons
from tui.commands import table, who
from tui.commands.words import Words, bare, is_field, parted, phrase, with_fields
from tui.reply import Usage

# What can be said of someone in one word, as a verb and any word that follows WHO.
_HAPPENINGS = {
    "dead": ("kill",), "dies": ("kill",),
    "flees": ("remove",), "leaves": ("remove",),
    "stand": ("clear", "prone"), "stands": ("clear", "prone"),
    "wake": ("clear", "asleep"), "wakes": ("clear", "asleep"),
}  # fmt: skip


def spelt_out(fight: Fight, words: Words) -> Words:
    """The words of the command that is meant, beginning with its verb."""
    if not words:
        return [_for_enter(fight)]
    first = words[0]
    if table.find(first):
        return words
    if first[0] in "+-":
        if not fight.target:
            raise Refusal("Nobody has been hit yet.", f"Say who: o1 {first}.")
        return _hit(",".join(fight.target), words)
    if all(word.replace(",", "").isdecimal() for word in words):
        return ["roll", *" ".join(words).replace(",", " ").split()]
    if dice.resembles(" ".join(words)):
        return ["roll", " ".join(words)]
    if first.isdecimal():
        return _add(fight, words)
    return _beginning_with_who(fight, first, words[1:])


def _for_enter(fight: Fight) -> str:
    if fight.offers:
        return "accept"
    return "next" if fight.round else "start"


def _hit(target: str, signed_amount: Words) -> Words:
    sign, first, rest = signed_amount[0][0], signed_amount[0][1:], signed_amount[1:]
    return ["damage" if sign == "-" else "heal", target, *filter(None, [first, *rest])]


def _add(fight: Fight, words: Words) -> Words:
    """`6 goblin`, unless it looks more like a slip in giving dice."""
    name = phrase(with_fields(words[1:])[0])
    if not any(map(str.isalpha, name)) and name[:1].isascii():
        raise Refusal(f"{brief(phrase(words))} is neither dice as they fell nor foes to add.")
    for each in fight.combatants.values():
        if each.side == "pc" and name.casefold() in (each.handle, each.name.casefold()):
            raise Refusal(f"{each.name} is a PC.", f"For a die, type {each.handle} {words[0]}.")
    return ["add", *words]


def _beginning_with_who(fight: Fight, subject: str, rest: Words) -> Words:
    try:
        handles = who.marked(fight, subject).everyone
    except Refusal as refusal:
        raise _about_first_word(subject, rest, refusal) from None
    if not rest:
        return ["look", subject.replace("/", "")]
    word = rest[0].casefold()
    if word.isdecimal():
        _require_owed(fight, handles, word)
        return ["roll", subject, *rest]
    if word[0] == "-" and conditions.known(word[1:]):
        return ["clear", subject, word[1:]]
    if word[0] in "+-":
        return _hit(subject, rest)
    if is_field(word):
        return ["set", subject, *rest]
    if word in _HAPPENINGS and len(rest) == 1:
        verb, *more = _HAPPENINGS[word]
        return [verb, subject, *more]
    return _verb_condition_or_weapon(subject, rest)


def _verb_condition_or_weapon(subject: str, rest: Words) -> Words:
    """`mia casts web`, `o1 stun 3` or `joe dagger`"""
    word = rest[0].casefold()
    name = phrase(with_fields(parted(rest, "and")[0])[0])
    condition = conditions.known(bare(word))
    if spells.find(name) and (" " in name or not condition):
        raise Refusal(f"{name} is a spell: type cast {subject} {name}.")
    command = table.find(word) or table.find(word.removesuffix("s"))
    is_timed_condition = condition and len(rest) > 1  # `o1 hold 3`, as against `o1 holds`
    if command and command.takes_who_first and not is_timed_condition:
        return [command.verb, subject, *rest[1:]]
    if condition:
        return ["effect", subject, condition, *rest[1:]]
    if name and (name.casefold() in ("move", NATURAL) or weapons.find(read_weapon(name).name)):
        return ["use", subject, *rest]
    others = f"Try {subject} -7, or effect {subject} {name} for an effect of your own."
    hint = did_you_mean(word, (*conditions.NAMES, *weapons.NAMES), others)
    raise Refusal(f"{brief(name)} is not an amount, a condition or a weapon.", hint)


def _require_owed(fight: Fight, handles: Handles, number: str) -> None:
    owing = {fight.combatants[owed.handle].lane for owed in dice_owed(fight)}
    for each in (fight.combatants[handle] for handle in handles):
        if each.lane not in owing:
            raise Refusal(
                f"{each.name} owes no die.",
                f"{each.handle} -{number} is damage, and "
                f"roll {each.handle} {number} corrects a die.",
            )


def _about_first_word(word: str, rest: Words, refusal: Refusal) -> Refusal:
    """A first word that names nobody may have been meant for a verb."""
    begun = [verb for verb in table.COMMANDS if verb.startswith(word.casefold())]
    if isinstance(refusal, who.Unknown) and any(map(is_field, rest)):
        return Refusal(str(refusal), "A newcomer's line begins with add or pc.")
    if not isinstance(refusal, who.Unknown) or word[-1].isdigit():
        return Usage(refusal.cause, refusal.hint) if begun else refusal
    if begun:
        return Usage(
            f"{brief(word)} is not a command.", f"Did you mean {begun[0]}? Tab completes it."
        )
    if verb := nearest(word, table.COMMANDS):
        meant = f"{verb} or {refusal.nearest}" if refusal.nearest else verb
        return Refusal(f"{brief(word)} is not a command or a combatant.", f"Did you mean {meant}?")
    return Refusal(str(refusal), "Type ? for the commands.")
