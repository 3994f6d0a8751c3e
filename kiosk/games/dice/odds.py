"""A roll's odds, as a chart, as a sentence and as a list."""

from collections.abc import Sequence
from fractions import Fraction

from kiosk.ui.figures import Chance, Odds
from kiosk.ui.roll_figures import Bar, Bars
from kiosk.ui.view import Choice, View
from kiosk.ui.widgets import listing
from rules.chance import percent, precisely
from rules.notation import odds
from rules.notation.expression import Expression
from rules.notation.outcomes import Outcomes, chances_of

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
    step = -(-len(totals) // _MOST_BARS)
    by_start = dict.fromkeys(totals[::step], 0.0)
    for total in (each for each in chances if each in totals):
        by_start[total - (total - totals[0]) % step] += float(chances[total])
    return Bars(tuple(Bar(str(start), each, percent(each)) for start, each in by_start.items()))


def _label(outcome: str) -> str:
    """A colon keeps a name such as "natural 20" apart from its chance."""
    return outcome[0].upper() + outcome[1:] + (":" if outcome[-1].isdigit() else "")


def figure(expression: Expression, outcomes: Outcomes) -> Bars | Odds:
    """The chance of each outcome, if the roll names any, and otherwise of each total."""
    if outcomes:
        bad = {each.name for each in outcomes if each.is_bad}
        named = chances_of(outcomes, expression).items()
        return Odds(tuple(Chance(_label(name), each, name not in bad) for name, each in named))
    if expression.is_a_test:
        passed = odds.chances(expression).get(1, Fraction())
        return Odds((Chance("Success", passed, True), Chance("Failure", 1 - passed, False)))
    return chart(expression)


def in_words(expression: Expression) -> str:
    at_least, average = odds.chances_of_at_least(expression), odds.average(expression)
    if expression.is_a_test:
        return ""
    if expression.counts_successes and min(at_least) == 0:
        any_success = 1 - odds.chances(expression)[0]
        return f"Average {average:z.1f}. At least one success: {percent(any_success)}."
    explodes = any(term.explode for term in expression.terms)
    reach = "" if explodes else f", from {min(at_least)} to {max(at_least)}"
    return f"Average {average:z.1f}{reach}."


def odds_list(expression: Expression) -> View:
    chances, at_least = odds.chances(expression), odds.chances_of_at_least(expression)
    likely = _likely_totals(expression, _MOST_LINES)
    totals = [total for total in chances if total in likely]
    choices = [
        Choice(
            f"{total} or more",
            detail=precisely(at_least[total]),
            note=f"Exactly {total}: {precisely(chances[total])}.",
        )
        for total in totals[:: -(-len(totals) // _MOST_LINES)]
    ]
    return listing("dice-odds", f"The odds of {expression}", choices)
