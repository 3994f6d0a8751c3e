"""The Director's map of who trusts whom. All of it is secret."""

from collections import deque
from dataclasses import dataclass, replace

from rules.dice import Pool
from rules.refusal import RuleError

STRONGEST_LINK = 3


@dataclass(frozen=True)
class Contact:
    """A person or a group on the Director's map."""

    name: str
    is_group: bool = False
    group: str | None = None
    paranoia: int = 0


@dataclass(frozen=True)
class Link:
    """How far two contacts trust each other."""

    ends: tuple[str, str]
    rating: int


@dataclass(frozen=True)
class Standing:
    """One player's Trust with one contact or group."""

    seat: int
    contact: str
    earned: int = 0
    introduced: int = 0
    betrayed: bool = False  # the group's Trust no longer counts with this contact


@dataclass(frozen=True)
class Route:
    """A chain of links for an introduction, rated as its weakest link is."""

    stops: tuple[str, ...]
    rating: int


@dataclass(frozen=True)
class Network:
    """The Director's map: contacts, their links, and each player's Trust."""

    contacts: tuple[Contact, ...] = ()
    links: tuple[Link, ...] = ()
    standings: tuple[Standing, ...] = ()
    one_tally: bool = False  # Paranoia is kept for the whole map, not for each contact
    tally: int = 0

    def contact(self, name: str) -> Contact:
        for contact in self.contacts:
            if contact.name == name:
                return contact
        raise RuleError(f"{name} is not on the map.")

    def rating(self, one: str, other: str) -> int | None:
        return next((link.rating for link in self.links if {*link.ends} == {one, other}), None)

    def standing(self, seat: int, name: str) -> Standing:
        known = (each for each in self.standings if (each.seat, each.contact) == (seat, name))
        return next(known, Standing(seat, name))

    def trust(self, seat: int, name: str) -> int:
        """The player's own Trust or an introduction's, whichever is more."""
        standing, group = self.standing(seat, name), self.contact(name).group
        shared = self.standing(seat, group if group and not standing.betrayed else "")
        return max(standing.earned + shared.earned, standing.introduced, shared.introduced)

    def paranoia(self, name: str) -> int:
        return self.tally if self.one_tally else self.contact(name).paranoia

    def pool(self, seat: int, name: str) -> Pool:
        return Pool(self.trust(seat, name), self.paranoia(name))

    def best_route(self, start: str, end: str) -> Route | None:
        """The shortest of the routes whose weakest link is strongest."""
        for rating in range(STRONGEST_LINK, -1, -1):
            ends = [link.ends for link in self.links if link.rating >= rating]
            steps = ends + [(other, one) for one, other in ends]
            routes: deque[tuple[str, ...]] = deque([(start,)])
            reached = {start}
            while routes:
                stops = routes.popleft()
                for here, there in steps:
                    if here == stops[-1] and there not in reached:
                        if there == end:
                            return Route((*stops, end), rating)
                        reached.add(there)
                        routes.append((*stops, there))
        return None

    def with_contact(self, changed: Contact) -> "Network":
        contacts = (changed if each.name == changed.name else each for each in self.contacts)
        return replace(self, contacts=tuple(contacts))

    def with_standing(self, changed: Standing) -> "Network":
        old = self.standing(changed.seat, changed.contact)
        return replace(self, standings=(*(each for each in self.standings if each != old), changed))
