"""Knows a taught face again, by the traits that the face network sees in it as it is turned."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.kinds import Kind, Shape
from vision.lessons import Lesson, Portrait
from vision.reader import settings
from vision.reader.networks import Networks
from vision.reader.portraits import traits
from vision.reading import Problem, SeenDie

_TURNS = 12
_CORRECTIONS_TO_VOUCH = 2  # one may have been a slip of the finger
_MENDABLE = (None, Problem.VALUE, Problem.WRONG_KIND, Problem.MIRRORED)
_Face = tuple[Kind, int]


class Recall:
    """The faces that a table has taught, which settle doubts about its own dice."""

    def __init__(self, lessons: Sequence[Lesson] = (), networks: Networks | None = None) -> None:
        self._networks = networks or Networks()
        self._studied: dict[Lesson, Array | None] = {}
        self.relearn(lessons)

    def relearn(self, lessons: Sequence[Lesson]) -> None:
        """What it has already studied is not studied again."""
        self._studied = {each: self._studied[each] for each in lessons if each in self._studied}
        self._unstudied = [each for each in lessons if each not in self._studied]

    def study(self, most: int | None = None) -> "Recall":
        """A camera's process takes a few at a time, so that it never seems to hang."""
        lessons = self._unstudied[:most]
        del self._unstudied[: len(lessons)]
        self._studied |= {each: self._signature(each.portrait, 0) for each in lessons}
        return self

    def _signature(self, portrait: Portrait, offset: float) -> Array | None:
        """One row for each turn. What all turns share says more of the die than of its face."""
        rows = traits(self._networks, portrait, (np.arange(_TURNS) + offset) * 2 * np.pi / _TURNS)
        if rows is None:
            return None
        rows -= rows.mean(0)
        return np.asarray(rows / (np.linalg.norm(rows) + 1e-6))

    def likenesses(self, portrait: Portrait) -> dict[Lesson, float]:
        """To each lesson of that shape, at the turn where they are most alike."""
        same = {
            lesson: signature
            for lesson, signature in self._studied.items()
            if signature is not None and _family(lesson.portrait.shape) is _family(portrait.shape)
        }
        seen = [self._signature(portrait, offset) for offset in (0, 0.5)] if same else []
        turned = np.array(
            [
                np.roll(each, turn, 0).ravel()
                for each in seen
                if each is not None
                for turn in range(_TURNS)
            ]
        )
        return {lesson: float((turned @ each.ravel()).max()) for lesson, each in same.items()}

    def improved(self, die: SeenDie, kinds: frozenset[Kind]) -> SeenDie:
        """A lesson settles a doubt. It cannot overrule a sure reading, or the die's shape."""
        if die.portrait is None or die.doubt not in _MENDABLE:
            return die
        likenesses = self.likenesses(die.portrait)
        best: dict[_Face, float] = {}
        for lesson in sorted(likenesses, key=likenesses.__getitem__, reverse=True):
            best.setdefault((lesson.kind, lesson.value), likenesses[lesson])
        likeness, rival, *_ = [*best.values(), 0.0, 0.0]
        kind, value = next(iter(best), (die.kind, die.value))
        if likeness < settings.ALIKE or kind not in kinds:
            return die
        agrees, clear = (
            (kind, value) == (die.kind, die.value),
            likeness - rival > settings.CLEAR_LEAD,
        )
        needed = settings.ALIKE if agrees else settings.VERY_ALIKE
        backing = [
            lesson.corrected
            for lesson, each in likenesses.items()
            if (lesson.kind, lesson.value) == (kind, value) and each > needed
        ]
        trusted = not all(backing) or len(backing) >= _CORRECTIONS_TO_VOUCH
        vouches = clear and trusted and die.placing >= settings.SURE
        if agrees:
            return replace(die, doubt=None) if vouches else die
        others = (each for each in die.likeliest if each != value and each in kind.values)
        taught = replace(die, kind=kind, value=value, likeliest=(value, *others))
        if clear and backing:
            settled = vouches and die.doubt in (Problem.VALUE, Problem.MIRRORED)
            return replace(taught, doubt=None if settled else Problem.VALUE)
        # With few faces taught, the nearest of them may well be none of them.
        whole = len(best) >= len(kind.values)
        return replace(taught, doubt=Problem.VALUE) if whole and not die.sure else die


def _family(shape: Shape) -> Shape:
    """A cube that shows a logo may be taken for one with pips, or for one with numerals."""
    return Shape.D6 if shape is Shape.PIPS else shape
