"""Unistat, on the kiosk and on phones."""

from kiosk.storage import chronicle
from kiosk.ui.figures import Passing
from tests.hidden import SECRETS

PICKED = (
    "choose Begin a conflict\nchoose Diver\nchoose Archivist\n"
    "peek\nchoose Strong\nrelease\npeek\nchoose Top\nrelease\n"
)
ROLLED = PICKED + "choose Reveal\nroll d12:9 d8:2 d8:3\nroll d20:14\n"


def labels(phone):
    return [choice.label for choice in phone.view.choices]


def test_the_side_stake_is_offered_only_after_the_roll_and_only_to_its_winner(playing):
    table = playing("unistat", PICKED)
    assert "side stake" not in table.words + " ".join(labels(table.phone(1)))
    table.play(ROLLED.removeprefix(PICKED))
    assert labels(table.phone(2)) == ["Swap the dice"]
    table.phone(1).choose("Diver decides the side stake").tap("entry", "A way out")
    assert table.table.conflict.side_stake == "A way out"


def test_the_swap_is_drawn_until_something_else_happens(playing):
    table = playing("unistat", ROLLED + "ok")
    for view in (table.viewer.screen().view, table.viewer.pages.board(table.viewer)):
        assert [(type(each), len(each.dice)) for each in view.figures] == [
            (Passing, 3),
            (Passing, 1),
        ]
    table.play("choose Add a player\nback")
    assert table.viewer.screen().view.figures == ()


def test_keeping_ones_is_first_on_a_phone_until_the_reveal(playing):
    diver = playing("unistat").phone(1).choose("Begin a conflict", "Archivist")
    assert labels(diver)[0] == labels(diver.choose("Top"))[0] == "Diver keeps 1s"


def test_the_game_masters_phone_is_prompted_for_a_late_player(playing):
    table = playing("unistat", "choose Add a player\nback")
    master = table.phone(0).choose("Pour in the game master's extra 60", "Do without")
    assert labels(master) == ["Begin a conflict"] and "extra" not in table.play("back 2").words


def test_a_request_lapses_when_what_it_was_about_changes(playing):
    table = playing(
        "unistat",
    )
    diver = table.phone(1).choose("Sheet", "Change the pile", "right", *["ok"] * 6)
    assert len(table.host.viewer.campaign.requests.waiting) == 1
    table.play(SECRETS["unistat"].scripts[0] + "ok\nroll d12:1\nroll d20:2 d12:2 d12:2\nok")
    assert table.host.viewer.campaign.requests.waiting == []
    assert "ask again" in diver.words


def test_a_pile_is_poured_in_parts_and_never_past_its_sum(playing, kiosk):
    table = playing("unistat", "choose Add a player\nroll d20:1 d20:2 g3\nok\nexpect 46 of 60")
    table = kiosk("choose Count Player 3\nroll d20:4\nexpect That is 6 too many")
    table.play("choose Correct the count\nleft\nok 2\nright\nok 3\nright\nok")
    assert (table.table.member(3).pile, table.page) == ((20, 20, 10, 6, 4), "between-conflicts")


def test_a_phone_borrows_the_tray_to_pour(playing):
    table = playing("unistat", "choose Add a player\nback")
    phone = table.phone(3).choose("Count the pile in")
    table.play("expect For Player 3 alone\nroll d20:1 d20:2 d20:3")
    phone.choose("Add these")
    assert (table.table.member(3).counted, table.page) == (True, "between-conflicts")


def test_a_conflict_between_two_phones(playing):
    table = playing("unistat")
    diver, archivist = table.phone(1), table.phone(2)
    diver.choose("Begin a conflict", "Archivist", "Diver keeps 1s", "Many", "Pick again", "Cheap")
    archivist.choose("Top", "Reveal")
    table.play("roll d4:1 d6:2\nexpect d4 expected; d6 d4 seen\nroll d4:1\nroll d20:5")
    table.play("expect Archivist gives d20\nexpect Diver gives none keeps d4")
    diver.choose("Swap")
    assert table.told[-1] == "Conflict 1 ends: Diver 80, Archivist 50."


def test_undo_never_shows_or_outlives_a_pick(playing):
    table = playing("unistat", SECRETS["unistat"].scripts[0] + "menu\nchoose Undo\nchoose Undo it")
    assert table.told[-1] == "Undone: Archivist has picked."
    assert [side.pick for side in table.table.conflict.sides] == [(12,), None]


def test_the_side_stake_can_still_be_named_once_the_opponent_has_swapped(playing):
    table = playing("unistat", ROLLED + "choose Diver decides the side stake\ntype The map")
    table.phone(2).choose("Swap")
    assert "The side stake" in labels(table.phone(1))
    table.play("ok")
    assert "The map" in chronicle.markdown(table.viewer.campaign.journal, False)
    assert "The side stake" not in labels(table.phone(1))


def test_a_phone_sees_the_odds_of_other_dice_and_can_call_the_conflict_off(playing):
    table = playing("unistat", "choose Begin a conflict\nchoose Diver\nchoose Archivist")
    phone = table.phone(1).choose("Other dice")
    counts = ["1", *["0"] * (len(set(table.table.member(1).pile)) - 1)]
    phone.tap("numbers", fields=counts)
    assert "Story" in phone.words and table.table.conflict.side(1).pick is None
    assert phone.choose("Lock these dice") and table.table.conflict.side(1).pick
    table.phone(2).choose("Call it off", "Call it off")
    assert table.table.conflict is None


def test_both_sides_of_a_unistat_conflict_are_told_to_pick(playing):
    table = playing("unistat")
    table.phone(1).choose("Begin a conflict").tap(0)
    seats = table.table.conflict.seats
    assert all("your-move" in table.phone(seat).choose("Story").sent["header"] for seat in seats)
