"""Actions on the players and their saved rolls."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.anydice.events import DiceTaken, RollForgotten, RollSaved
from rules.anydice.table import ANYONE, MOST_SAVED, Player, SavedRoll, Table
from rules.campaign import DIRECTOR, newcomer, unused_name
from rules.campaign_events import Joined, Left, Renamed
from rules.edits import edited, rewritten
from rules.notation.outcomes import Outcomes, require_fitting
from rules.notation.parsing import stored
from rules.refusal import require, tidy_name


def _player_name(table: Table, seat: int) -> str:
    require(seat != DIRECTOR, "That seat is the game master's.")
    return table.name_of(seat)


@dataclass(frozen=True)
class Join(Action[Table]):
    """Seats a player."""

    def apply(self, table: Table) -> Outcome[Table]:
        player = Player(*newcomer(table.seats))
        players = tuple(sorted((*table.players, player), key=lambda each: each.seat))
        return Outcome(replace(table, players=players), (Joined(player.name),))


@dataclass(frozen=True)
class Rename(Action[Table]):
    """Gives a player's character a new name."""

    seat: int
    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        old = _player_name(table, self.seat)
        others = (name for seat, name in table.seats.items() if seat != self.seat)
        name = unused_name(self.name, (ANYONE, *others))
        players = rewritten(table.players, Player(self.seat, old), Player(self.seat, name))
        return edited(table, replace(table, players=players), Renamed(old, name))


@dataclass(frozen=True)
class Leave(Action[Table]):
    """Frees a seat. Its saved rolls go with it, and so do its rolls in hand."""

    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        name = _player_name(table, self.seat)
        after = replace(
            table.with_rolls(each for each in table.rolls() if each.seat != self.seat),
            players=tuple(each for each in table.players if each.seat != self.seat),
            saved=tuple(each for each in table.saved if each.seat != self.seat),
            thrower=None if table.thrower == self.seat else table.thrower,
        )
        return Outcome(after, (Left(name),))


@dataclass(frozen=True)
class TakeDice(Action[Table]):
    """Says whose the next throws at the kiosk are. With no seat, they are nobody's."""

    seat: int | None

    def apply(self, table: Table) -> Outcome[Table]:
        rolls = (
            replace(each, waits_for_tray=each.seat == self.seat) if each.tally.wanted else each
            for each in table.rolls()
        )
        taken = replace(table.with_rolls(rolls), thrower=self.seat)
        return edited(table, taken, DiceTaken(table.name_of(self.seat)))


@dataclass(frozen=True)
class SaveRoll(Action[Table]):
    """Saves a new roll under a label."""

    seat: int
    label: str
    notation: str
    outcomes: Outcomes = ()

    def apply(self, table: Table) -> Outcome[Table]:
        require(len(table.saved_by(self.seat)) < MOST_SAVED, f"At most {MOST_SAVED} can be saved.")
        return _saving(table, None, SavedRoll(self.seat, self.label, self.notation, self.outcomes))


@dataclass(frozen=True)
class ChangeSavedRoll(Action[Table]):
    """Gives a saved roll a new label, or a new notation."""

    seat: int
    label: str
    new_label: str | None = None
    notation: str | None = None

    def apply(self, table: Table) -> Outcome[Table]:
        old = table.saved_as(self.seat, self.label)
        label = old.label if self.new_label is None else self.new_label
        notation = old.notation if self.notation is None else self.notation
        return _saving(table, old, SavedRoll(self.seat, label, notation, old.outcomes))


def _saving(table: Table, old: SavedRoll | None, given: SavedRoll) -> Outcome[Table]:
    name = table.name_of(given.seat)
    require_fitting(given.outcomes, expression := stored(given.notation))
    new = replace(given, label=tidy_name(given.label), notation=str(expression))
    taken = {each.label.casefold() for each in table.saved_by(new.seat) if each != old}
    require(new.label.casefold() not in taken, f"{name} already has a roll called {new.label}.")
    after = replace(table, saved=rewritten(table.saved, old, new))
    return edited(table, after, RollSaved(name, new.label, new.notation))


@dataclass(frozen=True)
class ForgetRoll(Action[Table]):
    """Removes a saved roll."""

    seat: int
    label: str

    def apply(self, table: Table) -> Outcome[Table]:
        saved = rewritten(table.saved, table.saved_as(self.seat, self.label), None)
        forgotten = RollForgotten(table.name_of(self.seat), self.label)
        return Outcome(replace(table, saved=saved), (forgotten,))
