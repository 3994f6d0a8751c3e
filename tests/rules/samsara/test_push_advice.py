from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb

import pytest

from rules.dice import VALUES, Pool
from rules.samsara.advice import spares
from rules.samsara.advice.prospects import PoolQuestion
from rules.samsara.advice.pushes import DirectorQuestion, PlayerQuestion
from rules.samsara.advice.seen import NextRound, Seen

HEALTHY = NextRound(((1, Pool(3, 2)), (2, Pool(2, 2))), 5)
FRAGILE = NextRound(((1, Pool(3, 2)), (2, Pool(1, 1, 2))), 5)


@cache
def less(dice, *taken):
    return tuple(sorted((Counter(dice) - Counter(taken)).elements()))


@cache
def rolls(count):
    return Counter(tuple(sorted(roll)) for roll in product(VALUES, repeat=count)).items()


@cache
def by_brute_force(seen):
    """The chance of each set of spare dice, from every roll and every habit of bidding."""
    found = Counter()
    for hand, ways in rolls(seen.rolled):
        pairs = list(combinations(hand, 2))
        habits = [(hand[-2:], 0.6), (hand[-3:-1], 0.3), *((p, 0.1 / len(pairs)) for p in pairs)]
        for bid, chance in habits[:1] if seen.forced else habits:
            spare = less(less(hand, *bid), *seen.pushed)
            fits = len(spare) == seen.rolled - 2 - len(seen.pushed)
            if fits and sorted(seen.bid or bid) == sorted(bid):
                found[spare[: len(spare) - seen.handed_over]] += ways * chance
    return {spare: chance / found.total() for spare, chance in found.items()}


@cache
def wounds(director, party, pushed=0):
    """Every order of pushes, counters and raises, with both sides playing their best."""
    if pushed:
        counters = (
            max(
                wounds(less(director, raised), less(party, die), raised)
                for raised in (0, *director)
                if raised > die or not raised
            )
            for die in party
            if die > pushed
        )
        return min([1 + wounds(director, party), *counters])
    return max((wounds(less(director, die), party, die) for die in director), default=0)


@cache
def worst_harm(pools, through):
    return max(pools.wounding(*choice).harm(0.25) for choice in product((1, 2), range(through + 1)))


@pytest.mark.parametrize(
    "seen",
    [
        Seen(4, (5, 3)),
        Seen(4, (4, 4)),
        Seen(4),
        Seen(5, (6, 2), pushed=(2,)),
        Seen(4, pushed=(5,)),
        Seen(5, (3, 2), handed_over=1),
        Seen(4, (5, 4), forced=True),
    ],
)
def test_hidden_dice_equal_brute_force(seen):
    possible = spares.hidden_spares(seen)
    worked_out = dict(zip(map(bytes, possible.at_least), possible.chances, strict=True))
    expected = {
        bytes(sum(die > value for die in spare) for value in range(8)): chance
        for spare, chance in by_brute_force(seen).items()
    }
    assert worked_out == pytest.approx(expected)


@pytest.mark.parametrize("ally", [Seen(4, (5, 3)), Seen(3)])
def test_a_players_advice_equals_the_whole_game_tree(ally):
    director, own = Seen(5, (5, 4), pushed=(2,)), (3, 5, 1)
    pools = FRAGILE
    advice = PlayerQuestion(own, director, (ally,), pools, 0.25, pushed=2, target=1).solve()
    deals = list(product(by_brute_force(director).items(), by_brute_force(ally).items()))
    assert [each.die for each in advice.spendings] == [3, 5]
    for each in (*advice.spendings, advice.keeping):
        now = pools.wounding(1) if each.die is None else pools
        answered = exposed = harm = 0
        for (pushes, p), (allied, q) in deals:
            through = wounds(pushes, less(own + allied, each.die))
            answered += p * q * (max(pushes) > (each.die or 6))
            exposed += p * q * (through > 0)
            harm += p * q * worst_harm(now, through)
        assert (each.answered, each.exposed, each.harm) == pytest.approx((answered, exposed, harm))
    assert (advice.ally_can, advice.ally_cheaper) == pytest.approx(
        (sum(q for allied, q in by_brute_force(ally).items() if max(allied) > 2), 0)
    )


def test_the_directors_advice_equals_the_whole_game_tree():
    players, own = (Seen(4, (6, 4)), Seen(3)), (2, 4, 4, 5)
    advice = DirectorQuestion(own, players, HEALTHY, 0.25).solve()
    deals = [
        (first + second, p * q)
        for (first, p), (second, q) in product(*(by_brute_force(each).items() for each in players))
    ]
    lands = {die: sum(p for party, p in deals if max(party) <= die) for die in own}
    assert advice.lands == pytest.approx(lands)
    assert advice.wounds == pytest.approx(sum(p * wounds(own, less(party)) for party, p in deals))
    assert advice.suggested(1) == 5


def test_a_player_counters_with_the_cheapest_die_unless_a_frailer_ally_needs_it():
    def suggested(spare, pools):
        director = Seen(4, (6, 5), pushed=(3,))
        question = PlayerQuestion(spare, director, (Seen(2),), pools, 0.25, pushed=3, target=1)
        return question.solve().suggested.die

    assert (suggested((6, 4, 1), FRAGILE), suggested((6,), HEALTHY)) == (4, 6)
    assert (suggested((6,), FRAGILE), suggested((3, 1), HEALTHY)) == (None, None)


def test_a_director_keeps_a_die_that_the_pool_needs_more_than_the_wound():
    def suggested(wound):
        pools = NextRound(((1, Pool(2, 1)),), 3)
        return DirectorQuestion((6,), (Seen(3),), pools, wound).solve().suggested(1)

    assert (suggested(0.1), suggested(1.0)) == (None, 6)


def test_the_best_target_is_the_nearest_to_succumbing_who_is_not_leaving():
    assert FRAGILE.best_target() == 2
    assert NextRound(FRAGILE.wounding(1, 2).pools, 5, leaving=frozenset([2])).best_target() == 1
    assert NextRound(((1, Pool(15, 15)),), 5).best_target() is None


def test_a_thinned_sample_is_close_to_the_exact_answer(monkeypatch):
    def exposed():
        spares.rolled.cache_clear()
        spares.hidden_spares.cache_clear()
        allies = (Seen(5, (6, 4)), Seen(5))
        question = PlayerQuestion((6, 5, 4), Seen(11, (6, 5), (3,)), allies, HEALTHY, 0.25)
        return [each.exposed for each in question.solve().spendings]

    with monkeypatch.context() as patch:
        patch.setattr(spares, "MOST_LISTED", 10**6)
        exact = exposed()
    assert exposed() == pytest.approx(exact, abs=0.01)
    assert exposed() != exact


def test_a_pools_prospects_equal_brute_force():
    prospects, win, damage = PoolQuestion((3, 2)).solve(), Fraction(0), Fraction(0)
    for (first, p), (second, q), (director, r) in product(rolls(3), rolls(2), rolls(4)):
        win += p * q * r * (max(sum(first[-2:]), sum(second)) >= sum(director[-2:]))
        damage += p * q * r * wounds(director[:-2], first[:-2])
    assert (prospects.party_win[4], prospects.damage[4]) == pytest.approx(
        (win / 6**9, damage / 6**9)
    )


@pytest.mark.parametrize("sizes", [(2,), (5, 5, 5, 5), (30,) * 8])
def test_harder_scenes_get_larger_pools(sizes):
    easy, even, hard = PoolQuestion(sizes).solve().suggested.values()
    assert 2 <= easy < even < hard <= 30


def test_a_sample_calls_nothing_certain_that_is_not():
    crowd = Seen(30, (6, 6))
    director = DirectorQuestion((1, 2, 3), (crowd,), HEALTHY, 1.0)
    assert all(0 < chance < 0.001 for chance in director.solve().lands.values())
    player = PlayerQuestion((2, 6), crowd, (crowd,), HEALTHY, 0.25, pushed=1, target=1).solve()
    low, high = player.spendings
    assert all(0.9 < chance < 1 for chance in (low.answered, low.exposed, player.ally_can))
    assert high.answered == 0


def test_what_is_certain_is_called_so():
    forced = Seen(5, (4, 5), forced=True)
    advice = DirectorQuestion((3, 4, 6), (forced,), FRAGILE, 1.0).solve()
    assert (advice.lands[3] < 1, advice.lands[4], advice.suggested(2)) == (True, 1, 4)
    outnumbered = PlayerQuestion((6, 1), Seen(4), (), HEALTHY, 0.25).solve()
    assert outnumbered.keeping.exposed == 1


def test_the_surest_of_hopeless_dice_is_the_highest():
    advice = DirectorQuestion((1, 2, 3), (Seen(30, (6, 6)),), FRAGILE, 1.0).solve()
    assert advice.suggested(2) == 3


@pytest.mark.parametrize("rolled", [12, 24])
def test_a_low_bid_from_a_large_pool_is_read_rightly(rolled):
    def four_and_six_are_highest(rest):
        """The ways to roll one 6, some 4s, and no other die above `rest`."""
        return sum(comb(rolled - 1, n) * rest ** (rolled - 1 - n) for n in range(1, rolled))

    no_spare_above_3 = (rolled - 1) * 3 ** (rolled - 2) / four_and_six_are_highest(3)
    hidden = spares.hidden_spares(Seen(rolled, (4, 6), forced=True))
    assert (hidden.beat(2), hidden.beat(3), hidden.beat(4)) == pytest.approx(
        (
            1 - (rolled - 1) * 2 ** (rolled - 2) / four_and_six_are_highest(3),
            1 - no_spare_above_3,
            0,
        ),
        abs=0.001,
    )
