"""The guided calibration: focus and light, the tray's bounds, three colours, and the cup."""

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
from vision.calibration import Box, Calibration, Survey, Swatch, Thumbnail
from vision.kinds import PIPS_ONLY
from vision.reading import BLOCKING, SeenDie

_FEWEST_SAMPLES, _STEPS, _NUDGE = 2, 6, 0.01


@dataclass
class Guide:
    """Nothing is kept until the last step is saved."""

    viewer: Viewer[Any]
    locked: bool = False
    mirrored: bool = False
    inset: int = 0
    empty: Survey | None = None
    samples: dict[str, list[SeenDie]] = field(default_factory=dict)
    result: Calibration | None = None

    def __call__(self) -> View:
        tray = self.viewer.kiosk.tray
        if self.result:
            view = self._summary(self.result)
        elif tray.surveyed is None:
            view = View("calibrate", "Calibrate", "Waiting for the camera", warning=tray.fault)
        else:
            view = self._step(tray.surveyed.survey, Photo(tray.surveyed.picture))
        return replace(view, camera=Preview(PIPS_ONLY))

    def _step(self, survey: Survey, photo: Photo) -> View:
        if not self.locked:
            return self._focus(survey, photo)
        if self.empty is None:
            return self._bounds(survey, photo)
        if len(self.samples) < len(Role):
            return self._colour(list(Role)[len(self.samples)], survey, photo, self._box(self.empty))
        finish = partial(self._finish, self.empty)
        choices = (
            Choice("The tray stays put", partial(finish, None)),
            Choice("The cup is out", partial(finish, survey.thumbnail)),
        )
        prompt = "If you play with cups, take this one out from under the hood."
        return View("calibrate-cup", _title(6), "Cups?", prompt, picture=photo, choices=choices)

    def _focus(self, survey: Survey, photo: Photo) -> View:
        def lock() -> None:
            require(survey.reading.dice, "No die is seen yet.")
            self.viewer.kiosk.tray.send(signals.Lock())
            self.locked, self.mirrored = True, survey.looks_mirrored

        prompt = (
            "Put in a die of each colour, and a numeral 2 or 5 if you have one. "
            "Turn the lens, if it turns, until the bar is longest."
        )
        if survey.looks_mirrored:
            prompt = "This camera mirrors its picture. The calibration will flip it back."
        keys = {Button.OK: Key("Lock", lock)}
        return View(
            "calibrate-focus",
            _title(1),
            "Focus and light",
            prompt,
            figures=(Meter(survey.focus),),
            picture=photo,
            keys=keys,
        )

    def _box(self, survey: Survey) -> Box:
        left, top, right, bottom = survey.tray
        by = self.inset * _NUDGE
        return max(left + by, 0), max(top + by, 0), min(right - by, 1), min(bottom - by, 1)

    def _bounds(self, survey: Survey, photo: Photo) -> View:
        def accept() -> None:
            require(not survey.reading.dice, "Take the dice out first.")
            _require_clear(survey)
            self.empty = survey

        keys = {
            Button.LEFT: Key("", partial(setattr, self, "inset", min(self.inset + 1, 5))),
            Button.RIGHT: Key("Size", partial(setattr, self, "inset", max(self.inset - 1, -50))),
            Button.OK: Key("Accept", accept),
        }
        prompt = "Empty the tray. The frame should take in all of its floor."
        photo = replace(photo, box=self._box(survey))
        return View("calibrate-tray", _title(2), "The tray", prompt, picture=photo, keys=keys)

    def _colour(self, role: Role, survey: Survey, photo: Photo, box: Box) -> View:
        left, top, right, bottom = box
        dice = [
            die
            for die in survey.reading.dice
            if left < die.x / survey.width < right and top < die.y / survey.height < bottom
        ]

        def learn() -> None:
            require(len(dice) >= _FEWEST_SAMPLES, f"Put in at least {_FEWEST_SAMPLES} dice.")
            _require_clear(survey)
            require(all(map(Swatch.of(dice).fits, dice)), "These are not all of one colour.")
            self.samples[role] = dice

        alike = dice and all(map(Swatch.of(dice).fits, dice))
        seen = count_dice(len(dice), Swatch.of(dice).word if alike else "")
        return View(
            "calibrate-colour",
            _title(3 + len(self.samples)),
            f"{role.title()} dice",
            f"Put in a few {role} dice, and no others. Seen: {seen}.",
            picture=replace(photo, rings=tuple((die.x, die.y, die.size) for die in dice)),
            keys={Button.OK: Key("Learn", learn)},
        )

    def _finish(self, empty: Survey, no_cup: Thumbnail | None) -> None:
        require(no_cup is None or empty.differs_from(no_cup), "The cup still seems to be there.")
        learned, locks = Calibration.learn(empty, self.samples), self.viewer.kiosk.tray.locks
        result = replace(learned, tray=self._box(empty), no_cup=no_cup, locks=locks)
        self.result = result.in_a_mirror() if self.mirrored else result

    def _summary(self, result: Calibration) -> View:
        def save() -> None:
            self.viewer.kiosk.folder.calibration.save(result)
            self.viewer.kiosk.tray.calibration = result
            self.viewer.navigator.go_home()
            self.viewer.notify("The calibration is saved.")

        def redo_colours() -> None:
            self.samples, self.result = {}, None

        warnings = result.warnings()
        return View(
            "calibrate-save",
            "Calibrate",
            "Check the colours" if warnings else "Ready",
            ", ".join(
                f"{role} is {swatch.word}" for role, swatch in result.swatches.items()
            ).capitalize()
            + ".",
            " ".join(warnings),
            choices=(Choice("Save", save), Choice("Use other dice", redo_colours)),
            preselected=1 if warnings else 0,
        )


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


def _title(step: int) -> str:
    return f"Calibrate · {step} of {_STEPS}"


def _require_clear(survey: Survey) -> None:
    for problem in survey.reading.problems:
        require(problem not in BLOCKING, problem.advice)
