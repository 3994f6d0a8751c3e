"""The trust map: its layout, a large one, and the short way to a roll."""

import math
import random
from itertools import combinations

import pytest

from kiosk.games.registry import GAMES
from kiosk.signals import Press
from kiosk.sim.script import Script
from kiosk.storage.prepared import read_prepared
from kiosk.ui.figures import Graph, Node
from kiosk.ui.ring import lay_out
from rules.dice import Pool
from rules.samsara.soundness import require_sound
from tests.benchmarks.trust import campaign_file
from tests.kiosk.games.samsara.test_secrecy import records, seen_by_others
from tests.kit import TWO_PLAYERS, pixels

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


def presses(table, script):
    count = 0
    for step in Script(table.host, table.rig).steps(script):
        table.rig.play(table.host, step)
        count += isinstance(step, Press)
    return count


def test_a_new_contact_gets_the_dice_that_were_rolled_for_them(kiosk):
    table = kiosk(TWO_PLAYERS + SECRETS)
    assert presses(table, STRANGER + "roll g6 g5 b2\nexpect Trusted\nok\nrelease") <= 5
    assert table.viewer.navigator.at_home
    assert table.table.network.pool(1, "Contact 1") == Pool(2, 1)
    assert kiosk().table == table.table


def test_they_can_be_named_and_asked_again(kiosk):
    table = kiosk(
        TWO_PLAYERS + SECRETS + STRANGER + "roll g6 g5 b2\nchoose Name them\ntype Mole\nok"
    )
    table.play("choose Done\nrelease\nclear\n" + SECRETS + "choose Ask a favour\nchoose Mole")
    table.play("choose Player 1\nexpect 2 white, 1 black\nroll g1 g2 b6\nexpect Suspicious\nok")
    assert table.viewer.navigator.at_home


@pytest.mark.parametrize("one_tally", [False, True])
def test_the_short_way_leaves_no_trace_even_with_the_wrong_dice(kiosk, one_tally):
    switch = SECRETS + "choose Trust map\nchoose Paranoia is kept\nrelease\n" if one_tally else ""
    prepare = TWO_PLAYERS + switch + SECRETS + "release\n"
    rolled, idle = kiosk(prepare, "rolled"), kiosk(prepare, "idle")
    seen = seen_by_others(rolled, "Director")
    rolled.play("peek\nchoose Ask a favour\nok 2\nrelease\nroll g1 b5 b6\npeek")
    rolled.play("expect 0 Paranoia expected, 2 seen" if one_tally else "expect Betrayal")
    assert set(map(pixels, seen)) == {pixels(idle.viewer.screen())}
    assert records(rolled)[:2] == records(idle)[:2]
    assert "Contact" not in str(records(rolled))
