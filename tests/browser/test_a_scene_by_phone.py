"""make browser: a whole scene, with no press at the kiosk."""

import re

from playwright.sync_api import expect

from rules.campaign import DIRECTOR
from rules.dice import Pool, parse_dice
from rules.samsara.actions.bidding import Roll
from rules.samsara.actions.trust import AddContact, SetLink


def test_a_scene_is_set_played_ended_and_read_on_phones(table):
    tabs = table.join(DIRECTOR, 1, 2).tabs

    def taps(seat, *names):
        for name in names:
            table.taps(seat, name)

    def writes(seat, field, text):
        tabs[seat].page.locator("summary", has_text=field).click()
        tabs[seat].page.locator("details[open] textarea").fill(text)
        table.taps(seat, f"Save {field}")

    def rolls(*hands):
        for seat, dice in zip((1, 2, DIRECTOR), hands, strict=True):
            table.viewer.do(Roll(seat, parse_dice(dice)))
        table.settle()

    taps(1, "Good: I help")
    taps(DIRECTOR, "Set the scene")
    writes(DIRECTOR, "Note the stakes", "Cross the river")
    taps(DIRECTOR, "Begin scene", "Accept")
    rolls("g6 g4 g3 b5 b2", "g5 g5 g2 g1 b3", "t6 t6 t5 t2")
    expect(tabs[1].page.locator(".bid")).to_have_count(3)
    tabs[1].shoot("bids").audit()
    taps(2, "Sheet", "your move", "Good 10")
    taps(1, "Good 10")
    taps(DIRECTOR, "Total 11", re.compile("^Reveal$"), "Push a die", "At The Monk", "trouble 6")
    taps(DIRECTOR, "Push a die", "At nobody", "trouble 2")
    taps(1, "Pass")
    taps(2, "Pass")
    taps(DIRECTOR, "End the round", "Next round")

    # The Courier's cup shows a die that was handed over unannounced.
    rolls("g6 g4 g3 b5 b2 t1", "g5 g5 g2 g1 b3 t1", "t6 t6")
    taps(1, "Yes: took 1 damage")
    assert (table.table.player(1).damage, table.table.trouble) == (1, 2)
    taps(DIRECTOR, "These are right", "Reveal now", "Reveal anyway", "The Monk")
    taps(DIRECTOR, "Another narrator", "The Courier shares it", "End the round", "Next round")
    taps(DIRECTOR, "Menu", "End the scene", "Heal", "The Monk heals 1", "Atone", "The Monk")
    writes(DIRECTOR, "The outcome", "They are across")
    assert table.table.player(2).pool == Pool(5)

    taps(2, "Story")
    with tabs[2].page.expect_download() as download:
        tabs[2].touch("Download the chronicle")
    story = download.value.path().read_text()
    assert story.index("Scene 1") < story.index("Cross the river") < story.index("They are across")
    taps(2, "Night 1")
    tabs[2].sees("They are across", "#page").shoot("story").audit()


def test_every_link_of_a_large_map_is_listed_and_one_is_rated_in_a_tap(table):
    names = [f"Agent {number}" for number in range(9)]
    for action in (*map(AddContact, names), *(SetLink(("Clerk", name), 1) for name in names)):
        table.viewer.do(action)
    table.join(DIRECTOR).tap(DIRECTOR, "Menu", "Director&#39;s secrets", "Trust map")
    listed = table.tabs[DIRECTOR].page.get_by_role("list", name="Links")
    for name in names:
        expect(listed).to_contain_text(f"Clerk and {name}")
    table.tap(DIRECTOR, "Agent 8", "Links")
    table.tabs[DIRECTOR].shoot("links").audit()
    table.taps(DIRECTOR, "3")
    assert table.table.network.rating("Agent 8", "Salt Guild") == 3


def test_a_refused_director_is_told_so_and_a_second_seat_takes_a_second_tap(table):
    tab = table.open("join")

    def shows(selector):
        table.until(tab.page.locator(selector).is_visible)

    tab.touch("Director")
    shows("#waiting")
    table.play("wait 0.1\nchoose No, refuse it")
    shows("#refused")
    tab.page.goto(f"{table.phones.url}/join")
    tab.touch("The Monk")
    shows("#header h1")
    tab.page.goto(f"{table.phones.url}/join")
    shows("#return")
    tab.touch("Create, and play")
    shows("#notice p")
    assert len(table.table.players) == 2
    tab.touch("Create, and play")
    table.until(lambda: len(table.table.players) == 3)
