"""Every stored format opens whole, and format 1 is migrated without risk."""

import json
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from itertools import count

import pytest

from kiosk.faults import FaultError
from kiosk.games.registry import GAMES
from kiosk.storage import chronicle, exchange
from kiosk.storage.database import FORMAT, DamagedError
from kiosk.storage.folder import DataFolder
from kiosk.storage.nights import Moment
from rules.campaign import NameCampaign
from rules.dice import Pool, parse_dice
from rules.events import DiceEvent
from rules.samsara.actions import bidding, characters, places, scenes, trust
from tests.paths import FIXTURES

FORMAT_1 = {"samsara": "format-1"} | {g: f"{g}-1" for g in ("contest", "unistat", "karmaic")}
NOW = datetime(2026, 3, 6, 19, 30, tzinfo=UTC)


def folder_at(path):
    return DataFolder(path, GAMES, lambda: Moment(NOW))


def format_1(path, game="samsara"):
    return folder_at(shutil.copytree(FIXTURES / FORMAT_1[game], path))


def released_export(game):
    """The first release wrote these, from the campaigns in `FORMAT_1`."""
    return json.loads((FIXTURES / "exports-1" / f"{game}.json").read_text())


def old_fields(exported):
    history = [{k: each[k] for k in ("told", "secrets", "undone")} for each in exported["history"]]
    return exported["game"], history


def includes(new, old):
    """Whether `new` has all of `old`, though it may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and includes(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(includes, new, old))
    return new == old


def contents(journal):
    return journal.state, journal.history(secrets=True), journal.undoable()


@pytest.mark.parametrize("game", FORMAT_1)
def test_format_1_is_read_as_it_is_then_backed_up_and_migrated_word_for_word(game, tmp_path):
    folder, released = format_1(tmp_path / "data", game), released_export(game)
    file = folder.path / "campaigns" / "1.sqlite"
    untouched = file.read_bytes()
    with closing(folder.campaigns.open(1, read_only=True)) as journal:
        before, exported = contents(journal), json.loads(exchange.export(journal, True))
        assert (journal.format, journal.public_events(0)) == (1, [])
    assert (file.read_bytes(), folder.campaigns.backups(1).files()) == (untouched, [])
    assert old_fields(exported) == old_fields(released)
    assert includes(exported["table"], released["table"])

    with closing(folder.campaigns.choose(1)) as journal:
        assert (journal.format, contents(journal)) == (FORMAT, before)
        journal.record(NameCampaign("Migrated"))
        assert journal.history(secrets=True)[:-1] == before[1]
        story = chronicle.markdown(journal, True)
    for entry in before[1]:
        assert all(f" {chronicle.plain(line)}\n" in story for line in chronicle.lines_of(entry))
    assert ("\n#### " in story) is (game != "karmaic")  # which has no scenes

    folder.campaigns.restore(1, folder.campaigns.backups(1).newest())
    with closing(folder.campaigns.open(1, read_only=True)) as journal:
        assert (journal.format, contents(journal)) == (1, before)


def test_undo_reaches_back_into_format_1(tmp_path):
    with closing(format_1(tmp_path / "data").campaigns.choose(1)) as journal:
        assert journal.state.hand_of(1).bid
        assert journal.undo(journal.undoable().seq) == "Undone: The Courier locks a bid."
        assert journal.state.hand_of(1).bid is None
        assert [entry.undone for entry in journal.history(last=2)] == [True, False]


def test_the_backup_in_format_1_outlasts_the_thinning_out(tmp_path):
    folder = format_1(tmp_path / "data")
    with closing(folder.campaigns.choose(1)) as journal:
        original = folder.campaigns.backups(1).files()[0].read_bytes()
        for number in range(11):
            journal.record(NameCampaign(str(number)))
            folder.campaigns.back_up(1)
    assert not (folder.path / "backups" / "1" / "000001.sqlite").exists()
    assert (folder.path / "backups" / "1" / "format-1.sqlite").read_bytes() == original


def test_a_campaign_that_cannot_be_backed_up_is_not_migrated(tmp_path):
    folder = format_1(tmp_path / "data")
    (folder.path / "backups").write_text("in the way")
    with pytest.raises(FaultError, match="could not be written"):
        folder.campaigns.choose(1)
    with closing(folder.campaigns.open(1, read_only=True)) as journal:
        assert journal.format == 1


def killed_at_line(folder, last, writers):
    """Opens the campaign in a process that dies at that line of the named functions."""
    lines = count()

    def on_line(frame, event, _):
        if next(lines) == last:
            os.kill(os.getpid(), signal.SIGKILL)
        return on_line

    def on_call(frame, *_):
        code = frame.f_code
        return on_line if code.co_name in writers and "storage" in code.co_filename else None

    if not (child := os.fork()):
        try:
            sys.settrace(on_call)
            folder.campaigns.open(1)
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


def kill_at_each_line(tmp_path, writers):
    with closing(format_1(tmp_path / "whole").campaigns.open(1)) as journal:
        whole = contents(journal)
    left_in = []
    for line in count():
        folder = format_1(tmp_path / str(line))
        if not killed_at_line(folder, line, writers):
            break
        with closing(folder.campaigns.open(1, read_only=True)) as journal:
            left_in.append(journal.format)
            assert journal.format == 1 or folder.campaigns.backups(1).files()
        with closing(folder.campaigns.choose(1)) as journal:
            assert (journal.format, contents(journal)) == (FORMAT, whole)
    assert set(left_in) == {1, FORMAT}
    return len(left_in)


def test_a_kill_at_any_line_of_the_migration_loses_nothing(tmp_path):
    assert (
        kill_at_each_line(
            tmp_path, {"add_and_keep", "_transaction", "migrate", "_add_later_tables"}
        )
        > 10
    )


@pytest.mark.parametrize("game", FORMAT_1)
def test_an_export_of_format_1_is_imported_word_for_word(game, tmp_path):
    folder, released = folder_at(tmp_path), released_export(game)
    imported = exchange.read_campaign(FIXTURES / "exports-1" / f"{game}.json", GAMES)
    with closing(folder.campaigns.open(folder.campaigns.add(*imported))) as journal:
        exported = json.loads(exchange.export(journal, True))
    assert old_fields(exported) == old_fields(released)
    assert includes(exported["table"], released["table"])


@pytest.mark.parametrize("game", [*FORMAT_1, "dice"])
def test_format_2_opens_whole_and_its_events_keep_their_names_and_fields(game, tmp_path):
    stored = FIXTURES / "format-2" / game
    released = json.loads((stored / "export.json").read_text())
    folder = folder_at(shutil.copytree(stored, tmp_path / "data"))
    folder.campaigns.add(*exchange.read_campaign(stored / "export.json", GAMES))
    for number in (1, 2):
        with closing(folder.campaigns.choose(number)) as journal:
            assert includes(
                json.loads(exchange.export(journal, True)), released | {"format": FORMAT}
            )
    rulebook = GAMES.named(game)
    for kind, names in json.loads((stored / "names.json").read_text()).items():
        for name, fields in names.items():
            assert set(fields) <= set(getattr(rulebook, kind)[name].__dataclass_fields__)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 2', '"format": 4', "A newer Dicecup"),
        ('"TrialCalled"', '"TrialHalved"', "'TrialHalved', that cannot be read"),
        ('"passed"', '"past"', "'TrialSettled', that cannot be read"),
        ('"level": 9\n     }', '"level": 99\n     }', "'LevelSet', that cannot be read"),
        ('"time": "', '"time": "at ', "time"),
    ],
)
def test_an_export_with_a_spoilt_history_is_refused(old, new, cause, tmp_path):
    text = (FIXTURES / "format-2" / "karmaic" / "export.json").read_text()
    (tmp_path / "spoilt.json").write_text(text.replace(old, new))
    with pytest.raises(FaultError, match=cause):
        exchange.read_campaign(tmp_path / "spoilt.json", GAMES)


@pytest.fixture
def journal(tmp_path):
    folder = folder_at(tmp_path)
    with closing(folder.campaigns.open(folder.campaigns.add())) as journal:
        for action in (
            characters.Join(Pool(1, 1)),
            trust.AddContact("Guild"),
            trust.RollTrust(parse_dice("g6 b1")),
            places.RollPlace(None, parse_dice("g5 g4")),
            scenes.BeginScene(0),
            bidding.Roll(1, parse_dice("g3 b2")),
            bidding.LockBid(1, parse_dice("g3 b2")),
            bidding.Reveal(),
        ):
            journal.record(action)
        yield journal


def test_public_events_are_timed_and_numbered_with_no_gap_for_a_secret(journal):
    events = journal.public_events(0)
    assert [(each.seq, each.time) for each in events] == [(seq, NOW) for seq in range(1, 8)]
    assert [e.event.shown().total for e in events if isinstance(e.event, DiceEvent)] == [9, 5]
    assert (journal.last_public_seq(), journal.public_events(4, most=2)) == (7, events[4:6])


@pytest.mark.parametrize(("secrets", "entries"), [(False, 6), (True, 8)])
def test_history_comes_in_pages(journal, secrets, entries):
    found = page = journal.history(secrets=secrets, last=3)
    while page := journal.history(secrets=secrets, last=3, before=page[0].seq):
        found = page + found
    assert (found, len(found)) == (journal.history(secrets=secrets), entries)


def test_an_undone_round_takes_its_spare_dice_back_out_of_the_record(tmp_path):
    folder = folder_at(tmp_path)
    with closing(folder.campaigns.open(folder.campaigns.add())) as journal:
        for action in (
            *(characters.Join(Pool(2, 1)), scenes.BeginScene(0)),
            *(bidding.Roll(1, parse_dice("g6 g3 b2")), bidding.LockBid(1, parse_dice("g3 b2"))),
            *(bidding.Reveal(), scenes.EndRound()),
        ):
            journal.record(action)
        assert b"g6" in exchange.export(journal, True)
        journal.undo(journal.undoable().seq)
        exported = exchange.export(journal, True)
    assert b"g6" not in exported and b"SpareKept" not in exported


def test_an_edit_that_changes_nothing_is_not_what_undo_takes_back(journal):
    journal.record(characters.Rename(1, "Ravi"))
    journal.record(characters.Rename(1, "Ravi"))
    assert journal.undoable().label == "Player 1 is now Ravi."


@pytest.mark.parametrize("column", ["type", "fields", "time"])
def test_a_garbled_event_is_damage(journal, tmp_path, column):
    with closing(sqlite3.connect(journal.path)) as database, database:
        database.execute(f"UPDATE events SET {column} = 'x' || {column} WHERE entry = 3")
    with pytest.raises(DamagedError, match=r"^[^{]*its contents are damaged[^{]*$"):
        folder_at(tmp_path).campaigns.verify(1)
