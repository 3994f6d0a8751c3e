"""One seat's secret pick, and the advice for it."""

from dataclasses import replace
from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.unistat.piles import counter, drawn
from kiosk.ui.faces import polyhedra
from kiosk.ui.figures import Chance, Odds
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.chance import percent
from rules.polyhedra import Pile, spell_pile
from rules.refusal import require
from rules.unistat.actions.conflicts import Pick, ReopenPick
from rules.unistat.advice import Prospect, likely_picks, prospect, suggested_picks
from rules.unistat.table import Table


def _while_picking(viewer: Viewer[Table], seat: int) -> tuple[Table, int]:
    """What that seat may know, and the other side's seat."""
    table = viewer.seen_by(seat)
    require(table.current().side(seat).pick is None, "The pick is locked.")
    return table, table.current().other(seat).seat


def _swap_in_words(pick: Pile, hope: Prospect) -> str:
    change = round(hope.gain)
    net = f"{'gains' if change > 0 else 'costs'} about {abs(change)}" if change else "is about even"
    return f"You give {spell_pile(pick)}, worth {sum(pick)}, so the swap {net}."


def _other_dice(viewer: Viewer[Table], seat: int) -> None:
    def describe(pick: Pile) -> View:
        table, other = _while_picking(viewer, seat)
        sizes = table.pick_sizes(seat)
        if len(pick) not in sizes:
            prompt = f"Pick from {sizes[0]} to {sizes[-1]} dice in all."
            return View("pick-dice", "Your pick", prompt=prompt, dice=drawn(pick))
        hope = prospect(pick, list(likely_picks(table, other)))
        odds = Chance("Story", hope.story, True), Chance("Side stake", hope.side_stake, True)
        prompt = _swap_in_words(pick, hope)
        return View(
            "pick-dice", "Your pick", prompt=prompt, dice=drawn(pick), figures=(Odds(odds),)
        )

    def lock(pick: Pile) -> None:
        viewer.do(Pick(seat, pick))

    def weigh(pick: Pile) -> None:
        """A phone sends its counts all at once, so it is shown their odds before the lock."""
        Pick(seat, pick).apply(_while_picking(viewer, seat)[0])
        choices = (
            Choice("Lock these dice", partial(lock, pick), verb="Lock"),
            Choice("Count again", viewer.navigator.close),
        )
        acts.open_secretly(viewer, seat, lambda: replace(describe(pick), choices=choices))

    pile = viewer.table.member(seat).pile
    page = counter(viewer, (), describe, lock if viewer.at_kiosk else weigh, pile)
    acts.open_secretly(viewer, seat, replace(page, closes=viewer.at_kiosk))


def _their_picks(viewer: Viewer[Table], seat: int) -> View:
    table, other = _while_picking(viewer, seat)
    picks = (
        Choice(name, dice=drawn(pick), detail=spell_pile(pick))
        for pick, name in likely_picks(table, other).items()
    )
    prompt = "The chances are exact if each of these is as likely. They come from the pile alone."
    return listing("their-picks", f"What {table.seats[other]} may pick", picks, prompt)


def picks(viewer: Viewer[Table], seat: int) -> View:
    table, other = _while_picking(viewer, seat)
    against, choices = list(likely_picks(table, other)), []
    for pick, name in suggested_picks(table, seat, other).items():
        hope = prospect(pick, against)
        choices.append(
            Choice(
                name,
                partial(viewer.do, Pick(seat, pick)),
                polyhedra(pick),
                f"story {percent(hope.story)} · side {percent(hope.side_stake)}",
                note=_swap_in_words(pick, hope),
                verb="Lock",
            )
        )
    choices += [
        Choice("Other dice", partial(_other_dice, viewer, seat)),
        Choice("Their likely picks", acts.opens_secretly(viewer, seat, _their_picks, seat)),
    ]
    return listing("picks", "Your pick", choices)


def locked(viewer: Viewer[Table], seat: int) -> View:
    pick = viewer.seen_by(seat).current().side(seat).pick or ()
    again = Choice("Pick again", partial(viewer.do, ReopenPick(seat)))
    return View("phone-wait", "Your pick", "Locked in", dice=polyhedra(pick), choices=(again,))
