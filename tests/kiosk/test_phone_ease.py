"""A table that plays from its phones is never sent to the kiosk's buttons without need."""

from kiosk.web.pages import open_lobby
from rules.campaign import DIRECTOR


def test_the_code_to_join_gives_way_when_play_begins(serve):
    table = serve().join(DIRECTOR)
    open_lobby(table.viewer, table.phones)
    assert table.claim(name="Ash") == ""
    assert "Scan to join" in table.words
    table.tap(DIRECTOR, "Begin scene", "Accept")
    assert "Scan to join" not in table.words and "Round 1" in table.words


def test_a_claim_is_still_asked_about_if_play_begins_meanwhile(serve):
    table = serve("dice").join(1)
    open_lobby(table.viewer, table.phones)
    table.claim(DIRECTOR)
    table.until(lambda: "May it play as" in table.words)
    table.tap(1, "Longbow").play("choose Yes, let it in")
    assert DIRECTOR in table.phones.linked
    assert "Throw 2d20" in table.words


def test_a_tap_fixes_ones_own_roll_of_any_dice(serve):
    table = serve("dice").join(1, 2).tap(1, "Damage").play("roll d8:5 d6:2")
    assert "Total 10 with +3" in table.sent(1)
    assert not table.phone(2).view.picks
    table.tap(1, "It is really.*d8 showing 7")
    assert (table.table.roll.tally.total, table.table.roll.source) == (12, "corrected")


def test_only_the_kiosk_speaks_of_a_seats_button(serve):
    table = serve().join(None, DIRECTOR, 1).tap(DIRECTOR, "Begin scene", "Accept", "Reveal now")
    assert "presses their button" in table.words
    assert "tap whose is highest" in table.sent(1)
    assert "their button" not in table.sent(1) + table.sent(None, "board")
