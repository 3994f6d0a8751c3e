"""What the whole table knows after the reveal, and what a wound would then cost."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.dice import MOST_DICE, VALUES, Pool
from rules.samsara.advice.odds import party_wins, succumbs
from rules.samsara.house import HouseRules

SUCCUMBING = 2.0  # what leaving the scene costs, where winning a round is 1


@dataclass(frozen=True)
class Seen:
    """What one seat has shown of its roll."""

    rolled: int
    bid: tuple[int, ...] = ()  # nothing if it was made at the table, and the kiosk was not told
    pushed: tuple[int, ...] = ()
    handed_over: int = 0  # dice of unknown value that were pushed on the table
    forced: bool = False

    @property
    def spare_count(self) -> int:
        return max(self.rolled - 2 - len(self.pushed) - self.handed_over, 0)

    def may_beat(self, value: int) -> bool:
        """Whether any roll at all would leave this seat a higher spare die."""
        highest = min(self.bid) if self.forced and self.bid else max(VALUES)
        return self.spare_count > 0 and highest > value


@dataclass(frozen=True)
class NextRound:
    """The pools as they will stand if nobody else is wounded."""

    pools: tuple[tuple[int, Pool], ...]  # each player in this round, with their seat
    director: int
    house: HouseRules = HouseRules()
    leaving: frozenset[int] = frozenset()  # the seats that succumb this round

    @property
    def staying(self) -> Mapping[int, Pool]:
        return {seat: pool for seat, pool in self.pools if seat not in self.leaving}

    def room(self, seat: int) -> int:
        """How many more wounds fit in a pool."""
        return min(MOST_DICE - dict(self.pools)[seat].size, self.director)

    def wounding(self, target: int, wounds: int = 1) -> "NextRound":
        pools = tuple(
            (seat, replace(pool, trouble=pool.trouble + wounds) if seat == target else pool)
            for seat, pool in self.pools
        )
        return replace(self, pools=pools, director=self.director - wounds)

    @property
    def party_win(self) -> float:
        return party_wins([pool.size for pool in self.staying.values()], self.director, self.house)

    def succumbs(self, seat: int) -> float:
        return 0.0 if seat in self.leaving else float(succumbs(self.staying[seat], self.house))

    def harm(self, wound: float) -> float:
        """How bad these pools are for the party, where one damage costs `wound`."""
        staying = self.staying.values()
        succumbing = sum(float(succumbs(pool, self.house)) for pool in staying)
        damage = sum(pool.trouble for _, pool in self.pools)
        return wound * damage + SUCCUMBING * succumbing - self.party_win

    def best_target(self) -> int | None:
        """Whom one more wound would hurt most. It rests on nothing secret, not even an aim."""
        seats = [seat for seat, _ in self.pools if self.room(seat)]
        return max(seats, key=lambda seat: self.wounding(seat).harm(0), default=None)
