"""Names a die's colour, and says whether that can be trusted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import atan2, degrees, hypot

import cv2
import numpy as np

from vision.arrays import Array
from vision.calibration import Lab, Swatch, colour_gap
from vision.pips.model_format import COLOURS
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
_FURTHEST_FROM_SWATCH = 26.0
_NEUTRAL_CHROMA, _SHEEN_CHROMA = 8.0, 22.0
_UNLIKELY = 0.12  # not zero: a coloured light on the opposite colour also looks neutral


def light_is_neutral(pyramid: Pyramid) -> bool:
    """Whether the brightest third of the picture is grey or white."""
    small = pyramid.scaled(48 / max(pyramid.width, pyramid.height))
    lab = cv2.cvtColor(small, cv2.COLOR_BGR2Lab).reshape(-1, 3).astype(np.float32)
    brightest = lab[lab[:, 0] >= np.quantile(lab[:, 0], 2 / 3)]
    return bool(np.median(np.hypot(*(brightest[:, 1:] - 128).T)) < _NEUTRAL_CHROMA)


def given_the_light(chances: Array, lab: Lab, neutral: bool) -> Array:
    """From one crop, the classifier cannot tell whether a tint is the die's or the lamp's."""
    chroma, weighed = hypot(lab[1], lab[2]), chances.copy()
    if neutral:
        for word, most_chroma in (("black", 12), ("white", 26)):
            if chroma > most_chroma:
                weighed[COLOURS.index(word)] *= _UNLIKELY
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


@dataclass(frozen=True)
class Palette:
    """The colours that a table plays with, by label. With none, any plain word may be given."""

    words: Mapping[str, str] = field(default_factory=dict)
    swatches: Mapping[str, Swatch] = field(default_factory=dict)  # once calibrated

    def name(self, chances: Array, lab: Lab) -> tuple[str, bool]:
        if self.swatches:
            gaps = sorted(
                (colour_gap(lab, each.lab), label) for label, each in self.swatches.items()
            )
            (nearest, label), next_nearest = gaps[0], gaps[1][0] if len(gaps) > 1 else 100.0
            return label, nearest < _FURTHEST_FROM_SWATCH and nearest < 0.55 * next_nearest
        chance = dict(zip(COLOURS, chances.tolist(), strict=True))
        words = self.words or {word: word for word in COLOURS}
        label = max(words, key=lambda each: chance[words[each]])
        word, taken = words[label], set(self.words.values())
        near = sum(chance[other] for other in _NEIGHBOURS.get(word, ()) if other not in taken)
        return label, chance[word] + near > _SURE and _plausible(word, lab)
