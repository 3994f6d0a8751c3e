"""The settings as a commented file, and the last copy of it that had no mistake."""

import json
from contextlib import suppress
from pathlib import Path

from kiosk.faults import FaultError
from kiosk.settings.sections import Settings
from kiosk.storage.files import write_whole
from kiosk.tomlfile import TomlFile

FILE_NAME = "settings.toml"
_LAST_GOOD = ".settings-last-good.toml"


class SettingsError(FaultError):
    """The settings file has a mistake."""


def commented_defaults() -> str:
    lines = ["# Dicecup's settings. Restart the kiosk after a change."]
    for name, section in Settings():
        lines += ["", *(f"# {line.strip()}" for line in section.__doc__.splitlines()), f"[{name}]"]
        for key, field in type(section).model_fields.items():
            if field.description:
                lines.append(f"# {field.description}")
            lines.append(f"{key} = {json.dumps(field.default)}")
    return "\n".join(lines) + "\n"


def load_settings(data: Path) -> Settings:
    """Writes the commented file first, if there is none."""
    path = data / FILE_NAME
    if not path.exists():
        write_whole(path, commented_defaults().encode())
    try:
        settings = TomlFile(path).parse(Settings)
    except FaultError as fault:
        raise SettingsError(str(fault)) from None
    if settings != last_good_settings(data):
        if not settings.model_fields_set:  # it has no section at all
            raise SettingsError(f"{path} is empty: delete it for the usual settings")
        with suppress(FaultError):  # a full disk is reported when something that matters is saved
            write_whole(data / _LAST_GOOD, path.read_bytes())
    return settings


def last_good_settings(data: Path) -> Settings:
    """With these, the screen is upright and the buttons work while broken settings are shown."""
    try:
        return TomlFile(data / _LAST_GOOD).parse(Settings)
    except FaultError:
        return Settings()
