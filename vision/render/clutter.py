"""Things on a table that are not dice: tray walls, tokens, lettering and hands."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.looks import linear_bgr
from vision.render.surfaces import any_colour, noise, random_surface

Spot = tuple[float, float, float]  # x, y and size


def _point(values: Array) -> tuple[int, int]:
    return int(values[0]), int(values[1])


def _bgr(rng: Generator) -> list[float]:
    return [float(channel) for channel in any_colour(rng)]


def _box(rng: Generator, centre: Array, width: float, height: float) -> Array:
    box = cv2.boxPoints((_point(centre), (float(width), float(height)), rng.uniform(0, 180)))
    return box.astype(np.int32)


def draw_tray(rng: Generator, canvas: Array) -> None:
    """A round or square rim, with another surface beyond it."""
    height, width = canvas.shape[:2]
    inside = np.zeros((height, width), np.uint8)
    centre, reach = rng.uniform(0.1, 0.9, 2) * width, rng.uniform(0.3, 1.0) * width
    if rng.random() < 0.35:
        outline = np.array(cv2.ellipse2Poly(_point(centre), (int(reach),) * 2, 0, 0, 360, 4))
    else:
        outline = _box(rng, centre, 2 * reach, rng.uniform(1.3, 2) * reach)
    cv2.fillConvexPoly(inside, outline, 1)
    np.copyto(canvas, random_surface(rng, (height, width)), where=inside[..., None] == 0)
    for thickness in sorted(rng.integers(1, 30, rng.integers(0, 4)), reverse=True):
        cv2.polylines(canvas, [outline], True, _bgr(rng), int(thickness))


def draw_oddment(rng: Generator, canvas: Array) -> Spot:
    centre = rng.uniform(0, 1, 2) * canvas.shape[1::-1]
    size, kind = float(np.exp(rng.uniform(np.log(12), np.log(90)))), rng.random()
    if kind < 0.25:  # a coin, screw or rubber foot
        for share in (1, *np.sort(rng.uniform(0.6, 0.95, rng.integers(0, 3)))[::-1]):
            cv2.circle(canvas, _point(centre), int(size * share / 2), _bgr(rng), -1)
    elif kind < 0.42:
        text = "".join(rng.choice(list("aeo0869OQDBH#%:.+=xXwm4"), rng.integers(1, 7)))
        corner, font = _point(centre + np.array([-size, size]) / 3), int(rng.integers(0, 8))
        cv2.putText(stamp := np.zeros(canvas.shape[:2], np.uint8), text, corner, font, size / 35,
                    255, int(size / 16) + 1)
        canvas[stamp > 127] = any_colour(rng)
    elif kind < 0.57:  # a card or box
        cv2.fillConvexPoly(canvas, _box(rng, centre, size, size * rng.uniform(1, 4)), _bgr(rng))
    elif kind < 0.75:  # crumbs, holes or print, with no die round them
        colour, radius = _bgr(rng), int(size * rng.uniform(0.04, 0.13)) + 1
        for offset in rng.uniform(-0.45, 0.45, (rng.integers(1, 7), 2)):
            cv2.circle(canvas, _point(centre + offset * size), radius, colour, -1)
    elif kind < 0.88:  # a pencil or cable
        reach = rng.normal(0, 3 * size, 2)
        ends = _point(centre - reach), _point(centre + reach)
        cv2.line(canvas, *ends, _bgr(rng), int(size * rng.uniform(0.03, 0.4)) + 1)
    else:
        for _ in range(rng.integers(3, 14)):
            shard = centre + rng.normal(0, size / 2, 2) + rng.normal(0, size / 4, (4, 2))
            cv2.fillPoly(canvas, [shard.astype(np.int32)], _bgr(rng))
    return float(centre[0]), float(centre[1]), size


def draw_hand(rng: Generator, canvas: Array, palm: Array, finger_width: float) -> Array:
    """An arm, a palm and five fingers. Returns where they are."""
    shape = (canvas.shape[0], canvas.shape[1])
    heading, splay = rng.uniform(0, 2 * np.pi), rng.uniform(0.02, 0.28)
    depth = np.zeros(shape, np.float32)

    def towards(angle: float, length: float) -> Array:
        return np.array([np.cos(heading + angle), np.sin(heading + angle)]) * length * finger_width

    def limb(start: Array, end: Array, width: float) -> None:
        part = np.zeros(shape, np.uint8)
        cv2.line(part, _point(start), _point(end), 1, max(int(width * finger_width), 1))
        bulge = cv2.distanceTransform(part, cv2.DIST_L2, 3) / (width * finger_width / 2)
        np.maximum(depth, np.sqrt(np.minimum(bulge, 1)), out=depth)

    limb(palm, palm - towards(rng.normal(0, 0.2), 30), 3.1)
    limb(palm - towards(0, 0.5), palm + towards(0, 0.7), 4.3)
    curl = rng.uniform(0.3, 1)
    for place in (-1.5, -0.5, 0.5, 1.5):
        knuckle = palm + towards(0, 1.8) + towards(np.pi / 2, place * 1.02)
        limb(knuckle, knuckle + towards(place * splay, (4.6 - abs(place) * 0.6) * curl), 1)
    limb(palm, palm + towards(rng.choice([-1, 1]) * rng.uniform(0.5, 1.2), 4.2), 1.2)
    hand = depth > 0
    shadow = np.roll(hand.astype(np.float32), _point(rng.normal(0, finger_width, 2)), (0, 1))
    canvas *= 1 - 0.5 * cv2.blur(shadow, (int(finger_width) + 1,) * 2)[..., None]
    skin = linear_bgr(rng.uniform(6, 28), rng.uniform(0.2, 0.55), rng.uniform(0.35, 0.92))
    mottle = 1 + 0.06 * noise(rng, shape, 2) + 0.1 * noise(rng, shape, finger_width)
    canvas[hand] = ((0.15 + 0.85 * depth) * mottle)[hand][:, None] * skin
    return np.asarray(hand)
