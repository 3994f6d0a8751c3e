"""Players come and go, and their characters grow."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.campaign import DIRECTOR, newcomer, unused_name
from rules.campaign_events import Joined, Left, Renamed
from rules.dice import Pool, Role, require_within_limit
from rules.edits import CHANGED_MEANWHILE, Changes, edited, rewritten
from rules.ids import Id
from rules.refusal import require, tidy
from rules.samsara.characters import Aim, Deed, Intent, Player
from rules.samsara.events import characters as events
from rules.samsara.table import Table


def _with_deed(table: Table, player: Player, deed: Deed) -> Table:
    deeds = tuple(deed if each.id == deed.id else each for each in player.deeds)
    return table.with_player(replace(player, deeds=deeds))


def _rewritten_deed(table: Table, seat: int, deed: Deed) -> Outcome[Table]:
    player = table.player(seat)
    index = [each.id for each in player.deeds].index(deed.id)
    event = events.DeedWritten(player.name, index, deed)
    return edited(table, _with_deed(table, player, deed), event)


@dataclass(frozen=True)
class Join(Action[Table]):
    """Seats a new player. With no pool, their first roll sets it."""

    pool: Pool | None

    def apply(self, table: Table) -> Outcome[Table]:
        require(not table.round.revealed, "That must wait until this round is over.")
        seat, name = newcomer({each.seat: each.name for each in table.players})
        if self.pool is None:
            return Outcome(table.with_player(Player(seat, name)), (Joined(name),))
        player = Player(seat, name).with_pool(self.pool)
        return Outcome(table.with_player(player), (events.JoinedWithPool(name, self.pool),))


@dataclass(frozen=True)
class Leave(Action[Table]):
    """Frees a seat, and forgets its character and their Trust."""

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
            karma_calls=tuple(each for each in table.karma_calls if each.seat != self.seat),
        )
        return Outcome(table, (Left(player.name),))


@dataclass(frozen=True)
class StepAway(Action[Table]):
    """Out of every round until further notice."""

    seat: int
    away: bool = True

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        table.require_unrolled(self.seat)
        event = events.SteppedAway(player.name, self.away)
        return Outcome(table.with_player(replace(player, away=self.away)), (event,))


@dataclass(frozen=True)
class SetPool(Action[Table]):
    """Sets a player's whole pool, or the Director's trouble count."""

    seat: int
    pool: Pool

    def apply(self, table: Table) -> Outcome[Table]:
        table.require_unrolled(self.seat)
        changed = table.with_pool(self.seat, self.pool)
        if not self.pool.size:
            changed = changed.without_hand(self.seat)
        return Outcome(changed, (events.PoolSet(self.seat, table.name_of(self.seat), self.pool),))


@dataclass(frozen=True)
class ChangePool(Action[Table]):
    """Sets the count of some roles in a pool, and leaves the others as they are."""

    seat: int
    counts: Changes[Role]

    def apply(self, table: Table) -> Outcome[Table]:
        held = table.pool_of(self.seat)
        pool = (held or Pool()).with_counts(self.counts)
        return Outcome(table) if pool == held else SetPool(self.seat, pool).apply(table)


@dataclass(frozen=True)
class Rename(Action[Table]):
    """Gives a character a new name."""

    seat: int
    name: str

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        taken = (each.name for each in table.players if each != player)
        name = unused_name(self.name, ("Director", *taken))
        renamed = table.with_player(replace(player, name=name))
        return edited(table, renamed, Renamed(player.name, name))


@dataclass(frozen=True)
class SetConcept(Action[Table]):
    """Writes a character's concept. A blank text clears it."""

    seat: int
    concept: str

    def apply(self, table: Table) -> Outcome[Table]:
        player = replace(table.player(self.seat), concept=tidy(self.concept))
        event = events.ConceptSet(player.name, player.concept)
        return edited(table, table.with_player(player), event)


@dataclass(frozen=True)
class Describe(Action[Table]):
    """Sets both name and concept, as a campaign file does."""

    seat: int
    name: str
    concept: str

    def apply(self, table: Table) -> Outcome[Table]:
        named = Rename(self.seat, self.name).apply(table)
        described = SetConcept(self.seat, self.concept).apply(named.state)
        return Outcome(described.state, named.events + described.events)


@dataclass(frozen=True)
class EarnDie(Action[Table]):
    """Adds a karma die, with the deed that earned it."""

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
        return Outcome(table, (events.DieEarned(player.name, self.role, deed.text),))


@dataclass(frozen=True)
class WriteDeed(Action[Table]):
    """Writes a whole deed, as a campaign file does."""

    seat: int
    index: Id | int
    text: str
    powers: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    def apply(self, table: Table) -> Outcome[Table]:
        powers, traits = (
            tuple(filter(None, map(tidy, each))) for each in (self.powers, self.traits)
        )
        deed = table.player(self.seat).deed(self.index)
        deed = replace(deed, text=tidy(self.text), powers=powers, traits=traits)
        return _rewritten_deed(table, self.seat, deed)


@dataclass(frozen=True)
class SetDeedText(Action[Table]):
    """Writes a deed in place of its `old` text, and keeps what it explains."""

    seat: int
    index: Id | int
    old: str
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        deed = table.player(self.seat).deed(self.index)
        require(deed.text == self.old, CHANGED_MEANWHILE)
        return _rewritten_deed(table, self.seat, replace(deed, text=tidy(self.text)))


@dataclass(frozen=True)
class WritePower(Action[Table]):
    """Writes one power of a deed. A blank `old` adds it, and a blank `text` removes it."""

    seat: int
    index: Id | int
    old: str
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        deed = table.player(self.seat).deed(self.index)
        powers = rewritten(deed.powers, self.old or None, tidy(self.text) or None)
        return _rewritten_deed(table, self.seat, replace(deed, powers=powers))


@dataclass(frozen=True)
class WriteTrait(Action[Table]):
    """Writes one trait of a deed. A blank `old` adds it, and a blank `text` removes it."""

    seat: int
    index: Id | int
    old: str
    text: str

    def apply(self, table: Table) -> Outcome[Table]:
        deed = table.player(self.seat).deed(self.index)
        traits = rewritten(deed.traits, self.old or None, tidy(self.text) or None)
        return _rewritten_deed(table, self.seat, replace(deed, traits=traits))


@dataclass(frozen=True)
class Atone(Action[Table]):
    """Turns a bad deed's die good."""

    seat: int
    index: Id | int

    def by_id(self, table: Table) -> "Atone":
        return Atone(self.seat, Id(table.player(self.seat).deed(self.index).id))

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        deed = player.deed(self.index)
        table.require_unrolled(self.seat)
        require(deed.role is Role.BAD, "Only a misdeed can be atoned for.")
        table = _with_deed(table, player, replace(deed, role=Role.GOOD))
        return Outcome(table, (events.Atoned(player.name, deed.text),))


@dataclass(frozen=True)
class RemoveDamage(Action[Table]):
    """Heals damage. The dice leave play, and do not go back to the Director."""

    seat: int
    count: int = 1

    def apply(self, table: Table) -> Outcome[Table]:
        player = table.player(self.seat)
        table.require_unrolled(self.seat)
        require(player.damage, f"{player.name} has no damage.")
        require(0 < self.count <= player.damage, f"{player.name} has {player.damage} damage.")
        healed = table.with_player(replace(player, damage=player.damage - self.count))
        return Outcome(healed, (events.DamageRemoved(player.name, self.count),))


@dataclass(frozen=True)
class SetAim(Action[Table]):
    """Says, in private, what a seat wants from advice."""

    seat: int
    aim: Aim

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER

    def apply(self, table: Table) -> Outcome[Table]:
        if self.seat == DIRECTOR:
            require(self.aim.intent is Intent.ANY, "The Director's bids have no kind.")
            return Outcome(replace(table, director_aim=self.aim))
        player = table.player(self.seat).with_aim(self.aim, table.party_aim)
        return Outcome(table.with_player(player))
