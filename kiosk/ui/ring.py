"""Lays a map's nodes out in a ring."""

import math

from kiosk.ui.figures import Graph


def _order(graph: Graph, first: int, most: int) -> list[int]:
    """Linked nodes go side by side where they can, so that few lines cross."""
    pairs = [(a, b) for a, b, _ in graph.edges] + [(b, a) for a, b, _ in graph.edges]
    near = [first] if first < len(graph.nodes) else []
    for node in near:  # grows as it goes
        near += [there for here, there in pairs if here == node and there not in near]
    unplaced = sorted(list(dict.fromkeys([*near, *range(len(graph.nodes))]))[:most])
    order: list[int] = []
    while unplaced:
        following = (node for here in order[::-1] for node in unplaced if (here, node) in pairs)
        order.append(next(following, unplaced[0]))
        unplaced.remove(order[-1])
    return order


def ring(graph: Graph, first: int, most: int) -> dict[int, tuple[float, float]]:
    """Places from -1 to 1. Of a larger map, it has the `first` node and its nearest."""
    order, places = _order(graph, first, most), {}
    for position, node in enumerate(order):
        angle = 2 * math.pi * position / len(order) + math.pi
        # A squarer ring than an ellipse leaves more room between nodes.
        x, y = (math.copysign(abs(v) ** 0.85, v) for v in (math.cos(angle), math.sin(angle)))
        places[node] = x, y
    return places
