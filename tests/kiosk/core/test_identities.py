"""Requests, open pages and forms keep to their own thing, or say that it has gone."""

import json

import pytest

from kiosk.games.registry import GAMES
from kiosk.storage import exchange
from kiosk.web.messages import Answer, Refused
from rules.campaign import DIRECTOR
from rules.dice import Role
from rules.karmaic.actions import RemoveEvent
from rules.samsara.actions import characters, places, trust
from tests.kit import TWO_PLAYERS


@pytest.fixture
def table(kiosk):
    """Player 1's bad deeds are a blank one and then a written one, which a new pool reorders."""
    table = kiosk(TWO_PLAYERS)
    table.viewer.do(characters.WriteDeed(1, 4, "Stole the bell"))
    return table


def reorder(table):
    table.viewer.do(characters.ChangePool(1, ((Role.TROUBLE, 1),)))


def written(table):
    return [(deed.role, deed.text) for deed in table.table.player(1).deeds if deed.text]


def test_an_atonement_that_waits_through_a_change_of_pool_is_for_its_own_deed(table):
    table.phone(1).choose("Sheet", "Deeds", "Bad: Stole", "Atone")
    reorder(table)
    table.phone(DIRECTOR).choose("Approvals", "Approve")
    assert written(table) == [(Role.GOOD, "Stole the bell")]


def test_an_open_deed_and_its_form_keep_to_that_deed(table):
    table.play("menu\nchoose Players\nchoose Player 1\nchoose Deeds\nchoose Bad: (blank)")
    table.play("choose Write the deed\ntype Lied")
    phone = table.phone(1).choose("Sheet", "Deeds", "Bad: Stole")
    reorder(table)
    assert phone.view.prompt == "Stole the bell"
    assert written(table.play("ok")) == [(Role.BAD, "Stole the bell"), (Role.BAD, "Lied")]


def test_a_form_over_a_deed_that_has_gone_says_so_and_writes_no_other(table):
    table.play("menu\nchoose Players\nchoose Player 1\nchoose Deeds\nchoose Bad: (blank)")
    table.play("choose Write the deed\ntype Lied")
    table.phone(DIRECTOR).choose("Menu", "Players", "Player 1", "Change the pool")
    table.phone(DIRECTOR).tap("numbers", fields=("3", "1", "0"))
    assert table.page == "deeds" and "no longer there" in table.words and "not kept" in table.words


def test_an_open_place_keeps_to_its_place_until_that_has_gone(table):
    for name in ("Ford", "Mill", "Well"):
        table.viewer.do(places.AddPlace(name))
    phone = table.phone(DIRECTOR).choose("Menu", "Places", "Mill")
    table.viewer.do(places.RemovePlace("Ford"))
    assert phone.view.title == "Mill"
    for action in (places.RemovePlace("Mill"), places.AddPlace("Mill")):
        table.viewer.do(action)
    assert phone.view.name == "places" and "no longer there" in phone.words


def test_a_place_that_is_undone_does_not_pass_its_id_on(table):
    table.viewer.do(places.AddPlace("Ford"))
    phone = table.phone(DIRECTOR).choose("Menu", "Places", "Ford")
    table.play("menu\nchoose Undo\nchoose Undo it").viewer.do(places.AddPlace("Mill"))
    assert phone.view.name == "places"


def test_an_open_contact_and_an_open_event_keep_to_theirs(kiosk, table):
    for name in ("Mole", "Guild"):
        table.viewer.do(trust.AddContact(name))
    phone = table.phone(DIRECTOR).choose("Menu", "Director's secrets", "Trust map", "Guild")
    table.viewer.do(trust.RemoveContact("Mole"))
    assert phone.view.title == "Guild"

    table = kiosk(f"campaign {GAMES.example('karmaic')}", "karmaic")
    for text in ("A flood", "A feast"):
        table.play(f"menu\nback\nchoose Karmaic events\nchoose Record\nok\ntype {text}\nok")
    table.play("choose A feast").viewer.do(RemoveEvent(0, table.table.events[0].text))
    assert table.host.screen().view.prompt == "A feast"


def test_ids_outlast_a_restart_and_an_export_and_a_copied_one_is_replaced(table, kiosk, tmp_path):
    def ids(state):
        return [deed.id for player in state.players for deed in player.deeds]

    reorder(table)
    exported = json.loads(exchange.export(table.viewer.campaign.journal, True))
    deeds = exported["table"]["players"][1]["deeds"]
    deeds.append(deeds[0])
    (tmp_path / "edited.json").write_text(json.dumps(exported))
    *imported, copy = ids(exchange.read_campaign(tmp_path / "edited.json", GAMES)[0])
    assert imported == ids(kiosk().table) == ids(table.table)
    assert len({0, copy, *imported}) == len(imported) + 2


def test_a_text_is_saved_by_the_next_button_unless_it_is_refused(playing):
    table = playing("samsara")
    director = table.phone(DIRECTOR)
    stakes = (director.target("Note the stakes"), ("The ferry",))
    assert director.tap(director.target("Begin scene"), drafts=(stakes,)) is Answer.TAKEN
    assert (table.table.stakes, director.view.name) == ("The ferry", "trouble")

    sheet = table.phone(1).choose("Sheet")
    name = (sheet.target("Name"), ("The Monk",))
    assert isinstance(sheet.tap(sheet.target("Sit out"), drafts=(name,)), Refused)
    assert not table.table.player(1).away
