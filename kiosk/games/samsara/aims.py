"""What advice aims for: the party's agreed aim, and a seat's private one."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.view import Choice, Secret, View
from rules.campaign import DIRECTOR
from rules.samsara.actions.characters import SetAim
from rules.samsara.actions.scenes import AgreeAim
from rules.samsara.characters import CAUTIONS, Aim, Intent, PlayFor

_DIRECTOR_AIMS = {0.25: "mostly control", 0.5: "control and damage", 1.0: "mostly damage"}
WHICH_STORY = "Which story do you want to tell?"
_STORIES = {
    Intent.GOOD: "Good: I help, and hurt nobody",
    Intent.MIXED: "Mixed: I use force or deceit",
    Intent.BAD: "Bad: I do harm",
    Intent.ANY: "Any: whichever wins",
}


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


def _play_for_choice(now: Aim, change: Callable[[Aim], object]) -> Choice:
    is_on = now.play_for is PlayFor.PARTY
    return Choice(
        "Play for the party",
        partial(change, replace(now, play_for=PlayFor.ME if is_on else PlayFor.PARTY)),
        detail="on" if is_on else "off",
        note="When it is on, advice does not care which player narrates.",
        verb="Switch",
    )


def story_choices(viewer: SamsaraViewer, seat: int) -> tuple[Choice, ...]:
    now = viewer.private(seat).aim

    def take(intent: Intent) -> None:
        viewer.do(SetAim(seat, replace(now, intent=intent)))

    return tuple(
        Choice(label, partial(take, intent), starred=intent is now.intent, verb="Aim for it")
        for intent, label in _STORIES.items()
    )


def _which_story(viewer: SamsaraViewer, seat: int) -> View:
    choices = story_choices(viewer, seat)
    now = next(index for index, choice in enumerate(choices) if choice.starred)
    return View("story-aim", "Your aim", WHICH_STORY, choices=choices, preselected=now)


def asking_a_newcomer(viewer: SamsaraViewer, seat: int, view: View) -> View:
    """The answer is private, so the public words give only the default."""
    if not (viewer.public.advice and viewer.at_kiosk):
        return view
    name, usual = viewer.seats[seat], viewer.private(seat).usual_aim.wanted
    prompt = f"{name}: aim for {usual}? Or Peek to pick another."
    secret = Secret(seat, name, partial(_which_story, viewer, seat))
    return replace(view, prompt=prompt, secret=secret)


def own_aim(viewer: SamsaraViewer, seat: int) -> View:
    def change(aim: Aim) -> None:
        viewer.do(SetAim(seat, aim))

    public, mine = viewer.public, viewer.private(seat)
    done = Choice("Done", viewer.navigator.close)
    if seat == DIRECTOR:
        choices = [_wound_choice("Play for", _DIRECTOR_AIMS, mine.aim, change), done]
        return View("aim", "What should advice aim for?", choices=tuple(choices))
    choices = [
        _intent_choice(mine.aim, change),
        _wound_choice("Caution", CAUTIONS, mine.aim, change),
        *([_play_for_choice(mine.aim, change)] if len(public.players) > 1 else []),
        done,
    ]
    prompt = "A change here stays private."
    if mine.aim != mine.usual_aim:
        label = "Follow my pool" if public.party_aim == Aim() else "Follow the party"
        choices.append(Choice(label, partial(change, mine.usual_aim), detail=str(mine.usual_aim)))
    return View("aim", "What should advice aim for?", prompt=prompt, choices=tuple(choices))


def party_aim(viewer: SamsaraViewer) -> View:
    def change(aim: Aim) -> None:
        viewer.do(AgreeAim(aim))

    now = viewer.public.party_aim
    choices = (
        _intent_choice(now, change),
        _wound_choice("Caution", CAUTIONS, now, change),
        _play_for_choice(now, change),
        Choice("Done", viewer.navigator.close),
    )
    prompt = "Until it is changed, each player aims as their pool suggests." if now == Aim() else ""
    return View("party-aim", "The party's aim", prompt=prompt, choices=choices)


def party_aim_choices(viewer: SamsaraViewer) -> list[Choice]:
    public = viewer.public
    if not public.advice or len(public.players) < 2:
        return []
    return [Choice("The party's aim", acts.opens(viewer, party_aim), detail=str(public.party_aim))]
