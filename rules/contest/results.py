"""What a roll's total means."""

import math
from dataclasses import dataclass
from fractions import Fraction

D12 = range(1, 13)
SUCCESS = 7
HOPELESS = SUCCESS - D12[-1] - 1  # with this added to the die, no face succeeds
EFFECTS = range(1, 11)
_DEGREES = ("simple", "full", "spectacular")
VERDICTS = (
    *(f"{each} failure" for each in _DEGREES[::-1]),
    *(f"{each} success" for each in _DEGREES),
)


@dataclass(frozen=True)
class Result:
    """A roll's total, with its verdict and the checks that it deals."""

    total: int

    @property
    def succeeds(self) -> bool:
        return self.total >= SUCCESS

    @property
    def base_checks(self) -> Fraction:
        by = self.total - SUCCESS + 1 if self.succeeds else SUCCESS - self.total
        return min(Fraction(by, 3), Fraction(len(_DEGREES)))

    @property
    def verdict(self) -> str:
        degree = _DEGREES[math.ceil(self.base_checks) - 1]
        return f"{degree} {'success' if self.succeeds else 'failure'}"

    def checks(self, effect: int) -> int:
        """For the opponent on a success, and otherwise for the actor."""
        return math.ceil(self.base_checks * effect)


def spell_sum(die: int, acting: int, resisting: int) -> str:
    plus = f"{'-' if acting < 0 else '+'} {abs(acting)}"
    minus = f"- ({resisting})" if resisting < 0 else f"- {resisting}"
    return f"{die} {plus} {minus} = {die + acting - resisting}"
