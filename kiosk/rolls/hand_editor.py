"""Entering dice by hand, and correcting dice that were read."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from kiosk.rolls.fixes import others_for
from kiosk.rolls.wanted import Wanted
from kiosk.signals import Button
from kiosk.ui.faces import Face, values_of
from kiosk.ui.view import Choice, Key, Layout, View
from rules.dice import MOST_DICE
from vision.kinds import Kind

_FATE_KEYS = {"-": -1, "0": 0, "+": 1}  # a 1 is passed over, since it may be the end of -1


def _new_colour(die: Face, old: Sequence[Face]) -> str:
    return die.colour if old and die.colour != old[0].colour else ""


@dataclass
class HandEditor:
    """With no dice, it asks for the wanted ones one by one. Then any can be changed."""

    title: str
    dice: list[Face]
    wanted: Wanted
    accept: Callable[[Sequence[Face]], object]
    likeliest: Mapping[Face, tuple[int, ...]] = field(default_factory=dict)  # for those in doubt
    editing: int | None = None

    def __post_init__(self) -> None:
        self._asking = () if self.dice else self.wanted.blanks
        self._changed = bool(self._asking)

    def __call__(self) -> View:
        if len(self.dice) < len(self._asking):
            view = self._ask(self._asking[len(self.dice)])
        else:
            view = self._review() if self.editing is None else self._edit(self.editing)
        return replace(view, unsaved=self._changed and bool(self.dice))

    def _ask(self, blank: Face) -> View:
        values, count = values_of(blank.sort), len(self.dice)
        name = f"{blank.colour} {blank.sort}".strip()

        def enter(value: int) -> None:
            if len(self._asking) == 1 and len(self.wanted.sorts) == 1:
                self.accept([replace(blank, value=value)])
            else:
                self.dice.append(replace(blank, value=value))

        def typed(text: str) -> None:
            keys = _FATE_KEYS if blank.sort is Kind.FATE else {str(v): v for v in values}
            if text in keys:
                enter(keys[text])

        return View(
            "enter-die",
            self.title,
            f"Die {count + 1} of {len(self._asking)}: {name}",
            dice=(*self.dice, replace(blank, doubtful=True), *self._asking[count + 1 :]),
            choices=tuple(
                Choice("", partial(enter, v), (replace(blank, value=v),), verb="Enter")
                for v in values
            ),
            layout=Layout.TILES,
            keys={Button.BACK: Key("Erase", self.dice.pop)} if self.dice else {},
            on_typed=typed if len(values) < 10 else None,  # a 1 could begin a longer number
        )

    def _review(self) -> View:
        self._asking = ()
        choices = [
            Choice(
                "",
                partial(setattr, self, "editing", index),
                (replace(die, doubtful=die in self.likeliest),),
                verb="Change",
            )
            for index, die in enumerate(self.dice)
        ]
        if len(self.dice) < MOST_DICE:
            choices.append(Choice("Add", partial(setattr, self, "editing", len(self.dice))))
        if self.dice:
            choices.append(Choice("Done", partial(self.accept, tuple(self.dice)), verb="Done"))
        doubtful = next((index for index, die in enumerate(self.dice) if die in self.likeliest), 0)
        return View(
            "correct",
            self.title,
            "Choose a die to change" if self.dice else "Add each die",
            warning=self.wanted.reminder(self.dice),
            choices=tuple(choices),
            layout=Layout.TILES,
            preselected=len(choices) - 1 if self._changed else doubtful,
        )

    def _edit(self, index: int) -> View:
        def put(*dice: Face) -> None:
            self.dice[index : index + 1], self.editing, self._changed = dice, None, True

        old = self.dice[index : index + 1]
        if old:
            values = self.likeliest.get(old[0], values_of(old[0].sort))
            offered = [replace(old[0], value=value) for value in values]
            offered += others_for(old[0], self.wanted)
        else:  # the sort that is short comes first
            short = Counter(self.wanted.dice) - Counter(die.sort for die in self.dice)
            sorts = sorted(self.wanted.sorts, key=lambda sort: not short[sort])
            offered = [Face(sort, value) for sort in sorts for value in values_of(sort)]
        choices = [Choice("", partial(put, die), (die,), _new_colour(die, old)) for die in offered]
        return View(
            "correct-die",
            self.title,
            "What is it really?" if old else "Which die?",
            choices=(*choices, Choice("Remove", put)) if old else tuple(choices),
            layout=Layout.TILES,
            # Whoever opens a doubtful die has seen that the first guess is wrong.
            preselected=offered.index(old[0]) + (old[0] in self.likeliest) if old else 0,
            keys={Button.BACK: Key("Return", partial(setattr, self, "editing", None))},
        )
