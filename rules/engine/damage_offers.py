"""Damage that has been rolled and waits for the DM. It is dealt, or dropped in the open."""

from collections.abc import Callable, Collection, Iterable

from rules.draft import Draft
from rules.model.frozen import replace
from rules.model.throws import Hit
from rules.queries.phrases import offers_in_words


def add(draft: Draft, hits: Iterable[Hit]) -> None:
    """A hit of unknown damage is kept only beside known ones, which typing it must not replace."""
    every = (*draft.fight.offers, *hits)
    with_known = {hit.target for hit in every if not hit.is_unknown}
    draft.fight = replace(draft.fight, offers=tuple(h for h in every if h.target in with_known))


def discard(draft: Draft, targets: Collection[str] | None = None) -> None:
    """Drop what is offered against these targets; by default, against any."""
    _drop(draft, lambda hit: targets is None or hit.target in targets, "Not dealt")


def replace_damage(draft: Draft, target: str) -> None:
    """The DM's own figure takes the place of what was rolled. The saves are still to come."""
    offers = draft.fight.offers
    for place, hit in enumerate(offers):
        if hit.target == target and hit.is_unknown:  # then it is that one's figure
            draft.fight = replace(draft.fight, offers=offers[:place] + offers[place + 1 :])
            return
    perils = [hit.peril for hit in draft.fight.offers if hit.target == target and hit.peril]
    without_saves = (
        replace(h, peril=None) if h.target == target else h for h in draft.fight.offers
    )
    draft.fight = replace(draft.fight, offers=tuple(without_saves))
    discard(draft, [target])
    add(draft, (Hit(target, peril=peril) for peril in perils))


def turn_aside(draft: Draft, target: str, better_by: int, only_one: bool) -> bool:
    """The target's AC has got better after the dice fell. False if that turns no hit."""
    own = (hit for hit in draft.fight.offers if hit.target == target)
    turned = [hit for hit in own if hit.margin is not None and hit.margin <= better_by]
    if only_one:
        turned = sorted(turned, key=lambda hit: -hit.points)[:1]
    _drop(draft, lambda hit: any(hit is each for each in turned), "Turned aside")
    return bool(turned)


def _drop(draft: Draft, is_dropped: Callable[[Hit], bool], lead_in: str) -> None:
    if dropped := list(filter(is_dropped, draft.fight.offers)):
        what = offers_in_words(draft.fight, dropped)
        draft.say(f"{lead_in}: {what}", "alert")
        kept = tuple(hit for hit in draft.fight.offers if not is_dropped(hit))
        draft.fight = replace(draft.fight, offers=kept)
