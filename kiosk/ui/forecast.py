"""A figure that shows what each value of a number would bring, while it is being chosen."""

from dataclasses import dataclass

_FEWEST_COLUMNS = 12


@dataclass(frozen=True)
class Column:
    """What one value brings: a chance, drawn as a bar, and an amount, drawn as a dot."""

    value: int
    chance: float
    amount: float | None = None  # none until it has been worked out
    mark: str = ""  # a word that recommends this value


@dataclass(frozen=True)
class Risk:
    """One person's chance of something going wrong, which is the same for every value."""

    seat: int
    name: str
    detail: str
    label: str
    chance: float


@dataclass(frozen=True)
class Forecast:
    """A column for each value, with the chosen one told in words, and each person's risk."""

    every_column: tuple[Column, ...]
    chosen: int
    chance_words: str
    amount_words: str
    risks: tuple[Risk, ...]

    @property
    def columns(self) -> tuple[Column, ...]:
        """As far as a little past the marks and the chosen value."""
        last = max([self.chosen, *(each.value + 1 for each in self.every_column if each.mark)])
        return self.every_column[: max(last + 1, _FEWEST_COLUMNS)]

    @property
    def largest_amount(self) -> float:
        return max([1.0, *(each.amount or 0 for each in self.columns)])

    def words(self) -> list[str]:
        marks = (f"{each.mark} {each.value}" for each in self.every_column if each.mark)
        risks = (f"{each.name} {each.detail}, {each.label}" for each in self.risks)
        return [self.chance_words, self.amount_words, *marks, *risks]
