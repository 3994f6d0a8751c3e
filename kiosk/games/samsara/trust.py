"""The Director's trust network. Every page here is secret, and they all look alike in public."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.favours import for_director
from kiosk.games.samsara.karma_results import trust_odds
from kiosk.games.samsara.karma_rolls import call_for
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.faces import faces
from kiosk.ui.figures import Graph, Node
from kiosk.ui.view import Choice, Rated, View
from kiosk.ui.widgets import listing, numbered, question
from rules.campaign import DIRECTOR
from rules.dice import count_dice
from rules.ids import Id
from rules.samsara.actions import trust as actions
from rules.samsara.karma_calls import Purpose
from rules.samsara.trust import STRONGEST_LINK, Contact, Network, Route

_MOST_STOPS_SHOWN = 5


def _graph(network: Network) -> Graph:
    numbers = {each.name: number for number, each in enumerate(network.contacts)}

    def node(contact: Contact) -> Node:
        trust, paranoia = network.highest_trust[contact.name], network.paranoia(contact.name)
        return Node(contact.name, f"T {trust} · P {paranoia}", contact.is_group)

    edges: list[tuple[int, int, int | None]] = [
        (numbers[each.name], numbers[each.group], None) for each in network.contacts if each.group
    ]
    edges += [(numbers[link.ends[0]], numbers[link.ends[1]], link.rating) for link in network.links]
    return Graph(tuple(map(node, network.contacts)), tuple(edges))


def _in_words(route: Route) -> str:
    stops = route.stops
    if len(stops) > _MOST_STOPS_SHOWN:
        stops = (*stops[:2], f"{len(stops) - 4} more", *stops[-2:])
    return " → ".join(stops)


def trust_map(viewer: SamsaraViewer) -> View:
    network = viewer.network

    def adds(noun: str, is_group: bool) -> Choice:
        name = numbered(noun.title(), (each.name for each in network.contacts))
        add = partial(actions.AddContact, is_group=is_group)
        return Choice(
            f"Add a {noun}",
            acts.writes(viewer, f"The {noun}'s name", name, add, offered=True, secret=True),
        )

    choices = [
        *(
            Choice(
                each.name,
                for_director(viewer, contact, Id(each.id)),
                id=each.id,
                detail="group" if each.is_group else each.group or "",
            )
            for each in network.contacts
        ),
        Choice("Quick secret roll", partial(call_for, viewer, Purpose.TRUST, secret=True)),
        Choice("Quick open roll", partial(call_for, viewer, Purpose.TRUST, secret=False)),
        Choice("Every link", for_director(viewer, every_link)) if network.links else None,
        adds("contact", False),
        adds("group", True),
        Choice(
            "Paranoia is kept",
            acts.does(viewer, actions.KeepOneTally(not network.one_tally)),
            detail="for the map" if network.one_tally else "for each contact",
            verb="Switch",
        ),
    ]
    graph = _graph(network) if network.contacts else None
    return replace(
        listing("trust-map", "Trust map · T Trust, P Paranoia" if graph else "Trust map", choices),
        figures=(graph,) if graph else (),
    )


def _pick(viewer: SamsaraViewer, title: str, choices: Callable[[], Iterable[Choice]]) -> View:
    return listing("trust-pick", title, [*choices()] or [Choice("There is nobody to choose")])


def contact(viewer: SamsaraViewer, which: Id) -> View:
    network, navigator = viewer.network, viewer.navigator
    who = network.contact(which)
    name, paranoia = who.name, network.paranoia(who.name)

    def groups() -> Iterable[Choice]:
        for group in viewer.network.contacts:
            if group.is_group:
                joins = actions.SetGroup(which, Id(group.id))
                yield Choice(group.name, acts.does(viewer, joins, closing=1))
        yield Choice("No group", acts.does(viewer, actions.SetGroup(which, None), closing=1))

    remove = question(
        navigator,
        name,
        "Its links and Trust go too, for good.",
        "Remove it",
        acts.does(viewer, actions.RemoveContact(which), closing=1),
    )
    choices = [
        *(
            Choice(
                each.name,
                for_director(viewer, standing, each.seat, which),
                faces(network.pool(each.seat, name)),
                f"{network.trust(each.seat, name)} Trust",
            )
            for each in viewer.public.players
        ),
        Choice(
            "Alarm them",
            acts.does(viewer, actions.ChangeParanoia(which, 1)),
            detail=f"{paranoia} Paranoia, +1",
        ),
        Choice("Calm them", acts.does(viewer, actions.ChangeParanoia(which, -1)), detail="-1")
        if paranoia
        else None,
        Choice("Links", for_director(viewer, links, which)),
        None
        if who.is_group
        else Choice(
            "Group", for_director(viewer, _pick, "Which group?", groups), detail=who.group or "none"
        ),
        Choice(
            "Rename",
            acts.writes(
                viewer, "The name", name, partial(actions.RenameContact, which), secret=True
            ),
        ),
        Choice("Remove", partial(acts.open_secretly, viewer, DIRECTOR, remove)),
    ]
    return replace(listing("contact", name, choices), about=who.id)


def every_link(viewer: SamsaraViewer) -> View:
    network = viewer.network
    choices = (
        Choice(
            " and ".join(link.ends),
            for_director(viewer, links, Id(network.contact(link.ends[0]).id)),
            detail=f"rated {link.rating}",
        )
        for link in network.links
    )
    return listing("every-link", "Every link", choices)


def _links_to_tap(viewer: SamsaraViewer, which: Id) -> View:
    network = viewer.network
    name = network.contact(which).name
    others = [each for each in network.contacts if each.name != name]
    choices = (
        Choice(
            "No link" if rating is None else str(rating),
            acts.does(viewer, actions.SetLink((which, Id(other.id)), rating)),
            starred=rating == network.rating(name, other.name),
        )
        for other in others
        for rating in (None, *range(STRONGEST_LINK + 1))
    )
    rows = tuple(Choice(other.name) for other in others)
    return Rated("links", f"Links of {name}", rows=rows, choices=tuple(choices))


def links(viewer: SamsaraViewer, which: Id) -> View:
    network = viewer.network
    name = network.contact(which).name

    if not viewer.at_kiosk and network.contacts[1:]:
        return _links_to_tap(viewer, which)

    def link(other: Contact) -> Choice:
        rating = network.rating(name, other.name)
        following = 0 if rating is None else rating + 1 if rating < STRONGEST_LINK else None
        detail = "no link" if rating is None else f"rated {rating}"
        return Choice(
            other.name,
            acts.does(viewer, actions.SetLink((which, Id(other.id)), following)),
            detail=detail,
            verb="Change",
        )

    others = [link(each) for each in network.contacts if each.name != name]
    return listing(
        "links", f"Links of {name}", others, "" if others else "Add another contact first."
    )


def standing(viewer: SamsaraViewer, seat: int, which: Id) -> View:
    network, player = viewer.network, viewer.public.at(seat).name
    name = network.contact(which).name
    pool, roll = network.pool(seat, name), partial(call_for, viewer, Purpose.TRUST)

    def go_betweens() -> Iterable[Choice]:
        routes = network.routes_to(name)
        linked = (each.name for each in network.contacts if each.name in routes)
        for other in sorted(linked, key=lambda other: -network.trust(seat, other)):
            route = routes[other]
            most = actions.Introduce(seat, Id(network.contact(other).id), which, route.rating)
            act = for_director(viewer, introduction, most)
            yield Choice(other, act, detail=f"up to {route.rating}", note=_in_words(route))

    choices = [
        Choice("Roll in secret", partial(roll, secret=True, seat=seat, contact=which))
        if pool.size
        else None,
        Choice("Roll in the open", partial(roll, secret=False, seat=seat, contact=which))
        if pool.size
        else None,
        Choice(
            "A remarkable deed",
            acts.does(viewer, actions.ChangeTrust(seat, which, 1)),
            detail="+1 Trust",
        ),
        Choice(
            "An untrustworthy act",
            acts.does(viewer, actions.ChangeTrust(seat, which, -1)),
            detail="-1 Trust",
        ),
        Choice(
            "An introduction", for_director(viewer, _pick, "Who is the go-between?", go_betweens)
        ),
    ]
    view = listing(
        "standing",
        f"{player} and {name}",
        choices,
        trust_odds(pool) or "With no dice, there is no roll.",
    )
    return replace(view, dice=faces(pool))


def introduction(viewer: SamsaraViewer, most: actions.Introduce) -> View:
    choices = (
        Choice(
            f"{'Extorted: lends' if extorted else 'Lends'} "
            + (count_dice(lent, "Trust") if lent else "nothing"),
            acts.does(viewer, replace(most, lent=lent, extorted=extorted), closing=2),
            detail="+1 Paranoia" if extorted else "",
        )
        for extorted in (False, True)
        for lent in range(most.lent, -1, -1)
    )
    return listing("introduction", viewer.network.contact(most.go_between).name, choices)
