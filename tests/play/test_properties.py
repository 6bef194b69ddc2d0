"""What holds in any fight, tried on random ones."""

import os
import random
from collections import Counter

import pytest

from rules.model.frozen import replace
from rules.model.timeline import is_in_surprise
from rules.queries import health, surprise, uses
from rules.queries.lanes import members_of
from rules.queries.order import every_slot, upcoming
from rules.queries.owed import dice_owed
from rules.systems import system_of
from saves.format import decoding
from saves.format.encoding import Encoder
from tests import random_play
from tests.table import EVERY_SYSTEM
from tui.dashboard.controller import Controller
from tui.dashboard.screen import DashboardScreen
from tui.panes.cells import length

SEEDS = range(int(os.environ.get("SEGUE_FIGHTS", "6")))

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)


def exactly(fight):
    """Equality of mappings ignores their order, and the roster's order matters."""
    return fight, list(fight.combatants), list(fight.lanes), list(fight.slots)


def check_order_of_play(before, fight):
    system = system_of(fight)
    assert fight.now >= before.now, "time never runs backwards"
    assert list(fight.lanes) == list(dict.fromkeys(w.lane for w in fight.combatants.values()))
    assert [s.id for s in fight.slots.values() if s.status == "now"] in ([], [fight.turn])
    played = [slot.played for slot in every_slot(fight) if slot.status in ("done", "now")]
    assert played == sorted(played)
    for slot in fight.slots.values():
        if slot.status == "due":
            assert slot.moment >= fight.now, "nobody is skipped"
            if not (fight.lanes[slot.lane].active or slot.is_death_save):
                assert slot.moment == fight.now, "the fallen act only on the count where they fell"
        if isinstance(at := system.clock.at(slot.tick), int) and any(t.value for t in slot.terms):
            assert sum(term.value for term in slot.terms) == at, "the arithmetic adds up"
        if slot.status == "due" and slot.is_death_save:
            members = members_of(fight, fight.lanes[slot.lane])
            assert any(health.state(fight, who) == "dying" for who in members)
    for lane in fight.lanes.values():
        assert len({who.is_foe for who in members_of(fight, lane)}) == 1, "a group has one side"
        assert lane.active == any(map(health.fit, members_of(fight, lane)))
        pending = any(s.lane == lane.key and s.pending for s in fight.slots.values())
        if lane.active and fight.round:
            assert not fight.owed_by(lane.key) or dice_owed(fight), (
                "nobody waits for a die that is not asked"
            )
            if system.clock.axis == "even":
                assert pending or fight.owed_by(lane.key), (
                    "everyone has a slot to come, or a die to roll"
                )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_play_holds(t, seed):
    for _, before, reply in random_play.play(t, seed, 250):
        assert reply.ok or t.fight is before, "a refusal changes nothing"
        assert "fault of its own" not in reply.message
        check_order_of_play(before, t.fight)
    assert t.fight.round > 1


@pytest.mark.parametrize("seed", SEEDS)
def test_next_plays_the_slots_that_were_shown(t, seed):
    for line, before, reply in random_play.play(t, seed, 150):
        quiet = not any(
            who.condition.effects or who.is_waiting for who in before.combatants.values()
        )
        coming = [slot for slot in upcoming(before) if slot.round == before.round]
        if surprise.is_under_way(before):  # round 1's dice come before its slots
            coming = [slot for slot in coming if is_in_surprise(slot.tick)]
        if line == "next" and reply.ok and quiet and coming and not before.throws:
            assert t.fight.turn == coming[0].id


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_then_redo_is_the_identity(t, seed):
    store, fights = t.session.store, []
    for _, before, reply in random_play.play(t, seed, 120):
        if reply.ok:
            fights.append(before)
    last = t.fight
    for fight in reversed(fights):
        store.retrace("undo")
        assert exactly(t.fight) == exactly(fight)
    for _ in fights:
        store.retrace("redo")
    assert exactly(t.fight) == exactly(last)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_save_loads_back_equal(t, seed):
    encoder = Encoder()
    for step, _ in enumerate(random_play.play(t, seed, 120)):
        if step % 12 == 0:
            text = encoder.encode(t.fight)[0].decode()
            saved = decoding.decode(text)
            assert (exactly(saved.fight), saved.edited) == (exactly(t.fight), False)
            touched = decoding.decode(text + "# a comment\n")
            assert (exactly(touched.fight), touched.edited) == (exactly(t.fight), True)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_preview_is_what_happens_and_gives_no_die_away(t, seed):
    previews, run = [], t.interpreter.run

    def previewed(line):
        fight = t.fight
        previews.append(t.interpreter.preview(line))
        t.session.store.fight = replace(fight, seed=seed + 99)
        assert t.interpreter.preview(line) == previews[-1], "other dice to come, the same preview"
        t.session.store.fight = fight
        return run(line)

    t.interpreter.run = previewed
    for _, before, reply in random_play.play(t, seed, 150):
        if t.fight.rolls == before.rolls and previews[-1].ok:
            said = [event for event in previews[-1].events if event.kind != "roll"]
            assert said == [event for event in reply.events if event.kind != "roll"][: len(said)]


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_every_pane_fills_its_box_exactly(t, seed):
    controller = Controller(t.session)
    board = DashboardScreen(controller)
    sizes = [(60, 16), (80, 24), (120, 40), (200, 60), (111, 31), (30, 5)]
    for step, (line, _, controller.reply) in enumerate(random_play.play(t, seed, 120)):
        width, height = sizes[step % len(sizes)]
        controller.entry.clear()
        controller.entry.insert(line[: step % 20])
        controller.scrolling.timeline = step % 7 - 4
        panes = board.draw(width, height).values()
        assert sum(box.width * box.height for box, _ in panes) == width * height
        for box, lines in panes:
            assert [length(line) for line in lines] == [box.width] * box.height


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_the_order_of_play_holds_through_reloads(open_file, tmp_path, system, seed):
    rng, path = random.Random(seed), tmp_path / "edited.toml"
    path.write_text(random_play.encounter(rng, system))
    t = open_file(path)
    for step, (_, before, _) in enumerate(random_play.play(t, seed, 160)):
        check_order_of_play(before, t.fight)
        if step % 8 == 0:
            path.write_text(random_play.encounter(rng, system))
            before, previewed = t.fight, t.preview("reload")
            assert "fault of its own" not in previewed + t.interpreter.run("reload").message
            check_order_of_play(before, t.fight)


@pytest.mark.parametrize("seed", SEEDS)
def test_damage_dealt_is_damage_shown_and_undo_restores_it(t, seed):
    rng = random.Random(seed)
    t.do("3 zog hp=900 ac=10 hit=5 uses=arrows 5; arm zogs spit damage=1d6 acid + 1d4 cold uses=4")
    for handle in ("z1", "z2", "z3"):
        kinds = rng.sample(["acid", "cold", "piercing"], 2)
        t.do(f"set {handle} {rng.choice(['resist', 'immune'])}={kinds[0]} vulnerable={kinds[1]}")
    before, shown = t.fight, Counter()
    for _ in range(8):
        who, target = rng.sample(["z1", "z2", "z3"], 2)
        for blow in t.rolled(f"attack {who} {target} with {rng.choice(['spit', 'bow'])} +9!"):
            shown[blow["target"]] += blow["damage"]
    t.do("accept")
    assert shown == Counter({who["name"]: 900 - who["hp"] for who in t.state["combatants"]})
    t.do(";".join(["undo"] * 9))
    assert t.fight == before


@pytest.mark.parametrize("seed", SEEDS)
def test_no_use_goes_below_none_or_above_all(t, seed):
    for _ in random_play.play(t, seed, 200):
        for who in t.fight.combatants.values():
            assert all(0 < many <= uses.of(who)[name].most for name, many in who.condition.spent)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_line_that_is_cut_short_is_no_fault(t, seed):
    for line, _, _ in random_play.play(t, seed, 15):
        for words in (line.split(), ["drake", "uses", "the", "wand", "on", "the", "drake"]):
            for kept in range(1, len(words)):
                short = " ".join(words[:kept])
                assert "fault" not in t.interpreter.run(short).message, short
