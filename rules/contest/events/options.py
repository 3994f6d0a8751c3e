"""The table's own choices."""

from rules.contest.table import Mode
from rules.dice import counted
from rules.events import Event


class ModeSet(Event):
    """The table plays in Classical or in Romantic mode."""

    mode: Mode

    def words(self) -> str:
        return f"The mode is {self.mode.title()}."


class PairsCapped(Event):
    """How often a Romantic pair may be used. A cap of 0 is none."""

    cap: int

    def words(self) -> str:
        often = f"{counted(self.cap, 'time')} in a game" if self.cap else "freely"
        return f"Each pair may be used {often}."


class GameBegun(Event):
    """The count of each pair's uses starts again."""

    wording = "A new game begins, and every pair is fresh."


class DuelingSwitched(Event):
    """The Dueling variation is turned on or off."""

    on: bool

    def words(self) -> str:
        return f"The Dueling variation is {'on' if self.on else 'off'}."
