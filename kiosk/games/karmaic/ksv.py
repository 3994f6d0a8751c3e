"""The Karmaic Status Value explained: how it sums, what would move it, and what that does."""

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.ui.figures import Scale
from kiosk.ui.view import Choice, View
from rules.campaign import signed
from rules.chance import percent
from rules.karmaic.gods import LEVELS, God
from rules.karmaic.table import KSV_REACH, NegativeTarget, Table
from rules.karmaic.trials import decision_chances


def ksv_scale(table: Table, seat: int) -> Scale:
    return Scale("KSV", table.ksv(seat), KSV_REACH)


def ksv_and_odds(table: Table, ksv: int) -> str:
    positive, negative = map(percent, decision_chances(table, ksv))
    return f"KSV {signed(ksv)}: positive issue {positive}, negative {negative}"


def _sum_in_words(table: Table, seat: int) -> str:
    shares = table.ksv_shares(seat)
    positive = sum(share for share in shares.values() if share > 0)
    total, ksv = sum(shares.values()), table.ksv(seat)
    held = f", held to {signed(ksv)}" if ksv != total else ""
    return f"Positive gods {positive} - negative gods {positive - total} = {signed(total)}{held}"


def _moves(table: Table, seat: int, god: God) -> str:
    level = table.character(seat).devotion(god).level
    other = level + 1 if level + 1 in LEVELS else level - 1
    return f"At level {other}, {ksv_and_odds(table, table.ksv_by_level(seat, god)[other])}."


def _every_level(viewer: Viewer[Table], seat: int, god: God) -> View:
    table, who = viewer.table, viewer.table.character(seat)
    now = who.devotion(god).level

    def at(level: int, ksv: int) -> Choice:
        positive, negative = map(percent, decision_chances(table, ksv))
        label = f"Level {level}: KSV {signed(ksv)}"
        return Choice(
            label, detail=f"positive {positive}, negative {negative}", starred=level == now
        )

    negative = "20 - KSV" if table.negative_target is NegativeTarget.MIRRORED else "KSV - 20"
    return View(
        "ksv-levels",
        f"{who.name} and {god.title()}",
        prompt="The chance of a favourable decision. 2d20 must not pass KSV + 20 on a positive "
        f"issue, or {negative} on a negative one.",
        choices=tuple(map(at, LEVELS, table.ksv_by_level(seat, god))),
        preselected=now,
        seat=seat,
    )


def explained(viewer: Viewer[Table], seat: int) -> View:
    table = viewer.table
    odds = ksv_and_odds(table, table.ksv(seat))
    gods = (
        Choice(
            god.title(),
            acts.opens(viewer, _every_level, seat, god),
            detail=f"{'negative' if god in table.negative else 'positive'} god: {signed(share)}",
            note=_moves(table, seat, god),
            verb="What if",
        )
        for god, share in table.ksv_shares(seat).items()
    )
    return View(
        "ksv",
        f"{table.seats[seat]}'s Karmaic Status Value",
        _sum_in_words(table, seat),
        f"Only mantra levels move it. Favourable decisions at {odds}.",
        choices=tuple(gods),
        seat=seat,
    )


def explanation(viewer: Viewer[Table], seat: int) -> Choice:
    return Choice("How KSV adds up", acts.opens(viewer, explained, seat))
