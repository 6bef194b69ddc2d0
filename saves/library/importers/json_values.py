"""Getting at values in JSON that another program wrote, whatever their shape."""

import json
from typing import Any

from rules.parsing import text
from rules.refusal import Refusal


def loads(content: str) -> Any:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise Refusal(f"line {error.lineno} is not valid JSON: {error.msg.lower()}.") from None
    except (RecursionError, ValueError):
        raise Refusal("its JSON is nested too deeply, or holds an endless number.") from None


def get(value: Any, *path: str) -> Any:
    """A nested value whatever the keys' letter case, or None."""
    for key in path:
        items = value.items() if isinstance(value, dict) else ()
        value = next((each for name, each in items if name.strip().casefold() == key), None)
    return value


def first(value: Any, *paths: str) -> Any:
    """The first of these dotted paths that holds anything."""
    found = (get(value, *path.split(".")) for path in paths)
    return next((each for each in found if each not in (None, "", [], {})), None)


def as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def word(value: Any) -> str:
    """A value as text. Of a record, that is its name or its value."""
    if isinstance(value, dict):
        value = first(value, "name", "value")
    return "" if value is None else text.tidy(str(value))
