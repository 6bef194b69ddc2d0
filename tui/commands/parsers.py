"""The words after a verb, as an action. Each raises Usage if they do not fit its form."""

import re
from collections.abc import Callable, Collection
from itertools import pairwise

from rules import limits
from rules.actions import Action, attacks, declaring, effects, roster, setup
from rules.actions.effects import StartEffect, TimeUnit
from rules.actions.hit_points import Damage
from rules.actions.rolls import Roll, RollInTheOpen
from rules.actions.roster import SetFields
from rules.model.encounter import CombatantSpec
from rules.model.fight import Fight
from rules.parsing import dice, fields, plurals, text
from rules.parsing.acts import SPELL_FIELDS, WEAPON_FIELDS, TypedAct
from rules.parsing.values import Reader
from rules.refusal import Refusal
from rules.systems import system_of
from rules.tables import spells
from rules.wording import listed
from saves.library import library
from saves.library.importers import statlines
from saves.library.records import name_key
from saves.library.spell_effects import effect_offer
from tui.commands import who
from tui.commands.words import bare, parted, phrase, with_fields

Words = list[str]
Parser = Callable[[Fight, Words], Action]
_DURATION = re.compile(r"([0-9d][-+*0-9dkhl%]*?) ?(s|r|t|segments?|rounds?|turns?)?", re.I)
_HALF = re.compile(r"^save[sd]?$", re.I)
_UNITS: dict[str, TimeUnit] = {"s": "segment", "r": "round", "t": "turn"}
_FILLER = ("of", "the", "next", "turn", "their", "its", "his", "her")


class Usage(Refusal):
    """The table adds the command's form to this message."""


def expect(words: Words, least: int, most: int = limits.LINE) -> None:
    if len(words) < least:
        raise Usage("More is needed.")
    if len(words) > most:
        raise Usage(f"{text.brief(phrase(words[most:]))} is too much.")


def alone(action: Action) -> Parser:
    def parse(fight: Fight, words: Words) -> Action:
        expect(words, 0, 0)
        return action

    return parse


def on_several(
    make: Callable[[tuple[str, ...]], Action], needed: bool = True, whole: bool = False
) -> Parser:
    def parse(fight: Fight, words: Words) -> Action:
        expect(words, needed)
        return make(who.several(fight, ",".join(words), whole) if words else ())

    return parse


def on_one(make: Callable[[str | None], Action]) -> Parser:
    def parse(fight: Fight, words: Words) -> Action:
        expect(words, 0, 1)
        return make(who.one(fight, words[0]) if words else None)

    return parse


def setting(field: str, value: str, told: str) -> Parser:
    return on_several(lambda handles: SetFields(handles, {field: value}, told))


def _entry(fight: Fight, words: Words, count: int, side: str) -> Action:
    head, typed = with_fields(words)
    expect(head, 1)
    for word, value in pairwise(head[1:]):
        if word.casefold() in fields.READERS and value[0].isdigit():
            raise Refusal(f"A field takes an equals sign: {word.casefold()}={value.rstrip(';,')}.")
    name = text.name(phrase(head))
    typed = {"side": side} | typed if side == "pc" else typed
    entry = CombatantSpec(
        plurals.one_of(name) if count > 1 and name.islower() else name, count, typed
    )
    entry, near = library.completed(entry, system_of(fight)), []
    if not (entry.defaults or typed):
        known, wanted = library.everything("monster", system_of(fight)), {*name_key(name)}
        near = [record.name for each, record in known.items() if wanted < {*name_key(each)}]
    hint = f"No figures by that name; there are {listed(near, most=4)}"
    return roster.Add((entry,), (hint,) * bool(near))


def stat_lines(fight: Fight, pasted: str) -> Action:
    return roster.Add(*statlines.read(pasted, system_of(fight)))


def pc(fight: Fight, words: Words) -> Action:
    return _entry(fight, words, 1, "pc")


def add(fight: Fight, words: Words) -> Action:
    if words and re.fullmatch(r"[+-]?[0-9]+", words[0]):
        return _entry(
            fight, words[1:], text.whole(words[0], "How many", 1, limits.COMBATANTS), "foe"
        )
    return _entry(fight, words, 1, "foe")


def set_fields(fight: Fight, words: Words) -> Action:
    head, typed = with_fields(words)
    if len(head) != 1 or not typed:
        raise Usage("Give one WHO, then each field with an equals sign.")
    return SetFields(who.several(fight, head[0]), library.armed(typed))


def note(fight: Fight, words: Words) -> Action:
    expect(words, 1)
    written = " ".join(words[1:])
    return roster.Note(who.several(fight, words[0]), re.sub(r'^"([^"]*)"$', r"\1", written))


def system(fight: Fight, words: Words) -> Action:
    expect(words, 1, 1)
    return setup.SetSystem(bare(words[0]))


def option(fight: Fight, words: Words) -> Action:
    words = phrase(words).replace("=", " ").split()
    expect(words, 1, 2)
    return setup.SetOption(words[0], words[1] if words[1:] else "on")


def rename(fight: Fight, words: Words) -> Action:
    expect(words, 1)
    return setup.Rename(phrase(words))


def use(fight: Fight, words: Words) -> Action:
    expect(words, 2)
    handles, wishes = who.several(fight, words[0]), []
    for part in parted(words[1:], "and"):
        head, typed = with_fields(part)
        spell = bool(head) and head[0].casefold() == "cast"
        expect(head, 1 + spell)
        wishes.append(wish(fight, phrase(head[spell:]), typed, spell))
    if len(wishes) > 10:
        raise Refusal("One declaration takes 10 actions at most.")
    return declaring.Declare(handles, tuple(wishes))


def wish(fight: Fight, name: str, typed: dict[str, str], spell: bool) -> TypedAct:
    """An action, with the figures that the library has for it."""
    name = text.name(name, "spell" if spell else "action")
    if not spell:
        known, wanted = library.armed({"weapon": name}), WEAPON_FIELDS
        return TypedAct(name, {k: v for k, v in known.items() if k in wanted} | typed)
    system = system_of(fight)
    known = library.spell(name, system)
    if not (known or typed or spells.find(name)):
        name = _spell_meant(name, library.everything("spell", system))
        known = library.spell(name, system)
    known = {key: value for key, value in known.items() if key in SPELL_FIELDS}
    return TypedAct(name, known | typed, is_spell=True)


def _spell_meant(name: str, known: Collection[str]) -> str:
    """`cure light` is cure light wounds, if whole words begin only that spell."""
    begun = [each for each in known if each.startswith(name.casefold() + " ")]
    return begun[0] if len(begun) == 1 and " " in name else name


def attack(fight: Fight, words: Words) -> Action:
    bonus = 0
    if words and re.fullmatch(r"[+-][0-9]+", words[-1]):
        words, bonus = words[:-1], text.whole(words[-1], "A modifier", -99, 99)
    expect(words, 1, 2)
    targets = who.several(fight, words[-1])
    if targets[1:]:
        raise Refusal("An attack has one target; several can attack it, as in attack o1-3 joe.")
    return attacks.Attack(who.several(fight, words[0]) if words[1:] else (), targets[0], bonus)


def accept(fight: Fight, words: Words) -> Action:
    offered = effect_offer(fight)
    if not words:
        if offered and not fight.blows:
            raise Usage(f"Say whom {offered.spell} affects.")
        return attacks.Accept()
    if offered is None:
        raise Refusal("No spell is offering an effect now. effect WHO NAME starts any.")
    by = [f"by={offered.by}"] * bool(offered.by)
    return effect(
        fight, [words[0], f'"{offered.effect}"', *(words[1:] or offered.lasts.split()), *by]
    )


def cast(fight: Fight, words: Words) -> Action:
    return use(fight, [*words[:1], "cast", *words[1:]] if words else [])


def offhand(fight: Fight, words: Words) -> Action:
    expect(words, 2)
    return declaring.Offhand(who.several(fight, words[0]), phrase(words[1:]))


def delay(fight: Fight, words: Words) -> Action:
    expect(words, 2, 2)
    handles = who.several(fight, words[0])
    return declaring.Delay(handles, text.whole(words[1], "A delay", 1, limits.FIGURE))


def faces(words: Words) -> tuple[int, ...]:
    for word in words:
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", word):
            raise Refusal(f"No die shows {text.brief(word)}. Type the number on its face.")
    return tuple(map(int, words))


def roll(fight: Fight, words: Words) -> Action:
    if words and dice.resembles(words[0]):
        return RollInTheOpen(phrase(words))
    if not words or words[0].isdecimal():
        return Roll((), faces(words))
    return Roll(who.several(fight, words[0]), faces(words[1:]))


def _amount(words: Words) -> str:
    expect(words, 1)
    return dice.parse(phrase(words)).text


def damage(fight: Fight, words: Words) -> Action:
    expect(words, 2)
    handles, saved = who.marked(fight, words[0])
    amount, *halves = parted([_HALF.sub("half", word) for word in words[1:]], "half")
    for half in halves:
        saved += who.several(fight, ",".join(half)) if half else handles
    return Damage(handles, _amount(amount), saved)


def with_amount(make: Callable[[tuple[str, ...], str], Action]) -> Parser:
    def parse(fight: Fight, words: Words) -> Action:
        expect(words, 2)
        return make(who.several(fight, words[0]), _amount(words[1:]))

    return parse


def effect(fight: Fight, words: Words) -> Action:
    head, typed = with_fields(words)
    expect(head, 2)
    handles = who.several(fight, head[0])
    name, lasts = duration(fight, handles, head[1:])
    readers: dict[str, Reader[str]] = {
        "damage": lambda value, _: _amount([value]),
        "heal": lambda value, _: _amount([value]),
        "by": lambda value, _: who.one(fight, f'"{value}"'),
    }
    return StartEffect(handles, phrase(name), lasts, **fields.read(typed, readers))


def duration(
    fight: Fight, bearers: tuple[str, ...], words: Words
) -> tuple[Words, effects.Span | effects.Until | None]:
    """The effect's name, and the duration that follows it."""
    name, *until = parted(words, "until")
    if until:
        return name, _until(fight, bearers, until[0])
    for length in (2, 1):
        found = _DURATION.fullmatch(" ".join(words[-length:])) if len(words) > length else None
        if found:
            name = words[:-length]
            name = name[:-1] if name[1:] and name[-1].casefold() == "for" else name
            return name, effects.Span(found[1], _UNITS[(found[2] or "r")[0].lower()])
    if len(words) > 1 and any(re.match(r"[-+]?[0-9]", word) for word in words[1:]):
        raise Refusal(
            f"{text.brief(phrase(words[1:]))} is not a duration. Try 3 (rounds), 5s, 2t, 1d4 or "
            "until mia ends; a name with a number in it goes in quotes."
        )
    return words, None


def _until(fight: Fight, bearers: tuple[str, ...], words: Words) -> effects.Until | None:
    if [word.casefold() for word in words] == ["cleared"]:
        return None
    edges = [word for word in words if word.casefold() in ("start", "starts", "end", "ends")]
    named = [w for w in words if w not in edges and w.casefold() not in _FILLER]
    if len(edges) > 1 or len(named) > 1 or not (named or (edges and len(bearers) == 1)):
        raise Refusal("Say whose turn ends it: until mia starts, or until mia ends.")
    watched = who.one(fight, re.sub("['’]s$", "", named[0])) if named else bearers[0]
    return effects.Until(watched, "end" if edges and edges[0][0] in "eE" else "start")


def clear(fight: Fight, words: Words) -> Action:
    expect(words, 1)
    name = phrase(words[1:])
    return effects.Clear(who.several(fight, words[0]), "" if name.casefold() == "all" else name)
