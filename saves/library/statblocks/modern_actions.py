"""The traits and actions of a 5e creature, of 2014 or 2024, from a block or from JSON."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.parsing import plurals, save_phrases
from rules.tables import conditions, damage_types
from rules.wording import listed
from saves.library.statblocks.amounts import COUNTS
from saves.library.statblocks.creature import Attack, Creature

_TYPES = "|".join(damage_types.TYPES)
_ABILITY = "Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma"
_BONUS = re.compile(r"Attack(?: Roll)?: ?([-+] ?\d{1,2})|([-+]\d{1,2}) to hit(?! with spell)", re.I)
_DAMAGE = re.compile(
    rf"(?:(\d+) )?(?:\(?(\d+d\d+(?: ?[-+] ?\d+(?:d\d+)?)*)\)? )?(?<=[\d)] )"
    rf"(?:({_TYPES}) |(?:(?:{_TYPES}),? (?:or )?)+)?damage",
    re.I,
)
_SAVE = re.compile(rf"({_ABILITY}) Saving Throw: DC (\d+)|DC (\d+) ({_ABILITY}) sav", re.I)
_CONDITION = re.compile(
    r"(?:has the|have the|becomes?|be|is|are|falls?|or be|knocked) (?:knocked |magically )?"
    rf"({'|'.join(conditions.NAMES)})\b",
    re.I,
)
_COUNT = re.compile(rf"\b({'|'.join(COUNTS)}|\d)\b")
_LONGEST_RIDER = 200
_WORKED_IN = re.compile("spellcasting|multiattack")  # though they are no actions
_MOST_NAMED = 20
LEGENDARY = "legendary actions"
_WHEN = {"bonus actions": "bonus", "reactions": "reaction", LEGENDARY: "legendary"}


class Entry(NamedTuple):
    section: str  # in lower case: traits, actions, legendary actions and so on
    title: str  # with any recharge or cost in brackets; nothing for the words that open a section
    words: str

    @property
    def name(self) -> str:
        return self.title.partition(" (")[0].casefold()


def read(
    creature: Creature, entries: Sequence[Entry], counts: Sequence[tuple[str, int]] = ()
) -> None:
    """`counts` are the attacks of its Multiattack, where a file lists them."""
    creature.entries += [
        f"{each.title}. {each.words}" if each.title else each.words for each in entries
    ]
    attacks = [each for entry in entries if (each := _action(creature, entry))]
    rolled = [each for each in attacks if each.figures.get("hit")]
    _mark_legendary(creature, entries, rolled)
    routine = [
        each
        for name, many in counts
        if (each := _named_in(name.casefold(), rolled))
        for _ in range(many)
    ]
    routine = routine or _routine(creature, entries, rolled)
    creature.arm(attacks, routine)
    if not attacks:
        creature.remarks.append("no attack was found")
    _read_traits(creature, entries)
    is_worked_in = {*(attack.name for attack in attacks), "legendary resistance", "regeneration"}
    only_text = [
        entry.title.partition(" (")[0]
        for entry in entries
        if entry.title and not (entry.name in is_worked_in or _WORKED_IN.search(entry.name))
    ]
    if only_text:
        creature.remarks.append(f"only as text, on its card: {listed(only_text, most=_MOST_NAMED)}")


# One action


def _action(creature: Creature, entry: Entry) -> Attack | None:
    is_an_action = entry.section not in ("traits", "mythic actions")  # those come at a later stage
    if not (entry.title and is_an_action) or _WORKED_IN.search(entry.name):
        return None
    bonus, save = _BONUS.search(entry.words[:120]), _SAVE.search(entry.words)
    if bonus:
        figures = {"hit": (bonus[1] or bonus[2]).replace(" ", ""), **_on_a_hit(entry.words)}
        prints_damage = re.search(r"\dd\d+", entry.words)
        if prints_damage and not (figures["damage"] or figures["save"]):
            creature.unread.append(f"the damage of {entry.name}")
    elif save:
        figures = {"save": _save(entry.words, save)}
    else:
        return None
    if recharge := re.search(r"Recharge (\d)", entry.title, re.I):
        figures["recharge"] = recharge[1]
    elif daily := re.search(r"(\d)/Day|Recharges after", entry.title, re.I):
        figures["uses"] = daily[1] or "1"
    if entry.section == LEGENDARY:
        figures["legendary"] = _cost(entry)
    figures["when"] = _WHEN.get(entry.section, "")
    return Attack(entry.name, figures)


def _cost(entry: Entry) -> str:
    found = re.search(r"Costs? (\d)", entry.title, re.I)
    return found[1] if found else "1"


def _on_a_hit(words: str) -> dict[str, str]:
    hit = re.split(r"\bHit:", words, maxsplit=1)[-1].strip()
    if "Hit:" not in words:  # it follows the reach or the range
        hit = re.sub(r"^.*?(?:ft\.|feet\.?)[ ,]*(?=\d)", "", hit)
    damage, end = _damage(hit)
    rest = hit[end:].strip(" .,").removeprefix("and ")
    save = _SAVE.search(rest)
    # A save that only a charge calls for is left to the DM, in the rider.
    is_certain = save and not re.search(r"\bmove[sd]\b", rest[: save.start()])
    rider = rest if len(rest) <= _LONGEST_RIDER else f"{rest[:_LONGEST_RIDER]}…"
    return {
        "damage": damage,
        "left": rider,
        "save": _save(rest, save) if save and is_certain else "",
    }


def _damage(words: str) -> tuple[str, int]:
    """The damage that the words begin with, with any that is always added; and where it ends."""
    found = _DAMAGE.match(words)
    if not found:
        return "", 0
    parts, end = [_part(found)], found.end()
    for _ in range(len(damage_types.TYPES)):
        other_grip = re.match(
            r"[, —]+or \d+ \([^)]*\) \w+ damage [^,.]*?(?=[, —]+plus)", words[end:]
        )
        start = end + (other_grip.end() if other_grip else 0)
        plus = re.match(r"[, —]+(?:plus|and) ", words[start:])
        more = _DAMAGE.match(words, start + plus.end()) if plus else None
        if not more or re.match(r",? (?:if|when|against)\b", words[more.end() :]):
            break
        parts.append(_part(more))
        end = more.end()
    # An untyped part would run into the dice of the next.
    return " + ".join(sorted(parts, key=lambda part: not part[-1].isalpha())), end


def _part(found: re.Match[str]) -> str:
    return f"{(found[2] or found[1]).replace(' ', '')} {(found[3] or '').lower()}".strip()


def _save(words: str, found: re.Match[str]) -> str:
    """As the `save` command takes it."""
    kind = save_phrases.kind_named(found[1] or found[4])
    after = words[found.end() :]
    failure = re.split(
        r"Success:|Second Failure:|Failure by|fails by", after.split("Failure:", 1)[-1]
    )[0]
    failure = failure if "Failure:" in after else ". ".join(failure.split(". ")[:2])
    parts = [f"{kind} {found[2] or found[3]}"]
    if first := _DAMAGE.search(failure.partition(". ")[0] if "Failure:" in after else failure):
        if not re.search(r"\b(?:while|until|start of|end of)\b", failure[: first.start()], re.I):
            parts.append(_damage(failure[first.start() :])[0])
            parts += [] if re.search(r"\bhalf\b", after, re.I) else ["none"]
    if condition := _CONDITION.search(failure):
        parts += ["or", condition[1].lower(), _duration(failure[condition.end() :])]
        if re.search(r"repeats? the sav\w+(?: throw)? at the end of each", after):
            parts.append("save ends")
    return " ".join(filter(None, parts))


def _duration(words: str) -> str:
    found = re.match(
        r"[^.]*?(?:for (\d+ (?:round|minute|hour|day)s?)|until the \w+ of [^.]*next turn)", words
    )
    return (found[1] or "1") if found else ""


# The creature as a whole


def _named_in(words: str, attacks: list[Attack]) -> Attack | None:
    """The attack that the words name first; of two that begin there, the longer."""
    places = [
        (found.start(), -len(each.name), place)
        for place, each in enumerate(attacks)
        if (found := re.search(rf"\b{re.escape(plurals.singular(each.name))}", words))
    ]
    return attacks[min(places)[2]] if places else None


def _routine(creature: Creature, entries: Sequence[Entry], rolled: list[Attack]) -> list[Attack]:
    actions = {entry.name for entry in entries if entry.section == "actions"}
    own = [each for each in rolled if each.name in actions] or rolled
    multiattack = next((each for each in entries if each.name.startswith("multiattack")), None)
    if not (multiattack and own):
        return own[:1]
    words = multiattack.words.casefold()
    sentence = re.search(r"(?:makes?|attacks)\b[^.]*", words.replace("twice", "two attacks"))
    heads = re.search(rf"has {_COUNT.pattern} heads", " ".join(each.words for each in entries))
    if heads and "heads" in words:
        return own[:1] * (COUNTS.get(heads[1]) or int(heads[1]))
    # "three attacks: one with its bite and two with its claws" parts at each number.
    _, *parts = _COUNT.split(
        re.split(r" and (?:it )?(?:can )?uses?\b", sentence[0])[0] if sentence else ""
    )
    counts = [COUNTS.get(word) or int(word) for word in parts[::2]]
    chosen: list[Attack] = []
    for count, following in zip(counts, parts[1::2], strict=True):
        if attack := _named_in(following, own):
            chosen += [attack] * count
            if re.search(r"\bor (?:it makes )?$", following) or (counts[0] == len(chosen) != count):
                break
    if not counts:
        creature.unread.append("its Multiattack")
    return chosen or own[:1] * (counts[0] if counts else 1)


def _mark_legendary(creature: Creature, entries: Sequence[Entry], rolled: list[Attack]) -> None:
    legendary = [entry for entry in entries if entry.section == LEGENDARY]
    if not legendary:
        return
    many = re.search(r"Uses: (\d)|take (\d) legendary", " ".join(each.words for each in legendary))
    creature.give("legendary", (many[1] or many[2]) if many else "3")
    if not many:
        creature.remarks.append("3 legendary actions assumed")
    for entry in legendary:
        made = (
            re.search(r"makes (?:one|an?) ([^.]*)", entry.words.casefold()) if entry.title else None
        )
        if made and (attack := _named_in(made[1], rolled)):
            attack.figures.setdefault("legendary", _cost(entry))


def _read_traits(creature: Creature, entries: Sequence[Entry]) -> None:
    uses = []
    for entry in entries:
        if entry.name == "legendary resistance":
            daily = re.search(r"(\d)/Day", entry.title, re.I)
            uses.append(f"legendary resistance {daily[1] if daily else 3}")
        elif entry.name == "regeneration":
            creature.give("regen", _regeneration(entry.words), "its Regeneration")
        elif "spellcasting" in entry.name:
            uses += _read_spellcasting(creature, entry.words)
    creature.give("uses", ", ".join(uses), "its daily spells" if uses else "")


def _read_spellcasting(creature: Creature, words: str) -> list[str]:
    """Its DC, level and slots. Returns its daily spells, as uses."""
    if dc := re.search(r"save DC (\d+)", words):
        creature.give("dc", dc[1])
    if level := re.search(r"(\d\d?)\w\w[- ]level spellcaster", words):
        creature.give("level", level[1])
    slots = dict(re.findall(r"([1-9])\w\w level \((\d) slots?\)", words))
    if slots:
        creature.give(
            "slots", "/".join(slots.get(str(n), "0") for n in range(1, int(max(slots)) + 1))
        )
    uses = []
    for many, spells in re.findall(r"(\d)/Day(?: Each)?: (.*?)(?= \d/Day| At Will|$)", words, re.I):
        names = re.sub(r"\(.*?\)|[*.]", "", spells).split(",")
        uses += [f"{name.strip()} {many}" for name in names if name.strip()]
    return uses


def _regeneration(words: str) -> str:
    found = re.search(r"regains (\d+) hit points", words, re.I)
    if not found:
        return ""
    while_up = " while up" if re.search(r"at least 1 hit point", words, re.I) else ""
    stops_it = re.findall(r" takes [^.]*|[^.]* deals? normal damage", words.casefold())
    banes = re.findall(_TYPES, " ".join(stops_it))
    return f"{found[1]}{while_up}" + (f" unless {', '.join(banes)}" if banes else "")
