"""The guided calibration: focus and light, the tray, its colours, the camera's tilt and the cup."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from kiosk import signals
from kiosk.core.viewer import Viewer
from kiosk.signals import Button
from kiosk.ui.figures import Meter, Photo
from kiosk.ui.view import Choice, Key, Page, Preview, View
from kiosk.ui.widgets import listing
from rules.dice import Role, count_dice
from rules.refusal import require
from vision.calibration import Box, Calibration, Survey, Swatch, Thumbnail, up_from
from vision.kinds import PIPS_ONLY
from vision.reading import BLOCKING, Reading, SeenDie, same_throw

_FEWEST_SAMPLES, _NUDGE = 2, 0.01
_FIRST_COLOUR_STEP = 2
_Step = Callable[[Survey, Photo], View]


@dataclass
class Guide:
    """Nothing is kept until it is saved. A step that is skipped keeps what was learnt before."""

    viewer: Viewer[Any]
    step: int = 0
    locked: bool = False
    mirrored: bool = False  # the frames that it is shown need flipping
    inset: int = 0
    empty: Survey | None = None
    samples: dict[str, list[SeenDie]] = field(default_factory=dict)
    throws: list[Reading] = field(default_factory=list)
    asked_of_cups: bool = False
    no_cup: Thumbnail | None = None

    def __call__(self) -> View:
        tray, steps = self.viewer.kiosk.tray, self._steps
        if tray.surveyed is None:
            view = View("calibrate", "Calibrate", "Waiting for the camera", warning=tray.fault)
        elif self.step == len(steps):
            view = self._summary(self._learnt(tray.surveyed.survey))
        else:
            view = steps[self.step](tray.surveyed.survey, Photo(tray.surveyed.picture))
            skip = Key("Skip", partial(self._go_on, tray.surveyed.survey))
            title = f"Calibrate · {self.step + 1} of {len(steps)}"
            view = replace(view, title=title, keys={**view.keys, Button.PEEK: skip})
        return replace(view, camera=Preview(self.viewer.kiosk.kinds))

    @property
    def _by_colour(self) -> bool:
        return self.viewer.kiosk.kinds == PIPS_ONLY

    @property
    def _steps(self) -> list[_Step]:
        colours = [partial(self._colour, role) for role in Role if self._by_colour]
        return [self._focus, self._bounds, *colours, self._tilt, self._cup]

    def _go_on(self, survey: Survey) -> None:
        """The tilt and the cup mean nothing without a view of the tray to compare with."""
        self.step += 1
        if self._steps[self.step :][:1] == [self._tilt]:
            if not self._learnt(survey).empty:
                self.step = len(self._steps)
            elif up_from(self.throws):
                self.step += 1

    def _learnt(self, survey: Survey) -> Calibration:
        tray = self.viewer.kiosk.tray
        known = tray.calibration or Calibration()
        if known.mirrored != survey.flipped:
            known = known.in_a_mirror()
        if self.empty:
            known = known.with_tray(self.empty)
        known = known.with_colours(self.samples, survey.width)
        return replace(
            known,
            locks=tray.locks if self.locked else known.locks,
            up=(up_from(self.throws) or known.up) if known.empty else None,
            no_cup=self.no_cup if self.asked_of_cups else known.no_cup,
        )

    def _focus(self, survey: Survey, photo: Photo) -> View:
        def lock() -> None:
            require(survey.reading.dice, "No die is seen yet.")
            self.viewer.kiosk.tray.send(signals.Lock())
            self.locked, self.mirrored = True, survey.looks_mirrored
            self._go_on(survey)

        dice = "a die of each colour, and a numeral 2 or 5 if you have one"
        prompt = (
            f"Put in {dice if self._by_colour else 'a few dice, one showing a 2 or 5'}. "
            "Turn the lens, if it turns, until the bar is longest."
        )
        if survey.looks_mirrored:
            prompt = "This camera mirrors its picture. The calibration will flip it back."
        return View(
            "calibrate-focus",
            "",
            "Focus and light",
            prompt,
            figures=(Meter(survey.focus),),
            picture=photo,
            keys={Button.OK: Key("Lock", lock)},
        )

    def _box(self, survey: Survey) -> Box:
        left, top, right, bottom = survey.tray
        by = self.inset * _NUDGE
        return max(left + by, 0), max(top + by, 0), min(right - by, 1), min(bottom - by, 1)

    def _bounds(self, survey: Survey, photo: Photo) -> View:
        def accept() -> None:
            require(not survey.reading.dice, "Take the dice out first.")
            _require_clear(survey)
            self.empty = replace(survey, tray=self._box(survey))
            self._go_on(survey)

        keys = {
            Button.LEFT: Key("", partial(setattr, self, "inset", min(self.inset + 1, 5))),
            Button.RIGHT: Key("Size", partial(setattr, self, "inset", max(self.inset - 1, -50))),
            Button.OK: Key("Accept", accept),
        }
        prompt = "Empty the tray. The frame should take in all of its floor."
        photo = replace(photo, box=self._box(survey))
        return View("calibrate-tray", "", "The tray", prompt, picture=photo, keys=keys)

    def _in_the_tray(self, survey: Survey) -> list[SeenDie]:
        left, top, right, bottom = self._learnt(survey).tray
        return [
            die
            for die in survey.reading.dice
            if left < die.x / survey.width < right and top < die.y / survey.height < bottom
        ]

    def _is_new(self, throw: Reading) -> bool:
        return not any(same_throw(throw, each) for each in self.throws)

    def _colour(self, role: Role, survey: Survey, photo: Photo) -> View:
        dice = self._in_the_tray(survey)
        alike = dice and all(map(Swatch.of(dice).fits, dice))

        def learn() -> None:
            require(len(dice) >= _FEWEST_SAMPLES, f"Put in at least {_FEWEST_SAMPLES} dice.")
            _require_clear(survey)
            require(alike, "These are not all of one colour.")
            self.samples[role] = dice
            self.throws += filter(self._is_new, [survey.reading])
            self._go_on(survey)

        seen = count_dice(len(dice), Swatch.of(dice).word if alike else "")
        return View(
            "calibrate-colour",
            "",
            f"{role.title()} dice",
            f"Put in a few {role} dice, and no others. Seen: {seen}.",
            picture=_ringed(photo, dice),
            keys={Button.OK: Key("Learn", learn)},
        )

    def _tilt(self, survey: Survey, photo: Photo) -> View:
        dice = self._in_the_tray(survey)

        def learn() -> None:
            require(dice, "No die is seen yet.")
            _require_clear(survey)
            require(self._is_new(survey.reading), "These were counted: throw them again.")
            self.throws.append(survey.reading)
            if up_from(self.throws):
                self._go_on(survey)

        prompt = "Throw them again" if self.throws else "Throw any dice, the more the better"
        return View(
            "calibrate-tilt",
            "",
            "Which way is up?",
            f"{prompt}, to show how the camera is tilted. Seen: {count_dice(len(dice), '')}.",
            picture=_ringed(photo, dice),
            keys={Button.OK: Key("Learn", learn)},
        )

    def _cup(self, survey: Survey, photo: Photo) -> View:
        def answer(no_cup: Thumbnail | None) -> None:
            empty = self._learnt(survey).empty
            is_out = no_cup is None or (empty and survey.differs_from(empty))
            require(is_out, "The cup still seems to be there.")
            self.asked_of_cups, self.no_cup = True, no_cup
            self._go_on(survey)

        choices = (
            Choice("The tray stays put", partial(answer, None)),
            Choice("The cup is out", partial(answer, survey.thumbnail)),
        )
        prompt = "If you play with cups, take this one out from under the hood."
        return View("calibrate-cup", "", "Cups?", prompt, picture=photo, choices=choices)

    def _summary(self, learnt: Calibration) -> View:
        def save() -> None:
            result = learnt.in_a_mirror() if self.mirrored else learnt
            self.viewer.kiosk.folder.calibration.save(result)
            self.viewer.kiosk.tray.calibration = result
            self.viewer.navigator.go_home()
            self.viewer.notify("The calibration is saved.")

        def redo_colours() -> None:
            self.samples, self.step = {}, _FIRST_COLOUR_STEP

        words = dict(self.viewer.kiosk.settings.colours)
        warnings = learnt.warnings(words) if self._by_colour else []
        other_dice = (Choice("Use other dice", redo_colours),) if self._by_colour else ()
        return View(
            "calibrate-save",
            "Calibrate",
            "Check the colours" if warnings else "Ready",
            _in_words(learnt),
            " ".join(warnings),
            choices=(Choice("Save", save), *other_dice),
            preselected=1 if warnings else 0,
        )


def _ringed(photo: Photo, dice: list[SeenDie]) -> Photo:
    return replace(photo, rings=tuple((die.x, die.y, die.size) for die in dice))


def _in_words(learnt: Calibration) -> str:
    colours = ", ".join(f"{role} is {swatch.word}" for role, swatch in learnt.swatches.items())
    sentences = [f"{colours.capitalize()}."] if colours else []
    if learnt.up:
        degrees = 5 * round(math.degrees(math.asin(math.hypot(*learnt.up))) / 5)
        view = f"is {degrees}° from overhead" if degrees > 5 else "looks straight down"
        sentences.append(f"The camera {view}.")
    return " ".join(sentences) or "Whatever was skipped is worked out afresh for each roll."


def show_tray(viewer: Viewer[Any], title: str, page: Page) -> None:
    """Opens a page with the camera's picture, unless that would show someone's dice."""
    navigator = viewer.navigator
    if not viewer.kiosk.tray.occupied:
        navigator.open(page)
        return
    live = viewer.campaign.rules.records.unfinished(viewer.table)
    require(not live, "Take the dice out first: everyone will see the tray.")

    def show() -> None:
        navigator.close()
        navigator.open(page)

    choices = [Choice("No, go back", navigator.close), Choice("Show the tray", show)]
    prompt = "Everyone will see the tray. Is it free of secret dice?"
    navigator.open(partial(listing, "question", title, choices, prompt))


def _require_clear(survey: Survey) -> None:
    for problem in survey.reading.problems:
        require(problem not in BLOCKING, problem.advice)
