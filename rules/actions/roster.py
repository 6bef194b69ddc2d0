"""Who is in the fight."""

from collections.abc import Mapping

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import groups, roster
from rules.model.encounter import CombatantSpec
from rules.parsing import fields
from rules.parsing.names import together
from rules.refusal import Refusal


def named(draft: Draft, handles: Handles) -> str:
    return together([draft.who(handle).name for handle in handles])


class Add(Struct, frozen=True):
    entries: tuple[CombatantSpec, ...]
    remarks: tuple[str, ...] = ()  # on how the entries were read

    def apply(self, draft: Draft) -> None:
        draft.blind = draft.preview
        for entry in self.entries:
            roster.enlist(draft, entry)
        for remark in self.remarks:
            draft.say(remark, "alert")


class Set(Struct, frozen=True):
    who: Handles
    fields: Mapping[str, str]
    told: str = ""  # said in place of the list of fields

    def apply(self, draft: Draft) -> None:
        changes = ", ".join(f"{key} = {value}" for key, value in self.fields.items())
        draft.say(f"{named(draft, self.who)}: {self.told or changes}")
        roster.set_fields(draft, self.who, self.fields)


class Note(Struct, frozen=True):
    who: Handles
    text: str

    def apply(self, draft: Draft) -> None:
        for handle in self.who:
            old = draft.who(handle).note
            note = f"{old}; {self.text}" if old and self.text else self.text
            draft.change(handle, **fields.read({"note": note}))
        draft.say(
            f"{named(draft, self.who)}: {f'noted: {self.text}' if self.text else 'note cleared'}"
        )


class Remove(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        groups.dismiss(draft, self.who)


class Arrive(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        waiting = tuple(h for h in self.who or draft.fight.combatants if draft.who(h).arrives)
        if not waiting:
            raise Refusal("Nobody like that is waiting. add 4 orc arrives=later prepares some.")
        draft.say(f"Arriving: {named(draft, waiting)}", "alert")
        for handle in waiting:
            draft.change(handle, arrives=0)


class Group(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        if len(self.who) < 2:
            raise Refusal("A group needs two or more, as in group o1-4.")
        if len({draft.who(handle).side == "foe" for handle in self.who}) > 1:
            raise Refusal("A group cannot hold both foes and the party. Name one side.")
        wanted = set(self.who)
        ordered = tuple(filter(wanted.__contains__, draft.fight.combatants))
        draft.say(f"{named(draft, ordered)}: one group, with one die")
        groups.merge(draft, list(ordered))


class Ungroup(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        grouped = tuple(handle for handle in self.who if draft.who(handle).group)
        if not grouped:
            raise Refusal(f"{named(draft, self.who)}: not in a group. group WHO makes one.")
        draft.say(f"{named(draft, grouped)}: out of the group")
        groups.split(draft, grouped)
