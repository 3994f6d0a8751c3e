"""A scene's beginning and its end, and what is remembered of it."""

import pytest

from kiosk.pages.recap import recap
from kiosk.storage.chronicle import markdown
from kiosk.storage.story import nights_of
from rules.campaign import DIRECTOR
from rules.dice import Pool
from rules.samsara.actions.scenes import NoteStakes, SetCast
from rules.samsara.advice import questions
from tests.games import scene
from tests.kit import TWO_PLAYERS

FIVE = "ok\n" + "choose 3 good\n" * 5 + "choose Everyone\ntally\n"
TABLE_ROUND = "hold ok\nhold ok\n"
END = "ok\nchoose End the scene\n"


@pytest.mark.parametrize(("seat", "moves"), [(1, "right 2"), (3, "left 3"), (5, "left")])
def test_a_scene_alone_is_set_once_and_lasts_until_it_ends(kiosk, seat, moves):
    table = kiosk(f"{FIVE}choose Set the scene\n{moves}\nhold ok")
    assert questions.of_pool(table.viewer.public).sizes == (5,)
    table.play("ok\ntally alone")
    assert int(table.told[-1].split()[1]) <= 8
    assert table.play(TABLE_ROUND).table.conflict == [seat, DIRECTOR]
    assert len(table.play(f"{END}hold ok").table.conflict) == 6


def test_a_player_can_leave_a_scene_and_come_back_but_the_last_cannot(kiosk):
    table = kiosk(TWO_PLAYERS + "menu\nchoose Set the scene\nchoose Player 1\nchoose Player 2")
    assert table.table.conflict == [2, DIRECTOR]
    assert table.play("choose Player 1").table.conflict == [1, 2, DIRECTOR]


def test_one_page_offers_all_that_a_scene_leaves_behind(at):
    table = at(scene(["3/2/3", "4/1"], 4), END)
    table.play("choose Bad karma\nchoose Player 2\nchoose Atone\nchoose Player 1")
    table.play("choose Heal\nchoose Player 1 heals 2\nchoose The outcome\ntype Free\nok")
    assert [player.pool for player in table.table.players] == [Pool(4, 1, 1), Pool(4, 2)]
    assert (table.page, table.table.outcome) == ("between-scenes", "Free")


def test_stakes_head_their_scene_and_the_outcome_closes_its_own(kiosk):
    table = kiosk(TWO_PLAYERS + TABLE_ROUND + END + "choose Note the stakes\ntype The gate\nok")
    table.play("choose The outcome\ntype Free\nok\nchoose Begin scene\nok\n" + TABLE_ROUND)
    first, second = markdown(table.viewer.campaign.journal, False).split("#### Scene 2")
    assert first.strip().endswith("Free") and "The gate" not in first
    assert "The gate" in second.strip().splitlines()[0]


def test_a_recap_keeps_the_turning_points_and_drops_the_small_change(at):
    table = at(scene(["2/0/8", "4/1"], 4), "roll g1 g1 t6 t6 t1 t1 t1 t1 t1 t1\npeek\nok\nrelease")
    table.play(f"clear\nhold ok\nwait 3\nhold ok\n{TABLE_ROUND}ok\nchoose Add a player\nhold ok")
    table.play(f"{END}choose Atone\nok\nchoose Good karma\nok\n" + "choose Heal\nleft\nok\n" * 6)
    table.play("choose Roll for a new place\nroll g6 g1 b5 b2")
    (night,) = nights_of(table.viewer.campaign.journal.history())
    told = " ".join(row.label for row in recap(table.viewer, night).choices)
    assert [word for word in ("succumbs", "joins", "atones", "earns") if word not in told] == []
    assert "recovers" not in told


def test_a_newcomer_is_asked_their_aim_in_private_and_has_one_from_their_pool(kiosk):
    table = kiosk("ok\nchoose 4 good\nchoose 1 good")
    assert [table.viewer.private(seat).aim.intent for seat in (1, 2)] == ["good", "bad"]
    public = table.words
    assert table.play("peek\nchoose Mixed\nrelease").words == public
    table.phone(1).choose("Any")
    assert [table.viewer.private(seat).aim.intent for seat in (1, 2)] == ["any", "mixed"]


def test_leaving_the_roll_for_a_new_place_adds_none(kiosk):
    table = kiosk(FIVE + "choose Roll for a new place\nback")
    assert table.table.places == ()
    assert len(table.play("choose Roll for a new place\nroll g6 g1 b5 b2").table.places) == 1


def test_a_problem_can_be_renamed_or_removed(playing):
    table = playing("samsara", "menu\nchoose Places\nok\nchoose Rename or remove")
    (place,) = table.play("choose Rename\ntype s\nok").table.places
    assert place.problems == ("A protection rackets",)
    assert table.play("choose Remove").table.places[0].pool == Pool(2, 2)


def test_stakes_noted_in_mid_scene_head_it_but_a_change_of_cast_keeps_its_place(kiosk):
    table = kiosk(TWO_PLAYERS + TABLE_ROUND)

    def after(action):
        table.viewer.do(action)
        (night,) = nights_of(table.viewer.campaign.journal.history())
        return [line.label or line.text for line in night.scenes[-1].lines]

    opening, *played = after(SetCast((1,)))
    assert played == ["Round 1", "In the scene: Player 1."]
    assert after(NoteStakes("The gate")) == [opening, "Stakes: The gate", *played]
    assert after(NoteStakes("The keep")) == [opening, "Stakes: The keep", *played]
    assert after(NoteStakes("")) == [opening, *played]
