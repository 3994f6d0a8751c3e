import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))


@pytest.fixture
def photos():
    if "DICECUP_PHOTOS" not in os.environ:
        pytest.skip("DICECUP_PHOTOS does not name a folder of real photos")
    return Path(os.environ["DICECUP_PHOTOS"]).resolve()


@pytest.fixture
def kiosk(tmp_path):
    """Starts kiosks on one data folder, as a restart does."""
    from tests.kit import Kiosk

    started = []

    def start(script="", folder="data", **options):
        started.append(Kiosk(tmp_path / folder, **options))
        return started[-1].play(script)

    yield start
    for each in started:
        each.host.close()


@pytest.fixture
def dicecup(capsys):
    from kiosk.cli.main import main

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return (status, *capsys.readouterr())

    return run
