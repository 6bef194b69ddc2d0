"""The log as Markdown."""

import re
from collections.abc import Iterable
from pathlib import Path

from rules.model.events import Event
from rules.model.fight import Fight
from saves import files, folders

_SPECIAL = re.compile(r"[\\`*_\[\]<|~&#$]|^[-+>]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=\w):(?=//)")


def _text(words: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", words)


def markdown(fight: Fight, log: Iterable[Event]) -> str:
    lines = [f"# {_text(fight.name or 'Fight')}", "", f"System: {fight.system}", ""]
    lines += ["| Combatant | Side | HP now | AC |", "|---|---|---|---|"]
    for who in fight.combatants.values():
        hp = f"{who.taken} taken" if who.hp is None else f"{who.hp}/{who.max_hp}"
        lines.append(
            f"| {_text(who.name)} | {who.side} | {hp} | {'' if who.ac is None else who.ac} |"
        )
    lines += ["", "## Setting up", ""]
    for text, tone in ((e.text, e.kind) for e in log):
        if tone == "round":
            lines += ["", f"## {_text(text)}", ""]
        else:
            lines.append(f"- **{_text(text)}**" if tone == "turn" else f"- {_text(text)}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines).rstrip()) + "\n"


def write(fight: Fight, log: Iterable[Event], path: Path | None) -> Path:
    path = path or next(folders.numbered(folders.home() / "logs", folders.slug(fight.name), ".md"))
    files.create(path, markdown(fight, log))
    return path
