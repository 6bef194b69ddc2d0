"""The `xp` command: all that the party has earned since its last award."""

import re
from collections.abc import Mapping

from rules import limits
from rules.actions.awards import NoteEarning
from rules.model.evening import Earning
from rules.model.frozen import replace
from rules.parsing import text
from rules.queries import xp
from rules.refusal import Refusal
from rules.wording import listed
from saves.live import xp_record
from tui.commands.arguments import offering, words_as_text
from tui.commands.command import Arguments, Command, SessionTask, looking, promising
from tui.reply import Reply, Sheet, Usage
from tui.session import Session

_WHAT = words_as_text("+N WHAT|award", offer=offering(lambda session: ["award"]), needed=False)


def _xp(args: Arguments) -> SessionTask:
    session, typed = args.session, args[_WHAT]
    if not typed:
        return looking(lambda: _account(session, xp_record.to_award(session.fight), "XP to award"))
    if typed.casefold() == "award":
        return promising("Give out all the XP since the last award", lambda: _award(session))
    found = re.fullmatch(r"([+-]?)([0-9][0-9,]*)(?: (.+))?", typed)
    if not found:
        raise Usage(f"{text.brief(typed)} is neither XP to add nor award.")
    points = text.whole(found[2], "XP", 1, limits.POINTS) * (-1 if found[1] == "-" else 1)
    earning = xp.for_the_party(session.fight, text.name(found[3] or "added"), points)
    step = NoteEarning(earning, f"{points:+,} XP: {earning.name}")

    def add() -> Reply:
        events = session.dispatch(step).events
        account = _account(session, xp_record.to_award(session.fight), "XP to award")
        return account._replace(events=events)

    return promising(step.announcement, add)


def _award(session: Session) -> Reply:
    earnings = xp_record.to_award(session.fight)
    if not earnings:
        raise Refusal("There is no XP to award.", "It comes from each fight that is ended.")
    account = _account(session, earnings, "XP awarded")
    shares = ", ".join(f"{name} {share:,}" for name, share in account.data["xp"]["shares"].items())
    told = f"{account.data['xp']['total']:,} XP awarded{': ' if shares else ''}{shares}"
    step = NoteEarning(Earning("award", closes=tuple(earnings)), told)
    return account._replace(events=session.dispatch(step).events)


def _account(session: Session, earnings: Mapping[str, Earning], title: str) -> Reply:
    here = xp.for_the_party(session.fight, "", 0)
    shared = [
        each if each.pcs else replace(each, pcs=here.pcs, allies=here.allies)
        for each in earnings.values()
    ]
    total, shares = sum(each.points for each in shared), xp.shares(session.system.edition, shared)
    rows = []
    for each in shared:
        lacking = f" (not known for {listed(each.unknown)}; xp +N adds it)" if each.unknown else ""
        rows.append((f"{each.points:,}", f"{each.name}{lacking}"))
    if rows:
        rows += [("", ""), (f"{total:,}", "in all"), ("", "")]
        rows += [(f"{share:,}", name) for name, share in shares.items()]
    sheet = Sheet(title, rows or [("", "None. It comes from each fight that is ended.")])
    return Reply(sheet=sheet, data={"xp": {"total": total, "shares": shares}})


XP = Command(
    "xp",
    (_WHAT,),
    "Show the XP of each fight since the last award, and the shares. Add to it, or award it",
    _xp,
    ("xp +500 the idol",),
)
