"""A screen in words, as scripts expect it and choose from it."""

from collections.abc import Callable, Sequence

from kiosk.ui.faces import Face
from kiosk.ui.figures import Figure, Grid, GridRow, Odds, Passing, Scale, Showdown
from kiosk.ui.forecast import Forecast
from kiosk.ui.roll_figures import Bars, Total
from kiosk.ui.view import Choice, Screen
from rules.campaign import signed
from rules.chance import percent
from vision.kinds import Kind


def _spelled(dice: Sequence[Face]) -> str:
    def spelled(face: Face) -> str:
        if isinstance(face.sort, Kind):
            shown = face.value if face.sort is Kind.FATE else face.numeral
            sign = "-" if face.subtracted else ""
            return f"{sign}{face.sort}:{shown}" if face.numeral else face.sort
        return f"{face.sort[0]}{face.value or ''}"

    return " ".join(map(spelled, dice))


def _in_words(choice: Choice) -> str:
    chance = "" if choice.chance is None else f"{percent(choice.chance)} to narrate"
    return " ".join(filter(None, (choice.label, _spelled(choice.dice), chance, choice.detail)))


def _row_in_words(headings: Sequence[str], row: GridRow) -> str:
    cells = (
        f"{heading} {cell.text}{'*' if cell.marked else ''}"
        for heading, cell in zip(headings, row.cells, strict=True)
        if cell.text
    )
    return f"{row.name}: {', '.join(cells)}"


def _figure_in_words(figure: Figure) -> list[str]:
    match figure:
        case Scale(label, value):
            return [f"{label} {signed(value)}"]
        case Odds(chances):
            return [f"{each.label} {percent(each.chance)}" for each in chances]
        case Showdown(cards):
            return [_in_words(Choice(each.name, None, each.dice, each.detail)) for each in cards]
        case Grid(headings, rows):
            return [_row_in_words(headings, row) for row in rows]
        case Forecast():
            return figure.words()
        case Bars(bars):
            return [", ".join(f"{bar.label}: {bar.caption}" for bar in bars)]
        case Total(dice, left_out, total, caption):
            not_counted = f"Not counted {_spelled(left_out)}" if left_out else ""
            return [_spelled(dice), not_counted, f"Total {total} {caption}".strip()]
        case Passing(giver, taker, dice):
            return [f"{giver.name} to {taker.name} {_spelled(dice)}"]
    return []


def screen_in_words(screen: Screen) -> str:
    view = screen.view
    lines = [view.title, view.headline, _spelled(view.dice), view.warning, view.prompt]
    for figure in view.figures:
        lines += _figure_in_words(figure)
    lines += [view.widget.text if view.widget else "", *map(_in_words, view.rows + view.choices)]
    lines += [choice.note for choice in view.choices[screen.selected : screen.selected + 1]]
    return " | ".join(filter(None, [*lines, screen.notice]))


def plain(text: str) -> str:
    return " ".join(text.casefold().split())


def matches(wanted: str, choices: Sequence[Choice]) -> list[int]:
    """By the closest of: the whole label or dice, the label's start, any part of the line."""
    dice = sorted(wanted.replace(",", " ").split())
    tests: list[Callable[[Choice], bool]] = [
        lambda c: wanted == plain(c.label) or dice == sorted(_spelled(c.dice).split()),
        lambda c: plain(c.label).startswith(wanted),
        lambda c: wanted in plain(_in_words(c)),
    ]
    found = ([index for index, choice in enumerate(choices) if test(choice)] for test in tests)
    return next(filter(None, found), [])
