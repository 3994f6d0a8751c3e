import pytest

from tests.browser.browsed import Browsed
from tests.browser.table import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def table(tmp_path, browser):
    yield (table := Browsed(tmp_path / "data", browser))
    table.close()
