"""make browser: what is typed on a phone is kept for its own thing, saved, or named as lost."""

from contextlib import closing

from playwright.sync_api import expect

from rules.campaign import DIRECTOR
from rules.dice import Role
from rules.samsara.actions.at_the_table import NameNarrators, RevealWithTheTable
from rules.samsara.actions.characters import ChangePool, WriteDeed
from rules.samsara.actions.places import RemovePlace
from rules.samsara.actions.scenes import BeginScene, EndRound
from tests.browser.browsed import Browsed

ROLLED = (
    "choose Begin a conflict\nchoose Diver\nchoose Archivist\npeek\nchoose Strong\nrelease\n"
    "peek\nchoose Top\nrelease\nchoose Reveal\nroll d12:9 d8:2 d8:3\nroll d20:14"
)


def type_into(tab, summary, label, text):
    tab.page.locator("summary", has_text=summary).click()
    tab.field(label).fill(text)


def test_a_draft_of_one_deed_stays_with_that_deed(table):
    for index, text in ((1, "First"), (2, "Second")):
        table.viewer.do(WriteDeed(1, index, text))
    tab = table.join(1).tabs[1]
    for name in ("Sheet", "Deeds", "Good: First"):
        table.taps(1, name)
    tab.field("Write the deed").fill("A draft")
    table.viewer.do(ChangePool(1, ((Role.TROUBLE, 1),)))
    table.settle()
    for name, text in (("Good: Second", "Second"), ("Good: First", "A draft")):
        table.taps(1, "Return")
        table.taps(1, name)
        expect(tab.field("Write the deed")).to_have_value(text)


def test_the_next_button_saves_what_was_typed(table):
    tab = table.join(DIRECTOR).tabs[DIRECTOR]
    type_into(tab, "Note the stakes", "Stakes", "The ferry")
    table.taps(DIRECTOR, "Begin scene")
    table.taps(DIRECTOR, "Accept")
    for name in ("Menu", "Director's secrets", "Ask a favour", "Someone new", "The Monk"):
        table.taps(DIRECTOR, name)
    table.play("roll g6 g5 b1")
    tab.field("Name them").fill("The ferryman")
    table.taps(DIRECTOR, "Done")
    assert (table.table.stakes, table.table.network.contacts[-1].name) == (
        "The ferry",
        "The ferryman",
    )
    expect(tab.page.locator("#unsaved")).to_be_hidden()


def test_a_draft_whose_page_goes_is_shown_as_not_saved(table):
    tab = table.join(DIRECTOR).tabs[DIRECTOR]
    for name in ("Menu", "Places", "Night market"):
        table.taps(DIRECTOR, name)
    type_into(tab, "Add a problem", "The problem", "A flooded cellar")
    table.viewer.do(RemovePlace("Night market"))
    table.settle()
    tab.sees("Not saved: A flooded cellar", "#unsaved").shoot("not-saved").audit()


def test_a_newcomers_form_outlasts_a_reveal(table):
    table.viewer.do(BeginScene(4))
    tab = table.settle().open("join")
    tab.field("Name").fill("Ash")
    tab.page.get_by_role("combobox").select_option("1 good, 4 bad")
    for moves, is_open in (
        ([RevealWithTheTable(())], False),
        ([NameNarrators((1,)), EndRound()], True),
    ):
        for move in moves:
            table.viewer.do(move)
        table.settle()
        expect(tab.page.get_by_role("button", name="Create")).to_be_enabled(enabled=is_open)
    expect(tab.field("Name")).to_have_value("Ash")
    expect(tab.page.get_by_role("combobox")).to_have_value("1 good, 4 bad")


def test_the_side_stake_is_typed_on_through_the_opponents_swap(tmp_path, browser):
    with closing(Browsed(tmp_path / "data", browser, game="unistat")) as table:
        tab = table.play(ROLLED).join(1, 2).tabs[1]
        type_into(tab, "side stake", "The side stake", "The map stays")
        table.taps(2, "Swap the dice")
        expect(tab.field("The side stake")).to_have_value("The map stays")
        table.taps(1, "Save")
        assert table.told[-1] == "Diver names the side stake: The map stays"


def test_a_late_photo_and_a_secret_roll_are_plain_to_see(tmp_path, browser):
    with closing(Browsed(tmp_path / "data", browser, game="dice")) as table:
        tab, call = table.join(DIRECTOR).tabs[DIRECTOR], table.sent(DIRECTOR, "roll")
        table.taps(DIRECTOR, "Secret rolls")
        table.play("roll d20:12")
        tab.sees("Nobody else sees these dice").shoot("secret-roll").audit()
        table.photograph(DIRECTOR, "d20:7", call)
        table.settle()
        tab.sees("These dice were not counted").shoot("too-late").audit()
