"""SAMSARA d12's part of the menu."""

from kiosk.core.viewer import Session
from kiosk.games.contest.characters import cast
from kiosk.pages.menu import menu_of
from kiosk.ui.view import Choice, View
from rules.contest.actions import options
from rules.contest.table import Mode, Table


def _romantic_choices(session: Session[Table]) -> list[Choice]:
    cap = session.table.pair_cap
    prompt = "How often may a character use one Romantic pair in a game? 0 is no cap."
    view = View("pair-cap", "Romantic mode", "The cap on a pair", prompt)
    return [
        Choice(
            "The cap on a pair",
            session.guarded(session.counts(cap, options.CAPS, lambda _: view, options.CapPairs)),
            detail=str(cap or "none"),
        ),
        Choice(
            "Begin a new game",
            session.guarded(session.does(options.BeginGame())),
            detail="every pair is fresh",
        ),
    ]


def menu(session: Session[Table]) -> View:
    table = session.table
    romantic = table.mode is Mode.ROMANTIC
    other = options.SetMode(Mode.CLASSICAL if romantic else Mode.ROMANTIC)
    dueling = options.SwitchDueling(not table.dueling)
    choices = [
        Choice("Characters", session.opens(cast)),
        Choice(
            "Mode", session.guarded(session.does(other)), detail=table.mode.title(), verb="Switch"
        ),
        *_romantic_choices(session) * romantic,
        Choice(
            "Dueling variation",
            session.guarded(session.does(dueling)),
            detail="on" if table.dueling else "off",
            verb="Switch",
        ),
    ]
    return menu_of(session, choices)
