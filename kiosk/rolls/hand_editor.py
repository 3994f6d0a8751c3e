"""Entering dice by hand, and correcting dice that were read."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from kiosk.signals import Button
from kiosk.ui.faces import Face, Sort, values_of
from kiosk.ui.view import Choice, Key, Layout, View
from rules.dice import MOST_DICE


@dataclass
class HandEditor:
    """With no dice, it asks for the wanted ones one by one. Then any can be changed."""

    title: str
    dice: list[Face]
    wanted: Sequence[Sort]  # one for each die, if the pool is known
    sorts: Sequence[Sort]
    accept: Callable[[Sequence[Face]], object]
    mismatch: Callable[[Sequence[Face]], str]
    likeliest: Mapping[Face, tuple[int, ...]] = field(default_factory=dict)  # for those in doubt
    editing: int | None = None

    def __post_init__(self) -> None:
        self._asking = [] if self.dice else self.wanted
        self._changed = bool(self._asking)

    def __call__(self) -> View:
        if len(self.dice) < len(self._asking):
            view = self._ask(self._asking[len(self.dice)])
        else:
            view = self._review() if self.editing is None else self._edit(self.editing)
        return replace(view, unsaved=self._changed and bool(self.dice))

    def _ask(self, sort: Sort) -> View:
        values, count = values_of(sort), len(self.dice)

        def enter(value: int) -> None:
            if len(self._asking) == 1 and len(self.sorts) == 1:
                self.accept([Face(sort, value)])
            else:
                self.dice.append(Face(sort, value))

        def typed(text: str) -> None:
            if text in map(str, values):
                enter(int(text))

        return View(
            "enter-die",
            self.title,
            f"Die {count + 1} of {len(self._asking)}: {sort}",
            dice=(*self.dice, Face(sort, doubtful=True), *map(Face, self._asking[count + 1 :])),
            choices=tuple(
                Choice("", partial(enter, v), (Face(sort, v),), verb="Enter") for v in values
            ),
            layout=Layout.TILES,
            keys={Button.BACK: Key("Erase", self.dice.pop)} if self.dice else {},
            on_typed=typed if len(values) < 10 else None,  # a 1 could begin a longer number
        )

    def _review(self) -> View:
        self._asking = []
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
            warning=self.mismatch(self.dice),
            choices=tuple(choices),
            layout=Layout.TILES,
            preselected=len(choices) - 1 if self._changed else doubtful,
        )

    def _edit(self, index: int) -> View:
        def put(*dice: Face) -> None:
            self.dice[index : index + 1], self.editing, self._changed = dice, None, True

        old = self.dice[index : index + 1]
        if old:
            sort, value = old[0].sort, old[0].value
            offered = [Face(sort, v) for v in self.likeliest.get(old[0], values_of(sort))] + [
                Face(other, min(value, values_of(other)[-1]))
                for other in self.sorts
                if other != sort
            ]
        else:  # the sort that is short comes first
            short = Counter(self.wanted) - Counter(die.sort for die in self.dice)
            sorts = sorted(self.sorts, key=lambda sort: not short[sort])
            offered = [Face(sort, value) for sort in sorts for value in values_of(sort)]
        choices = [Choice("", partial(put, die), (die,)) for die in offered]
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
