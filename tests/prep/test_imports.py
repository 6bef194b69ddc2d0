import json

import pytest

PARTY = "Name,HP,AC,Dex Score,Player\nJoe,31/40,2,18,x\nD'Arcy,9,,12,y\n"


def block(name, **more):
    scores = {"Str": 15, "Dex": "14", "Int": 8, "Wis": 9}
    figures = {"HP": {"Value": "22", "Notes": "(4d8+4)"}, "AC": {"Value": 15}, "Abilities": scores}
    return {"Name": name, "Type": "Large fiend", "InitiativeModifier": 1} | figures | more


@pytest.fixture
def imported(new, tmp_path):
    def run(content, name="file.json", system="d20", more=""):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_bytes(text.encode())
        t = new(system)
        t.reply = t.interpreter.run(f"import {name} {more}")
        return t

    return run


def roster(t, *keys):
    assert t.reply.ok, t.reply.message
    return [tuple(c[key] for key in ("name", *keys)) for c in t.state["combatants"]]


@pytest.mark.parametrize(
    "content",
    [
        PARTY,
        "\ufeff" + PARTY.replace("\n", "\r\n"),
        PARTY.replace(",", ";"),
        "sep=;\n" + PARTY.replace(",", ";"),
        PARTY.replace(",", "\t"),
        PARTY.replace(",", " , "),
        PARTY.replace("Name,HP,AC,Dex Score", "NAME,hit_points,Armor Class,DEXTERITY"),
        "Our party,,,,\n,,,,\n" + PARTY.replace("\n", "\n,,,,\n\n") + "Total,49,,,\n",
        PARTY.replace(",2,", ",2 (0),") + "Henchmen,,,,\n",
        PARTY.replace(",2,", ',"2.0",').replace(",,", ",N/A,"),
    ],
)
def test_a_party_as_people_save_it(imported, content):
    t = imported(content, "party.csv")
    assert roster(t, "side", "hp", "max_hp", "ac") == [
        ("Joe", "pc", 31, 40, 2),
        ("D'Arcy", "pc", 9, 9, None),
    ]
    assert t.fight.combatants["joe"].stats.dex == 18
    assert "-> dex" in t.reply.message
    assert "the column Player" in t.reply.message


def test_teams_and_an_initiative_bonus(imported):
    t = imported("name,health,initiative_bonus,team\nJoe,9,+3,Players\nZog,5,0,Enemy\n", "p.csv")
    assert roster(t, "side") == [("Joe", "pc"), ("Zog", "foe")]
    assert t.fight.combatants["joe"].stats.init == 3


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Joe,40,2\nMia,14,8\n", "ambiguous"),
        (PARTY + "Mia,lots,8,9,z\n", "line 4: hp"),
        (PARTY + "Mia,1,8,9,z,7\n", "more cells"),
        ("Name,HP,Health\nJoe,1,2\n", "both be hp"),
        ("Name,Dex\nJoe,+3\n", "looks like a modifier"),
        ("Name,Team\nJoe,blue\n", "ambiguous"),
        ('[{"Name": "Zog"', "line 1 is not valid JSON"),
        ("[" * 100_000, "nested"),
        ('{"Settings": 1}', "no characters"),
        (json.dumps([block("Imp"), *[block("Joe", Player="player")] * 2]), "already here"),
    ],
)
def test_a_failed_import_names_the_cause_and_changes_nothing(imported, home, content, words):
    t = imported(content, "file.txt")
    assert (t.reply.ok, t.state["combatants"]) == (False, [])
    assert words in t.reply.message
    assert not (home / "library").exists()


@pytest.mark.parametrize("old", [False, True])
def test_an_improved_initiative_export(imported, old):
    joe = block("Joe", Player="player", Type="Human")
    fighters = [
        {"StatBlock": joe, "CurrentHP": 7, "TemporaryHP": 2},
        {"StatBlock": block("Imp"), "Alias": "Nib", "CurrentHP": "20", "Hidden": True},
    ]
    export = {
        "Creatures.1": block("Bog Thing"),
        "Creatures.2": block("Blob", HP={"Value": 30, "Notes": "(1d1+0)"}),
        "Creatures.3": {"Name": "Sketch"},
        "PersistentCharacters.1": {"Name": "Mia", "CurrentHP": 5, "StatBlock": block("Mia")},
        "PersistentCharacters.2": {"Name": "Joe", "CurrentHP": 22, "StatBlock": joe},
        "SavedEncounters.1": {"Name": "Ford", "Combatants": fighters},
        "Spells.1": {"Name": "Zap"},
    }
    if old:
        export = {f"ImprovedInitiative.{key}": json.dumps(value) for key, value in export.items()}
    t = imported(export, system="segments")
    assert roster(t, "side", "hp", "max_hp", "temp_hp", "ac") == [
        ("Mia", "pc", 5, 22, 0, 5), ("Joe", "pc", 7, 22, 2, 5), ("Nib", "foe", 20, 22, 0, 5),
    ]  # fmt: skip
    assert t.fight.combatants["nib"].is_hidden
    for fact in ("2 monsters into your library", "Sketch (it has no HP or AC)", "Spells"):
        assert fact in t.reply.message
    assert "hp=22 ac=5 size=large" in t.do("add bog thing")
    assert (t.do("add blob") and t.who("blob")["hp"], t.fight.combatants["blob"].stats.init) == (
        30,
        1,
    )


def test_of_several_encounters_one_is_chosen_by_name(imported):
    export = {
        f"SavedEncounters.{n}": {"Name": n, "Combatants": [{"StatBlock": block(f"{n} Imp")}]}
        for n in ("Ford", "Mill")
    }
    assert "encounter=NAME" in imported(export).reply.message
    assert roster(imported(export, more="encounter=mill")) == [("Mill Imp",)]


def test_5e_api_monsters_go_to_the_library(imported):
    def attack(name, dice):
        return {"name": name, "desc": f"Melee Weapon Attack: +6 to hit. Hit: 9 ({dice}) damage."}

    several = "It makes three attacks: one with its bite and two with its claws."
    monster = {
        "name": "Mire Cat", "size": "Small", "armor_class": [{"type": "natural", "value": 14}],
        "hit_points": 9, "hit_points_roll": "2d6+2", "dexterity": 17, "xp": 50,
        "actions": [{"name": "Multiattack", "desc": several},
                    attack("Bite", "1d8 + 3"), attack("Claw", "1d4")],
    }  # fmt: skip
    t = imported(monster)
    assert roster(t) == []
    t.do("2 mire cats")
    assert t.figures("m1", "ac", "dex", "hit", "xp") == (14, 17, 6, 50)
    assert t.figures("m1", "routine") == ("bite, claw, claw",)


CLAW = {"name": "Claw", "desc": "Melee Weapon Attack: +4 to hit. Hit: 4 (1d4 + 2) slashing damage."}


def test_the_counts_of_a_multiattack_beat_its_prose(imported):
    counts = [{"action_name": "Claw", "count": 6, "type": "melee"}]
    several = {"name": "Multiattack", "desc": "It lashes out.", "actions": counts}
    t = imported({"name": "Urchin", "armor_class": 12, "hit_points": 9, "actions": [several, CLAW]})
    t.do("add urchin")
    assert t.figures(next(iter(t.fight.combatants)), "routine") == (", ".join(["claw"] * 6),)


@pytest.mark.parametrize(
    "monster",
    [
        {"size": "Small", "dexterity": 14, "challenge_rating": "1/2", "slug": "urchin"},
        {"size": {"name": "Small"}, "ability_scores": {"dexterity": 14}, "experience_points": 100},
    ],
)
def test_a_page_from_open5e(imported, monster):
    shared = {"name": "Urchin", "armor_class": 12, "hit_points": 9, "hit_dice": "2d6+2"}
    t = imported({"count": 1, "results": [shared | monster | {"actions": [CLAW]}]})
    t.do("add urchin")
    (handle,) = t.fight.combatants
    assert t.figures(handle, "size", "dex", "routine") == ("small", 14, "claw")
    assert "100 each for 1 PC" in t.do("pc Ann; start; foes -99; end")


def test_two_monsters_of_one_name_are_both_kept(imported):
    t = imported([{"name": "Urchin", "armor_class": ac, "hit_points": 9} for ac in (12, 15)])
    assert "2 monsters" in t.reply.message
    assert "Urchin (version 2)" in t.reply.message


@pytest.mark.parametrize(
    ("export", "named"),
    [
        (
            {
                "name": "Urchin",
                "type": "npc",
                "system": {"attributes": {"ac": {"flat": 12}}},
                "items": [],
            },
            "Foundry",
        ),
        ({"monster": [{"name": "Urchin", "ac": [12], "hp": {"average": 9}}]}, "5etools"),
    ],
)
def test_a_format_that_is_not_read_is_named(imported, export, named):
    reply = imported(export).reply
    assert not reply.ok
    assert named in reply.message


def test_a_later_file_of_the_same_name_adds_to_the_library(imported):
    imported([block("Bog Thing")])
    t = imported([block("Fen Thing")])
    t.do("add bog thing; add fen thing")
    assert roster(t, "ac") == [("Bog Thing", 15), ("Fen Thing", 15)]


def test_a_size_that_is_not_read_is_reported_and_html_is_dropped(imported):
    claw = CLAW | {"desc": f"<b>{CLAW['desc']}</b>&nbsp;"}
    t = imported({"name": "Urchin", "hit_points": 9, "size": "Wee", "actions": [claw]})
    assert "size Wee" in t.reply.message
    assert "<" not in t.do("add urchin; look urchin")


URCHIN = {"name": "Urchin", "armor_class": 12, "hit_points": 9, "ability_scores": {"dexterity": 14}}


def test_open5e_as_it_prints_the_2024_rules(imported):
    bite = "Melee Attack Roll: +4, reach 5 ft. 5 (1d6 + 2) Piercing damage."
    spit = "Dexterity Saving Throw: DC 11, one creature. Failure: 7 (2d6) Acid damage."
    actions = [
        {"name": "Bite", "desc": bite},
        {"name": "Spit", "desc": spit, "usage_limits": {"type": "RECHARGE", "param": 5}},
    ]
    t = imported([URCHIN | {"initiative_bonus": 5, "actions": actions}])
    t.do("add urchin")
    stats = t.fight.combatants["urchin"].stats
    assert stats.action("bite").damage == ("1d6+2 piercing",)
    assert (stats.action("spit").recharge, stats.init_5e) == (5, 3)


def test_an_import_with_no_attacks_does_not_hide_the_built_in_monster(imported):
    t = imported([URCHIN | {"name": "Ogre"}])
    assert "attacks from SRD" in t.do("add ogre")
    assert (t.who("ogre")["hp"], t.who("ogre")["routine"][0]["damage"]) == (9, "2d8+4")


def test_a_trackers_character_is_a_pc_only_if_it_has_a_player(imported):
    mythic = [{"Name": "Wrath", "Content": "It rages."}]
    joe = block("Joe", Player="player", Challenge="Fighter 3, Rogue 2", InitiativeAdvantage=True)
    characters = [joe, block("Spy", Player="", MythicActions=mythic)]
    t = imported({f"PersistentCharacters.{n}": {"StatBlock": c} for n, c in enumerate(characters)})
    assert roster(t, "side") == [("Joe", "pc"), ("Spy", "foe")]
    assert t.figures("joe", "class") == ("fighter 3/rogue 2",)
    assert "on initiative of Joe" in t.reply.message
    assert "mythic actions" in t.reply.message


def test_a_character_from_dnd_beyond_is_refused_by_name(imported):
    reply = imported({"id": 1, "data": {"name": "Al", "baseHitPoints": 9, "stats": []}}).reply
    assert (reply.ok, "D&D Beyond" in reply.message) == (False, True)


def test_a_text_of_too_many_monsters_is_refused(new, tmp_path):
    (tmp_path / "all.txt").write_text("Rat: AC 7; HD 1\n" * 20_001)
    assert "the limit is 20,000" in new().refusal("import all.txt library")
