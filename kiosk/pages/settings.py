"""The everyday settings. Each takes effect at once, and is kept in the settings file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.devices.webcams import webcams
from kiosk.settings.sections import Colours
from kiosk.signals import Button
from kiosk.storage.settings_change import save_settings
from kiosk.ui.view import Choice, Key, Stepper, View
from kiosk.ui.widgets import listing


@dataclass(frozen=True)
class _Setting:
    section: str
    key: str
    label: str
    options: Mapping[Any, str]  # each value, and what the screen calls it
    note: str

    def value(self, viewer: Viewer[Any]) -> Any:
        return getattr(getattr(viewer.kiosk.settings, self.section), self.key)


_ON_OR_OFF = {True: "On", False: "Off"}
_AT_THE_TABLE = (
    _Setting(
        "display", "sound", "Sound", _ON_OR_OFF, "A seat's tone sounds when its secrets are shown."
    ),
    _Setting(
        "display",
        "peek",
        "Peek",
        {"hold": "Hold it down", "tap": "Tap it"},
        "After a tap, secrets stay on the screen until the time-out.",
    ),
    _Setting(
        "display",
        "peek_seconds",
        "Peek's time-out",
        {seconds: f"{seconds} seconds" for seconds in (3, 5, 8, 15, 30, 60)},
        "It counts from the last press, after Peek is tapped or touched.",
    ),
    _Setting(
        "house",
        "tied_bids",
        "Equal bids go to",
        {"players": "The players", "director": "The Director"},
        "A house rule for Samsara. It holds from the next round.",
    ),
    _Setting(
        "house",
        "tied_dice",
        "Equal dice rank first",
        {"trouble": "Trouble", "karma": "Karma"},
        "A house rule for succumbing, in Samsara. It holds from the next round.",
    ),
)
_DICE_COLOURS = tuple(
    _Setting(
        "colours",
        role,
        f"{role.title()} dice",
        {word: word.title() for word in get_args(Colours.model_fields[role].annotation)},
        "Calibration learns the exact shades, and then takes the place of this.",
    )
    for role in ("good", "bad", "trouble")
)
_MIRRORED = _Setting(
    "camera",
    "mirrored",
    "Unmirror the camera",
    _ON_OR_OFF,
    "For a webcam that shows numerals backwards. Calibrate again after changing it.",
)
_CORRECTIONS = _Setting(
    "camera",
    "keep_corrections",
    "Keep corrected photos",
    _ON_OR_OFF,
    "Each corrected roll is saved as a labelled photo. It stays on the kiosk.",
)


def change(viewer: Viewer[Any], section: str, **values: object) -> None:
    """The loop notices the new settings, and passes them on to the devices."""
    kiosk = viewer.kiosk
    save_settings(kiosk.folder.path, section, values)
    changed = getattr(kiosk.settings, section).model_copy(update=values)
    kiosk.settings = kiosk.settings.model_copy(update={section: changed})
    viewer.navigator.display = kiosk.settings.display


def camera_source(viewer: Viewer[Any]) -> str | int:
    """The file may give a webcam's number as text, or "pi" in capitals."""
    source = str(viewer.kiosk.settings.camera.source)
    if source.lower() in ("pi", "none"):
        return source.lower()
    return int(source) if source.isdecimal() else source


def camera_options(viewer: Viewer[Any]) -> dict[str | int, str]:
    found = webcams() or dict.fromkeys((0, 1), "")
    options: dict[str | int, str] = {"pi": "Pi camera"}
    for number, name in found.items():
        options[number] = name or f"USB camera {number}"
    options["none"] = "No camera"
    source = camera_source(viewer)
    options.setdefault(source, f"USB camera {source}" if isinstance(source, int) else "A video")
    return options


def rotation_page(viewer: Viewer[Any]) -> View:
    rotation = viewer.kiosk.settings.display.rotation

    def turn(by: int) -> None:
        change(viewer, "display", rotation=(rotation + by) % 360)

    keys = {
        Button.LEFT: Key("", partial(turn, -90)),
        Button.RIGHT: Key("Turn", partial(turn, 90)),
        Button.OK: Key("Done", viewer.navigator.close),
    }
    prompt = "Press Left or Right, or tap an arrow, until this is the right way up."
    stepper = Stepper(f"{rotation}°")
    return View("rotation", "Settings", "Turn the screen", prompt, widget=stepper, keys=keys)


def _options_page(viewer: Viewer[Any], setting: _Setting, current: object) -> View:
    def choose(value: object) -> None:
        values = {setting.key: value}
        if setting.section == "colours":  # no two may be alike, so they swap
            holders = [role for role, word in viewer.kiosk.settings.colours if word == value]
            values = dict.fromkeys(holders, current) | values
        change(viewer, setting.section, **values)
        viewer.navigator.close()

    choices = [
        Choice(words, partial(choose, value), detail="now" if value == current else "")
        for value, words in setting.options.items()
    ]
    values = list(setting.options)
    view = listing("setting", setting.label, choices, setting.note)
    return replace(view, preselected=values.index(current) if current in values else 0)


def _choice(viewer: Viewer[Any], setting: _Setting, current: Any) -> Choice:
    """A setting with two values switches at a press. Any other opens a list."""
    act = acts.opens(viewer, _options_page, setting, current)
    others = [value for value in setting.options if value != current]
    if len(others) == 1:
        act = partial(change, viewer, setting.section, **{setting.key: others[0]})
    detail = setting.options.get(current) or f"{current:g} seconds"
    return Choice(setting.label, act, detail=detail, note=setting.note, verb="Change")


def settings_menu(viewer: Viewer[Any]) -> View:
    advice = "What reads the dice. Calibrate again after changing it."
    camera = _Setting("camera", "source", "Camera", camera_options(viewer), advice)
    learnt = viewer.kiosk.tray.calibration.swatches if viewer.kiosk.tray.calibration else {}
    colours = [each for each in _DICE_COLOURS if each.key not in learnt]
    choices = [
        Choice(
            "Turn the screen",
            acts.opens(viewer, rotation_page),
            detail=f"{viewer.kiosk.settings.display.rotation}°",
            note="For a display that is mounted on its side, or upside down.",
            verb="Change",
        ),
        _choice(viewer, camera, camera_source(viewer)),
        *(
            _choice(viewer, setting, setting.value(viewer))
            for setting in (*_AT_THE_TABLE, *colours, _MIRRORED, _CORRECTIONS)
        ),
    ]
    return listing("settings", "Settings", choices)
