"""Taking in a save that was edited by hand."""

from typing import Any

from msgspec import Struct, structs
from msgspec.structs import replace

from rules.actions.setup import SetSystem, follow_options
from rules.draft import Draft
from rules.engine import groups, lanes, roster, specs
from rules.model.creature import Combatant, Effect
from rules.model.encounter import CombatantSpec
from rules.model.fight import Fight
from rules.model.timeline import SEGMENTS_A_ROUND
from rules.parsing import fields
from rules.refusal import Refusal

_FIELDS = {field.name: field.encode_name for field in structs.fields(Combatant)}
_SETTINGS = ("name", "ended", "seed", "source")


class TakeEdit(Struct, frozen=True):
    """Do to the fight what the editor did to `base`, the save that it had loaded.

    So an edit saved from a stale window loses none of the turns played since.
    """

    base: Fight
    edited: Fight
    newcomers: tuple[CombatantSpec, ...] = ()
    known_newcomers: tuple[CombatantSpec, ...] = ()  # from an earlier edit of the same save

    def apply(self, draft: Draft) -> None:
        base, edited = self.base.combatants, self.edited.combatants
        draft.say("The save was edited by hand", "alert")
        self._settings(draft)
        groups.dismiss(draft, [handle for handle in base if handle not in edited])
        for handle, who in edited.items():
            if handle in base and handle in draft.fight.combatants:
                _change(draft, base[handle], who)
        specs.follow(draft, specs.located(draft, self.known_newcomers), self.newcomers)
        if list(filter(base.__contains__, edited)) != list(filter(edited.__contains__, base)):
            place = {handle: i for i, handle in enumerate(edited)}
            draft.sort_roster(lambda who: place.get(who.handle, len(place)))
            draft.say("The roster is in a new order")
        for key in list(draft.fight.lanes):
            lanes.follow_fitness(draft, key)
        for who in list(draft.fight.combatants.values()):
            if (effects := tuple(_workable(draft, e) for e in who.effects)) != who.effects:
                draft.change(who.handle, effects=effects)

    def _settings(self, draft: Draft) -> None:
        base, edited = self.base, self.edited
        for name in _SETTINGS:
            if getattr(base, name) != getattr(edited, name):
                draft.set(**{name: getattr(edited, name)})
                draft.say(f"The fight's {name} = {getattr(edited, name)}")
        if base.system != edited.system:
            SetSystem(edited.system).apply(draft)
        follow_options(draft, base.options, edited.options)


def _change(draft: Draft, was: Combatant, edited: Combatant) -> None:
    old = draft.who(was.handle)
    differing = (name for name in _FIELDS if getattr(was, name) != getattr(edited, name))
    changes: dict[str, Any] = {name: getattr(edited, name) for name in differing}
    if "group" in changes:
        raise Refusal(f"{old.name}'s group was edited. Put it back, and type group or ungroup.")
    if changes:
        told = (
            f"{_FIELDS[name]} changed" if isinstance(value, tuple) else f"{_FIELDS[name]} = {value}"
            for name, value in changes.items()
        )
        draft.say(f"{old.name}: {', '.join(told)}")
    if "effects" in changes:
        touched = {effect.name for effect in set(was.effects) ^ set(edited.effects)}
        changes["effects"] = (
            *(effect for effect in old.effects if effect.name not in touched),
            *(effect for effect in edited.effects if effect.name in touched),
        )
    if "hp" in changes:
        changes = {"slain": False} | changes
    elif changes.get("max_hp") and old.hp:
        changes["hp"] = min(old.hp, changes["max_hp"])
    if (new := fields.consistent(replace(old, **changes))) != old:
        roster.update(draft, new)


def _workable(draft: Draft, effect: Effect) -> Effect:
    """Untied from anyone who is not in the fight, and with a time to recur if it needs one."""
    here = draft.fight.combatants
    if (effect.damage or effect.heal) and not effect.recurs:
        effect = replace(effect, recurs=draft.system.clock.later(draft.fight.now, SEGMENTS_A_ROUND))
    return replace(
        effect, until=effect.until * (effect.until in here), by=effect.by * (effect.by in here)
    )
