"""Picking the dice of a finished roll that are to be thrown again."""

from dataclasses import dataclass, field, replace
from functools import partial

from kiosk.core.viewer import Viewer
from kiosk.games.dice.wanted import as_faces
from kiosk.ui.view import Choice, Layout, View
from rules.anydice.rolling import ThrowAgain
from rules.anydice.table import Roll, Table
from rules.campaign import DIRECTOR
from rules.dice import count_dice
from rules.notation.parsing import stored
from rules.notation.throws import Landed
from rules.refusal import require


@dataclass
class Picking:
    """It closes if the roll changes meanwhile."""

    viewer: Viewer[Table]
    roll: Roll
    secret: bool
    picked: set[int] = field(default_factory=set)

    def __call__(self) -> View:
        table = self.viewer.seen_by(DIRECTOR) if self.secret else self.viewer.table
        require(self.roll in table.rolls(self.secret), "That roll is over.")
        lying, picked = self.roll.tally.lying, self.picked
        done = Choice("Throw them", self._finish, verb="Done", id="done")
        return View(
            "dice-again",
            "Throw some again",
            f"{count_dice(len(picked))} to throw again" if picked else "Which dice?",
            choices=(*self._pushing(), *map(self._tile, lying), done),
            layout=Layout.TILES,
        )

    def _tile(self, landed: Landed) -> Choice:
        (face,), is_picked = as_faces([landed.die]), landed.number in self.picked
        switch = partial(self.picked.symmetric_difference_update, {landed.number})
        tile = Choice("", switch, (face,), verb="Pick", id=f"die {landed.number}")
        blank = replace(face, value=None)
        return replace(tile, dice=(blank,), verb="Keep", starred=True) if is_picked else tile

    def _pushing(self) -> list[Choice]:
        """Games that count successes throw the other dice again, and some keep their 1s too."""
        if not (self.roll.notation and stored(self.roll.notation).counts_successes):
            return []
        missed = {(die.kind, die.value) for die in self.roll.tally.dice if not die.counts}
        misses = [
            each for each in self.roll.tally.lying if (each.die.kind, each.die.value) in missed
        ]
        ways = {
            tuple(each.number for each in misses if each.die.value != 1): "Misses but 1s",
            tuple(each.number for each in misses): "All misses",
        }
        return [Choice(label, partial(self._pick, dice)) for dice, label in ways.items() if dice]

    def _pick(self, dice: tuple[int, ...]) -> None:
        self.picked = set(dice)
        self._finish()

    def _finish(self) -> None:
        self.viewer.do(ThrowAgain(self.roll.id, tuple(sorted(self.picked)), secret=self.secret))
        self.viewer.navigator.go_home()
