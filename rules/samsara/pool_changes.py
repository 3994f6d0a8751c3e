"""What must have happened at the table, if a cup does not hold its player's pool."""

from dataclasses import dataclass

from rules.dice import Pool

_MOST_KARMA_CHANGES = 2  # more is likelier to be someone else's cup


@dataclass(frozen=True)
class PoolChange:
    """How many dice came, went or turned."""

    damage: int
    healed: int
    good: int  # earned
    bad: int
    atoned: int

    @property
    def needs_approval(self) -> bool:
        """The Director gave any damage, and has a say in everything else."""
        return any((self.healed, self.good, self.bad, self.atoned))

    @property
    def rarity(self) -> int:
        """Damage comes in most rounds, and the rest once or twice a night."""
        return self.damage + 2 * self.healed + 3 * (self.good + self.bad + self.atoned)


def change_between(pool: Pool, seen: Pool) -> PoolChange | None:
    """None if they are equal, or if nothing in the rules turns the one into the other."""
    atoned = max(pool.bad - seen.bad, 0)
    good, bad = seen.good - pool.good - atoned, max(seen.bad - pool.bad, 0)
    if pool == seen or good < 0 or atoned > 1 or good + bad + atoned > _MOST_KARMA_CHANGES:
        return None
    trouble = seen.trouble - pool.trouble
    return PoolChange(max(trouble, 0), max(-trouble, 0), good, bad, atoned)
