"""Looks closely at one place, from as many angles as it takes."""

import math
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from vision import model_format as fmt
from vision.arrays import Array
from vision.inspector import TURN, Glance, Inspector
from vision.networks import sigmoid, softmax

_STACK_LOOKS, _STACK_HINT = 4, 0.4
_OFF_CENTRE_WEIGHT = 0.6  # of the first look, which the finder aimed


def centre_in(glance: Glance) -> Array:
    """Of the top face, in crop pixels."""
    return np.asarray(glance.outputs[fmt.OFFSET] * fmt.FACE + (fmt.CROP - 1) / 2)


def edge_in(glance: Glance) -> float:
    """In crop pixels."""
    return fmt.FACE * math.exp(glance.outputs[fmt.LOG_SCALE])


@dataclass(eq=False)
class Candidate:
    """A place that may hold a die with pips. Each look recentres it and adds to the evidence."""

    x: float
    y: float
    size: float
    score: float  # the finder's
    glances: list[Glance] = field(default_factory=list)
    values: Array = field(init=False)  # each of these three holds chances, over all looks
    postures: Array = field(init=False)
    colours: Array = field(init=False)
    lean: Array = field(init=False)  # from the top face's centre to the bottom face's, in pixels
    is_die: float = field(init=False)
    value: int = field(init=False)

    @property
    def certainty(self) -> float:
        """That it has this value, if it is a die at all."""
        return float(self.values[self.value]) / max(self.is_die, 1e-3)

    @property
    def odds(self) -> float:
        """Of its being a die. The classifier sees the face, and the finder what lies around it."""
        return self.is_die / max(1 - self.is_die, 1e-3) * self.score / max(1 - self.score, 0.05)

    @property
    def steepness(self) -> float:
        """How much of its sides shows: 0.54 at 30 degrees from overhead, and 0.84 at 45."""
        return math.hypot(*self.lean) / self.size

    @property
    def middle(self) -> tuple[float, float]:
        """Of the whole cube."""
        return self.x + float(self.lean[0]) / 2, self.y + float(self.lean[1]) / 2

    @property
    def well_framed(self) -> bool:
        """Whether the last look had the face in its middle, at about the right size."""
        outputs = self.glances[-1].outputs
        return math.hypot(*outputs[fmt.OFFSET]) < 0.14 and abs(outputs[fmt.LOG_SCALE]) < 0.2

    def rests_on_another(self, inspector: Inspector) -> float:
        """The chance of it. Too little of the lower die shows for that one ever to be found."""
        chances: list[float] = []
        while not chances or (len(chances) < _STACK_LOOKS and max(chances) > _STACK_HINT):
            view, turn = self.size * fmt.STACK_VIEW, len(chances) * TURN
            glance = inspector.glance("pips-stack-check", self.x, self.y, view, turn)
            chances.append(sigmoid(glance.outputs).item())
        return fmean(chances)

    def look(self, inspector: Inspector) -> None:
        looks = len(self.glances)
        glance = inspector.glance("pips-classifier", self.x, self.y, self.size, looks * TURN)
        self.glances.append(glance)
        outputs, edge = glance.outputs, edge_in(glance)
        seen = [softmax(outputs[head]) for head in (fmt.VALUE, fmt.POSTURE, fmt.COLOUR)]
        seen.append(glance.transform[:, :2] @ outputs[fmt.LEAN] * edge)
        decoy = seen[0][fmt.NO_DIE] > 0.9
        if looks:
            share = 1 / (looks + _OFF_CENTRE_WEIGHT)
            earlier = self.values, self.postures, self.colours, self.lean
            seen = [old + share * (new - old) for old, new in zip(earlier, seen, strict=True)]
        self.values, self.postures, self.colours, self.lean = seen
        self.is_die = 1 - float(self.values[fmt.NO_DIE])
        self.value = int(np.argmax(self.values[1:7])) + 1
        if not decoy:  # a decoy has no centre to learn
            x, y = (glance.transform @ (*centre_in(glance), 1)).tolist()
            step = 1 / max(looks, 1)  # once it is framed, the looks are averaged
            self.x, self.y = self.x + step * (x - self.x), self.y + step * (y - self.y)
            self.size *= (edge / fmt.FACE) ** step
