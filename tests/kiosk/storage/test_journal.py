import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from kiosk.faults import FaultError
from kiosk.games.registry import GAMES
from kiosk.storage.folder import DataFolder
from rules.dice import Pool, spell
from rules.samsara.actions.characters import Join
from rules.samsara.actions.scenes import NoteStakes
from tests.kit import BIDS_LOCKED, FIRST_HAND, TWO_PLAYERS
from tests.paths import FIXTURES

FORMAT_1 = FIXTURES / "format-1"


def edit(folder, statement):
    with closing(sqlite3.connect(folder.path / "campaigns" / "1.sqlite")) as database, database:
        return database.execute(statement).fetchall()


def test_a_data_folder_of_format_1_opens_whole(kiosk, tmp_path):
    shutil.copytree(FORMAT_1, tmp_path / "data")
    table = kiosk()
    stored = table.table
    assert [(each.name, each.pool) for each in stored.players] == [
        ("The Courier", Pool(3, 2, 1)),
        ("The Monk", Pool(4, 1)),
    ]
    assert stored.players[0].deeds[0].powers == ("Walks unseen",)
    assert (stored.places[0].pool, stored.network.trust(1, "Ferryman"), stored.trouble) == (
        Pool(2, 3),
        2,
        3,
    )
    assert (spell(stored.hand_of(1).bid), stored.round_number) == ("g6 b5", 2)
    assert table.viewer.kiosk.colours == {"good": "white", "bad": "black", "trouble": "red"}
    assert table.viewer.kiosk.tray.calibration.swatches["trouble"].word == "red"
    assert "The Courier takes the 5 as damage." in table.play("menu\nchoose History").words
    table.play(
        "menu\nback\nroll g1 g2 g3 g4 b5\npeek\nok\nrelease\nroll t1 t1 t1\npeek\nok\n"
        "release\nok\nexpect The Courier narrates"
    )


def test_every_action_of_format_1_keeps_its_name_and_fields():
    released = json.loads((FORMAT_1.parent / "format-1-actions.json").read_text())
    for name, fields in released.items():
        assert set(fields) <= set(GAMES.named("samsara").actions[name].__dataclass_fields__)


def test_opening_replays_only_from_the_last_rounds_end(kiosk):
    table = kiosk(BIDS_LOCKED + "ok 2\nchoose End the round\nok\n" + FIRST_HAND)
    edit(table.folder, "UPDATE entries SET fields = 'no longer legal' WHERE action = 'LockBid'")
    assert kiosk().table == table.table


def test_undo_goes_back_through_checkpoints(tmp_path):
    folder = DataFolder(tmp_path, GAMES)
    with closing(folder.campaigns.open(folder.campaigns.add())) as journal:
        for number in range(230):
            journal.record(NoteStakes(str(number)))
        for _ in range(140):
            journal.undo(journal.undoable().seq)
    with closing(folder.campaigns.open(1)) as journal:
        assert (journal.state.stakes, journal.undoable().label) == ("89", "Stakes: 89")


def test_nothing_is_shown_that_could_not_be_saved(kiosk):
    table = kiosk(TWO_PLAYERS)
    edit(
        table.folder,
        "CREATE TRIGGER full BEFORE INSERT ON entries "
        "BEGIN SELECT RAISE(ABORT, 'disk is full'); END",
    )
    table.play(FIRST_HAND + "expect could not be saved: disk is full")
    assert (table.page, table.table.round.hands) == ("roll", ())
    edit(table.folder, "DROP TRIGGER full")
    assert table.play(FIRST_HAND).page == "peek"


def test_a_killed_kiosk_loses_nothing_that_it_told(tmp_path):
    program = f"""
import os, pathlib
from kiosk.games.registry import GAMES
from kiosk.storage.folder import DataFolder
from rules.samsara.actions.characters import Join
from tests.paths import FIXTURES, JOURNEYS, ROOT
folder = DataFolder(pathlib.Path({str(tmp_path)!r}), GAMES)
journal = folder.campaigns.open(folder.campaigns.add())
journal.record(Join(None))
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == -9
    with closing(DataFolder(tmp_path, GAMES).campaigns.open(1)) as journal:
        assert len(journal.state.players) == 1


def test_two_kiosks_cannot_write_over_each_other(tmp_path):
    folder = DataFolder(tmp_path, GAMES)
    with (
        closing(folder.campaigns.open(folder.campaigns.add())) as one,
        closing(folder.campaigns.open(1)) as other,
    ):
        one.record(Join(None))
        with pytest.raises(FaultError, match="could not be saved"):
            other.record(Join(Pool(3, 2)))


def test_a_newer_or_damaged_campaign_is_named_and_left_alone(tmp_path):
    folder = DataFolder(tmp_path, GAMES)
    folder.campaigns.add()
    edit(folder, "PRAGMA user_version = 99")
    with pytest.raises(FaultError, match="newer Dicecup"):
        folder.campaigns.open(1)
    damaged = tmp_path / "campaigns" / "2.sqlite"
    damaged.write_bytes(b"not a database" * 100)
    with pytest.raises(FaultError, match=r"not a database.*2\.sqlite"):
        folder.campaigns.open(2)
    assert (folder.campaigns.add(), damaged.read_bytes()) == (3, b"not a database" * 100)


def test_a_damaged_calibration_does_not_stop_play(kiosk, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "calibration.json").write_text("{")
    assert kiosk("expect calibration is damaged" + TWO_PLAYERS + FIRST_HAND).page == "peek"
