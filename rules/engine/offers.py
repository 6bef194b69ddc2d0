"""Damage that has been rolled and waits for the DM. It is dealt, or dropped in the open."""

from collections.abc import Collection

from rules.draft import Draft
from rules.model.fight import Blows
from rules.model.frozen import replace
from rules.queries.phrases import offers_in_words


def add(draft: Draft, target: str, points: tuple[int, ...]) -> None:
    draft.fight = replace(draft.fight, offers=(*draft.fight.offers, Blows(target, points)))


def take_all(draft: Draft) -> tuple[Blows, ...]:
    offers = draft.fight.offers
    draft.fight = replace(draft.fight, offers=())
    return offers


def discard(draft: Draft, targets: Collection[str] | None = None) -> None:
    """Drop what is offered against these targets; by default, against any."""
    offers = draft.fight.offers
    dropped = [offer for offer in offers if targets is None or offer.target in targets]
    if dropped:
        what = offers_in_words(draft.fight, dropped)
        draft.say(f"Not dealt: {what}", "alert", {offer.target: None for offer in dropped})
        kept = tuple(offer for offer in offers if offer not in dropped)
        draft.fight = replace(draft.fight, offers=kept)
