"""What everyone sees of a roll: its meaning and odds, what it still wants, and then its total."""

from dataclasses import replace

from kiosk.games.dice import odds
from kiosk.games.dice.wanted import ByKind
from kiosk.signals import Lamp
from kiosk.ui.faces import Face
from kiosk.ui.roll_figures import Total, shown_faces
from kiosk.ui.view import View
from rules.anydice.events import spell_parts, titled
from rules.anydice.table import Roll, Table
from rules.notation.expression import Expression
from rules.notation.parsing import stored
from rules.notation.real_dice import spell_wanted
from rules.notation.words import meaning
from rules.polyhedra import marked
from vision.kinds import Kind

_SURE_TO_FIT = 120  # characters, in a prompt on the smallest screen


def total_of(roll: Roll) -> Total:
    """With a blank for each die that it still wants."""
    tally, caption = roll.tally, ""
    if roll.notation:
        expression = stored(roll.notation)
        caption = f"with {expression.modifier:+}" if expression.modifier else ""
        if expression.counts_successes:
            caption = "success" if tally.total == 1 else "successes"
    return Total(
        (*shown_faces(die for die in tally.dice if die.counts), *ByKind(asked=tally.wanted).blanks),
        shown_faces(die for die in tally.dice if not die.counts),
        tally.total,
        "so far" if tally.wanted else caption,
    )


def _described(expression: Expression) -> str:
    """A screen cuts off the end of a long prompt, so the average then comes first."""
    sentences = [meaning(expression), odds.in_words(expression)]
    is_long = sum(map(len, sentences)) > _SURE_TO_FIT
    return " ".join(reversed(sentences) if is_long else sentences).strip()


def as_it_stands(table: Table, roll: Roll) -> View:
    """The facts, without any choice."""
    name, what, tally = table.name_of(roll.seat), titled(roll.label, roll.notation), roll.tally
    view = View("dice-total", f"{name}: {what}" if what else name, seat=roll.seat)
    if not tally.wanted:
        return replace(
            view,
            title=view.title + marked(roll.source),
            headline=roll.outcome[:1].upper() + roll.outcome[1:],
            prompt=spell_parts(tally.parts),
            figures=(total_of(roll),),
        )
    view = replace(view, lamps={} if roll.seat is None else {roll.seat: Lamp.TURN})
    if roll.throws:
        headline = f"Now throw {spell_wanted(tally.wanted)}"
        return replace(view, name="dice-more", headline=headline, figures=(total_of(roll),))
    expression = stored(roll.notation)
    return replace(
        view,
        name="dice-called",
        headline=f"Throw {spell_wanted(tally.wanted)}",
        prompt=_described(expression),
        figures=(odds.figure(expression, roll.outcomes),),
    )


def nothing_thrown(title: str) -> View:
    usual = (kind for kind in Kind if kind not in (Kind.PIPS, Kind.TENS, Kind.FATE))
    return View("dice-ready", title, "Throw any dice", dice=tuple(map(Face, usual)))
