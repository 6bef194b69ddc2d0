import os
import shutil
from pathlib import Path

import pytest

from rules import systems
from rules.actions.encounters import Prepare
from rules.actions.setup import new_fight
from rules.model.frozen import replace
from rules.parsing import fields
from rules.queries import attacks
from rules.reducer import reduce
from rules.tables import weapons
from saves.library import built_in, encounter_files
from saves.library.records import name_key
from tests.table import EVERY_SYSTEM
from tui.interpreter import completion


def test_a_name_brings_figures_that_suit_the_system(new):
    old, modern = new("segments", "6 goblin"), new("d20", "6 goblin")
    keys = ("ac", "size", "weapon", "dex", "xp")
    assert old.figures("g1", *keys) == (6, "small", "short sword", None, 10)
    assert modern.figures("g1", *keys) == (15, "small", "scimitar", 15, 50)
    assert "OSRIC 3.0, Goblin (weapon assumed)" in old.do("look g1")
    assert "Basic Fantasy, Goblin (size" in new("bx", "6 goblin").do("look g1")
    assert "SRD 5.2.1, Goblin Warrior" in modern.do("look g1")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_every_built_in_monster_reads_and_can_be_scheduled(new, system):
    rules = systems.built_in(system)
    t = new(system)
    for record in built_in.index("monster", rules.edition).records.values():
        assert fields.read(record.fields).get("hp") or record.fields["hd"] == "N/A"  # a mould
        assert t.interpreter.preview(f'add "{record.name}"').ok, record.name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("2 GOBLINS", "Goblin 1"), ("add rat, giant", "Giant Rat"), ("3 giant rats", "Giant Rat 1"),
        ("2 wolves", "Wolf 1"), ("2 lizard men", "Lizard Man 1"), ("add red dragon", "Red Dragon"),
        ("2 zombies", "Zombie 1"), ("add cyclops", "Cyclops"), ("2 harpies", "Harpy 1"),
    ],
)  # fmt: skip
def test_lookup_forgives_plurals_and_word_order(new, typed, name):
    first = new(script=typed).state["combatants"][0]
    assert first["name"].casefold() == name.casefold()
    assert first["hp"]


@pytest.mark.parametrize("name", ["Goblin King", "Gobln", "Orcus", "Ogress", "Giant", "Orc [/]"])
def test_a_homebrew_name_stays_what_it_is(t, name):
    t.do(f'add "{name}"')
    assert [(c["name"], c["hp"]) for c in t.state["combatants"]] == [(name, None)]


def test_what_is_typed_wins_and_a_pc_is_no_monster(new):
    t = new(script="add ogre hp=30 weapon=dagger; add Zog like=ogre; pc Wolf; add orc like=none")
    assert t.figures("ogre", "hp", "weapon", "ac") == (30, "dagger", 5)
    assert t.figures("zog", "ac", "size") == (5, "large")
    assert (t.who("wolf")["hp"], t.who("orc")["hp"]) == (None, None)
    assert "Did you mean ogre" in t.refusal("add Yog like=orge")


def test_find(t):
    found = t.do("find rats giant")
    assert "Giant Rat" in found
    assert "Goblin" not in found
    assert "level 3, " in t.do("find fireb")


def test_the_library_wins_over_what_is_built_in(new, shelve):
    shelve(
        "mine.toml",
        '[[monster]]\nname = "Goblin"\nhp = 3\nweapon = "cleaver"\n'
        '[[Weapons]]\nName = "Cleaver"\nspeed = "9"\n[[weapon]]\nname = "dagger"\nspeed = 1\n'
        '[[spell]]\nname = "Fireball"\ntime = 8\neffect = "singed"\nlasts = "2"',
    )
    t = new(script="add goblin; pc A weapon=dagger; pc B; cast b fireball; 1 1; roll goblin 1")
    assert [t.slots(name) for name in ("Goblin", "A", "B")] == [[10], [2], [9]]
    assert t.who("goblin")["hp"] == 3
    assert "singed, for 2 rounds" in t.do("start; next; 10; next")


def test_a_broken_library_file_stands_only_in_the_way_of_its_own_names(t, shelve):
    shelve("bad.toml", '[[monster]]\nname = "Orc"\nhpp = 3')
    assert "bad.toml: monster 1 (Orc)" in t.refusal("add orc")
    t.do("add goblin")
    assert "Did you mean hp" in t.do("find")


def test_a_stored_party_comes_into_any_fight_unhurt(new, open_file, tmp_path):
    t = new(script='pc Joe hp=40 ac=2 dex=18 weapon="long sword +1"; add Tam side=ally; joe -9')
    t.do("store party Heroes; new d20; bring")
    assert t.figures("joe", "hp", "ac", "dex", "plus", "side") == (40, 18, 18, 1, "pc")
    assert t.who("tam")["side"] == "ally"
    assert "here already" in t.refusal("bring heroes")
    assert "The library has heroes" in t.refusal("bring villains")
    (tmp_path / "e.toml").write_text('party = "heroes"\n[[combatant]]\nname = "Zog"\nlike = "ogre"')
    assert [c["ac"] for c in open_file(tmp_path / "e.toml").state["combatants"]] == [2, None, 5]


def test_a_stored_monster_is_found_by_name_and_an_earlier_one_is_kept(t, home):
    t.do("add Zog hp=12 ac=4; store zog ../Bog Thing; set zog hp=13; store zog ../Bog Thing")
    t.do("2 ../bog things")
    assert (t.who("b2")["hp"], t.who("b2")["ac"]) == (13, 4)
    assert len(list((home / "library").iterdir())) == 2


def test_a_fight_written_out_opens_the_same(t, open_file, tmp_path):
    t.do(
        'name Ford "x"; option death 0; pc Joe hp=40 str=18/50 dex=9 weapon=pike !; 4 orc group=yes'
    )
    t.do('add wolf arrives=2 hidden=yes; add goblin like=none; note joe a "b" = c; write ford')
    fresh = t.fight
    t.do("joe -9")
    assert "already exists" in t.refusal("write ford")
    again = open_file(tmp_path / "ford.toml").fight

    def whoever_typed_them(fight):
        return [who.with_stats(replace(who.stats, typed=())) for who in fight.combatants.values()]

    assert (again.name, again.options) == (fresh.name, fresh.options)
    assert whoever_typed_them(again) == whoever_typed_them(fresh)


@pytest.mark.parametrize(
    ("system", "effect", "left"), [("segments", "held", "11r"), ("d20", "paralyzed", "10r")]
)
def test_a_spell_that_lands_offers_its_effect(t, effect, left):
    t.do("pc Bran level=7; add Zog; kill zog; 2 yog arrives=later; cast bran hold person; 5; start")
    assert f"{effect}, for " in t.do("effect y1-2 doomed saves=-20; next")
    t.do("accept y1-2")
    assert f"{effect} {left}" in t.do("look y2")
    assert ("while Bran concentrates" in t.do("look y2")) == (t.fight.system == "d20")


def test_srd_levels_count_under_speed(new):
    assert new("d20", "option speed on; pc A; cast a meteor swarm; 10").slots("A") == [1]


@pytest.mark.parametrize(
    ("system", "attacker", "ac", "needs"),
    [
        ("segments", "thac0=19", 4, 15), ("segments", "hit=1", 4, 15), ("d20", "hit=4", 16, 12),
        ("d20", "thac0=16 plus=1", 16, 11), ("d20", "hit=0", 30, 20), ("sdiw", "thac0=5", 10, 2),
    ],
)  # fmt: skip
def test_what_an_attack_needs(t, attacker, ac, needs):
    t.do(f"pc Joe hp=999 ac={ac}; add Zog {attacker} damage=1d1")
    for _ in range(30):
        said = t.do("attack zog joe")
        face = int(said.split("Zog: ")[1].split()[1])
        assert f"needing {needs} " in said
        assert bool(t.fight.offers) == (face >= needs) == ("Joe is not hit" not in said)
        t.do("joe -0")


def test_on_a_foes_turn_the_whole_group_attacks_and_enter_applies_it(t):
    t.do("pc Joe hp=99 ac=10; joe held; 3 zog group=yes thac0=2 damage=1-3/1-3; z3 dies; start")
    assert "no foe's turn" in t.refusal("attack joe")
    said = t.do("next; attack joe")
    turn, total = t.turn, sum(hit.points for hit in t.fight.offers)
    assert (said.count("attacks Joe"), t.who("joe")["hp"]) == (2, 99)
    t.interpreter.run("")
    assert (t.who("joe")["hp"], t.turn, t.fight.offers) == (99 - total, turn, ())
    t.do("attack joe; next")
    assert "No damage is waiting" in t.refusal("accept")


def test_a_range_of_hit_points_is_rolled(t):
    t.do("20 zog hp=2-8")
    assert {each["hp"] for each in t.state["combatants"]} <= set(range(2, 9))


def test_a_name_with_no_figures_is_told_of_those_like_it(new):
    assert "Giant Crab Spider" in new("bx").do("add giant spider")


def test_hit_dice_are_enough_for_a_library_monster(new, shelve):
    shelve("m.toml", '[[monster]]\nname = "Zog"\nhd = "3+1"')
    assert "hp=3d8+1" in (t := new()).do("add zog")
    assert "THAC0 17 for HD 3+1" in t.do("look zog")


def test_a_key_costs_no_more_in_a_large_library(t, home, monkeypatch):
    (home / "library").mkdir(parents=True)
    rows = (f'[[monster]]\nname = "Gobling {a}{b} Lord"\n' for a in range(50) for b in "abcdefghij")
    (home / "library" / "many.toml").write_text("".join(rows))
    lines = ["add gobli", "add lord", "add x like=goblng", "add gobling 7c lord", "cast x fire b"]

    def type_them():
        return [(t.preview(line), completion.complete(t.session, line)) for line in lines]

    first = type_them()
    looked_at = []
    monkeypatch.setattr(
        "saves.library.name_index.name_key", lambda n: looked_at.append(n) or name_key(n)
    )
    assert type_them() == first
    assert len(looked_at) < 5
    assert len(first[0][1].words) < 210
    assert "Gobling 0a Lord" in first[1][0]


def test_a_sync_tools_copy_of_a_library_file_does_not_win(t, home):
    (home / "library").mkdir(parents=True)
    for name, hp, written in (("mine", 9, 1000), ("mine (conflicted copy)", 5, 2000)):
        path = home / "library" / f"{name}.toml"
        path.write_text(f'[[monster]]\nname = "Zog"\nhp = {hp}')
        os.utime(path, (written, written))
    t.do("add zog")
    assert t.who("zog")["hp"] == 9


@pytest.mark.parametrize("system", ["segments", "5e"])
def test_whatever_segue_writes_it_reads(t, new, home):
    """Every built-in monster, with each of its actions in hand."""
    t.close()  # or it would save into the folder that is being emptied
    for record in built_in.index("monster", t.session.system.edition).records.values():
        who = (kind := new(t.fight.system, f'add Zog like="{record.name}" sdiw=9')).fight.combatants
        for action in who["zog"].stats.actions:
            if kind.interpreter.run(f'use zog "{action.name}"').ok:
                kind.do("write one.toml")
                encounter = encounter_files.load(Path("one.toml"), None)
                Path("one.toml").unlink()
                again = reduce(new_fight(t.session.system, 1), Prepare(encounter)).fight
                assert figures_of(again) == figures_of(kind.fight), (record.name, action.name)
        kind.do("store zog Zug; remove zog; add Zug hp=9")
        assert figures_of(kind.fight)[1:] == figures_of(again)[1:], record.name
        kind.close()
        shutil.rmtree(home)


def figures_of(fight):
    (who,) = fight.combatants.values()
    figures = {k: v for k, v in fields.written(who).items() if k not in ("source", "hp")}
    return who.stats.max_hp, figures, weapons.in_hand(who), attacks.blows_in(fight, who, None)


def test_a_library_file_is_tried_again_after_a_failed_read(new, shelve, unreadable):
    shelve("mine.toml", '[[monster]]\nname = "Zoggoth"\nhp = 9')
    t = new()
    with unreadable("mine.toml"):
        assert "mine.toml: input/output error" in t.do("find")
        assert not completion.complete(t.session, "add zogg").words
    assert completion.complete(t.session, "add zogg").words
    t.do("add zoggoth")
    assert t.state["combatants"][0]["hp"] == 9


@pytest.mark.parametrize(
    ("formula", "dealt"), [("leveld1", 6), ("(level/2)d1+1 cold", 4), ("2*slot", 4)]
)
def test_a_spell_of_ones_own_grows_by_its_formula(new, shelve, formula, dealt):
    shelve("mine.toml", f'[[spell]]\nname = "zap"\nlevel = 2\ntime = 1\ndamage = "{formula}"')
    t = new(script="pc Mia level=6; add Zog hp=20; mia casts zap on zog now")
    assert t.who("zog")["hp"] == 20 - dealt


def test_an_item_of_ones_own_may_stand_for_a_spell(new, shelve):
    shelve("mine.toml", '[[action]]\nname = "ember bead"\nalso = "bead"\ndoes = "fireball"')
    t = new(script='pc Mia level=6 uses="ember bead 1, fireball 1"; add Zog hp=50')
    t.do("mia throws bead at zog now")
    assert (t.who("zog")["hp"] < 50, t.who("mia")["uses"]) == (
        True,
        {"ember bead": 0, "fireball": 1},
    )
