"""What each viewer may know, built from permitted fields only."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.campaign import DIRECTOR
from rules.dice import Dice, Pool
from rules.refusal import GoneError
from rules.samsara.advice.situation import Situation
from rules.samsara.bids import Bid
from rules.samsara.characters import Aim, Deed, Player
from rules.samsara.house import HouseRules
from rules.samsara.places import Place
from rules.samsara.reveal import ShownBid, may_answer, may_narrate, may_push, shown_bids
from rules.samsara.table import Exchange, Hand, Table, Wound
from rules.samsara.trust import Network


class Stage(StrEnum):
    """Where a seat stands in this round."""

    AWAY = "away"
    SUCCUMBED = "succumbed"
    ELSEWHERE = "elsewhere"
    OUT = "out this round"
    TO_ROLL = "to roll"
    TO_CONFIRM = "to confirm"
    TO_BID = "to bid"
    LOCKED = "locked"
    AT_TABLE = "at the table"


@dataclass(frozen=True)
class SeatView:
    """What everyone may know of one seat."""

    seat: int
    name: str
    pool: Pool | None
    stage: Stage
    seen: Pool | None  # the colours that were read, without their values
    spare_count: int
    concept: str
    deeds: tuple[Deed, ...]
    pushed: Dice


@dataclass(frozen=True)
class PublicView:
    """What everyone may know of the table."""

    name: str
    house: HouseRules
    advice: bool
    party_aim: Aim
    scene: int
    in_scene: bool
    stakes: str
    outcome: str
    round_number: int
    between_players: bool
    seats: tuple[SeatView, ...]  # the Director last
    conflict: tuple[int, ...]
    bids: tuple[ShownBid, ...]  # empty until the reveal
    exchange: Exchange | None
    may_push: tuple[int, ...]
    may_counter: tuple[int, ...]  # with those at the table
    may_narrate: tuple[int, ...]  # after a reveal with bids at the table
    wounds: tuple[Wound, ...]
    places: tuple[Place, ...]

    @property
    def players(self) -> tuple[SeatView, ...]:
        return self.seats[:-1]

    @property
    def begun(self) -> bool:
        """Whether anyone has rolled or bid in this round."""
        return bool(self.bids) or any(each.seen for each in self.seats)

    @property
    def at_table(self) -> list[int]:
        return [bid.seat for bid in self.bids if bid.at_table]

    def at(self, seat: int) -> SeatView:
        for each in self.seats:
            if each.seat == seat:
                return each
        raise GoneError("Nobody has that seat.")


@dataclass(frozen=True)
class PrivateView:
    """What only one seat may know: its hand, its bids and its aim."""

    dice: Dice
    bids: tuple[Bid, ...]
    forced: bool
    locked: Dice | None
    spare: Dice
    draw: float
    aim: Aim
    usual_aim: Aim
    situation: Situation | None  # what advice may use, once the seat has a pool


def seen_by(table: Table, seat: int | None) -> Table:
    """The table less all that this seat may not know. With no seat, what everyone may know."""

    def masked(player: Player) -> Player:
        return replace(player, aim=Aim(), keeps_default_aim=False)

    hands = (
        each if each.seat == seat else Hand(each.seat, (), 0.0, each.confirmed)
        for each in table.round.hands
    )
    players = (each if each.seat == seat else masked(each) for each in table.players)
    table = replace(table.with_round(hands=tuple(hands)), players=tuple(players))
    if seat == DIRECTOR:
        return table
    calls = tuple(each for each in table.karma_calls if not (each.secret or each.contact))
    return replace(table, director_aim=Aim(), network=Network(), karma_calls=calls)


def _stage(table: Table, player: Player) -> Stage:
    hand = table.hand_of(player.seat)
    if player.away or player.succumbed:
        return Stage.AWAY if player.away else Stage.SUCCUMBED
    if player.elsewhere:
        return Stage.ELSEWHERE
    if table.in_scene and player.seat not in table.conflict:
        return Stage.OUT
    if hand is None:
        return Stage.AT_TABLE if player.seat in table.round.at_table else Stage.TO_ROLL
    if not hand.confirmed:
        return Stage.TO_CONFIRM
    return Stage.TO_BID if hand.bid is None else Stage.LOCKED


def _seat_view(table: Table, player: Player) -> SeatView:
    hand = table.hand_of(player.seat)
    has_bid = table.round.revealed and player.seat in table.conflict
    return SeatView(
        seat=player.seat,
        name=player.name,
        pool=table.pool_of(player.seat),
        stage=_stage(table, player),
        seen=Pool.of(hand.dice) if hand else None,
        spare_count=table.spare_count(player.seat) if has_bid else 0,
        concept=player.concept,
        deeds=player.deeds,
        pushed=hand.pushed if hand else (),
    )


def public_view(table: Table) -> PublicView:
    director = Player(DIRECTOR, table.name_of(DIRECTOR))
    return PublicView(
        name=table.name,
        house=table.house,
        advice=table.advice,
        party_aim=table.party_aim,
        scene=table.scene,
        in_scene=table.in_scene,
        stakes=table.stakes,
        outcome=table.outcome,
        round_number=table.round_number,
        between_players=table.round.between_players,
        seats=tuple(_seat_view(table, player) for player in (*table.players, director)),
        conflict=tuple(table.conflict),
        bids=shown_bids(table),
        exchange=table.round.exchange,
        may_push=tuple(may_push(table)),
        may_counter=tuple(may_answer(table)) if table.round.exchange else (),
        may_narrate=tuple(may_narrate(table)) if table.round.at_table else (),
        wounds=table.round.wounds,
        places=table.places,
    )


def _situation(table: Table, seat: int, aim: Aim) -> Situation | None:
    pools = {each: pool for each in table.conflict if (pool := table.pool_of(each))}
    director = pools.pop(DIRECTOR, Pool()).size
    party_aim, by_pool = table.party_aim, table.party_aim == Aim()
    if seat == DIRECTOR and pools:  # the strongest player stands for the party
        seat = max(pools, key=lambda each: pools[each].size)
        aim = party_aim = replace(party_aim, wound=aim.wound)
    if seat not in pools:
        return None
    pool = pools.pop(seat)
    if table.round.between_players:
        rivals = tuple(sorted(other.size for other in pools.values()))
        return Situation(pool, director, rivals, aim, table.house, rivals=True)
    alone = Situation(pool, director, aim=aim, house=table.house)
    return alone.among(pools.values(), party_aim, by_pool=by_pool)


def private_view(table: Table, seat: int) -> PrivateView:
    hand = table.hand_of(seat)
    aim = table.director_aim if seat == DIRECTOR else table.player(seat).aim_beside(table.party_aim)
    return PrivateView(
        dice=hand.dice if hand else (),
        bids=table.legal_bids(hand) if hand and hand.confirmed else (),
        forced=bool(hand and hand.confirmed and table.is_forced(hand)),
        locked=hand.bid if hand else None,
        spare=hand.spare if hand else (),
        draw=hand.draw if hand else 0.0,
        aim=aim,
        usual_aim=Aim() if seat == DIRECTOR else table.player(seat).usual_aim(table.party_aim),
        situation=_situation(table, seat, aim),
    )
