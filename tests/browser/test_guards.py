"""make browser: what a real browser is sent, and what it shows when it is refused."""

import re

import pytest

from rules.campaign import DIRECTOR
from tests.browser.browsed import Browsed
from tests.web import free_address, revealed, samsara_with


def test_no_byte_to_another_tab_depends_on_hidden_dice(tmp_path, browser):
    runs, address = [], free_address()
    for spares in ("g1 g2 b1", "g5 g3 b4"):
        samsara_with(table := Browsed(tmp_path / spares, browser, address), spares)
        runs.append({s: re.sub(r'"edition": "\w{12}"', "", table.received(s)) for s in table.tabs})
        table.close()
    assert [seat for seat in runs[0] if runs[0][seat] != runs[1][seat]] == [1]
    assert all("The Monk pushes" in received for received in runs[0].values())


@pytest.mark.parametrize("path", ["", "#wrong"])
def test_a_missing_or_wrong_token_gets_nothing(table, path):
    tab = table.open(path).sees("This link opens no seat", "#no-seat:visible")
    assert "Courier" not in tab.page.content() + tab.page.evaluate("received")


def test_a_doubled_tap_is_applied_once_and_a_stale_one_says_so(table):
    page = table.join(1).tap(1, "Sheet").tabs[1].page
    page.get_by_role("button", name="Sit out").dblclick()
    table.shows(1, "Come back")
    table.sends(1, "Come back")
    table.viewer.campaign.undo(table.viewer.campaign.journal.undoable().seq)
    table.shows(1, "The table had moved on")
    assert table.told == ["The Courier sits out.", "Undone: The Courier sits out."]


def test_of_two_pushes_at_once_one_stands_and_the_other_is_told(table):
    revealed(table)
    for seat in (2, 1):
        table.sends(seat, re.compile("^Push"))
    table.until(lambda: table.table.round.exchange)
    first = table.table.round.exchange.seat
    (second,) = {1, 2} - {first}
    table.shows(second, "The table had moved on")
    table.shows(second, f"{table.viewer.seats[first]} pushes")


def test_an_oversized_upload_and_a_flood_are_refused_in_words(table, tmp_path):
    page = table.join(DIRECTOR).tabs[DIRECTOR].page
    with (large := tmp_path / "large.json").open("wb") as file:
        file.truncate(200_000_001)
    page.get_by_text("Campaign files").click()
    page.get_by_label("Upload").set_input_files(large)
    table.tabs[DIRECTOR].sees("That is too large: the most is 200,000 kB.", "#file-result")
    assert table.folder.campaigns.numbers() == [1]
    flood = "Promise.all([...Array(400).keys()].map(n => fetch(`/?${n}`).then(r => r.status)))"
    assert set(page.evaluate(flood)) == {200, 429}
