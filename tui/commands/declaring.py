"""Commands for what each combatant means to do."""

from rules import limits
from rules.actions import Action, Handles, declaring
from rules.actions.effects import BreakConcentration
from rules.actions.spells import React
from rules.model.creature import NATURAL
from rules.parsing import text
from rules.parsing.declared_actions import SPELL_FIELDS, WEAPON_FIELDS, TypedAct, read_act
from rules.queries.spell_effects import offer_of
from rules.refusal import Refusal
from rules.tables import weapons
from saves.library import library
from tui.commands import who
from tui.commands.arguments import (
    ALL_WHO,
    WHO,
    first_named,
    in_library,
    offer_fields,
    offer_who_after,
    offering,
    words_as_text,
)
from tui.commands.attacking import actions_of
from tui.commands.command import Argument, Arguments, Choices, Command, Typing, every_word
from tui.commands.saving_throws import resolving
from tui.commands.words import Words, is_field, parted, phrase, with_fields
from tui.reply import Usage

_MOST_ACTS = 10
_AT = ("on", "at")


def _read_acts(args: Arguments, words: Words) -> tuple[TypedAct, ...]:
    acts = []
    for part in parted(words, "and"):
        head, typed = with_fields(part)
        is_spell = bool(head) and head[0].casefold() == "cast"
        name = head[1:] if is_spell else head
        if not name:
            raise Usage("More is needed.")
        acts.append(library.typed_act(args.session.system, phrase(name), typed, is_spell))
    if len(acts) > _MOST_ACTS:
        raise Refusal(f"One declaration takes {_MOST_ACTS} actions at most.")
    return tuple(acts)


def _offer_acts(typing: Typing, is_spell: bool = False) -> Choices:
    """For the last of the acts that `and` parts: its name, or else its fields."""
    if ands := [place for place, word in enumerate(typing.words[:-1]) if word == "and"]:
        typing, is_spell = typing.from_word(ands[-1] + 1), False
    if typing.words[0] == "cast" and len(typing.words) > 1:
        typing, is_spell = typing.from_word(1), True
    if is_spell:
        choices = typing.offer(in_library("spell", typing))
    else:
        own = [*actions_of(first_named(typing)), *in_library("weapon", typing)]
        choices = typing.offer([*own, *weapons.NAMES, NATURAL, "move", "other", "cast"])
    if choices.words or len(typing.words) == 1:
        return choices
    return offer_fields(typing, SPELL_FIELDS if is_spell else WEAPON_FIELDS)


def _up_to_targets(words: Words) -> int:
    """`lay on hands` is all a name."""
    before, *after = parted(words, *_AT)
    return len(words) if after and after[0][:1] == ["hands"] else len(before)


def _read_targets(args: Arguments, words: Words) -> Handles:
    if len(words) == 1:
        raise Usage("Say on whom.")
    if any(map(is_field, words)):
        raise Refusal(
            "A spell's fields go before its targets.", "A name with on or at goes in quotes."
        )
    named = [word for word in words[1:] if word.casefold() not in ("the", "and")]
    return who.several(args.fight, ",".join(named)) if words else ()


def _cast(args: Arguments) -> Action:
    fight, casters, acts = args.fight, args[WHO], args[_SPELL]
    name = acts[0].name.casefold()
    is_reaction = name in args.session.system.edition.reactions and not acts[0].is_from_scroll
    if not (fight.round and is_reaction and len(acts) == 1):
        if len(args[_TARGETS]) > 1 and "single" in library.spell(name, args.session.system):
            raise Refusal(f"Segue deals all of {name} to one target.", "To share it, name none.")
        return declaring.Declare(casters, acts, args[_TARGETS])
    if len(casters) > 1:
        raise Refusal("A reaction is one caster's.")
    caster, act = read_act(
        fight.combatants[casters[0]], acts[0], args.session.system.rulings.spell_list
    )
    offer = offer_of(fight, library, caster, act)
    if not (offer and offer.peril.kind):
        return React(caster.handle, name)
    if not args[_TARGETS]:
        raise Refusal(f"Say on whom: cast {caster.handle} {name} on WHO.")
    return React(caster.handle, name, resolving(args, offer, args[_TARGETS], []))


_ACTS = Argument(
    "ACTION [speed=N] [weight=LB] [plus=N] [and ACTION ...]", _read_acts, every_word, _offer_acts
)
_SPELL = Argument(
    "SPELL [time=3|2r|2.5r] [level=N] [class=CLASS] [plus=N]",
    lambda args, words: _read_acts(args, ["cast", *words]),
    _up_to_targets,
    lambda typing: _offer_acts(typing, is_spell=True),
)
_TARGETS = Argument("[on WHO]", _read_targets, every_word, offer_who_after(*_AT), needed=False)
_WEAPON = words_as_text("WEAPON", offer=offering(lambda session: (*weapons.NAMES, "none")))
_COUNTS = Argument("N", lambda args, words: text.whole(words[0], "A delay", 1, limits.FIGURE))

# fmt: off
COMMANDS = (
    Command("use", (WHO, _ACTS),
            "Declare a weapon, natural, move or other. A weapon stays until changed",
            lambda args: declaring.Declare(args[WHO], args[_ACTS]),
            ("use joe long sword +1", "use kit garrote speed=2 weight=1",
             "use mia move and cast web", "use bran other drink a potion")),
    Command("cast", (WHO, _SPELL, _TARGETS),
            "Declare a spell, for one slot. time is in segments, or in rounds with r. With its "
            "targets, Enter resolves it as it lands", _cast,
            ("cast mia fireball", "cast bran hold person on shaman",
             "cast bran flame strike time=8 level=5")),
    Command("offhand", (WHO, _WEAPON), "Fight with a second weapon, or with none",
            lambda args: declaring.Offhand(args[WHO], args[_WEAPON]),
            ("offhand joe dagger", "offhand kit none")),
    Command("delay", (WHO, _COUNTS),
            "Put the coming action N counts later; before the roll, that roll",
            lambda args: declaring.Delay(args[WHO], args[_COUNTS]), ("delay joe 3",)),
    Command("interrupt", (ALL_WHO,), "Spoil the spell being cast; if there is none, concentration",
            lambda args: declaring.Interrupt(args[ALL_WHO])),
    Command("keep", (ALL_WHO,), "Restore a spoiled spell, or pass a concentration check",
            lambda args: declaring.Keep(args[ALL_WHO])),
    Command("break", (ALL_WHO,), "End concentration, and every effect that it holds up",
            lambda args: BreakConcentration(args[ALL_WHO])),
)
# fmt: on
