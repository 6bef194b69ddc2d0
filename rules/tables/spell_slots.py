"""The spell slots that the SRD's classes have."""

from functools import cache

from rules.tables import rows


@cache
def _by_class() -> dict[str, dict[str, str]]:
    return {name: row for row in rows.read("srd-slots") for name in row["classes"].split()}


def of(class_name: str, level: int) -> tuple[int, ...]:
    """By the level of the spell; nothing for a class that casts none."""
    row = _by_class().get(class_name)
    return tuple(map(int, row[str(min(level, 20))].split("/"))) if row and level else ()


def refill_soon(class_name: str) -> bool:
    """Whether a short rest brings them back."""
    return _by_class().get(class_name, {}).get("refills") == "short"
