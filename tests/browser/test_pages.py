"""make browser: the pages in headless Chromium, against the real server."""

import re
import subprocess
import sys
from collections import Counter
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from kiosk.games.registry import GAMES
from kiosk.settings.address import parse_address
from rules.dice import parse_dice
from tests.browser.table import Tab, WebTable, chromium
from tests.kit import LOOPBACK, Kiosk, with_example
from tests.pico import until
from tests.web import Served, free_address

TWO_OF_3_AND_2 = "ok\nchoose 3 good, 2 bad\nok\nchoose Everyone"


@pytest.fixture
def at_the_table(tmp_path):
    def run(person, game=None, script="", camera=None):
        data = with_example(game, tmp_path / "data") if game else tmp_path / "data"
        Kiosk(data).play(script).host.close()

        def with_a_browser(kiosk):
            with chromium() as browser:
                person(kiosk, browser)

        WebTable(data, parse_address(LOOPBACK), camera).run(with_a_browser)

    return run


def named(verb, dice):
    """The button for those dice, in whichever order it shows them."""
    spoken = [f"{die.role} {die.value}" for die in parse_dice(dice)]
    return re.compile(
        rf"^{verb}(?:(?!Spare|Keeps).)*?(?:{' '.join(spoken)}|{' '.join(spoken[::-1])})"
    )


def test_two_phones_the_director_and_the_buttons_play_the_published_scene(at_the_table):
    def person(kiosk, browser):
        one, two, director = (
            Tab(browser, kiosk.scan(name)) for name in ("Player 1", "Player 2", "Director")
        )
        tv = kiosk.table_view(browser)

        def bids(phone, dice, bid, listed=True):
            kiosk.roll(dice)
            phone.sees("Tap a bid", "#page")
            phone.tap(*["Another pair"] * (not listed), named("Lock", bid))

        def push_at(name, die):
            director.tap("Push a die", f"At {name}", named("Push", die))

        director.tap("Begin scene", "More", "More", "Accept")
        one.sees("Your turn at the tray")
        kiosk.roll("g2 g3 g4 b6 b2")
        one.sees("Tap a bid")
        tv.sees("Waiting for 3 bids").shoot()
        bids(two, "g4 g5 g4 b1 b4", "g5 b4")
        one.tap(named("Lock", "g4 b6"))
        bids(director, "t4 t5 t1 t6 t3 t4", "t6 t5", listed=False)
        kiosk.sees("All bids are locked").key("ok")
        tv.sees("Director narrates")
        one.tap(named("Push", "g3"))
        director.tap(named("Counter", "t4"), "No answer")
        push_at("Player 1", "t3")
        two.sees("You may step in").shoot("counter")
        one.sees("You cannot beat the 3").audit().tap("Take the die")
        two.tap(named("Push", "g4"))
        tv.sees("Player 2 pushes 4").shoot("table").audit()
        kiosk.choose("No answer: it stands").choose("End the round")
        tv.sees("Round 1 ends: Player 1 3/2/1, Player 2 3/2/0, Director 5.")
        tv.sees("Round 1 is over", ".now").sees("Player 1 takes", ".now")

        kiosk.sees("Round 1 is over").key("ok")
        bids(one, "g5 g4 g2 b6 b3 t3", "g5 b6")
        bids(two, "g4 g4 g1 b6 b4", "g4 b6")
        bids(director, "t3 t5 t1 t5 t6", "t3 t1", listed=False)
        director.tap("Reveal")
        push_at("Player 1", "t5")
        one.tap("Take the die")
        two.tap(named("Push", "g4"))
        director.tap("No answer")
        push_at("Player 2", "t6")
        two.sees("takes the 6 as damage")
        director.tap("End the round", "Next round")
        tv.sees("Round 2 ends: Player 1 3/2/2, Player 2 3/2/1, Director 3.")

        bids(one, "g4 g1 g2 b3 b6 t6 t6", "t6 t6")
        bids(two, "g3 g4 g2 b6 b4 t3", "g4 b4", listed=False)
        bids(director, "t2 t6 t4", "t6 t4")
        director.tap("Reveal")
        push_at("Player 2", "t2")
        two.tap(named("Counter", "b6"))
        director.tap("End the round")
        tv.sees("Player 1 succumbs and leaves the scene.")
        one.sees("Round 3 ends: Player 1 3/2/2, Player 2 3/2/1, Director 3.")

    at_the_table(person, script=TWO_OF_3_AND_2)


def test_five_phones_join_and_play_a_round_from_photos_with_no_camera(at_the_table):
    hands = {f"Player {seat}": f"g6 g{seat} g1 b4 b2" for seat in range(1, 5)}
    hands["Director"] = "t6 t5 t4 t3 t3 t2 t1 t1"

    def person(kiosk, browser):
        address = kiosk.sees("Scan to join").code_on_the_screen()
        tv, tabs = kiosk.table_view(browser), {name: Tab(browser, address) for name in hands}
        tabs["Director"].shoot("join").audit()
        for name, tab in tabs.items():
            tab.touch(name)
        tabs["Director"].sees("Go to it, and choose Yes", "#waiting:visible")
        kiosk.choose("Yes, let it in")
        tv.sees("Director has a phone")
        tabs["Player 1"].sees("Photograph the dice").shoot("roll").audit()
        for seed, (name, tab) in enumerate(tabs.items()):
            tab.photograph(hands[name], seed=seed, size=(2400, 1800) if seed == 0 else None)
        for tab in tabs.values():
            tab.sees("Tap a bid", "#page")
        tabs["Player 1"].audit()
        for tab in tabs.values():
            tab.tap("Lock bid")
        tabs["Director"].tap(re.compile("^Reveal$"))
        expect(tv.sees("narrate").page.locator(".card", has_text="photo")).to_have_count(5)
        tabs["Player 2"].sees("Push which die?").shoot("reveal")
        assert max(tab.taps for tab in tabs.values()) <= 4
        for seat, name in kiosk.viewer.seats.items():
            assert Counter(kiosk.viewer.campaign.table.hand_of(seat).dice) == Counter(
                parse_dice(hands[name])
            )
        kiosk.menu().key("back").sees("narrate").key("right")
        tv.sees("Round 1 is over")

    four = "ok\n" + "choose 3 good, 2 bad\n" * 4 + "choose Everyone\nchoose Begin scene\nok"
    at_the_table(person, script=four, camera="none")


def test_sheets_secrets_and_files(at_the_table, tmp_path):
    markup = '<img src=x onerror="throw 1"><b>Ash</b>'

    def person(kiosk, browser):
        player, director = (Tab(browser, kiosk.scan(name)) for name in ("The Courier", "Director"))
        tv = kiosk.table_view(browser)
        player.tap("Sheet").sees("3 good dice, 2 bad").shoot("sheet").audit().write("Name", markup)
        for tab in (player, director, tv):
            assert tab.sees(markup).shoot().page.locator("img, b").count() == 0
        player.write("Name", "The Courier")

        keys = player.page.keyboard
        player.sees("Earn a good die").page.locator("#page h2").focus()
        keys.press("Tab")
        keys.press("Tab")
        keys.press("Enter")
        expect(player.field("The good deed")).to_be_focused()
        keys.type("Mended the well\n")
        player.sees("Sent for approval")
        director.tap("Approve (1)").sees("Mended the well").shoot("inbox").audit()
        director.tap(re.compile("^Approve$"))
        player.sees("Approved: ")

        director.tap("Menu", "Director's secrets", "Trust map").sees("Ferryman").shoot("trust")
        director.audit()
        director.page.locator("svg.graph g", has_text="Ferryman").click()
        director.sees("Paranoia", "#page")
        assert "Ferryman" not in tv.page.content() + player.page.content()

        director.tap("Menu").page.get_by_text("Campaign files").click()
        with director.page.expect_download() as download:
            director.page.get_by_role("button", name="Download, with secrets").click()
        download.value.save_as(tmp_path / "saved.json")
        for file, told in ((tmp_path / "saved.json", "2"), (GAMES.example("karmaic"), "3")):
            director.page.get_by_label("Upload").set_input_files(file)
            director.sees(f"is campaign {told}")

        kiosk.menu("Phones", "The Courier", "Revoke the link")
        player.sees("This link opens no seat", "#no-seat:visible")
        assert "Courier" not in player.page.locator("main").inner_text()

    at_the_table(person, "samsara")


def contest(kiosk, browser):
    player, tv = Tab(browser, kiosk.scan("Duellist")), kiosk.table_view(browser)
    kiosk.choose("A full contest").choose("Duellist").sees("resists").choose("Guards")
    kiosk.choose("Physical")
    player.tap("How Duellist acts", "Fencing", "Return").sees("Your turn").shoot("contest")
    tv.sees("Fencing +2").shoot("table-contest")


def unistat(kiosk, browser):
    player, tv = Tab(browser, kiosk.scan("Diver")), kiosk.table_view(browser)
    player.tap("Begin a conflict", "Game master").sees("story").shoot("unistat").tap("Many")
    tv.sees("Game master picks in secret").shoot()


def karmaic(kiosk, browser):
    player, tv = Tab(browser, kiosk.scan("Monk")), kiosk.table_view(browser)
    player.sees("KSV +13").shoot("karmaic").tap("A karmaic decision", "A positive issue")
    tv.sees("for 33 or under").shoot()


@pytest.mark.parametrize("person", [contest, unistat, karmaic])
def test_the_other_games(at_the_table, person):
    at_the_table(person, person.__name__)


def test_a_full_table_fits_a_tv(at_the_table):
    def person(kiosk, browser):
        last = kiosk.table_view(browser).page.get_by_role("listitem").filter(has_text="KSV").last
        expect(last).to_contain_text("Player 8")
        expect(last).to_be_in_viewport(ratio=0.99)

    at_the_table(person, "karmaic", "choose Add a player\n" * 6)


def test_the_demo_serves_a_table_that_rolls_by_itself():
    command = [Path(sys.executable).with_name("dicecup"), "demo", "--web", LOOPBACK]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo,
        chromium() as browser,
    ):
        try:
            links = dict(next(demo.stdout).strip().split(": ") for _ in range(4))
            Tab(browser, links["Director"]).tap("Begin scene", "Accept")
            Tab(browser, links["The Courier"]).sees("Your bid", "#page")
        finally:
            demo.terminate()


def test_a_page_from_another_origin_cannot_act(at_the_table, tmp_path):
    """Even if it has the token."""
    (tmp_path / "site").mkdir()
    site = HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    )
    Thread(target=site.serve_forever, daemon=True).start()
    attempt = """async ([url, token]) => {
        const body = JSON.stringify({edition: "", target: "sheet"});
        const headers = {Authorization: `Bearer ${token}`};
        return fetch(`${url}tap`, {method: "POST", headers, body}).then(r => r.status, () => 0);
    }"""

    def person(kiosk, browser):
        link = kiosk.scan("The Courier")
        player = Tab(browser, link).sees("Between scenes", "#page")
        foreign = Tab(browser, f"http://127.0.0.1:{site.server_port}/")
        assert foreign.page.evaluate(attempt, link.split("#")) == 0
        player.sees("Between scenes", "#page")
        assert player.page.evaluate(attempt, link.split("#")) == 204
        player.sees("Earn a good die", "#page")

    at_the_table(person, "samsara")
    site.shutdown()
    site.server_close()


def test_a_phone_comes_back_after_sleep_and_after_a_restart(tmp_path):
    address, data = free_address(), with_example("samsara", tmp_path / "data")

    def waits_for(table, tab, text):
        def shown():
            table.settle()
            return text in tab.page.locator("body").inner_text()

        until(shown)

    with chromium() as browser:
        table = Served(data, address)
        link = table.phones.link(1)
        table.settle()
        tab = Tab(browser, link).sees("Between scenes")
        tab.page.context.set_offline(True)
        table.play("choose Begin scene\nok")
        tab.page.context.set_offline(False)
        waits_for(table, tab, "Your turn at the tray")
        table.play("roll g6 g5 g1 b2 b2").close()
        tab.sees("Looking for the kiosk").page.evaluate("scrollTo(0, 9999)")
        expect(tab.page.locator("#connection")).to_be_in_viewport()
        table = Served(data, address).play("roll g1 g2 g3 g4 b5")
        waits_for(table, tab, "The Monk rolls.")
        assert "Looking for the kiosk" not in tab.page.locator("body").inner_text()
        table.close()
