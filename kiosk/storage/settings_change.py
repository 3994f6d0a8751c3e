"""Changes settings in the file, and leaves its comments and its other lines as they are."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from kiosk.storage.files import write_whole
from kiosk.storage.settings_file import FILE_NAME, load_settings
from kiosk.tomlfile import plain_key, read_text


def _as_spelled(key: str, keys: Iterable[str]) -> str:
    """The file may have it in another letter case."""
    return next((each for each in keys if plain_key(each) == key), key)


def _put(table: Any, key: str, value: object) -> None:
    """A comment above the next section counts as this one's end, so a new key goes before it."""
    lines, ending = getattr(table.value, "body", []), list[object]()
    while lines and lines[-1][0] is None:
        ending.insert(0, lines.pop())
    table[key] = value
    lines.extend(ending)


def save_settings(data: Path, section: str, values: Mapping[str, object]) -> None:
    """A file with a mistake in it is refused, by line, and is not changed."""
    import tomlkit  # it is slow to load, and seldom needed

    load_settings(data)
    path = data / FILE_NAME
    document = tomlkit.parse(read_text(path))
    section = _as_spelled(section, document)
    for key, value in values.items():
        table = document.setdefault(section, tomlkit.table())
        _put(table, _as_spelled(key, table), value)
    write_whole(path, tomlkit.dumps(document).encode())
    load_settings(data)  # these are now the last good ones
