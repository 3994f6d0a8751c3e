"""Saves each new screen as a numbered PNG."""

from dataclasses import replace
from pathlib import Path

import pygame

from kiosk.settings.sections import Display
from kiosk.ui.painter import paint
from kiosk.ui.view import Screen


class Screenshots:
    """Saves a picture whenever the screen differs from the last."""

    def __init__(self, folder: Path, display: Display) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self.fit(display)
        self._last: Screen | None = None
        self.count = 0

    def fit(self, display: Display) -> None:
        self._surface = pygame.Surface((display.width, display.height))

    def take(self, screen: Screen) -> None:
        screen = replace(screen, progress=1.0)  # a moving figure is saved once, as it ends
        if screen != self._last:
            self._last, self.count = screen, self.count + 1
            paint(self._surface, screen)
            pygame.image.save(
                self._surface, str(self._folder / f"{self.count:03}-{screen.view.name}.png")
            )
