from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

import numpy as np
import pytest

from rules.dice import VALUES, Die, Pool, Role, parse_dice, spell
from rules.samsara.advice.equilibrium import solve
from rules.samsara.advice.situation import WORTH, Situation
from rules.samsara.advice.suggest import advise
from rules.samsara.bids import free_bids, player_bids
from rules.samsara.characters import Aim, Intent
from rules.samsara.house import HouseRules

PUBLISHED = [
    (Situation(Pool(4, 1), 3, aim=Aim(Intent.ANY, 0.25)), 0.641777),
    (Situation(Pool(3, 2), 6, aim=Aim(Intent.ANY, 0.5)), 0.176106),
    (Situation(Pool(4, 2), 4, aim=Aim(Intent.GOOD, 0.25)), 0.517210),
    (Situation(Pool(2, 3, 2), 5, aim=Aim(Intent.GOOD, 0.5)), 0.151883),
]


def every_hand(pool):
    """Whole hands, with none of the solver's merging or pruning."""
    for by_role in product(*(combinations_with_replacement(VALUES, pool[role]) for role in Role)):
        ways = prod(factorial(len(v)) // prod(map(factorial, Counter(v).values())) for v in by_role)
        yield (
            tuple(Die(r, v) for r, values in zip(Role, by_role, strict=True) for v in values),
            ways / 6**pool.size,
        )


@cache
def highest_bids(count):
    return [(free_bids(hand)[0], chance) for hand, chance in every_hand(Pool(count))]


def payoff(situation, own, other):
    """Written from the rules, with the allies' highest bids enumerated."""
    (kind, total, spare), (_, their_total, their_spare) = own, other
    worth, edge, expected = WORTH[situation.aim.intent], situation.house.tied_bids == "players", 0
    for best, chance in highest_bids(sum(situation.others)):
        if max(total, best.total) + edge > their_total:
            expected += chance * (worth[kind] if total >= best.total else min(worth.values()) / 2)
        if their_spare and max(spare, best.best_spare) <= their_spare:
            expected -= chance * situation.aim.wound
    return expected


def side(strategy, *, director):
    """How often each kind of bid is made, and the bids that each hand could make."""
    situation, made, menus, plays = strategy.situation, Counter(), Counter(), {}
    for hand, chance in every_hand(
        Pool(trouble=situation.director) if director else situation.pool
    ):
        bids = free_bids(hand) if director else player_bids(hand, situation.house)
        keys = [(bid.kind, bid.total, bid.best_spare) for bid in bids]
        if (menu := frozenset(keys)) not in plays:
            plays[menu] = list(zip(keys, strategy.play(hand, bids, director=director), strict=True))
            assert sum(share for _, share in plays[menu]) == pytest.approx(1)
        for key, share in plays[menu]:
            made[key] += chance * share
        menus[menu] += chance
    return made, menus


@pytest.mark.parametrize(("situation", "value"), PUBLISHED)
def test_values_match_the_published_table(situation, value):
    assert solve(situation).value == pytest.approx(value, abs=1e-5)


@pytest.mark.parametrize(
    "situation",
    [
        *(situation for situation, _ in PUBLISHED[:-1]),  # the last is for `make soak`
        Situation(
            Pool(1, 1, 2), 4, aim=Aim(Intent.MIXED, 1), house=HouseRules("director", "karma")
        ),
        Situation(Pool(2, 1), 4, (3,), Aim(Intent.BAD, 0.5)),
        Situation(Pool(2, 1), 1),
        Situation(Pool(2, 1), 0, aim=Aim(Intent.GOOD)),
    ],
)
def test_neither_side_gains_by_a_best_response(situation):
    strategy = solve(situation)
    (own, own_menus), (other, other_menus) = (
        side(strategy, director=each) for each in (False, True)
    )
    table = np.array([[payoff(situation, a, b) for b in other] for a in own])
    gains = dict(zip(own, table @ list(other.values()), strict=True))
    losses = dict(zip(other, list(own.values()) @ table, strict=True))
    best = sum(chance * max(map(gains.get, menu)) for menu, chance in own_menus.items())
    worst = sum(chance * min(map(losses.get, menu)) for menu, chance in other_menus.items())
    assert best == pytest.approx(strategy.value, abs=1e-5)
    assert worst == pytest.approx(strategy.value, abs=1e-5)


def test_the_reason_is_in_plain_words():
    situation = PUBLISHED[2][0]
    advice = advise(parse_dice("g6 g3 g3 g1 b4 b2"), situation, solve(situation))
    assert advice.reason == "Good 9 wins at least 48% and keeps a 4 to block"
    assert advice.optimal


def test_draws_follow_the_mix():
    situation = PUBLISHED[1][0]
    strategy = solve(situation)
    hand = next(
        hand
        for hand, _ in every_hand(situation.pool)
        if advise(hand, situation, strategy).suggested.play < 0.9
    )
    drawn = Counter(advise(hand, situation, strategy, draw / 200).suggested for draw in range(200))
    assert len(drawn) > 1
    assert all(
        count / 200 == pytest.approx(option.play, abs=0.01) for option, count in drawn.items()
    )


def test_a_director_out_for_damage_throws_a_weak_round():
    def suggestion(wound):
        situation = Situation(Pool(3, 2), 5, aim=Aim(wound=wound))
        return advise(parse_dice("t6 t2 t2 t1 t1"), situation, solve(situation), director=True)

    assert spell(suggestion(0.0).suggested.bid.dice) == "t6 t2"
    assert suggestion(1.0).suggested.bid.best_spare == 6
    assert suggestion(1.0).reason.startswith("Throw the round")


def test_advice_is_not_called_optimal_where_it_is_not():
    hand, with_ally = parse_dice("g6 g5 b1"), Situation(Pool(2, 1), 4, (5,))
    assert not advise(hand, with_ally, solve(with_ally)).optimal
    unsolved = advise(hand, Situation(Pool(2, 1), 4), None)
    assert (unsolved.optimal, unsolved.suggested.play, spell(unsolved.suggested.bid.dice)) == (
        False,
        None,
        "g6 g5",
    )


def test_the_rarest_hands_of_the_largest_pools_get_advice():
    situation = Situation(Pool(10, 10, 10), 30, aim=Aim(Intent.GOOD))
    strategy = solve(situation)
    assert advise(parse_dice("g1 b1 t1 " * 9 + "g2 b1 t1"), situation, strategy).suggested.play == 1
    assert advise(parse_dice("t1 " * 30), situation, strategy, director=True).suggested.play == 1
