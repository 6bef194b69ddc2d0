"""Every key, once. The dashboard, its hint line, the help and docs/commands.md all read this."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple


class Intent(Enum):
    ENTER = auto()
    CANCEL = auto()
    NEXT_CHOICE = auto()
    PREVIOUS_CHOICE = auto()
    EARLIER_LINE = auto()
    LATER_LINE = auto()
    LEFT = auto()
    RIGHT = auto()
    WORD_LEFT = auto()
    WORD_RIGHT = auto()
    LINE_START = auto()
    LINE_END = auto()
    DELETE_LEFT = auto()
    DELETE_RIGHT = auto()
    DELETE_WORD = auto()
    DELETE_TO_START = auto()
    DELETE_TO_END = auto()
    PAGE_BACK = auto()
    PAGE_ON = auto()
    ROSTER_UP = auto()
    ROSTER_DOWN = auto()
    LOG_UP = auto()
    LOG_DOWN = auto()
    UNDO = auto()
    REDO = auto()
    HELP = auto()
    QUIT = auto()


class Keys(NamedTuple):
    """Keys that share a row of the help."""

    intents: Mapping[str, Intent]  # by Textual's name for the key
    shown: str = ""  # nothing for keys that need no help, since they do the usual thing
    meaning: str = ""
    hint: str = ""  # on the screen's last line


# fmt: off
TABLE = (
    Keys({"enter": Intent.ENTER, "ctrl+j": Intent.ENTER},
         "Enter", "run the line; on an empty line, do what the prompt offers", "Enter next"),
    Keys({"ctrl+z": Intent.UNDO, "ctrl+y": Intent.REDO}, "ctrl+z ctrl+y", "undo, redo", "u undo"),
    Keys({"tab": Intent.NEXT_CHOICE, "shift+tab": Intent.PREVIOUS_CHOICE},
         "Tab", "complete; again for the next choice", "Tab complete"),
    Keys({"up": Intent.EARLIER_LINE, "down": Intent.LATER_LINE}, "Up Down", "recall earlier lines"),
    Keys({"left": Intent.LEFT, "right": Intent.RIGHT,
          "home": Intent.LINE_START, "end": Intent.LINE_END},
         "Left Right Home End",
         "move in the line. On an empty line, Left and Right scroll the timeline"),
    Keys({"pageup": Intent.PAGE_BACK, "pagedown": Intent.PAGE_ON},
         "PgUp PgDn", "scroll the timeline back and ahead, or a page such as this one",
         "PgUp/PgDn timeline"),
    Keys({"shift+up": Intent.ROSTER_UP, "shift+down": Intent.ROSTER_DOWN},
         "shift+Up shift+Down", "scroll the roster; typing a handle also brings its row into view"),
    Keys({"ctrl+w": Intent.DELETE_WORD, "ctrl+backspace": Intent.DELETE_WORD,
          "alt+backspace": Intent.DELETE_WORD,
          "ctrl+u": Intent.DELETE_TO_START, "ctrl+k": Intent.DELETE_TO_END},
         "ctrl+w ctrl+u ctrl+k", "delete a word, to the start, to the end"),
    Keys({"escape": Intent.CANCEL, "ctrl+c": Intent.CANCEL},
         "Esc ctrl+c", "clear the line, close a page, go back to now"),
    Keys({}, "mouse", "the wheel scrolls the pane under it; a click on a row types its handle"),
    Keys({"ctrl+up": Intent.LOG_UP, "ctrl+down": Intent.LOG_DOWN}),
    Keys({"ctrl+a": Intent.LINE_START, "ctrl+e": Intent.LINE_END,
          "ctrl+left": Intent.WORD_LEFT, "ctrl+right": Intent.WORD_RIGHT}),
    Keys({"backspace": Intent.DELETE_LEFT, "delete": Intent.DELETE_RIGHT,
          "ctrl+h": Intent.DELETE_LEFT, "ctrl+d": Intent.DELETE_RIGHT}),
    Keys({"f1": Intent.HELP}, "F1", "help, as ? gives"),
    Keys({"ctrl+q": Intent.QUIT}, hint="quit"),
)
# fmt: on
INTENTS = {key: intent for keys in TABLE for key, intent in keys.intents.items()}
HINT_LINE = "   ".join(["? help", *(keys.hint for keys in TABLE if keys.hint)])
HELP_ROWS = [(keys.shown, keys.meaning) for keys in TABLE if keys.shown]


def intent_of(key: str) -> Intent | None:
    """Some terminals report a Shift that others leave out, as in Shift+Backspace."""
    return INTENTS.get(key) or INTENTS.get(key.replace("shift+", ""))
