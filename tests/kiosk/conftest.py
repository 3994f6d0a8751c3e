import pytest

from tests.kit import LOOPBACK, with_example
from tests.web import Served


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(game="samsara", folder="data", address=LOOPBACK):
        path = tmp_path / folder
        started.append(Served(path if path.exists() else with_example(game, path), address))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def playing(kiosk, tmp_path):
    """Starts a kiosk on a game's example campaign."""

    def start(game, script=""):
        with_example(game, tmp_path / "data")
        return kiosk(script)

    return start
