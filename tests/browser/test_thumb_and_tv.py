"""make browser: what the pages do by themselves, on a phone and on a TV."""

from collections import Counter
from itertools import combinations

import pytest
from playwright.sync_api import expect

from rules.campaign import DIRECTOR
from rules.dice import Pool, Role, parse_dice
from rules.samsara.actions.bidding import LockBid, Reveal, Roll
from rules.samsara.actions.characters import EarnDie, Join, Rename, SetConcept
from rules.samsara.actions.pushing import LetStand, Push
from rules.samsara.actions.scenes import EndRound, NoteStakes
from rules.samsara.actions.trust import AddContact, SetLink
from tests.browser.table import TV

LONG = "Carried the ferryman's whole family across the salt flats, twice. " * 28
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
    .filter(each => each.offsetWidth > 1 && [...each.childNodes].some(node => node.data?.trim()))
    .map(each => parseFloat(getComputedStyle(each).fontSize))) / innerHeight"""


def test_dice_are_corrected_on_one_page_and_tapped_to_bid_on_another(table):
    page = table.join(1).play("choose Begin scene\nok\nroll g6 g3 g1 b4 b2").tabs[1].page
    for name in ("Correct the dice", "good 3", "good 5", "Done"):
        table.taps(1, name)
    hand = page.get_by_role("group", name="Your dice")
    for die in ("good 1", "good 5"):
        expect(page.get_by_role("button", name="It is really")).to_have_count(0)
        hand.get_by_role("button", name=die).click()
    table.tabs[1].shoot().audit()
    table.taps(1, "Lock bid")
    assert Counter(table.table.hand_of(1).bid) == Counter(parse_dice("g5 g1"))


def test_the_word_on_a_tile_is_not_broken(table):
    table.join(1).play("choose Begin scene\nok\nroll g6 g3 g1 b4 b2").tap(1, "Correct the dice")
    for word in ("Add", "Done"):
        box = table.tabs[1].page.get_by_text(word, exact=True).bounding_box()
        assert box["height"] < box["width"], word


def test_a_draft_outlasts_moves_a_reload_and_a_refusal_and_back_goes_back(table):
    tab = table.join(1).tabs[1]
    table.taps(1, "Sheet")
    tab.field("Concept").fill("A wander")
    for move in (EarnDie(1, Role.GOOD, "Meanwhile"), Rename(1, "Ash")):
        table.viewer.do(move)
        table.settle()
    tab.sees("Ash", "#page").page.keyboard.type("er")
    expect(tab.field("Name")).to_have_value("Ash")
    tab.field("Name").fill("The Monk")
    tab.page.reload()
    table.sends(1, "Save Name")
    table.shows(1, "Someone is already called The Monk.")
    expect(tab.field("Name")).to_have_value("The Monk")
    table.taps(1, "Save Concept")
    assert table.table.player(1).concept == "A wanderer"
    table.taps(1, "Deeds")
    for shown in ("Earn a good die", "The Director begins the next one"):
        tab.page.go_back()
        table.shows(1, shown)


def test_a_tap_that_is_never_answered_does_not_freeze_the_phone(table):
    page = table.join(1).tabs[1].page
    page.clock.install()
    page.route("**/tap", lambda route: None)
    table.sends(1, "Sheet")
    page.clock.fast_forward(8000)
    table.shows(1, "The kiosk did not answer")
    # While any route stands, each request waits for this thread, which is the kiosk's loop too.
    page.unroute_all(behavior="ignoreErrors")
    table.taps(1, "Sheet")
    table.viewer.campaign.notices[1].show(LONG)
    table.settle().shows(1, "salt flats")
    assert page.locator("#notice").bounding_box()["height"] < 100


def test_a_doubled_tap_does_not_take_the_final_step_that_appears_under_it(table):
    table.join(DIRECTOR, 1, 2).tap(DIRECTOR, "Begin scene", "Accept")
    table.play("roll g6 g3 g1 b4 b2\nroll g5 g5 g2 g1 b3\nroll t6 t6 t5 t2").tap(1, "Lock")
    page = table.tap(2, "Lock").tabs[DIRECTOR].page
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    table.tap(DIRECTOR, "Lock")
    reveal = page.get_by_role("button", name="Reveal", exact=True)
    reveal.click(force=True)
    reveal.press("Enter")
    table.ask("/table")
    assert not table.table.round.revealed
    page.clock.resume()
    table.taps(DIRECTOR, "Reveal")
    assert table.table.round.revealed


def test_no_badge_on_the_trust_map_covers_another(table):
    names = ["Ferryman", "Clerk", "Treasurer", "Ana", "Bo"]
    for action in (
        *map(AddContact, names[3:]),
        *(SetLink(ends, at % 4) for at, ends in enumerate(combinations(names, 2))),
    ):
        table.viewer.do(action)
    table.join(DIRECTOR).tap(DIRECTOR, "Menu", "Director&#39;s secrets", "Trust map")
    badges = table.tabs[DIRECTOR].sees("Ana").page.locator(".rating circle").all()
    boxes = [badge.bounding_box() for badge in badges]
    assert len(boxes) >= 8
    for one, other in combinations(boxes, 2):
        assert abs(complex(one["x"] - other["x"], one["y"] - other["y"])) >= one["width"] - 1


def test_the_code_on_a_tv_is_large_until_every_player_has_a_phone(table):
    code = table.join(None, 1).tabs[None].page.locator(".qr-code")
    expect(code).to_be_in_viewport(ratio=1)
    assert code.bounding_box()["height"] > 0.4 * TV["height"]
    table.join(2).until(lambda: code.bounding_box()["height"] < 0.25 * TV["height"])


@pytest.mark.parametrize("players", [2, 8])
def test_a_tv_shows_a_whole_round_with_no_small_text_however_long_the_texts(table, players):
    do, tv = table.viewer.do, table.join(None).tabs[None]

    def fits(text, name=None):
        table.settle()
        tv.sees(text, ".now").shoot(name if players == 8 else None)
        assert tv.page.evaluate(SMALLEST_TEXT) >= 0.027, text
        assert tv.page.locator(".now").evaluate("now => now.scrollHeight <= now.clientHeight + 1")

    for action in (
        *[Join(Pool(3, 2))] * (players - 2),
        Rename(1, "Bartholomew Featherstonehaugh the Younger"),
        SetConcept(2, LONG),
        NoteStakes(LONG),
        EarnDie(2, Role.BAD, LONG),
    ):
        do(action)
    fits("Between scenes")
    table.play("choose Begin scene\nok")
    fits("rolls")
    for seat in table.viewer.seats:
        roles = table.table.pool_of(seat).roles
        dice = parse_dice(
            " ".join(f"{role[0]}{(seat + at) % 6 + 1}" for at, role in enumerate(roles))
        )
        do(Roll(seat, dice))
        do(LockBid(seat, dice[:2]))
    do(Reveal())
    fits("narrat", "table-reveal")
    do(Push(DIRECTOR, table.viewer.private(DIRECTOR).spare[0], 1))
    fits("Director pushes")
    do(LetStand())
    do(EndRound())
    fits("Round 1 is over")


def test_back_is_not_lost_while_the_last_tap_still_waits_for_its_answer(table):
    page = table.join(1).tabs[1].page
    page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (...given) => {
            const answer = await real(...given);
            if (!window.release) await new Promise((resolve) => (window.release = resolve));
            return answer;
        };
    }""")
    table.taps(1, "Sheet")
    table.until(lambda: page.evaluate("Boolean(window.release) && history.state?.depth === 2"))
    page.go_back()
    page.evaluate("release()")
    table.shows(1, "The Director begins the next one")
