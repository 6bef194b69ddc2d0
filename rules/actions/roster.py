"""Who is in the fight."""

from collections.abc import Mapping

from msgspec import Struct

from rules.actions import Handles
from rules.draft import Draft
from rules.engine import groups, joining, roster, use_spending, wounds
from rules.model.encounter import CombatantSpec
from rules.model.frozen import replace
from rules.parsing import field_changes, fields, named_actions, names, wielding
from rules.queries import health, xp
from rules.queries.party import foes_of
from rules.queries.phrases import names_of
from rules.refusal import Refusal
from rules.systems import house_figures


class Add(Struct, frozen=True):
    specs: tuple[CombatantSpec, ...]
    remarks: tuple[str, ...] = ()  # on how they were read
    likeness: str = ""  # a monster whose figures are offered to them
    is_typed: bool = True  # and not from a file or a stored party

    def apply(self, draft: Draft) -> None:
        draft.blind = draft.preview
        joined = [
            who.handle for spec in self.specs for who in joining.enlist(draft, spec, self.is_typed)
        ]
        if self.likeness:
            draft.fight = replace(draft.fight, likeness=self.likeness, likeness_for=tuple(joined))
        for remark in self.remarks:
            draft.say(remark, "alert")


class AddSome(Struct, frozen=True):
    """Roll how many there are."""

    spec: CombatantSpec
    how_many: str  # dice

    def apply(self, draft: Draft) -> None:
        many = wounds.roll_amount(
            draft, self.how_many, f"{names.proper(self.spec.name)}, as many as"
        )
        if many:
            Add((replace(self.spec, count=many),)).apply(draft)
        else:
            draft.say("None of them comes")


class SetFields(Struct, frozen=True):
    who: Handles
    fields: Mapping[str, str]
    announcement: str = ""  # said in place of the list of fields

    def apply(self, draft: Draft) -> None:
        is_a_change = field_changes.are_among(self.fields)
        if not is_a_change and self.fields.keys().isdisjoint(draft.system.rule.fields):
            self._set(draft, self.who, self.fields)
            return
        for who in map(draft.who, self.who):  # each has its own figures to go on from
            self._set(draft, (who.handle,), field_changes.worked_out(who, self.fields))

    def _set(self, draft: Draft, handles: Handles, typed: Mapping[str, str]) -> None:
        changes = ", ".join(f"{key} = {value}" for key, value in typed.items())
        draft.say_of(handles, self.announcement or changes)
        already = draft.who(handles[0]).stats.house if handles else None
        typed = house_figures.gathered(draft.system.rule, typed, str(already or ""))
        found = fields.read(typed)
        if "xp" in found:
            found.setdefault("xp_per_hp", 0)  # a plain figure is the whole of it
        roster.set_fields(draft, handles, found, typed, in_play=bool(draft.fight.round))
        if listed_anew := found.get("uses"):
            for who in map(draft.who, handles):
                use_spending.refill(draft, who, listed_anew.each)  # it has just that many now


class TakeFigures(Struct, frozen=True):
    """Those of a monster, for combatants who are in the fight already. What was typed stays."""

    who: Handles
    spec: CombatantSpec

    def apply(self, draft: Draft) -> None:
        draft.say_of(self.who, f"the figures of {self.spec.defaults['source']}")
        for who in map(draft.who, self.who):
            kept = {*who.stats.typed, *(["hp"] if "max_hp" in who.stats.typed else [])}
            found = fields.read({k: v for k, v in self.spec.defaults.items() if k not in kept})
            found["action"] = self.spec.default_actions
            roster.set_fields(draft, [who.handle], found, (), in_play=bool(draft.fight.round))


class Note(Struct, frozen=True):
    who: Handles
    text: str  # nothing clears the note

    def apply(self, draft: Draft) -> None:
        for who in map(draft.who, self.who):
            note = f"{who.note}; {self.text}" if who.note and self.text else self.text
            draft.put(fields.applied(who, fields.read({"note": note})))
        draft.say_of(self.who, f"noted: {self.text}" if self.text else "note cleared")


class Remove(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        beaten = (who for who in foes_of(draft.fight) if health.is_beaten(who))
        earned = [(who.name, xp.xp_of(who)) for who in beaten if who.handle in self.who]
        groups.dismiss(draft, self.who)
        draft.fight = replace(draft.fight, removed=(*draft.fight.removed, *earned))


class Arrive(Struct, frozen=True):
    who: Handles  # nobody means all who are waiting

    def apply(self, draft: Draft) -> None:
        waiting = [h for h in self.who or draft.fight.combatants if draft.who(h).is_waiting]
        if not waiting:
            raise Refusal("Nobody like that is waiting.", "add 4 orc arrives=later prepares some.")
        draft.say(f"Arriving: {names_of(draft.fight, waiting)}", "alert")
        for handle in waiting:
            draft.put(draft.who(handle).arrived())


class Group(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        if len(self.who) < 2:
            raise Refusal("A group needs two or more, as in group o1-4.")
        wanted = set(self.who)
        in_roster_order = [handle for handle in draft.fight.combatants if handle in wanted]
        draft.say_of(in_roster_order, "one group, with one die")
        groups.form(draft, in_roster_order)


class Ungroup(Struct, frozen=True):
    who: Handles

    def apply(self, draft: Draft) -> None:
        forming = {handle for group in draft.fight.forming for handle in group}
        grouped = [handle for handle in self.who if draft.who(handle).group or handle in forming]
        if not grouped:
            who = names_of(draft.fight, self.who)
            raise Refusal(f"{who}: not in a group.", "group WHO makes one.")
        draft.say_of(grouped, "out of the group")
        groups.split(draft, grouped)


class Arm(Struct, frozen=True):
    who: Handles
    name: str
    figures: Mapping[str, str]

    def apply(self, draft: Draft) -> None:
        given = " ".join(f"{key}={value}" for key, value in self.figures.items())
        draft.say_of(self.who, f"armed with {self.name} {given}".rstrip())
        for who in map(draft.who, self.who):
            action = named_actions.named(self.name, who.stats)
            action = named_actions.with_figures(action, self.figures)
            roster.update(draft, wielding.with_action(who, action, even_if_bare=True))
