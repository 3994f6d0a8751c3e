"""Players come and go, and their characters grow."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR, newcomer, unused_name
from rules.dice import Pool, Role, count_dice, require_within_limit
from rules.refusal import require, tidy
from rules.samsara.characters import Aim, Deed, Intent, Player
from rules.samsara.table import Table


def _deed(player: Player, index: int) -> Deed:
    require(0 <= index < len(player.deeds), f"{player.name} has no such deed.")
    return player.deeds[index]


def _with_deed(table: Table, player: Player, index: int, deed: Deed) -> Table:
    deeds = (*player.deeds[:index], deed, *player.deeds[index + 1 :])
    return table.with_player(replace(player, deeds=deeds))


def _quoted(deed: Deed) -> str:
    return f": {deed.text}" if deed.text else "."


@dataclass(frozen=True)
class Join(Action[Table]):
    """With no pool, the first roll sets it."""

    pool: Pool | None

    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.round.revealed, "That must wait until this round is over.")
        seat, name = newcomer({each.seat: each.name for each in table.players})
        if self.pool is None:
            return Outcome(table.with_player(Player(seat, name)), (f"{name} joins.",))
        player = Player(seat, name).with_pool(self.pool)
        return Outcome(table.with_player(player), (f"{name} joins with {self.pool}.",))


@dataclass(frozen=True)
class Leave(Action[Table]):
    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        table.require_unrolled(self.seat)
        standings = tuple(each for each in table.network.standings if each.seat != self.seat)
        out = tuple(seat for seat in table.round.sitting_out if seat != self.seat)
        table = replace(
            table.without_hand(self.seat).with_round(sitting_out=out),
            players=tuple(each for each in table.players if each != player),
            network=replace(table.network, standings=standings),
        )
        return Outcome(table, (f"{player.name} leaves the campaign.",))


@dataclass(frozen=True)
class StepAway(Action[Table]):
    """Out of every round until further notice."""

    seat: int
    away: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        table.require_unrolled(self.seat)
        told = f"{player.name} {'sits out' if self.away else 'is back'}."
        return Outcome(table.with_player(replace(player, away=self.away)), (told,))


@dataclass(frozen=True)
class SetPool(Action[Table]):
    seat: int
    pool: Pool

    def apply(self, table: Table) -> Outcome[Table]:
        table.require_unrolled(self.seat)
        held = count_dice(self.pool.size, "trouble") if self.seat == DIRECTOR else self.pool
        told = f"{table.name_of(self.seat)} now has {held}."
        table = table.with_pool(self.seat, self.pool)
        return Outcome(table if self.pool.size else table.without_hand(self.seat), (told,))


@dataclass(frozen=True)
class Describe(Action[Table]):
    seat: int
    name: str
    concept: str

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        taken = (each.name for each in table.players if each != player)
        name, concept = unused_name(self.name, ("Director", *taken)), tidy(self.concept)
        told = f"{player.name} is now {', '.join(filter(None, (name, concept)))}."
        return Outcome(table.with_player(replace(player, name=name, concept=concept)), (told,))


@dataclass(frozen=True)
class EarnDie(Action[Table]):
    seat: int
    role: Role
    text: str = ""

    def apply(self, table: Table) -> Outcome[Table]:
        player, deed = table.player(self.seat), Deed(self.role, tidy(self.text))
        table.require_unrolled(self.seat)
        require(self.role is not Role.TROUBLE, "A deed is good or bad.")
        require(player.deeds, f"{player.name} needs a pool first.")
        require_within_limit(len(player.deeds) + player.damage + 1)
        table = table.with_player(replace(player, deeds=(*player.deeds, deed)))
        return Outcome(table, (f"{player.name} earns a {self.role} die{_quoted(deed)}",))


@dataclass(frozen=True)
class WriteDeed(Action[Table]):
    seat: int
    index: int
    text: str
    powers: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        powers, traits = (
            tuple(filter(None, map(tidy, each))) for each in (self.powers, self.traits)
        )
        deed = Deed(_deed(player, self.index).role, tidy(self.text), powers, traits)
        told = f"{player.name} writes a {deed.role} deed{_quoted(deed)}"
        if powers or traits:
            told += f" (It explains {', '.join(powers + traits)}.)"
        return Outcome(_with_deed(table, player, self.index, deed), (told,))


@dataclass(frozen=True)
class Atone(Action[Table]):
    seat: int
    index: int

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        deed = _deed(player, self.index)
        table.require_unrolled(self.seat)
        require(deed.role is Role.BAD, "Only a misdeed can be atoned for.")
        table = _with_deed(table, player, self.index, replace(deed, role=Role.GOOD))
        return Outcome(table, (f"{player.name} atones for a misdeed{_quoted(deed)}",))


@dataclass(frozen=True)
class RemoveDamage(Action[Table]):
    """The die leaves play; it does not go back to the Director."""

    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        table.require_unrolled(self.seat)
        require(player.damage, f"{player.name} has no damage.")
        told = f"{player.name} removes one damage, with the Director's approval."
        return Outcome(table.with_player(replace(player, damage=player.damage - 1)), (told,))


@dataclass(frozen=True)
class SetAim(Action[Table]):
    seat: int
    aim: Aim

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER

    def apply(self, table: Table) -> Outcome[Table]:
        if self.seat == DIRECTOR:
            require(self.aim.intent is Intent.ANY, "The Director's bids have no kind.")
            return Outcome(replace(table, director_aim=self.aim))
        return Outcome(table.with_player(replace(table.player(self.seat), aim=self.aim)))
