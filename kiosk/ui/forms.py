"""Texts and numbers that a phone fills in on one page, where the kiosk asks for each in turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rules.refusal import RuleError, require


@dataclass(frozen=True)
class Field:
    """One text or number, as it now stands."""

    label: str
    value: str | int
    offered: bool = False  # the value is only a default, for a field that is left blank

    def number_in(self, text: str) -> int:
        try:
            return int(text.replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            raise RuleError(f"{self.label.rstrip('?')}: give a whole number.") from None

    def require_within(self, number: int, allowed: range) -> None:
        limits = f"give {allowed[0]} to {allowed[-1]}" if allowed else "that is too many"
        require(number in allowed, f"{self.label.rstrip('?')}: {limits}.")


@dataclass(frozen=True)
class Form:
    """Fields that are sent together. `accept` is given what was typed in each."""

    fields: tuple[Field, ...]
    accept: Callable[[Sequence[str]], object] = field(compare=False)


@dataclass(frozen=True)
class FormAct:
    """A choice's act that opens a page to write on. A phone shows the form in its place."""

    opens: Callable[[], object]
    form: Form

    def __call__(self) -> object:
        return self.opens()
