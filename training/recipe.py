"""Everything that decides what the models become, apart from the code and the pinned inputs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from training.scenery.scene import Framing
from training.scenery.styles import Style
from training.scenes import SceneSet


@dataclass(frozen=True)
class Recipe:
    seed: int
    scenes: tuple[SceneSet, ...]
    held_out: tuple[SceneSet, ...]  # framed as those are, and only scored
    whole_photos: tuple[SceneSet, ...]  # the confidence is learnt from readings of these
    exam: SceneSet  # the finished reader is scored on these, and nothing learns from them
    steps: Mapping[str, int]  # for each network
    rate: float


_CROWDED = Framing(side=320, sizes=(38.0, 92.0), fill=0.4, margin=0.01, upsets=0.025, upright=0.0)
_SPARSE = replace(_CROWDED, sizes=(55.0, 135.0), fill=0.01, margin=0.25)
_LARGE = replace(_CROWDED, sizes=(52.0, 90.0), fill=0.5, margin=0.08, upsets=0.01)
_STACKS = replace(_LARGE, side=288, sizes=(48.0, 84.0), fill=0.55, upsets=0.08, style=Style.PIPS)
_CUPS = replace(_STACKS, side=192, sizes=(55.0, 135.0), fill=0.01, margin=0.3, upsets=0.05)
# A shop's photo, from so low that a side looks much as a top does from overhead.
_LOW = replace(_SPARSE, side=192, sizes=(50.0, 90.0), margin=0.33, pitches=(0.85, 1.25))
_ROOMY = Framing(side=480, sizes=(42.0, 100.0), fill=0.09, margin=0.06, upsets=0.01, upright=0.6)
_CLOSE = replace(_ROOMY, side=240, sizes=(50.0, 130.0), fill=0.01, margin=0.33)
SHIPPED = Recipe(
    seed=3,
    scenes=(
        SceneSet(11, 12_000, _CROWDED),
        SceneSet(12, 2500, _SPARSE),
        SceneSet(17, 3000, replace(_LARGE, style=Style.SHOWY)),
        SceneSet(18, 7000, _STACKS),
        SceneSet(19, 3500, _CUPS),
        SceneSet(20, 7000, replace(_LARGE, style=Style.ENGRAVED)),
        SceneSet(24, 3000, _LOW),
    ),
    held_out=(SceneSet(13, 250, _CROWDED), SceneSet(21, 250, _STACKS)),
    whole_photos=(
        SceneSet(14, 500, _ROOMY),
        SceneSet(15, 750, _CLOSE),
        SceneSet(22, 500, replace(_ROOMY, style=Style.PIPS)),
        SceneSet(23, 500, replace(_CLOSE, style=Style.ENGRAVED)),
        SceneSet(21, 250, _STACKS),
        SceneSet(25, 250, replace(_LARGE, side=288, fill=0.2, margin=-0.08)),  # many are cut off
    ),
    exam=SceneSet(16, 250, _ROOMY),
    steps={"pose": 8500, "finder": 4000, "face": 13000},
    rate=0.002,
)
