import pytest

from tests.kiosk.app.test_random_presses import wander


@pytest.mark.parametrize("seed", range(30))
def test_random_presses_cause_no_crash_and_no_dead_end(kiosk, seed):
    wander(kiosk, seed, steps=2000)
