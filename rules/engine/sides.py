"""Systems in which each side rolls one die. Nobody has a slot until both are in."""

from rules.draft import Draft
from rules.model.frozen import replace
from rules.queries.lanes import first_fit_pc, is_foe
from rules.queries.owed import side_name


def face_for(draft: Draft, key: str) -> int | None:
    """The die of the lane's side, once both are known. A side that nobody plays rolls itself."""
    if draft.fight.round:
        if not draft.fight.side_die(foes=True):
            record(draft, True, roll_for(draft, foes=True))
        if not draft.fight.side_die(foes=False):
            if first_fit_pc(draft.fight.combatants.values()) is None:
                record(draft, False, roll_for(draft, foes=False))
    if not all(draft.fight.sides):
        return None
    return draft.fight.side_die(is_foe(draft.fight, draft.lane(key)))


def roll_for(draft: Draft, foes: bool) -> int:
    return draft.die(draft.scheduler.die, side_name(foes).lower())


def record(draft: Draft, foes: bool, face: int) -> None:
    party_die, foes_die = draft.fight.sides
    draft.fight = replace(draft.fight, sides=(party_die, face) if foes else (face, foes_die))
    draft.say(f"{side_name(foes)}: {face} on the d{draft.scheduler.die}", "roll")
