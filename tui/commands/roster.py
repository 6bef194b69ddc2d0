"""Commands for who is in the fight, and their figures."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from rules import limits
from rules.actions import Action, Handles, roster
from rules.model.encounter import CombatantSpec
from rules.model.timeline import SEGMENTS_A_ROUND
from rules.parsing import dice, fields, plurals, text
from rules.refusal import Refusal, did_you_mean
from rules.tables import conditions
from rules.wording import counted, listed
from saves.library import library, sources
from tui.commands import who
from tui.commands.arguments import (
    ALL_WHO,
    WHO,
    combatants,
    named_fields,
    offer_monsters,
    offer_who,
    one_list,
    one_word_if,
    words_as_text,
)
from tui.commands.command import (
    Argument,
    Arguments,
    Command,
    SessionTask,
    every_word,
    looking,
    one_word,
    promising,
    up_to_fields,
    up_to_number,
)
from tui.commands.words import Words, parted, phrase, with_fields
from tui.reply import Reply, Usage
from tui.reports import card, lookup

_COUNT = Argument(
    "[N]",
    lambda args, words: phrase(words) or "1",
    takes=one_word_if(r"[+-]?[0-9]+|[0-9]*[dD][0-9]+(?:[-+][0-9]+)?"),
    needed=False,
)


def _read_name(args: Arguments, words: Words) -> str:
    known = (*fields.FIELDS, *args.session.system.rule.fields)
    for word, value in pairwise(words[1:]):
        if word.casefold() in known and value[0].isdigit():
            raise Refusal(f"A field takes an equals sign: {word.casefold()}={value.rstrip(';,')}.")
        if word.casefold() == "and" and value.isdecimal():
            raise Refusal("That is two kinds.", "Add one on each line.")
    last = words[-1].casefold()
    is_a_field = last in ("surprised", "hidden", *args.session.system.rule.fields)
    if len(words) > 1 and (is_a_field or last in conditions.DISABLING):
        hint = f"Type {last}=yes" if is_a_field else f"Add them, and then type WHO {last}"
        raise Refusal(f"{last} would be part of the name.", f"{hint}; or put the name in quotes.")
    return text.name(phrase(words))


_PC_NAME = Argument("NAME", _read_name, up_to_fields)
_MONSTER_NAME = Argument("NAME", _read_name, up_to_fields, offer_monsters)
_OFFERED = [
    key
    for key in fields.FIELDS
    if key not in ("action", "at", "melee_attacks", "xp_per_hp", "text")
]
_MOST_USED = {  # by whether the edition has DCs
    True: "hp, ac, class, level, dex, init, weapon, hit, damage, saves and uses",
    False: "hp, ac, class, level, hd, str, dex, weapon, attacks, thac0, damage and uses",
}


def _read_figures(args: Arguments, words: Words) -> dict[str, str]:
    system, typed = args.session.system, with_fields(words)[1]
    known = {*fields.FIELDS, *system.rule.fields, "like"}
    if unknown := [key for key in typed if key not in known]:
        key = unknown[0]
        most_used = _MOST_USED[system.edition.has_dcs]
        hint = did_you_mean(
            key, sorted(known), f"The usual ones are {most_used}; ? fields has all."
        )
        raise Refusal(f"There is no field {text.brief(key)}.", hint)
    return typed


_FIGURES = named_fields("[FIELD=VALUE ...]", _OFFERED, read=_read_figures)
_EVENT_NAME = words_as_text("NAME", lambda words: len(parted(words, "at")[0]))
_AT = Argument("at N", lambda args, words: words, every_word, if_missing="Say at which count.")

_HOW_TO_SET = "Give one WHO, then each field with an equals sign."
_CHANGES = named_fields("FIELD=VALUE ...", _OFFERED, _HOW_TO_SET, _read_figures)
_CHANGED = combatants(
    takes=lambda words: one_list(words) if up_to_fields(words) == one_list(words) else 0,
    if_missing=_HOW_TO_SET,
)
_NOTE = Argument(
    "TEXT",
    lambda args, words: re.sub(r'^"([^"]*)"$', r"\1", " ".join(words)),
    takes=every_word,
    needed=False,
    is_free_text=True,
)
_REMOVED = combatants(every_word, absent_too=True)
_ARRIVING = combatants(every_word, needed=False, absent_too=True)


def _pc(args: Arguments) -> Action:
    return _adding(args, CombatantSpec(args[_PC_NAME], 1, {"side": "pc"} | args[_FIGURES]))


def _add(args: Arguments) -> Action:
    return _adding_some(args, args[_FIGURES])


def _ally(args: Arguments) -> Action:
    return _adding_some(args, {"side": "ally"} | args[_FIGURES])


def _adding_some(args: Arguments, figures: dict[str, str]) -> Action:
    name, how_many = args[_MONSTER_NAME], args[_COUNT]
    is_rolled = dice.resembles(how_many)
    count = 1 if is_rolled else text.whole(how_many, "How many", 1, limits.COMBATANTS)
    if (is_rolled or count > 1) and name.islower():
        name = plurals.one_of(name)
    adding = _adding(args, CombatantSpec(name, count, figures))
    return roster.AddSome(adding.specs[0], how_many) if is_rolled else adding


def _event(args: Arguments) -> Action:
    words = args[_AT]
    if len(words) != 2:
        raise Usage("Say at which count.")
    return roster.Add((CombatantSpec(args[_EVENT_NAME], 1, {"side": "event", "at": words[1]}),))


def _adding(args: Arguments, typed: CombatantSpec) -> roster.Add:
    system = args.session.system
    spec = library.completed(typed, system, partial(sources.at_hand, args.fight))
    if spec.defaults or typed.fields not in ({}, {"side": "ally"}):
        return roster.Add((spec,))
    near = library.with_more_words(spec.name, system) or library.with_a_word_less(spec.name, system)
    if not near:
        return roster.Add((spec,))
    nearest = min(near, key=lambda name: len(name.split()))
    remark = f"No figures by that name; the bestiary has {listed(near, most=4)}"
    return roster.Add((spec,), (remark, f"Enter now takes the {nearest}'s"), nearest)


def taking_figures(args: Arguments, handles: Handles, like: str) -> Action:
    spec = library.completed(CombatantSpec(like, 1, {"like": like}), args.session.system)
    return roster.TakeFigures(handles, spec)


def _setting(field: str, value: str, announcement: str) -> Callable[[Arguments], Action]:
    return lambda args: roster.SetFields(args[ALL_WHO], {field: value}, announcement)


_SURPRISED = combatants(up_to_number)
_SEGMENTS = words_as_text("N", one_word, needed=False)


def _surprise(args: Arguments) -> Action:
    everyone, segments, system = args[_SURPRISED], args[_SEGMENTS], args.session.system
    if system.rulings.surprise != "segments":
        if segments:
            raise Refusal(
                f"Under {system.name}, surprise has no segments.", "Leave the number off."
            )
        return roster.SetFields(everyone, {"surprised": "yes"}, "surprised")
    many = text.whole(segments or "1", "Surprise", 1, SEGMENTS_A_ROUND)
    told = f"surprised for {counted(many, 'segment')}{'' if segments else ' (assumed)'}, less Dex"
    return roster.SetFields(everyone, {"surprise": str(many)}, told)


_LOOKED_AT = Argument(
    "[WHO|MONSTER|SPELL]",
    lambda args, words: words,
    every_word,
    offer_who,
    needed=False,
    names_who=True,
)


def _look(args: Arguments) -> SessionTask:
    fight, lane, words = args.fight, args.fight.current_lane, args[_LOOKED_AT]
    try:
        handles = who.several(fight, ",".join(words)) if words else lane.members[:1] if lane else ()
    except Refusal as refusal:
        name, system = text.name(phrase(words)), args.session.system
        if sheet := lookup.sheet(name, system):
            return looking(lambda: Reply(sheet=sheet))
        near = [*library.near("spell", name, system), *library.near("monster", name, system)]
        known = [each for each in near if each[:2] == name[:2].casefold()]  # it runs at every key
        is_like_someone = isinstance(refusal, who.Unknown) and refusal.nearest
        if not is_like_someone and (hint := did_you_mean(name, known)):
            raise Refusal(f"Nothing is called {text.brief(name)}.", hint) from None
        raise
    if not handles:
        raise Usage("More is needed.")
    everyone = [fight.combatants[handle] for handle in handles]
    return promising(
        f"Look at {everyone[0].name}", lambda: Reply(sheet=card.sheet(fight, everyone))
    )


# fmt: off
COMMANDS = (
    Command("pc", (_PC_NAME, _FIGURES), "Add a player character. Its dice are asked for", _pc,
            ('pc Ann hp=22 ac=4 dex=16 weapon="long sword"',)),
    Command("add", (_COUNT, _MONSTER_NAME, _FIGURES),
            "Add foes, who roll for themselves. Figures not given come from your library or the "
            "bestiary", _add,
            ("add 6 goblin hp=1d8-1 weapon=spear group=yes", "add 4 wolf arrives=3",
             "add Zog like=ogre", "add 1d4+1 stirge")),
    Command("ally", (_COUNT, _MONSTER_NAME, _FIGURES), "Add allies, who roll for themselves", _ally,
            ("ally Tam hp=6",)),
    Command("event", (_EVENT_NAME, _AT),
            "A secret slot on that count of each round, such as a lair action", _event,
            ("event Rising tide at 5",)),
    Command("set", (_CHANGED, _CHANGES),
            "Change figures. hp raises max_hp if need be; max_hp=+5 is 5 more",
            lambda args: roster.SetFields(args[_CHANGED], library.armed(args[_CHANGES])),
            ("set joe ac=1 attacks=2",)),
    Command("remove", (_REMOVED,), "Take combatants out of the fight",
            lambda args: roster.Remove(args[_REMOVED]), ("remove o7-8",)),
    Command("note", (WHO, _NOTE), "Add to the note on the card; with no text, clear it",
            lambda args: roster.Note(args[WHO], args[_NOTE]), ("note shaman has the key",)),
    Command("group", (ALL_WHO,),
            "One die, one lane and one step for several; each keeps its own HP",
            lambda args: roster.Group(args[ALL_WHO]), ("group o1-4",)),
    Command("ungroup", (ALL_WHO,), "Give members their own lanes again",
            lambda args: roster.Ungroup(args[ALL_WHO])),
    Command("look", (_LOOKED_AT,),
            "Show a card: figures, effects and the arithmetic of each slot", _look,
            ("look joe", "look troll", "look hold person")),
    Command("hide", (ALL_WHO,), "Mark as hidden from the players",
            _setting("hidden", "yes", "hidden from the players, until reveal"), ("hide shaman",)),
    Command("reveal", (ALL_WHO,), "No longer hidden", _setting("hidden", "no", "revealed")),
    Command("surprise", (_SURPRISED, _SEGMENTS),
            "They lose round 1; under 5e they roll with disadvantage, and under osric lose "
            "N segments", _surprise, ("surprise foes",)),
    Command("arrive", (_ARRIVING,), "Bring waiting reinforcements in now",
            lambda args: roster.Arrive(args[_ARRIVING])),
)
# fmt: on
