"""Squaring a save with its history, when the two have come apart."""

from msgspec.structs import replace

from rules.actions import Action
from rules.actions.edits import TakeEdit
from rules.actions.setup import Become
from rules.model import Combatant, Fight
from rules.reducer import reduce
from rules.refusal import Refusal
from saves.decoding import Saved
from saves.journal import Journal

_TIMELINE = ("round", "tick", "turn", "lanes", "slots")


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
    return reduce(base, TakeEdit(base, fight), overruled=True).fight


def as_action(saved: Saved, journal: Journal, fight: Fight) -> Action | None:
    """The one step that takes in what the file now says; None if it says nothing new."""
    base = journal.fight_at(saved.stamp) if saved.edited else None
    if base is None:
        found = alone(saved)
        told = "The save was edited by hand" if saved.edited else "The save was replaced on disk"
        return None if found == fight else Become(found, told)
    edited = saved.fight
    for key in _TIMELINE:
        if getattr(edited, key) != getattr(base, key):
            where = key if key == "round" else f"timeline.{key}"
            raise Refusal(f"{where} was edited, and only play can change it. Put it back.")
    same = edited == base and list(edited.combatants) == list(base.combatants)
    return None if same else TakeEdit(base, edited)
