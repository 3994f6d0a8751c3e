"""Samsara's part of the menu."""

from functools import partial

from kiosk.core import acts
from kiosk.games.samsara import aims, characters, favours, places, scenes, trust, turns
from kiosk.games.samsara.trouble import choose_trouble
from kiosk.games.samsara.trouble_count import trouble_count_choice
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.pages.history import history, save_chronicle
from kiosk.pages.menu import menu_of
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR
from rules.samsara.actions.scenes import EndScene, SwitchAdvice, VoidRound


def _ending(viewer: SamsaraViewer) -> Choice | None:
    """On a phone it stays while it cannot be chosen, so that nothing vanishes under a finger."""
    if not viewer.public.begun:
        return Choice("End the scene", acts.does(viewer, EndScene(), closing=1))
    return None if viewer.at_kiosk else Choice("End the scene", detail="after this round")


def menu(viewer: SamsaraViewer) -> View:
    public = viewer.public
    rolled = public.begun
    void = acts.asks(
        viewer,
        "Are you sure?",
        "Every roll and push in this round is dropped, and all roll again.",
        "Void the round",
        acts.does(viewer, VoidRound(), closing=1),
    )
    choices = [
        Choice("Players", acts.opens(viewer, characters.players)),
        _ending(viewer) if public.in_scene else None,
        Choice("Void this round", acts.guarded(viewer, void)) if rolled else None,
        Choice("Director's dice", partial(choose_trouble, viewer)) if public.in_scene else None,
        scenes.stakes_choice(viewer),
        Choice("Places", acts.opens(viewer, places.places)),
        Choice(
            "Director's secrets",
            acts.guarded(viewer, acts.opens_secretly(viewer, DIRECTOR, secrets)),
        ),
        scenes.set_the_scene_choice(viewer) if public.players else None,
        turns.sides_choice(viewer) if public.in_scene and not viewer.at_kiosk else None,
        Choice("Who is in this round", acts.opens(viewer, turns.who_is_in))
        if public.in_scene and not (public.bids or viewer.at_kiosk)
        else None,
    ]
    advice = Choice(
        "Advice",
        acts.does(viewer, SwitchAdvice(not public.advice)),
        detail="on" if public.advice else "off",
        verb="Switch",
    )
    return menu_of(
        viewer,
        choices,
        [advice, *aims.party_aim_choices(viewer), trouble_count_choice(viewer)],
    )


def secrets(viewer: SamsaraViewer) -> View:
    choices = [
        Choice("Trust map", acts.opens_secretly(viewer, DIRECTOR, trust.trust_map)),
        Choice("History, with secrets", acts.opens_secretly(viewer, DIRECTOR, history, True)),
        Choice("Save the chronicle, with secrets", partial(save_chronicle, viewer, True)),
        Choice("Ask a favour", acts.opens_secretly(viewer, DIRECTOR, favours.ask_a_favour)),
    ]
    return listing("secrets", "Director's secrets", choices)
