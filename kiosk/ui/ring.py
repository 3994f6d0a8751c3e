"""Lays a map out in a ring, with each link's rating where nothing covers it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from kiosk.ui.figures import Graph

MOST_NODES = 8
Point = tuple[float, float]
_GAP = 1.5  # round each badge
_ALONG = sorted((step / 24 for step in range(2, 23)), key=lambda share: abs(share - 0.5))


class Line(NamedTuple):
    """A link between two nodes' centres. One with no rating is dotted."""

    start: Point
    end: Point
    rating: int | None


class Badge(NamedTuple):
    """A link's rating, and the centre of the disc that shows it."""

    centre: Point
    rating: int


@dataclass(frozen=True)
class Plan:
    """Where everything on a map goes, measured from its middle."""

    nodes: dict[int, Point]
    lines: list[Line]
    badges: list[Badge]


def _order(graph: Graph, first: int, most: int) -> list[int]:
    """Linked nodes go side by side where they can, so that few lines cross."""
    linked: defaultdict[int, list[int]] = defaultdict(list)
    for one, other, _ in graph.edges:
        linked[one].append(other)
        linked[other].append(one)
    near = [first] if first < len(graph.nodes) else []
    for node in near:  # grows as it goes
        if len(near) < most:
            near += [there for there in dict.fromkeys(linked[node]) if there not in near]
    unplaced = sorted(list(dict.fromkeys([*near, *range(len(graph.nodes))]))[:most])
    order: list[int] = []
    while unplaced:
        following = (node for here in order[::-1] for node in unplaced if node in linked[here])
        order.append(next(following, unplaced[0]))
        unplaced.remove(order[-1])
    return order


def ring(graph: Graph, first: int, most: int) -> dict[int, Point]:
    """Places from -1 to 1. Of a larger map, it has the `first` node and its nearest."""
    order, places = _order(graph, first, most), {}
    for position, node in enumerate(order):
        angle = 2 * math.pi * position / len(order) + math.pi
        # A squarer ring than an ellipse leaves more room between nodes.
        x, y = (math.copysign(abs(v) ** 0.85, v) for v in (math.cos(angle), math.sin(angle)))
        places[node] = x, y
    return places


def _from_line(point: Point, line: Line) -> float:
    (x, y), (x0, y0), (x1, y1) = point, line.start, line.end
    share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / math.dist(line.start, line.end) ** 2
    share = min(max(share, 0), 1)
    return math.hypot(x0 + share * (x1 - x0) - x, y0 + share * (y1 - y0) - y)


def _from_node(point: Point, centre: Point, size: Point) -> float:
    across = abs(point[0] - centre[0]) - size[0] / 2
    down = abs(point[1] - centre[1]) - size[1] / 2
    return math.hypot(max(across, 0), max(down, 0))


def _spots(line: Line, radius: float) -> Iterator[Point]:
    """On the line from its middle outwards, then beside it, for neighbours that nearly touch."""
    (x0, y0), (x1, y1), length = line.start, line.end, math.dist(line.start, line.end)
    for share in _ALONG:
        yield x0 + share * (x1 - x0), y0 + share * (y1 - y0)
    for radii, side, share in product((1, 2), (1, -1), _ALONG[:9]):
        aside = side * radii * radius / length
        yield x0 + share * (x1 - x0) + aside * (y0 - y1), y0 + share * (y1 - y0) + aside * (x1 - x0)


def _badges(lines: Sequence[Line], nodes: list[Point], size: Point, radius: float) -> list[Badge]:
    """A badge goes only where no other line is as near as its own, so it cannot be misread."""
    badges: list[Badge] = []

    def is_free(spot: Point) -> bool:
        return all(math.dist(spot, each.centre) >= 2 * radius + _GAP for each in badges) and all(
            _from_node(spot, node, size) >= radius for node in nodes
        )

    def lead(spot: Point, line: Line) -> float:
        """How much nearer it is to its own line than to any other, up to a badge's width."""
        others = (_from_line(spot, other) for other in lines if other is not line)
        return min(min(others, default=math.inf) - _from_line(spot, line), 2 * radius)

    for line in lines:
        if line.rating is not None:
            best, best_lead = None, radius / 3
            for spot in filter(is_free, _spots(line, radius)):
                if (spots_lead := lead(spot, line)) > best_lead:
                    best, best_lead = spot, spots_lead
                if best_lead == 2 * radius:
                    break
            if best:
                badges.append(Badge(best, line.rating))
    return badges


def lay_out(graph: Graph, first: int, reach: Point, node_size: Point, badge_radius: float) -> Plan:
    """`reach` is how far a node's centre may be from the middle, across and down.

    If there is no room for every badge, those of the `first` node's links come first.
    """
    places = ring(graph, first, MOST_NODES)
    nodes = {node: (x * reach[0], y * reach[1]) for node, (x, y) in places.items()}
    # A member may also be linked to its group, and the rated line then stands for both.
    ratings: dict[frozenset[int], int | None] = {}
    for one, other, rating in graph.edges:
        ends = frozenset((one, other))
        if ends <= nodes.keys() and ratings.get(ends) is None:
            ratings[ends] = rating
    lines = [
        Line(nodes[min(ends)], nodes[max(ends)], ratings[ends])
        for ends in sorted(ratings, key=lambda ends: first not in ends)
    ]
    return Plan(nodes, lines, _badges(lines, list(nodes.values()), node_size, badge_radius))
