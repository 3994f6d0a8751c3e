"""Dice whose call has gone. They are offered to the phone that sent them, and to nobody else."""

from functools import partial
from typing import Any

from kiosk.core.uncounted import UncountedThrow
from kiosk.core.viewer import Viewer
from kiosk.rolls.wanted import ByColour, ByShape
from kiosk.signals import Sighted
from kiosk.ui.faces import Face
from kiosk.ui.view import Choice, DicePrompt, View
from rules.dice import Role
from rules.refusal import require
from vision.kinds import PIPS_ONLY

_MOST_KEPT = 8  # for one phone


def _faces(seen: Sighted) -> tuple[Face, ...]:
    reading = seen.sighting.reading
    by_colour = seen.kinds == PIPS_ONLY and all(die.colour in list(Role) for die in reading.dice)
    return (ByColour(None, (), {}) if by_colour else ByShape()).faces_in(reading)


def discarding(viewer: Viewer[Any], throw: UncountedThrow) -> Choice:
    return Choice("Discard them", partial(viewer.campaign.uncounted.remove, [throw]))


def too_late(viewer: Viewer[Any], throw: UncountedThrow, now: DicePrompt | None) -> View:
    """`now` is what the phone asks for instead."""
    uncounted = viewer.campaign.uncounted
    require(throw in uncounted, "Those dice have been dealt with.")

    def use(prompt: DicePrompt) -> None:
        viewer.navigator.close()
        open_now = (each for each in viewer.navigator.dice_prompts() if each.call == prompt.call)
        if (still := next(open_now, None)) is None:
            offer(viewer, throw)
            return
        still.take(throw.seen)
        uncounted.remove([throw])

    choices = [discarding(viewer, throw)]
    if now and (now.kinds == PIPS_ONLY) == (throw.seen.kinds == PIPS_ONLY):
        seen_by = "everyone will see them" if now.secret_to is None else "in secret"
        label = "Use them for the roll that is wanted now"
        choices.append(Choice(label, partial(use, now), detail=seen_by, final=True))
    return View(
        "too-late",
        "That roll is over",
        "These dice were not counted",
        "Nobody else has been shown them." if throw.seen.source == "photo" else "",
        dice=_faces(throw.seen),
        choices=tuple(choices),
    )


def offer(viewer: Viewer[Any], throw: UncountedThrow) -> None:
    """Brings a throw back: to its call if that is still open, and otherwise as too late."""
    prompts = viewer.navigator.dice_prompts()
    if own := next((each for each in prompts if each.call == throw.call), None):
        own.take(throw.seen)
        viewer.campaign.uncounted.remove([throw])
    else:
        viewer.navigator.open(partial(too_late, viewer, throw, next(iter(prompts), None)))


def keep_late(viewer: Viewer[Any], call: str, seen: Sighted) -> None:
    uncounted = viewer.campaign.uncounted
    uncounted.remove(uncounted.of(viewer.phone)[: 1 - _MOST_KEPT])
    uncounted.add(throw := UncountedThrow(viewer.phone, call, viewer.phone, seen))
    offer(viewer, throw)
