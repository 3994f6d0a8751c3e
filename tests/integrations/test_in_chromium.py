"""The overlay and the Foundry module, in Chromium, against a real kiosk's feed."""

import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Thread

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules.anydice.rolling import CallFor
from rules.anydice.seating import Rename, TakeDice
from tests.browser.table import chromium
from tests.kit import BIDS_LOCKED, with_example
from tests.sharing import Feeding

LONGBOW = "choose Choose a roll\nchoose Ranger\nchoose Longbow\nroll d20:7 d20:16\nclear\n"
HOSTILE = "<img src=x onerror=alert(1)> [[1d20]]"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport={"width": 800, "height": 400}), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def table(tmp_path):
    table = Feeding(with_example("dice", tmp_path))
    yield table
    table.host.close()


@pytest.fixture
def foundry(page, table):
    """The module, set up for the table's kiosk, on a page from another origin."""
    files = partial(SimpleHTTPRequestHandler, directory=Path(__file__).parents[2])
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        page.goto(f"http://localhost:{server.server_port}/tests/integrations/foundry.html")
        page.wait_for_function("window.isReady")
        server.shutdown()
    change(page, "address", f" {table.url.removeprefix('http://')}/ ")
    change(page, "token", table.token.upper())
    expect(page.locator("#notices")).to_contain_text("Dicecup is connected.")
    return page


def change(page, setting, value):
    page.evaluate("([key, value]) => game.settings.set('dicecup', key, value)", [setting, value])


def wait_for_dice(page, *denominations):
    page.evaluate("dice => waitFor(dice)", denominations)


def results(page):
    return page.evaluate("results()")


def picture(page, name):
    shot = page.screenshot(omit_background=True, animations="disabled")
    if folder := os.environ.get("DICECUP_SCREENSHOTS"):
        Path(folder, f"{name}.png").write_bytes(shot)
    return Image.open(BytesIO(shot)).convert("RGBA")


def test_a_timed_overlay_shows_no_old_roll_and_a_long_name_hides_no_mark(page, table):
    table.viewer.do(Rename(1, "Ranger " * 12))
    table.play("seat 1\nroll d4:1\nclear")
    with page.expect_response("**/api/rolls*"):
        page.goto(f"{table.url}/overlay?seconds=10#{table.token}")
    table.play("choose Enter by hand\nchoose Add\nchoose d20:20\nchoose Done")
    expect(page.locator("li .total").first).to_have_text("20")
    expect(page.get_by_text("(typed)")).to_be_in_viewport(ratio=1)
    picture(page, "overlay-typed")
    table.viewer.do(CallFor(1, "d8-d4", "Bane"))
    table.see(table.rig.reading("black:d8:5 red:d4:2"))
    expect(page.locator("li .subtracted")).to_have_text("2")
    assert page.locator("li .what").last.evaluate("it => it.scrollWidth <= it.clientWidth")
    expect(page.locator("li .what").last).to_be_in_viewport(ratio=1)


def test_the_overlay_is_transparent_and_shows_the_latest_roll(page, table):
    table.play("roll d4:1\nclear\n" + LONGBOW)
    page.set_viewport_size({"width": 800, "height": 200})
    page.goto(f"{table.url}/overlay#{table.token}")
    expect(page.locator("li .total")).to_have_text(["21"])
    expect(page.locator("li .left-out")).to_have_text("7")
    shown = picture(page, "overlay")
    assert shown.getpixel((400, 5))[3] == 0 and shown.getpixel((400, 150))[3] > 200
    table.viewer.do(Rename(1, HOSTILE))
    table.viewer.do(TakeDice(1))
    table.play("roll tens:0 d10:7")
    expect(page.locator("li .who").last).to_have_text(HOSTILE)
    expect(page.locator("li").last.locator("text")).to_have_text(["00", "7"])
    table.sharing.renew()
    expect(page.locator("#fault")).to_contain_text("Check the token")


def test_the_overlay_shows_the_bids_of_a_reveal_together(page, table):
    table.host.kiosk.open_campaign(table.folder.campaigns.add())
    with page.expect_response("**/api/rolls*"):
        page.goto(f"{table.url}/overlay#{table.token}")
    table.play(BIDS_LOCKED + "ok 2")
    expect(page.locator("li .total")).to_have_count(3)
    assert sorted(page.locator("li .total").all_inner_texts()) == ["10", "10", "12"]


def test_real_dice_fill_a_pending_roll_and_other_throws_go_to_chat(foundry, table):
    wait_for_dice(foundry, "d20", "d20", "d100")
    table.play(LONGBOW + "roll tens:40 d10:2\nclear")
    table.viewer.do(Rename(1, HOSTILE))
    table.viewer.do(TakeDice(1))
    table.play("roll d8:5")
    expect(foundry.locator("#chat li")).to_contain_text(["<img src=x onerror=alert(1)>"])
    assert results(foundry) == [7, 16, 42]
    assert foundry.locator("#chat li").count() == 1
    assert "[[" not in foundry.locator("#chat").text_content()


def test_only_a_fresh_throw_of_the_right_person_fills_a_roll(foundry, table):
    change(foundry, "who", "ranger, Monk")
    table.play("roll d20:1\nclear\nchoose Who throws\nchoose Ranger\nroll d20:6")
    expect(foundry.locator("#chat li")).to_have_text(["Ranger rolls d20: 6."])
    wait_for_dice(foundry, "d20")
    table.play("choose Correct the dice\nchoose d20:6\nchoose d20:9\nchoose Done\nclear")
    expect(foundry.locator("#chat li")).to_have_count(2)
    table.play("roll d20:12\nclear")
    foundry.wait_for_function("results()[0] === 12")


def test_a_roll_made_during_a_break_goes_to_chat_once(foundry, table, tmp_path):
    wait_for_dice(foundry, "d20")
    table.host.phones.close()
    expect(foundry.locator("#notices")).to_contain_text("cannot be reached")
    table.play("roll d20:3").host.close()
    again = Feeding(tmp_path, table.url.removeprefix("http://"))
    expect(foundry.locator("#chat li")).to_have_text(["The table rolls d20: 3."])
    assert results(foundry) == [None]
    again.sharing.revoke()
    expect(foundry.locator("#notices")).to_contain_text("refused the token")
    again.host.close()


@pytest.mark.parametrize(
    ("slots", "order", "dice", "filled"),
    [
        ("d6 d6", "", "d6:2 d6:5", [2, 5]),
        ("d6 d6", "", "d6:5 d6:2", [5, 2]),
        ("d12 d12", "yellow, purple", "purple:d12:9 yellow:d12:4", [4, 9]),
        ("d10[red] d10 d10", "", "black:d10:9 black:d10:3 red:d10:1", [1, 9, 3]),
        ("d10 d10[red]", "", "red?:d10:9 red?:d10:3", [None, None]),
        ("f f", "", "fate:0 fate:-1", [0, -1]),
    ],
)
def test_a_dies_slot_follows_its_colour_and_never_its_value(
    foundry, table, slots, order, dice, filled
):
    change(foundry, "colours", order)
    wait_for_dice(foundry, *slots.split())
    table.see(table.rig.reading(dice)).play("clear\nroll d4:1")
    expect(foundry.locator("#chat li").last).to_contain_text("d4")
    assert results(foundry) == filled
