"""Asks for advice on every hand, in the evaluator's terms."""

from dataclasses import astuple
from functools import cache

from rules.dice import parse_dice, parse_pool
from rules.samsara.advice.bid_question import solved
from rules.samsara.advice.situation import Situation
from rules.samsara.bids import free_bids, player_bids
from rules.samsara.house import HouseRules
from tests.party_evaluator import bids_made


def seats(pools, director, aim, house=HouseRules()):  # noqa: B008
    """Each player's own question."""
    pools = list(map(parse_pool, pools.split()))
    return [
        Situation(pool, director, aim=aim, house=house).among(pools[:seat] + pools[seat + 1 :])
        for seat, pool in enumerate(pools)
    ]


@cache
def dice_and_bids(hand, house, director=False):
    dice = parse_dice(" ".join(f"{role}{value}" for role, value in hand))
    bids = free_bids(dice) if director else player_bids(dice, house)
    return dice, bids, [[(die.role[0], die.value) for die in bid.dice] for bid in bids]


def as_advised(situation, director=False):
    """Gives a hand's advised pairs, with the share of each."""
    strategy = solved(situation)

    @cache
    def play(hand):
        dice, bids, pairs = dice_and_bids(hand, situation.house, director)
        shares = strategy.play(dice, bids, director=director)
        return [(pair, share) for pair, share in zip(pairs, shares, strict=True) if share]

    return play


@cache
def advised(situation, director=False):
    """How often each bid is made by a seat that asks about every hand."""
    pool = (0, 0, situation.director) if director else astuple(situation.pool)
    return bids_made(pool, as_advised(situation, director))
