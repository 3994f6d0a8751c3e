"""The main journey in Firefox and WebKit: join, photograph, fix a die, bid, and watch the reveal.

It needs firefox-esr with geckodriver, and webkit2gtk-driver with a display (`xvfb-run`).
"""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By

from rules.campaign import DIRECTOR
from rules.dice import parse_dice
from tests.kit import with_example
from tests.web import Served, photo_of


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    if "DISPLAY" not in os.environ:
        pytest.skip("WebKit needs a display")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


class Person:
    """Turns the kiosk's loop while they wait for the browser."""

    def __init__(self, browser, table):
        self.browser, self.table = browser, table

    def find(self, path):
        found = []

        def is_there():
            self.table.phones.publish()
            try:
                found[:] = [
                    e for e in self.browser.find_elements(By.XPATH, path) if e.is_displayed()
                ]
            except WebDriverException:  # the page changed as it was searched
                found.clear()
            return found

        self.table.until(is_there)
        return found[0]

    def sees(self, text):
        return self.find(f'//*[contains(text(), "{text}")]')

    def ready(self, path):
        found = self.find(f'{path}[not(ancestor::*[contains(@class, "settling")])]')
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        return found

    def taps(self, path):
        self.ready(path).click()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_the_main_journey(start, tmp_path):
    (photo := tmp_path / "cup.jpg").write_bytes(photo_of("g6 g3 g1 b4 b2", size=(2400, 1800)))
    browser = start()
    table = Served(with_example("samsara", tmp_path / "data")).join(DIRECTOR, 2)
    person = Person(browser, table.tap(DIRECTOR, "Begin scene", "Accept"))
    try:
        browser.get(f"{table.phones.url}/join")
        person.taps('//button[@data-seat="1"]')
        person.sees("Roll 3 white, 2 black")
        camera = browser.find_element(By.ID, "camera")
        browser.execute_script("arguments[0].hidden = false", camera)
        camera.send_keys(str(photo))
        person.taps('//button[@data-die="good-3"]')
        person.taps('//div[@data-dice="good-3"]/button[.//*[@aria-label="good 5"]]')
        for die in ("good-5", "bad-4"):
            person.taps(f'//button[@data-die="{die}"]')
        person.taps('//button[text()="Lock bid"]')
        person.sees("Your bid is locked")
        assert set(table.table.hand_of(1).bid) == set(parse_dice("g5 b4"))

        table.play("roll g5 g5 g2 g1 b3\nroll t6 t6 t5 t2").tap(2, "Lock")
        table.tap(DIRECTOR, "Lock", "Reveal")
        person.sees("photo")
        person.taps('//button[text()="Sheet"]')
        person.ready('//label[span="Concept"]/textarea').send_keys(" and a map")
        browser.refresh()
        person.taps('//form[contains(@class, "changed")]/button')
        table.until(lambda: "and a map" in table.table.player(1).concept)
        browser.execute_script("history.back()")  # the driver's own would wait for the kiosk
        person.sees("Push which die?")

        browser.get(f"{table.phones.url}/table")
        table.tap(DIRECTOR, "Push a die", "At The Courier", "Push")
        person.sees("Director pushes")
    finally:
        browser.quit()
        table.close()
