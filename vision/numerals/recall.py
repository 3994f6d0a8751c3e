"""Knows a taught face again, by the traits that the numeral model sees in it as it is turned."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.inspector import Inspector
from vision.kinds import Kind, Shape
from vision.lessons import Lesson, Portrait
from vision.networks import Networks
from vision.numerals import model_format as fmt
from vision.numerals.numeral import SECOND_MODEL, TURNS, Numeral
from vision.pyramid import Pyramid
from vision.reading import Problem, SeenDie

_ALIKE, _VERY_ALIKE, _CLEAR_LEAD = 0.7, 0.85, 0.08
_ZOOMS = 1.0, 1.06, 0.94  # a near match may owe its gap to how the die's size was judged
_CORRECTIONS_TO_VOUCH = 2  # one may have been a slip of the finger
_MENDABLE = (None, Problem.VALUE, Problem.WRONG_KIND)


def _traits(networks: Networks, portrait: Portrait, offset: float, zoom: float = 1.0) -> Array:
    """One row for each turn. What all turns share says more of the die than of its face."""
    picture = cv2.imdecode(np.frombuffer(portrait.jpeg or b"?", np.uint8), cv2.IMREAD_COLOR)
    if picture is None:  # a damaged lesson is like nothing
        return np.zeros((TURNS, fmt.TRAITS.stop - fmt.TRAITS.start), np.float32)
    middle, size = (fmt.PORTRAIT_SIDE - 1) / 2, fmt.PORTRAIT_SIZE
    shape = Shape.D6 if portrait.shape is Shape.PIPS else portrait.shape
    top = middle + np.multiply(portrait.top, size)
    numeral = Numeral(Inspector(Pyramid(picture), networks), shape, (middle, middle, size), top)
    traits = replace(numeral, model=SECOND_MODEL).outputs(offset, zoom)[:, fmt.TRAITS]
    traits -= traits.mean(0)
    return np.asarray(traits / (np.linalg.norm(traits) + 1e-6))


class Recall:
    """The faces that a table has taught, which settle doubts about its own dice."""

    def __init__(self, lessons: Sequence[Lesson] = (), networks: Networks | None = None) -> None:
        self._networks = networks or Networks()
        self._studied: dict[Lesson, Array] = {}
        self.relearn(lessons)

    def relearn(self, lessons: Sequence[Lesson]) -> None:
        """What it has already studied is not studied again."""
        self._studied = {each: self._studied[each] for each in lessons if each in self._studied}
        self._unstudied = [each for each in lessons if each not in self._studied]

    def study(self, most: int | None = None) -> "Recall":
        """A camera's process takes a few at a time, so that it never seems to hang."""
        lessons = self._unstudied[:most]
        del self._unstudied[: len(lessons)]
        for lesson in lessons:
            traits = [_traits(self._networks, lesson.portrait, offset) for offset in (0, 0.5)]
            self._studied[lesson] = np.array(traits)
        return self

    def likenesses(self, portrait: Portrait) -> dict[Lesson, float]:
        """To each lesson of that shape, at the turn where they are most alike."""
        found = {each: -1.0 for each in self._studied if each.portrait.shape is portrait.shape}
        for zoom in _ZOOMS if found else ():
            seen = _traits(self._networks, portrait, 0, zoom)
            turned = np.array([np.roll(seen, turn, 0).ravel() for turn in range(TURNS)])
            for lesson, best in found.items():
                likeness = (self._studied[lesson].reshape(2, -1) @ turned.T).max()
                found[lesson] = max(float(likeness), best)
            if not _ALIKE < max(found.values()) <= _VERY_ALIKE:
                break
        return found

    def improved(self, die: SeenDie, kinds: frozenset[Kind]) -> SeenDie:
        """A lesson settles a doubt. It cannot overrule a sure reading, or the die's shape."""
        if die.portrait is None or die.doubt not in _MENDABLE:
            return die
        likenesses, by_face = self.likenesses(die.portrait), dict[tuple[Kind, int], float]()
        for lesson in sorted(likenesses, key=likenesses.__getitem__, reverse=True):
            by_face.setdefault((lesson.kind, lesson.value), likenesses[lesson])
        ranked = list(by_face.items())
        if not ranked or ranked[0][1] < _ALIKE or ranked[0][0][0] not in kinds:
            return die
        ((kind, value), likeness), rival = ranked[0], ranked[1][1] if ranked[1:] else 0
        agrees, clear = (kind, value) == (die.kind, die.value), likeness - rival > _CLEAR_LEAD
        plain = clear and likeness > _VERY_ALIKE
        corrected = [
            lesson.corrected
            for lesson, each in likenesses.items()
            if (lesson.kind, lesson.value) == (kind, value) and each > _ALIKE
        ]
        trusted = not all(corrected) or len(corrected) >= _CORRECTIONS_TO_VOUCH
        if agrees:
            return replace(die, doubt=None) if clear and trusted else die
        others = (each for each in die.likeliest if each != value and each in kind.values)
        taught = replace(die, kind=kind, value=value, likeliest=(value, *others))
        if plain:
            return replace(
                taught, doubt=None if trusted and die.doubt is Problem.VALUE else Problem.VALUE
            )
        # With few faces taught, the nearest of them may well be none of them.
        whole = len(ranked) >= kind.sides
        return replace(taught, doubt=Problem.VALUE) if whole and not die.sure else die
