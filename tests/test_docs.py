"""The manual's worked examples are what Segue says."""

import re
from pathlib import Path

import pytest

from rules.formulas import parser
from rules.systems import reading
from saves.live import opening
from tests.table import EVERY_SYSTEM, Table
from tui.commands import table

DOCS = Path(__file__).parent.parent / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("system", [each for each in EVERY_SYSTEM if each != "segments"])
def test_a_worked_example(t, system):
    assert_plays_as_shown(t, re.search(r"```\n(> .*?)```", page(system), re.S)[1])


def assert_plays_as_shown(t, example):
    for exchange in example.split("\n> "):
        line, *shown = exchange.removeprefix("> ").strip().split("\n")
        said = t.interpreter.run(line).message.split("\n")
        assert not shown or said == shown


def test_the_reference_page_is_up_to_date():
    assert page("commands") == table.HELP.reference(), "run make docs"


@pytest.mark.parametrize("path", [DOCS / "house-rules.md", DOCS / "guide.md"])
def test_the_recipes_load_and_play_as_shown(new, tmp_path, path):
    recipes = re.findall(
        r"```toml\n(.*?)```\n(?:\n```\n(> .*?)```)?", path.read_text("utf-8"), re.S
    )
    assert recipes
    for rule, example in recipes:
        (tmp_path / "ours.toml").write_text(rule, encoding="utf-8")
        assert_plays_as_shown(new("ours.toml"), example or "> pc Joe")


def test_every_key_and_name_of_a_rule_file_is_in_the_manual():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", page("house-rules")))))
    wanted = {*reading.KEYS, *parser.RESERVED} - {"d"}
    assert {word for word in wanted - words if not word.endswith("_mod")} == set()


def typed_in(words):
    """The first column of each table that says what to type."""
    return [row[1] or "enter" for row in re.finditer(r"^\| (?:`([^`]*)`|Enter) \|", words, re.M)]


def test_the_guides_first_fight_plays_as_it_says(new):
    t = new()
    for line in typed_in(page("guide").partition("## Run an evening")[0]):
        assert t.interpreter.run(line).ok, line
    assert [each["hp"] for each in t.state["combatants"]] == [58, 14]


def test_the_guides_evening_plays_as_it_says(tables, system):
    tables.append(t := Table(opening.open_path(opening.DEMO_ADVENTURE, system, seed=1), True))
    for line in typed_in(page("guide").partition("## Run an evening")[2]):
        assert (reply := t.interpreter.run(line)).ok, reply.message
    assert reply.data["xp"]["total"] > 300


@pytest.mark.parametrize(
    "path", [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")], ids=lambda path: path.name
)
def test_each_link_leads_somewhere(path):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert heading in [
                re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in titles
            ]
