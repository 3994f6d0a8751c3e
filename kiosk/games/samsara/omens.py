"""Taking a location or trust roll, which is nobody's hand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kiosk.core.tray import dice_of
from kiosk.games.samsara.rolls import checking, hand_editor, mismatch, require_unclaimed
from kiosk.games.samsara.session import SamsaraSession
from kiosk.rolls.hand_editor import HandEditor
from kiosk.signals import Sighted
from kiosk.ui.view import Catch, Choice, View, faces
from rules.chance import percent
from rules.dice import Dice, Pool, Role
from rules.refusal import require
from rules.samsara.bids import Kind
from rules.samsara.omens import omen_odds
from vision.reading import remains_of


def odds_in_words(pool: Pool, name: Callable[[Kind], str]) -> str:
    odds = omen_odds(pool).items()
    return " · ".join(
        f"{name(kind)}: {percent(chance) if chance else 'unavailable'}" for kind, chance in odds
    )


@dataclass
class OmenRoll:
    session: SamsaraSession
    title: str
    pool: Pool | None  # none for a quick roll of any good and bad dice
    accept: Callable[[Dice, bool], object]  # the dice, and whether they were changed by hand
    odds: str = ""
    secret: bool = False
    roll: Sighted | None = None
    editor: HandEditor | None = None

    def __call__(self) -> View:
        if self.editor:
            return self.editor()
        by_hand = Choice("Enter by hand", partial(self._edit, ()))
        if self.roll:
            return self._check(self.roll, by_hand)
        session, colours = self.session, self.session.colours
        wanted = f"{colours[Role.GOOD]} and {colours[Role.BAD]} dice"
        return View(
            "omen-roll",
            self.title,
            f"Roll {session.in_words(self.pool) if self.pool else wanted}",
            self.odds,
            session.tray.fault or "Take the last dice out first." * session.tray.occupied,
            dice=faces(self.pool or Pool()),
            choices=(by_hand, *[Choice("Read the tray now", self._read_tray)] * session.at_kiosk),
            catch=Catch(self._take, self.pool),
        )

    def _fits(self, dice: Dice) -> bool:
        return Pool.of(dice) == self.pool if self.pool else not Pool.of(dice).trouble

    def _read_tray(self) -> None:
        tray = self.session.tray
        # Dice that are there but not waiting were read before, and may be someone's hand.
        require(tray.pending or not tray.occupied, "Take the last dice out first.")
        tray.look_again()

    def _take(self, roll: Sighted) -> None:
        reading = roll.sighting.reading
        if self.roll is None or not remains_of(self.roll.sighting.reading, reading):
            require_unclaimed(self.session, reading)
        if self.secret:
            self.session.memory.secret_omen = reading
        self.roll, dice = roll, dice_of(reading)
        if reading.sure and self._fits(dice):
            self.accept(dice, False)

    def _edit(self, dice: Dice) -> None:
        roles = Role.GOOD, Role.BAD
        self.editor = hand_editor(
            self.title, dice, self.pool, roles, lambda dice: self.accept(dice, True)
        )

    def _check(self, roll: Sighted, by_hand: Choice) -> View:
        dice = dice_of(roll.sighting.reading)
        choices = [Choice("These are right", partial(self.accept, dice, False))] * self._fits(dice)
        choices += [
            Choice("Look again", self.session.tray.look_again),
            Choice("Correct it", partial(self._edit, dice)),
            by_hand,
        ]
        warning = mismatch(self.session, self.pool, Pool.of(dice))
        return checking(
            View("omen-check", self.title, warning=warning, catch=Catch(self._take, self.pool)),
            roll,
            dice,
            choices,
        )
