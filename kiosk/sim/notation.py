"""The dice of a script's `roll` line: `g6 b4`, `d20:17`, `fate:-1`, and `g3?5` if in doubt."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.dice import MOST_DICE, VALUES, Role, parse_dice
from rules.refusal import require
from vision.kinds import Kind

_NUMBERED = re.compile(r"\b(d(?:4|6|8|10|12|20)|tens|fate) ?: ?([+-]?[0-9]{1,2})\b", re.IGNORECASE)
_UNCLEAR = re.compile(r"(\S+?) ?\? ?([+-]?[0-9]{1,2})\b")


class ScriptedThrow(NamedTuple):
    """Each die by its colour or kind, and the one that the reader is made to doubt."""

    faces: tuple[tuple[str, int], ...]
    unclear: tuple[str, int, int] | None  # its role or kind, its value, and its second likeliest


def _dice(text: str) -> list[tuple[Role | Kind, int]]:
    numbered = [(Kind(kind.lower()), int(value)) for kind, value in _NUMBERED.findall(text)]
    for kind, value in numbered:
        require(value in kind.values, f"a {kind} has no {value}")
    return [*((die.role, die.value) for die in parse_dice(_NUMBERED.sub("", text))), *numbered]


def parse_throw(text: str, colours: Mapping[Role, str]) -> ScriptedThrow:
    dice, unclear = _dice(_UNCLEAR.sub(r"\1", text)), None
    require(len(dice) <= MOST_DICE, f"roll at most {MOST_DICE} dice")
    for die, second in _UNCLEAR.findall(text):
        require(unclear is None and _dice(die), "put one die in doubt, as in g3?5")
        sort, value = _dice(die)[-1]
        values = VALUES if isinstance(sort, Role) else sort.values
        require(int(second) in values and int(second) != value, f"{die} cannot be a {second}")
        unclear = sort, value, int(second)
    faces = ((colours[sort] if isinstance(sort, Role) else sort, value) for sort, value in dice)
    return ScriptedThrow(tuple(faces), unclear)
