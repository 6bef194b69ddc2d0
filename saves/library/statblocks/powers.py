"""The special attacks and defences of an old-school block, as working figures."""

import re
from collections import defaultdict

from rules.parsing import figures, plurals
from rules.tables import conditions, damage_types, spells
from rules.wording import listed
from saves.library import built_in, own_files
from saves.library.records import LibraryRecord
from saves.library.statblocks import amounts, labels, leftovers, riders
from saves.library.statblocks.amounts import COUNT_WORD
from saves.library.statblocks.arming import NAMELESS, Arms, Blow
from saves.library.statblocks.creature import Creature
from saves.library.statblocks.leftovers import Remains

# With one of these, a power holds only sometimes, or is another's.
_HEDGE = (
    r"\b(?:not|no|never|cannot|unless|if|when|while|except|chance|sometimes|some|on death"
    r"|cures?|removes?"
    r"|neutrali[sz]e\w*|detects?|potions?|scrolls?|wands?|vials?|immun\w+|resist\w*)\b|%|n['’]t\b"
)
_LEAD_INS = {
    "immune": r"(?:\w+ immunity: )?(?:immun(?:e|ity|ities)(?: to|:)|un(?:harmed|affected) by"
    r"|not (?:harmed|affected) by|no damage from)",
    "resist": r"(?:½|1/2|half)(?: damage| dmg)? from|resistant to",
    "vulnerable": r"(?:\w+ vulnerability: )?(?:double damage from|vulnerab(?:le|ility) to)",
    "uses": r"(?:spells?(?: memori[sz]ed| prepared)?:|casts?(?: the spells?)?)",
}
_TURNED_ABOUT = re.compile(  # sharp weapons do half damage
    r"^(.{3,60}?) (?:do(?:es)?|deals?|inflicts?|causes?) (?:only )?(half|½|1/2|no|double) damage$",
    re.I,
)
_AND_OR = re.compile(r"(?i)(?:^| )(?:and|or|&) |/")
_IN_WORDS = {
    "immune": "immune to", "resist": "resists", "vulnerable": "vulnerable to", "uses": "casts",
}  # fmt: skip
_SPELL_LEVEL = (
    r"^ ?(?:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth|level \d)(?: level)? ?[-—:]* ?"
)
_MEANS = {
    "edged": "slashing, piercing", "sharp": "slashing, piercing", "bladed": "slashing",
    "cutting": "slashing", "stabbing": "piercing", "thrusting": "piercing",
    "crushing": "bludgeoning", "charm": "charm", "charm person": "charm", "hold": "hold",
    "disease": "disease", "gas": "gas", "paralyzation": "paralysis", "paralysation": "paralysis",
    "petrification": "petrified",
}  # fmt: skip
_ARMS = (
    r"(?:(?:silver(?:ed)?|magic(?:al)?|\+\d|or|and|an?|better|greater|weapons?|spells?)\b[ ,/]*)+"
)
_HARMED = "(?:hit|harmed|damaged|struck|hurt)"
_NEEDS_MAGIC = (
    r"(?:\w+ damage immunity: )?(?:"
    rf"(?:only (?:be )?{_HARMED}|{_HARMED} only)"
    rf" (?:by|with) {_ARMS}|(?:(?:requires?|needs?) )?{_ARMS}"
    r"(?:(?:is |are )?(?:needed|required) )?to (?:hit|harm)\b)"
)
_PLAIN_WEAPONS = r"(?:all )?(?:non-?magic(?:al)?|normal|mundane)(?: weapons?| attacks?| damage)"
_ORDINALS = {"second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_TYPE = rf"(?:{'|'.join(damage_types.TYPES)})"
_TYPES = rf"{_TYPE}(?:(?:,? (?:and|or) |[,/] ?){_TYPE})*"
_BANES = (
    rf"\b(?:except|unless|not|but not|stopped by)(?: (?:from|by|for|harmed by|damage from))?"
    rf" ({_TYPES})"
    rf"|({_TYPES})(?: damage)? (?:deals?|do(?:es)?) (?:normal|lethal) damage(?: to an? \w+)?"
    rf"|(?:cannot|can['’]t|does not) regenerate (?:damage from )?({_TYPES})(?: damage)?"
    rf"|({_TYPES})(?: damage)? (?:stops?|prevents?) (?:it|this|regeneration)"
)
_STINGS = ("sting", "tail", "bite", "fang")  # where a poison is, the likeliest first


class Powers:
    """It reads one clause after another, and `finish` gives the creature what they add up to."""

    def __init__(
        self, creature: Creature, arms: Arms, usual: LibraryRecord | None, is_third: bool
    ) -> None:
        self._creature, self._arms, self._is_third = creature, arms, is_third
        self._usual = riders.in_bestiary(list(usual.actions)) if usual else {}
        self._usual_regen = usual.fields.get("regen", "") if usual else ""
        self._lists: defaultdict[str, list[str]] = defaultdict(list)
        self._regen, self._banes = "", list[str]()
        for blow in arms.every:
            self._read_riders_of(blow)

    def read(
        self, clause: str, is_a_defence: bool = False, is_of_spells: bool = False
    ) -> list[str]:
        """Returns the parts of it that were not understood."""
        unread = []
        field = "uses" if is_of_spells or re.match(_SPELL_LEVEL, clause, re.I) else ""
        whole = Remains(clause)
        self._take_banes(whole)
        for piece in _pieces(whole.left):
            field, rest = self._read_list(field, piece, is_a_defence)
            if rest and not self._read_piece(remains := Remains(rest), is_a_defence):
                unread.append(
                    rest if rest == piece or field in ("", "uses") else f"{_IN_WORDS[field]} {rest}"
                )
            elif rest:
                unread.append(remains.left)
        return list(filter(leftovers.says_something, unread))

    def read_description(self, prose: str) -> None:
        """Running text is too loose to take a power from, but it may say what stops one."""
        self._take_banes(Remains(prose))

    def finish(self) -> None:
        creature = self._creature
        for field, items in self._lists.items():
            typed = ", ".join(items if field == "uses" else dict.fromkeys(items))
            if creature.give(field, typed, f"{field} {typed}"):
                self._assume(f"{_IN_WORDS[field]} {typed}")
        if self._regen:
            usual = figures.regeneration(self._usual_regen).banes if self._usual_regen else ()
            banes = ", ".join(dict.fromkeys(self._banes or usual))
            regen = f"{self._regen} unless {banes}" if banes else self._regen
            creature.give("regen", regen, "its regeneration")
            self._assume(f"regenerates {regen}")
        elif self._banes:
            creature.unread.append(f"what {' and '.join(self._banes)} do to it")
        names_by_power: defaultdict[str, list[str]] = defaultdict(list)
        for blow in filter(lambda each: each.powers, self._arms.every):
            keys = (key for key in ("save", "drains", "effect") if key in blow.figures)
            power = " and ".join(f"{key} {blow.figures[key]}" for key in keys)
            names_by_power[power].append("hit" if blow.name == NAMELESS else blow.name)
        for power, names in names_by_power.items():
            self._assume(f"with each {listed(dict.fromkeys(names))}, {power}")

    def _assume(self, what: str) -> None:
        self._creature.remarks.append(f"assumed: {what}")

    # Lists

    def _read_list(self, field: str, piece: str, is_a_defence: bool) -> tuple[str, str]:
        """The field whose list is now going on, and what of the piece is not in it."""
        if turned := _TURNED_ABOUT.match(piece):
            return "", self._read_turned_about(turned, is_a_defence)
        for each, lead_in in _LEAD_INS.items():
            if found := re.match(
                rf"(?:(?:it |they )?(?:is|are|takes?|and|can) )*(?:{lead_in}) ", piece, re.I
            ):
                if each == "vulnerable" and not (
                    is_a_defence or _names_a_defence(piece[found.end() :])
                ):
                    return "", piece  # double damage from a charge is its own attack
                field, piece = each, piece[found.end() :]
                break
        if field and re.search(r"(?i)\b(?:except|but|other than|save for|apart from)\b", piece):
            return "", f"{_IN_WORDS[field]} {piece}"  # what follows is not of this list
        if not field:
            return field, piece
        meant = _spells_in if field == "uses" else _defence_named
        piece = re.sub(_SPELL_LEVEL, "", piece, flags=re.I) if field == "uses" else piece
        items = [piece] if meant(piece) else _AND_OR.split(piece)
        self._lists[field] += filter(None, map(meant, items))
        if not self._lists[field]:
            del self._lists[field]
        return field, " and ".join(item for item in items if item and not meant(item))

    def _read_turned_about(self, found: re.Match[str], is_a_defence: bool) -> str:
        """Returns what is not understood. Among attacks, it is its own blow that does so much."""
        what, how_much = found.groups()
        if not (is_a_defence or "weapon" in what.casefold()):
            return found.string
        _, rest = self._read_list("", f"{how_much} damage from {what}", is_a_defence=True)
        return rest + found.string[found.end(1) :] if rest else ""

    # Single powers

    def _read_piece(self, remains: Remains, is_a_defence: bool) -> bool:
        if needed := remains.take(_NEEDS_MAGIC):
            if not re.search(r"(?i)silver|magic|weapon", needed[0]) or remains.has(_HEDGE):
                return False
            self._lists["immune"].append(weapons_that_fail(needed[0]))
            return True
        if found := remains.take(r"(\d\d?) ?% magic resistan\w+|magic resistan\w+ \(?(\d\d?) ?%"):
            return not remains.has(_HEDGE) and self._creature.give("mr", found[1] or found[2])
        if remains.has(r"regenerat|fast healing"):
            return self._read_regeneration(remains)
        if is_a_defence:
            return False
        if riders.mentions_breath(remains):
            return self._read_breath(remains, self._action("breath"))
        if remains.take(r"\bgaze\b"):
            return self._read_rider(remains, [self._action("gaze")])
        return self._read_rider(remains, self._named_in(remains))

    def _take_banes(self, remains: Remains) -> None:
        if remains.has("regenerat") or (self._regen and remains.has("normal damage|lethal|stop")):
            if found := remains.take(_BANES):
                self._banes += re.findall(_TYPE, next(filter(None, found.groups())).casefold())

    def _read_regeneration(self, remains: Remains) -> bool:
        many = rf"(\d\d?|{COUNT_WORD})"
        delay = remains.take(
            rf"(?:(?:starting|beginning|from) )+(?:(?:on|in|with) )?"
            rf"(?:the ({'|'.join(_ORDINALS)}) round"
            rf"|round (\d))|(?:starting |beginning )?(?:after {many} rounds?|{many} rounds? after)"
        )
        remains.take_all(
            r"\b(?:after )?(?:being |it is )?(?:damaged|wounded|hit(?! points)|hurt)\b"
        )
        rate = remains.take(
            rf"{many}(?![\dd%-]| ?{amounts.TIME})(?: ?(?:hp|hit points?|points?))?"
            r"(?: ?(?:/|per|a|each) ?(?:melee )?(?:round|rd|r)\b)?"
        )
        is_fast_healing = remains.has("fast healing")
        remains.take_all(r"regenerat\w+|fast healing|\((?:ex|su)\)")
        if remains.has(rf"{_HEDGE}|{amounts.TIME}|\d") or not (
            rate or self._regen or self._usual_regen
        ):
            return False
        if rate:
            self._regen = f"{amounts.number(rate[1].casefold())}{' while up' * is_fast_healing}"
        self._regen = self._regen or self._usual_regen.partition(" unless")[0]
        if delay and "after" not in self._regen:
            word = next(filter(None, delay.groups())).casefold()
            self._regen += f" after {_ORDINALS.get(word) or amounts.number(word)} rounds"
        return True

    # Attacks

    def _action(self, name: str) -> Blow:
        """Its own of that name, or one that it has once it has figures."""
        return next((each for each in self._arms.others if name in each.name), Blow(name))

    def _named_in(self, remains: Remains) -> list[Blow]:
        """The attacks that a power names. A touch is any of them, unless one is called that."""
        every, named = self._arms.every, []
        for blow in every:
            word = re.escape(plurals.singular(blow.name.split()[-1]).removesuffix("er"))
            if blow.name != NAMELESS and remains.has(rf"\b{word}"):
                named.append((blow, word))
        remains.take_all("|".join([r"\btouch\b", *(rf"\b{word}\w*" for _, word in named)]))
        return [blow for blow, _ in named]

    def _read_riders_of(self, blow: Blow) -> None:
        printed = ", ".join(filter(leftovers.says_something, blow.riders))
        if "breath" in blow.name:
            damage = blow.figures.pop("damage", "")
            remains = Remains(f"{blow.name} {damage} {printed}")
            if not self._read_breath(remains, blow):
                blow.figures["left"] = f"{damage} {printed}".strip()
            return
        unread = []
        for piece in _pieces(printed):
            remains = Remains(piece)
            if riders.mentions_breath(remains):
                is_read = self._read_breath(remains, self._action("breath"))
            else:
                is_read = self._read_rider(remains, [blow])
            unread.append(remains.left if is_read else piece)
        if not blow.powers:
            self._read_rider(Remains(blow.name), [blow])  # a paralyzing touch
        if left := ", ".join(filter(None, unread)):
            blow.figures["left"] = "; ".join(filter(None, (blow.figures.get("left"), left)))
            self._creature.unread.append(left)
        self._creature.unread += [each for each in blow.riders if "special" in each]

    def _read_breath(self, remains: Remains, action: Blow) -> bool:
        found = riders.breath(attempt := remains.copy(), self._creature.single_hp)
        if found:
            remains.become(attempt)
        else:
            remains.take_all(r"\bbreath\w*(?: weapon)?")
            if self._read_rider(remains, [action]):
                return True
            found = {} if "save" in action.figures else self._usual.get("breath", {})
        if remains.has(_HEDGE) or not (found or "save" in action.figures):
            return False
        self._give(action, {"breath"}, found | {"left": remains.left})
        return True

    def _read_rider(self, remains: Remains, named: list[Blow]) -> bool:
        rider = riders.read(remains, self._usual, self._is_third)
        if rider is None or remains.has(_HEDGE):
            return False
        blows = named or self._likeliest_for(rider)
        others = [b for b in blows if "save" in b.figures and not b.powers & rider.names]
        if others and "save" in rider.figures:  # an action has one save
            return False
        for blow in blows:
            if not (rider.is_bare and blow.powers >= rider.names):
                self._give(blow, set(rider.names) or {"save"}, rider.figures)
        return True

    def _likeliest_for(self, rider: riders.Rider) -> list[Blow]:
        arms = self._arms
        if have_it := [each for each in arms.every if each.powers & rider.names]:
            return have_it
        if not arms.routine:
            arms.routine.append(Blow(NAMELESS))
        for word in _STINGS if "poison" in rider.names else ():
            if stings := [each for each in arms.routine if word in each.name]:
                return stings
        return arms.routine

    def _give(self, blow: Blow, powers: set[str], found: dict[str, str]) -> None:
        blow.powers |= powers
        blow.figures |= {key: value for key, value in found.items() if value}
        if not any(blow is each for each in self._arms.every):
            self._arms.others.append(blow)
        if not blow.figures.get("damage") and not re.search("breath|gaze", blow.name):
            blow.figures["attack"] = "yes"


def _pieces(clause: str) -> list[str]:
    """What lies between commas. A power keeps the words on its save or its delay."""
    goes_on = rf"(?i) ?(?:(?:for )?[\dd+-]+ (?:{amounts.TIME}|level)|sav|fail|or |[+-]\d save|dc "
    goes_on += r"|starting|beginning|\d[^a-z]*(?:/|x|times))"
    pieces: list[str] = []
    for piece in labels.outside_brackets(clause, r",(?!\d{3})"):
        if pieces and re.match(goes_on, piece) and not re.match(r" ?\d ?[x×] ?[a-z]{3}", piece):
            pieces[-1] += f",{piece}"
        else:
            pieces.append(piece)
    return list(filter(None, map(str.strip, pieces)))


def _names_a_defence(printed: str) -> bool:
    return any(map(_defence_named, _AND_OR.split(printed)))


def _defence_named(printed: str) -> str:
    """As a list of defences has it; nothing if it is not known."""
    plain = printed.casefold().strip(" .")
    if re.fullmatch(_PLAIN_WEAPONS, plain):
        return "weapons below +1"
    word = re.sub(
        r"^(?:all|the) |(?:-based)?(?: (?:weapons?|attacks?|damage|spells?|effects?))+$", "", plain
    )
    kind = damage_types.known(word) if len(word) > 2 else None
    if kind and kind != damage_types.MAGIC and (kind == word or not kind.startswith(word)):
        return kind
    is_a_condition = word in conditions.NAMES or word in conditions.ALIASES
    return _MEANS.get(word) or (word if is_a_condition else "")


def _spells_in(printed: str) -> str:
    """`web x2` as a list of uses has it; nothing if that is no spell."""
    found = re.fullmatch(
        r"(?:(\d) ?[x×]? )?(.+?)(?: ?\(?[x×] ?(\d)\)?| \((\d)\)| \(?(\d)/day\)?)?",
        printed.strip(" .*"),
    )
    name = found[2].casefold() if found else ""
    if not (
        found and (spells.find(name) or own_files.find("spell", name) or built_in.srd_spell(name))
    ):
        return ""
    return f"{name} {found[1] or found[3] or found[4] or found[5] or 1}"


def weapons_that_fail(printed: str) -> str:
    """From the words that say which weapons it takes to harm it."""
    plus, metal = re.search(r"\+([1-9])", printed), damage_types.metal_in(printed)
    return f"weapons below +{plus[1] if plus else 1}" + (f" unless {metal}" if metal else "")
