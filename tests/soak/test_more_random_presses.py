import pytest

from tests.kiosk import test_random_presses as quick


@pytest.mark.parametrize("seed", range(3, 30))
def test_random_presses_cause_no_crash_and_no_dead_end(kiosk, seed):
    quick.test_random_presses_cause_no_crash_and_no_dead_end(kiosk, seed)
