"""Squaring a save with its history, when the two have come apart."""

from pathlib import Path

from msgspec.structs import replace

from rules.actions import Action
from rules.actions.edits import TakeEdit
from rules.actions.setup import ReplaceFight
from rules.model.creature import Combatant
from rules.model.fight import Fight
from rules.reducer import reduce
from rules.refusal import Refusal
from saves import files
from saves.format import decoding
from saves.format.decoding import Saved

_TIMELINE = ("round", "tick", "turn", "rolls", "handles", "lanes", "slots")


def alone(saved: Saved) -> Fight:
    """The fight in a save with no history to compare it with: its lanes say who was in it."""
    fight = saved.fight
    if not saved.edited:
        return fight
    before = {}
    for lane in fight.lanes.values():
        group = "" if lane.members == (lane.key,) else lane.key
        for handle in lane.members:
            who = fight.combatants.get(handle) or Combatant(handle, handle)
            before[handle] = replace(who, group=group, name=who.name if group else lane.name)
    place = {handle: i for i, handle in enumerate(fight.combatants)}
    ordered = dict(sorted(before.items(), key=lambda item: place.get(item[0], 0)))
    base = replace(fight, combatants=ordered)
    return reduce(base, TakeEdit(base, fight, saved.newcomers), overruled=True).fight


def read_alone(path: Path) -> Fight:
    return alone(decoding.decode(files.read_text(path)))


def as_action(saved: Saved, base: Saved | None, fight: Fight) -> Action | None:
    """The one step that takes in what the file now says; None if it says nothing new.

    `base` is what the editor had before this edit, if that is known.
    """
    if base is None or not saved.edited:
        found = alone(saved)
        told = "edited by hand" if saved.edited else "replaced by another copy; undo goes back"
        return None if found == fight else ReplaceFight(found, f"The save was {told}")
    old, new = base.fight, saved.fight
    for key in _TIMELINE:
        if getattr(new, key) != getattr(old, key):
            where = key if key == "round" else f"timeline.{key}"
            raise Refusal(f"{where} was edited, and only play can change it. Put it back.")
    same = new == old and list(new.combatants) == list(old.combatants)
    if same and saved.newcomers == base.newcomers:
        return None
    return TakeEdit(old, new, saved.newcomers, base.newcomers)
