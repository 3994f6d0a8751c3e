"""Touches on a display that is turned any way."""

import pygame
import pytest

from kiosk.settings.sections import Display
from kiosk.signals import Button, Tap
from kiosk.ui.canvas import PRIVATE
from kiosk.ui.window import Window
from tests.kit import FIRST_HAND, TWO_PLAYERS


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_touch_counts_once_whether_or_not_a_click_repeats_it(kiosk, rotation):
    window = Window(Display(width=480, height=320), simulator=False)
    window.fit(Display(rotation=rotation, width=480, height=320))
    window.show(kiosk(TWO_PLAYERS + FIRST_HAND).host.screen())
    surface = pygame.display.get_surface()
    x, y = pygame.mask.from_threshold(surface, PRIVATE, (9, 9, 9)).centroid()
    finger = {"x": x / surface.get_width(), "y": y / surface.get_height()}
    pygame.event.clear()
    pygame.event.post(pygame.event.Event(pygame.FINGERDOWN, finger))
    assert list(window.events()) == [Tap(Button.PEEK)]
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(x, y), touch=True))
    assert list(window.events()) == []
