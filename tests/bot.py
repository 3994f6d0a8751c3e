"""Plays round after round on a live kiosk, answering each screen as it is drawn."""

from random import Random

from kiosk.signals import Button, Press, Release
from tests.kit import TWO_PLAYERS, ExactRig, Kiosk

OK, PEEK = Button.OK, Button.PEEK


def seat_two_players(data):
    Kiosk(data).play(TWO_PLAYERS).host.close()
    return data


class Bot:
    def __init__(self, live, seed):
        self._live, self._chance, self._rig = live, Random(seed), ExactRig()

    def moves(self, screen):
        """What to do next. Dice arrive as the camera's reports would."""
        view = screen.view
        if view.name == "roll":
            dice = (f"{role[0]}{self._chance.randint(1, 6)}" for role in view.dice_prompt.dice)
            self._rig.sight(self._rig.reading(" ".join(dice)))
            return [self._rig._reports.pop()]
        if view.secret:
            return [Release(PEEK), Press(PEEK)]
        button = OK
        if view.name == "ready":  # a reveal is never taken from a held Peek or a doubled OK
            return [Press(PEEK), Release(PEEK), Press(OK), Release(OK)]
        if view.name == "pushes":
            label = view.choices[screen.selected].label
            pushing = label == "Player 1 pushes" and self._chance.random() < 0.5
            button = OK if pushing or label == "End the round" else Button.RIGHT
        return [Press(button), Release(button)]

    def __call__(self, screen):
        for move in self.moves(screen):
            self._live.console.post(move)
