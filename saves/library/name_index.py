"""Finding names among many records, in a time that does not grow with their number."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

from saves.library.records import LibraryRecord, NameKey, name_key

MOST = 200  # names from one search; nobody reads more
_AFTER_ALL = "\U0010ffff"  # sorts after any letter


class NameIndex:
    def __init__(self, records: Mapping[str, LibraryRecord]) -> None:
        self.records = records  # by lower-case name

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self.records)

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {name: " ".join(name_key(name)) for name in self._in_order}

    @cached_property
    def _by_word(self) -> Mapping[str, list[str]]:
        found = defaultdict(list)
        for name in self.records:
            for word in set(self._keys[name].split()):
                found[word].append(name)
        return found

    def beginning(self, letters: str) -> list[str]:
        """Of very many, the last is kept, so that what these share is what all of them share."""
        first = bisect_left(self._in_order, letters)
        end = bisect_left(self._in_order, letters + _AFTER_ALL)
        if end - first <= MOST:
            return self._in_order[first:end]
        return [*self._in_order[first : first + MOST - 1], self._in_order[end - 1]]

    def around(self, name: str) -> list[str]:
        """Its neighbours in the alphabet, one of which it may be a slip for."""
        first = max(0, bisect_left(self._in_order, name.casefold()) - MOST // 2)
        return self._in_order[first : first + MOST]

    def with_more_words(self, name: str) -> list[str]:
        wanted = set(name_key(name))
        rarest = min((self._by_word.get(word, []) for word in wanted), key=len, default=[])
        return [each for each in rarest[:MOST] if wanted < set(self._keys[each].split())]

    def containing(self, parts: NameKey) -> list[str]:
        """Those with all these parts of words. This one search does look at every name."""
        found: Iterator[str] = iter(self._in_order)
        if parts:
            longest = max(parts, key=len)
            likely = (name for name, key in self._keys.items() if longest in key)
            found = (name for name in likely if all(part in self._keys[name] for part in parts))
        return list(islice(found, MOST))
