"""The people at the table, and each one's sheet."""

from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.unistat.piles import counter, drawn, pour
from kiosk.pages.menu import leaving
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR, MOST_PLAYERS
from rules.edits import changes
from rules.polyhedra import SIDES, Pile, spell_pile
from rules.unistat.actions import members as actions
from rules.unistat.table import Member, Table


def pile_in_words(who: Member) -> str:
    return (
        f"{spell_pile(who.pile)}: {sum(who.pile)}"
        if who.counted
        else f"counted as far as {sum(who.pile)}"
    )


def adding(viewer: Viewer[Table]) -> list[Choice]:
    def join(game_master: bool) -> None:
        before = viewer.seats
        viewer.do(actions.Join(game_master))
        acts.opens(viewer, pour, next(seat for seat in viewer.seats if seat not in before))()

    table = viewer.table
    choices = (
        [Choice("Add a player", partial(join, False))] if table.player_count < MOST_PLAYERS else []
    )
    if table.player_count and DIRECTOR not in table.seats:
        choices.append(Choice("Add a game master", partial(join, True), detail="after the players"))
    return choices


def members(viewer: Viewer[Table]) -> View:
    sheets = (
        Choice(
            who.name,
            acts.opens(viewer, sheet, who.seat),
            detail=pile_in_words(who),
            note=who.about,
            seat=who.seat,
        )
        for who in viewer.table.members
    )
    return listing("members", "Players and piles", [*sheets, *adding(viewer)])


def _change_pile(viewer: Viewer[Table], who: Member) -> None:
    def describe(pile: Pile) -> View:
        prompt = f"{spell_pile(pile)}: {sum(pile)}"
        return View("count-dice", who.name, prompt=prompt, dice=drawn(pile))

    def accept(pile: Pile) -> None:
        before, after = ({sides: each.count(sides) for sides in SIDES} for each in (who.pile, pile))
        if changed := changes(before, after):
            viewer.announce(actions.ChangeDiceCounts(who.seat, changed))
        elif not who.counted:
            viewer.announce(actions.ChangePile(who.seat, pile))

    viewer.navigator.open(counter(viewer, who.pile, describe, accept))


def sheet(viewer: Viewer[Table], seat: int) -> View:
    who = viewer.table.member(seat)
    choices = (
        [Choice("Count the pile in", acts.opens(viewer, pour, seat))] if not who.counted else []
    )
    if seat != DIRECTOR:
        rename = acts.writes(
            viewer,
            "Name",
            who.name,
            partial(actions.Rename, seat),
            offered=True,
        )
        about = acts.writes(viewer, "About", who.about, partial(actions.SetAbout, seat))
        choices += [
            Choice("Name", rename, detail=who.name),
            Choice("About", about, detail=who.about),
        ]
    choices += [
        Choice("Change the pile", acts.approved(viewer, partial(_change_pile, viewer, who))),
        leaving(viewer, who.name, actions.Leave(seat)),
    ]
    prompt = f"The pile is {pile_in_words(who)}."
    return View(
        "unistat-sheet",
        who.name,
        prompt=prompt,
        dice=drawn(who.pile),
        choices=tuple(choices),
        seat=seat,
    )
