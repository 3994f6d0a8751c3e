"""Choosing a pool: a new character's, or any counts of dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kiosk.session import Session
from kiosk.ui.view import Choice, View, faces
from kiosk.ui.widgets import Number, then_close
from rules.dice import MOST_DICE, Pool, Role
from rules.samsara.actions.characters import Join
from rules.samsara.characters import READY_MADE


@dataclass
class PoolEditor:
    """Asks for the count of each role in turn."""

    session: Session
    title: str
    pool: Pool
    roles: Sequence[Role]
    accept: Callable[[Pool], object]
    step: int = 0

    def __post_init__(self) -> None:
        self._begin()

    def __call__(self) -> View:
        return self._number()

    def _begin(self) -> None:
        count = self.pool[self.roles[self.step]]
        room = range(MOST_DICE - self.pool.size + count + 1)
        verb = "Done" if self.step == len(self.roles) - 1 else "Next"
        self._number = Number(count, room, self._describe, self._next, verb)

    def _with(self, count: int) -> Pool:
        return replace(self.pool, **{self.roles[self.step].value: count})

    def _describe(self, count: int) -> View:
        role = self.roles[self.step]
        headline = f"How many {role} dice ({self.session.colours[role]})?"
        return View("pool", self.title, headline, dice=faces(self._with(count)))

    def _next(self, count: int) -> None:
        self.pool, self.step = self._with(count), (self.step + 1) % len(self.roles)
        self._begin()  # from the top again, should the pool be refused
        if self.step == 0:
            then_close(self.session.navigator, self.accept, self.pool)


def new_player_choices(session: Session, join: Callable[[Join], object]) -> list[Choice]:
    def any_split() -> None:
        editor = PoolEditor(
            session, "New player", Pool(3, 2), list(Role), lambda pool: join(Join(pool))
        )
        session.navigator.open(editor)

    return [
        *(
            Choice(
                f"{pool.good} good, {pool.bad} bad",
                partial(join, Join(pool)),
                faces(pool),
                verb="Add",
            )
            for pool in READY_MADE
        ),
        Choice("Another split…", any_split),
        Choice("Set by the first roll", partial(join, Join(None)), verb="Add"),
    ]
