"""Draws what was seen on a copy of the picture."""

import cv2

from vision.arrays import Array
from vision.reading import Reading

_SURE, _DOUBTFUL, _INK = (140, 220, 90), (40, 190, 255), (20, 20, 20)
_LONG_SIDE = 1280


def _label(
    picture: Array, text: str, x: float, y: float, height: float, colour: tuple[int, ...]
) -> None:
    scale, thickness = height / 24, 2 if height > 22 else 1
    (width, rise), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, thickness)
    left = int(max(min(x - width / 2, picture.shape[1] - width - 5), 5))
    base = int(max(y, rise + 6))
    cv2.rectangle(picture, (left - 4, base - rise - 4), (left + width + 4, base + 6), colour, -1)
    cv2.putText(
        picture, text, (left, base), cv2.FONT_HERSHEY_SIMPLEX, scale, _INK, thickness, cv2.LINE_AA
    )


def annotated_png(picture: Array, reading: Reading) -> bytes:
    scale = _LONG_SIDE / max(picture.shape[:2])
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    drawn = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    marks = [(*place, "?", _DOUBTFUL) for place in reading.suspects] + [
        (
            d.x,
            d.y,
            d.size,
            d.in_words,
            _SURE if d.sure else _DOUBTFUL,
        )
        for d in reading.dice
    ]
    for x, y, edge, _, colour in marks:
        centre = round(x * scale), round(y * scale)
        cv2.circle(drawn, centre, round(0.68 * edge * scale), colour, 2, cv2.LINE_AA)
    for x, y, edge, text, colour in marks:
        height = min(max(edge * scale / 5, 11), 30)
        _label(drawn, text, x * scale, (y - 0.68 * edge) * scale, height, colour)
    for line, problem in enumerate(reading.problems):
        _label(drawn, problem.advice, 0, 28 + 32 * line, 17, _DOUBTFUL)
    return cv2.imencode(".png", drawn)[1].tobytes()
