"""Ready-made rolls, from the file that Dicecup comes with or from a table's own copy of it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from string import Template

from pydantic import Field

from kiosk.tomlfile import Section, TomlFile, read_text
from rules.notation.expression import Expression
from rules.notation.outcomes import MOST_OUTCOMES, Outcomes, named_outcome, require_fitting
from rules.notation.parsing import parse
from rules.refusal import RuleError, require, tidy_name

FILE_NAME = "ready-made-rolls.toml"
SHIPPED = Path(__file__).with_name(FILE_NAME)
_MOST_ROLLS, _MOST_QUESTIONS = 60, 4


class Question(Section):
    """A number that the roller gives, such as a modifier."""

    name: str
    least: int
    most: int
    usual: int
    step: int = Field(1, gt=0)

    @property
    def allowed(self) -> range:
        return range(self.least, self.most + 1, self.step)


class _Outcome(Section):
    name: str
    when: str = "otherwise"
    bad: bool = False


class ReadyMade(Section):
    """A roll, in which `$name` stands for the answer to the question of that name."""

    game: str = ""
    name: str
    dice: str
    asks: tuple[Question, ...] = Field((), max_length=_MOST_QUESTIONS)
    outcomes: tuple[_Outcome, ...] = Field((), max_length=MOST_OUTCOMES)

    @property
    def usual(self) -> dict[str, int]:
        return {each.name: each.usual for each in self.asks}

    def made(self, answers: Mapping[str, int]) -> tuple[Expression, Outcomes]:
        def filled(text: str) -> str:
            known = {name.casefold(): answer for name, answer in answers.items()}
            names = Template(text).get_identifiers()
            for name in names:
                require(name.casefold() in known, f"Nothing asks for ${name[:20]}.")
            return Template(text).safe_substitute({name: known[name.casefold()] for name in names})

        expression = parse(filled(self.dice))
        outcomes = tuple(
            replace(named_outcome(each.name, filled(each.when)), is_bad=each.bad)
            for each in self.outcomes
        )
        require_fitting(outcomes, expression)
        return expression, outcomes


class _File(Section):
    roll: tuple[ReadyMade, ...] = Field((), max_length=_MOST_ROLLS)


@lru_cache(maxsize=2)
def _read(path: Path, text: str) -> tuple[ReadyMade, ...]:
    file = TomlFile(path, text)
    rolls = file.parse(_File).roll
    for index, roll in enumerate(rolls):
        try:
            tidy_name(roll.name)
            for each in roll.asks:
                require(each.usual in each.allowed, f"The usual {each.name[:20]} is not allowed.")
            roll.made(roll.usual)
        except RuleError as refusal:
            raise file.refusal(("roll", index), str(refusal)) from None
    return rolls


def ready_made_rolls(data: Path) -> tuple[ReadyMade, ...]:
    """Raises FaultError, with the line and the cause, if the table's copy cannot be used."""
    path = data / FILE_NAME if (data / FILE_NAME).exists() else SHIPPED
    return _read(path, read_text(path))
