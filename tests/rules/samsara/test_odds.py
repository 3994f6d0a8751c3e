from fractions import Fraction
from itertools import combinations, product

import icepool
import pytest

from rules.dice import VALUES, Die, Pool, parse_dice
from rules.samsara.advice.odds import director_odds, highest_bid_wins, player_odds, succumbs
from rules.samsara.advice.situation import Situation
from rules.samsara.bids import Bid, BidKind, forced_bid, free_bids
from rules.samsara.house import HouseRules
from rules.samsara.place_and_trust_rolls import result_odds, result_of

HAND = parse_dice("g6 g3 g3 g1 b4 b2")


def rolls(count):
    return [[*sorted(roll, reverse=True), 0, 0, 0] for roll in product(VALUES, repeat=count)]


def hands(pool):
    return [tuple(map(Die, pool.roles, roll)) for roll in product(VALUES, repeat=pool.size)]


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


@pytest.mark.parametrize(("director", "win"), [(3, 0.643519), (6, 0.250729), (12, 0.031806)])
def test_the_published_chances_for_a_nine(director, win):
    odds = player_odds(free_bids(parse_dice("g6 g3"))[0], Situation(Pool(2), director))
    assert float(odds.win) == pytest.approx(win, abs=1e-6)


@pytest.mark.parametrize("director", [0, 1, 2, 3, 4])
@pytest.mark.parametrize("tied_bids", ["players", "director"])
def test_win_and_block_equal_brute_force(director, tied_bids):
    situation, edge = (
        Situation(Pool(4, 2), director, house=HouseRules(tied_bids)),
        tied_bids == "players",
    )
    for bid in free_bids(HAND) + free_bids(HAND[:2]):
        odds = player_odds(bid, situation)
        assert odds.win == share(bid.total + edge > d[0] + d[1] for d in rolls(director))
        assert odds.block == share(not d[2] or bid.best_spare > d[2] for d in rolls(director))


@pytest.mark.parametrize("tied_bids", ["players", "director"])
def test_odds_with_allies_equal_brute_force(tied_bids):
    situation, edge = (
        Situation(Pool(4, 2), 2, (2, 2), house=HouseRules(tied_bids)),
        tied_bids == "players",
    )
    totals = [
        (d[0] + d[1], max(a[0] + a[1], b[0] + b[1])) for d, a, b in product(rolls(2), repeat=3)
    ]
    for bid in free_bids(HAND)[::4]:
        odds = player_odds(bid, situation)
        assert odds.narrate == share(
            bid.total + edge > d and bid.total >= ally for d, ally in totals
        )
        assert odds.party_win == share(max(bid.total, ally) + edge > d for d, ally in totals)


def test_the_directors_odds_equal_brute_force():
    party = list(product(rolls(3), rolls(2)))
    for bid in free_bids(parse_dice("t6 t4 t2")):
        odds = director_odds(bid, Situation(Pool(3), 3, (2,)))
        assert odds.win == share(bid.total > max(a[0] + a[1], b[0] + b[1]) for a, b in party)
        assert odds.block == share(bid.best_spare >= max(a[2], b[2]) for a, b in party)


@pytest.mark.parametrize("director", [8, 16, 30])
def test_odds_on_large_pools_equal_icepool(director):
    pool = icepool.d6.pool(director)
    total, spare = pool.highest(2).sum(), pool[-3]
    for bid in free_bids(HAND):
        odds = player_odds(bid, Situation(Pool(4, 2), director))
        assert odds.win == total.probability("<=", bid.total)
        assert odds.block == spare.probability("<", bid.best_spare)
    wins = icepool.d6.highest(12, 2) >= total
    assert highest_bid_wins(Pool(4, 4, 4), director, HouseRules()) == wins.probability(True)


@pytest.mark.parametrize("pool", [Pool(2), Pool(1, 1, 1), Pool(1, 1, 2), Pool(2, 0, 3)])
@pytest.mark.parametrize("house", [HouseRules(), HouseRules(tied_dice="karma")])
def test_succumbing_equals_brute_force(pool, house):
    assert succumbs(pool, house) == share(
        forced_bid(hand, house) is not None for hand in hands(pool)
    )


def result_by_the_book(dice):
    """Every way to pick the two highest, and mixed if any of them is."""
    if len(dice) == 1:
        return BidKind.MIXED if dice[0].role == "good" else BidKind.BAD
    highest = sum(sorted(die.value for die in dice)[-2:])
    kinds = {Bid(pair, ()).kind for pair in combinations(dice, 2) if Bid(pair, ()).total == highest}
    return BidKind.MIXED if BidKind.MIXED in kinds else kinds.pop()


@pytest.mark.parametrize(
    "counts", [(2, 2), (1, 2), (3, 1), (2, 3), (3, 0), (0, 2), (1, 1), (1, 0), (0, 1)]
)
def test_location_and_trust_odds_equal_brute_force(counts):
    every = hands(Pool(*counts))
    results = list(map(result_by_the_book, every))
    assert list(map(result_of, every)) == results
    assert result_odds(Pool(*counts)) == {
        kind: share(each is kind for each in results) for kind in BidKind
    }
