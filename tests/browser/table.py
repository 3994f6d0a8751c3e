"""The real kiosk with its simulated tray, and headless Chromium as every phone."""

import os
import shutil
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
import pygame
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from kiosk.signals import Throw
from kiosk.ui.painter import paint
from rules.dice import parse_dice
from tests.live import Live
from tests.pico import until

PHONE, TV = {"width": 360, "height": 740}, {"width": 1280, "height": 720}
expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


class Tab:
    def __init__(self, browser, url, size=PHONE, script=""):
        self.page, self.errors = browser.new_context(viewport=size).new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.add_init_script(script)
        self.page.goto(url)

    def sees(self, text, part="body"):
        expect(self.page.locator(part)).to_contain_text(text)
        return self

    def tap(self, *names):
        """By the name that a screen reader gives the button."""
        for name in names:
            # Advice that arrives under the finger makes a tap stale, and a person taps again.
            assert any(self._click(name) == 204 for _ in range(2)), name
        return self

    def _click(self, name):
        with self.page.expect_response("**/tap") as answer:
            self.page.get_by_role("button", name=name).first.click()
        self.page.wait_for_timeout(60)
        return answer.value.status

    def write(self, text):
        self.page.get_by_role("textbox").fill(text)
        return self.tap("Done")

    def shoot(self, name=None):
        """It must fit its screen's width. DICECUP_SCREENSHOTS names a folder to keep it in."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        assert self.errors == []
        if name and (folder := os.environ.get("DICECUP_SCREENSHOTS")):
            self.page.evaluate("document.fonts.ready")
            picture = Image.open(BytesIO(self.page.screenshot()))
            picture.quantize(128).save(Path(folder, f"web-{name}.png"), optimize=True)
        return self


class WebTable(Live):
    def __init__(self, data, address):
        super().__init__(data, sim=True, web=address)

    def menu(self, *labels):
        self.key("back", pygame.KEYDOWN).sees("Campaigns").key("back", pygame.KEYUP)
        for label in labels:
            self.choose(label)
        return self

    def scan(self, name):
        """Makes a seat's link with the buttons, and reads its code off the smallest screen."""
        until(lambda: self.host and self.host.phones.serving)
        self.menu("Phones", name).sees("A link opens").key("ok").sees("Peek shows it")
        self.key("peek", pygame.KEYDOWN).sees("Scan it")
        paint(surface := pygame.Surface((480, 320)), self.screen)
        self.key("peek", pygame.KEYUP).menu().key("back")
        until(lambda: self.screen.view.name != "menu")
        picture = np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1))
        return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]

    def table_view(self, browser):
        until(lambda: self.host and self.host.phones.serving)
        return Tab(browser, f"{self.host.phones.url}/table", TV)

    def throw(self, faces):
        until(lambda: self.screen.view.catch)
        self.host.devices.camera(Throw(tuple(faces)))

    def roll(self, dice):
        """Through the real reader."""
        before = self.viewer.table
        self.throw((self.viewer.kiosk.colours[die.role], die.value) for die in parse_dice(dice))
        until(lambda: self.viewer.table != before)
