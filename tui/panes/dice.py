"""The foot of the screen: who owes which die, the entry line, and what Enter did or will do."""

from collections.abc import Iterator, Sequence

from rules.model.events import Event
from rules.model.timeline import label_of
from rules.parsing.names import together
from rules.queries import health
from rules.queries.lanes import next_declaration
from rules.queries.order import about_to_lapse, at_top, threats_to
from rules.systems import system_of
from rules.wording import listed
from tui.panes.cells import Line, Run, clip, joined, length, width_of, wrap
from tui.panes.display import FightDisplay
from tui.panes.layout import border
from tui.panes.log import STYLES
from tui.panes.timeline import LEGEND


def rule(display: FightDisplay, width: int) -> Line:
    title: list[Run] = [("Dice", "title")]
    room = width - 20
    for shown, owed in enumerate(display.owed):
        why = "" if owed.reason == "initiative" else f" {owed.reason}"
        chip = f" {owed.name} d{owed.die}{why} "
        room -= width_of(chip) + 1
        if room < 0 and shown:
            title.append((f" +{len(display.owed) - shown} more", "alert"))
            break
        title += [(" ", ""), (chip, "owed")]
    legend: list[Run] = [(LEGEND, "dim")]  # left out where the dice leave it no room
    return border("╰╯", width, title, legend)


def offer(display: FightDisplay) -> str:
    """What an empty line is waiting for."""
    fight, owed = display.fight, display.owed
    if fight.ended:
        return "open or new for the next fight; rest, export or undo"
    if fight.blows:
        name = fight.combatants[fight.blows.target].name
        return f"Enter: {name} takes {sum(fight.blows.points)}. next leaves it"
    if not fight.round:
        return "Enter starts the fight" if fight.combatants else "type a command, or ? for help"
    if not owed:
        return f"Enter: next is {display.coming[0].name}" if display.coming else "Enter: next round"
    lane = fight.lanes[fight.combatants[owed[0].handle].lane]
    if len(owed) > 1:
        return f"type {len(owed)} dice in that order, or {owed[0].handle} 6 for one; r rolls them"
    if owed[0].reason == "initiative" and display.system.scheduler.by_sides(fight.options):
        return f"declare any spells, then type the party's d{owed[0].die}; r rolls it"
    if owed[0].reason != "initiative":
        return f"type {owed[0].name}'s {owed[0].reason}; r rolls it"
    back = "back to" if lane.has_cast and not lane.declared else "for"
    doing = label_of(next_declaration(fight, lane))
    return f"type {owed[0].name}'s d{owed[0].die} ({back} {doing}); r rolls it"


def entry(text: str, cursor: int, placeholder: str, width: int) -> list[Run]:
    text, room = text.replace("\n", "⏎"), width - 5
    start = max(0, cursor - room) // (room // 2) * (room // 2)
    while width_of(text[start:cursor]) >= room:
        start += room // 4
    return [
        (" … " if start else " > ", "mark"),
        (text[start:cursor], "bold"),
        (text[cursor : cursor + 1] or " ", "cursor"),
        (text[cursor + 1 : cursor + width], "bold") if text else (f" {placeholder}", "dim"),
    ]


def message(events: Sequence[Event], width: int, height: int) -> tuple[list[list[Run]], bool]:
    """Events run together, alerts first; and whether they all fitted."""
    rows: list[list[Run]] = []
    ordered = sorted(events, key=lambda event: event.kind not in ("alert", "overruled"))
    for shown, event in enumerate(ordered):
        text, tone = event.text, event.kind
        style = "" if tone == "roll" else STYLES[tone]
        if rows and length(rows[-1]) + 3 + width_of(text) <= width:
            rows[-1] += [(" · ", "dim"), (text, style)]
            continue
        if len(rows) == height:
            more = f" +{len(ordered) - shown} more"
            while len(rows[-1]) > 2 and length(rows[-1]) + len(more) > width:
                del rows[-1][-2:]
                shown -= 1
                more = f" +{len(ordered) - shown} more"
            rows[-1].append((more, "dim"))
            return rows, False
        rows += [[("   ", ""), (part, style)] for part in wrap(text[: width * 5], width - 3)]
        if len(rows) > height:
            rows[height - 1][1] = (clip(rows[height - 1][1][0] + " …", width - 3), style)
            return rows[:height], False
    return rows, True


def watch(display: FightDisplay, brief: bool) -> Iterator[Run]:
    """What the DM must not forget, for as long as it is so."""
    fight = display.fight
    if fight.ended or not fight.round:
        return
    if outcome := health.outcome(fight.combatants.values()):
        yield outcome + ": end closes the fight" * display.is_whole, "alert"
    for who in fight.combatants.values():
        if who.check:
            yield f"{who.name}: concentration DC {who.check}, keep or break", "alert"
    if display.held:
        warning = " (act now: the round is ending)" * bool(
            about_to_lapse(fight.slots.values(), fight.round, system_of(fight).clock)
        )
        yield f"Holding: {listed(slot.name for slot in display.held)}{warning}", "alert"
    if not display.is_whole or (display.owed and at_top(fight)):
        return  # who acts first is not known yet
    spells = [slot for slot in display.coming if slot.kind == "spell"]
    for spell in spells[:3]:
        enemies = threats_to(fight, spell, display.coming)
        if brief:
            yield f"{spell.name}'s {spell.label}: {len(enemies)} first", "spell"
        else:
            yield f"Before {spell.name}'s {spell.label}: {together(enemies) or 'no enemy'}", "spell"


def footing(display: FightDisplay, width: int, otherwise: str) -> list[Run]:
    runs = joined(watch(display, brief=False))
    if length(runs) >= width:
        runs = joined(watch(display, brief=True))
    return [(" ", ""), *(runs or [(otherwise, "dim")])]
