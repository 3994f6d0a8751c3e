"""What each size of the Director's pool means for a party, if everyone bids their highest."""

from dataclasses import dataclass

from rules.dice import MOST_DICE
from rules.samsara.advice.odds import party_wins
from rules.samsara.house import HouseRules

# What a round is worth to the party: its chance to win, less `_WOUND` for each damage a player.
SCENES = {"easy": 0.8, "even": 0.55, "hard": 0.25}
_WOUND = 0.5


@dataclass(frozen=True)
class Prospects:
    """One round's outlook. Each tuple is by the size of the Director's pool, from no dice."""

    party_win: tuple[float, ...]
    damage: tuple[float, ...]  # expected, if the Director pushes every spare die
    suggested: dict[str, int]  # a size for each of `SCENES`


@dataclass(frozen=True)
class PoolQuestion:
    """The Director is choosing a pool against players with these numbers of dice."""

    sizes: tuple[int, ...]
    house: HouseRules = HouseRules()

    def solve(self) -> Prospects:
        from rules.samsara.advice.spares import rolled, together, unstoppable

        party = together(rolled(size).without_highest(2) for size in self.sizes)
        wins, damage = [], []
        for director in range(MOST_DICE + 1):
            (through,) = unstoppable(rolled(director).without_highest(2), party, [()])
            wins.append(party_wins(self.sizes, director, self.house))
            damage.append(sum(count * chance for count, chance in enumerate(through)))
        worths = [
            win - _WOUND * wounds / len(self.sizes)
            for win, wounds in zip(wins, damage, strict=True)
        ]
        return Prospects(tuple(wins), tuple(damage), _suggested(worths))


def _suggested(worths: list[float]) -> dict[str, int]:
    """The nearest size to each scene's worth, with each scene's pool larger than the last."""
    suggested, fewest = {}, 2
    for index, (scene, worth) in enumerate(SCENES.items()):
        sizes = range(fewest, MOST_DICE + 2 - len(SCENES) + index)
        suggested[scene] = min(sizes, key=lambda size: abs(worths[size] - worth))
        fewest = suggested[scene] + 1
    return suggested
