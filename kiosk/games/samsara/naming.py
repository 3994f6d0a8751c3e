"""Naming a character quickly: from a list, or with the quick keys."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.view import Choice, Layout, Surface, View
from kiosk.ui.widgets import listing
from kiosk.ui.writing import Text
from rules.samsara.actions.characters import Rename

_NAMES = (
    "Asha Bodhi Chandra Devi Ekko Farah Gita Hiro Indra Jun Kavi Lila Mira Noor Oru Priya "
    "Quill Ravi Sora Tara Uma Veda Wren Xian Yuki Zev"
)
_OFFERED = 8


def name_character(viewer: SamsaraViewer, seat: int, first: int = 0) -> View:
    who, navigator = viewer.public.at(seat), viewer.navigator
    free = [name for name in _NAMES.split() if name not in viewer.seats.values()]
    start = first + 3 * seat  # so that neighbours are not offered the same few
    offered = [free[(start + step) % len(free)] for step in range(_OFFERED)]

    def spell() -> None:
        page = Text(navigator, "Name", who.name, lambda name: viewer.announce(Rename(seat, name)))
        page = replace(page, offered=True)
        page.use_quick_keys()
        navigator.close()
        navigator.open(page)

    def more() -> None:
        navigator.close()
        acts.opens(viewer, name_character, seat, first + _OFFERED)()

    names = (
        Choice(name, acts.does(viewer, Rename(seat, name), closing=1), verb="Take it")
        for name in offered
    )
    choices = (
        *names,
        Choice("More names", more),
        Choice("Spell one", spell, only_on=Surface.KIOSK),
    )
    return View("name", who.name, "Pick a name", seat=seat, choices=choices, layout=Layout.TILES)


def whom_to_name(viewer: SamsaraViewer) -> View:
    choices = (
        Choice(who.name, acts.opens(viewer, name_character, who.seat), seat=who.seat)
        for who in viewer.public.players
    )
    view = listing(
        "whom-to-name",
        "Names",
        choices,
        "Or press your seat's button." if viewer.has_seat_buttons else "",
    )
    return replace(view, on_claim=partial(claim_name, viewer))


def claim_name(viewer: SamsaraViewer, seat: int) -> None:
    if any(who.seat == seat for who in viewer.public.players):
        acts.opens(viewer, name_character, seat)()
