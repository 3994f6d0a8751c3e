"""One campaign in SQLite: every accepted action with its outcome, and checkpoints of the state."""

import json
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic, NamedTuple

from pydantic import TypeAdapter

from kiosk.faults import FaultError
from kiosk.storage.rulebook import Rulebook, Rulebooks
from rules.action import Action, Outcome, State, Undoing
from rules.refusal import RuleError

FORMAT = 1
_MOST_TO_REPLAY = 100
_UNDO, _IMPORT = "(undo)", "(import)"  # entries that no action stands behind
_SCHEMA = (
    "CREATE TABLE campaign (game TEXT NOT NULL)",
    """CREATE TABLE entries (
        seq INTEGER PRIMARY KEY, action TEXT NOT NULL, fields TEXT NOT NULL, undoing TEXT NOT NULL,
        told TEXT NOT NULL, secrets TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0)""",
    """CREATE TABLE checkpoints (
        seq INTEGER PRIMARY KEY, format INTEGER NOT NULL, state TEXT NOT NULL)""",
    f"PRAGMA user_version = {FORMAT}",
)


# Unlike a full, read-only or busy disk, these say that the file itself is wrong.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_DISK_FAULTS = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the disk or the file is read-only",
}


class DamagedError(FaultError):
    def __init__(self, message: str, path: Path) -> None:
        super().__init__(message)
        self.path = path


@dataclass(frozen=True)
class Entry:
    told: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    undone: bool = False


class Undoable(NamedTuple):
    """The action that undo would take back, and what the table was told of it."""

    seq: int
    label: str


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _dumps(value: object) -> str:
    return _adapter(type(value)).dump_json(value).decode()


def _reader(path: Path) -> sqlite3.Connection:
    """It changes no file. A writer, on closing, would fold the WAL into even a damaged one."""
    if path.stat().st_size == 0:
        raise ValueError  # SQLite would delete the WAL beside it
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True, isolation_level=None)


class Journal(Generic[State]):
    def __init__(
        self,
        path: Path,
        games: Rulebooks,
        start: State | None = None,
        history: Sequence[Entry] = (),
        *,
        read_only: bool = False,
    ) -> None:
        """Opens a campaign or, given its `start`, begins one."""
        self.path = path
        with self._explained("opened"), ExitStack() as unless_opened:
            self._db = _reader(path) if read_only else sqlite3.connect(path, isolation_level=None)
            unless_opened.callback(self.close)
            if not read_only:
                self._db.execute("PRAGMA journal_mode = WAL")
                self._db.execute("PRAGMA synchronous = FULL")  # NORMAL can lose the last commit
            if start is not None:
                self._begin(games.of(start).name, start, history)
            newer = self._one("PRAGMA user_version") > FORMAT
            if newer or (name := self._one("SELECT game FROM campaign")) not in games.listed:
                raise FaultError(f"{path} was saved by a newer Dicecup: upgrade to open it")
            self.game: Rulebook[State] = games.named(name)
            self._seq: int = self._one("SELECT coalesce(max(seq), 0) FROM entries")
            self.state = self._state_after(self._seq)
            unless_opened.pop_all()

    def close(self) -> None:
        self._db.close()

    def verify(self) -> None:
        """Reads every page and the whole history, where opening reads only the last round."""
        with self._explained("opened"):
            if self._one("PRAGMA integrity_check(1)") != "ok":
                raise ValueError
        self.history(secrets=True)
        self.undoable()

    def snapshot(self) -> bytes:
        """The whole database as one file, even while a kiosk writes to it."""
        with self._explained("copied"):
            return self._db.serialize()

    def record(self, action: Action[State]) -> Outcome[State]:
        """Applies it and commits it. If either fails, nothing has changed."""
        outcome = action.apply(self.state)
        if not self.path.exists():  # SQLite would go on writing to a file that nothing can open
            raise DamagedError(f"The campaign's file has gone ({self.path})", self.path)
        with self._transaction():
            entry = Entry(outcome.told, outcome.secrets)
            self._append(
                self._seq + 1, type(action).__name__, _dumps(action), action.undoing, entry
            )
            unsaved = self._seq - self._one("SELECT max(seq) FROM checkpoints")
            if isinstance(action, self.game.round_ends) or unsaved >= _MOST_TO_REPLAY:
                self._checkpoint(self._seq + 1, outcome.state)
        self._seq, self.state = self._seq + 1, outcome.state
        return outcome

    def undo(self, seq: int) -> str:
        """Itself a public entry. Private actions since the undone one are kept."""
        last = self.undoable()
        if last is None:
            raise RuleError(f"Undo stops at a roll or a reveal. {self.game.past_undo}")
        if last.seq != seq:
            raise RuleError("Someone has acted since, so nothing was undone.")
        with self._explained("read"):
            state = self._state_after(seq - 1)
            private = self._actions("seq > ? AND undoing = ?", seq, Undoing.PASSED_OVER)
        for action in private:
            with suppress(RuleError):  # it was about a player whose joining is being undone
                state = action.apply(state).state
        told = f"Undone: {last.label}"
        with self._transaction():
            self._db.execute("UPDATE entries SET undone = 1 WHERE seq = ?", (seq,))
            self._append(self._seq + 1, _UNDO, json.dumps({"seq": seq}), _UNDO, Entry((told,)))
            self._checkpoint(self._seq + 1, state)
        self._seq, self.state = self._seq + 1, state
        return told

    def history(self, *, secrets: bool = False, last: int = -1) -> list[Entry]:
        """Oldest first. Without `secrets`, private actions leave no entry at all."""
        with self._explained("read"):
            rows = self._db.execute(
                # An undone round's spare dice are live again.
                """SELECT told, CASE WHEN ? AND NOT undone THEN secrets ELSE '[]' END AS shown,
                undone FROM entries WHERE told != '[]' OR shown != '[]'
                ORDER BY seq DESC LIMIT ?""",
                (secrets, last),
            ).fetchall()
            return [
                Entry(tuple(json.loads(told)), tuple(json.loads(shown)), bool(undone))
                for told, shown, undone in reversed(rows)
            ]

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError, KeyError, TypeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without its extended part
            if code == sqlite3.SQLITE_IOERR and not shutil.disk_usage(self.path.parent).free:
                code = sqlite3.SQLITE_FULL  # as it is when the WAL's index cannot grow
            damaged = code in _DAMAGE or not (code or isinstance(error, OSError))
            cause = _DISK_FAULTS.get(code) or str(error).partition("\n")[0]
            if damaged and code != sqlite3.SQLITE_NOTADB:
                cause = "its contents are damaged"  # the error may quote them, hands and all
            message = f"The campaign could not be {verb}: {cause} ({self.path})"
            raise (DamagedError(message, self.path) if damaged else FaultError(message)) from None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explained("saved"), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def _one(self, query: str) -> Any:
        return self._db.execute(query).fetchone()[0]

    def _begin(self, game: str, start: State, history: Sequence[Entry]) -> None:
        with self._transaction():
            for statement in _SCHEMA:
                self._db.execute(statement)
            self._db.execute("INSERT INTO campaign VALUES (?)", (game,))
            for seq, entry in enumerate(history, 1):
                self._append(seq, _IMPORT, "{}", Undoing.BARRED, entry)
            self._checkpoint(len(history), start)

    def _append(self, seq: int, action: str, fields: str, undoing: str, entry: Entry) -> None:
        row = seq, action, fields, undoing, json.dumps(entry.told), json.dumps(entry.secrets)
        self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, entry.undone))

    def _checkpoint(self, seq: int, state: State) -> None:
        self._db.execute("INSERT INTO checkpoints VALUES (?, ?, ?)", (seq, FORMAT, _dumps(state)))
        self._db.execute(  # undo cannot reach the older ones
            """DELETE FROM checkpoints WHERE seq < (SELECT max(seq) FROM checkpoints WHERE seq <= (
            SELECT seq FROM entries WHERE undoing = ? ORDER BY seq DESC LIMIT 1))""",
            (Undoing.BARRED,),
        )

    def _actions(self, condition: str, *values: object) -> list[Action[State]]:
        query = f"SELECT action, fields FROM entries WHERE {condition} ORDER BY seq"
        rows = self._db.execute(query, values)
        return [_adapter(self.game.actions[name]).validate_json(fields) for name, fields in rows]

    def _state_after(self, seq: int) -> State:
        query = "SELECT seq, state FROM checkpoints WHERE seq <= ? ORDER BY seq DESC LIMIT 1"
        saved, stored = self._db.execute(query, (seq,)).fetchone()
        state: State = _adapter(self.game.state).validate_json(stored)
        for action in self._actions("seq > ? AND seq <= ?", saved, seq):
            state = action.apply(state).state
        return state

    def undoable(self) -> Undoable | None:
        with self._explained("read"):
            row = self._db.execute(
                """SELECT seq, undoing, told FROM entries WHERE undoing IN (?, ?)
                AND NOT (undone AND undoing = ?) ORDER BY seq DESC LIMIT 1""",
                (Undoing.ALLOWED, Undoing.BARRED, Undoing.ALLOWED),
            ).fetchone()
            if row is None or row[1] == Undoing.BARRED:
                return None
            return Undoable(row[0], " ".join(json.loads(row[2])))
