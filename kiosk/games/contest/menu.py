"""SAMSARA d12's part of the menu."""

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.contest.characters import cast
from kiosk.pages.menu import menu_of
from kiosk.ui.view import Choice, View
from rules.contest.actions import options
from rules.contest.table import Mode, Table


def _romantic_choices(viewer: Viewer[Table]) -> list[Choice]:
    cap = viewer.table.pair_cap
    prompt = "How often may a character use one Romantic pair in a game? 0 is no cap."
    view = View("pair-cap", "Romantic mode", "The cap on a pair", prompt)
    return [
        Choice(
            "The cap on a pair",
            acts.guarded(
                viewer, acts.counts(viewer, cap, options.CAPS, lambda _: view, options.CapPairs)
            ),
            detail=str(cap or "none"),
        ),
        Choice(
            "Begin a new game",
            acts.guarded(viewer, acts.does(viewer, options.BeginGame())),
            detail="every pair is fresh",
        ),
    ]


def menu(viewer: Viewer[Table]) -> View:
    table = viewer.table
    romantic = table.mode is Mode.ROMANTIC
    other = options.SetMode(Mode.CLASSICAL if romantic else Mode.ROMANTIC)
    dueling = options.SwitchDueling(not table.dueling)
    choices = [
        Choice("Characters", acts.opens(viewer, cast)),
        Choice(
            "Mode",
            acts.guarded(viewer, acts.does(viewer, other)),
            detail=table.mode.title(),
            verb="Switch",
        ),
        *(_romantic_choices(viewer) if romantic else []),
        Choice(
            "Dueling variation",
            acts.guarded(viewer, acts.does(viewer, dueling)),
            detail="on" if table.dueling else "off",
            verb="Switch",
        ),
    ]
    return menu_of(viewer, choices)
