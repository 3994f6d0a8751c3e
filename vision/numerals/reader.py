"""Reads a picture of dice with numerals, and doubts whatever its looks do not agree on."""

from collections.abc import Sequence
from math import dist
from statistics import median

import cv2
import numpy as np

from vision.arrays import Array
from vision.kinds import ANY_KIND, Kind, Shape
from vision.numerals import placement
from vision.numerals.faces import Face
from vision.numerals.pipped import with_pips_read
from vision.numerals.pose import Body
from vision.pips import finder, hands, leftovers
from vision.pips.colour import Palette
from vision.portraits import portrait
from vision.pyramid import Pyramid
from vision.reading import MOST_DICE, Problem, Reading, SeenDie

_FEWEST_LOOKS, _MOST_LOOKS = 3, 6
_UNEXPECTED = 0.03  # the weight of a kind that was not expected
_PLAIN, _LIKELY, _SUSPICIOUS = 0.55, 0.27, 0.15  # likelihoods of being a die
_SMALLEST = 24  # pixels: below this size, a d20's numerals run together
_TYPICAL_SIZE = 1 / 12  # of the long side, to judge by when no die was found
_BREADTH = 1.8  # of a die, in sizes
_SURE_KIND, _FAINTER = 0.9, 0.4


def _unsettled(body: Body) -> bool:
    looks = len(body.outputs)
    if not looks:
        return True
    if body.likelihood < _SUSPICIOUS:
        return looks < 2 and body.score > 0.4
    settled = body.shapes.max() > 0.98 and body.wavering < 0.04
    return looks < (_FEWEST_LOOKS if settled or body.likelihood < _LIKELY else _MOST_LOOKS)


def _rules_out(plain: Body, other: Body) -> bool:
    if 0.5 < other.size / plain.size < 2:
        return other.overlaps(plain)
    return other.score < (0.6 if other.size < plain.size else 0.35) * plain.score


def _examine(pyramid: Pyramid, places: Array, known: list[Body]) -> list[Body]:
    """Likeliest first, since a plain die spares many a look."""
    bodies = list(known)
    for index in finder.distinct(places):
        body = Body(*places[index].tolist())
        plain = [each for each in bodies if each.likelihood > _PLAIN]
        if body.score > _SUSPICIOUS and not any(_rules_out(each, body) for each in plain):
            while _unsettled(body):
                body.look(pyramid)
            bodies.append(body)
    return bodies


def _apart(bodies: Sequence[Body]) -> list[Body]:
    """Of two that overlap, the likelier stays."""
    kept: list[Body] = []
    for body in sorted(bodies, key=lambda each: -each.likelihood):
        if not any(body.overlaps(other) for other in kept):
            kept.append(body)
    return kept


def _credit(body: Body, pyramid: Pyramid) -> float:
    shape = _shape(body, ANY_KIND)[0]
    if shape is Shape.PIPS:
        return 1.2 * body.likelihood
    face = Face(pyramid, shape, (body.x, body.y, body.size), body.top)
    return body.likelihood + 0.3 * face.is_legible()


def _belongs_with(best: Body, other: Body, pyramid: Pyramid) -> bool:
    """Beside a far plainer die, a corner of the tray or a knot in the wood must show a numeral."""
    faint = other.likelihood < _FAINTER * best.likelihood
    alike = 0.45 < other.size / best.size < 2.2
    return alike and (not faint or _credit(other, pyramid) > other.likelihood)


def _dice_among(bodies: Sequence[Body], pyramid: Pyramid) -> list[Body]:
    """A numeral can pass for a small die, and a tray for a large one. Being legible tells."""
    likely = [body for body in bodies if body.is_die > 0.5 and body.likelihood > _LIKELY]
    for outer in sorted(likely, key=lambda each: -each.size):
        inner = [each for each in likely if each.size < 0.5 * outer.size and each.overlaps(outer)]
        if inner and outer in likely:
            to_beat = _credit(outer, pyramid)
            tray = any(_credit(each, pyramid) > to_beat for each in inner)
            likely = [each for each in likely if each not in ([outer] if tray else inner)]
    dice = _apart(likely)
    best = max(dice, key=lambda each: each.likelihood, default=None)
    return [die for die in dice if best and _belongs_with(best, die, pyramid)]


def _shape(body: Body, kinds: frozenset[Kind]) -> tuple[Shape, float]:
    shapes = list(Shape)[1:]
    weighed = body.shapes[1:] * [1 if shape.kind in kinds else _UNEXPECTED for shape in shapes]
    return shapes[weighed.argmax()], float(weighed.max() / weighed.sum())


def _body_colour(pyramid: Pyramid, body: Body) -> tuple[float, float, float]:
    side = max(round(0.8 * body.size), 2)
    patch = cv2.getRectSubPix(pyramid.level(0), (side, side), (body.x, body.y))
    middle = np.median(patch[:: side // 16 + 1, :: side // 16 + 1], axis=(0, 1)).astype(np.float32)
    lightness, a, b = cv2.cvtColor(middle[None, None] / 255, cv2.COLOR_BGR2Lab)[0, 0].tolist()
    return lightness, a, b


def _judge(
    body: Body, slant: Array, pyramid: Pyramid, kinds: frozenset[Kind], closely: bool
) -> SeenDie:
    """No game tells these dice apart by colour, so their colour is named but never doubted."""
    (shape, chance), lab = _shape(body, kinds), _body_colour(pyramid, body)
    top = placement.top_of(body, shape, slant)
    likeliest, sure = tuple(range(1, 7)), False
    if shape is not Shape.PIPS:
        likeliest, sure = Face(pyramid, shape, (body.x, body.y, body.size), top).read(closely)
    doubt = placement.doubt(body, shape, slant, pyramid)
    if shape.kind not in kinds:
        doubt = Problem.WRONG_KIND
    elif not doubt and not (sure and chance > _SURE_KIND and body.size >= _SMALLEST):
        doubt = Problem.VALUE
    colour, (x, y) = Palette().name(body.colours, lab)[0], top.tolist()
    picture = portrait(pyramid, shape, (body.x, body.y, body.size), (x, y))
    return SeenDie(
        likeliest[0], colour, x, y, body.size, doubt, lab, shape.kind, likeliest, picture
    )


def read_numerals(
    picture: Array,
    kinds: frozenset[Kind],
    palette: Palette | None = None,
    *,
    closely: bool = False,
) -> Reading:
    """A die that is not of the expected `kinds` is read as what it is, and doubted."""
    pyramid = Pyramid(picture)
    levels = [finder.search(pyramid, width, "numerals-finder") for width in finder.LEVELS]
    bodies = _examine(pyramid, np.vstack([level.candidates for level in levels]), [])
    dice = _dice_among(bodies, pyramid)
    size = median(die.size for die in dice) if dice else max(picture.shape) * _TYPICAL_SIZE
    level = min(levels, key=lambda each: each.suits(size))
    if unread := leftovers.die_like(level, dice, size, _BREADTH):
        bodies = _examine(pyramid, np.array([(x, y, size, 0.25) for x, y in unread]), bodies)
        dice = _dice_among(bodies, pyramid)
        unread = leftovers.die_like(level, dice, size, _BREADTH)
    suspects = [(x, y, size) for x, y in unread] + [
        (each.x, each.y, each.size)
        for each in bodies
        if each.likelihood > _SUSPICIOUS
        and not any(each.overlaps(die) for die in dice)
        and (not dice or 0.65 < each.size / size < 1.6)
    ]
    dice.sort(key=lambda die: (die.x, die.y))
    slants = placement.slants(dice, pyramid)
    judged = [_judge(*each, pyramid, kinds, closely) for each in zip(dice, slants, strict=True)]
    widths = [w for w, each in zip(finder.LEVELS, levels, strict=True) if each is level or not dice]
    seen = with_pips_read(pyramid, judged, widths if Kind.PIPS in kinds else (), palette)
    added = [die for die in seen if die.kind is Kind.PIPS]
    suspects = [s for s in suspects if all(dist(s[:2], (d.x, d.y)) > 0.5 * d.size for d in added)]
    troubles = {
        Problem.UNEXPLAINED: bool(suspects),
        Problem.DARK: leftovers.is_dark(pyramid),
        Problem.HAND: hands.find_hand(pyramid, levels) is not None,
        Problem.TOO_MANY: len(seen) > MOST_DICE,
        Problem.GLARE: leftovers.shows_glare(pyramid, dice, size, _BREADTH),
    }
    found = frozenset(problem for problem, present in troubles.items() if present)
    return Reading(tuple(seen), found, tuple(suspects))
