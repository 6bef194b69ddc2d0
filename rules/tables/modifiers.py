"""What each known condition does, by rule book, in the words of an action's `gives`."""

from collections.abc import Mapping

from rules.tables import rows

_ROWS = rows.read("modifiers")


def of(*books: str) -> Mapping[str, str]:
    """A later book's row replaces an earlier one's."""
    return {row["name"]: row["gives"] for book in books for row in _ROWS if row["book"] == book}
