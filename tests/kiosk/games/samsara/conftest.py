import pytest

from kiosk.games.registry import GAMES
from kiosk.storage.folder import DataFolder


@pytest.fixture
def at(kiosk, tmp_path):
    """Starts a kiosk at a table that is under way."""

    def start(table, script="", **options):
        DataFolder(tmp_path / "data", GAMES).campaigns.add(table)
        return kiosk(script, **options)

    return start
