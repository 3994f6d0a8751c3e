"""Between scenes, and setting the next one."""

from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.naming import claim_name, whom_to_name
from kiosk.games.samsara.places import new_place_choice
from kiosk.games.samsara.scene_end import aftermath
from kiosk.games.samsara.seating import add_player_choices, add_players, pool_chips
from kiosk.games.samsara.trouble import choose_trouble, usual_trouble
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.pages.campaigns import another_game
from kiosk.ui.faces import faces
from kiosk.ui.view import Choice, Layout, View
from rules.dice import parse_dice
from rules.samsara.actions.scenes import BeginScene, NoteStakes, SetCast
from rules.samsara.view import Stage


def stakes_choice(viewer: SamsaraViewer) -> Choice:
    stakes = viewer.public.stakes
    return Choice(
        "Note the stakes", acts.writes(viewer, "Stakes", stakes, NoteStakes), detail=stakes
    )


def _begin_choice(viewer: SamsaraViewer) -> Choice:
    trouble = usual_trouble(viewer)
    return Choice(
        f"Begin scene {viewer.public.scene + 1}",
        partial(_choose_trouble_from_home, viewer),
        held=acts.begins(viewer, BeginScene(trouble)),
        held_note=f"Hold OK to begin at once, with {trouble} trouble dice.",
    )


def _choose_trouble_from_home(viewer: SamsaraViewer) -> None:
    viewer.navigator.go_home()
    choose_trouble(viewer)


def set_the_scene(viewer: SamsaraViewer) -> View:
    public = viewer.public
    cast = {who.seat for who in public.players if who.stage is not Stage.ELSEWHERE}

    def alone(seat: int) -> None:
        viewer.announce(SetCast((seat,)))
        viewer.navigator.go_home()
        if not public.in_scene:
            viewer.notify("")
            choose_trouble(viewer)

    seats = (
        Choice(
            who.name,
            partial(viewer.do, SetCast(tuple(sorted(cast ^ {who.seat})))),
            detail="is in it" if who.seat in cast else "is elsewhere",
            verb="Switch",
            seat=who.seat,
            held=partial(alone, who.seat),
            held_note="Hold OK to give them the scene alone.",
        )
        for who in public.players
    )
    done = Choice("Done", viewer.navigator.go_home) if public.in_scene else _begin_choice(viewer)
    choices = done, stakes_choice(viewer), *seats
    return View("set-the-scene", "Set the scene", choices=choices)


def set_the_scene_choice(viewer: SamsaraViewer) -> Choice:
    return Choice("Set the scene", acts.opens(viewer, set_the_scene), detail="who is in it")


def between_scenes(viewer: SamsaraViewer) -> View:
    public = viewer.public
    if not public.players:
        start = Choice("Set up the table", acts.opens(viewer, add_players, ()), verb="Start")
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
        _begin_choice(viewer),
        *(aftermath(viewer) if public.scene else [set_the_scene_choice(viewer)]),
        stakes_choice(viewer),
        *add_player_choices(viewer),
        Choice("Name the characters", acts.opens(viewer, whom_to_name)),
        set_the_scene_choice(viewer) if public.scene else new_place_choice(viewer),
    )
    return View(
        "between-scenes",
        public.name,
        f"Between scenes: scene {public.scene} is over" if public.scene else "Between scenes",
        choices=choices,
        layout=Layout.CARDS if viewer.at_kiosk else Layout.LIST,
        chips=pool_chips(viewer),
        topic=(public.scene, len(public.places)),
        on_claim=partial(claim_name, viewer),
    )
