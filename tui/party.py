"""What becomes of the party when a fight is opened, and what the DM is told of its record."""

from collections import defaultdict

from rules.actions.party import BringParty
from rules.model.creature import Combatant
from rules.model.events import Event
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.party import Traveller
from rules.parsing import names
from rules.queries import party
from rules.refusal import Refusal
from rules.store import replayed
from rules.systems import system_of
from saves.format.journal import stamps_brought_in
from saves.live import party_record
from saves.live.open_fight import OpenFight
from saves.live.party_record import Latest, View


def _view(opened: OpenFight) -> View:
    return View(party_record.read(), opened.path, opened.store.fight)


def to_bring(opened: OpenFight, is_script: bool) -> BringParty | Event | None:
    """The step that brings in whoever has something new; or else an offer of another party."""
    fight = opened.store.fight
    if fight.round or fight.ended or party_record.is_demo(fight):
        return None
    view = _view(opened)
    guests = _only_looked_in(opened)
    everyone = party.party_of(fight).items()
    named = [name for name, who in everyone if who.side == "pc" and who.handle not in guests]
    if own := view.party_of(named):
        had = {member.stamp for member in fight.party.values()} | _sent_away(opened)
        coming = [e for e in own if e.entry is not view.own and e.traveller.stamp not in had]
        if not coming or (is_script and not (fight.room or _is_asked_for(fight, coming))):
            return None
        keys = {each.traveller.key for each in own}
        leaving = tuple(handle for handle in guests if fight.party[handle].key not in keys)
        return BringParty(tuple(each.traveller for each in coming), leaving)
    other = view.last_party()
    if is_script or not other or fight.party:
        return None
    first, entry = other[0]
    why = "these are other PCs" if entry.edition == view.edition else f"it is {entry.edition}"
    who = names.together(each.traveller.who.name for each in other)
    apart = f"The party of {first.fight_name} ({who}) stays apart, as {why}"
    return Event(f"{apart}. bring last would join them")


def _only_looked_in(opened: OpenFight) -> list[str]:
    """If nothing has happened here but that the party came, those whom the file does not name."""
    fight = opened.store.fight
    is_played = any(member.is_played for member in fight.party.values())
    steps = opened.store.history.done
    if is_played or not steps or not all(stamps_brought_in([step]) - {""} for step in steps):
        return []
    filed = {h for spec in fight.prepared.specs for h in spec.handles} if fight.prepared else ()
    return [handle for handle in fight.party if handle in fight.combatants and handle not in filed]


def _sent_away(opened: OpenFight) -> set[str]:
    """Those who came once, and were sent away by undo, do not come again."""
    ever, standing = opened.saver.journal.records, opened.store.history.done
    return stamps_brought_in(ever) - stamps_brought_in(standing)


def _is_asked_for(fight: Fight, coming: list[Latest]) -> bool:
    """Whether a script may take this party in: its file names one of them, and is another file.

    So a script that is run twice plays the same fight twice.
    """
    here = party.party_of(fight)
    named = [entry for traveller, entry in coming if traveller.who.name.casefold() in here]
    return bool(named) and all(entry.source != fight.source for entry in named)


def for_restart(opened: OpenFight) -> tuple[Traveller, ...]:
    """Those who came from another fight, as they are there."""
    view = _view(opened)
    elsewhere = party_record.latest_in(view.others, view.edition)
    keys = (member.key for member in view.fight.party.values())
    return tuple(elsewhere[key].traveller for key in keys if key in elsewhere)


def typed_in(old: Fight, new: Fight) -> BringParty | None:
    """Those who have not been played, and so are on no record, if the new fight has no party."""
    if party.going_on(new) or party_record.is_demo(old) or not party.going_on(old):
        return None
    name = old.name or "the last fight"
    return BringParty(tuple(party.traveller(old, who, name, 0) for who in party.going_on(old)))


def as_it_entered(opened: OpenFight) -> tuple[Traveller, ...]:
    """The party as it was on coming into this room, as far back as the history goes."""
    entered = fight = opened.store.fight
    for step in reversed(opened.store.history.done):
        before = replayed(entered, [step], forward=False)
        if before.room != fight.room or (before.ended and not entered.ended):
            break
        entered = before
    return tuple(party.traveller(entered, who, "the way in", 0) for who in party.going_on(entered))


def from_checkpoint(opened: OpenFight, kept: Fight) -> Fight:
    """It is this fight, unless it is from an earlier run and the party has been elsewhere since."""
    view = _view(opened)
    elsewhere = party_record.latest_in(view.others, system_of(kept).edition.name)
    words = (elsewhere.get(party.key_of(kept, who)) for who in party.ever_of(kept))
    since = {entry.begun for _, entry in filter(None, words) if entry.as_of > kept.begun}
    return kept if since - {kept.begun} else replace(kept, begun=view.fight.begun)


def last(opened: OpenFight) -> BringParty | None:
    """The latest party, for a DM who asks for it: those not here, and those out of date here."""
    view = _view(opened)
    everyone = view.last_party()
    if not everyone:
        return None
    known = {who.name.casefold(): who for who in party.ever_of(view.fight)}
    each = (_fetched(view, one, known.get(one.who.name.casefold())) for one, _ in everyone)
    if not (coming := tuple(filter(None, each))):
        raise Refusal("Everyone in that party is here already.")
    return BringParty(coming)


def _fetched(view: View, recorded: Traveller, copy: Combatant | None) -> Traveller | None:
    """`copy` is as this fight has it, or had it. None if that is here, and is up to date."""
    if copy is None or (view.played_since(copy) and not copy.is_foe):
        return recorded
    member = party.member(view.fight, copy.handle)
    if member.gone and member.is_played:
        return party.traveller(view.fight, copy, view.name, recorded.as_of)
    is_only_named = not (view.fight.round or member.stamp or member.is_charmed)
    return recorded if member.gone or is_only_named else None


def remarks_on_step(opened: OpenFight, before: Fight, is_script: bool) -> tuple[Event, ...]:
    """If it has changed a copy that is older than the record, or one that never came from it."""
    fight, changed = opened.store.fight, []
    for handle, member in fight.party.items():
        old, who = before.combatants.get(handle), fight.combatants.get(handle)
        if member.is_played and old and who and party.has_changed(old, who):
            changed.append(who)
    if not changed or party_record.is_demo(fight):
        return ()
    view, by_remark = _view(opened), defaultdict(list)
    for who in changed:
        replaced = view.from_elsewhere(party.key_of(fight, who))
        if later := view.played_since(who):
            stays = f"played since in {later.fight_name}, so the party does not get this change"
            by_remark[f"{stays}. bring last fetches the later figures"].append(who.name)
        elif replaced and not is_script and _is_a_stranger(before, who, replaced.traveller):
            theirs = f"the one from {replaced.traveller.fight_name}, whose wounds undo gets back"
            by_remark[f"the party now has this one, and not {theirs}"].append(who.name)
    return tuple(
        Event(f"{names.together(who)}: {text}", "alert") for text, who in by_remark.items()
    )


def _is_a_stranger(fight: Fight, who: Combatant, recorded: Traveller) -> bool:
    """Whether this copy has not been played yet, and did not come from that one."""
    member = party.member(fight, who.handle)
    return not member.is_played and member.stamp != recorded.stamp
