"""Small pages that any game needs: a list, a question, numbers, a text and the button code."""

import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Generic, TypeVar

from kiosk.signals import ERASE, Button, Lamp
from kiosk.ui.navigator import Navigator
from kiosk.ui.view import Act, Choice, Entry, Key, Layout, Page, Secret, Stepper, View
from rules.refusal import MOST_CHARACTERS, require

Name = TypeVar("Name")
CODE_LENGTH = 4
_CODE_BUTTONS = (Button.LEFT, Button.RIGHT, Button.OK, Button.PEEK)
_ALPHABETS = {
    "Latin": "abcdefghijklmnopqrstuvwxyz",
    "Digits": "0123456789.,'-!?&:()",
    "Accents": "áàâäãåæçéèêëíîïñóôöõøœßúùûüłšž",
    "Greek": "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώ",
    "Cyrillic": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє",
}


def listing(name: str, title: str, choices: Iterable[Choice | None], prompt: str = "") -> View:
    return View(name, title, prompt=prompt, choices=tuple(filter(None, choices)))


def numbered(noun: str, taken: Iterable[str]) -> str:
    """A default name that is still free."""
    names = {name.casefold() for name in taken}
    return next(name for number in count(1) if (name := f"{noun} {number}").casefold() not in names)


def secretly(seat: int, owner: str, page: Page) -> Page:
    """Shows the page under Peek alone. In public, all of one owner's secret pages look the same."""

    def cover() -> View:
        view = page()
        secret = Secret(seat, owner, lambda: view)
        return View(
            "private",
            owner,
            f"For {owner}",
            "Others, look away. Peek shows it.",
            secret=secret,
            camera=view.catch,
            seat=seat,
            lamps={seat: Lamp.TURN},
        )

    return cover


def then_close(navigator: Navigator, act: Callable[..., object], *args: object) -> None:
    """The page stays open if the act is refused."""
    act(*args)
    navigator.close()


def question(navigator: Navigator, title: str, prompt: str, yes: str, act: Act) -> Page:
    choices = (
        Choice("No, go back", navigator.close),
        Choice(yes, partial(then_close, navigator, act)),
    )
    return partial(listing, "question", title, choices, prompt)


def reader(title: str, text: str) -> Page:
    """The text is wrapped only when shown: History offers hundreds, at every event."""
    return lambda: listing("text", title, map(Choice, textwrap.wrap(text, 44)))


def _stepping(step: Callable[[int], None], ok: Key) -> dict[Button, Key]:
    return {
        Button.LEFT: Key("", partial(step, -1)),
        Button.RIGHT: Key("Change", partial(step, 1)),
        Button.OK: ok,
    }


@dataclass
class Number:
    """Left and Right change it. `describe` gives the rest of the view for the present value."""

    value: int
    allowed: range
    describe: Callable[[int], View]
    accept: Callable[[int], object]
    verb: str = "Accept"
    spell: Callable[[int], str] = str

    def __call__(self) -> View:
        keys = _stepping(self._step, Key(self.verb, partial(self.accept, self.value)))
        return replace(self.describe(self.value), widget=Stepper(self.spell(self.value)), keys=keys)

    def _step(self, by: int) -> None:
        self.value = min(max(self.value + by, self.allowed[0]), self.allowed[-1])


@dataclass
class Numbers(Generic[Name]):
    """Asks for each in turn. `allowed` and `describe` are given all of them as they stand."""

    navigator: Navigator
    values: dict[Name, int]
    allowed: Callable[[Name, Mapping[Name, int]], range]
    describe: Callable[[Name, Mapping[Name, int]], View]
    accept: Callable[[Mapping[Name, int]], object]
    spell: Callable[[int], str] = str
    closes: bool = True  # unless `accept` goes on to another page
    step: int = 0

    def __call__(self) -> View:
        name, last = list(self.values)[self.step], self.step == len(self.values) - 1
        keys = _stepping(partial(self._step, name), Key("Done" if last else "Next", self._next))
        view = self.describe(name, self.values)
        return replace(view, widget=Stepper(self.spell(self.values[name])), keys=keys)

    def _step(self, name: Name, by: int) -> None:
        if self.values[name] + by in self.allowed(name, self.values):
            self.values[name] += by

    def _next(self) -> None:
        self.step = (self.step + 1) % len(self.values)  # from the top again, should it be refused
        if self.step == 0:
            self.accept(dict(self.values))
            if self.closes:
                self.navigator.close()


@dataclass
class Text:
    """Written with the buttons or a keyboard. OK at once keeps the text that was offered."""

    navigator: Navigator
    title: str
    text: str
    accept: Callable[[str], object]
    offered: bool = False  # a default name, which the first letter replaces
    closes: bool = True  # unless `accept` goes on to another page
    alphabet: str = "Latin"
    capitals: bool = True

    def __call__(self) -> View:
        names = list(_ALPHABETS)
        other = names[(names.index(self.alphabet) + 1) % len(names)]
        letters = [each.upper()[0] if self.capitals else each for each in _ALPHABETS[self.alphabet]]
        choices = (
            Choice("Done", partial(self._finish, self.text), verb="Done"),
            *(Choice(letter, partial(self._write, letter), verb="Add") for letter in letters),
            Choice("Alphabet", partial(setattr, self, "alphabet", other), verb=other),
            Choice("Aa", partial(setattr, self, "capitals", not self.capitals)),
            Choice("Clear", partial(setattr, self, "text", "")),
            Choice("Erase", partial(self._write, ERASE)),
            Choice("Space", partial(self._write, " ")),
        )
        return View(
            "write",
            self.title,
            widget=Entry(self.text, self._finish),
            choices=choices,
            layout=Layout.TILES,
            on_typed=self._write,
        )

    def _finish(self, text: str) -> None:
        self.accept(text)
        if self.closes:
            self.navigator.close()

    def _write(self, typed: str) -> None:
        kept = "" if self.offered else self.text
        text = self.text[:-1] if typed == ERASE else kept + typed
        require(
            len(text) <= MOST_CHARACTERS, f"A text holds at most {MOST_CHARACTERS:,} characters."
        )
        self.text, self.offered, self.capitals = text, False, not text


@dataclass
class Code:
    """Takes the Director's code, without showing it."""

    navigator: Navigator
    prompt: str
    accept: Callable[[Sequence[str]], object]
    pressed: list[str] = field(default_factory=list)

    def __call__(self) -> View:
        keys = {
            button: Key("" if button is Button.LEFT else "Code", partial(self._press, button))
            for button in _CODE_BUTTONS
        }
        dots = "  ".join("●" * len(self.pressed) + "○" * (CODE_LENGTH - len(self.pressed)))
        return View("code", "Director's code", dots, self.prompt, keys=keys)

    def _press(self, button: Button) -> None:
        self.pressed.append(button)
        if len(self.pressed) == CODE_LENGTH:
            self.navigator.close()
            self.accept(self.pressed)
