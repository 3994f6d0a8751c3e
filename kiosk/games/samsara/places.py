"""The pages for location karma."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.karma_results import place_odds
from kiosk.games.samsara.karma_rolls import call_for
from kiosk.games.samsara.pools import edit_counts
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import is_numbered, listing, numbered
from rules.dice import Pool, Role
from rules.edits import changes
from rules.ids import Id
from rules.samsara.actions import places as actions
from rules.samsara.bids import BidKind
from rules.samsara.karma_calls import Purpose


def _roll(viewer: SamsaraViewer, which: Id | None) -> None:
    call_for(viewer, Purpose.PLACE, secret=False, place=which)


def new_place_choice(viewer: SamsaraViewer) -> Choice:
    """The story has come to somewhere new. It can be named afterwards."""

    return Choice(
        "Roll for a new place", partial(call_for, viewer, Purpose.NEW_PLACE, secret=False)
    )


def places(viewer: SamsaraViewer) -> View:
    known = viewer.public.places
    name = numbered("Place", (each.name for each in known))
    choices = [
        Choice(each.name, acts.opens(viewer, place, Id(each.id)), faces(each.pool), id=each.id)
        for each in known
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


def place(viewer: SamsaraViewer, which: Id) -> View:
    here = viewer.table.place(which)

    def set_pool(pool: Pool) -> None:
        viewer.announce(actions.ChangePlacePool(which, changes(here.pool.counts, pool.counts)))

    edit_pool = partial(edit_counts, viewer, here.name, here.pool, (Role.GOOD, Role.BAD), set_pool)
    remove = acts.does(viewer, actions.RemovePlace(which), closing=1)
    problem = numbered("Problem", here.problems)
    choices = [
        Choice("Roll", partial(_roll, viewer, which)),
        Choice(
            "Help or found something",
            acts.does(viewer, actions.AddPlaceDie(which, Role.GOOD)),
            detail="+1 good",
        ),
        Choice(
            "Cause chaos",
            acts.does(viewer, actions.AddPlaceDie(which, Role.BAD)),
            detail="+1 bad",
        ),
        *(
            Choice(
                f"Solve: {each}",
                acts.does(viewer, actions.SolveProblem(which, Id(its_id))),
                detail="bad to good",
                id=its_id,
            )
            for each, its_id in zip(here.problems, here.problem_ids, strict=True)
        ),
        Choice(
            "Add a problem",
            acts.writes(
                viewer, "The problem", problem, partial(actions.AddProblem, which), offered=True
            ),
            detail="+1 bad",
        ),
        Choice("Rename or remove a problem", acts.opens(viewer, problems, which))
        if here.problems
        else None,
        *(
            Choice(
                f"{kind.title()} conditions",
                acts.opens(viewer, conditions, which, kind),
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
                partial(actions.RenamePlace, which),
                offered=is_numbered(here.name),
            ),
        ),
        Choice(
            "Remove",
            acts.asks(viewer, here.name, "Undo brings it back.", "Remove the place", remove),
        ),
    ]
    return replace(
        listing("place", here.name, choices, place_odds(here.pool)),
        about=here.id,
        dice=faces(here.pool),
    )


def problems(viewer: SamsaraViewer, which: Id) -> View:
    here, choices = viewer.table.place(which), []
    for text, its_id in zip(here.problems, here.problem_ids, strict=True):
        rename = partial(actions.RenameProblem, which, Id(its_id))
        write = acts.writes(viewer, "The problem", text, rename, offered=is_numbered(text))
        remove = acts.does(viewer, actions.RemoveProblem(which, Id(its_id)))
        choices += [
            Choice(f"Rename: {text}", write, id=its_id),
            Choice(f"Remove: {text}", remove, detail="-1 bad", id=f"remove {its_id}"),
        ]
    prompt = "" if choices else "It has none."
    return replace(listing("problems", f"{here.name}: problems", choices, prompt), about=here.id)


def conditions(viewer: SamsaraViewer, which: Id, kind: BidKind) -> View:
    here = viewer.table.place(which)
    listed, rewrite = here.conditions_for(kind), partial(actions.WriteCondition, which, kind)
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
    return replace(listing("conditions", f"{here.name}: {kind} conditions", choices), about=here.id)
