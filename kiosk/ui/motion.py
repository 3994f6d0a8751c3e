"""How far a view's moving figure has got."""

from dataclasses import dataclass

from kiosk.ui.figures import Moving
from kiosk.ui.view import Facts

_FRAMES_A_SECOND = 30


@dataclass
class Motion:
    """Plays each new figure once. It waits while another page is open over its own."""

    _cue: object = None
    _seconds: float = 0.0
    _played: float = 0.0

    def progress(self, view: Facts) -> float:
        figure = next((each for each in view.figures if isinstance(each, Moving)), None)
        cue = figure and figure.cue
        if cue != self._cue:
            self._cue, self._seconds, self._played = cue, figure.seconds if figure else 0, 0
        if self._played >= self._seconds:
            return 1.0
        return int(self._played * _FRAMES_A_SECOND) / _FRAMES_A_SECOND / self._seconds

    def advance(self, view: Facts, seconds: float) -> bool:
        """Whether there is a new frame to show."""
        before = self.progress(view)
        self._played += seconds
        return self.progress(view) != before

    def skip(self, view: Facts) -> None:
        self.progress(view)
        self._played = self._seconds
