"""No line hangs the reducer."""

import ast
from pathlib import Path

import rules


def test_the_preview_of_a_reload_that_finishes_a_tiebreak_ends(open_file, tmp_path):
    path = tmp_path / "tie.toml"
    path.write_text('system = "d20"\ncombatant = [{name="A", side="pc"}, {name="B", side="pc"}]')
    t = open_file(path)
    t.do("10 10; start; tiebreak")
    path.write_text(path.read_text().replace('"pc"', '"ally"'))
    preview = t.interpreter.preview("reload")
    assert preview.ok
    assert "Order" not in preview.message, "that would be to guess the dice"
    assert "Order:" in t.do("reload")


def test_the_reducer_has_no_loop_without_a_bound():
    for folder in ("actions", "engine", "timekeepers"):
        for path in (Path(rules.__file__).parent / folder).glob("*.py"):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            assert not any(isinstance(node, ast.While) for node in ast.walk(tree)), path


def test_a_loop_that_cannot_finish_is_a_refusal(new, monkeypatch):
    t = new("d20", "pc Joe; start")
    monkeypatch.setattr("rules.actions.rolls.Roll.apply", lambda *_: None)
    assert "could not finish rolling" in t.refusal("next!")
