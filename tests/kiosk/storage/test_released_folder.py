"""A whole data folder of version 0.1, with every game in mid-round, opens whole and plays on."""

import json
import shutil
from contextlib import closing

import pytest

from kiosk.storage import exchange
from kiosk.storage.database import FORMAT, to_json
from rules.dice import Role
from rules.samsara.actions.characters import ChangePool
from tests.kiosk.storage.test_formats import folder_at, includes
from tests.paths import FIXTURES
from tests.sharing import FeedReader
from tests.web import Served

RELEASED = FIXTURES / "folder-0.1"
SAVED = json.loads((RELEASED / "as-saved.json").read_text())
CODE = "left\nok\nok\npeek\nrelease\n"


@pytest.fixture(autouse=True)
def data(tmp_path):
    return shutil.copytree(RELEASED / "data", tmp_path / "data")


@pytest.fixture
def opening(kiosk, data):
    def start(number, script=""):
        folder_at(data).campaigns.make_current(number)
        return kiosk(script)

    return start


@pytest.mark.parametrize("number", SAVED["states"])
def test_each_campaign_is_read_as_it_is_then_backed_up_and_migrated(data, number):
    campaigns, file = folder_at(data).campaigns, data / "campaigns" / f"{number}.sqlite"
    untouched = file.read_bytes()
    for read_only, its_format in ((True, 2), (False, FORMAT), (True, FORMAT)):
        with closing(campaigns.open(int(number), read_only=read_only)) as journal:
            assert journal.format == its_format
            assert includes(json.loads(to_json(journal.state)), SAVED["states"][number])
            exported = json.loads(exchange.export(journal, True))
            assert includes(exported, SAVED["exports"][number] | {"format": FORMAT})
        assert (file.read_bytes() == untouched) is (its_format == 2)
    assert (data / "backups" / number / "format-2.sqlite").exists()


@pytest.mark.parametrize(
    ("number", "script", "told"),
    [
        (1, "roll g5 g5 g2 g1 b3 b1 b1\npeek\nok", "The Monk locks a bid."),
        (2, "ok\nchoose No answer", "The Courier takes the 2 as damage."),
        (3, "peek\nchoose Top\nrelease\nchoose Reveal", "Archivist picked d20."),
        (4, "ok", "Guards takes 1 check."),
        (5, "roll d20:3 d20:17\nok", "Outlaw: favourable."),
        (6, "roll g3", "Hacker rolls Overload (3d6!): 16, from 6, 5, 2, 3 (corrected)."),
    ],
)
def test_each_round_goes_on_and_outlasts_a_restart(opening, kiosk, number, script, told):
    table = opening(number, script)
    assert table.told[-1] == told
    assert kiosk().table == table.table


def test_the_waiting_request_is_for_the_deed_that_was_meant(opening):
    table = opening(1)
    table.viewer.do(ChangePool(2, ((Role.TROUBLE, 1),)))  # this reorders the deeds
    table.play(f"menu\nchoose Approvals\n{CODE}choose Approve")
    roles = {deed.text: deed.role for deed in table.table.player(2).deeds}
    assert (roles["Lied to the abbot"], roles["Stole the bell"]) == (Role.BAD, Role.GOOD)


def test_the_links_the_feed_and_the_thrown_dice_are_as_they_were(data):
    with closing(Served(data)) as table:
        assert table.folder.dice_log.as_csv().decode("utf-8-sig") == SAVED["thrown_dice"]
        assert not table.phones.seating.is_open
        for seat, token in SAVED["tokens"]["6"].items():
            assert json.loads(table.ask("/seat", token)[1]) == {"seat": int(seat)}
        table.play("roll g3")
        token = table.phones.sharing.token.current
        with closing(FeedReader(table.phones.url, token, resuming=0)) as reader:
            *earlier, latest = reader.rolls(len(SAVED["feed"]) + 1)
    assert includes(earlier, SAVED["feed"]) and latest["total"] == 16
