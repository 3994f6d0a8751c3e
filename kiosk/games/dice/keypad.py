"""Writing a roll in dice notation, with the five buttons, a keyboard or a phone."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kiosk.signals import ERASE
from kiosk.ui.navigator import Navigator
from kiosk.ui.view import Choice, Layout, TextBox, View
from rules.notation.parsing import MOST_LENGTH, parse
from rules.refusal import require

_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "dF")
_SIGNS = {
    "+": "Adds a number, or more dice.",
    "-": "Takes away a number, or dice.",
    "kh": "Keeps the highest die, or as many as follow: 2d20kh1.",
    "kl": "Keeps the lowest die, or as many as follow: 2d20kl1.",
    "dl": "Drops the lowest die, or as many as follow: 4d6dl1.",
    "dh": "Drops the highest die, or as many as follow: 4d6dh1.",
    "!": "Explodes: each highest face earns another die.",
    ">=": "Counts the dice that show this or more: 8d6>=5.",
    "<=": "Counts the dice that show this or less: d100<=45.",
    "ro": "Throws each die that shows what follows again, once: 2d6ro1.",
}


def _with_die(text: str, die: str) -> str:
    """The same die again raises its count, and another die is added on."""
    if again := re.search(rf"(?<![^+-])([0-9]*){die}$", text):
        return f"{text[: again.start()]}{int(again[1] or 1) + 1}{die}"
    return text + die if re.search(r"(?<![^+-])[0-9]*$", text) else f"{text}+{die}"


@dataclass
class Keypad:
    """It stays open, with the cause, until the text is a roll. Then it closes, and hands it on."""

    navigator: Navigator
    title: str
    accept: Callable[[str], object]
    text: str = ""

    def __call__(self) -> View:
        dice = (
            Choice(die, partial(self._add_die, die), note="Again for one more.", verb="Add")
            for die in _DICE
        )
        signs = (
            Choice(sign, partial(self._write, sign), note=meaning, verb="Add")
            for sign, meaning in _SIGNS.items()
        )
        choices = (
            Choice("Done", partial(self._finish, self.text), verb="Done"),
            *dice,
            *signs,
            *(Choice(digit, partial(self._write, digit), verb="Add") for digit in "1234567890"),
            Choice("Erase", partial(self._write, ERASE)),
        )
        return View(
            "dice-keypad",
            self.title,
            prompt="As in 2d20kh1+5, 4d6dl1, 8d6>=5, 3d6! or d20+5 adv",
            widget=TextBox(self.text, self._finish),
            choices=choices,
            layout=Layout.TILES,
            on_typed=self._write,
        )

    def _add_die(self, die: str) -> None:
        self._set(_with_die(self.text, die))

    def _write(self, typed: str) -> None:
        self._set(self.text[:-1] if typed == ERASE else self.text + typed)

    def _set(self, text: str) -> None:
        require(len(text) <= 2 * MOST_LENGTH, f"A roll has at most {MOST_LENGTH} characters.")
        self.text = text

    def _finish(self, text: str) -> None:
        notation = str(parse(text))
        self.navigator.close()
        self.accept(notation)
