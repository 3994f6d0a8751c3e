"""A roll's odds, as a chart, as a sentence and as a list."""

from collections.abc import Sequence
from fractions import Fraction

from kiosk.ui.roll_figures import Bar, Bars
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.chance import percent
from rules.notation import odds
from rules.notation.expression import Expression

_MOST_BARS, _MOST_LINES = 50, 120
_TOO_RARE = Fraction(1, 2000)  # a long chart leaves out each tail that is rarer than this


def _likely_totals(expression: Expression, most: int) -> Sequence[int]:
    at_least = odds.chances_of_at_least(expression)
    totals = range(min(at_least), max(at_least) + 1)
    if len(totals) <= most:
        return totals
    lowest = max(total for total, chance in at_least.items() if chance > 1 - _TOO_RARE)
    highest = max(total for total, chance in at_least.items() if chance >= _TOO_RARE)
    return range(lowest, highest + 1)


def chart(expression: Expression) -> Bars:
    """Where there are many totals, a bar stands for several, and is labelled with the lowest."""
    chances, totals = odds.chances(expression), _likely_totals(expression, _MOST_BARS // 2)
    step, bars = -(-len(totals) // _MOST_BARS), []
    for start in totals[::step]:
        chance = sum(float(chances.get(total, 0)) for total in range(start, start + step))
        bars.append(Bar(str(start), chance, percent(chance)))
    return Bars(tuple(bars))


def in_words(expression: Expression) -> str:
    at_least, average = odds.chances_of_at_least(expression), odds.average(expression)
    if expression.counts_successes and min(at_least) == 0:
        return f"Average {average:z.1f}. At least one success: {percent(at_least.get(1, 0))}."
    explodes = any(term.explodes for term in expression.terms)
    reach = "" if explodes else f", from {min(at_least)} to {max(at_least)}"
    return f"Average {average:z.1f}{reach}."


def _precisely(chance: Fraction) -> str:
    if 0 < chance < 0.0001:
        return "<0.01%"
    return ">99.99%" if 0.9999 < chance < 1 else f"{float(chance):.2%}"


def odds_list(expression: Expression) -> View:
    chances, at_least = odds.chances(expression), odds.chances_of_at_least(expression)
    totals = [total for total in _likely_totals(expression, _MOST_LINES) if total in chances]
    choices = [
        Choice(
            f"{total} or more",
            detail=_precisely(at_least[total]),
            note=f"Exactly {total}: {_precisely(chances[total])}.",
        )
        for total in totals[:: -(-len(totals) // _MOST_LINES)]
    ]
    return listing("dice-odds", f"The odds of {expression}", choices)
