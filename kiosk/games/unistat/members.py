"""The people at the table, and each one's sheet."""

from functools import partial

from kiosk.core.viewer import Session
from kiosk.games.unistat.piles import counter, drawn, pour
from kiosk.pages.menu import leaving
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.campaign import DIRECTOR, MOST_PLAYERS
from rules.polyhedra import Pile, spell_pile
from rules.unistat.actions import members as actions
from rules.unistat.table import Member, Table


def pile_in_words(who: Member) -> str:
    return (
        f"{spell_pile(who.pile)}: {sum(who.pile)}"
        if who.counted
        else f"counted as far as {sum(who.pile)}"
    )


def adding(session: Session[Table]) -> list[Choice]:
    def join(game_master: bool) -> None:
        before = session.seats
        session.do(actions.Join(game_master))
        session.opens(pour, next(seat for seat in session.seats if seat not in before))()

    table = session.table
    choices = [Choice("Add a player", partial(join, False))] * (table.player_count < MOST_PLAYERS)
    if table.player_count and DIRECTOR not in table.seats:
        choices.append(Choice("Add a game master", partial(join, True), detail="after the players"))
    return choices


def members(session: Session[Table]) -> View:
    sheets = (
        Choice(who.name, session.opens(sheet, who.seat), detail=pile_in_words(who), note=who.about)
        for who in session.table.members
    )
    return listing("members", "Players and piles", [*sheets, *adding(session)])


def _change_pile(session: Session[Table], who: Member) -> None:
    def describe(pile: Pile) -> View:
        prompt = f"{spell_pile(pile)}: {sum(pile)}"
        return View("count-dice", who.name, prompt=prompt, dice=drawn(pile))

    def accept(pile: Pile) -> None:
        session.announce(actions.ChangePile(who.seat, pile))

    session.navigator.open(counter(session, who.pile, describe, accept))


def sheet(session: Session[Table], seat: int) -> View:
    who = session.table.member(seat)
    choices = [Choice("Count the pile in", session.opens(pour, seat))] * (not who.counted)
    if seat != DIRECTOR:
        rename = session.writes(
            "Name", who.name, lambda name: actions.Describe(seat, name, who.about), offered=True
        )
        about = session.writes("About", who.about, partial(actions.Describe, seat, who.name))
        choices += [
            Choice("Name", rename, detail=who.name),
            Choice("About", about, detail=who.about),
        ]
    choices += [
        Choice("Change the pile", session.approved(partial(_change_pile, session, who))),
        leaving(session, who.name, actions.Leave(seat)),
    ]
    prompt = f"The pile is {pile_in_words(who)}."
    return View("unistat-sheet", who.name, prompt=prompt, dice=drawn(who.pile), choices=(*choices,))
