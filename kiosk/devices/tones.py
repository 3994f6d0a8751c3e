"""A tone for each seat, so that the table hears whose secrets are on the screen."""

from contextlib import suppress
from functools import cache

import pygame

_RATE = 22050
_SEMITONES = (-12, 0, 2, 4, 7, 9, 12, 14, 16)  # the Director's, then a pentatonic scale


def pitch(seat: int) -> float:
    return 440 * 2 ** (_SEMITONES[seat] / 12)


@cache
def tone(seat: int) -> bytes:
    import numpy as np  # not before the first screen

    seconds = np.arange(_RATE // 3) / _RATE
    wave = np.sin(2 * np.pi * pitch(seat) * seconds)
    envelope = np.minimum(seconds / 0.005, 1) * np.exp(-14 * seconds)
    return bytes((wave * envelope * 12000).astype(np.int16).tobytes())


class Tones:
    """Plays the seats' tones, if there is a speaker."""

    def __init__(self) -> None:
        with suppress(pygame.error):  # many kiosks have no speaker
            pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)

    def sound(self, seat: int) -> None:
        if pygame.mixer.get_init():
            pygame.mixer.Sound(buffer=tone(seat)).play()
