"""What advice aims for: the party's agreed aim, and a seat's private one."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.view import Choice, View
from rules.campaign import DIRECTOR
from rules.samsara.actions.characters import SetAim
from rules.samsara.actions.scenes import AgreeAim
from rules.samsara.characters import CAUTIONS, Aim, Intent

_DIRECTOR_AIMS = {0.25: "mostly control", 0.5: "control and damage", 1.0: "mostly damage"}


def _intent_choice(now: Aim, change: Callable[[Aim], object]) -> Choice:
    intents = list(Intent)
    following = intents[(intents.index(now.intent) + 1) % len(intents)]
    act = partial(change, replace(now, intent=following))
    return Choice("Win with", act, detail=now.wanted, verb="Change")


def _wound_choice(
    label: str, names: Mapping[float, str], now: Aim, change: Callable[[Aim], object]
) -> Choice:
    following = next((wound for wound in names if wound > now.wound), min(names))
    return Choice(
        label,
        partial(change, replace(now, wound=following)),
        detail=names.get(now.wound, f"{now.wound:g}"),
        note=f"One damage counts as {now.wound:g} of a round won.",
        verb="Change",
    )


def own_aim(viewer: SamsaraViewer, seat: int) -> View:
    def change(aim: Aim) -> None:
        viewer.do(SetAim(seat, aim))

    public, mine = viewer.public, viewer.private(seat)
    done, prompt = Choice("Done", viewer.navigator.close), ""
    if seat == DIRECTOR:
        choices = [_wound_choice("Play for", _DIRECTOR_AIMS, mine.aim, change), done]
        return View("aim", "What should advice aim for?", choices=tuple(choices))
    choices = [
        _intent_choice(mine.aim, change),
        _wound_choice("Caution", CAUTIONS, mine.aim, change),
        replace(done, note=viewer.adviser.on_the_plan(public, mine)),
    ]
    if len(public.players) > 1 and mine.aim == public.party_aim:
        prompt = "This is the party's aim. A change here stays private."
    elif len(public.players) > 1:
        prompt = "This aim is your own. The others play for the party's."
        follow = partial(change, public.party_aim)
        choices.append(Choice("Follow the party", follow, detail=str(public.party_aim)))
    return View("aim", "What should advice aim for?", prompt=prompt, choices=tuple(choices))


def party_aim(viewer: SamsaraViewer) -> View:
    def change(aim: Aim) -> None:
        viewer.do(AgreeAim(aim))

    now = viewer.public.party_aim
    choices = (
        _intent_choice(now, change),
        _wound_choice("Caution", CAUTIONS, now, change),
        Choice("Done", viewer.navigator.close),
    )
    prompt = "Each player's advice is their part of one plan for this aim."
    return View("party-aim", "The party's aim", prompt=prompt, choices=choices)


def party_aim_choices(viewer: SamsaraViewer) -> list[Choice]:
    public = viewer.public
    if not public.advice or len(public.players) < 2:
        return []
    return [Choice("The party's aim", acts.opens(viewer, party_aim), detail=str(public.party_aim))]
