"""Any dice on eight phones and a TV, and the fullest table view of Karmaic Influences."""

from contextlib import closing

from rules.anydice.seating import Join, SaveRoll
from rules.karmaic import actions as karmaic
from rules.karmaic.gods import God
from tests.browser.browsed import Browsed

SEATS = range(1, 9)
KEEP_WHAT_IS_SAID = "window.said = []; speechSynthesis.speak = (it) => said.push(it.text); 0"


def test_eight_phones_roll_initiative_at_once_and_the_tv_speaks_each(tmp_path, browser):
    with closing(Browsed(tmp_path, browser, game="dice")) as table:
        while len(table.table.players) < len(SEATS):
            table.viewer.do(Join())
        for seat in SEATS:
            table.viewer.do(SaveRoll(seat, "Initiative", f"d20+{seat}"))
        tv = table.join(None, *SEATS).tabs[None]
        tv.page.evaluate(KEEP_WHAT_IS_SAID)
        tv.touch("Speak results")
        for taps, shown in (("Initiative", "Call it off"), ("Enter by hand", "Die 1 of 1")):
            for seat in SEATS:
                table.taps(seat, taps)
                table.shows(seat, shown)
        table.settle()
        pages = [table.tabs[seat].page for seat in SEATS]
        faces = [
            page.get_by_role("button", name=f"d20 showing {seat + 10}").element_handle()
            for seat, page in zip(SEATS, pages, strict=True)
        ]
        for face in faces:  # all eight are sent before the kiosk's loop turns
            face.evaluate("it => it.click()")
        for seat in SEATS:
            table.shows(seat, f"Total {2 * seat + 10}")
        table.until(lambda: len(tv.page.evaluate("said")) == 1 + len(SEATS))
        assert sorted(tv.page.evaluate("said")[1:]) == sorted(table.told[-len(SEATS) :])
        tv.shoot("dice-tv")
        table.tabs[1].shoot("dice-result")
        table.taps(1, "Throw some again")
        table.taps(1, "d20 showing 11")
        table.settle().tabs[1].shoot("dice-again")


def test_the_tv_fits_every_effect_of_eight_characters(tmp_path, browser):
    with closing(Browsed(tmp_path, browser, game="karmaic")) as table:
        while len(table.table.characters) < len(SEATS):
            table.viewer.do(karmaic.Join())
        for seat in SEATS:
            for god in God:
                table.viewer.do(karmaic.SetLevel(seat, god, 10))
        page = table.join(None).tabs[None].shoot("karmaic-tv").page
        assert page.locator(".cell:visible").count() == len(SEATS) * (len(God) + 1)
        assert page.locator(".now").evaluate("it => it.scrollHeight <= it.clientHeight + 1")
