"""Commands for saving throws, spells that land, and morale."""

import re

from rules.actions import Action
from rules.actions.attacks import Accept
from rules.actions.morale import Morale
from rules.actions.performing import Resolve
from rules.actions.saving_throws import Save, Verdict
from rules.model.frozen import replace
from rules.model.throws import Peril
from rules.parsing import save_phrases
from rules.queries import known_actions
from rules.queries.owed import failed_saves
from rules.refusal import Refusal
from rules.tables import conditions, damage_types
from rules.wording import listed
from saves.library import library
from tui.commands import who
from tui.commands.arguments import (
    ALL_WHO,
    BONUS,
    MODIFIER,
    combatants,
    offer_who,
    offer_who_after,
    one_list,
)
from tui.commands.command import (
    Argument,
    Arguments,
    Choices,
    Command,
    SessionTask,
    Typing,
    every_word,
    promising,
)
from tui.commands.durations import read_duration
from tui.commands.words import Words, phrase
from tui.reply import Reply, Usage, told


def read_peril(args: Arguments, words: Words) -> Peril:
    """As it is typed, where a slip is likelier than another edition's word."""
    edition = args.session.system.edition
    peril = save_phrases.read(phrase(words), edition.has_dcs)
    if peril.kind in save_phrases.MODERN_KINDS and not edition.has_dcs:
        raise Refusal(
            f"{edition.name} has no {peril.kind} save.",
            f"Use {listed(save_phrases.OLD_KINDS, 'or')}.",
        )
    if peril.kind in save_phrases.MODERN_KINDS and peril.dc is None:
        raise Usage(f"A {peril.kind} save needs its DC.")
    return replace(peril, is_spell=peril.kind == "spell")


def offer_kinds(typing: Typing) -> Choices:
    has_dcs = typing.session.system.edition.has_dcs
    before = [
        word.casefold() for word in typing.words[:-1] if word.casefold() not in ("save", "vs")
    ]
    last = typing.from_word(len(typing.words) - 1)
    if not before:
        return last.offer(save_phrases.MODERN_KINDS if has_dcs else save_phrases.OLD_KINDS)
    return last.offer(conditions.NAMES if before[-1] == "or" else damage_types.TYPES)


_SAVERS = Argument(
    "[WHO]", lambda args, words: words, one_list, offer_who, needed=False, names_who=True
)
_PERIL = Argument(
    "[vs] KIND [DC] [+N] [adv|dis] [AMOUNT [TYPE] [none]] [or EFFECT [DURATION]]",
    lambda args, words: words,
    every_word,
    offer_kinds,
    needed=False,
)


def _save(args: Arguments) -> Action | SessionTask:
    if not args[_SAVERS]:
        return promising("Say whether all is saved", lambda: _all_is_saved(args))
    if not args[_PERIL]:
        raise Usage(f"Say which save. To keep a copy, type checkpoint {phrase(args[_SAVERS])}.")
    return Save(who.several(args.fight, ",".join(args[_SAVERS])), read_peril(args, args[_PERIL]))


def _all_is_saved(args: Arguments) -> Reply:
    args.session.require_saved(overruled=False)
    return told("All is saved, as it is after every step. checkpoint NAME keeps a copy to load")


_AFFECTED = combatants(needed=False)
_DURATION = Argument(
    "[DURATION]", lambda args, words: words, every_word, offer_who_after("until"), needed=False
)


def _accept(args: Arguments) -> Action:
    fight, targets = args.fight, args[_AFFECTED]
    is_offered = fight.offers or failed_saves(fight)
    if not targets and (is_offered or not known_actions.landing(fight, library)):
        return Accept()
    return Resolve(targets, read_duration(fight, targets, args[_DURATION]))


def _not_a_modifier(words: Words) -> int:
    return 0 if words and re.fullmatch(MODIFIER, words[0]) else one_list(words)


_TESTED = combatants(_not_a_modifier, needed=False)

# fmt: off
COMMANDS = (
    Command("accept", (_AFFECTED, _DURATION),
            "Deal an attack's damage, as Enter does; or resolve a spell or a power on WHO",
            _accept),
    Command("save", (_SAVERS, _PERIL),
            "Call for a saving throw. Foes roll, and a PC's is owed. Damage is halved on a pass. "
            "Alone, it says that the fight is saved",
            _save, ("save o1-8 vs spell 6d6 fire", "save joe vs paralysis or paralyzed 3d6")),
    Command("passes", (ALL_WHO,), "Settle a save or a concentration check without its die",
            lambda args: Verdict(args[ALL_WHO], passed=True)),
    Command("fails", (ALL_WHO,), "Likewise, as a failure",
            lambda args: Verdict(args[ALL_WHO], passed=False)),
    Command("morale", (_TESTED, BONUS), "Roll morale; alone, or as ml, for the foes",
            lambda args: Morale(args[_TESTED], args[BONUS]), ("morale orcs -1",)),
)
# fmt: on
