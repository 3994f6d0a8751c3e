"""People come and go, and count their piles in."""

from dataclasses import dataclass, replace

from rules.action import Action, Outcome
from rules.campaign import DIRECTOR, GAME_MASTER, newcomer, unused_name
from rules.polyhedra import Pile, pile_of, spell_pile
from rules.refusal import require, tidy
from rules.unistat.table import Member, Table


def _require_between_conflicts(table: Table) -> None:
    """The game master's minimum, and the picks, depend on who is here and on what they hold."""
    require(table.conflict is None, "That must wait until this conflict is over.")


@dataclass(frozen=True)
class Join(Action[Table]):
    game_master: bool = False

    def apply(self, table: Table) -> Outcome[Table]:
        _require_between_conflicts(table)
        require(not (self.game_master and DIRECTOR in table.seats), "There is a game master.")
        member = (
            Member(DIRECTOR, GAME_MASTER) if self.game_master else Member(*newcomer(table.seats))
        )
        return Outcome(table.with_member(member), (f"{member.name} joins.",))


@dataclass(frozen=True)
class Leave(Action[Table]):
    seat: int

    def apply(self, table: Table) -> Outcome[Table]:
        _require_between_conflicts(table)
        who = table.member(self.seat)
        table = replace(table, members=tuple(each for each in table.members if each != who))
        return Outcome(table, (f"{who.name} leaves the campaign.",))


@dataclass(frozen=True)
class Describe(Action[Table]):
    seat: int
    name: str
    about: str

    def apply(self, table: Table) -> Outcome[Table]:
        who, about = table.member(self.seat), tidy(self.about)
        require(self.seat != DIRECTOR, "The game master has no character.")
        taken = (each.name for each in table.members if each != who)
        name = unused_name(self.name, (GAME_MASTER, *taken))
        told = f"{who.name} is now {name}{f', about {about}' * bool(about)}."
        return Outcome(table.with_member(replace(who, name=name, about=about)), (told,))


@dataclass(frozen=True)
class CountIn(Action[Table]):
    """The starting pile so far, which may take several pours."""

    seat: int
    pile: Pile

    def apply(self, table: Table) -> Outcome[Table]:
        who, pile, wanted = (
            table.member(self.seat),
            pile_of(self.pile),
            table.starting_sum(self.seat),
        )
        require(not who.counted, f"{who.name}'s pile is already counted.")
        require(sum(pile) <= wanted, f"That makes {sum(pile)}: {sum(pile) - wanted} too many.")
        table = table.with_member(replace(who, pile=pile, counted=sum(pile) == wanted))
        return Outcome(table, (f"{who.name} has {spell_pile(pile)}: {sum(pile)} of {wanted}.",))


@dataclass(frozen=True)
class ChangePile(Action[Table]):
    """To any sum, since piles drift."""

    seat: int
    pile: Pile

    def apply(self, table: Table) -> Outcome[Table]:
        _require_between_conflicts(table)
        before = table.member(self.seat)
        who = replace(before, pile=pile_of(self.pile), counted=True)
        sums = f"{sum(who.pile)} (was {sum(before.pile)})"
        told = f"{who.name}'s pile is now {spell_pile(who.pile)}: {sums}."
        return Outcome(table.with_member(who), (told,))
