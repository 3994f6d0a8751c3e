"""The pages for location karma."""

from dataclasses import replace
from functools import partial

from kiosk.games.samsara.omens import OmenRoll, odds_in_words
from kiosk.games.samsara.pools import edit_counts
from kiosk.games.samsara.session import SamsaraSession
from kiosk.signals import Button
from kiosk.ui.view import Choice, Key, View, faces
from kiosk.ui.widgets import listing, numbered
from rules.dice import Dice, Pool, Role, highest_first
from rules.refusal import require
from rules.samsara.actions import places as actions
from rules.samsara.bids import Kind
from rules.samsara.omens import read_omen
from rules.samsara.places import Condition, Place


def _place(session: SamsaraSession, index: int) -> Place:
    """Pages hold a place by its position, which a new name leaves alone."""
    require(index < len(session.public.places), "That place has gone.")
    return session.public.places[index]


def places(session: SamsaraSession) -> View:
    known = session.public.places
    name = numbered("Place", (each.name for each in known))
    choices = [
        Choice(each.name, session.opens(place, at), faces(each.pool))
        for at, each in enumerate(known)
    ]
    choices += [
        Choice("Quick roll", partial(_roll, session, None), detail="no saved place"),
        Choice(
            "Add a place", session.writes("The place's name", name, actions.AddPlace, offered=True)
        ),
    ]
    return listing("places", "Places", choices)


def _roll(session: SamsaraSession, here: Place | None) -> None:
    def accept(dice: Dice, typed: bool) -> None:
        session.do(actions.RollPlace(here.name if here else None, dice, typed))
        session.navigator.close()
        session.opens(result, here, dice)()

    if here:
        page = OmenRoll(session, here.name, here.pool, accept, odds_in_words(here.pool, str.title))
    else:
        page = OmenRoll(session, "Location roll", None, accept)
    session.navigator.open(page)


def result(session: SamsaraSession, here: Place | None, dice: Dice) -> View:
    kind = read_omen(dice)
    view = View(
        "place-result",
        here.name if here else "Location roll",
        f"A {kind} result",
        dice=faces(highest_first(dice)),
    )
    if here and (listed := here.conditions_for(kind)):
        choices = (
            Choice(text, session.does(actions.PickCondition(here.name, text), closing=1))
            for text in listed
        )
        return replace(view, prompt="Director: pick a condition.", choices=tuple(choices))
    keys = {Button.OK: Key("Done", session.navigator.close)}
    return replace(view, prompt=f"Director: describe a {kind} condition.", keys=keys)


def place(session: SamsaraSession, index: int) -> View:
    here = _place(session, index)

    def set_pool(pool: Pool) -> None:
        session.announce(actions.SetPlacePool(here.name, pool))

    edit_pool = partial(edit_counts, session, here.name, here.pool, (Role.GOOD, Role.BAD), set_pool)
    remove = session.does(actions.RemovePlace(here.name), closing=1)
    problem = numbered("Problem", here.problems)
    choices = [
        Choice("Roll", partial(_roll, session, here)),
        Choice(
            "Help or found something",
            session.does(actions.AddPlaceDie(here.name, Role.GOOD)),
            detail="+1 good",
        ),
        Choice(
            "Cause chaos", session.does(actions.AddPlaceDie(here.name, Role.BAD)), detail="+1 bad"
        ),
        *(
            Choice(
                f"Solve: {each}",
                session.does(actions.SolveProblem(here.name, each)),
                detail="bad to good",
            )
            for each in here.problems
        ),
        Choice(
            "Add a problem",
            session.writes(
                "The problem", problem, partial(actions.AddProblem, here.name), offered=True
            ),
            detail="+1 bad",
        ),
        *(
            Choice(
                f"{kind.title()} conditions",
                session.opens(conditions, index, kind),
                detail=str(len(here.conditions_for(kind))),
            )
            for kind in Kind
        ),
        Choice("Change the pool", edit_pool),
        Choice(
            "Rename",
            session.writes("The place's name", here.name, partial(actions.RenamePlace, here.name)),
        ),
        Choice(
            "Remove",
            session.asks(here.name, "Undo brings it back.", "Remove the place", remove),
        ),
    ]
    return replace(
        listing("place", here.name, choices, odds_in_words(here.pool, str.title)),
        dice=faces(here.pool),
    )


def conditions(session: SamsaraSession, index: int, kind: Kind) -> View:
    here = _place(session, index)
    listed = here.conditions

    def rewrite(at: int, text: str) -> actions.ListConditions:
        return actions.ListConditions(
            here.name, (*listed[:at], Condition(kind, text), *listed[at + 1 :])
        )

    title, new = f"A {kind} condition", numbered("Condition", here.conditions_for(kind))
    choices = [
        Choice(
            each.text,
            session.writes(title, each.text, partial(rewrite, at)),
            note="Clear its text to remove it.",
        )
        for at, each in enumerate(listed)
        if each.kind is kind
    ]
    choices.append(
        Choice(
            "Add a condition",
            session.writes(title, new, partial(rewrite, len(listed)), offered=True),
        )
    )
    return listing("conditions", f"{here.name}: {kind} conditions", choices)
