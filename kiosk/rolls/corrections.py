"""What the reader doubted in a roll, and what is kept when that is put right."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kiosk.core.kiosk import Kiosk
from kiosk.rolls.wanted import Wanted
from kiosk.signals import Sighted
from kiosk.ui.faces import Face
from kiosk.ui.figures import Photo
from rules.dice import Role
from vision.kinds import Kind
from vision.lessons import Lesson
from vision.reading import Problem, SeenDie


def ringed_photo(seen: Sighted) -> Photo | None:
    reading = seen.sighting.reading
    rings = (*((die.x, die.y, die.size) for die in reading.dice if not die.sure), *reading.suspects)
    return Photo(seen.picture, rings) if seen.picture else None


def with_doubts(wanted: Wanted, dice: Sequence[Face], seen: Sighted | None) -> tuple[Face, ...]:
    """Marks the doubtful dice, for as long as they are all still as read."""
    if seen is None or Counter(wanted.faces_in(seen.sighting.reading)) != Counter(dice):
        return tuple(dice)
    return tuple(
        replace(wanted.face_of(die), doubtful=wanted.is_in_doubt(die))
        for die in seen.sighting.reading.dice
    )


def doubtful_values(wanted: Wanted, seen: Sighted | None) -> dict[Face, tuple[int, ...]]:
    """For each die whose value is unclear, the values that it may show, likeliest first."""
    dice = seen.sighting.reading.dice if seen else ()
    unclear = (die for die in dice if die.doubt is Problem.VALUE and die.likeliest)
    return {wanted.face_of(die): die.likeliest for die in unclear}


def _uncoloured(dice: Sequence[Face]) -> Counter[Face]:
    return Counter(replace(die, colour="") for die in dice)


def learn_from(kiosk: Kiosk, wanted: Wanted, seen: Sighted, meant: Sequence[Face]) -> None:
    """Only when it is beyond doubt which die was changed."""
    reading = seen.sighting.reading
    read, right = _uncoloured(wanted.faces_in(reading)), _uncoloured(meant)
    match list((read - right).elements()), list((right - read).elements()):
        case [old], [new] if old.sort is new.sort:
            unclear = [
                die
                for die in reading.dice
                if old in _uncoloured([wanted.face_of(die)]) and die.doubt is Problem.VALUE
            ]
            if len(unclear) == 1 and (portrait := unclear[0].portrait):
                kiosk.teach(Lesson(unclear[0].kind, new.number, portrait, corrected=True))


def keep_photo(kiosk: Kiosk, wanted: Wanted, seen: Sighted, meant: Sequence[Face]) -> None:
    """Saves a misread roll with its labels. It has a JPEG only if the table has opted in."""

    def label(face: Face) -> dict[str, object]:
        value = {"value": face.value} if face.numeral else {}
        if isinstance(face.sort, Role):
            return {"sides": 6, **value, "colour": kiosk.colours[face.sort]}
        kind = {"kind": face.sort} if face.sort is Kind.FATE else {}
        return {"sides": face.sort.sides, **kind, **value}

    def placed(die: SeenDie) -> dict[str, object]:
        return label(wanted.face_of(die)) | {"x": round(die.x), "y": round(die.y)}

    reading = seen.sighting.reading
    if seen.jpeg and _uncoloured(wanted.faces_in(reading)) == _uncoloured(meant):
        kiosk.folder.corrections.forget(seen.jpeg)  # the reader was right after all
    elif seen.jpeg:
        labels = {"dice": list(map(label, meant)), "read": list(map(placed, reading.dice))}
        kiosk.folder.corrections.save(seen.jpeg, {**labels})
