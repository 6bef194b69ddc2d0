"""Uses: what runs out, and what brings it back."""

import pytest


def test_an_action_with_a_comma_in_its_name_runs_out(t, open_file):
    t.do('pc Joe hp=99 sdiw=9; add Drake; arm drake "breath, fire" save=breath 1d6 uses=1')
    t.do('attack drake joe with "breath, fire"; r')
    t.close()
    t = open_file(t.path)
    assert "no breath, fire left" in t.refusal('attack drake joe with "breath, fire"')


@pytest.mark.parametrize(
    ("listed", "name", "after_rest"),
    [
        *((f"{name} 3", name, 3) for name in ("frost bolt", "acid arrow", "magic stone", "web")),
        *((f"{name} 3", name, 2) for name in ("arrows", "fire arrows", "silver bolt", "javelins")),
        ("arrow of slaying 3", "arrow of slaying", 2),
        ("potion of speed 3", "potion of speed", 2),
        ("ice darts 3/day", "ice darts", 3),
        ("caltrops 3 carried", "caltrops", 2),
        ("3 caltrops carried", "caltrops", 2),
    ],
)
def test_a_rest_refills_what_is_not_carried_and_names_the_rest(new, listed, name, after_rest):
    t = new(script=f'pc Mia uses="{listed}"; spend mia "{name}"')
    said = t.do("rest")
    assert t.who("mia")["uses"] == {name: after_rest}
    assert (f"{name} 2 of 3, which no rest refills" in said) == (after_rest == 2)


def test_an_action_says_when_it_refills(t):
    t.do("add Imp sdiw=9 uses=parry 1/round; arm imp spike damage=1 uses=2 refills=never")
    t.do("spend imp spike; spend imp parry; start")
    t.until_turn("Imp")
    t.do("rest imp")
    assert t.who("imp")["uses"] == {"spike": 1, "parry": 1}


@pytest.mark.parametrize("spent", ['"arrows 4"', '["arrows 4"]', "{ Arrows = 4 }"])
def test_what_is_spent_can_be_edited_in_the_save(new, open_file, spent):
    t = new(script="pc Joe uses=arrows 9")
    t.close()
    t.path.write_text(t.path.read_text().replace("side =", f"spent = {spent}\nside ="))
    assert open_file(t.path).who("joe")["uses"] == {"arrows": 5}
