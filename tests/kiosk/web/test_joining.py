"""Taking a seat from /join, and what a link is bound to."""

import shutil

import pytest

from kiosk.games.registry import GAMES
from kiosk.web.pages import open_lobby
from rules.campaign import DIRECTOR
from rules.dice import Pool
from rules.samsara.actions.characters import Join, Leave
from rules.samsara.actions.trust import ChangeTrust
from tests.kit import example_kiosk, with_example
from tests.paths import FIXTURES

STORED_LINKS = FIXTURES / "phones-1/phones.json"


def test_a_free_seat_is_claimed_once_in_sight_of_the_table(serve):
    table = serve().join(None)
    assert table.claim(1) == ""
    assert "The Courier" in table.sent(1, "header")
    assert table.sent(None, "news") == "The Courier has joined on a phone."
    assert "The Courier has joined" in table.words
    assert table.claim(1) == "The Courier is on another phone already."
    assert table.claim(7) == table.claim(2, name="Someone who left") == "That seat has gone."
    table.play("menu\nchoose Phones\nchoose Joining")
    assert table.claim(2).startswith("Joining is closed")
    assert "Monk" not in table.ask("/join")[1]
    assert table.sent(None, "invite").strip() == ""
    table.tap(1, "Sheet")


def test_the_directors_seat_and_a_live_hand_need_a_press_at_the_kiosk(serve):
    table = serve().play("choose Begin scene\nok\nroll g6 g3 g1 b4 b2")
    for seat in (DIRECTOR, 1):
        assert table.claim(seat) == ""
        assert list(table.streams[seat].latest) == ["waiting"]
        assert table.claim(seat).startswith("Another phone has just asked")
        assert table.ask("/campaign", table.tokens[seat])[0] == 403
        assert table.ask("/photo", table.tokens[seat], b"")[0] == 401
        table.play("ok" if seat == DIRECTOR else "choose Yes")
    assert table.ask("/events", table.tokens[DIRECTOR])[0] == 401
    assert "Your bid" in table.sent(1)


@pytest.mark.parametrize("game", GAMES.listed)
def test_a_newcomer_makes_a_character_in_any_game(serve, game):
    table = serve(game)
    before = dict(table.viewer.seats)
    assert table.claim(name=before[1].upper()).startswith("Someone is already called")
    assert table.viewer.seats == before
    assert table.claim(name=" <b>Ash ", way="3 good, 2 bad" if game == "samsara" else "") == ""
    (seat,) = table.viewer.seats.keys() - before.keys()
    assert "&lt;b&gt;Ash" in table.sent(seat, "header")
    assert game != "samsara" or table.table.pool_of(seat) == Pool(3, 2)


def test_a_link_opens_no_other_campaign_that_gets_its_number(serve, tmp_path):
    table = serve().join(1)
    table.close()
    for file in (tmp_path / "data/campaigns").glob("1.sqlite*"):
        file.unlink()
    with_example("samsara", tmp_path / "data")
    assert serve().ask("/seat", table.tokens[1])[0] == 401


def test_after_a_restore_a_link_opens_its_own_character_or_nothing(serve):
    table = serve().join(1, 2)
    table.folder.campaigns.back_up(1)
    table.viewer.do(Leave(2))
    table.streams.pop(2).close()
    table.claim(name="Ash")
    table.viewer.do(Join(None))
    table.close()
    table.folder.campaigns.restore(1, table.folder.campaigns.backups(1).newest())
    restored = serve()
    assert restored.viewer.seats[2] == "The Monk"
    assert [restored.ask("/seat", table.tokens[seat])[0] for seat in (1, 2)] == [200, 401]


def test_a_link_of_format_1_is_not_handed_to_a_new_campaign(serve, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(STORED_LINKS, tmp_path / "data")
    with_example("samsara", tmp_path / "data")
    assert serve().ask("/campaign", "a stored token")[0] == 401


def test_a_link_of_format_1_is_not_handed_to_a_campaign_begun_at_the_kiosk(serve, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(STORED_LINKS, tmp_path / "data")
    assert serve().ask("/campaign", "a stored token")[0] == 401


def test_a_table_that_had_only_links_is_not_opened_to_all_by_an_upgrade(serve, tmp_path):
    shutil.copy(STORED_LINKS, with_example("samsara", tmp_path / "data"))
    for _ in range(2):
        table = serve()
        assert table.ask("/seat", "a stored token")[0] == 200
        assert table.claim(1).startswith("Joining is closed")
        table.close()


def test_undoing_a_join_and_a_leave_gives_nobody_anothers_trust(tmp_path):
    campaign = example_kiosk("samsara", tmp_path).viewer.campaign
    contact = campaign.table.network.contacts[0].name
    before = campaign.table.network
    for action in (Leave(2), Join(None), ChangeTrust(2, contact, 1), ChangeTrust(2, contact, 1)):
        campaign.do(action)
    for _ in range(2):
        campaign.undo(campaign.journal.undoable().seq)
    assert campaign.seats[2] == "The Monk"
    assert campaign.table.network == before


def test_campaigns_of_one_name_are_told_apart(tmp_path):
    table = example_kiosk("samsara", with_example("samsara", tmp_path))
    table.play("menu\nchoose Campaigns\nexpect No. 1 · playing\nexpect No. 2 · scene 0")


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
