"""The Director checks the trouble count by camera, at any time and without starting a bid."""

from dataclasses import dataclass

from kiosk.core import acts
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.rolls.wanted import dice_of
from kiosk.signals import Sighted
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, DicePrompt, View
from rules.campaign import DIRECTOR
from rules.dice import Pool, count_dice
from rules.samsara.actions.characters import SetPool
from rules.samsara.view import Stage
from vision.reading import Problem


@dataclass
class TroubleCount:
    """The page keeps only a count, so it can show nothing of a hand."""

    viewer: SamsaraViewer
    counted: int | None = None
    doubt: str = ""

    def __call__(self) -> View:
        viewer, public = self.viewer, self.viewer.public
        director = public.at(DIRECTOR)
        held = (director.pool or Pool()).size - len(public.wounds)
        headline = "Put the trouble dice in" if viewer.at_kiosk else "Show the trouble dice"
        choices = [Choice("Done", viewer.navigator.go_home)]
        if self.counted == held:
            headline = f"{count_dice(held, 'trouble')}, as it should be"
        elif self.counted is not None:
            headline = f"{held} expected, {self.counted} seen"
            if not public.bids and director.stage not in (Stage.TO_BID, Stage.LOCKED):
                accept = acts.does(viewer, SetPool(DIRECTOR, Pool(trouble=self.counted)), closing=1)
                choices.append(Choice(f"Accept {count_dice(self.counted)}", accept))
        if viewer.at_kiosk:  # from afar, it could read whatever is in the tray by now
            choices.append(Choice("Look again", viewer.kiosk.tray.look_again))
        # Unless it is secret, a phone's photo would go to the Director's hand below this page.
        wanted = tuple(Pool(trouble=held).roles)
        camera = DicePrompt(self._count, "trouble-count", wanted, secret_to=viewer.phone)
        return View(
            "trouble-count",
            "Director",
            headline,
            f"The Director should hold {held}. No value is shown or kept.",
            self.doubt or (viewer.kiosk.tray.fault if viewer.at_kiosk else ""),
            dice=faces(Pool(trouble=self.counted or 0)),
            seat=DIRECTOR,
            choices=tuple(choices),
            camera=camera,
        )

    def _count(self, seen: Sighted) -> None:
        reading = seen.sighting.reading
        doubts = (each.advice for each in reading.problems if each is not Problem.VALUE)
        self.counted, self.doubt = Pool.of(dice_of(reading)).trouble, next(doubts, "")


def trouble_count_choice(viewer: SamsaraViewer) -> Choice:
    def begin() -> None:
        viewer.navigator.open(TroubleCount(viewer))
        if viewer.at_kiosk and viewer.kiosk.tray.occupied:
            viewer.kiosk.tray.look_again()

    return Choice("Count the trouble dice", begin)
