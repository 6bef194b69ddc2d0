"""What all records of the model share, and the one way to edit them."""

from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct, structs

if TYPE_CHECKING:
    # The two take the same arguments, and mypy checks this one's against the record's fields.
    from dataclasses import replace
else:
    from msgspec.structs import replace  # noqa: TID251

__all__ = ["Frozen", "replace", "with_field"]


class Frozen(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False, cache_hash=True
):
    """A record that never changes: `replace(record, field=value)` gives an edited copy.

    So it can be in no cycle, and the garbage collector is spared it; and its hash is kept, so it
    is a cheap key for a cache.
    """


Record = TypeVar("Record", bound=Frozen)


def with_field(record: Record, name: str, value: object) -> Record:
    """As `replace`, for a field whose name is known only at run time."""
    return structs.replace(record, **{name: value})  # noqa: TID251
