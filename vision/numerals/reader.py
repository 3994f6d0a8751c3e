"""Reads dice by their numerals, and doubts whatever its looks do not agree on."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision import finder
from vision.arrays import Array
from vision.calibration import Lab
from vision.colour import Palette
from vision.faces import Expected
from vision.finder import Level
from vision.inspector import Inspector
from vision.kinds import Kind, Shape
from vision.numerals import placement
from vision.numerals.numeral import Evidence, Numeral, readable
from vision.numerals.pose import Body
from vision.numerals.with_pips import with_pips_read
from vision.portraits import portrait
from vision.pyramid import Pyramid
from vision.reading import Problem, SeenDie, Suspect

_FEWEST_LOOKS, _MOST_LOOKS = 3, 6
_UNEXPECTED = 0.03  # the weight of a kind that was not expected
_PLAIN, _LIKELY, _SUSPICIOUS = 0.55, 0.27, 0.15  # likelihoods of being a die
_SMALLEST = 24  # pixels: below this size, a d20's numerals run together
_TEN_IS_OF_TENS = 0.65  # the chance of it: most d10s bear a 0 for their ten
_SURE_KIND, _POSSIBLE_KIND, _FAINTER = 0.9, 0.03, 0.4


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


def _apart(bodies: Sequence[Body]) -> list[Body]:
    """Of two that overlap, the likelier stays."""
    kept: list[Body] = []
    for body in sorted(bodies, key=lambda each: -each.likelihood):
        if not any(body.overlaps(other) for other in kept):
            kept.append(body)
    return kept


def _shapes(body: Body, kinds: frozenset[Kind]) -> list[tuple[Shape, float]]:
    """Each with its chance, the likeliest first."""
    shapes = list(Shape)[1:]
    weights = [_UNEXPECTED if kinds.isdisjoint(readable(shape)) else 1 for shape in shapes]
    weighed = body.shapes[1:] * weights
    chances = zip(shapes, (weighed / weighed.sum()).tolist(), strict=True)
    return sorted(chances, key=lambda each: -each[1])


def _units_or_tens(evidence: Evidence, kinds: frozenset[Kind]) -> tuple[Kind, float]:
    """The numeral on top tells, unless it is 10, which both may bear. Then only `kinds` can."""
    both = evidence.numerals[10]
    weights = {
        kind: (evidence.chances(kind).sum() - both + both * share + 1e-9)
        * (1 if kind in kinds else _UNEXPECTED)
        for kind, share in ((Kind.D10, 1 - _TEN_IS_OF_TENS), (Kind.TENS, _TEN_IS_OF_TENS))
    }
    kind = max(weights, key=weights.__getitem__)
    return kind, float(weights[kind] / sum(weights.values()))


def _body_colour(pyramid: Pyramid, body: Body) -> Lab:
    side = max(round(0.8 * body.size), 2)
    patch = cv2.getRectSubPix(pyramid.level(0), (side, side), (body.x, body.y))
    middle = np.median(patch[:: side // 16 + 1, :: side // 16 + 1], axis=(0, 1)).astype(np.float32)
    lightness, a, b = cv2.cvtColor(middle[None, None] / 255, cv2.COLOR_BGR2Lab)[0, 0].tolist()
    return lightness, a, b


class NumeralReader:
    """Reads the polyhedral dice in one picture, and any with pips that lie among them.

    A die that is not of an expected kind is read as what it is, and doubted.
    """

    finder = "numerals-finder"
    breadth = 1.8

    def __init__(self, inspector: Inspector, expected: Expected, closely: bool) -> None:
        self._inspector, self._expected, self._closely = inspector, expected, closely
        self._bodies: list[Body] = []
        self._numerals: dict[tuple[Body, Shape, bytes], Numeral] = {}
        self._maybe_pipped: list[Suspect] = []
        self.dice: list[Body] = []

    def examine(self, places: Array) -> None:
        """Likeliest first, since a plain die spares many a look."""
        for index in finder.distinct(places):
            body = Body(*places[index].tolist())
            plain = [each for each in self._bodies if each.likelihood > _PLAIN]
            if body.score > _SUSPICIOUS and not any(_rules_out(each, body) for each in plain):
                while _unsettled(body):
                    body.look(self._inspector)
                self._bodies.append(body)
        self.dice = self._dice_among_bodies()

    def _numeral(self, body: Body, shape: Shape, top: Array) -> Numeral:
        """Each is kept, so that no round of turns is taken twice."""
        fresh = Numeral(self._inspector, shape, body.place, top)
        return self._numerals.setdefault((body, shape, top.tobytes()), fresh)

    def _is_legible(self, body: Body) -> bool:
        shape = body.shape
        return shape is not Shape.PIPS and self._numeral(body, shape, body.top).is_legible()

    @property
    def bears_a_numeral(self) -> bool:
        return any(die.likelihood > _PLAIN and self._is_legible(die) for die in self.dice)

    def _credit(self, body: Body) -> float:
        """Its likelihood of being a die, with more for bearing a numeral."""
        if body.shape is Shape.PIPS:
            return 1.2 * body.likelihood
        return body.likelihood + 0.3 * self._is_legible(body)

    def _belongs_with(self, best: Body, other: Body) -> bool:
        """Beside a far plainer die, a tray's corner or a knot in the wood must show a numeral."""
        faint = other.likelihood < _FAINTER * best.likelihood
        alike = 0.45 < other.size / best.size < 2.2
        return alike and (not faint or self._credit(other) > other.likelihood)

    def _dice_among_bodies(self) -> list[Body]:
        """A numeral can pass for a small die, and a tray for a large one. Being legible tells."""
        likely = [body for body in self._bodies if body.is_die > 0.5 and body.likelihood > _LIKELY]
        for outer in sorted(likely, key=lambda each: -each.size):
            inner = [b for b in likely if b.size < 0.5 * outer.size and b.overlaps(outer)]
            if inner and outer in likely:
                is_tray = any(self._credit(each) > self._credit(outer) for each in inner)
                likely = [each for each in likely if each not in ([outer] if is_tray else inner)]
        dice = _apart(likely)
        return [die for die in dice if self._belongs_with(dice[0], die)]

    def suspects(self, size: float) -> list[Suspect]:
        return self._maybe_pipped + [
            each.place
            for each in self._bodies
            if each.likelihood > _SUSPICIOUS
            and not any(each.overlaps(die) for die in self.dice)
            and (not self.dice or 0.65 < each.size / size < 1.6)
        ]

    def read(self, size: float, level: Level) -> list[SeenDie]:
        slants = placement.slants(self.dice, self._inspector.pyramid)
        seen = [self._judged(*each) for each in zip(self.dice, slants, strict=True)]
        seen, self._maybe_pipped = with_pips_read(
            self._inspector, self._expected, seen, self.dice, level.width
        )
        return seen

    def _shape(self, body: Body, slant: Array) -> tuple[Shape, float]:
        """With its chance. A numeral can overrule an unclear outline, since no d8 bears a 30."""
        ranked = _shapes(body, self._expected.kinds)
        for shape, chance in ranked:
            if shape is Shape.PIPS or chance < _POSSIBLE_KIND:
                break
            if not self._numeral(body, shape, placement.top_of(body, shape, slant)).is_foreign():
                return shape, chance
        return ranked[0]

    def _judged(self, body: Body, slant: Array) -> SeenDie:
        """Few rolls tell these dice apart by colour, so an unclear colour raises no doubt here."""
        pyramid, kinds = self._inspector.pyramid, self._expected.kinds
        shape, chance = self._shape(body, slant)
        top, kind = placement.top_of(body, shape, slant), shape.kind
        doubt = placement.doubt(body, shape, slant, pyramid)
        likeliest, sure = tuple(kind.values), False
        if shape is not Shape.PIPS:
            numeral = self._numeral(body, shape, top)
            evidence = numeral.read(self._closely)
            if not evidence.is_plain(*readable(shape)) and numeral.is_mirrored():
                numeral, doubt = numeral.in_a_mirror, Problem.MIRRORED
                evidence = numeral.read(self._closely)
            if shape is Shape.D10:
                kind, chance_of_kind = _units_or_tens(evidence, kinds)
                chance *= chance_of_kind
            likeliest, sure = numeral.verdict(evidence, kind)
        if kind not in kinds:
            doubt = Problem.WRONG_KIND
        elif not doubt and not (sure and chance > _SURE_KIND and body.size >= _SMALLEST):
            doubt = Problem.VALUE
        lab, (x, y) = _body_colour(pyramid, body), top.tolist()
        colour, colour_sure = Palette().name(body.colours, lab)
        picture = portrait(pyramid, shape, body.place, (x, y))
        die = SeenDie(likeliest[0], colour, x, y, body.size, doubt, lab, kind, likeliest, picture)
        return replace(die, colour_sure=colour_sure)
