"""Bringing a fight up to date with a save that was edited or replaced."""

from pathlib import Path

from rules.actions import Action
from rules.actions.edits import TakeEdit
from rules.actions.setup import ReplaceFight
from rules.model.creature import Combatant
from rules.model.encounter import CombatantSpec
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.reducer import reduce
from rules.refusal import Refusal
from rules.systems import system_of
from saves import files
from saves.format import decoding
from saves.format.decoding import Saved
from saves.library import library


def fight_in(saved: Saved) -> Fight:
    """The fight in a save that has no history to compare it with."""
    if not saved.edited:
        return saved.fight
    base = _before_the_edit(saved.fight)
    edit = TakeEdit(base, saved.fight, _newcomers(saved))
    return reduce(base, edit, overruled=True).fight


def read_fight(path: Path) -> Fight:
    return fight_in(decoding.decode(files.read_text(path)))


def _before_the_edit(fight: Fight) -> Fight:
    """As far as can be told: the lanes say who was in the fight, and under which names."""
    combatants = {}
    for lane in fight.lanes.values():
        for handle in lane.members:
            who = fight.combatants.get(handle) or Combatant(handle, handle)
            if lane.members == (lane.key,):
                combatants[handle] = replace(who, group="", name=lane.name)
            else:
                combatants[handle] = replace(who, group=lane.key)
    place = {handle: number for number, handle in enumerate(fight.combatants)}
    in_edited_order = sorted(combatants, key=lambda handle: place.get(handle, 0))
    return replace(fight, combatants={handle: combatants[handle] for handle in in_edited_order})


def _newcomers(saved: Saved) -> tuple[CombatantSpec, ...]:
    return tuple(library.completed(spec, system_of(saved.fight)) for spec in saved.newcomers)


def as_action(saved: Saved, base: Saved | None, fight: Fight) -> Action | None:
    """The one step that takes in what the file now says; None if it says nothing new.

    `base` is what the editor had before this edit, if that is known.
    """
    if base is None or not saved.edited:
        found = fight_in(saved)
        how = "edited by hand" if saved.edited else "replaced by another copy; undo goes back"
        return None if found == fight else ReplaceFight(found, f"The save was {how}")
    old, new = base.fight, saved.fight
    _refuse_edits_to_play(old, new)
    is_same = new == old and list(new.combatants) == list(old.combatants)
    if is_same and saved.newcomers == base.newcomers:
        return None
    return TakeEdit(old, new, _newcomers(saved), _newcomers(base))


def _refuse_edits_to_play(old: Fight, new: Fight) -> None:
    unchanged = {
        "round": new.round == old.round,
        "timeline.tick": new.tick == old.tick,
        "timeline.turn": new.turn == old.turn,
        "timeline.rolls": new.rolls == old.rolls,
        "timeline.handles": new.handles == old.handles,
        "timeline.lanes": new.lanes == old.lanes,
        "timeline.slots": new.slots == old.slots,
    }
    for part, is_unchanged in unchanged.items():
        if not is_unchanged:
            raise Refusal(f"{part} was edited, and only play can change it.", "Put it back.")
