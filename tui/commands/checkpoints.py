"""Commands for checkpoints."""

from rules.actions.setup import ReplaceFight
from rules.model.frozen import replace
from rules.wording import listed
from saves.live import checkpoints
from tui import party
from tui.commands.arguments import offering, words_as_text
from tui.commands.command import Arguments, Command, SessionTask, looking, promising
from tui.reply import Reply, told
from tui.reports import state

_NEW = words_as_text("NAME")
_KEPT = words_as_text(
    "CHECKPOINT",
    offer=offering(lambda session: checkpoints.names_of(session.fight, session.opened.path)),
    needed=False,
)


def _checkpoint(args: Arguments) -> SessionTask:
    name = args[_NEW]

    def run() -> Reply:
        kept = f"Checkpoint kept: load {name} brings it back"
        if older := checkpoints.write(args.fight, args.session.opened.path, name):
            kept += f"; the one it replaces is now {older}"
        return told(kept, "heal")

    return promising(f"Keep a checkpoint called {name}", run)


def _load(args: Arguments) -> SessionTask:
    fight, save, name = args.fight, args.session.opened.path, args[_KEPT]

    def list_them() -> Reply:
        known = listed(checkpoints.names_of(fight, save), most=40)
        return told(
            f"Checkpoints: {known}" if known else "No checkpoints yet: checkpoint NAME keeps one"
        )

    def run() -> Reply:
        kept = party.from_checkpoint(args.session.opened, checkpoints.read(fight, save, name))
        kept = replace(kept, source=fight.source, checkpoints=fight.checkpoints)
        announcement = f"Checkpoint {name} is loaded: {state.position(kept).lower()}"
        return args.session.dispatch(ReplaceFight(kept, announcement))

    def preview() -> Reply:
        checkpoints.find(fight, save, name)
        return told(f"Go back to checkpoint {name}, as one step that can be undone")

    return SessionTask(run, preview) if name else looking(list_them)


# fmt: off
COMMANDS = (
    Command("checkpoint", (_NEW,), "Keep a named copy of the fight as it is now",
            _checkpoint, ("checkpoint before the boss",)),
    Command("load", (_KEPT,), "Bring a checkpoint back, as one step; alone, list them", _load),
)
# fmt: on
