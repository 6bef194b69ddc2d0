"""Finding an adventure's rooms, and who is in each. All the texts here are invented."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import systems
from rules.refusal import Refusal
from saves import folders
from saves.library.adventures import encounters
from saves.library.adventures.adventure import Adventure

DEMO = (folders.EXAMPLES / "dungeon.md").read_text(encoding="utf-8")


def read(content, system="segments"):
    return Adventure(content, "caves", systems.built_in(system))


def rooms(content):
    return [(room.key, room.title) for room in read(content).rooms.values()]


def who_is_in(words, before="", after="", system="segments"):
    whole = read(
        f"## 1. Gate\n\n{before}\n\n## 2. Hall\n\n{words}\n\n# Appendix\n\n{after}", system
    )
    return [
        (each.name.casefold(), each.many) for each in encounters.listed_in(whole, whole.rooms["2"])
    ]


@pytest.mark.parametrize(
    "form",
    [
        "{key}. {TITLE}: Dust.", "{key}. {title}. Dust.", "{key}: {title} – Dust.",
        "**{key}** **{title}** Dust.", "**Room {key}:** {title}. Dust.", "## {key}. {title}\nDust.",
        "- **{key}. {title}:** Dust.", "### Area {key}: {title}\n\nDust.", "{key}) {title}: Dust.",
        "**{key}. {title}**\nDust.", "> **{key}.** {title}. Dust.", "{key} {TITLE}\nDust.",
    ],
)  # fmt: skip
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_each_way_of_keying_rooms(form, gap):
    titles = ("Old Gate", "Great Hall", "Deep Well")
    keyed = (form.format(key=n, title=t, TITLE=t.upper()) for n, t in enumerate(titles, 11))
    found = [(key, title.title()) for key, title in rooms(gap.join(keyed))]
    assert found == [("11", "Old Gate"), ("12", "Great Hall"), ("13", "Deep Well")]


@pytest.mark.parametrize(
    "keys", ["1A 1B 2A", "A B C", "C1 C2 D1 D2", "1 1a 1b 2", "1.1 1.2 2.1 2.2"]
)
def test_each_sort_of_key(keys):
    assert [
        key for key, _ in rooms("".join(f"## {k}. Hall\nDust.\n" for k in keys.split()))
    ] == keys.split()


@pytest.mark.parametrize(
    "other",
    [
        "## Rumours\n1. Three orcs were seen.\n2. It is dry.\n3. So is the inn.\n4. And more.",
        "Wandering monsters (d4):\n1. 2 orcs\n2. 3 wolves\n3. An ogre\n4. Nothing",
        "**Traps:**\nA: A pit.\nB: A dart.\nC: A net.\nD: A blade.",
        "| 1 | 2 orcs |\n| 2 | 3 wolves |",
        "## Map description\n* **Room 1** is north.\n* **Room 2** (the hall) is south.\n"
        "* **Room 3** (the well) is east.",
    ],
)  # fmt: skip
@pytest.mark.parametrize("is_first", [True, False])
def test_other_numbered_things_are_no_rooms(other, is_first):
    keyed = "## The key\n1. Gate. Dust.\n2. Hall. Dust.\n3. Well. Dust."
    whole = read("\n\n".join([other, keyed] if is_first else [keyed, other]))
    assert [room.title for room in whole.rooms.values()] == ["Gate", "Hall", "Well"]
    assert not any(whole.who_is_in(room).groups for room in whole.rooms.values())


def test_a_list_within_a_room_is_part_of_it():
    levers = "Three levers:\n\n1. Red.\n2. Blue."
    content = f"1. Gate. Dust.\n\n2. Hall. {levers}\n\n3. Well. Dust.\n\n4. Pit. Dust."
    assert rooms(content) == [("1", "Gate"), ("2", "Hall"), ("3", "Well"), ("4", "Pit")]


def test_a_page_header_is_no_part_of_a_wrapped_stat_line():
    page = "\n{}\nThe Old Caves\n"
    content = (
        f"A. ORC LAIR\n1. GATE: Dust.{page.format(4)}2. HALL: Two orcs stand\nguard here.\n"
        f"2 Orcs: AC 14, HD 1, #At 1 spear,{page.format(5)}Dam 1d6, Mv 30'\nHP 4 ☐☐☐☐\n3 ☐☐☐\n"
        "B. WOLF LAIR\n3. DEN: Dust.\nSIDE CAVE: Dust.\nWolf: AC 13, HD 2, #At 1 bite, Dam 1d6"
    )
    whole = read(content)
    assert list(whole.rooms) == ["1", "2", "3", "side cave"]
    (orcs,) = encounters.as_room(whole, whole.rooms["2"], 1).encounter.specs
    assert (orcs.count, orcs.fields["hp"], orcs.fields["damage"]) == (2, "4, 3", "1d6")


FIFTH = """> ### Bog Imp
> *Small fiend, chaotic evil*
> - **Armor Class** 13
> - **Hit Points** 18 (4d6 + 4)
> - **Speed** 30 ft.
> ### Actions
> ***Claw.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 5 (1d6 + 2) slashing damage."""


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Here are 6 orcs (hp 6, 6, 5, 5, 3, 3) at dice.", [("orc", 6)]),
        ("Inside are three hungry wolves.", [("wolf", 3)]),
        ("2d6 imps and an ogre will question visitors.", [("imp", None), ("ogre", 1)]),
        ("- 4x Goblin\n- Ogre x2", [("goblin", 4), ("ogre", 2)]),
        ("It is held by 4 thugs AC 7(12) HD1 Weapon 1D8. They are bored.", [("thug", 4)]),
        ("A fat minotaur guards it. AC 6 HD 6+4 Attack: Butt 2D4.", [("minotaur", 1)]),
        ("Two grells with a net (AC 4, HD 5, D 1-6) wait.", [("grell", 2)]),
        ("The chief, Grukk (AC 4, HD 3, D 1-8), sleeps.", [("grukk", 1)]),
        ("Three orcs sit here.\n\n3 Orcs: AC 6, HD 1, Dam 1d8", [("orc", 3)]),
        ("Three orcs sit here.\n\nOrc: AC 6, HD 1, Dam 1d8", [("orc", 3)]),
        ("Ten bandits drink here. 10 Guards AC 7 HD1 Weapon 1D8.", [("guard", 10)]),
        ("Orc Chief: AC 4, HD 3, Dam 1d8. He has 3 orcs by him.", [("orc chief", 1), ("orc", 3)]),
        (f"Two bog imps bicker.\n\n{FIFTH}\n\nA chest holds 5 gp.", [("bog imp", 2)]),
        ("```encounter\ncreatures:\n - 3: Goblin\n - Ogre, 20\n - 1d4: Wolf\n```",
         [("goblin", 3), ("ogre", 1), ("wolf", None)]),
        ("They wait: `encounter: 2: Goblin`", [("goblin", 2)]),
        ("```statblock\nmonster: Ogre\n```", [("ogre", 1)]),
        ("```statblock\nname: Zog\nac: 15 (hide)\nhp: 22\nstats: [9, 14, 9, 9, 9, 9]\n```",
         [("zog", 1)]),
    ],
)  # fmt: skip
@pytest.mark.parametrize("system", ["segments", "sdiw", "d20"])
def test_who_is_taken(words, expected, system):
    assert who_is_in(words, system=system) == expected


@pytest.mark.parametrize(
    "words",
    [
        "The door has AC 15 and 30 hit points.", "A thick web (AC 10, hp 5) fills it.",
        "Two dead orcs lie here.", "Three goblins lie dead on the floor.", "Here is an orc corpse.",
        "There are statues of a lion and two wolves.", "A mural shows a knight fighting an ogre.",
        "1d6 Wandering Orcs: AC 6, HD 1, Dam 1d8", "A shrine to a goblin god.",
        "A noise brings 4 orcs from room 7.", "It attacks as an ogre.", "Two wolf pelts hang here.",
        "The goblins were here once.", "It holds 300 gp and 2 gems.", "Six giant moles dig here.",
        "```encounter\ncreatures: &a [*a]\n```", "```encounter\n: [\n```",
    ],
)  # fmt: skip
def test_who_is_not(words):
    assert who_is_in(words) == []


def test_what_looks_like_a_creature_is_shown():
    whole = read("## 1. Gate\nFour grells lurk here, by two dead orcs. Goblins come at night.")
    (remark,) = encounters.as_room(whole, whole.rooms["1"], 1).remarks
    assert remark == "Not read as creatures: 4 grells, 2 dead orcs and goblins"


GUARDS = "2 Warders: AC 3, HD 2, hp 9, 7, #AT 1, D 1-10"


@pytest.mark.parametrize(
    ("words", "before", "after", "expected"),
    [
        ("Three warders sleep here.", GUARDS, "", ("Warder", 3)),
        ("Three warders sleep here.", "", GUARDS, ("Warder", 3)),
        ("3 warders (hp 5, 5, 5) sleep here.", GUARDS, "", ("Warder", 3)),
        ("Four sentries (stats as above) sleep here.", GUARDS, "", ("Sentry", 4)),
        ("Four sentries, as in room 1, sleep here.", GUARDS, "", ("Sentry", 4)),
        ("An orc sleeps here.", GUARDS.replace("Warders", "Orcs"), "", ("Orc", 1)),
        ("**Vorn** reads here.", "", "Vorn: AC 3, HD 2, #AT 1, D 1-10", ("Vorn", 1)),
    ],
)
def test_figures_from_elsewhere_in_the_file(adventure, words, before, after, expected):
    t = adventure(f"## 1. Gate\n{before}\n\n## 2. Hall\n{words}\n\n# Appendix\n{after}")
    t.do("room 2")
    everyone = t.state["combatants"]
    assert (everyone[0]["name"].split()[0], len(everyone)) == expected
    assert (everyone[0]["ac"], everyone[0]["routine"][0]["damage"]) == (3, "1d10")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("# Notes\nOrcs (6): AC 6; HD 1", "looked for lines that begin with a key"),
        ("", "no keyed rooms"),
        ("".join(f"## {n % 900 + 1}. Hall\n" for n in range(2_001)), "the limit is 2,000"),
        ("x" * 2_000_001, "2 MB"),
    ],
    ids=["no keys", "empty", "too many", "too long"],
)
def test_a_file_that_will_not_do_is_refused_and_leaves_no_save(adventure, home, content, words):
    with pytest.raises(Refusal, match=words):
        adventure(content)
    assert not list(home.glob("saves/*"))


@settings(max_examples=300)
@given(st.data())
def test_a_damaged_adventure_gives_rooms_or_a_refusal(data):
    words = f"{DEMO}\n{FIFTH}".split(" ")
    for _ in range(data.draw(st.integers(1, 25))):
        stranger = st.sampled_from(words) | st.text("019d+-/(),;:.x#*`\n ", max_size=5)
        words[data.draw(st.integers(0, len(words) - 1))] = data.draw(stranger)
    with suppress(Refusal):
        whole = read(" ".join(words))
        for room in whole.rooms.values():
            specs = encounters.as_room(whole, room, 1).encounter.specs
            assert len(specs) <= 20 * len(encounters.listed_in(whole, room))


def test_a_no_break_space_is_a_space(adventure):
    t = adventure("# The Caves\n\n## 1. Den\n\n3 orcs wait.\n\n## 2. Pit\n".replace(" ", "\xa0"))
    assert t.do("room 1") and t.fight.name == "1. Den (The Caves)"
    assert len(t.state["combatants"]) == 3


def test_a_name_keeps_its_byname(adventure):
    line = "**Orla the Pale**, 7th-level magic-user: AC 4; hp 21"
    t = adventure(f"## 1. Study\n\n{line}\n\n## 2. Pit\n")
    t.do("room 1")
    assert [each["name"] for each in t.state["combatants"]] == ["Orla the Pale"]


def test_a_class_that_describes_a_printed_creature_is_no_other_foe():
    whole = read(
        "## 1. Hall\nThe chief (a fighter) is here.\n\nChief, Fighter 4: AC 4; hp 20\n\n"
        "## 2. Gate\n3 Fighters: AC 5; HD 1; hp 5"
    )
    assert [each.name for each in encounters.listed_in(whole, whole.rooms["1"])] == ["Chief"]
