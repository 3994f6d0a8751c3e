"""The Director's trust network. Every page here is secret, and they all look alike in public."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import PageOf
from kiosk.games.samsara.karma_rolls import KarmaRoll, odds_in_words
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.signals import Button
from kiosk.ui.faces import faces
from kiosk.ui.figures import Graph, Node
from kiosk.ui.view import Act, Choice, Key, View
from kiosk.ui.widgets import listing, numbered, question
from rules.campaign import DIRECTOR
from rules.dice import Dice, Pool, count_dice, highest_first
from rules.polyhedra import Source
from rules.refusal import require
from rules.samsara.actions import trust as actions
from rules.samsara.place_and_trust_rolls import TRUST_RESULTS, result_of
from rules.samsara.trust import STRONGEST_LINK, Contact, Network


def _opens(viewer: SamsaraViewer, page: PageOf, *args: object) -> Act:
    return acts.opens_secretly(viewer, DIRECTOR, page, *args)


def _odds(pool: Pool) -> str:
    return odds_in_words(pool, lambda kind: TRUST_RESULTS[kind][0]) if pool.size else ""


def _graph(viewer: SamsaraViewer, network: Network) -> Graph:
    names = [each.name for each in network.contacts]

    def node(contact: Contact) -> Node:
        trust = max(
            (network.trust(each.seat, contact.name) for each in viewer.public.players), default=0
        )
        return Node(
            contact.name, f"T {trust} · P {network.paranoia(contact.name)}", contact.is_group
        )

    edges: list[tuple[int, int, int | None]] = [
        (names.index(each.name), names.index(each.group), None)
        for each in network.contacts
        if each.group
    ]
    edges += [
        (names.index(link.ends[0]), names.index(link.ends[1]), link.rating)
        for link in network.links
    ]
    return Graph(tuple(map(node, network.contacts)), tuple(edges))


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
                _opens(viewer, contact, at),
                detail="group" if each.is_group else each.group or "",
            )
            for at, each in enumerate(network.contacts)
        ),
        Choice("Quick secret roll", partial(_roll, viewer, None, True)),
        Choice("Quick open roll", partial(_roll, viewer, None, False)),
        adds("contact", False),
        adds("group", True),
        Choice(
            "Paranoia is kept",
            acts.does(viewer, actions.KeepOneTally(not network.one_tally)),
            detail="for the map" if network.one_tally else "for each contact",
            verb="Switch",
        ),
    ]
    graph = _graph(viewer, network) if network.contacts else None
    return replace(
        listing("trust-map", "Trust map · T Trust, P Paranoia" if graph else "Trust map", choices),
        figures=(graph,) if graph else (),
    )


def _pick(viewer: SamsaraViewer, title: str, choices: Callable[[], Iterable[Choice]]) -> View:
    return listing("trust-pick", title, [*choices()] or [Choice("There is nobody to choose")])


def contact(viewer: SamsaraViewer, index: int) -> View:
    network, navigator = viewer.network, viewer.navigator
    require(index < len(network.contacts), "That contact has gone.")
    who = network.contacts[index]
    name, paranoia = who.name, network.paranoia(who.name)

    def groups() -> Iterable[Choice]:
        for group in (*(each.name for each in network.contacts if each.is_group), None):
            yield Choice(
                group or "No group", acts.does(viewer, actions.SetGroup(name, group), closing=1)
            )

    remove = question(
        navigator,
        name,
        "Its links and Trust go too, for good.",
        "Remove it",
        acts.does(viewer, actions.RemoveContact(name), closing=1),
    )
    choices = [
        *(
            Choice(
                each.name,
                _opens(viewer, standing, each.seat, name),
                faces(network.pool(each.seat, name)),
                f"{network.trust(each.seat, name)} Trust",
            )
            for each in viewer.public.players
        ),
        Choice(
            "Alarm them",
            acts.does(viewer, actions.ChangeParanoia(name, 1)),
            detail=f"{paranoia} Paranoia, +1",
        ),
        Choice("Calm them", acts.does(viewer, actions.ChangeParanoia(name, -1)), detail="-1")
        if paranoia
        else None,
        Choice("Links", _opens(viewer, links, name)),
        None
        if who.is_group
        else Choice(
            "Group", _opens(viewer, _pick, "Which group?", groups), detail=who.group or "none"
        ),
        Choice(
            "Rename",
            acts.writes(
                viewer, "The name", name, partial(actions.RenameContact, name), secret=True
            ),
        ),
        Choice("Remove", partial(acts.open_secretly, viewer, DIRECTOR, remove)),
    ]
    return listing("contact", name, choices)


def links(viewer: SamsaraViewer, name: str) -> View:
    network = viewer.network

    def link(other: str) -> Choice:
        rating = network.rating(name, other)
        following = 0 if rating is None else rating + 1 if rating < STRONGEST_LINK else None
        detail = "no link" if rating is None else f"rated {rating}"
        return Choice(
            other,
            acts.does(viewer, actions.SetLink((name, other), following)),
            detail=detail,
            verb="Change",
        )

    others = [link(each.name) for each in network.contacts if each.name != name]
    return listing(
        "links", f"Links of {name}", others, "" if others else "Add another contact first."
    )


def standing(viewer: SamsaraViewer, seat: int, name: str) -> View:
    network, player = viewer.network, viewer.public.at(seat).name
    pool = network.pool(seat, name)

    def go_betweens() -> Iterable[Choice]:
        ranked = sorted(network.contacts, key=lambda each: -network.trust(seat, each.name))
        for each in ranked:
            if each.name != name and (route := network.best_route(each.name, name)):
                act = _opens(
                    viewer, introduction, actions.Introduce(seat, each.name, name, route.rating)
                )
                yield Choice(
                    each.name, act, detail=f"up to {route.rating}", note=" → ".join(route.stops)
                )

    choices = [
        Choice("Roll in secret", partial(_roll, viewer, (seat, name), True)) if pool.size else None,
        Choice("Roll in the open", partial(_roll, viewer, (seat, name), False))
        if pool.size
        else None,
        Choice(
            "A remarkable deed",
            acts.does(viewer, actions.ChangeTrust(seat, name, 1)),
            detail="+1 Trust",
        ),
        Choice(
            "An untrustworthy act",
            acts.does(viewer, actions.ChangeTrust(seat, name, -1)),
            detail="-1 Trust",
        ),
        Choice("An introduction", _opens(viewer, _pick, "Who is the go-between?", go_betweens)),
    ]
    view = listing(
        "standing",
        f"{player} and {name}",
        choices,
        _odds(pool) or "With no dice, there is no roll.",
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
    return listing("introduction", most.go_between, choices)


def _roll(viewer: SamsaraViewer, favour: tuple[int, str] | None, secret: bool) -> None:
    def action(dice: Dice, source: Source) -> actions.RollTrust:
        return actions.RollTrust(dice, favour, secret, source)

    pool = viewer.network.pool(*favour) if favour else None
    shows = partial(_opens if secret else acts.opens, viewer, result)
    KarmaRoll(viewer, "Trust roll", pool, action, shows, secret=secret).begin(_odds(pool or Pool()))


def result(viewer: SamsaraViewer, dice: Dice) -> View:
    headline, meaning = TRUST_RESULTS[result_of(dice)]
    keys = {Button.OK: Key("Done", viewer.navigator.close)}
    return View(
        "trust-result", "Trust roll", headline, meaning, dice=faces(highest_first(dice)), keys=keys
    )
