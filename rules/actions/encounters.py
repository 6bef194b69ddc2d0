"""From an encounter file to a fight, edits to that file, and beginning again."""

from msgspec import Struct

from rules.actions.party import BringParty
from rules.actions.setup import SetSystem, follow_options, new_fight
from rules.draft import Draft
from rules.engine import encounter_edits, joining, life_energy
from rules.model.encounter import Encounter
from rules.model.evening import RoomLeft
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.party import Member, Traveller
from rules.parsing import fields
from rules.queries.lanes import members_of
from rules.queries.party import member, party_of
from rules.systems import made
from rules.systems.options import fitting
from rules.systems.system import System


def is_edited(fight: Fight, encounter: Encounter) -> bool:
    """Whether the encounter file says anything that it did not when the fight last read it."""
    old = fight.prepared or Encounter()
    is_renamed = (old.name, old.options) != (encounter.name, encounter.options)
    if is_renamed or names_another_system(old, encounter):
        return True
    return encounter_edits.differ(old.specs, encounter.specs)


def names_another_system(old: Encounter, new: Encounter) -> bool:
    """An edit to the rule's own file is no change to the encounter."""
    return (old.system, old.rule and old.rule.path) != (new.system, new.rule and new.rule.path)


class Prepare(Struct, frozen=True):
    """Take in whatever the encounter file says that it did not say when last read."""

    encounter: Encounter

    def apply(self, draft: Draft) -> None:
        draft.blind = draft.preview
        new = self.encounter
        old = draft.fight.prepared or Encounter(system=new.system, rule=new.rule)
        if new.name != old.name:
            draft.fight = replace(draft.fight, name=new.name)
        if names_another_system(old, new):
            SetSystem(made(new.system, new.rule)).apply(draft)
        # A fight opened under another system leaves the file's own switches aside.
        follow_options(
            draft, fitting(old.options, draft.system), fitting(new.options, draft.system)
        )
        # Someone typed in during play, and written into the file afterwards, is one person.
        filed = {handle for spec in old.specs for handle in spec.handles}
        # A room's Wolf is never the party's own.
        everyone = () if draft.fight.room else draft.fight.combatants.values()
        unfiled = {who.name.casefold(): who.handle for who in everyone if who.handle not in filed}
        specs = encounter_edits.follow(draft, old.specs, new.specs, unfiled)
        draft.fight = replace(draft.fight, prepared=replace(new, specs=specs))


class Restart(Struct, frozen=True):
    """Begin afresh: from the encounter file if there is one, else from who is here."""

    system: System
    encounter: Encounter | None
    party: tuple[Traveller, ...] = ()  # as they came from the fight before

    def apply(self, draft: Draft) -> None:
        old = draft.fight
        empty = new_fight(self.system, old.seed, old.name)
        draft.start_from(replace(kept_in_its_save(empty, old), rooms=_with_joiners_back(old)))
        if self.encounter:
            if old.room:  # an adventure has no options of its own
                draft.fight = replace(draft.fight, options=fitting(old.options, self.system))
            elif "totals" in old.options:  # that is how the table talks, whatever the file
                draft.fight = replace(draft.fight, options={"totals": old.options["totals"]})
            Prepare(self.encounter).apply(draft)
            _keep_party(draft, old)
            _keep_hidden(draft, old)
        else:
            draft.fight = replace(
                draft.fight,
                options=fitting(old.options, self.system),
                handles=dict(old.handles),
                unseen=old.unseen,
                forming=old.forming,
                party={h: Member(m.key, m.stamp, m.as_of) for h, m in old.party.items()},
            )
            for lane in old.lanes.values():
                members = [who.as_prepared() for who in members_of(old, lane)]
                charmed = [who for who in members if member(old, who.handle).is_charmed]
                for who in charmed:
                    joining.seat(draft, [replace(who, side="pc")])
                if others := [who for who in members if who not in charmed]:
                    joining.seat(draft, others, as_group=True)
        _undo_drains(draft, old)
        # The same foes, but new initiative.
        draft.fight = replace(draft.fight, rolls=max(old.rolls, draft.fight.rolls))
        draft.events.clear()
        draft.party_before.clear()
        draft.say("The encounter begins afresh", "round")
        if old.room:
            go_on_with(draft, self.party, old)
        elif self.party:
            BringParty(self.party).apply(draft)


def go_on_with(draft: Draft, travellers: tuple[Traveller, ...], old: Fight) -> None:
    """Bring the party from another room. Its record follows the save, as if it were one fight."""
    said = list(draft.events)
    BringParty(travellers).apply(draft)
    draft.events[:] = said
    here, handles = party_of(draft.fight), dict(draft.fight.handles)
    members = {}
    for handle, each in old.party.items():
        was = old.combatants.get(handle)
        if each.gone and handle not in draft.fight.combatants:
            members[handle], handles[handle] = each, old.handles[handle]
        elif was and (now := here.get(was.name.casefold())):
            members[now.handle] = replace(each, is_charmed=False)
    draft.fight = replace(draft.fight, party=members, handles=handles)


def kept_in_its_save(new: Fight, old: Fight) -> Fight:
    """The new fight, with all that belongs to the save and not to one fight in it."""
    return replace(
        new,
        source=old.source,
        checkpoints=old.checkpoints,
        begun=old.begun,
        room=old.room,
        rooms=old.rooms,
        earned=old.earned,
        endings=old.endings,
    )


def _with_joiners_back(old: Fight) -> dict[str, RoomLeft]:
    """This room is as its file has it again, and so is any whose creatures came into it."""
    return {
        key: left for key, left in old.rooms.items() if key != old.room and left.joined != old.name
    }


def _undo_drains(draft: Draft, old: Fight) -> None:
    """They are in the stat blocks of those who were kept, and not read anew from a file."""
    for was in old.combatants.values():
        who = draft.fight.combatants.get(was.handle)
        if who and was.condition.levels_lost and who.stats.drained == was.stats.drained:
            life_energy.restore(draft, who, was.condition.levels_lost)


def _keep_hidden(draft: Draft, old: Fight) -> None:
    """Whoever the DM has hidden stays so, though the file does not say it."""
    filed = old.prepared.specs if old.prepared else ()
    hiding = (spec for spec in filed if fields.read(spec.fields).get("hidden"))
    hidden_by_file = {handle for spec in hiding for handle in spec.handles}
    everyone = old.combatants.values()
    hidden = [who for who in everyone if who.prep.hidden and who.handle not in hidden_by_file]
    # By handle as well, for one that was renamed in play; by name, as the file may have changed.
    known = {who.name for who in hidden} | {(who.handle, old.handles[who.handle]) for who in hidden}
    for who in list(draft.fight.combatants.values()):
        if who.name in known or (who.handle, draft.fight.handles[who.handle]) in known:
            draft.put(replace(who, prep=replace(who.prep, hidden=True)))


def _keep_party(draft: Draft, old: Fight) -> None:
    """Those of the party who are not in the file stay all the same."""
    here = {who.name.casefold() for who in draft.fight.combatants.values()}
    for who in old.combatants.values():
        if not who.is_foe and who.name.casefold() not in here:
            joining.admit(draft, who.as_prepared())
