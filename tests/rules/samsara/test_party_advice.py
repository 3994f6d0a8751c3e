import re
from collections import Counter
from dataclasses import astuple
from functools import partial
from itertools import product
from math import prod

import numpy as np
import pytest

import dicecup
from rules.dice import Pool, parse_dice
from rules.samsara.advice import party_hands
from rules.samsara.advice.bid_question import solved
from rules.samsara.advice.situation import Situation
from rules.samsara.advice.suggest import advise
from rules.samsara.characters import Aim, Intent, PlayFor
from rules.samsara.house import HouseRules
from tests.advised import advised, seats
from tests.party_evaluator import WORTH, Game, hands, legal, summary

team = partial(Aim, play_for=PlayFor.PARTY)
advise_the_party = partial(dicecup.advise, play_for="party")
GOOD = team(Intent.GOOD)


def game_of(situation):
    ties = situation.house.tied_bids == "players"
    return Game(situation.director, situation.aim.intent, situation.aim.wound, ties)


def guarantee_of(party):
    """By the evaluator. It must be the value that every seat is told."""
    guarantee = game_of(party[0]).guarantee(map(advised, party))
    assert [solved(seat).value for seat in party] == pytest.approx([guarantee] * len(party))
    assert guarantee <= solved(party[0]).role.bound + 1e-9
    return guarantee


@pytest.mark.parametrize(
    ("players", "director", "aim", "all_highest", "found"),
    [
        (2, 5, team(), 0.597, 0.6345),
        (2, 5, GOOD, 0.355, 0.4977),
        (3, 7, GOOD, 0.349, 0.4754),
        (4, 10, GOOD, 0.330, 0.4296),
        (4, 10, team(Intent.GOOD, 0.5), 0.109, 0.2463),
    ],
)
def test_like_parties_get_the_best_known_guarantee(players, director, aim, all_highest, found):
    party = seats("3/2 " * players, director, aim)
    assert guarantee_of(party) >= found - 0.0001
    highest = Counter()
    for hand, chance in hands((3, 2, 0)):
        ranked = sorted(hand, key=lambda die: (die[1], die[0] == "g"))
        highest[summary(hand, ranked[-2:])] += chance
    assert game_of(party[0]).guarantee([highest] * players) == pytest.approx(all_highest, abs=1e-3)


@pytest.mark.parametrize(
    ("pools", "director", "aim"),
    [("3/0 0/4", 3, GOOD), ("2/1 1/1/2 2/0 2/1", 5, team(Intent.BAD, 1.0))],
)
def test_unlike_parties_do_as_well_as_a_search_over_whole_hands(pools, director, aim):
    party = seats(pools, director, aim)
    searched = game_of(party[0]).fictitious_play([astuple(seat.pool) for seat in party], 40)
    assert guarantee_of(party) >= searched - 0.0005


@pytest.mark.parametrize("director", [0, 1, 4])
def test_the_guarantee_is_true_under_other_house_rules(director):
    guarantee_of(seats("1/1/2 2/1", director, team(Intent.MIXED), HouseRules("director", "karma")))


def test_the_guarantee_is_true_when_middle_dice_are_left_out(monkeypatch):
    monkeypatch.setattr(party_hands, "_MOST_HANDS", 400)
    party = seats("0/6 3/0", 3, team(Intent.GOOD, 0.3))
    assert solved(party[0]).role.part.low_dice == (0, 2, 0)
    guarantee_of(party)
    party_hands.party_menus.cache_clear()


def test_the_bound_is_what_open_hands_would_earn_against_the_directors_advice():
    party = seats("3/0 0/3 2/0", 4, team(Intent.GOOD, 0.5))
    reply = np.zeros((13, 7))
    for (total, _, spare), chance in advised(party[0], director=True).items():
        reply[total, spare] += chance
    wins = [reply[: total + 1].sum() for total in range(13)]
    wounds = [0.5 * reply[:, max(spare, 1) :].sum() for spare in range(7)]
    seated = []
    for seat in party:
        outlooks = Counter()  # the best spare, and the best payoff beside each ally's spare
        for hand, chance in hands(astuple(seat.pool)):
            bids = legal(hand)
            best = tuple(
                max(WORTH["good"][k] * wins[t] - wounds[max(s, allied)] for t, k, s in bids)
                for allied in range(7)
            )
            outlooks[max(spare for *_, spare in bids), best] += chance
        seated.append(outlooks.items())
    expected = 0
    for deal in product(*seated):
        ((one, first), _), ((two, second), _), ((three, third), _) = deal
        best = max(first[max(two, three)], second[max(one, three)], third[max(one, two)])
        expected += best * prod(chance for _, chance in deal)
    assert solved(party[0]).role.bound == pytest.approx(expected, abs=1e-6)


def test_optimal_is_said_only_where_the_bound_is_met():
    loose = advise_the_party("g6 g3 b1", 4, ["2/1"])
    assert (loose.optimal, loose.upper_bound > loose.game_value + 0.001) == (False, True)
    assert advise_the_party("g6 g3 b1", 4, ["2/1"], wound=0).optimal  # all simply bid their highest


def test_the_order_of_the_allies_changes_nothing():
    first, second = (
        advise_the_party("g6 g3 b1", 5, allies, "good")
        for allies in (["3/0", "1/2"], ["1/2", "3/0"])
    )
    assert first == second


@pytest.mark.parametrize("party_aim", [team(), team(Intent.BAD)])
def test_a_private_aim_gets_its_best_reply_to_allies_who_follow_the_party(party_aim):
    own, ally = seats("2/2 2/1", 4, party_aim)
    private = Situation(own.pool, 4, aim=GOOD).among(own.allies, party_aim)
    guarantee = game_of(private).guarantee([advised(private), advised(ally)])
    assert guarantee == pytest.approx(solved(private).value)
    assert guarantee > game_of(private).guarantee([advised(own), advised(ally)]) + 0.01


def test_the_odds_beside_allies_are_those_of_their_advice():
    own, ally = seats("2/1 1/2", 3, GOOD)
    highest = Counter()
    for hand, chance in hands((0, 0, 3)):
        highest[summary(hand, hand[-2:])[0]] += chance
    deals = [(a, d, p * q) for (a, *_), p in advised(ally).items() for d, q in highest.items()]
    for option in advise(parse_dice("g6 g2 b4"), own, solved(own)).options:
        total = option.bid.total
        assert astuple(option.with_party) == pytest.approx(
            (
                sum(p for a, d, p in deals if total >= max(a, d)),
                sum(p for a, d, p in deals if max(total, a) >= d),
            )
        )


@pytest.mark.parametrize(
    ("hand", "director", "allies", "reason", "to_narrate"),
    [
        (
            "g6 g4 g2 b4 b1",
            7,
            ["3/2", "4/1"],
            r"Leave the winning to the others \(the party wins \d+%\) and keep your 6 to block",
            "g6 g4",
        ),
        ("g6 g5 g2 b4 b1", 7, ["3/2"] * 2, r"Good 11 narrates \d+% \(the party wins", "g6 g5"),
        ("g6 g6 g2 b4 b1", 7, ["3/2"] * 2, "Good 12 is sure to narrate", "g6 g6"),
        ("g3 g2 g2 b2 b1", 10, ["3/2"] * 3, "hardly narrate or block. It is up to the", "g3 g2"),
        ("g6 g2 g2 b2 b1", 10, ["3/2"] * 3, "hardly narrate .* keep your 6 to block", "g6 g2"),
        ("b6 b5 b2 b1", 2, ["4/0"], "a higher bid could outbid an ally's good one", "b6 b5"),
    ],
)
def test_reasons_are_in_the_tables_words(hand, director, allies, reason, to_narrate):
    advice = advise_the_party(hand, director, allies, "good")
    assert re.search(reason, advice.reason), advice.reason
    assert " ".join(advice.to_narrate) == to_narrate


def test_a_party_is_advised_before_its_game_is_solved():
    advice = advise(
        parse_dice("g6 g5 b1"), Situation(Pool(2, 1), 4, aim=team()).among([Pool(3)]), None
    )
    assert (advice.solved, "the party wins" in advice.reason) == (False, True)


def test_no_bid_is_likelier_to_narrate_than_the_best_one_for_it():
    advice = advise_the_party("g6 g5 g4 b6 b5", 7, ["3/2", "4/1"], "good")
    assert (advice.suggested, advice.to_narrate) == (("g6", "g5"), ("g6", "b6"))


@pytest.mark.parametrize(
    ("hand", "ending"),
    [("g6 g3 g3 b4 b1", "%), so keep your 6 to block"), ("g4 g2 g2 b4 b3", "%)")],
)
def test_a_round_that_the_allies_will_hardly_win_is_not_left_to_them(hand, ending):
    reason = advise_the_party(hand, 30, ["2/0"]).reason
    assert ("probably lost" in reason, "the others" in reason) == (True, False)
    assert reason.endswith(ending)


def test_a_reason_names_no_kind_that_the_allies_cannot_bid():
    reason = advise_the_party("b6 b5 b2 b1", 0, ["1/3"], "good").reason
    assert "a higher bid could outbid an ally's mixed one" in reason
