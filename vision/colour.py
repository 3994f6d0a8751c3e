"""Names a die's colour, and says whether that can be trusted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import atan2, degrees, hypot

import cv2
import numpy as np

from vision.arrays import Array
from vision.calibration import Lab, Swatch, colour_gap
from vision.kinds import COLOURS
from vision.pyramid import Pyramid

# Where one word shades into another, either is a fair name. White, black and red are what games
# tell apart by default, so they have no such neighbours.
_NEIGHBOURS = {
    "orange": ("yellow", "brown"),
    "yellow": ("orange", "green"),
    "green": ("yellow", "blue"),
    "blue": ("green", "purple"),
    "purple": ("blue", "pink"),
    "pink": ("purple",),
    "brown": ("orange", "yellow"),
}
_SURE = 0.8
_FURTHEST_FROM_SWATCH, _CLEARLY_NEARER = 26.0, 0.55
_SHEENS = np.linspace(0, 1, 32, dtype=np.float32)[:, None, None] ** 2  # white, in linear light
_LAMP_TINT = 7.0  # a sheen is never quite white
_GREY_CHROMA, _NEUTRAL_CHROMA, _SHEEN_CHROMA = 5.0, 8.0, 22.0
_DARKEST_WHITE = 40.0
_UNLIKELY = 0.12  # not zero: a coloured light on the opposite colour also looks neutral


def light_is_neutral(pyramid: Pyramid) -> bool:
    """Whether the brightest third of the picture is grey or white."""
    small = pyramid.scaled(48 / pyramid.long_side)
    lab = cv2.cvtColor(small, cv2.COLOR_BGR2Lab).reshape(-1, 3).astype(np.float32)
    brightest = lab[lab[:, 0] >= np.sort(lab[:, 0])[2 * len(lab) // 3]]
    return bool((np.hypot(*(brightest[:, 1:] - 128).T) < _NEUTRAL_CHROMA).mean() > 0.5)


def given_the_light(chances: Array, lab: Lab, neutral: bool) -> Array:
    """From one crop, the classifier cannot tell whether a tint is the die's or the lamp's."""
    chroma, weighed = hypot(lab[1], lab[2]), chances.copy()
    if neutral:
        for word, most_chroma in (("black", 12), ("white", 26)):
            if chroma > most_chroma:
                weighed[COLOURS.index(word)] *= _UNLIKELY
        if lab[0] < _DARKEST_WHITE:
            weighed[COLOURS.index("white")] *= _UNLIKELY
        if chroma < _GREY_CHROMA:
            weighed[[COLOURS.index("blue"), COLOURS.index("purple")]] *= _UNLIKELY
    elif chroma < _SHEEN_CHROMA:  # a warm lamp's sheen makes black look brown
        weighed[COLOURS.index("brown")] /= 2
        weighed[COLOURS.index("black")] += weighed[COLOURS.index("brown")]
    return np.asarray(weighed / weighed.sum())


def _plausible(word: str, lab: Lab) -> bool:
    """A loose test on measured pixels, wide enough for a strong colour cast."""
    chroma, hue = hypot(lab[1], lab[2]), degrees(atan2(lab[2], lab[1]))
    if word == "black":
        return lab[0] < 62 and chroma < 30
    if word == "white":
        return lab[0] > 22 and chroma < 50
    return word != "red" or (chroma > 9 and -25 < hue < 65)


def _gap_under_sheen(lab: Lab, paint: Lab) -> float:
    """A flat, glossy face can mirror the lamp, which adds white to its paint."""
    light = cv2.cvtColor(np.array([[paint]], np.float32), cv2.COLOR_Lab2LBGR)
    paled = cv2.cvtColor(np.minimum(light + _SHEENS, 1), cv2.COLOR_LBGR2Lab)
    return min(colour_gap(lab, each) for each in paled[:, 0].tolist())


def _nearest_swatch(swatches: Mapping[str, Swatch], lab: Lab) -> tuple[str, bool]:
    """Its label, and whether it is both near and clearly the nearest."""
    (gap, nearest), *further = sorted(
        (colour_gap(lab, s.lab), name) for name, s in swatches.items()
    )
    return nearest, gap < min([_FURTHEST_FROM_SWATCH, *(_CLEARLY_NEARER * g for g, _ in further)])


def _match_swatch(
    swatches: Mapping[str, Swatch], chance: Mapping[str, float], lab: Lab
) -> tuple[str, bool]:
    gaps = {label: colour_gap(lab, swatch.lab) for label, swatch in swatches.items()}
    nearest, clearly = _nearest_swatch(swatches, lab)
    word = max(chance, key=chance.__getitem__)
    named = [label for label in swatches if swatches[label].word == word]
    if len(named) == 1 and not (clearly and nearest in named):
        # Under a sheen, black measures as white. The classifier tells them by pips and edges.
        (label,) = named
        gap = _gap_under_sheen(lab, swatches[label].lab)
        if gap < min(_CLEARLY_NEARER * gaps[label], gaps[nearest] + _LAMP_TINT):
            rivals = sum(chance[swatches[other].word] for other in swatches if other != label)
            return label, gap < _FURTHEST_FROM_SWATCH and rivals < (1 - _SURE) * chance[word]
    return nearest, clearly and (nearest in named or not named)


@dataclass(frozen=True)
class Palette:
    """The colours that a table plays with, by label. With none, any plain word may be given."""

    words: Mapping[str, str] = field(default_factory=dict)
    swatches: Mapping[str, Swatch] = field(default_factory=dict)  # once calibrated

    def name(self, chances: Array, lab: Lab, coloured_light: bool = False) -> tuple[str, bool]:
        """The label, and whether it is sure. Under a coloured lamp, only a swatch can be."""
        chance = dict(zip(COLOURS, chances.tolist(), strict=True))
        if self.swatches and coloured_light:  # the classifier's words may then be any
            label, clearly = _nearest_swatch(self.swatches, lab)
            if colour_gap(lab, self.swatches[label].lab) < _FURTHEST_FROM_SWATCH / 2:
                return label, clearly
            return _match_swatch(self.swatches, chance, lab)[0], False
        if self.swatches:
            return _match_swatch(self.swatches, chance, lab)
        words = self.words or {word: word for word in COLOURS}
        label = max(words, key=lambda each: chance[words[each]])
        word, taken = words[label], set(self.words.values())
        near = sum(chance[other] for other in _NEIGHBOURS.get(word, ()) if other not in taken)
        sure = chance[word] + near > _SURE and _plausible(word, lab)
        return label, sure and not coloured_light
