"""Advice for one's own story, held against an evaluator that shares no code with the solver."""

from dataclasses import astuple, replace

import pytest

import dicecup
from rules.samsara.advice.bid_question import solved
from rules.samsara.characters import Aim, Intent, PlayFor, usual_intent
from tests.advised import advised, as_advised, seats
from tests.party_evaluator import Game, OwnStory


def story_of(seat, party):
    allies = [advised(each) for each in party if each is not seat]
    return OwnStory(allies, advised(party[0], director=True), seat.aim.intent, seat.aim.wound)


def most_to_gain(party):
    stories = {seat: story_of(seat, party) for seat in party}
    for seat, story in stories.items():
        assert story.value(advised(seat)) == pytest.approx(solved(seat).value, abs=1e-4)
    return max(
        story.best_value(astuple(seat.pool)) - story.value(advised(seat))
        for seat, story in stories.items()
    )


def most_given_up(party):
    return max(
        story_of(seat, party).gives_up(astuple(seat.pool), as_advised(seat), seat.director)
        for seat in set(party)
    )


@pytest.mark.parametrize(("players", "director"), [(2, 6), (3, 7)])
def test_nobody_gains_by_straying_and_few_hands_give_up_a_real_chance(players, director):
    party = seats("3/2 " * players, director, Aim())
    assert most_to_gain(party) < 0.005
    assert most_given_up(party) <= 0.1


def test_unlike_players_settle_too_and_the_director_replies_best():
    party = seats("3/0 1/2 1/1/2", 4, Aim(Intent.GOOD, 0.5))
    assert most_to_gain(party) < 0.005
    game, bids = Game(4, "good", 0.5), list(map(advised, party))
    payoffs, reply = game.payoffs(bids), advised(party[0], director=True)
    conceded = sum(chance * payoffs[total, spare] for (total, _, spare), chance in reply.items())
    assert conceded < game.guarantee(bids) + 0.005


def test_players_who_each_aim_as_their_pool_suggests_settle():
    like = seats("2/2 3/0 0/3", 5, Aim())
    party = [
        replace(seat, aim=Aim(usual_intent(seat.pool))).among(seat.allies, Aim(), by_pool=True)
        for seat in like
    ]
    assert most_to_gain(party) < 0.005


@pytest.mark.parametrize("party_aim", [Aim(), Aim(play_for=PlayFor.PARTY)])
def test_a_private_aim_is_the_best_reply_to_the_others(party_aim):
    own, ally = seats("2/2 2/1", 4, party_aim)
    private = replace(own, aim=Aim(Intent.BAD)).among(own.allies, party_aim)
    story = OwnStory([advised(ally)], advised(own, director=True), "bad")
    assert story.value(advised(private)) == pytest.approx(story.best_value((2, 2, 0)), abs=1e-4)


def test_a_real_chance_to_narrate_is_taken_unless_the_player_plays_for_the_party():
    asked = "g6 g3 g3 b4 b2", 6, ["3/2"] * 3
    assert dicecup.advise(*asked).suggested == ("g6", "b4")
    assert "g6" not in dicecup.advise(*asked, play_for="party").suggested


def test_one_player_has_no_party_to_play_for():
    asked = "g6 g3 g3 b4 b2", 4
    assert dicecup.advise(*asked) == dicecup.advise(*asked, play_for="party")


@pytest.mark.parametrize("allies", [[], ["2/1"]])
def test_a_bad_bid_is_said_to_mean_harm(allies):
    assert "harm" in dicecup.advise("b6 b6 g1", 3, allies).reason
    assert "harm" not in dicecup.advise("g6 g6 b1", 3, allies).reason
