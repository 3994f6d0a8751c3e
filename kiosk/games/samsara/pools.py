"""Choosing a pool: a new character's, or any counts of dice."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import Numbers
from rules.dice import MOST_DICE, Pool, Role
from rules.samsara.actions.characters import Join
from rules.samsara.characters import READY_MADE, Aim, usual_intent


def edit_counts(
    viewer: SamsaraViewer,
    title: str,
    pool: Pool,
    roles: Sequence[Role],
    accept: Callable[[Pool], object],
) -> None:
    def pool_of(counts: Mapping[Role, int]) -> Pool:
        return Pool(*(counts.get(role, pool[role]) for role in Role))

    def describe(role: Role, counts: Mapping[Role, int]) -> View:
        headline = f"How many {role} dice ({viewer.kiosk.colours[role]})?"
        return View("pool", title, headline, dice=faces(pool_of(counts)))

    page = Numbers(
        viewer.navigator,
        {role: pool[role] for role in roles},
        lambda role, counts: range(MOST_DICE - pool_of(counts).size + counts[role] + 1),
        describe,
        lambda counts: accept(pool_of(counts)),
    )
    viewer.navigator.open(page)


def new_player_choices(viewer: SamsaraViewer, join: Callable[[Join], object]) -> list[Choice]:
    def join_last(pool: Pool) -> None:
        told = viewer.do(Join(pool)).told[0]
        aim = f" They aim for {Aim(usual_intent(pool)).wanted}, which My aim can change."
        is_by_pool = viewer.public.advice and viewer.public.party_aim == Aim()
        viewer.notify(told + aim if is_by_pool else told)
        viewer.navigator.go_home()

    def any_split() -> None:
        edit_counts(viewer, "New player", Pool(3, 2), list(Role), lambda pool: join(Join(pool)))

    return [
        *(
            Choice(
                f"{pool.good} good, {pool.bad} bad",
                partial(join, Join(pool)),
                faces(pool),
                verb="Add",
                held=partial(join_last, pool),
                held_note="Hold OK if this is the last player.",
            )
            for pool in READY_MADE
        ),
        Choice("Another split…", any_split),
        Choice("Set by the first roll", partial(join, Join(None)), verb="Add"),
    ]
