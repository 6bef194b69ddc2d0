import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saves.live import opening
from tests.table import as_played
from tui.commands import table
from tui.interpreter import completion


@pytest.fixture
def demo(open_file):
    return open_file(opening.demo("segments"))


def test_the_six_jobs_take_49_keys(new):
    t = new("d20", "pc A; pc B; pc C; pc D")
    jobs = ["6 goblin", "17 12 9 15", "", "g3 -7", "g1,2,3/ -24", "g1 stun 3"]
    assert sum(len(job) + 1 for job in jobs) == 49
    t.do(";".join(jobs))
    long = new("d20", "pc A; pc B; pc C; pc D; add 6 goblin")
    long.do("roll a 17; roll b 12; roll c 9; roll d 15; start; damage g3 7")
    long.do("damage g1-3 24 half g3; effect g1 stunned 3r")
    assert as_played(t.fight) == as_played(long.fight)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll joe 11", "A d10 cannot show 11."),
        ("roll joe 0", "A d10 cannot show 0."),
        ("roll joe six", "No die shows"),
        ("1 2 3 4 5 6", "6 dice for 5"),
        ("6 11", "A d10 cannot show 11."),
        ("o1 6", "owes no die"),
        ("6 joe", "Joe is a PC"),
        ("use joe zweihander", "speed=5"),
        ("use joe lnog sword", "Did you mean long sword"),
        ("use mia fireball", "cast mia fireball"),
        ("cast mia wish", "time=3"),
        ("cast mia wish time=soon", "segments (3) or rounds"),
        ("damge o1 3", "Did you mean damage"),
        ("damage o1", "damage WHO AMOUNT"),
        ("damage o1 -3", "negative"),
        ("-7", "Nobody has been hit"),
        ("o1 stnu 3", "Did you mean stunned"),
        ("pc Ann hp 2o", "hp=2o"),
        ("pc Ann dxe=12", "Did you mean dex"),
        ("pc Ann attacks=11", "at most 10"),
        ("pc Joe", "already here"),
        ('pc "Ann', "quote"),
        ("add 2000 rat", "2,000"),
        ("x" * 4001, "4,000"),
        ("next", "type start"),
        ("option speed on", "belongs to d20"),
        ("system sdwi", "Did you mean sdiw"),
        ("undo", "nothing to undo"),
    ],
)
def test_bad_input_names_the_cause_and_changes_nothing(demo, line, words):
    assert words in demo.refusal(line)
    assert words in demo.preview(line)


@pytest.mark.parametrize("example", [e for c in table.COMMANDS.values() for e in c.examples])
def test_every_example_in_the_help_works(demo, example):
    assert demo.do(example)


@pytest.mark.parametrize("topic", ["", *table.HELP.names])
def test_every_topic_has_help(demo, topic):
    assert len(demo.do(f"help {topic}").splitlines()) > 2


def test_the_preview(demo):
    demo.do("set o1 hp=3")
    assert demo.preview("o1 -7") == "Orc 1 takes 7: 3 -> dead"
    assert demo.preview("o1,2 -2d6") == "Orc 1-2 take 2d6 (2 to 12)"
    assert demo.preview("r") == "A d10 is rolled for Joe"
    assert demo.preview("u") == "Undo: Orc 1: hp = 3"


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("dam", "damage"), ("sha", "shaman"), ("heal v", "vala"), ("damage o1,m", "mia"),
        ("use joe long s", "long sword"), ("cast mia magic m", "magic missile"),
        ("use mia move and cast sle", "sleep"), ("o1 stu", "stunned"), ("effect o1 bli", "blinded"),
        ("pc Ann wea", "weapon="), ("6 rat weapon=short s", "short sword"),
        ("set joe size=l", "large"), ("cast mia zap ti", "time="), ("system sd", "sdiw"),
        ("effect o1 held by=b", "bran"), ("damage foes 9 half sh", "shaman"),
        ("? dur", "durations"),
    ],
)  # fmt: skip
def test_completion(demo, text, first):
    assert completion.complete(demo.session, text).words[0] == first


def test_a_note_is_free_text(demo):
    demo.do('note joe said "run and x=1, now!')
    assert 'said "run and x=1, now!' in demo.do("look joe")


_WORDS = [
    *(verb for verb in table.COMMANDS if verb not in ("saveas", "export", "open", "new", "write")),
    *"joe o1 o1-3 o2/ pcs all 0 1 6 -7 +3 2d6 99999999999 ² ٣ and cast half until ends".split(),
    *'hp=3 hp= = time=1r attacks=1/0 name=X group=yes by=joe weapon=+1 " "" ! , / - 鬼'.split(),
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(_WORDS) | st.text(max_size=5), max_size=6).map(" ".join))
def test_any_line_gets_an_answer(demo, line):
    completion.complete(demo.session, line)
    before = demo.fight
    demo.interpreter.preview(line)
    reply = demo.interpreter.run(line)
    assert reply.message
    assert "fault of its own" not in reply.message
    assert reply.ok or demo.fight is before


def test_a_fault_in_a_command_leaves_the_fight_running_and_is_logged(t, home, monkeypatch):
    t.do("add Orc hp=9")
    with monkeypatch.context() as patch:
        patch.setattr("rules.engine.wounds.hurt", lambda *_: 1 / 0)
        assert "errors.log" in t.refusal("orc -1")
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    (home / "errors.log").unlink()
    assert t.do("orc -1") == "Orc takes 1: 9 -> 8"


def test_the_export_is_markdown_in_which_names_stay_text(t, tmp_path):
    t.do('name <b>Ford; add "*Orc* [x](y)|" hp=5; start; next; foes -2; export log.md')
    text = (tmp_path / "log.md").read_text()
    assert text.startswith("# \\<b>Ford\n")
    assert "\n## Round 1\n" in text
    assert "\n- \\*Orc\\* \\[x\\](y)\\| takes 2: 5 -> 3\n" in text
    assert "already exists" in t.refusal("export log.md")
