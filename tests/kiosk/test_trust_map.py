"""The trust map: its layout, a large one, and the short way to a roll."""

import math
import random
from itertools import combinations

import pytest

from kiosk.games.registry import GAMES
from kiosk.storage.prepared import read_prepared
from kiosk.ui.figures import Graph, Node
from kiosk.ui.ring import lay_out
from rules.dice import Pool
from rules.samsara.soundness import require_sound
from tests.benchmarks.trust import campaign_file

SECRETS = "menu\nchoose Director's secrets\npeek\n"
STRANGER = "choose Ask a favour\nchoose Someone new\nchoose Player 1\n"
REACH, NODE, RADIUS = (175, 75), (94, 36), 8


def graph_of(size, pairs):
    edges = tuple((one, other, (one + other) % 4) for one, other in pairs)
    return Graph(tuple(Node(f"N{number}") for number in range(size)), edges)


def line_under(badge, plan):
    def distance(line):
        steps = (step / 200 for step in range(201))
        points = ([a + (b - a) * step for a, b in zip(*line[:2], strict=True)] for step in steps)
        return min(math.dist(badge.centre, point) for point in points)

    return min(plan.lines, key=distance)


@pytest.mark.parametrize("size", range(2, 10))
def test_no_badge_covers_a_badge_or_a_contact_or_lies_on_the_wrong_link(size):
    every = list(combinations(range(size), 2))
    sparse = random.Random(size).sample(every, min(size + 2, len(every)))
    for pairs in (sparse, every):
        plan = lay_out(graph_of(size, pairs), 0, REACH, NODE, RADIUS)
        for one, other in combinations(plan.badges, 2):
            assert math.dist(one.centre, other.centre) > 2 * RADIUS
        for badge in plan.badges:
            assert line_under(badge, plan).rating == badge.rating
            for x, y in plan.nodes.values():
                across, down = abs(badge.centre[0] - x), abs(badge.centre[1] - y)
                gap = math.hypot(max(across - NODE[0] / 2, 0), max(down - NODE[1] / 2, 0))
                assert gap >= RADIUS
        if pairs is sparse:
            assert len(plan.badges) == len(plan.lines)


def test_links_that_cross_in_the_middle_both_show_their_ratings():
    plan = lay_out(graph_of(4, combinations(range(4), 2)), 0, REACH, NODE, RADIUS)
    assert sorted(badge.rating for badge in plan.badges) == [0, 1, 1, 2, 3, 3]


def test_a_prepared_map_is_whole(tmp_path):
    (tmp_path / "map.toml").write_text(campaign_file(groups=3, contacts=20, links=40))
    table = read_prepared(tmp_path / "map.toml", GAMES)
    require_sound(table)
    network = table.network
    assert [len(network.contacts), len(network.links), len(network.standings)] == [23, 40, 184]
    assert network.pool(8, "Contact 19") == Pool(2, 2)  # their own die, and their group's
    assert network.best_route("Group 0", "Contact 19").rating == 3
