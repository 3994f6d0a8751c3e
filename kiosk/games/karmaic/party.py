"""The party's pages: home, karmaic events, and the table's rulings in the menu."""

from functools import partial

from kiosk.core.viewer import Session
from kiosk.games.karmaic.characters import party_effects, sheet, total_effects
from kiosk.games.karmaic.trials import trial_page
from kiosk.pages.menu import another_game, menu_of
from kiosk.ui.view import Choice, View, polyhedra
from kiosk.ui.widgets import listing, numbered
from rules.campaign import MOST_PLAYERS, signed
from rules.karmaic import actions
from rules.karmaic.gods import God, Reach
from rules.karmaic.table import NegativeTarget, Table


def _adding(session: Session[Table]) -> list[Choice]:
    has_room = len(session.table.characters) < MOST_PLAYERS
    return [Choice("Add a player", session.does(actions.Join()))] * has_room


def _reaches(session: Session[Table]) -> View:
    def record(reach: Reach) -> None:
        offered = numbered("Event", (each.text for each in session.table.events))
        session.navigator.close()
        event = partial(actions.RecordEvent, reach=reach)
        session.writes(f"The {reach.title()} event", offered, event, offered=True)()

    choices = (
        Choice(each.title(), partial(record, each), note=f"{each.extent}.") for each in Reach
    )
    return listing("reach", "How far does it reach?", choices)


def _events(session: Session[Table]) -> View:
    recorded = (
        Choice(each.text, detail=each.reach.title(), note=f"{each.reach.extent}.")
        for each in reversed(session.table.events)
    )
    record = Choice("Record an event", session.opens(_reaches))
    return listing("events", "Karmaic events", [record, *recorded])


def party(session: Session[Table]) -> View:
    table = session.table
    choices = [
        Choice(
            who.name,
            session.opens(sheet, who.seat),
            detail=f"KSV {signed(table.ksv(who.seat))}",
            note=f"{total_effects(table, who.seat)}.",
        )
        for who in table.characters
    ]
    choices += [
        Choice("The party's effects", session.opens(party_effects)),
        Choice("Karmaic events", session.opens(_events), detail=str(len(table.events) or "")),
    ]
    return listing("party", table.name, [*choices, *_adding(session)])


def home(session: Session[Table]) -> View:
    if session.table.characters:
        return trial_page(session) if session.table.trial else party(session)
    return View(
        "karmaic-welcome",
        session.table.name,
        "Karmaic Influences",
        "Devotion to ten gods, on top of your d20 game.",
        dice=polyhedra((20, 20, 10, 6)),
        choices=(*_adding(session), *another_game(session)),
    )


def _signs(session: Session[Table]) -> View:
    def switch(god: God) -> Choice:
        negative = god in session.table.negative
        act = partial(session.do, actions.SetSign(god, not negative))
        return Choice(
            god.title(), act, detail="negative" if negative else "positive", verb="Switch"
        )

    return listing("signs", "The gods' signs", map(switch, God))


def menu(session: Session[Table]) -> View:
    rule = session.table.negative_target
    other = actions.SetNegativeTarget(next(each for each in NegativeTarget if each is not rule))
    choices = [
        Choice("The party", session.opens(party)),
        Choice("Clear every buff", session.guarded(session.does(actions.ClearBuffs()))),
        Choice("The gods' signs", session.guarded(session.opens(_signs))),
        Choice(
            "A negative issue's target",
            session.guarded(session.does(other)),
            detail=rule,
            verb="Switch",
        ),
    ]
    return menu_of(session, choices)
