"""Every command, once. The parser, completion, hints, help and docs/commands.md all read this."""

from collections.abc import Callable
from typing import NamedTuple

from rules.actions import Action, declaring, roster, turns
from rules.actions.effects import BreakConcentration
from rules.actions.hit_points import GiveTempHp, Heal, Kill, Rest, Stabilize
from rules.model.fight import Fight
from tui.commands import chores, filing, odds, parsers, prep
from tui.commands.chores import SessionTask
from tui.commands.parsers import Words, alone, on_one, on_several, setting, with_amount
from tui.commands.words import phrase
from tui.reply import Reply


class Command(NamedTuple):
    form: str  # its words in capitals also tell Tab what to offer
    meaning: str
    examples: tuple[str, ...]
    parse: Callable[[Fight, Words], Action | SessionTask]

    @property
    def verb(self) -> str:
        return self.form.partition(" ")[0]

    @property
    def takes_who_first(self) -> bool:
        return "WHO" in "".join(self.form.split()[1:2])


def _help(fight: Fight, words: Words) -> SessionTask:
    from tui.commands.help import sheet  # it reads this table

    return chores.showing(lambda session: Reply(sheet=sheet(phrase(words))))


# fmt: off
SECTIONS: dict[str, tuple[Command, ...]] = {
    "roster": (
        Command("pc NAME [FIELD=VALUE ...]", "Add a player character. Its dice are asked for",
                ('pc Ann hp=22 ac=4 dex=16 weapon="long sword"',), parsers.pc),
        Command("add [N] NAME [FIELD=VALUE ...]",
                "Add foes, who roll for themselves. Figures not given come from your library or "
                "the bestiary",
                ("add 6 goblin hp=1d8-1 weapon=spear group=yes", "add 4 wolf arrives=3",
                 "add Zog like=ogre", "add Tam side=ally"), parsers.add),
        Command("set WHO FIELD=VALUE ...", "Change figures. Setting hp raises max_hp if need be",
                ("set joe ac=1 attacks=2",), parsers.set_fields),
        Command("remove WHO", "Take combatants out of the fight",
                ("remove o7-8",), on_several(roster.Remove, whole=True)),
        Command("note WHO TEXT", "Add to the note on the card; with no text, clear it",
                ("note shaman has the key",), parsers.note),
        Command("group WHO", "One die, one lane and one step for several; each keeps its own HP",
                ("group o1-4",), on_several(roster.Group)),
        Command("ungroup WHO", "Give members their own lanes again",
                (), on_several(roster.Ungroup)),
        Command("look [WHO]", "Show a card: figures, effects and the arithmetic of each slot",
                ("look joe",), chores.look),
        Command("hide WHO", "Mark as hidden from the players",
                ("hide shaman",), setting("hidden", "yes", "hidden")),
        Command("reveal WHO", "No longer hidden", (), setting("hidden", "no", "revealed")),
        Command("surprise WHO", "They lose round 1",
                ("surprise foes",), setting("surprised", "yes", "surprised")),
        Command("arrive [WHO]", "Bring waiting reinforcements in now",
                (), on_several(roster.Arrive, needed=False, whole=True)),
    ),
    "actions": (
        Command("use WHO ACTION [speed=N] [weight=LB] [plus=N] [and ACTION ...]",
                "Declare a weapon, natural, move or other. A weapon stays until changed",
                ("use joe long sword +1", "use kit garrote speed=2 weight=1",
                 "use mia move and cast web", "use bran other drink a potion"), parsers.use),
        Command("cast WHO SPELL [time=3|2r|2.5r] [level=N] [plus=N]",
                "Declare a spell, for one slot. time is in segments, or in rounds with r",
                ("cast mia fireball", "cast bran flame strike time=8 level=5"), parsers.cast),
        Command("odds WHO [ACTION, ACTION ...] [vs WHO]",
                "Compare the exact odds of weapons and spells on the next roll",
                ("odds joe", "odds mia dagger, web, fireball vs shaman"), odds.odds),
        Command("offhand WHO WEAPON", "Fight with a second weapon, or with none",
                ("offhand joe dagger", "offhand kit none"), parsers.offhand),
        Command("delay WHO N", "Put the coming action N counts later; before the roll, that roll",
                ("delay joe 3",), parsers.delay),
        Command("interrupt WHO", "Spoil the spell being cast; if there is none, concentration",
                (), on_several(declaring.Interrupt)),
        Command("keep WHO", "Restore a spoiled spell, or pass a concentration check",
                (), on_several(declaring.Keep)),
        Command("break WHO", "End concentration, and every effect that it holds up",
                (), on_several(BreakConcentration)),
    ),
    "turns": (
        Command("start", "Begin round 1", (), alone(turns.Start())),
        Command("roll [WHO] [FACE]",
                "Enter a die, or correct it before the action. With no face, roll it; alone, "
                "roll all that are owed", ("roll joe 6", "roll mia", "roll"), parsers.roll),
        Command("next", "Go to the next slot", (), alone(turns.Next())),
        Command("round", "Go on to the next round, stopping where a die is owed",
                (), alone(turns.NextRound())),
        Command("hold [WHO]", "Keep this slot's action for later, and move on",
                (), on_one(turns.Hold)),
        Command("act [WHO]", "End this slot and give a holder the turn", (), on_one(turns.ActNow)),
        Command("tiebreak [WHO]",
                "Order the nearest simultaneous slots with a d20 each; or name them, first to last",
                (), on_several(turns.Tiebreak, needed=False)),
        Command("undo [round]", "Take back a step, or all since this round opened",
                (), chores.undo),
        Command("redo [round]", "Do again what was undone", (), chores.redo),
    ),
    "health": (
        Command("damage WHO AMOUNT [half WHO]", "A number or dice, rolled once for all",
                ("damage o1 7", "damage o1-5 6d6 half o2,4"), parsers.damage),
        Command("attack [WHO] TARGET [+N]",
                "Roll attacks against an AC and offer the damage. On a foe's turn, leave WHO out",
                ("attack o1-3 joe", "attack shaman mia +2"), parsers.attack),
        Command("accept [WHO] [DURATION]",
                "Apply an attack's damage, as Enter does; or put a landing spell's effect on WHO",
                (), parsers.accept),
        Command("heal WHO AMOUNT", "Heal, up to max_hp",
                ("heal joe 1d8",), with_amount(Heal)),
        Command("temp WHO AMOUNT", "Give temporary HP; the larger lot stands",
                ("temp pcs 5",), with_amount(GiveTempHp)),
        Command("kill WHO", "Dead, whatever the HP", ("kill o3",), on_several(Kill)),
        Command("stabilize WHO", "Stop the bleeding or the death saves",
                (), on_several(Stabilize)),
        Command("effect WHO EFFECT [DURATION] [damage=DICE] [heal=DICE] [by=WHO]",
                "Start an effect. damage and heal recur each round; by ties it to concentration",
                ("effect pcs blessed 6", "effect o1-3 held 2d4 by=bran",
                 "effect o4 burning 3 damage=1d6", "effect joe dodging until joe starts"),
                parsers.effect),
        Command("clear WHO [EFFECT]", "End an effect, or all of them", (), parsers.clear),
        Command("rest [WHO]", "Give the living party its full HP, and end its effects",
                ("rest",), on_several(Rest, needed=False)),
    ),
    "prep": (
        Command("find [TEXT]", "Search monsters, spells and parties; alone, list your library",
                ("find giant r",), prep.find),
        Command("store WHO [NAME]", "Keep a party, or one combatant, in your library",
                ("store party heroes", "store shaman Orc Shaman"), prep.store),
        Command("bring [PARTY]", "Add a party from your library", (), prep.bring),
        Command("import FILE [encounter=NAME]",
                "Take in a party's CSV, or JSON from Improved Initiative or the 5e API",
                (), prep.import_),
        Command("write FILE", "Write everyone here, unhurt, as a new encounter file",
                ("write ford.toml",), prep.write),
    ),
    "fights": (
        Command("system SYSTEM", "Choose the initiative system, before start",
                ("system d20",), parsers.system),
        Command("option OPTION VALUE", "Set an option; help options lists them",
                ("option death saves",), parsers.option),
        Command("name TEXT", "Name this fight", ("name The ford",), parsers.rename),
        Command("end", "Close the fight with a summary. The party goes on to the next one",
                (), chores.end),
        Command("open [FILE]", "Switch to a save or an encounter file; alone, list them",
                (), filing.open_),
        Command("new [SYSTEM]", "Switch to an empty fight", (), filing.new),
        Command("save NAME", "Keep a checkpoint", ("save before the boss",), filing.save),
        Command("load [CHECKPOINT]", "Bring a checkpoint back, as one step; alone, list them",
                (), filing.load),
        Command("saveas FILE", "Go on saving this fight in another file", (), filing.save_as),
        Command("reload", "Take in edits to the encounter file. Wounds, rolls and the turn stay",
                (), filing.reload),
        Command("restart", "Begin this encounter afresh, as one step", (), filing.restart),
        Command("show", "Put this fight on the players' view; start does so too", (), filing.show),
        Command("log", "Show the whole log", (), chores.show_log),
        Command("export [FILE]", "Write the log as Markdown", (), filing.export_log),
        Command("state", "Show the fight as text, or as JSON in a script", (), chores.show_state),
        Command("theme THEME", "terminal, dark, light, mono or ascii; it is remembered",
                ("theme dark",), chores.theme),
        Command("help [TOPIC]", "Show help on a command or a topic", ("help effect",), _help),
        Command("quit", "Leave. The fight is saved, and segue brings it back", (), chores.quit_),
    ),
}
# fmt: on
COMMANDS = {command.verb: command for section in SECTIONS.values() for command in section}
ALIASES = {"u": "undo", "r": "roll", "?": "help", "stabilise": "stabilize", "exit": "quit"}

SHORT_FORMS = (
    ("Enter", "start, next, or accept offered damage. It never rolls a player's die"),
    ("7 2 9", "the owed dice, in the order shown; joe 6 gives one of them, r rolls them all"),
    ("6 goblin", "add 6 goblin"),
    ("Orc: AC 6; ...", "add foes from a module's stat line; paste one or several"),
    ("o3 -7", "damage o3 7; o3 +7 heals; -7 alone hits the last target"),
    ("o1,2,3/ -24", "damage o1-3 24 half o3: a slash marks who saved"),
    ("o1 stun 3", "effect o1 stunned 3r, for known conditions"),
    ("joe dagger", "use joe dagger, for known weapons"),
    ("mia casts web", "cast mia web: WHO may come first. Also o1 dies, o2 flees, joe -prone"),
    ("joe ac=2", "set joe ac=2; joe alone is look joe"),
    ("3d6+2", "roll it and show each die"),
    ("u", "undo; also ctrl+z. u r is undo round"),
    ("... !", "overrule a rule of the game; the log says so"),
)


def find(word: str) -> Command | None:
    word = word.casefold()
    return COMMANDS.get(ALIASES.get(word, word))
