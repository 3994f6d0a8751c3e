"""Exact chances for a pick, from the two piles, which are public."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from rules.polyhedra import SIDES, Pile
from rules.unistat.table import Table

_A_FEW_MORE = 2


@dataclass(frozen=True)
class Prospect:
    """A pick's chances of each stake, and what it gains or costs in the swap."""

    story: Fraction
    side_stake: Fraction
    gain: Fraction  # in the sum of the pile's highest faces, if no 1 is kept


@lru_cache(maxsize=512)
def story_chance(mine: Pile, theirs: Pile) -> Fraction:
    """Identical rolls are rolled again, so they are left out.

    It counts rolls from the highest value down. While the two are tied, each side has shown the
    same number of dice, and any other die that could show this value has as many faces left.
    """
    tied, wins, losses = Counter({0: 1}), 0, 0
    for value in range(SIDES[0], 1, -1):
        able = [sum(sides >= value for sides in pile) for pile in (mine, theirs)]
        smaller = prod(sides for sides in mine + theirs if sides < value)
        still_tied: Counter[int] = Counter()
        for shown, ways in tied.items():
            ours, others = (count - shown for count in able)
            for here in range(ours + 1):
                for there in range(others + 1):
                    chosen = ways * comb(ours, here) * comb(others, there)
                    if here == there:
                        still_tied[shown + here] += chosen
                        continue
                    rolls = chosen * (value - 1) ** (ours + others - here - there) * smaller
                    if here > there:
                        wins += rolls
                    else:
                        losses += rolls
        tied = still_tied
    if len(mine) > len(theirs):  # all the rest show 1
        wins += tied.total()
    elif len(mine) < len(theirs):
        losses += tied.total()
    return Fraction(wins, wins + losses)


def prospect(pick: Pile, against: Sequence[Pile]) -> Prospect:
    """Each of the other side's picks is taken to be as likely as the rest."""
    return Prospect(
        sum((story_chance(pick, theirs) for theirs in against), Fraction()) / len(against),
        Fraction(sum(len(pick) > len(theirs) for theirs in against), len(against)),
        Fraction(sum(map(sum, against)), len(against)) - sum(pick),
    )


def _largest_and_smallest(pile: Pile, count: int) -> Pile:
    """The largest die, and enough of the smallest to make up the count."""
    return pile[:1] + pile[len(pile) - count + 1 :]


def likely_picks(table: Table, seat: int) -> dict[Pile, str]:
    pile, sizes = table.member(seat).pile, table.pick_sizes(seat)
    fewest, most = sizes[0], sizes[-1]
    picks: dict[Pile, str] = {}
    for pick, name in (
        (pile[:fewest], "Top"),
        (pile[: min(fewest + _A_FEW_MORE, most)], "Strong"),
        (_largest_and_smallest(pile, min(fewest + _A_FEW_MORE + 1, most)), "Many"),
        (pile[-fewest:], "Cheap"),
    ):
        picks.setdefault(pick, name)
    return picks


def suggested_picks(table: Table, seat: int, other: int) -> dict[Pile, str]:
    """The likely ones, and one that outnumbers all of the other side's."""
    picks, enough = likely_picks(table, seat), max(map(len, likely_picks(table, other))) + 1
    if enough in table.pick_sizes(seat):
        picks.setdefault(_largest_and_smallest(table.member(seat).pile, enough), "Most")
    return picks
