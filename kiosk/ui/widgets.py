"""Small pages that any game needs: a list, a question, numbers and the button code."""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Generic, TypeVar

from kiosk.signals import CODE_LENGTH, Button, Lamp
from kiosk.ui.forms import Field, Form
from kiosk.ui.navigator import Navigator
from kiosk.ui.view import Act, Choice, Key, Page, Secret, Stepper, View

Name = TypeVar("Name")
_CODE_BUTTONS = (Button.LEFT, Button.RIGHT, Button.OK, Button.PEEK)


def listing(name: str, title: str, choices: Iterable[Choice | None], prompt: str = "") -> View:
    return View(name, title, prompt=prompt, choices=tuple(filter(None, choices)))


def numbered(noun: str, taken: Iterable[str]) -> str:
    """A default name that is still free."""
    names = {name.casefold() for name in taken}
    return next(name for number in count(1) if (name := f"{noun} {number}").casefold() not in names)


def is_numbered(name: str) -> bool:
    """Whether it is still a default name, which typing replaces."""
    return bool(re.fullmatch(r"\w+ [0-9]+", name))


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
            camera=view.dice_prompt,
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
        return replace(view, widget=Stepper(self.spell(self.values[name]), self._form), keys=keys)

    def _form(self) -> Form:
        fields = {
            name: Field(self.describe(name, self.values).headline or str(name), value)
            for name, value in self.values.items()
        }

        def fill(texts: Sequence[str]) -> None:
            typed = zip(fields, texts, strict=True)
            values = {name: fields[name].number_in(text) for name, text in typed}
            changed_first = sorted(values, key=lambda name: values[name] == self.values[name])
            for name in changed_first:
                fields[name].require_within(values[name], self.allowed(name, values))
            self._finish(values)

        return Form(tuple(fields.values()), fill)

    def _step(self, name: Name, by: int) -> None:
        allowed = self.allowed(name, self.values)
        if self.values[name] + by * allowed.step in allowed:
            self.values[name] += by * allowed.step

    def _next(self) -> None:
        self.step = (self.step + 1) % len(self.values)  # from the top again, should it be refused
        if self.step == 0:
            self._finish(dict(self.values))

    def _finish(self, values: Mapping[Name, int]) -> None:
        self.accept(values)
        if self.closes:
            self.navigator.close()


@dataclass
class Code:
    """Takes the Director's code, without showing it."""

    navigator: Navigator
    owner: str
    prompt: str
    accept: Callable[[Sequence[str]], object]
    pressed: list[str] = field(default_factory=list)

    def __call__(self) -> View:
        keys = {
            button: Key("" if button is Button.LEFT else "Code", partial(self._press, button))
            for button in _CODE_BUTTONS
        }
        dots = "  ".join("●" * len(self.pressed) + "○" * (CODE_LENGTH - len(self.pressed)))
        return View("code", f"{self.owner}'s code", dots, self.prompt, keys=keys)

    def _press(self, button: Button) -> None:
        self.pressed.append(button)
        if len(self.pressed) == CODE_LENGTH:
            self.navigator.close()
            self.accept(self.pressed)
