"""Beginning and ending rounds and scenes, and the table's own choices."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR
from rules.dice import Pool, count_dice, spell
from rules.refusal import require, tidy
from rules.samsara.house import HouseRules
from rules.samsara.table import Round, Table


@dataclass(frozen=True)
class BeginScene(Action[Table]):
    trouble: int

    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.in_scene, "A scene is under way.")
        require(table.players, "A scene needs a player.")
        table = table.with_pool(DIRECTOR, Pool(trouble=self.trouble))
        table = replace(table, scene=table.scene + 1, in_scene=True, round_number=1)
        told = (
            f"Scene {table.scene} begins. The Director has {count_dice(self.trouble, 'trouble')}."
        )
        return Outcome(table, (told,))


@dataclass(frozen=True)
class NoteStakes(Action[Table]):
    stakes: str

    def apply(self, table: Table) -> Outcome[Table]:
        stakes = tidy(self.stakes)
        return Outcome(replace(table, stakes=stakes), (f"Stakes: {stakes or 'none noted'}",))


@dataclass(frozen=True)
class EndRound(Action[Table]):
    def apply(self, table: Table) -> Outcome[Table]:
        require(table.round.revealed, "The bids have not been revealed.")
        require(table.round.exchange is None, "Settle the last push first.")
        hands, told = [table.rolled_hand(seat) for seat in table.conflict], []
        for wound in table.round.wounds:
            hurt = table.player(wound.seat)
            table = table.with_player(replace(hurt, damage=hurt.damage + 1))
            table = replace(table, trouble=table.trouble - 1)
        for hand in filter(table.is_forced, hands):
            table = table.with_player(replace(table.player(hand.seat), succumbed=True))
            told.append(f"{table.name_of(hand.seat)} succumbs and leaves the scene.")
        pools = [f"{player.name} {player.pool}" for player in table.players if player.pool]
        told.append(
            f"Round {table.round_number} ends: {', '.join(pools)}, Director {table.trouble}."
        )
        secrets = (f"{table.name_of(h.seat)} kept {spell(h.spare)}." for h in hands if h.spare)
        table = replace(table, round=Round(), round_number=table.round_number + 1)
        return Outcome(table, tuple(told), tuple(secrets))


@dataclass(frozen=True)
class VoidRound(Action[Table]):
    def apply(self, table: Table) -> Outcome[Table]:
        require(table.round.hands, "Nobody has rolled.")
        told = f"The Director voids round {table.round_number}."
        return Outcome(replace(table, round=Round()), (told,))


@dataclass(frozen=True)
class EndScene(Action[Table]):
    def apply(self, table: Table) -> Outcome[Table]:
        require(table.in_scene, "No scene has begun.")
        require(not table.round.hands, "Finish or void this round first.")
        returning = [f"{player.name} returns." for player in table.players if player.succumbed]
        players = tuple(replace(player, succumbed=False) for player in table.players)
        table = replace(table, players=players, in_scene=False, stakes="", round=Round())
        return Outcome(table, (f"Scene {table.scene} ends.", *returning))


@dataclass(frozen=True)
class AdoptHouseRules(Action[Table]):
    house: HouseRules

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER  # they come from the settings, which undo cannot change

    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.round.hands, "House rules change between rounds.")
        told = (
            f"House rules: tied bids go to the {self.house.tied_bids}, "
            f"and {self.house.tied_dice} ranks first in tied dice."
        )
        return Outcome(replace(table, house=self.house), (told,))


@dataclass(frozen=True)
class SwitchAdvice(Action[Table]):
    on: bool

    def apply(self, table: Table) -> Outcome[Table]:
        return Outcome(
            replace(table, advice=self.on), (f"Advice is {'on' if self.on else 'off'}.",)
        )
