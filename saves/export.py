"""The log as Markdown."""

import re
from collections.abc import Iterable
from pathlib import Path

from rules.model.creature import Combatant
from rules.model.events import Event
from rules.model.fight import Fight
from rules.parsing import fields
from saves import files, folders

_SPECIAL = re.compile(r"[\\`*_\[\]<|~&#$]|^[-+>]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=\w):(?=//)")


def _escaped(words: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", words)


def markdown(fight: Fight, log: Iterable[Event]) -> str:
    lines = [f"# {_escaped(fight.name or 'Fight')}", "", f"System: {fight.system}", ""]
    lines += ["| Combatant | Side | HP now | AC |", "|---|---|---|---|"]
    lines += map(_table_row, fight.combatants.values())
    lines += ["", "## Setting up", ""]
    lines += map(_log_line, log)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines).rstrip()) + "\n"


def _table_row(who: Combatant) -> str:
    stats, condition = who.stats, who.condition
    hp = f"{condition.taken} taken" if condition.hp is None else f"{condition.hp}/{stats.max_hp}"
    return f"| {_escaped(who.name)} | {who.side} | {hp} | {fields.as_text(stats.ac)} |"


def _log_line(event: Event) -> str:
    words = _escaped(event.text)
    if event.kind == "round":
        return f"\n## {words}\n"
    return f"- **{words}**" if event.kind == "turn" else f"- {words}"


def write(fight: Fight, log: Iterable[Event], path: Path | None) -> Path:
    """Without a path, it goes in Segue's own folder under the fight's name."""
    path = path or next(folders.numbered(folders.home() / "logs", folders.slug(fight.name), ".md"))
    files.create(path, markdown(fight, log))
    return path
