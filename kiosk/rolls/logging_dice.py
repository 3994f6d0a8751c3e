"""Keeps the dice of each open roll that the camera saw, for the test of their fairness."""

import hashlib
from collections.abc import Sequence
from typing import Any

from kiosk.core.viewer import Viewer
from kiosk.rolls.wanted import Wanted
from kiosk.signals import Sighted
from kiosk.storage.dice_log import LoggedThrow
from kiosk.ui.faces import Face
from rules.dice import Role
from vision.reading import Problem, SeenDie

_UNCLEAR_COLOUR = "other"


def _with_true_values(
    wanted: Wanted, seen: Sequence[SeenDie], meant: Sequence[Face]
) -> list[tuple[SeenDie, int]]:
    """None at all if a correction changed which dice there were, and not only their values.

    Leaving every corrected roll out would starve a face that is often misread, such as a logo.
    """
    left, paired, changed = list(meant), [], []
    for die in seen:
        if (face := wanted.face_of(die)) in left:
            left.remove(face)
            paired.append((die, die.value))
        else:
            changed.append(die)
    changed.sort(key=lambda die: wanted.face_of(die).sort)
    left.sort(key=lambda face: face.sort)
    if [wanted.face_of(die).sort for die in changed] != [face.sort for face in left]:
        return []
    return paired + [(die, face.value) for die, face in zip(changed, left, strict=True)]


def log_dice(
    viewer: Viewer[Any], who: str, wanted: Wanted, seen: Sighted, meant: Sequence[Face]
) -> None:
    def colour(die: SeenDie) -> str:
        if die.doubt is Problem.COLOUR and die.doubt in wanted.overlooked:
            return _UNCLEAR_COLOUR
        is_labelled = die.colour in list(Role)
        return viewer.kiosk.colours[Role(die.colour)] if is_labelled else die.colour

    dice, folder = seen.sighting.reading.dice, viewer.kiosk.folder
    layout = repr([(die.x, die.y, die.value) for die in dice])
    paired = _with_true_values(wanted, dice, meant)
    throw = LoggedThrow(
        picture=hashlib.sha256(layout.encode()).hexdigest()[:16],
        time=folder.clock().known_time,
        game=viewer.campaign.rules.name,
        who=who,
        corrected=any(die.value != value for die, value in paired),
        dice=tuple((die.kind, colour(die), value) for die, value in paired),
    )
    folder.dice_log.add(throw)
