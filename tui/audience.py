"""What the players are shown, as this session knows it."""

from contextlib import suppress
from pathlib import Path

from rules.model.fight import Fight
from rules.refusal import Refusal
from saves.files import Signature
from saves.live import catalog, showing
from saves.live.showing import Showing


class Audience:
    def __init__(self, at_the_table: bool) -> None:
        self._at_the_table = at_the_table
        self._showing = Showing()
        self._version: Signature | None = None
        self._left_up: Path | None = None
        self.look_again()

    def look_again(self) -> None:
        self._name_shown: str | None = None  # until it is asked for
        self._is_known = False
        with suppress(Refusal):  # what was known before stands until the next look
            self._version, self._showing = showing.version(), showing.read()
            # A script, such as a trial of the next encounter, leaves the table's own fight up.
            self._left_up = None if self._at_the_table else catalog.last_fight()
            self._is_known = True

    def is_out_of_date(self) -> bool:
        """Whether another Segue has changed it, or it could not be read."""
        return not self._is_known or showing.version() != self._version

    def sees(self, save: Path, fight: Fight) -> bool:
        return self._showing.save == save and self._showing.allows(save, bool(fight.round))

    def sees_instead(self, save: Path) -> str:
        """The name of the fight that they are shown, if it is not this one."""
        shown = self._showing.save
        if shown is None or shown == save:
            return ""
        if self._name_shown is None:
            found = catalog.describe(shown)
            is_on = found and self._showing.allows(shown, bool(found.round))
            self._name_shown = found.name if found and is_on else ""
        return self._name_shown

    def show(self, save: Path, fight: Fight) -> None:
        showing.show(save, before_the_start=not fight.round)
        self.look_again()

    def keep_prep_secret(self, save: Path) -> None:
        """Showing one room before its start does not show the next."""
        self.look_again()
        if self._showing.early == save:
            showing.show(save)
            self.look_again()

    def take_off(self, save: Path) -> None:
        """This fight, and whichever they are shown."""
        showing.take_off(save, *filter(None, [self._showing.save]))
        self.look_again()

    def follow(self, save: Path, before: Fight, fight: Fight) -> None:
        """After a step: they see the fight that is being played."""
        if not self._is_known:
            self.look_again()
        is_taken_off = save in self._showing.taken_off
        is_played_on = not (self._showing.save == save or is_taken_off or fight.ended)
        if fight.round and (is_played_on or not before.round) and not self._would_intrude(save):
            with suppress(Refusal):  # the step stands, and the next one tries again
                self.show(save, fight)

    def _would_intrude(self, save: Path) -> bool:
        shown = self._showing.save
        return not self._is_known or (shown not in (None, save) and shown == self._left_up)

    def moved(self, old: Path, new: Path, fight: Fight) -> None:
        with suppress(Refusal):  # the fight has moved all the same
            if old in self._showing.taken_off:
                showing.take_off(new)
            elif self.sees(old, fight):
                showing.show(new, before_the_start=old == self._showing.early)
        self.look_again()
