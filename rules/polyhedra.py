"""Dice that are told apart by their sides, and the notation for a pile of them: `2d6 d20`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from rules.refusal import as_seen, require

SIDES = (20, 12, 10, 8, 6, 4)
Pile = tuple[int, ...]  # each die's sides, largest first
# How a roll was obtained: by the kiosk's camera, from a phone's photo, or by hand.
Source = Literal["camera", "photo", "corrected", "typed"]


@dataclass(frozen=True)
class Polyhedral:
    """A die with numerals, as it was rolled."""

    sides: int
    value: int
    colour: str = field(default="", compare=False)  # if it was seen. It decides nothing.

    def __post_init__(self) -> None:
        require(self.sides in SIDES, f"There is no d{self.sides} here.")
        require(1 <= self.value <= self.sides, f"A d{self.sides} has no {self.value}.")


Roll = tuple[Polyhedral, ...]


def pile_of(sides: Iterable[int]) -> Pile:
    pile = tuple(sorted(sides, reverse=True))
    require(set(pile) <= set(SIDES), "Dice have 4, 6, 8, 10, 12 or 20 sides.")
    return pile


def rolled_pile(roll: Roll) -> Pile:
    return pile_of(die.sides for die in roll)


def less(pile: Pile, taken: Pile) -> Pile:
    """The pile without those dice."""
    return pile_of((Counter(pile) - Counter(taken)).elements())


def spell_pile(pile: Pile) -> str:
    counted = (f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(pile).items())
    return " ".join(counted) or "no dice"


def require_roll_of(pile: Pile, roll: Roll) -> None:
    seen = rolled_pile(roll)
    require(seen == pile, f"The roll is {spell_pile(pile)}, not {spell_pile(seen)}.")


def marked(source: Source) -> str:
    """Told with a roll, so that the table knows of one that the kiosk's camera did not read."""
    return "" if source == "camera" else f" ({source})"


def parse_pile(text: str) -> Pile:
    sides: list[int] = []
    for word in re.findall(r"(?:[0-9]+ ?)?d ?[0-9]+(?![^\s,;+])|[^\s,;+]+", as_seen(text).lower()):
        found = re.fullmatch(r"([0-9]{0,3}) ?d ?([0-9]{1,3})", word)
        require(found, f"'{word[:20]}' is not a count of dice: write them as in 3d6 d20.")
        sides += [int(found[2])] * int(found[1] or 1) if found else []
    return pile_of(sides)
