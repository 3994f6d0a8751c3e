"""The Director's trust network. Only a roll made in the open tells the table anything."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.dice import MOST_DICE, Dice, Pool, count_dice, highest_first, spell
from rules.refusal import RuleError, require, tidy_name
from rules.samsara.bids import Kind
from rules.samsara.omens import TRUST_RESULTS, read_omen
from rules.samsara.table import Table
from rules.samsara.trust import STRONGEST_LINK, Contact, Link, Network, Standing


class _MapChange(Action[Table]):
    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER

    @abstractmethod
    def change(self, table: Table) -> tuple[Network, str]:
        """The new map, and a line for the Director's record."""

    def apply(self, table: Table) -> Outcome[Table]:
        network, secret = self.change(table)
        seats = {0, *(standing.seat for standing in network.standings)}
        for name in (contact.name for contact in network.contacts):
            most = max(network.trust(seat, name) for seat in seats) + network.paranoia(name)
            require(most <= MOST_DICE, f"A roll with {name} would pass {MOST_DICE} dice.")
        return Outcome(replace(table, network=network), secrets=(secret,))


def _unused_name(network: Network, text: str, old: str | None = None) -> str:
    name = tidy_name(text)
    taken = {contact.name.casefold() for contact in network.contacts if contact.name != old}
    require(name.casefold() not in taken, f"{name} is already on the map.")
    return name


def _alarmed(network: Network, name: str, by: int) -> Network:
    paranoia = network.paranoia(name) + by
    require(paranoia >= 0, "There is no Paranoia to remove.")
    if network.one_tally:
        return replace(network, tally=paranoia)
    return network.with_contact(replace(network.contact(name), paranoia=paranoia))


@dataclass(frozen=True)
class AddContact(_MapChange):
    name: str
    is_group: bool = False

    def change(self, table: Table) -> tuple[Network, str]:
        network = table.network
        contact = Contact(_unused_name(network, self.name), self.is_group)
        return replace(network, contacts=(*network.contacts, contact)), f"{contact.name} is mapped."


@dataclass(frozen=True)
class RenameContact(_MapChange):
    contact: str
    name: str

    def change(self, table: Table) -> tuple[Network, str]:
        network, old = table.network, table.network.contact(self.contact).name
        new = _unused_name(network, self.name, old)

        def renamed(name: str) -> str:
            return new if name == old else name

        contacts = (
            replace(each, name=renamed(each.name), group=each.group and renamed(each.group))
            for each in network.contacts
        )
        links = (Link((renamed(k.ends[0]), renamed(k.ends[1])), k.rating) for k in network.links)
        standings = (replace(each, contact=renamed(each.contact)) for each in network.standings)
        network = replace(
            network, contacts=tuple(contacts), links=tuple(links), standings=tuple(standings)
        )
        return network, f"{old} is now called {new}."


@dataclass(frozen=True)
class RemoveContact(_MapChange):
    contact: str

    def change(self, table: Table) -> tuple[Network, str]:
        network, gone = table.network, table.network.contact(self.contact).name
        kept = (each for each in network.contacts if each.name != gone)
        network = replace(
            network,
            contacts=tuple(replace(c, group=None) if c.group == gone else c for c in kept),
            links=tuple(link for link in network.links if gone not in link.ends),
            standings=tuple(each for each in network.standings if each.contact != gone),
        )
        return network, f"{gone} is off the map."


@dataclass(frozen=True)
class SetGroup(_MapChange):
    contact: str
    group: str | None

    def change(self, table: Table) -> tuple[Network, str]:
        network, contact = table.network, table.network.contact(self.contact)
        require(not contact.is_group, "A group cannot belong to a group.")
        require(
            not self.group or network.contact(self.group).is_group, f"{self.group} is no group."
        )
        secret = f"{contact.name} belongs to {self.group or 'no group'}."
        return network.with_contact(replace(contact, group=self.group)), secret


@dataclass(frozen=True)
class SetLink(_MapChange):
    ends: tuple[str, str]
    rating: int | None  # none removes the link

    def change(self, table: Table) -> tuple[Network, str]:
        network = table.network
        one, other = (network.contact(end).name for end in self.ends)
        require(one != other, "A link joins two different contacts.")
        links = tuple(link for link in network.links if {*link.ends} != {one, other})
        if self.rating is None:
            return replace(network, links=links), f"{one} and {other} are no longer linked."
        require(0 <= self.rating <= STRONGEST_LINK, f"A link is rated 0 to {STRONGEST_LINK}.")
        network = replace(network, links=(*links, Link(self.ends, self.rating)))
        return network, f"{one} and {other} are linked at {self.rating}."


@dataclass(frozen=True)
class ChangeTrust(_MapChange):
    """An untrustworthy act costs an earned die and an introduced one, so that it always counts."""

    seat: int
    contact: str
    by: int

    def change(self, table: Table) -> tuple[Network, str]:
        network, name = table.network, table.player(self.seat).name
        old = network.standing(self.seat, network.contact(self.contact).name)
        require(self.by > 0 or old.earned or old.introduced, f"{name} has no Trust here to lose.")
        earned, introduced = max(old.earned + self.by, 0), max(old.introduced + min(self.by, 0), 0)
        network = network.with_standing(replace(old, earned=earned, introduced=introduced))
        return (
            network,
            f"{name} has {network.trust(self.seat, self.contact)} Trust with {self.contact}.",
        )


@dataclass(frozen=True)
class ChangeParanoia(_MapChange):
    contact: str
    by: int

    def change(self, table: Table) -> tuple[Network, str]:
        network = _alarmed(table.network, self.contact, self.by)
        holder = "The map" if network.one_tally else self.contact
        return network, f"{holder} has {network.paranoia(self.contact)} Paranoia."


@dataclass(frozen=True)
class KeepOneTally(_MapChange):
    one_tally: bool

    def change(self, table: Table) -> tuple[Network, str]:
        secret = f"Paranoia is kept for {'the map' if self.one_tally else 'each contact'}."
        return replace(table.network, one_tally=self.one_tally), secret


@dataclass(frozen=True)
class Introduce(_MapChange):
    seat: int
    go_between: str
    contact: str
    lent: int
    extorted: bool = False

    def change(self, table: Table) -> tuple[Network, str]:
        network, name = table.network, table.player(self.seat).name
        route = network.best_route(self.go_between, self.contact)
        if route is None:
            raise RuleError(f"No links lead from {self.go_between} to {self.contact}.")
        require(0 <= self.lent <= route.rating, f"That route carries at most {route.rating} Trust.")
        old = network.standing(self.seat, self.contact)
        network = network.with_standing(replace(old, introduced=max(old.introduced, self.lent)))
        secret = (
            f"{self.go_between} introduces {name} to {self.contact} with "
            f"{count_dice(self.lent, 'Trust')}{', under extortion' * self.extorted}."
        )
        return _alarmed(network, self.contact, int(self.extorted)), secret


@dataclass(frozen=True)
class RollTrust(Action[Table]):
    dice: Dice
    favour: tuple[int, str] | None = None  # who asks whom; none for a quick roll
    secret: bool = True

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER if self.secret else Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        pool, result, about, cost = Pool.of(self.dice), read_omen(self.dice), "", ""
        require(pool.size and not pool.trouble, "Roll Trust and Paranoia dice.")
        if self.favour:
            seat, contact = self.favour
            require(pool == table.network.pool(seat, contact), "Roll the whole pool.")
            about = f" for {table.player(seat).name} with {contact}"
            if result is Kind.BAD:
                cost = f" {pool.good} Trust is lost." * bool(pool.good)
                lost = Standing(seat, contact, betrayed=True)
                table = replace(table, network=table.network.with_standing(lost))
        rolled = spell(highest_first(self.dice))
        line = (f"Trust roll{about}: {TRUST_RESULTS[result][0]} ({rolled}).{cost}",)
        return Outcome(table, secrets=line) if self.secret else Outcome(table, line)
