"""The party's pages: home, karmaic events, and the table's rulings in the menu."""

from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.karmaic.buffs import buffs_choice
from kiosk.games.karmaic.characters import party_effects, sheet, total_effects
from kiosk.games.karmaic.records import events
from kiosk.games.karmaic.trials import trial_page, who_is_called
from kiosk.pages.campaigns import another_game
from kiosk.pages.menu import menu_of
from kiosk.ui.faces import polyhedra
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import MOST_PLAYERS, signed
from rules.karmaic import actions
from rules.karmaic.gods import God
from rules.karmaic.table import NegativeTarget, Table


def _adding(viewer: Viewer[Table]) -> list[Choice]:
    has_room = len(viewer.table.characters) < MOST_PLAYERS
    return [Choice("Add a player", acts.does(viewer, actions.Join()))] if has_room else []


def party(viewer: Viewer[Table]) -> View:
    table = viewer.table
    choices = [
        Choice(
            who.name,
            acts.opens(viewer, sheet, who.seat),
            detail=f"KSV {signed(table.ksv(who.seat))}",
            note=f"{total_effects(table, who.seat)}.",
            seat=who.seat,
        )
        for who in table.characters
    ]
    choices += [
        Choice("The party's effects", acts.opens(viewer, party_effects)),
        Choice("Karmaic events", acts.opens(viewer, events), detail=str(len(table.events) or "")),
        buffs_choice(viewer),
    ]
    if not table.trial:
        calls = acts.guarded(viewer, acts.opens(viewer, who_is_called))
        choices.append(Choice("The game master calls for a roll", calls))
    return listing("party", table.name, [*choices, *_adding(viewer)])


def home(viewer: Viewer[Table]) -> View:
    if viewer.table.characters:
        return trial_page(viewer) if viewer.table.trial else party(viewer)
    return View(
        "karmaic-welcome",
        viewer.table.name,
        "Karmaic Influences",
        "Devotion to ten gods, on top of your d20 game.",
        dice=polyhedra((20, 20, 10, 6)),
        choices=(*_adding(viewer), *another_game(viewer)),
    )


def _signs(viewer: Viewer[Table]) -> View:
    def switch(god: God) -> Choice:
        negative = god in viewer.table.negative
        act = partial(viewer.do, actions.SetSign(god, not negative))
        return Choice(
            god.title(), act, detail="negative" if negative else "positive", verb="Switch"
        )

    return listing("signs", "The gods' signs", map(switch, God))


def menu(viewer: Viewer[Table]) -> View:
    rule = viewer.table.negative_target
    other = actions.SetNegativeTarget(next(each for each in NegativeTarget if each is not rule))
    choices = [
        Choice("The party", acts.opens(viewer, party)),
        Choice("Clear every buff", acts.guarded(viewer, acts.does(viewer, actions.ClearBuffs()))),
        Choice("The gods' signs", acts.guarded(viewer, acts.opens(viewer, _signs))),
        Choice(
            "A negative issue's target",
            acts.guarded(viewer, acts.does(viewer, other)),
            detail=rule,
            verb="Switch",
        ),
    ]
    return menu_of(viewer, choices)
