"""Setting up the table: who plays, and with which pool."""

from collections.abc import Container

from kiosk.core import acts
from kiosk.games.samsara.aims import asking_a_newcomer
from kiosk.games.samsara.pools import new_player_choices
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.view import Chip, Choice, View
from rules.campaign import MOST_PLAYERS


def pool_chips(viewer: SamsaraViewer) -> tuple[Chip, ...]:
    return tuple(
        Chip(each.name, str(each.pool or "new"), seat=each.seat) for each in viewer.public.players
    )


def add_players(viewer: SamsaraViewer, seated: Container[int]) -> View:
    """`seated` are those who were here before it was opened."""
    players = viewer.public.players
    choices = new_player_choices(viewer, viewer.do) if len(players) < MOST_PLAYERS else []
    headline = f"Add player {len(players) + 1}" if choices else "The table is full"
    done = [Choice("Everyone is here", viewer.navigator.close, verb="Done")] if players else []
    view = View(
        "add-players",
        "Set up the table",
        headline,
        choices=(*done, *choices),
        chips=pool_chips(viewer),
        preselected=len(done),
    )
    newcomers = [each.seat for each in players if each.seat not in seated]
    return asking_a_newcomer(viewer, newcomers[-1], view) if newcomers else view


def add_player_choices(viewer: SamsaraViewer) -> list[Choice]:
    has_room = len(viewer.public.players) < MOST_PLAYERS
    return (
        [Choice("Add a player", acts.opens(viewer, add_players, set(viewer.seats)))]
        if has_room
        else []
    )
