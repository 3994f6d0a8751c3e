"""The routes of introductions, against trying every path."""

import random
from itertools import combinations, pairwise, permutations

import pytest

from rules.samsara.trust import Contact, Link, Network

NAMES = "ABCDEF"


def best_by_brute_force(network, start, end):
    """The strongest rating, and the fewest stops that reach it."""
    others = set(NAMES) - {start, end}
    paths = ((start, *via, end) for n in range(len(others) + 1) for via in permutations(others, n))
    ratings = {path: [network.rating(*step) for step in pairwise(path)] for path in paths}
    linked = [(min(steps), -len(path)) for path, steps in ratings.items() if None not in steps]
    return max(linked, default=None)


@pytest.mark.parametrize("seed", range(20))
def test_a_route_is_the_shortest_of_the_strongest(seed):
    chance = random.Random(seed)
    pairs = chance.sample(list(combinations(NAMES, 2)), chance.randint(2, 10))
    links = tuple(Link(pair, chance.randint(0, 3)) for pair in pairs)
    network = Network(tuple(map(Contact, NAMES)), links)
    for start, end in permutations(NAMES, 2):
        route = network.best_route(start, end)
        found = route and (route.rating, -len(route.stops))
        assert found == best_by_brute_force(network, start, end)
        if route:
            assert (route.stops[0], route.stops[-1]) == (start, end)
            assert min(network.rating(*step) for step in pairwise(route.stops)) == route.rating
    assert network.best_route("A", "A") is None
