"""SAMSARA d12 on the phones and the table view."""

from dataclasses import replace

from kiosk.core.viewer import Viewer
from kiosk.games.contest import contests
from kiosk.games.contest.characters import summary
from kiosk.ui.view import Choice, View
from rules.contest.table import Table


def board(viewer: Viewer[Table]) -> View:
    table, contest = viewer.table, viewer.table.contest
    if contest is None:
        players = (
            Choice(who.name, detail=summary(who)) for who in table.characters if who.is_player
        )
        return View("", "SAMSARA d12", "Between contests", rows=tuple(players))
    rows = tuple(
        Choice(
            table.name_of(side),
            detail=f"Effect {side.effect} · {contests.checks_held(table, side)}",
            starred=side is contest.actor and not contest.beaten,
        )
        for side in sorted(contest.sides, key=lambda side: side.number)
        if contest.full
    )
    view = contests.as_it_stands(table)
    due = f"{contests.checks_due(table, contest.die)}." if contest.die and contest.full else ""
    return replace(
        view, rows=rows, warning=due or contests.awaited_approval(viewer) or view.warning
    )


def phone(viewer: Viewer[Table], seat: int) -> View:
    """The sum and the odds are on the table view, just below."""
    table, contest = viewer.table, viewer.table.contest
    if contest is None and viewer.is_players_phone:
        return View("phone-wait", table.name, "Between contests")
    view = contests.home(viewer)
    if contest is None:
        return view
    headline = "Your choices" if view.choices else "Nothing to choose now"
    if contest.die or contest.beaten:
        headline = view.headline
    elif contest.actor.number == seat:
        headline = "Your turn: roll in the tray"
    return View(view.name, view.title, headline, choices=view.choices)
