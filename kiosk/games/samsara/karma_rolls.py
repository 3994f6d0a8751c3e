"""Taking a location or trust roll, which is nobody's hand."""

from collections.abc import Callable
from functools import partial

from kiosk.games.samsara.hands import require_unclaimed
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.rolls.flow import RollFlow
from kiosk.rolls.wanted import ByColour, as_dice, pool_in_words
from kiosk.signals import Sighted
from kiosk.ui.faces import faces
from kiosk.ui.view import Act, Choice, View
from rules.action import Action
from rules.campaign import DIRECTOR
from rules.chance import percent
from rules.dice import Dice, Pool, Role
from rules.polyhedra import Source
from rules.refusal import require
from rules.samsara.bids import BidKind
from rules.samsara.place_and_trust_rolls import result_odds
from rules.samsara.table import Table
from vision.reading import Reading, remains_of


def odds_in_words(pool: Pool, name: Callable[[BidKind], str]) -> str:
    odds = result_odds(pool).items()
    return " · ".join(
        f"{name(kind)}: {percent(chance) if chance else 'unavailable'}" for kind, chance in odds
    )


class KarmaRoll(RollFlow):
    """A roll of good and bad dice, asked for on a page of its own."""

    viewer: SamsaraViewer

    def __init__(
        self,
        viewer: SamsaraViewer,
        title: str,
        pool: Pool | None,  # none for a quick roll of any good and bad dice
        action: Callable[[Dice, Source], Action[Table]],
        result: Callable[[Dice], Act],
        *,
        secret: bool = False,
    ) -> None:
        super().__init__(
            viewer,
            title,
            ByColour(pool, (Role.GOOD, Role.BAD), viewer.kiosk.colours),
            lambda rolled: viewer.do(action(as_dice(rolled.dice), rolled.source)),
            secret_to=DIRECTOR if secret else None,
            then=lambda rolled: result(as_dice(rolled.dice))(),
        )
        self._pool, self._last = pool, Reading(())

    def begin(self, odds: str = "") -> None:
        self.open(partial(self._asking, odds))

    def take(self, seen: Sighted) -> None:
        reading = seen.sighting.reading
        if not remains_of(self._last, reading):
            require_unclaimed(self.viewer, reading)
        self._last = reading
        if self.secret_to is not None:
            self.viewer.shared.secret_roll = reading
        super().take(seen)

    def _asking(self, odds: str) -> View:
        tray, colours = self.viewer.kiosk.tray, self.viewer.kiosk.colours
        any_dice = f"{colours[Role.GOOD]} and {colours[Role.BAD]} dice"
        choices = [self.by_hand()]
        if self.viewer.at_kiosk:
            choices.append(Choice("Read the tray now", self._read_tray))
        return View(
            "karma-roll",
            self.who,
            f"Roll {pool_in_words(self._pool, colours) if self._pool else any_dice}",
            odds,
            tray.fault or ("Take the last dice out first." if tray.occupied else ""),
            dice=faces(self._pool or Pool()),
            choices=tuple(choices),
            camera=self.dice_prompt(),
        )

    def _read_tray(self) -> None:
        tray = self.viewer.kiosk.tray
        # Dice that are there but not waiting were read before, and may be someone's hand.
        require(tray.pending or not tray.occupied, "Take the last dice out first.")
        self.look_again()
