"""Setting up the table, and beginning a scene."""

from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.naming import claim_name, whom_to_name
from kiosk.games.samsara.places import new_place_choice
from kiosk.games.samsara.pools import new_player_choices
from kiosk.games.samsara.trouble import choose_trouble
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.pages.campaigns import another_game
from kiosk.ui.faces import faces
from kiosk.ui.view import Chip, Choice, View
from rules.campaign import MOST_PLAYERS
from rules.dice import parse_dice
from rules.samsara.actions.scenes import NoteStakes


def _pool_chips(viewer: SamsaraViewer) -> tuple[Chip, ...]:
    return tuple(
        Chip(each.name, str(each.pool or "new"), seat=each.seat) for each in viewer.public.players
    )


def add_players(viewer: SamsaraViewer) -> View:
    players = viewer.public.players
    choices = new_player_choices(viewer, viewer.do) if len(players) < MOST_PLAYERS else []
    headline = f"Add player {len(players) + 1}" if choices else "The table is full"
    done = [Choice("Everyone is here", viewer.navigator.close, verb="Done")] if players else []
    return View(
        "add-players",
        "Set up the table",
        headline,
        choices=(*done, *choices),
        chips=_pool_chips(viewer),
        preselected=len(done),
    )


def add_player_choices(viewer: SamsaraViewer) -> list[Choice]:
    has_room = len(viewer.public.players) < MOST_PLAYERS
    return [Choice("Add a player", acts.opens(viewer, add_players))] if has_room else []


def stakes_choice(viewer: SamsaraViewer) -> Choice:
    stakes = viewer.public.stakes
    return Choice(
        "Note the stakes", acts.writes(viewer, "Stakes", stakes, NoteStakes), detail=stakes
    )


def between_scenes(viewer: SamsaraViewer) -> View:
    public = viewer.public
    if not public.players:
        start = Choice("Set up the table", acts.opens(viewer, add_players), verb="Start")
        dice = faces(parse_dice("g6 b4 t3"))
        prompt = "Roll in secret. Dicecup reads your dice, shows your best bids and keeps the game."
        return View(
            "welcome",
            public.name,
            "Samsara",
            prompt,
            dice=dice,
            choices=(start, *another_game(viewer)),
        )
    choices = (
        Choice(f"Begin scene {public.scene + 1}", partial(choose_trouble, viewer)),
        stakes_choice(viewer),
        *add_player_choices(viewer),
        Choice("Name the characters", acts.opens(viewer, whom_to_name)),
        new_place_choice(viewer),
    )
    return View(
        "between-scenes",
        public.name,
        "Between scenes",
        choices=choices,
        chips=_pool_chips(viewer),
        topic=public.scene,
        on_claim=partial(claim_name, viewer),
    )
