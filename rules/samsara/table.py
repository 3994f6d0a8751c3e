"""Everything that the game knows, secrets included. Screens get `view.py` instead."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.campaign import DIRECTOR
from rules.dice import Dice, Die, Pool, without
from rules.ids import GivesIds, Id, Numbering, fill_in, find, lack_ids
from rules.polyhedra import Source
from rules.refusal import GoneError, RuleError, require
from rules.samsara.bids import Bid, forced_bid, free_bids, player_bids
from rules.samsara.characters import Aim, Player
from rules.samsara.house import HouseRules
from rules.samsara.karma_calls import KarmaCall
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
    passed: tuple[int, ...] = ()  # those who will not counter the last die

    @property
    def begun(self) -> bool:
        return bool(self.hands) or self.revealed


def _problem_ids(place: Place) -> tuple[int, ...]:
    """With 0 for each problem that has none yet."""
    return (*place.problem_ids, *[0] * len(place.problems))[: len(place.problems)]


@dataclass(frozen=True)
class Table(GivesIds):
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
    rounds_voided: int = 0  # a round that is played again is another call for dice
    karma_calls: tuple[KarmaCall, ...] = ()
    outcome: str = ""  # of the last scene
    handed_over: int = 0  # trouble dice that have left the Director's cup for one not yet seen

    def __post_init__(self) -> None:
        ids = [deed.id for player in self.players for deed in player.deeds]
        for place in self.places:
            ids += [place.id, *_problem_ids(place)]
        if not lack_ids(ids, self.last_id):
            return
        numbering = Numbering(self.last_id, ids)
        players = tuple(replace(each, deeds=numbering.of(each.deeds)) for each in self.players)
        places = tuple(
            replace(each, problem_ids=tuple(map(numbering.id_for, _problem_ids(each))))
            for each in numbering.of(self.places)
        )
        fill_in(self, players=players, places=places, last_id=numbering.last_id)

    def player(self, seat: int) -> Player:
        for player in self.players:
            if player.seat == seat:
                return player
        raise GoneError("Nobody has that seat.")

    def place(self, which: Id | str) -> Place:
        if isinstance(which, Id):
            return find(self.places, which, "place")
        for place in self.places:
            if place.name == which:
                return place
        raise GoneError(f"There is no place called {which}.")

    def can_answer(self, call: KarmaCall) -> bool:
        """Whether all that it is about is still there."""
        return (
            call.place in (None, *(Id(each.id) for each in self.places))
            and call.contact in (None, *(Id(each.id) for each in self.network.contacts))
            and call.seat in (None, *(each.seat for each in self.players))
        )

    def karma_call(self, by_phone: bool) -> KarmaCall | None:
        mine = (each for each in self.karma_calls if each.by_phone == by_phone)
        return next(filter(self.can_answer, mine), None)

    def without_call(self, call: int | None) -> "Table":
        """A roll that was stored in format 1 or 2 answered none."""
        others = tuple(each for each in self.karma_calls if each.id != call)
        require(call is None or others != self.karma_calls, "That roll is no longer wanted.")
        return replace(self, karma_calls=others)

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
        seats = [each.seat for each in self.players if each.is_present]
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
