"""Taking in a save that was edited by hand."""

from typing import Any

from msgspec import Struct, structs
from msgspec.structs import replace

from rules import fields, health, limits
from rules.actions.setup import SetOption, SetSystem
from rules.draft import Draft
from rules.engine import groups, lanes, roster
from rules.model import Combatant, Fight
from rules.refusal import Refusal

_FIELDS = {field.name: field.encode_name for field in structs.fields(Combatant)}
_SETTINGS = ("name", "ended", "seed")


def _differences(old: Combatant, new: Combatant) -> dict[str, Any]:
    changed = (name for name in _FIELDS if getattr(old, name) != getattr(new, name))
    return {name: getattr(new, name) for name in changed if name != "group"}


class TakeEdit(Struct, frozen=True):
    """Do to the fight what the editor did to `base`, the save that it had loaded.

    So an edit saved from a stale window loses none of the turns played since.
    """

    base: Fight
    edited: Fight

    def apply(self, d: Draft) -> None:
        base, edited = self.base, self.edited
        d.say("The save was edited by hand", "alert")
        self._settings(d)
        gone = [
            h for h in base.combatants if h not in edited.combatants and h in d.fight.combatants
        ]
        if gone:
            d.say(f"{', '.join(d.who(handle).name for handle in gone)}: out of the fight")
            groups.remove(d, gone)
        for handle, who in edited.combatants.items():
            if handle not in base.combatants:
                _join(d, who)
            elif handle in d.fight.combatants:
                _change(d, handle, _differences(base.combatants[handle], who))
        kept = [handle for handle in edited.combatants if handle in base.combatants]
        if kept != [handle for handle in base.combatants if handle in edited.combatants]:
            place = {handle: i for i, handle in enumerate(edited.combatants)}
            everyone = d.own("combatants")
            ordered = sorted(everyone.items(), key=lambda item: place.get(item[0], len(place)))
            everyone.clear()
            everyone.update(ordered)
            d.sort_lanes()
            d.say("The roster is in a new order")
        for key in list(d.fight.lanes):
            lanes.refit(d, key)
        _free_effects(d)

    def _settings(self, d: Draft) -> None:
        base, edited = self.base, self.edited
        for name in _SETTINGS:
            if getattr(base, name) != getattr(edited, name):
                d.set(**{name: getattr(edited, name)})
                d.say(f"The fight's {name} = {getattr(edited, name)}")
        if base.system != edited.system:
            SetSystem(edited.system).apply(d)
        for option in {**base.options, **edited.options}:
            if base.options.get(option) != edited.options.get(option):
                off = health.DEATH_RULES[0] if option == "death" else "off"
                SetOption(option, edited.options.get(option, off)).apply(d)


def _join(d: Draft, who: Combatant) -> None:
    if len(d.fight.combatants) >= limits.COMBATANTS:
        raise Refusal(f"A fight holds {limits.COMBATANTS:,} combatants at most.")
    roster.check_name_is_free(d, who.name)
    who = roster.give_handle(d, fields.consistent(who))
    roster.vet(d, who)
    d.say(f"{who.name} ({who.handle}) joins")
    roster.seat(d, [who])


def _change(d: Draft, handle: str, changes: dict[str, Any]) -> None:
    old = d.who(handle)
    if changes:
        told = (
            f"{_FIELDS[name]} changed" if isinstance(value, tuple) else f"{_FIELDS[name]} = {value}"
            for name, value in changes.items()
        )
        d.say(f"{old.name}: {', '.join(told)}")
    if "hp" in changes:
        changes = {"slain": False} | changes
    elif changes.get("max_hp") and old.hp:
        changes["hp"] = min(old.hp, changes["max_hp"])
    if (new := fields.consistent(replace(old, **changes))) != old:
        roster.update(d, new)


def _free_effects(d: Draft) -> None:
    """Drop an effect's tie to anyone who is not in the fight."""
    here = {"", *d.fight.combatants}
    for who in list(d.fight.combatants.values()):
        if not all(effect.until in here and effect.by in here for effect in who.effects):
            effects = (
                replace(e, until=e.until * (e.until in here), by=e.by * (e.by in here))
                for e in who.effects
            )
            d.change(who.handle, effects=tuple(effects))
