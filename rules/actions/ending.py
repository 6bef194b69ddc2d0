"""The end of a fight, and its summary."""

from typing import NamedTuple

from msgspec import Struct

from rules.actions import what_next
from rules.draft import Draft
from rules.engine import damage_offers, effects, performing, saving_throws
from rules.engine.party import fight_ends
from rules.model.fight import Fight
from rules.model.frozen import replace
from rules.model.timeline import SEGMENTS_A_ROUND
from rules.parsing import names
from rules.queries import health, xp
from rules.queries.order import at_top
from rules.queries.owed import OUTLAST_THE_FIGHT, throws_for
from rules.queries.party import foes_of, going_on, taking_part
from rules.refusal import Refusal
from rules.systems import system_of
from rules.tables import conditions
from rules.wording import counted, listed


class End(Struct, frozen=True):
    def apply(self, draft: Draft) -> None:
        if draft.fight.ended:
            raise Refusal("This fight has already ended.", f"{what_next(draft.fight)}, or undo.")
        saving_throws.let_failures_stand(draft)
        saves = throws_for(draft.fight, "save")
        if owing := listed(dict.fromkeys(draft.who(each.who).name for each in saves)):
            draft.refuse_unless_overruled(f"A save is still owed by {owing}.")
        for throw in throws_for(draft.fight, *OUTLAST_THE_FIGHT):
            draft.excuse(throw.key)
        performing.leave_unresolved(draft)
        draft.fight = replace(draft.fight, ended=True, endings=draft.fight.endings + 1)
        fight_ends(draft)
        summary = summarise(draft.fight)
        draft.say(summary.headline, "round")
        for heading, figures in summary.rows:
            draft.say(f"{heading}: {figures}")
        damage_offers.discard(draft)
        company = [who.handle for who in going_on(draft.fight)]
        effects.end(draft, company, lambda effect: effect.condition in conditions.ROUTED)


class Summary(NamedTuple):
    headline: str
    rows: list[tuple[str, str]]  # each a heading and its figures


def summarise(fight: Fight) -> Summary:
    party = taking_part(fight)
    foes = foes_of(fight)
    beaten = list(filter(health.is_beaten, foes))
    taken = [f"{who.name} {who.condition.taken}" for who in party]
    taken.append(f"foes {sum(who.condition.taken for who in foes)}")
    fallen = [
        f"{who.name} ({health.state(fight, who)})" for who in party if not health.standing(who)
    ]
    if slain := [who.name for who in beaten if not health.standing(who)]:
        fallen.append(names.together(slain))
    rows = [("Damage taken", ", ".join(taken)), ("Fell", ", ".join(fallen) or "nobody")]
    if alive := [who.name for who in beaten if health.standing(who)]:
        rows.append(("Also beaten", names.together(alive)))
    if experience := xp.earned_in_words(fight):
        rows.append(("XP", experience))
    return Summary(f"The fight ends after {_duration(fight)}", rows)


def _duration(fight: Fight) -> str:
    """`3 rounds: 2 minutes and 30 seconds`"""
    clock, rounds = system_of(fight).clock, fight.round
    if rounds > 1 and at_top(fight):
        rounds -= 1  # nothing happened in the last one
    total = clock.elapsed(rounds, fight.tick) * clock.seconds // SEGMENTS_A_ROUND
    minutes, seconds = divmod(total, 60)
    parts = [counted(n, unit) for n, unit in ((minutes, "minute"), (seconds, "second")) if n]
    return f"{counted(rounds, 'round')}: {listed(parts) or 'no time'}"
