"""Who is in the fight."""

from collections.abc import Mapping

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import groups, roster
from rules.engine.specs import dismiss
from rules.model import CombatantSpec
from rules.parsing import fields
from rules.parsing.names import together
from rules.refusal import Refusal


def named(d: Draft, handles: Handles) -> str:
    return together([d.who(handle).name for handle in handles])


class Add(Struct, frozen=True):
    entries: tuple[CombatantSpec, ...]
    remarks: tuple[str, ...] = ()  # on how the entries were read

    def apply(self, d: Draft) -> None:
        d.blind = d.preview
        for entry in self.entries:
            roster.enlist(d, entry)
        for remark in self.remarks:
            d.say(remark, "alert")


class Set(Struct, frozen=True):
    who: Handles
    fields: Mapping[str, str]
    told: str = ""  # said in place of the list of fields

    def apply(self, d: Draft) -> None:
        changes = ", ".join(f"{key} = {value}" for key, value in self.fields.items())
        d.say(f"{named(d, self.who)}: {self.told or changes}")
        roster.set_fields(d, self.who, self.fields)


class Note(Struct, frozen=True):
    who: Handles
    text: str

    def apply(self, d: Draft) -> None:
        for handle in self.who:
            old = d.who(handle).note
            note = f"{old}; {self.text}" if old and self.text else self.text
            d.change(handle, **fields.read({"note": note}))
        d.say(f"{named(d, self.who)}: {f'noted: {self.text}' if self.text else 'note cleared'}")


class Remove(Struct, frozen=True):
    who: Handles

    def apply(self, d: Draft) -> None:
        dismiss(d, self.who)


class Arrive(Struct, frozen=True):
    who: Handles

    def apply(self, d: Draft) -> None:
        waiting = tuple(h for h in self.who or d.fight.combatants if d.who(h).arrives)
        if not waiting:
            raise Refusal("Nobody like that is waiting. add 4 orc arrives=later prepares some.")
        d.say(f"Arriving: {named(d, waiting)}", "alert")
        for handle in waiting:
            d.change(handle, arrives=0)


class Group(Struct, frozen=True):
    who: Handles

    def apply(self, d: Draft) -> None:
        if len(self.who) < 2:
            raise Refusal("A group needs two or more, as in group o1-4.")
        if len({d.who(handle).side == "foe" for handle in self.who}) > 1:
            raise Refusal("A group cannot hold both foes and the party. Name one side.")
        wanted = set(self.who)
        ordered = tuple(filter(wanted.__contains__, d.fight.combatants))
        d.say(f"{named(d, ordered)}: one group, with one die")
        groups.merge(d, ordered)


class Ungroup(Struct, frozen=True):
    who: Handles

    def apply(self, d: Draft) -> None:
        grouped = tuple(handle for handle in self.who if d.who(handle).group)
        if not grouped:
            raise Refusal(f"{named(d, self.who)}: not in a group. group WHO makes one.")
        d.say(f"{named(d, grouped)}: out of the group")
        groups.split(d, grouped)
