"""The rolls that the feed has carried, numbered across campaigns, so that a client can resume."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from kiosk.faults import FaultError

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS rolls (id INTEGER PRIMARY KEY, roll TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS place (one INTEGER PRIMARY KEY, campaign INTEGER, seq INTEGER);
CREATE TABLE IF NOT EXISTS latest (roller TEXT PRIMARY KEY, name TEXT, id INTEGER);
"""
_MOST_AT_ONCE = 100


class Bookmark(NamedTuple):
    """The last of a campaign's public events that has been looked at for rolls."""

    campaign: str | int  # its key or, before format 3, its number
    seq: int


class LoggedRoll(NamedTuple):
    """A roll for the feed, which adds its `id` and the one that it `replaces`."""

    fields: Mapping[str, object]
    roller: str
    name: str  # which it shares with any roll that it could replace
    replaces: bool  # its roller's last


class RollLog:
    """The loop adds to it, and the server reads it.

    No commit waits for the disk. What a power cut loses here is still in the campaign's journal,
    and is copied again from the `bookmark`, under the same numbers.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, Lock()
        self._db: sqlite3.Connection | None = None

    @property
    def bookmark(self) -> Bookmark | None:
        with self._opened() as db:
            row = db.execute("SELECT campaign, seq FROM place").fetchone()
        return Bookmark(*row) if row else None

    @property
    def latest(self) -> int:
        with self._opened() as db:
            return db.execute("SELECT max(id) FROM rolls").fetchone()[0] or 0

    def add(self, rolls: Iterable[LoggedRoll], bookmark: Bookmark) -> None:
        with self._opened() as db, db:
            for fields, roller, name, replaces in rolls:
                query = "SELECT max(id) FROM latest WHERE roller = ? AND name = ? AND ?"
                (replaced,) = db.execute(query, (roller, name, replaces)).fetchone()
                roll = json.dumps({**fields, "replaces": replaced})
                added = db.execute("INSERT INTO rolls (roll) VALUES (?)", (roll,)).lastrowid
                db.execute("INSERT OR REPLACE INTO latest VALUES (?, ?, ?)", (roller, name, added))
            db.execute("INSERT OR REPLACE INTO place VALUES (1, ?, ?)", bookmark)

    def forget_bookmark(self) -> None:
        """Nothing from before now is then caught up on."""
        if self._path.exists():
            with self._opened() as db, db:
                db.execute("DELETE FROM place")
                db.execute("DELETE FROM latest")

    def after(self, number: int) -> list[tuple[int, str]]:
        """The next few rolls, each after its number."""
        with self._opened() as db:
            query = "SELECT id, roll FROM rolls WHERE id > ? ORDER BY id LIMIT ?"
            return db.execute(query, (number, _MOST_AT_ONCE)).fetchall()

    def close(self) -> None:
        with self._lock:
            self._close()

    def _close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self._db is None:
                    self._db = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
                    self._db.executescript(_SCHEMA)
                yield self._db
            except sqlite3.Error as error:
                self._close()
                raise FaultError(f"The feed cannot use {self._path.name}: {error}") from None
