"""SAMSARA d12 on the phones and the table view."""

from dataclasses import replace

from kiosk.core.viewer import Viewer
from kiosk.games.contest import contests, facts
from kiosk.games.contest.characters import summary
from kiosk.games.contest.sides import standings
from kiosk.ui.faces import Face
from kiosk.ui.view import Choice, View
from rules.contest.table import Table
from vision.kinds import Kind


def _both_modifiers(table: Table) -> str:
    """The table view has room for what the kiosk keeps in its choices."""
    contest = table.current()
    return " against ".join(
        f"{table.name_of(each)} {facts.modifier_in_words(table, each, acting)}"
        for each, acting in ((contest.actor, True), (contest.opponent, False))
    )


def board(viewer: Viewer[Table]) -> View:
    table, contest = viewer.table, viewer.table.contest
    if contest is None:
        players = (
            Choice(who.name, detail=summary(who), seat=who.seat)
            for who in table.characters
            if who.is_player
        )
        return View("", "SAMSARA d12", "Between contests", rows=tuple(players))
    view = facts.as_it_stands(table)
    if not (contest.die or contest.beaten):
        view = replace(view, prompt=_both_modifiers(table))
    due = f"{facts.checks_due(table, contest.die)}." if contest.die and contest.full else ""
    return replace(
        view,
        rows=standings(table) if contest.full else (),
        chips=(),
        warning=due or facts.awaited_approval(viewer) or view.warning,
    )


def phone(viewer: Viewer[Table], seat: int) -> View:
    """The odds and the cards are on the table view, just below."""
    table, contest = viewer.table, viewer.table.contest
    if contest is None and viewer.is_players_phone:
        prompt = "The game master begins the next one."
        return View("phone-wait", table.name, "Between contests", prompt)
    view = contests.home(viewer)
    if contest is None:
        return view
    view = replace(view, figures=(), chips=())
    if contest.die:
        dice, roll = (Face(Kind.D12, contest.die),), contests.roll_of(viewer)
        return replace(view, dice=dice, picks=roll.fixes(dice) if roll.may_give else ())
    if contest.beaten:
        return view
    if facts.awaited_approval(viewer):
        return replace(view, headline="Wait for the game master", warning="")
    if facts.seat_of(table, contest.actor) == seat:
        return replace(view, headline="Your turn: roll a d12", prompt=f"{view.headline}.")
    return replace(view, headline="Your choices" if view.choices else "Nothing to choose now")
