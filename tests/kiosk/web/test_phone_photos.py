"""Rolling from a phone: a photo goes through the real reader and the one roll flow."""

import time

import pytest

from kiosk.devices.photo_job import PhotoJob
from kiosk.devices.photo_reader import BackgroundPhotoReader
from kiosk.signals import Sighted
from rules.campaign import DIRECTOR
from rules.dice import parse_dice
from rules.samsara.table import Mark
from tests.pico import until
from tests.web import Stream, photo_of, tap_body
from vision.kinds import PIPS_ONLY
from vision.reading import Sighting, Tray

HAND = "g6 b6 g1 g2 b1"


@pytest.fixture
def table(serve):
    return serve().join(None, DIRECTOR, 1, 2).tap(DIRECTOR, "Begin scene", "Accept")


def test_a_photo_is_a_hand_that_taps_correct_and_the_reveal_names(table):
    assert table.photo(1, photo_of(HAND)) == (204, "")
    assert set(table.table.hand_of(1).dice) == set(parse_dice(HAND))
    table.tap(1, "Correct the dice", "good 2", "good 3", "Done")
    assert set(table.table.hand_of(1).dice) == set(parse_dice("g6 b6 g1 g3 b1"))
    assert {*table.table.hand_of(1).marks} == {Mark.PHOTO, Mark.CORRECTED}
    table.tap(1, "Lock").tap(DIRECTOR, "Reveal now")
    assert "photo" in table.sent(None, "board")
    kept = b"".join(file.read_bytes() for file in table.folder.path.rglob("*") if file.is_file())
    assert b"JFIF" not in kept


def test_a_photo_that_cannot_count_is_refused_and_changes_nothing(table):
    table.photo(1, photo_of(HAND))
    before = table.table
    for seat, content, reason in (
        (2, photo_of(HAND), "has been sent before"),
        (2, photo_of(HAND, quality=60), "has been sent before"),
        (1, photo_of(HAND), "No dice are wanted"),
        (2, b"", "the file is empty"),
        (2, b"no photo", "not an image"),
        (2, photo_of(HAND)[:2000], "could not be read"),
        (2, photo_of(""), "No dice were found"),
    ):
        status, text = table.photo(seat, content)
        assert (status, reason in text) == (422, True), text
    assert "The Monk sent a photo that was used before" in table.words
    assert table.ask("/photo?roll=another", table.tokens[2], photo_of("g1"))[0] == 422
    assert table.ask("/photo", table.tokens[2], b"", **{"Content-Length": "16000001"})[0] == 413
    table.play("menu\nchoose Phones\nchoose Dice from phones")
    assert "switched off" in table.photo(2, photo_of("g1"))[1]
    assert "Photograph" not in table.sent(2) and "by hand" not in table.sent(2)
    assert table.table == before


def test_a_short_hand_is_shown_as_read_and_can_be_taken_again(table):
    table.photo(2, photo_of("g5 g5 g2 g1"))
    assert "Missing: 1 black" in table.sent(2)
    table.tap(2, "Correct it", "Add", "bad 3", "Now")
    assert "Discard your changes?" in table.sent(2)
    table.tap(2, "Keep editing", "Return", "Discard them")
    assert len(table.table.hand_of(2).dice) == 4
    assert table.photo(2, photo_of("g5 g5 g2 g1 b3")) == (204, "")
    assert "Your bid" in table.sent(2)


@pytest.mark.parametrize(
    ("game", "script", "taps", "dice"),
    [
        (
            "contest",
            "choose A full contest\nchoose Duellist\nchoose Guards\nchoose Physical",
            [],
            "d12:7",
        ),
        ("karmaic", "", ["A karmaic decision", "A positive issue"], "d20:7 d20:12"),
    ],
)
def test_only_the_roller_and_the_game_master_may_send_an_open_roll(serve, game, script, taps, dice):
    table = serve(game).join(DIRECTOR, 1, 2).play(script).tap(1, *taps)
    assert [bool(table.sent(seat, "roll")) for seat in (DIRECTOR, 1, 2)] == [True, True, False]
    assert table.photo(2, photo_of(dice))[0] == 422
    assert table.photo(1, photo_of(dice)) == (204, "")
    if table.phone(1).view.name == "check-roll":
        assert table.page != "lent"
        table.phone(1).tap(0)
    rolls = table.viewer.campaign.journal.history(last=1)[0].events[0].shown()
    assert (rolls.source, len(rolls.dice)) == ("photo", len(dice.split()))


def test_both_sides_of_a_unistat_conflict_roll_from_their_phones_in_any_order(serve):
    table = serve("unistat").join(1, 2).tap(1, "Begin a conflict", "Archivist", "Top")
    table.tap(2, "Top", "Reveal")
    for seat in (2, 1):
        (sides,) = table.table.conflict.side(seat).pick
        assert table.photo(seat, photo_of(f"d{sides}:{seat + 3}", seed=seat)) == (204, "")
        if table.phone(seat).view.name == "check-roll":
            table.phone(seat).tap(0)
    assert [table.table.conflict.side(seat).roll[0].value for seat in (1, 2)] == [4, 5]


def test_a_throw_while_the_tray_is_lent_goes_to_that_phone_alone(table):
    assert "Your turn at the tray" in table.sent(1, "tray")
    table.tap(DIRECTOR, "Menu", "Director&#39;s secrets", "Trust map", "Quick secret roll")
    assert table.sent(1, "tray").startswith("Director has the kiosk's tray")
    table.host.handle(Sighted(Sighting(Tray.ROLLED, table.rig.reading(HAND)), cup=1))
    assert "That is The Courier's cup" in table.words
    assert table.phone(DIRECTOR).view.name == "karma-roll"
    others = {seat: table.sent(seat) for seat in (1, 2)}
    table.play("roll g6 g5 b1")
    assert table.phone(DIRECTOR).view.name == "trust-result"
    assert (table.table.round.hands, table.page) == ((), "roll")
    assert {seat: table.sent(seat) for seat in (1, 2)} == others
    assert "Your turn at the tray" in table.sent(1, "tray")


def test_a_phone_that_sleeps_through_a_round_wakes_in_the_next(table):
    asleep = table.streams.pop(1)
    late_tap, late_roll = tap_body(asleep.latest["edition"], 1), asleep.latest["roll"]
    asleep.close()
    table.tap(DIRECTOR, "Reveal now", "The Monk", "End the round")
    before = table.table
    assert table.ask("/tap", table.tokens[1], late_tap)[0] == 409
    assert table.ask(f"/photo?roll={late_roll}", table.tokens[1], photo_of(HAND))[0] == 422
    table.streams[1] = Stream(table.phones.url, table.tokens[1])
    assert "not counted" in table.sent(1)
    assert "Round 2" in table.tap(1, "Discard").sent(1) and "Round 1 is over" in table.sent(
        1, "board"
    )
    assert table.table == before


def test_photos_are_read_in_order_in_another_process():
    reader, results = BackgroundPhotoReader(), []
    colours = {"good": "white", "bad": "black", "trouble": "red"}
    for content in (b"not a photo", photo_of(HAND)):
        reader.read(PhotoJob(content, PIPS_ONLY, colours))
    try:
        until(lambda: results.extend(reader.poll(time.monotonic())) or len(results) == 2)
    finally:
        reader.stop()
    assert "not an image" in results[0]
    assert (results[1].source, len(results[1].sighting.reading.dice)) == ("photo", 5)
