"""Taking in a save that was edited by hand."""

from typing import Any

from msgspec import Struct, structs
from msgspec.structs import replace

from rules.actions.setup import SetSystem, follow_options
from rules.draft import Draft
from rules.engine import lanes, roster, specs
from rules.model import Combatant, CombatantSpec, Effect, Fight
from rules.parsing import fields
from rules.refusal import Refusal
from rules.systems.protocol import SEGMENTS_A_ROUND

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

    def apply(self, d: Draft) -> None:
        base, edited = self.base.combatants, self.edited.combatants
        d.say("The save was edited by hand", "alert")
        self._settings(d)
        specs.dismiss(d, [handle for handle in base if handle not in edited])
        for handle, who in edited.items():
            if handle in base and handle in d.fight.combatants:
                _change(d, base[handle], who)
        specs.follow(d, specs.located(d, self.known_newcomers), self.newcomers)
        if list(filter(base.__contains__, edited)) != list(filter(edited.__contains__, base)):
            place = {handle: i for i, handle in enumerate(edited)}
            roster.reorder(d, lambda who: place.get(who.handle, len(place)))
            d.say("The roster is in a new order")
        for key in list(d.fight.lanes):
            lanes.refit(d, key)
        for who in list(d.fight.combatants.values()):
            if (effects := tuple(_workable(d, e) for e in who.effects)) != who.effects:
                d.change(who.handle, effects=effects)

    def _settings(self, d: Draft) -> None:
        base, edited = self.base, self.edited
        for name in _SETTINGS:
            if getattr(base, name) != getattr(edited, name):
                d.set(**{name: getattr(edited, name)})
                d.say(f"The fight's {name} = {getattr(edited, name)}")
        if base.system != edited.system:
            SetSystem(edited.system).apply(d)
        follow_options(d, base.options, edited.options)


def _change(d: Draft, was: Combatant, edited: Combatant) -> None:
    old = d.who(was.handle)
    differing = (name for name in _FIELDS if getattr(was, name) != getattr(edited, name))
    changes: dict[str, Any] = {name: getattr(edited, name) for name in differing}
    if "group" in changes:
        raise Refusal(f"{old.name}'s group was edited. Put it back, and type group or ungroup.")
    if changes:
        told = (
            f"{_FIELDS[name]} changed" if isinstance(value, tuple) else f"{_FIELDS[name]} = {value}"
            for name, value in changes.items()
        )
        d.say(f"{old.name}: {', '.join(told)}")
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
        roster.update(d, new)


def _workable(d: Draft, effect: Effect) -> Effect:
    """Untied from anyone who is not in the fight, and with a time to recur if it needs one."""
    here = d.fight.combatants
    if (effect.damage or effect.heal) and not effect.recurs:
        effect = replace(effect, recurs=d.system.later(d.fight.now, SEGMENTS_A_ROUND))
    return replace(
        effect, until=effect.until * (effect.until in here), by=effect.by * (effect.by in here)
    )
