"""Keeps the dice of each open roll that the camera saw, for the test of their fairness."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from kiosk.core.viewer import Viewer
from kiosk.rolls.wanted import Wanted
from kiosk.signals import Sighted
from kiosk.storage.dice_log import LoggedThrow
from kiosk.ui.faces import Face
from rules.dice import Role
from vision.kinds import Kind
from vision.reading import Problem, SeenDie

_UNCLEAR_COLOUR = "other"


def _as_meant(wanted: Wanted, die: SeenDie, meant: Face) -> SeenDie:
    read = wanted.face_of(die)
    if isinstance(meant.sort, Role):
        return replace(die, value=meant.number, kind=Kind.PIPS, colour=meant.sort)
    kind = die.kind if meant.sort == read.sort else meant.sort
    if meant.colour and meant.colour != read.colour:
        die = replace(die, colour=meant.colour, colour_sure=True, doubt=None)
    return replace(die, value=meant.number, kind=kind)


def _as_they_were(wanted: Wanted, seen: Sequence[SeenDie], meant: Sequence[Face]) -> list[SeenDie]:
    """Each die that was seen, as it was corrected, unless it is unclear which became which.

    Leaving every corrected roll out would starve a face that is often misread, such as a logo.
    """
    unpaired, left = list(seen), [face for face in meant if face.value is not None]
    true: list[SeenDie] = []
    likenesses: list[Callable[[Face], object]] = [
        lambda face: face,
        lambda face: (face.sort, face.value),
        lambda face: face.sort,
    ]
    for likeness in likenesses:
        for face in list(left):
            alike = (die for die in unpaired if likeness(wanted.face_of(die)) == likeness(face))
            if die := next(alike, None):
                unpaired.remove(die)
                left.remove(face)
                true.append(_as_meant(wanted, die, face))
    if len(unpaired) == len(left) == 1:
        true.append(_as_meant(wanted, unpaired[0], left[0]))
    return true


def log_dice(
    viewer: Viewer[Any], who: str, wanted: Wanted, seen: Sighted, meant: Sequence[Face]
) -> None:
    def colour(die: SeenDie) -> str:
        is_unclear = die.doubt is Problem.COLOUR or not die.colour_sure
        if is_unclear and Problem.COLOUR in wanted.overlooked:
            return _UNCLEAR_COLOUR
        is_labelled = die.colour in list(Role)
        return viewer.kiosk.colours[Role(die.colour)] if is_labelled else die.colour

    dice, folder = seen.sighting.reading.dice, viewer.kiosk.folder
    layout = repr([(die.x, die.y, die.value) for die in dice])
    true = _as_they_were(wanted, dice, meant)
    throw = LoggedThrow(
        picture=hashlib.sha256(layout.encode()).hexdigest()[:16],
        time=folder.clock().known_time,
        game=viewer.campaign.rules.name,
        who=who,
        corrected=any(die not in dice for die in true),
        dice=tuple((die.kind, colour(die), die.value) for die in true),
    )
    folder.dice_log.add(throw)
