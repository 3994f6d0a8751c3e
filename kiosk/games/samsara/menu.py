"""Samsara's part of the menu."""

from functools import partial

from kiosk.games.samsara import characters, places, scenes, trust
from kiosk.games.samsara.session import SamsaraSession
from kiosk.pages.menu import history, menu_of, save_chronicle
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR
from rules.samsara.actions.scenes import EndScene, SwitchAdvice, VoidRound


def menu(session: SamsaraSession) -> View:
    public = session.public
    rolled = any(each.seen for each in public.seats)
    void = session.asks(
        "Are you sure?",
        "Every roll and push in this round is dropped, and all roll again.",
        "Void the round",
        session.does(VoidRound(), closing=1),
    )
    choices = [
        Choice("Players", session.opens(characters.players)),
        Choice("Void this round", session.guarded(void)) if rolled else None,
        Choice("End the scene", session.does(EndScene(), closing=1))
        if public.in_scene and not rolled
        else None,
        Choice("Director's dice", partial(scenes.choose_trouble, session))
        if public.in_scene
        else None,
        scenes.stakes_choice(session),
        Choice("Places", session.opens(places.places)),
        Choice("Director's secrets", session.guarded(session.opens_secretly(DIRECTOR, secrets))),
    ]
    advice = Choice(
        "Advice",
        session.does(SwitchAdvice(not public.advice)),
        detail="on" if public.advice else "off",
        verb="Switch",
    )
    return menu_of(session, choices, [advice])


def secrets(session: SamsaraSession) -> View:
    choices = [
        Choice("Trust map", session.opens_secretly(DIRECTOR, trust.trust_map)),
        Choice("History, with secrets", session.opens_secretly(DIRECTOR, history, True)),
        Choice("Save the chronicle, with secrets", partial(save_chronicle, session, True)),
    ]
    return listing("secrets", "Director's secrets", choices)
