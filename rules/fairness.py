"""Whether dice are fair: a chi-squared test that may be looked at after every throw.

The usual bar for chi-squared is meant for one look. Fair dice that are checked after every throw
are certain to pass it sooner or later. This bar rises slowly with the number of throws, so that
they have less than a 1 in 20 chance of ever passing it. It is Robbins's normal mixture boundary
(Statistical methods related to the law of the iterated logarithm, 1970).
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

FALSE_ALARMS = 20  # of this many sets of fair dice, at most one is ever called uneven
_LEAST_FOR_A_FACE = 5  # below this many throws a face, chi-squared means little
_MIXTURE_THROWS = 10  # for each face. The test is keenest at several times this many.
_MARGIN = 1.3  # in standard deviations, so that a flaw is probably found, not just half the time
_MOST_THROWS = 10**7


class Finding(Enum):
    """What the throws so far say."""

    TOO_FEW = auto()  # to run the test at all
    OPEN = auto()  # nothing odd, but a flaw could still be hiding
    LEANING = auto()  # odd, but fair dice are often as odd
    FAIR = auto()  # a face that came up twice as often as it should would probably have shown
    UNEVEN = auto()


@dataclass(frozen=True)
class Verdict:
    """The test of one set of dice."""

    finding: Finding
    throws: int
    chi_squared: float
    bar: float  # which chi-squared must pass for the dice to be called uneven
    more_throws: int = 0  # about how many more it would take to tell


def bar(faces: int, throws: int) -> float:
    share = throws / (_MIXTURE_THROWS * faces)
    return (1 + 1 / share) * ((faces - 1) * math.log1p(share) + 2 * math.log(FALSE_ALARMS))


def _fewest_throws(faces: int, suffice: Callable[[int], bool]) -> int:
    throws = range(_LEAST_FOR_A_FACE * faces, _MOST_THROWS)
    return throws.start + bisect_left(throws, True, key=suffice)


def throws_to_find_a_doubled_face(faces: int) -> int:
    """For a die with one face that comes up twice as often as it should."""

    def suffice(throws: int) -> bool:
        excess = throws / (faces - 1)
        spread = math.sqrt(2 * (faces - 1) + 8 * excess)  # such a face's count varies more, too
        return faces - 1 + excess - _MARGIN * spread >= bar(faces, throws)

    return _fewest_throws(faces, suffice)


def judge(counts: Sequence[int]) -> Verdict:
    """`counts` has how often each face came up, with a zero for any that never did."""
    faces, throws = len(counts), sum(counts)
    if throws < _LEAST_FOR_A_FACE * faces:
        return Verdict(Finding.TOO_FEW, throws, 0, 0, _LEAST_FOR_A_FACE * faces - throws)
    expected, freedom = throws / faces, faces - 1
    chi_squared = sum((count - expected) ** 2 for count in counts) / expected
    measures = throws, chi_squared, bar(faces, throws)
    if chi_squared >= bar(faces, throws):
        return Verdict(Finding.UNEVEN, *measures)
    if chi_squared >= freedom + 2 * math.sqrt(2 * freedom):
        lean = (chi_squared - freedom) / throws
        needed = _fewest_throws(faces, lambda more: freedom + lean * more >= bar(faces, more))
        return Verdict(Finding.LEANING, *measures, max(needed - throws, 1))
    needed = throws_to_find_a_doubled_face(faces)
    if throws < needed:
        return Verdict(Finding.OPEN, *measures, needed - throws)
    return Verdict(Finding.FAIR, *measures)
