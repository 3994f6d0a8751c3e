"""A Samsara campaign, as a Director prepares it in a text file."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from kiosk.storage.prepared import Builder, Prepared
from kiosk.tomlfile import AnyCase, Section, TomlFile
from rules.dice import MOST_DICE, Pool, Role, parse_pool
from rules.refusal import as_seen, require, tidy
from rules.samsara.actions import characters, places, trust
from rules.samsara.bids import BidKind
from rules.samsara.places import Condition
from rules.samsara.table import Table
from rules.samsara.trust import Contact, Link, Standing

Count = Annotated[int, Field(ge=0, le=MOST_DICE, strict=True)]
_MOST_ENTRIES = 200


class _Deed(Section):
    karma: AnyCase[Literal["good", "bad"]]
    text: str = ""
    powers: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()


class _Player(Section):
    name: str = ""
    concept: str = ""
    pool: str = ""
    deed: list[_Deed] = Field([], max_length=MOST_DICE)


class _Place(Section):
    name: str
    good_dice: Count = 2
    bad_dice: Count = 2
    problems: tuple[str, ...] = ()
    good: tuple[str, ...] = ()
    mixed: tuple[str, ...] = ()
    bad: tuple[str, ...] = ()


class _Group(Section):
    name: str
    paranoia: Count = 0
    trust: dict[str, Count] = Field({})


class _Contact(_Group):
    group: str = ""


class _Link(Section):
    between: tuple[str, str]
    rating: Count


class _Campaign(Prepared):
    paranoia: Count | None = None
    player: list[_Player] = Field([])
    place: list[_Place] = Field([], max_length=_MOST_ENTRIES)
    group: list[_Group] = Field([], max_length=_MOST_ENTRIES)
    contact: list[_Contact] = Field([], max_length=_MOST_ENTRIES)
    link: list[_Link] = Field([], max_length=5 * _MOST_ENTRIES)


def _key(name: str) -> str:
    return as_seen(name).casefold()


class _Builder(Builder[Table, _Campaign]):
    shape = _Campaign

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.contacts: dict[str, Contact] = {}
        self.standings: dict[str, list[Standing]] = {}
        self.links: dict[frozenset[str], Link] = {}

    def player(self, given: _Player) -> None:
        self.at("pool")
        self.do(characters.Join(parse_pool(given.pool) if given.pool else None))
        player = self.table.players[-1]
        self.at("name")
        self.do(characters.Describe(player.seat, given.name or player.name, given.concept))
        blank = list(enumerate(player.deeds))
        for number, deed in enumerate(given.deed):
            self.at("deed", number)
            free = [each for each in blank if each[1].role is Role(deed.karma)]
            require(free, f"The pool has no {deed.karma} die left for this deed.")
            blank.remove(free[0])
            self.do(
                characters.WriteDeed(player.seat, free[0][0], deed.text, deed.powers, deed.traits)
            )

    def place(self, given: _Place) -> None:
        self.at("name")
        self.do(places.AddPlace(given.name))
        name = self.table.places[-1].name
        self.at("problems")
        for problem in given.problems:
            self.do(places.AddProblem(name, problem))
        self.at("good_dice")
        self.do(
            places.SetPlacePool(name, Pool(given.good_dice, given.bad_dice + len(given.problems)))
        )
        self.at()
        listed = (Condition(kind, text) for kind in BidKind for text in getattr(given, kind))
        self.do(places.ListConditions(name, tuple(listed)))

    def corner(self, *names: str) -> None:
        """Narrows the map to those of these contacts that it has.

        An action takes longer on a larger map, so each entry is built on only what it can affect.
        """
        known = [self.contacts[_key(name)] for name in names if _key(name) in self.contacts]
        standings = (each for contact in known for each in self.standings[contact.name])
        self.map_is(contacts=tuple(known), standings=tuple(standings), links=())

    def map_is(self, **parts: Any) -> None:
        self.table = replace(self.table, network=replace(self.table.network, **parts))

    def known(self, text: str) -> str:
        """A contact's name as the map spells it."""
        contact = self.contacts.get(_key(text))
        return contact.name if contact else tidy(text)

    def contact(self, given: _Group) -> None:
        group = given.group if isinstance(given, _Contact) else ""
        self.at("name")
        self.corner(given.name, group)
        self.do(trust.AddContact(given.name, is_group=not isinstance(given, _Contact)))
        name = self.table.network.contacts[-1].name
        if group:
            self.at("group")
            self.do(trust.SetGroup(name, self.known(group)))
        self.at("paranoia")
        require(
            not (given.paranoia and self.table.network.one_tally),
            "Paranoia is kept for the whole map.",
        )
        self.do(trust.ChangeParanoia(name, given.paranoia))
        self.at("trust")
        seats = {player.name.casefold(): player.seat for player in self.table.players}
        for player, dice in given.trust.items():
            require(_key(player) in seats, f"No player is called {player}.")
            if dice:
                self.do(trust.ChangeTrust(seats[_key(player)], name, dice))
        built = self.table.network
        self.contacts[_key(name)] = built.contact(name)
        self.standings[name] = [each for each in built.standings if each.contact == name]

    def link(self, given: _Link) -> None:
        self.at("between")
        self.corner(*given.between)
        one, other = (self.table.network.contact(self.known(end)).name for end in given.between)
        ends = frozenset((one, other))
        require(ends not in self.links, f"{one} and {other} are linked twice.")
        self.at("rating")
        self.do(trust.SetLink((one, other), given.rating))
        self.links[ends] = self.table.network.links[0]

    def build(self, given: _Campaign) -> None:
        if given.paranoia is not None:
            self.map_is(one_tally=True, tally=given.paranoia)
        for player in self.each("player", given.player):
            self.player(player)
        for place in self.each("place", given.place):
            self.place(place)
        for key, contacts in (("group", given.group), ("contact", given.contact)):
            for contact in self.each(key, contacts):
                self.contact(contact)
        for link in self.each("link", given.link):
            self.link(link)
        self.corner(*(contact.name for contact in self.contacts.values()))
        self.map_is(links=tuple(self.links.values()))


def prepared(file: TomlFile) -> Table:
    return _Builder(Table()).read(file)
