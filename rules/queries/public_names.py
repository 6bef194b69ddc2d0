"""What the players call each combatant.

A secret combatant's number would show as a gap. So where a kind has one, that kind is numbered in
the order in which the players have met them.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from rules.model.fight import Fight
from rules.parsing import names


def renamed(fight: Fight) -> dict[str, str]:
    """By handle: the public names that differ from the DM's."""
    secret = {handle for handle, who in fight.combatants.items() if who.is_secret}
    secret.update(fight.unseen)
    if not secret and not fight.met:
        return {}
    kind_of = {handle: kind for handle, (kind, _) in fight.handles.items()}
    public = sorted(fight.handles.keys() - secret, key=lambda handle: fight.handles[handle])
    lateness = {handle: place for place, handle in enumerate(fight.met, 1)}
    as_met = _numbered(sorted(public, key=lambda handle: lateness.get(handle, 0)), kind_of)
    in_order = _numbered(public, kind_of)
    disturbed = {kind_of[h] for h in fight.handles if h in secret or as_met[h] != in_order[h]}
    how_many = Counter(kind_of[handle] for handle in public)
    public_names = {}
    for handle in public:
        who, kind = fight.combatants.get(handle), kind_of[handle]
        if who is None or who.side == "pc" or kind not in disturbed:
            continue
        base = names.split(who.name)[0]
        name = f"{base} {as_met[handle]}" if how_many[kind] > 1 else base
        if base.casefold() == kind and name != who.name:  # one that the DM renamed keeps that
            public_names[handle] = name
    return public_names


def _numbered(handles: Iterable[str], kind_of: Mapping[str, str]) -> dict[str, int]:
    """Each one's place among those of its kind, from 1."""
    seen: Counter[str] = Counter()
    numbers = {}
    for handle in handles:
        seen[kind_of[handle]] += 1
        numbers[handle] = seen[kind_of[handle]]
    return numbers
