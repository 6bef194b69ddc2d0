"""What any earlier Segue saved opens whole. The files in fixtures/ are never made again."""

import json
import re
import shutil

import msgspec
import pytest

from rules.model.timeline import Slot
from rules.queries import health, players
from rules.refusal import Refusal
from saves.format import decoding, upgrade
from saves.format.encoding import Encoder
from saves.format.journal import path_for
from saves.format.upgrade.steps import WholeCreatures
from saves.live import opening, showing
from tests import schema
from tests.schema import FIXTURES, digest, only_known, state_as_in

VERSIONS = sorted(path.name.split("-every")[0] for path in FIXTURES.glob("*-every-field.json"))
HOW = "Add a step to saves/format/upgrade.py, then run: python -m tests.schema"


@pytest.fixture
def old(open_file, tmp_path):
    """Opens a copy of a fixture, and gives what the Segue that wrote it said of it."""

    def make(name):
        for path in FIXTURES.glob(f"{name}.toml*"):
            shutil.copy(path, tmp_path)
        expected = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
        return open_file(tmp_path / f"{name}.toml"), expected

    return make


def rewound(t):
    while t.session.store.history.done:
        t.do("undo")
    return t


def each_fight(t):
    yield rewound(t).fight
    while t.session.store.history.undone:
        t.do("redo")
        yield t.fight


def test_the_model_has_not_changed_without_an_upgrade_step():
    pinned = FIXTURES / f"{schema.NAME}-schema.json"
    assert pinned.exists(), HOW
    assert schema.shape() == json.loads(pinned.read_text(encoding="utf-8")), HOW


def test_the_latest_fixture_sets_every_field_and_a_save_keeps_each(old):
    t, _ = old(f"{schema.NAME}-every-field")
    is_set = {}
    for fight in each_fight(t):
        schema.fields_set_in(fight, is_set)
        content = Encoder().encode(fight).content.decode()
        assert decoding.decode(content).fight == fight
        assert decoding.decode(content + "# edited\n").fight == fight
    never_set = [name for name in is_set if not is_set[name]]
    not_typed = ("Modifier.", "Use.recharge")  # only an edition's table or an action sets these
    assert [n for n in never_set if not n.startswith(not_typed)] == [], (
        "set them in every_field.txt"
    )


@pytest.mark.parametrize("system", ["segments", "d20", "sdiw", "5e", "2e", "osric", "bx"])
def test_format_1_opens_whole(old, system):
    t, expected = old(f"format-1-{system}")
    options = expected["state"]["options"]
    assert health.death_rule(t.fight) == options.get("death", "-10")
    if "death" not in t.fight.options:  # it was an option, and is now the book's own rule
        options.pop("death", None)
    assert (only_known(t.state, expected["state"]), t.session.news()) == (expected["state"], ())
    t.do("redo; undo")
    for _ in range(expected["steps"]):
        t.do("undo")
    assert t.state["combatants"] == []


@pytest.mark.parametrize("version", VERSIONS)
def test_undo_and_redo_pass_through_every_state_that_was_saved(old, version):
    t, expected = old(f"{version}-every-field")
    saved, like = t.fight, expected["state"]
    assert (only_known(state_as_in(version, t), like), t.do("log")) == (like, expected["log"])
    states, fights = [], []
    for fight in each_fight(t):
        states.append(digest(state_as_in(version, t), like))
        fights.append(fight)
    assert states == expected["digests"]
    assert fights[expected["steps"]] == saved, "the history and the save are upgraded alike"


def test_the_cards_of_format_1_still_have_every_figure(old):
    t, expected = old("format-1-every-field")
    for handle, card in expected["cards"].items():
        card = card.replace("natural, speed 3", "")  # unarmed, it now uses its fists
        said, says = (re.findall(r"\d+", each) for each in (card, t.do(f"look {handle}")))
        in_order = iter(says)
        assert all(word in in_order for word in said), card


def test_an_old_save_is_untouched_until_it_is_played_and_then_goes_on_in_the_new_format(
    old, open_file
):
    t, expected = old("format-1-every-field")
    t.close()
    assert t.path.read_bytes() == (FIXTURES / t.path.name).read_bytes()
    t = open_file(t.path)
    t.do("redo")
    t.close()
    assert f"format = {upgrade.CURRENT.format}\n" in t.path.read_text()
    assert b'"revision":' in path_for(t.path).read_bytes().split(b"\n")[0]
    again = open_file(t.path)
    states = (state_as_in("format-1", again) for _ in each_fight(again))
    assert [digest(state, expected["state"]) for state in states] == expected["digests"]


@pytest.mark.parametrize("already_upgraded", [False, True])
def test_a_hand_edit_of_an_old_save_is_one_step(old, open_file, already_upgraded):
    t, _ = old("format-1-every-field")
    stale = t.path.read_text()
    if already_upgraded:
        t.do("note mia later")
    t.close()
    t.path.write_text(stale.replace('weapon = "long sword"', 'Weapon = "mace"\nXP = 5', 1))
    again = open_file(t.path)
    assert "Joe: xp = 5, weapon = mace" in again.do("reload")
    assert "mace +1" in again.do("look joe")
    again.do("undo")
    assert again.fight == t.fight


def test_a_spell_that_was_being_cast_in_format_1_still_offers_its_effect(old):
    t, _ = old("format-1-every-field")
    t.do("keep mia")
    t.until_turn("Mia")
    assert "held for" in t.do("effect o1 doomed saves=-20; accept o1")


@pytest.mark.parametrize(
    ("label", "kind", "acts"),
    [
        ("long sword +1, 2 of 3", "attack", [("weapon", "long sword", 1)]),
        ("natural x2", "attack", [("natural", "natural", 0)]),
        ("off-hand dagger", "off-hand", [("weapon", "dagger", 0)]),
        ("move and web +2", "spell", [("move", "move", 0), ("spell", "web", 2)]),
        ("protection from evil and good", "spell", [("spell", "protection from evil and good", 0)]),
        ("drink, then run", "action", [("other", "drink, then run", 0)]),
        ("reload heavy crossbow", "action", []),
    ],
)
def test_a_format_1_label_becomes_acts(label, kind, acts):
    record = {
        "id": 1,
        "lane": "a",
        "name": "A",
        "round": 1,
        "tick": 1,
        "label": label,
        "kind": kind,
    }
    WholeCreatures().slot(record)
    slot = msgspec.convert(record, Slot)
    assert ([(a.kind, a.name, a.plus) for a in slot.acts], slot.full_label) == (acts, label)


def test_a_format_1_checkpoint_loads(old, home):
    t, _ = old("format-1-every-field")
    saved = t.fight
    t.do("checkpoint kept; restart")
    (checkpoint,) = (home / "checkpoints").rglob("kept.toml")
    shutil.copy(FIXTURES / "format-1-checkpoint.toml", checkpoint)
    t.do("load kept")
    assert t.fight == saved


def test_a_format_1_library_is_read(new, home):
    shutil.copytree(FIXTURES / "format-1-library", home / "library")
    t = new("d20", "bring heroes; add orc raider")
    assert [(each["name"], each["ac"]) for each in t.state["combatants"]] == [
        ("Joe", 16), ("Mia", None), ("Ann", None), ("Bo", None), ("Orc Raider", 6),
    ]  # fmt: skip
    assert "long sword +1" in t.do("look joe")
    assert "+1 to hit, damage 1d8" in t.do("look orc")


@pytest.mark.parametrize("ending", ["", ".history"])
def test_a_later_revision_is_refused_untouched(new, ending):
    t = new(script="add Orc")
    t.close()
    path = t.path.with_name(t.path.name + ending)
    content = re.sub(rb'(revision = |"revision":)\d+', rb"\g<1>999", path.read_bytes())
    path.write_bytes(content)
    with pytest.raises(Refusal, match=r"format 3\.999, from a newer Segue"):
        opening.open_path(t.path)
    assert path.read_bytes() == content


def test_a_library_file_from_a_later_segue_is_named(t, home):
    t.do("add Zog hp=3; store zog")
    (path,) = (home / "library").iterdir()
    path.write_text(path.read_text().replace("format = 3", "format = 4"))
    assert "newer Segue" in t.refusal("add zog")


def test_format_2_still_holds_back_what_it_held_back_from_the_players(old):
    t, _ = old("format-2.3-every-field")
    held_back = [fight for fight in each_fight(t) if fight.held_back]
    joes = [(players.as_seen(each).combatants["joe"], each.combatants["joe"]) for each in held_back]
    assert any("dazzled" in seen.condition.effect_names for seen, _ in joes)
    assert any(seen.condition.temp_hp > real.condition.temp_hp for seen, real in joes)


def test_the_first_launch_builds_the_partys_record_from_the_saves(home, new, open_file, tmp_path):
    """There, Joe left and Mia was charmed; then Pip rested in a fight that never started."""
    shutil.copytree(FIXTURES / "format-2-home", home)
    rows = ", ".join(f'{{name = "{name}", side = "pc"}}' for name in ("Joe", "Mia", "Pip"))
    (path := tmp_path / "next.toml").write_text(f"combatant = [{rows}]")
    (t := open_file(path)).session.bring_party()
    assert [who["hp"] for who in t.state["combatants"]] == [5, 14, 8]
    assert t.who("joe")["uses"] == {"arrows": 16}
    (t := new("5e")).session.bring_party()
    assert [(who["name"], who["effects"][-1]) for who in t.state["combatants"]] == [
        ("Ann", "burning")
    ]
    assert "played since in Third" in open_file(next(home.glob("saves/*-1.toml"))).do("pip -1")
    assert [path.name[-6:] for path in showing.read().taken_off] == ["4.toml"]


def test_the_checkpoints_of_the_first_release_are_found(home, old):
    (folder := home / "checkpoints" / "by-its-old-path-0123abcd").mkdir(parents=True)
    text = (FIXTURES / "format-1-d20.toml").read_text(encoding="utf-8")
    (folder / "boss.toml").write_text(text, encoding="utf-8")
    t, _ = old("format-1-d20")
    assert "boss is loaded" in t.do("undo; load boss")


def test_an_upgraded_fight_goes_on_with_the_party(home, open_file):
    shutil.copytree(FIXTURES / "format-2-home", home)
    t = open_file(next(home.glob("saves/*-2.toml")))
    assert "played since" not in t.do("; ".join(["undo"] * 5) + "; save; joe -1; undo; restart")
    assert t.who("joe")["hp"] == 35


def test_an_effect_written_by_hand_into_an_old_save_is_read(old, open_file):
    t, _ = old("format-2.3-every-field")
    t.close()
    text = t.path.read_text(encoding="utf-8")
    effect = '[[combatant.effects]]\nName = "sleep"\n[[combatant.effects]]'
    t.path.write_text(text.replace("[[combatant.effects]]", effect, 1), encoding="utf-8")
    assert "sleep" in open_file(t.path).who("joe")["effects"]
