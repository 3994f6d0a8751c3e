"""Works out what lies at one place: whether it is a die, its shape, and where its top face is."""

import math
from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Array
from vision.inspector import TURN, Inspector
from vision.kinds import Shape
from vision.model_format import FACE
from vision.networks import softmax
from vision.numerals import model_format as fmt


@dataclass(eq=False)
class Body:
    """A place that may hold a die of any shape.

    Each look recentres it and adds to the evidence. The first, off centre, is then dropped.
    """

    x: float
    y: float
    size: float
    score: float  # the finder's
    outputs: list[Array] = field(default_factory=list)
    tops: list[Array] = field(default_factory=list)
    shapes: Array = field(init=False)  # the chance of each, as of the last look

    def _chances(self, head: slice) -> Array:
        return np.asarray(softmax(np.array(self.outputs[1:] or self.outputs)[:, head]).mean(0))

    @property
    def place(self) -> tuple[float, float, float]:
        return self.x, self.y, self.size

    @property
    def shape(self) -> Shape:
        """The likeliest, if it is a die at all, whatever kind was expected."""
        return Shape(int(self.shapes[1:].argmax()) + 1)

    @property
    def postures(self) -> Array:
        return self._chances(fmt.POSTURE)

    @property
    def colours(self) -> Array:
        return self._chances(fmt.COLOUR)

    @property
    def is_die(self) -> float:
        return 1 - float(self.shapes[Shape.NO_DIE])

    @property
    def likelihood(self) -> float:
        """Clutter seldom fools both models, and seldom looks like one shape from every angle."""
        return self.score * float(self.shapes[1:].max() + self.is_die) / 2

    def overlaps(self, other: "Body") -> bool:
        reach = 0.9 * max(self.size, other.size) - 0.3 * min(self.size, other.size)
        return math.dist((self.x, self.y), (other.x, other.y)) < reach

    @property
    def top(self) -> Array:
        return np.asarray(np.median(self.tops[1:] or self.tops, axis=0))

    @property
    def wavering(self) -> float:
        """How far the looks disagree about the top, in sizes. They do if two faces could be it."""
        return float(
            np.hypot(*(np.array(self.tops[1:] or self.tops) - self.top).T).max() / self.size
        )

    @property
    def lean(self) -> Array:
        """From the body's centre to the top, in pixels."""
        return np.asarray(self.top - (self.x, self.y))

    def look(self, inspector: Inspector) -> None:
        looks, view = len(self.outputs), self.size * fmt.POSE_VIEW
        glance = inspector.glance("numerals-pose", self.x, self.y, view, looks * TURN)
        outputs, place = glance.outputs, np.array([self.x, self.y])
        to_pixels = glance.transform[:, :2] * FACE / fmt.POSE_VIEW
        self.outputs.append(outputs)
        self.shapes = self._chances(fmt.SHAPE)
        self.tops.append(place + to_pixels @ outputs[fmt.TOP])
        if softmax(outputs[fmt.SHAPE])[Shape.NO_DIE] < 0.9:  # a decoy has no centre to learn
            share = 1 / max(looks, 1)
            self.x, self.y = map(float, place + share * to_pixels @ outputs[fmt.CENTRE])
            self.size *= math.exp(share * outputs[fmt.LOG_SCALE])
