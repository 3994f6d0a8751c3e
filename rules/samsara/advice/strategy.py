"""A solved bid game, ready to be asked about one hand."""

from dataclasses import dataclass

from rules.dice import Dice
from rules.samsara.advice.party import Part
from rules.samsara.advice.situation import Situation
from rules.samsara.bids import Bid

Mix = dict[tuple[int, int], float]  # a menu's (level of worth, spare value): how often to bid it


@dataclass(frozen=True)
class PartyRole:
    """One seat's share of the party's plan, and what it can count on from the other seats."""

    part: Part
    allies_at_most: tuple[float, ...]  # the chance that no ally bids above each total, from 0
    bound: float  # no way of bidding pays more


@dataclass(frozen=True)
class Strategy:
    """How often each hand makes each bid, for the player and for the Director."""

    situation: Situation
    value: float  # to the player
    player_mixes: dict[bytes, Mix]
    director_mixes: dict[bytes, Mix]
    role: PartyRole | None = None  # in a party, this takes the place of `player_mixes`

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no way of bidding guarantees more."""
        return self.role.bound - self.value < 1e-6 if self.role else not self.situation.others

    def play(self, hand: Dice, bids: tuple[Bid, ...], *, director: bool) -> list[float]:
        """How often to make each bid. Of bids that are equally good, the first takes it all."""
        from rules.samsara.advice.hand_types import menu_of, worths  # NumPy is slow to load

        if len(bids) == 1:
            return [1.0]
        if self.role and not director:
            return self.role.part.play(hand, bids)
        menu = menu_of(hand, self.situation, director=director)
        mix = dict((self.director_mixes if director else self.player_mixes)[menu.tobytes()])
        levels, shares = worths(self.situation), []
        for bid in bids:
            cell = levels.index(self.situation.worth[bid.kind]), bid.best_spare
            shares.append(mix.pop(cell, 0.0) if menu[cell] == bid.total else 0.0)
        return shares
