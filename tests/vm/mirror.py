"""Plays the machine's kiosk from outside, beside a twin on this computer.

The twin gets the same presses, so it knows what the machine's display should show, and where.
"""

import time
from dataclasses import replace

import cv2
import numpy as np
import pygame

from kiosk.signals import Button, Press, Release, Tap, Typed
from kiosk.ui.painter import paint
from tests.vm import image
from tests.vm.machine import PANEL

_KEYS = {
    Button.LEFT: "left",
    Button.RIGHT: "right",
    Button.OK: "ret",
    Button.BACK: "esc",
    Button.PEEK: "spc",
}
_SECONDS = 600
_ALIKE = 24  # of 255: the two computers smooth letters a little differently


def _coarse(picture):
    return cv2.resize(picture, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA).astype(int)


def _differences(one, other):
    return np.abs(one - other).max(axis=2) > _ALIKE


class Mirror:
    def __init__(self, machine, twin):
        self.machine, self.twin, self._changes = machine, twin, []
        self._seen = _coarse(np.zeros((*PANEL[::-1], 3), np.uint8))
        play = twin.rig.play

        def relay(host, step):
            self._queue(step)
            play(host, step)

        twin.rig.play = relay

    def play(self, script):
        """On the keyboard. It returns once the display shows what the twin's does."""
        self.machine.run("sleep 0.6")  # or the first press might pass for a doubled one
        self.twin.play(script)
        changes, self._changes = self._changes, []
        for start in range(0, len(changes), 2):  # together, lest a press be taken for a hold
            self.machine.keys(*changes[start : start + 2])
            time.sleep(0.2)
        return self.shows_the_same()

    def touch(self, target):
        """On the first thing that the twin draws for that button, or for that choice's index."""
        area = next(
            area for area, each in self._painted(self.twin.host.screen())[1] if each == target
        )
        marked = np.zeros(self._upright_size()[::-1], bool)
        marked[area.centery, area.centerx] = True
        ((y, x),) = np.argwhere(self._turned(marked))
        self.machine.run(f"echo {x} {y} > /run/touch")
        self.twin.host.handle(Tap(target))
        return self.shows_the_same()

    def shows_the_same(self):
        """What is drawn must match, and so must the part that has just changed, however small."""
        screen, deadline = self.twin.host.screen(), time.monotonic() + _SECONDS
        wanted = [self._painted(each)[0] for each in (screen, replace(screen, notice=""))]
        while time.monotonic() < deadline:
            display = self.machine.display()
            for picture in map(_coarse, wanted if display.shape == wanted[0].shape else []):
                wrong = _differences(_coarse(display), picture)
                changed = _differences(self._seen, picture)
                drawn = _differences(np.median(picture, axis=(0, 1)), picture)
                if wrong.sum() <= drawn.sum() / 10 and (wrong & changed).sum() <= changed.sum() / 4:
                    self._seen = picture
                    return self
            time.sleep(1)
        cv2.imwrite(
            str(image.HOME / "mismatch.png"), np.hstack([wanted[0], cv2.resize(display, PANEL)])
        )
        raise AssertionError(f"not shown: {self.twin.words}. See {image.HOME}/mismatch.png")

    def until(self, condition):
        """For what the twin cannot know. It looks seldom, to leave the processor to QEMU."""
        deadline = time.monotonic() + _SECONDS
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(1)

    def _queue(self, step):
        if isinstance(step, Press | Release):
            self._changes.append((_KEYS[step.button], isinstance(step, Press)))
        elif isinstance(step, Typed):
            self._changes += [(step.text, True), (step.text, False)]

    @property
    def _rotation(self):
        return self.twin.host.kiosk.settings.display.rotation

    def _upright_size(self):
        return PANEL[::-1] if self._rotation in (90, 270) else PANEL

    def _turned(self, upright):
        return np.ascontiguousarray(np.rot90(upright, -self._rotation // 90))

    def _painted(self, screen):
        surface = pygame.Surface(self._upright_size())
        targets = paint(surface, screen)
        pixels = np.frombuffer(pygame.image.tostring(surface, "RGB"), np.uint8)
        return self._turned(pixels.reshape(surface.get_height(), -1, 3)[..., ::-1]), targets
