"""The Director's trust network. Only a roll made in the open tells the table anything."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from rules.action import Action, Outcome, Undoing
from rules.dice import MOST_DICE, Dice, Pool, highest_first
from rules.events import Event, SecretEvent
from rules.ids import Id
from rules.polyhedra import Source
from rules.refusal import RuleError, require, tidy_name
from rules.samsara.bids import BidKind
from rules.samsara.events import trust as events
from rules.samsara.place_and_trust_rolls import result_of
from rules.samsara.table import Table
from rules.samsara.trust import STRONGEST_LINK, Contact, Link, Network, Standing


class _MapChange(Action[Table]):
    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER

    @abstractmethod
    def change(self, table: Table) -> tuple[Network, SecretEvent | None]:
        """The new map, and an event for the Director's record."""

    def apply(self, table: Table) -> Outcome[Table]:
        network, event = self.change(table)
        for name, trust in network.highest_trust.items():
            most = trust + network.paranoia(name)
            require(most <= MOST_DICE, f"A roll with {name} would pass {MOST_DICE} dice.")
        return Outcome(replace(table, network=network), (event,) if event else ())


def _unused_name(network: Network, text: str, old: str | None = None) -> str:
    name = tidy_name(text)
    taken = {contact.name.casefold() for contact in network.contacts if contact.name != old}
    require(name.casefold() not in taken, f"{name} is already on the map.")
    return name


def _with_more_paranoia(network: Network, name: str, by: int) -> Network:
    paranoia = network.paranoia(name) + by
    require(paranoia >= 0, "There is no Paranoia to remove.")
    if network.one_tally:
        return replace(network, tally=paranoia)
    return network.with_contact(replace(network.contact(name), paranoia=paranoia))


@dataclass(frozen=True)
class AddContact(_MapChange):
    """Puts a person or a group on the map."""

    name: str
    is_group: bool = False

    def change(self, table: Table) -> tuple[Network, SecretEvent]:
        network = table.network
        contact = Contact(_unused_name(network, self.name), self.is_group)
        added = events.ContactAdded(contact.name)
        return replace(network, contacts=(*network.contacts, contact)), added


@dataclass(frozen=True)
class RenameContact(_MapChange):
    """Gives a contact a new name, everywhere on the map."""

    contact: Id | str
    name: str

    def change(self, table: Table) -> tuple[Network, SecretEvent | None]:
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
        return network, None if new == old else events.ContactRenamed(old, new)


@dataclass(frozen=True)
class RemoveContact(_MapChange):
    """Takes a contact off the map, with its links and its Trust."""

    contact: Id | str

    def change(self, table: Table) -> tuple[Network, SecretEvent]:
        network, gone = table.network, table.network.contact(self.contact).name
        kept = (each for each in network.contacts if each.name != gone)
        network = replace(
            network,
            contacts=tuple(replace(c, group=None) if c.group == gone else c for c in kept),
            links=tuple(link for link in network.links if gone not in link.ends),
            standings=tuple(each for each in network.standings if each.contact != gone),
        )
        return network, events.ContactRemoved(gone)


@dataclass(frozen=True)
class SetGroup(_MapChange):
    """Puts a contact in a group, or in none."""

    contact: Id | str
    group: Id | str | None

    def change(self, table: Table) -> tuple[Network, SecretEvent]:
        network, contact = table.network, table.network.contact(self.contact)
        require(not contact.is_group, "A group cannot belong to a group.")
        group = network.contact(self.group).name if self.group else None
        require(not group or network.contact(group).is_group, f"{group} is no group.")
        event = events.GroupSet(contact.name, group)
        return network.with_contact(replace(contact, group=group)), event


@dataclass(frozen=True)
class SetLink(_MapChange):
    """Rates the link between two contacts, or removes it."""

    ends: tuple[Id | str, Id | str]
    rating: int | None  # none removes the link

    def change(self, table: Table) -> tuple[Network, SecretEvent]:
        network = table.network
        one, other = (network.contact(end).name for end in self.ends)
        require(one != other, "A link joins two different contacts.")
        links = tuple(link for link in network.links if {*link.ends} != {one, other})
        if self.rating is None:
            return replace(network, links=links), events.LinkSet(one, other, None)
        require(0 <= self.rating <= STRONGEST_LINK, f"A link is rated 0 to {STRONGEST_LINK}.")
        network = replace(network, links=(*links, Link((one, other), self.rating)))
        return network, events.LinkSet(one, other, self.rating)


@dataclass(frozen=True)
class ChangeTrust(_MapChange):
    """An untrustworthy act costs an earned die and an introduced one, so that it always counts."""

    seat: int
    contact: Id | str
    by: int

    def change(self, table: Table) -> tuple[Network, SecretEvent]:
        network, name = table.network, table.player(self.seat).name
        old = network.standing(self.seat, network.contact(self.contact).name)
        require(self.by > 0 or old.earned or old.introduced, f"{name} has no Trust here to lose.")
        earned, introduced = max(old.earned + self.by, 0), max(old.introduced + min(self.by, 0), 0)
        network = network.with_standing(replace(old, earned=earned, introduced=introduced))
        trust = network.trust(self.seat, old.contact)
        return network, events.TrustChanged(name, old.contact, trust)


@dataclass(frozen=True)
class ChangeParanoia(_MapChange):
    """Raises or lowers a contact's Paranoia."""

    contact: Id | str
    by: int

    def change(self, table: Table) -> tuple[Network, SecretEvent]:
        contact = table.network.contact(self.contact).name
        network = _with_more_paranoia(table.network, contact, self.by)
        holder = None if network.one_tally else contact
        return network, events.ParanoiaChanged(holder, network.paranoia(contact))


@dataclass(frozen=True)
class KeepOneTally(_MapChange):
    """Keeps Paranoia for the whole map, or for each contact."""

    one_tally: bool

    def change(self, table: Table) -> tuple[Network, SecretEvent]:
        event = events.TallyChosen(self.one_tally)
        return replace(table.network, one_tally=self.one_tally), event


@dataclass(frozen=True)
class Introduce(_MapChange):
    """A go-between lends a player Trust with a contact. Extortion adds Paranoia."""

    seat: int
    go_between: Id | str
    contact: Id | str
    lent: int
    extorted: bool = False

    def change(self, table: Table) -> tuple[Network, SecretEvent]:
        network, name = table.network, table.player(self.seat).name
        go_between, contact = (network.contact(e).name for e in (self.go_between, self.contact))
        route = network.best_route(go_between, contact)
        if route is None:
            raise RuleError(f"No links lead from {go_between} to {contact}.")
        require(0 <= self.lent <= route.rating, f"That route carries at most {route.rating} Trust.")
        old = network.standing(self.seat, contact)
        network = network.with_standing(replace(old, introduced=max(old.introduced, self.lent)))
        event = events.Introduced(name, go_between, contact, self.lent, self.extorted)
        return _with_more_paranoia(network, contact, 1 if self.extorted else 0), event


@dataclass(frozen=True)
class RollTrust(Action[Table]):
    """Rolls Trust against Paranoia. A betrayal costs the player their Trust there."""

    dice: Dice
    favour: tuple[int, Id | str] | None = None  # who asks whom; none for a quick roll
    secret: bool = True
    source: Source = "camera"
    call: int | None = None

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER if self.secret else Undoing.BARRED

    def apply(self, table: Table) -> Outcome[Table]:
        pool, result = Pool.of(self.dice), result_of(self.dice)
        require(pool.size and not pool.trouble, "Roll Trust and Paranoia dice.")
        event = events.TrustRolled(highest_first(self.dice), result, self.source, self.secret)
        if self.favour:
            seat, contact = self.favour[0], table.network.contact(self.favour[1]).name
            require(pool == table.network.pool(seat, contact), "Roll the whole pool.")
            event = replace(event, seat=seat, name=table.player(seat).name, contact=contact)
            if result is BidKind.BAD:
                lost = Standing(seat, contact, betrayed=True)
                table = replace(table, network=table.network.with_standing(lost))
        return Outcome(table.without_call(self.call), (event,))


@dataclass(frozen=True)
class RollForNewContact(Action[Table]):
    """A secret roll for someone not yet on the map, who gets the Trust and Paranoia rolled."""

    name: str
    seat: int
    dice: Dice
    source: Source = "camera"
    call: int | None = None

    @property
    def undoing(self) -> Undoing:
        return Undoing.PASSED_OVER

    def apply(self, table: Table) -> Outcome[Table]:
        name, pool, network = tidy_name(self.name), Pool.of(self.dice), table.network
        steps: list[Action[Table]] = [AddContact(name)]
        if pool.good:
            steps.append(ChangeTrust(self.seat, name, pool.good))
        if network.one_tally:
            require(pool.bad == network.tally, f"The map's Paranoia is {network.tally}.")
        elif pool.bad:
            steps.append(ChangeParanoia(name, pool.bad))
        happened: list[Event] = []
        for step in (*steps, RollTrust(self.dice, (self.seat, name), source=self.source)):
            outcome = step.apply(table)
            table = outcome.state
            happened += outcome.events
        return Outcome(table.without_call(self.call), tuple(happened))
