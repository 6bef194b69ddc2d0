"""The arguments that several commands share."""

import os
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from rules.actions import Handles
from rules.model.creature import Combatant
from rules.parsing import dice, fields, text
from rules.refusal import Refusal
from saves import folders
from saves.library import library
from saves.library.records import RecordKind
from tui.commands import who
from tui.commands.command import Argument, Arguments, Choices, Typing, every_word, no_choices
from tui.commands.words import Words, is_field, phrase, with_fields
from tui.session import Session

# Combatants


def offer_who(typing: Typing, start: int | None = None) -> Choices:
    """Handles and sides, for the last of a list that commas part."""
    start = max(typing.starts[-1] if start is None else start, typing.text.rfind(",") + 1)
    begun = typing.begun(start)
    everyone = typing.session.fight.combatants.values()
    handles = [each.handle for each in everyone if who.answers_to(each, begun)]
    return Choices(start, handles + [side for side in who.WHOLE_SIDES if side.startswith(begun)])


def offer_who_after(*lead_words: str) -> Callable[[Typing], Choices]:
    """For an argument such as `vs WHO`."""

    def offer(typing: Typing) -> Choices:
        follows_one = len(typing.words) > 1 and typing.words[-2].casefold() in lead_words
        return offer_who(typing) if follows_one else typing.offer(())

    return offer


def one_list(words: Words) -> int:
    """One word, or several if each but the last ends in a comma: `joe, mia`."""
    return next((n for n, word in enumerate(words, 1) if not word.endswith(",")), len(words))


def combatants(
    takes: Callable[[Words], int] = one_list,
    needed: bool = True,
    absent_too: bool = False,
    if_missing: str = "More is needed.",
) -> Argument[Handles]:
    """WHO. With `absent_too`, a side includes its dead and those yet to arrive."""

    def read(args: Arguments, words: Words) -> Handles:
        return who.several(args.fight, ",".join(words), absent_too) if words else ()

    label = "WHO" if needed else "[WHO]"
    return Argument(label, read, takes, offer_who, needed, if_missing, names_who=True)


WHO = combatants()  # one word, so that more can follow
ALL_WHO = combatants(every_word)  # the rest of the line
ALL_WHO_OR_NOBODY = combatants(every_word, needed=False)


# Words


def offering(vocabulary: Callable[[Session], Iterable[str]]) -> Callable[[Typing], Choices]:
    return lambda typing: typing.offer(vocabulary(typing.session))


def words_as_text(
    label: str,
    takes: Callable[[Words], int] = every_word,
    offer: Callable[[Typing], Choices] = no_choices,
    needed: bool = True,
) -> Argument[str]:
    """Words as they are, less their quotes."""
    shown = label if needed else f"[{label}]"
    return Argument(shown, lambda args, words: phrase(words), takes, offer, needed)


def offer_monsters(typing: Typing) -> Choices:
    if typing.starts[0] == len(typing.text):
        return typing.offer(())  # there are too many to be of use before a letter is typed
    return typing.offer(in_library("monster", typing))


def in_library(kind: RecordKind, typing: Typing) -> list[str]:
    """The names that go on from what has been typed of an argument."""
    return library.beginning(kind, typing.begun(typing.starts[0]), typing.session.system)


def offer_paths(typing: Typing) -> Choices:
    begun = typing.text[typing.starts[0] :].lstrip('"')
    folder = begun[: max(begun.rfind("/"), begun.rfind(os.sep)) + 1]
    separator = folder[-1:] or os.sep
    try:
        inside = sorted(folders.resolved(folder or Path()).iterdir())[:500]
        worthwhile = filter(None, (_worth_offering(path, separator) for path in inside))
        return typing.offer(folder + name for name in worthwhile)
    except (OSError, ValueError):
        return typing.offer(())


def _worth_offering(path: Path, separator: str) -> str:
    if path.name.startswith("."):
        return ""
    if path.is_dir():
        return path.name + separator
    return path.name if path.suffix.casefold() in (".toml", ".csv", ".json", ".md", ".txt") else ""


FILE = words_as_text("FILE", offer=offer_paths)
FILE_OR_NONE = words_as_text("FILE", offer=offer_paths, needed=False)


# Fields


def offer_fields(typing: Typing, keys: Iterable[str]) -> Choices:
    """The values of the field being typed; failing those, the fields that could come next."""
    last = len(typing.words) - 1
    place = next((i for i in range(last, -1, -1) if is_field(typing.words[i])), None)
    if place is not None:
        key = typing.words[place].partition("=")[0]
        start = typing.starts[place] + len(key) + 1
        if key.casefold() == "by" and place == last:
            return offer_who(typing, start)
        field = fields.FIELDS.get(key.casefold())
        choices = typing.offer(field.choices if field else (), start)
        if choices.words or place == last:
            return choices
    return typing.offer((f"{key}=" for key in keys), typing.starts[last])


def named_fields(
    label: str,
    keys: Collection[str],
    if_missing: str = "",
    read: Callable[[Arguments, Words], dict[str, str]] = lambda args, words: with_fields(words)[1],
) -> Argument[dict[str, str]]:
    """FIELD=VALUE, as text. They can be left out, unless there is something to say to that."""
    return Argument(
        label,
        read=read,
        takes=every_word,
        offer=lambda typing: offer_fields(typing, keys),
        needed=bool(if_missing),
        if_missing=if_missing,
    )


# Numbers


def amount(takes: Callable[[Words], int] = every_word) -> Argument[str]:
    """A number or dice."""
    return Argument("AMOUNT", lambda args, words: dice.parse(phrase(words)).text, takes)


def one_word_if(pattern: str) -> Callable[[Words], int]:
    return lambda words: 1 if words and re.fullmatch(pattern, words[0]) else 0


MODIFIER = r"[+-][0-9]+"
BONUS = Argument(
    "[+N]",
    lambda args, words: text.whole(words[0], "A modifier", -99, 99) if words else 0,
    takes=one_word_if(MODIFIER),
    needed=False,
)


def first_named(typing: Typing) -> Combatant | None:
    """For Tab: the first of those whom the line's first argument names."""
    fight = typing.session.fight
    try:
        return fight.combatants[who.several(fight, "".join(typing.earlier[:1]))[0]]
    except Refusal:
        return None
