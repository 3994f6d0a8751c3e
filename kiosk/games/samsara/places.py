"""The pages for location karma."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.karma_rolls import KarmaRoll, odds_in_words
from kiosk.games.samsara.pools import edit_counts
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.signals import Button
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, Key, View
from kiosk.ui.widgets import is_numbered, listing, numbered
from rules.dice import Dice, Pool, Role, highest_first
from rules.edits import changes
from rules.polyhedra import Source
from rules.refusal import require
from rules.samsara.actions import places as actions
from rules.samsara.bids import BidKind
from rules.samsara.place_and_trust_rolls import result_of
from rules.samsara.places import Place


def _place(viewer: SamsaraViewer, index: int) -> Place:
    """Pages hold a place by its position, which a new name leaves alone."""
    require(index < len(viewer.public.places), "That place has gone.")
    return viewer.public.places[index]


def new_place_choice(viewer: SamsaraViewer) -> Choice:
    """The story has come to somewhere new. It can be named afterwards."""

    def add_and_roll() -> None:
        viewer.do(actions.AddPlace(numbered("Place", (each.name for each in viewer.public.places))))
        viewer.navigator.go_home()
        _roll(viewer, viewer.public.places[-1])

    return Choice("Roll for a new place", add_and_roll)


def places(viewer: SamsaraViewer) -> View:
    known = viewer.public.places
    name = numbered("Place", (each.name for each in known))
    choices = [
        Choice(each.name, acts.opens(viewer, place, at), faces(each.pool))
        for at, each in enumerate(known)
    ]
    choices += [
        Choice("Quick roll", partial(_roll, viewer, None), detail="no saved place"),
        Choice(
            "Add a place",
            acts.writes(viewer, "The place's name", name, actions.AddPlace, offered=True),
        ),
        new_place_choice(viewer),
    ]
    return listing("places", "Places", choices)


def _roll(viewer: SamsaraViewer, here: Place | None) -> None:
    def action(dice: Dice, source: Source) -> actions.RollPlace:
        return actions.RollPlace(here.name if here else None, dice, source=source)

    title, pool = (here.name, here.pool) if here else ("Location roll", None)
    roll = KarmaRoll(viewer, title, pool, action, partial(acts.opens, viewer, result, here))
    roll.begin(odds_in_words(pool, str.title) if pool else "")


def result(viewer: SamsaraViewer, here: Place | None, dice: Dice) -> View:
    kind = result_of(dice)
    view = View(
        "place-result",
        here.name if here else "Location roll",
        f"A {kind} result",
        dice=faces(highest_first(dice)),
    )
    if here and (listed := here.conditions_for(kind)):
        choices = (
            Choice(text, acts.does(viewer, actions.PickCondition(here.name, text), closing=1))
            for text in listed
        )
        return replace(view, prompt="Director: pick a condition.", choices=tuple(choices))
    keys = {Button.OK: Key("Done", viewer.navigator.close)}
    return replace(view, prompt=f"Director: describe a {kind} condition.", keys=keys)


def place(viewer: SamsaraViewer, index: int) -> View:
    here = _place(viewer, index)

    def set_pool(pool: Pool) -> None:
        viewer.announce(actions.ChangePlacePool(here.name, changes(here.pool.counts, pool.counts)))

    edit_pool = partial(edit_counts, viewer, here.name, here.pool, (Role.GOOD, Role.BAD), set_pool)
    remove = acts.does(viewer, actions.RemovePlace(here.name), closing=1)
    problem = numbered("Problem", here.problems)
    choices = [
        Choice("Roll", partial(_roll, viewer, here)),
        Choice(
            "Help or found something",
            acts.does(viewer, actions.AddPlaceDie(here.name, Role.GOOD)),
            detail="+1 good",
        ),
        Choice(
            "Cause chaos",
            acts.does(viewer, actions.AddPlaceDie(here.name, Role.BAD)),
            detail="+1 bad",
        ),
        *(
            Choice(
                f"Solve: {each}",
                acts.does(viewer, actions.SolveProblem(here.name, each)),
                detail="bad to good",
            )
            for each in here.problems
        ),
        Choice(
            "Add a problem",
            acts.writes(
                viewer, "The problem", problem, partial(actions.AddProblem, here.name), offered=True
            ),
            detail="+1 bad",
        ),
        *(
            Choice(
                f"{kind.title()} conditions",
                acts.opens(viewer, conditions, index, kind),
                detail=str(len(here.conditions_for(kind))),
            )
            for kind in BidKind
        ),
        Choice("Change the pool", edit_pool),
        Choice(
            "Rename",
            acts.writes(
                viewer,
                "The place's name",
                here.name,
                partial(actions.RenamePlace, here.name),
                offered=is_numbered(here.name),
            ),
        ),
        Choice(
            "Remove",
            acts.asks(viewer, here.name, "Undo brings it back.", "Remove the place", remove),
        ),
    ]
    return replace(
        listing("place", here.name, choices, odds_in_words(here.pool, str.title)),
        dice=faces(here.pool),
    )


def conditions(viewer: SamsaraViewer, index: int, kind: BidKind) -> View:
    here = _place(viewer, index)
    listed, rewrite = here.conditions_for(kind), partial(actions.WriteCondition, here.name, kind)
    title, new = f"A {kind} condition", numbered("Condition", listed)
    choices = [
        Choice(
            text,
            acts.writes(viewer, title, text, partial(rewrite, text)),
            note="Clear its text to remove it.",
        )
        for text in listed
    ]
    add = acts.writes(viewer, title, new, partial(rewrite, ""), offered=True)
    choices.append(Choice("Add a condition", add))
    return listing("conditions", f"{here.name}: {kind} conditions", choices)
