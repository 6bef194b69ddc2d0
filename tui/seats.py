"""Taking a player's tap into the fight."""

from pathlib import Path

from rules import seats
from rules.model.events import Event
from rules.queries import players
from rules.queries.owed import dice_owed
from rules.refusal import Refusal
from saves.library import library
from saves.seats import keys
from saves.seats.channel import Answer, Tap
from tui.reply import Reply
from tui.session import Session, safely


def take(session: Session, save: Path, tap: Tap, dm_is_typing: bool) -> tuple[Answer, Reply]:
    """The one word that the player gets back, and what the DM is told."""
    with session.busy:
        saver, news = session.opened.saver, session.news()
        fight = session.fight
        if saver.lost or saver.closed or save != session.opened.path:
            return "stale", Reply(news)
        try:
            who = seats.pc_named(fight, keys.holder_of(tap.secret, keys.read()) or "")
        except Refusal as refusal:
            return "refused", Reply((*news, Event(f"A tap was not taken. {refusal}", "alert")))
        if who is None:
            return "refused", Reply(news)
        try:
            action = seats.action_for(
                fight, library, players.project(fight), who, tap.occasion, tap.face, tap.choice
            )
        except Refusal:
            return "refused", Reply(news)
        if action is None:
            return "stale", Reply(news)
        reply = safely(lambda: session.dispatch(action), "a tap from a seat")
        if reply.ok and dm_is_typing and not session.owed_as_shown:
            session.owed_as_shown = dice_owed(fight)
        return "done" if reply.ok else "refused", Reply((*news, *reply.events))
