"""What the reader doubted in a roll, and what it learns when that is put right."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from kiosk.core.viewer import Session
from kiosk.signals import Sighted
from kiosk.ui.view import Face, Photo
from vision.lessons import Lesson
from vision.reading import Problem, SeenDie

FaceOf = Callable[[SeenDie], Face]


def ringed_photo(roll: Sighted) -> Photo | None:
    reading = roll.sighting.reading
    rings = (*((die.x, die.y, die.size) for die in reading.dice if not die.sure), *reading.suspects)
    return Photo(roll.picture, rings) if roll.picture else None


def doubtful_values(roll: Sighted | None, face_of: FaceOf) -> dict[Face, tuple[int, ...]]:
    dice = roll.sighting.reading.dice if roll else ()
    return {
        face_of(die): die.likeliest for die in dice if die.doubt is Problem.VALUE and die.likeliest
    }


def learn_from_correction(
    session: Session[Any], roll: Sighted | None, face_of: FaceOf, meant: Sequence[Face]
) -> None:
    """Only when it is beyond doubt which die was changed."""
    seen = roll.sighting.reading.dice if roll else ()
    read, right = Counter(map(face_of, seen)), Counter(meant)
    match list((read - right).elements()), list((right - read).elements()):
        case [old], [new] if old.sort is new.sort:
            unclear = [die for die in seen if face_of(die) == old and die.doubt is Problem.VALUE]
            if len(unclear) == 1 and (portrait := unclear[0].portrait):
                session.teach(Lesson(unclear[0].kind, new.value, portrait, corrected=True))
