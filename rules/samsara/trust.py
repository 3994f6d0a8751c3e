"""The Director's map of who trusts whom. All of it is secret."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules.dice import Pool
from rules.ids import GivesIds, Id, Identified, Numbering, fill_in, find, lack_ids
from rules.refusal import GoneError

STRONGEST_LINK = 3


@dataclass(frozen=True)
class Contact(Identified):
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
class Network(GivesIds):
    """The Director's map. It gives its own ids, so that no public id betrays a contact."""

    contacts: tuple[Contact, ...] = ()
    links: tuple[Link, ...] = ()
    standings: tuple[Standing, ...] = ()
    one_tally: bool = False  # Paranoia is kept for the whole map, not for each contact
    tally: int = 0

    def __post_init__(self) -> None:
        if lack_ids(ids := [each.id for each in self.contacts], self.last_id):
            numbering = Numbering(self.last_id, ids)
            fill_in(self, contacts=numbering.of(self.contacts), last_id=numbering.last_id)

    # A map never changes, so each of these is worked out at most once for it.
    @cached_property
    def _contacts(self) -> dict[str, Contact]:
        return {contact.name: contact for contact in self.contacts}

    @cached_property
    def _standings(self) -> dict[tuple[int, str], Standing]:
        return {(each.seat, each.contact): each for each in self.standings}

    @cached_property
    def _ratings(self) -> dict[str, dict[str, int]]:
        ratings: dict[str, dict[str, int]] = {}
        for link in self.links:
            for here, there in (link.ends, link.ends[::-1]):
                ratings.setdefault(here, {})[there] = link.rating
        return ratings

    @cached_property
    def _routes(self) -> dict[str, dict[str, Route]]:
        return {}  # by their end, as they are asked for

    @cached_property
    def highest_trust(self) -> dict[str, int]:
        """By contact, the most Trust that any player has there."""
        seats = {standing.seat for standing in self.standings}
        return {
            name: max((self.trust(seat, name) for seat in seats), default=0)
            for name in self._contacts
        }

    def contact(self, which: Id | str) -> Contact:
        if isinstance(which, Id):
            return find(self.contacts, which, "contact")
        if which not in self._contacts:
            raise GoneError(f"{which} is not on the map.")
        return self._contacts[which]

    def rating(self, one: str, other: str) -> int | None:
        return self._ratings.get(one, {}).get(other)

    def standing(self, seat: int, name: str) -> Standing:
        return self._standings.get((seat, name)) or Standing(seat, name)

    def trust(self, seat: int, name: str) -> int:
        """The player's own Trust or an introduction's, whichever is more."""
        own, group = self.standing(seat, name), self.contact(name).group
        if not group or own.betrayed:
            return max(own.earned, own.introduced)
        shared = self.standing(seat, group)
        return max(own.earned + shared.earned, own.introduced, shared.introduced)

    def paranoia(self, name: str) -> int:
        return self.tally if self.one_tally else self.contact(name).paranoia

    def pool(self, seat: int, name: str) -> Pool:
        return Pool(self.trust(seat, name), self.paranoia(name))

    def routes_to(self, end: str) -> Mapping[str, Route]:
        """By its start, the shortest of the routes whose weakest link is strongest.

        Ratings are few, so the widest paths come from one breadth-first search for each.
        """
        if end not in self._routes:
            routes: dict[str, Route] = {}
            for rating in range(STRONGEST_LINK, -1, -1):
                for stops in self._shortest_ways(end, rating):
                    routes.setdefault(stops[0], Route(stops, rating))
            self._routes[end] = routes
        return self._routes[end]

    def _shortest_ways(self, end: str, least_rating: int) -> Iterator[tuple[str, ...]]:
        ways: deque[tuple[str, ...]] = deque([(end,)])
        reached = {end}
        while ways:
            stops = ways.popleft()
            for start, rating in self._ratings.get(stops[0], {}).items():
                if rating >= least_rating and start not in reached:
                    reached.add(start)
                    ways.append((start, *stops))
                    yield ways[-1]

    def best_route(self, start: str, end: str) -> Route | None:
        return self.routes_to(end).get(start)

    def with_contact(self, changed: Contact) -> "Network":
        contacts = (changed if each.name == changed.name else each for each in self.contacts)
        return replace(self, contacts=tuple(contacts))

    def with_standing(self, changed: Standing) -> "Network":
        old = self.standing(changed.seat, changed.contact)
        others = (each for each in self.standings if each is not old)
        return replace(self, standings=(*others, changed))
