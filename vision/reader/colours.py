"""Names a die's colour, and gives the chance that the name is right."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.arrays import Array
from vision.calibration import Lab, Swatch, colour_gap
from vision.kinds import COLOURS
from vision.reader import settings
from vision.reader.formats import Face
from vision.reader.lighting import Cast

# White, black and red are what games tell apart by default. The other words shade into each
# other, so among them any is a fair name, unless the table plays with that colour too.
STRICT = "white", "black", "red"
_SHEENS = np.linspace(0, 1, 32, dtype=np.float32)[:, None, None] ** 2  # white, in linear light
# The part of a face's crop that pips cover least.
_RIM = np.abs(np.hypot(*(np.indices((Face.SIDE,) * 2) + 0.5) / Face.SIDE - 0.5) - 0.32) < 0.05


def paint_of(crop: Array) -> Lab:
    """The colour of a face between its marks."""
    pixels = crop[_RIM]
    body = np.sort(pixels, axis=0)[len(pixels) // 2].astype(np.float32) / 255
    lightness, a, b = cv2.cvtColor(body[None, None], cv2.COLOR_BGR2Lab)[0, 0].tolist()
    return lightness, a, b


def _gap_under_sheen(lab: Lab, paint: Lab) -> float:
    """A flat, glossy face can mirror the lamp, which adds white to its paint."""
    light = cv2.cvtColor(np.array([[paint]], np.float32), cv2.COLOR_Lab2LBGR)
    paled = cv2.cvtColor(np.minimum(light + _SHEENS, 1), cv2.COLOR_LBGR2Lab)
    return min(colour_gap(lab, each) for each in paled[:, 0].tolist())


def _closeness(gap: float) -> float:
    return float((1 + (gap / settings.SWATCH_SPREAD) ** 2 / 8) ** -8)


@dataclass(frozen=True)
class Palette:
    """The colours that a table plays with, by label. With none, any plain word may be given."""

    words: Mapping[str, str] = field(default_factory=dict)
    swatches: Mapping[str, Swatch] = field(default_factory=dict)  # once calibrated

    def name(self, chances: Array, lab: Lab, cast: Cast) -> tuple[str, float]:
        """The label, and its chance. In a grey picture, any dark die could be any colour."""
        chance = dict(zip(COLOURS, chances.tolist(), strict=True))
        if self.swatches:
            return self._by_swatch(chance, lab)
        words = self.words or {word: word for word in COLOURS}
        label = max(words, key=lambda each: chance[words[each]])
        word, others = words[label], {*STRICT, *self.words.values()}
        if cast is Cast.LAMP or (cast is Cast.GREY and word != "white"):
            return label, 0.0
        if word in STRICT:
            return label, chance[word]
        if self.words:  # the table's word must be the likeliest of those that shade into it
            fair = [each for each in COLOURS if each not in others and chance[each] <= chance[word]]
        else:
            fair = [each for each in COLOURS if each not in others and each != word]
        return label, chance[word] + sum(chance[each] for each in fair)

    def _by_swatch(self, chance: Mapping[str, float], lab: Lab) -> tuple[str, float]:
        """Under a sheen, black measures as white. The network tells them by pips and edges."""
        unlearnt = _closeness(settings.SWATCH_SPREAD)
        odds = {label: unlearnt * chance[word] for label, word in self.words.items()}
        for label, swatch in self.swatches.items():
            paled = _gap_under_sheen(lab, swatch.lab) + settings.SHEEN
            closeness = _closeness(min(colour_gap(lab, swatch.lab), paled))
            odds[label] = closeness * (chance[swatch.word] + 0.003)
        known = {*({**self.words} | {name: s.word for name, s in self.swatches.items()}).values()}
        strange = sum(share for word, share in chance.items() if word not in known) + 0.003
        label = max(odds, key=odds.__getitem__)
        by_network = max(STRICT, key=chance.__getitem__)
        if label in self.swatches and self.swatches[label].word == "white" != by_network:
            return label, 0.0  # a lamp's whole image measures exactly as a white die does
        unknown = _closeness(settings.UNKNOWN_COLOUR) * strange
        return label, odds[label] / (sum(odds.values()) + unknown)
