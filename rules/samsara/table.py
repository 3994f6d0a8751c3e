"""Everything that the game knows, secrets included. Screens get `view.py` instead."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.campaign import DIRECTOR
from rules.dice import Dice, Die, Pool, without
from rules.polyhedra import Source
from rules.refusal import RuleError, require
from rules.samsara.bids import Bid, forced_bid, free_bids, player_bids
from rules.samsara.characters import Aim, Player
from rules.samsara.house import HouseRules
from rules.samsara.places import Place
from rules.samsara.trust import Network


class Mark(StrEnum):
    """How a hand was obtained or changed, which the table is told at the reveal."""

    CORRECTED = "corrected"
    TYPED = "typed"
    PHOTO = "photo"
    SECOND_LOOK = "changed on a second look"


def source_of(marks: tuple[Mark, ...]) -> Source:
    """Of the ways in which a hand was obtained, the one that rests most on a person's word."""
    if Mark.TYPED in marks:
        return "typed"
    if Mark.CORRECTED in marks:
        return "corrected"
    return "photo" if Mark.PHOTO in marks else "camera"


@dataclass(frozen=True)
class Hand:
    """One seat's secret roll, and what it has bid and pushed."""

    seat: int
    dice: Dice
    draw: float  # from 0 to 1, picks the suggestion where the optimum mixes bids
    confirmed: bool
    marks: tuple[Mark, ...] = ()
    bid: Dice | None = None
    pushed: Dice = ()
    set_the_pool: bool = False  # it was a newcomer's first roll

    @property
    def spare(self) -> Dice:
        return without(self.dice, (*(self.bid or ()), *self.pushed))


@dataclass(frozen=True)
class Exchange:
    """A push that can still be answered."""

    target: int | None  # whom it would wound
    seat: int  # who pushed last
    die: Die
    answers: int = 0


@dataclass(frozen=True)
class Wound:
    """A trouble die that a player takes when the round ends."""

    seat: int
    value: int | None  # unknown if it was pushed on the table


@dataclass(frozen=True)
class Round:
    """The round in progress, from the first roll to the last push."""

    hands: tuple[Hand, ...] = ()
    sitting_out: tuple[int, ...] = ()
    between_players: bool = False
    revealed: bool = False
    exchange: Exchange | None = None
    wounds: tuple[Wound, ...] = ()
    # Those who bid at the table, and what the kiosk has been told in place of their hands.
    at_table: tuple[int, ...] = ()
    narrators: tuple[int, ...] = ()
    succumbing: tuple[int, ...] = ()

    @property
    def begun(self) -> bool:
        return bool(self.hands) or self.revealed


@dataclass(frozen=True)
class Table:
    """The whole state of a Samsara campaign."""

    name: str = "Campaign 1"
    house: HouseRules = HouseRules()
    advice: bool = True
    players: tuple[Player, ...] = ()
    trouble: int = 0
    director_aim: Aim = Aim()
    scene: int = 0
    in_scene: bool = False
    stakes: str = ""
    round_number: int = 1
    round: Round = Round()
    places: tuple[Place, ...] = ()
    network: Network = Network()
    party_aim: Aim = Aim()

    def player(self, seat: int) -> Player:
        for player in self.players:
            if player.seat == seat:
                return player
        raise RuleError("Nobody has that seat.")

    def place(self, name: str) -> Place:
        for place in self.places:
            if place.name == name:
                return place
        raise RuleError(f"There is no place called {name}.")

    def name_of(self, seat: int) -> str:
        return "Director" if seat == DIRECTOR else self.player(seat).name

    def pool_of(self, seat: int) -> Pool | None:
        return Pool(trouble=self.trouble) if seat == DIRECTOR else self.player(seat).pool

    def hand_of(self, seat: int) -> Hand | None:
        return next((hand for hand in self.round.hands if hand.seat == seat), None)

    def rolled_hand(self, seat: int) -> Hand:
        hand = self.hand_of(seat)
        if hand is None:
            raise RuleError(f"{self.name_of(seat)} has not rolled.")
        return hand

    def has_confirmed(self, seat: int) -> bool:
        return any(hand.seat == seat and hand.confirmed for hand in self.round.hands)

    @property
    def conflict(self) -> list[int]:
        """The seats that roll this round, the Director last."""
        seats = [each.seat for each in self.players if not (each.away or each.succumbed)]
        if self.trouble:
            seats.append(DIRECTOR)
        return [seat for seat in seats if self.in_scene and seat not in self.round.sitting_out]

    def legal_bids(self, hand: Hand) -> tuple[Bid, ...]:
        return free_bids(hand.dice) if hand.seat == DIRECTOR else player_bids(hand.dice, self.house)

    def is_forced(self, hand: Hand) -> bool:
        return hand.seat != DIRECTOR and forced_bid(hand.dice, self.house) is not None

    def spare_count(self, seat: int) -> int:
        """Public: everyone can count the dice that were rolled, bid and pushed."""
        on_the_table = sum(wound.value is None for wound in self.round.wounds)
        if seat in self.round.at_table:
            spare = max((self.pool_of(seat) or Pool()).size - 2, 0)
        else:
            spare = len(self.rolled_hand(seat).spare)
        return spare - on_the_table if seat == DIRECTOR else spare

    def require_unrolled(self, seat: int) -> None:
        require(
            not self.has_confirmed(seat) and not self.round.revealed,
            "That must wait until this round is over.",
        )

    def with_round(self, **changes: object) -> "Table":
        return replace(self, round=replace(self.round, **changes))  # type: ignore[arg-type]

    def without_hand(self, seat: int) -> "Table":
        return self.with_round(hands=tuple(hand for hand in self.round.hands if hand.seat != seat))

    def with_hand(self, hand: Hand) -> "Table":
        return self.with_round(hands=(*self.without_hand(hand.seat).round.hands, hand))

    def with_player(self, player: Player) -> "Table":
        others = (each for each in self.players if each.seat != player.seat)
        return replace(self, players=tuple(sorted((*others, player), key=lambda each: each.seat)))

    def with_pool(self, seat: int, pool: Pool) -> "Table":
        if seat == DIRECTOR:
            require(pool.size == pool.trouble, "The Director holds only trouble dice.")
            return replace(self, trouble=pool.trouble)
        return self.with_player(self.player(seat).with_pool(pool))
