"""Noting which of the party a step has changed. Undo and restart take the notes back."""

from rules.draft import Draft
from rules.model.frozen import replace
from rules.queries import party


def follow(draft: Draft) -> None:
    """After a step."""
    members = dict(draft.fight.party)
    for handle, old in draft.party_before.items():
        was, now = party.member(draft.fight, handle), draft.fight.combatants.get(handle)
        if old.is_foe and not was.is_charmed:  # an ally that had turned on them
            if now and not now.is_foe:
                members[handle] = replace(was, gone=None)
            continue
        member = replace(was, is_played=was.is_played or party.has_changed(old, now or old))
        if now and now.is_foe and (old.side == "pc" or was.is_charmed):
            member = replace(member, is_charmed=True)
        elif now and not now.is_foe:
            member = replace(member, is_charmed=False)
        else:
            member = replace(member, gone=old, is_played=member.is_played or bool(was.stamp))
        if member != was:
            members[handle] = member
    if members != draft.fight.party:
        draft.fight = replace(draft.fight, party=members)


def fight_ends(draft: Draft) -> None:
    """Whoever was brought has now been through this fight, hurt or not."""
    members = {
        handle: replace(member, is_played=member.is_played or bool(member.stamp))
        for handle, member in draft.fight.party.items()
    }
    draft.fight = replace(draft.fight, party=members)
