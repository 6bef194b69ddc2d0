"""Remembering what the players have seen, so that their view gives no secret away by changing."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.draft import Draft
from rules.model.fight import Fight, Lingering, UnseenLoss
from rules.model.frozen import replace
from rules.queries import public_names
from rules.queries.lanes import members_of


def follow(draft: Draft, before: Fight) -> None:
    """After a step."""
    if not draft.fight.round:
        return
    if draft.sight_changed and before.round:
        draft.fight = replace(draft.fight, seen_as=tuple(public_names.numbers(before).items()))
    if draft.fight.turn != before.turn:
        _hold_back_ends(draft, before)


@contextmanager
def time_passing(draft: Draft) -> Iterator[None]:
    """Note what bleeding, burning and the like do to the party's hit points meanwhile."""
    had = {who.handle: who.condition for who in draft.fight.combatants.values() if not who.is_foe}
    yield
    for who in draft.present(had):
        was, now = had[who.handle], who.condition
        loss = (was.hp or 0) - (now.hp or 0), was.temp_hp - now.temp_hp, now.taken - was.taken
        if any(loss):
            draft.lost_to_time.append(UnseenLoss(who.handle, *loss))


def _hold_back_ends(draft: Draft, before: Fight) -> None:
    """For the players, time stands still during a secret turn. So no effect ends or bites."""
    fight, lane = draft.fight, draft.fight.current_lane
    if lane is None or not all(who.is_secret for who in members_of(fight, lane)):
        if fight.lingering or fight.unseen_losses:
            draft.fight = replace(fight, lingering=(), unseen_losses=())
        return
    ended = []
    for who in draft.present(before.combatants):
        if not who.is_foe:
            had, left = before.combatants[who.handle].condition.effects, who.condition.effect_names
            ended += [
                Lingering(who.handle, each.name, each.ends) for each in had if each.name not in left
            ]
    losses = (*fight.unseen_losses, *draft.lost_to_time)
    draft.fight = replace(fight, lingering=(*fight.lingering, *ended), unseen_losses=losses)
