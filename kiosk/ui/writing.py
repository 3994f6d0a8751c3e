"""Writing a text with the five buttons or a keyboard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from kiosk.signals import ERASE, Button
from kiosk.ui.navigator import Navigator
from kiosk.ui.view import Choice, Key, Layout, TextBox, View
from rules.refusal import MOST_CHARACTERS, require

_ALPHABETS = {
    "Latin": "abcdefghijklmnopqrstuvwxyz",
    "Digits": "0123456789.,'-!?&:()",
    "Accents": "áàâäãåæçéèêëíîïñóôöõøœßúùûüłšž",
    "Greek": "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώ",
    "Cyrillic": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє",
}
# The quick keys. Left, OK and Right each pick a third, so any letter takes three presses.
_Keys = str | Sequence["_Keys"]
_QUICK: Sequence[_Keys] = (
    (tuple("ABC"), tuple("DEF"), tuple("GHI")),
    (tuple("JKL"), tuple("MNO"), tuple("PQR")),
    (tuple("STU"), tuple("VWX"), ("Y", "Z", ("Space", "Done", "All keys"))),
)
_THIRDS = {Button.LEFT: "◀", Button.OK: "OK", Button.RIGHT: "▶"}


def _spelled(keys: _Keys) -> str:
    if isinstance(keys, str):
        return keys
    return "Done…" if "Done" in keys else "  ".join(map(_spelled, keys))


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
    quick: Sequence[_Keys] | None = None  # the quick keys that are left to pick from

    def __call__(self) -> View:
        return self._quick_keys(self.quick) if self.quick else self._all_keys()

    def use_quick_keys(self) -> None:
        self.quick = _QUICK

    def _all_keys(self) -> View:
        names = list(_ALPHABETS)
        other = names[(names.index(self.alphabet) + 1) % len(names)]
        letters = [each.upper()[0] if self.capitals else each for each in _ALPHABETS[self.alphabet]]
        choices = (
            Choice("Done", partial(self._finish, self.text), verb="Done"),
            *(Choice(letter, partial(self._write, letter), verb="Add") for letter in letters),
            Choice("Quick keys", self.use_quick_keys, note="Three presses for any letter."),
            Choice("Alphabet", partial(setattr, self, "alphabet", other), verb=other),
            Choice("Aa", partial(setattr, self, "capitals", not self.capitals)),
            Choice("Clear", partial(setattr, self, "text", "")),
            Choice("Erase", partial(self._write, ERASE)),
            Choice("Space", partial(self._write, " ")),
        )
        return View(
            "write",
            self.title,
            widget=TextBox(self.text, self._finish),
            choices=choices,
            layout=Layout.TILES,
            on_typed=self._write,
        )

    def _quick_keys(self, thirds: Sequence[_Keys]) -> View:
        offered = dict(zip(_THIRDS, thirds, strict=True))
        keys = {
            button: Key("" if button is Button.LEFT else "Pick", partial(self._pick, third))
            for button, third in offered.items()
        }
        if thirds is not _QUICK:
            keys[Button.BACK] = Key("Wider", self.use_quick_keys)
        elif self.text and not self.offered:
            keys[Button.BACK] = Key("Erase", partial(self._write, ERASE))
        return View(
            "write-quickly",
            self.title,
            prompt="Press the button that is named beside your letter.",
            widget=TextBox(self.text, self._finish),
            rows=tuple(
                Choice(_spelled(offered[button]), detail=cap) for button, cap in _THIRDS.items()
            ),
            keys=keys,
            on_typed=self._type,
        )

    def _type(self, typed: str) -> None:
        """Whoever has a keyboard expects Enter to finish."""
        self.quick = None
        self._write(typed)

    def _pick(self, picked: _Keys) -> None:
        self.quick = _QUICK if isinstance(picked, str) else picked
        if picked == "Done":
            self._finish(self.text)
        elif picked == "All keys":
            self.quick = None
        elif picked == "Space":
            self._write(" ")
        elif isinstance(picked, str):
            self._write(picked if self.capitals else picked.lower())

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
