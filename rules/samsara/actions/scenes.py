"""Beginning and ending rounds and scenes, and the table's own choices."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR
from rules.dice import Pool
from rules.edits import edited
from rules.events import Event
from rules.refusal import require, tidy
from rules.samsara.characters import Aim
from rules.samsara.events import scenes as events
from rules.samsara.events.rounds import SpareKept, Succumbed
from rules.samsara.house import HouseRules
from rules.samsara.reveal import shown_bids
from rules.samsara.table import Round, Table


@dataclass(frozen=True)
class BeginScene(Action[Table]):
    """Begins a scene, with the Director's trouble dice."""

    trouble: int

    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.in_scene, "A scene is under way.")
        require(table.players, "A scene needs a player.")
        table = table.with_pool(DIRECTOR, Pool(trouble=self.trouble))
        table = replace(table, scene=table.scene + 1, in_scene=True, round_number=1, handed_over=0)
        return Outcome(table, (events.SceneBegun(table.scene, self.trouble),))


@dataclass(frozen=True)
class NoteStakes(Action[Table]):
    """Writes down what the scene's conflict is about."""

    stakes: str

    def apply(self, table: Table) -> Outcome[Table]:
        stakes = tidy(self.stakes)
        return edited(table, replace(table, stakes=stakes), events.StakesNoted(stakes))


@dataclass(frozen=True)
class SetCast(Action[Table]):
    """Says which players are in this scene or, between scenes, in the next."""

    seats: tuple[int, ...]

    def apply(self, table: Table) -> Outcome[Table]:
        require(self.seats, "A scene needs a player.")
        names, cast = tuple(table.player(seat).name for seat in self.seats), table
        for player in table.players:
            if player.elsewhere == (player.seat in self.seats):
                table.require_unrolled(player.seat)
                cast = cast.with_player(replace(player, elsewhere=not player.elsewhere))
                cast = cast.without_hand(player.seat)
        everyone = len(names) == len(table.players)
        return edited(table, cast, events.CastChosen(() if everyone else names))


@dataclass(frozen=True)
class NoteOutcome(Action[Table]):
    """Writes down what came of the scene that has just ended."""

    outcome: str

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.scene and not table.in_scene, "No scene has just ended.")
        outcome = tidy(self.outcome)
        return edited(table, replace(table, outcome=outcome), events.OutcomeNoted(outcome))


@dataclass(frozen=True)
class EndRound(Action[Table]):
    """Hands over the damage, and puts out of the scene anyone whose bid was forced."""

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.round.revealed, "The bids have not been revealed.")
        require(table.round.exchange is None, "Settle the last push first.")
        bids = shown_bids(table)
        require(any(bid.narrates for bid in bids), "Say who narrates first.")
        hands = [table.rolled_hand(bid.seat) for bid in bids if not bid.at_table]
        happened: list[Event] = []
        for wound in table.round.wounds:
            hurt = table.player(wound.seat)
            table = table.with_player(replace(hurt, damage=hurt.damage + 1))
            table = replace(table, trouble=table.trouble - 1)
        for bid in bids:
            if bid.forced:
                table = table.with_player(replace(table.player(bid.seat), succumbed=True))
                happened.append(Succumbed(bid.seat, bid.name))
        for hand in hands:
            if hand.spare:
                happened.append(SpareKept(hand.seat, table.name_of(hand.seat), hand.spare))
        pools = tuple((player.name, player.pool) for player in table.players if player.pool)
        happened.append(events.RoundEnded(table.round_number, pools, table.trouble))
        table = replace(table, round=Round(), round_number=table.round_number + 1)
        return Outcome(table, tuple(happened))


@dataclass(frozen=True)
class VoidRound(Action[Table]):
    """Throws the round away, for a mistake that undo cannot reach."""

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.round.begun, "Nobody has rolled.")
        table = replace(table, round=Round(), rounds_voided=table.rounds_voided + 1)
        return Outcome(table, (events.RoundVoided(table.round_number),))


@dataclass(frozen=True)
class EndScene(Action[Table]):
    """Ends the scene. Those who succumbed come back."""

    def apply(self, table: Table) -> Outcome[Table]:
        require(table.in_scene, "No scene has begun.")
        require(not table.round.begun, "Finish or void this round first.")
        returning = [events.Returned(player.name) for player in table.players if player.succumbed]
        players = tuple(
            replace(player, succumbed=False, elsewhere=False) for player in table.players
        )
        table = replace(
            table, players=players, in_scene=False, stakes="", outcome="", round=Round()
        )
        return Outcome(table, (events.SceneEnded(table.scene), *returning))


@dataclass(frozen=True)
class AdoptHouseRules(Action[Table]):
    """Takes up the rulings on ties that the settings give."""

    house: HouseRules

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER  # they come from the settings, which undo cannot change

    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.round.begun, "House rules change between rounds.")
        return Outcome(replace(table, house=self.house), (events.HouseRulesAdopted(self.house),))


@dataclass(frozen=True)
class SwitchAdvice(Action[Table]):
    """Turns advice on or off for the whole table."""

    on: bool

    def apply(self, table: Table) -> Outcome[Table]:
        return Outcome(replace(table, advice=self.on), (events.AdviceSwitched(self.on),))


@dataclass(frozen=True)
class AgreeAim(Action[Table]):
    """Says, in public, what the party wants from advice."""

    aim: Aim

    def apply(self, table: Table) -> Outcome[Table]:
        return Outcome(replace(table, party_aim=self.aim), (events.AimAgreed(self.aim),))
